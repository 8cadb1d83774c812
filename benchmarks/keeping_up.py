"""Whether the companion keeps up with an open table: python -m benchmarks.keeping_up [cost] [slow] [photos]

`cost` plays Motion JPEG films beside a loop that unpacks each frame and gives it to zxing-cpp. `slow` runs the live
companion, held to a share of a core, before a stand-in ribbon camera that shows a film on the wall's clock. `photos`
sends it photos from a phone. All need Linux. Films are kept in the folder GUISANTES_FILMS, if that is set.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import cv2
import numpy as np

from benchmarks.peers import with_zxing
from benchmarks.processes import ROOT, measured
from tests.device.hardware.edges import stand_in
from tests.support.families.family import Family
from tests.support.table_camera import Lens, TableCamera, TableScene
from vision.sources.files import film
from vision.tracking.table_reader import TableReader

PLAIN, HARDEST = "tidy", "tripod+boom+checked cloth+elbows+heads+lamps+fanned away"
MIXED = ("no seat cards+askew+packed rows+box in view+eager+elbows+boom", HARDEST)
_PLAYERS, _DECK, _SEED = 2, 28, 1000
# Raw frames as from rpicam-vid, which drops those that nobody has time for. The file `start` says when to begin.
# It imports little, since a camera that takes five seconds to start has stalled.
_CAMERA = """
if "--list-cameras" in sys.argv:
    sys.exit(print("0 : imx708 [4608x2592]"))
