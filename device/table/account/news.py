"""What changed between two lines, for whoever has to tell the players.

Usually the new line only adds moves, and the news is those with their events. After a change of mind most moves are
in both lines, and only the difference is news: if `flip a b c d` becomes `flip a b c, end, flip d e`, that is "d
belonged to the next player" and the flip of e. The referee's irregularities are news too, but come from the open table.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from device.table.account.holders import Located
from device.table.account.line import Line, turns
from device.table.account.timeline import common
from rules.cards import Card
from rules.events import Event, LastTurn, Missed, Series
from rules.moves import BadLuck, Flip, Move, Steal, Swap


@dataclass(frozen=True)
class Played:
    move: Move
    seat: int


@dataclass(frozen=True)
class Belonged:
    """Cards that were taken for somebody else's are this seat's."""

    cards: tuple[Card, ...]
    seat: int


@dataclass(frozen=True)
class WentBack:
    card: Card


@dataclass(frozen=True)
class Withdrawn:
    move: Swap | Steal | BadLuck
    seat: int


@dataclass(frozen=True)
class MegaPeaLost:
    seat: int


@dataclass(frozen=True)
class Noticed:
    """A flip has been seen, and is not yet in the record."""

    card: Card


@dataclass(frozen=True)
class Irregularity:
    """Something on the open table that the referee points out, once."""

    kind: Literal[
        "owed",  # a swap is uneven, by this number of points
        "protected",  # the card has been taken from this seat
        "thief kept",  # this seat has taken one card for nothing, and its thief still lies there
        "uncashed",  # a full row still lies there; the number is its mega-peas, so that the next is another
        "goes back",  # after an undo or a refusal, the cards belong with this seat, or in the centre for 0
        "printed twice",
        "whose row",  # only a seat card can tell
        "extra row",  # more people play than the game has
        "out of picture",
        "check scores",  # a blind spell has left them in doubt; the number is its time, so that the next is another
        "show mash",  # a tie depends on mash that was never seen
    ]
    seat: int = 0
    cards: tuple[Card, ...] = ()
    number: int = 0


Repair = Belonged | WentBack | Withdrawn | MegaPeaLost
News = Played | Noticed | Repair | Irregularity | Event


def between(old: Line, new: Line) -> Iterator[News]:
    """Repairs first, then the new moves with what they caused."""
    shared = common(old, new)
    before, after = _plays(old, shared), _plays(new, shared)
    if shared < len(old):
        yield from _flips_moved(old, new, shared)
        for gone in before - after:
            if isinstance(gone.move, Swap | Steal | BadLuck):
                yield Withdrawn(gone.move, gone.seat)
    claimed = [position.move for position in new[shared:] if isinstance(position.move, Located) and position.assumed]
    if claimed := [move for move in claimed if all(move != position.move for position in old[shared:])]:
        yield Belonged(tuple(move.card for move in claimed), claimed[-1].seat)
    gained = {
        seat: now.mega_peas - was.mega_peas
        for seat, (was, now) in enumerate(zip(old[-1].game.players, new[-1].game.players, strict=True), 1)
    }
    yield from (MegaPeaLost(seat) for seat, gain in gained.items() if gain < 0)
    known = {played.move for played in before if isinstance(played.move, Flip) and played.move.card.copy}
    fresh, told = after - before, Counter(event for position in old[shared:] for event in position.events)
    for at in range(shared, len(new)):
        if (played := _played(new, at)) and fresh[played] and played.move not in known:
            fresh[played] -= 1
            yield played
        for event in new[at].events:
            if isinstance(event, Series):
                if gained[event.seat] > 0:
                    gained[event.seat] -= 1
                    yield event
            elif isinstance(event, LastTurn) and not old[-1].game.centre:  # there are more cards than it knew of
                continue
            elif not told[event] and (isinstance(event, Missed) or shared == len(old) or at == len(new) - 1):
                yield event


def _played(line: Line, at: int) -> Played | None:
    move = line[at].move
    return Played(move, line[at - 1].game.turn) if move and not isinstance(move, Located) else None


def _plays(line: Line, since: int) -> Counter[Played]:
    return Counter(played for at in range(since, len(line)) if (played := _played(line, at)))


def _flips_moved(old: Line, new: Line, shared: int) -> Iterator[Belonged | WentBack]:
    was, now = _flippers(old, shared), _flippers(new, shared)
    if moved := [card for card, seat in now.items() if was.get(card, seat) != seat]:
        ((seat, _),) = Counter(now[card] for card in moved[::-1]).most_common(1)
        yield Belonged(tuple(card for card in moved[::-1] if now[card] == seat), seat)
    else:
        yield from (WentBack(card) for card in was if card not in new[-1].holders)


def _flippers(line: Line, since: int) -> dict[Card, int]:
    """The latest first."""
    seats: dict[Card, int] = {}
    for turn in turns(line):
        if turn.stop < since:
            break
        seats |= {card: turn.seat for card in turn.flips[::-1] if card.copy}
    return seats
