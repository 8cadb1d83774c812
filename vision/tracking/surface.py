"""Tell arms from the table, and a spot that is bare from one that is only covered.

Two thumbnails are remembered: the usual view, with its cards, and the table without them. Whatever differs from both,
and is more than its cards can explain, is a cover. A cover that has moved lately is an arm. One that keeps still joins
the usual view, unless it hides a sticker: then it stays a cover for as long as it lies there. Some changes only look
like covers, and join the usual view as soon as they pause: sun or shade, the place where a thing lay, and a heap of
cards that was mixed. So does whatever a card is laid on.

A spot is bare only on evidence: it looks as the table did there, or as the table does near by. Time alone proves
nothing. For example, a drawing is pushed over a row. It is an arm for three seconds and then only a cover, and the
row's spots are neither vacant nor bare. When it is taken away with one of the cards, that card's spot shows the wood's
grain again, and is bare at once.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.geometry import Box, Picture, Quad, cut
from vision.layout import Bump
from vision.tracking.changes import THUMB, Look, exposure_ratio
from vision.tracking.sway import RIM, without_rim

CODES_ACROSS = 55  # a view 110 cm wide, which is assumed until a sticker has been read
# In grey an arm can be as bright as the table, so whatever exceeds the picture's own noise counts.
_FLOOR, _NOISES = 0.025, 5  # a share of the brightness, and the usual difference between two frames
_CARD_REACH = 2.9  # widths of a code, from a sticker to its card's far corner
_COVER_AT_EDGE, _COVER_ANYWHERE = 4, 14  # squares the size of a code, of which a card covers ten
_EVERYTHING = 0.4  # of the picture: more than arms cover, so the light or the camera has changed
_LEARNT_AFTER = 1.5  # seconds still; by then a card's sticker has been read, and its spot is left out
_PAUSED = 0.5  # seconds still, after which a cover is examined
_ARM_FOR = {True: 12.0, False: 3.0}  # seconds still, by whether it reaches the edge: a child thinks, a box just stands
_SAME_PATTERN = 0.8  # correlation of a pattern with itself in another light
_ROUNDING = 0.1  # about the variance that whole grey levels add, which is no pattern
_FAINTER = 0.5  # share of its steepness that is left, at most, of an outline or a pattern that has gone
_SAME_LIGHT = 0.08  # share by which a plain spot may be lighter or darker than it was
_SAME_GREYS = 0.25  # share by which mixing may change a heap's mean and spread; a plain sheet has far less spread
_NEAR_BY = 8  # widths of a code, within which the table is taken to be lit alike
_PATTERN_VARIES = 0.4  # of its own contrast, from one place of a cloth or a plank to the most similar other
_UNLIKE_THE_REST_FOR = 3.0  # seconds, after which a busy spot that was never seen is a cloth that does not repeat
_BUSY = 0.08  # spread over mean
_MARGIN_LIGHTER, _SPECKLED = 1.15, 0.1  # a sticker's white margin against its code, and the code's own contrast
_FINE = 0.45  # mean step from module to module over their spread; a cloth's checks have half of that
_OPEN = np.ones((3, 3), np.uint8)
_CHECK = np.ones((9, 9), np.uint8)  # wider than a cloth's checks, some of which are as bright as an arm
_STRAIGHT = np.array([(3, 3), (24, 3), (24, 24), (3, 24)], np.float32) - 0.5


class SeenSurface:
    """All its pictures are thumbnails."""

    def __init__(self, look: Look) -> None:
        self.arms = False
        self._look, self._last = look, _smoothed(look.thumb)
        self._usual = self._last
        self._table = np.zeros_like(look.thumb)  # 0 where it has never been seen
        self._moved_at = np.full(look.thumb.shape, look.time - _LEARNT_AFTER, np.float32)
        self._arms = self._covers = self._cards = np.zeros_like(look.thumb)  # masks; arms are covers too
        self._lying = np.zeros(look.thumb.shape, bool)  # a mask of the covers' parts that have kept still
        self._noise, self._grain, self._learnt_at = 0.0, 0.0, look.time - _LEARNT_AFTER / 2
        self._in_view: set[Quad] = set()  # resting stickers that have been read ever since they were last uncovered

    def follow(self, bump: Bump) -> None:
        turn, shift = bump.turn, bump.shift / THUMB
        moved = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        size = self._table.shape[::-1]
        known = cv2.warpAffine(cv2.compare(self._table, np.zeros_like(self._table), cv2.CMP_GT), moved, size)
        self._table = np.where(known == 255, cv2.warpAffine(self._table, moved, size), 0).astype(np.uint8)
        self._usual = np.zeros_like(self._usual)  # so that it is all new, and is taken afresh

    def look(self, look: Look, resting: Iterable[Quad]) -> None:
        self._look = look
        thumb, time = _smoothed(look.thumb), look.time
        difference = _difference(self._last, thumb)
        calmest = np.sort(difference[::5, ::5], axis=None, kind="stable")[: difference.size // 25 * 4 // 5]
        self._grain = min(float(calmest.mean()), 2 * self._grain + 1)  # a leap is a large thing, and no noise
        self._noise = _FLOOR * cv2.mean(thumb)[0] + _NOISES * self._grain + 1
        moved, self._last = self._beyond_noise(difference), thumb
        if cv2.countNonZero(moved):
            self._moved_at[moved > 0] = time
        elif not self.arms and look.changed is None and time - self._learnt_at < _LEARNT_AFTER and self._usual.any():
            return
        read, resting = [code.quad for code in look.readout.codes], set(resting)
        shown = _among(resting, read)
        self._cards = self._discs({*resting, *read})
        self._in_view &= shown
        side = next((quad.side for quad in resting), look.picture.shape[1] / CODES_ACROSS) / THUMB
        arriving = [quad for quad in set(read) - resting if not _among(resting, [quad])]
        self._find_covers(side, resting - shown, arriving)
        self._in_view |= {quad for quad in shown - self._in_view if not self.touched(quad)}
        if not self._covers.all():  # the part behind a cover keeps up with the light
            behind = cv2.convertScaleAbs(self._usual, alpha=exposure_ratio(self._usual, thumb))
            self._usual = cv2.copyTo(behind, self._covers, thumb.copy())
        if time - self._learnt_at >= _LEARNT_AFTER:
            self._learnt_at = time
            as_at_first = cv2.convertScaleAbs(thumb, alpha=1 / _brightening(self._table, thumb)).clip(1)
            self._table = np.where(self._open_table(), as_at_first, self._table)

    def touched(self, quad: Quad) -> bool:
        return self.arms and bool(cut(self._arms, quad.box(0.3), THUMB).any())

    def vacant(self, quad: Quad) -> bool:
        return self._shows_no_sticker(quad) and (not self._is_covered(quad) or self._shows_the_table(quad))

    def bare(self, quad: Quad) -> bool:
        return self._shows_no_sticker(quad) and self._shows_the_table(quad)

    def _is_covered(self, quad: Quad) -> bool:
        return bool(cut(self._covers, quad.box(), THUMB).any())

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
        now = cut(self._last, box, THUMB).astype(np.float32)
        if self._nearest_match(quad, now) < self._tolerance(now):
            return True
        still_for = self._look.time - float(cut(self._moved_at, box, THUMB).max())
        on_a_card = any(code.quad.apart(quad) < _CARD_REACH for code in self._look.readout.codes)
        known, busy = cut(self._table, box, THUMB).all(), bool(now.std() > _BUSY * now.mean())
        return busy and not (known or covered or on_a_card) and still_for > _UNLIKE_THE_REST_FOR

    def _is_as_remembered(self, box: Box, covered: bool) -> bool:
        """Whether the table has been seen here, and looked as this does."""
        before, now = (cut(thumb, box, THUMB).astype(np.float32) for thumb in (self._table, self._last))
        ratio = float(now.mean() / max(1, before.mean()))
        if not before.all() or (now - ratio * before).std() > self._tolerance(now):
            return False
        same_light = not covered and abs(ratio / _brightening(self._table, self._last) - 1) < _SAME_LIGHT
        return same_light or _are_alike(_without_slope(before), _without_slope(now))

    def _tolerance(self, spot: Picture) -> float:
        """In grey levels."""
        return 1 + self._grain + _PATTERN_VARIES * float(spot.std())

    def _nearest_match(self, quad: Quad, spot: Picture) -> float:
        """By how many grey levels a spot differs from the most similar piece of the open table around it."""
        around = quad.box(_NEAR_BY)
        errors = cv2.matchTemplate(cut(self._last, around, THUMB).astype(np.float32), spot, cv2.TM_SQDIFF)
        table = cut(self._open_table(), around, THUMB).astype(np.uint8)
        whole = cv2.erode(table, np.ones(spot.shape, np.uint8), anchor=(0, 0))[: len(errors), : errors.shape[1]]
        return math.sqrt(max(0, errors[whole > 0].min(initial=math.inf)) / spot.size)

    def _open_table(self) -> Picture:
        """A mask of where neither a card nor a cover can be."""
        return np.asarray((self._moved_at <= self._look.time - _LEARNT_AFTER) & ((self._cards | self._covers) == 0))

    def _find_covers(self, side: float, hidden: set[Quad], arriving: list[Quad]) -> None:
        strange = self._beyond_noise(_difference(self._usual, self._last))
        arms, covers = np.zeros_like(strange), np.zeros_like(strange)
        if cv2.countNonZero(strange) > _EVERYTHING * strange.size or self._light_is_doubtful():
            stirring = np.count_nonzero(self._moved_at == np.float32(self._look.time)) > _EVERYTHING * strange.size / 4
            arms[:] = 255 * stirring
            covers[:] = 255 * (stirring or self._is_blocked(hidden))
        else:
            for blob, at_edge in self._large_blobs(self._unlike_the_table(strange), side):
                if any(cut(blob & self._lying, quad.box(-0.3), THUMB).all() for quad in arriving):
                    self._usual = np.where(blob & self._lying, self._last, self._usual)  # a heap of backs
                still_for = self._look.time - float(self._moved_at[blob].max())
                hides = sum(bool(cut(blob, quad.box(-0.3), THUMB).any()) for quad in hidden)
                if still_for >= _PAUSED and self._is_no_cover(blob, hides, at_edge):
                    continue
                if still_for < _ARM_FOR[at_edge]:
                    arms[blob] = 255
                if still_for < _ARM_FOR[at_edge] or hides:
                    covers[blob] = 255
        self._arms, self._covers = cv2.dilate(arms, _OPEN), cv2.dilate(covers, _OPEN)
        self.arms = bool(cv2.countNonZero(arms))
        still = self._moved_at < self._look.time - _ARM_FOR[False]
        self._lying = (covers > 0) & (self._lying | ((strange > 0) & still))

    def _unlike_the_table(self, strange: Picture) -> Picture:
        """What has only uncovered the table is no cover: cards have gone, or an arm that had been overlooked."""
        if not cv2.countNonZero(strange):
            return strange
        table = cv2.convertScaleAbs(self._table, alpha=_brightening(self._table, self._last))
        return cv2.bitwise_and(strange, self._beyond_noise(cv2.absdiff(self._last, table)))

    def _large_blobs(self, strange: Picture, side: float) -> Iterable[tuple[Picture, bool]]:
        """The mask of each change that no card explains, and whether it reaches the picture's edge."""
        if not cv2.countNonZero(strange):
            return
        height, width = strange.shape
        closed = cv2.morphologyEx(strange, cv2.MORPH_CLOSE, _CHECK, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
        joined = cv2.bitwise_or(closed, strange)  # or a card near the edge would be joined to it, like an arm
        for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, wide, high = cv2.boundingRect(outline)
            at_edge = min(left, top, width - left - wide, height - top - high) <= RIM
            least = (_COVER_AT_EDGE if at_edge else _COVER_ANYWHERE) * side**2
            if wide * high >= least:
                blob = cv2.drawContours(np.zeros_like(strange), [outline], 0, (255,), cv2.FILLED)
                if _beside(blob, self._cards) >= least or (at_edge and self._is_more_than_its_cards(blob, side)):
                    yield blob > 0, at_edge

    def _is_more_than_its_cards(self, blob: Picture, side: float) -> bool:
        """An arm over its own player's piles and row is near cards all along, but their stickers do not show in it."""
        read = (code.quad for code in self._look.readout.codes)
        its_cards = self._discs(quad for quad in read if cut(blob, quad.box(-0.3), THUMB).any())
        return _beside(blob, its_cards) >= _COVER_ANYWHERE * side**2

    def _is_no_cover(self, blob: Picture, hides: int, at_edge: bool) -> bool:
        return self._is_light(blob, hides) or self._has_left(blob) or (not at_edge and self._was_stirred(blob))

    def _is_light(self, blob: Picture, hides: int) -> bool:
        """Sun or shade leaves stickers readable, and the table's pattern as it was."""
        if sum(bool(cut(blob, quad.box(), THUMB).all()) for quad in self._in_view) > hides:
            return True
        inside = cv2.erode(blob.astype(np.uint8), _CHECK) > 0
        return _are_alike(_detail(self._usual)[inside], _detail(self._last)[inside])

    def _was_stirred(self, blob: Picture) -> bool:
        """Whether it has the greys that lay there before, in another order, as a heap of cards has once it is mixed."""
        before, now = self._usual[blob], self._last[blob]
        return all(math.isclose(each(before), each(now), rel_tol=_SAME_GREYS) for each in (np.mean, np.std))

    def _has_left(self, blob: Picture) -> bool:
        """Whether a thing that had joined the usual view is gone: so is its outline, and no pattern has vanished."""
        inside = blob.astype(np.uint8)
        outline = cv2.morphologyEx(inside, cv2.MORPH_GRADIENT, _OPEN)
        before, now = (cv2.morphologyEx(thumb, cv2.MORPH_GRADIENT, _OPEN) for thumb in (self._usual, self._last))
        fainter = [
            cv2.mean(now, mask)[0] < _FAINTER * cv2.mean(before, mask)[0]
            for mask in (outline, cv2.subtract(inside, outline))
        ]
        return fainter == [True, False]

    def _light_is_doubtful(self) -> bool:
        """A plain thing that fills most of the picture passes for a change of light, but no sticker bears that out."""
        ratio = exposure_ratio(self._usual, self._last)
        at_stickers = (
            cv2.mean(cut(self._last, quad.box(), THUMB))[0] / (cv2.mean(cut(self._usual, quad.box(), THUMB))[0] + 1)
            for quad in self._in_view
        )
        return abs(ratio - 1) > 2 * _SAME_LIGHT and all(abs(own / ratio - 1) > _SAME_LIGHT for own in at_stickers)

    def _is_blocked(self, hidden: set[Quad]) -> bool:
        """Whether something near the lens has changed most of the picture, rather than the light or a bump."""
        if not self._usual.any():
            return False
        details = _detail(self._usual), _detail(self._last)
        lost = sum(
            not _are_alike(*(cut(detail, quad.box(_CARD_REACH), THUMB).ravel() for detail in details))
            for quad in hidden
        )
        return 3 * lost > len(self._look.readout.codes)

    def _beyond_noise(self, difference: Picture) -> Picture:
        beyond = cv2.threshold(difference, self._noise, 255, cv2.THRESH_BINARY)[1]
        return cv2.morphologyEx(without_rim(beyond), cv2.MORPH_OPEN, _OPEN)

    def _discs(self, stickers: Iterable[Quad]) -> Picture:
        """Wherever these stickers' cards may reach."""
        mask = np.zeros_like(self._last)
        for quad in stickers:
            x, y = quad.centre
            cv2.circle(mask, (round(x / THUMB), round(y / THUMB)), math.ceil(_CARD_REACH * quad.side / THUMB), 255, -1)
        return mask


def _beside(blob: Picture, cards: Picture) -> int:
    """How many of a blob's pixels no card can reach."""
    return cv2.countNonZero(cv2.subtract(blob, cards))


def _among(resting: set[Quad], read: list[Quad]) -> set[Quad]:
    """The resting stickers at whose spots one is read."""
    others = set(read) - resting
    return resting.intersection(read) | {quad for quad in resting for other in others if quad.apart(other) < 0.25}


def _is_like_a_sticker(picture: Picture, quad: Quad) -> bool:
    """Finely speckled, with a white margin on two sides or more: a failed read is not a bare spot."""
    straight = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(quad.points, _STRAIGHT), (27, 27))
    code = straight[3:24, 3:24]
    mean, spread = (float(number[0, 0]) for number in cv2.meanStdDev(code))
    step = min(cv2.norm(lines[1:], lines[:-1], cv2.NORM_L1) for lines in (code, code.T)) / code[1:].size
    margins = (straight[:2], straight[-2:], straight[:, :2], straight[:, -2:])
    framed = sum(cv2.mean(edge)[0] > _MARGIN_LIGHTER * mean for edge in margins) >= 2
    return framed and spread > _SPECKLED * mean and step > _FINE * spread


