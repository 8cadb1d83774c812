"""The mat close up, placed by the pixel: fingers, smeared and spoilt stickers, hard shadows, and a lamp's bands."""

import math
import zlib
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from rules.cards import Card
from tests.support.spoilers import SPOILERS, face_of, streak
from vision.geometry import Picture, Point
from vision.simulated.cards import CARD, SKIN

WIDTH, HEIGHT = 1280, 720
_LEAST_SMEAR = 0.5  # pixels; less does not show


@dataclass(frozen=True)
class Laid:
    """A card, or with text in its place a seat card or any other code, such as a cereal box's."""

    card: Card | str
    x: float
    y: float
    angle: float = 0
    spoiler: str | None = None  # one of SPOILERS
    smear: Point = (0, 0)  # how far it moved while the shutter was open


@dataclass(frozen=True)
class Scene:
    cards: tuple[Laid, ...] = ()
    hands: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Conditions:
    module: float = 3.0  # pixels: Camera Module 3 at 30 cm
    light: float = 1
    shadow: float = 0  # the share of light that a hard shadow takes
    flicker: float = 0  # share of the light, from frame to frame and in rolling bands
    noise: float = 2  # standard deviation, in grey levels
    blur: float = 0.6  # standard deviation, in pixels
    tilt: float = 0.04  # how much narrower the far edge is, on each side
    jpeg: int = 0  # quality; 0 for none
    glare: float = 0  # how far the middle of a bright spot is washed out
    cloth: bool = False


EVENING = Conditions(light=0.5, shadow=0.5, flicker=0.08, noise=6, blur=1.2, tilt=0.1, jpeg=60)


class PretendCamera:
    def __init__(self, conditions: Conditions, colour: bool = False, seed: int = 0) -> None:
        self._conditions, self._colour = conditions, colour
        self._rng = np.random.default_rng(seed)
        self._table = self._shade(_table(conditions.cloth))
        self._lamp = self._planes(_lamp(conditions))
        self._grain = self._planes(self._rng.normal(0, conditions.noise, (HEIGHT + 64, WIDTH + 64)))
        self._last: tuple[tuple[Scene, Point], Picture] | None = None

    def shoot(self, scene: Scene, bump: Point = (0, 0), exposure: float = 1) -> Picture:
        """One frame: grey, or blue-green-red from a colour camera."""
        if not self._last or self._last[0] != (scene, bump):
            self._last = (scene, bump), self._through_lens(self._draw(scene), bump)
        frame, flicker = self._last[1], self._conditions.flicker
        if flicker:
            bands = 1 + flicker / 2 * np.sin(np.arange(HEIGHT) / 40 + self._rng.uniform(0, math.tau))
            frame = frame * bands.astype(np.float32).reshape(-1, *[1] * (frame.ndim - 1))
            exposure *= 1 + self._rng.uniform(-flicker, flicker)
        x, y = self._rng.integers(64, size=2)
        grain = self._grain[y : y + HEIGHT, x : x + WIDTH]
        frame = cv2.addWeighted(frame, exposure, grain, 1, 0, dtype=cv2.CV_8U)
        if quality := self._conditions.jpeg:
            packed = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
            frame = np.asarray(cv2.imdecode(packed, cv2.IMREAD_UNCHANGED))
        return frame

    def _planes(self, grey: Picture) -> Picture:
        return np.dstack([grey.astype(np.float32)] * 3) if self._colour else grey.astype(np.float32)

    def _shade(self, drawing: Picture) -> Picture:
        return drawing if self._colour else cv2.cvtColor(drawing, cv2.COLOR_BGR2GRAY)

    def _draw(self, scene: Scene) -> Picture:
        table = self._table.copy()
        for laid in scene.cards:
            _lay(table, self._shade(_face(laid.card, self._conditions.module, laid.spoiler)), laid)
        skin = SKIN if self._colour else (178,)
        for x, y in ((int(x), int(y)) for x, y in scene.hands):
            cv2.line(table, (x, y + 60), (x + 120, HEIGHT + 200), skin, 110)
            cv2.circle(table, (x, y + 30), 78, skin, -1)
            for finger in range(-2, 3):
                cv2.line(table, (x + finger * 26, y), (x + finger * 42, y - 115 + 14 * finger**2), skin, 30)
        return table

    def _through_lens(self, table: Picture, bump: Point) -> Picture:
        inset = self._conditions.tilt * WIDTH
        flat = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32)
        seen = (flat + np.array([(inset, 0), (-inset, 0), (0, 0), (0, 0)]) + bump).astype(np.float32)
        tilt = cv2.getPerspectiveTransform(flat, seen)
        frame = cv2.warpPerspective(table, tilt, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        if self._conditions.blur:
            frame = cv2.GaussianBlur(frame, (0, 0), self._conditions.blur)
        lit: Picture = cv2.multiply(frame, self._lamp, dtype=cv2.CV_32F)
        if self._conditions.glare:
            lit += (255 - lit) * self._planes(_spot() * self._conditions.glare)
        return lit


def _table(cloth: bool) -> Picture:
    if cloth:
        y, x = np.mgrid[:HEIGHT, :WIDTH]
        squares = ((x + y // 5) // 14 % 2 + (y - x // 5) // 14 % 2)[..., None]
        return np.asarray((235, 235, 240) - squares * np.array((95, 95, 45)), np.uint8)
    streaks = np.random.default_rng(0).normal(1, 0.07, (HEIGHT // 4, 24))
    wood = cv2.resize(streaks, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)[..., None] * (100, 142, 184)
    return np.asarray(wood.clip(0, 255), np.uint8)


def _lamp(conditions: Conditions) -> Picture:
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    shadow = np.clip((x + 0.5 * y - 0.62 * WIDTH) / 6, 0, 1)
    return np.asarray(conditions.light * (1 - conditions.shadow * shadow) * (0.85 + 0.15 * _spot(700)))


@lru_cache(maxsize=2)
def _spot(radius: int = 170) -> Picture:
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    return np.asarray(np.exp(-((x - 560) ** 2 + (y - 330) ** 2) / radius**2), np.float32)


@lru_cache(maxsize=64)
def _face(card: Card | str, module: float, spoiler: str | None) -> Picture:
    face = face_of(card)
    if spoiler:
        SPOILERS[spoiler](face, np.random.default_rng(zlib.crc32(str(card).encode())))
    return cv2.resize(face, (round(CARD * module),) * 2, interpolation=cv2.INTER_AREA)


def _lay(table: Picture, face: Picture, laid: Laid) -> None:
    reach = 0.75 * len(face) + math.hypot(*laid.smear) / 2
    left, top = max(0, int(laid.x - reach)), max(0, int(laid.y - reach))
    under = table[top : max(0, int(laid.y + reach)), left : max(0, int(laid.x + reach))]
    if not under.size:
        return
    middle, size = (len(face) - 1) / 2, under.shape[1::-1]
    turn: Picture = cv2.getRotationMatrix2D((middle, middle), laid.angle, 1)
    turn[:, 2] += (laid.x - left - middle, laid.y - top - middle)
    card, cover = (cv2.warpAffine(layer, turn, size) for layer in (face, np.full_like(face, 255)))
    if math.hypot(*laid.smear) > _LEAST_SMEAR:
        card, cover = (cv2.filter2D(layer, -1, streak(*laid.smear)) for layer in (card, cover))
    under[:] = cv2.add(card, cv2.multiply(under, 255 - cover, scale=1 / 255))
