"""A drawn table in a real kitchen: a camera that leans, sways and is bumped; lamps, sun, a cloth, heads and paper."""

import cmath
import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import cv2
import numpy as np

from vision.geometry import Picture, Quad
from vision.simulated.camera import paint, shutter, wood
from vision.simulated.scene import TABLE, Scene
from vision.sources.frame import Frame

_BOX, _HAIR, _PAPER = (60, 120, 110), (35, 50, 75), (235, 238, 240)  # blue, green, red


@dataclass(frozen=True)
class Cover:
    """A sheet of paper, or a head."""

    at: complex
    reach: complex  # half its width and height
    head: bool = False

    def hides(self, point: complex, margin: float = 0) -> bool:
        x = abs(point.real - self.at.real) / (self.reach.real + margin)
        y = abs(point.imag - self.at.imag) / (self.reach.imag + margin)
        return (math.hypot(x, y) if self.head else max(x, y)) < 1


@dataclass(frozen=True)
class TableScene(Scene):
    bump: tuple[complex, float] = (0, 0)  # how far the camera has been pushed, and turned in degrees
    covers: tuple[Cover, ...] = ()
    box: tuple[complex, complex] | None = None  # its middle, and half its width and height
    light: float = 1  # of the usual
    sun: complex | None = None  # the middle of a patch that is twice as bright


@dataclass(frozen=True)
class Lens:
    width: int = 2304
    light: float = 1
    shadow: float = 0.2  # the share of light that the dark side loses
    noise: float = 2  # standard deviation, in grey levels
    blur: float = 0.5  # standard deviation, in pixels
    flicker: float = 0  # share of the light, from frame to frame
    tilt: float = 0.015  # how much narrower the far edge is, on each side
    view: float = TABLE.real  # centimetres across
    slant: float = 0  # as `tilt`, for a camera that leans in, so that the table also looks less deep
    sway: float = 0  # centimetres each way
    cloth: bool = False

    def swayed(self, bump: tuple[complex, float], time: float) -> tuple[complex, float]:
        return bump[0] + self.sway * complex(math.sin(2.3 * time), math.sin(1.7 * time) / 2), bump[1]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.width * 9 // 16

    def projection(self, bump: tuple[complex, float]) -> Picture:
        """The homography from the table to the picture."""
        return _projection(self, bump)

    def quad(self, corners: list[complex], bump: tuple[complex, float]) -> Quad:
        points = np.array([[(corner.real, corner.imag) for corner in corners]])
        return Quad.of(cv2.perspectiveTransform(points, self.projection(bump)))


EVENING = Lens(light=0.45, shadow=0.4, noise=4, blur=0.7, flicker=0.04)
WEBCAM = Lens(width=1920)


