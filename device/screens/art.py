"""The picture in the middle of a screen."""

from itertools import groupby

from PIL import Image, ImageDraw, ImageOps

from device.dialogue.screen import Art, Icon, Link, Pile, Scores, Seat, Sides, Stacks, Strip
from device.screens.symbols import CARD, ICON, above, beside, drawn, point_card, slot
from device.screens.type import LARGE, SMALL, lettering
from vision.mat import THUMBNAIL, Sight

WIDTH, HEIGHT = 128, 64
_NARROW = (13, 18)  # a card in a swap or a pile
_LINK_QUIET = 2  # modules; all that the screen's height allows


def drawn_art(art: Art) -> Image.Image:
    match art:
        case Strip(symbols):
            parts = [drawn(symbol) for symbol in symbols]
            return beside(parts, min(4, (WIDTH - sum(part.width for part in parts)) // max(1, len(parts) - 1)))
        case Stacks(row, marked):
            return beside([_stack(value, stack, value in marked) for value, stack in enumerate(row, 1)], 1)
        case Pile(value, stack):
            return _pile(value, stack)
        case Sides(sides, totals):
            return above([_side(seat, values, totals) for seat, values in sides], 2)
        case Scores(scores):
            return _scores(scores)
        case Link(url):
            return _link(url)
        case Sight():
            return _sight(art)


def _stack(value: int, stack: str, marked: bool) -> Image.Image:
    """The top card, and how many there are. A small shield shows a red hidden under greens."""
    cell = Image.new("1", (20, 32))
    pen, top = ImageDraw.Draw(cell), (CARD[0], 19)
    cell.paste(point_card(value, stack[-1] == "r", top) if stack else slot(top), (1, 0))
    hidden_red = "r" in stack and stack[-1] == "g"
    if len(stack) > 1:
        count = lettering(str(len(stack)) if hidden_red or len(stack) > 99 else f"×{len(stack)}", SMALL)
        cell.paste(count, (max(0, (20 - count.width + 7 * hidden_red) // 2), 19))
    if hidden_red and len(stack) < 100:
        pen.polygon([(0, 22), (4, 22), (4, 26), (2, 28), (0, 26)], 1)
    if marked:
        pen.rectangle((0, 30, 19, 31), 1)
        if len(stack) < 2:
            pen.polygon([(9, 22), (10, 22), (15, 27), (4, 27)], 1)
    return cell


def _pile(value: int, stack: str) -> Image.Image:
    """From the bottom on the left to the top on the right."""
    if not stack:
        return slot(CARD)
    shown = stack if len(stack) <= 9 else stack[-6:]
    more = [lettering(f"{len(stack) - len(shown)}+", LARGE)] if shown != stack else []
    return beside([*more, *(point_card(value, card == "r", (13, 22)) for card in shown)], 1)


def _side(seat: Seat, values: tuple[int, ...], totals: bool) -> Image.Image:
    line = Image.new("1", (WIDTH, _NARROW[1]))
    line.paste(drawn(seat), (0, 1))
    total = lettering(f"={sum(values) if totals else '?'}" if values else "", LARGE)
    line.paste(total, (WIDTH - total.width, 2))
    cards = [point_card(value, False, _NARROW) for value in sorted(values)]
    plus = lettering("+", SMALL)
    grouped = " ".join(f"{len(list(same))}×{value}" for value, same in groupby(sorted(values)))
    ways = (
        beside([part for card in cards for part in (plus, card)][1:] or [slot(_NARROW)], 1),
        beside(cards, 1),
        lettering(grouped, SMALL),
        beside([drawn(Icon("deck")), lettering(f"×{len(values)}", LARGE)], 2),
    )
    way = next(way for way in ways if way.width <= WIDTH - ICON - 4 - total.width)
    line.paste(way, (ICON + 3, (line.height - way.height) // 2))
    return line


def _scores(scores: tuple[tuple[Seat, int, int], ...]) -> Image.Image:
    """Each seat over its mega-peas, with its mash in small type."""
    columns = []
    for seat, peas, mash in scores:
        counts = [lettering(str(peas), LARGE), lettering(f"·{mash}", SMALL)]
        ways = (beside(counts, 0), beside([lettering(f"{peas}·{mash}", SMALL)], 0), counts[0])
        way = next((way for way in ways if way.width < WIDTH // len(scores)), counts[0])
        column = Image.new("1", (WIDTH // len(scores), 2 * ICON + 2))
        column.paste(drawn(seat), ((column.width - ICON) // 2, 0))
        column.paste(way, ((column.width - way.width) // 2, column.height - way.height))
        columns.append(column)
    return beside(columns, 0)


def _link(url: str) -> Image.Image:
    import segno

    rows = [list(row) for row in segno.make(url, error="l", micro=False).matrix]
    code = Image.frombytes("L", (len(rows), len(rows)), bytes(255 * (not dark) for row in rows for dark in row))
    scale = max(1, (HEIGHT - 2 * _LINK_QUIET) // code.width)
    code = code.resize((code.width * scale,) * 2, Image.Resampling.NEAREST)
    return ImageOps.expand(code, (HEIGHT - code.height) // 2, 255).convert("1")


def _sight(sight: Sight) -> Image.Image:
    view = Image.new("1", THUMBNAIL)
    if sight.thumbnail:
        view = ImageOps.autocontrast(Image.frombytes("L", THUMBNAIL, sight.thumbnail)).convert("1")
    pen = ImageDraw.Draw(view)
    pen.rectangle((0, 0, view.width - 1, view.height - 1), outline=1)
    for x, y in sight.spots:
        pen.rectangle((x - 3, y - 3, x + 3, y + 3), 1, 0)
    read = beside([drawn(Icon("deck")), lettering(f"×{sight.stickers}", LARGE)], 2)
    return beside([view, above([read, *([drawn(Icon("tick"))] if sight.bounded else [])], 2)], 6)
