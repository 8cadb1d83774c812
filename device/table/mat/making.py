"""Make an offer's move in one reading, and add what that supposes to the reading's cost.

The same offer fits some readings better than others. Ana has shown three flips, and now lays her 1 and 3 beside
Luis's 4. Where the reading has her fourth flip still due, the swap closes her turn short, at the cost of a forgotten
flip. Where the reading has moved on to Luis, it goes back into her turn, at the cost of a late swap.
"""

from dataclasses import replace

from device.table.account import turns
from device.table.account.holders import Located, possible_holders
from device.table.account.line import Line, Turn, extend, insert, this_turn
from device.table.mat import claims, slips
from device.table.mat.explain import Reading
from device.table.offer import Claim, Offer
from rules.cards import Card, Face
from rules.moves import BadLuck, Steal, Swap
from rules.refusal import Reason, Refused
from rules.state import BONUS_FLIPS, Game

_MOST_OF_A_TURN = 3  # cards; no swap brings that many of one turn's flips by chance


def short_by(game: Game, turn: Turn) -> float:
    """What it costs to end the turn now."""
    if game.flips_due == BONUS_FLIPS and any(card.face is Face.BONUS for card in turn.flips):
        return slips.BONUS_FORGOTTEN
    return slips.SHORT + slips.SHORTER * (game.flips_due - 1) if game.flips_due else 0


def cards_of(offer: Offer) -> tuple[Card, ...]:
    match offer.move:
        case Swap(_, give, take):
            return (*give, *take)
        case Steal(_, card):
            return (card,)
        case Claim(cards):
            return cards
    return (offer.pea,) if offer.pea else ()


def _is_late(line: Line, offer: Offer) -> bool:
    """Whether it belongs to a turn that has ended."""
    turn = this_turn(line)
    return offer.seat != turn.seat or (
        isinstance(offer.move, Swap) and not turn.flips and bool(line[-1].game.flips_due)
    )


def carried_out(reading: Reading, offer: Offer, assumed: bool = False) -> Reading:
    """May raise `Refused`."""
    line, cost, unseen, move = reading.line, 0.0, 0.0, offer.move
    if offer.unwon:
        line = claims.without_mega_pea(line, offer.doubts)
    if isinstance(move, Claim):
        line, cost = _claimed(line, offer.seat, move.cards)
        return replace(reading, line=line, cost=reading.cost + cost)
    late = _is_late(line, offer)
    if isinstance(move, Swap) and not late:
        line, cost = turns.flips_closed(line), short_by(reading.game, this_turn(line))
    for seat, cards in _sides(offer.seat, move):
        if moved := [card for card in cards if card in offer.moved and not _holds(line, seat, card)]:
            kept, gave = [c for c in cards if c not in moved], [c for c in offer.moved if c not in cards]
            line = claims.mended(line, claims.Got(seat, moved, kept, gave, partly=True))
            unseen = slips.MOVED_UNSEEN if moved[0] in reading.line[-1].holders else slips.MIXED_UP
    at = _last_turn_of(line, offer.seat).stop if late else len(line)
    for seat, cards in _sides(offer.seat, move):
        cost += sum(slips.MIXED_UP * _rank(line[:at], seat, card) for card in cards if card.copy)
    cost += unseen + late * (slips.LATE_SWAP if isinstance(move, Swap) else slips.LATE_THEFT)
    return replace(reading, line=insert(line, at, move, assumed=assumed), cost=reading.cost + cost)


def _sides(seat: int, move: Swap | Steal | BadLuck) -> list[tuple[int, tuple[Card, ...]]]:
    """Who holds which of its cards beforehand."""
    if isinstance(move, Swap):
        return [(seat, move.give), (move.seat, move.take)]
    return [(move.seat, (move.card,))] if isinstance(move, Steal) else []


def _holds(line: Line, seat: int, card: Card) -> bool:
    return seat in possible_holders(line[-1].holders, line[-1].game, card)


def _rank(line: Line, seat: int, card: Card) -> int:
    """0 if the seat is the card's likeliest holder, and 1 if it is another that may be."""
    seats = possible_holders(line[-1].holders, line[-1].game, card)
    if seat not in seats or card not in line[-1].holders:
        raise Refused(Reason.NO_CARD, seat, card.face.points)
    return min(1, seats.index(seat))


def _last_turn_of(line: Line, seat: int) -> Turn:
    for turn in turns.last_round(line)[1:]:
        if turn.seat == seat:
            return turn
    raise Refused(Reason.FLIPS_DUE, seat, line[-1].game.flips_due)


def _claimed(line: Line, seat: int, cards: tuple[Card, ...]) -> tuple[Line, float]:
    """With its cost. Cards of one recent turn bring that whole turn to the seat; any others move by themselves."""
    strays = [card for card in cards if not _holds(line, seat, card)]
    for turn in turns.last_round(line)[:3] if strays else ():
        if turn.seat == seat or not set(strays) <= set(turn.flips):
            continue
        whole = len(strays) >= min(_MOST_OF_A_TURN, len(turn.flips))
        unplaced = turn.stop == len(line) and line[-1].game.flips_due and any(card.face.points for card in strays)
        if (whole or unplaced) and (given := turns.unless_refused(turns.given, line, turn, seat, by_peas=True)):
            return given, slips.WHOLE_TURN if whole else slips.PART_OF_TURN
    strays = [card for card in strays if card.face is not Face.BONUS]
    if mixed_up := [card for card in cards if card not in strays and claims.holder(line[-1], card) not in (0, seat)]:
        line = extend(line, *(Located(card, seat) for card in mixed_up))
    if not strays:
        return line, slips.MIXED_UP * len(mixed_up)
    return claims.mended(
        line, claims.Got(seat, strays, [card for card in cards if card not in strays])
    ), slips.MOVED_UNSEEN
