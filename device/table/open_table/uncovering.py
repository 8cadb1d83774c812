"""Tell a card that is uncovered from one that is laid on a stack. To the camera they look the same.

Either way a new sticker shows where another did, and the other is taken to be buried. If that one has in fact been
lifted it soon shows elsewhere, unless a series has taken it to a box that is out of view.

For example, Ana's 1, 2, 4, 5 and 6 leave her row, and just then a green 3 shows where her red 3 was. A series takes one
card of each value, so the red has gone too. A card that shows again long after it was last seen has most likely been
uncovered, so the top that it replaces counts among those that leave.

If the box is in view, the tops show again there. Those stays are dropped, or a box beside a row would seem part of it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from device.table.comparison.gaps import NOWHERE, Sight
from device.table.open_table.places import FITS, Places
from device.table.open_table.settled import Settled
from device.table.open_table.stays import Stay, Stays, View, by_card, may_share_stack, slid

_OTHER_TOPS = 3  # that must have left the row; a swap seldom has so many in the hand at once
# Seconds.
_GATHERED = 8.0  # before and after a new sticker shows, within which the other tops leave
_CARD_BY_CARD = 14.0  # that the other tops may have left before the last one shows in the box
_NEXT_TOP = 4.5  # the longest pause between two tops that leave with one series
_CARRIED = 6.0  # a card that lay elsewhere so lately may have been laid there, so one more top must have left
_AS_ONE = 1.2  # between a sticker's being buried, and the next one's showing


def with_gathered_tops(settled: Settled, places: Places) -> Stays:
    """End the stay of each top that only seems to be buried, and drop the stays that a series has in the box.

    `places` are the best that are known so far. Tops that were buried before the game was settled stay so.
    """
    stays, certain = settled.stays, settled.places
    cards = by_card(stay for stay in stays if stay.card.face.points)
    rows, left = defaultdict[int, list[Stay]](list), defaultdict[int, list[Stay]](list)
    for own in cards.values():
        seats = [places.rows.owner(stay.spot, FITS + 1) for stay in own]
        for n, (stay, seat) in enumerate(zip(own, seats, strict=True)):
            rows[seat].append(stay)
            if seat and not (stay.lasts or stay.sticker.buried or any(seats[n + 1 :])):
                left[seat].append(stay)
    ends = {
        top: _ended(top, new)
        for seat, row in rows.items()
        for new in row
        if new.since >= settled.since and _lay_beneath(new, cards[new.card], seat, settled)
        if (top := _buried_by(new, row))
    }
    for seat, gone in left.items():
        replaced = [(top, new) for new in rows[seat] if (top := _buried_by(new, rows[seat]))]
        likely_gone = {top: _ended(top, new) for top, new in replaced if _may_be_uncovered(new, cards[new.card])}
        for top, new in replaced:
            others = [*gone, *(ended for other, ended in likely_gone.items() if other is not top)]
            if new.since >= settled.since and _came_in_a_sweep(new, cards[new.card], others):
                ends[top] = _ended(top, new)
    boxed = {stay for own in cards.values() for stay in _after_its_series(own, left, places.rows, certain.rows)}
    return tuple(ends.get(stay, stay) for stay in stays if stay not in boxed)


def _ended(top: Stay, new: Stay) -> Stay:
    return replace(top, sticker=replace(top.sticker, buried=False), until=new.since)


def _was_carried(new: Stay, own: Sequence[Stay]) -> bool:
    return any(0 <= new.since - stay.until < _CARRIED for stay in own)


def _lay_beneath(new: Stay, own: Sequence[Stay], seat: int, settled: Settled) -> bool:
    """Whether it has long been buried in this stack, although the camera has lost track of it, as after a restart."""
    if before := next((stay for stay in reversed(own) if stay.since < new.since), None):
        return before.sticker.buried and may_share_stack(before.sticker, new.sticker) and not _was_carried(new, own)
    return new.card in settled.whereabouts and settled.whereabouts[new.card][:2] == (seat, Sight.BENEATH)


def _may_be_uncovered(new: Stay, own: Sequence[Stay]) -> bool:
    """Whether it was flipped a while ago and has not been seen since, so that it may have gone beneath a top."""
    return not new.first and not _was_carried(new, own)


def _after_its_series(
    own: Sequence[Stay], left: Mapping[int, Sequence[Stay]], rows: Places, certain: Places
) -> Iterator[Stay]:
    """A card's stays since it was carried off with its row's other tops, which may have been by way of a pile on it."""
    gathered_from = NOWHERE
    for top, later in pairwise(own):
        seat, later_seat = rows.owner(top.spot, FITS + 1), certain.owner(later.spot, FITS / 2)
        off_its_row = max(each.misfits(later.spot).get(seat, 0) for each in (rows, certain))
        pushed_along = slid(top, later) and off_its_row <= FITS + 1
        if not (gathered_from or pushed_along) and _went_with(top, later, left.get(seat, ())):
            gathered_from = seat
        if later.first or later_seat not in (NOWHERE, gathered_from):
            gathered_from = NOWHERE
        if gathered_from and not later_seat:
            yield later


def _went_with(top: Stay, later: Stay, gone: Sequence[Stay]) -> bool:
    """Whether it was carried off with its row's other tops. Then it lies in the box, however near a row that is."""
    others = [(later.since - stay.until, stay.spot.pile) for stay in gone if stay.card != top.card]
    values = {value for ago, value in others if -_AS_ONE < ago < _CARD_BY_CARD}
    in_one_go = any(abs(stay.until - top.until) < _NEXT_TOP for stay in gone if stay.card != top.card)
    lifted = in_one_go and later.since - top.until < _GATHERED and not top.sticker.buried
    began = later.since - max((ago for ago, _ in others if ago < _CARD_BY_CARD), default=0)
    was_a_top = top.since < began - _AS_ONE and top.view(began - _AS_ONE) != View.BURIED
    return lifted and was_a_top and len(values) >= _OTHER_TOPS and top.spot.pile not in values


def _came_in_a_sweep(new: Stay, own: Sequence[Stay], gone: Sequence[Stay]) -> bool:
    """Whether it showed while other tops of its row were leaving for good, and none of its own value did.

    A card that showed only for an instant, well apart from this one, was on its way beneath a top and is none itself.
    """
    lately = [stay for stay in gone if abs(stay.until - new.since) < _GATHERED]
    sweep = [stay for stay in gone if any(abs(stay.until - other.until) < _GATHERED / 2 for other in lately)]
    values, begun = {stay.spot.pile for stay in sweep}, any(stay.until < new.since + _AS_ONE for stay in lately)
    tops = (stay for stay in sweep if stay.until - stay.since > _AS_ONE or abs(stay.until - new.since) < _AS_ONE)
    own_value_went = any(stay.spot.pile == new.spot.pile for stay in tops)
    return begun and not own_value_went and len(values - {new.spot.pile}) >= _OTHER_TOPS + _was_carried(new, own)


def _buried_by(new: Stay, row: Sequence[Stay]) -> Stay | None:
    """The top that has not shown since this one did. In a fanned stack several may not have, and a red is the top."""
    stack = (stay for stay in row if stay.spot.pile == new.spot.pile and stay.since < new.since < stay.until - _AS_ONE)
    buried = (stay for stay in stack if stay.view() == View.BURIED and abs(stay.views[-1][0] - new.since) < _AS_ONE)
    return max(buried, key=lambda stay: (stay.card.face.red, stay.since), default=None)
