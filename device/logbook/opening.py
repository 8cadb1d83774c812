"""Open a report that may be anything, in bounded time and memory, and play it."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from device.errors import BadInput
from device.logbook import FORMAT
from device.logbook.replaying import Replay
from device.logbook.report import COVER, NOTES
from device.table.timeline import Timeline
from rules.state import as_json

# Enough for a logbook that is full.
_MOST_BYTES = 4_000_000
_MOST_UNPACKED = 40_000_000
_MOST_NOTES = 500_000
_OPENING = 20  # notes; a game begins within far fewer
_LONGEST_LINE = 4_000_000  # bytes; a note that brings a whole saved game has about a million


@dataclass(frozen=True)
class Replayed:
    timeline: Timeline  # that today's code arrives at
    reported: dict[str, Any]  # the state on the cover, as JSON
    bridges: int  # how often a saved game stood in for notes that were lost

    @property
    def same(self) -> bool:
        return as_json(self.timeline.now.game) == self.reported


def replay_report(path: Path) -> Replayed:
    """Raises `BadInput`. The file's sizes and checksums are checked before any of it is played."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise BadInput(f"{path}: is larger than any report, which has {_MOST_BYTES // 10**6} MB at most")
        if not path.is_file():
            raise BadInput(f"{path}: is not a file")
        with ZipFile(path) as archive:
            cover = _cover(archive, path)
            for _ in _lines(archive, path):
                pass
            replay = Replay()
            for number, line in enumerate(_lines(archive, path), 1):
                _take(replay, line, f"{path}, note {number}")
                if number == _OPENING and not replay.flow.started:
                    break
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise BadInput(f"{path}: is damaged, or is not a report: {error}") from None
    if not replay.flow.started:
        raise BadInput(f"{path}: holds no game")
    return Replayed(replay.timeline, cover["state"], replay.bridges)


def _cover(archive: ZipFile, path: Path) -> dict[str, Any]:
    parts = {part.filename: part for part in archive.infolist()}
    if not {COVER, NOTES} <= set(parts):
        raise BadInput(f"{path}: is a zip file, but not a report of guisantes")
    for name, most in ((COVER, _LONGEST_LINE), (NOTES, _MOST_UNPACKED)):
        # zipfile stops at the stated size, but only with these two methods does it unpack piece by piece.
        if parts[name].file_size > most or parts[name].compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(f"{path}: its {name} is larger than any report's, or is packed in another way")
    with archive.open(COVER) as file:
        cover = json.loads(file.read(_LONGEST_LINE))
    match cover:
        case {"report": "guisantes", "format": int(format_)} if format_ > FORMAT:
            raise BadInput(f"{path}: has format {format_}, from a newer version: upgrade guisantes")
        case {"report": "guisantes", "format": int(), "state": dict()}:
            return dict(cover)
    raise BadInput(f"{path}: is a zip file, but not a report of guisantes")


def _lines(archive: ZipFile, path: Path) -> Iterator[bytes]:
    with archive.open(NOTES) as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
            if number > _MOST_NOTES or len(line) >= _LONGEST_LINE:
                raise BadInput(f"{path}: has more or longer notes than any report")
            yield line


def _take(replay: Replay, line: bytes, where: str) -> None:
    try:
        replay.take(json.loads(line))
    except json.JSONDecodeError:
        raise BadInput(f"{where}: is not JSON") from None
    except Exception as error:  # a note that was edited may hold anything; the tests show the cause's traceback
        raise BadInput(f"{where}: cannot be played ({type(error).__name__}: {str(error)[:200]})") from error
