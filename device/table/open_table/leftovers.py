"""A card that is left lying in the centre may be a flip of the turn that takes it, and not of that in which it showed.

So it is listed twice, and `sharing` may count either entry, as it does for a card that is peeked at and flipped later.

For example, Ana turns over a fifth card by mistake, and leaves it while she sorts her four. Luis turns over three more,
and then takes all four to his row. That card is listed after Ana's flips, and once more after Luis's.

If it is taken up only when the turn in which it showed has been settled, `new_cards` lists it, for that time alone.
"""

import math
from collections.abc import Iterator, Sequence

from device.table.open_table.new_cards import NewCard, was_taken_up
from device.table.open_table.places import FITS, Places
from device.table.open_table.settled import Settled
from device.table.open_table.stays import Stay
from rules.cards import Face

_BY_A_ROW = 3.5  # widths of a code; mash or a thief that fits a place so well may begin a pile there


def with_leftovers(cards: Sequence[NewCard], settled: Settled, places: Places) -> list[NewCard]:
    """With a second entry for each card that was left over, at the time when it was taken up."""
    return sorted(_entries(cards, settled, places), key=lambda new: new.at)


def _entries(cards: Sequence[NewCard], settled: Settled, places: Places) -> Iterator[NewCard]:
    firsts = [new.stays[0] for new in cards]
    unplaced = [stay for stay in firsts if not places.owner(stay.spot, _BY_A_ROW if _may_begin_a_pile(stay) else FITS)]
    # While a player has no row, a card that has not moved may have been laid in it from the hand.
    all_seated = all(map(places.has_points, settled.line[-1].game.seats))
    in_centre = [stay for stay in unplaced if all_seated or not stay.lasts]
    placings = [stay.until if stay in in_centre else stay.since for stay in firsts if stay.card.face.points]
    for new, first in zip(cards, firsts, strict=True):
        turned_over = first in unplaced and first.since >= settled.since and not (new.peeked or new.uncovered)
        left_over = turned_over and (new.stayed or _is_last_in_centre(first, in_centre, placings))
        yield new._replace(left_over=left_over)
        if left_over and was_taken_up(new.stays):
            yield new._replace(at=first.until, stayed=False, taken_up=True)


def _may_begin_a_pile(first: Stay) -> bool:
    """A thief or a pea leaves its pile when it is played, but mash stays on it."""
    return not first.card.face.points and (first.lasts or first.card.face is not Face.MASH)


def _is_last_in_centre(first: Stay, in_centre: Sequence[Stay], placings: Sequence[float]) -> bool:
    """Whether it still lay there when a point card was next placed, and no card that showed after it did."""
    placed_at = min((at for at in placings if at > first.since), default=math.inf)
    later = any(first.since < other.since < placed_at <= other.until for other in in_centre)
    return not later and (first.lasts or placed_at < first.until)
