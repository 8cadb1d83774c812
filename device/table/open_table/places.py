"""Whose spot is whose, learnt from play.

A place has no outline. It is the spots at which that player's cards have stayed, and a new spot belongs to the place
that it fits best. Opposite rows can lie nearer than a row is long, so a row is no point: it is a line on which the
values rise.

For example, Ana has only laid a 1 and a 3. A 6 that comes to rest three cards beyond her 3 fits her place, although
Luis's 1 lies nearer to it than any card of hers. Distances here are in widths of a code; a card is about three wide.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE
from rules.cards import Face
from vision.layout import Bump, Sticker

BOX = -1  # instead of a seat
MIDDLE = 50 + 28j  # of the picture
FITS = 2.0  # a sticker may be in any corner of its card, and a stack may be fanned
REACH = 5.0  # a card that fits no place better than this lies in none
_PITCH = 4.0  # from one value to the next, in a row with gaps
_EACH_VALUE = 0.3  # a prediction is this much less sure for each value that it reaches along the row
_SHOWS_DIRECTION = 5.0  # nearer cards may only have their stickers in different corners
_BESIDE = 0.4  # piles lie anywhere near their row, so their distance from it counts for this share
_OTHER_PILE = 1.0  # added to that, and twice for a point card that lies by a pile and not in the row
_SLID = 1.0  # for a card that lies a pitch from where it belongs, as when a packed row makes room
_ASKEW = 0.3  # until a row shows its direction, it is expected to run along an edge of the picture
_OUT_OF_ORDER = 3.2  # for a card that lies on a row's line, but not where its value belongs; more than fits
_ROW = 22.0  # from a row's first sticker to its last
_SAME_SPOT = 1.5
_MASH, _KEPT = -1, 0  # piles, beside those of the values: thieves and peas may share one


class Spot(NamedTuple):
    at: complex
    pile: int
    size: float  # the width of a code there

    @staticmethod
    def of(sticker: Sticker) -> "Spot":
        face = sticker.card.face
        return Spot(sticker.spot, face.points or (_MASH if face is Face.MASH else _KEPT), sticker.size)


Place = frozenset[Spot]


@dataclass(frozen=True, eq=False)
class Places:
    spots: Mapping[int, Place] = field(default_factory=dict)  # by seat, and the box's under `BOX`
    _misfits: dict[Spot, dict[int, float]] = field(default_factory=dict, init=False)  # asked so far

    @property
    def seats(self) -> list[int]:
        return [seat for seat in self.spots if seat != BOX]

    @cached_property
    def rows(self) -> "Places":
        """Without the piles and the box."""
        rows = {seat: frozenset(spot for spot in self.spots[seat] if spot.pile > _KEPT) for seat in self.seats}
        return Places({seat: row for seat, row in rows.items() if row})

    def misfits(self, spot: Spot) -> dict[int, float]:
        """How far it lies from where its card belongs, in each place."""
        if (found := self._misfits.get(spot)) is None:
            found = {seat: (_from_box if seat == BOX else _misfit)(place, spot) for seat, place in self.spots.items()}
            self._misfits[spot] = found
        return found

    def owner(self, spot: Spot, within: float = REACH) -> int:
        """The seat in whose place it lies, or `BOX`, or `NOWHERE`."""
        found = self.misfits(spot)
        best = min(found, key=found.__getitem__, default=NOWHERE)
        return best if best and found[best] <= within else NOWHERE

    def has_points(self, seat: int) -> bool:
        return any(spot.pile > _KEPT for spot in self.spots.get(seat, ()))

    def has_row(self, seat: int) -> bool:
        """Whether it is known which way this seat's row runs."""
        return bool(direction(self.spots.get(seat, Place())))

    def bumped(self, bump: Bump) -> "Places":
        return Places(
            {seat: frozenset(s._replace(at=bump.of(s.at)) for s in place) for seat, place in self.spots.items()}
        )


@lru_cache(maxsize=256)  # so that the same places are made each time, and remember their misfits
def with_spot(places: Places, seat: int, new: Spot) -> Places:
    """It replaces whatever was known of that spot."""
    if any(known.pile == new.pile and _same(known, new) for known in places.spots.get(seat, ())):
        return places
    spots = {owner: frozenset(s for s in place if not _same(s, new)) for owner, place in places.spots.items()}
    spots[seat] = spots.get(seat, Place()) | {new}
    return Places({owner: place for owner, place in spots.items() if place})


@lru_cache(maxsize=64)
def bearing_of(place: Place) -> float:
    return bearing(complex(math.fsum(s.at.real for s in place), math.fsum(s.at.imag for s in place)) / len(place))


def bearing(spot: complex) -> float:
    """In full turns, clockwise around the picture's middle, as if the picture were square."""
    return math.atan2((spot - MIDDLE).imag / MIDDLE.imag, (spot - MIDDLE).real / MIDDLE.real) / math.tau


def _same(one: Spot, other: Spot) -> bool:
    return abs(one.at - other.at) < _SAME_SPOT * one.size


@lru_cache(maxsize=2048)  # few places change in a turn
def _misfit(place: Place, spot: Spot) -> float:
    along, best = direction(place), math.inf
    for known in place:
        offset, steps = (spot.at - known.at) / spot.size, spot.pile - known.pile
        if min(spot.pile, known.pile) <= _KEPT:
            off = abs(offset) * _BESIDE + (_OTHER_PILE * (1 + (spot.pile > _KEPT)) if steps else 0)
        elif along:  # a packed row has it next door, and one with gaps a pitch further for each value
            near, far = (0, steps * _PITCH) if steps > 0 else (steps * _PITCH, 0)
            offset /= along
            beyond = max(near - offset.real, offset.real - far, 0)
            off = math.hypot(min(beyond, _SLID + max(0, beyond - _PITCH)), offset.imag) + _EACH_VALUE * abs(steps)
        else:
            off = max(0, abs(offset) - _PITCH * max(1, abs(steps))) + _SLID + _EACH_VALUE * max(1, abs(steps))
            off += min(FITS, _ASKEW * min(abs(offset.real), abs(offset.imag)))
            off = off if steps else min(off, abs(offset))
        best = min(best, off)
    return min(best, _out_of_order(place, spot))


def _out_of_order(place: Place, spot: Spot) -> float:
    """A value that has no spot yet may lie anywhere on the row's line, as long as the row stays six cards long."""
    offsets = [(spot.at - known.at) / spot.size for known in place if known.pile > _KEPT]
    has_spot = any(known.pile == spot.pile for known in place)
    if spot.pile <= _KEPT or has_spot or not offsets or max(map(abs, offsets)) > _ROW:
        return math.inf
    aside = min(max(abs((offset / axis).imag) for offset in offsets) for axis in (1, 1j))
    return _OUT_OF_ORDER + aside / 2 + min(map(abs, offsets)) / _ROW


def _from_box(box: Place, spot: Spot) -> float:
    """Cards are thrown into it, so they scatter."""
    return min(abs(spot.at - known.at) for known in box) / spot.size * 0.7


@lru_cache(maxsize=64)
def direction(place: Place) -> complex:
    """That in which the row's values rise, one long; 0 if its cards do not show it yet."""
    steps = [(b.at - a.at) / a.size for a in place for b in place if _KEPT < a.pile < b.pile]
    total = complex(math.fsum(s.real for s in steps), math.fsum(s.imag for s in steps))  # the same in any order
    return total / abs(total) if abs(total) > _SHOWS_DIRECTION and max(map(abs, steps)) > _SHOWS_DIRECTION else 0
