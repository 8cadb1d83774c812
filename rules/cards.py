"""The sixteen faces, and a card: a face with perhaps its sticker's copy number."""

from enum import StrEnum
from typing import NamedTuple

VALUES = (1, 2, 3, 4, 5, 6)
LAST_COPY = 99


class Face(StrEnum):
    G1 = "g1"
    G2 = "g2"
    G3 = "g3"
    G4 = "g4"
    G5 = "g5"
    G6 = "g6"
    R1 = "r1"
    R2 = "r2"
    R3 = "r3"
    R4 = "r4"
    R5 = "r5"
    R6 = "r6"
    MASH = "mash"
    THIEF = "thief"
    BAD_LUCK = "badluck"
    BONUS = "bonus"

    __hash__ = str.__hash__  # an enum's own runs in Python, and the open table looks cards up all the time

    def __init__(self, text: str) -> None:
        self.points = int(text[1]) if len(text) == 2 else 0  # 0 for any card but a point card
        self.green, self.red = text[0] == "g", text[0] == "r"


class Card(NamedTuple):
    face: Face
    copy: int = 0  # 0: typed or entered by buttons, so the sticker is not known

    def __str__(self) -> str:
        return f"{self.face}-{self.copy:02}" if self.copy else str(self.face)


def green(value: int) -> Card:
    return Card(Face(f"g{value}"))


def _deck(greens: tuple[int, ...], reds: int) -> dict[Face, int]:
    """So many greens of each value, so many reds of every value, and the box's 21 mash and five of each other card."""
    return dict(zip(Face, (*greens, *[reds] * 6, 21, 5, 5, 5), strict=True))


PRINTED_DECK = _deck((12, 12, 12, 11, 11, 11), 3)
# Nobody has told us how the box divides its 87 point cards, so its stickers come with spares.
DECK_WITH_SPARES = _deck((18,) * 6, 6)


def numbered(counts: dict[Face, int], first_copy: int = 1) -> list[Card]:
    """A deck's cards, grouped by face."""
    return [Card(face, first_copy + n) for face in Face for n in range(counts.get(face, 0))]
