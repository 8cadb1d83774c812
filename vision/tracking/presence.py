"""Decide which cards and seat cards rest on the mat, and when they have left.

A piece arrives once its sticker has been read at about one spot for a moment; one that glides is only carried past. It
leaves once its spot has looked like the bare mat for half a second. For that, thumbnails of the mat without cards are
kept, the backdrops. If something else shows in its spot, the piece is covered: it has left, unless it returns there.

For example, Ana lays a green 3, which is on the mat a fifth of a second later. She leans on it, and after three seconds
it is covered. She lifts her hand and the 3 is read where it lay, so it has been there all along, and counts only once.
Had the backdrop shown instead, it would have gone.
"""

import math
from collections import deque
from dataclasses import dataclass, field

import cv2
import numpy as np

from rules.cards import Card
from vision.geometry import Picture, Quad, cut
from vision.mat import Mat
from vision.tracking.changes import Look
from vision.tracking.thumbnails import THUMB, differences, relit

CardOrSeat = Card | int  # a card, or a seat card by its number

# Distances are in sides of a sticker, 20 mm; times are in seconds.
_CREEP = 0.18  # a second: what counts as lying still. Over two frames, it is four times a fit's error.
_TREMBLE = 0.3  # how far a child's hand strays while it holds a card up
_UNEVEN = 0.17  # how far from a steady glide, as a share of its length; a camera's jitter makes up to 0.15
_FIT_ERROR = 0.01  # on top of that: over half a pixel
_SAME_PLACE = 0.15  # a card that comes out from under a hand further away has been laid again
_TRAIL = 8  # sightings: over half a second
_OVERLAPS = 0.8  # two stickers this near cannot both lie on the table
_OWN_ART = 1.2  # what lies nearer to a sticker than this is on the same card
_LEAVES = 0.44  # half a second, less half a frame
_UNDER_A_HAND = 3.0  # instead, while something other than the table shows in its place
_LONGEST_STEP = 0.3  # a stall between two frames says nothing about what happened in it
_LEAVES_ANYWAY = 5.0  # when its place is never calm
_STILL = 0.45  # a hand that pauses for less is not taken for the table
_BACKDROPS = 7  # about one a calm second; a hand that pauses for longer is seldom in most of them
_COVERED_FOR = 20.0  # longer than a child leans on the mat
_BARE = 0.2  # share of a place that may differ from the table, for shadows and the edge of a neighbour
_UNREAD_FOR = 2.0  # before "move it": a hand that is still laying the card must not raise it
_WAIT_FOR_BATCH = 0.19  # for the last of several cards, which the hand uncovers a moment later
_WAIT_FOR_UNREAD = 0.39  # a sticker that is unread for less may be read in the next frame


@dataclass
class _Track:
    backdrops: tuple[Picture, ...]  # as they were before it came
    trail: deque[tuple[float, Quad]] = field(default_factory=lambda: deque(maxlen=_TRAIL))  # oldest first
    clipped_at: float = -math.inf  # when it last reached beyond the picture, which makes its place seem to tremble
    on_mat: bool = False
    covered: bool = False
    absent: float = 0  # seconds for which its place has been calm or bare without it

    @property
    def quad(self) -> Quad:
        return self.trail[-1][1]

    @property
    def last_seen(self) -> float:
        return self.trail[-1][0]

    def laid_again(self, quad: Quad) -> bool:
        """Whether it has been away, although something hid that its place was bare."""
        apart = self.quad.apart(quad)
        return apart > _SAME_PLACE if self.covered else apart > _OWN_ART and self.absent >= _LEAVES

    def rested(self, rest: float) -> bool:
        """It lay still for `rest` seconds, or stayed near without sliding, which takes three sightings to tell."""
        recent = [(time, np.array(quad.centre) / self.quad.side) for time, quad in reversed(self.trail)]
        now, here = recent[0]
        between: list[tuple[float, Picture]] = []
        for time, there in recent[1:]:
            span, gained = now - time, math.dist(here, there)
            if gained > _TREMBLE:
                break
            if span >= rest and gained <= _CREEP * span:
                return True
            strays = (math.dist(at, here + (there - here) * (now - when) / span) for when, at in between)
            if span >= rest and time > self.clipped_at and max(strays, default=0) > _UNEVEN * gained + _FIT_ERROR:
                return True
            between.append((time, there))
        return False


