"""Work out who made a series while the camera was blind, by counting cards before and after.

Three things are expected of a turn that nobody saw. Only a series takes point cards out of play, one of each value.
A turn brings about four new cards. And every row but the player's keeps its sum, unless it is robbed or makes a series.
A story of the spell says who had the turn and who made a series. It costs more the less it meets those expectations,
and the cheapest is believed.

For example, Ana was due, and her 2, 3 and 5 have gone. No series would leave three cards that vanished. Two series
would need nine flips. One needs three, a 1, a 4 and a 6, and is hers, since Luis's row still has its sum.
"""

import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement

from device.table.comparison.gaps import Gap
from rules.cards import VALUES, Face
from rules.state import BONUS_FLIPS, FLIPS, Game

_MOST_SERIES = 2  # in one spell

# Costs. Their sizes were tuned on simulated blind spells, but not on those that the benchmark plays.
_VANISHED = 5.5  # a card has left play, and no series took it
_BURIED = 1.5  # instead, if it may lie under a new top
_HIDDEN, _EACH_HIDDEN = 3.0, 0.3  # something hides a row's missing stacks; and more for each of their cards
_ALSO_CHANGED = 1.5  # more, for each other stack of that row that has changed
_SERIES = 1.1  # the first of the player who had the turn
_SECOND_SERIES = 2.8
_OTHERS_SERIES = 4.0
_NO_TRACE, _SAME_TOP = 1.5, 0.6  # a series has left its whole row as it was; and for each such stack
_NOT_DUE = 3.0  # a player had the turn who was not due
_UNSEEN_BONUS = 1.6  # there were more flips than due
_MORE, _FEWER = 1.3, 0.6  # for each flip more than due, and each fewer
_ROBBED = 2.3  # another player's row has lost the worth of one card
_WRONG_SUM = 4.8  # it differs in any other way
_UNDER_A_NEW_TOP = 1.4  # for each card that has come or gone there, to make a row's sum right

Stack = tuple[int, int]  # its seat and its value


@dataclass(frozen=True)
class Spell:
    """How the table after a blind spell differs from the game before it."""

    game: Game
    gaps: Sequence[Gap]
    showing: frozenset[Stack]  # those that still have a card
    new_tops: frozenset[Stack]  # beneath these, anything may have changed
    new_specials: Sequence[Face]  # the cards without points that have turned up
    due: Container[int]  # the seats that may have had the turn, by the order of play

    @cached_property
    def missing(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.missing]

    @cached_property
    def perhaps_gone(self) -> Counter[Stack]:
        """How many of the game's cards in each stack are out of sight, and so may have gone."""
        unsure = Counter((gap.giver, gap.value) for gap in self.gaps if not gap.sure)
        left = Counter((gap.giver, gap.value) for gap in self.gaps if gap.sure)
        covered = Counter({(seat, value): len(self.game.player(seat).row[value - 1]) for seat, value in self.new_tops})
        return unsure | (covered - left)

    def changed(self, seat: int) -> set[int]:
        """The values whose stacks have changed in this seat's row."""
        left = ((gap.giver, gap.value) for gap in self.gaps if gap.sure)
        return {value for owner, value in (*self.new_tops, *left) if owner == seat}

    def unchanged(self, seat: int) -> set[int]:
        """The values whose stacks have the same cards as before."""
        return {value for value in VALUES if self.game.player(seat).row[value - 1]} - self.changed(seat)

    def may_be_buried(self, missing: Gap) -> bool:
        """Under a new top. A green may have been swapped into any row."""
        seats = self.game.seats if missing.card.face.green else (missing.giver,)
        return any((seat, missing.value) in self.new_tops for seat in seats)


