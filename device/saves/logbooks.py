"""The logbooks of the last games, as files: `logbooks/7.log` for game 7. What a note says is up to `device.logbook`.

Notes are appended in batches, by a thread of their own. Nothing is synced and no failure is raised, since a logbook
must never hold up or harm a game. Each run of the program numbers its batches. A reader leaves out the rest of a run
once one is missing, because a note only makes sense after all those before it.
"""

import os
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from device.saves.packing import pack, scavenge

FORMAT = 1  # of the notes, and of a report that holds them
MOST_BYTES = 2_000_000  # of one game; what would go beyond is left out
_GAMES_KEPT = 10

Note = list[Any]  # as JSON has it


class Logbooks:
    """Without a folder they are kept in memory, as is whatever the disk refuses."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder and folder / "logbooks"
        self._waiting, self._handing_over = defaultdict[int, list[Note]](list), Lock()
        self._writer = ThreadPoolExecutor(1)  # it alone touches the files and the fields below
        self._unwritten: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._run, self._batches = os.urandom(4).hex(), Counter[int]()

    def begin(self, game: int) -> None:
        """Make room for a new game. A game of that number may have been begun before, and dropped."""
        self._writer.submit(self._keep_only, range(game - _GAMES_KEPT + 1, game))

    def add(self, game: int, note: Note) -> None:
        with self._handing_over:
            self._waiting[game].append(note)

    def end_batch(self) -> None:
        """Have the notes that were added written. Returns at once."""
        with self._handing_over:
            while self._waiting:
                self._writer.submit(self._append, *self._waiting.popitem())

    def read(self, game: int) -> list[Note]:
        """With the notes that still wait. May be called from any thread."""
        self.end_batch()
        notes, wanted = [], Counter[str]()
        for batch in scavenge(self._writer.submit(self._packed, game).result()):
            if (batch.get("format"), batch["number"]) == (FORMAT, wanted[batch["run"]]):
                wanted[batch["run"]] += 1
                notes += batch["notes"]
        return notes

    def close(self) -> None:
        self.end_batch()
        self._writer.shutdown()

    def _append(self, game: int, notes: list[Note]) -> None:
        number, self._batches[game] = self._batches[game], self._batches[game] + 1
        batch = pack({"format": FORMAT, "run": self._run, "number": number, "notes": notes})
        if len(self._packed(game)) + len(batch) <= MOST_BYTES:
            self._unwritten[game] += batch
        if self._folder:
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                with (self._folder / f"{game}.log").open("ab", buffering=0) as file:
                    del self._unwritten[game][: file.write(self._unwritten[game])]

    def _packed(self, game: int) -> bytes:
        if self._folder:
            with suppress(OSError), (self._folder / f"{game}.log").open("rb") as file:
                return file.read(MOST_BYTES) + self._unwritten[game]
        return bytes(self._unwritten[game])

    def _keep_only(self, games: range) -> None:
        self._unwritten = defaultdict(bytearray, {game: self._unwritten[game] for game in games})
        with suppress(OSError):
            for path in self._folder.glob("*.log") if self._folder else ():
                if path.stem.isdecimal() and int(path.stem) not in games:
                    path.unlink()
