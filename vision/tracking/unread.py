"""Add up the frames of a sticker that lies unread, so that their noise averages out."""

import cv2
import numpy as np

from vision.geometry import Code, Picture, Quad, cut
from vision.reading.stickers import Readout, read_patch

_AROUND = 0.6  # sides kept around it, which is as far as the search looks
_CHANGED = 0.15  # share of its brightness, more than noise: the light may change too slowly for the watcher to see
_ONE_TRY = 100.0  # a budget that it cannot use up
_MOST_FRAMES = 32  # leave a sixth of the noise; after that it is given up, until its pixels change


class Unread:
    def __init__(self, picture: Picture, quad: Quad) -> None:
        self.quad, self._box = quad, quad.box(_AROUND)
        self._sum, self._frames = cut(picture, self._box).astype(np.float32), 1
        self._next_try = 2  # frames

    @property
    def given_up(self) -> bool:
        return self._next_try > _MOST_FRAMES

    def retry(self, picture: Picture, readout: Readout) -> list[Code]:
        """Add it to the readout, as a code or as still unread. Only twice the frames are worth another try."""
        now = cut(picture, self._box).astype(np.float32)
        if self.given_up and cv2.norm(now * self._frames, self._sum) > _CHANGED * cv2.norm(self._sum):
            self._sum, self._frames, self._next_try = now, 1, 1
        elif not self.given_up:
            self._sum += now
            self._frames += 1
        if self.given_up or self._frames < self._next_try or readout.budget <= 0:
            readout.unread.append(self.quad)
            return []
        self._next_try = 2 * self._frames
        left, top = self._box[:2]
        mean, found = cv2.convertScaleAbs(self._sum, alpha=1 / self._frames), Readout(budget=_ONE_TRY)
        read_patch(mean, self.quad.shifted(-left, -top), found, likely=True)
        readout.budget -= _ONE_TRY - found.budget
        readout.add(codes := [Code(code.text, code.quad.shifted(left, top)) for code in found.codes])
        if found.unread:
            readout.unread.append(self.quad)
        return codes
