"""A report: one game's notes and a cover sheet, in a zip file that a parent can send without giving anything away."""

import json
import os
import platform
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from device import VERSION
from device.logbook.replaying import with_animals
from device.saves.entries import entry_of
from device.saves.logbooks import FORMAT, Note
from device.saves.store import Store
from device.table.account.timeline import Timeline
from rules.state import as_json

_LONGEST_REMARK = 1000  # characters
COVER, NOTES = "report.json", "notes.jsonl"
_PRIVATE = re.compile(
    r"\w+://\S+"  # a link, which may hold the page's token
    r"|\S+@\S+\.\w+"
    r"|\b\d{1,3}(?:\.\d{1,3}){3}\b(?::\d+)?"
    r"|(?<![\w/<])~?/(?!dev/(?:video|i2c|spi|gpio)|etc/)[^\s:;,]+"  # a path, which may name the user
)


def make_report(store: Store, game: int, checks: Iterable[str], remark: str = "") -> bytes | None:
    """None if there is no such game. `checks` are the doctor's lines."""
    entries = store.count_entries(game)
    if not (saved := store.load(game, entries)):
        return None
    notes = list(_notes_with_stand_ins(store, game, entries))
    cover = {
        "report": "guisantes",
        "format": FORMAT,
        "version": VERSION,
        "remark": _without_names(_without_secrets(remark[:_LONGEST_REMARK], store), saved.timeline),
        "computer": _computer(),
        **_camera_and_effort(notes),
        "doctor": [_without_secrets(line, store) for line in checks],
        "state": as_json(with_animals(saved.timeline).now.game),
    }
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(COVER, f"{json.dumps(cover, indent=1, ensure_ascii=False)}\n".encode(errors="replace"))
        archive.writestr(NOTES, "".join(json.dumps(note, separators=(",", ":")) + "\n" for note in notes))
    return file.getvalue()


def _notes_with_stand_ins(store: Store, game: int, entries: int) -> Iterator[Note]:
    """The notes up to this many saves. Where some are lost, the saved game is brought in, and play goes on from it."""

    def resumed(now: float, entries: int) -> Note:
        saved = store.load(game, entries)
        assert saved
        return [now, "resumed", {"saved": entry_of(replace(saved, timeline=with_animals(saved.timeline)), 0)}]

    notes = store.logbooks.read(game)
    saves = [(at, note[2]["entries"]) for at, note in enumerate(notes) if note[1] == "saved"]
    if saves and saves[-1][1] > entries:  # play has gone on meanwhile, or the disk refused the last saves
        del notes[max((at + 1 for at, count in saves if count <= entries), default=0) :]
    reached = 0  # the last save that the notes lead to
    for now, kind, details in notes:
        lost = kind == "resumed" and details["entries"] != reached
        yield resumed(now, details["entries"]) if lost else [now, kind, details]
        reached = details["entries"] if kind in ("saved", "resumed") else reached
    if reached != entries:
        yield from ([0, "opened", None], resumed(0, entries))


def _without_secrets(text: str, store: Store) -> str:
    """The token, addresses and paths."""
    for secret in filter(None, (store.memos.get("token"), store.folder)):
        text = text.replace(str(secret), "…")
    return _PRIVATE.sub("…", text)


def _without_names(text: str, timeline: Timeline) -> str:
    """With animals for this game's names."""
    pairs = zip(timeline.now.game.players, with_animals(timeline).now.game.players, strict=True)
    # Of "Ana María", each word is a name too.
    animals = {
        word: animal.name
        for player, animal in pairs
        for word in (player.name, *re.findall(r"[^\W\d]{3,}", player.name))
    }
    names = sorted(animals, key=len, reverse=True)
    pattern = r"(?<![^\W\d])(?:" + "|".join(f"({re.escape(name)})" for name in names) + r")(?=s?(?![^\W\d]))"
    return re.sub(pattern, lambda found: animals[names[(found.lastindex or 1) - 1]], text, flags=re.IGNORECASE)


def _computer() -> dict[str, Any]:
    model = platform.machine()
    with suppress(OSError):
        model = Path("/proc/device-tree/model").read_text().rstrip("\0")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 10**6
    software = {"system": f"{platform.system()} {platform.release()}", "python": platform.python_version()}
    return {"model": model, "cores": os.cpu_count(), "memory_mb": memory, **software}


def _camera_and_effort(notes: list[Note]) -> dict[str, Any]:
    efforts = [details for _, kind, details in notes if kind == "effort"]
    names = {name for _, kind, details in notes if kind == "surroundings" for name in details["cameras"]}
    seconds, cpu, frames, read = (
        sum(one[key] for one in efforts) for key in ("seconds", "cpu_seconds", "frames", "read")
    )
    rates = {"frames_a_second": frames / (seconds or 1), "read_a_second": read / (seconds or 1)}
    return {
        "camera": {"names": sorted(names), "picture": efforts[-1]["picture"] if efforts else None},
        "effort": {key: round(value, 1) for key, value in ({"seconds": seconds, "cpu_seconds": cpu} | rates).items()},
    }
