"""Before the first turn, cards lie face up that are no flips: they are being mixed, or are left from the last game.

They give themselves away by showing or moving many at once, and by going for good without having made a series. For
example, nine cards show at once in the centre, are stirred, and are turned down one by one. When the last has gone,
all stays up to then are forgotten, and the next card that shows is the first flip.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace

from device.table.comparison.gaps import NEVER
from device.table.open_table.new_cards import AT_ONCE
from device.table.open_table.settled import Circumstances, Settled
from device.table.open_table.stays import IN_THE_HAND, Stay, Stays, by_card, most_values_together
from rules.cards import VALUES, Card, Face
from rules.state import FLIPS

_LAID_AGAIN = 4.0  # seconds for which a first turn's cards may all be in the hand
_STIRRED = 0.3  # seconds within which no hand lays several cards one by one
_SEVERAL = 3  # cards; fewer are peeked at, or moved by two hands


def after_mixing(settled: Settled, given: Circumstances, won: bool) -> Settled:
    """Without the stays of cards that were only mixed or cleared away, and with play beginning after any stirring.

    `won` says that the last reading had a series, which may have taken any number of cards.
    """
    stays = settled.stays
    watched = [stay for stay in stays if stay.since not in given.blind_ends]  # after a blind spell, much shows at once
    begins = _after_stirring(watched, settled.since)
    points = [stay for stay in stays if stay.card.face.points]
    gone, old = _gone_for_good(points, given.now), {stay.card for stay in points if stay.since < begins}
    # The last game's cards may be cleared away while this one begins. A series of this one may have taken six of them.
    cleared = len(old - {stay.card for stay in points if stay.lasts} | old & {stay.card for stay in gone})
    by_a_series = len(VALUES) if any(stay.since >= begins for stay in gone) else 0
    flipped = {stay.card for stay in points if stay.first and stay.since >= begins}  # perhaps after it was mixed
    if (end := _end_of_mixing(stays, gone, old - flipped, won)) > NEVER:
        stays = _anew([stay for stay in stays if stay.since > end or (stay.lasts and stay.since >= begins)])
    elif 2 * cleared > len(old) + by_a_series or _went_before_play(stays, old, begins):
        stays = _anew([stay for stay in stays if stay.since >= begins])
    return replace(settled, stays=stays, since=begins)


def _went_before_play(stays: Stays, old: Collection[Card], begins: float) -> bool:
    """Whether most of the old point cards had gone by the end of the first turn's flips."""
    flips = [stay.since for stay in stays if stay.first and stay.since >= begins][FLIPS - 1 : FLIPS]
    lying = {stay.card for stay in stays for at in flips if stay.card in old and stay.since <= at < stay.until}
    return bool(flips) and len(old) > FLIPS and 2 * len(lying) < len(old)


def _after_stirring(stays: Sequence[Stay], begins: float) -> float:
    """Play begins after the last time that more cards showed at once than a turn has, or that they were stirred."""
    there = {stay.card for stay in stays if stay.since < begins}
    few = there if len(there) <= FLIPS else set()  # too few to be rows, so they count each time that they are laid
    shown = _bursts([stay.since for stay in stays if stay.first or stay.card in few], FLIPS + 1, AT_ONCE)
    begins = max([begins, *(at + 0.01 for at in shown)])
    old = {stay.card for stay in stays if stay.since < begins}
    later = (stay for stay in stays if stay.since >= begins and len(old) > FLIPS)
    moves = [stay.since for stay in later if stay.first or stay.card in old]
    return max([begins, *(at + AT_ONCE for at in _bursts(moves, _SEVERAL, _STIRRED))])


def _bursts(times: Sequence[float], count: int, within: float) -> Iterable[float]:
    """The times at which so many have come within so many seconds."""
    return (at for at in times if sum(0 <= at - other < within for other in times) >= count)


def _gone_for_good(stays: Sequence[Stay], now: float) -> list[Stay]:
    """The stays after which their cards were not laid again."""
    return [
        stay
        for own in by_card(stays).values()
        for stay, later in zip(own, [*own[1:], None], strict=True)
        if (later.since - stay.until > IN_THE_HAND if later else now - stay.until > _LAID_AGAIN)
    ]


def _end_of_mixing(stays: Sequence[Stay], gone: Sequence[Stay], old: Container[Card], won: bool) -> float:
    """When several point cards had last gone for good and hardly any lay there, unless they made a series.

    Only a first turn with a bonus can make one that leaves no point card. Any other was shown to explain the rules.
    """
    end, points = NEVER, [stay for stay in stays if stay.card.face.points]
    for at in sorted(stay.until for stay in gone):
        went = [stay for stay in gone if end < stay.since and stay.until <= at]
        lying = sum(end < stay.since <= at < stay.until for stay in points)
        if len(went) < _SEVERAL or 4 * lying > len(went):
            continue
        last_came = max(stay.since for stay in went)
        bonus = any(stay.card.face is Face.BONUS and end < stay.since < last_came for stay in stays)
        if not ((lying or bonus) and _may_be_a_series(went, won)) or any(stay.card in old for stay in went):
            end = at
    return end


def _may_be_a_series(went: Sequence[Stay], won: bool) -> bool:
    """Most values lay there together, which those on a pile never do. By the house rule it may take many cards."""
    together = most_values_together(went)
    return together >= len(VALUES) - 2 and (won or len(went) <= together + 2)


def _anew(stays: list[Stay]) -> Stays:
    """What is left of each card's stays begins with its being turned over."""
    oldest = {stay.card: stay for stay in reversed(stays)}
    return tuple(replace(stay, first=True) if oldest[stay.card] is stay and not stay.first else stay for stay in stays)
