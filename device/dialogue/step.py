"""The flow's one entry: an input and the time go in; the next flow and its effects come out.

A step does three things. It hands the input to whoever deals with it: a sighting to the table, a press to `presses`,
and a command to `commands`. It lets time pass, which may make an offer or end the game. Then `presenting` turns the
table's news into announcements, and picks what is shown and said. A card that comes to the mat thus gives:

    flow, effects = step(flow, Mat(cards), 12.3)  # the flip is in `flow.timeline`, and `effects` holds a beep

Nothing here reads a clock or touches a device, so the same inputs always give the same game.
"""

from dataclasses import replace

from device.dialogue import announcements, foreground
from device.dialogue.actions import close
from device.dialogue.commands import obey
from device.dialogue.effects import Effect
from device.dialogue.findings import FAULTS
from device.dialogue.inputs import Command, Press, Surroundings
from device.dialogue.menus.checks import take_census
from device.dialogue.menus.setup import for_seats, rematch
from device.dialogue.presenting import present
from device.dialogue.presses import press
from device.dialogue.screen import Tune, say
from device.dialogue.state import EarlyEnd, Flow, Input, Mode
from device.table import ending
from device.table.account.news import Played
from device.table.offer import Offer
from device.table.views import Sighting
from rules.advice import robot_move
from rules.moves import BadLuck, Steal, Swap

# Seconds.
_BEAT = 0.5  # every timer of a calm table is a multiple of this
_STILL_IN_THE_MENU = 1.5  # an ok this soon after a card has closed the menu was meant for the menu
_TO_CONFIRM = 5.0
_OPEN_FOR = {Mode.PEEK: 8.0, Mode.MENU: 20.0}  # without a press; the other modes last until the screen sleeps


def step(flow: Flow, happening: Input, now: float) -> tuple[Flow, tuple[Effect, ...]]:
    before = flow
    flow = _with_preferences(replace(flow, now=now, effects=()).viewing())
    if not (happening is None or isinstance(happening, Sighting | Surroundings)):
        flow = _with_all_moves(flow)
    match happening:
        case None:
            pass
        case Press():
            flow = press(flow, happening)
        case Surroundings():
            flow = _with_surroundings(flow, happening)
        case Command():
            flow = obey(replace(flow, active_at=now), happening)
        case _ if isinstance(happening, Sighting):
            flow = _see(flow, happening)
        case _:  # an action, which no logbook can hold: for tests, the gallery and the start of a replay
            flow = happening(replace(flow, active_at=now))
    if flow.started and flow.watching:
        flow = _stirred(flow, before)
        table = flow.table.wait(now, flow.quiet)
        flow = flow if table is flow.table else replace(flow, table=table)
    if happening is None and flow.table is before.table and not (before.effects or _timer_due(flow, before.now)):
        return flow, ()
    if happening is None or isinstance(happening, Sighting):
        flow = _open_to_confirming(flow)
    flow = _stirred(_wait(_stirred(flow, before)), before)
    flow = present(flow, by_press=isinstance(happening, Press))
    return flow, flow.effects


def _with_preferences(flow: Flow) -> Flow:
    """The table knows no preferences, so it is told whose swaps must be asked."""
    table, consents = flow.table, not flow.preferences.always_confirm
    doing_sums = frozenset(seat for seat in flow.game.seats if flow.help_for(seat).sums)
    if (table.silence_consents, table.doing_sums) == (consents, doing_sums):
        return flow
    return replace(flow, table=replace(table, silence_consents=consents, doing_sums=doing_sums))


def _with_all_moves(flow: Flow) -> Flow:
    """Unwritten moves come before whatever somebody does. If they change the prompt, a press is too late."""
    table = flow.table.with_all_written()
    return flow if table is flow.table else present(replace(flow, table=table), by_press=False)


def _stirred(flow: Flow, before: Flow) -> Flow:
    """Note when anything last changed, and when a person last changed it."""
    by_cards = flow.table.stirred_at > before.table.stirred_at
    moved = flow.timeline is not before.timeline
    if (by_cards or (moved and flow.active_at == flow.now)) and flow.pace.still_since != flow.now:
        flow = replace(flow, pace=flow.pace.stirred(flow.now))
    return replace(flow, stirred_at=flow.now) if by_cards or moved else flow


