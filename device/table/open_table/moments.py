"""Tell the stays as moments of play: who flipped what, and into whose place each card came or from whose it went.

A stay is one sticker lying at one spot for a while. This is where spots end: what follows knows only seats and times.

For example, Ana's 3 has a stay in the centre from 10 s to 12 s, and one in her row from 13 s. The moments are her flip
at 10 s, and the 3 lying with her at 13 s. Two more follow at which nothing changes, since some things may be supposed
once the table has been still for a while.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE, Sight
from device.table.open_table.clues import misnamed
from device.table.open_table.new_cards import NewCard
from device.table.open_table.places import FITS, REACH, Places
from device.table.open_table.settled import AT_REST, STAYS_AWAY, Circumstances, Settled
from device.table.open_table.sharing import Dealt, Share, flips_due
from device.table.open_table.stays import FOR_EVER, Stay, Stays, by_card, may_share_stack, slid
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS

_STAYS_PUT = 2.0  # a card that was only pushed along is its holder's, unless another place fits better by this
_PLAINLY = 1.5  # piles lie anywhere, so their cards must fit another place this many times better
_TICK = 0.001  # seconds; less than the clock's step
_SECOND_THOUGHTS = 10.0  # seconds within which a pea may be moved on to another victim


class Flipped(NamedTuple):
    card: Card
    seat: int
    opens: bool  # a turn


class Sighted(NamedTuple):
    card: Card
    sight: Sight
    seat: int = NOWHERE
    hides: tuple[Card, ...] = ()  # those of its stack that have not been seen since it showed
    anew: bool = False  # it has been moved for the first time, so it comes on top even of its own stack


class Moment(NamedTuple):
    at: float
    sighted: tuple[Sighted, ...] = ()
    flipped: tuple[Flipped, ...] = ()
    ending: bool = False  # the game may be over, so cards may be gathered up for no reason


def moments(
    settled: Settled, shares: Sequence[Share], seats: Mapping[Stay, int], now: float, may_be_over: bool
) -> list[Moment]:
    """`seats` has the place of each stay since the game was settled, which may be `NOWHERE`. Older ones it lacks."""
    sighted, flipped = defaultdict[float, list[Sighted]](list), defaultdict[float, list[Flipped]](list)
    buried = [stay for stay in settled.stays if stay.sticker.buried and stay.card.face.points]
    flips = (dealt.new.stays for share in shares for dealt in share.flips)
    first_moves = {
        own[1] for own in flips if own[1:] and not own[0].sticker.buried and not _is_along_a_row(own, settled)
    }
    for stay in settled.stays:
        if seat := seats.get(stay):
            sighted[max(stay.since, settled.since)].append(
                Sighted(stay.card, Sight.LIES, seat, _hidden_by(stay, buried), stay in first_moves)
            )
        elif seat == NOWHERE and not stay.first:
            sighted[max(stay.since, settled.since)].append(Sighted(stay.card, Sight.AWAY))
        if settled.since <= stay.until <= now and (seat or stay.since < settled.since):
            sighted[stay.until].append(Sighted(stay.card, Sight.BENEATH if stay.sticker.buried else Sight.AWAY))
    for at, flip in _flips(shares, settled.flips):
        flipped[at].append(flip)
    times, found = sorted({*sighted, *flipped}), []
    for at, next_at in zip(times, [*times[1:], now + 2 * _TICK], strict=False):
        found.append(Moment(at, tuple(sighted.get(at, ())), tuple(flipped.get(at, ()))))
        found += [Moment(at + still + _TICK) for still in (AT_REST, STAYS_AWAY) if at + still + _TICK < next_at]
    laid = (new.at for share in shares for new, home in share.flips if home and new.card.face.points)
    ends_from = max(laid, default=settled.since) if may_be_over else FOR_EVER
    return [moment._replace(ending=True) if moment.at >= ends_from else moment for moment in found]


def _is_along_a_row(own: Stays, settled: Settled) -> bool:
    return slid(own[0], own[1]) and settled.places.owner(own[0].spot, FITS) > 0


def _hidden_by(top: Stay, buried: Sequence[Stay]) -> tuple[Card, ...]:
    stack = (
        stay for stay in buried if stay.spot.pile == top.spot.pile and stay.since + AT_REST < top.since < stay.until
    )
    return tuple(stay.card for stay in stack if may_share_stack(top.sticker, stay.sticker))


def _flips(shares: Sequence[Share], earlier: Sequence[Card]) -> Iterator[tuple[float, Flipped]]:
    """A card that showed only after the next turn had opened was flipped before that."""
    for n, (seat, flips) in enumerate(shares):
        by = shares[n + 1].flips[0].new.at if shares[n + 1 :] else float("inf")
        cards = [(min(by, dealt.new.at), dealt.new.card) for dealt in flips]
        over = -flips_due([*(earlier if n == 0 else ()), *(card for _, card in cards)])
        if BONUS_FLIPS - 1 <= over < len(cards):  # two cards too many are what a bonus leaves that was never seen
            cards.insert(-over - 1, (cards[-over - 1][0], Card(Face.BONUS)))
        yield from ((at, Flipped(card, seat, n > 0 and nth == 0)) for nth, (at, card) in enumerate(cards))


def seats_of(settled: Settled, shares: Sequence[Share], places: Places, given: Circumstances) -> dict[Stay, int]:
    """In whose place each stay is that has begun since the game was settled, or that was in none then."""
    dealt = {each.new.card: (share, each) for share in shares for each in share.flips}
    holders, seats = settled.line[-1].holders, dict[Stay, int]()
    for card, own in by_card(settled.stays).items():
        known, (share, flip) = settled.whereabouts.get(card), dealt.get(card, (None, None))
        if not flip and _is_told(own[-1], settled):
            continue
        holder, before = share.seat if share else known.seat if known else NOWHERE, None
        for stay in own:
            if share and flip and stay in flip.home:
                seats[stay] = share.seat
            elif share and flip and stay is flip.new.stays[0] and not flip.new.stayed:
                seats[stay] = _seat_where_turned_over(flip.new, share, places)
            elif flip and _is_on_its_way(stay, flip, places):
                seats[stay] = NOWHERE
            elif not (flip or known or card in holders):
                seat = _seat_of_uncounted(stay, settled, places, given)
                seats[stay] = seat if seat in {*settled.places.seats, *_had_turns(shares[:-1])} else NOWHERE
            elif stay.since >= settled.since or stay.lasts:
                seats[stay] = _seat_of(stay, before, holder, places)
            if card.face is not Face.BAD_LUCK:
                holder = seats.get(stay) or holder
            elif before and stay in seats:
                played = seats.get(before, holder) not in (NOWHERE, holder)
                if played and seats[stay] and stay.since - before.since < _SECOND_THOUGHTS:
                    seats[before] = NOWHERE
                elif not played and not seats[stay]:
                    seats[stay] = _victim(stay, settled, shares, places, given)
            before = stay
    return seats


def _is_told(last: Stay, settled: Settled) -> bool:
    """Whether the settled game knows all about a card's last stay. Otherwise the card is sighted there once more.

    That a card lies buried is only the camera's guess, so it brings none back that the game has given up.
    """
    known, holder = settled.whereabouts.get(last.card), settled.line[-1].holders.get(last.card)
    given_up = holder is not None and (holder.boxed or not holder.seats[0])
    lies = known is not None and known.sight is Sight.LIES
    return last.since < settled.since and (lies or not last.lasts or (last.sticker.buried and given_up))


def _seat_of_uncounted(stay: Stay, settled: Settled, places: Places, given: Circumstances) -> int:
    """It may have lain beneath an equal card. One that was there before counts once play has gone on around it."""
    if stay.since >= settled.since:
        return places.owner(stay.spot, FITS + 1)
    shows = stay.lasts and stay.card not in given.hidden
    return places.owner(stay.spot, FITS) if shows and settled.flips_done else NOWHERE


def _seat_where_turned_over(new: NewCard, share: Share, places: Places) -> int:
    """Usually none, since that is in the centre. But a turn that is played from the hand goes straight to its place."""
    first, *later = new.stays
    homes = [home[0] for other, home in share.flips if home and other is not new]
    if new.card.face is Face.THIEF and not first.lasts and homes and all(home.first for home in homes):
        return share.seat if first.until - first.since >= STAYS_AWAY else NOWHERE
    seat, pushed = max(NOWHERE, places.owner(first.spot, FITS)), bool(later) and slid(first, later[0])
    return seat if new.card.face is Face.BAD_LUCK or (seat == share.seat and (first.lasts or pushed)) else NOWHERE


def _is_on_its_way(stay: Stay, flip: Dealt, places: Places) -> bool:
    """Whether a flip has only been held up or pushed aside, to a spot that is not plainly in a row."""
    unlaid = stay.since < flip.home[0].since if flip.home else not (flip.new.stayed or flip.new.kept)
    return unlaid and stay.card.face.points > 0 and places.owner(stay.spot, FITS) <= 0


def _had_turns(shares: Sequence[Share], by: float = FOR_EVER) -> set[int]:
    return {seat for seat, flips in shares if any(home and new.at < by for new, home in flips)}


def _victim(stay: Stay, settled: Settled, shares: Sequence[Share], places: Places, given: Circumstances) -> int:
    """A pea that rests in no place may lie with a player who has had no turn yet."""
    game, seated = settled.line[-1].game, {*settled.places.spots, *_had_turns(shares, by=stay.since)}
    known = Places({seat: place for seat, place in places.spots.items() if seat in seated})
    unknown = [seat for seat in game.seats if seat not in seated and (known.seats or seat in given.seat_cards)]
    costs = {seat: misnamed(stay.spot, seat, len(game.players), known, given.seat_cards) for seat in unknown}
    return min((seat for seat in costs if costs[seat] < 1), key=costs.__getitem__, default=NOWHERE)


def _seat_of(stay: Stay, before: Stay | None, holder: int, places: Places) -> int:
    found, seat = places.misfits(stay.spot), places.owner(stay.spot, FITS + 1 if stay.first else REACH)
    if seat != holder and holder in found:
        if stay.card.face is Face.MASH and found.get(seat, REACH) >= FITS / 2:  # it is spread out to be counted
            return holder
        if not stay.card.face.points:
            return holder if seat and found[holder] <= _PLAINLY * found[seat] else max(seat, NOWHERE)
        if before and not before.first and slid(before, stay) and found[holder] < found.get(seat, REACH) + _STAYS_PUT:
            return holder
    return max(seat, NOWHERE)
