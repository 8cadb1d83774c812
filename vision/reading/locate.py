"""Find, cheaply, the patches of a picture that may be codes: fine dark detail, densely packed, on white.

Closing a picture wipes out fine dark detail and leaves the paper; the difference between the two is the ink. A code is
where ink is dense, so `patches` outlines such places. Where a thumb or glare has broken the ink into scraps, `labels`
outlines the white paper instead. Where blur has left no fine detail, `blots` looks for dark squares of the right size.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Box, Picture, Quad, cut

# All in pixels of the shrunk picture, in which a code is 20 to 70 pixels wide.
_PAPER = np.ones((9, 9), np.uint8)  # wider than the dark runs of a code, narrower than a card
_GAPS = np.ones((3, 3), np.uint8)  # light runs to bridge; a quiet zone is mostly wider
_SOLID = np.ones((5, 5), np.uint8)  # thinner things are outlines, grain or text
_REGROW = np.ones((9, 9), np.uint8)  # wider, to give a turned code its corners back
_MARGIN = 12  # by which a code may reach beyond its densest ink
_SMALLEST = 11  # half a code, which is what a thumb leaves of it
_INK = 0.23  # darker than the paper around it by this share, which wood grain is not; a ratio, so shadows do not matter
_NOISE = 4  # grey levels on top of that: the evening's noise, after halving
_IN_GLARE = 30  # grey levels that are always enough: glare brightens ink and paper alike
_DENSE_OVER = (5, 5)  # at half that size again: a corner square, so that a code evens out and an outline does not
_RIVALS = np.ones((13, 13), np.uint8)  # likewise; reaches from a code to the card's art, but not to the next code
_CORE = 0.55  # of the densest ink near by: just above the level at a code's edge, which parts it from its neighbours
_FAINTEST = 0.08  # of the paper's brightness; a code at 1.1 pixels a module has twice as much ink
_FAINTEST_IN_GLARE = 17  # grey levels that are always enough: what that asks of a light wooden table
_SEVERAL, _MOST_IN_A_FAN = 1.45, 6  # sides; a slant makes no single sticker this much longer than the usual one
_OF_ITS_PART = 0.85  # a code takes this much of such a row, and the quiet zones the rest
BURNT_OUT = 230  # video's white is 235, and a JPEG's 255
_WIDER_THAN_A_LABEL = np.ones((17, 17), np.uint8)  # in every fourth pixel
_LABEL_EDGE = np.ones((13, 13), np.uint8)  # how far from a label's white the card counts as its dark surround
_WHITE = 0.8  # of the whitest near by; 0.85 let glare split more labels
_LARGEST_LABEL = 100  # across its corners; a larger white area is the table, or a card's rim
_WHOLE_LABEL = 0.45  # of its parallelogram is white, even under a thumb
_PRINTED = 0.025  # ink as a share of the paper, in the box around a label; a cloth's white checks have less
_CODE_OF_LABEL = 0.76  # between a quiet zone of four modules and one that was cut to two


class Layers(NamedTuple):
    """A shrunk part of a picture."""

    paper: Picture  # how bright each place would be without fine dark detail
    ink: Picture  # and how much darker it is
    shrink: int
    origin: Picture  # of the part, in the whole picture's pixels


def layers_of(picture: Picture, shrink: int, box: Box | None = None, widest: Picture = _PAPER) -> Layers | None:
    """None if no code would fit. `shrink` is a power of two."""
    part = cut(picture, box) if box else picture
    if min(part.shape) < _SMALLEST * shrink:
        return None
    for _ in range(shrink.bit_length() - 1):
        part = halved(part)
    paper = cv2.morphologyEx(part, cv2.MORPH_CLOSE, widest)
    return Layers(paper, cv2.subtract(paper, part), shrink, np.array(box[:2] if box else (0, 0)))


def shrink_for(side: float) -> int:
    """What brings a sticker to between 25 and 50 pixels, where its quiet zone sets it apart from the card's art."""
    return 1 if side < 50 else 2 if side < 105 else 4 if side < 210 else 8


