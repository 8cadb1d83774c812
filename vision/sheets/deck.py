"""A deck of our own design with the codes built in, its seat cards and its mega-pea tokens."""

from collections.abc import Callable, Sequence
from functools import partial

from reportlab.lib.colors import Color, HexColor, white

from rules.cards import Card, Face
from vision.sheets.art import paint
from vision.sheets.page import PAPERS, Captions, Sheets
from vision.tag import SEAT_MARKS, text_of

_SIDE = 62.0
_COLUMNS, _ROWS = 3, 4
_TOKENS = 14  # as many series as a deck can make
_DARK, _RED = HexColor("#1f5e23"), HexColor("#c62828")
_PALE_GREEN, _PALE_RED = HexColor("#e9f7dc"), HexColor("#fde6e2")
_SPECIAL = {
    Face.MASH: HexColor("#a07800"),
    Face.THIEF: HexColor("#37474f"),
    Face.BAD_LUCK: HexColor("#6a3d9a"),
    Face.BONUS: HexColor("#1565c0"),
}
_SEATS = {"cat": "#c46a12", "rabbit": "#c2527a", "fish": "#1a76b8", "frog": "#12805f", "owl": "#7a4f2c"}

_Cell = Callable[[Sheets, Captions], None]  # draws one square, from its bottom left


def deck_pdf(cards: list[Card], captions: Captions, paper: str = "a4", backs: bool = False) -> bytes:
    """With `backs`, every second page is the back of the one before, for a sheet turned on its long edge."""
    tokens = [partial(_tokens, min(4, _TOKENS - done)) for done in range(0, _TOKENS, 4)]
    cells: list[_Cell] = [*(partial(_card, card) for card in cards), *_seat_cards(), *tokens]
    return _pdf(cells, captions, paper, len(cards) if backs else 0)


def seats_pdf(captions: Captions, paper: str = "a4") -> bytes:
    return _pdf(_seat_cards(), captions, paper)


def _pdf(cells: Sequence[_Cell], captions: Captions, paper: str, backed: int = 0) -> bytes:
    sheets, per_page = Sheets(*PAPERS[paper]), _COLUMNS * _ROWS
    left, top = (sheets.width - _COLUMNS * _SIDE) / 2, (sheets.height + _ROWS * _SIDE) / 2

    def lay_out(page: Sequence[_Cell], mirrored: bool = False) -> None:
        for n, cell in enumerate(page):
            row, column = divmod(n, _COLUMNS)
            sheets.pen.saveState()
            sheets.pen.translate(
                left + (_COLUMNS - 1 - column if mirrored else column) * _SIDE, top - (row + 1) * _SIDE
            )
            cell(sheets, captions)
            sheets.pen.restoreState()

    for first in range(0, len(cells), per_page):
        page = cells[first : first + per_page]
        sheets.new_page()
        sheets.ruler(captions, sheets.height - top - 8, top + 5)
        xs = [left + step * _SIDE for step in range(_COLUMNS + 1)]
        sheets.cut_marks(xs, [top - step * _SIDE for step in range(-(-len(page) // _COLUMNS) + 1)])
        lay_out(page)
        if backed:
            sheets.new_page()
            lay_out([_back] * min(per_page, backed - first), mirrored=True)
    return sheets.finished()


def _frame(sheets: Sheets, fill: Color, stroke: Color, width: float, radius: float) -> None:
    sheets.pen.setFillColor(fill)
    sheets.pen.setStrokeColor(stroke)
    sheets.pen.setLineWidth(width)
    sheets.pen.roundRect(2.5, 2.5, _SIDE - 5, _SIDE - 5, radius, fill=1)


def _card(card: Card, sheets: Sheets, captions: Captions) -> None:
    """A green has a thin round frame and a round badge; a red a thick square frame and a shield."""
    pen, face = sheets.pen, card.face
    colour = _SPECIAL.get(face, _RED if face.red else _DARK)
    if face.red:
        _frame(sheets, _PALE_RED, colour, 2.2, 0)
    else:
        _frame(sheets, _PALE_GREEN if face.green else white, colour, 0.7, 4.5)
    pen.setFillColor(white)
    pen.rect(29.9, 29.9, 27.8, 27.8, stroke=0, fill=1)
    sheets.code(text_of(card), 43.8, 43.8)
    paint(pen, "red" if face.red else "green" if face.green else face.value, 17, 43.5, 23.5)
    pen.setFillColor(white if face.red else colour)
    if not face.points:
        sheets.text(captions.faces[face], 31, 13, 10, 50, bold=True)
        return
    sheets.text(str(face.points), 17, 39 if face.red else 37.2, 18, 20, bold=True)
    for n in range(face.points):  # in threes, so that they can be taken in at a glance
        in_line = min(3, face.points - n // 3 * 3)
        y = 16.5 if face.points <= 3 else 22.7 - n // 3 * 12
        paint(pen, "pea", 31 + (n % 3 - (in_line - 1) / 2) * 14, y, 11.6)


def _seat_cards() -> list[_Cell]:
    return [partial(_seat_card, seat, animal) for seat, animal in enumerate(_SEATS)]


def _seat_card(index: int, animal: str, sheets: Sheets, captions: Captions) -> None:
    """The code stands upright in the middle of its width, so it tells the camera where its player sits and faces."""
    colour = HexColor(_SEATS[animal])
    _frame(sheets, white, colour, 1.6, 12)
    paint(sheets.pen, animal, 31, 45, 25)
    sheets.code(SEAT_MARKS[index], 31, 18)
    sheets.pen.setFillColor(colour)
    for x in (10.3, _SIDE - 10.3):
        sheets.text(str(index + 1), x, 14, 11, 10, bold=True)


def _tokens(count: int, sheets: Sheets, _: Captions) -> None:
    for x, y in ((16, 46), (46, 46), (16, 16), (46, 16))[:count]:
        paint(sheets.pen, "mega", x, y, 28.5)


def _back(sheets: Sheets, _: Captions) -> None:
    """Without a frame, since a home printer sets the two sides a millimetre or two apart."""
    sheets.pen.setFillColor(HexColor("#2f7d35"))
    sheets.pen.rect(-2, -2, _SIDE + 4, _SIDE + 4, stroke=0, fill=1)
    paint(sheets.pen, "pea", 31, 31, 26)
    for x in (12, 50):
        for y in (12, 50):
            paint(sheets.pen, "ball", x, y, 8)
