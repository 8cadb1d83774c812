"""Files that people type: read them however they were saved, and name what is wrong with them."""

import logging
import math
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from device.errors import BadInput
from rules.notation import Unreadable
from rules.state import INVISIBLE

MOST_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")


def read_text(source: str | Path, may_be_empty: bool = False) -> str:
    """`-` is standard input. Line ends become `\\n`, and invisible characters go."""
    name = source_name(source)
    try:
        if source == "-":
            data = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with Path(source).open("rb") as file:
                data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{name}: cannot be read: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"{name}: is larger than the limit of {MOST_BYTES // 10**6} MB")
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", _decoded(data, name))
    text = INVISIBLE.sub("", text).rstrip("\x1a\0").replace("\xa0", " ")
    if not text.strip() and not may_be_empty:
        raise BadInput(f"{name}: is empty")
    return text


def source_name(source: str | Path) -> str:
    return "standard input" if source == "-" else str(source)


@contextmanager
def on_line(source: str | Path, number: int) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        raise BadInput(f"{source_name(source)}, line {number}: {cause}") from None


def _decoded(data: bytes, name: str) -> str:
    # A record is no prose, so the library must not refuse one for looking odd, nor obey a comment that names a coding.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # It ranks by looks, and would garble a Chinese name in a short file of good UTF-8.
    found = next((m for m in matches if m.encoding == "utf_8" and b"\0" not in data.rstrip(b"\0")), matches.best())
    if found is None or _CONTROL_CHARACTER.search(str(found).rstrip("\0")):
        raise BadInput(f"{name}: is not a text file, or is damaged")
    if found.encoding == "cp1252":
        logging.getLogger(__name__).warning("%s is not Unicode: reading it as Windows-1252", name)
    return str(found)
