"""What the camera tells the rest of the companion. Plain values, free of OpenCV."""

from dataclasses import dataclass
from typing import Literal

from rules.cards import Card

Bounds = tuple[tuple[float, float], ...]  # the mat's corners, as shares of the picture's width and height


@dataclass(frozen=True)
class Mat:
    cards: tuple[Card, ...] = ()  # those that have rested and not left, oldest first
    fading: frozenset[Card] = frozenset()  # of those, the ones not visible just now
    hidden: frozenset[Card] = frozenset()  # of those, the ones that would have left if their place were bare
    covered: frozenset[Card] = frozenset()  # they have left, unless they lie under whatever hides their place
    seats: tuple[int, ...] = ()  # the seat cards that have rested and not left, or lie under a hand
    unread: bool = False  # something like a sticker has rested unread
    steady: bool = True  # False until the camera has had time to see what is there


BLIND = Mat(steady=False)


@dataclass(frozen=True)
class Sight:
    """How well the camera sees, for aiming it."""

    stickers: int = 0
    trouble: Literal["dark", "bright", "blurred", "far"] | None = None
    bounded: bool = False
    thumbnail: bytes = b""  # THUMBNAIL grey pixels
    spots: tuple[tuple[int, int], ...] = ()  # where on the thumbnail stickers were read
    clear: frozenset[Card] = frozenset()  # read with room to spare


THUMBNAIL = (64, 36)
