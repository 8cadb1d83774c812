"""Judge and show what the camera sees."""

from collections.abc import Iterable
from typing import Literal

import cv2
import numpy as np

from vision.geometry import Code, Picture, Quad, cut
from vision.mat import THUMBNAIL, Bounds, Sight
from vision.reading import codebook, grid
from vision.reading.locate import BURNT_OUT, halved
from vision.reading.stickers import Readout, survey
from vision.tag import MODULES, card_of, is_sticker

# Each lies a little before the point where drawn stickers begin to be missed, when all else is good.
_DARK = 45  # grey level of the brightest hundredth
_MOSTLY, _A_PATCH = 0.5, 0.03  # shares that are burnt out; white labels alone cover less than the second
_GRAINY = 0.1  # noise as a share of that: automatic gain makes a dark picture bright, and noisy
_FAR = 1.5  # pixels a module
# The steepest edges' slope over their slope once blurred by 8 pixels, by whether stickers give fine detail to judge.
_SHARP = {True: 4.0, False: 3.15}  # a blur of about 2.5 pixels, and of about 4
_SOMETHING = 0.15  # share of white by which a card stands out from the table, however blurred
_CLEAR = 10.3  # proof; a whole sticker has over 10.8 even in the evening, and most under a thumb have under 10.2


def check(picture: Picture) -> Sight:
    survey(picture, readout := Readout())
    return sight(picture, readout, bounded=False)


def sight(picture: Picture, readout: Readout, bounded: bool) -> Sight:
    cards = {card: code for code in readout.codes if (card := card_of(code.text))}
    quads = [code.quad for code in readout.codes if is_sticker(code.text)]
    scale = np.array(THUMBNAIL) / picture.shape[::-1]
    return Sight(
        len(quads),
        _trouble(picture, quads, readout.unread),
        bounded,
        cv2.resize(picture, THUMBNAIL, interpolation=cv2.INTER_AREA).tobytes(),
        tuple((int(x), int(y)) for x, y in (quad.centre * scale for quad in quads)),
        frozenset(card for card, code in cards.items() if _is_clear(picture, code)),
    )


def in_glare(picture: Picture, stickers: Iterable[Quad]) -> bool:
    """Whether the picture is burnt out around any of these."""
    return any(_burnt_out(cut(picture, quad.box(1)), picture) > _MOSTLY for quad in stickers)


def outlined(picture: Picture, readout: Readout, bounds: Bounds | None) -> bytes:
    """A JPEG of the view: what was read in green, what was not in orange, the mat in blue."""
    scale = 640 / picture.shape[1]
    view = cv2.cvtColor(cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA), cv2.COLOR_GRAY2BGR)
    marked = [(code.quad.points, (60, 230, 60)) for code in readout.codes]
    marked += [(quad.points, (0, 150, 255)) for quad in readout.unread]
    if bounds:
        marked.append((np.array(bounds) * picture.shape[::-1], (255, 170, 60)))
    for corners, colour in marked:
        cv2.polylines(view, [(corners * scale).round().astype(np.int32)], True, colour, 2, cv2.LINE_AA)
    return cv2.imencode(".jpg", view, (cv2.IMWRITE_JPEG_QUALITY, 70))[1].tobytes()


def _trouble(
    picture: Picture, read: list[Quad], unread: list[Quad]
) -> Literal["dark", "bright", "blurred", "far"] | None:
    white = float(np.percentile(picture[::8, ::8], 99))
    if white < _DARK or _noise(picture) > _GRAINY * white:
        return "dark"
    stickers, burnt = read + unread, _burnt_out(picture[::8, ::8], picture)
    if burnt > (_MOSTLY if read else _A_PATCH) or in_glare(picture, unread):
        return "bright"
    if stickers and np.median([quad.side for quad in stickers]) < _FAR * MODULES:
        return "far"
    return "blurred" if min(picture.shape) > 200 and _is_blurred(picture, white, _SHARP[bool(stickers)]) else None


def _burnt_out(part: Picture, picture: Picture) -> float:
    """The share of a part that is as bright as this camera's pictures get."""
    top = int(picture[::8, ::8].max())
    return float(np.mean(part >= top - 3)) if top >= BURNT_OUT and part.size else 0


def _noise(picture: Picture) -> float:
    """Its standard deviation. This kernel cancels straight edges, and the median overlooks the others."""
    step = np.array([1, -2, 1], np.float32)
    return float(np.median(np.abs(cv2.sepFilter2D(picture, cv2.CV_16S, step, step)[::4, ::4]))) / (6 * 0.6745)


def _is_blurred(picture: Picture, white: float, sharp: float) -> bool:
    """More blur flattens a sharp edge a lot, and a blurred one hardly. A bare table has no edge to judge by."""
    fine = cv2.GaussianBlur(halved(picture).astype(np.float32), (0, 0), 1)
    coarse = cv2.GaussianBlur(halved(halved(fine)), (0, 0), 0.9)
    card = np.ones((21, 21), np.uint8)
    blobs = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, card) - cv2.morphologyEx(coarse, cv2.MORPH_OPEN, card)
    things: Picture = np.zeros(
        blobs.shape, np.uint8
    )  # not at the picture's edge, where a shadow's corner would pass for one
    things[10:-10, 10:-10] = blobs[10:-10, 10:-10] > _SOMETHING * white
    things = cv2.dilate(things, np.ones((5, 5), np.uint8))
    return bool(things.any()) and _steepest(fine, things) * 4 < sharp * _steepest(coarse, things)


def _steepest(picture: Picture, where: Picture) -> float:
    slopes = cv2.magnitude(cv2.Sobel(picture, -1, 1, 0), cv2.Sobel(picture, -1, 0, 1))
    return float(np.percentile(slopes[cv2.resize(where, slopes.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0], 98))


def _is_clear(picture: Picture, code: Code) -> bool:
    """Whether it has room to get worse. One with another printer's mask is only decoded, and so has none."""
    match = codebook.match(grid.sample(picture, grid.pose_of(code.quad)))
    return match.text == code.text and match.proof >= _CLEAR
