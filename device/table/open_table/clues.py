"""What each new card says of the turn that it belongs to, as costs for `sharing` to add up.

A cost of 3 is that of a flip that went unseen. A card's misfit with a player's place, which is how many widths of a
code it lies from where it belongs there, counts on the same scale. The sizes were tuned on the simulated families'
games, but not on those that the benchmark plays.

For example, a red 2 is turned over in the centre six seconds after Ana's cards were placed, and is then laid in Luis's
row. It costs about 8 that it is Ana's, for the wrong place, and 2.5 more that her turn goes on after such a pause.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from device.table.comparison.gaps import NOWHERE
from device.table.open_table.new_cards import NewCard
from device.table.open_table.places import BOX, FITS, REACH, Places, Spot, bearing, bearing_of, in_the_middle, one_heap
from device.table.open_table.settled import Circumstances, Settled
from rules.cards import Card, Face
from rules.state import FLIPS

# That a card was no flip.
_NO_FLIP = 6.0  # it lies on the table, or lay in a row
_KEPT = 2.0  # more, if it has been laid elsewhere since
_UNCOVERED = 0.3  # it showed where an equal card was lifted
_WENT_BACK = 2.5  # a point card that never came to a row, or mash to a pile that is face up; less than an unseen flip
_SPECIAL_WENT = 3.2  # any other card that went away, as they often do
_ALWAYS_GOES = 0.1  # more for a bonus, and for mash that may be kept face down
_FACE_DOWN = 5.5  # instead, once the family is known to keep it so; more than a fifth card
_STIRRED_UP = 0.7  # it showed and went for good, together with a point card
_LEFT_OVER = 2.4  # it was left lying in the centre, for a later turn
_SHOWN_AGAIN = 1.0  # less, if it has been turned over once more since
_PEEKED, _NEVER_LAID = 0.5, 1.5  # it went while the turn's other cards lay there: it was no flip; or it was one
# That a turn opens, or goes on.
_EAGER = (0, 0.8, 2.8)  # it opens while none, one or more of the last one's cards wait to be placed
_ALL_PLACED = (0, 0.3, 2.5, 3.0, 3.5, 4.5)  # it goes on after so many cards have just been placed, swapped or boxed
_PAST_BLINDNESS = 2.5  # it goes on after a blind spell
_HAND_EMPTIED = 3.0  # it goes on in the centre, after a pause, when the card before was laid from the hand
_LAID_THERE = 1.0  # it opens with a card that may only have been uncovered
_NO_PAUSE = 0.8  # before it opens; this only breaks ties
# That a card is a seat's, for where it lies.
_WRONG_PLACE = 6.0  # it was laid far from that seat's place
_SWAPPED_UNLAID = 1.5  # instead, if that seat took a card from there just then
_IN_THE_CENTRE = 4.5  # instead, while it has only been turned over; this is the same for every seat
_BY_ITS_SEAT_CARD = 1.0  # less, for a seat without a row: it may have been laid from the hand
_NEW_PLACE = 2.5  # it was laid in the first place of a seat that has none
_FAR_FROM_ITS_PILES = 2.0  # at most, on top of that; the mash may lie on a heap that is everybody's
_MOVED_ON = 1.5  # more, if it then went on to no other player's place
_DETOUR = 2.0  # meanwhile too: it had already come to rest outside the centre, before it came to that place
_STAYS_ELSEWHERE = 3.0  # likewise, if it has stayed where it went, while places are being learnt
_FROM_A_ROW = 3.0  # it had already come to rest in another player's row
_ONLY_TURNED = 1.5  # the spot where it was turned over must fit this many times better
_OTHER_SEAT_CARD = 5.0  # at most, if it lies far from its own; see `Places.astray`
_NOT_CLOCKWISE = 4.0
_UNEVENLY = 0.55  # of the way to the next chair: so far a place may lie from where even chairs would have it
_WEIGHTS = {"green": 1.0, "red": 1.3, "other": 0.8}  # a green may have been swapped, and piles lie anywhere
_ASTRAY = 1.0  # a spot that lies further `astray` does not become this seat's
_MOST_VISITS = 4  # that may lead to its place; later ones are trades
# Seconds.
_ON_ITS_WAY = 2.5  # a card that was lifted so lately may yet be laid in a row
_HELD_UP = 3.2  # a card is shown around for less
_PAUSE = 6.0


class Trace(NamedTuple):
    """All that a new card's stays say of whose it is."""

    card: Card
    spots: tuple[Spot, ...]  # one for each of its first visits
    stayed: bool  # play went on while it lay at the first
    kept: bool  # likewise at the last
    held_up: bool  # it left the first so soon that it may only have been shown there
    swapped_by: int  # see `NewCard`

    def rested(self, visit: int) -> bool:
        """Whether somebody meant it to lie there."""
        return self.stayed or visit > 0


