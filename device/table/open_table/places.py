"""Whose spot is whose, learnt from play.

A place has no outline. It is the spots at which that player's cards have stayed, and a new spot belongs to the place
that it fits best. Opposite rows can lie nearer than a row is long, so a row is no point: it is a line on which the
values rise.

For example, Ana has only laid a 1 and a 3. A 6 that comes to rest three cards beyond her 3 fits her place, although
Luis's 1 lies nearer to it than any card of hers. Distances here are in widths of a code; a card is about three wide.
"""

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE
from rules.cards import Face
from vision.layout import Bump, Sticker

BOX = -1  # instead of a seat
MIDDLE = 50 + 28j  # of the picture
_CENTRE = 30 + 12j  # so far from there reach the cards that nobody has taken
FITS = 2.0  # a sticker may be in any corner of its card, and a stack may be fanned
REACH = 5.0  # a card that fits no place better than this lies in none
_PITCH = 4.0  # from one value to the next, in a row with gaps
_WIDEST = 5.5  # at most, in a row that is seen to have wider ones
_EACH_VALUE = 0.3  # a prediction is this much less sure for each value that it reaches along the row
_SHOWS_DIRECTION = 5.0  # nearer cards may only have their stickers in different corners
_BESIDE = 0.4  # piles lie anywhere near their row, so their distance from it counts for this share
_OTHER_PILE = 1.0  # added to that, and twice for a point card that lies by a pile and not in the row
_SLID = 1.0  # for a card that lies a pitch from where it belongs, as when a packed row makes room
_ASKEW = 0.3  # until a row shows its direction, it is expected to run along an edge of the picture
_ACROSS = 3.0  # at most, if it would run at right angles to its player's edge
_DEEPEST = 12.0  # a row lies at most so much further from its player's edge than the seat card does
_CORNER = 12.0  # hundredths of the picture; a player who is not so much nearer to one edge may sit at either
_OUT_OF_ORDER = 3.2  # for a card that lies on a row's line, but not where its value belongs; more than fits
_ROW = 22.0  # from a row's first sticker to its last
_TOO_LONG = 0.6  # for each width by which a card would make its row longer than that
_SECOND_SPOT = 2.0  # for a card beyond the end of a row that has its value elsewhere
_IN_ORDER = 0.8  # 1 if all of a row's values rise in one direction, and about 0 if they lie anyhow
_ASTRAY = 1.8  # at most; see `Places.astray`
_FURTHER = 1.5  # a spot's own seat card may be so many times as far away as the nearest
_BY_A_SEAT_CARD = 6.5  # the centre begins further from it
_BEHIND_A_ROW = 3.5  # at most, as the misfit of a pile
_ASLANT = 0.35  # a row is aslant from 20 degrees, of which this is the sine
_ALONG_AN_EDGE = 1.0  # for a card that fits such a row only if it runs straight after all
_FEW_VALUES = 4  # with spots, in a row that is hardly known
_SAME_SPOT, _HEAP = 1.5, 4.5
_MASH, _KEPT = -1, 0  # piles, beside those of the values: thieves and peas may share one


class Spot(NamedTuple):
    at: complex
    pile: int
    size: float  # the width of a code there

    @staticmethod
    def of(sticker: Sticker) -> "Spot":
        face = sticker.card.face
        return Spot(sticker.spot, face.points or (_MASH if face is Face.MASH else _KEPT), sticker.size)


class _Row(NamedTuple):
    along: complex  # see `direction`
    in_order: bool  # of its values
    first: float  # its ends, along that direction
    last: float
    pitch: float = _PITCH  # from one value to the next


Place = frozenset[Spot]


