"""Say from the stays whose each card was at each moment of a turn."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE, Whereabouts
from device.table.line import Position
from device.table.open_table.places import Places, is_snug, misfits, owner
from device.table.open_table.stays import Stay, Stays, by_card
from rules.cards import Card, Face


class StayEdge(NamedTuple):
    at: float
    stay: Stay
    begins: bool
    following: Stay | None  # the card's next stay


def edges(stays: Stays) -> Iterator[StayEdge]:
    """Each stay's beginning and end. One that an earlier turn has dealt with has always been."""
    for own in by_card(stays).values():
        for stay, following in zip(own, [*own[1:], None], strict=True):
            dealt_with = stay.seat and stay is own[0] and not stay.first
            yield StayEdge(float("-inf") if dealt_with else stay.since, stay, True, following)
            if not stay.lasts and not (following and following.since == stay.until):
                yield StayEdge(stay.until, stay, False, following)


def whereabouts_at(edge: StayEdge, position: Position, places: Places, fresh: Collection[Card]) -> Whereabouts | None:
    """None for a card that went while it was buried. `fresh` are the flips of the turn under way."""
    at, stay, begins, following = edge
    holder = holder_of(position, stay.card) or (position.game.turn if stay.card in fresh else NOWHERE)
    if not begins:
        if following and seat_of(following, places, holder):  # it is only in the hand
            return Whereabouts(NOWHERE, at, sure=False)
        return None if stay.sticker.buried else Whereabouts(NOWHERE, at)
    seat = seat_of(stay, places, holder)
    if following and stay.card.face is Face.BAD_LUCK and seat_of(following, places, holder) not in (NOWHERE, seat):
        return Whereabouts(seat, stay.since, sure=False)  # its player thought better of it
    if stay.first and stay.seat is None:
        snug = is_snug(places, seat, stay.sticker)
        if seat != holder or not snug:
            return Whereabouts(seat if snug else NOWHERE, stay.since, sure=snug and stay.card not in fresh)
    return Whereabouts(seat, stay.since)


def seat_of(stay: Stay, places: Places, holder: int) -> int:
    """In whose place it lies, if in anybody's. Piles lie anywhere, so a pile's card must be plainly another's."""
    if stay.seat is not None:
        return max(stay.seat, NOWHERE)
    seat = max(owner(places, stay.sticker, holder), NOWHERE)
    if seat and holder and seat != holder and not stay.card.face.points:
        found = misfits(places, stay.sticker)
        return seat if found.get(holder, 0) > 1.5 * found[seat] else holder
    return seat


def holder_of(position: Position, card: Card) -> int:
    place = position.holders.get(card)
    return place.seats[0] if place else NOWHERE
