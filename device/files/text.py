"""Files that people type: read them however they were saved, and name what is wrong with them."""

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
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_PADDING = b"\x1a\0"  # that DOS and some memory cards leave at a file's end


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
    import chardet  # a companion without a settings file reads no text

    typed = data.rstrip(_PADDING)
    meant = max(1, len(typed) + (b"\0" in typed))  # in UTF-16, one zero belongs to the last letter
    found = chardet.detect(data, max_bytes=meant, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] == "cp1252":
        logging.getLogger(__name__).warning("%s is not Unicode: reading it as Windows-1252", name)
        return data.decode("cp1252", errors="replace")  # it leaves five bytes undefined
    try:
        return data.decode(found["encoding"] or "no text")
    except (LookupError, UnicodeDecodeError):
        raise BadInput(f"{name}: is not a text file, or is damaged") from None