def _smoothed(thumb: Picture) -> Picture:
    return cv2.GaussianBlur(thumb, (3, 3), 0)


def _detail(thumb: Picture) -> Picture:
    return np.asarray(thumb.astype(np.float32) - cv2.blur(thumb, (5, 5)))


def _without_slope(spot: Picture) -> Picture:
    """As one row. A lamp's light falls off alike on the table and on whatever covers it."""
    plane = np.column_stack([*np.indices(spot.shape).reshape(2, -1), np.ones(spot.size)])
    return np.asarray(spot.ravel() - plane @ np.linalg.lstsq(plane, spot.ravel())[0])


def _are_alike(one: Picture, other: Picture) -> bool:
    """Whether two rows of detail show one pattern, however it is lit."""
    return bool(one @ other > _SAME_PATTERN * math.sqrt((one @ one) * (other @ other)) + _ROUNDING * one.size)


def _difference(before: Picture, now: Picture) -> Picture:
    return cv2.absdiff(now, cv2.convertScaleAbs(before, alpha=exposure_ratio(before, now)))


def _brightening(table: Picture, now: Picture) -> float:
    """How much brighter the picture is than the table as it is remembered."""
    table, now = table[2::7, 2::7], now[2::7, 2::7]
    known = table > 0
    return max(0.01, float(np.median(now[known] / table[known]))) if known.any() else 1
