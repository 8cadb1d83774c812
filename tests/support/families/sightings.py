"""What a camera would read on a drawn table, worked out from where things lie rather than from pixels.

It errs as the real reader does: it misses stickers, reads half-covered ones now and then, overlooks arms and imagines
others, loses or mistakes where an arm comes from, and in time takes a card's back for the table.
"""

import math
import random

import numpy as np

from vision.geometry import Code, Quad
from vision.simulated.scene import ARM, CODE
from vision.tracking.piles import Piles
from vision.tracking.reaches import Reach

# Chances, for each frame.
_MISSED, _ARM_MISSED, _ARM_IMAGINED = 0.03, 0.08, 0.02
_READ = {0: 1 - _MISSED, 1: 0.8, 2: 0.5, 3: 0.25}  # by how many of nine points of the code are covered
# For each arm, every three seconds: two chances, and how many centimetres its shoulder leans.
_ARM_SHAPELESS, _ARM_MISTAKEN, _LEANS = 0.2, 0.03, 6
_NO_STICKER = 7  # with this many covered, what is left does not look like one
# Seconds, as in the real reader.
_AT_REST, _BACK_IS_BARE, _PAPER_IS_AN_ARM = 1.5, 3, 3
_SETTLED = 6  # frames after which an unchanged scene is looked at only now and then


def _under(point, card):
    local = (point - card.at) / card.turn
    return abs(local.real) < card.side / 2 and abs(local.imag) < card.side / 2


def _under_arm(point, arm, margin):
    shoulder, hand = arm
    along = min(1, max(0, ((point - shoulder) / (hand - shoulder)).real))
    return abs(point - shoulder - along * (hand - shoulder)) < ARM / 2 + margin


class Sighted:
    """A scene's readable codes, and the `Surface` that goes with them."""

    def __init__(self, lens, rng):
        self._lens, self._rng = lens, rng
        self._cards, self._bump, self.arms = (), None, False
        self._hiders = {}  # for each sticker, the cards on it, each with a bit for every point that it covers
        self._shown = []  # the stickers of which something shows: card, middle, and the chance of reading it
        self._codes, self._vacant_since, self._covered_since = {}, {}, {}

    def look(self, time, scene):
        rng, self._time = self._rng, time
        if scene.cards is not self._cards:
            self._restack(scene.cards)
        if (bump := scene.bump) != self._bump:  # the real reader takes a boom's sway out
            projection = self._lens.projection(bump)
            self._bump, self._codes = bump, {}
            self._there, self._back = projection.tolist(), np.linalg.inv(projection).tolist()
        self._covered_since = {cover: self._covered_since.get(cover, time) for cover in scene.covers}
        self._covers = scene.covers
        self._arms = scene.arms if scene.arms and rng.random() > _ARM_MISSED else ()
        self._strange = [c for c, since in self._covered_since.items() if c.head or time - since < _PAPER_IS_AN_ARM]
        self.arms = bool(self._arms or self._strange) or rng.random() < _ARM_IMAGINED
        self._in_view = self._shown
        for arm in scene.arms:
            self._in_view = [shown for shown in self._in_view if not _under_arm(shown[1], arm, 0.5)]
        for cover in scene.covers:
            self._in_view = [shown for shown in self._in_view if not cover.hides(shown[1], 0.5)]
        return [self._code(card) for card, _, chance in self._in_view if rng.random() < chance]

    def _restack(self, cards):
        """New cards are laid on top, so only they are compared with the rest."""
        hiders, old, now = self._hiders, set(self._cards), set(cards)
        if gone := old - now:
            for card in gone:
                hiders.pop(card, None)
            for above in hiders.values():
                for card in gone.intersection(above):
                    del above[card]
        for card in cards:
            if card not in old:
                for lower, above in hiders.items():
                    if abs(lower.sticker - card.at) < card.side and cards.index(lower) < cards.index(card):
                        a, b, c, d = lower.code
                        points = (a, b, c, d, (a + b) / 2, (b + c) / 2, (c + d) / 2, (d + a) / 2, lower.sticker)
                        if bits := sum(1 << n for n, point in enumerate(points) if _under(point, card)):
                            above[card] = bits
                if card.text:
                    hiders[card] = {}
        self._cards, self._shown = cards, []
        for card, above in hiders.items():
            bits = 0
            for more in above.values():
                bits |= more
            if (covered := bits.bit_count()) < _NO_STICKER:
                self._shown.append((card, card.sticker, _READ.get(covered, 0)))

    def _code(self, card):
        if not (code := self._codes.get(card)):
            corners = (_projected(self._there, corner.real, corner.imag) for corner in card.code)
            code = self._codes[card] = Code(card.text, Quad(tuple(corners)))
        return code

    def _on_table(self, quad):
        return complex(*_projected(self._back, *quad.centre))

    @property
    def reaches(self):
        return [reach for arm in self._arms if (reach := self._reach(*arm))]

    def _reach(self, shoulder, hand):
        rng = random.Random(f"{self._time // 3} {shoulder}")
        view, luck = self._lens.view * (1 + 9j / 16), rng.random()
        if luck < _ARM_MISTAKEN:
            shoulder = view / 2 + (shoulder - view / 2) * rng.choice((-1, 1j, -1j))
        elif luck < _ARM_MISTAKEN + _ARM_SHAPELESS:
            return None
        shoulder += complex(rng.gauss(0, _LEANS), rng.gauss(0, _LEANS))
        along = (shoulder + (hand - shoulder) * step / 40 for step in range(40))
        entry = next((at for at in along if 0 <= at.real <= view.real and 0 <= at.imag <= view.imag), None)
        ends = (complex(*_projected(self._there, at.real, at.imag)) for at in (entry, hand))
        return entry and Reach(self._time, *ends)

    def touched(self, quad):
        point = self._on_table(quad)
        return any(_under_arm(point, arm, 1.6) for arm in self._arms) or any(c.hides(point, 1.6) for c in self._strange)

    def vacant(self, quad):
        point = self._on_table(quad)
        if self.touched(quad) or any(cover.hides(point, 1) for cover in self._covers):
            return False
        return all(abs(point - middle) > CODE / 2 for _, middle, _ in self._in_view)

    def bare(self, quad):
        point = self._on_table(quad)
        spot = round(point.real), round(point.imag)
        since, last = self._vacant_since.pop(spot, (0, -math.inf))
        if not self.vacant(quad):
            return False
        since = since if self._time - last < 1 else self._time
        self._vacant_since[spot] = since, self._time
        there = [card for card in self._cards if abs(point - card.at) < card.side and _under(point, card)]
        return not there or (not there[-1].text and self._time - since >= _BACK_IS_BARE)


def _projected(matrix, x, y):
    (a, b, c), (d, e, f), (g, h, i) = matrix
    w = g * x + h * y + i
    return (a * x + b * y + c) / w, (d * x + e * y + f) / w


class SightingReader:
    """Stands in for `TableReader`: scenes in, and what the real tracker makes of them out."""

    def __init__(self, lens, rng):
        self._piles = Piles(*lens.size)
        self._sighted, self._scene, self._frames, self._looked_at = Sighted(lens, rng), None, 0, 0

    def look(self, time, scene):
        self._frames = self._frames + 1 if scene is self._scene else 0
        self._scene = scene
        every = 0.5 if self._piles.waiting or self._sighted.arms else _AT_REST
        if self._frames >= _SETTLED and time - self._looked_at < every:
            return None
        self._looked_at, codes = time, self._sighted.look(time, scene)
        self._piles.follow_bump(codes)
        return self._piles.update(time, codes, self._sighted)
