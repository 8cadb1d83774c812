"""Decide where each sticker on a whole table rests, what buries it, and when it has gone.

Not seeing a sticker proves nothing, since arms, other cards and drawings hide it. So a sticker stays where it last
rested until it rests somewhere else, or its spot is seen without it.

For example, Ana lays a green 3 on her red 3. The red is no longer read, and stays in the layout as buried. Then Luis
leans over both, and nothing changes. When his arm has gone and the red is read again where the green lay, the green
has gone. Had two greens lain there, and the lower not shown, it would have gone wherever the upper comes to rest.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rules.cards import LAST_COPY, Card, Face
from vision.geometry import Code, Quad
from vision.layout import SAME_STACK, Bump, Layout, Sticker
from vision.tag import card_of, is_sticker, seat_of, text_of
from vision.tracking.reaches import JUST_BEFORE, Reach, shoulder_behind
from vision.tracking.rests import HIDDEN, IN_THE_HAND, ON_TOP, SAME_PILE, Rest, near, one_stack, put_beneath_a_top

# Distances are in widths of a code. A card is about three wide.
_STILL, _RESTS = 0.25, 0.15  # this near for this many seconds: two frames running, at five a second
_SAME_SPOT = 0.9  # two stickers this near overlap
_SLID = 10.0  # a stack that has moved less was pushed along its row, with all its cards
_SHIFTED = 0.1  # further than reading errs
# Seconds.
_HELD = 1.0  # for which a card at an arm's end is taken to be in the hand
_GONE = 0.35  # for which its spot must be bare; an arm as bright as the table passes sooner
_FORGOTTEN = 1.5  # after which a sticker that never rested is forgotten
_UNTOUCHED = 7.5  # for which no arm has been at a stack, if nothing can have been drawn from it
_AMONG_BACKS = 30.0  # for which a card that has never moved may lie on other cards' backs, which are no bare table


class Surface(Protocol):
    """What the picture shows apart from stickers."""

    @property
    def arms(self) -> bool: ...

    @property
    def reaches(self) -> Sequence[Reach]: ...

    def touched(self, quad: Quad) -> bool:
        """Whether an arm is at this spot."""

    def vacant(self, quad: Quad) -> bool:
        """Whether the spot is in plain view, with nothing like a sticker on it."""

    def bare(self, quad: Quad) -> bool:
        """Whether it also shows the table itself."""


@dataclass
class _Glimpse:
    """A sticker that has been read, and has not rested yet."""

    quad: Quad
    first: float
    last: float  # both are times


class Piles:
    def __init__(self, width: int = 2304, height: int = 1296) -> None:
        """The picture's size is in pixels."""
        self._height = round(100 * height / width, 2)
        self._to_layout = Bump(100 / width)  # from pixels, undoing every bump so far
        self._seat_cards: dict[str, tuple[Quad, complex]] = {}  # remembered while hidden
        self._cards: dict[str, Rest] = {}  # by the sticker's text, oldest first
        self._glimpses: dict[str, _Glimpse] = {}
        self._last: dict[str, Rest] = {}  # of each card that has ever rested
        self._spares: dict[str, str] = {}  # for a sticker that was printed twice, the text that its twin goes by
        self._reaches: list[Reach] = []  # of the last moments
        self._unsettled = False

    @property
    def resting(self) -> dict[str, Quad]:
        seat_cards = {text: quad for text, (quad, _) in self._seat_cards.items()}
        return seat_cards | {text: rest.quad for text, rest in self._cards.items()}

    @property
    def waiting(self) -> bool:
        """Whether the next frames may settle something, although they show no change."""
        return bool(self._glimpses) or self._unsettled

    def follow_bump(self, codes: Sequence[Code]) -> Bump | None:
        """If the stickers have moved as one, it was the camera or the table, and the hidden ones moved too."""
        resting = self.resting
        seen = {code.text: code.quad for code in codes if code.text in resting and code.text not in self._spares}
        moved = {text for text, quad in seen.items() if not near(resting[text], quad, _SHIFTED)}
        if len(moved) < 2 or 2 * len(moved) <= len(seen):
            return None
        pairs = [(_middle(resting[text]), _middle(quad)) for text, quad in seen.items()]
        bump = Bump.between(pairs, SAME_PILE * max(quad.side for quad in seen.values()))
        followed = {text for text, quad in seen.items() if near(quad, _bumped(resting[text], bump), ON_TOP)}
        if 2 * len(followed & moved) <= len(seen) or not followed >= seen.keys() - moved:  # a row was slid along
            return None
        now = {text: seen[text] if text in followed else _bumped(quad, bump) for text, quad in resting.items()}
        self._seat_cards = {text: (now[text], spot) for text, (_, spot) in self._seat_cards.items()}
        for text, rest in self._last.items():
            rest.quad = now[text] if text in self._cards else _bumped(rest.quad, bump)
        turn = self._to_layout.turn / bump.turn
        self._to_layout = Bump(turn, self._to_layout.shift - turn * bump.shift)
        return bump

    def update(self, time: float, codes: Sequence[Code], surface: Surface, hurried: bool = False) -> Layout:
        """While a slow computer drops frames it is `hurried`, and a card that is seen only once has rested."""
        self._reaches = [reach for reach in (*self._reaches, *surface.reaches) if time - reach.time < JUST_BEFORE]
        resting = {text: quad for text, quad in self.resting.items() if not self._may_be_in_hand(text, time)}
        seen = self._told_apart(
            time, [code for code in codes if code.text in resting or is_sticker(code.text)], surface
        )
        moving = {text: quad for text, quad in seen.items() if not near(resting.get(text), quad, _STILL)}
        for text in self._rested(time, moving, 0 if hurried else _RESTS):
            if seat_of(text):
                self._seat_cards[text] = seen[text], self._spot(_middle(self._glimpses.pop(text).quad))
            elif text in self._glimpses:
                self._lay(text, time, seen)
        for text, rest in list(self._cards.items()):
            shows = text in seen and text not in moving
            if shows:
                if rest.touched_at > rest.read_at and not near(rest.quad, seen[text], _SHIFTED):
                    rest.quad, rest.nudged_at = seen[text], time
                rest.read_at = time
            elif not rest.covered_by and surface.touched(rest.quad):
                rest.touched_at = time
            if rest.held and (
                rest.covered_by or (shows and (time - rest.since >= _HELD or not surface.touched(rest.quad)))
            ):
                rest.held = False
            if (rest.covered_by or shows) and rest.sticker.buried != rest.buried:
                rest.sticker = replace(rest.sticker, buried=rest.buried, supposed=False)
            if shows or rest.may_be_covered or not self._spot_is_empty(rest, time, seen, surface):
                rest.vacant_since = math.inf
            elif time - (since := min(rest.vacant_since, time)) >= _GONE:
                self._remove(text)
            else:
                rest.vacant_since = since
        lifted = {text: rest for text, rest in self._last.items() if text not in self._cards}
        for text, rest in lifted.items():
            if text not in self._glimpses and (beneath := put_beneath_a_top(rest, self._cards.values(), time)):
                self._cards[text] = self._last[text] = beneath
        unseen = [rest for rest in self._cards.values() if rest.read_at < time and not rest.may_be_covered]
        self._unsettled = any(rest.held for rest in self._cards.values()) or bool(unseen)
        return Layout(
            tuple(rest.sticker for rest in self._cards.values() if not rest.held),
            tuple(sorted((seat_of(text) or 0, spot) for text, (_, spot) in self._seat_cards.items())),
            frozenset(rest.sticker.card for rest in unseen if time - rest.read_at >= HIDDEN),
            surface.arms,
            self._height,
        )

    def _told_apart(self, time: float, codes: Sequence[Code], surface: Surface) -> dict[str, Quad]:
        """A sticker that is at two spots at once is two cards, and one of them goes by a spare copy number."""
        quads: dict[str, list[Quad]] = {}
        for code in codes:
            if not any(near(code.quad, other, ON_TOP) for other in quads.setdefault(code.text, [])):
                quads[code.text].append(code.quad)
        seen = {}
        for text, found in quads.items():
            if (len(found) > 1 or self._is_buried_elsewhere(text, found[0], time)) and (card := card_of(text)):
                self._spares[text] = text_of(Card(card.face, (card.copy + LAST_COPY // 2) % LAST_COPY + 1))
            if text not in self._spares:
                seen[text] = found[0]
                continue
            names = [text, self._spares[text]]
            in_hand = any(self._is_in_hand(name, time) for name in names)
            for name in sorted(names, key=self._is_buried):  # each keeps its name where it rests
                rest = self._cards.get(name)
                if rest and rest.buried and in_hand and rest.covered_by[-1].read_at > time - HIDDEN:
                    continue  # its twin has been laid on its stack
                if rest and (quad := next((quad for quad in found if near(rest.quad, quad, ON_TOP)), None)):
                    seen[name] = quad
                    found.remove(quad)
                    names.remove(name)
            names.sort(key=lambda name: self._likelihood_of_moving(name, surface), reverse=True)
            seen |= zip(names, found, strict=False)
        return seen

    def _likelihood_of_moving(self, text: str, surface: Surface) -> tuple[bool, float]:
        """A key to sort twins by: first whether it may be off the table, and then how lately it was read."""
        rest = self._cards.get(text)
        lifted = not rest or (not rest.covered_by and (surface.touched(rest.quad) or surface.vacant(rest.quad)))
        return lifted, self._last[text].read_at if text in self._last else -math.inf

    def _is_buried_elsewhere(self, text: str, quad: Quad, time: float) -> bool:
        """Whether it lies out of sight, under a top that shows and that nobody has touched."""
        rest = self._cards.get(text)
        if not rest or rest.sticker.supposed or not rest.may_be_covered or near(rest.quad, quad, 2 * SAME_PILE):
            return False
        top = rest.covered_by[-1]
        return max(rest.read_at, top.since, top.touched_at) < time - _UNTOUCHED and top.read_at > time - HIDDEN

    def _is_buried(self, text: str) -> bool:
        return text in self._cards and self._cards[text].buried

    def _is_in_hand(self, text: str, time: float) -> bool:
        return text not in self._cards and text in self._last and time - self._last[text].read_at < IN_THE_HAND

    def _rested(self, time: float, moving: dict[str, Quad], seconds: float) -> list[str]:
        self._glimpses = {text: old for text, old in self._glimpses.items() if time - old.last < _FORGOTTEN}
        for text, quad in moving.items():
            old = self._glimpses.get(text)
            self._glimpses[text] = _Glimpse(quad, old.first if old and near(old.quad, quad, _STILL) else time, time)
        new = [text for text in moving if text not in self._last and card_of(text)]  # a flip may show for one frame
        return [text for text in moving if text in new or time - self._glimpses[text].first >= seconds]

    def _lay(self, text: str, time: float, seen: dict[str, Quad]) -> None:
        quad, card = self._glimpses.pop(text).quad, card_of(text)
        assert card
        from_the_hand = self._may_be_in_hand(text, time)
        if old := self._cards.get(text):
            if near(old.quad, quad, ON_TOP) and not from_the_hand:  # only nudged
                old.quad, old.nudged_at = quad, time
                return
            self._remove(text)
        for other, glimpse in list(self._glimpses.items()):  # one seen for a single frame, and then covered by this
            if card_of(other) and other not in seen and near(glimpse.quad, quad, ON_TOP) and other in self._glimpses:
                self._lay(other, glimpse.first, seen)
        x, y = quad.up
        angle = round(math.degrees(cmath.phase(complex(x, y) * 1j * self._to_layout.turn)))
        size = round(quad.side * abs(self._to_layout.turn), 2)
        shoulder = (pixel := shoulder_behind(quad, self._reaches)) and self._spot(pixel)
        printed = next((own for own, spare in self._spares.items() if spare == text), text)
        sticker = Sticker(card, self._spot(_middle(quad)), size, angle, twin=printed != text, shoulder=shoulder)
        last = self._last.get(text)
        # A flip is reported at once, also in the hand.
        new = Rest(printed, quad, sticker, time, time, moved=bool(last), held=bool(last), laid_at=time)
        if last and near(last.quad, quad, _SLID) and not from_the_hand:
            new.faint = near(last.quad, quad, _SHIFTED)
            new.nudged_at = time if one_stack(last, new) and not new.faint else -math.inf
            new.laid_at = last.laid_at if new.faint or self._went_with(last, new) else time
        for rest in self._cards.values():
            if one_stack(rest, new):
                lower, upper = (new, rest) if new.laid_at < rest.laid_at else (rest, new)
                lower.covered_by.append(upper)
        self._cards[text] = self._last[text] = new

    def _went_with(self, last: Rest, new: Rest) -> bool:
        """Whether all that lies at its new spot has come from its old stack too. Those are read again in any order."""
        stack = (rest for rest in self._cards.values() if one_stack(rest, new))
        return all(rest.laid_at < last.laid_at or rest.since > max(rest.laid_at, last.read_at) for rest in stack)

    def _spot(self, pixel: complex) -> complex:
        spot = self._to_layout.of(pixel)
        return complex(round(spot.real, 1), round(spot.imag, 1))

    def _remove(self, text: str) -> None:
        gone = self._cards.pop(text)
        for rest in self._cards.values():
            if gone in rest.covered_by:
                rest.covered_by.remove(gone)
                rest.last_top = gone

    def _may_be_in_hand(self, text: str, time: float) -> bool:
        """Whether it has lately been supposed beneath a green. If it shows now, it may have been laid on that."""
        if not (rest := self._cards.get(text)) or not rest.sticker.supposed or time - rest.since >= IN_THE_HAND:
            return False
        return not any(upper.sticker.card.face.red for upper in rest.covered_by[:1])

    def _spot_is_empty(self, rest: Rest, time: float, seen: dict[str, Quad], surface: Surface) -> bool:
        """For a card that is out of sight, and that no later card of its stack may cover."""
        shown = [other for other in self._cards.values() if other.read_at >= time - _RESTS * 2 and other is not rest]
        flickers = rest.faint and rest.touched_at < rest.read_at
        if not rest.covered_by and (flickers or any(_is_pea_on_a_row(other, rest) for other in shown)):
            return surface.bare(rest.quad)
        replaced = not rest.covered_by and any(near(rest.quad, other.quad, _SAME_SPOT) for other in shown)
        if rest.sticker.buried or replaced:
            return not surface.touched(rest.quad)  # it went with its top, or another card has its spot
        if any(near(rest.quad, seen[text], SAME_STACK) for text in self._glimpses if text in seen):
            return False  # perhaps a card is just being laid on it
        on_a_card = any(one_stack(rest, other) for other in shown)
        on_backs = not rest.sticker.card.face.points or (not rest.moved and time - rest.since < _AMONG_BACKS)
        return surface.vacant(rest.quad) if on_a_card or on_backs or rest.held else surface.bare(rest.quad)


def _is_pea_on_a_row(upper: Rest, lower: Rest) -> bool:
    """Whether a bad-luck pea may have been played onto a point card of its victim's, and merely hides it."""
    played = upper.sticker.card.face is Face.BAD_LUCK and upper.moved and upper.since > lower.since
    return played and lower.sticker.card.face.points > 0 and near(upper.quad, lower.quad, SAME_PILE)


def _middle(quad: Quad) -> complex:
    return complex(*quad.centre)


def _bumped(quad: Quad, bump: Bump) -> Quad:
    return Quad(tuple((spot.real, spot.imag) for spot in (bump.of(complex(*corner)) for corner in quad.corners)))
