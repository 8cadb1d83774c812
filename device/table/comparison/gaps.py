"""Where the game and the table disagree.

The game knows faces, and two green 3s are as good as each other. So a gap is a card of some face that has left one
player's row, or come to one, without the game knowing. A card that cannot be seen is where the game has it, unless its
whole stack has gone.

For example, the game has a 4 with Ana, and a 1 and a 3 with Luis. The table shows the 4 with Luis and the 1 with Ana,
and the 3 has been lifted. That is three gaps: 4 from Ana to Luis, 1 from Luis to Ana, and 3 from Luis to nowhere.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from device.table.account.line import Position
from rules.cards import Card, Face

NOWHERE = 0  # instead of a seat: in a hand, the centre or the box
NEVER = -1e9  # seconds; JSON has no infinity


class Sight(IntEnum):
    """How a card was last seen."""

    LIES = 0  # in that seat's place
    COMING = 1  # that seat has flipped it, and not laid it yet
    BENEATH = 2  # it was buried in that seat's place, and its stack has moved since
    AWAY = 3  # it has been taken from that seat's place, and lies in no other


class Whereabouts(NamedTuple):
    seat: int
    sight: Sight = Sight.LIES
    since: float = 0
    laid_at: float = 0  # when it came to this seat, which tells the order of a stack
    came_from: int = NOWHERE


AllWhereabouts = Mapping[Card, Whereabouts]


class Gap(NamedTuple):
    card: Card
    giver: int  # the seat that the game has it with
    taker: int  # the seat that the table has it with
    since: float  # `NEVER` if nothing was seen to happen to it
    sure: bool  # otherwise it is merely out of sight, in a stack that is still there

    @property
    def moved(self) -> bool:
        return self.sure and NOWHERE not in (self.giver, self.taker)

    @property
    def astray(self) -> bool:
        """It has moved, or is missing."""
        return self.sure and self.giver != NOWHERE

    @property
    def missing(self) -> bool:
        return self.sure and self.taker == NOWHERE

    @property
    def new(self) -> bool:
        """It was never seen before, or the game has it in the box."""
        return self.sure and self.giver == NOWHERE

    @property
    def value(self) -> int:
        return self.card.face.points


def values(found: Iterable[Gap]) -> set[int]:
    return {gap.value for gap in found} - {0}


def values_seen(whereabouts: AllWhereabouts, seat: int, sight: Sight) -> set[int]:
    """Those of the point cards that were last seen with this seat, in this way."""
    return {card.face.points for card, seen in whereabouts.items() if seen[:2] == (seat, sight)} - {0}


def gaps(position: Position, whereabouts: AllWhereabouts) -> list[Gap]:
    """Those of the point cards, oldest first.

    Each card that has come to a row is paired with a card of its face that is not where the game has it. If the game
    has that one in the same row, it has only mixed up two equal cards, and neither is a gap. For example, the game has
    g3-01 with Ana and g3-02 with Luis, and the table shows them the other way round: nothing differs.
    """
    held = _holdings(position)[0]
    absent, found = _absent(position, whereabouts), []
    for card, seen in sorted(_come_to_rows(position, whereabouts), key=lambda pair: pair[0] not in held):
        holder, alike = position.holders.get(card), [gap for gap in absent if gap.card.face is card.face]
        here, last = [gap for gap in alike if gap.giver == seen.seat], holder.seats[0] if holder else NOWHERE
        if holder and (seen.seat in holder.seats or NOWHERE in holder.seats):  # equal cards may have been mixed up
            stood_for = [gap for gap in here if gap.sure or card in held or not gap.card.copy]
            sources = [] if last else alike
        else:  # a sticker that is not known may be a card that was entered by hand
            stood_for, sources = [gap for gap in here if not (holder or gap.card.copy)], alike
        sources = [gap for gap in sources if gap.giver == (last or seen.came_from)]
        sources = sources or [gap for gap in alike if gap.card == card]
        source = max(stood_for or sources, key=lambda gap: (gap.card == card, gap.sure), default=None)
        if source:
            absent.remove(source)
        if not stood_for:
            found.append(Gap(card, source.giver if source else NOWHERE, seen.seat, seen.since, True))
    return sorted(found + absent, key=lambda gap: (gap.since, gap.card))


def _come_to_rows(position: Position, whereabouts: AllWhereabouts) -> Iterator[tuple[Card, Whereabouts]]:
    """The point cards that lie in a row where the game does not have them, or were seen to come and then buried."""
    held = _holdings(position)[0]
    for card, seen in whereabouts.items():
        if card.face.points and held.get(card) != seen.seat and seen.seat in position.game.seats:
            if seen.sight is Sight.LIES:
                yield card, seen
            elif seen.sight is Sight.BENEATH and held.get(card) == seen.came_from:
                yield card, seen._replace(since=seen.laid_at)


def _absent(position: Position, whereabouts: AllWhereabouts) -> list[Gap]:
    """The game's cards that are not seen where it has them."""
    held, stickerless = _holdings(position)
    shown, stirred_at = set(), dict[tuple[int, int], float]()  # by seat and value; when a card last left a stack
    for card, (seat, sight, since, laid_at, came_from) in whereabouts.items():
        value = card.face.points
        if sight in (Sight.LIES, Sight.COMING):
            shown.add((seat, value))
        if sight is Sight.AWAY or came_from:
            stack, at = ((seat, value), since) if sight is Sight.AWAY else ((came_from, value), laid_at)
            stirred_at[stack] = max(at, stirred_at.get(stack, NEVER))
    absent = []
    for card, seat in (*held.items(), *stickerless):
        seen, stack = whereabouts.get(card), (seat, card.face.points)
        if not seen or not (seen.sight is Sight.COMING or (seen.sight is Sight.LIES and seen.seat == seat)):
            away = seen.since if seen and seen.sight is Sight.AWAY else NEVER
            since, sure = max(away, stirred_at.get(stack, NEVER)), away > NEVER or stack not in shown
            absent.append(Gap(card if seen else Card(card.face), seat, NOWHERE, since, sure))
    return absent


@lru_cache(maxsize=64)
def _holdings(position: Position) -> tuple[dict[Card, int], list[tuple[Card, int]]]:
    """The seat of each point card in play: of those with stickers, and of those whose stickers are not known."""
    game, held = position.game, {}
    counts = Counter((game.turn, str(face)) for face in game.unplaced)
    for seat in game.seats:
        counts.update(
            (seat, f"{colour}{value}") for value, stack in enumerate(game.player(seat).row, 1) for colour in stack
        )
    for card, holder in position.holders.items():
        if not holder.boxed and counts.get(key := (holder.seats[0], card.face)):
            counts[key] -= 1
            held[card] = holder.seats[0]
    return held, [(Card(Face(face)), seat) for seat, face in counts.elements()]
