"""Read one photo of a whole table: find the rows, and give each to the seat card that lies by it.

A row is point cards that lie square to one line, with their values rising along it. Long rows near a seat card are
given out first. Piles go to the row that they lie beside or behind, and every other card is the centre's.

For example, Ana's 4 and 6 lie in line with Luis's 1, 2 and 3. His three cards make the best row, so her two are left
for her seat card, although her 6 is next to his 1. Lengths are in widths of a code; a card is about three wide.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from vision.geometry import Code, Picture
from vision.plane import Plane
from vision.reading.photo import read_photo
from vision.snapshot import Snapshot
from vision.tag import card_of, is_sticker, seat_of

CENTRE = 0  # instead of a seat
_ASKEW = math.radians(22)  # a card that is turned further than this from a row is not in it
_PITCH, _WIDEST_PITCH = 3.7, 4.6  # from one value to the next
_CORNERS = 2.2  # by which stickers in different corners of their cards, and an unsteady hand, may be off
_FAN = 4.5  # how far a fanned stack reaches out of its row
_HALF_A_ROW = 2.5 * _PITCH
_SIDEWAYS, _AHEAD = 14.0, 13.0  # the furthest that a row's middle lies from its seat card, along and across
_USUALLY_AHEAD, _LONE_AHEAD = 4.2, 8.5  # a lone card further in than this, and than the rows, is a flip


class _Sticker(NamedTuple):
    code: Code
    at: complex
    right: complex  # one long
    value: int  # 0 unless it is on a point card


class _Row(NamedTuple):
    middle: complex  # between the spots of the 3 and the 4
    along: complex  # one long; the values rise that way
    stickers: tuple[_Sticker, ...] = ()


def snapshot(picture: Picture) -> Snapshot:
    codes = read_photo(picture)
    cards = {
        seat: tuple(filter(None, (card_of(code.text) for code in there))) for seat, there in by_seat(codes).items()
    }
    centre = cards.pop(CENTRE)
    return Snapshot(cards, centre, _cut_off(codes, picture) if cards else ())


def by_seat(codes: Sequence[Code]) -> dict[int, list[Code]]:
    """The cards' stickers of each seat whose seat card shows, and last those of the centre."""
    if not any(seat_of(code.text) for code in codes):
        return {CENTRE: list({code.text: code for code in codes if card_of(code.text)}.values())}
    _, seat_cards, cards = _on_the_table(codes)
    rows = _rows(seat_cards, cards)
    found: dict[int, list[Code]] = {seat: [] for seat in (*sorted(rows), CENTRE)}
    for card in cards:
        if card.value:
            seat = next((seat for seat, row in rows.items() if card in row.stickers), CENTRE)
        else:
            beside = (seat for seat, row in rows.items() if _is_beside(card, row, seat_cards[seat]))
            seat = min(beside, key=lambda seat: abs(card.at - rows[seat].middle), default=CENTRE)
        found[seat].append(card.code)
    return found


def _cut_off(codes: Sequence[Code], picture: Picture) -> tuple[int, ...]:
    """The seats whose rows reach beyond the picture."""
    (height, width), (plane, seat_cards, cards) = picture.shape, _on_the_table(codes)
    ends = {
        seat: [plane.pixel(row.middle + way * _HALF_A_ROW * row.along) for way in (-1, 1)]
        for seat, row in sorted(_rows(seat_cards, cards).items())
    }
    return tuple(seat for seat in ends if not all(0 <= x <= width and 0 <= y <= height for x, y in ends[seat]))


def _on_the_table(codes: Sequence[Code]) -> tuple[Plane, dict[int, _Sticker], list[_Sticker]]:
    """The seat cards by their seats, and the other cards."""
    ours = list({code.text: code for code in codes if is_sticker(code.text)}.values())
    plane, seat_cards, cards = Plane.under(ours), {}, []
    for code, pose in zip(ours, plane.poses([code.quad for code in ours]), strict=True):
        if card := card_of(code.text):
            cards.append(_Sticker(code, *pose, card.face.points))
        elif seat := seat_of(code.text):
            seat_cards[seat] = _Sticker(code, *pose, 0)
    return plane, seat_cards, cards


