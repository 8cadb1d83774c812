"""What lies on a drawn table. Positions are complex numbers, in centimetres from its top left corner."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

TABLE = 110 + 62j
CARD, CODE, ARM = 6.2, 2.0, 6.5  # widths
_STICKER_IN = 1.4  # from the card's edges to the sticker's middle


@dataclass(frozen=True, eq=False)
class DrawnCard:
    text: str  # of its sticker; empty if it lies face down
    at: complex
    angle: float = 0  # degrees, clockwise
    corner: int = 0  # which has the sticker, clockwise from the top left
    side: float = CARD

    @cached_property
    def turn(self) -> complex:
        return cmath.rect(1, math.radians(self.angle))

    @cached_property
    def sticker(self) -> complex:
        return self.at + self.turn * (self.side / 2 - _STICKER_IN) * (-1 - 1j) * 1j**self.corner

    @cached_property
    def code(self) -> list[complex]:
        """The corners of its sticker's code."""
        return [self.sticker + self.turn * CODE / 2 * (-1 - 1j) * 1j**corner for corner in range(4)]


@dataclass(frozen=True)
class Scene:
    cards: tuple[DrawnCard, ...] = ()  # from the bottom up
    arms: tuple[tuple[complex, complex], ...] = ()  # shoulder and hand
