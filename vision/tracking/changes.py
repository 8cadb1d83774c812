"""Follow codes from frame to frame, reading only where something has changed."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Box, Code, Picture, Quad, cut
from vision.reading.locate import halved
from vision.reading.recognise import again
from vision.reading.stickers import USUAL_SIDE, Findings, find_stickers, read_patch, survey
from vision.tag import is_ours
from vision.tracking.unread import Unread

THUMB = 8  # at 1/16, one code exchanged for another goes unnoticed
_CHANGE, _CHANGE_FLOOR = 0.14, 5  # a share of the brightness, plus grey levels: above evening noise
_CHANGE_IN_GLARE = 22  # grey levels that are always a change
_SAME_CODE = 0.9  # correlation; two stickers in one pose score below 0.85
_UNMOVED = 0.008  # sides, about half a pixel: twice what the evening's noise moves a fit by
_AROUND = 0.7  # sides around a change: a hand may uncover only the last corner of a sticker
_SURVEY_EVERY = {True: 3.0, False: 6.0}  # seconds between patient looks at what has changed, by whether all is calm
_SURVEY_ALL_EVERY = 20.0  # and at everything; together they take about a tenth of the reader's time
_SIZE_KEPT = 10.0  # seconds without any code, after which the camera may have been moved to another height
_KEPT_BYTES = 8_000_000  # more than the largest frame


@dataclass(frozen=True)
class Look:
    time: float
    findings: Findings
    thumb: Picture
    changed: Picture | None  # a mask on the thumbnail; None if the view is calm

    def calm_around(self, quad: Quad, sides: float = 1) -> bool:
        return self.changed is None or not cut(self.changed, quad.box(sides), THUMB).any()


class _Known:
    """A code that was read, and how it looked at quarter size, which is too coarse to show a slow slide."""

    def __init__(self, code: Code, quarter: Picture, lying: bool) -> None:
        self.code, self._box, self._lying = code, code.quad.box(-0.1), lying
        self._look = self._look_in(quarter)

    def still_there(self, quarter: Picture) -> bool:
        return self._lying and self._look.size >= 16 and float(self._look @ self._look_in(quarter)) > _SAME_CODE

    def _look_in(self, quarter: Picture) -> Picture:
        look = cut(quarter, self._box, 4).astype(np.float32).ravel()
        look -= look.sum() / max(1, look.size)
        return np.asarray(look / (math.sqrt(look @ look) + 1e-6))


class Watcher:
    def __init__(self, side: float = 0) -> None:
        """`side` is a sticker's likely width in pixels; the stickers that are read correct it."""
        cv2.setNumThreads(1)  # the pictures are small: more threads only spin
        # Freeing one large block makes glibc keep freed frames, rather than fault in new pages for each.
        np.empty(_KEPT_BYTES, np.uint8)
        self._known: list[_Known] = []
        self._unread: list[Unread] = []
        self._thumb: Picture | None = None
        self._sides = deque([side] if side else [], maxlen=9)  # a card held up to the lens must not set the size
        self._surveyed: Picture | None = None  # the thumbnail at the last survey
        self._read_at = self._surveyed_at = self._surveyed_all_at = -math.inf

    def look(self, picture: Picture, time: float) -> Look:
        height, width = picture.shape
        # Linear resizing reads a quarter of the pixels, which is plenty.
        quarter = cv2.resize(picture, (width // 4, height // 4), interpolation=cv2.INTER_LINEAR)
        thumb = halved(quarter)
        changed = None if self._thumb is None else _changes(self._thumb, thumb)
        kept = [known for known in self._known if known.still_there(quarter)]
        look = Look(time, Findings([known.code for known in kept]), thumb, changed)
        others, side = [known.code for known in self._known if known not in kept], self._side

        lost = [code.quad for code in others if not _found_again(picture, code, look.findings)]
        others += self._retry_unread(picture, look)
        _read_changes(picture, look, lost, side)
        self._survey(picture, look, side)

        if look.findings.codes or self._thumb is None:
            self._read_at = time
        elif time - self._read_at > _SIZE_KEPT and self._sides:
            self._sides.clear()
            self._surveyed = None
        self._known, self._thumb = kept, thumb
        self._remember(look.findings, others, quarter)
        tried = {unread.quad: unread for unread in self._unread}
        self._unread = [tried.get(quad) or Unread(picture, quad) for quad in look.findings.unread]
        return look

    @property
    def _side(self) -> float:
        """0 if any size must be looked for."""
        return sorted(self._sides)[len(self._sides) // 3] if self._sides else 0

    def _retry_unread(self, picture: Picture, look: Look) -> list[Code]:
        """Gives the codes that were read by adding up frames, which are known to lie still."""
        lying = []
        for unread in self._unread:
            if not look.calm_around(unread.quad, 0):
                read_patch(picture, unread.quad, look.findings, likely=True)
            elif not look.findings.knows(unread.quad):
                lying += unread.retry(picture, look.findings)
        return lying

    def _survey(self, picture: Picture, look: Look, side: float) -> None:
        """What a look at the changes missed must not stay lost."""
        if self._surveyed is None or look.time - self._surveyed_all_at >= _SURVEY_ALL_EVERY:
            survey(picture, look.findings, side)
            self._surveyed_all_at = look.time
        elif look.time - self._surveyed_at >= _SURVEY_EVERY[look.changed is None]:
            for box in _boxes(_changes(self._surveyed, look.thumb), side):
                survey(picture, look.findings, side, box)
        else:
            return
        self._surveyed, self._surveyed_at = look.thumb, look.time

    def _remember(self, findings: Findings, before: list[Code], quarter: Picture) -> None:
        for n in range(len(self._known), len(findings.codes)):
            code = findings.codes[n]
            same = [old for old in before if old.text == code.text and old.quad.apart(code.quad) < _UNMOVED]
            findings.codes[n] = same[0] if same else code
            self._known.append(_Known(findings.codes[n], quarter, lying=bool(same) or not is_ours(code.text)))
            if is_ours(code.text) and same:
                self._sides.append(code.quad.side)


def exposure_ratio(before: Picture, now: Picture) -> float:
    """A median, so that a hand in the picture is not taken for a change of light."""
    ratios = ((now[2::7, 2::7] + np.float32(1)) / (before[2::7, 2::7] + np.float32(1))).ravel()
    return float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2])


def differences(before: Picture, now: Picture, ratio: float) -> Picture:
    """A mask of the pixels that differ by more than exposure and noise explain."""
    expected = cv2.convertScaleAbs(before, alpha=ratio)
    allowed = cv2.convertScaleAbs(expected, alpha=_CHANGE, beta=_CHANGE_FLOOR)
    allowed = cv2.threshold(allowed, _CHANGE_IN_GLARE, 0, cv2.THRESH_TRUNC)[1]
    return cv2.compare(cv2.absdiff(now, expected), allowed, cv2.CMP_GT)


def _found_again(picture: Picture, code: Code, findings: Findings) -> bool:
    if found := is_ours(code.text) and again(picture, code):
        findings.add([found])
    return bool(found)


def _read_changes(picture: Picture, look: Look, lost: list[Quad], side: float) -> None:
    boxes = _boxes(look.changed, side)
    for box in boxes:
        find_stickers(picture, look.findings, side, box)
    for quad in lost:
        if not any(_inside(quad.box(0.2), box) for box in boxes):
            find_stickers(picture, look.findings, quad.side, quad.box(0.5))
        if not look.findings.knows(quad):
            read_patch(picture, quad, look.findings)


def _changes(before: Picture, now: Picture) -> Picture | None:
    changed = differences(before, now, exposure_ratio(before, now))
    if not cv2.countNonZero(changed):
        return None
    changed = cv2.threshold(cv2.blur(changed, (3, 3)), 70, 255, cv2.THRESH_BINARY)[1]  # three of nine pixels
    return changed if cv2.countNonZero(changed) else None


def _boxes(changed: Picture | None, side: float) -> list[Box]:
    """The changed places, with a margin; those that touch become one."""
    if changed is None:
        return []
    reach = np.ones((2 * round((side or USUAL_SIDE) * _AROUND / THUMB) + 1,) * 2, np.uint8)
    outlines = cv2.findContours(cv2.dilate(changed, reach), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    rects = map(cv2.boundingRect, outlines)
    return [(x * THUMB, y * THUMB, (x + wide) * THUMB, (y + high) * THUMB) for x, y, wide, high in rects]


def _inside(inner: Box, outer: Box) -> bool:
    return all(outer[n] <= inner[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))
