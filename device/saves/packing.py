"""An entry: one save, as compressed JSON that can be found and checked even in a wrecked file."""

import json
import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from device.saves.database import Damaged

_MARK = b"PEA-SAVE"
IN_ONE_PIECE = 8000  # bytes; SQLite spreads a longer row over pages, where `scavenge` may not find it

Entry = dict[str, Any]


def pack(entry: Entry) -> bytes:
    return _MARK + zlib.compress(json.dumps(entry, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Entry:
    """Bytes may follow the entry's end."""
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(packed[len(_MARK) :])
    except (zlib.error, TypeError) as error:
        raise Damaged("an entry is garbled") from error
    if not stream.eof:  # so its checksum was not reached
        raise Damaged("an entry breaks off")
    entry: Entry = json.loads(text)
    return entry


def scavenge(wreck: bytes) -> Iterator[Entry]:
    starts = [mark.start() for mark in re.finditer(_MARK, wreck)]
    for start, stop in pairwise([*starts, len(wreck)]):
        try:
            yield unpack(wreck[start:stop])
        except Damaged:
            continue
