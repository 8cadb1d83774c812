"""Where the game and the table disagree.

The game knows faces, and two green 3s are as good as each other. So a gap is a card of some face that has left one
player's row, or come to one, without the game knowing.

For example, the game has a 4 with Ana, and a 1 and a 3 with Luis. The table shows the 4 with Luis and the 1 with Ana,
and the 3 has been lifted. That is three gaps: 4 from Ana to Luis, 1 from Luis to Ana, and 3 from Luis to nowhere.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from device.table.line import Position
from rules.cards import Card, Face

NOWHERE = 0  # instead of a seat: in a hand, the centre or the box
_LONG_AGO = float("-inf")


class Sighting(NamedTuple):
    """Where the table has a card. A card without one is buried, or has never been seen."""

    seat: int
    since: float = 0
    sure: bool = True  # a card that has just been turned over may only happen to lie there


Sightings = Mapping[Card, Sighting]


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
    def missing(self) -> bool:
        return self.sure and self.now == NOWHERE

    @property
    def new(self) -> bool:
        """It was never seen before, or the game has it in the box."""
        return self.sure and self.was == NOWHERE

    @property
    def value(self) -> int:
        return self.card.face.points


def gaps(position: Position, sightings: Sightings) -> list[Gap]:
    """Those of the point cards, oldest first."""
    left, came = _left(position, sightings), []
    for card, (seat, since, sure) in sightings.items():
        place = position.places.get(card)
        if seat and sure and card.face.points and (not place or place.boxed or place.seats[0] != seat):
            came.append(Gap(card, NOWHERE, seat, since, True))
    found = []
    for gap in [gap for gap in came if not _take(left, gap.card.face, gap.now)]:  # or it stands for an equal card
        place = position.places.get(gap.card)
        source = place and _take(left, gap.card.face, place.seats[0], gap.card)
        found.append(gap._replace(was=source.was) if source else gap)
    return sorted(found + left, key=lambda gap: (gap.since, gap.card))


def _left(position: Position, sightings: Sightings) -> list[Gap]:
    """The game's cards that the table does not show in their rows."""
    game, left = position.game, []
    unseen: Counter[tuple[int, str]] = Counter((game.turn, face) for face in game.unplaced)
    for seat in game.seats:
        for value, stack in enumerate(game.player(seat).row, 1):
            for colour in stack:
                unseen[seat, f"{colour}{value}"] += 1
    shown = {(seen.seat, card.face.points) for card, seen in sightings.items()}
    lifted_at: defaultdict[tuple[int, int], float] = defaultdict(lambda: _LONG_AGO)
    for card, seen in sightings.items():
        place = position.places.get(card)
        if place and not place.boxed and unseen[seat := place.seats[0], card.face] > 0:
            unseen[seat, card.face] -= 1
            if not seen.sure:
                shown.add((seat, card.face.points))
            if seen.seat != seat:
                left.append(Gap(card, seat, NOWHERE if seen.sure else seen.seat, seen.since, seen.sure))
                lifted_at[seat, card.face.points] = max(lifted_at[seat, card.face.points], seen.since)
    for (seat, text), count in unseen.items():
        if count > 0:  # buried, unless the whole stack has gone
            stack = seat, (face := Face(text)).points
            left += [Gap(Card(face), seat, NOWHERE, lifted_at[stack], stack not in shown)] * count
    return left


def _take(left: list[Gap], face: Face, seat: int, rather: Card | None = None) -> Gap | None:
    """Remove a card of this face from those that have left this seat."""
    alike = [gap for gap in left if gap.card.face is face and gap.was == seat]
    gap = max(alike, key=lambda gap: (gap.card == rather, gap.sure, not gap.card.copy), default=None)
    if gap:
        left.remove(gap)
    return gap
