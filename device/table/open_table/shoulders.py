"""Whose arm is whose, learnt from play. It tells who has flipped a card before that card has gone anywhere.

The camera notes the shoulder from which each card was laid, if it saw the arm. A flip is likelier to be a player's the
more of that player's latest flips came from about there. So no seat is tied to a side of the table, and if a parent
turns the cards over for everybody, an arm says the same of every seat, which is nothing. One round is
enough to learn the arms, so they are not saved with the game.

For example, Ana's turn has three flips from the near edge. Then mash is turned over from the far edge, where Luis's
flips have come from, and is put away face down. It opens his turn, although hers is a flip short.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

_REMEMBERED = 8  # flips of each player
_SWAY = 8.0  # hundredths of the picture, by which a child leans about or changes hands
_BY_CHANCE = 0.1  # how alike two shoulders are by mere chance, if equal ones count for 1
_OWN_CARD, _OTHER_CARD = 0.3, 0.05  # instead, for a seat whose card lies nearest to the shoulder, and for any other
_STRAY = 0.1  # share of flips that another arm makes, or seems to


def likeness(one: complex, other: complex) -> float:
    """Nearly 1 for two shoulders at one spot. It is never 0, since arms are mistaken."""
    return (1 - _STRAY) * math.exp(-((abs(one - other) / _SWAY) ** 2) / 2) + _STRAY * _BY_CHANCE


@dataclass(frozen=True, eq=False)
class Shoulders:
    latest: Mapping[int, tuple[complex, ...]] = field(default_factory=dict)  # by seat, oldest first

    def likelihood(self, seat: int, shoulder: complex, seat_cards: Mapping[int, complex]) -> float:
        """That this seat would lay a card from there, between 0 and 1. Its seat card counts like one more flip."""
        known = self.latest.get(seat, ())
        nearest = min(seat_cards.values(), key=lambda at: abs(at - shoulder), default=0)
        expected = _BY_CHANCE if seat not in seat_cards else _OWN_CARD if seat_cards[seat] == nearest else _OTHER_CARD
        return (expected + sum(likeness(shoulder, each) for each in known)) / (1 + len(known))

    def cost(self, seat: int, shoulder: complex | None, seat_cards: Mapping[int, complex]) -> float:
        """Of supposing that this seat made a flip, on the scale of `clues`."""
        return 0 if shoulder is None else -math.log(self.likelihood(seat, shoulder, seat_cards))

    def with_flip(self, seat: int, shoulder: complex | None) -> "Shoulders":
        if shoulder is None:
            return self
        return Shoulders({**self.latest, seat: (*self.latest.get(seat, ()), shoulder)[-_REMEMBERED:]})
