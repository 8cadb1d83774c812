"""Saved games. What cannot be written waits in memory until it can.

A save never changes what is on the disk: it adds an entry, so a power cut can cost only the save that was under way.
An entry holds the steps that are new since the one before, and says which step the game stands at:

    entry 1: steps 0 and 1, head 1   # the start, and a flip
    entry 2: step 2, head 2          # another flip
    entry 3: no step, head 1         # undo

Each step carries the whole state that it leads to. So loading replays no move, a change of the rules cannot spoil an
old game, and whichever entry survives in a damaged file is enough to play on from. `entries` gives an entry's JSON,
`packing` its bytes, `database` the file, and `recovery` makes games of the entries in a wreck.

While the file is missing or damaged, the store works on a database in memory, so that play goes on. The next `flush`
that can puts that database on the disk in one step.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from threading import RLock, current_thread, main_thread
from typing import Any, TypeVar

from device.saves import database
from device.saves.database import Damaged, InUse
from device.saves.entries import entry_of, saved_of, step_of
from device.saves.logbooks import Logbooks
from device.saves.packing import IN_ONE_PIECE, Entry, pack, unpack
from device.saves.recovery import recover
from device.table.history import PastGame
from device.table.table import Saved

_MEMOS = 0  # the number under which remembered choices stand; games count from 1
_TROUBLE = (sqlite3.Error, Damaged, OSError, UnicodeDecodeError)
_WAIT_AT_START = 3.0  # seconds that another program may hold the file before it counts as in use
_WAIT_TO_SAVE = 0.25  # enough for a reader such as `export`, and not yet felt at the table
_GIVE_WAY = 0.0005  # between past games; locks are not fair, and a move may be waiting for this one
_T = TypeVar("_T")
log = logging.getLogger(__name__)


class Store:
    """Without a folder nothing is kept. A store that is not `writing` never changes the folder.

    A file that another program has locked is `InUse` at the start, unless the store is `unattended`, as the
    service's is. Later it is read past the lock, and written once it is free.

    `number` is the game in hand, and `last_game` the highest number so far. `memos` are the remembered choices.
    `history` and `load` suit any thread.
    """

    def __init__(self, folder: Path | None, writing: bool = True, trouble: str = "", unattended: bool = False) -> None:
        self.folder, self._path = folder, folder / "games.db" if folder else None
        self._writing = writing
        self._folder_lock: int | None = None  # against other companions
        self._threads_lock = RLock()  # against other threads
        self._db, self._on_disk = database.in_memory(), False
        self._replaces = False  # whether the database in memory was recovered from the file, and may take its place
        self._waiting: list[Entry] = []
        self._past: dict[int, PastGame | None] = {}
        self._steps_saved = 0  # of the present game, that have an entry
        self._latest: Saved | None = None
        self.entry_count = 0  # how many the present game has
        self.logbooks = Logbooks(folder)
        self.recovered = False
        self.trouble = trouble  # why nothing is saved; without a folder it stays
        self.memos: dict[str, Any] = {}
        try:
            self._open(unattended)
            self._last_id, self.last_game, self.number = self._read(_numbers)
            for entry in self._read(partial(self._entries, _MEMOS)):
                self.memos |= entry["memos"]
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.logbooks.close()
        with self._threads_lock:
            self._db.close()
            self._on_disk = False  # so that a thread which still reads takes nothing for damage
        if self._folder_lock is not None:
            os.close(self._folder_lock)
            self._folder_lock = None

    def load(self, number: int, up_to: int | None = None) -> Saved | None:
        """A game, or what it was `up_to` so many entries. Another thread that loads one holds up no save."""
        if not 1 <= number <= self.last_game:
            return None
        try:
            return _game_of(number, self._read(partial(self._bodies, number))[:up_to])
        except Damaged:  # again, this time where damage is repaired
            return self._read(lambda db: _game_of(number, self._bodies(number, db)[:up_to]))

    def count_entries(self, number: int) -> int:
        return len(self._read(partial(self._bodies, number))) if 1 <= number <= self.last_game else 0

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

    def history(self, numbers: range | None = None) -> tuple[PastGame, ...]:
        """All games or those of `numbers`, the latest first. Each is read once, and then remembered."""
        wanted = range(self.last_game, 0, -1) if numbers is None else reversed(numbers)
        return tuple(filter(None, (self._past.get(number) or self._past_game(number) for number in wanted)))

    def begin(self) -> None:
        with self._threads_lock:
            self.number = self.last_game = self.last_game + 1
            self._steps_saved = self.entry_count = 0

    def withdraw(self) -> None:
        """Drop the game that was begun last, as if it never had been. This store saves no game afterwards."""
        with self._threads_lock, suppress(*_TROUBLE), self._db:
            self._waiting = [entry for entry in self._waiting if entry["game"] != self.number]
            self._db.execute("DELETE FROM entries WHERE game = ?", (self.number,))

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
        return bool(self._waiting or self.trouble)

    def flush(self) -> bool:
        """Write what waits, in one transaction. Whether all is now safe."""
        with self._threads_lock:
            try:
                self._repairing(lambda db: self._insert(self._waiting))
                self._waiting = []
                if self._path and not self._on_disk:
                    self._install(self._path)
            except (*_TROUBLE, database.Unavailable) as error:
                cause = "it is in use by another program" if database.is_busy(error) else str(error)
                if not self.trouble:
                    log.warning("moves are not being saved in %s: %s", self._path, cause)
                self.trouble = cause
                self._reconnect()
            else:
                self.trouble = "" if self._path else self.trouble
        return not self.trouble

    def _add(self, game: int, entry: Entry) -> None:
        with self._threads_lock:
            self._last_id += 1
            self._waiting.append(entry | {"id": self._last_id, "game": game})
            self._past.pop(game, None)

    def _insert(self, entries: Iterable[Entry]) -> None:
        rows = [(entry["id"], entry["game"], pack(entry)) for entry in entries]
        database.insert(self._db, rows, 0 if self.trouble else _WAIT_TO_SAVE)

    def _bodies(self, game: int, db: sqlite3.Connection, which: str = "ORDER BY id") -> tuple[bytes, ...]:
        """A game's entries, still packed."""
        rows = dict(db.execute(f"SELECT id, body FROM entries WHERE game = ? {which}", (game,)).fetchall())
        return tuple((rows | {entry["id"]: pack(entry) for entry in self._waiting if entry["game"] == game}).values())

    def _entries(self, game: int, db: sqlite3.Connection, which: str = "ORDER BY id") -> list[Entry]:
        return _unpacked(game, self._bodies(game, db, which))

    def _past_game(self, number: int) -> PastGame | None:
        if current_thread() is not main_thread():
            time.sleep(_GIVE_WAY)
        with self._threads_lock, suppress(InUse):
            if number not in self._past and 1 <= number <= self.last_game:
                self._past[number] = self._read(partial(self._summary, number))
        return self._past.get(number)

    def _summary(self, game: int, db: sqlite3.Connection) -> PastGame | None:
        entries = self._entries(game, db, "ORDER BY id DESC LIMIT 1")
        return PastGame(game, step_of(entries[-1]["now"]).game, bool(entries[-1]["robot"])) if entries else None

    def _open(self, unattended: bool) -> None:
        if not self._path:
            return
        try:
            if self._writing:
                self._folder_lock = database.lock(self._path.parent)
            if self._path.exists():
                self._db, self._on_disk = database.connect(self._path, _WAIT_AT_START), True
                _numbers(self._db)
        except _TROUBLE as error:  # damage, or a broken-off commit that a read-only disk cannot roll back
            if database.is_busy(error):
                if not unattended:
                    raise InUse(self._path) from None
                self._reconnect()  # without patience
                return
            try:
                self._recover(error)
            except OSError:
                if not self._writing:
                    raise
                self._db, self._on_disk, self.trouble = database.in_memory(), False, str(error)
                log.warning("moves are not being saved in %s: %s", self._path, error)

    def _read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        with self._threads_lock:
            try:
                return self._repairing(query)
            except sqlite3.Error as error:
                if not (self._path and database.is_busy(error)):
                    raise
            try:
                with closing(database.peek(self._path)) as db:
                    return query(db)
            except _TROUBLE:  # half-written by the other program, which is no damage
                raise InUse(self._path) from None

    def _repairing(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        try:
            return query(self._db)
        except _TROUBLE as error:
            if not self._on_disk or not database.is_damage(error):
                raise
            self._recover(error)
            return query(self._db)

    def _recover(self, error: Exception) -> None:
        assert self._path
        wreck = database.remains(self._path)
        log.warning("%s is damaged (%s): using what can be read of it", self._path, error)
        self._db.close()
        self._db, self._on_disk, self._replaces, self.recovered = database.in_memory(), False, True, True
        self._past = {}
        # In the middle of a game its entries may have holes, so it is saved afresh.
        playing = self.number if self._steps_saved and self._latest else None
        self._insert(entry for entry in recover(wreck) if entry["game"] != playing)
        if playing and self._latest:
            self._waiting, self._steps_saved = [entry for entry in self._waiting if entry["game"] != playing], 0
            self.entry_count = 0
            self.save(self._latest)

    def _install(self, path: Path) -> None:
        self._folder_lock = self._folder_lock or database.lock(path.parent)
        if path.exists() and not self._replaces:
            raise OSError("it could not be read at the start: restart once it can")
        database.install(self._db, path)
        self._db, self._on_disk, self._replaces = database.connect(path), True, False

    def _reconnect(self) -> None:
        """SQLite never notices that a file which it opened read-only has become writable."""
        if self._path and self._on_disk:
            with suppress(*_TROUBLE, database.Unavailable):
                if self._path.exists():
                    self._db, old = database.connect(self._path), self._db
                    old.close()
                else:  # deleted while it was open
                    self._db, self._on_disk = database.in_memory(self._db), False


def _unpacked(game: int, bodies: Iterable[bytes]) -> list[Entry]:
    return [entry for entry in map(unpack, bodies) if entry["game"] == game]


@lru_cache(maxsize=1)  # so the loop takes up at once a game that another thread has just loaded
def _game_of(number: int, bodies: tuple[bytes, ...]) -> Saved | None:
    return saved_of(entries) if (entries := _unpacked(number, bodies)) else None


def _numbers(db: sqlite3.Connection) -> tuple[int, int, int]:
    """The last entry, the highest game and the game played last. `+game` avoids the index, to check it."""
    last, highest, played = db.execute(
        "SELECT (SELECT max(id) FROM entries), (SELECT max(game) FROM entries),"
        " (SELECT body FROM entries WHERE +game > 0 ORDER BY id DESC LIMIT 1)"
    ).fetchone()
    entry = unpack(played) if played is not None else {"id": 0, "game": 0}
    indexed = db.execute("SELECT max(id) FROM entries WHERE game = ?", (entry["game"],)).fetchone()[0]
    if entry["game"] and (indexed != entry["id"] or not isinstance(highest, int) or highest > last):
        raise Damaged("the index disagrees with the entries")
    return last or 0, highest or 0, entry["game"]


def _in_pieces(saved: Saved, written: int) -> Iterator[Entry]:
    """One entry; or several, each a whole game so far, if one would be too long to be found in a damaged file."""
    entry, steps = entry_of(saved, written), saved.timeline.steps
    if written == len(steps) or len(pack(entry)) <= IN_ONE_PIECE:
        yield entry
        return
    half = (written + len(steps) + 1) // 2
    so_far = replace(saved.timeline, steps=steps[:half], head=half - 1, undone=())
    yield from _in_pieces(Saved(so_far), written) if half - written > 1 else [entry_of(Saved(so_far), written)]
    yield from _in_pieces(saved, half)
