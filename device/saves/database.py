"""The file: one table of entries that only grows."""

import fcntl
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

FORMAT = 3  # entries of older formats are read as they are, beside newer ones
_LAST_FORMAT = 255  # a higher number is damage, not news
_APPLICATION = 0x50454131  # "PEA1"
_SCHEMA = f"""
PRAGMA page_size = 8192;  -- an entry stays in one piece, where recovery can find it
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, body BLOB NOT NULL);
CREATE INDEX by_game ON entries (game);
COMMIT;
"""
_SECTOR = 4096


class Unavailable(Exception):
    """These saves must be left alone. The message says why."""


class Newer(Unavailable):
    pass


class InUse(Unavailable):
    def __init__(self, path: Path | None) -> None:
        super().__init__(f"{path} is in use by another program: close that, and try again. Nothing was changed")


class Damaged(Exception):
    pass


def in_memory(copy_of: sqlite3.Connection | None = None) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    if copy_of:
        copy_of.backup(database)
    else:
        database.executescript(_SCHEMA)
    return database


def connect(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Open a file that exists. `patience` is how many seconds to wait for another program's lock."""
    with path.open("rb") as file:
        header = file.read(72)
    version = int.from_bytes(header[60:64])
    if header.startswith(b"SQLite format 3\0") and FORMAT < version <= _LAST_FORMAT:
        raise Newer(f"{path} has format {version}, from a newer version: upgrade guisantes. It was left untouched")
    if version > _LAST_FORMAT or max(header[18:20], default=0) > 2:  # SQLite would take the latter for read-only
        raise Damaged("its header is garbled")
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", patience, uri=True, check_same_thread=False)


def peek(path: Path) -> sqlite3.Connection:
    """Reads past another program's lock. If that program is writing, a read may fail, but entries have checksums."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)


def insert(database: sqlite3.Connection, rows: list[tuple[int, int, bytes]], patience: float) -> None:
    """In one transaction that outlasts a power cut."""
    database.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
    try:
        # A rollback journal, unlike a write-ahead log, also opens on a read-only disk. EXTRA is FULL plus a
        # sync of the journal's removal, which is the moment of commit.
        database.execute("PRAGMA synchronous = EXTRA")
        with database:  # a commit that reported failure may still have reached the disk, hence REPLACE
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            if rows and database.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
                database.execute(f"PRAGMA user_version = {FORMAT}")  # so that an older release leaves them alone
    finally:
        database.execute("PRAGMA busy_timeout = 0")


def is_busy(error: Exception) -> bool:
    kinds = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in kinds


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only, busy or failing."""
    if isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorcode"):
        kinds = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
        return error.sqlite_errorcode & 0xFF in kinds
    return isinstance(error, Damaged | sqlite3.Error | UnicodeDecodeError)


def remains(path: Path) -> bytes:
    """All that can be read of a file, and of its journal, which holds the pages of a broken-off commit."""
    blocks = []
    for part in (path, *filter(Path.exists, [Path(f"{path}-journal")])):
        with part.open("rb") as file:
            for at in range(0, part.stat().st_size, _SECTOR):
                with suppress(OSError):
                    blocks.append(os.pread(file.fileno(), _SECTOR, at))
    return b"".join(blocks)


def install(database: sqlite3.Connection, path: Path) -> None:
    """Put a database in place in one step. A file that was there is kept under another name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = path.with_suffix(".new")
    fresh.unlink(missing_ok=True)
    with closing(sqlite3.connect(fresh)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        database.backup(copy)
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


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