def _rows(seat_cards: dict[int, _Sticker], cards: list[_Sticker]) -> dict[int, _Row]:
    """A seat without point cards has an empty row just ahead of its seat card."""
    rows, loose = dict[int, _Row](), [card for card in cards if card.value]
    while True:
        depths = (abs(((row.middle - seat_cards[seat].at) / row.along).imag) for seat, row in rows.items())
        lone_ahead = max(_LONE_AHEAD, max(depths, default=0) + _CORNERS)
        fits = [
            (fit, seat, row)
            for row in _possible_rows(loose)
            for seat in sorted(seat_cards.keys() - rows.keys())
            if (fit := _fit(row, seat_cards[seat], rows.values(), lone_ahead)) is not None
        ]
        if not fits:
            break
        _, seat, best = max(fits, key=lambda entry: entry[0])
        rows[seat], loose = best, [card for card in loose if card not in best.stickers]
    empty = {seat: _Row(card.at - 1j * _USUALLY_AHEAD * card.right, card.right) for seat, card in seat_cards.items()}
    return empty | rows


def _possible_rows(cards: list[_Sticker]) -> Iterator[_Row]:
    """Those that begin at each card, and run along each of its edges."""
    for first in cards:
        square = [card for card in cards if abs(_turn(first.right, card.right)) < _ASKEW]
        turns = [_turn(first.right, card.right) for card in square if abs(card.at - first.at) < 6 * _WIDEST_PITCH]
        for quarter, out_of_line in product((1, 1j, -1, -1j), (_CORNERS, _FAN)):
            along = first.right * quarter * cmath.rect(1, sum(turns) / len(turns))
            stacks = [first]
            for card in sorted(square, key=lambda card: (card.at / along).real):
                step, rise = (card.at - stacks[-1].at) / along, card.value - stacks[-1].value
                if rise > 0 and abs(step.imag) < out_of_line and 1 < step.real < rise * _WIDEST_PITCH + _CORNERS:
                    stacks.append(card)
            middle = sum(card.at + (3.5 - card.value) * _PITCH * along for card in stacks) / len(stacks)
            yield _Row(middle, along, tuple(card for card in square if any(_fanned(card, s, along) for s in stacks)))


def _fanned(card: _Sticker, other: _Sticker, along: complex) -> bool:
    step = (card.at - other.at) / along
    return card.value == other.value and abs(step.real) < _CORNERS + 0.5 and abs(step.imag) < _FAN + _CORNERS / 2


def _fit(row: _Row, seat_card: _Sticker, other_rows: Iterable[_Row], lone_ahead: float) -> float | None:
    """How well a row suits a seat card: its values, less its distance. None if it cannot be that player's."""
    off, values = (row.middle - seat_card.at) / row.along, len({card.value for card in row.stickers})
    square = any(abs(_turn(row.along, other)) < _ASKEW for other in (seat_card.right, *(r.along for r in other_rows)))
    if abs(off.real) > _SIDEWAYS or abs(off.imag) > _AHEAD:
        return None
    if values == 1 and not (square and abs(off.imag) < lone_ahead):
        return None
    lone = 0.25 * (values == 1)  # it may be read in any direction, so it nearly always fits well
    return values - lone - 0.13 * abs(off.real) - 0.05 * abs(abs(off.imag) - _USUALLY_AHEAD)


def _is_beside(card: _Sticker, row: _Row, seat_card: _Sticker) -> bool:
    """Whether a pile lies in line with a row, or on its seat card's side."""
    off, seat = ((sticker.at - row.middle) / row.along for sticker in (card, seat_card))
    behind = off.imag * math.copysign(1, seat.imag)
    near = abs(off.real) < _SIDEWAYS + _PITCH or abs(off.real - seat.real) < _HALF_A_ROW
    return near and -_CORNERS < behind < abs(seat.imag) + 2 * _PITCH


def _turn(start: complex, end: complex) -> float:
    """The angle between two squares, whichever way up each is."""
    return cmath.phase((end / start) ** 4) / 4
