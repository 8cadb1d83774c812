"""Sticker sheets, for plain paper or labels."""

from dataclasses import dataclass

from rules.cards import Card
from vision.sheets.page import CODE, PAPERS, Captions, Sheets
from vision.tag import MODULES, QUIET_MODULES, text_of

_CAPTION = 3.0
SMALL_CODE = 16.0  # a 720p camera that sees just the mat still gives it 2.6 pixels a module
_WITH_QUIET = (MODULES + 2 * QUIET_MODULES) / MODULES


@dataclass(frozen=True)
class Grid:
    """Cells centred on the paper."""

    paper: str
    columns: int
    rows: int
    width: float
    height: float
    gap: float = 0  # between columns


LABELS = {
    "l7160": Grid("a4", 3, 7, 63.5, 38.1, 2.54),
    "5160": Grid("letter", 3, 10, 66.675, 25.4, 3.175),
}


def stickers_pdf(
    cards: list[Card], captions: Captions, paper: str = "a4", labels: str | None = None, code: float = CODE
) -> bytes:
    cell, (width, height) = code * _WITH_QUIET + 0.6, PAPERS[paper]
    plain = Grid(paper, int((width - 24) // cell), int((height - 30) // (cell + _CAPTION)), cell, cell + _CAPTION)
    grid = LABELS[labels] if labels else plain
    sheets = Sheets(*PAPERS[grid.paper])
    left = (sheets.width - grid.columns * (grid.width + grid.gap) + grid.gap) / 2
    top = (sheets.height + grid.rows * grid.height) / 2
    per_page = grid.columns * grid.rows
    for first in range(0, len(cards), per_page):
        page = cards[first : first + per_page]
        sheets.new_page()
        sheets.ruler(captions, max(6, sheets.height - top - 8), min(sheets.height - 8, top + 5))
        if not labels:
            xs = [left + column * grid.width for column in range(min(len(page), grid.columns) + 1)]
            sheets.cut_marks(xs, [top - row * grid.height for row in range(-(-len(page) // grid.columns) + 1)])
        for n, card in enumerate(page):
            row, column = divmod(n, grid.columns)
            corner = left + column * (grid.width + grid.gap), top - (row + 1) * grid.height
            _sticker(sheets, card, captions, *corner, grid, code)
    return sheets.finished()


def _sticker(sheets: Sheets, card: Card, captions: Captions, x: float, y: float, grid: Grid, code: float) -> None:
    name, copy = captions.faces[card.face], f"{card.copy:02}"
    if grid.height > grid.width:
        sheets.code(text_of(card), x + grid.width / 2, y + grid.height - grid.width / 2, code)
        sheets.text(f"{name} · {copy}", x + grid.width / 2, y + 1, 2.7, grid.width - 2)
        return
    # On a wide label the caption stands on end beside the code, so that the rest can be snipped off.
    square = min(grid.height, code * _WITH_QUIET + 2)
    sheets.code(text_of(card), x + square / 2, y + grid.height / 2, min(code, square / _WITH_QUIET))
    sheets.pen.saveState()
    sheets.pen.translate(x + square + 2.3, y + grid.height / 2)
    sheets.pen.rotate(90)
    sheets.text(f"{name} · {copy}", 0, 0, 2.7, grid.height - 2)
    sheets.pen.restoreState()