class Clue(NamedTuple):
    """Each float but the weight is the cost of supposing so."""

    nth: int
    again: bool  # this card has had an entry before
    trace: Trace
    no_flip: float
    flip: float
    opens: float  # a turn
    goes_on: float  # with the turn under way
    weight: float  # of where it lies
    peas: tuple[int, ...]  # the seats on which one has been played since the card before
    unwatched_before: bool  # as after a blind spell or a late start, so any flips may have gone unseen
    may_recur: bool  # this card has a later entry, or will once it is taken up
    shoulder: complex | None  # see `NewCard`
    after_leftover: bool  # the entry before is of a card that was left over, and has just been taken up


class Landing(NamedTuple):
    cost: float
    home: int | None  # which of its visits was to the player's place


def clue(
    cards: Sequence[NewCard],
    n: int,
    settled: Settled,
    given: Circumstances,
    places: Places,
    peas: Sequence[tuple[float, int]],
) -> Clue:
    """That of `cards[n]`. Each of the `peas` is when one was played, and on which seat."""
    new, face, since = cards[n], cards[n].card.face, cards[n - 1].at if n else settled.since
    in_a_row = (places if new.at in given.blind_ends else settled.places).owner(new.stays[0].spot, FITS) > 0
    before = [each for each in cards[max(0, n - 2 * FLIPS) : n] if not each.taken_up][-FLIPS:]
    around = (*before[-2:], *[each for each in cards[n + 1 : n + FLIPS + 1] if not each.taken_up][:2])
    opens, goes_on = (_NO_PAUSE / 2, 0.0) if new.taken_up else _timing([*before, new], settled, places)
    no_flip, flip = _costs_of_no_flip_and_flip(new, around, in_a_row, settled, given.now)
    weight = _WEIGHTS["green" if face.green else "red" if face.red else "other"]
    if new.at in given.blind_ends and in_a_row:  # it may have been swapped since it was flipped
        no_flip, weight = _NO_FLIP, weight / 3 if face.green else weight
    # Cards in rows that show as a blind spell ends were flipped during it, and those in the centre after it.
    blind = any(since <= end < new.at or (end == new.at and not in_a_row) for end in given.blind_ends)
    joined_late = n > 0 and cards[n - 1].stays[0].since < settled.since and not settled.line[-1].holders
    victims = tuple(seat for at, seat in peas if since <= at < new.at)
    again = any(each.card == new.card for each in cards[:n])
    recurs = new.left_over or any(each.card == new.card for each in cards[n + 1 :])
    opens, goes_on = opens + _LAID_THERE * new.uncovered, goes_on + _PAST_BLINDNESS * blind
    costs, unwatched = (no_flip, flip, opens, goes_on), blind or joined_late
    after_leftover = n > 0 and cards[n - 1].taken_up
    return Clue(n, again, _trace(new), *costs, weight, victims, unwatched, recurs, new.shoulder, after_leftover)