@dataclass
class Presence:
    started: float
    waiting: bool = False  # something is in view that has not rested yet
    _tracks: dict[CardOrSeat, _Track] = field(default_factory=dict)
    _unread: list[tuple[float, float, Quad]] = field(default_factory=list)  # first seen, last seen, where
    # Thumbnails of the table without cards, oldest first.
    _backdrops: deque[Picture] = field(default_factory=lambda: deque(maxlen=_BACKDROPS))
    _backdrop_due: float = 0
    _time: float = 0
    _held_since: float = math.inf

    def is_there(self, piece: CardOrSeat) -> bool:
        return piece in self._tracks and self._tracks[piece].on_mat

    def is_covered(self, piece: CardOrSeat) -> bool:
        return piece in self._tracks and self._tracks[piece].covered

    def saw(self, piece: CardOrSeat, quad: Quad, time: float) -> None:
        track = self._tracks.get(piece)
        if not track or track.laid_again(quad):
            self._tracks.pop(piece, None)
            track = self._tracks[piece] = _Track(tuple(self._backdrops))
        track.trail.append((time, quad))
        track.on_mat, track.covered, track.absent = track.on_mat or track.covered, False, 0

    def update(self, look: Look, seen: dict[CardOrSeat, Quad], unread: list[Quad], rest: float) -> Mat:
        """`rest` is how long a card must be seen still."""
        step, self._time = min(look.time - self._time, _LONGEST_STEP), look.time
        for piece, quad in seen.items():
            self.saw(piece, quad, look.time)
            if quad.points.min() < 0 or (quad.points > np.multiply(look.thumb.shape[::-1], THUMB)).any():
                self._tracks[piece].clipped_at = look.time
        for piece, track in list(self._tracks.items()):
            if piece not in seen and self._gone(track, look, step):
                del self._tracks[piece]
        self._follow_unread(unread, look.time)
        self._admit([piece for piece in seen if not self.is_there(piece)], look.time, rest)
        self._learn_backdrop(look)
        lying = {piece: track for piece, track in self._tracks.items() if track.on_mat}
        self.waiting = any(piece not in lying for piece in seen)
        self.waiting |= any(look.time - first < _WAIT_FOR_UNREAD for first, _, _ in self._unread)
        covered = [piece for piece, track in self._tracks.items() if track.covered]
        cards = tuple(piece for piece in lying if isinstance(piece, Card))
        return Mat(
            cards,
            fading=frozenset(card for card in cards if card not in seen),
            hidden=frozenset(card for card in cards if lying[card].absent >= _LEAVES),
            covered=frozenset(piece for piece in covered if isinstance(piece, Card)),
            seats=tuple(piece for piece in (*lying, *covered) if isinstance(piece, int)),
            unread=any(last - first >= _UNREAD_FOR for first, last, _ in self._unread),
            steady=look.time - self.started >= _LEAVES,
        )

    def _gone(self, track: _Track, look: Look, step: float) -> bool:
        unseen = look.time - track.last_seen
        if not (track.on_mat or track.covered):
            return unseen > _LEAVES
        taken = any(track.quad.apart(code.quad) < _OVERLAPS for code in look.readout.codes)
        bare = taken or self._bare(track, look)
        if taken or look.calm_around(track.quad):
            track.absent += step
        else:  # in grey, a moving hand can look much like the table
            track.absent = track.absent + step / 2 if bare else 0
        if track.covered:
            return bare or unseen > _COVERED_FOR
        if track.absent >= (_LEAVES if bare else _UNDER_A_HAND) or unseen > _LEAVES_ANYWAY:
            track.on_mat, track.covered = False, True
            return bare
        return False

    def _bare(self, track: _Track, look: Look) -> bool:
        """The latest backdrop follows a bump or a new shadow, but it may show a hand that held still."""
        if not self._backdrops or _shows(self._backdrops[-1], track.quad, look):
            return True
        return 2 * sum(_shows(backdrop, track.quad, look) for backdrop in track.backdrops) > len(track.backdrops)

    def _learn_backdrop(self, look: Look) -> None:
        if look.changed is not None:
            self._backdrop_due = look.time + _STILL
        if look.time < self._backdrop_due:
            return
        if self._backdrops:
            old = relit(self._backdrops[-1], look.thumb)
        else:
            old = np.full_like(look.thumb, np.median(look.thumb))
        self._backdrops.append(backdrop := look.thumb.copy())
        self._backdrop_due = look.time + 1
        for track in self._tracks.values():
            whole_card = track.quad.box(2)
            cut(backdrop, whole_card, THUMB)[:] = cut(old, whole_card, THUMB)

    def _follow_unread(self, unread: list[Quad], time: float) -> None:
        places = [track.quad for track in self._tracks.values() if track.on_mat]
        followed = [entry for entry in self._unread if time - entry[1] < _LEAVES]
        for quad in unread:
            first = min((first for first, _, old in followed if old.apart(quad) < 0.5), default=time)
            followed = [*(entry for entry in followed if entry[2].apart(quad) >= 0.5), (first, time, quad)]
        self._unread = [entry for entry in followed if all(place.apart(entry[2]) > _OWN_ART for place in places)]

    def _admit(self, arriving: list[CardOrSeat], time: float, rest: float) -> None:
        """Cards laid down together are reported together, so that they make one handful."""
        rested = {piece: self._tracks[piece] for piece in arriving if self._tracks[piece].rested(rest)}
        stragglers = len(arriving) > len(rested) or any(
            time - first < _WAIT_FOR_UNREAD and all(quad.apart(track.quad) > _OWN_ART for track in rested.values())
            for first, _, quad in self._unread
        )
        if len(rested) > 1 and stragglers:
            self._held_since = min(self._held_since, time)
            if time - self._held_since < _WAIT_FOR_BATCH:
                return
        self._held_since = math.inf
        for piece, track in rested.items():
            track.on_mat = True
            self._tracks[piece] = self._tracks.pop(piece)  # which keeps them in the order of their coming to rest


def _shows(backdrop: Picture, quad: Quad, look: Look) -> bool:
    """Whether a place looks as it does in a backdrop."""
    before, now = (cut(thumb, quad.box(0.3), THUMB) for thumb in (relit(backdrop, look.thumb), look.thumb))
    return not now.size or cv2.mean(differences(before, now))[0] < 255 * _BARE
