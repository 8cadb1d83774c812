"""Where a reading starts from: the game as far as it is no longer in doubt, and the circumstances of this moment."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from device.table.account.line import Line, this_turn, turns
from device.table.comparison.gaps import NEVER, AllWhereabouts, Sight
from device.table.open_table.order import Order, order_of
from device.table.open_table.places import Places
from device.table.open_table.shoulders import Shoulders
from device.table.open_table.stays import Stay, Stays
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS, FLIPS

_LATELY = 16  # turns

# Seconds.
INSTANT = 0.001  # less than the clock's step
AT_REST = 1.4  # a card that is in the hand is laid sooner
STAYS_AWAY = 4.0  # a row that is picked up to be straightened is laid again sooner
PATIENCE = 15.0  # after which a card that is astray or unplaced no longer means that somebody is busy


@dataclass(frozen=True)
class Settled:
    line: Line
    since: float = 0  # what has been seen from this time on is not in the line
    stays: Stays = ()  # those that lasted until about then, and all later ones
    places: Places = field(default_factory=Places)
    whereabouts: AllWhereabouts = field(default_factory=dict)
    flips_done: bool = False  # no more can join the line's last turn
    shoulders: Shoulders = field(default_factory=Shoulders)

    def in_a_row(self, card: Card) -> bool:
        """The line may have it without its sticker."""
        return card in self.whereabouts and self.whereabouts[card].sight in (Sight.LIES, Sight.BENEATH)

    @cached_property
    def stays_by_value(self) -> Mapping[int, list[Stay]]:
        found = defaultdict(list)
        for stay in self.stays:
            found[stay.card.face.points].append(stay)
        return found

    @cached_property
    def hides_mash(self) -> bool:
        """Whether the family is known to keep its mash face down: most players have some, and no pile shows."""
        with_mash = sum(player.mash > 0 for player in self.line[-1].game.players)
        return not self.places.has_mash and 1 < len(self.places.seats) < 2 * with_mash

    @cached_property
    def order(self) -> Order:
        return order_of(self.line)

    @cached_property
    def short_turns(self) -> int:
        """How many of the latest have lacked a flip."""
        return sum(flips_due(turn.flips) > 0 for turn in islice(turns(self.line), 1, _LATELY))

    @cached_property
    def flips(self) -> tuple[Card, ...]:
        """Those that the line's last turn has already, perhaps typed in."""
        return this_turn(self.line).flips


@dataclass(frozen=True)
class Circumstances:
    """What bears on the reading of stays besides the stays themselves."""

    now: float = 0
    seat_cards: Mapping[int, complex] = field(default_factory=dict)
    in_rows: Mapping[Card, list[Stay]] = field(default_factory=dict)  # those just where they belong in a row
    gone_at: Mapping[Card, float] = field(default_factory=dict)  # when each card's last stay ends
    counted: Mapping[Card, int] = field(default_factory=dict)  # the latest flips that the game has, with their seats
    undone_at: float = NEVER  # what differed then is not made again until play goes on
    corrected_at: Mapping[tuple[int, int], float] = field(default_factory=dict)  # by hand; by seat and value
    blind_ends: tuple[float, ...] = ()  # each time that the camera saw again after a blind spell
    restarts: tuple[float, ...] = ()  # those of them at which the companion had been off
    asks: frozenset[int] = frozenset()  # the seats whose swaps wait for `ok`


def flips_due(cards: Sequence[Card]) -> int:
    """By the book, after these flips of one turn."""
    return FLIPS + BONUS_FLIPS * sum(card.face is Face.BONUS for card in cards) - len(cards)