def landings(trace: Trace, seat: int, places: Places, all_seated: bool) -> list[Landing]:
    """The ways in which the card may have come to this seat's place, the likeliest first.

    A bonus goes to the box, and a pea to its victim, so where they lie says nothing. Once all players have places, a
    point card that moves to none of them may only have been held up or pushed aside, until play goes on.
    """
    face, last, found = trace.card.face, len(trace.spots) - 1, []

    def is_laid(visit: int) -> bool:
        in_a_place = not (all_seated and face.points) or places.owner(trace.spots[visit], FITS) != NOWHERE
        return trace.stayed or (visit > 0 and (in_a_place or (visit == last and trace.kept)))

    elsewhere = _WRONG_PLACE if is_laid(last) else _IN_THE_CENTRE
    elsewhere = _SWAPPED_UNLAID if all_seated and trace.swapped_by == seat else elsewhere
    by_its_seat_card = not places.has_row(seat) and places.by_seat_card(trace.spots[0]) == seat
    elsewhere -= _BY_ITS_SEAT_CARD * (by_its_seat_card and not last and face not in (Face.BONUS, Face.BAD_LUCK))
    from_the_hand = _may_come_from_the_hand(trace, seat, places)
    for visit, spot in enumerate(trace.spots) if face not in (Face.BONUS, Face.BAD_LUCK) else ():
        # Of two visits to one spot, the earlier brought it home.
        came_back = any(one_heap(spot, before) for before in trace.spots[1 : max(0, visit - 1)])
        if came_back or (face is Face.MASH and places.owner(spot, FITS) == BOX):
            continue
        off, rested = places.misfits(spot), is_laid(visit)
        if seat not in off:  # a thief may lie in the box
            cost = _NEW_PLACE + (not rested or face is Face.THIEF) if rested or from_the_hand else math.inf
        elif (rested or from_the_hand) and face.points and not places.has_points(seat):  # piles say little of a row
            cost = _NEW_PLACE + (not rested) + min(_FAR_FROM_ITS_PILES, max(0, off[seat] - REACH))
        else:
            cost = off[seat] * (1 if rested else _ONLY_TURNED)
        unlaid = trace.held_up or not rested or (face.red and not visit)  # a red is never swapped away
        if visit < last and places.owner(trace.spots[visit + 1]) in (NOWHERE, seat) and unlaid:
            cost += _MOVED_ON * (visit > 0 and not places.has_row(seat))
            cost += _STAYS_ELSEWHERE * (trace.kept and not (all_seated or face is Face.THIEF))
        cost += _DETOUR * (visit > (0 if trace.stayed else 1) and not (trace.held_up or all_seated))
        earlier = trace.spots[0 if trace.stayed else 1 : visit]
        cost += _FROM_A_ROW * any(places.rows.owner(before, FITS / 2) not in (NOWHERE, seat) for before in earlier)
        cost -= _BY_ITS_SEAT_CARD * (by_its_seat_card and from_the_hand and not visit)
        rival = min((misfit for other, misfit in off.items() if other != seat), default=math.inf)
        cost += max(0, min(off.get(seat, math.inf), FITS + 1) - rival)
        if cost < elsewhere:
            found.append(Landing(cost, visit))
    # A spot in nobody's place becomes this seat's, since a row may have been moved and a pile may lie anywhere.
    free = not places.owner(trace.spots[-1], REACH if face.points or places.has_row(seat) else FITS)
    free = free and places.astray(seat, trace.spots[-1]) <= _ASTRAY
    adopted = free and is_laid(last) and trace.kept and face not in (Face.BONUS, Face.BAD_LUCK)
    return sorted(found)[: 1 if places.has_row(seat) else 2] or [Landing(elsewhere, last if adopted else None)]


def _may_come_from_the_hand(trace: Trace, seat: int, places: Places) -> bool:
    """Whether this seat may have laid the card where it first showed, although play has not gone on around it.

    That is so if it still lies there, outside the centre and in nobody else's place; or if it has been swapped away.
    """
    first, *later = trace.spots
    if not later:
        return not (in_the_middle(first.at) or places.is_taken(first, seat))
    return trace.card.face.green and places.owner(later[0], FITS + 1) not in (BOX, NOWHERE, seat)


def misnamed(spot: Spot, seat: int, players: int, places: Places) -> float:
    """A new place is expected by its seat card, or else clockwise from the others. Only a gross miss costs anything."""
    if seat in places.seat_cards:
        away = abs(places.seat_cards[seat] - spot.at) / spot.size
        return min(_OTHER_SEAT_CARD, max(away / 100, places.astray(seat, spot)))  # the first only breaks ties
    if seat in places.spots or not places.seats:
        return 0
    # How many chairs further round each known place lies, if the chairs stand evenly; and how many it should.
    seen = {other: (bearing_of(places.spots[other]) - bearing(spot.at)) % 1 * players for other in places.seats}
    due = {other: (other - seat) % players for other in places.seats}
    in_order = sorted(seen, key=seen.__getitem__) == sorted(due, key=due.__getitem__)
    chairs_off = min(abs(seen[other] - due[other]) for other in seen)
    return min(1, max(chairs_off / 10, (chairs_off - _UNEVENLY) * 2.5)) + _NOT_CLOCKWISE * (not in_order)


def going_on_after(moved: int) -> float:
    """The cost that a turn has another flip, although so many cards have been moved since its last."""
    return _ALL_PLACED[min(moved, len(_ALL_PLACED) - 1)]


