"""Find what hides the table and is no card: arms, heads, a drawing.

The usual view of the table, with its cards, is remembered as a thumbnail. A blob that differs from it, and is larger
than a card can explain, is a cover. A cover that has moved lately is an arm. One that keeps still joins the usual view,
unless it hides a sticker: then it stays a cover for as long as it lies there.

For example, a drawing is pushed over a row. It is an arm for three seconds, and then only a cover. Pushed onto the bare
table instead, it is part of the usual view after those three seconds.

Some blobs only look like covers, and join the usual view as soon as they pause: sun or shade, the place where a thing
lay, and a heap of cards that was mixed. So does whatever a card is laid on.
"""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.geometry import Picture, Quad, cut
from vision.tracking.motion import SPECK, Motion
from vision.tracking.reaches import Reach, reach_of
from vision.tracking.thumbnails import RIM, THUMB, are_alike, exposure_ratio, relit

CODES_ACROSS = 55  # a view 110 cm wide, which is assumed until a sticker has been read
CARD_REACH = 2.9  # widths of a code, from a sticker to its card's far corner
SAME_LIGHT = 0.08  # share by which a plain spot may be lighter or darker than it was
_COVER_AT_EDGE, _COVER_ANYWHERE = 4, 14  # squares the size of a code, of which a card covers ten
_EVERYTHING = 0.4  # of the picture: more than arms cover, so the light or the camera has changed
_PAUSED = 0.5  # seconds still, after which a cover is examined
_ARM_FOR = {True: 12.0, False: 3.0}  # seconds still, by whether it reaches the edge: a child thinks, a box just stands
_FAINTER = 0.5  # share of its steepness that is left, at most, of an outline or a pattern that has gone
_SAME_GREYS = 0.25  # share by which mixing may change a heap's mean and spread; a plain sheet has far less spread
_CHECK = np.ones((9, 9), np.uint8)  # wider than a cloth's checks, some of which are as bright as an arm


