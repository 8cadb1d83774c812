"""A rest: one card lying at one spot of a whole table, with what covers it. Some rests are only supposed.

A green that has been lifted and does not show again has often gone beneath another card. For example, Ana takes Luis's
green 3, and a moment later her own red 3 lies a little askew. She has tucked the green under it.

Distances are in widths of a code. A card is about three wide.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from rules.cards import Face
from vision.geometry import Quad
from vision.layout import SAME_STACK, Sticker

ON_TOP = 1.1  # nearer than the stickers of neighbours in a row can be
SAME_PILE = 3.0  # opposite corners of a pile; the next pile may be of the same kind
# Seconds.
HIDDEN = 2.0  # out of sight, which is longer than a hand takes to pass
IN_THE_HAND = 15.0  # at the most, during a swap
_TUCKING = 4.0  # from a card's being lifted until the top that it goes beneath lies again
_REAPPEARS = 0.5  # after that, within which it would show if it had been laid in the open


@dataclass(eq=False)
class Rest:
    printed: str  # the text on its sticker, which twins share
    quad: Quad
    sticker: Sticker
    since: float  # when it came to this spot
    read_at: float
    moved: bool  # it has rested elsewhere before
    held: bool  # it may only be carried over this spot
    covered_by: list["Rest"] = field(default_factory=list)  # what came to its stack later
    vacant_since: float = math.inf
    touched_at: float = -math.inf
    nudged_at: float = -math.inf  # when it last came to lie a little off its old spot
    laid_at: float = 0  # when it joined its stack, which may have been pushed along since
    faint: bool = False  # it has seemed to go without having moved, as one does that another half covers
    last_top: "Rest | None" = None  # the last card that left its stack from above it

    @property
    def landed_at(self) -> float:
        """When it came or was last nudged. A top that is laid again buries what showed while it was lifted."""
        return max(self.since, self.nudged_at)

    @property
    def buried(self) -> bool:
        return bool(self.covered_by) and self.read_at < self.covered_by[-1].landed_at

    @property
    def may_be_covered(self) -> bool:
        """Whether a card on it could be why it is not read.

        Not if it was plainly read long after the last card came to its stack: that one may lie beneath it.
        Nor if all that lay on it seem to have gone, so that a whole stack is missed almost as soon as its top.
        """
        covered = any(upper.vacant_since == math.inf for upper in self.covered_by)
        return covered and (self.faint or self.read_at < self.covered_by[-1].landed_at + HIDDEN)


def put_beneath_a_top(lifted: Rest, lying: Collection[Rest], time: float) -> Rest | None:
    """The supposed rest of a card that has gone, if it has one. That is added to what covers the cards below it."""
    if not lifted.sticker.card.face.green:
        return None
    top = _carrier(lifted, lying, time) if lifted.sticker.buried else _tucked_under(lifted, lying, time)
    if not top:
        return None
    sticker = replace(top.sticker, card=lifted.sticker.card, buried=True, twin=lifted.sticker.twin, supposed=True)
    rest = Rest(lifted.printed, top.quad, sticker, top.landed_at, read_at=-math.inf, moved=True, held=False)
    rest.covered_by, rest.laid_at = [top, *top.covered_by], min(lifted.laid_at, top.laid_at)
    for other in (other for other in lying if top in other.covered_by):
        other.covered_by.insert(other.covered_by.index(top), rest)
    return rest


def _carrier(lower: Rest, lying: Collection[Rest], time: float) -> Rest | None:
    """The green that lay on it, if that rests elsewhere now.

    Only the card directly beneath goes with a top, since whoever lifts a whole stack mostly puts the rest back.
    """
    was = lower.last_top
    if not was or was.sticker.buried or not was.sticker.card.face.green or time - lower.vacant_since > IN_THE_HAND:
        return None
    moved = (top for top in lying if top.sticker.card == was.sticker.card and not near(top.quad, was.quad, ON_TOP))
    return next((top for top in moved if not top.held), None)


def _tucked_under(lifted: Rest, lying: Collection[Rest], time: float) -> Rest | None:
    """The red of its value that was nudged just after it was lifted, on another stack than its own.

    Or its twin: when a card is laid on that, the same sticker still shows, only a little off its spot.
    """
    if time - lifted.read_at > 2 * _TUCKING:
        return None
    red = Face(f"r{lifted.sticker.card.face.points}")
    hiding = (top for top in lying if top.sticker.card.face is red or top.printed == lifted.printed)
    tops = (top for top in hiding if not (top.sticker.buried or one_stack(lifted, top)))
    nudged = (top for top in tops if lifted.read_at < top.nudged_at < min(lifted.read_at + _TUCKING, time - _REAPPEARS))
    return next(nudged, None)


def one_stack(one: Rest, other: Rest) -> bool:
    """Neighbours in a row may have their stickers as near as the corners of one stack, so faces decide."""
    a, b = one.sticker.card.face, other.sticker.card.face
    alike = a.points == b.points and (a is Face.MASH) == (b is Face.MASH)
    return alike and near(one.quad, other.quad, SAME_STACK if a.points else SAME_PILE)


def near(one: Quad | None, other: Quad, widths: float) -> bool:
    return one is other or (one is not None and one.apart(other) < widths)
