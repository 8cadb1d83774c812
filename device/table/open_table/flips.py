"""The cards that have turned up since the game was last settled. Most are flips; `sharing` decides which.

Cards that lay there before, when the game began or a flip was undone, count only if play goes on around them. For
example, the last game's rows count for nothing if they are swept up, and for the first turns if new cards join them.
"""

import cmath
import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from device.table.line import Position
from device.table.open_table.places import Places, owner
from device.table.open_table.stays import BOX, IN_THE_HAND, Stay, Stays, apart, by_card, may_share_stack
from rules.cards import VALUES, Card, Face
from rules.state import BONUS_FLIPS, FLIPS, Game

# Seconds.
_AT_ONCE = 0.7
_UNCOVERS = 3.0  # for which an arm may hide what a lifted card has uncovered
_LAID_AGAIN = 4.0  # a first turn's cards may all be in the hand for this long
MIDDLE = 50 + 28j  # of the picture
_LONG_TURN = 9  # flips; a bonus that far before or after a card may be of its turn
_SLID = 5.0  # widths of a code
_SWEPT = 3  # point cards; fewer are peeked at


@dataclass(frozen=True)
class NewCard:
    """A card that may have been flipped, with its stays from then on."""

    stays: Stays
    at: float
    uncovered: bool = False  # it showed where an equal card had just been lifted
    again: bool = False  # it was turned back, and has been turned over once more
    stayed: bool = False  # play went on while it lay at its first spot, so it was not just turned over there
    moved_before: int = 0  # how many point cards were placed, swapped or boxed since the flip before

    @property
    def card(self) -> Card:
        return self.stays[0].card


def flips(position: Position, stays: Stays, places: Places, since: float) -> list[NewCard]:
    """In the order in which they were flipped."""
    cards = by_card(stays)
    found = [flip for own in cards.values() for flip in _of_one_card(_unflipped(own, position, places, since), stays)]
    fresh = [flip for flip in found if flip.at >= since]
    old = [flip for flip in found if flip.at < since]
    if len(fresh) < (1 if position.holders else FLIPS):  # play has not gone on, so one that has moved is simply a flip
        moved = (tuple(stay for stay in flip.stays if stay.since >= since) for flip in old if len(old) <= FLIPS)
        fresh, old = fresh + [NewCard(later, later[0].since) for later in moved if later], []
    old = [NewCard(flip.stays, since, stayed=True) for flip in old if flip.stays[-1].until > since]
    ordered = _in_order(old, fresh, position.game, places)
    # Cards that were boxed turn up again when the table is tidied, too.
    ordered = [flip for n, flip in enumerate(ordered) if flip.card not in position.holders or n < position.game.centre]
    times, moves = sorted(flip.at for flip in ordered), sorted(_moves(cards))
    for n, flip in enumerate(ordered):
        bonuses = sum(other.card.face is Face.BONUS for other in ordered[max(0, n - _LONG_TURN) : n + _LONG_TURN])
        later_turn = times[n + FLIPS + 1 + BONUS_FLIPS * bonuses :]
        stayed = flip.stayed or bool(later_turn and flip.stays[0].until > later_turn[0])
        moved_before = bisect(moves, times[n]) - bisect(moves, times[n - 1]) if n else 0
        ordered[n] = replace(flip, at=times[n], stayed=stayed, moved_before=moved_before)
    return ordered


def _unflipped(own: list[Stay], position: Position, places: Places, since: float) -> list[Stay]:
    """Of one card's stays. A sticker that is turned over after it went to the box was printed twice."""
    if (known := position.holders.get(own[0].card)) or not own[0].card.copy:
        again = (stay for stay in own if stay.first and stay.since >= since and owner(places, stay.sticker) != BOX)
        own = own[own.index(twin) :] if known and known.boxed and (twin := next(again, None)) else []
    return [stay for stay in own if stay.seat is None]


def _of_one_card(own: list[Stay], stays: Stays) -> list[NewCard]:
    """One flip; or two, if it was peeked at first."""
    if not own:
        return []
    first, *later = own
    if later and later[0].first:
        return [NewCard((first,), first.since, again=True), *_of_one_card(later, stays)]
    stack = [
        stay for stay in stays if stay.until > first.since - _UNCOVERS and may_share_stack(stay.sticker, first.sticker)
    ]
    still_there = {stay.card for stay in stack if stay.until > first.since + _AT_ONCE}  # perhaps slid along a little
    return [
        NewCard(
            tuple(own), first.since, any(stay.since < first.since and stay.card not in still_there for stay in stack)
        )
    ]


def _in_order(old: list[NewCard], fresh: list[NewCard], game: Game, places: Places) -> list[NewCard]:
    """Cards that turned up together are taken seat by seat, or else clockwise, ending before the first fresh card."""
    start = next((flip.stays[-1].sticker.spot for flip in fresh if flip.card.face.points), MIDDLE + 1) - MIDDLE
    order = {seat: n for n, seat in enumerate((game.turn, *game.others))}

    def when(flip: NewCard) -> tuple[float, int, float]:
        sticker, together = flip.stays[0].sticker, [f.at for f in fresh if abs(f.at - flip.at) < _AT_ONCE]
        if not flip.stayed and len(together) <= FLIPS:
            return flip.at, 0, 0
        clockwise = (cmath.phase(sticker.spot - MIDDLE) - cmath.phase(start)) % math.tau
        return min([flip.at, *together]), order.get(owner(places, sticker), len(order)), clockwise

    return sorted(old, key=when) + sorted(fresh, key=when)


def _moves(cards: dict[Card, list[Stay]]) -> Iterator[float]:
    """When point cards were taken up to go elsewhere, and not just along their rows."""
    for card, own in cards.items():
        for stay, later in zip(own, [*own[1:], None], strict=True) if card.face.points and card.copy else ():
            slid = later and not stay.first and apart(stay.sticker, later.sticker) < _SLID
            if not (stay.lasts or slid or stay.sticker.buried):
                yield stay.until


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
    # Mixing ends when several cards have gone for good and hardly any lies there, unless they made a series.
    for at in sorted((stay.until for stay in gone), reverse=True):
        went = Counter(stay.card.face.points for stay in gone if stay.until <= at)
        series = len(went) >= len(VALUES) - 1 and went.total() <= len(VALUES) and any(s.since >= since for s in gone)
        if went.total() >= _SWEPT and not series and 4 * sum(s.since <= at < s.until for s in points) <= went.total():
            return _anew([stay for stay in stays if stay.since > at or (stay.lasts and stay.since >= since)]), since
    # The last game's cards may also be cleared away while this one begins.
    old = {stay.card for stay in points if stay.since < since}
    if 2 * len(old & {stay.card for stay in gone}) > len(old) + len(VALUES) * any(s.since >= since for s in gone):
        return _anew([stay for stay in stays if stay.since >= since]), since
    return stays, since


def _anew(stays: list[Stay]) -> Stays:
    """What is left of each card's stays begins with its being turned over."""
    oldest = {stay.card: stay for stay in reversed(stays)}
    return tuple(replace(stay, first=True) if oldest[stay.card] is stay else stay for stay in stays)
