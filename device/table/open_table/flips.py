"""The cards that have turned up since the game was last settled. Most are flips; `sharing` decides which.

Cards that lay there before, when the game began or a flip was undone, count only if play goes on around them. For
example, the last game's rows count for nothing if they are swept up, and for the first turns if new cards join them.
"""

import cmath
import math
from collections import Counter
from dataclasses import dataclass, replace

from device.table.line import Position
from device.table.open_table.places import Places, owner
from device.table.open_table.stays import BOX, FOR_EVER, IN_THE_HAND, Stay, Stays, by_card, covers
from rules.cards import VALUES, Card, Face
from rules.state import BONUS_FLIPS, FLIPS

# Seconds.
_AT_ONCE = 0.7
_UNCOVERS = 3.0  # for which an arm may hide what a lifted card has uncovered
_LAID_AGAIN = 4.0  # a first turn's cards may all be in the hand for this long
MIDDLE = 50 + 28j  # of the picture
_SWEPT = 3  # point cards; fewer are peeked at


@dataclass(frozen=True)
class Flip:
    """A card that may have been flipped, with its stays from then on."""

    stays: Stays
    at: float
    uncovered: bool = False  # it showed where an equal card had just been lifted
    again: bool = False  # it was turned back, and has been turned over once more
    stayed: bool = False  # play went on while it lay at its first spot, so it was not just turned over there

    @property
    def card(self) -> Card:
        return self.stays[0].card


def flips(position: Position, stays: Stays, places: Places, since: float) -> list[Flip]:
    """In the order in which they were flipped."""
    # A sticker that is turned over after it went to the box was printed twice.
    twins = {
        stay.card: stay.since
        for stay in stays
        if stay.first and stay.since >= since and owner(places, stay.sticker) != BOX
    }
    twins = {card: at for card, at in twins.items() if card in position.places and position.places[card].boxed}
    unknown = [
        stay for stay in stays if stay.card not in position.places or stay.since >= twins.get(stay.card, FOR_EVER)
    ]
    unknown = [stay for stay in unknown if stay.seat is None]
    opening = not position.places
    found = [flip for card_stays in by_card(unknown).values() for flip in _of_one_card(card_stays, stays)]
    fresh = [flip for flip in found if flip.at >= since]
    old = [flip for flip in found if flip.at < since]
    if len(fresh) < (FLIPS if opening else 1):  # then one that has moved is simply a flip
        moved = (tuple(stay for stay in flip.stays if stay.since >= since) for flip in old if len(old) <= FLIPS)
        fresh += [Flip(later, later[0].since) for later in moved if later]
        old = []
    old = [Flip(flip.stays, since) for flip in old if flip.stays[-1].until > since]
    start = next((flip.stays[-1].sticker.spot for flip in fresh if flip.card.face.points), MIDDLE)
    game = position.game
    order = {seat: n for n, seat in enumerate((game.turn, *game.others))}

    def when(flip: Flip) -> tuple[float, int, float]:
        """Cards that turn up together are taken seat by seat, or else clockwise."""
        sticker = flip.stays[0].sticker
        clockwise = cmath.phase((sticker.spot - MIDDLE) / ((start - MIDDLE) or 1)) % math.tau
        together = [other.at for other in found if abs(other.at - flip.at) < _AT_ONCE]
        if flip in old or len(together) > FLIPS:
            return min([flip.at, *together]), order.get(owner(places, sticker), len(order)), clockwise
        return flip.at, 0, 0

    ordered = sorted(old, key=when) + sorted(fresh, key=when)
    times = sorted(flip.at for flip in ordered)
    bonuses = [flip.card.face is Face.BONUS for flip in ordered]
    turn_ends = (n + FLIPS + 1 + BONUS_FLIPS * sum(bonuses[max(0, n - 9) : n + 9]) for n in range(len(ordered)))
    return [
        replace(flip, at=at, stayed=flip in old or (end < len(times) and flip.stays[0].until > times[end]))
        for flip, at, end in zip(ordered, times, turn_ends, strict=True)
    ]


def _of_one_card(own: list[Stay], stays: Stays) -> list[Flip]:
    """One flip; or two, if it was peeked at first."""
    first, *later = own
    if later and later[0].first:
        return [Flip((first,), first.since, again=True), *_of_one_card(later, stays)]
    lifted = (top for top in stays if top.since < first.since and abs(top.until - first.since) < _UNCOVERS)
    near = {
        stay.card for stay in stays if abs(stay.since - first.since) < _UNCOVERS and covers(stay.sticker, first.sticker)
    }
    uncovered = any(covers(top.sticker, first.sticker) and top.card not in near for top in lifted)  # and not just slid
    return [Flip(tuple(own), first.since, uncovered)]


def after_mixing(stays: Stays, since: float, now: float) -> tuple[Stays, float]:
    """Drop the cards that were only mixed or cleared away. The time is that before which cards merely lay there."""
    starts = [stay.since for stay in stays if stay.first]
    since = max([since, *(at + 0.01 for at in starts if sum(0 <= at - other < _AT_ONCE for other in starts) > FLIPS)])
    points = [stay for stay in stays if stay.card.face.points]
    gone = [
        stay
        for own in by_card(points).values()
        for stay, later in zip(own, [*own[1:], None], strict=True)
        if (later.since - stay.until > IN_THE_HAND if later else now - stay.until > _LAID_AGAIN)
    ]
    for at in sorted((stay.until for stay in gone), reverse=True):
        went = Counter(stay.card.face.points for stay in gone if stay.until <= at)
        series = len(went) >= len(VALUES) - 1 and went.total() <= len(VALUES) and any(s.since >= since for s in gone)
        if went.total() >= _SWEPT and not series and 4 * sum(s.since <= at < s.until for s in points) <= went.total():
            return _anew([stay for stay in stays if stay.since > at or (stay.lasts and stay.since >= since)]), since
    old = {stay.card for stay in points if stay.since < since}
    if 2 * len(old & {stay.card for stay in gone}) > len(old) + len(VALUES) * any(s.since >= since for s in gone):
        return _anew([stay for stay in stays if stay.since >= since]), since
    return stays, since


def _anew(stays: list[Stay]) -> Stays:
    """What is left of each card's stays begins with its being turned over."""
    oldest = {stay.card: stay for stay in reversed(stays)}
    return tuple(replace(stay, first=True) if oldest[stay.card] is stay else stay for stay in stays)
