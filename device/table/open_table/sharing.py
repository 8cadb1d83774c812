"""Share flips out into turns: where each turn ends, and whose it is.

By the book a turn has four flips, and three more for each bonus, and the players take turns. Each departure from the
book has a cost, and so has each card that comes to stay in another place than its player's. The cheapest way to share
the cards out is believed. It is found card by card, and each way learns places of its own as it goes.

For example, three cards land in Ana's place and two in Luis's. By the book the fourth would be Ana's, which costs a
card in the wrong place, and the fifth is Luis's. It costs less that a flip of Ana's went unseen.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from device.table.open_table.clues import Clue, Landing, Trace, going_on_after, landings, misnamed
from device.table.open_table.new_cards import NewCard
from device.table.open_table.places import FITS, Places, with_spot
from device.table.open_table.settled import Settled, flips_due
from device.table.open_table.shoulders import Shoulders
from device.table.open_table.stays import Stays
from rules.cards import Card, Face
from rules.state import FLIPS

# Costs, on the scale of `clues`.
_SHORT = 3.0  # for each flip of a turn that was never seen
_SHORT_IF_BLIND = 0.3
_SHORT_AGAIN, _HABIT = 0.5, 3  # less for each recent turn that was short too, up to so many
_EXTRA, _SIXTH = 3.5, 1.0  # a fifth card; and a sixth, since six are what an unseen bonus leaves
_LATE = 1.5  # a turn's last card is laid from the hand after the next turn has begun
_PEA = 1.5  # a player is passed over while a bad-luck pea is about; less than a fifth card
_OUT_OF_TURN = 4.5  # or while none is; more than a fifth card
_ANOTHER_PASSED = 3.0  # for each further player
_AGAIN = 5.5  # at most, if the same player has another turn, or the family has an order of its own
_ANOTHER_STARTS = 1.0  # than seat 1, which only seat cards can show
_HOPELESS = 7.5  # dearer than the best way by more than two slips
_MOST_WAYS = 12


Landings = list[tuple[int, Landing]]  # each with its seat


class Choice(NamedTuple):
    """What a way makes of one card."""

    nth: int  # which card
    turn: int  # counted from the settled line's own, which is 0
    seat: int
    home: int | None  # which of its visits was to that seat's place


class Way(NamedTuple):
    cost: float
    flips: tuple[Choice, ...]
    places: Places
    shoulders: Shoulders
    seats: tuple[int, ...]  # of its turns
    due: int  # below 0 for cards too many
    begun: bool = True  # its last turn has a flip
    lacking: bool = False  # this turn has one card, and the one before has been charged for an unseen flip
    peas: int = 0  # that the players hold, and may play unseen
    to_miss: tuple[int, ...] = ()  # a seat for each pea that is known to have been played on it
    own_order: bool = False  # the family has been seen not to go by the seats' numbers
    postponed: frozenset[Card] = frozenset()  # cards that it has not counted, and that may have a later entry


class Dealt(NamedTuple):
    new: NewCard
    home: Stays  # those of its stays that are in its player's place


class Share(NamedTuple):
    seat: int
    flips: list[Dealt]


def first_way(settled: Settled) -> Way:
    game, flips = settled.line[-1].game, settled.flips
    due = flips_due(flips) if game.flips_due or not game.centre else min(0, flips_due(flips))
    peas = sum(game.player(seat).bad_luck for seat in game.seats)
    to_miss = tuple(seat for seat in game.seats for _ in range(game.player(seat).turns_to_miss))
    begun, own_order = bool(flips) or not game.flips_due, not settled.order.by_number
    way = Way(0, (), settled.places, settled.shoulders, (game.turn,), due, begun)
    return way._replace(peas=peas, to_miss=to_miss, own_order=own_order)


def with_card(ways: Sequence[Way], clue: Clue, settled: Settled) -> list[Way]:
    """The ways that are worth keeping once this card has been shared out too, the cheapest first."""
    game, card, grown = settled.line[-1].game, clue.trace.card, list[Way]()
    unseated = frozenset(game.seats).difference(settled.places.spots)
    short = _short(settled)
    for way in ways:
        lands = _landings(clue.trace, clue.weight, way.places, game.seats, unseated)
        by_arm = {seat: way.shoulders.cost(seat, clue.shoulder, way.places.seat_cards) for seat in game.seats}
        lands = [(seat, Landing(cost + by_arm[seat], home)) for seat, (cost, home) in lands]
        counted = clue.again and card not in way.postponed
        if clue.peas:  # a victim who has neither a place nor a seat card is only a guess, so that pea still counts
            used = len(clue.peas) if settled.places.seat_cards or not unseated else 0
            way = way._replace(to_miss=way.to_miss + clue.peas, peas=max(0, way.peas - used))
        if clue.again:
            way = way._replace(postponed=way.postponed - {card})
        skipped = way.cost + min(each.cost for _, each in lands) + clue.no_flip * (not counted)
        postponed = way.postponed | {card} if clue.may_recur and not counted else way.postponed
        grown.append(way._replace(cost=skipped, postponed=postponed))
        if not counted:
            grown += _going_on(way, clue, lands, short, open_turns=len(way.seats) - settled.flips_done)
            grown += _opening(way, clue, lands, short, most=grown[0].cost + _HOPELESS, settled=settled)
    grown.sort(key=lambda way: way.cost)
    best: dict[object, Way] = {}
    for way in grown:
        if way.cost > grown[0].cost + _HOPELESS or len(best) == _MOST_WAYS:
            break
        way = _learning(way, clue)
        # Of the ways that have come to the same point of a turn, only the cheapest is kept. That is a shortcut, since
        # they may differ in their peas. While somebody has no place, those with other places are kept too.
        point = way.seats[-1], way.due, way.begun, len(way.seats) > 1, way.postponed
        best.setdefault((point, unseated and way.places), way)
    return list(best.values())


def likeliest(ways: Sequence[Way], moved: int, settled: Settled) -> Way:
    """The cheapest, with what the next card will cost it. So many cards have been `moved` since the last.

    A turn that lacks a flip either goes on or stays short. Were neither charged until the next card, a doubtful flip
    would be dropped while the turn's cards are laid and swapped, and be counted again afterwards.
    """

    def with_next_card(way: Way) -> float:
        lacking = max(0, min(way.due, settled.line[-1].game.centre - len(way.flips)))
        return way.cost + min(going_on_after(moved), _short(settled) * lacking)

    return min(ways, key=with_next_card)


def dealt(way: Way, cards: Sequence[NewCard]) -> list[Share]:
    """Each turn's flips. The first share goes on with the settled line's own turn."""
    shares = [Share(seat, []) for seat in way.seats]
    for nth, turn, _, home in way.flips:
        shares[turn].flips.append(Dealt(cards[nth], () if home is None else cards[nth].visits[home]))
    return shares


def _short(settled: Settled) -> float:
    """The cost of each flip that a turn lacks. It is less in a family whose turns often do, as with mash face down."""
    return _SHORT - _SHORT_AGAIN * min(_HABIT, settled.short_turns)


@lru_cache(maxsize=512)
def _landings(
    trace: Trace, weight: float, places: Places, seats: tuple[int, ...], unseated: frozenset[int]
) -> Landings:
    lands = []
    for seat in seats:
        for cost, home in landings(trace, seat, places, all_seated=not unseated):
            if home is not None and seat in unseated:
                cost += misnamed(trace.spots[home], seat, max(seats), places)
            lands.append((seat, Landing(cost * weight, home)))
    return lands


def _learning(way: Way, clue: Clue) -> Way:
    """With this card's shoulder and its home. A thief soon leaves its home, and a known row needs no guesses."""
    trace, (nth, _, seat, home) = clue.trace, way.flips[-1] if way.flips else (-1, 0, 0, None)
    if nth != clue.nth:
        return way
    way = way._replace(shoulders=way.shoulders.with_flip(seat, clue.shoulder, way.places.seat_cards))
    if home is None or trace.card.face is Face.THIEF or not trace.rested(len(trace.spots) - 1):
        return way
    if way.places.has_row(seat) and (not trace.rested(home) or way.places.misfits(trace.spots[home])[seat] < FITS / 2):
        return way
    return way._replace(places=with_spot(way.places, seat, trace.spots[home]))


