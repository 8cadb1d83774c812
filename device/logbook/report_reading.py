"""Open a report that may be anything, in bounded time and memory, and play it."""

import json
import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from device.errors import BadInput
from device.logbook.replaying import Replay, with_animals
from device.logbook.report_writing import COVER, NOTES
from device.saves.logbooks import FORMAT
from device.table.account.timeline import Timeline
from rules.state import as_json

# Enough for a logbook that is full.
_MOST_BYTES = 4_000_000  # of the file, and of one note: one that brings a whole saved game has about a million
_MOST_UNPACKED = 40_000_000
_MOST_NOTES = 500_000
_BEGINS_WITHIN = 20  # notes; a game needs far fewer


@dataclass(frozen=True)
class Replayed:
    timeline: Timeline  # that today's code arrives at
    same: bool  # whether that is the state on the cover
    stand_ins: int  # how often a saved game stood in for notes that were lost


def replay_report(path: Path) -> Replayed:
    """Raises `BadInput`. The file's sizes and checksums are checked before any of it is played."""
    try:
        if path.stat().st_size > _MOST_BYTES or not path.is_file():
            raise BadInput(f"{path}: is no file of {_MOST_BYTES // 10**6} MB or less, as any report is")
        with ZipFile(path) as archive:
            state = _state_on(json.loads(_unzipped(archive, COVER, _MOST_BYTES)), path)
            notes = _unzipped(archive, NOTES, _MOST_UNPACKED)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise BadInput(f"{path}: is damaged, or is not a report: {error}") from None
    if notes.count(b"\n") > _MOST_NOTES or any(len(line) > _MOST_BYTES for line in BytesIO(notes)):
        raise BadInput(f"{path}: has more or longer notes than any report")
    replay = Replay()
    for number, line in enumerate(BytesIO(notes), 1):
        try:
            replay.play(json.loads(line))
        except Exception as error:  # a note that was edited may hold anything; the tests show the cause's traceback
            cause = f"{type(error).__name__}: {str(error)[:200]}"
            raise BadInput(f"{path}, note {number}: cannot be played ({cause})") from error
        if number == _BEGINS_WITHIN and not replay.flow.started:
            break
    if not replay.flow.started:
        raise BadInput(f"{path}: holds no game")
    timeline = with_animals(replay.flow.timeline)
    return Replayed(timeline, as_json(timeline.now.game) == state, replay.stand_ins)


def _unzipped(archive: ZipFile, name: str, most: int) -> bytes:
    part = archive.getinfo(name)
    # zipfile stops at the stated size, but only with these two methods does it unpack piece by piece.
    if part.file_size > most or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(f"its {name} is larger than any report's, or is packed in another way")
    with archive.open(part) as file:
        return file.read(most)


def _state_on(cover: Any, path: Path) -> Any:
    match cover:
        case {"report": "guisantes", "format": int(format_)} if format_ > FORMAT:
            raise BadInput(f"{path}: has format {format_}, from a newer version: upgrade guisantes")
        case {"report": "guisantes", "format": int(), "state": dict(state)}:
            return state
    raise BadInput(f"{path}: is a zip file, but not a report of guisantes")
