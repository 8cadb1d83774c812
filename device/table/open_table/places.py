"""Whose spot is whose, learnt from play.

A place has no outline. It is the spots at which that player's cards have stayed, and a new spot belongs to the place
that it fits best. Opposite rows can lie nearer than a row is long, so a row is no point: it is a line on which the
values rise.

For example, Ana has only laid a 1 and a 3. A 6 that comes to rest three cards beyond her 3 fits her place, although
Luis's 1 lies nearer to it than any card of hers. Distances here are in widths of a code; a card is about three wide.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import fsum, hypot

from device.table.comparison.gaps import NOWHERE
from device.table.open_table.stays import BOX, Stay
from rules.cards import Face
from vision.layout import Sticker

FITS = 2.0  # a sticker may be in any corner of its card, and a stack may be fanned
_REACH = 5.0  # a card that fits no place better than this lies in none
_PITCH = 4.0  # from one value to the next, in a row with gaps
_EACH_VALUE = 0.3  # a prediction is this much less sure for each value that it reaches along the row
_SHOWS_DIRECTION = 5.0  # nearer cards may only have their stickers in different corners
_BESIDE = 0.4  # piles lie anywhere near their row, so their distance from it counts for this share
_OTHER_PILE = 1.0  # added to that, and twice for a point card that lies by a pile and not in the row
_SLID = 1.0  # for a card that lies a pitch from where it belongs, as when a packed row makes room
_STAYS_PUT = 0.7  # a card is its holder's, unless another place fits better by this much

Place = frozenset[Sticker]
Places = dict[int, Place]  # by seat, and the box under `BOX`


def places_of(stays: Iterable[Stay]) -> Places:
    found: dict[int, set[Sticker]] = {}
    for stay in stays:
        if stay.seat:
            found.setdefault(stay.seat, set()).add(stay.sticker)
    return {seat: frozenset(stickers) for seat, stickers in found.items()}


def misfits(places: Places, sticker: Sticker) -> dict[int, float]:
    return {seat: (_from_box if seat == BOX else misfit)(place, sticker) for seat, place in places.items()}


def is_snug(places: Places, seat: int, sticker: Sticker) -> bool:
    """Whether it lies just where its card belongs in this seat's place."""
    return seat in places and misfit(places[seat], sticker) <= FITS


def owner(places: Places, sticker: Sticker, holder: int = NOWHERE) -> int:
    """The seat in whose place it lies, or `BOX`, or `NOWHERE`. `holder` is where it is expected."""
    found = misfits(places, sticker)
    best = min(found, key=lambda seat: found[seat] - _STAYS_PUT * (seat == holder), default=NOWHERE)
    return best if best and found[best] <= _REACH else NOWHERE


@lru_cache(maxsize=2048)  # a place changes once a turn, and is asked at every card
def misfit(place: Place, sticker: Sticker) -> float:
    """How far this sticker lies from where its card belongs in this place."""
    value, along = sticker.card.face.points, direction(place)
    best = float("inf")
    for known in place:
        offset, steps = (sticker.spot - known.spot) / sticker.size, value - known.card.face.points
        if not (value and known.card.face.points):
            same_pile = pile_of(known.card.face) == pile_of(sticker.card.face)
            off = abs(offset) * _BESIDE + (0 if same_pile else _OTHER_PILE * (1 + bool(value)))
        elif along:  # a packed row has it next door, and one with gaps a pitch further for each value
            near, far = sorted((0, steps * _PITCH))
            offset /= along
            beyond = max(near - offset.real, offset.real - far, 0)
            off = hypot(min(beyond, _SLID + max(0, beyond - _PITCH)), offset.imag) + _EACH_VALUE * abs(steps)
        else:
            off = max(0, abs(offset) - _PITCH * max(1, abs(steps))) + _SLID + _EACH_VALUE * max(1, abs(steps))
            off = off if steps else min(off, abs(offset))
        best = min(best, off)
    return best


def _from_box(box: Place, sticker: Sticker) -> float:
    """Cards are thrown into it, so they scatter."""
    return min(abs(sticker.spot - known.spot) for known in box) / sticker.size * 0.7


@lru_cache(maxsize=64)
def direction(place: Place) -> complex:
    """That in which the row's values rise, one long; 0 if its cards do not show it yet."""
    row = [sticker for sticker in place if sticker.card.face.points]
    steps = [(b.spot - a.spot) / a.size for a in row for b in row if a.card.face.points < b.card.face.points]
    total = complex(fsum(step.real for step in steps), fsum(step.imag for step in steps))  # the same in any order
    return total / abs(total) if abs(total) > _SHOWS_DIRECTION and max(map(abs, steps)) > _SHOWS_DIRECTION else 0


def pile_of(face: Face) -> int:
    """Equal values share a stack, and so may thieves and peas."""
    return face.points or -(face is Face.MASH)
