"""A card's face, and what children do to its sticker."""

import math

import cv2
import numpy as np

from rules.cards import Card
from vision.geometry import Picture
from vision.simulated.cards import CARD, FINE, SKIN, artwork, stick
from vision.tag import MODULES, QUIET_MODULES, text_of

CODE_AT = (CARD - 1 - QUIET_MODULES - MODULES, 1 + QUIET_MODULES)  # the code's left and top, in modules


def face_of(card: Card | str, quiet: int = QUIET_MODULES) -> Picture:
    """In colour. Text in a card's place gives a seat card, a mat's corner or a stranger's code."""
    face = artwork(card)
    stick(face, text_of(card) if isinstance(card, Card) else card, (CODE_AT[0] * FINE, CODE_AT[1] * FINE), quiet)
    return face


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
