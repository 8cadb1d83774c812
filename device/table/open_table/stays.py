"""A stay: one sticker lying at one spot, from one time until another. Stays are all that is remembered of a table.

For example, a 3 is turned over in the centre at 10 s, lifted at 12 s and laid in Ana's row at 13 s. That is two stays.
The earlier is its `first`, and the later `lasts`; once the turn is over, that one is marked with Ana's seat.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.cards import Card
from vision.layout import Bump, Layout, Sticker

FOR_EVER = 1e9  # seconds; JSON has no infinity
BOX = -1  # instead of a seat
IN_THE_HAND = 12.0  # seconds; a card that stays away for longer was put back, or away
_TURNED_BACK = 3.0  # instead, if it shows at the same spot again
_SAME_SPOT = 1.5  # widths of a code
_APART = 10.0  # hundredths of the picture; nearer spots say little of how the camera has turned


@dataclass(frozen=True)
class Stay:
    sticker: Sticker
    since: float
    until: float = FOR_EVER
    first: bool = False  # its card is new, so it may lie where it was turned over
    seat: int | None = None  # once play has shown it: in whose place, or `BOX`, or 0 for neither

    @property
    def card(self) -> Card:
        return self.sticker.card

    @property
    def lasts(self) -> bool:
        return self.until == FOR_EVER


Stays = tuple[Stay, ...]  # oldest first


def with_layout(stays: Stays, layout: Layout, now: float, in_play: Container[Card]) -> Stays:
    """End the stays of stickers that have gone or moved, and begin those of stickers that have come."""
    lying = {sticker.card: sticker for sticker in layout.stickers}
    kept = []
    for stay in stays:
        sticker = lying.get(stay.card)
        if not stay.lasts:
            kept.append(stay)
        elif sticker and (sticker is stay.sticker or apart(sticker, stay.sticker) < _SAME_SPOT):
            del lying[stay.card]
            kept.append(stay if sticker.buried == stay.sticker.buried else replace(stay, sticker=sticker))
        else:
            kept.append(replace(stay, until=now))
    last = {stay.card: stay for stay in kept}
    new = (
        Stay(s, now, first=card not in in_play and _turned_over(s, last.get(card), now)) for card, s in lying.items()
    )
    return (*kept, *new)


def _turned_over(sticker: Sticker, before: Stay | None, now: float) -> bool:
    """For the first time, or once more after it was peeked at."""
    if not before or before.sticker.buried:
        return not before
    return now - before.until > (_TURNED_BACK if may_share_stack(before.sticker, sticker) else IN_THE_HAND)


def after_restart(stays: Stays, layout: Layout) -> Stays:
    """The camera may have been moved meanwhile, and it has forgotten what is buried."""
    lying = {sticker.card: sticker.spot for sticker in layout.stickers}
    pairs = [(stay.sticker.spot, lying[stay.card]) for stay in stays if stay.lasts and stay.card in lying]
    bump = Bump.between(pairs, _APART) if pairs else Bump()
    if 2 * sum(abs(bump.of(old) - new) < 1 for old, new in pairs) <= max(len(pairs), 4):
        bump = Bump()
    moved = [replace(stay, sticker=replace(stay.sticker, spot=bump.of(stay.sticker.spot))) for stay in stays]
    return tuple(
        replace(stay, sticker=replace(stay.sticker, buried=True))
        if stay.lasts and stay.card not in lying and any(may_share_stack(top, stay.sticker) for top in layout.stickers)
        else stay
        for stay in moved
    )


@dataclass(frozen=True)
class Circumstances:
    """What bears on the reading of stays besides the stays themselves."""

    now: float = 0
    seat_cards: Mapping[int, complex] = field(default_factory=dict)
    hidden: frozenset[Card] = frozenset()
    undone_at: float = -1  # what differed then is not made again until play goes on
    corrected_at: Mapping[tuple[int, int], float] = field(default_factory=dict)  # by hand; by seat and value
    blind_until: float = -60
    asks: frozenset[int] = frozenset()  # the seats whose swaps wait for `ok`


def by_card(stays: Sequence[Stay]) -> dict[Card, list[Stay]]:
    cards: dict[Card, list[Stay]] = {}
    for stay in stays:
        cards.setdefault(stay.card, []).append(stay)
    return cards


def apart(one: Sticker, other: Sticker) -> float:
    """In widths of a code."""
    return abs(one.spot - other.spot) / one.size


def may_share_stack(top: Sticker, other: Sticker) -> bool:
    """Whether they could be of one stack."""
    return top.card.face.points == other.card.face.points and apart(top, other) < 2 * _SAME_SPOT
