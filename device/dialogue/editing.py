"""The moves of the game as a list, and the changes that can be made by pointing at one.

An edit changes what was pointed at, and plays the later moves again. Where that would shift later turns, a correction
holds them as they were. Removing the bonus from

    flip g1 bonus g2 g3 g4 g5 g6, end

gives `flip g1, fix flips_due 5, flip g2 g3 g4 g5 g6, end`: the turn keeps its other six cards. A later move that has
become impossible, such as a swap of a removed card, stops the edit with `InTheWay`.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from device.dialogue.actions import close, rewriting
from device.dialogue.screen import Seat, Text
from device.dialogue.state import Action, Flow
from device.dialogue.wording import move_name
from device.table.account import turns
from device.table.account.holders import Change, Located
from device.table.account.line import Line, Turn, extend, remove
from rules.moves import End, FixPlayer, FixStack, FixTable, Flip, Leave, Move
from rules.refusal import Refused
from rules.state import Game, new_game


class InTheWay(Refused):
    """The move at `line[at]` could not be made again."""

    def __init__(self, refused: Refused, at: int) -> None:
        super().__init__(refused.reason, refused.seat, refused.number)
        self.at = at


@dataclass(frozen=True)
class Listed:
    step: int  # its number in the timeline
    move: Move
    seat: Seat  # who made it, or whom it corrects
    text: Text
    turn: int  # the step of its turn's first move
    player: Seat  # whose turn that is
    assumed: bool


def listed(flow: Flow) -> list[Listed]:
    """Oldest first, without the ends of turns and what changed nothing."""
    line, steps, moves = flow.timeline.line, (0, *flow.timeline.path()), []
    for at in range(1, len(line)):
        move, before = line[at].move, line[at - 1].game
        if move and not isinstance(move, End | Located) and line[at].game != before:
            player = flow.seat(before.turn)
            seat = flow.seat(move.seat) if isinstance(move, FixStack | FixPlayer | Leave) else player
            text, first = move_name(move, before, flow.seat), steps[_turn_start(line, at)]
            moves.append(Listed(steps[at], move, seat, text, first, player, line[at].assumed))
    return moves


def giving_turn(at: int, seat: int) -> Action:
    return rewriting(partial(with_turn_given, at=at, seat=seat))


def without_move(line: Line, at: int) -> Line:
    """A flip of the turn in hand is due again. A turn that has ended stays ended, and so does a finished game."""
    if len(line) == 2:  # undo needs a step to take back, so one that changes nothing stays
        return extend(line[:1], FixTable("centre", line[0].game.centre))
    edited, after = line[:at], line[at].game
    if isinstance(line[at].move, Flip):
        if _turn_stop(line, at) == len(line):
            with suppress(Refused):
                return remove(line, at)
        if not line[-1].game.centre:  # the centre was seen to run out, so this card did not go back there
            edited = extend(edited, FixTable("centre", after.centre))
        edited = extend(edited, FixTable("flips_due", after.flips_due))
    for later in range(at + 1, len(line)):
        edited = _again(edited, line, later, line[later].move, line[later - 1].game.turn)
    return edited


def with_turn_given(line: Line, at: int, seat: int) -> Line:
    """The turn that holds `line[at]` was this seat's. Later turns stay; if there are none, play goes on from there."""
    start, stop = _turn_start(line, at), _turn_stop(line, at)
    was = line[start - 1].game.turn
    if was == seat:
        return line
    edited = turns.given(line[:start], Turn(was, start, start, ()), seat, by_peas=False)
    played_on = any(isinstance(position.move, Flip) for position in line[stop:])
    for later in range(start, len(line)):
        move, before = line[later].move, line[later - 1].game
        if isinstance(move, FixStack | FixPlayer | Located):
            owner = seat if later < stop and move.seat == was else move.seat
            move = _same_change(move, before, edited[-1].game, owner)
        edited = _again(edited, line, later, move, before.turn if later > stop and played_on else None)
    return edited


def _again(edited: Line, line: Line, at: int, move: Change | None, turn: int | None) -> Line:
    """Make `move` in the place of `line[at]`, in the turn of the seat `turn` if one is given."""
    assert move
    try:
        if turn and turn != edited[-1].game.turn and not edited[-1].game.over:
            edited = extend(edited, FixTable("turn", turn))
        edited = extend(edited, move, assumed=line[at].assumed)
        if turn and at == len(line) - 1 and (last := line[at].game.turn) != edited[-1].game.turn:
            return edited if edited[-1].game.over else extend(edited, FixTable("turn", last))
    except Refused as refused:
        raise InTheWay(refused, at) from None
    return edited


def _same_change(move: FixStack | FixPlayer | Located, before: Game, now: Game, seat: int) -> Change:
    """A correction names a whole stack or count. Made on other cards, it adds and takes away what it did then."""
    if isinstance(move, FixPlayer):
        more = move.number - getattr(before.player(move.seat), move.count)
        return FixPlayer(seat, move.count, max(0, getattr(now.player(seat), move.count) + more))
    if isinstance(move, FixStack):
        old, stack = before.player(move.seat).row[move.value - 1], now.player(seat).row[move.value - 1]
        if stack != old:
            for colour in (Counter(old) - Counter(move.stack)).elements():
                stack = "".join(stack.rsplit(colour, 1))
            return FixStack(seat, move.value, stack + "".join((Counter(move.stack) - Counter(old)).elements()))
    return replace(move, seat=seat)


def _ends_turn(line: Line, at: int) -> bool:
    return isinstance(line[at].move, End) or line[at].game.turn != line[at - 1].game.turn


def _turn_start(line: Line, at: int) -> int:
    return next((earlier + 1 for earlier in range(at - 1, 0, -1) if _ends_turn(line, earlier)), 1)


def _turn_stop(line: Line, at: int) -> int:
    return next((later for later in range(at, len(line)) if _ends_turn(line, later)), len(line))


def renaming(seat: int, name: str) -> Action:
    """May raise `Refused`."""

    def action(flow: Flow) -> Flow:
        names = [name if number == seat else player.name for number, player in enumerate(flow.game.players, 1)]
        timeline = flow.timeline.named([player.name for player in new_game(names).players])
        return flow if timeline is flow.timeline else replace(close(flow), table=flow.table.travelled(timeline))

    return action
