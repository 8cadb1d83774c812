"""Where the mat lies in the picture."""

import cv2
import numpy as np

from vision.geometry import Code, Picture, Quad
from vision.mat import Bounds
from vision.tag import MAT_MARKS

_TO_THE_CORNER = 1.3  # sides, from a mark's middle to the corner of the sheet
_MOVED = 0.01  # of the picture; less is not worth saving


def marked_bounds(bounds: Bounds | None, codes: list[Code], picture: Picture) -> Bounds | None:
    """The printed mat sets the bounds whenever its four marks are in view, so a bump mends itself."""
    marks = {code.text: code.quad for code in codes if code.text in MAT_MARKS}
    if len(marks) < len(MAT_MARKS):
        return bounds
    centres = np.array([marks[text].centre for text in MAT_MARKS])
    outwards = centres - centres.mean(0)
    outwards *= _TO_THE_CORNER * marks[MAT_MARKS[0]].side / np.linalg.norm(outwards, axis=1, keepdims=True).clip(1)
    corners = (centres + outwards) / picture.shape[::-1]
    return Quad.of(corners).corners if bounds is None or np.abs(corners - bounds).max() > _MOVED else bounds


def is_within(bounds: Bounds | None, quad: Quad, picture: Picture) -> bool:
    if bounds is None:
        return True
    x, y = quad.centre
    return cv2.pointPolygonTest(np.array(bounds, np.float32), (x / picture.shape[1], y / picture.shape[0]), False) >= 0
