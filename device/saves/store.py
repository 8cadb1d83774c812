"""Saved games, on a disk that may be full, read-only, locked or damaged.

There is one answer to all of those: an entry waits in memory until `flush` can write it, and whoever reads a game gets
the entries on the disk together with those that wait. So play always goes on. If the file is missing or damaged, all
that can be recovered of it waits too, and `flush` writes a new file.
"""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import RLock, current_thread, main_thread
from typing import Any, TypeVar

from device.saves import database
from device.saves.database import TROUBLE, Damaged, InUse
from device.saves.entries import entry_of, saved_of, step_of
from device.saves.logbooks import Logbooks
from device.saves.packing import Entry, pack, unpack
from device.saves.recovery import recover
from device.table.table import PastGame, Saved

_MEMOS = 0  # the number under which remembered choices stand; games count from 1
_WAIT_AT_START = 3.0  # seconds that another program may hold the file before it counts as in use
_WAIT_TO_SAVE = 0.25  # enough for a reader such as `export`, and not yet felt at the table
_GIVE_WAY = 0.0005  # between past games; locks are not fair, and a move may be waiting for this one
_IN_ONE_PIECE = 8000  # bytes; SQLite spreads a longer row over pages, where recovery may not find it
_T = TypeVar("_T")
log = logging.getLogger(__name__)


class Store:
    """Without a folder nothing is kept. A store that is not `writing` takes no lock, and must only be read.

    A file that another program has locked is `InUse` at the start, unless the store is `unattended`, as the
    service's is. Later it is read in spite of SQLite's lock, and written once it is free.

    `number` is the game in hand, and `last_game` the highest number so far. `memos` are the remembered choices.
    `history` and `load` suit any thread.
    """

    def __init__(self, folder: Path | None, writing: bool = True, trouble: str = "", unattended: bool = False) -> None:
        self.folder, self._path = folder, Path(folder or "", "games.db")
        self._folder_lock: int | None = None  # against other companions
        self._threads_lock = RLock()  # against other threads
        self._on_disk = False  # whether there is a sound file; if not, all entries wait
        self._may_replace = False  # whether a file that is there has been recovered
        self._waiting: defaultdict[int, dict[int, bytes]] = defaultdict(dict)  # by game, and then by id
        self._past: dict[int, PastGame | None] = {}
        self._latest: Saved | None = None
        self._steps_saved = 0  # of the game in hand, that have an entry
        self.entry_count = 0  # how many the game in hand has
        self._last_id = self.last_game = self.number = 0
        self.logbooks = Logbooks(folder)
        self.recovered = False
        self.trouble = trouble  # why nothing is saved; without a folder it stays
        self.memos: dict[str, Any] = {}
        try:
            if folder:
                self._open(folder, writing, unattended)
            for entry in self._repairing(lambda: _unpacked(_MEMOS, self._bodies(_MEMOS))):
                self.memos |= entry["memos"]
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.logbooks.close()
        if self._folder_lock is not None:
            os.close(self._folder_lock)
            self._folder_lock = None

    def load(self, number: int, up_to: int | None = None) -> Saved | None:
        """A game, or what it was `up_to` so many entries. Another thread that loads one holds up no save."""
        if not 1 <= number <= self.last_game:
            return None
        return self._repairing(lambda: _game_of(number, self._bodies(number)[:up_to]))

    def count_entries(self, number: int) -> int:
        return len(self._repairing(lambda: self._bodies(number))) if 1 <= number <= self.last_game else 0

    def take_up(self, number: int | None = None) -> Saved | None:
        """Load a game, by default the one played last, and make it the one that `save` adds to."""
        with self._threads_lock:
            try:
                saved, entries = self.load(number or self.number), self.count_entries(number or self.number)
            except InUse:
                if not self._latest:  # no game is under way that the error would end
                    raise
                return None
            if saved:
                self.number, self._steps_saved, self._latest = number or self.number, len(saved.timeline.steps), saved
                self.entry_count = entries
            return saved

    def history(self) -> tuple[PastGame, ...]:
        """All games, the latest first. Each is read once, and then remembered."""
        return tuple(filter(None, (self._past.get(n) or self._past_game(n) for n in range(self.last_game, 0, -1))))

    def begin(self) -> None:
        with self._threads_lock:
            self.number = self.last_game = self.last_game + 1
            self._steps_saved = self.entry_count = 0

    def withdraw(self) -> None:
        """Drop the game that was begun last, as if it never had been. No game may be saved here afterwards."""
        with self._threads_lock, suppress(*TROUBLE):
            self._waiting.pop(self.number, None)
            if self._on_disk:
                database.delete(self._path, self.number)

    def save(self, saved: Saved) -> None:
        with self._threads_lock:
            for entry in _in_pieces(saved, self._steps_saved):
                self._add(self.number, entry)
                self.entry_count += 1
            self._steps_saved, self._latest = len(saved.timeline.steps), saved

    def remember(self, **memos: Any) -> None:
        self.memos |= memos
        self._add(_MEMOS, {"memos": memos})

    @property
    def behind(self) -> bool:
        """Whether anything is not yet safe on the disk."""
        return bool(self.trouble or (self.folder and self._waiting))

    def flush(self) -> bool:
        """Write what waits, in one transaction. Whether all is now safe."""
        if self.folder:
            with self._threads_lock:
                try:
                    self._repairing(self._write)
                    self.trouble = ""
                except (*TROUBLE, database.Unavailable) as error:
                    self._complain("it is in use by another program" if database.is_busy(error) else str(error))
        return not self.trouble

    def _write(self) -> None:
        rows = sorted((id_, game, body) for game, bodies in self._waiting.items() for id_, body in bodies.items())
        if self._on_disk:
            database.insert(self._path, rows, 0 if self.trouble else _WAIT_TO_SAVE)
        else:
            self._folder_lock = self._folder_lock or database.lock(self._path.parent)
            if self._path.exists() and not self._may_replace:
                raise OSError("it could not be read at the start: restart once it can")
            database.create(self._path, rows)
        self._on_disk, self._may_replace = True, False
        self._waiting.clear()

    def _complain(self, cause: str) -> None:
        if not self.trouble:
            log.warning("moves are not being saved in %s: %s", self._path, cause)
        self.trouble = cause

    def _add(self, game: int, entry: Entry) -> None:
        with self._threads_lock:
            self._last_id += 1
            self._waiting[game][self._last_id] = pack(entry | {"id": self._last_id, "game": game})
            self._past.pop(game, None)

    def _bodies(self, game: int, which: str = "ORDER BY id") -> tuple[bytes, ...]:
        """A game's entries, still packed."""
        with self._threads_lock:
            sql = f"SELECT id, body FROM entries WHERE game = ? {which}"
            written = dict(database.select(self._path, sql, game)) if self._on_disk else {}
            return tuple((written | self._waiting.get(game, {})).values())

    def _past_game(self, number: int) -> PastGame | None:
        if current_thread() is not main_thread():
            time.sleep(_GIVE_WAY)
        with self._threads_lock, suppress(InUse):
            if number not in self._past:
                last = self._repairing(lambda: _unpacked(number, self._bodies(number, "ORDER BY id DESC LIMIT 1")[-1:]))
                games = (PastGame(number, step_of(entry["now"]).game, bool(entry["robot"])) for entry in last)
                self._past[number] = next(games, None)
        return self._past.get(number)

    def _open(self, folder: Path, writing: bool, unattended: bool) -> None:
        try:
            self._folder_lock = database.lock(folder) if writing else None
            if self._path.exists():
                if not unattended:
                    database.refuse_if_in_use(self._path, _WAIT_AT_START)
                try:
                    self._last_id, self.last_game, self.number = _latest_numbers(self._path)
                    self._on_disk = True
                except TROUBLE as error:  # damage, or a broken-off commit that a read-only disk cannot roll back
                    self._recover(error)
        except OSError as error:
            if not writing:
                raise
            self._complain(str(error))

    def _repairing(self, work: Callable[[], _T]) -> _T:
        try:
            return work()
        except TROUBLE as error:
            if not database.is_damage(error):
                raise
            with self._threads_lock:
                if self._on_disk:
                    self._recover(error)
        return work()

    def _recover(self, error: Exception) -> None:
        database.refuse_if_in_use(self._path)  # then it is half-written by the other program, which is no damage
        wreck = database.remains(self._path)
        log.warning("%s is damaged (%s): using what can be read of it", self._path, error)
        self._on_disk, self._may_replace, self.recovered, self._past = False, True, True, {}
        at_the_start, newer, self._waiting = not self._last_id, self._waiting, defaultdict(dict)
        for entry in recover(wreck):
            self._waiting[entry["game"]][entry["id"]] = pack(entry)
            if at_the_start:
                self._last_id, self.last_game = max(self._last_id, entry["id"]), max(self.last_game, entry["game"])
                self.number = entry["game"]
        for game, bodies in newer.items():
            self._waiting[game] |= bodies
        # What is known in memory may have holes in the wreck, so it is saved afresh.
        self._add(_MEMOS, {"memos": self.memos})
        if self._latest and self._steps_saved:
            self._waiting[self.number], self._steps_saved, self.entry_count = {}, 0, 0
            self.save(self._latest)


