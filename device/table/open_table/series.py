"""Series that the game has missed. Nothing else takes point cards out of play, so tops that leave a row show one.

The game misses a series when its last card was never seen or never laid, or came by a move that was not legal. The
tops are then imagined back in their row, with any card from a hand that it lacks, and the game is brought to that.

For example, Ana has 1 to 5, with two 1s and two 5s. One of each goes to Luis, his 6 is lifted, and then her five tops
leave. With those and the 6 in her row the sums balance, so she swapped, and boxed the 6 without laying it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from device.table.comparison.gaps import AllWhereabouts, Gap, Sight, Whereabouts, values, values_seen
from device.table.open_table.settled import AT_REST, STAYS_AWAY
from rules.cards import VALUES, Card
from rules.state import Game

_MOST_OF_A_ROW = 4  # values, or cards
_SEVERAL = 2  # values
_ONE_SWEEP = 12.0  # seconds within which the cards of one series are gathered


class Sweep(NamedTuple):
    seat: int
    at: float  # when the last of its cards left
    before: dict[Card, Whereabouts]  # those cards, as if they lay in the row
    certain: bool  # otherwise only legal moves may lead to it


def sweeps(
    game: Game, whereabouts: AllWhereabouts, found: Sequence[Gap], now: float, played_on: float, ending: bool
) -> Iterator[Sweep]:
    """The series that may have been missed. The fewer tops have left a row, the more else must speak for a series.

    `ending` says that the game may be over, and rows may be gathered up for no reason.
    """
    missing = [gap for gap in found if gap.missing]
    for seat in sorted({_last_seat(gap, whereabouts) for gap in missing}):
        sweep, gone, in_hand = _imagined(seat, game, whereabouts, missing)
        most, flips = len(gone) >= _MOST_OF_A_ROW, values_seen(whereabouts, seat, Sight.COMING)
        # A top that has left may have uncovered a card of its value, and have been taken for that one.
        lying = values_seen(whereabouts, seat, Sight.LIES)
        lacking = len(VALUES) - len(gone | in_hand | lying if most else gone | in_hand)
        tidying = ending and len(gone & lying) < _SEVERAL  # whoever tidies up takes whole stacks
        # Chairs are changed, or the whole table is swept.
        two_rows = sum(gap.astray and gap.giver != seat for gap in found) >= _MOST_OF_A_ROW
        if len(gone) == len(VALUES) or (len(gone | flips) == len(VALUES) and len(flips) == 1 and not ending):
            yield sweep
        elif not lacking and len(gone) >= 2 and now - sweep.at >= AT_REST:
            # Nobody begins to tidy up by taking one card of each value, the last from this row.
            one_of_each = len(missing) == len(VALUES) == len(values(missing)) and missing[-1].giver == seat
            doubtful = tidying or (two_rows and sweep.at >= played_on)
            yield sweep._replace(certain=most and (one_of_each or not doubtful))
        elif most and lacking == 1 and seat == game.turn and game.flips_due and now - sweep.at >= STAYS_AWAY:
            # A flip that was never seen completed it, unless whole stacks have been picked up.
            stacks = game.series == "top" and sum(gap.giver == seat for gap in missing) > len(VALUES)
            yield sweep._replace(certain=not (two_rows or stacks))
        elif most and sweep.at < played_on and not tidying:
            yield sweep


def _imagined(
    seat: int, game: Game, whereabouts: AllWhereabouts, missing: Sequence[Gap]
) -> tuple[Sweep, set[int], set[int]]:
    """This seat's sweep, the values that have left its row, and those that it could have had from a hand."""
    tops = [gap for gap in missing if _last_seat(gap, whereabouts) == seat]
    at = max((gap.since for gap in tops), default=0)
    before = {gap.card: whereabouts.get(gap.card, Whereabouts(seat)) for gap in tops}
    in_hand = values_seen(whereabouts, seat, Sight.COMING)
    began = min((gap.since for gap in tops if gap.since > at - 2 * _ONE_SWEEP), default=at)
    for gap in sorted(missing, key=lambda gap: (gap.since > at, abs(gap.since - at))):  # later ones may begin a swap
        trading = game.turn in (seat, gap.giver) and began - _ONE_SWEEP < gap.since < at + _ONE_SWEEP
        if trading and gap.value not in in_hand | values(tops):
            before[gap.card] = Whereabouts(seat, laid_at=min(at, gap.since), came_from=gap.giver)
            in_hand.add(gap.value)
    lying = {card: seen._replace(seat=seat, sight=Sight.LIES, since=seen.laid_at) for card, seen in before.items()}
    return Sweep(seat, at, lying, certain=True), values(tops), in_hand


def _last_seat(gap: Gap, whereabouts: AllWhereabouts) -> int:
    seen = whereabouts.get(gap.card)
    return seen.seat if seen and seen.sight is Sight.AWAY else gap.giver
