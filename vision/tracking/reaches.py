"""Tell from where somebody reached in to lay a card. An arm leads back to where its owner sits.

For example, an arm comes in at the near edge and ends in the centre, and a moment later a new sticker shows by its
hand. The shoulder that laid that card is a little beyond the near edge, in line with the arm.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from vision.geometry import Picture, Quad
from vision.tracking.thumbnails import RIM, THUMB

JUST_BEFORE = 1.2  # seconds, within which a sticker is read after the hand has left it
# Widths of a code.
_AT_HAND = 5.0  # from the fingertips to the sticker of the card that they lay
_TO_SHOULDER = 6.0  # from where an arm comes into view to its shoulder
# Shares of the picture's width.
_ONE_ARM = 0.2  # a blob that touches more of the edge is several arms, or a body
_FOREARM = 0.12  # a shorter blob that does not touch the edge shows no direction


class Reach(NamedTuple):
    """One arm in one frame. Its points are pixels, as x + y·j."""

    time: float
    entry: complex  # where it comes into view
    hand: complex


def reach_of(arm: Picture, time: float) -> Reach | None:
    """`arm` is a thumbnail's mask of booleans. It comes into view where it is nearest to the picture's edge.

    None if it is too wide or too short to show a direction.
    """
    (height, width), (down, across) = arm.shape, np.nonzero(arm)
    points, margins = across + 1j * down, np.minimum.reduce([across, down, width - 1 - across, height - 1 - down])
    outermost = points[margins <= margins.min() + 1]
    entry = complex(outermost.mean())
    hand = complex(points[np.abs(points - entry).argmax()])
    too_wide = np.abs(outermost - entry).max() > _ONE_ARM / 2 * width
    too_short = margins.min() > RIM and abs(hand - entry) < _FOREARM * width
    return None if too_wide or too_short else Reach(time, entry * THUMB, hand * THUMB)


def shoulder_behind(sticker: Quad, reaches: Iterable[Reach]) -> complex | None:
    """The pixel of the shoulder whose hand came nearest to this sticker, if any hand was at it."""
    spot = complex(*sticker.centre)
    nearest = min(reaches, key=lambda reach: abs(reach.hand - spot), default=None)
    if not nearest or abs(nearest.hand - spot) > _AT_HAND * sticker.side:
        return None
    back = nearest.entry - nearest.hand
    return nearest.entry + back / max(1, abs(back)) * _TO_SHOULDER * sticker.side