def _going_on(way: Way, clue: Clue, lands: Landings, short: float, open_turns: int) -> Iterator[Way]:
    """The card joins the turn under way; or the one before, if that lacks a card and this one has hardly begun."""
    card, turn, cost = clue.trace.card, len(way.seats) - 1, way.cost + clue.flip
    # If a leftover card has opened this turn, the pause since the last flip was the one before that.
    just_opened = clue.after_leftover and [each.nth for each in way.flips if each.turn == turn] == [clue.nth - 1]
    goes_on = 0 if turn and just_opened else clue.goes_on
    for seat, (landed, home) in lands:
        if seat == way.seats[-1] and way.begun and open_turns:
            total = cost + landed + goes_on + (0 if way.due > 0 else _SIXTH if way.due % 2 else _EXTRA)
            flips, due = (*way.flips, Choice(clue.nth, turn, seat, home)), way.due + flips_due([card]) - FLIPS
            peas = way.peas + (card.face is Face.BAD_LUCK)
            yield way._replace(cost=total, flips=flips, due=due, lacking=False, peas=peas)
        if way.lacking and open_turns > 1 and seat == way.seats[-2] and home == 0 and card.face.points:
            flips = (*way.flips, Choice(clue.nth, turn - 1, seat, home))
            yield way._replace(cost=cost + landed + _LATE - short, flips=flips, lacking=False)


