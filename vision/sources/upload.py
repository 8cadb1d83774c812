"""Merged into photos.py. This goes once nothing imports it."""

import io

from vision.geometry import Picture
from vision.sources.photos import PHONE, TooManyPixels, load_photo

__all__ = ["MOST_BYTES", "TooManyPixels", "unpack"]
MOST_BYTES = PHONE.bytes


def unpack(data: bytes) -> Picture:
    return load_photo(io.BytesIO(data), PHONE)
