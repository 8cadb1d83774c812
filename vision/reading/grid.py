"""Fit a sticker's 21×21 grid to a picture, from a pose that is right to within about a module."""

from functools import lru_cache

import cv2
import numpy as np

from vision.geometry import Picture, Quad
from vision.reading.codebook import SHARED, pattern
from vision.tag import MODULES

Pose = Picture  # a homography from modules, counted from the code's middle, to pixels

QUIET = 2  # modules of quiet zone that take part: the least that a sticker cut by hand keeps
_STEP = 2  # pixels a module while fitting: the least that shows which way an edge has moved
_SIZE = (MODULES + 2 * QUIET) * _STEP
_SETTLED = 0.08  # modules; a smaller step changes no reading
_STIFFNESS = np.diag([0.002] * 6 + [0.05] * 2)  # holds back perspective, which three corner squares barely show
_AROUND = 5.5  # modules that count as near, for grey and contrast: more than a code's longest usual run
_SOFT = 0.45  # modules by which a template is blurred, as a lens would; it also widens the fit's reach
_LOST = 0.1  # a correlation at which a step would be all noise
_HALF = MODULES / 2
_CORNERS = np.array([(-_HALF, -_HALF), (_HALF, -_HALF), (_HALF, _HALF), (-_HALF, _HALF)], np.float32)
QUARTER_TURNS = [np.linalg.matrix_power(np.array([(0.0, -1, 0), (1, 0, 0), (0, 0, 1)]), turn) for turn in range(4)]


def pose_of(quad: Quad) -> Pose:
    return cv2.getPerspectiveTransform(_CORNERS, quad.points)


def quad_of(pose: Pose) -> Quad:
    return Quad.of(cv2.perspectiveTransform(_CORNERS[None], pose))


@lru_cache
def _window(size: int, step: float) -> Picture:
    start = (1 - size) / 2 / step
    return np.array([(1 / step, 0, start), (0, 1 / step, start), (0, 0, 1)])


def straightened(picture: Picture, pose: Pose, size: int, step: float, smooth: int = cv2.INTER_LINEAR) -> Picture:
    """A square of `size` pixels around the code's middle, at `step` pixels a module."""
    flags = smooth | cv2.WARP_INVERSE_MAP
    square = cv2.warpPerspective(picture, pose @ _window(size, step), (size, size), None, flags, cv2.BORDER_REPLICATE)
    return square.astype(np.float32)


def sample(picture: Picture, pose: Pose) -> Picture:
    """The brightness at the middle of each module, with a margin of one."""
    return straightened(picture, pose, MODULES + 2, 1, cv2.INTER_CUBIC)


def detail(square: Picture, step: float) -> Picture:
    """What is finer than a corner square, at even contrast. Shadows cancel, and a thumb or glare comes out as 0."""
    wide = (round(_AROUND * step) | 1,) * 2
    fine = square - cv2.blur(square, wide)
    contrast = cv2.blur(np.abs(fine), wide)
    return np.asarray(fine / (contrast + np.float32(0.5 * cv2.mean(contrast)[0] + 1e-3)))


def drawn(modules: Picture) -> Picture:
    """As `detail` shows these modules and their quiet zone in a straightened picture; of length 1."""
    framed = cv2.copyMakeBorder(modules, QUIET, QUIET, QUIET, QUIET, cv2.BORDER_CONSTANT, value=(1,))
    soft = cv2.GaussianBlur(cv2.resize(framed, (_SIZE, _SIZE), interpolation=cv2.INTER_NEAREST), (5, 5), _SOFT * _STEP)
    fine = soft - cv2.blur(soft, (round(_AROUND * _STEP) | 1,) * 2)
    return np.asarray(fine / np.float32(cv2.norm(fine)))


def _motions() -> tuple[Picture, Picture]:
    """How far each of a homography's eight numbers moves each pixel, across and down."""
    x, y = (axis.ravel() for axis in np.meshgrid(*[(np.arange(_SIZE) - (_SIZE - 1) / 2) / _STEP / _HALF] * 2))
    one, none = np.ones_like(x), np.zeros_like(x)
    across, down = (x, y, one, none, none, none, -x * x, -x * y), (none, none, none, x, y, one, -x * y, -y * y)
    return np.array(across, np.float32), np.array(down, np.float32)


_ACROSS, _DOWN = _motions()
_UNITS = np.array([1 / _HALF, 1 / _HALF, 1] * 2 + [1 / _HALF**2] * 2)


class Template:
    """Modules that a pose can be fitted to, by Gauss-Newton steps of the inverse compositional kind."""

    def __init__(self, modules: Picture) -> None:
        ideal = drawn(modules)
        across, down = (cv2.Sobel(ideal, -1, *axis, ksize=1, scale=_STEP / 2).ravel() for axis in ((1, 0), (0, 1)))
        slopes = _ACROSS * across + _DOWN * down
        self._ideal = ideal.ravel()
        self._solve = np.linalg.inv(slopes @ slopes.T + _STIFFNESS).astype(np.float32) @ slopes

    def fit(self, picture: Picture, pose: Pose, steps: int, near: float = _SETTLED) -> tuple[Pose, float]:
        """A better pose, and the correlation before its last step: 1 is perfect. A step of `near` modules ends it."""
        likeness = 0.0
        for _ in range(steps):
            seen = _seen(picture, pose)
            likeness = float(seen @ self._ideal)
            if likeness < _LOST:
                break
            move = self._solve @ (self._ideal - seen / np.float32(likeness))
            pose = pose @ (QUARTER_TURNS[0] + np.append(move * _UNITS, 0).reshape(3, 3))
            if np.abs(move).max() < near:
                break
        return pose, likeness


def _seen(picture: Picture, pose: Pose) -> Picture:
    seen = detail(straightened(picture, pose, _SIZE, _STEP), _STEP).ravel()
    return np.asarray(seen / np.float32(cv2.norm(seen) + 1e-6))


ANY_STICKER = Template(SHARED)
_TURNED = np.array([np.rot90(drawn(SHARED), -turn).ravel() for turn in range(4)])


@lru_cache(maxsize=64)
def template_of(text: str) -> Template:
    return Template(pattern(text))


def upright(picture: Picture, pose: Pose) -> tuple[Pose, float]:
    """The pose turned so that its corner squares match best, and their correlation."""
    scores = _TURNED @ _seen(picture, pose)
    return pose @ QUARTER_TURNS[scores.argmax()], float(scores.max())