def _unpacked(game: int, bodies: tuple[bytes, ...]) -> list[Entry]:
    return [entry for entry in map(unpack, bodies) if entry["game"] == game]


@lru_cache(maxsize=1)  # so the loop takes up at once a game that another thread has just loaded
def _game_of(number: int, bodies: tuple[bytes, ...]) -> Saved | None:
    return saved_of(entries) if (entries := _unpacked(number, bodies)) else None


def _latest_numbers(path: Path) -> tuple[int, int, int]:
    """The last entry, the highest game and the game played last. `+game` avoids the index, to check it."""
    ((last, highest, played),) = database.select(
        path,
        "SELECT (SELECT max(id) FROM entries), (SELECT max(game) FROM entries),"
        " (SELECT body FROM entries WHERE +game > 0 ORDER BY id DESC LIMIT 1)",
    )
    entry = unpack(played) if played is not None else {"id": 0, "game": 0}
    ((indexed,),) = database.select(path, "SELECT max(id) FROM entries WHERE game = ?", entry["game"])
    if entry["game"] and (indexed != entry["id"] or not isinstance(highest, int) or highest > last):
        raise Damaged("the index disagrees with the entries")
    return last or 0, highest or 0, entry["game"]


def _in_pieces(saved: Saved, written: int) -> Iterator[Entry]:
    """One entry; or several, each a whole game so far, if one would be too long to be found in a damaged file."""
    entry, steps = entry_of(saved, written), saved.timeline.steps
    if written == len(steps) or len(pack(entry)) <= _IN_ONE_PIECE:
        yield entry
        return
    half = (written + len(steps) + 1) // 2
    so_far = replace(saved.timeline, steps=steps[:half], head=half - 1, undone=())
    yield from _in_pieces(Saved(so_far), written) if half - written > 1 else [entry_of(Saved(so_far), written)]
    yield from _in_pieces(saved, half)
