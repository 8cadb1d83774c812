"""Tell the stays as moments of play: who flipped what, and into whose place each card came or from whose it went.

A stay is one sticker lying at one spot for a while. This is where spots end: what follows knows only seats and times.

For example, Ana's 3 has a stay in the centre from 10 s to 12 s, and one in her row from 13 s. The moments are her flip
at 10 s, and the 3 lying with her at 13 s. Two more follow at which nothing changes, since some things may be supposed
once the table has been still for a while.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE, Sight
from device.table.open_table.places import BOX, FITS
from device.table.open_table.settled import AT_REST, INSTANT, STAYS_AWAY, Circumstances, Settled, flips_due
from device.table.open_table.sharing import Share
from device.table.open_table.stays import FOR_EVER, Stay, View, by_card, slid
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS


class Flipped(NamedTuple):
    card: Card
    seat: int
    opens: bool  # a turn


class Sighted(NamedTuple):
    card: Card
    sight: Sight
    seat: int = NOWHERE
    anew: bool = False  # it comes from the centre, so it comes on top even of its own stack
    thief_moved: bool = False  # which is news even if that thief was in no place before
    uncovered: bool = False  # it has not moved, which is news only if it had been given up
    since: float = FOR_EVER  # when it came there, which may be before this moment if the game was settled meanwhile
    supposed: bool = False  # see `Sticker.supposed`
    beneath: bool = False  # it came there under another card


class Moment(NamedTuple):
    at: float
    sighted: tuple[Sighted, ...] = ()
    flipped: tuple[Flipped, ...] = ()
    ending: bool = False  # the game may be over, so cards may be gathered up for no reason
    next_seat: int = NOWHERE  # as a blind spell ends: the one that flips next, once it has
    landed: tuple[tuple[Card, int], ...] = ()  # as a blind spell ends: cards in a hand, with the seats that got them


def moments(
    settled: Settled, shares: Sequence[Share], seats: Mapping[Stay, int], given: Circumstances, may_be_over: bool
) -> list[Moment]:
    """`seats` has the place of each stay since the game was settled, which may be `NOWHERE`. Older ones it lacks."""
    sighted, flipped = defaultdict[float, list[Sighted]](list), defaultdict[float, list[Flipped]](list)
    laid_anew = set(_laid_anew(settled, shares, seats))
    for stay in settled.stays:
        thief = stay.card.face is Face.THIEF
        if seat := seats.get(stay):
            lies = Sighted(stay.card, Sight.LIES, seat, anew=stay in laid_anew, since=stay.since)
            lies = lies._replace(supposed=stay.sticker.supposed, beneath=stay.view(stay.since) == View.BURIED)
            sighted[max(stay.since, settled.since)].append(lies)
        elif seat == NOWHERE and not stay.first:
            sighted[max(stay.since, settled.since)].append(Sighted(stay.card, Sight.AWAY, thief_moved=thief))
        if stay.card.face.points and (row := seat or settled.places.rows.owner(stay.spot, FITS)):
            for at in _uncoverings(stay, settled.since):
                sighted[at].append(Sighted(stay.card, Sight.LIES, row, uncovered=True))
        thief_moved = thief and _was_kept_there(stay, settled, given.now)
        if settled.since <= stay.until <= given.now and (seat or stay.since < settled.since or thief_moved):
            sight = Sight.BENEATH if stay.sticker.buried else Sight.AWAY
            sighted[stay.until].append(Sighted(stay.card, sight, thief_moved=thief_moved))
    for at, flip in _flips(shares, settled):
        flipped[at].append(flip)
    times, found = sorted({*sighted, *flipped, *(end for end in given.blind_ends if end >= settled.since)}), []
    for at, next_at in zip(times, [*times[1:], given.now + 2 * INSTANT], strict=False):
        moment = Moment(at, tuple(sighted.get(at, ())), tuple(flipped.get(at, ())))
        found.append(_with_what_followed(moment, shares, seats) if at in given.blind_ends else moment)
        found += [Moment(at + still + INSTANT) for still in (AT_REST, STAYS_AWAY) if at + still + INSTANT < next_at]
    laid = (new.at for share in shares for new, home in share.flips if home and new.card.face.points)
    ends_from = max(laid, default=settled.since) if may_be_over else FOR_EVER
    return [moment._replace(ending=True) if moment.at >= ends_from else moment for moment in found]


def _laid_anew(settled: Settled, shares: Sequence[Share], seats: Mapping[Stay, int]) -> Iterator[Stay]:
    """The stays to which a card has come from where it was turned over, or from a spot in no place."""
    flips = {dealt.new.stays[0] for share in shares for dealt in share.flips if dealt.new.stays[1:]}
    for before, stay in (move for own in by_card(settled.stays).values() for move in pairwise(own)):
        fetched = seats.get(before) == NOWHERE and not (slid(before, stay) or stay.sticker.buried)
        if (before in flips or fetched) and not before.sticker.buried:
            yield stay


def _was_kept_there(stay: Stay, settled: Settled, now: float) -> bool:
    """Whether a thief lay on top of its player's pile, which may be in no known place yet.

    Where it first showed was that pile only if it lay there for a while, and has not been laid elsewhere since.
    """
    if stay.sticker.buried or settled.places.owner(stay.spot) == BOX:
        return False
    later = (other for other in settled.stays_by_value[0] if other.card == stay.card and other.since > stay.since)
    return not stay.first or (stay.since + STAYS_AWAY <= stay.until <= now - AT_REST and not any(later))


def _with_what_followed(blind_end: Moment, shares: Sequence[Share], seats: Mapping[Stay, int]) -> Moment:
    at = blind_end.at
    next_seat = next((seat for seat, flips in shares if flips and flips[-1].new.at > at), NOWHERE)
    missed = {each.card for each in blind_end.sighted if each.sight is Sight.AWAY}
    soon = ((stay.card, seat) for stay, seat in seats.items() if seat and at < stay.since < at + STAYS_AWAY)
    return blind_end._replace(next_seat=next_seat, landed=tuple(pair for pair in soon if pair[0] in missed))


def _uncoverings(stay: Stay, since: float) -> Iterator[float]:
    """When it has shown again after lying buried for a while."""
    for (buried_at, before), (at, view) in pairwise(stay.views):
        if (before, view) == (View.BURIED, View.SHOWS) and max(since, buried_at + AT_REST) <= at < stay.until:
            yield at


def _flips(shares: Sequence[Share], settled: Settled) -> Iterator[tuple[float, Flipped]]:
    """In the order in which they showed, except for those that showed during another turn than their own."""
    after = settled.since
    for n, (seat, flips) in enumerate(shares):
        by = shares[n + 1].flips[0].new.at if shares[n + 1 :] else FOR_EVER
        begun = min((new.at for new, _ in flips), default=after)
        in_turn = ((new, new.stays[0].since >= (begun if new.taken_up else after)) for new, _ in flips)
        times = (min(by, new.stays[0].since if showed_in_turn else new.at) for new, showed_in_turn in in_turn)
        cards = sorted(zip(times, (new.card for new, _ in flips), strict=True), key=itemgetter(0))
        over = -flips_due([*(settled.flips if n == 0 else ()), *(card for _, card in cards)])
        if BONUS_FLIPS - 1 <= over < len(cards):  # two cards too many are what a bonus leaves that was never seen
            cards.insert(-over - 1, (cards[-over - 1][0], Card(Face.BONUS)))
        yield from ((at, Flipped(card, seat, n > 0 and nth == 0)) for nth, (at, card) in enumerate(cards))
        after = max([after, *(new.at for new, _ in flips)])
