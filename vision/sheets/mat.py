"""The mat: a sheet whose corner marks tell the camera where to look."""

from vision.sheets.page import PAPERS, Sheets, Words
from vision.tag import MAT_MARKS

_INSET = 20.0


def mat_pdf(words: Words, paper: str = "a4") -> bytes:
    sheets = Sheets(*PAPERS[paper][::-1])
    sheets.new_page()
    right, top = sheets.width - _INSET, sheets.height - _INSET
    for mark, corner in zip(MAT_MARKS, ((_INSET, top), (right, top), (right, _INSET), (_INSET, _INSET)), strict=True):
        sheets.code(mark, *corner)
    sheets.ruler(words, 10, sheets.height - 13)
    sheets.pen.setFillColorRGB(0.82, 0.92, 0.78)
    sheets.text("Guisantes", sheets.width / 2, sheets.height / 2 - 9, 30, sheets.width, bold=True)
    return sheets.finished()
