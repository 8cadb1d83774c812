"""Search for thefts and swaps that complete a series. Only rows and held thieves are looked at.

The search tries short plans before long ones, and plans without thieves first. Say that Ana has 2, 4, 4, 5 and 6, and
Luis 1 and 3. She lacks 1 and 3, her second 4 is spare, and the sums agree: the plan is `swap p2 4 for 1+3`.

Swaps never change a row's sum. So most branches can be given up at once, because the spare cards and the thieves
together cannot pay for what is missing.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from rules.cards import VALUES, green
from rules.moves import Steal, Swap
from rules.row import Row, exchange, free, missing, without_series
from rules.state import Game

MOST_A_SIDE = 3
MOST_SWAPS = 2

Side = tuple[int, ...]  # the values of the cards that one player hands over
Counts = tuple[int, ...]  # how many greens there are of each value from 1 to 6
Rows = tuple[Row, ...]  # the player on turn first, then the others clockwise


class Trade(NamedTuple):
    """A swap with the player at `rows[other]`, or a theft when nothing is given."""

    other: int
    give: Side
    take: Side

    def move(self, game: Game) -> Steal | Swap:
        seat, take = game.others[self.other - 1], tuple(map(green, self.take))
        return Swap(seat, tuple(map(green, self.give)), take) if self.give else Steal(seat, take[0])


def rows_of(game: Game) -> Rows:
    return tuple(game.player(seat).row for seat in (game.turn, *game.others))


def series_plan(game: Game) -> list[Steal | Swap]:
    """The cheapest way to a series now, sparing thieves first; empty if there is none."""
    rows, whole_row = rows_of(game), game.series == "row"
    failed: set[tuple[Rows, int, int]] = set()

    def search(rows: Rows, thefts: int, swaps: int) -> list[Trade] | None:
        if all(rows[0]):
            return []
        if (rows, thefts, swaps) in failed or _hopeless(rows, thefts, swaps, whole_row):
            return None
        last = thefts + swaps == 1
        for trade in _finishers(rows, swaps) if last else trades(rows, thefts > 0, swaps > 0):
            swapped = bool(trade.give)
            rest = search(traded(rows, trade, whole_row)[0], thefts - (not swapped), swaps - swapped)
            if rest is not None:
                return [trade, *rest]
        failed.add((rows, thefts, swaps))
        return None

    most_swaps = 0 if game.flips_due else MOST_SWAPS
    for thefts in range(min(game.on_turn.thieves, len(VALUES)) + 1):
        # With two thieves or more the search would outgrow its time, so it allows fewer swaps.
        for swaps in range(min(most_swaps, max(0, MOST_SWAPS + 1 - thefts)) + 1):
            if plan := search(rows, thefts, swaps):
                return [trade.move(game) for trade in plan]
    return []


def trades(rows: Rows, thefts: bool, swaps: bool) -> Iterator[Trade]:
    for other in range(1, len(rows)):
        theirs = _tradable(rows[other])
        if swaps:
            yield from (Trade(other, *sides) for sides in _swaps(_tradable(rows[0]), theirs))
        if thefts:
            yield from (Trade(other, (), (value,)) for value in VALUES if theirs[value - 1])


def traded(rows: Rows, trade: Trade, whole_row: bool) -> tuple[Rows, int]:
    """The rows after a trade, and how many series it hands the other player. Our own stays unboxed."""
    other, give, take = trade
    theirs, series = exchange(rows[other], take, give), 0
    while all(theirs):
        theirs, series = without_series(theirs, whole_row), series + 1
    return (exchange(rows[0], give, take), *rows[1:other], theirs, *rows[other + 1 :]), series


def _finishers(rows: Rows, swaps: int) -> Iterator[Trade]:
    """A trade that completes the row by itself, from each player who offers one. Without swaps it is a theft."""
    wanted = missing(rows[0])
    for other in range(1, len(rows)):
        theirs = _tradable(rows[other])
        if not all(theirs[value - 1] for value in wanted):
            continue
        if not swaps:
            yield Trade(other, (), wanted)
        elif sides := _finishing_swap(_spare(rows[0]), theirs, wanted):
            yield Trade(other, *sides)


def _hopeless(rows: Rows, thefts: int, swaps: int, whole_row: bool) -> bool:
    """Whether so many thefts and swaps certainly cannot complete the first row."""
    wanted = missing(rows[0])
    if len(wanted) > thefts + swaps * MOST_A_SIDE:
        return True
    # Swaps keep a row's sum, so what is missing must be paid for by spare cards or by thefts.
    if sum(wanted) > _spare_sum(rows[0]) + thefts * max(VALUES):
        return True
    locked = [value for value in wanted if not any(free(row)[value - 1] for row in rows[1:])]
    if not locked:
        return False
    # A series handed to another player boxes their top reds, which can free the greens beneath.
    if whole_row or not swaps or thefts + swaps < 2:
        return True
    around = [any(free(row)[value - 1] for row in rows) for value in VALUES]
    openable = [row for row in rows[1:] if all(around[value - 1] for value in missing(row))]
    return not all(any("g" in row[value - 1] for row in openable) for value in locked)


@lru_cache(maxsize=4096)
def _tradable(row: Row) -> Counts:
    """The free greens, up to as many of a value as one side of a swap can hold."""
    return tuple(min(count, MOST_A_SIDE) for count in free(row))


def _spare_counts(row: Row) -> Iterator[int]:
    """The last card of a stack is not spare."""
    return (count - (0 < count == len(stack)) for count, stack in zip(free(row), row, strict=True))


@lru_cache(maxsize=4096)
def _spare(row: Row) -> Counts:
    """How many greens of each value can go without leaving a gap."""
    return tuple(min(count, MOST_A_SIDE) for count in _spare_counts(row))


@lru_cache(maxsize=4096)
def _spare_sum(row: Row) -> int:
    return sum(value * count for value, count in enumerate(_spare_counts(row), 1))


@cache
def _sides(counts: Counts) -> dict[int, list[Side]]:
    """By sum, the sides that these greens can make, shortest first."""
    by_sum: dict[int, list[Side]] = {}
    values = [value for value in VALUES if counts[value - 1]]
    for size in range(1, MOST_A_SIDE + 1):
        for side in combinations_with_replacement(values, size):
            if all(side.count(value) <= counts[value - 1] for value in side):
                by_sum.setdefault(sum(side), []).append(side)
    return by_sum


@lru_cache(maxsize=4096)
def _swaps(mine: Counts, theirs: Counts) -> list[tuple[Side, Side]]:
    """Shortest first. A value on both sides would cancel out, so such swaps are left out."""
    offered = _sides(theirs)
    pairs = [
        (give, take)
        for total, gives in _sides(mine).items()
        for take in offered.get(total, ())
        for give in gives
        if set(give).isdisjoint(take)
    ]
    return sorted(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))


@lru_cache(maxsize=4096)
def _finishing_swap(spare: Counts, theirs: Counts, wanted: Side) -> tuple[Side, Side] | None:
    """The one with the fewest cards, which has no value on both sides."""
    gives = _sides(spare)
    takes = (take for total, sides in _sides(theirs).items() if total in gives for take in sides)
    swaps = ((gives[sum(take)][0], take) for take in takes if all(value in take for value in wanted))
    return min(swaps, key=lambda swap: len(swap[0]) + len(swap[1]), default=None)
