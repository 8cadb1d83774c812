"""Work out who made a series while the camera was blind, by counting cards before and after.

Three laws hold for a turn that nobody saw. Only a series takes point cards out of play, one of each value. A turn
brings about four new cards. And every row but the player's keeps its sum, unless it is robbed or makes a series.
Each story of the spell, which is who had the turn and who made a series, costs more the further it bends those laws.
The cheapest is believed.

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
from rules.cards import VALUES
from rules.state import FLIPS, Game

_MOST_SERIES = 2  # in one spell

# Costs. Their sizes were tuned on simulated blind spells, but not on those that the benchmark plays.
_VANISHED = 6.0  # a card has left play, and no series took it
_HIDDEN, _STIRRED = 3.5, 1.7  # something hides a row's missing stacks; and for each other stack of it that has changed
_SERIES, _ANOTHER, _OFF_TURN = 0.8, 2.0, 4.0  # the player's first, the player's second, and somebody else's
_NOT_DUE = 2.5  # a player had the turn who was not due
_UNSEEN = 0.3  # for each flip that went with a series
_MORE, _FEWER = 1.2, 0.6  # for each flip above four, and below
_ROBBED, _WRONG_SUM = 2.0, 3.5  # another player's row has lost the worth of one card; or differs in any other way
_UNDER_A_NEW_TOP = 0.8  # for each card that has come or gone there, to make a row's sum right

Stack = tuple[int, int]  # its seat and its value


@dataclass(frozen=True)
class Spell:
    """How the table differs at its end from the game at its beginning."""

    game: Game
    gaps: Sequence[Gap]
    showing: frozenset[Stack]  # those that still have a card
    new_tops: frozenset[Stack]  # beneath these, anything may have changed
    new_specials: int  # mash, thieves and bad-luck peas that have turned up
    due: Container[int]  # the seats that may have had the turn, by the book

    @cached_property
    def missing(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.missing]

    @cached_property
    def perhaps_gone(self) -> Counter[Stack]:
        """How many of the game's cards in each stack are neither seen nor missed."""
        unsure = Counter((gap.giver, gap.value) for gap in self.gaps if not gap.sure)
        left = Counter((gap.giver, gap.value) for gap in self.gaps if gap.sure)
        covered = Counter({(seat, value): len(self.game.player(seat).row[value - 1]) for seat, value in self.new_tops})
        return unsure | (covered - left)

    def changed(self, seat: int) -> set[int]:
        """The values whose stacks have, in this seat's row."""
        left = ((gap.giver, gap.value) for gap in self.gaps if gap.sure)
        return {value for owner, value in (*self.new_tops, *left) if owner == seat}

    def may_be_buried(self, missing: Gap) -> bool:
        """Under a new top. A green may have been swapped into any row."""
        seats = self.game.seats if missing.card.face.green else (missing.giver,)
        return any((seat, missing.value) in self.new_tops for seat in seats)


def winners(spell: Spell) -> tuple[int, ...]:
    """A seat for each series that was made."""
    views = [(0.0, spell)]  # without the cards that may only be hidden, and what it costs to suppose so
    for seat in {gap.giver for gap in spell.missing}:
        own = [gap for gap in spell.missing if gap.giver == seat]
        if not any((seat, gap.value) in spell.showing for gap in own):  # a head or a toy hides whole stacks
            hidden = _HIDDEN + _STIRRED * len(spell.changed(seat) - {gap.value for gap in own})
            views += [
                (cost + hidden, replace(view, gaps=[g for g in view.gaps if g not in own])) for cost, view in views
            ]
    return min((hidden + cost, won) for hidden, view in views for cost, won in _stories(view))[1]


def _stories(spell: Spell) -> Iterator[tuple[float, tuple[int, ...]]]:
    """The cost of each, with its winners."""
    seats, counts = spell.game.seats, range(_MOST_SERIES + 1)
    sums = {(seat, count): _cost_of_sum(spell, seat, count) for seat in seats for count in counts}
    for count in counts:
        cards = _cost_of_cards(spell, count)
        for won in combinations_with_replacement(seats, count):
            for player in seats:
                own = won.count(player)
                cost = _SERIES * min(own, 1) + _ANOTHER * max(own - 1, 0) + _OFF_TURN * (count - own)
                cost += sum(sums[seat, won.count(seat)] for seat in seats if seat != player)
                yield cards + cost + _cost_of_whole_rows(spell, won) + _NOT_DUE * (player not in spell.due), won


def _cost_of_cards(spell: Spell, series: int) -> float:
    """That so many series have taken the missing cards, and flips that were never seen have filled them up."""
    gone = Counter(gap.value for gap in spell.missing)
    for (_, value), count in spell.perhaps_gone.items():
        gone[value] += count
    unseen = sum(max(0, series - gone[value]) for value in VALUES)
    flips = sum(gap.new for gap in spell.gaps) + spell.new_specials + unseen
    unburied = Counter(gap.value for gap in spell.missing if not spell.may_be_buried(gap))
    vanished = 0 if series and spell.game.series == "row" else sum(max(0, n - series) for n in unburied.values())
    fewer = max(0, FLIPS - flips - len(spell.new_tops) / 2)  # some may lie under those
    fewer = fewer if series or flips else 1  # the family may have waited
    return _VANISHED * vanished + _UNSEEN * unseen + _MORE * max(0, flips - FLIPS) + _FEWER * fewer


def _cost_of_whole_rows(spell: Spell, won: Sequence[int]) -> float:
    """By the house rule, a series leaves none of its row's stacks as it was."""
    stacks = ((seat, value) for seat in set(won) for value in VALUES if spell.game.player(seat).row[value - 1])
    return _VANISHED * sum(value not in spell.changed(seat) for seat, value in stacks if spell.game.series == "row")


def _cost_of_sum(spell: Spell, seat: int, series: int) -> float:
    """That this seat did not have the turn, and made so many series."""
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
