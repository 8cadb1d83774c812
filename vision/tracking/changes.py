"""Follow codes from frame to frame, reading only where something has changed.

Most of a table looks the same as a moment ago. So a sticker that was read is only checked against how it looked, and
new ones are searched for only where two thumbnails differ. Each look has a budget, which is spent in this order: on
what has just changed, on patches left over from earlier looks, on stickers that lie unread, and on a patient survey
of the places that changed in the last few seconds, piece by piece. What is left undone waits for the next frame.

For example, a hand lays a card beside ten others. The ten are confirmed for next to nothing. The box around the arm is
searched, and the new sticker is read from its outline. Had it been half covered, it would have been tried five more
times, on the mean of ever more frames, and then left alone until its pixels change.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from vision.geometry import Box, Code, Picture, Quad, cut
from vision.reading.locate import halved
from vision.reading.recognise import find_again
from vision.reading.stickers import USUAL_SIDE, Readout, find_stickers, read_patch, survey
from vision.tag import is_ours
from vision.tracking.sway import Sway
from vision.tracking.thumbnails import THUMB, differences, relit, without_rim
from vision.tracking.unread import Unread

_SAME_CODE = 0.9  # correlation; two stickers in one pose score below 0.85
_AROUND = 0.7  # sides around a change: a hand may uncover only the last corner of a sticker
_TOUCHING = 0.2  # sides: a change this near to a patch may have altered its outline
_SURVEY_EVERY = {True: 3.0, False: 6.0}  # seconds between patient looks at what has changed, by whether all is calm
_SURVEY_ANYWAY = 20.0  # seconds, since a child may fidget for a whole game
_SIZE_KEPT = 10.0  # seconds without any code, after which the camera may have been moved to another height
_FIRST_BUDGET = 150.0  # for the first look, since what lies there already should be known at once
_MOST_LOST = 24
_PIECE = 640  # pixels: the most that is surveyed in one go, across and down
_KEPT_BYTES = 8_000_000  # more than the largest frame


@dataclass(frozen=True)
class _Care:
    budget: float  # for a look, in about milliseconds of a desktop's core; counted, and not timed
    unmoved: float  # sides by which two fits of a sticker that lies still may differ
    survey_all_every: float  # seconds


# By whether the whole table is in view. On the mat a child waits for each beep, and a slow slide must show: half a
# pixel is twice what the evening's noise moves a fit by. On the table, sway leaves a pixel or two.
_CARE = {False: _Care(100, 0.008, 20), True: _Care(12, 0.05, 60)}


@dataclass(frozen=True)
class Look:
    time: float
    picture: Picture  # without the camera's sway
    readout: Readout
    thumb: Picture
    changed: Picture | None  # a mask on the thumbnail; None if the view is calm

    def calm_around(self, quad: Quad, sides: float = 1) -> bool:
        return self.changed is None or not cut(self.changed, quad.box(sides), THUMB).any()


class _Known:
    """A code that was read, and how it looked at quarter size, which is too coarse to show a slow slide."""

    def __init__(self, code: Code, quarter: Picture, lying: bool) -> None:
        self.code, self._box, self._lying = code, code.quad.box(-0.1), lying
        self._texture = self._texture_in(quarter)

    def still_there(self, quarter: Picture) -> bool:
        return (
            self._lying and self._texture.size >= 16 and float(self._texture @ self._texture_in(quarter)) > _SAME_CODE
        )

    def _texture_in(self, quarter: Picture) -> Picture:
        pixels = cut(quarter, self._box, 4).astype(np.float32).ravel()
        pixels -= pixels.sum() / max(1, pixels.size)
        return np.asarray(pixels / (math.sqrt(pixels @ pixels) + 1e-6))


class Watcher:
    def __init__(self, side: float = 0, whole_table: bool = False) -> None:
        """`side` is a sticker's likely width in pixels; the stickers that are read correct it."""
        cv2.setNumThreads(1)  # the pictures are small: more threads only spin
        # Freeing one large block makes glibc keep freed frames, rather than fault in new pages for each.
        np.empty(_KEPT_BYTES, np.uint8)
        self._whole_table, self._sway = whole_table, Sway() if whole_table else None
        self._care = _CARE[whole_table]
        self._known: list[_Known] = []
        self._lost: list[Code] = []  # lately, and not read since: an arm may only be hiding them
        self._postponed: list[Quad] = []
        self._to_survey: list[Box | None] = []  # None is the whole picture
        self._unread: list[Unread] = []
        self._thumb: Picture | None = None
        self._sides = deque([side] if side else [], maxlen=9)  # a card held up to the lens must not set the size
        self._surveyed: Picture | None = None  # the thumbnail at the last survey
        self._read_at = self._surveyed_at = self._surveyed_all_at = -math.inf

    @property
    def has_work_left(self) -> bool:
        """Whether another look may find more, although nothing changes."""
        return bool(self._postponed) or not all(unread.given_up for unread in self._unread)

    def look(self, picture: Picture, time: float, hurried: bool = False) -> Look:
        """While a slow computer drops frames it is `hurried`, and surveys wait for a calm moment."""
        if self._sway:
            picture, quarter = self._sway.steadied(picture, time)
        else:  # linear resizing reads a quarter of the pixels, which is plenty
            height, width = picture.shape
            quarter = cv2.resize(picture, (width // 4, height // 4), interpolation=cv2.INTER_LINEAR)
        thumb = halved(quarter)
        changed = None if self._thumb is None else self._changes(self._thumb, thumb)
        kept = [known for known in self._known if known.still_there(quarter)]
        budget = _FIRST_BUDGET if self._thumb is None else self._care.budget
        look = Look(time, picture, Readout([known.code for known in kept], budget=budget), thumb, changed)
        others, side = [known.code for known in self._known if known not in kept], self._side

        lost = [code for code in others if not _found_again(picture, code, look.readout)]
        for code in self._lost:
            if not look.calm_around(code.quad, 0) and not look.readout.explains(code.quad):
                _found_again(picture, code, look.readout)
        calm = [unread for unread in self._unread if look.calm_around(unread.quad, 0)]
        look.readout.unread += [unread.quad for unread in calm]  # so that no search tries them again
        _read_changes(look, [code.quad for code in lost], side)
        for unread in self._unread:
            if unread not in calm and not look.readout.knows(unread.quad):
                read_patch(picture, unread.quad, look.readout, likely=True)
        self._catch_up(look)
        for unread in calm:
            if unread.quad in look.readout.unread:
                look.readout.unread.remove(unread.quad)
                others += unread.retry(picture, look.readout)  # what adding up frames reads is known to lie still
        if not hurried or changed is None or time - self._surveyed_at > _SURVEY_ANYWAY:
            self._survey(look, side)
        self._postponed, read = look.readout.postponed, {code.text for code in look.readout.codes}
        if self._whole_table:  # where a fanned stack's stickers are far easier to find again than afresh
            self._lost = [code for code in self._lost + lost if code.text not in read][-_MOST_LOST:]

        if look.readout.codes or self._thumb is None:
            self._read_at = time
        elif time - self._read_at > _SIZE_KEPT and self._sides:
            self._sides.clear()
            self._surveyed = None
        self._known, self._thumb = kept, thumb
        self._remember(look.readout, others, quarter)
        tried = {unread.quad: unread for unread in self._unread}
        self._unread = [tried.get(quad) or Unread(picture, quad) for quad in look.readout.unread]
        return look

    @property
    def _side(self) -> float:
        """0 if any size must be looked for."""
        return sorted(self._sides)[len(self._sides) // 3] if self._sides else 0

    def _catch_up(self, look: Look) -> None:
        """Postponed patches whose place has changed since were found afresh, or are gone."""
        for patch in self._postponed:
            if look.calm_around(patch, 0) and not look.readout.knows(patch):
                read_patch(look.picture, patch, look.readout)

    def _survey(self, look: Look, side: float) -> None:
        """What a look at the changes missed must not stay lost."""
        if not self._to_survey:
            self._plan_survey(look, side)
        while self._to_survey and look.readout.budget > 0:
            look.readout.patient = True
            # On a table no card is held up to the lens, and a cloth's checks would pass for blurred stickers.
            (find_stickers if self._whole_table else survey)(look.picture, look.readout, side, self._to_survey.pop())

    def _plan_survey(self, look: Look, side: float) -> None:
        height, width = look.picture.shape
        if self._surveyed is None or look.time - self._surveyed_all_at >= self._care.survey_all_every:
            self._to_survey = [*_pieces((0, 0, width, height), side)] if side and self._whole_table else [None]
            self._surveyed_all_at = look.time
        elif look.time - self._surveyed_at >= _SURVEY_EVERY[look.changed is None]:
            boxes = _boxes(self._changes(self._surveyed, look.thumb), side)
            self._to_survey = [piece for box in boxes for piece in _pieces(box, side)]
        else:
            return
        self._surveyed, self._surveyed_at = look.thumb, look.time

    def _changes(self, before: Picture, now: Picture) -> Picture | None:
        changed = differences(relit(before, now), now)
        changed = without_rim(changed) if self._sway else changed
        if not cv2.countNonZero(changed):
            return None
        changed = cv2.threshold(cv2.blur(changed, (3, 3)), 70, 255, cv2.THRESH_BINARY)[1]  # three of nine pixels
        return changed if cv2.countNonZero(changed) else None

    def _remember(self, readout: Readout, before: list[Code], quarter: Picture) -> None:
        for n in range(len(self._known), len(readout.codes)):
            code = readout.codes[n]
            same = [old for old in before if old.text == code.text and old.quad.apart(code.quad) < self._care.unmoved]
            readout.codes[n] = same[0] if same else code
            self._known.append(_Known(readout.codes[n], quarter, lying=bool(same) or not is_ours(code.text)))
            if is_ours(code.text) and same:
                self._sides.append(code.quad.side)


def _found_again(picture: Picture, code: Code, readout: Readout) -> bool:
    if found := is_ours(code.text) and find_again(picture, code):
        readout.add([found])
    return bool(found)


def _read_changes(look: Look, lost: list[Quad], side: float) -> None:
    picture, boxes = look.picture, _boxes(look.changed, side)
    for box in boxes:
        find_stickers(picture, look.readout, side, box, lambda patch: not look.calm_around(patch, _TOUCHING))
    for quad in lost:
        if not any(_inside(quad.box(0.2), box) for box in boxes):
            find_stickers(picture, look.readout, quad.side, quad.box(0.5))
        if not look.readout.knows(quad):
            read_patch(picture, quad, look.readout)


def _pieces(box: Box, side: float) -> list[Box]:
    """They overlap by a turned sticker with its margin, so that each lies whole in one of them."""
    left, top, right, bottom = box
    across, down = (
        list(pairwise(np.linspace(start, end, math.ceil((end - start) / _PIECE) + 1).astype(int).tolist()))
        for start, end in ((left, right), (top, bottom))
    )
    overlap = round(2 * (side or USUAL_SIDE))
    return [
        (x, y, min(right, x_end + overlap), min(bottom, y_end + overlap)) for x, x_end in across for y, y_end in down
    ]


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