import pathlib, simplejpeg, time
folder, colour = pathlib.Path(__file__).parent, bytes([128]) * (2304 * 1296 // 2)
last = len(list(folder.glob("*.jpg"))) - 1
while True:
    began = float((folder / "start").read_text() or 0)
    due = round(5 * (time.monotonic() - began))
    shown = due % 2 if not began else due if due <= last else last - due % 2  # a sensor never repeats itself
    grey = simplejpeg.decode_jpeg((folder / f"{shown}.jpg").read_bytes(), "GRAY")
    sys.stdout.buffer.writelines((grey.tobytes(), colour))
    sys.stdout.flush()
    time.sleep(0.2 - (time.monotonic() - began) % 0.2)
"""


def filmed(habits: str, folder: Path) -> tuple[Path, Family]:
    family, path = Family(habits, _SEED, _PLAYERS, _DECK), folder / f"{habits}.avi"
    frames = TableCamera(family.lens, seed=_SEED).film(family.play())
    if path.exists():
        list(frames)  # which plays the game, and draws nothing
        return path, family
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, family.lens.size, isColor=False)
    for frame in frames:
        video.write(frame.grey())
    video.release()
    return path, family


def cost(folder: Path) -> None:
    for habits in (PLAIN, HARDEST):
        (path, family), reader, looks, peer = filmed(habits, folder), TableReader(), [], []
        for frame in film(path):
            began = time.process_time()
            reader.look(frame)
            looks.append((between := time.process_time()) - began)
            with_zxing(frame.grey())
            peer.append(time.process_time() - between)
        out, seconds, megabytes = measured("device.cli", "play", *_game(), "--camera", path)
        print(
            f"{habits}: {len(peer)} frames, ends right: {_is_right(json.loads(out), family)}, {megabytes:.0f} MB;",
            f"the loop {1000 * np.mean(peer):.1f} ms a frame; all of play {seconds / sum(peer):.2f} times that,",
            f"the reader alone {sum(looks) / sum(peer):.2f}, its 99th percentile",
            f"{np.percentile(looks, 99) / np.mean(peer):.1f}",
            flush=True,
        )


def slow(folder: Path, shares: tuple[float, ...] = (0.1, 0.05)) -> None:
    """The runs go side by side, since each takes as long as its film, and little of the computer."""

    def run(path: Path, family: Family, share: float) -> str:
        with _live(path) as companion:
            waits, ends = [], time.monotonic() + family.table.time + 10
            with companion.held_to(share):
                companion.start.write_text(str(time.monotonic()))
                while time.monotonic() < ends:
                    time.sleep(2)
                    waits.append(companion.press("right"))  # which only turns the screen's page
                    companion.ask("state")
            megabytes = companion.megabytes("VmHWM")
            right = _is_right(companion.stop(), family)
        return (
            f"{path.stem} at {share:.0%} of a core: ends right: {right}, {megabytes:.0f} MB; of {len(waits)} presses",
            f"the median took {np.median(waits):.2f} s, and {np.mean(np.array(waits) <= 0.2):.0%} at most 0.2 s",
        )

    runs = [(*filmed(habits, folder), share) for habits in MIXED for share in shares]
    with ThreadPoolExecutor(len(runs)) as pool:
        for lines in pool.map(run, *zip(*runs, strict=True)):
            print(*lines, flush=True)


def photos(folder: Path) -> None:
    path, family = filmed(PLAIN, folder)
    picture = TableCamera(Lens(width=4608), colour=True).shoot(TableScene(tuple(family.table.lying.values())))
    photo = cv2.imencode(".jpg", picture)[1].tobytes()
    with _live(path) as companion:
        for _ in range(12):
            companion.ask("photo", photo)
        print(f"12 photos of 12 megapixels in turn: {companion.megabytes('VmHWM'):.0f} MB at the peak")
        with ThreadPoolExecutor(13) as pool:
            list(pool.map(companion.ask, ["photo"] * 13, [photo.ljust(19_900_000, b"\0")] * 13))
        time.sleep(11)
        print(
            f"13 of 20 MB at once: {companion.megabytes('VmHWM'):.0f} MB, and {companion.megabytes('VmRSS'):.0f} after"
        )


class _Live:
    def __init__(self, process: subprocess.Popen, port: int, start: Path) -> None:
        self._process, self._port, self.start = process, port, start

    def ask(self, address: str, body: bytes | None = None) -> bytes:
        kind = "image/jpeg" if address == "photo" else "application/json"
        request = urllib.request.Request(f"http://127.0.0.1:{self._port}/{address}", body, {"Content-Type": kind})
        try:
            return urllib.request.urlopen(request, timeout=300).read()
        except urllib.error.HTTPError as error:
            if error.code != 422:  # a photo that was read, and is of no use
                raise
            return error.read()

    def press(self, button: str) -> float:
        """Seconds until it has been dealt with, by way of the page, which is longer than from a pin."""
        began = time.monotonic()
        self.ask("wish", json.dumps({"do": "press", "button": button}).encode())
        return time.monotonic() - began

    def megabytes(self, kind: str) -> float:
        return int(Path(f"/proc/{self._process.pid}/status").read_text().partition(f"{kind}:")[2].split()[0]) / 1024

    @contextmanager
    def held_to(self, share: float) -> Iterator[None]:
        """It is stopped whenever it has had more than its share, and cannot save up more than a millisecond."""
        done, clock = Event(), ~self._process.pid << 3 | 2  # Linux's name for a process's CPU clock

        def hold() -> None:
            credit, wall, used = 0.0, time.monotonic(), time.clock_gettime(clock)
            while not done.wait(max(0.002, -credit / share)):
                now, cpu = time.monotonic(), time.clock_gettime(clock)
                credit, wall, used = min(0.001, credit + share * (now - wall) - (cpu - used)), now, cpu
                self._process.send_signal(signal.SIGSTOP if credit < 0 else signal.SIGCONT)
            self._process.send_signal(signal.SIGCONT)

        (holder := Thread(target=hold)).start()
        try:
            yield
        finally:
            done.set()
            holder.join()

    def stop(self) -> dict:
        self._process.terminate()
        return json.loads(self._process.communicate()[0])


@contextmanager
def _live(path: Path) -> Iterator[_Live]:
    with tempfile.TemporaryDirectory() as name:
        with socket.create_server(("127.0.0.1", 0)) as free:
            folder, port = Path(name), free.getsockname()[1]
        (settings := folder / "settings.toml").write_text(f"web.port = {port}\nsound.speaker = false\n")
        (folder / "start").touch()
        found_in = stand_in(folder, "rpicam-vid", _CAMERA)
        video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        for n in range(int(video.get(cv2.CAP_PROP_FRAME_COUNT))):
            (folder / f"{n}.jpg").write_bytes(video.read()[1].tobytes())
        os.sync()  # or the game's first save would wait for all of those
        command = [sys.executable, "-m", "device.cli", "play", *_game(), "--camera=pi", "--web", "--display=none"]
        command += ["--config", settings, "--data", folder]
        environment = os.environ | {"PATH": found_in, "PYTHONPATH": str(ROOT)}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, cwd=ROOT) as process:
            try:
                companion = _Live(process, port, folder / "start")
                while process.poll() is None:
                    time.sleep(1)
                    with suppress(ConnectionError, urllib.error.URLError):
                        if companion.ask("camera.jpg"):
                            break
                yield companion
            finally:
                process.terminate()


def _game() -> list[str]:
    return ["--view=table", f"--players={_PLAYERS}", f"--deck={_DECK}", "--language=en", "--json"]


def _is_right(state: dict, family: Family) -> bool:
    true = [
        (["".join(card.face[0] for card in stack) for stack in player.row.values()], player.mega_peas, len(player.mash))
        for player in family.players
    ]
    told = [(player["row"], player["mega_peas"], player["mash"]) for player in state["players"]]
    if told != true:
        print("rows, mega-peas and mash:", told, "instead of", true)
    return told == true


if __name__ == "__main__":
    cv2.setNumThreads(1)
    parts = {part.__name__: part for part in (cost, slow, photos)}
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in sys.argv[1:] or parts:
            parts[chosen](Path(os.environ.get("GUISANTES_FILMS", scratch)))
