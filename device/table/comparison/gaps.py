"""Where the game and the table disagree.

The game knows faces, and two green 3s are as good as each other. So a gap is a card of some face that has left one
player's row, or come to one, without the game knowing.

For example, the game has a 4 with Ana, and a 1 and a 3 with Luis. The table shows the 4 with Luis and the 1 with Ana,
and the 3 has been lifted. That is three gaps: 4 from Ana to Luis, 1 from Luis to Ana, and 3 from Luis to nowhere.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from device.table.line import Position
from rules.cards import Card, Face

NOWHERE = 0  # instead of a seat: in a hand, the centre or the box
_CARRIED = 3.0  # seconds
_MOST_OF_A_SWAP = 8  # cards
_LONG_AGO = float("-inf")


class Whereabouts(NamedTuple):
    """Where the table has a card. A card without one is buried, or has never been seen."""

    seat: int
    since: float = 0
    sure: bool = True  # a card that has just been turned over may only happen to lie there


AllWhereabouts = Mapping[Card, Whereabouts]


class Gap(NamedTuple):
    card: Card
    was: int  # the seat that the game has it with
    now: int  # the seat that the table has it with
    since: float
    sure: bool

    @property
    def moved(self) -> bool:
        return self.sure and NOWHERE not in (self.was, self.now)

    @property
    def astray(self) -> bool:
        """It has moved, or is missing."""
        return self.sure and self.was != NOWHERE

    @property
    def missing(self) -> bool:
        return self.sure and self.now == NOWHERE

    @property
    def new(self) -> bool:
        """It was never seen before, or the game has it in the box."""
        return self.sure and self.was == NOWHERE

    @property
    def value(self) -> int:
        return self.card.face.points


def gaps(position: Position, whereabouts: AllWhereabouts) -> list[Gap]:
    """Those of the point cards, oldest first."""
    holders, stickerless = _holdings(position)
    left, came, shown = [], [], set()
    for card, (seat, since, sure) in whereabouts.items():
        if value := card.face.points:
            holder = holders.get(card, NOWHERE)
            shown.add((seat if sure else holder, value))
            if holder and seat != holder:
                beneath = not seat and _carried_beneath(card, holder, since, position, whereabouts)
                left.append(Gap(card, holder, NOWHERE if sure else seat, since, sure and not beneath))
            if seat and sure and seat != holder:
                came.append(Gap(card, NOWHERE, seat, since, True))
    for card, seat in (*stickerless, *((card, holders[card]) for card in sorted(holders.keys() - whereabouts.keys()))):
        stack = seat, card.face.points  # it is buried, unless its whole stack has gone
        since = max((gap.since for gap in left if (gap.was, gap.value) == stack), default=_LONG_AGO)
        left.append(Gap(Card(card.face), seat, NOWHERE, since, stack not in shown))
    found = []
    for gap in came:
        place = position.holders.get(gap.card)
        may_be_there = not place or gap.now in place.seats or NOWHERE in place.seats
        if not (may_be_there and _take(left, gap.card.face, gap.now)):  # or it stands for an equal card
            source = place and _take(left, gap.card.face, place.seats[0], gap.card)
            found.append(gap._replace(was=source.was) if source else gap)
        elif gap.card in holders:
            _take(left, gap.card.face, holders[gap.card], gap.card)
    return sorted(found + left, key=lambda gap: (gap.since, gap.card))


@lru_cache(maxsize=64)
def _holdings(position: Position) -> tuple[dict[Card, int], list[tuple[Card, int]]]:
    """The seat of each point card in play: of those with stickers, and of those whose stickers are not known."""
    game, holders = position.game, {}
    counts = Counter((game.turn, str(face)) for face in game.unplaced)
    for seat in game.seats:
        counts.update(
            (seat, f"{colour}{value}") for value, stack in enumerate(game.player(seat).row, 1) for colour in stack
        )
    for card, place in position.holders.items():
        if not place.boxed and counts.get(key := (place.seats[0], card.face)):
            counts[key] -= 1
            holders[card] = place.seats[0]
    return holders, [(Card(Face(face)), seat) for seat, face in counts.elements()]


def _carried_beneath(card: Card, seat: int, lifted_at: float, position: Position, whereabouts: AllWhereabouts) -> bool:
    """Whether an equal card that was traded with it has been laid in that row since."""
    traded = list(position.holders)[-_MOST_OF_A_SWAP:]
    equal = (
        whereabouts.get(other)
        for other in traded
        if other.face is card.face and position.holders[other].seats[0] == seat
    )
    return card in traded and any(
        seen and seen.seat == seat and 0 <= seen.since - lifted_at < _CARRIED for seen in equal
    )


def _take(left: list[Gap], face: Face, seat: int, rather: Card | None = None) -> Gap | None:
    """Remove a card of this face from those that have left this seat."""
    alike = [gap for gap in left if gap.card.face is face and gap.was == seat]
    gap = max(alike, key=lambda gap: (gap.card == rather, gap.sure, not gap.card.copy), default=None)
    if gap:
        left.remove(gap)
    return gap
