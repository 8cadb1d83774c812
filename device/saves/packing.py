"""Values as JSON, and JSON as bytes that can be found and checked even in a wrecked file.

The saves and the logbooks both use this. It knows no dataclass's fields, only the list of those that may be kept:

    plain_of(Left((Card(Face.G3, 7),), at=2.5)) == {"Left": [["g3-07"], 2.5]}
"""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache
from itertools import pairwise
from typing import Any

from device.saves.database import Damaged
from device.table.open_table.stays import Stay
from device.table.views import SAVED_KINDS
from rules.cards import Card
from rules.moves import Move
from rules.notation import parse_card, parse_moves
from vision.layout import Layout, Sticker
from vision.mat import Mat

_MARK = b"PEA-SAVE"
_KINDS = {kind.__name__: kind for kind in (*SAVED_KINDS, Layout, Sticker, Mat)}

Entry = dict[str, Any]


def plain_of(value: Any) -> Any:
    """A card is its text and a tuple a list. Whatever else JSON lacks is an object with its kind as the only key."""
    match value:
        case int() | None:
            return value
        case Card():
            return str(value)
        case float():
            return round(value, 3)
        case tuple():
            return [plain_of(part) for part in value]
        case complex():
            return {"spot": plain_of((value.real, value.imag))}
        case frozenset():
            return _plain_set(value)
        case dict():
            return {"pairs": plain_of(tuple(value.items()))}
        case str():
            return {"text": value}
    if isinstance(value, Move):
        return {"move": str(value)}
    return _plain_stay(value) if isinstance(value, Stay) else _plain_dataclass(value)


def _plain_dataclass(value: Any) -> Entry:
    return {type(value).__name__: [plain_of(getattr(value, field.name)) for field in fields(value)]}


# The open table is saved with every move, and few of its stays and places have changed since the last.
_plain_stay = lru_cache(maxsize=512)(_plain_dataclass)


@lru_cache(maxsize=32)
def _plain_set(value: frozenset[Any]) -> Entry:
    return {"set": sorted(map(plain_of, value), key=str)}


def value_of(plain: Any) -> Any:
    match plain:
        case str():
            return parse_card(plain)
        case list():
            return tuple(map(value_of, plain))
        case {"spot": parts}:
            return complex(*parts)
        case {"set": parts}:
            return frozenset(value_of(parts))
        case {"pairs": pairs}:
            return dict(value_of(pairs))
        case {"text": text}:
            return text
        case {"move": line}:
            return parse_moves(line)[0]
        case dict():
            ((kind, parts),) = plain.items()
            return _KINDS[kind](*value_of(parts))
    return plain


def pack(entry: Entry) -> bytes:
    return _MARK + zlib.compress(json.dumps(entry, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Entry:
    """Bytes may follow the entry's end. zlib checks its checksum."""
    try:
        entry: Entry = json.loads(zlib.decompress(packed[len(_MARK) :]))
    except (zlib.error, TypeError) as error:
        raise Damaged("an entry is garbled, or breaks off") from error
    return entry


def scavenge(wreck: bytes) -> Iterator[Entry]:
    """All the entries that are whole, whatever lies between them."""
    starts = [mark.start() for mark in re.finditer(_MARK, wreck)]
    for start, stop in pairwise([*starts, len(wreck)]):
        try:
            yield unpack(wreck[start:stop])
        except Damaged:
            continue