def _trace(new: NewCard) -> Trace:
    """A card has come home by the time that it lies in a row for a whole turn. Its later visits are trades."""
    spots = tuple(visit[0].spot for visit in new.visits)
    held_up = new.stays[0].until - new.stays[0].since < _HELD_UP
    long_visit = 0 < new.long_visit < _MOST_VISITS
    visits, kept = new.long_visit + 1 if long_visit else _MOST_VISITS, new.kept and len(spots) <= _MOST_VISITS
    return Trace(new.card, spots[:visits], new.stayed, long_visit or kept, held_up, new.swapped_by)


def _timing(cards: Sequence[NewCard], settled: Settled, places: Places) -> tuple[float, float]:
    """That the last of these opens a turn, and that it goes on with one. Between turns, cards are placed."""
    *before, new = cards
    lying = (each for each in before if each.card.face.points and each.stays[0].until > new.at and not each.stayed)
    known = len(settled.places.seats) > 1
    waiting = sum(
        (known or bool(each.stays[1:])) and not settled.places.owner(each.stays[0].spot, FITS) for each in lying
    )
    pause = min(1, (new.at - before[-1].at) / _PAUSE) if before else 0.5
    in_rows = [each.card.face.points and places.owner(each.stays[0].spot, FITS) > 0 for each in before[-1:]]
    laid = _HAND_EMPTIED * pause * (any(in_rows) and not places.owner(new.stays[0].spot, FITS))
    goes_on = max(laid, going_on_after(new.moved_before) * (not waiting))
    return _EAGER[min(waiting, 2)] + _NO_PAUSE * (1 - pause), goes_on


def _costs_of_no_flip_and_flip(
    new: NewCard, around: Sequence[NewCard], in_a_row: bool, settled: Settled, now: float
) -> tuple[float, float]:
    """The two entries of a card that was left over share the cost of its being no flip at all."""
    typed_in = Card(new.card.face) in settled.flips  # so it has been counted, without its sticker
    no_flip = 0 if typed_in else _no_flip(new, in_a_row, settled, now)
    flip = 0.0
    if not in_a_row and _seems_peeked_at(new, around, now):
        no_flip, flip = min(no_flip, _PEEKED), _NEVER_LAID
    elif not in_a_row and _seems_stirred_up(new, around, settled.places, now):
        no_flip = min(no_flip, _STIRRED_UP)
    if new.left_over:
        no_flip = min(no_flip, _LEFT_OVER)
    elif new.taken_up:  # its earlier entry has paid that much
        no_flip = max(0, no_flip - _LEFT_OVER)
    return no_flip, flip


def _seems_peeked_at(new: NewCard, around: Sequence[NewCard], now: float) -> bool:
    """It went before the next was turned over and has not been laid, while those around it lay for longer."""
    first, *later = new.stays
    if later or first.lasts or not new.card.face.points:
        return False
    following = next((other for other in around if other.at > new.at), None)
    if not following or not 0 <= following.at - first.until < _PAUSE:
        return False
    seconds = (min(other.stays[0].until, now) - other.at for other in around if other.card.face.points)
    return max(seconds, default=0) > first.until - first.since + 1


def _seems_stirred_up(new: NewCard, around: Sequence[NewCard], places: Places, now: float) -> bool:
    """Whether it lay in the centre together with a point card, and both were soon turned back."""

    def went_back(each: NewCard) -> bool:
        first, *later = each.stays
        soon = first.until <= min(now - _ON_ITS_WAY, first.since + 2 * _PAUSE)
        return soon and not later and not places.owner(first.spot, FITS + 1)

    others = (other.stays[0] for other in around if other.card.face.points and went_back(other))
    return went_back(new) and any(other.since < new.stays[0].until and new.at < other.until for other in others)


def _no_flip(new: NewCard, in_a_row: bool, settled: Settled, now: float) -> float:
    first, *later = new.stays
    if new.uncovered:
        return _UNCOVERED
    if later and new.card.face is not Face.BONUS:
        return _NO_FLIP + _KEPT
    if now - first.until < _ON_ITS_WAY or (new.card.face.points and in_a_row):
        return _NO_FLIP
    longer = min(1, (first.until - first.since) / _PAUSE) / 6  # of two that went away, the shorter look was the peek
    if new.card.face.points or (new.card.face is Face.MASH and settled.places.has_mash):
        return _WENT_BACK + longer - _SHOWN_AGAIN * new.peeked
    if new.card.face is Face.MASH and settled.hides_mash:
        return _FACE_DOWN + longer - _SHOWN_AGAIN * new.peeked
    always_goes = new.card.face in (Face.MASH, Face.BONUS)
    return _SPECIAL_WENT + _ALWAYS_GOES * always_goes + _KEPT * bool(later) + longer - _SHOWN_AGAIN * new.peeked
