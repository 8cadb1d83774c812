"""Add up the frames of a sticker that lies unread, so that their noise averages out."""

import cv2
import numpy as np

from vision.geometry import Code, Picture, Quad, cut
from vision.reading.stickers import Findings, read_patch

_AROUND = 0.6  # sides kept around it, which is as far as the search looks
_MOST_FRAMES = 32  # leave a sixth of the noise; the old ones then count for less, in case the light has changed


class Unread:
    def __init__(self, picture: Picture, quad: Quad) -> None:
        self.quad, self._box = quad, quad.box(_AROUND)
        self._sum, self._frames = cut(picture, self._box).astype(np.float32), 1

    def retry(self, picture: Picture, findings: Findings) -> list[Code]:
        """Add it to the findings, as a code or as still unread. Only twice the frames are worth another try."""
        self._sum += cut(picture, self._box)
        self._frames += 1
        if self._frames.bit_count() > 1:
            findings.unread.append(self.quad)
            return []
        left, top = self._box[:2]
        mean, found = cv2.convertScaleAbs(self._sum, alpha=1 / self._frames), Findings()
        read_patch(mean, self.quad.shifted(-left, -top), found, likely=True)
        findings.add(codes := [Code(code.text, code.quad.shifted(left, top)) for code in found.codes])
        if found.unread:
            findings.unread.append(self.quad)
        if self._frames == _MOST_FRAMES:
            self._sum /= 4
            self._frames //= 4
        return codes