@dataclass(frozen=True, eq=False)
class Places:
    spots: Mapping[int, Place] = field(default_factory=dict)  # by seat, and the box's under `BOX`; none is empty
    seat_cards: Mapping[int, complex] = field(default_factory=dict)
    # Of the spots that have been asked about so far.
    _misfits: dict[Spot, dict[int, float]] = field(default_factory=dict, init=False)
    _best: dict[Spot, tuple[int, float]] = field(default_factory=dict, init=False)

    @property
    def seats(self) -> list[int]:
        return [seat for seat in self.spots if seat != BOX]

    @cached_property
    def rows(self) -> "Places":
        """Without the piles and the box."""
        rows = {seat: frozenset(spot for spot in self.spots[seat] if spot.pile > _KEPT) for seat in self.seats}
        return replace(self, spots={seat: row for seat, row in rows.items() if row})

    @cached_property
    def has_mash(self) -> bool:
        """Whether most players keep theirs face up."""
        return 2 * sum(map(self.has_pile, self.seats)) > len(self.seats)

    @property
    def has_two_rows(self) -> bool:
        """Whether two players have rows, which cards that are only mixed or dealt from a pile never make."""
        return sum(map(self.has_row, self.seats)) > 1

    def has_pile(self, seat: int, besides: Spot | None = None) -> bool:
        """Of mash that lies face up, and perhaps `besides` the heap on which that card lies."""
        return any(
            spot.pile == _MASH and not (besides and one_heap(spot, besides)) for spot in self.spots.get(seat, ())
        )

    def misfits(self, spot: Spot) -> dict[int, float]:
        """How far it lies from where its card belongs, in each place."""
        if (found := self._misfits.get(spot)) is None:
            found = self._misfits[spot] = {seat: self.misfit(seat, place, spot) for seat, place in self.spots.items()}
        return found

    def misfit(self, seat: int, place: Place, spot: Spot) -> float:
        """If those were this seat's spots. A row's new spot fits worse for lying `astray` or `_across` the table."""
        if seat == BOX:
            return _from_box(place, spot)
        if spot.pile <= _KEPT or _has_spot(place, spot):
            return _misfit(place, spot)
        across = 0 if direction(place) else _across(place, self.seat_cards.get(seat) or _middle(place), spot)
        return _misfit(place, spot) + across + min(_ASTRAY, max(0, self.astray(seat, spot)))

    def by_seat_card(self, spot: Spot) -> int:
        """The seat whose card is near it, and plainly the nearest; or `NOWHERE`."""
        away = {seat: abs(at - spot.at) / spot.size for seat, at in self.seat_cards.items()}
        return _plainly_nearest(away, _BY_A_SEAT_CARD)

    def behind_row(self, pile: Spot) -> int:
        """The seat whose row is plainly the nearest, and lies between this pile and the centre; or `NOWHERE`.

        A seat card by the pile must agree, and then the row may be further off.
        """
        named = self.by_seat_card(pile)
        seat = _plainly_nearest(self.rows.misfits(pile), REACH if named else _BEHIND_A_ROW)
        if not self.has_row(seat) or named not in (NOWHERE, seat):
            return NOWHERE
        row = self.rows.spots[seat]
        ahead = (((at - _middle(row)) / direction(row)).imag for at in (pile.at, MIDDLE))
        return seat if math.prod(ahead) < 0 else NOWHERE

    def astray(self, seat: int, spot: Spot) -> float:
        """Above 0 if it lies much further from this seat's card than from another, or far ahead of it or behind it."""
        if seat not in self.seat_cards:
            return 0
        own, nearest = self.seat_cards[seat], min(abs(at - spot.at) for at in self.seat_cards.values())
        further = (abs(own - spot.at) - _FURTHER * nearest) / spot.size
        depth = abs(_seen_from_edge(own, spot.at - own).imag) / spot.size
        return max((further - FITS) / 3, (depth - _DEEPEST) / 2)

    def owner(self, spot: Spot, within: float = REACH) -> int:
        """The seat in whose place it lies, or `BOX`, or `NOWHERE`."""
        if (best := self._best.get(spot)) is None:
            best = self._best[spot] = min(self.misfits(spot).items(), key=itemgetter(1), default=(NOWHERE, 0))
        return best[0] if best[1] <= within else NOWHERE

    def is_taken(self, spot: Spot, seat: int) -> bool:
        """Whether it is in another place than this seat's, and not merely where another row might go on."""
        owner = self.owner(spot, FITS)
        may_go_on = owner > 0 and spot.pile > _KEPT and not any(_same(known, spot, 2) for known in self.spots[owner])
        return owner not in (NOWHERE, seat) and not may_go_on

    def has_points(self, seat: int) -> bool:
        return any(spot.pile > _KEPT for spot in self.spots.get(seat, ()))

    def is_hardly_known(self, seat: int) -> bool:
        """Whether several values have no spot in this seat's row yet."""
        return seat != BOX and len({spot.pile for spot in self.rows.spots.get(seat, ())}) <= _FEW_VALUES

    def has_row(self, seat: int) -> bool:
        """Whether it is known which way this seat's row runs."""
        return bool(direction(self.spots.get(seat, Place())))

    def bumped(self, bump: Bump) -> "Places":
        spots = {seat: frozenset(s._replace(at=bump.of(s.at)) for s in place) for seat, place in self.spots.items()}
        return replace(self, spots=spots)


