"""Paint the pictures of art.svg, which the page also shows, on a sheet."""

from io import BytesIO
from pathlib import Path

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.pdfgen.canvas import Canvas

ART = Path(__file__).with_name("art.svg")


def paint(pen: Canvas, name: str, x: float, y: float, side: float) -> None:
    """Centred on x, y. A PDF holds each picture once, as a form of side 1, however many cards show it."""
    if not pen.hasForm(name):
        drawing = _drawing(name)
        pen.beginForm(name, -1, -1, 2, 2)  # with a margin, since a line may reach over the picture's edge
        pen.scale(1 / drawing.width, 1 / drawing.height)
        renderPDF.draw(drawing, pen, 0, 0)
        pen.endForm()
    pen.saveState()
    pen.transform(side, 0, 0, side, x - side / 2, y - side / 2)
    pen.doForm(name)
    pen.restoreState()


def _drawing(name: str) -> Drawing:
    from svglib.svglib import svg2rlg  # it loads lxml, which a companion that prints nothing can do without

    size = 'width="100" height="100"'
    svg = f'<svg {size} viewBox="0 0 100 100"><defs>{ART.read_text()}</defs><use href="#{name}" {size}/></svg>'
    drawing = svg2rlg(BytesIO(svg.encode()))
    assert drawing is not None
    return drawing
