"""The cards that have turned up since the game was last settled. Most are flips; `sharing` decides which.

A stay is one sticker lying at one spot for a while, and a card's first stay is where it was turned over. Each new card
is noted with what speaks for or against its being a flip. For example, a 3 shows in Ana's row just as her other 3 is
lifted, so it is `uncovered`; a 5 still lies where it first showed when the next turn begins, so it has `stayed`.

Cards that lay there before the game began count only if play goes on around them. So the last game's rows
count for nothing if they are swept up, and for the first turns if new cards join them.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE
from device.table.open_table.places import BOX, FITS, Places, bearing, in_the_middle
from device.table.open_table.settled import Settled
from device.table.open_table.stays import Stay, Stays, View, by_card, may_share_stack, slid
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS, FLIPS

# Seconds.
AT_ONCE = 0.7
_SORTED_BY = 10.0  # a card that was only turned over by a row is moved sooner
_TO_ITS_PILE = 3.0  # mash that has been flipped is taken there sooner
_ANSWERED = 8.0  # within which a card comes back for one that was swapped
_UNCOVERS = 3.0  # for which an arm may hide what a lifted card has uncovered


class NewCard(NamedTuple):
    card: Card
    stays: Stays  # from its being turned over
    at: float
    uncovered: bool = False  # it showed where an equal card had just been lifted
    peeked: bool = False  # it was turned back, and a later entry has it turned over once more
    stayed: bool = False  # play went on while it lay at its first spot, so it was not just turned over there
    kept: bool = False  # play went on while it lay at its last spot
    long_visit: int = 0  # the first of its later visits that may have been to a row, and lasted for a turn's flips
    swapped_by: int = NOWHERE  # the seat that took a green from the row in which this one had just been laid
    moved_before: int = 0  # how many point cards were placed, swapped or boxed since the flip before
    left_over: bool = False  # it lay on in the centre, so it may count only when it is taken; see `leftovers`
    taken_up: bool = False  # this is its entry for that time

    @property
    def shoulder(self) -> complex | None:
        """From which it was turned over, or else placed."""
        return next(filter(None, (stay.sticker.shoulder for stay in self.stays[self.taken_up : 2])), None)

    @property
    def visits(self) -> list[Stays]:
        """Its stays, with those together between which it was only pushed along a row."""
        visits = [self.stays[:1]]
        for before, stay in zip(self.stays, self.stays[1:], strict=False):
            visits += [(*visits.pop(), stay) if len(visits) > 1 and slid(before, stay) else (stay,)]
        return visits


class Carried(NamedTuple):
    at: float
    giver: int
    taker: int  # `NOWHERE` if it went to no row


def moves_between_rows(cards: Mapping[Card, list[Stay]], places: Places) -> list[Carried]:
    """Each time that a green left a row to go elsewhere."""
    moves, rows = (move for card, own in cards.items() if card.face.green for move in pairwise(own)), places.rows
    return [
        Carried(stay.until, giver, rows.owner(later.spot))
        for stay, later in moves
        if not slid(stay, later) and (giver := rows.owner(stay.spot, FITS))
    ]


def new_cards(settled: Settled, places: Places, blind_ends: Sequence[float], wary_after: float) -> list[NewCard]:
    """In the order in which they were flipped. `places` are the best that are known so far.

    A card that has shown on an equal one after `wary_after` is taken to have lain beneath it, for now.
    """
    position, cards = settled.line[-1], by_card(settled.stays)
    uncounted = (_uncounted(own, settled) for own in cards.values())
    found = [new for own in uncounted if own for new in _of_one_card(own, settled, wary_after)]
    old, fresh = _old_and_fresh(found, settled.since)
    fresh = sorted(fresh, key=lambda new: new.at)
    for end in blind_ends:
        fresh = _with_one_blind_turn(fresh, places, end)
    ordered = old + fresh
    # Boxed cards turn up again when the table is tidied. So once the centre is empty, only one that is laid counts.
    boxed = (new for new in ordered[position.game.centre :] if new.card in position.holders)
    tidied = [new for new in boxed if not _joins_a_row(new, places)]
    ordered = [new for new in ordered if new not in tidied]
    moves = moves_between_rows(cards, places)
    ordered = [new._replace(swapped_by=_swapped_by(new, moves, places)) for new in ordered]
    return list(_with_timing(ordered, sorted(_lifts(cards)), places, settled.places))


def _swapped_by(new: NewCard, moves: Sequence[Carried], places: Places) -> int:
    """A green may go from the centre straight into a swap. Then cards leave the row that it came to, for no other."""
    if not (new.card.face.green and new.stays[1:]):
        return NOWHERE
    row, laid_at = places.rows.owner(new.stays[1].spot, FITS + 1), new.stays[1].since
    taker = next((taker for at, giver, taker in moves if giver == row and 0 < at - laid_at < _ANSWERED), NOWHERE)
    paid_otherwise = any(move[1:] == (taker, row) and 0 < move.at - laid_at < 2 * _ANSWERED for move in moves)
    return NOWHERE if paid_otherwise else taker


def was_taken_up(own: Sequence[Stay]) -> bool:
    """Whether a card has left the spot where it was turned over, and may have been played.

    Other cards often go into a hand or the box, but a point card that is laid nowhere has only been turned back.
    """
    return not own[0].lasts and (len(own) > 1 or not own[0].card.face.points)


def _joins_a_row(new: NewCard, places: Places) -> bool:
    first, *later = (places.rows.owner(stay.spot, FITS) for stay in new.stays)
    return not first and any(later)


def _old_and_fresh(found: list[NewCard], since: float) -> tuple[list[NewCard], list[NewCard]]:
    """The old ones lay there before that time. They go clockwise, up to where the first fresh one was laid."""
    fresh, old = [new for new in found if new.at >= since], [new for new in found if new.at < since]
    if len(fresh) < FLIPS:  # play has not gone on, so one that has moved is simply a flip
        moved = (tuple(stay for stay in new.stays if stay.since >= since) for new in old if len(old) <= FLIPS)
        fresh, old = fresh + [NewCard(later[0].card, later, later[0].since) for later in moved if later], []
    old = [NewCard(new.card, new.stays, since, stayed=True) for new in old if new.stays[-1].until > since]
    start = next((bearing(new.stays[:2][-1].sticker.spot) for new in fresh if new.card.face.points), 0)
    return sorted(old, key=lambda new: (bearing(new.stays[0].sticker.spot) - start) % 1), fresh


def _with_timing(cards: list[NewCard], lifts: list[float], places: Places, certain: Places) -> Iterator[NewCard]:
    """A first spot in the picture's middle is a row's only by the `certain` places, or a guess would confirm itself."""
    times = [new.at for new in cards]
    ends = accumulate((_end_of_turn(cards, n) for n in range(len(cards))), max)  # of each card's turn, at the latest
    for n, (new, end) in enumerate(zip(cards, ends, strict=True)):
        next_turn = times[end + 1 :]  # one more, since an eager player flips before the last cards are laid
        first = new.stays[0].spot
        in_a_row = new.card.face.points and (certain if in_the_middle(first.at) else places).rows.owner(first, FITS / 2)
        later = [at for at in times[n + 2 : end + 2] if at > new.at + _SORTED_BY] if in_a_row else []
        stayed = new.stayed or any(new.stays[0].until > at for at in (*later[:1], *next_turn[:1]))
        kept = new.stays[-1].lasts and (stayed or bool(next_turn))
        moved_before = bisect(lifts, times[n]) - bisect(lifts, times[n - 1]) if n else 0
        long_visit = _long_visit(new, times, end, places)
        yield new._replace(stayed=stayed, kept=kept, long_visit=long_visit, moved_before=moved_before)


def _long_visit(new: NewCard, times: list[float], next_turn: int, places: Places) -> int:
    for n, visit in enumerate(new.visits):
        before, by_its_end = bisect(times, visit[0].since), bisect(times, visit[-1].until)
        lasted, spot = n and by_its_end >= max(before + FLIPS, next_turn + 1), visit[0].spot
        if lasted and (places.rows.owner(spot, FITS) or (new.card.face.points and not in_the_middle(spot.at))):
            return n
    return 0


def _end_of_turn(cards: Sequence[NewCard], first: int) -> int:
    """Which card would open the next turn, by the book, if this one opened a turn."""
    end = first + FLIPS
    for n in range(first, len(cards)):
        end += BONUS_FLIPS * (n < end and cards[n].card.face is Face.BONUS)
    return end


def _uncounted(own: list[Stay], settled: Settled) -> list[Stay]:
    """Those of one card's stays that belong to a flip which the settled game does not have.

    They include where it was left over from a settled turn, unless an undo or a correction has settled that turn.
    A sticker that is turned over after it went to the box was printed twice. One that was given up for lost, and
    shows in a row, has only been hidden there.
    """
    holders = settled.line[-1].holders
    if own[0].card not in holders and not settled.in_a_row(own[0].card):
        taken_up = settled.flips_done and own[0].first and own[0].until >= settled.since and was_taken_up(own)
        whole = not holders or (taken_up and not settled.places.owner(own[0].spot, FITS))
        return [stay for stay in own if whole or stay.since >= settled.since]
    if _is_mash_flipped_again(own[-1], settled):
        return own[-1:]
    lost = own[0].card in holders and not holders[own[0].card].boxed
    for n, stay in enumerate(own):
        if stay.first and stay.since >= settled.since and settled.places.owner(stay.spot) != BOX:
            return [] if lost and settled.places.owner(stay.spot, FITS) > 0 else own[n:]
    return []


def _is_mash_flipped_again(stay: Stay, settled: Settled) -> bool:
    """Mash that goes face down looks like a peek. If it is turned over in the centre once more, it was one.

    That is supposed only if play goes on and no other such card shows, since whole piles are shown at the end.
    """
    if stay.card.face is not Face.MASH or settled.in_a_row(stay.card) or settled.places.has_mash:
        return False
    if stay.since < settled.since or stay.until - stay.since >= _TO_ITS_PILE or settled.places.owner(stay.spot, FITS):
        return False
    later = [other for other in settled.stays if other.since >= settled.since and other.card != stay.card]
    more_shown = any(other.card.face is Face.MASH and other.card in settled.line[-1].holders for other in later)
    return not more_shown and any(other.first and other.since > stay.since for other in later)


def _of_one_card(own: list[Stay], settled: Settled, wary_after: float) -> list[NewCard]:
    """One flip; or two, if it was peeked at first. One that was left over from a settled turn counts when taken up."""
    first, *later = own
    if later and later[0].first:
        return [NewCard(first.card, (first,), first.since, peeked=True), *_of_one_card(later, settled, wary_after)]
    if first.since < settled.since and settled.line[-1].holders:
        return [NewCard(first.card, tuple(own), first.until, taken_up=True)]
    alike = settled.stays_by_value[first.card.face.points]
    stack = [stay for stay in alike if stay is not first and may_share_stack(stay.sticker, first.sticker)]
    wary = first.since > wary_after and any(stay.lasts for stay in stack)
    uncovered = wary or _was_uncovered(first, stack, settled) or _glimpsed_under_a_red(own, stack)
    return [NewCard(first.card, tuple(own), first.since, uncovered=uncovered)]


def _glimpsed_under_a_red(own: list[Stay], stack: list[Stay]) -> bool:
    """A red is lifted for a moment, to tuck a green under it, and shows the one that was tucked there before."""
    first, *later = own
    reds = [stay for stay in stack if stay.card.face.red]
    before = {red.card for red in reds if red.since < first.since < red.until + _UNCOVERS}
    at = first.since + _UNCOVERS
    back = any(red.card in before and red.since <= at < red.until and red.view(at) != View.BURIED for red in reds)
    hidden = first.until <= at or first.view(at) == View.BURIED
    return first.card.face.green and back and hidden and not (later and later[0].since < first.until + _UNCOVERS)


def _was_uncovered(first: Stay, stack: list[Stay], settled: Settled) -> bool:
    """Whether a card of this stack was lifted just as the new one showed, and was not only pushed along a little."""
    in_a_place = settled.places.owner(first.spot, FITS + 1 if first.card.face.points else FITS / 2)
    # If the lifted card was taken to be buried by the new one, it is missed only when it shows elsewhere.
    missed_by, if_buried = first.since + AT_ONCE, min(first.since + _UNCOVERS, first.until - AT_ONCE)
    lifted = {
        stay.card
        for stay in stack
        if stay.since < first.since < stay.until + _UNCOVERS and (in_a_place or not stay.first)
        if stay.until <= (if_buried if stay.sticker.buried else missed_by)
    }
    return bool(lifted - {stay.card for stay in stack if stay.since <= max(missed_by, if_buried) < stay.until})


def _with_one_blind_turn(cards: list[NewCard], places: Places, blind_end: float) -> list[NewCard]:
    """Of the cards that came to the rows in a blind spell, one row's are taken for flips. The rest are corrections.

    It is the row with the most of them. A green may have been swapped there, so any other card counts for three.
    """
    seats = {new.card: places.owner(new.stays[0].spot, FITS + 1) for new in cards if new.at == blind_end}
    votes = Counter(seat for card, seat in seats.items() for _ in range(1 if card.face.green else 3) if seat > 0)
    others = {BOX, *(seat for seat, _ in votes.most_common()[1:])}
    cards = [new for new in cards if seats.get(new.card) not in others]
    return sorted(cards, key=lambda new: (new.at, seats.get(new.card) == NOWHERE))  # those in the centre came after it


def lifted_since(stays: Stays, at: float) -> int:
    """How many point cards have been placed, swapped or boxed since then."""
    return sum(lifted_at > at for lifted_at in _lifts(by_card(stays)))


def _lifts(cards: Mapping[Card, list[Stay]]) -> Iterator[float]:
    """When point cards were taken up to go elsewhere, and not just along their rows."""
    for card, own in cards.items():
        if card.face.points and not own[0].lasts:
            for stay, later in zip(own, [*own[1:], None], strict=True):
                if not (stay.lasts or stay.sticker.buried or (later and not stay.first and slid(stay, later))):
                    yield stay.until
