"""Frames in, the whole table out.

A frame that may show something new goes to the watcher, which reads its stickers; then to the surface, which tells
arms from the table; and then to the piles, which decide what rests where. The other frames are skipped.
"""

import math

import cv2

from vision.geometry import Picture, Quad
from vision.layout import Layout
from vision.mat import Bounds
from vision.reading.stickers import Readout
from vision.sources.frame import Frame
from vision.tag import is_sticker
from vision.tracking.changes import Watcher
from vision.tracking.covers import CODES_ACROSS
from vision.tracking.piles import Piles
from vision.tracking.surface import SeenSurface
from vision.tracking.thumbnails import differences, relit

_EVERY = 0.16  # seconds between looks: five a second are enough, and their clock is not exact
# Instead, for JPEGs, whose unpacking costs more than the look: unless a sticker is about to rest, every other one will
# do; and every fourth, if nothing was left open and its length is as before.
_EVERY_JPEG, _EVERY_CALM_JPEG = 0.35, 0.75
_ALIKE = 400  # bytes of that length; a sticker adds more, and daylight's noise less
_DROPPED, _HURRIED_FOR = 0.3, 3.0  # seconds between two frames that show one to be missing, and more to be expected
_AT_REST = 1.5  # seconds between looks while nothing changes
_PEEK = 12  # pixels apart, so that about twelve fall on a sticker
_NOISE, _AN_ARM = 2, 0.008  # changed pixels of a peek, and a share of them that is more than a card's
_SAME_SPOT = 0.25  # widths of a code
_CARD = 3  # widths of a code: a sticker this near to one that is read may lie under that one's card
_SMALLEST_FRAME = 64


class TableReader:
    def __init__(self) -> None:
        self.bounds: Bounds | None = None  # only a mat has any
        self.latest: tuple[Picture, Readout] | None = None
        self.time = self._unpacked_at = self._offered_at = self._hurried_until = -math.inf
        self.piles = Piles()
        self._peek: Picture | None = None  # of the last look, if that left nothing open
        self._packed = 0  # the length of the last JPEG that was unpacked
        self._arriving = False  # the last look read a sticker where none rests yet
        self._seeing: tuple[Watcher, SeenSurface] | None = None

    @property
    def unread(self) -> list[Quad]:
        """Where stickers seem to lie that the latest look could not read, or were last read."""
        found = self.latest[1] if self.latest else Readout()
        read = {code.text for code in found.codes}
        resting = self.piles.resting.items()
        return found.unread + [
            quad
            for text, quad in resting
            if text not in read and all(quad.apart(code.quad) > _CARD for code in found.codes)
        ]

    def look(self, frame: Frame) -> Layout | None:
        """None for a frame that was skipped."""
        if frame.time - self._offered_at > _DROPPED and self.latest:
            self._hurried_until = frame.time + _HURRIED_FOR
        self._offered_at = frame.time
        if frame.time - self._unpacked_at < self._pause_before(frame):
            return None
        picture, self._packed, self._unpacked_at = frame.grey(), frame.packed, frame.time
        if picture is None or min(picture.shape) < _SMALLEST_FRAME:
            return None
        peek = _peek(picture)
        if self.latest and self.latest[0].shape != picture.shape:
            self._seeing = None
        elif frame.time - self.time < _AT_REST and self._can_wait(peek):
            return None
        if not self._seeing:
            self.piles = Piles(*picture.shape[::-1])
        watcher = self._seeing[0] if self._seeing else Watcher(picture.shape[1] / CODES_ACROSS, whole_table=True)
        look = watcher.look(picture, frame.time, hurried := frame.time < self._hurried_until)
        surface = self._seeing[1] if self._seeing else SeenSurface(look)
        self._seeing, self.latest, self.time = (watcher, surface), (look.picture, look.readout), frame.time
        if bump := self.piles.follow_bump(look.readout.codes):
            surface.follow(bump)
        surface.look(look, self.piles.resting.values())
        layout = self.piles.update(frame.time, look.readout.codes, surface, hurried)
        self._peek = None if layout.arms or self.piles.waiting or watcher.has_work_left else peek
        resting = self.piles.resting.values()
        self._arriving = any(
            is_sticker(code.text)
            and code.quad not in resting
            and all(code.quad.apart(at) > _SAME_SPOT for at in resting)
            for code in look.readout.codes
        )
        return layout

    def _pause_before(self, frame: Frame) -> float:
        if not frame.packed or self._arriving:
            return _EVERY
        return _EVERY_CALM_JPEG if self._peek is not None and abs(frame.packed - self._packed) < _ALIKE else _EVERY_JPEG

    def _can_wait(self, peek: Picture) -> bool:
        """If nothing has changed; or for one raw frame, if an arm has come in, which hides more than it shows."""
        if (before := self._peek) is None:
            return False
        changed = cv2.countNonZero(differences(relit(before, peek), peek))
        if changed > _AN_ARM * peek.size:
            self._peek = None
        return changed <= _NOISE or (self._peek is None and not self._packed)


def _peek(picture: Picture) -> Picture:
    """Each pixel is the mean of four, which halves the noise."""
    height, width = picture.shape
    return cv2.resize(picture, (width // _PEEK, height // _PEEK), interpolation=cv2.INTER_LINEAR)
