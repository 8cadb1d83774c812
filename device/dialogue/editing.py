"""The moves of the game as a list, and the changes that can be made by pointing at one."""

from dataclasses import dataclass, replace
from functools import partial

from device.dialogue.actions import close, do, rewriting
from device.dialogue.screen import Seat, Text
from device.dialogue.state import Action, Flow
from device.dialogue.wording import move_name
from device.table import turns
from device.table.line import Line, Turn
from device.table.line import turns as all_turns
from device.table.places import Located
from rules.cards import Card, Face
from rules.moves import End, FixPlayer, FixStack, Flip, Leave, Move
from rules.refusal import Reason, Refused
from rules.state import new_game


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
    """Oldest first, without the ends of turns."""
    line, steps, moves = flow.timeline.line, (0, *flow.timeline.path()), []
    first = 1
    for at in range(1, len(line)):
        move, player = line[at].move, flow.seat(line[at - 1].game.turn)
        if move and not isinstance(move, End | Located):
            seat = flow.seat(move.seat) if isinstance(move, FixStack | FixPlayer | Leave) else player
            text = move_name(move, line[at - 1].game, flow.seat)
            moves.append(Listed(steps[at], move, seat, text, steps[first], player, line[at].assumed))
        if at + 1 < len(line) and (isinstance(move, End) or line[at].game.turn != player.number):
            first = at + 1
    return moves


def removing(step: int) -> Action:
    return lambda flow: rewriting(lambda line: turns.without(line, _index(flow, step)))(flow)


def giving_turn(step: int, seat: int) -> Action:
    """The turn that holds this step. Play goes on from its new player, so later turns move too."""

    def change(line: Line, flow: Flow) -> Line:
        return turns.given(line, _turn_at(line, _index(flow, step)), seat, by_peas=False)

    return lambda flow: rewriting(partial(change, flow=flow))(flow)


def renaming(seat: int, name: str) -> Action:
    """May raise `Refused`."""

    def action(flow: Flow) -> Flow:
        names = [name if number == seat else player.name for number, player in enumerate(flow.game.players, 1)]
        timeline = flow.timeline.named([player.name for player in new_game(names).players])
        return flow if timeline is flow.timeline else replace(close(flow), table=flow.table.travelled(timeline))

    return action


def entering(face: Face) -> Action:
    """As a card on the mat would, it opens the next turn once the flips are done."""
    return lambda flow: do(flow, [*([End()] if not flow.game.flips_due and flow.game.centre else []), Flip(Card(face))])


def _index(flow: Flow, step: int) -> int:
    if step not in (path := flow.timeline.path()):
        raise Refused(Reason.OUT_OF_RANGE, number=step, other=flow.timeline.head)
    return path.index(step) + 1


def _turn_at(line: Line, at: int) -> Turn:
    return next((turn for turn in all_turns(line) if turn.start <= at), Turn(1, 1, 1, ()))
