"""Tell arms from the table, and a spot that is bare from one that is only covered."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.geometry import Picture, Quad, cut
from vision.tracking.changes import THUMB, Look, exposure_ratio
from vision.tracking.piles import Bump

CODES_ACROSS = 55  # a view 110 cm wide, which is assumed until a sticker has been read
# In grey an arm can be as bright as the table, so whatever exceeds the picture's own noise counts.
_FLOOR, _NOISES = 0.025, 5  # a share of the brightness, and the usual difference between two frames
_CARD_REACH = 2.9  # widths of a code, from a sticker to its card's far corner
_ARM_AT_EDGE, _ARM_ANYWHERE = 4, 25  # squares the size of a code, of which a card covers ten
_EVERYTHING = 0.4  # of the picture: more than arms cover, so the light or the camera has changed
_LEARNT_AFTER = 1.5  # seconds still; by then a card's sticker has been read, and its spot is left out
_PART_OF_THE_TABLE = 12.0  # seconds still, after which it is a glass or a sleeve's shadow rather than an arm
_HIDING_FOR = 60.0  # instead, if it hides a card
_SAME_LIGHT = 0.12  # share by which a bare spot may be lighter or darker than it was
_VACANT_IS_BARE = 6.0  # seconds, for a spot that no longer looks as it did before its card came
_NEVER_SEEN_BARE = 0.3  # instead, for one that has always had a card on or beside it
_MARGIN_LIGHTER, _SPECKLED = 1.25, 0.1  # a sticker's white margin against its code, and the code's own contrast
_OPEN, _CLOSE = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
_STRAIGHT = np.array([(3, 3), (24, 3), (24, 24), (3, 24)], np.float32) - 0.5


class SeenSurface:
    """All but `_picture` are thumbnails."""

    def __init__(self, picture: Picture, look: Look) -> None:
        self.arms = False
        self._picture, self._look, self._last = picture, look, _smoothed(look.thumb)
        self._usual = self._last  # the table with its cards, without arms
        self._table = np.zeros_like(look.thumb)  # and without cards; 0 where it has never been seen
        self._moved_at = np.full(look.thumb.shape, look.time, np.float32)
        self._arm = np.zeros_like(look.thumb)
        self._noise, self._learnt_at = 0.0, look.time
        self._vacant_since: dict[Quad, tuple[float, float]] = {}  # and when that was last so

    def follow(self, bump: Bump) -> None:
        turn, shift = bump.turn, bump.shift / THUMB
        moved = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        size = self._table.shape[::-1]
        known = cv2.warpAffine(cv2.compare(self._table, np.zeros_like(self._table), cv2.CMP_GT), moved, size)
        self._table = np.where(known == 255, cv2.warpAffine(self._table, moved, size), 0).astype(np.uint8)
        self._usual = np.zeros_like(self._usual)  # so that it is all new, and is taken afresh

    def look(self, picture: Picture, look: Look, resting: dict[str, Quad]) -> None:
        self._picture, self._look = picture, look
        thumb, time = _smoothed(look.thumb), look.time
        difference = _difference(self._last, thumb)
        calmest = np.sort(difference[::5, ::5], axis=None, kind="stable")[: difference.size // 25 * 4 // 5]
        self._noise = _FLOOR * cv2.mean(thumb)[0] + _NOISES * float(calmest.mean()) + 1
        moved, self._last = self._beyond_noise(difference), thumb
        if stirred := cv2.countNonZero(moved):
            self._moved_at[moved > 0] = time
        elif not self.arms and time - self._learnt_at < _LEARNT_AFTER and self._usual.any():
            return
        seen = {code.text: code.quad for code in look.findings.codes}
        cards = self._discs([*resting.values(), *seen.values()])
        strange = self._beyond_noise(_difference(self._usual, thumb))
        if cv2.countNonZero(strange) > _EVERYTHING * strange.size:
            self.arms, self._arm = True, np.full_like(thumb, 255)
            if stirred > _EVERYTHING * strange.size / 4:
                return
            strange[:] = 0
        side = next((quad.side for quad in resting.values()), picture.shape[1] / CODES_ACROSS) / THUMB
        self._arm = self._arms_in(strange, cards, side, [quad for text, quad in resting.items() if text not in seen])
        self.arms = bool(cv2.countNonZero(self._arm))
        if self.arms:  # the part behind it keeps up with the light
            usual = cv2.convertScaleAbs(self._usual, alpha=exposure_ratio(self._usual, thumb))
            self._usual = np.where(self._arm, usual, thumb)
        else:
            self._usual = thumb
        if time - self._learnt_at >= _LEARNT_AFTER:
            self._learn(cards)

    def touched(self, quad: Quad) -> bool:
        return self.arms and bool(cut(self._arm, quad.box(0.3), THUMB).any())

    def vacant(self, quad: Quad) -> bool:
        height, width = self._picture.shape
        x, y = quad.centre
        if not (quad.side < x < width - quad.side and quad.side < y < height - quad.side):
            return False
        if self.touched(quad):
            return False
        return all(quad.apart(unread) > 0.5 for unread in self._look.findings.unread) and not self._like_a_sticker(quad)

    def bare(self, quad: Quad) -> bool:
        time = self._look.time
        if not self.vacant(quad):
            self._vacant_since.pop(quad, None)
            return False
        self._vacant_since = {spot: times for spot, times in self._vacant_since.items() if time - times[1] < 1}
        since = self._vacant_since.get(quad, (time, time))[0]
        self._vacant_since[quad] = since, time
        before, now = (cut(thumb, quad.box(0.1), THUMB).astype(np.float32) for thumb in (self._table, self._last))
        if not before.all():
            return time - since >= (_VACANT_IS_BARE if self.arms else _NEVER_SEEN_BARE)
        ratio = float(now.mean() / before.mean())
        same_light = abs(ratio / _ratio(self._table, self._last) - 1) < _SAME_LIGHT
        if same_light and float((now - ratio * before).std()) < self._noise:
            return True
        return time - since >= (_HIDING_FOR if self.arms else _VACANT_IS_BARE)

    def _beyond_noise(self, difference: Picture) -> Picture:
        return cv2.morphologyEx(
            cv2.threshold(difference, self._noise, 255, cv2.THRESH_BINARY)[1], cv2.MORPH_OPEN, _OPEN
        )

    def _discs(self, stickers: Iterable[Quad]) -> Picture:
        """Wherever these stickers' cards may reach."""
        mask = np.zeros_like(self._arm)
        for quad in stickers:
            x, y = quad.centre
            cv2.circle(mask, (round(x / THUMB), round(y / THUMB)), math.ceil(_CARD_REACH * quad.side / THUMB), 255, -1)
        return mask

    def _arms_in(self, strange: Picture, cards: Picture, side: float, hidden: list[Quad]) -> Picture:
        """An arm is a change that no card explains, and that comes in from the edge or is large."""
        arms = np.zeros_like(strange)
        if not cv2.countNonZero(strange):
            return arms
        height, width = strange.shape
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(strange, cv2.MORPH_CLOSE, _CLOSE))
        for label in range(1, count):
            left, top, wide, high, area = stats[label].tolist()
            at_edge = not left or not top or left + wide == width or top + high == height
            least = (_ARM_AT_EDGE if at_edge else _ARM_ANYWHERE) * side**2
            if area < least or np.count_nonzero((blob := labels == label) & (cards == 0)) < least:
                continue
            hides = any(cut(blob, quad.box(-0.3), THUMB).any() for quad in hidden)
            if self._look.time - self._moved_at[blob].max() < (_HIDING_FOR if hides else _PART_OF_THE_TABLE):
                arms[blob] = 255
        return cv2.dilate(arms, _OPEN)

    def _learn(self, cards: Picture) -> None:
        self._learnt_at = self._look.time
        plain = (self._moved_at <= self._learnt_at - _LEARNT_AFTER) & (cards == 0) & (self._arm == 0)
        ratio = _ratio(self._table, self._last)  # it keeps the exposure that it began with
        self._table = np.where(plain, cv2.convertScaleAbs(self._last, alpha=1 / ratio).clip(1), self._table)

    def _like_a_sticker(self, quad: Quad) -> bool:
        """Speckled, with a white margin on two sides or more: a failed read is not a bare spot."""
        straight = cv2.warpPerspective(self._picture, cv2.getPerspectiveTransform(quad.points, _STRAIGHT), (27, 27))
        mean, spread = (float(number[0, 0]) for number in cv2.meanStdDev(straight[3:24, 3:24]))
        margins = (straight[:2], straight[-2:], straight[:, :2], straight[:, -2:])
        return spread > _SPECKLED * mean and sum(cv2.mean(edge)[0] > _MARGIN_LIGHTER * mean for edge in margins) >= 2


def _smoothed(thumb: Picture) -> Picture:
    return cv2.GaussianBlur(thumb, (3, 3), 0)


def _difference(before: Picture, now: Picture) -> Picture:
    return cv2.absdiff(now, cv2.convertScaleAbs(before, alpha=exposure_ratio(before, now)))


def _ratio(table: Picture, now: Picture) -> float:
    """How much brighter the picture is than the table as it is remembered."""
    table, now = table[2::7, 2::7], now[2::7, 2::7]
    known = table > 0
    return max(0.01, float(np.median(now[known] / table[known]))) if known.any() else 1
