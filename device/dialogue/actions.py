"""What pressing ok, or a command, can do to the flow.

An action takes a flow and returns the next. A function whose name ends in -ing builds one to be run later, as a prompt
needs: `do(flow, [End()])` ends the turn now, and `Prompt(screen, doing(End()))` when ok is pressed.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from device.dialogue.announcements import notice
from device.dialogue.commentary import whose_turn
from device.dialogue.effects import Began
from device.dialogue.pace import Pace
from device.dialogue.screen import Icon, Screen, Text, Tune, say
from device.dialogue.state import Action, Announcement, Dialog, Flow, Mode, Page, Rank
from device.dialogue.wording import refusal_screen, step_art
from device.table.account.line import Line
from device.table.account.timeline import Timeline
from device.table.ending import Gathering
from device.table.offer import Offer
from device.table.table import Saved, Table
from rules.advice import Level
from rules.moves import Move
from rules.refusal import Refused
from rules.state import Game


def do(flow: Flow, moves: Sequence[Move]) -> Flow:
    """Make moves that one undo takes back, or say why not."""
    return _change(flow, lambda table: table.told(moves, flow.now))


def doing(*moves: Move) -> Action:
    return partial(do, moves=moves)


def accepting(offer: Offer) -> Action:
    return lambda flow: _change(flow, lambda table: table.accepted(offer, flow.now))


def rewriting(change: Callable[[Line], Line]) -> Action:
    """Put earlier moves right."""
    return partial(_change, change=lambda table: table.corrected(change(table.line)))


def _change(flow: Flow, change: Callable[[Table], Table]) -> Flow:
    flow = close(flow)
    try:
        return replace(flow, table=change(flow.table))
    except Refused as refused:
        refusal = Announcement(refusal_screen(flow, refused), Tune.NO, rank=Rank.URGENT)
        return replace(flow, announcements=(refusal,))


def undo(flow: Flow) -> Flow:
    if not flow.timeline.head:
        return notice(close(flow), "undo", say("Nothing to undo"))
    return _travel(flow, flow.timeline.undo(), flow.timeline.head, "undo", say("Undone"))


def redo(flow: Flow) -> Flow:
    if not flow.timeline.undone:
        return notice(close(flow), "redo", say("Nothing to redo"))
    return _travel(flow, flow.timeline.redo(), flow.timeline.undone[-1], "redo", say("Redone"))


def _travel(flow: Flow, timeline: Timeline, step: int, icon: str, title: Text) -> Flow:
    told = Announcement(replace(step_art(flow, step), picture=Icon(icon), title=title), Tune.UNDO, 1)
    # Unless it is declined, the robot makes its move again by itself.
    flow = replace(close(flow), pace=replace(flow.pace, winner=None), declined=frozenset(["robot"]))
    return replace(flow, table=flow.table.travelled(timeline), announcements=(told,))


def start(flow: Flow, game: Game, robot: Level | None = None) -> Flow:
    """Begin a game. Cards that lie there are no part of it."""
    flow = _take_up(flow, flow.viewing().table.begun(Timeline.of(game, robot)))
    return replace(flow, announcements=(whose_turn(flow, game.turn),)).causing(Began())


def resume(flow: Flow, saved: Saved) -> Flow:
    flow = _take_up(flow, flow.viewing().table.resumed(saved, flow.now))
    how = Screen(Icon("pea"), say("We play on. New game: see the menu"))
    return replace(flow, announcements=() if flow.game.over else (Announcement(how, Tune.TURN),))


def _take_up(flow: Flow, table: Table) -> Flow:
    flow = replace(close(flow), table=table, started=True, gathering=Gathering(), declined=frozenset())
    return replace(flow, active_at=flow.now, stirred_at=flow.now, pace=Pace(flow.pace.thoughts, flow.now))


def prefer(flow: Flow, **changes: Any) -> Flow:
    return replace(flow, preferences=replace(flow.preferences, **changes))


def opening(page: Page, mode: Mode | None = None, index: int = 0, instead: bool = False) -> Action:
    """Open a page over the present one, or `instead` of it; by default in the same mode."""

    def action(flow: Flow) -> Flow:
        dialog = Dialog(page, mode or flow.mode or Mode.MENU, index)
        return replace(flow, dialogs=(*(flow.dialogs[:-1] if instead else flow.dialogs), dialog))

    return action


def back(flow: Flow) -> Flow:
    return replace(flow, dialogs=flow.dialogs[:-1])


def close(flow: Flow) -> Flow:
    return replace(flow, dialogs=())


def then(*actions: Action) -> Action:
    def action(flow: Flow) -> Flow:
        for each in actions:
            flow = each(flow)
        return flow

    return action
