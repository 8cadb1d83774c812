"""The file: one table of entries that only grows.

Each function opens it anew, so it does not matter whether it has been replaced, or has become writable, since the last.
`patience` is how many seconds to wait for another program's lock.
"""

import fcntl
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

FORMAT = 3  # entries of older formats are read as they are, beside newer ones
_LAST_FORMAT = 255  # a higher number is damage, not news
_APPLICATION = 0x50454131  # "PEA1"
_SCHEMA = f"""
PRAGMA journal_mode = OFF;  -- while it is made; it gets its name only once it is whole
PRAGMA page_size = 8192;  -- an entry stays in one piece, where recovery can find it
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, body BLOB NOT NULL);
CREATE INDEX by_game ON entries (game);
"""
_INSERT = "INSERT OR REPLACE INTO entries VALUES (?, ?, ?)"  # a commit that failed may still have reached the disk
_SECTOR = 4096

Stored = tuple[int, int, bytes]  # an entry's id, its game and its body


class Unavailable(Exception):
    """These saves must be left alone. The message says why."""


class Newer(Unavailable):
    pass


class InUse(Unavailable):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is in use by another program: close that, and try again. Nothing was changed")


class Damaged(Exception):
    pass


TROUBLE = (sqlite3.Error, Damaged, OSError, UnicodeDecodeError)  # all that a bad file or disk can raise


def select(path: Path, sql: str, *values: object) -> list[Any]:
    """Reads past another program's lock. If that program is writing, a read may fail, but entries have checksums."""
    try:
        with closing(_connect(path)) as database:
            return database.execute(sql, values).fetchall()
    except sqlite3.Error as error:
        if not is_busy(error):
            raise
    with closing(_connect(path, how="immutable=1")) as database:
        return database.execute(sql, values).fetchall()


def insert(path: Path, rows: list[Stored], patience: float) -> None:
    """In one transaction that outlasts a power cut."""
    with closing(_connect(path, patience)) as database, database:
        # A rollback journal, unlike a write-ahead log, also opens on a read-only disk. EXTRA is FULL plus a
        # sync of the journal's removal, which is the moment of commit.
        database.execute("PRAGMA synchronous = EXTRA")
        database.executemany(_INSERT, rows)
        if rows and database.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
            database.execute(f"PRAGMA user_version = {FORMAT}")  # so that an older release leaves them alone


def delete(path: Path, game: int) -> None:
    with closing(_connect(path)) as database, database:
        database.execute("DELETE FROM entries WHERE game = ?", (game,))


def refuse_if_in_use(path: Path, patience: float = 0) -> None:
    try:
        with closing(_connect(path, patience)) as database:
            database.execute("PRAGMA schema_version")
    except TROUBLE as error:
        if is_busy(error):
            raise InUse(path) from None


def is_busy(error: Exception) -> bool:
    kinds = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in kinds


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only, busy or failing."""
    if isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorcode"):
        kinds = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
        return error.sqlite_errorcode & 0xFF in kinds
    return isinstance(error, Damaged | sqlite3.Error | UnicodeDecodeError | FileNotFoundError)


def remains(path: Path) -> bytes:
    """All that can be read of a file, and of its journal, which holds the pages of a broken-off commit."""
    blocks = []
    for part in filter(Path.exists, (path, Path(f"{path}-journal"))):
        with part.open("rb") as file:
            for at in range(0, part.stat().st_size, _SECTOR):
                with suppress(OSError):
                    blocks.append(os.pread(file.fileno(), _SECTOR, at))
    return b"".join(blocks)


def create(path: Path, rows: list[Stored]) -> None:
    """Put a new file in place in one step. One that was there is kept under another name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = path.with_suffix(".new")
    fresh.unlink(missing_ok=True)
    with closing(sqlite3.connect(fresh)) as database, database:
        database.executescript(_SCHEMA).executemany(_INSERT, rows)
    _sync(fresh)
    if path.exists():
        aside = next(name for n in count(1) if not (name := Path(f"{path}.damaged-{n}")).exists())
        try:
            os.link(path, aside)
        except OSError:  # a file system without links
            path.rename(aside)
        if (journal := Path(f"{path}-journal")).exists():
            journal.rename(f"{aside}-journal")
    Path(f"{path}-journal").unlink(missing_ok=True)
    fresh.replace(path)
    _sync(path.parent)


def lock(folder: Path) -> int:
    """Locks the folder itself, which works on a read-only disk too and ends with the process."""
    folder.mkdir(parents=True, exist_ok=True)
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(handle)
        raise Unavailable(f"another guisantes is already running with {folder}: stop it first") from None
    return handle


def _connect(path: Path, patience: float = 0, how: str = "mode=rw") -> sqlite3.Connection:
    with path.open("rb") as file:
        header = file.read(72)
    version = int.from_bytes(header[60:64])
    if header.startswith(b"SQLite format 3\0") and FORMAT < version <= _LAST_FORMAT:
        raise Newer(f"{path} has format {version}, from a newer version: upgrade guisantes. It was left untouched")
    if version > _LAST_FORMAT or max(header[18:20], default=0) > 2:  # SQLite would take the latter for read-only
        raise Damaged("its header is garbled")
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", patience, uri=True)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
