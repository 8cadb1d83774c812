"""Choose which frames to look at, so that a card counts within 0.3 s at any frame rate, for the least work.

Unpacking a JPEG costs more than reading it, so most are passed over. The latest of those are kept: when a look finds a
card, one of them can show at once whether it has been resting.

For example, a webcam sends thirty frames a second of a bare mat, all of about one length, and fewer than two a second
are unpacked. A hand with a card makes them longer, so now five are. One of those shows the sticker; a frame that was
passed over a seventh of a second earlier shows it at the same spot, and the card counts without further waiting.
"""

import math
from collections import deque

import cv2

from vision.geometry import Picture
from vision.sources.frame import Frame

_REST = 0.16  # seconds: a fifth, less a camera's jitter at either end
_SHORTEST_SPAN = 0.06  # between two sightings, however slow the camera
# Seconds between looks, met by the nearest frame.
_BUSY = 0.09  # at raw frames while anything moves, which are cheap to look at
_STIRRING = 0.2  # at JPEGs while anything moves: with a second look, a card counts within 0.3 s
_CALM = 0.3  # at JPEGs of a calm view, or whose length stays the same: a hand takes longer to bring a card in
_IDLE = 0.6  # when both hold, and no card is leaving
_WARY_FOR = 60.0  # seconds without idling, after a card came that the length did not give away
_ALIKE = 400  # bytes of that length; a sticker adds over a thousand, and daylight's noise changes it by a few hundred
_PEEK = (slice(12, None, 24),) * 2  # a card covers some 50 of these pixels
_PEEK_CHANGE, _PEEK_PIXELS = 25, 3  # grey levels and pixels: more than noise changes
_SLOWEST = 0.5  # seconds between frames; a longer gap is a stall, not the camera's rate


class FrameChoice:
    def __init__(self) -> None:
        self._interval = 0.1  # between frames, on average
        self._offered = self._looked = -math.inf
        self._passed: deque[Frame] = deque(maxlen=16)  # JPEGs since the last look; 0.2 s of the fastest webcam
        self._length = 0
        self._peek: Picture | None = None  # of the last look, if all was calm
        self._waiting = self._leaving = False
        self._wary_until = -math.inf

    @property
    def rest(self) -> float:
        """How long a card must be seen still. On average it was there for one more frame's time than is seen."""
        return max(_SHORTEST_SPAN, _REST - self._interval)

    def wants(self, frame: Frame) -> bool:
        if 0 < (interval := frame.time - self._offered) < _SLOWEST:
            self._interval += (interval - self._interval) / 8
        self._offered, gap = frame.time, frame.time - self._looked
        wanted = gap + self._interval / 2 >= (self.rest / 2 if self._waiting else self._pause_before(frame, gap))
        if frame.packed and not wanted:
            self._passed.append(frame)
        return wanted

    def earlier(self) -> Frame | None:
        """The latest frame passed over that is old enough to show a rest."""
        return next((frame for frame in reversed(self._passed) if self._offered - frame.time >= self.rest), None)

    def looked(self, frame: Frame, picture: Picture, *, calm: bool, new: bool, waiting: bool, leaving: bool) -> None:
        """`new` means that something had not rested before this look, and `waiting` that it still has not."""
        if new and self._peek is not None and self._alike(frame):  # such as a card exchanged for an equal one
            self._wary_until = frame.time + _WARY_FOR
        self._looked, self._length, self._waiting, self._leaving = frame.time, frame.packed, waiting, leaving
        self._peek = picture[_PEEK].copy() if calm else None
        self._passed.clear()

    def _alike(self, frame: Frame) -> bool:
        return abs(frame.packed - self._length) < _ALIKE

    def _pause_before(self, frame: Frame, gap: float) -> float:
        if frame.packed:
            alike, calm = self._alike(frame), self._peek is not None
            idle = alike and calm and not self._leaving and frame.time >= self._wary_until
            return _IDLE if idle else _CALM if alike or calm else _STIRRING
        if self._peek is None:
            return _BUSY
        if gap + self._interval / 2 < _BUSY or (picture := frame.grey()) is None:
            return _STIRRING
        peek = picture[_PEEK]
        same = peek.shape == self._peek.shape and (cv2.absdiff(peek, self._peek) > _PEEK_CHANGE).sum() <= _PEEK_PIXELS
        return _STIRRING if same else _BUSY
