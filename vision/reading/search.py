"""Search around a patch for a sticker's pose, when a thumb, glare or a scribble has spoilt the patch's outline.

The modules' edges tell the angle, up to quarter turns. Every size, quarter turn and shift is then tried at once, by
correlating with what all stickers share. Two corner squares and part of the quiet zone are enough.
"""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from vision.geometry import Picture, Quad
from vision.reading import grid
from vision.reading.codebook import SHARED
from vision.reading.grid import Pose
from vision.tag import MODULES

_STEP = 1.5  # pixels a module: the least at which a corner square's rings still show
_SIZE = 72  # pixels: room for the largest scale at the largest shift, and a size that transforms quickly
_SHIFT = 12  # pixels each way: half a code's patch has its middle this far off
_SMEARED = 0.35  # of parallel edges; a smear of 2.5 modules gives about 0.55
_GRIDDED = 0.18  # less is a small or soft sticker, whose edges do not tell its angle
_NEARLY_FOUND = 0.36  # a score that 9 in 10 bits of card art stay under
_SLANTED = 0.07  # radians out of square that move a corner by half a module
_SCALES = tuple(1.06**n for n in range(-6, 6))  # of the patch; each step moves a corner by 0.6 modules


def poses(picture: Picture, patch: Quad, patient: bool) -> Iterator[list[tuple[float, Pose]]]:
    """Scores and poses, first in the likeliest frame: along the modules' edges, or else along the patch's outline."""
    upright = _scaled(patch.centre, patch.side / MODULES)
    square = grid.straightened(picture, upright, 2 * MODULES, 2)
    rows, columns = _lattice(square)
    frames = [upright @ _turned(*[(rows + columns) / 2] * 2), grid.pose_of(patch)]
    parallel, gridded = order(square)
    if parallel > _SMEARED or gridded < _GRIDDED:
        frames.reverse()
    if abs(rows - columns) > _SLANTED:
        frames.append(upright @ _turned(rows, columns))
    best, least = 0.0, 1 if parallel > _SMEARED else 2  # most smears are cards in flight, which nothing can read
    for tried, frame in enumerate(frames):
        if patient or tried < least or best >= _NEARLY_FOUND:
            yield (found := _best(picture, frame))
            best = max(best, found[0][0])


def order(square: Picture) -> tuple[float, float]:
    """From 0 to 1: how far all edges are parallel, and how far they are parallel or at right angles."""
    edges = _edges(square)
    strength = np.abs(edges) + np.float32(1e-6)
    total = float(strength.sum())
    return float(abs(edges.sum())) / total, float(abs((edges * edges / strength).sum())) / total


def _edges(square: Picture) -> Picture:
    """Slopes as complex numbers, squared, so that both sides of a line point the same way."""
    slopes = cv2.merge((cv2.Scharr(square, -1, 1, 0), cv2.Scharr(square, -1, 0, 1))).view(np.complex64)
    return np.asarray(slopes * slopes)


def _scaled(centre: tuple[float, float], scale: float) -> Pose:
    return np.array([(scale, 0, centre[0]), (0, scale, centre[1]), (0, 0, 1)])


def _turned(rows: float, columns: float) -> Pose:
    return np.array([(np.cos(rows), -np.sin(columns), 0), (np.sin(rows), np.cos(columns), 0), (0, 0, 1)])


def _lattice(square: Picture) -> tuple[float, float]:
    """The angles by which the rows and the columns are turned. A slant makes them differ, and so does a smear."""
    edges = _edges(square)
    twice = np.angle((edges**2 / (np.abs(edges) + 1e-6)).sum()) / 2  # squared again, rows and columns agree
    turned = edges * np.exp(-1j * twice)
    lean = turned.real / (np.abs(turned) + 1e-6)
    # Each direction is at right angles to the slope of its edges.
    rows, columns = ((twice + np.angle(sign * turned[sign * lean > 0.5].sum())) / 2 for sign in (-1, 1))
    return float(rows), float(columns)


def _best(picture: Picture, frame: Pose) -> list[tuple[float, Pose]]:
    """For each quarter turn, the best size and shift; the best of all first."""
    spectrum = cv2.dft(grid.detail(grid.straightened(picture, frame, _SIZE, _STEP), _STEP))
    found = []
    for turn, templates in zip(grid.QUARTER_TURNS, _spectra(), strict=True):
        peaks = []
        for scale, template in zip(_SCALES, templates, strict=True):
            product = cv2.mulSpectrums(spectrum, template, 0, conjB=True)
            scores = cv2.idft(product, flags=cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE, nonzeroRows=2 * _SHIFT + 1)
            _, score, _, at = cv2.minMaxLoc(scores[: 2 * _SHIFT + 1, : 2 * _SHIFT + 1])
            peaks.append((score, scale, at))
        score, scale, (x, y) = max(peaks)
        found.append((score, frame @ _scaled(((x - _SHIFT) / _STEP, (y - _SHIFT) / _STEP), scale) @ turn))
    return sorted(found, key=lambda pair: -pair[0])


@cache
def _spectra() -> list[list[Picture]]:
    ideal = grid.drawn(SHARED)
    middle, spectra = (len(ideal) - 1) / 2, []
    for turn in range(4):
        row = []
        for scale in _SCALES:
            zoom = scale * _STEP * (MODULES + 2 * grid.QUIET) / len(ideal)
            place = _scaled(((_SIZE - 1) / 2 - middle * zoom,) * 2, zoom)[:2]
            template = cv2.warpAffine(np.rot90(ideal, -turn).copy(), place, (_SIZE, _SIZE))
            template = template / np.float32(cv2.norm(template) * scale * _STEP * MODULES)
            row.append(cv2.dft(np.roll(template, (-_SHIFT, -_SHIFT), (0, 1))))
        spectra.append(row)
    return spectra
