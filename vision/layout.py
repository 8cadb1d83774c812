"""What the camera tells the rest of the companion about a whole table. Plain values, free of OpenCV.

A spot is a complex number, x + y·j, from the picture's top left corner. Lengths are in hundredths of the picture's
width. A camera that sways or is bumped moves no spot.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from rules.cards import Card

SAME_STACK = 3.7  # widths of a code between opposite corners of a sloppy stack of the largest cards


@dataclass(frozen=True)
class Sticker:
    """A card's sticker that has come to rest."""

    card: Card
    spot: complex
    size: float  # the width of its code; a card is about three times as wide
    angle: int = 0  # degrees, clockwise
    buried: bool = False  # a later card of its stack lies on it, and it has not been read since
    twin: bool = False  # the same sticker lies elsewhere too, so this card was given a spare copy number
    supposed: bool = False  # it has not been read here, and is taken to have come beneath its top
    shoulder: complex | None = None  # from where it was laid, if an arm was seen; mostly outside the picture


@dataclass(frozen=True)
class Layout:
    """A sticker stays in it while something hides it, and goes once its spot is seen to be bare."""

    stickers: tuple[Sticker, ...] = ()  # oldest first
    seat_cards: tuple[tuple[int, complex], ...] = ()  # each seat with its card's spot
    hidden: frozenset[Card] = frozenset()  # out of sight for some seconds under an arm or a thing, and not buried
    arms: bool = False
    height: float = 56.25  # the picture's


@dataclass(frozen=True)
class Bump:
    """How the whole picture has moved: what was at z is now at `turn * z + shift`."""

    turn: complex = 1
    shift: complex = 0

    @staticmethod
    def between(pairs: Sequence[tuple[complex, complex]], apart: float) -> "Bump":
        """The one that takes most spots from the first of their pair to the second. Only spots `apart` show a turn."""
        turn = _middle([(b - d) / (a - c) for a, b in pairs for c, d in pairs if abs(a - c) > apart] or [1])
        return Bump(turn, _middle([new - turn * old for old, new in pairs]))

    def of(self, spot: complex) -> complex:
        return self.turn * spot + self.shift


def _middle(numbers: Sequence[complex]) -> complex:
    return complex(median(number.real for number in numbers), median(number.imag for number in numbers))
