"""What the camera tells the rest of the companion about a whole table. Plain values, free of OpenCV.

A spot is a complex number, x + y·j, from the picture's top left corner. Lengths are in hundredths of the picture's
width. A camera that sways or is bumped moves no spot.
"""

from dataclasses import dataclass

from rules.cards import Card


@dataclass(frozen=True)
class Sticker:
    """A card's sticker that has come to rest."""

    card: Card
    spot: complex
    size: float  # the width of its code; a card is about three times as wide
    angle: int = 0  # degrees, clockwise
    buried: bool = False  # a later card of its stack lies on it
    twin: bool = False  # the same sticker lies elsewhere too, so this card was given a spare copy number


@dataclass(frozen=True)
class Layout:
    """A sticker stays in it while something hides it, and goes once its spot is seen to be bare."""

    stickers: tuple[Sticker, ...] = ()  # oldest first
    seat_cards: tuple[tuple[int, complex], ...] = ()  # each seat with its card's spot
    hidden: frozenset[Card] = frozenset()  # out of sight for some seconds under an arm or a thing, and not buried
    arms: bool = False