def _plainly_nearest(away: Mapping[int, float], within: float) -> int:
    (off, seat), *others = sorted((off, seat) for seat, off in away.items()) or [(math.inf, NOWHERE)]
    return seat if off < within and all(other > _FURTHER * off for other, _ in others) else NOWHERE


@lru_cache(maxsize=256)  # so that the same places are made each time, and remember their misfits
def with_spot(places: Places, seat: int, new: Spot) -> Places:
    """Unless this seat has that spot already, it replaces whatever was known of it."""
    if any(known.pile == new.pile and _same(known, new) for known in places.spots.get(seat, ())):
        return places
    spots = {owner: frozenset(s for s in place if not _same(s, new)) for owner, place in places.spots.items()}
    spots[seat] = spots.get(seat, Place()) | {new}
    return replace(places, spots={owner: place for owner, place in spots.items() if place})


def seat_cards_in_use(cards: Sequence[tuple[int, complex]], players: int) -> dict[int, complex]:
    """Spare ones may lie about, and a family may take any: three players with the 1, 2 and 5 are seats 1, 2 and 3."""
    if len(cards) < players:
        return {number: at for number, at in cards if number <= players}

    taken = sorted(cards, key=lambda card: (in_the_middle(card[1]), card[0]))[:players]
    return {seat: at for seat, (_, at) in enumerate(sorted(taken, key=itemgetter(0)), 1)}


def in_the_middle(at: complex) -> bool:
    """Whether it is where most families keep the cards that nobody has taken."""
    return abs((at - MIDDLE).real) < _CENTRE.real and abs((at - MIDDLE).imag) < _CENTRE.imag


@lru_cache(maxsize=64)
def bearing_of(place: Place) -> float:
    return bearing(_middle(place))


def _middle(place: Place) -> complex:
    return _sum([spot.at for spot in place]) / len(place)


def bearing(spot: complex) -> float:
    """In full turns, clockwise around the picture's middle, as if the picture were square."""
    return math.atan2((spot - MIDDLE).imag / MIDDLE.imag, (spot - MIDDLE).real / MIDDLE.real) / math.tau


def one_heap(one: Spot, other: Spot) -> bool:
    """Cards that are thrown on it lie any way round."""
    return one.pile == other.pile and abs(one.at - other.at) < _HEAP * one.size


def _same(one: Spot, other: Spot, loosely: float = 1) -> bool:
    return abs(one.at - other.at) < loosely * _SAME_SPOT * one.size


@lru_cache(maxsize=2048)
def _has_spot(place: Place, spot: Spot) -> bool:
    return any(known.pile == spot.pile and _same(known, spot, 2) for known in place)


@lru_cache(maxsize=2048)  # few places change in a turn
def _misfit(place: Place, spot: Spot) -> float:
    """A row that seems to run aslant may only have a stray spot, so it is also tried along the picture's edges."""
    along = direction(place)
    aslant = min(abs(along.real), abs(along.imag)) > _ASLANT
    return min(
        _misfit_along(place, axis, spot) + _ALONG_AN_EDGE * (axis != along) for axis in (along, *(1, 1j) * aslant)
    )


def _misfit_along(place: Place, axis: complex, spot: Spot) -> float:
    row = _row(place, axis)
    strange = _strangeness(place, row, spot)
    from_each = (_from_known(known, spot, row) + strange * (known.pile != spot.pile) for known in place)
    return min(_out_of_order(place, spot) + strange, *from_each)


def _from_known(known: Spot, spot: Spot, row: _Row) -> float:
    """The misfit, judged by one spot of the place."""
    offset, steps = (spot.at - known.at) / spot.size, spot.pile - known.pile
    if min(spot.pile, known.pile) <= _KEPT:
        return abs(offset) * _BESIDE + (_OTHER_PILE * (1 + (spot.pile > _KEPT)) if steps else 0)
    if not row.along:
        off = max(0, abs(offset) - _PITCH * max(1, abs(steps))) + _SLID + _EACH_VALUE * max(1, abs(steps))
        off += min(FITS, _ASKEW * min(abs(offset.real), abs(offset.imag)))
        return off if steps else min(off, abs(offset))
    offset /= row.along
    if steps and not row.in_order:
        return math.hypot(_SLID + _EACH_VALUE * max(1, abs(offset.real) / _PITCH), offset.imag)
    # A packed row has it next door, and one with gaps a pitch further for each value.
    near, far = (0, steps * row.pitch) if steps > 0 else (steps * row.pitch, 0)
    beyond = max(near - offset.real, offset.real - far, 0)
    return math.hypot(min(beyond, _SLID + max(0, beyond - _PITCH)), offset.imag) + _EACH_VALUE * abs(steps)