def _opening(way: Way, clue: Clue, lands: Landings, short: float, most: float, settled: Settled) -> Iterator[Way]:
    """The card opens a turn of each seat in turn. Every player who is passed over adds to the cost."""
    unseen = max(0, way.due) * (_SHORT_IF_BLIND if clue.unwatched_before else short) * way.begun
    cost, passed = way.cost + clue.flip + unseen + clue.opens * way.begun, 0.0
    if cost > most:
        return
    any_may_start = bool(settled.places.seat_cards) and not settled.line[-1].holders
    *others, last = settled.order.after(way.seats[-1])
    card, to_miss, due = clue.trace.card, list(way.to_miss), flips_due([clue.trace.card])
    for seat in (*others, last) if way.begun else (last, *others):
        if misses := way.begun and seat in to_miss:
            to_miss.remove(seat)
        disorder, own_order = _disorder(way, seat, passed, settled)
        for landed, home in (landing for owner, landing in lands if owner == seat):
            if (total := cost + disorder + _PEA * misses + landed) <= most:
                flips, seats = (*way.flips, Choice(clue.nth, len(way.seats), seat, home)), (*way.seats, seat)
                peas, lacking = way.peas + (card.face is Face.BAD_LUCK), unseen >= short
                opened = Way(total, flips, way.places, way.shoulders, seats, due, True, lacking, peas, (*to_miss,))
                yield opened._replace(own_order=own_order, postponed=way.postponed)
        if any_may_start and not way.begun:
            passed = _ANOTHER_STARTS
        elif not misses:
            passed += _ANOTHER_PASSED if passed else _PEA if way.peas or clue.unwatched_before else _OUT_OF_TURN


def _disorder(way: Way, seat: int, passed: float, settled: Settled) -> tuple[float, bool]:
    """The cost that this seat has the next turn, and the way's `own_order` then.

    `passed` is the full cost of the players who are passed over. Less is charged where the order itself is in doubt.
    """
    last, order, places = way.seats[-1], settled.order, settled.places
    if seat == last:
        return min(passed, _AGAIN) / (1 + order.repeats), way.own_order
    if seat in places.seat_cards and seat not in places.spots and passed > _PEA:  # it surprises only once
        return _ANOTHER_STARTS if way.own_order else min(passed, _OUT_OF_TURN), True
    if not order.by_number:  # what has been learnt of it may be wrong
        return min(passed, _PEA if seat == order.next_by_number(last) else _AGAIN), way.own_order
    return passed, way.own_order
