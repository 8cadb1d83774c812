"""Film a drawn table from above, in grey and with a sensor's blur and noise."""

import random
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial

import cv2
import numpy as np

from vision.geometry import Picture, Quad
from vision.simulated.cards import FINE, SKIN, artwork, stick
from vision.simulated.scene import ARM, CODE, TABLE, DrawnCard, Scene
from vision.sources.frame import Frame
from vision.tag import MODULES, card_of

_FINE = FINE * MODULES / CODE  # pixels a centimetre while a card is drawn
_WOOD, _BACK, _PEA, _OUTLINE = (105, 145, 185), (70, 105, 45), (90, 175, 95), (40, 60, 40)  # blue, green, red
_GREY_SKIN = 178
_BLUR, _NOISE = 0.5, 2  # standard deviations, in pixels and in grey levels
OVER_THE_TABLE, OVER_THE_MAT = (2304, TABLE.real), (1280, 40.0)  # pixels and centimetres across, with Camera Module 3


class Camera:
    def __init__(self, width: int, centimetres: float) -> None:
        self._scale, self._rng = width / centimetres, np.random.default_rng(0)
        self._wood = cv2.cvtColor(wood((width, width * 9 // 16), self._rng), cv2.COLOR_BGR2GRAY)
        self._grain = self._rng.normal(128, _NOISE, (2 * len(self._wood), width)).astype(np.uint8)
        self._scene, self._picture = Scene(), self._wood

    def shoot(self, scene: Scene) -> Picture:
        if scene != self._scene:
            paint(table := self._wood.copy(), scene, np.diag((self._scale, self._scale, 1)), self._scale)
            self._scene, self._picture = scene, cv2.GaussianBlur(table, (3, 3), _BLUR)
        grain = self._grain[self._rng.integers(len(self._wood)) :][: len(self._wood)]
        return cv2.addWeighted(self._picture, 1, grain, 1, -128)

    def film(self, beats: Iterable[tuple[float, Scene]]) -> Iterator[Frame]:
        """Each scene for its seconds. A frame is drawn only if somebody looks at it."""
        return (Frame(time, cache(partial(self.shoot, scene))) for time, scene in shutter(beats, random.Random(0)))


def shutter(beats: Iterable[tuple[float, Scene]], rng: random.Random) -> Iterator[tuple[float, Scene]]:
    """What a camera catches at five frames a second, on no exact clock."""
    until, frame, time = 0.0, 0, 0.0
    for seconds, scene in beats:
        until += seconds
        while time < until:
            yield time, scene
            frame += 1
            time = frame / 5 + rng.uniform(-0.015, 0.015)


def wood(size: tuple[int, int], rng: np.random.Generator) -> Picture:
    """In colour."""
    streaks = rng.normal(1, 0.05, (size[1] // 8, 24, 1)) * _WOOD
    return cv2.resize(streaks.clip(0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)


def paint(table: Picture, scene: Scene, projection: Picture, scale: float) -> None:
    """Lay a scene on a grey or coloured picture, by a homography that gives about `scale` pixels a centimetre."""
    colour = table.ndim == 3
    for drawn in scene.cards:
        (left, top), card, mask = _card_in_view(drawn, tuple(projection.flat), colour)
        part = table[top : top + len(mask), left : left + mask.shape[1]]
        if part.size:
            cv2.copyTo(card[: len(part), : part.shape[1]], mask[: len(part), : part.shape[1]], part)
    for arm in scene.arms:
        shoulder, hand = _projected(arm, projection).astype(int).tolist()
        cv2.line(table, shoulder, hand, SKIN if colour else (_GREY_SKIN,), int(ARM * scale))


def _projected(points: Iterable[complex], projection: Picture) -> Picture:
    return np.asarray(cv2.perspectiveTransform(np.array([[(at.real, at.imag) for at in points]]), projection)[0])


@lru_cache(maxsize=160)
def _card_in_view(
    drawn: DrawnCard, projection: tuple[float, ...], colour: bool
) -> tuple[tuple[int, int], Picture, Picture]:
    """Where a card's box begins in the picture, its pixels there, and which of them are the card's."""
    face = _face(drawn.text, drawn.corner, drawn.side, colour)
    on_table = (drawn.at + drawn.turn * drawn.side / 2 * (-1 - 1j) * 1j**corner for corner in range(4))
    outline = Quad.of(_projected(on_table, np.reshape(projection, (3, 3))))
    left, top, right, bottom = outline.box()
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * len(face) - 0.5
    corners = outline.points - np.array((left, top), np.float32)
    fine = cv2.getPerspectiveTransform(square, corners * 3 + 1)  # three times over, to average as a sensor does
    size = right - left, bottom - top
    card = cv2.warpPerspective(face, fine, (3 * size[0], 3 * size[1]), borderMode=cv2.BORDER_REPLICATE)
    mask = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), corners.round().astype(np.int32), (255,))
    return (left, top), cv2.resize(card, size, interpolation=cv2.INTER_AREA), mask


@lru_cache(maxsize=8)
def _face(text: str, corner: int, width: float, colour: bool) -> Picture:
    side = round(width * _FINE)
    if text:
        turned = np.rot90(artwork(card_of(text) or text), 1 - corner)
        face = cv2.resize(turned, (side, side), interpolation=cv2.INTER_NEAREST)
        code = (DrawnCard(text, 0, 0, corner, width).code[0] + width / 2 * (1 + 1j)) * _FINE
        stick(face, text, (round(code.real), round(code.imag)), quiet=3)
    else:
        face = cv2.circle(np.full((side, side, 3), _BACK, np.uint8), (side // 2, side // 2), side // 6, _PEA, -1)
    face = cv2.rectangle(face, (0, 0), (side - 1, side - 1), _OUTLINE, 8)
    return face if colour else cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
