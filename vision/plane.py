"""Undo the slant of a photo. All stickers are squares of one size, so their shapes show how the table lies.

Positions on the table are complex numbers, measured in widths of a seat card's code, which is 2 cm.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from vision.geometry import Code, Picture, Point, Quad
from vision.tag import seat_of

_LEVEL = 4.0  # a prior against slant: that of two stickers of equal size, 3 widths apart
_SAME_PRINT = 0.2  # and one against cards' codes and seat cards' differing in size


@dataclass(frozen=True)
class Plane:
    """The table's surface, as the perspective that makes every sticker a square of one size."""

    to_table: Picture  # a homography

    @staticmethod
    def under(codes: Sequence[Code]) -> "Plane":
        corners = np.array([code.quad.corners for code in codes])
        seats = np.array([bool(seat_of(code.text)) for code in codes])
        side = fmean(code.quad.side for code in codes)
        middle = corners.mean((0, 1))
        centred = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, side]]) / side
        corners = _mapped(centred, corners)
        # A sticker's area falls with the cube of its distance, whose inverse is linear across the picture.
        nearness = np.cbrt(np.abs(np.linalg.det(_edges(corners))))
        terms = np.column_stack([corners.mean(1), seats, np.ones(len(codes))])
        prior = np.diag([_LEVEL, _LEVEL, _SAME_PRINT, 0])
        x, y, _, level = np.linalg.solve(terms.T @ terms + prior, terms.T @ nearness)
        levelled = np.array([[1, 0, 0], [0, 1, 0], [x / level, y / level, 1]])
        # What is left is a stretch, the same everywhere.
        edges = _edges(_mapped(levelled, corners))
        areas = np.abs(np.linalg.det(edges)).clip(1e-9)
        sizes, axes = np.linalg.eigh((edges.transpose(0, 2, 1) @ edges / areas[:, None, None]).mean(0))
        sizes = sizes.clip(1e-9)
        squared = np.eye(3)
        unit = np.sqrt(np.median(areas[seats] if seats.any() else areas) / np.sqrt(sizes.prod()))
        squared[:2, :2] = axes @ np.diag(sizes**-0.5) @ axes.T / unit
        return Plane(squared @ levelled @ centred)

    def pixel(self, position: complex) -> Point:
        x, y, w = np.linalg.solve(self.to_table, (position.real, position.imag, 1)).tolist()
        return x / w, y / w

    def poses(self, quads: Sequence[Quad]) -> list[tuple[complex, complex]]:
        """Each sticker's middle, and the direction of its own right."""
        a, b, c, d = (_mapped(self.to_table, np.array([quad.corners for quad in quads])) @ (1, 1j)).T
        rights = (b - a) + (c - d) - 1j * ((d - a) + (c - b))
        return list(zip(((a + b + c + d) / 4).tolist(), np.exp(1j * np.angle(rights)).tolist(), strict=True))


def _mapped(homography: Picture, points: Picture) -> Picture:
    lifted = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(lifted[..., :2] / lifted[..., 2:])


def _edges(corners: Picture) -> Picture:
    """For each quad, its mean edge across and its mean edge down."""
    a, b, c, d = corners.transpose(1, 0, 2)
    return np.asarray(np.stack([b - a + c - d, d - a + c - b], axis=1) / 2)
