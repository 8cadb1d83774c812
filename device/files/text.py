"""Files that people type: read them however they were saved, and name what is wrong with them."""

import codecs
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device.errors import BadInput
from rules.notation import Unreadable
from rules.state import INVISIBLE

MOST_BYTES = 1_000_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(source: str | Path, may_be_empty: bool = False) -> str:
    """`-` is standard input. Line ends become `\\n`, and invisible characters go."""
    name = name_of(source)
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


def name_of(source: str | Path) -> str:
    return "standard input" if source == "-" else str(source)


@contextmanager
def on_line(source: str | Path, number: int) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        raise BadInput(f"{name_of(source)}, line {number}: {cause}") from None


def _decoded(data: bytes, name: str) -> str:
    encoding = next((encoding for bom, encoding in _BOMS if data.startswith(bom)), "utf-8")
    even, odd = data[::2].count(0), data[1::2].count(0)
    if encoding == "utf-8" and max(even, odd) > len(data) / 4 > 5 * min(even, odd):  # UTF-16 without a mark
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    if encoding == "utf-8" and re.search(rb"[\x00-\x08\x0e-\x19]", data.rstrip(b"\0")):
        raise BadInput(f"{name}: is not a text file, or is damaged")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8" or data.startswith(codecs.BOM_UTF8):
            raise BadInput(f"{name}: is damaged: it starts as {encoding.upper()} but does not go on so") from None
    logging.getLogger(__name__).warning("%s is not Unicode: reading it as Windows-1252", name)
    return data.decode("cp1252", errors="replace")
