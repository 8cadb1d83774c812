"""The two small typed formats: deck lists and presses."""

import re
from pathlib import Path
from typing import cast, get_args

from device.flow.state import Button
from device.typed import BadInput, lines_of, name_of, on_line
from rules.cards import LAST_COPY, Face
from rules.notation import Unreadable, nearest, parse_card, parse_number, quote

DECK_FORMAT = "1"


def read_deck_list(source: str | Path) -> dict[Face, int]:
    """Lines such as `g1 12`; also as a spreadsheet saves two columns."""
    counts: dict[Face, int] = {}
    for number, line in lines_of(source):
        with on_line(source, number):
            match re.sub(r"[,;:=\"]", " ", line).lower().split():
                case []:
                    pass
                case ["format", version]:
                    if version != DECK_FORMAT:
                        raise Unreadable(f"this version reads format {DECK_FORMAT}, not {quote(version)}")
                case [name, count] if not (card := parse_card(name)).copy:
                    if card.face in counts:
                        raise Unreadable(f"`{card.face}` is listed twice")
                    counts[card.face] = parse_number(count)
                    if counts[card.face] > LAST_COPY:
                        raise Unreadable(f"a face can have at most {LAST_COPY} stickers, not {count}")
                case _:
                    raise Unreadable(f"{quote(line)} is not a face and a count, such as `g1 12`")
    if not any(counts.values()):
        raise BadInput(f"{name_of(source)}: lists no cards: write lines such as `g1 12`")
    return counts


def read_presses(source: str | Path) -> list[tuple[float, Button]]:
    """In order of time. A game without presses has an empty file."""
    presses = []
    for number, line in lines_of(source, may_be_empty=True):
        with on_line(source, number):
            if not (found := re.fullmatch(r"([0-9]{1,7}(?:[.,][0-9]*)?|\.[0-9]+)[\s,;]+(\w+)", line.lower())):
                raise Unreadable(f"{quote(line)} is not seconds and a button, such as `12.3 ok`")
            if found[2] not in get_args(Button):
                raise Unreadable(f"unknown button {quote(found[2])}: {nearest(found[2], get_args(Button))}")
            presses.append((float(found[1].replace(",", ".")), cast(Button, found[2])))
    return sorted(presses, key=lambda press: press[0])