class Covers:
    """Its pictures and masks are thumbnails. A blob is a mask of booleans."""

    def __init__(self, motion: Motion) -> None:
        self.all = self.arms = self.cards = np.zeros_like(motion.thumb)  # `cards` is wherever a card may reach
        self.reaches: list[Reach] = []
        self._motion, self._usual = motion, motion.thumb
        self._lying = np.zeros(motion.thumb.shape, bool)  # the covers' parts that have kept still
        self._read: list[Quad] = []
        self._in_view: set[Quad] = set()  # resting stickers that have been read ever since they were last uncovered

    def forget(self) -> None:
        """Everything in the next look is new, and so becomes the usual view."""
        self._usual = np.zeros_like(self._usual)

    def arm_at(self, quad: Quad) -> bool:
        return bool(cut(self.arms, quad.box(0.3), THUMB).any())

    def look(self, read: list[Quad], resting: set[Quad], table: Picture) -> None:
        """Given the stickers that were just read, those that rest, and how the bare table would look in this light."""
        now, moved = self._motion.thumb, set(read) - resting
        nudged = [(old, new) for old in resting for new in moved if old.apart(new) < 0.25]
        shown = resting.intersection(read) | {old for old, _ in nudged}
        self._read, self.cards, self.reaches = read, self._discs({*resting, *read}), []
        self._in_view &= shown
        side = next((quad.side / THUMB for quad in resting), now.shape[1] / CODES_ACROSS)
        strange = self._motion.unlike(relit(self._usual, now))
        if cv2.countNonZero(strange) > _EVERYTHING * strange.size or self._light_is_doubtful():
            stirring = cv2.countNonZero(self._motion.moved) > _EVERYTHING * strange.size / 4
            self.arms = np.full_like(now, 255 * stirring)
            self.all = np.full_like(now, 255 * (stirring or self._is_blocked(resting - shown)))
        else:  # what has only uncovered the table is no cover: cards have gone, or an arm that had been overlooked
            blobs = self._large_blobs(cv2.bitwise_and(strange, self._motion.unlike(table)), side)
            self._sort_out(blobs, resting - shown, moved - {new for _, new in nudged})
        self._lying = (self.all > 0) & (self._lying | ((strange > 0) & self._motion.still_for(_ARM_FOR[False])))
        self._in_view |= {quad for quad in shown - self._in_view if not self.arm_at(quad)}
        if not self.all.all():  # what is no cover is the usual view from now on; the rest keeps up with the light
            self._usual = cv2.copyTo(relit(self._usual, now), self.all, now.copy())

    def _sort_out(self, blobs: Iterable[tuple[Picture, bool]], hidden: set[Quad], arriving: set[Quad]) -> None:
        """Each blob is an arm, only a cover, or neither."""
        arms, covers = np.zeros_like(self.all), np.zeros_like(self.all)
        for blob, at_edge in blobs:
            if any(_under(blob & self._lying, quad).all() for quad in arriving):
                self._usual = np.where(blob & self._lying, self._motion.thumb, self._usual)  # a card was laid on it
            hides = sum(bool(_under(blob, quad).any()) for quad in hidden)
            if self._motion.still_for(_PAUSED)[blob].all() and self._is_no_cover(blob, hides, at_edge):
                continue
            if not self._motion.still_for(_ARM_FOR[at_edge])[blob].all():
                arms[blob] = covers[blob] = 255
                self.reaches += filter(None, [reach_of(blob, self._motion.time)])
            elif hides:
                covers[blob] = 255
        self.arms, self.all = cv2.dilate(arms, SPECK), cv2.dilate(covers, SPECK)

    def _large_blobs(self, strange: Picture, side: float) -> Iterator[tuple[Picture, bool]]:
        """Each change that no card explains, and whether it reaches the picture's edge.

        In the middle, any card near by may explain it. At the edge only one whose sticker shows in the blob does, since
        a hand on its own player's piles is near cards all over.
        """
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
                cards = self._discs(quad for quad in self._read if _under(blob, quad).any()) if at_edge else self.cards
                if cv2.countNonZero(cv2.subtract(blob, cards)) >= least:
                    yield blob > 0, at_edge

    def _is_no_cover(self, blob: Picture, hides: int, at_edge: bool) -> bool:
        return self._is_light(blob, hides) or self._has_left(blob) or (not at_edge and self._was_stirred(blob))

    def _is_light(self, blob: Picture, hides: int) -> bool:
        """Sun or shade leaves more stickers readable than it `hides`, and the table's pattern as it was."""
        if sum(bool(cut(blob, quad.box(), THUMB).all()) for quad in self._in_view) > hides:
            return True
        inside = cv2.erode(blob.astype(np.uint8), _CHECK) > 0
        return are_alike(_detail(self._usual)[inside], _detail(self._motion.thumb)[inside])

    def _has_left(self, blob: Picture) -> bool:
        """Whether a thing that had joined the usual view is gone: so is its outline, and no pattern has vanished."""
        inside = blob.astype(np.uint8)
        outline = cv2.morphologyEx(inside, cv2.MORPH_GRADIENT, SPECK)
        before, now = (cv2.morphologyEx(each, cv2.MORPH_GRADIENT, SPECK) for each in (self._usual, self._motion.thumb))
        outline_faded, inside_faded = (
            cv2.mean(now, mask)[0] < _FAINTER * cv2.mean(before, mask)[0]
            for mask in (outline, cv2.subtract(inside, outline))
        )
        return outline_faded and not inside_faded

    def _was_stirred(self, blob: Picture) -> bool:
        """Whether it has the greys that lay there before, in another order, as a heap of cards has once it is mixed."""
        before, now = self._usual[blob], self._motion.thumb[blob]
        return all(math.isclose(each(before), each(now), rel_tol=_SAME_GREYS) for each in (np.mean, np.std))

    def _light_is_doubtful(self) -> bool:
        """A plain thing that fills most of the picture passes for a change of light, but no sticker bears that out."""
        now = self._motion.thumb
        ratio = exposure_ratio(self._usual, now)
        at_stickers = (
            cv2.mean(cut(now, quad.box(), THUMB))[0] / (cv2.mean(cut(self._usual, quad.box(), THUMB))[0] + 1)
            for quad in self._in_view
        )
        return abs(ratio - 1) > 2 * SAME_LIGHT and all(abs(own / ratio - 1) > SAME_LIGHT for own in at_stickers)

    def _is_blocked(self, hidden: set[Quad]) -> bool:
        """Whether something near the lens has changed most of the picture, rather than the light or a bump."""
        if not self._usual.any():
            return False
        details = _detail(self._usual), _detail(self._motion.thumb)
        lost = sum(
            not are_alike(*(cut(detail, quad.box(CARD_REACH), THUMB).ravel() for detail in details)) for quad in hidden
        )
        return 3 * lost > len(self._read)

    def _discs(self, stickers: Iterable[Quad]) -> Picture:
        """Wherever these stickers' cards may reach."""
        mask = np.zeros_like(self._usual)
        for quad in stickers:
            x, y = quad.centre
            cv2.circle(mask, (round(x / THUMB), round(y / THUMB)), math.ceil(CARD_REACH * quad.side / THUMB), 255, -1)
        return mask


def _under(mask: Picture, sticker: Quad) -> Picture:
    """The part of a mask at a sticker's middle."""
    return cut(mask, sticker.box(-0.3), THUMB)


def _detail(thumb: Picture) -> Picture:
    return np.asarray(thumb.astype(np.float32) - cv2.blur(thumb, (5, 5)))
