"""A presses file: the buttons that go with a film."""

import re
from pathlib import Path
from typing import cast, get_args

from device.dialogue.inputs import Button
from device.files.columns import entries_in
from device.files.text import on_line
from rules.notation import Unreadable, nearest, quote

_TIME = r"(?:(?P<minutes>[0-9]{1,4}):)?(?P<seconds>[0-9]{1,7}(?:[.,][0-9]*)?|\.[0-9]+)(?: ?s\b)?"
_BETWEEN = r"(?:[\s,;=]|:\s)+"
_ENTRIES = (rf"{_TIME}{_BETWEEN}(?P<button>\w+)", rf"(?P<button>[a-z]+){_BETWEEN}{_TIME}")


def read_presses(source: str | Path) -> list[tuple[float, Button]]:
    """In order of time. A game without presses has an empty file."""
    presses = []
    for number, line in entries_in(source, _meant_as_entry, may_be_empty=True):
        with on_line(source, number):
            if not (found := re.fullmatch(_ENTRIES[0], line.lower()) or re.fullmatch(_ENTRIES[1], line.lower())):
                raise Unreadable(f"{quote(line)} is not seconds and a button, such as `12.3 ok`")
            if (button := found["button"]) not in get_args(Button):
                raise Unreadable(f"unknown button {quote(button)}: {nearest(button, get_args(Button))}")
            seconds = 60 * int(found["minutes"] or 0) + float(found["seconds"].replace(",", "."))
            presses.append((seconds, cast(Button, button)))
    return sorted(presses, key=lambda press: press[0])


def _meant_as_entry(line: str) -> bool:
    """It starts with a time, or names a button."""
    return bool(re.match(rf"-?{_TIME}([\s,;=]|$)", line) or {*re.findall("[a-z]+", line.lower())} & {*get_args(Button)})
