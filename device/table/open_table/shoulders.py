"""Whose arm is whose, learnt from play. It tells who has flipped a card before that card has gone anywhere.

The camera notes the shoulder from which each card was laid, if it saw the arm. A flip is likelier to be a player's the
more of that player's latest flips came from about there. So no seat is tied to a side of the table.

For example, Ana's turn has three flips from the near edge. Then mash is turned over from the far edge, where Luis's
flips have come from, and is put away face down. It opens his turn, although hers is a flip short.

In some families an arm says nothing: a parent turns the cards over for everybody, or the children walk about. So arms
are trusted only as far as a player's own flips have foretold the shoulder that opens a turn clearly better than
everybody's flips have. None of this is saved with the game; after a restart it is learnt anew.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

_REMEMBERED = 8  # flips of each player
_SWAY = 8.0  # hundredths of the picture's width, by which a child leans about or changes hands
_BY_CHANCE = 0.1  # how alike two shoulders are by mere chance, if equal ones count for 1
_NEAREST, _FARTHER = 0.3, 0.05  # the same for the seat whose seat card lies nearest to a shoulder, and for the others
_STRAY = 0.1  # share of flips that another arm makes, or seems to
_FIRST_TRUST, _LEAST_TRUST, _MOST_TRUST = 0.5, 0.01, 0.97  # a family may change its ways, so it is never sure
_CLEARLY = 1.4  # how many times better a player's own flips must foretell a shoulder, for the trust to grow

SeatCards = Mapping[int, complex]


def likeness(one: complex, other: complex) -> float:
    """Nearly 1 for two shoulders at one spot. It is never 0, since the camera may pick the wrong arm."""
    return (1 - _STRAY) * math.exp(-((abs(one - other) / _SWAY) ** 2) / 2) + _STRAY * _BY_CHANCE


@dataclass(frozen=True, eq=False)
class Shoulders:
    latest: Mapping[int, tuple[complex, ...]] = field(default_factory=dict)  # by seat, oldest first
    trust: float = _FIRST_TRUST  # the chance that this family's players turn over their own cards, from their own seats
    last_seat: int = 0

    def cost(self, seat: int, shoulder: complex | None, seat_cards: SeatCards) -> float:
        """Of supposing that a card which was laid from there is this seat's, on the scale of `clues`."""
        if shoulder is None:
            return 0
        own, anybodys = self._if_own(seat, shoulder, seat_cards), self._if_anybodys(shoulder)
        return -math.log(self.trust * own + (1 - self.trust) * anybodys)

    def with_flip(self, seat: int, shoulder: complex | None, seat_cards: SeatCards) -> "Shoulders":
        if shoulder is None:
            return self
        latest = {**self.latest, seat: (*self.latest.get(seat, ()), shoulder)[-_REMEMBERED:]}
        if seat == self.last_seat:  # within a turn the arm stays the same in any family
            return Shoulders(latest, self.trust, seat)
        own = self.trust * self._if_own(seat, shoulder, seat_cards) / _CLEARLY
        trust = own / (own + (1 - self.trust) * self._if_anybodys(shoulder))
        return Shoulders(latest, min(_MOST_TRUST, max(_LEAST_TRUST, trust)), seat)

    def _if_own(self, seat: int, shoulder: complex, seat_cards: SeatCards) -> float:
        """The likelihood if each player has an arm of their own. A seat card counts like one more flip."""
        known = self.latest.get(seat, ())
        nearest = min(seat_cards.values(), key=lambda at: abs(at - shoulder), default=0)
        expected = _BY_CHANCE if seat not in seat_cards else _NEAREST if seat_cards[seat] == nearest else _FARTHER
        return (expected + _summed_likeness(shoulder, known)) / (1 + len(known))

    def _if_anybodys(self, shoulder: complex) -> float:
        """The likelihood if any arm may lay anybody's card."""
        alike = sum(_summed_likeness(shoulder, known) for known in self.latest.values())
        return (_BY_CHANCE + alike) / (1 + sum(map(len, self.latest.values())))


@lru_cache(maxsize=256)
def _summed_likeness(shoulder: complex, known: tuple[complex, ...]) -> float:
    return sum(likeness(shoulder, each) for each in known)
