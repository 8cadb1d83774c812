"""Tell what shows at the spot of a sticker that is no longer read: an arm, something else, or the bare table.

A spot is vacant if it is in plain view with nothing like a sticker on it, and bare if it also shows the table. That
takes evidence: it looks as the table did there before, or as the table does near by. Time alone proves nothing. So a
thumbnail of the table without cards is pieced together, from wherever neither a card nor a cover can be.

For example, a drawing lies on a row, and the row's spots are neither vacant nor bare. When it is taken away with one of
the cards, that card's spot shows the wood's grain again, and is bare at once. Had another card's face shown there, it
would only have been vacant.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.geometry import Box, Picture, Quad, cut
from vision.layout import Bump
from vision.tracking.changes import Look
from vision.tracking.covers import CARD_REACH, SAME_LIGHT, Covers
from vision.tracking.motion import Motion
from vision.tracking.reaches import Reach
from vision.tracking.thumbnails import SPARSE, THUMB, are_alike

_LEARNT_AFTER = 1.5  # seconds still; by then a card's sticker has been read, and its spot is left out
_NEAR_BY = 8  # widths of a code, within which the table is taken to be lit alike
_PATTERN_VARIES = 0.4  # of its own contrast, from one place of a cloth or a plank to the most similar other
_UNLIKE_THE_REST_FOR = 3.0  # seconds, after which a busy spot that was never seen is a cloth that does not repeat
_BUSY = 0.08  # spread over mean
_MARGIN_LIGHTER, _SPECKLED = 1.15, 0.1  # a sticker's white margin against its code, and the code's own contrast
_FINE = 0.45  # mean step from module to module over their spread; a cloth's checks have half of that
_STRAIGHT = np.array([(3, 3), (24, 3), (24, 24), (3, 24)], np.float32) - 0.5  # a pixel a module, and a margin of 3


class SeenSurface:
    """The `Surface` of `Piles`, from pictures."""

    def __init__(self, look: Look) -> None:
        self._look, self._motion = look, Motion(look.thumb, look.time - _LEARNT_AFTER)
        self._covers = Covers(self._motion)
        self._table = np.zeros_like(look.thumb)  # in the light in which it was first seen; 0 where it never was
        self._learnt_at = look.time - _LEARNT_AFTER / 2
        self.arms = False

    def follow(self, bump: Bump) -> None:
        turn, shift = bump.turn, bump.shift / THUMB
        moved = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        size = self._table.shape[::-1]
        known = cv2.warpAffine(cv2.compare(self._table, np.zeros_like(self._table), cv2.CMP_GT), moved, size)
        self._table = np.where(known == 255, cv2.warpAffine(self._table, moved, size), 0).astype(np.uint8)
        self._covers.forget()

    def look(self, look: Look, resting: Iterable[Quad]) -> None:
        self._look = look
        self._motion.look(look.thumb, look.time)
        learning = look.time - self._learnt_at >= _LEARNT_AFTER
        if not (learning or self.arms or look.changed is not None or cv2.countNonZero(self._motion.moved)):
            return
        brightening, read = self._brightening(), [code.quad for code in look.readout.codes]
        self._covers.look(read, set(resting), cv2.convertScaleAbs(self._table, alpha=brightening))
        self.arms = bool(cv2.countNonZero(self._covers.arms))
        if learning:
            self._learnt_at = look.time
            as_at_first = cv2.convertScaleAbs(self._motion.thumb, alpha=1 / brightening).clip(1)
            self._table = np.where(self._open_table(), as_at_first, self._table)

    @property
    def reaches(self) -> list[Reach]:
        return self._covers.reaches

    def touched(self, quad: Quad) -> bool:
        return self.arms and self._covers.arm_at(quad)

    def vacant(self, quad: Quad) -> bool:
        return self._shows_no_sticker(quad) and (not self._is_covered(quad) or self._shows_the_table(quad))

    def bare(self, quad: Quad) -> bool:
        return self._shows_no_sticker(quad) and self._shows_the_table(quad)

    def _is_covered(self, quad: Quad) -> bool:
        return bool(cut(self._covers.all, quad.box(), THUMB).any())

    def _shows_no_sticker(self, quad: Quad) -> bool:
        height, width = self._look.picture.shape
        x, y = quad.centre
        if self.touched(quad) or not (quad.side < x < width - quad.side and quad.side < y < height - quad.side):
            return False
        unread = any(quad.apart(patch) < 0.5 for patch in self._look.readout.unread)
        return not unread and not _is_like_a_sticker(self._look.picture, quad)

    def _shows_the_table(self, quad: Quad) -> bool:
        box, covered = quad.box(0.15), self._is_covered(quad)
        middle = quad.box(-0.15)  # out of reach of a neighbour's edge, and too small to be trusted under a cover
        if self._is_as_remembered(box, covered) or (not covered and self._is_as_remembered(middle, covered)):
            return True
        now = cut(self._motion.thumb, box, THUMB).astype(np.float32)
        if self._nearest_match(quad, now) < self._tolerance(now):
            return True
        still = bool(cut(self._motion.still_for(_UNLIKE_THE_REST_FOR), box, THUMB).all())
        on_a_card = any(code.quad.apart(quad) < CARD_REACH for code in self._look.readout.codes)
        known, busy = cut(self._table, box, THUMB).all(), bool(now.std() > _BUSY * now.mean())
        return busy and still and not (known or covered or on_a_card)

    def _is_as_remembered(self, box: Box, covered: bool) -> bool:
        """Whether the table has been seen here, and looked as this does."""
        before, now = (cut(thumb, box, THUMB).astype(np.float32) for thumb in (self._table, self._motion.thumb))
        ratio = float(now.mean() / max(1, before.mean()))
        if not before.all() or (now - ratio * before).std() > self._tolerance(now):
            return False
        same_light = not covered and abs(ratio / self._brightening() - 1) < SAME_LIGHT
        return same_light or are_alike(_without_slope(before), _without_slope(now))

    def _tolerance(self, spot: Picture) -> float:
        """In grey levels."""
        return 1 + self._motion.grain + _PATTERN_VARIES * float(spot.std())

    def _nearest_match(self, quad: Quad, spot: Picture) -> float:
        """By how many grey levels a spot differs from the most similar piece of the open table around it."""
        around = quad.box(_NEAR_BY)
        errors = cv2.matchTemplate(cut(self._motion.thumb, around, THUMB).astype(np.float32), spot, cv2.TM_SQDIFF)
        table = cut(self._open_table(), around, THUMB).astype(np.uint8)
        whole = cv2.erode(table, np.ones(spot.shape, np.uint8), anchor=(0, 0))[: len(errors), : errors.shape[1]]
        return math.sqrt(max(0, errors[whole > 0].min(initial=math.inf)) / spot.size)

    def _open_table(self) -> Picture:
        """A mask of where neither a card nor a cover can be."""
        return np.asarray(self._motion.still_for(_LEARNT_AFTER) & ((self._covers.cards | self._covers.all) == 0))

    def _brightening(self) -> float:
        """How much brighter the picture is than the table as it is remembered."""
        table, now = self._table[SPARSE], self._motion.thumb[SPARSE]
        known = table > 0
        return max(0.01, float(np.median(now[known] / table[known]))) if known.any() else 1


def _is_like_a_sticker(picture: Picture, quad: Quad) -> bool:
    """Finely speckled, with a white margin on two sides or more: a failed read is not a bare spot."""
    straight = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(quad.points, _STRAIGHT), (27, 27))
    code = straight[3:24, 3:24]
    mean, spread = (float(number[0, 0]) for number in cv2.meanStdDev(code))
    step = min(cv2.norm(lines[1:], lines[:-1], cv2.NORM_L1) for lines in (code, code.T)) / code[1:].size
    margins = (straight[:2], straight[-2:], straight[:, :2], straight[:, -2:])
    framed = sum(cv2.mean(edge)[0] > _MARGIN_LIGHTER * mean for edge in margins) >= 2
    return framed and spread > _SPECKLED * mean and step > _FINE * spread


def _without_slope(spot: Picture) -> Picture:
    """As one row. A lamp's light falls off alike on the table and on whatever covers it."""
    plane = np.column_stack([*np.indices(spot.shape).reshape(2, -1), np.ones(spot.size)])
    return np.asarray(spot.ravel() - plane @ np.linalg.lstsq(plane, spot.ravel())[0])
