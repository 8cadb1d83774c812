"""The mat: a sheet whose corner marks tell the camera where to look."""

from vision.sheets.art import paint
from vision.sheets.page import PAPERS, Captions, Sheets
from vision.tag import MAT_MARKS

_INSET = 20.0


def mat_pdf(captions: Captions, paper: str = "a4") -> bytes:
    sheets = Sheets(*PAPERS[paper][::-1])
    sheets.new_page()
    right, top = sheets.width - _INSET, sheets.height - _INSET
    for mark, corner in zip(MAT_MARKS, ((_INSET, top), (right, top), (right, _INSET), (_INSET, _INSET)), strict=True):
        sheets.code(mark, *corner)
    sheets.ruler(captions, 10, sheets.height - 13)
    sheets.pen.setFillColor("#1f5e23")  # dark and coarse, for a camera to focus on
    sheets.text("Guisantes", sheets.width / 2, sheets.height / 2 - 24, 26, sheets.width, bold=True)
    paint(sheets.pen, "pea", sheets.width / 2, sheets.height / 2 + 22, 40)
    return sheets.finished()