def _across(place: Place, player: complex, spot: Spot) -> float:
    """That a row whose direction is unknown runs at right angles to the edge at which its player sits."""
    offsets = (_seen_from_edge(player, spot.at - known.at) / spot.size for known in place if known.pile > _KEPT)
    more_across = min((abs(offset.imag) - abs(offset.real) for offset in offsets), default=0)
    return min(_ACROSS, max(0, more_across - FITS))


def _seen_from_edge(player: complex, offset: complex) -> complex:
    """The offset, with its real part along this player's edge of the picture. It fades where two edges are as near."""
    from_an_end, from_a_side = MIDDLE.real - abs((player - MIDDLE).real), MIDDLE.imag - abs((player - MIDDLE).imag)
    return offset / (1 if from_a_side < from_an_end else 1j) * min(1, abs(from_an_end - from_a_side) / _CORNER)


def _strangeness(place: Place, row: _Row, spot: Spot) -> float:
    """For a spot beyond a row's ends: that it makes the row longer than six cards, or is a second one of its value."""
    if spot.pile <= _KEPT or not row.along:
        return 0
    at = (spot.at / row.along).real
    beyond = max(0, row.first - at, at - row.last) / spot.size
    length, most = (row.last - row.first) / spot.size, _ROW * row.pitch / _PITCH
    too_long = min(beyond, beyond + length - most) if length < most + _PITCH / 2 else 0  # or else it has been moved
    second = beyond > _SAME_SPOT and any(known.pile == spot.pile for known in place)
    return _TOO_LONG * max(0, too_long) + _SECOND_SPOT * second


def _out_of_order(place: Place, spot: Spot) -> float:
    """A value that has no spot yet may lie anywhere in a row that runs along an edge and stays six cards long."""
    offsets = [(spot.at - known.at) / spot.size for known in place if known.pile > _KEPT]
    has_spot = any(known.pile == spot.pile for known in place)
    if spot.pile <= _KEPT or has_spot or not offsets or max(map(abs, offsets)) > _ROW:
        return math.inf
    aside = min(max(abs((offset / axis).imag) for offset in offsets) for axis in (1, 1j))
    return _OUT_OF_ORDER + aside / 2 + min(map(abs, offsets)) / _ROW


def _from_box(box: Place, spot: Spot) -> float:
    """Cards are thrown into it, so they scatter."""
    return min(abs(spot.at - known.at) for known in box) / spot.size * 0.7


@lru_cache(maxsize=256)
def direction(place: Place) -> complex:
    """The way that the row runs, as a number of length 1, and towards its higher values; 0 if it is unknown."""
    steps = _steps(place)
    if max(map(abs, steps), default=0) <= _SHOWS_DIRECTION:
        return 0
    axis = cmath.exp(0.5j * cmath.phase(_sum([step * step for step in steps])))  # squared, steps either way add up
    return _row(place, axis).along


@lru_cache(maxsize=256)
def _row(place: Place, axis: complex) -> _Row:
    if not axis:
        return _Row(0, False, 0, 0)
    steps = [(step / axis).real for step in _steps(place)]
    along = axis * math.copysign(1, math.fsum(steps))
    ends = [(spot.at / along).real for spot in place if spot.pile > _KEPT]
    rise, values = abs(math.fsum(steps)), sum(b.pile - a.pile for a in place for b in place if _KEPT < a.pile < b.pile)
    # A 1 and a 2 that lie further apart than the widest gap have other values between them.
    in_order = _IN_ORDER * math.fsum(map(abs, steps)) <= rise <= _WIDEST * values + FITS * len(steps)
    return _Row(along, in_order, min(ends), max(ends), min(_WIDEST, max(_PITCH, rise / values * in_order)))


def _steps(place: Place) -> list[complex]:
    """From each value to each higher one."""
    return [(b.at - a.at) / a.size for a in place for b in place if _KEPT < a.pile < b.pile]


def _sum(numbers: Collection[complex]) -> complex:
    """The same in any order."""
    return complex(math.fsum(number.real for number in numbers), math.fsum(number.imag for number in numbers))
