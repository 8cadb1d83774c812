"""One line of a record: names, cards and moves as people type them."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import cast, get_args

from rules.cards import Card, Face, green
from rules.moves import (
    BadLuck,
    End,
    FixPlayer,
    FixSeries,
    FixStack,
    FixTable,
    Flip,
    Leave,
    Move,
    PlayerCount,
    Steal,
    Swap,
    TableCount,
)
from rules.state import SeriesRule

_EXAMPLES = {
    "flip": "flip g1 r3 mash bonus",
    "steal": "steal p2 3",
    "swap": "swap p2 4 for 1+3",
    "badluck": "badluck p2",
    "end": "end",
    "undo": "undo",
    "leave": "leave p2",
    "fix": "fix p2 stack 3 ggr`, `fix p1 mash 2` or `fix centre 0",
}
_DASHES = str.maketrans("‐‑–—−", "-----")


class Unreadable(Exception):
    """The text is not in the notation, whatever the rules would say."""


def quote(text: str) -> str:
    """Somebody's text, short and harmless enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def nearest(word: str, known: Sequence[str]) -> str:
    """The tail of a message about an unknown word."""
    close = get_close_matches(word[:40], known, 1)
    return f"did you mean `{close[0]}`?" if close else f"expected one of: {', '.join(known)}"


def parse_number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise Unreadable(f"{quote(word)} is not a whole number of up to nine digits")
    return int(word)


def parse_card(word: str) -> Card:
    face, dash, copy = word.lower().translate(_DASHES).partition("-")
    if face not in list(Face):
        raise Unreadable(f"{quote(word)} is not a card: write g1 to g6, r1 to r6, mash, thief, badluck or bonus")
    if dash and not re.fullmatch(r"0?[1-9]|[1-9][0-9]", copy):
        raise Unreadable(f"the copy number of {quote(word)} is not 01 to 99")
    return Card(Face(face), int(copy or 0))


def parse_series(word: str) -> SeriesRule:
    if word not in get_args(SeriesRule):
        raise Unreadable(f"`series` is `top` or `row`, not {quote(word)}")
    return cast(SeriesRule, word)


def split_words(line: str) -> list[str]:
    return re.sub("[,;:=]", " ", line.partition("#")[0].lower().translate(_DASHES)).split()


def parse_moves(line: str) -> list[Move]:
    """The moves of a line: one, or one for each card of a `flip`."""
    match words := split_words(line):
        case ["flip", *cards] if cards:
            return [Flip(parse_card(card)) for card in cards]
        case ["steal", seat, value]:
            return [Steal(_seat(seat), _valued(value))]
        case ["swap", seat, *sides] if sides.count("for") == 1:
            middle = sides.index("for")
            return [Swap(_seat(seat), _side(sides[:middle]), _side(sides[middle + 1 :]))]
        case ["badluck", seat]:
            return [BadLuck(_seat(seat))]
        case ["end"]:
            return [End()]
        case ["leave", seat]:
            return [Leave(_seat(seat))]
        case ["fix", seat, "stack", value, stack]:
            if not re.fullmatch("[gr]+|-", stack):
                raise Unreadable(f"{quote(stack)} is not a stack: write g and r from bottom to top, or -")
            return [FixStack(_seat(seat), _value(value), stack.strip("-"))]
        case ["fix", seat, count, number] if count != "stack":
            _check_word(count, get_args(PlayerCount))
            return [FixPlayer(_seat(seat), cast(PlayerCount, count), parse_number(number))]
        case ["fix", "series", rule]:
            return [FixSeries(parse_series(rule))]
        case ["fix", count, number] if not re.fullmatch("p[0-9]+", count):
            _check_word(count, (*get_args(TableCount), "series"))
            number = number.removeprefix("p") if count == "turn" else number
            return [FixTable(cast(TableCount, count), parse_number(number))]
    _check_word(words[0], [*_EXAMPLES, "players", "deck", "series", "format"])
    raise Unreadable(f"cannot read this `{words[0]}`: write it like `{_EXAMPLES.get(words[0], words[0])}`")


def _check_word(word: str, known: Sequence[str]) -> None:
    if word not in known:
        raise Unreadable(f"unknown word {quote(word)}: {nearest(word, known)}")


def _seat(word: str) -> int:
    if not re.fullmatch("p[0-9]{1,3}", word):
        raise Unreadable(f"{quote(word)} is not a seat: write p1 for the first player, p2 for the second…")
    return int(word[1:])


def _value(word: str) -> int:
    if not re.fullmatch("[1-6]", word):
        raise Unreadable(f"{quote(word)} is not a value from 1 to 6")
    return int(word)


def _valued(word: str) -> Card:
    return parse_card(word) if word[0].isalpha() else green(_value(word))


def _side(words: list[str]) -> tuple[Card, ...]:
    terms = [term.split() for term in " ".join(words).split("+")]
    if not all(terms):
        raise Unreadable(f"a side of this swap lacks a card: write it like `{_EXAMPLES['swap']}`")
    return tuple(_valued(word) for term in terms for word in term)
