"""Photos from files or phones, which may be anything, with never more than one copy in colour."""

import io
import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from vision.geometry import Picture
from vision.sources.files import BadPicture, name_for_opencv, size_of


@dataclass(frozen=True)
class Limits:
    bytes: int
    pixels: int  # of a plain JPEG, which can be shrunk while it is unpacked
    whole_pixels: int  # of a picture that must be unpacked whole
    webp_pixels: int  # its decoder holds more copies
    enough_pixels: int  # a larger JPEG is shrunk


# The largest phone cameras have 200 million pixels.
COMPUTER = Limits(200_000_000, 210_000_000, 210_000_000, 210_000_000, 60_000_000)
# For the page, within the memory of a Pi Zero 2 during a game. Phones take 12 million pixels by default.
PHONE = Limits(20_000_000, 52_000_000, 13_000_000, 4_500_000, 13_000_000)
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM")
_STRIP = 128  # rows that are turned grey at a time
# What each of Exif's orientations asks for: whether to mirror, then quarter turns anticlockwise.
_UPRIGHT = {2: (True, 0), 3: (False, 2), 4: (True, 2), 5: (True, 1), 6: (False, 3), 7: (True, 3), 8: (False, 1)}


class TooManyPixels(BadPicture):
    def __init__(self, most: int) -> None:
        self.megapixels = most // 10**6
        super().__init__(f"has more than the limit of {self.megapixels} megapixels")


def load_photo(source: Path | IO[bytes], limits: Limits = COMPUTER) -> Picture:
    """Upright, grey, and on white where it is transparent."""
    import pillow_heif  # which takes memory that a game without photos does not need

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
    Image.init()
    if (size_of(source) if isinstance(source, Path) else source.seek(0, io.SEEK_END)) > limits.bytes:
        raise BadPicture(f"is larger than the limit of {limits.bytes // 10**6} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.MAX_IMAGE_PIXELS = COMPUTER.pixels
            with Image.open(source, formats=[name for name in _FORMATS if name in Image.OPEN]) as photo:
                if (pixels := photo.width * photo.height) > (most := _most_pixels(photo, limits)):
                    raise TooManyPixels(most)
                shrink = math.ceil(math.sqrt(pixels / limits.enough_pixels))
                photo.draft("L", (photo.width // shrink, photo.height // shrink))
                grey = _webp(source, photo) if photo.format == "WEBP" and isinstance(source, Path) else _grey(photo)
                mirrored, turns = _UPRIGHT.get(photo.getexif().get(ExifTags.Base.Orientation, 1), (False, 0))
                photo.close()
        return np.ascontiguousarray(np.rot90(grey[:, ::-1] if mirrored else grey, turns))
    except UnidentifiedImageError:
        raise BadPicture("is not a picture (JPEG, PNG, HEIC, WebP, TIFF, BMP or GIF)") from None
    except Image.DecompressionBombError:
        raise TooManyPixels(limits.pixels) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error) as error:
        raise BadPicture(f"is a damaged picture ({' '.join(str(error).split())})") from None


def _most_pixels(photo: Image.Image, limits: Limits) -> int:
    if photo.format in ("JPEG", "MPO") and not photo.info.get("progressive"):
        return limits.pixels
    return limits.webp_pixels if photo.format in ("WEBP", "AVIF") else limits.whole_pixels


def _grey(photo: Image.Image) -> Picture:
    photo.load()  # which turns a TIFF upright, and so may change its size
    return _by_strips(photo.size, lambda top, bottom: photo.crop((0, top, photo.width, bottom)))


def _webp(path: Path, photo: Image.Image) -> Picture:
    """Pillow's decoder holds four copies, and OpenCV's two unless it is given the array."""
    clear = photo.has_transparency_data
    flags = cv2.IMREAD_UNCHANGED if clear else cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
    with path.open("rb") as file:
        pixels = cv2.imread(name_for_opencv(file), np.zeros((photo.height, photo.width, 3 + clear), np.uint8), flags)
    if pixels is None or not pixels.any():
        return _grey(photo)  # which says what is wrong with it
    order = [2, 1, 0, 3][: pixels.shape[2]]
    return _by_strips(pixels.shape[1::-1], lambda top, bottom: Image.fromarray(pixels[top:bottom][..., order]))


def _by_strips(size: tuple[int, ...], strip: Callable[[int, int], Image.Image]) -> Picture:
    grey = np.empty(size[::-1], np.uint8)
    spans = [(top, min(top + _STRIP, len(grey))) for top in range(0, len(grey), _STRIP)]
    deep = strip(0, 1).mode.startswith(("I", "F"))  # more than 8 bits, which Pillow would clip
    white = max(float(np.asarray(strip(*span)).max()) for span in spans) if deep else 255
    for top, bottom in spans:
        part = strip(top, bottom)
        if deep:
            grey[top:bottom] = cv2.convertScaleAbs(np.asarray(part, np.float32), alpha=255 / max(white, 1e-6))
            continue
        if part.has_transparency_data:
            part = Image.alpha_composite(Image.new("RGBA", part.size, "white"), part.convert("RGBA"))
        grey[top:bottom] = np.asarray(part.convert("L"))
    return grey