def series_makers(spell: Spell) -> tuple[int, ...]:
    """A seat for each series that was made."""
    views = [(0.0, spell)]  # without the cards that may only be hidden, and what it costs to suppose so
    for seat in {gap.giver for gap in spell.missing}:
        own = [gap for gap in spell.missing if gap.giver == seat]
        if not any((seat, gap.value) in spell.showing for gap in own):  # a head or a toy hides whole stacks
            hiding = _HIDDEN + _EACH_HIDDEN * len(own)
            hiding += _ALSO_CHANGED * len(spell.changed(seat) - {gap.value for gap in own})
            views += [
                (cost + hiding, replace(view, gaps=[g for g in view.gaps if g not in own])) for cost, view in views
            ]
    return min((hiding + cost, won) for hiding, view in views for cost, won in _stories(view))[1]


def _stories(spell: Spell) -> Iterator[tuple[float, tuple[int, ...]]]:
    """The cost of each, with a seat for each of its series."""
    seats, counts = spell.game.seats, range(_MOST_SERIES + 1)
    sums = {(seat, count): _cost_of_sum(spell, seat, count) for seat in seats for count in counts}
    for count in counts:
        cards = _cost_of_cards(spell, count)
        for won in combinations_with_replacement(seats, count):
            for player in seats:
                own = won.count(player)
                cost = _SERIES * min(own, 1) + _SECOND_SERIES * max(own - 1, 0) + _OTHERS_SERIES * (count - own)
                cost += sum(sums[seat, won.count(seat)] for seat in seats if seat != player)
                yield cards + cost + _cost_of_unchanged_stacks(spell, won) + _NOT_DUE * (player not in spell.due), won


def _cost_of_cards(spell: Spell, series: int) -> float:
    """Of supposing that so many series took the missing cards, and that unseen flips filled them up."""
    gone = Counter(gap.value for gap in spell.missing)
    for (_, value), count in spell.perhaps_gone.items():
        gone[value] += count
    unseen = sum(max(0, series - gone[value]) for value in VALUES)
    flips = sum(gap.new for gap in spell.gaps) + len(spell.new_specials) + unseen
    untaken = _beyond_series(spell.missing, series, spell.game)
    vanished = _beyond_series([gap for gap in spell.missing if not spell.may_be_buried(gap)], series, spell.game)
    due = FLIPS + BONUS_FLIPS * spell.new_specials.count(Face.BONUS)
    more = _UNSEEN_BONUS + _MORE * (flips - due) if flips > due else 0
    fewer = max(0, due - flips - len(spell.new_tops) / 2)  # some may lie under those
    fewer = fewer if series or flips else 1  # the family may have waited
    return _VANISHED * vanished + _BURIED * (untaken - vanished) + more + _FEWER * fewer


def _beyond_series(missing: Sequence[Gap], series: int, game: Game) -> int:
    """How many of these cards so many series cannot have taken."""
    counts = Counter(gap.value for gap in missing).values()
    return 0 if series and game.series == "row" else sum(max(0, count - series) for count in counts)


def _cost_of_unchanged_stacks(spell: Spell, won: Sequence[int]) -> float:
    """A series mostly changes its row. By the house rule it leaves none of the row's stacks as it was."""
    each = _VANISHED if spell.game.series == "row" else _SAME_TOP
    return sum(_NO_TRACE * (not spell.changed(seat)) + each * len(spell.unchanged(seat)) for seat in won)


def _cost_of_sum(spell: Spell, seat: int, series: int) -> float:
    """Of supposing that this seat did not have the turn, and made so many series."""
    if series and spell.game.series == "row":
        return 0
    grown = sum(gap.value * ((gap.taker == seat) - (gap.giver == seat)) for gap in spell.gaps if gap.sure)
    costs = {grown + series * sum(VALUES): 0.0}  # by how much the row has gained
    changes = [-value for owner, value in spell.perhaps_gone.elements() if owner == seat]
    changes += [value for owner, value in spell.new_tops if owner == seat]
    for change in changes:
        for gain, cost in list(costs.items()):
            costs[gain + change] = min(costs.get(gain + change, math.inf), cost + _UNDER_A_NEW_TOP)
    return min(cost + (_ROBBED if -gain in VALUES else _WRONG_SUM if gain else 0) for gain, cost in costs.items())