class TableCamera:
    def __init__(self, lens: Lens, colour: bool = False, seed: int = 0) -> None:
        self._lens, self._colour, self._rng = lens, colour, np.random.default_rng(seed)
        width, height = lens.size
        self._wood = self._shade(wood(lens.size, self._rng))
        if lens.cloth:
            y, x = np.mgrid[: round(lens.view * 9 / 16 * 20), : round(lens.view * 20)] // 45 % 2
            squares = np.asarray((235, 235, 240) - (x + y)[..., None] * np.array((80, 80, 40)), np.uint8)
            onto = lens.projection((0, 0)) @ np.diag((1 / 20, 1 / 20, 1))
            self._wood = cv2.warpPerspective(self._shade(squares), onto, lens.size, borderValue=(60, 60, 60))
        lamp = 255 * lens.light * (1 - lens.shadow * np.clip((0.45 - np.linspace(0, 1, width)) * 8, 0, 1))
        self._lamp = self._planes(np.tile(lamp.astype(np.uint8), (height, 1)))
        grain = self._rng.standard_normal((height + 64, width + 64), np.float32) * lens.noise + 128
        self._grain = self._planes(grain.astype(np.uint8))
        self._last: tuple[TableScene, Picture] | None = None

    def shoot(self, scene: TableScene, time: float = 0) -> Picture:
        """One frame: grey, or blue-green-red from a colour camera."""
        if not self._last or self._last[0] != scene:
            self._last = scene, self._draw(scene)
        (width, height), (x, y) = self._lens.size, self._rng.integers(64, size=2)
        exposure, picture = scene.light * (1 + self._rng.uniform(-1, 1) * self._lens.flicker), self._last[1]
        if shift := self._lens.swayed((0, 0), time)[0] * width / self._lens.view:
            moved = np.array([(1, 0, -shift.real), (0, 1, -shift.imag)])
            picture = cv2.warpAffine(picture, moved, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return cv2.addWeighted(picture, exposure, self._grain[y : y + height, x : x + width], 1, -128)

    def film(self, beats: Iterable[tuple[float, TableScene]]) -> Iterator[Frame]:
        """Each scene for its seconds. A frame is drawn only if somebody looks at it."""
        for time, scene in shutter(beats, random.Random(int(self._rng.integers(2**32)))):
            yield Frame(time, cache(partial(self.grey, scene, time)))

    def grey(self, scene: TableScene, time: float) -> Picture:
        picture = self.shoot(scene, time)
        return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if self._colour else picture

    def _planes(self, grey: Picture) -> Picture:
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR) if self._colour else grey

    def _shade(self, drawing: Picture) -> Picture:
        return drawing if self._colour else cv2.cvtColor(drawing, cv2.COLOR_BGR2GRAY)

    def _draw(self, scene: TableScene) -> Picture:
        lens, scale = self._lens, self._lens.width / self._lens.view
        table = self._wood.copy()
        if scene.bump != (0, 0):
            moved = lens.projection(scene.bump) @ np.linalg.inv(lens.projection((0, 0)))
            table = cv2.warpPerspective(table, moved, lens.size, borderMode=cv2.BORDER_REFLECT)
        if scene.box:
            self._fill(table, Cover(*scene.box), scene, _BOX)
        paint(table, scene, lens.projection(scene.bump), scale)
        for cover in scene.covers:
            self._fill(table, cover, scene, _HAIR if cover.head else _PAPER)
        table = cv2.multiply(cv2.GaussianBlur(table, (3, 3), lens.blur), self._lamp, scale=1 / 255)
        if scene.sun is not None:
            sunny = self._fill(np.zeros_like(table), Cover(scene.sun, 22 + 12j), scene, (255, 255, 255))
            table = cv2.add(table, cv2.bitwise_and(table, sunny))
        return table

    def _fill(self, table: Picture, shape: Cover, scene: TableScene, colour: tuple[int, int, int]) -> Picture:
        around = (
            [cmath.rect(1, n * math.tau / 32) for n in range(32)] if shape.head else [1 + 1j, 1j - 1, -1 - 1j, 1 - 1j]
        )
        outline = np.array([around]).view(float).reshape(1, -1, 2) * (shape.reach.real, shape.reach.imag)
        outline = cv2.perspectiveTransform(
            np.add(outline, (shape.at.real, shape.at.imag)), self._lens.projection(scene.bump)
        )
        return cv2.fillConvexPoly(
            table, outline.astype(np.int32), self._shade(np.array([[colour]], np.uint8)).ravel().tolist()
        )


@lru_cache(maxsize=8)
def _projection(lens: Lens, bump: tuple[complex, float]) -> Picture:
    (width, height), inset = lens.size, (lens.tilt + lens.slant) * lens.width
    view, top = lens.view * TABLE / TABLE.real, 2 * lens.slant * height
    turn = cmath.rect(1, math.radians(bump[1]))
    corners = [view / 2 + bump[0] + (corner - view / 2) * turn for corner in (0, view.real, view, view.imag * 1j)]
    table = np.array([(corner.real, corner.imag) for corner in corners], np.float32)
    seen = np.array([(inset, top), (width - inset, top), (width, height), (0, height)], np.float32)
    return cv2.getPerspectiveTransform(table, seen)