def patches(layers: Layers | None, least: float = 0, known: Iterable[Quad] = ()) -> list[Quad]:
    """Likeliest first, none narrower than `least` pixels, and none where a code is `known`.

    First come outlines of solid ink, which are right to a module if the quiet zone is whole. Then come rougher ones of
    the densest ink, which find a code that is faint, touches a pattern or is cut in two.
    """
    if not layers:
        return []
    paper, ink, shrink, origin = layers
    least = max(least, _SMALLEST * shrink)
    dense = cv2.blur(halved(ink), _DENSE_OVER)
    needed = cv2.convertScaleAbs(cv2.dilate(dense, _RIVALS), alpha=_CORE)
    cores = cv2.compare(dense, cv2.max(needed, _share(halved(paper), _FAINTEST, _FAINTEST_IN_GLARE)), cv2.CMP_GT)
    for quad in known:
        cv2.fillConvexPoly(cores, ((quad.points - origin) / (2 * shrink)).astype(np.int32), (0,))
    if not (rough := _contours(cores, least / (2 * shrink))):
        return []
    x, y, wide, high = (2 * value for value in cv2.boundingRect(np.concatenate(rough)))
    near = max(0, x - _MARGIN), max(0, y - _MARGIN), x + wide + _MARGIN, y + high + _MARGIN
    inked = cv2.morphologyEx(_inked(cut(paper, near), cut(ink, near)), cv2.MORPH_CLOSE, _GAPS)
    solid = _contours(cv2.bitwise_and(cv2.dilate(cv2.erode(inked, _SOLID), _REGROW), inked), least / shrink)
    exact = _outlines(solid, shrink, origin + np.multiply(near[:2], shrink), least)
    return exact + _outlines(rough, 2 * shrink, origin, least)


def parted(patch: Quad, side: float) -> list[Quad]:
    """The squares along a patch that is one sticker wide and several long, as those of a fanned stack may be."""
    a, b, c, d = patch.points if patch.edges[1] > patch.edges[0] else np.roll(patch.points, 1, 0)
    length, width = math.dist(a, b), math.dist(a, d)
    if not (_SEVERAL * side < length < _MOST_IN_A_FAN * side and side / _SEVERAL < width < side * _SEVERAL):
        return []
    count, spare = max(2, round(length / side)), (d - a) * max(0, 1 - side / width) / 2  # art may cling to its sides
    a, b, c, d = a + spare, b + spare, c - spare, d - spare
    share = min(side / length, _OF_ITS_PART / count)
    starts = np.linspace(0, 1 - share, count)
    return [
        Quad.of([a + (b - a) * start, a + (b - a) * end, d + (c - d) * end, d + (c - d) * start])
        for start, end in zip(starts, starts + share, strict=True)
    ]


def thickened(layers: Layers | None) -> Layers | None:
    """With bolder ink, if a part is burnt out: sun thins a code's ink until it falls into scraps."""
    if not layers or cv2.minMaxLoc(cv2.erode(layers.paper[::4, ::4], _WIDER_THAN_A_LABEL))[1] < BURNT_OUT:
        return None
    return layers._replace(ink=cv2.dilate(layers.ink, _GAPS))


def labels(layers: Layers | None, least: float) -> list[Quad]:
    """Where codes would lie on white squares, whose edges outlast a thumb or glare that breaks up the ink."""
    if not layers:
        return []
    paper, ink, shrink, origin = layers
    found = []
    white = cv2.compare(paper, cv2.convertScaleAbs(cv2.dilate(paper, _LABEL_EDGE), alpha=_WHITE), cv2.CMP_GT)
    for contour in _contours(white, 2 * max(least / shrink, _SMALLEST)):  # both are half a code
        x, y, wide, high = cv2.boundingRect(contour)
        box = x, y, x + wide, y + high
        if max(wide, high) > _LARGEST_LABEL or cv2.mean(cut(ink, box))[0] < _PRINTED * cv2.mean(cut(paper, box))[0]:
            continue
        corners = _enclosing(contour)
        if cv2.contourArea(contour) >= _WHOLE_LABEL * cv2.contourArea(corners.astype(np.float32)):
            code = corners.mean(0) + (corners - corners.mean(0)) * _CODE_OF_LABEL
            found.append(Quad.of(code * shrink + origin + (shrink - 1) / 2))
    return found


