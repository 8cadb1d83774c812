"""A stay: one sticker lying at one spot, from one time until another. The game is read from stays alone.

For example, a 3 is turned over in the centre at 10 s, lifted at 12 s and laid in Ana's row at 13 s. That is two stays.
The earlier is its `first`, and the later `lasts`.
"""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from device.table.open_table.places import Spot
from rules.cards import Card
from vision.layout import SAME_STACK, Bump, Layout, Sticker

FOR_EVER = 1e9  # seconds; JSON has no infinity
IN_THE_HAND = 12.0  # seconds; a card that stays away for longer was put back, or away
_TURNED_BACK = 3.0  # instead, if it shows at the same spot again
_COVERED = 3.0  # seconds after which a card is missed that another has been laid on
_SAME_SPOT, _CARD = 1.5, 3.5  # widths of a code
_SLID = 5.5  # widths of a code: a card that has moved less was pushed along its own row
_VIEWS = 8  # that a stay remembers; older ones are from turns that are settled
_APART = 10.0  # hundredths of the picture; nearer spots say little of how the camera has turned


class View(IntEnum):
    """What the camera has of a sticker that lies on the table."""

    SHOWS = 0
    BURIED = 1  # by an equal card
    HIDDEN = 2  # by an arm or a thing; or it has gone, and its spot is not bare


@dataclass(frozen=True, eq=False)
class Stay:
    sticker: Sticker
    since: float
    until: float = FOR_EVER
    first: bool = False  # its card is new, so it may lie where it was turned over
    views: tuple[tuple[float, int], ...] = ()  # when its `View` changed, and to which; at first it showed

    def view(self, at: float = FOR_EVER) -> int:
        return next((view for since, view in reversed(self.views) if since <= at), View.SHOWS)

    @cached_property
    def card(self) -> Card:
        return self.sticker.card

    @cached_property
    def spot(self) -> Spot:
        return Spot.of(self.sticker)

    @cached_property
    def lasts(self) -> bool:
        return self.until == FOR_EVER


Stays = tuple[Stay, ...]  # oldest first


def with_layout(
    stays: Stays, layout: Layout, now: float, in_play: Container[Card], blind_ends: Container[float]
) -> Stays:
    """End the stays of stickers that have gone or moved, and begin those of stickers that have come."""
    lying = {sticker.card: sticker for sticker in layout.stickers}
    kept = []
    for stay in stays:
        sticker = lying.get(stay.card)
        if not stay.lasts:
            kept.append(stay)
        elif sticker and (sticker is stay.sticker or apart(sticker, stay.sticker) < _SAME_SPOT):
            del lying[stay.card]
            kept.append(_in_view(stay, sticker, layout, now))
        else:
            kept.append(replace(stay, until=now))
    for card, sticker in lying.items():
        before = next((stay for stay in reversed(kept) if stay.card == card), None)
        if before and _lay_in_a_heap(before, sticker, kept):
            kept[kept.index(before)] = replace(before, until=FOR_EVER)
        elif before and _was_only_hidden(before, sticker, blind_ends):
            hidden = replace(before, until=FOR_EVER, views=(*before.views, (before.until, View.HIDDEN)))
            kept[kept.index(before)] = _in_view(hidden, sticker, layout, now)
        else:
            stay = Stay(sticker, now, first=card not in in_play and _turned_over(sticker, before, now))
            kept.append(_in_view(stay, sticker, layout, now))
    return tuple(kept)


def _in_view(stay: Stay, sticker: Sticker, layout: Layout, now: float) -> Stay:
    """The same stay, if the camera has as much of its sticker as before."""
    view = View.BURIED if sticker.buried else View.HIDDEN if sticker.card in layout.hidden else View.SHOWS
    return stay if view == stay.view() else replace(stay, sticker=sticker, views=(*stay.views, (now, view))[-_VIEWS:])


def _lay_in_a_heap(before: Stay, sticker: Sticker, stays: Iterable[Stay]) -> bool:
    """Whether a flip shows where it was turned over, and had only been covered by the next ones."""
    if not before.first or apart(before.sticker, sticker) >= _SAME_SPOT:
        return False
    later = (stay for stay in stays if stay.first and before.since < stay.since <= before.until)
    return any(before.until - stay.since < _COVERED and apart(stay.sticker, sticker) < _CARD for stay in later)


def _was_only_hidden(before: Stay, sticker: Sticker, blind_ends: Container[float]) -> bool:
    """Whether a top that was missed after a blind spell shows again where it lay."""
    return before.until in blind_ends and not before.sticker.buried and apart(before.sticker, sticker) < _SAME_SPOT


def _turned_over(sticker: Sticker, before: Stay | None, now: float) -> bool:
    """For the first time, or once more after it was peeked at."""
    if not before or before.sticker.buried:
        return not before
    if may_share_stack(before.sticker, sticker):  # if it had been left to lie there, it has only been hidden
        return before.first and before.until - before.since < IN_THE_HAND and now - before.until > _TURNED_BACK
    return now - before.until > IN_THE_HAND


def bump_since(stays: Stays, layout: Layout) -> Bump:
    """How the camera has been moved while the companion was off, if most cards show it."""
    lying = {sticker.card: sticker.spot for sticker in layout.stickers}
    pairs = [(stay.sticker.spot, lying[stay.card]) for stay in stays if stay.lasts and stay.card in lying]
    bump = Bump.between(pairs, _APART) if pairs else Bump()
    return bump if 2 * sum(abs(bump.of(old) - new) < 1 for old, new in pairs) > max(len(pairs), 4) else Bump()


def after_restart(stays: Stays, layout: Layout, bump: Bump) -> Stays:
    """Move the stays with the camera, and mark those that a card covers. The camera has forgotten what is buried."""
    lying = {sticker.card for sticker in layout.stickers}
    moved = [replace(stay, sticker=replace(stay.sticker, spot=bump.of(stay.sticker.spot))) for stay in stays]
    return tuple(
        replace(stay, sticker=replace(stay.sticker, buried=True))
        if stay.lasts and stay.card not in lying and any(_covers(top, stay, moved) for top in layout.stickers)
        else stay
        for stay in moved
    )


def _covers(top: Sticker, stay: Stay, stays: Iterable[Stay]) -> bool:
    """Whether the top hides this stay's card. If the top lay beneath that card before, that card has gone."""
    earlier = (other.sticker for other in stays if other.card == top.card and other.lasts and other.since < stay.since)
    return may_share_stack(top, stay.sticker) and not any(may_share_stack(each, stay.sticker) for each in earlier)


def by_card(stays: Iterable[Stay]) -> dict[Card, list[Stay]]:
    cards: dict[Card, list[Stay]] = {}
    for stay in stays:
        cards.setdefault(stay.card, []).append(stay)
    return cards


def most_values_together(stays: Collection[Stay]) -> int:
    """The most different values that lay there at once. Flips that cover each other on a heap never lie together."""
    lying = ({other.spot.pile for other in stays if other.since <= stay.since < other.until} for stay in stays)
    return max(map(len, lying), default=0)


def apart(one: Sticker, other: Sticker) -> float:
    """In widths of a code."""
    return abs(one.spot - other.spot) / one.size


def slid(before: Stay, stay: Stay) -> bool:
    return not stay.first and apart(before.sticker, stay.sticker) < _SLID


def may_share_stack(top: Sticker, other: Sticker) -> bool:
    return top.card.face.points == other.card.face.points and apart(top, other) < SAME_STACK
