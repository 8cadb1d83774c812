"""The cards that have turned up since the game was last settled. Most are flips; `sharing` decides which.

Cards that lay there before the game began count only if play goes on around them. For example, the last game's rows
count for nothing if they are swept up, and for the first turns if new cards join them.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from device.table.open_table.places import BOX, FITS, MIDDLE, Places, bearing
from device.table.open_table.settled import Settled
from device.table.open_table.stays import Stay, Stays, by_card, may_share_stack, slid
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS, FLIPS

# Seconds.
AT_ONCE = 0.7
_UNCOVERS = 3.0  # for which an arm may hide what a lifted card has uncovered


class NewCard(NamedTuple):
    card: Card
    stays: Stays  # from its being turned over
    at: float
    uncovered: bool = False  # it showed where an equal card had just been lifted
    again: bool = False  # it was turned back, and has been turned over once more
    stayed: bool = False  # play went on while it lay at its first spot, so it was not just turned over there
    moved_before: int = 0  # how many point cards were placed, swapped or boxed since the flip before

    @property
    def visits(self) -> list[Stays]:
        """Its stays, with those together between which it was only pushed along a row."""
        visits = [self.stays[:1]]
        for before, stay in zip(self.stays, self.stays[1:], strict=False):
            visits += [(*visits.pop(), stay) if len(visits) > 1 and slid(before, stay) else (stay,)]
        return visits


def new_cards(settled: Settled, places: Places, blind_until: float, wary_after: float) -> list[NewCard]:
    """In the order in which they were flipped. `places` are the best that are known so far.

    A card that has shown on an equal one after `wary_after` is taken to have lain beneath it, for now.
    """
    position, since, cards = settled.line[-1], settled.since, by_card(settled.stays)
    unflipped = (_unflipped(own, settled) for own in cards.values())
    found = [new for own in unflipped if own for new in _of_one_card(own, settled, wary_after)]
    fresh, old = [new for new in found if new.at >= since], [new for new in found if new.at < since]
    if len(fresh) < FLIPS:  # play has not gone on, so one that has moved is simply a flip
        moved = (tuple(stay for stay in new.stays if stay.since >= since) for new in old if len(old) <= FLIPS)
        fresh, old = fresh + [NewCard(later[0].card, later, later[0].since) for later in moved if later], []
    old = [NewCard(new.card, new.stays, since, stayed=True) for new in old if new.stays[-1].until > since]
    following = next((new.stays[-1].sticker.spot for new in fresh if new.card.face.points), MIDDLE + 1)
    old.sort(key=lambda new: (bearing(new.stays[0].sticker.spot) - bearing(following)) % 1)
    ordered = old + _with_one_blind_turn(sorted(fresh, key=lambda new: new.at), places, blind_until)
    # Cards that were boxed turn up again when the table is tidied, too.
    ordered = [new for n, new in enumerate(ordered) if new.card not in position.holders or n < position.game.centre]
    times, moves = [new.at for new in ordered], sorted(_moves(cards))
    ends = accumulate((_end_of_turn(ordered, n) for n in range(len(ordered))), max)  # at the latest
    for n, (new, end) in enumerate(zip(ordered, ends, strict=True)):
        next_turn = times[end + 1 :]
        stayed = new.stayed or bool(next_turn and new.stays[0].until > next_turn[0])
        moved_before = bisect(moves, times[n]) - bisect(moves, times[n - 1]) if n else 0
        ordered[n] = new._replace(stayed=stayed, moved_before=moved_before)
    return ordered


def _end_of_turn(cards: Sequence[NewCard], first: int) -> int:
    """Which card would open the next turn, by the book, if this one opened a turn."""
    end = first + FLIPS
    for n in range(first, len(cards)):
        end += BONUS_FLIPS * (n < end and cards[n].card.face is Face.BONUS)
    return end


def _unflipped(own: list[Stay], settled: Settled) -> list[Stay]:
    """Of one card's stays. A sticker that is turned over after it went to the box was printed twice.

    One that was given up for lost, and shows in a row, has only been hidden there.
    """
    holders = settled.line[-1].holders
    if own[0].card not in holders and not settled.in_a_row(own[0].card):
        return [stay for stay in own if stay.since >= settled.since or not holders]
    lost = own[0].card in holders and not holders[own[0].card].boxed
    for n, stay in enumerate(own):
        if stay.first and stay.since >= settled.since and settled.places.owner(stay.spot) != BOX:
            return [] if lost and settled.places.owner(stay.spot, FITS) > 0 else own[n:]
    return []


def _of_one_card(own: list[Stay], settled: Settled, wary_after: float) -> list[NewCard]:
    """One flip; or two, if it was peeked at first."""
    first, *later = own
    if later and later[0].first:
        return [NewCard(first.card, (first,), first.since, again=True), *_of_one_card(later, settled, wary_after)]
    stays, in_a_place = (
        settled.stays,
        settled.places.owner(first.spot, FITS + 1 if first.card.face.points else FITS / 2),
    )
    # The tracker may take it to have been laid on the lifted card, until that shows elsewhere.
    by = min(first.since + _UNCOVERS, first.until - AT_ONCE), first.since + AT_ONCE
    ended = (s for s in stays if s.since < first.since < s.until + _UNCOVERS and s.until <= by[not s.sticker.buried])
    lifted = {s.card for s in ended if may_share_stack(s.sticker, first.sticker) and (in_a_place or not s.first)}
    if lifted:  # unless it was only pushed along a little
        there = (stay for stay in stays if stay.since <= max(by) < stay.until)
        lifted -= {stay.card for stay in there if may_share_stack(stay.sticker, first.sticker)}
    if first.since > wary_after:
        lifted |= {s.card for s in stays if s.lasts and s is not first and may_share_stack(s.sticker, first.sticker)}
    return [NewCard(first.card, tuple(own), first.since, uncovered=bool(lifted))]


def _with_one_blind_turn(cards: list[NewCard], places: Places, blind_until: float) -> list[NewCard]:
    """Of the cards that came to the rows in a blind spell, one row's are taken for flips. The rest are corrections."""
    seats = {new.card: places.owner(new.stays[0].spot, FITS + 1) for new in cards if new.at == blind_until}
    votes = Counter(seat for card, seat in seats.items() for _ in range(1 if card.face.green else 3) if seat > 0)
    others = {BOX, *(seat for seat, _ in votes.most_common()[1:])}
    cards = [new for new in cards if seats.get(new.card) not in others]
    return sorted(cards, key=lambda new: (new.at, not seats.get(new.card)))  # those in the centre came after it


def _moves(cards: Mapping[Card, list[Stay]]) -> Iterator[float]:
    """When point cards were taken up to go elsewhere, and not just along their rows."""
    for card, own in cards.items():
        if card.face.points and not own[0].lasts:
            for stay, later in zip(own, [*own[1:], None], strict=True):
                if not (stay.lasts or stay.sticker.buried or (later and not stay.first and slid(stay, later))):
                    yield stay.until
