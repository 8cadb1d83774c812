"""Learn places from play: mark a stay with a seat once the game and the table agree that it is that player's.

For example, Luis has no place before his first turn. Its cards come to stay at four spots, and one of those fits Ana's
row better than it fits the other three. So three spots become his place, and the fourth card has been swapped.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from device.table.comparison.gaps import NOWHERE
from device.table.holders import Holder
from device.table.line import Line, Position, this_turn
from device.table.open_table.places import (
    FITS,
    Place,
    Places,
    direction,
    is_snug,
    misfit,
    misfits,
    owner,
    pile_of,
    places_of,
)
from device.table.open_table.sharing import Share
from device.table.open_table.stays import BOX, Stay, Stays, apart, by_card
from rules.cards import Card, Face

_GO_ASTRAY = (Face.BONUS, Face.BAD_LUCK, Face.THIEF)  # to the box or to a victim, perhaps in the same turn
# Widths of a code.
_HEAP = 2.5  # cards of different values that lie this near are in no row
_NEXT_DOOR = 9.0
_ALONE = 2.5  # the misfit that a card is taken to have with its own place, if it is all there is of that


def with_young_places(stays: Stays, line: Line, own: Share, until: float, over: bool) -> Stays:
    """Before a turn is played, for the players whose places are hardly known. `over` says that play has gone on."""
    position, places = line[-1], places_of(stays)
    flipped = {*this_turn(line).flips, *(flip.card for flip in own.flips)}
    for seat in position.game.seats:  # a game on the mat, or one that an older release saved, has cards and no places
        if seat not in places:
            held = {card for card, at in position.holders.items() if at.seats[0] == seat and not at.boxed} - flipped
            stays = _with_first_spots(stays, places, seat, held, until) if held else stays
    since = own.flips[-1].at if own.flips else until
    moved = (stay for stay in stays if not stay.first and stay.card.face.points)
    sorted_or_swapped = any(stay.since > since or stay.card in flipped for stay in moved)
    return _with_first_spots(stays, places, own.seat, flipped, until) if over or sorted_or_swapped else stays


def _with_first_spots(stays: Stays, places: Places, seat: int, cards: Collection[Card], until: float) -> Stays:
    """Where these cards of the seat's first came to stay."""
    if direction(places.get(seat, Place())):
        return stays
    others = {other: place for other, place in places.items() if other != seat}
    own = [stay for stay in stays if stay.card in cards and stay.since <= until and stay.seat is None]
    own = [stay for stay in own if stay.card.face not in _GO_ASTRAY and not _in_a_heap(stay, stays)]
    elsewhere = {stay: min(misfits(others, stay.sticker).values(), default=_ALONE + 1) for stay in own}
    row = [stay.sticker for stay in own if elsewhere[stay] > FITS / 2 and (not stay.first or stay.until > until)]

    def belongs(stay: Stay) -> bool:
        rest = places.get(seat, Place()) | {each for each in row if pile_of(each.card.face) != pile_of(stay.card.face)}
        off = misfit(rest, stay.sticker) if rest else _ALONE
        return min(off, _ALONE + 1) <= elsewhere[stay] and (off < _NEXT_DOOR - _ALONE or len(rest) < 2)

    homes = [each[1] if each[0].first and each[1:] else each[0] for each in by_card([*filter(belongs, own)]).values()]
    if any(not stay.first and stay.card.face.points for stay in homes):
        homes = [stay for stay in homes if not stay.first]  # the others still lie where they were turned over
    return _marked(stays, {stay: seat for stay in homes if stay.card.face.points or stay.lasts})


def with_moved_rows(stays: Stays, places: Places, position: Position, until: float) -> Stays:
    """Cards of one row that lie side by side in no place are that row, laid out afresh."""
    astray: dict[int, list[Stay]] = {}
    for stay in _lying(stays, position, until):
        place = position.holders[stay.card]
        if stay.card.face.points and place.seats[0] and not (stay.first or place.boxed or owner(places, stay.sticker)):
            astray.setdefault(place.seats[0], []).append(stay)
    marks = {}
    for seat, row in astray.items():
        for stay in row:
            if not _in_a_heap(stay, stays) and any(_HEAP < apart(stay.sticker, o.sticker) < _NEXT_DOOR for o in row):
                marks[stay] = seat
    return _marked(stays, marks)


def with_agreed_spots(
    stays: Stays, places: Places, position: Position, until: float, closed_at: float, fresh: Collection[Card]
) -> Stays:
    """After a turn has been compared with the table. Its own flips, the `fresh`, may still wait in the centre."""
    marks = {}
    for stay in _lying(stays, position, until):
        place, face = position.holders[stay.card], stay.card.face
        seat, found = place.seats[0], owner(places, stay.sticker, place.seats[0])
        if face in (Face.THIEF, Face.BAD_LUCK) and (place.boxed or stay.first):
            continue
        if place.boxed and not stay.first and (found in (BOX, NOWHERE) or _in_a_heap(stay, stays)):
            marks[stay] = BOX
        elif seat and face is not Face.BONUS:
            snug = found == seat and is_snug(places, seat, stay.sticker)
            compared = stay.since <= closed_at and not place.boxed and not (stay.first and stay.card in fresh)
            if snug or (compared and (found == seat or (found == NOWHERE and face not in _GO_ASTRAY))):
                marks[stay] = seat
    return _marked(stays, marks)


def forgetting(
    stays: Stays, before: Position, position: Position, since: float, until: float, kept: Collection[Card]
) -> Stays:
    """Drop the stays that a turn has dealt with: those that ended before the next began, `since` which it is read.

    A card that changed hands in the turn has been dealt with `until` later. Of use remain all stays of the `kept`
    cards, the last of a card that is missing, and the last at each pile of each place, which is kept without its card.
    """
    traded = {
        card
        for card, at in position.holders.items()
        if at.seats[0] != before.holders.get(card, Holder((before.game.turn,))).seats[0]
    }
    last_of_pile = {(stay.seat, pile_of(stay.card.face)): stay for stay in stays if stay.seat}
    last_of_card = {stay.card: stay for stay in stays}
    remaining = []
    for stay in stays:
        place, goes_on = position.holders.get(stay.card), stay.until > (until if stay.card in traded else since)
        if stay.card in kept or (goes_on and (place or stay.seat is not None or stay.since >= since)):
            remaining.append(stay)
        elif goes_on:  # it was no flip, and lies in no row
            remaining.append(replace(stay, seat=NOWHERE))
        elif place and not place.boxed and place.seats[0] and last_of_card[stay.card] is stay:
            remaining.append(stay)
        elif stay.seat and last_of_pile[stay.seat, pile_of(stay.card.face)] is stay:
            remaining.append(replace(stay, sticker=replace(stay.sticker, card=Card(stay.card.face))))
    return tuple(remaining)


def _lying(stays: Stays, position: Position, at: float) -> list[Stay]:
    return [
        stay for stay in stays if stay.seat is None and stay.since <= at < stay.until and stay.card in position.holders
    ]


def _in_a_heap(stay: Stay, stays: Sequence[Stay]) -> bool:
    near = (other for other in stays if not other.first and other.since <= stay.until and other.until >= stay.since)
    return len({other.card.face.points for other in near if apart(stay.sticker, other.sticker) < _HEAP}) > 2


def _marked(stays: Stays, seats: dict[Stay, int]) -> Stays:
    by_identity = {id(stay): seat for stay, seat in seats.items()}
    return tuple(replace(stay, seat=by_identity[id(stay)]) if id(stay) in by_identity else stay for stay in stays)
