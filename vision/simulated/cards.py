"""Draw a card's face, and what children do to its sticker."""

import math

import cv2
import numpy as np

from rules.cards import Card, Face
from vision.geometry import Picture
from vision.tag import MODULES, QUIET_MODULES, modules, seat_of, text_of

CARD = 56  # modules: a card is about twice as wide as its sticker
FINE = 8  # pixels a module while a card is drawn
CODE_AT = (CARD - 1 - QUIET_MODULES - MODULES, 1 + QUIET_MODULES)  # the code's left and top, in modules
SKIN = (135, 165, 220)  # blue, green, red
_WHITE, _GREEN, _RED = (255, 255, 255), (70, 160, 70), (60, 60, 205)
_SPECIALS = {  # a colour and a shape, which need no language
    Face.MASH: ((70, 190, 205), cv2.MARKER_TRIANGLE_UP),
    Face.THIEF: ((95, 70, 70), cv2.MARKER_DIAMOND),
    Face.BAD_LUCK: ((150, 80, 120), cv2.MARKER_TILTED_CROSS),
    Face.BONUS: ((215, 150, 60), cv2.MARKER_STAR),
}
_PEAS = ((8, 47), (19, 47), (30, 47), (8, 36), (19, 36), (30, 36))


def face_of(card: Card | str, quiet: int = QUIET_MODULES) -> Picture:
    """In colour. Text in a card's place gives a seat card, a mat's corner or a stranger's code."""
    face = artwork(card)
    stick(face, text_of(card) if isinstance(card, Card) else card, (CODE_AT[0] * FINE, CODE_AT[1] * FINE), quiet)
    return face


def artwork(card: Card | str) -> Picture:
    """A face without its sticker, which has room in the top right corner."""
    colour, label = (30, 130, 240), ""
    if isinstance(card, Card):
        colour = _SPECIALS[card.face][0] if card.face in _SPECIALS else _GREEN if card.face.green else _RED
        label = str(card.face.points or "")
    elif seat := seat_of(card):
        colour, label = (190, 120, 200), str(seat)
    face = np.full((CARD * FINE, CARD * FINE, 3), colour, np.uint8)
    for x, y in _PEAS[: card.face.points] if isinstance(card, Card) else ():
        cv2.circle(face, (x * FINE, y * FINE), 34, (60, 215, 160), -1, cv2.LINE_AA)
        cv2.circle(face, (x * FINE, y * FINE), 34, (20, 60, 30), 5, cv2.LINE_AA)
    cv2.putText(face, label, (40, 185), cv2.FONT_HERSHEY_SIMPLEX, 5, _WHITE, 8, cv2.LINE_AA)
    if isinstance(card, Card) and card.face in _SPECIALS:
        cv2.drawMarker(face, (110, 340), _WHITE, _SPECIALS[card.face][1], 130, 14, cv2.LINE_AA)
    return face


def stick(face: Picture, text: str, code_at: tuple[int, int], quiet: int) -> None:
    """Put a sticker on a face, with its code's top left corner at this pixel and a margin of `quiet` modules."""
    dark = np.pad(np.array([list(row) for row in modules(text)]), quiet)
    side = (MODULES + 2 * quiet) * FINE  # a stranger's code may have more modules, which are then smaller
    sticker = cv2.resize(np.where(dark, 25, 245).astype(np.uint8), (side, side), interpolation=cv2.INTER_NEAREST)
    left, top = (at - quiet * FINE for at in code_at)
    face[top : top + side, left : left + side] = sticker[..., None]


def press_thumb(face: Picture, rng: np.random.Generator) -> None:
    """A thumb from any side, 11 to 14 mm wide, whose tip comes within three modules of the code's middle."""
    angle, radius = rng.uniform(0, 2 * np.pi), rng.uniform(6, 7.5)
    towards = np.array([np.cos(angle), np.sin(angle)])
    tip, root = (_on_code(MODULES / 2 + towards * reach) for reach in (radius + rng.uniform(-0.5, 3), 2 * CARD))
    skin = np.multiply(SKIN, rng.uniform(0.45, 1.1))
    cv2.line(face, tip, root, skin.tolist(), round(2 * radius * FINE), cv2.LINE_AA)


def scribble(face: Picture, rng: np.random.Generator) -> None:
    """Three strokes of a dark crayon, each about two modules wide."""
    for _ in range(3):
        start, end = (_on_code(rng.uniform(-1.5, MODULES + 1.5, 2)) for _ in range(2))
        cv2.line(face, start, end, rng.uniform(20, 120, 3).tolist(), round(rng.uniform(1.6, 2.4) * FINE), cv2.LINE_AA)


def shine(face: Picture, rng: np.random.Generator) -> None:
    """A lamp's reflection, which burns out a spot about ten modules wide and pales what lies around it."""
    x, y = _on_code(rng.uniform(3, MODULES - 3, 2))
    pixels, radius = np.arange(len(face), dtype=np.float32), rng.uniform(5.5, 7) * FINE
    spot = np.outer(*(np.exp(-(((pixels - at) / radius) ** 2)) for at in (y, x)))
    cv2.add(face, cv2.cvtColor(spot * np.float32(420), cv2.COLOR_GRAY2BGR), face, dtype=cv2.CV_8U)


def smudge(face: Picture, _: np.random.Generator) -> None:
    """Ink over all but the corner squares, which nothing can read."""
    for start, end in (((8, 0), (13, 21)), ((0, 8), (21, 13)), ((8, 8), (21, 21))):
        cv2.rectangle(face, _on_code(np.array(start)), _on_code(np.array(end)), (25, 25, 25), -1)


def streak(across: float, down: float) -> Picture:
    """The kernel that smears a picture along this many pixels."""
    reach, along = math.ceil(max(abs(across), abs(down)) / 2), np.linspace(-0.5, 0.5, 200)
    edges = np.arange(-reach, reach + 2) - 0.5
    return np.asarray(np.histogram2d(along * down, along * across, (edges, edges))[0] / len(along), np.float32)


def _on_code(at: Picture) -> tuple[int, int]:
    x, y = (at + CODE_AT) * FINE
    return round(x), round(y)


SPOILERS = {"thumb": press_thumb, "crayon": scribble, "glare": shine, "smudge": smudge}
