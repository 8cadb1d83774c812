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
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement

from device.table.comparison.gaps import Gap
from rules.cards import VALUES, Face
from rules.state import BONUS_FLIPS, FLIPS, Game

_MOST_SERIES = 3  # in one spell

# Costs. Their sizes were fitted to simulated blind spells, none of which the benchmark plays.
_VANISHED = 5.5  # a card has left play, and no series took it
_BURIED = 1.1  # instead, if it may lie under a new top
_HIDDEN = 2.5  # a row's missing stacks are only hidden, or in a hand
_EACH_HIDDEN, _EACH_LIFTED = 0.4, 2.7  # for each further card: after a restart; or if its spot was seen bare
_ALSO_CHANGED = 2.1  # more, for each other stack of that row that has changed
_SERIES = 1.0  # the first of the player who had the turn
_FURTHER_SERIES = 2.6
_OTHERS_SERIES = 3.8
_NO_TRACE = 2.7  # a series has left its whole row as it was
_NOTHING_NEW = 2.5  # it has taken all of the turn's flips, so that no card has come to any place
_FROM_ANOTHER_ROW = 0.8  # for each of its cards that was traded unseen
_NOT_DUE = 4.5  # a player had the turn who was not due
_NO_FLIPPER = 3.9  # a player had the turn, and the new cards that cannot be swapped lie with others
_UNSEEN_BONUS = 1.3  # there were more flips than due
_MORE, _FEWER = 0.9, 0.5  # for each flip more than due, and each fewer
_ROBBED = 2.0  # another player's row has lost the worth of one card
_WRONG_SUM = 5.3  # it differs in any other way
_UNDER_A_NEW_TOP = 1.9  # for each card that has come or gone there, to make a row's sum right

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
    flippers: Collection[int]  # the seats with which a new red, mash or thief lies
    restarted: bool  # so the camera has forgotten the table, and cannot tell a bare spot from a hidden one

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
            hiding = _HIDDEN + (_EACH_HIDDEN if spell.restarted else _EACH_LIFTED) * (len(own) - 1)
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
            of_winners = _cost_of_unchanged_stacks(spell, won) + _cost_of_others_cards(spell, won)
            for player in seats:
                own = won.count(player)
                cost = _SERIES * min(own, 1) + _FURTHER_SERIES * max(own - 1, 0) + _OTHERS_SERIES * (count - own)
                cost += sum(sums[seat, won.count(seat)] for seat in seats if seat != player)
                yield cards + of_winners + cost + _cost_of_turn(spell, player), won


def _cost_of_turn(spell: Spell, player: int) -> float:
    """Of supposing that this seat had it."""
    others_flipped = bool(spell.flippers) and player not in spell.flippers
    return _NOT_DUE * (player not in spell.due) + _NO_FLIPPER * others_flipped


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
    nothing_new = _NOTHING_NEW * bool(series and not (spell.new_tops or spell.new_specials))
    return _VANISHED * vanished + _BURIED * (untaken - vanished) + more + _FEWER * fewer + nothing_new


def _beyond_series(missing: Sequence[Gap], series: int, game: Game) -> int:
    """How many of these cards so many series cannot have taken."""
    counts = Counter(gap.value for gap in missing).values()
    return 0 if series and game.series == "row" else sum(max(0, count - series) for count in counts)


def _cost_of_unchanged_stacks(spell: Spell, won: Sequence[int]) -> float:
    """A series mostly changes its row. By the house rule it leaves none of the row's stacks as it was."""
    each = _VANISHED if spell.game.series == "row" else 0
    return sum(_NO_TRACE * (not spell.changed(seat)) + each * len(spell.unchanged(seat)) for seat in won)


def _cost_of_others_cards(spell: Spell, won: Sequence[int]) -> float:
    """For each card that the series can only have got by an unseen trade with a player who made none."""
    at_hand = Counter(gap.value for gap in spell.missing)
    at_hand.update(value for seat, value in spell.perhaps_gone.elements() if seat in won)
    others = Counter(value for seat, value in spell.perhaps_gone.elements() if seat not in won)
    return _FROM_ANOTHER_ROW * sum(min(count, max(0, len(won) - at_hand[value])) for value, count in others.items())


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
