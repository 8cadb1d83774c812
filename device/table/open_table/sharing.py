"""Share flips out into turns: where each turn ends, and whose it is.

By the book a turn has four flips, and three more for each bonus, and the players take turns. Each departure from the
book has a cost, and so has each card that comes to stay in another place than its player's. The cheapest way to share
the cards out is believed. It is found card by card, keeping the cheapest way to each seat and number of flips due.

For example, three cards land in Ana's place and two in Luis's. By the book the fourth would be Ana's, which costs a
card in the wrong place, and the fifth is Luis's. It costs less that a flip of Ana's went unseen.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from device.table.line import Line, this_turn
from device.table.open_table.clues import Clue, clue, scattered
from device.table.open_table.flips import NewCard
from device.table.open_table.places import FITS, Places, misfit
from device.table.open_table.stays import Circumstances
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS, FLIPS, SEAT_COUNTS, Game

# Costs, on the scale of `clues`.
_SHORT = 3.0  # for each flip of a turn that was never seen
_SHORT_IF_BLIND = 0.3
_EXTRA, _SIXTH = 3.5, 1.0  # a fifth card; and a sixth, since six are what an unseen bonus leaves
_LATE = 1.5  # a turn's last card is laid from the hand after the next turn has begun
_PEA = 1.5  # a player is passed over while a bad-luck pea is about; less than a fifth card
_OUT_OF_TURN = 4.5  # or while none is; more than a fifth card
_HOPELESS = 7.5  # dearer than the best way by more than two slips
_MOST_WAYS = 8


class Share(NamedTuple):
    seat: int
    flips: tuple[NewCard, ...]


class _Way(NamedTuple):
    cost: float
    shares: tuple[Share, ...]  # the first goes on with the line's own turn
    due: int  # below 0 for cards too many
    begun: bool = True
    lacking: bool = False  # the turn before has been charged for an unseen flip


def shared_out(
    line: Line, flips: Sequence[NewCard], places: Places, given: Circumstances, since: float, flips_done: bool
) -> tuple[Share, ...]:
    """The first share belongs to the line's last turn, and is empty if that turn's `flips_done`."""
    game, turn = line[-1].game, this_turn(line)
    due = flips_due(turn.flips) if game.flips_due or not game.centre else min(0, flips_due(turn.flips))
    ways = [_Way(0, (Share(game.turn, ()),), due, bool(turn.flips) or not game.flips_due)]
    clockwise = [sorted(game.seats, key=lambda seat: (seat < first, seat)) for first in range(SEAT_COUNTS.stop + 1)]
    peas = any(game.player(seat).bad_luck for seat in game.seats)
    for n, flip in enumerate(flips):
        known, twice = clue(flips, n, game, turn.flips, places, given, since), flip.card in (f.card for f in flips[:n])
        grown = []
        for way in ways:
            if twice and any(flip.card == other.card for share in way.shares for other in share.flips):
                grown.append(way)
                continue
            grown.append(way._replace(cost=way.cost + known.no_flip))
            grown += _going_on(way, flip, known, places, open_shares=len(way.shares) - flips_done)
            unseen = max(0, way.due) * (_SHORT_IF_BLIND if known.after_blindness else _SHORT)
            if (cost := way.cost + (unseen + known.opens) * way.begun) <= ways[0].cost + _HOPELESS:
                missing = game if way.begun and len(way.shares) < 3 else None
                order = clockwise[way.shares[-1].seat + way.begun]
                for seat, passing in _next_players(order, missing, peas or known.after_blindness):
                    shares, lacking = (*way.shares, Share(seat, (flip,))), way.begun and unseen >= _SHORT
                    grown.append(
                        _Way(cost + passing + known.whose[seat], shares, flips_due([flip.card]), True, lacking)
                    )
        grown.sort(key=lambda way: way.cost, reverse=True)
        best = {(way.shares[-1].seat, way.due, way.begun, len(way.shares) > 1): way for way in grown}
        ways = sorted(best.values(), key=lambda way: way.cost)[:_MOST_WAYS]
        ways = [way for way in ways if way.cost <= ways[0].cost + _HOPELESS]
        peas = peas or flip.card.face is Face.BAD_LUCK
    return ways[0].shares


def flips_due(cards: Sequence[Card]) -> int:
    """By the book, after these flips of one turn."""
    return FLIPS + BONUS_FLIPS * sum(card.face is Face.BONUS for card in cards) - len(cards)


def _going_on(way: _Way, flip: NewCard, known: Clue, places: Places, open_shares: int) -> Iterator[_Way]:
    """The card joins the turn under way; or the one before, if that lacks a card and this one has hardly begun."""
    *before, (seat, own) = way.shares
    if way.begun and open_shares:
        cost = known.whose[seat] + known.goes_on + (0 if way.due > 0 else _SIXTH if way.due % 2 else _EXTRA)
        cost += 0 if seat in places else scattered(flip, own)
        due = way.due + flips_due([flip.card]) - FLIPS
        yield _Way(way.cost + cost, (*before, Share(seat, (*own, flip))), due, True, way.lacking)
    if way.lacking and open_shares > 1 and len(own) == 1 and flip.card.face.points:
        seat, own = before[-1]
        cost = known.whose[seat] + _LATE - _SHORT + (0 if seat in places else scattered(flip, own))
        if misfit(places[seat], flip.stays[0].sticker) < FITS if seat in places else flip.stayed:
            yield _Way(way.cost + cost, (*before[:-1], Share(seat, (*own, flip)), way.shares[-1]), way.due)


def _next_players(clockwise: Sequence[int], game: Game | None, peas: bool) -> Iterator[tuple[int, float]]:
    """Each seat, with the cost of its being the next to play. The `game` says who is to miss a turn."""
    passed = 0.0
    for seat in clockwise:
        misses = bool(game and game.player(seat).turns_to_miss)
        yield seat, passed + _PEA * misses
        passed += 0 if misses else _SHORT if passed else _PEA if peas else _OUT_OF_TURN