def blots(picture: Picture, side: float, box: Box | None = None) -> list[Quad]:
    """Dark areas of about this size on white: stickers so blurred or stained that they show no detail."""
    shrink = 2 * shrink_for(side)
    if not (layers := layers_of(picture, shrink, box, np.ones((int(1.1 * side / shrink) | 1,) * 2, np.uint8))):
        return []
    dark = _contours(cv2.morphologyEx(_inked(layers.paper, layers.ink), cv2.MORPH_OPEN, _GAPS), 0.7 * side / shrink)
    found = _outlines(dark, shrink, layers.origin, 0.7 * side)
    return [blot for blot in found if blot.side < 1.35 * side and blot.oblong < 1.5]


def halved(picture: Picture) -> Picture:
    height, width = (side // 2 for side in picture.shape)
    # Only an exact half takes OpenCV's fast path.
    return cv2.resize(picture[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)


def _inked(paper: Picture, ink: Picture) -> Picture:
    return cv2.compare(ink, _share(paper, _INK, _IN_GLARE), cv2.CMP_GT)


def _share(paper: Picture, share: float, most: int) -> Picture:
    return cv2.threshold(cv2.convertScaleAbs(paper, alpha=share, beta=_NOISE), most, 0, cv2.THRESH_TRUNC)[1]


def _contours(mask: Picture, least: float) -> list[Picture]:
    """Without holes, which run the other way round and so have a positive area."""
    found = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [contour for contour in found if len(contour) > 3 and cv2.contourArea(contour, True) < -0.75 * least**2]


def _outlines(contours: list[Picture], shrink: int, origin: Picture, least: float) -> list[Quad]:
    found = (Quad.of(_parallelogram(contour) * shrink + (origin + (shrink - 1) / 2)) for contour in contours)
    return sorted((quad for quad in found if min(quad.edges) >= least), key=lambda quad: quad.oblong)


def _parallelogram(outline: Picture) -> Picture:
    """A square seen at a slant is one. Stretched until it spreads alike in every direction, it is a square again."""
    hull = cv2.convexHull(outline)
    moments = cv2.moments(hull)
    xx, xy, yy = (moments[name] / moments["m00"] for name in ("mu20", "mu11", "mu02"))
    area = math.sqrt(xx * yy - xy * xy)
    slant = np.array([(xx + area, xy), (xy, yy + area)]) / math.sqrt(area * (xx + yy + 2 * area))  # the spread's root
    undone = np.array([(slant[1, 1], -slant[0, 1]), (-slant[0, 1], slant[0, 0])])
    centre, (width, height), angle = cv2.minAreaRect((hull.reshape(-1, 2) @ undone).astype(np.float32))
    return np.asarray(cv2.boxPoints((centre, (width + 1, height + 1), angle)) @ slant)


def _enclosing(outline: Picture) -> Picture:
    """The smallest parallelogram around it, which a missing corner does not turn. Its sides run along two edges."""
    hull = cv2.convexHull(outline).reshape(-1, 2).astype(float)
    normals = (np.roll(hull, 1, 0) - hull)[:, ::-1] * (1, -1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    reach = normals @ hull.T
    low, high = reach.min(1) - 0.5, reach.max(1) + 0.5
    sines = np.outer(normals[:, 0], normals[:, 1]) - np.outer(normals[:, 1], normals[:, 0])
    a, b = divmod(int(np.argmax(sines / np.outer(high - low, high - low))), len(hull))
    sides = [(low[a], high[a], high[a], low[a]), (low[b], low[b], high[b], high[b])]
    return np.linalg.solve(normals[[a, b]], sides).T
