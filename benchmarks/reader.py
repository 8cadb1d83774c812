"""Our reader beside whole-frame pyzbar, zxing-cpp and OpenCV: python -m benchmarks.reader [PART…]"""

import json
import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import cv2

from benchmarks import read_rate
from benchmarks.misreads import misreads
from benchmarks.peers import PEERS
from benchmarks.processes import ROOT, measured
from rules.state import as_json
from tests.support.films import Film
from tests.support.mat_camera import Conditions
from tests.support.playing import TRIALS, Outcome, film_of, outcome
from vision.reading.stickers import Readout, survey

PHOTOS = Path(os.environ.get("GUISANTES_PHOTOS", ROOT.parent / "shared" / "photos"))
_PEERS_EVERY = {"pyzbar": 10, "zxing-cpp": 1}  # frames; pyzbar is slow, and its cost hardly varies


def photos() -> None:
    if not (PHOTOS / "truth.json").exists():
        print(f"skipped: set GUISANTES_PHOTOS to a folder with a truth.json (tried {PHOTOS})")
        return
    truth = json.loads((PHOTOS / "truth.json").read_text())
    known, total = {text for texts in truth.values() for text in texts}, Counter()
    for scale in (1, 0.5):
        read = Counter()
        for name, texts in truth.items():
            picture = cv2.imread(str(PHOTOS / name), cv2.IMREAD_GRAYSCALE)
            picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            found = {peer: reader(picture) for peer, reader in PEERS.items()}
            survey(picture, live := Readout())
            found |= {"together": set().union(*found.values()), "ours": read_rate.scan(picture)}
            found["the table's reader"] = {code.text for code in live.codes}
            read.update({who: len(codes & set(texts)) for who, codes in found.items()})
            read.update({"ours, misread": len(found["ours"] - known), "listed": len(texts)})
        total.update(read)
        print(f"size {scale}: {dict(read)}: {read['ours'] / read['together']:.2f} times the peers together")
    print(f"both: {total['ours']} against {total['together']}: {total['ours'] / total['together']:.2f} times")


def play() -> None:
    """Whole processes, start-up included."""
    for trial in ("day", "evening"):
        film, conditions = film_of(trial, 3, 1)
        with tempfile.TemporaryDirectory() as folder:
            film.write(Path(folder, "game.avi"), Path(folder, "presses"), replace(conditions, jpeg=0))
            compare_on(Path(folder), film, trial)


def compare_on(folder: Path, film: Film, about: str) -> None:
    video = folder / "game.avi"
    with tempfile.TemporaryDirectory() as data:
        flags = ("--camera", video, "--presses", folder / "presses", "--players", "3", "--data", data, "--json")
        out, ours, megabytes = measured("device.cli", "play", *flags)
    print(f"{about}: {len(film.shots)} frames, ends right: {json.loads(out) == as_json(film.game)},", end=" ")
    print(f"peak {megabytes:.0f} MB, ours {1000 * ours / len(film.shots):.2f} ms a frame", end="")
    for peer, every in _PEERS_EVERY.items():
        saved, seconds, _ = measured("benchmarks.peers", peer, video, every)
        print(f", {peer} {(seconds + float(saved)) / ours:.1f} times that", end="")
    print(flush=True)


def games() -> None:
    for n, trial in enumerate(TRIALS):
        _report(trial, outcome(*film_of(trial, 2 + n % 4, 100 + n), packed=True))


def delays() -> None:
    """Raw frames are a ribbon camera's, and JPEGs a webcam's."""
    for fps, packed in product((7, 10, 15, 30), (False, True)):
        played = outcome(Film(3, fps, fps=fps, turns=8), Conditions(), packed)
        _report(f"{fps} frames a second, {'JPEG' if packed else 'raw'}", played)


def _report(about: str, played: Outcome) -> None:
    print(
        f"{about}: right: {played.right}; of {len(played.delays)} cards {played.within(0.3):.1%} within 0.3 s,",
        f"slowest {played.delays[-1]:.2f} s; frames with a false 'move it': {played.false_alarms}",
        flush=True,
    )


def rates() -> None:
    read_rate.chart(PEERS, ROOT / "docs" / "read-rate.png")


def memory() -> None:
    print(measured("benchmarks.memory")[0], end="")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    parts = {part.__name__: part for part in (rates, misreads, photos, play, games, delays, memory)}
    for chosen in sys.argv[1:] or parts:
        print(f"== {chosen}", flush=True)
        parts[chosen]()
