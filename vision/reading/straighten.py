"""Square a patch up for a general decoder, and take its answer back to the picture."""

import cv2
import numpy as np

from vision.geometry import Code, Picture, Quad
from vision.reading.decoders import Decoder

MARGIN = 0.25  # sides kept around a patch: its quiet zone, and the error of its outline


def _framed(side: float) -> Picture:
    """Where a patch's corners lie once it is straightened."""
    return np.asarray((np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) + MARGIN) * side, np.float32)


def cleaned_crop(picture: Picture, patch: Quad, side: int, sharpen: float) -> Picture:
    """A patch squared up, enlarged, evenly lit and sharpened."""
    straighten = cv2.getPerspectiveTransform(patch.points, _framed(side))
    size = (int(side * (1 + 2 * MARGIN)),) * 2
    crop = cv2.warpPerspective(picture, straighten, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    paper = cv2.blur(cv2.morphologyEx(crop, cv2.MORPH_CLOSE, np.ones((side // 3 | 1,) * 2, np.uint8)), (5, 5))
    crop = cv2.divide(crop, paper, scale=230)
    soft = cv2.GaussianBlur(crop, (0, 0), min(side / 24, 2 * side / patch.side))
    return cv2.addWeighted(crop, 1 + sharpen, soft, -sharpen, 0)


def decoded(decoder: Decoder, crop: Picture, patch: Quad) -> list[Code]:
    back = cv2.getPerspectiveTransform(_framed(len(crop) / (1 + 2 * MARGIN)), patch.points)
    codes = decoder(crop)
    return [Code(code.text, Quad.of(cv2.perspectiveTransform(code.quad.points[None], back))) for code in codes]
