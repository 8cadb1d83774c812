"""Compare small copies of two frames, whatever the camera's exposure did in between."""

import math

import cv2
import numpy as np

from vision.geometry import Picture

THUMB = 8  # pixels of a frame to one of its thumbnail; at 16, one code exchanged for another goes unnoticed
RIM = 2  # pixels of a thumbnail's edge, where sway brings other things into view
SPARSE = (slice(2, None, 7),) * 2  # enough pixels for a median
_CHANGE, _CHANGE_FLOOR = 0.14, 5  # a share of the brightness, plus grey levels: above evening noise
_CHANGE_IN_GLARE = 22  # grey levels that are always a change
_SAME_PATTERN = 0.8  # correlation of a pattern with itself in another light
_ROUNDING = 0.1  # about the variance that whole grey levels add, which is no pattern


def exposure_ratio(before: Picture, now: Picture) -> float:
    """A median, so that a hand in the picture is not taken for a change of light."""
    ratios = ((now[SPARSE] + np.float32(1)) / (before[SPARSE] + np.float32(1))).ravel()
    return float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2])


def relit(before: Picture, now: Picture) -> Picture:
    """The earlier picture as it would look in the light of the later one."""
    return cv2.convertScaleAbs(before, alpha=exposure_ratio(before, now))


def differences(expected: Picture, now: Picture) -> Picture:
    """A mask of the pixels that differ by more than noise explains."""
    allowed = cv2.convertScaleAbs(expected, alpha=_CHANGE, beta=_CHANGE_FLOOR)
    allowed = cv2.threshold(allowed, _CHANGE_IN_GLARE, 0, cv2.THRESH_TRUNC)[1]
    return cv2.compare(cv2.absdiff(now, expected), allowed, cv2.CMP_GT)


def without_rim(mask: Picture) -> Picture:
    mask[:RIM] = mask[-RIM:] = mask[:, :RIM] = mask[:, -RIM:] = 0
    return mask


def are_alike(one: Picture, other: Picture) -> bool:
    """Whether two rows of pixels, each with a mean of about 0, show one pattern."""
    return bool(one @ other > _SAME_PATTERN * math.sqrt((one @ one) * (other @ other)) + _ROUNDING * one.size)
