"""Series that the game has missed. Nothing else takes point cards out of play, so tops that leave a row show one.

The game misses a series when its last card was never seen or never laid, or came by a move that was not legal. The
tops are then imagined back in their row, with any card from a hand that it lacks, and the game is brought to that.

For example, Ana has 1 to 5, with two 1s and two 5s. One of each goes to Luis, his 6 is lifted, and then her five tops
leave. With those and the 6 in her row the sums balance, so she swapped, and boxed the 6 without laying it.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from device.table.comparison.gaps import AllWhereabouts, Gap, Sight, Whereabouts, values
from device.table.open_table.settled import AT_REST, STAYS_AWAY
from rules.cards import VALUES, Card
from rules.state import Game

_MOST_OF_A_ROW = 4  # values, or cards
_MAX_HIDDEN = 2  # values that a hand or a toy may hide
_SEVERAL = 2  # one card that is missing is more likely a mistake of ours than a series
_ONE_SWEEP = 12.0  # seconds within which the cards of one series are gathered
_ON_TURN = 2.5  # having had the turn counts like so many lost values: most series are that player's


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
        most = len(gone) >= _MOST_OF_A_ROW
        # A top that has left may have uncovered a card of its value, and have been taken for that one.
        lying = {card.face.points for card, seen in whereabouts.items() if seen[:2] == (seat, Sight.LIES)} - {0}
        lacking = len(VALUES) - len(gone | in_hand | lying if most else gone | in_hand)
        tidying = ending and len(gone & lying) < _SEVERAL  # whoever tidies up takes whole stacks
        # Chairs are changed, or the whole table is swept.
        two_rows = sum(gap.astray and gap.giver != seat for gap in found) >= _MOST_OF_A_ROW
        if len(gone) == len(VALUES):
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


def after_blindness(
    game: Game,
    whereabouts: AllWhereabouts,
    found: Sequence[Gap],
    now: float,
    active: Container[int],
    played: bool,
    first: bool,
) -> Sweep | None:
    """The likeliest series of a blind spell, if there was one.

    A card that has gone, and cannot lie beneath an equal one, went with a series.

    The `active` seats may have had a turn meanwhile. Unless other cards show that somebody has `played`, a few that
    do not show are merely hidden. So are those of a row without any play, if it has lost two cards or a whole stack.
    Any but the `first` series of the spell needs a card that has gone in it and cannot be buried, and most of its
    values must have been seen.
    """
    lying = [(card, seen) for card, seen in whereabouts.items() if seen.sight is Sight.LIES]
    shown = {(seen.seat, card.face.points) for card, seen in lying}
    came = {(seen.seat, card.face.points) for card, seen in lying if seen.laid_at == now}
    stacks = Counter((gap.giver, gap.value) for gap in found if gap.missing and (gap.giver, gap.value) not in shown)
    covered = {seat for (seat, _), cards in stacks.items() if cards > 1 and game.series == "top"}
    # A row that was paid nothing has given one card at most, to a thief.
    gone = Counter(gap.giver for gap in found if gap.missing and gap.giver not in active)
    covered |= {seat for seat, cards in gone.items() if 1 < cards <= _MAX_HIDDEN}
    covered -= {seat for gap in found if gap.taker for seat in (gap.giver, gap.taker)}
    missing = [gap for gap in found if gap.missing and (gap.giver not in covered or (played and gap.giver in active))]

    def may_be_buried(gap: Gap) -> bool:
        return any((seat, gap.value) in came for seat in (game.seats if gap.card.face.green else (gap.giver,)))

    played = played or len(values(missing)) > _MAX_HIDDEN
    if (not played or all(map(may_be_buried, missing))) and len(missing) < _MOST_OF_A_ROW:
        return None
    if not first and all(may_be_buried(gap) or gap.since != now for gap in missing):
        return None
    lost = Counter(seat for seat, _ in {(gap.giver, gap.value) for gap in missing})
    lost.update(gap.giver for gap in missing if gap.card.face.red)  # it cannot have been swapped, so it counts twice
    seat = max(game.seats, key=lambda seat: lost[seat] + _ON_TURN * (seat in active))
    unseen = sum(not stack and value not in values(missing) for value, stack in enumerate(game.player(seat).row, 1))
    if (not lost[seat] and len(missing) < _SEVERAL) or (not first and unseen >= _MOST_OF_A_ROW):
        return None
    sweep = _imagined(seat, game, whereabouts, missing)[0]
    return sweep._replace(at=now) if sweep.before else None  # no card speaks for a series of this seat's


def _imagined(
    seat: int, game: Game, whereabouts: AllWhereabouts, missing: Sequence[Gap]
) -> tuple[Sweep, set[int], set[int]]:
    """This seat's sweep, the values that have left its row, and those that it could have had from a hand."""
    tops = [gap for gap in missing if _last_seat(gap, whereabouts) == seat]
    at = max((gap.since for gap in tops), default=0)
    before = {gap.card: whereabouts.get(gap.card, Whereabouts(seat)) for gap in tops}
    flips = (card for card, seen in whereabouts.items() if seen.sight is Sight.COMING and seen.seat == seat)
    in_hand = {card.face.points for card in flips} - {0}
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
