"""The sheets to print, as the page's addresses ask for them."""

from collections.abc import Mapping
from functools import lru_cache
from threading import Lock

from device import printing
from device.dialogue.commands import BadCommand
from rules.cards import DECK_WITH_SPARES, Card, numbered
from rules.notation import Unreadable, parse_card
from vision.sheets.page import PAPERS
from vision.sheets.stickers import LABELS

_printer = Lock()  # one at a time, for a Pi's memory


def sheet(name: str, language: str, asked: Mapping[str, str]) -> bytes:
    """Label sheets come in one size of paper, which is then the default for the other sheets too."""
    labels = _one_of(asked, "labels", *LABELS)
    paper = _one_of(asked, "paper", *PAPERS) or (LABELS[labels].paper if labels else "a4")
    small, backs = _one_of(asked, "size", "normal", "small") == "small", _one_of(asked, "backs", "0", "1") == "1"
    try:
        only = tuple(map(parse_card, asked.get("only", "").replace(",", " ").split()))
    except Unreadable as error:
        raise BadCommand(f"only: {error}") from None
    if not all(card.copy for card in only):
        raise BadCommand("only: each card needs its copy number, as in g3-07")
    with _printer:
        return _printed(name, language, paper, labels, small, backs, only)


def _one_of(asked: Mapping[str, str], key: str, *values: str) -> str | None:
    if (value := asked.get(key, "").lower()) and value not in values:
        raise BadCommand(f"{key} is {' or '.join(values)}")
    return value or None


@lru_cache(maxsize=4)  # a phone often fetches a PDF twice: to show it, and to print it
def _printed(
    name: str, language: str, paper: str, labels: str | None, small: bool, backs: bool, only: tuple[Card, ...]
) -> bytes:
    if name == "stickers":
        return printing.stickers(list(only) or numbered(DECK_WITH_SPARES), language, paper, labels, small)
    if name == "deck":
        return printing.deck(language, paper, backs=backs)
    return printing.mat(language, paper) if name == "mat" else printing.seats(language, paper)
