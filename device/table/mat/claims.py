"""Bring cards to where the table has them, by the one untold move that explains it or else by corrections.

Ana lays her seat card with a 4 that the game has with Luis. If she held a thief in her last turn, she stole it. If
not, and her 1 and 3 are all that she could have given for it, she swapped them, so Luis gets those too. If she could
also have given 2+2, nothing is guessed: only the 4 moves, and the other side waits until Luis claims it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from device.table.account import turns
from device.table.account.holders import ELSEWHERE, Holder, Located, possible_holders
from device.table.account.line import Line, Position, extend, insert
from device.table.comparison.closings import Licence, closings
from device.table.comparison.corrections import corrected
from device.table.comparison.gaps import NOWHERE, Gap
from rules.cards import Card, green
from rules.moves import FixPlayer, Steal, Swap, points
from rules.plans import MOST_A_SIDE
from rules.row import free
from rules.state import Game

Untold = tuple[int, Steal | Swap]  # with its place in the line
_UNWATCHED = Licence(played_on=math.inf, most_guesses=2 * MOST_A_SIDE - 1)


def holder(position: Position, card: Card) -> int:
    return next(iter(possible_holders(position.holders, position.game, card)), ELSEWHERE)


def boxed_by(position: Position, card: Card) -> int:
    """The seat whose series took this card, if no equal card can have gone in its place."""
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
    turns_of_both = (turn for turn in recent if turn.seat in (seat, source))
    moments = [turn.stop for turn in turns_of_both if _free_at(line[turn.stop - 1], source, cards)]
    moves = [(at, move) for at in moments for move in _trades(line[at - 1], got, source)]

    def unshown(move: Steal | Swap, at: int) -> int:
        """How many more cards came with these. A theft is simpler than any swap."""
        if isinstance(move, Steal):
            return -1
        return len(move.take if line[at - 1].game.turn == seat else move.give) - len(cards)

    fewest = min((unshown(move, at) for at, move in moves), default=0)
    return [(at, move) for at, move in moves if unshown(move, at) == fewest]


def _trades(position: Position, got: Got, source: int) -> Iterator[Steal | Swap]:
    """Those that take all the cards that were shown. The mat sees no row, so any other green may have gone too."""
    game, seat = position.game, got.seat
    shown = [Gap(card, source, seat, 0, True) for card in reversed(got.cards)]
    shown += [Gap(green(card.face.points), seat, source, 0, True) for card in got.gave]
    unseen = [*_unshown_greens(position, seat, (*got.kept, *got.gave))]
    unseen += _unshown_greens(position, source, got.cards) if got.partly else ()
    other = source if game.turn == seat else seat
    for (move, *more), used, _ in closings(game, other, shown + unseen, _UNWATCHED):
        if not more and all(gap in used for gap in shown) and (isinstance(move, Steal) or _is_likely(move, game)):
            yield move


def _unshown_greens(position: Position, seat: int, shown: Sequence[Card]) -> Iterator[Gap]:
    spared = Counter(card.face.points for card in shown if card.face.green and card in position.holders)
    for value, count in enumerate(free(position.game.player(seat).row), 1):
        yield from [Gap(green(value), seat, NOWHERE, 0, True)] * min(MOST_A_SIDE, count - spared[value])


def _is_likely(swap: Swap, game: Game) -> bool:
    """Nobody swaps before the flips are done, or gives a value to get the same one back."""
    few = max(len(swap.give), len(swap.take)) <= MOST_A_SIDE
    return few and not game.flips_due and set(points(swap.give)).isdisjoint(points(swap.take))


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
