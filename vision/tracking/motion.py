"""Note when each spot of a table last moved.

In grey an arm can be almost as bright as the table. So no fixed threshold is used: whatever exceeds the picture's own
noise counts, and that noise is measured on the calmest four fifths of each frame.
"""

import cv2
import numpy as np

from vision.geometry import Picture
from vision.tracking.thumbnails import relit, without_rim

SPECK = np.ones((3, 3), np.uint8)  # what is smaller is noise
_FLOOR, _GRAINS = 0.025, 5  # a change exceeds this share of the brightness, plus so many times the grain


class Motion:
    def __init__(self, thumb: Picture, still_since: float) -> None:
        self.time, self.thumb = still_since, _smoothed(thumb)  # of the latest look
        self.grain = 0.0  # the usual difference between two frames, in grey levels
        self.moved = np.zeros_like(thumb)  # a mask of what moved in the latest look
        self._moved_at = np.full(thumb.shape, still_since)
        self._threshold = 0.0

    def look(self, thumb: Picture, time: float) -> None:
        now = _smoothed(thumb)
        before, self.time, self.thumb = relit(self.thumb, now), time, now
        difference = cv2.absdiff(now, before)
        calmest = np.sort(difference[::5, ::5], axis=None, kind="stable")[: difference.size // 25 * 4 // 5]
        self.grain = min(float(calmest.mean()), 2 * self.grain + 1)  # a leap is a large thing, and no noise
        self._threshold = _FLOOR * cv2.mean(now)[0] + _GRAINS * self.grain + 1
        self.moved = self.unlike(before)
        self._moved_at[self.moved > 0] = time

    def unlike(self, other: Picture) -> Picture:
        """A mask of where the latest thumbnail differs from another."""
        beyond = cv2.threshold(cv2.absdiff(self.thumb, other), self._threshold, 255, cv2.THRESH_BINARY)[1]
        return cv2.morphologyEx(without_rim(beyond), cv2.MORPH_OPEN, SPECK)

    def still_for(self, seconds: float) -> Picture:
        """A mask of booleans."""
        return self._moved_at <= self.time - seconds


def _smoothed(thumb: Picture) -> Picture:
    return cv2.GaussianBlur(thumb, (3, 3), 0)
