"""Maps of the table, for the page to draw: of what the camera sees, or else of the rows as the game has them.

A map lists pieces by key. The page moves a piece whose key stays, so a series of maps plays as an animation.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from statistics import median
from typing import Any

from device.logbook.notes import on_coarse_grid
from device.table.account.holders import PILES
from device.table.open_table.chart import Chart
from rules.cards import Card, Face
from rules.moves import Flip
from rules.state import Game

Map = dict[str, Any]
NameOf = Callable[[int], dict[str, str]]  # a seat's name and picture
_CARD = 3.2  # a card's side, in widths of its code
_USUAL_SIDE = 5.0  # of a card, in hundredths of the picture's width
_GRID = 5  # the edges lie on multiples of this, so that they seldom move


def seen_map(chart: Chart, game: Game, name_of: NameOf, lit: Collection[Card] = ()) -> Map:
    layout = chart.layout
    side = _CARD * median(sticker.size for sticker in layout.stickers) if layout.stickers else _USUAL_SIDE
    places = {seat: (spot,) for seat, spot in layout.seat_cards} | {seat: at for seat, at in chart.places if at}
    places = {seat: spots for seat, spots in places.items() if seat in game.seats}
    pieces = [
        _piece(f"ground-{seat}-{spot}", "ground", spot, side=1.7 * side, seat=seat)
        for seat, spots in (*places.items(), (0, chart.box))
        for spot in on_coarse_grid(spots)
    ]
    for sticker in sorted(layout.stickers, key=lambda sticker: not sticker.buried):
        card = sticker.card
        marks = {"covered": card in layout.hidden, "doubted": card in chart.doubted, "lit": card in lit}
        tilt = (sticker.angle + 45) % 90 - 45  # so that every number can be read
        pieces.append(_card(str(card), card.face, sticker.spot, side, angle=tilt, **marks))
    middle = _middle([_middle(spots) for spots in places.values()] if len(places) > 1 else [50 + 28j])
    for seat, spots in places.items():
        row = _without_strays(spots, side)
        spot = row[0] if (seat, row[0]) in layout.seat_cards else _beside(row, middle, side)
        pieces.append(_name(game, seat, name_of, spot, narrow=spot.real != _middle(row).real))
    if chart.box:
        pieces.append(_piece("box", "box", _middle(chart.box) + 1j * (_reach(chart.box).imag + side)))
    return {"pieces": pieces}


def framed(maps: list[Map]) -> dict[str, Any]:
    """With edges that hold all of them: left, top, width and height."""
    pieces = [piece for one in maps for piece in one["pieces"]]
    spots = [complex(piece["x"], piece["y"]) for piece in pieces] or [50 + 28j]
    spots += [complex(piece["x"] + piece["side"] / 2 - 6, piece["y"] + 2) for piece in pieces if "flat" in piece]
    middle, reach = _middle(spots), _reach(spots)
    reach = complex(max(reach.real + 7, 25), max(reach.imag + 6, 14))
    left, top = (_GRID * math.floor(edge / _GRID) for edge in ((middle - reach).real, (middle - reach).imag))
    right, bottom = (_GRID * math.ceil(edge / _GRID) for edge in ((middle + reach).real, (middle + reach).imag))
    return {"edges": [left, top, right - left, bottom - top], "maps": maps}


_Slot = tuple[int, Face, int]  # a seat, or 0 for the mat; and which of its cards of that face


def row_maps(before: Game, move: object, after: Game, name_of: NameOf) -> list[Map]:
    """A move in three maps: before it, with its cards lifted to the top, and after it."""
    old, new = _slots(before), _slots(after)
    flipped = [(0, move.card.face, -1)] if isinstance(move, Flip) else []
    moving = [*(slot for slot in old if slot not in new), *flipped]
    lifted = [*(slot for slot in old if not slot[0] and slot in new), *moving]
    between = old | {slot: _on_the_mat(n) for n, slot in enumerate(lifted)}
    # A card that arrives takes the key of one that left, so that the page moves it.
    spare, keys = list(moving), {}
    for slot in (slot for slot in new if slot not in old):
        keys[slot] = next((other for other in spare if other[1] is slot[1]), slot)
        spare = [other for other in spare if other != keys[slot]]
    lit = {*(flipped or moving), *(() if flipped else keys.values())}
    arrived = {keys.get(slot, slot): spot for slot, spot in new.items()}

    def drawn(slots: Mapping[_Slot, complex], game: Game) -> Map:
        seats = range(1, len(game.players) + 1)
        rows = [_piece(f"ground-{seat}", "ground", _spot(seat, 4) + 1j, side=84, flat=13, seat=seat) for seat in seats]
        cards = [_card(str(slot), slot[1], spot, 8, lit=slot in lit) for slot, spot in slots.items()]
        names = [_name(game, seat, name_of, _spot(seat, -1.5) + 1j, narrow=True) for seat in seats]
        return {"pieces": rows + cards + names}

    return [drawn(old, before), drawn(between, before), drawn(arrived, after)]


def _slots(game: Game) -> dict[_Slot, complex]:
    slots = {(0, face, game.unplaced[:n].count(face)): _on_the_mat(n) for n, face in enumerate(game.unplaced)}
    for seat, player in enumerate(game.players, 1):
        stacks = [[Face(f"{colour}{value}") for colour in stack] for value, stack in enumerate(player.row, 1)]
        stacks += [[face] * getattr(player, count) for face, count in PILES.items()]
        for column, stack in enumerate(stacks):
            for n, face in enumerate(stack):
                slots[seat, face, stack[:n].count(face)] = _spot(seat, column) + min(n, 3) * (0.2 + 1.1j)
    return slots


def _spot(seat: int, column: float) -> complex:
    return complex(24 + 9 * column, 5 + 14 * seat)


def _on_the_mat(n: int) -> complex:
    return complex(28 + 9 * (n % 8) + n // 8, 6)


def _name(game: Game, seat: int, name_of: NameOf, spot: complex, narrow: bool) -> dict[str, Any]:
    score = {"mega_peas": game.player(seat).mega_peas, "on_turn": seat == game.turn and not game.over}
    return _piece(f"name-{seat}", "name", spot, seat=seat, narrow=narrow, **name_of(seat), **score)


def _card(key: str, face: Face, spot: complex, side: float, **marks: Any) -> dict[str, Any]:
    return _piece(key, "card", spot, face=face, side=round(side, 1), **marks)


def _piece(key: str, kind: str, spot: complex, **more: Any) -> dict[str, Any]:
    return {"key": key, "kind": kind, "x": round(spot.real, 1), "y": round(spot.imag, 1), **more}


def _without_strays(spots: tuple[complex, ...], side: float) -> tuple[complex, ...]:
    """Those within a row's reach of the one that is nearest to all the others."""
    heart = min(on_coarse_grid(spots), key=lambda spot: sum(abs(spot - other) for other in spots))
    return tuple(spot for spot in spots if abs(spot - heart) <= 4 * side + 2)


def _beside(spots: tuple[complex, ...], middle: complex, side: float) -> complex:
    """Where a place's name goes: along its row, on the side where its player sits."""
    centre, reach = _middle(spots), _reach(spots)
    outward = centre - middle
    if reach.real > reach.imag or (reach.real == reach.imag and abs(outward.imag) > abs(outward.real)):
        return centre + 1j * math.copysign(reach.imag + side / 2 + 3.5, outward.imag)
    return centre + math.copysign(reach.real + side / 2 + 7, outward.real)


def _middle(spots: Iterable[complex]) -> complex:
    xs, ys = zip(*((spot.real, spot.imag) for spot in spots), strict=True)
    return complex(min(xs) + max(xs), min(ys) + max(ys)) / 2


def _reach(spots: Collection[complex]) -> complex:
    """Half the width and half the height that they take up."""
    return complex(max(spot.real for spot in spots), max(spot.imag for spot in spots)) - _middle(spots)