def _open_to_confirming(flow: Flow) -> Flow:
    """After a swap that was made unasked, a child may listen to its announcement before pressing ok to confirm it."""
    swaps = (news.move for news in flow.table.news if isinstance(news, Played) and isinstance(news.move, Swap))
    unasked = any(swap not in flow.pace.offered for swap in swaps) and flow.game.centre and not flow.player.robot
    return replace(flow, ok_again_at=flow.now + _TO_CONFIRM) if unasked else flow


def _timer_due(flow: Flow, since: float) -> bool:
    """Most steps are ticks of a calm table, on which the only timers run from the last card, move or press."""
    announced = flow.announcements and flow.announcements[0].until
    if (announced and flow.now >= announced) or flow.table.news:
        return True
    moments = (flow.active_at, flow.stirred_at, flow.pace.still_since, flow.pace.saying_since, flow.pace.busy_at)
    return any((flow.now - at) // _BEAT != (since - at) // _BEAT for at in moments)


def _see(flow: Flow, sighting: Sighting) -> Flow:
    """The table counts the cards. Beyond that, a card wakes the screen, closes a menu, or starts a rematch."""
    old, table = flow.table, flow.table.see(sighting, flow.now, counting=flow.started and flow.watching)
    arrived = table.lying - old.lying
    if flow.mode is Mode.DECK:
        flow = take_census(flow, table)
    if not flow.running and flow.watching:
        flow = replace(flow, gathering=ending.gather(flow.gathering, table, arrived, flow.now - flow.active_at))
    played, flow = table.timeline is not old.timeline, replace(flow, table=table)
    if arrived or played or (table.unread and not old.unread):
        flow = replace(flow, active_at=flow.now, declined=frozenset())
    if arrived and flow.mode is Mode.PAUSE:
        return flow.causing(Tune.NO)
    if arrived and flow.running and flow.mode is Mode.AIM:
        return announcements.notice(flow, "clock", say("Paused: no card counts"))
    if arrived and flow.dialogs and flow.running and flow.watching:
        return replace(close(flow), ok_again_at=flow.now + _STILL_IN_THE_MENU)
    one_turn = ending.rematch_flips(flow.gathering) if flow.game.over else frozenset()
    if flow.started and (flips := one_turn or table.next_games_flips):
        flow = rematch(flow)
        return _see(replace(flow, table=table.begun(flow.timeline, flips)), sighting)
    return flow


def _with_surroundings(flow: Flow, surroundings: Surroundings) -> Flow:
    old, new = flow.surroundings.faults, surroundings.faults
    for fault in sorted(new - old):
        flow = announcements.notice(flow, FAULTS[fault].icon, FAULTS[fault].title)
    if {"camera", "blind"} & (new - old):
        flow = replace(flow, table=flow.table.blinded())
    if "disk" in old - new:
        flow = announcements.notice(flow, "tick", say("All is saved again"), Tune.CARD)
    return replace(flow, surroundings=surroundings)


def _wait(flow: Flow) -> Flow:
    """What happens because nothing else does."""
    now, idle = flow.now, flow.now - flow.active_at
    if flow.mode and flow.started and idle >= _OPEN_FOR.get(flow.mode, foreground.SLEEP_AFTER):
        flow = close(flow)
    if flow.early_end and (flow.running or now - flow.early_end.last_card_at >= ending.QUIET):
        flow = replace(flow, early_end=None)
    if not flow.running:
        seats = ending.seated(flow.gathering, now - flow.stirred_at) if flow.watching else 0
        return for_seats(seats)(flow) if seats else flow
    if ending.is_over(flow.table, flow.quiet):
        early = EarlyEnd(now - flow.quiet, bool(flow.offer)) if flow.quiet < ending.QUIET else None
        return replace(flow, table=flow.table.ended(now), early_end=early)
    return _robots_move(flow)


def _robots_move(flow: Flow) -> Flow:
    table, level = flow.table, flow.timeline.robot
    if not (level and flow.player.robot) or flow.game.flips_due or "robot" in flow.declined:
        return flow
    if flow.announcements or flow.dialogs or table.news or table.offer or table.objection:
        return flow
    if not isinstance(move := robot_move(flow.game, level), Swap | Steal | BadLuck):
        return flow
    return replace(flow, table=table.proposed(Offer(flow.game.turn, move, robots=True), flow.now))
