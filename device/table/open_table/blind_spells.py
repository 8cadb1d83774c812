"""Work out who made a series while the camera was blind, by counting cards before and after.

Three things are expected of turns that nobody saw. Only a series takes point cards out of play, one of each value.
A turn brings about four new cards. And a row's sum grows by its player's flips, shrinks by 21 for a series, and is
otherwise kept, unless it is robbed. A story of the spell says who had turns and who made series. It costs more the less
it meets those expectations, and the cheapest is believed. If one with other series is nearly as cheap, the referee
asks the players to check the scores.

For example, Ana was due, and her 2, 3 and 5 have gone. No series would leave three cards that vanished. Two series
would need nine flips. One needs three, a 1, a 4 and a 6, and is hers, since Luis's row still has its sum.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE, Gap, values
from rules.cards import VALUES, Face
from rules.row import free
from rules.state import BONUS_FLIPS, FLIPS, Game

_MOST = 3  # turns that begin in one spell, and series that are made in it

# Costs. Their sizes were fitted to simulated blind spells of many lengths, none of which the benchmark plays.
# Of the turns.
_FURTHER_TURN = 2.0  # for each but the first
_PASSED_OVER = 1.4  # a player who was due had none, before the spell's last turn or after it
_GOES_ON = 2.0  # the last one had flips left when the spell ended
_NO_FLIPPER = 2.0  # a new card that cannot be swapped lies with a player who had no flips
_MORE, _FEWER = 0.5, 0.35  # for each flip more than due, and each fewer
_BEYOND_CENTRE = 4.0  # more, for each flip that the centre had no card for
# Of the cards that are missing.
_VANISHED = 3.0  # one has left play, and no series took it
_BURIED = 1.4  # instead, if it may lie under a new top
_RED_GONE = 1.5  # more for a red, unless its own row made a series
_HIDDEN = 3.7  # a row's missing stacks are only hidden, or in a hand
_EACH_HIDDEN, _EACH_LIFTED = 0.5, 2.0  # for each further stack: after a restart; or if its spot was seen bare
# Of each row.
_SERIES, _OTHERS_SERIES = 1.9, 3.2  # in its player's own turn, or in another's
_NEVER_SEEN = 0.55  # for each card of a series that came to the row unseen
_ROBBED = 2.2  # its sum has changed by the worth of one card, and flips cannot be why
_WRONG_SUM = 4.1  # it has changed in any other way
_LOW_FLIPS = 0.2  # for each point by which it has grown less than two a flip
_UNDER_A_NEW_TOP = 1.3  # for each card that has come or gone there, to make its sum right

_NEARLY = 2.0  # two thirds of the wrong guesses have a rival within this, and one in twenty of the right ones

Stack = tuple[int, int]  # its seat and its value


@dataclass(frozen=True)
class Spell:
    """How the table after a blind spell differs from the game before it."""

    game: Game
    gaps: Sequence[Gap]
    showing: frozenset[Stack]  # those that still have a card
    new_tops: frozenset[Stack]  # the stacks with one; beneath it, anything may have changed
    new_specials: Sequence[Face]  # the cards without points that have turned up
    order: Sequence[int]  # all seats as they were due, from the next one round to the one on turn
    next_seat: int  # the first to flip after the spell; `NOWHERE` until somebody has
    flippers: Collection[int]  # the seats that must have flipped, since a new red, mash or thief lies with them
    restarted: bool  # so the camera has forgotten the table, and cannot tell a bare spot from a hidden one

    @cached_property
    def missing(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.missing]

    @cached_property
    def gone(self) -> Counter[Stack]:
        """How many cards of each stack are missing."""
        return Counter((gap.giver, gap.value) for gap in self.missing)

    @cached_property
    def perhaps_gone(self) -> Counter[Stack]:
        """How many of the game's cards in each stack are out of sight, and so may have gone."""
        unsure = Counter((gap.giver, gap.value) for gap in self.gaps if not gap.sure)
        left = Counter((gap.giver, gap.value) for gap in self.gaps if gap.sure)
        covered = Counter({(seat, value): len(self.game.player(seat).row[value - 1]) for seat, value in self.new_tops})
        return unsure | (covered - left)

    @cached_property
    def takeable(self) -> Counter[Stack]:
        """How many of the game's cards in each stack are taken to have gone with a series, if there was one.

        Those are the missing ones, and the unprotected greens that are out of sight. But a turn's flips are laid
        before its series is made, so nothing has gone from beneath a card that is new.
        """
        flips = {(gap.taker, gap.value) for gap in self.gaps if gap.new}
        greens = {(seat, v): free(self.game.player(seat).row)[v - 1] for seat, v in self.perhaps_gone.keys() - flips}
        return self.gone + (self.perhaps_gone & Counter(greens))

    def unchanged(self, seat: int) -> set[int]:
        """The values whose stacks in this seat's row have the same cards as before."""
        changed = {*self.new_tops, *((gap.giver, gap.value) for gap in self.gaps if gap.sure)}
        return {value for value in VALUES if self.game.player(seat).row[value - 1] and (seat, value) not in changed}

    def may_be_buried(self, missing: Gap) -> bool:
        """Under a new top. A green may have been swapped into any row."""
        seats = self.game.seats if missing.card.face.green else (missing.giver,)
        return any((seat, missing.value) in self.new_tops for seat in seats)


class Guess(NamedTuple):
    series_makers: tuple[int, ...]  # a seat for each series that was made
    sure: bool  # no story with other series costs nearly as little


def guess(spell: Spell) -> Guess:
    stories = [(hiding + cost, won) for hiding, rest in _with_hiding(spell) for cost, won in _stories(rest)]
    least, likeliest = min(stories)
    return Guess(likeliest, all(won == likeliest or cost >= least + _NEARLY for cost, won in stories))


