"""A frame that is decoded only if somebody looks at it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import simplejpeg

from vision.geometry import Picture

MOST_FRAME_PIXELS = 40_000_000  # more than 8K video
_END_OF_PICTURE = b"\xff\xd9"


@dataclass(frozen=True)
class Frame:
    time: float  # seconds
    grey: Callable[[], Picture | None]  # None if the frame is damaged
    packed: int = 0  # its bytes, if it is a JPEG, whose decoding costs more than reading it


def frame_of(time: float, data: Picture) -> Frame:
    """From whatever a source gives: JPEG bytes, grey, YUYV or colour pixels."""
    if data.ndim == 1 or len(data) == 1:
        return Frame(time, lambda: _unpacked(data), packed=data.size)
    if data.ndim == 2:
        return Frame(time, lambda: data)
    if data.shape[2] == 2:
        return Frame(time, lambda: np.ascontiguousarray(data[..., 0]))
    return Frame(time, cache(lambda: cv2.cvtColor(data, cv2.COLOR_BGR2GRAY)))


def _unpacked(jpeg: Picture) -> Picture | None:
    """Not with OpenCV, which is slower and prints a warning for each of the padded frames that many webcams send."""
    data = jpeg.tobytes().rstrip(b"\0") + _END_OF_PICTURE  # some webcams leave that out
    try:
        height, width, *_ = simplejpeg.decode_jpeg_header(data, strict=False)
        if height * width > MOST_FRAME_PIXELS:
            return None
        picture = np.empty((height, width), np.uint8)
        try:
            simplejpeg.decode_jpeg(data, "GRAY", fastdct=True, buffer=picture)
        except ValueError as warning:
            if "premature end" in str(warning).lower():  # it was cut short, and the rest would be grey
                return None
            if "before marker 0xd9" not in str(warning):  # padding after the last pixel has spoilt nothing
                simplejpeg.decode_jpeg(data, "GRAY", fastdct=True, buffer=picture, strict=False)
        return picture
    except (ValueError, KeyError):  # the latter for a subsampling that has no name
        return None
