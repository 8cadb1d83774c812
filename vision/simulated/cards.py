"""Draw a card's face."""

import cv2
import numpy as np

from rules.cards import Card, Face
from vision.geometry import Picture
from vision.tag import MODULES, modules, seat_of

CARD = 56  # modules: a card is about twice as wide as its sticker
FINE = 8  # pixels a module while a card is drawn
SKIN = (135, 165, 220)  # blue, green, red
_WHITE, _GREEN, _RED = (255, 255, 255), (70, 160, 70), (60, 60, 205)
_SPECIALS = {  # a colour and a shape, which need no language
    Face.MASH: ((70, 190, 205), cv2.MARKER_TRIANGLE_UP),
    Face.THIEF: ((95, 70, 70), cv2.MARKER_DIAMOND),
    Face.BAD_LUCK: ((150, 80, 120), cv2.MARKER_TILTED_CROSS),
    Face.BONUS: ((215, 150, 60), cv2.MARKER_STAR),
}
_PEAS = ((8, 47), (19, 47), (30, 47), (8, 36), (19, 36), (30, 36))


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