def _with_hiding(spell: Spell) -> list[tuple[float, Spell]]:
    """The spell without the cards that may only be hidden, in each way, and what it costs to suppose so."""
    found = [(0.0, spell)]
    for seat in {gap.giver for gap in spell.missing}:
        own = [gap for gap in spell.missing if gap.giver == seat]
        if not any((seat, gap.value) in spell.showing for gap in own):  # a head or a toy hides whole stacks
            hiding = _HIDDEN + (_EACH_HIDDEN if spell.restarted else _EACH_LIFTED) * (len(values(own)) - 1)
            found += [
                (cost + hiding, replace(rest, gaps=[g for g in rest.gaps if g not in own])) for cost, rest in found
            ]
    return found


def _stories(spell: Spell) -> Iterator[tuple[float, tuple[int, ...]]]:
    """The cost of each, with a seat for each of its series."""
    seats = spell.game.seats
    of_row, of_cards = cache(partial(_cost_of_row, spell)), cache(partial(_cost_of_cards, spell))
    for (of_turns, flips), count in product(_turns(spell), range(_MOST + 1)):
        cost = of_turns + of_cards(sum(flips.values()), count)
        for won in combinations_with_replacement(seats, count):
            yield cost + sum(of_row(seat, flips.get(seat), won.count(seat)) for seat in seats), won


def _turns(spell: Spell) -> Iterator[tuple[float, Mapping[int, int]]]:
    """Each guess at who played: its cost, and how many flips those seats had due.

    The game's own turn is always among them, since its player may still have traded with no flip due.
    """
    game = spell.game
    due = [seat for seat in spell.order if not game.player(seat).turns_to_miss]
    for seats in (seats for count in range(_MOST + 1) for seats in combinations(due, count)):
        flips = Counter({game.turn: game.flips_due})
        flips.update(dict.fromkeys(seats, FLIPS))
        reached = due.index(seats[-1]) + 1 if seats else 0
        cost = _FURTHER_TURN * max(0, len(seats) - (not game.flips_due)) + _PASSED_OVER * (reached - len(seats))
        if spell.next_seat not in (NOWHERE, (*due, *spell.order)[reached]):
            cost += _GOES_ON if spell.next_seat == (game.turn, *seats)[-1] else _PASSED_OVER
        yield cost + _NO_FLIPPER * sum(not flips[seat] for seat in spell.flippers), flips


def _cost_of_cards(spell: Spell, due: int, series: int) -> float:
    """Of supposing that so many series took the missing cards, and that unseen flips filled them up."""
    gone = Counter(value for _, value in (spell.gone + spell.perhaps_gone).elements())
    unseen = sum(max(0, series - gone[value]) for value in VALUES)
    flips = sum(gap.new for gap in spell.gaps) + len(spell.new_specials) + unseen
    untaken = _beyond_series(spell.missing, series, spell.game)
    vanished = _beyond_series([gap for gap in spell.missing if not spell.may_be_buried(gap)], series, spell.game)
    due += BONUS_FLIPS * spell.new_specials.count(Face.BONUS)
    fewer = max(0, due - flips - len(spell.new_tops) / 2)  # some may lie under those
    more = _MORE * max(0, flips - due) + _BEYOND_CENTRE * max(0, flips - spell.game.centre)
    return _VANISHED * vanished + _BURIED * (untaken - vanished) + more + _FEWER * fewer


def _beyond_series(missing: Sequence[Gap], series: int, game: Game) -> int:
    """How many of these cards so many series cannot have taken."""
    counts = Counter(gap.value for gap in missing).values()
    return 0 if series and game.series == "row" else sum(max(0, count - series) for count in counts)


def _cost_of_row(spell: Spell, seat: int, flips: int | None, series: int) -> float:
    """Of supposing that this seat had so many flips due, or no turn at all, and made so many series."""
    reds = [gap for gap in spell.missing if gap.giver == seat and gap.card.face.red]
    unseen = sum(max(0, series - spell.gone[seat, value] - spell.perhaps_gone[seat, value]) for value in VALUES)
    cost = (_OTHERS_SERIES if flips is None else _SERIES) * series + _NEVER_SEEN * unseen
    cost += _RED_GONE * _beyond_series(reds, series, spell.game)
    if series and spell.game.series == "row":  # it leaves none of the row's stacks as it was
        return cost + _VANISHED * len(spell.unchanged(seat))
    return cost + min(hidden + _cost_of_gain(gain, flips or 0) for gain, hidden in _gains(spell, seat, series).items())


def _gains(spell: Spell, seat: int, series: int) -> dict[int, float]:
    """How much this row's sum may have grown by flips and trades, each with the cost of what that hides."""
    grown = sum(gap.value * ((gap.taker == seat) - (gap.giver == seat)) for gap in spell.gaps if gap.sure)
    costs = {grown + series * sum(VALUES): 0.0}
    changes = [(value, _UNDER_A_NEW_TOP) for owner, value in spell.new_tops if owner == seat]
    for value in VALUES:  # those that the series would have taken cost nothing
        lacking = series - spell.gone[seat, value]
        changes += [(-value, _UNDER_A_NEW_TOP * (n >= lacking)) for n in range(spell.perhaps_gone[seat, value])]
    for change, more in changes:
        for gain, cost in list(costs.items()):
            costs[gain + change] = min(costs.get(gain + change, math.inf), cost + more)
    return costs


def _cost_of_gain(gain: int, flips: int) -> float:
    """Of supposing that a row's sum has grown by so much, in a spell in which its player had so many flips."""
    if gain < 0 or (gain and not flips):
        return _ROBBED if abs(gain) in VALUES else _WRONG_SUM
    return _LOW_FLIPS * max(0, 2 * flips - gain)
