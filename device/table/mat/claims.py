"""Bring cards to where the table has them, by the one untold move that explains it or else by corrections.

Ana lays her seat card with a 4 that the game has with Luis. If she held a thief in her last turn, she stole it. If
not, and her 1 and 3 are all that she could have given for it, she swapped them, so Luis gets those too. If she could
also have given 2+2, nothing is guessed: only the 4 moves, and the other side waits until Luis claims it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from device.table.account import turns
from device.table.account.holders import ELSEWHERE, Holder, Located, possible_holders
from device.table.account.line import Line, Position, extend, insert
from device.table.comparison.corrections import corrected
from device.table.comparison.gaps import Gap
from rules.cards import VALUES, Card, green
from rules.moves import FixPlayer, Steal, Swap, points
from rules.plans import MOST_A_SIDE, Side
from rules.row import free

Untold = tuple[int, Steal | Swap]  # with its place in the line


def holder(position: Position, card: Card) -> int:
    return next(iter(possible_holders(position.holders, position.game, card)), ELSEWHERE)


def boxed_by(position: Position, card: Card) -> int:
    """The seat whose series took this card, if no twin can have gone in its place."""
    place = position.holders.get(card)
    return place.seats[0] if place and place.boxed and card.face.points and not holder(position, card) else 0


@dataclass(frozen=True)
class Got:
    """Cards that a seat has got unseen."""

    seat: int
    cards: Sequence[Card]
    kept: Sequence[Card]  # shown with them, so not given for them
    gave: Sequence[Card] = ()  # known to have gone the other way
    partly: bool = False  # more may have come with them


def mended(line: Line, got: Got) -> Line:
    """An untold move is supposed only if all that would fit exchange the same values."""
    found, seat, cards = untold(line, got), got.seat, got.cards
    if len({_values(move, line[at - 1].game.turn == seat) for at, move in found}) == 1:
        for at, move in found:
            if told := turns.unless_refused(insert, line, at, move, assumed=True):
                return told
    for card in cards:
        line = _moved(line, seat, card)
    return line


def without_mega_pea(line: Line, seat: int) -> Line:
    return extend(line, FixPlayer(seat, "mega_peas", max(0, line[-1].game.player(seat).mega_peas - 1)))


def untold(line: Line, got: Got) -> list[Untold]:
    """The thefts, or else the simplest swaps, that would have brought the cards to this seat; the latest first."""
    seat, cards = got.seat, got.cards
    sources = {holder(line[-1], card) for card in cards}
    source = sources.pop()
    if sources or source in (ELSEWHERE, seat) or not all(card.face.green for card in cards):
        return []
    recent = turns.last_round(line)
    if _owed(line, recent[-1].start, seat, source):
        return []
    moments = [
        turn.stop for turn in recent if turn.seat in (seat, source) and _free_at(line[turn.stop - 1], source, cards)
    ]
    games = [(at, line[at - 1].game) for at in moments]
    thefts: list[Untold] = [
        (at, Steal(source, cards[0]))
        for at, game in games
        if len(cards) == 1 and game.turn == seat and game.on_turn.thieves
    ]
    if thefts and not got.gave:
        return thefts
    for more in range(MOST_A_SIDE if got.partly else 1):
        if swaps := [(at, swap) for at in moments for swap in _swaps(line[at - 1], got, source, more)]:
            return list(swaps)
    return []


def _swaps(position: Position, got: Got, source: int, more: int) -> Iterator[Swap]:
    """Those in which the seat got `more` cards than these."""
    game, known = position.game, Counter(card.face.points for card in got.gave)
    if game.flips_due:
        return
    for extra in _sides(position, source, got.cards, (more,)):
        taken = (*got.cards, *map(green, extra))
        for gave in _sides(position, got.seat, got.kept, range(1, MOST_A_SIDE + 1)):
            if sum(gave) == sum(points(taken)) and set(gave).isdisjoint(points(taken)) and known <= Counter(gave):
                given = tuple(map(green, gave))
                yield Swap(source, given, taken) if game.turn == got.seat else Swap(got.seat, taken, given)


def _sides(position: Position, seat: int, spared: Sequence[Card], sizes: Sequence[int]) -> Iterator[Side]:
    kept = Counter(card.face.points for card in spared if card.face.green and card in position.holders)
    have = {value: free(position.game.player(seat).row)[value - 1] - kept[value] for value in VALUES}
    for size in sizes:
        for side in combinations_with_replacement([value for value in VALUES if have[value] > 0], size):
            if all(side.count(value) <= have[value] for value in side):
                yield side


def _values(move: Steal | Swap, by_taker: bool) -> object:
    """The same for two moves that leave the same rows, whichever of the two players made them."""
    if isinstance(move, Steal):
        return None
    sides = sorted(points(move.give)), sorted(points(move.take))
    return str(sides if by_taker else sides[::-1])


def _free_at(position: Position, seat: int, cards: Sequence[Card]) -> bool:
    row = free(position.game.player(seat).row)
    there = all(
        card in position.holders and seat in possible_holders(position.holders, position.game, card) for card in cards
    )
    return there and all(count <= row[value - 1] for value, count in Counter(points(tuple(cards))).items())


def _owed(line: Line, since: int, seat: int, source: int) -> bool:
    """Whether the source has claimed cards of this seat's for nothing. Then this is that swap's other side."""
    return any(
        isinstance(move := line[at].move, Located)
        and move.seat == source
        and line[at - 1].holders.get(move.card, Holder((ELSEWHERE,))).seats[0] == seat
        for at in range(since, len(line))
    )


def _moved(line: Line, seat: int, card: Card) -> Line:
    if (source := holder(line[-1], card)) == seat:
        return extend(line, Located(card, seat), assumed=True)
    return corrected(line, [Gap(card, source, seat, 0, True)], assumed=True)
