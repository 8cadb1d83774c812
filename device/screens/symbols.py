"""Small pictures: icons, seats and cards."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

from device.dialogue.screen import Icon, Seat, Symbol
from device.screens.type import LARGE, lettering
from rules.cards import Face

ICON = 16
CARD = (18, 22)
_SEAT_PICTURES = ("cat", "rabbit", "fish", "frog", "owl")


@cache
def icons() -> dict[str, Image.Image]:
    found = {}
    for group in (Path(__file__).parent / "pictures.txt").read_text().split("\n\n")[1:]:
        names, *rows = (line.split() for line in group.splitlines())
        for name, *lines in zip(names, *rows, strict=True):
            pixels = bytes(255 * (pixel == "#") for line in lines for pixel in line)
            found[name] = Image.frombytes("L", (ICON, ICON), pixels).convert("1")
    return found


def picture_name(seat: Seat) -> str:
    return "robot" if seat.robot else _SEAT_PICTURES[seat.number - 1]


def drawn(symbol: Symbol, small: bool = False) -> Image.Image:
    """`small` keeps a card to an icon's height."""
    match symbol:
        case Icon("flip"):
            return _face_down((ICON, ICON) if small else CARD)
        case Icon(name):
            return icons()[name]
        case Seat():
            return icons()[picture_name(symbol)]
        case Face() if symbol.points:
            return point_card(symbol.points, symbol.red, (ICON, ICON) if small else CARD)
        case Face():
            return icons()[symbol.value]
    return lettering(symbol, LARGE)


@cache
def point_card(value: int, red: bool, size: tuple[int, int]) -> Image.Image:
    """A green is hollow and round. A red is a solid shield."""
    card = Image.new("1", size)
    pen, right, bottom = ImageDraw.Draw(card), size[0] - 1, size[1] - 1
    if red:
        point = size[1] // 4
        pen.polygon(
            [
                (0, 0),
                (right, 0),
                (right, bottom - point),
                (right / 2 + 0.5, bottom),
                (right / 2, bottom),
                (0, bottom - point),
            ],
            1,
        )
    else:
        pen.rounded_rectangle((0, 0, right, bottom), 4, outline=1)
    digit = lettering(str(value), LARGE)
    card.paste(0 if red else 1, ((size[0] - digit.width + 1) // 2, (size[1] - LARGE) // 2 + (-1 if red else 1)), digit)
    return card


@cache
def slot(size: tuple[int, int]) -> Image.Image:
    outline = Image.new("1", size)
    edge = [(x, y) for x in range(size[0]) for y in range(size[1]) if x in (0, size[0] - 1) or y in (0, size[1] - 1)]
    ImageDraw.Draw(outline).point([(x, y) for x, y in edge if (x + y) % 3 == 0], 1)
    return outline


@cache
def _face_down(size: tuple[int, int]) -> Image.Image:
    """A card still to be flipped. A gap in a row is only a dotted outline."""
    card = Image.new("1", size)
    pen, inside = ImageDraw.Draw(card), [(x, y) for x in range(3, size[0] - 3) for y in range(3, size[1] - 3)]
    pen.rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), 2, outline=1)
    pen.point([(x, y) for x, y in inside if (x + y) % 4 == 0 or (x - y) % 4 == 0], 1)
    return card


def beside(parts: Sequence[Image.Image], gap: int) -> Image.Image:
    height = max((part.height for part in parts), default=0)
    whole = Image.new("1", (max(0, sum(part.width + gap for part in parts) - gap), height))
    x = 0
    for part in parts:
        whole.paste(part, (x, (height - part.height) // 2))
        x += part.width + gap
    return whole


def above(parts: Sequence[Image.Image], gap: int) -> Image.Image:
    turn = Image.Transpose.TRANSPOSE
    return beside([part.transpose(turn) for part in parts], gap).transpose(turn)
