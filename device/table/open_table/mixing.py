"""Before the first turn, cards lie face up that are no flips: they are being mixed, or are left from the last game.

For example, nine cards show at once in the centre, are stirred, and are turned down one by one. When the last has gone
for good, all that came before is forgotten, and the next card that shows is the first flip.
"""

from dataclasses import replace

from device.table.comparison.gaps import NEVER
from device.table.open_table.new_cards import AT_ONCE
from device.table.open_table.settled import Circumstances
from device.table.open_table.stays import IN_THE_HAND, Stay, Stays, by_card
from rules.cards import VALUES
from rules.state import FLIPS

_LAID_AGAIN = 4.0  # seconds for which a first turn's cards may all be in the hand
_STIRRED = 0.3  # seconds within which no hand lays several cards one by one
_SWEPT = 3  # point cards; fewer are peeked at


def after_mixing(stays: Stays, since: float, given: Circumstances) -> tuple[Stays, float]:
    """Drop the cards that were only mixed or cleared away. The time is that before which cards merely lay there."""
    watched = [stay for stay in stays if stay.since != given.blind_until]  # after a blind spell, much shows at once
    starts = [stay.since for stay in watched if stay.first]
    since = max([since, *(at + 0.01 for at in starts if sum(0 <= at - other < AT_ONCE for other in starts) > FLIPS)])
    lay = {stay.card for stay in stays if stay.since < since}
    stirs = [stay.since for stay in watched if stay.card in lay and stay.since >= since and len(lay) > FLIPS]
    since = max(
        [since, *(at + AT_ONCE for at in stirs if sum(0 <= at - other < _STIRRED for other in stirs) >= _SWEPT)]
    )
    points = [stay for stay in stays if stay.card.face.points]
    gone = [
        stay
        for own in by_card(points).values()
        for stay, later in zip(own, [*own[1:], None], strict=True)
        if (later.since - stay.until > IN_THE_HAND if later else given.now - stay.until > _LAID_AGAIN)
    ]
    # Mixing ends when several cards have gone for good and hardly any lies there, unless they made a series.
    end = NEVER
    for at in sorted(stay.until for stay in gone):
        went = [stay for stay in gone if end < stay.since and stay.until <= at]
        values, lying = {stay.card.face.points for stay in went}, sum(end < s.since <= at < s.until for s in points)
        one_of_each = len(values) >= len(VALUES) - 2 and len(went) <= len(values) + 2
        series = one_of_each and lay.isdisjoint(stay.card for stay in went)
        end = at if len(went) >= _SWEPT and not series and 4 * lying <= len(went) else end
    if end > NEVER:
        return _anew([stay for stay in stays if stay.since > end or (stay.lasts and stay.since >= since)]), since
    # The last game's cards may also be cleared away while this one begins.
    old = {stay.card for stay in points if stay.since < since}
    if 2 * len(old & {stay.card for stay in gone}) > len(old) + len(VALUES) * any(s.since >= since for s in gone):
        return _anew([stay for stay in stays if stay.since >= since]), since
    return stays, since


def _anew(stays: list[Stay]) -> Stays:
    """What is left of each card's stays begins with its being turned over."""
    oldest = {stay.card: stay for stay in reversed(stays)}
    return tuple(replace(stay, first=True) if oldest[stay.card] is stay and not stay.first else stay for stay in stays)
