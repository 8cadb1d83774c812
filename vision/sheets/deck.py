"""A deck of our own design with the codes built in, and its mega-pea tokens."""

from reportlab.lib.colors import Color, HexColor, black, white

from rules.cards import Card, Face
from vision.sheets.page import PAPERS, Sheets, Words
from vision.tag import text_of

_SIDE = 62.0
_COLUMNS, _ROWS = 3, 4
_TOKENS = 14  # as many series as a deck can make
_PEA, _DARK, _RED = HexColor("#8fd14f"), HexColor("#1f5e23"), HexColor("#c62828")
_PALE_GREEN, _PALE_RED, _GOLD = HexColor("#e9f7dc"), HexColor("#fde6e2"), HexColor("#ffd23f")
_SPECIAL = {
    Face.MASH: HexColor("#a07800"),
    Face.THIEF: HexColor("#37474f"),
    Face.BAD_LUCK: HexColor("#6a3d9a"),
    Face.BONUS: HexColor("#1565c0"),
}


def deck_pdf(cards: list[Card], words: Words, paper: str = "a4") -> bytes:
    sheets = Sheets(*PAPERS[paper])
    left, top = (sheets.width - _COLUMNS * _SIDE) / 2, (sheets.height + _ROWS * _SIDE) / 2
    cells: list[Card | int] = [*cards, *(min(4, _TOKENS - done) for done in range(0, _TOKENS, 4))]
    for n, cell in enumerate(cells):
        row, column = divmod(n % (_COLUMNS * _ROWS), _COLUMNS)
        if row == column == 0:
            sheets.new_page()
            sheets.ruler(words, sheets.height - top - 8, top + 5)
            xs = [left + step * _SIDE for step in range(_COLUMNS + 1)]
            sheets.cut_marks(xs, [top - step * _SIDE for step in range(_ROWS + 1)])
        sheets.pen.saveState()
        sheets.pen.translate(left + column * _SIDE, top - (row + 1) * _SIDE)
        if isinstance(cell, Card):
            _card(sheets, cell, words)
        else:
            for x, y in ((16, 46), (46, 46), (16, 16), (46, 16))[:cell]:
                _token(sheets, x, y)
        sheets.pen.restoreState()
    return sheets.finished()


def _paint(sheets: Sheets, fill: Color, stroke: Color = _DARK, width: float = 0.5) -> None:
    sheets.pen.setFillColor(fill)
    sheets.pen.setStrokeColor(stroke)
    sheets.pen.setLineWidth(width)


def _shape(sheets: Sheets, *corners: tuple[float, float]) -> None:
    path = sheets.pen.beginPath()
    path.moveTo(*corners[0])
    for corner in corners[1:]:
        path.lineTo(*corner)
    path.close()
    sheets.pen.drawPath(path, fill=1)


def _card(sheets: Sheets, card: Card, words: Words) -> None:
    """A green has a thin round frame and a round badge; a red a thick square frame and a shield."""
    pen, face = sheets.pen, card.face
    colour = _SPECIAL.get(face, _RED if face.red else _DARK)
    _paint(sheets, _PALE_RED if face.red else _PALE_GREEN if face.green else white, colour, 2.2 if face.red else 0.7)
    pen.roundRect(2.5, 2.5, _SIDE - 5, _SIDE - 5, 0 if face.red else 4.5, fill=1)
    pen.setFillColor(white)
    pen.rect(29.9, 29.9, 27.8, 27.8, stroke=0, fill=1)
    sheets.code(text_of(card), 43.8, 43.8)
    if face.points:
        _paint(sheets, colour if face.red else white, colour, 0.8)
        if face.red:
            _shape(sheets, (7, 55), (27, 55), (27, 39), (17, 30.5), (7, 39))
        else:
            pen.circle(17, 44, 10.5, fill=1)
        pen.setFillColor(white if face.red else colour)
        sheets.text(str(face.points), 17, 38, 18, 20, bold=True)
        for n in range(face.points):  # in threes, so that they can be taken in at a glance
            in_line = min(3, face.points - n // 3 * 3)
            y = 16.5 if face.points <= 3 else 22.7 - n // 3 * 12
            _pea(sheets, 31 + (n % 3 - (in_line - 1) / 2) * 14, y, 5.4)
        return
    _special(sheets, face, colour)
    pen.setFillColor(colour)
    sheets.text(words.faces[face], 31, 13, 10, 50, bold=True)


def _pea(sheets: Sheets, x: float, y: float, radius: float, glad: bool = True) -> None:
    pen, unit = sheets.pen, radius / 5
    _paint(sheets, _PEA, _DARK, 0.4 * unit)
    pen.circle(x, y, radius, fill=1)
    mouth = y - (2.8 if glad else 5) * unit
    pen.arc(x - 2.2 * unit, mouth, x + 2.2 * unit, mouth + 3.6 * unit, 200 if glad else 20, 140)
    pen.setFillColor(_DARK)
    for side in (-1, 1):
        pen.circle(x + side * 1.7 * unit, y + unit, 0.6 * unit, stroke=0, fill=1)


def _special(sheets: Sheets, face: Face, colour: Color) -> None:
    pen = sheets.pen
    if face is Face.MASH:
        _paint(sheets, _PEA)
        for x, y, radius in ((17, 46, 5.5), (11, 42.5, 4), (23, 42.5, 4)):
            pen.circle(x, y, radius, fill=1)
        _paint(sheets, _GOLD, colour)
        pen.wedge(5.5, 31, 28.5, 53, 180, 180, fill=1)
    elif face is Face.THIEF:
        _pea(sheets, 17, 43, 10.5)
        _paint(sheets, black, black)
        pen.roundRect(6.5, 42.3, 21, 5.6, 2.5, fill=1)
        pen.setFillColor(white)
        for eye in (13.4, 20.6):
            pen.circle(eye, 45.1, 1.8, fill=1)
    elif face is Face.BAD_LUCK:
        _pea(sheets, 17, 37.5, 7.5, glad=False)
        _paint(sheets, colour, colour)
        for x, y, radius in ((11, 51.5, 3), (17, 53, 4), (23, 51.5, 3)):
            pen.circle(x, y, radius, fill=1)
        pen.lines([(x, 48, x - 1, 45.5) for x in (11, 15, 19, 23)])
    else:
        _pea(sheets, 17, 48.5, 7)
        pen.setFillColor(colour)
        sheets.text("+3", 17, 30, 13, 22, bold=True)


def _token(sheets: Sheets, x: float, y: float) -> None:
    _paint(sheets, _GOLD)
    sheets.pen.circle(x, y, 14, fill=1)
    _pea(sheets, x, y - 3, 8.5)
    _paint(sheets, HexColor("#ff9800"))
    crown = ((-5, 4), (-6.5, 10.5), (-2.7, 7.8), (0, 12), (2.7, 7.8), (6.5, 10.5), (5, 4))
    _shape(sheets, *((x + across, y + up) for across, up in crown))
