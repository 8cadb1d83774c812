"""A line: one way in which the game may have gone, from its start.

It is a tuple of positions: the start, and then the game and each sticker's holder after every move. A line never
changes, so rival lines share their beginnings. To put a forgotten swap into an earlier turn:

    mended = insert(line, turn.stop, swap, assumed=True)  # the later moves are made again, and may be `Refused`
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from device.table.account import holders
from device.table.account.holders import Change, Holders, Located
from rules.cards import Card
from rules.engine import apply
from rules.events import Event
from rules.moves import End, FixTable, Flip, Leave
from rules.state import Game


@dataclass(frozen=True)
class Position:
    move: Change | None  # that led here; None at the start
    game: Game
    holders: Holders
    assumed: bool = False  # the move was neither seen nor confirmed
    events: tuple[Event, ...] = field(default=(), compare=False)  # not saved

    def __hash__(self) -> int:
        return id(self)  # only a cache asks, and it may miss an equal position


Line = tuple[Position, ...]


@dataclass(frozen=True)
class Turn:
    """Its moves are `line[start:stop]`, without the one that ended it."""

    seat: int
    start: int
    stop: int
    flips: tuple[Card, ...]


def extend(line: Line, *moves: Change, assumed: bool = False) -> Line:
    """May raise `Refused`, as may everything that changes a line."""
    for move in moves:
        line = (*line, _after(line[-1], move, assumed))
    return line


def replay(line: Line, positions: Iterable[Position]) -> Line:
    """Make again the moves that led to these positions."""
    grown = list(line)
    for position in positions:
        if position.move:
            grown.append(_after(grown[-1], position.move, position.assumed))
    return tuple(grown)


def insert(line: Line, at: int, *moves: Change, assumed: bool = False) -> Line:
    return replay(extend(line[:at], *moves, assumed=assumed), line[at:])


def remove(line: Line, *indices: int) -> Line:
    first = min(indices)
    return replay(line[:first], (position for at, position in enumerate(line[first:], first) if at not in indices))


def turns(line: Line) -> Iterator[Turn]:
    """The latest first, which may have no move yet."""
    stop = len(line)
    flips: list[Card] = []
    for at in range(len(line) - 1, -1, -1):
        move = line[at].move
        if isinstance(move, Flip):
            flips.append(move.card)
        elif not at or _begins_turn(line[at - 1].game, line[at]):
            if flips or stop == len(line):
                yield Turn(line[at].game.turn, at + 1, stop, tuple(flips[::-1]))
            stop, flips = at, []


def this_turn(line: Line) -> Turn:
    return next(turns(line))


def _begins_turn(before: Game, position: Position) -> bool:
    match position.move:
        case End() | FixTable("turn"):
            return True
        case Leave(seat):
            return seat == before.turn
    return False


@lru_cache(maxsize=256)  # rival readings share most of their moves
def _after(before: Position, move: Change, assumed: bool) -> Position:
    game, events = (before.game, []) if isinstance(move, Located) else apply(before.game, move)
    after = holders.after(before.holders, move, before.game.turn, game, events)
    return Position(move, game, after, assumed, tuple(events))
