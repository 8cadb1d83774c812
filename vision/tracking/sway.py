"""Hold the picture still while the camera sways on its boom, so that only what lies on the table counts as a change.

Some corners of an earlier picture are followed into the new one. Those on arms and moved cards disagree with the rest,
and are left out. The whole picture is put back by whole pixels, which is only a copy, and the quarter-size one, in
which changes are looked for, exactly. A move of more than a few millimetres is a bump, and is left to `Piles`.
"""

import math

import cv2
import numpy as np

from vision.geometry import Picture
from vision.reading.locate import halved
from vision.tracking.thumbnails import RIM, THUMB

_MOST_SWAY = THUMB * RIM  # pixels, at any corner of the picture
_LEAST_SWAY = 0.8  # pixels; less is within the error of following, and changes no thumbnail
_CORNERS, _FEWEST = 48, 8
_WEAKEST = 0.05  # of the strongest corner; a plank's grain has less, and shows no move along itself
_NOISE = 0.003  # a corner's strength, as OpenCV counts it, that the evening's noise stays under
_GUESSED = cv2.OPTFLOW_USE_INITIAL_FLOW
_AGREE = 0.25  # pixels of the thumbnail
_RENEWED_AFTER = 5.0  # seconds, since cards move and the light changes
_UNMOVED = np.eye(2, 3)


class Sway:
    def __init__(self) -> None:
        self._moved: Picture = _UNMOVED  # from the steady picture to the camera's, in pixels of a thumbnail
        self._earlier: tuple[float, Picture, Picture] | None = None  # its time, its steady thumbnail, its corners

    def steadied(self, picture: Picture, time: float) -> tuple[Picture, Picture]:
        """The picture, and the same at quarter size. Every pixel counts in that, or sway would make it shimmer."""
        quarter = halved(halved(picture))
        followed = self._follow(thumb := halved(quarter))
        if self._moved is not _UNMOVED:
            middle = np.array(thumb.shape[::-1]) / 2
            right, down = (round(THUMB * value) for value in self._moved @ (*middle, 1) - middle)
            picture = _shifted(picture, -right, -down)
            quarter = _put_back(
                halved(halved(picture)), self._moved * (1, 1, 2) - [(0, 0, right / 4), (0, 0, down / 4)]
            )
        if not followed or not self._earlier or time - self._earlier[0] > _RENEWED_AFTER:
            steady = _detail(halved(quarter))
            corners = cv2.goodFeaturesToTrack(steady, _CORNERS, _WEAKEST, len(steady) / 20)
            self._earlier = time, steady, np.empty((0, 1, 2), np.float32) if corners is None else corners
        return picture, quarter

    def _follow(self, thumb: Picture) -> bool:
        """False if the earlier picture is of no more use."""
        if not self._earlier:
            return False
        _, earlier, corners = self._earlier
        if len(corners) < _FEWEST:
            return True
        guess = cv2.transform(corners, self._moved)
        there, found, _ = cv2.calcOpticalFlowPyrLK(
            earlier, _detail(thumb), corners, guess, winSize=(9, 9), maxLevel=0, flags=_GUESSED, minEigThreshold=_NOISE
        )
        corners, there = corners[found.ravel() > 0], there[found.ravel() > 0]
        if len(corners) < _FEWEST:
            return True
        moved, agree = cv2.estimateAffinePartial2D(corners, there, ransacReprojThreshold=_AGREE, maxIters=50)
        if moved is None or 2 * agree.sum() < len(corners):
            return False
        if _furthest(moved, _UNMOVED, corners) > _MOST_SWAY:
            self._moved = _UNMOVED
            return False
        if _furthest(moved, self._moved, corners) > _LEAST_SWAY:
            self._moved = moved
        return True


def _detail(thumb: Picture) -> Picture:
    """Each pixel against those around it, since a lamp that flickers on a shadow's edge would pass for a move."""
    return cv2.divide(thumb, cv2.blur(thumb, (7, 7)), scale=128)


def _furthest(one: Picture, other: Picture, corners: Picture) -> float:
    """How far apart two moves take any of these corners, in pixels of the whole picture."""
    return THUMB * math.sqrt(float((cv2.transform(corners, one - other) ** 2).sum(-1).max()))


def _shifted(picture: Picture, right: int, down: int) -> Picture:
    height, width = picture.shape
    kept = picture[max(0, -down) : height - max(0, down), max(0, -right) : width - max(0, right)]
    return cv2.copyMakeBorder(kept, max(0, down), max(0, -down), max(0, right), max(0, -right), cv2.BORDER_REPLICATE)


def _put_back(picture: Picture, moved: Picture) -> Picture:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, moved, picture.shape[::-1], None, flags, cv2.BORDER_REPLICATE)
