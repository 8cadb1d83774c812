"""The logbooks of the last games, as files. What a note says is up to `device.logbook`.

Notes wait in memory, and a thread of their own packs them into batches and appends those to `logbooks/7.log`, for
game 7. Nothing is synced and no failure is raised, since a logbook must never hold up or harm a game. Each batch has a
checksum and a number, so a reader gets all that is whole, with the note `LOST` wherever something is missing.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any

from device.saves.packing import pack, scavenge

MOST_BYTES = 2_000_000  # of one game; what would go beyond is left out
GAMES_KEPT = 10
_BATCH_EVERY = 5.0  # seconds, unless `hurry` is called

Note = list[Any]  # as JSON has it
LOST: Note = [0, "lost", None]


class Logbooks:
    """Without a folder they are kept in memory, as is whatever the disk refuses."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder and folder / "logbooks"
        self._notes: SimpleQueue[tuple[int, Note | None]] = SimpleQueue()  # by game; None empties its logbook
        self._unwritten: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._run, self._batches = os.urandom(4).hex(), Counter[int]()
        self._writing, self._due, self._closed = Lock(), Event(), False
        self._thread = Thread(target=self._write_now_and_then, daemon=True)

    def add(self, game: int, note: Note | None) -> None:
        """Returns at once. None starts the game's logbook afresh."""
        self._notes.put((game, note))
        if not self._thread.ident:
            self._thread.start()

    def hurry(self) -> None:
        self._due.set()

    def read(self, game: int) -> Iterator[Note]:
        """With the notes that still wait. May be called from any thread."""
        with self._writing:
            self._write()
            packed = self._on_disk(game) + self._unwritten.get(game, b"")
        before = None
        for batch in scavenge(packed):
            if batch["number"] and before != (batch["run"], batch["number"] - 1):
                yield LOST
            before = batch["run"], batch["number"]
            yield from batch["notes"]

    def close(self) -> None:
        self._closed = True
        self._due.set()
        if self._thread.ident:
            self._thread.join(5)

    def _write_now_and_then(self) -> None:
        while not (self._closed and self._notes.empty()):
            self._due.wait(_BATCH_EVERY)
            if not self._closed:
                self._due.clear()
            with self._writing:
                self._write()

    def _write(self) -> None:
        batches: defaultdict[int, list[Note]] = defaultdict(list)
        for game, note in [self._notes.get() for _ in range(self._notes.qsize())]:
            if note is None:
                batches.pop(game, None)
                self._forget(game)
            else:
                batches[game].append(note)
        for game, notes in batches.items():
            if not self._batches[game]:
                self._keep_only_the_last(game)
            packed = pack({"run": self._run, "number": self._batches[game], "notes": notes})
            self._batches[game] += 1
            if self._size(game) + len(packed) <= MOST_BYTES:
                self._unwritten[game] += packed
        for game, waiting in self._unwritten.items():
            if self._folder and waiting:
                with suppress(OSError):
                    self._folder.mkdir(exist_ok=True)
                    with (self._folder / f"{game}.log").open("ab", buffering=0) as file:
                        del waiting[: file.write(waiting)]

    def _keep_only_the_last(self, playing: int) -> None:
        games = set(self._unwritten)
        with suppress(OSError):
            files = self._folder.glob("*.log") if self._folder else ()
            games |= {int(path.stem) for path in files if path.stem.isdecimal()}
        for game in sorted(games - {playing}, reverse=True)[GAMES_KEPT - 1 :]:
            self._forget(game)

    def _forget(self, game: int) -> None:
        self._unwritten.pop(game, None)
        if self._folder:
            with suppress(OSError):
                (self._folder / f"{game}.log").unlink()

    def _size(self, game: int) -> int:
        with suppress(OSError):
            if self._folder:
                return (self._folder / f"{game}.log").stat().st_size + len(self._unwritten[game])
        return len(self._unwritten[game])

    def _on_disk(self, game: int) -> bytes:
        if self._folder:
            with suppress(OSError), (self._folder / f"{game}.log").open("rb") as file:
                return file.read(MOST_BYTES)
        return b""
