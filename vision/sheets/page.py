"""What all printed sheets share: paper, captions, codes and the ruler."""

from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from rules.cards import Face
from vision.tag import MODULES, modules

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CODE = 20.0  # without its quiet zone


@dataclass(frozen=True)
class Captions:
    faces: Mapping[Face, str]
    ruler: str  # how to check the print's scale
    how: str  # what to do with the sheet


class Sheets:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._file = BytesIO()
        self.pen = Canvas(self._file, (width * mm, height * mm), invariant=True)
        self.pen.setTitle("Guisantes")
        self.pen.setViewerPreference("PrintScaling", "None")
        self._pages = 0

    def new_page(self) -> None:
        if self._pages:
            self.pen.showPage()
        self._pages += 1
        self.pen.scale(mm, mm)
        self.pen.setLineWidth(0.15)

    def finished(self) -> bytes:
        self.pen.save()
        return self._file.getvalue()

    def text(self, text: str, x: float, y: float, size: float, width: float, bold: bool = False) -> None:
        """Centred on x, and made smaller if it is wider than `width`."""
        font = "Helvetica-Bold" if bold else "Helvetica"
        self.pen.setFont(font, min(size, width / self.pen.stringWidth(text, font, 1)))
        self.pen.drawCentredString(x, y, text)

    def code(self, text: str, x: float, y: float, side: float = CODE) -> None:
        """Centred on x, y. One path, so that no seams show between modules."""
        step, path = side / MODULES, self.pen.beginPath()
        for down, row in enumerate(modules(text), 1):
            left = x - side / 2
            for dark, run in groupby(row):
                width = step * len(list(run))
                if dark:
                    path.rect(left, y + side / 2 - down * step, width, step)
                left += width
        self.pen.setFillGray(0)
        self.pen.drawPath(path, stroke=0, fill=1)

    def ruler(self, captions: Captions, bottom: float, top: float) -> None:
        """A 100 mm ruler at height `bottom`, and the instructions at height `top`."""
        left = self.width / 2 - 90
        self.pen.setFillGray(0)
        self.pen.setStrokeGray(0)
        self.pen.line(left, bottom, left + 100, bottom)
        self.pen.lines([(left + n, bottom, left + n, bottom + (1.5 if n % 50 else 3)) for n in range(0, 101, 10)])
        self.text(captions.ruler, left + 143, bottom + 0.3, 2.8, 82)
        self.text(captions.how, self.width / 2, top, 3, self.width - 24)

    def cut_marks(self, xs: list[float], ys: list[float]) -> None:
        self.pen.setStrokeGray(0.7)
        self.pen.lines([(x, min(ys) - 2, x, max(ys) + 2) for x in xs])
        self.pen.lines([(min(xs) - 2, y, max(xs) + 2, y) for y in ys])
