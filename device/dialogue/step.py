"""The flow's one entry: an input and the time go in; the next flow and its effects come out."""

from dataclasses import replace

from device.dialogue import announcements, open_table, view
from device.dialogue.actions import close, do
from device.dialogue.commands import obey
from device.dialogue.effects import Effect
from device.dialogue.inputs import Command, Press, Surroundings
from device.dialogue.menus.checks import take_census
from device.dialogue.menus.setup import for_seats, rematch
from device.dialogue.presses import press
from device.dialogue.screen import Tune, say
from device.dialogue.state import Flow, Input, Mode, Showing
from device.table import ending
from device.table.mat import handfuls
from rules.moves import End
from vision.mat import BLIND, Mat
from vision.spread import Spread

# Seconds.
_BEAT = 0.5  # every timer of a calm table is a multiple of this
_FLASH = 0.12
_STILL_IN_THE_MENU = 1.5  # an ok this soon after a card has closed the menu was meant for the menu
_OPEN_FOR = {Mode.PEEK: 8.0, Mode.MENU: 20.0}  # without a press; the other modes last until the screen sleeps
_FAULTS = {
    "camera": ("camera", say("No camera. Use the buttons")),
    "blind": ("camera", say("The camera sees nothing: uncover it")),
    "disk": ("disk", say("Moves are not being saved")),
    "button": ("button", say("A button is stuck")),
}


def step(flow: Flow, happening: Input, now: float) -> tuple[Flow, tuple[Effect, ...]]:
    if happening is None and _nothing_due(flow, now):
        return replace(flow, now=now, effects=()), ()
    before = flow = replace(flow, now=now, effects=()).viewing()
    if flow.table.silence_consents == flow.preferences.always_confirm:
        flow = replace(flow, table=replace(flow.table, silence_consents=not flow.preferences.always_confirm))
    match happening:
        case None:
            pass
        case Mat():
            flow = flow if flow.open_table else _see(flow, happening)
        case Spread():
            flow = open_table.see(flow, happening) if flow.open_table else flow
        case Press():
            flow = press(flow, happening)
        case Surroundings():
            flow = _learn(flow, happening)
        case Command():
            flow = obey(replace(flow, active_at=now), happening)
        case _:
            flow = happening(replace(flow, active_at=now))
    flow = open_table.wait(flow) if flow.open_table else flow
    if flow.timeline is not before.timeline:
        flow = replace(flow, stirred_at=now)
    flow = _show(_wait(flow), by_press=isinstance(happening, Press))
    return flow, flow.effects


def _nothing_due(flow: Flow, now: float) -> bool:
    """Most steps are ticks of a calm table, on which the only timers run from these moments."""
    table = flow.table
    announced = flow.announcements and flow.announcements[0].until
    if (announced and now >= announced) or flow.open_table or table.leaving or table.news or flow.effects:
        return False
    since = (flow.active_at, flow.stirred_at, table.handful.since, *([table.waiting.since] if table.waiting else []))
    return all((now - moment) // _BEAT == (flow.now - moment) // _BEAT for moment in since)


def _see(flow: Flow, mat: Mat) -> Flow:
    if flow.mode is Mode.DECK:
        flow = take_census(flow, mat)
    old = flow.table
    table = handfuls.see(old, mat, flow.now, counting=flow.running and flow.watching)
    arrived = table.lying - old.lying - old.mat.covered
    if not flow.running and flow.watching:
        flow = replace(flow, gathering=ending.gather(flow.gathering, table, arrived, flow.now - flow.active_at))
    flow = replace(flow, table=table, stirred_at=flow.stirred_at if table.lying == old.lying else flow.now)
    if arrived or (mat.unread and not old.mat.unread):
        flow = replace(flow, active_at=flow.now, declined=frozenset())
    if arrived and flow.mode is Mode.PAUSE:
        return flow.causing(Tune.NO)
    if arrived and flow.dialogs and flow.running and flow.watching:
        return replace(close(flow), ok_again_at=flow.now + _STILL_IN_THE_MENU)
    if flow.started and flow.game.over and ending.is_rematch(flow.gathering):
        flips = frozenset(flow.gathering.pieces)
        flow = rematch(flow)
        return _see(replace(flow, table=replace(flow.table, lying=flow.table.lying - flips)), mat)
    return flow


def _learn(flow: Flow, surroundings: Surroundings) -> Flow:
    old, new = flow.surroundings.faults, surroundings.faults
    for fault in sorted(new - old):
        flow = announcements.notice(flow, *_FAULTS[fault])
    if {"camera", "blind"} & (new - old):
        flow = replace(flow, table=handfuls.refuse(replace(flow.table, mat=BLIND)))
    if "disk" in old - new:
        flow = announcements.notice(flow, "tick", say("All is saved again"), Tune.CARD)
    return replace(flow, surroundings=surroundings)


def _wait(flow: Flow) -> Flow:
    """What happens because nothing else does."""
    now, idle = flow.now, flow.now - flow.active_at
    if flow.mode and flow.started and idle >= _OPEN_FOR.get(flow.mode, view.SLEEP_AFTER):
        flow = close(flow)
    if not flow.running:
        seats = ending.seated(flow.gathering, now - flow.stirred_at) if flow.watching else 0
        return for_seats(seats)(flow) if seats else flow
    table = handfuls.wait(flow.table, now)
    if not (flow.announcements or table.news or flow.dialogs or "robot" in flow.declined):
        table = handfuls.propose_robots_move(table, now, seen=flow.open_table)
    if table is not flow.table:
        flow = replace(flow, table=table, stirred_at=flow.stirred_at if table.timeline is flow.timeline else now)
    if not (flow.dialogs or flow.open_table) and ending.is_over(table, quiet=min(idle, now - flow.stirred_at)):
        return do(flow, [End()])
    return flow


def _show(flow: Flow, by_press: bool) -> Flow:
    """Number each new prompt, and sound its tune once. Whatever sounds also flashes."""
    flow = announcements.take_news(flow)
    flow = announcements.advance(flow, view.yielding(flow))
    front, showing = view.front(flow), flow.showing
    if (front.kind, front.gist) != showing.gist:
        # A wrong total is answered by a notice, after which the same total must still be the one shown.
        choice = showing.choice if front.kind == "announcement" or front.gist == showing.question else 0
        question = showing.question if front.kind == "announcement" else front.gist
        since = showing.since if by_press else flow.now
        showing = Showing(showing.number + 1, since, (front.kind, front.gist), question, choice, showing.sounded)
    if front.kind != "dialog":
        first = front.prompts[0]
        if first.tune and first.screen != showing.sounded and not (showing.choice and front.kind != "announcement"):
            flow, showing = flow.causing(first.tune), replace(showing, sounded=first.screen)
        elif not first.tune and showing.sounded:
            showing = replace(showing, sounded=None)
    if any(isinstance(effect, Tune) for effect in flow.effects):
        flow = replace(flow, flash_until=flow.now + _FLASH)
    return flow if showing is flow.showing else replace(flow, showing=showing)
