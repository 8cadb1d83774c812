"""Frames in, the mat out.

`FrameChoice` picks the frames, the watcher reads their stickers, and `Presence` decides which rest on the mat.
"""

import math

from vision.geometry import Code, Picture, Quad
from vision.mat import Bounds, Mat
from vision.reading.recognise import find_again
from vision.reading.stickers import Readout, read_patch
from vision.sources.frame import Frame
from vision.tag import card_of, seat_of
from vision.tracking.bounds import is_within, marked_bounds
from vision.tracking.changes import Watcher
from vision.tracking.frame_choice import FrameChoice
from vision.tracking.presence import CardOrSeat, Presence

_BROKEN_OFF = 2.0  # seconds without a frame, after which nothing is taken to be known
_ONLY_SLOW = 3  # times the gap before; a busy computer that began afresh at each look would never count a card
_SMALLEST_FRAME = 32  # pixels; a thumbnail of less has nothing to compare


class MatReader:
    def __init__(self, bounds: Bounds | None = None) -> None:
        self.bounds = bounds
        self.latest: tuple[Picture, Readout] | None = None  # each code with its position and orientation
        self.time = -math.inf  # of the latest look
        self._gap = math.inf  # between that look and the one before
        self._choice, self._watcher, self._presence = FrameChoice(), Watcher(), Presence(0)

    @property
    def unread(self) -> list[Quad]:
        """Where stickers seem to lie that the latest look could not read."""
        return self.latest[1].unread if self.latest else []

    def look(self, frame: Frame) -> Mat | None:
        """None for a frame that was passed over."""
        if not self._choice.wants(frame) or (picture := frame.grey()) is None or min(picture.shape) < _SMALLEST_FRAME:
            return None
        gap, before = frame.time - self.time, self._gap
        self._gap, broken_off = gap, gap > max(_BROKEN_OFF, _ONLY_SLOW * before)
        if broken_off or not self.latest or self.latest[0].shape != picture.shape:
            self._watcher, self._presence = Watcher(), Presence(frame.time)
        self.time, look = frame.time, self._watcher.look(picture, frame.time)
        self.bounds = bounds = marked_bounds(self.bounds, look.readout.codes, picture)
        codes = [code for code in look.readout.codes if is_within(bounds, code.quad, picture)]
        unread = [quad for quad in look.readout.unread if is_within(bounds, quad, picture)]
        self.latest = picture, Readout(codes, unread)
        # Of a sticker that was printed twice, the one that was read first stands.
        seen = {piece: code for code in reversed(codes) if (piece := card_of(code.text) or seat_of(code.text))}
        new = {piece: code for piece, code in seen.items() if not self._presence.is_there(piece)}
        # A covered card that was laid again must be reported gone for one look, or it would seem to have stayed.
        self._look_back({piece: code for piece, code in new.items() if not self._presence.is_covered(piece)})
        quads = {piece: code.quad for piece, code in reversed(seen.items())}
        mat = self._presence.update(look, quads, unread, self._choice.rest)
        calm, waiting, leaving = look.changed is None, self._presence.waiting, bool(mat.fading - mat.hidden)
        self._choice.looked(frame, picture, calm=calm, new=bool(new), waiting=waiting, leaving=leaving)
        return mat

    def _look_back(self, arriving: dict[CardOrSeat, Code]) -> None:
        if arriving and (frame := self._choice.earlier()) and (picture := frame.grey()) is not None:
            for piece, code in arriving.items():
                if before := find_again(picture, code) or _near(picture, code):
                    self._presence.saw(piece, before.quad, frame.time)


def _near(picture: Picture, code: Code) -> Code | None:
    """The same sticker as far away as a trembling hand takes it."""
    read_patch(picture, code.quad, found := Readout())
    return next((other for other in found.codes if other.text == code.text), None)
