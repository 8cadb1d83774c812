"""Learn places from the cards that the game already has. `sharing` learns them from the flips.

For example, a game that began on the mat has a 2 and a 5 with Luis, and no places. Wherever those two stickers lie is
his place. If Ana later lays her row out afresh a hand further on, her cards lie side by side in no place, and that is
hers too.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from device.table.account.line import Position
from device.table.comparison.corrections import MOST_OF_A_SERIES
from device.table.comparison.gaps import NEVER, NOWHERE, AllWhereabouts, Sight
from device.table.open_table.places import BOX, FITS, REACH, Places, Spot, one_heap, with_spot
from device.table.open_table.sharing import Share
from device.table.open_table.stays import Stay, Stays, apart, most_values_together
from rules.cards import Face

# Widths of a code.
_STACK = 2.5  # cards that lie nearer are in one stack, and not side by side
_NEXT_DOOR = 9.0
_PLAINLY_BETTER = 1.5  # so much better a spot must fit another row than the rest of its own, to be moved there


def with_unmoved(places: Places, shares: Sequence[Share], stays: Stays) -> Places:
    """A player without a row, none of whose flips has been moved, may have laid them in place from the hand.

    That is supposed once the next turn has begun or an earlier card has moved, or if they have gone as a series does.
    """
    own = {dealt.new.card for dealt in shares[-1].flips if dealt.new.card.face is not Face.BAD_LUCK}
    moved_at = max((stay.since for stay in stays if not stay.first and stay.card not in own), default=NEVER)
    for seat, flips in shares:
        cards = [dealt for dealt in flips if dealt.new.card.face.points or dealt.new.card.face is Face.MASH]
        placed = any(home and not home[0].first for new, home in cards if new.card.face.points)
        if not places.has_row(seat) and not placed:
            unmoved = [(new.at, new.stays[0]) for new, _ in cards if not new.stays[1:]]
            lying = [stay for at, stay in unmoved if stay.lasts and (at < moved_at or stay.card not in own)]
            gone = [stay for _, stay in unmoved if stay.card.face.points and not stay.lasts]
            lying += gone if most_values_together(gone) >= MOST_OF_A_SERIES else []
            for stay in [stay for stay in lying if not places.is_taken(stay.spot, seat)]:
                places = with_spot(places, seat, stay.spot)
    return places


def with_strays(places: Places, stays: Stays, position: Position, ending: bool) -> Places:
    """With the spots of a player's cards that lie in no place, if they look like a row or no row is known.

    When the game is `ending`, nobody lays a row out afresh: those cards are being tidied up.
    """
    strays: dict[int, list[Stay]] = {}
    for stay in stays:
        holder = position.holders.get(stay.card) if stay.lasts else None
        stays_put = stay.card.face.points or stay.card.face is Face.MASH
        if holder and holder.seats[0] and stays_put and not (holder.boxed or places.owner(stay.spot)):
            strays.setdefault(holder.seats[0], []).append(stay)
    for seat, own in strays.items():
        row, known = [stay for stay in own if stay.card.face.points and not stay.first], places.has_row(seat)
        moved = [stay for stay in row if not ending and any(_side_by_side(stay, other) for other in row)]
        if known and moved:  # its old spots would mislead
            places = _without_empty_spots(places, seat, stays)
        for stay in moved if known else own:
            places = with_spot(places, seat, stay.spot)
    return places


def with_agreed_spots(places: Places, lying: Sequence[Stay], whereabouts: AllWhereabouts, position: Position) -> Places:
    """With the spots at which the game and the table agree, and those of the box or of everybody's mash.

    A spot of the box is forgotten once nothing of the kind lies near it, since it may have been a row's after all.
    """
    known = ((stay, position.holders.get(stay.card)) for stay in lying)
    boxed = [stay.spot for stay, holder in known if holder and holder.boxed and stay.card.face is not Face.BAD_LUCK]
    mash = [stay.spot for stay in lying if stay.card.face is Face.MASH]
    box = frozenset(
        spot
        for spot in places.spots.get(BOX, ())
        if any(abs(spot.at - other.at) < _NEXT_DOOR * spot.size for other in boxed)
        or any(one_heap(spot, other) for other in mash)
    )
    places = replace(places, spots={seat: place for seat, place in {**places.spots, BOX: box}.items() if place})
    for stay in lying:
        holder, seen, face = position.holders.get(stay.card), whereabouts.get(stay.card), stay.card.face
        if not holder:
            continue
        if face is Face.MASH and (common := _with_common_heap(places, stay.spot, holder.seats[0])):
            places = common
        elif not holder.boxed and seen and seen.sight is Sight.LIES and seen.seat == holder.seats[0]:
            places = with_spot(places, seen.seat, stay.spot)
        elif holder.boxed and not stay.first and face is not Face.BAD_LUCK:
            own = places.rows if face.points else places
            # One that was carried off with its series is in the box, unless it lies at a row's very spot.
            reach = FITS / 2 if face.points and not (seen and seen.sight is Sight.LIES) else FITS
            if own.owner(stay.spot, reach) <= 0:
                places = with_spot(places, BOX, stay.spot)
    return places


def _with_common_heap(places: Places, mash: Spot, flipper: int) -> Places | None:
    """With this spot as the box's, if the heap there is everybody's. Otherwise None.

    It is if it was so before, or if the seat that flipped this card has no other pile and has laid it on another's.
    """
    owners = {seat for seat, place in places.spots.items() if any(one_heap(spot, mash) for spot in place)}
    if BOX not in owners and (not flipper or owners <= {flipper} or places.has_pile(flipper, besides=mash)):
        return None
    spots = {seat: frozenset(s for s in place if not one_heap(s, mash)) for seat, place in places.spots.items()}
    return with_spot(places if owners == {BOX} else replace(places, spots=spots), BOX, mash)


def reviewed(places: Places, lying: Sequence[Stay]) -> Places:
    """Judge each stack's spots by the rest of their row, now that more of it is known.

    A card that came to the end of a row, and was learnt as the neighbour's, goes to the row that lacks its value.
    An empty spot is forgotten if it fits no row, or fits badly and its value has another. Mash that was learnt as one
    player's, and lies plainly behind another's row, goes to that one.
    """
    for spot in (stay.spot for stay in lying if stay.lasts and stay.card.face is Face.MASH):
        owner, seat = places.owner(spot, FITS / 2), places.behind_row(spot)
        if seat and owner > 0 and owner != seat:
            places = with_spot(places, seat, spot)
    for seat, row in places.rows.spots.items():
        for spot in sorted(row, key=lambda spot: (spot.at.real, spot.at.imag)):
            places = _with_stack_judged(places, seat, spot, lying) if spot in places.spots[seat] else places
    return places


def _with_stack_judged(places: Places, seat: int, spot: Spot, lying: Sequence[Stay]) -> Places:
    row = places.rows.spots[seat]
    rivals = ((off, other) for other, off in places.rows.misfits(spot).items() if _may_claim(places, other, seat, spot))
    off, rival = min(rivals, default=(math.inf, NOWHERE))
    for reach in (_STACK, _NEXT_DOOR):  # a stack, or a column of equal cards
        stack = frozenset(s for s in row if s.pile == spot.pile and abs(s.at - spot.at) < reach * s.size)
        own = places.misfit(seat, row - stack, spot) if stack < row else 0
        spots = {**places.spots, seat: places.spots[seat] - stack}
        if own > FITS and off < min(REACH, own - _PLAINLY_BETTER):
            return replace(places, spots={**spots, rival: spots[rival] | stack})
    useless = own > (FITS if any(other.pile == spot.pile for other in row - stack) else REACH)
    return replace(places, spots=spots) if useless and all(_is_empty(s, lying) for s in stack) else places


def _may_claim(places: Places, rival: int, seat: int, spot: Spot) -> bool:
    """Whether the rival may be given a spot of this seat's: only if no seat card speaks against it."""
    own, other = (places.seat_cards.get(each) for each in (seat, rival))
    return rival != seat and (own is None or other is None or abs(other - spot.at) < abs(own - spot.at))


def _side_by_side(one: Stay, other: Stay) -> bool:
    return one.spot.pile != other.spot.pile and _STACK < apart(one.sticker, other.sticker) < _NEXT_DOOR


def _without_empty_spots(places: Places, seat: int, stays: Stays) -> Places:
    lying = [stay for stay in stays if stay.lasts]
    return replace(
        places, spots={**places.spots, seat: frozenset(s for s in places.spots[seat] if not _is_empty(s, lying))}
    )


def _is_empty(spot: Spot, lying: Sequence[Stay]) -> bool:
    return all(stay.spot.pile != spot.pile or abs(stay.spot.at - spot.at) > _STACK * spot.size for stay in lying)
