"""What a button does. A tap may answer and look; only a held button opens the menu or undo.

A press belongs to the prompt that was showing when it began. If a child presses ok for a swap, and the next player's
card replaces that question while the finger is down, the press does nothing.
"""

from dataclasses import replace

from device.dialogue import foreground
from device.dialogue.actions import back, close, opening
from device.dialogue.announcements import notice
from device.dialogue.commentary import winner
from device.dialogue.inputs import Button, Press
from device.dialogue.menus.hints import hint_page, hint_possible
from device.dialogue.menus.main import main_menu, scores_page, undo_page
from device.dialogue.screen import Tune, say
from device.dialogue.state import Flow, Mode, Prompt

# Seconds.
_DOUBLE_PRESS = 0.6
_BOUNCE = 0.25  # the second half of a double press in a picker
SEEN_AFTER = 0.1  # an offer younger than this has not reached the screen, let alone a child's finger


def press(flow: Flow, press: Press) -> Flow:
    shown, was_asleep, again_at = foreground.front(flow), foreground.asleep(flow), flow.ok_again_at
    button, held = press.button, press.held or not flow.preferences.child_lock
    prompt = foreground.prompt(flow, shown)
    flow = replace(flow, active_at=flow.now, ok_again_at=flow.now + _DOUBLE_PRESS if button == "ok" else 0)
    if was_asleep or _too_late(flow, press, shown):
        return flow
    if (end := flow.early_end) and not flow.dialogs:
        if button == "ok":  # it was meant to finish the last turn, and not to dismiss the winner or to play again
            still = replace(winner(flow), tune=None, mute=True)
            return replace(flow, early_end=None, announcements=(*flow.announcements, still))
        if button == "back" and (held or end.made_offer):
            return _back_in_the_last_turn(flow, end.made_offer)
    if shown.kind == "announcement":
        showing = replace(flow.showing, sounded=None, spoken=None)
        return replace(flow, announcements=flow.announcements[1:], showing=showing)
    if flow.mode is Mode.PEEK and held and button != "ok":
        return _open(close(flow), button, held)
    if shown.kind == "dialog":
        bounced = prompt.screen.art and flow.now - flow.stirred_at < _BOUNCE and flow.now < again_at
        return flow if button == "ok" and bounced else _in_dialog(flow, button, prompt)
    if button == "ok" and shown.kind == "idle" and flow.now < again_at:
        return flow.causing(Tune.CARD) if again_at > flow.ok_again_at else flow  # a double press needs no answer
    return _ok(flow, prompt, held) if button == "ok" else _other_button(flow, shown, button, held)


def _other_button(flow: Flow, shown: foreground.Front, button: Button, held: bool) -> Flow:
    """Outside the menus it refuses what is asked, goes through its answers, or else opens something."""
    if button == "back" and shown.kind == "question":
        if flow.offer and flow.offer.robots:
            flow = replace(flow, declined=flow.declined | {"robot"})
        return replace(flow, table=flow.table.refused())
    if button == "back" and shown.cue and shown.cue.declinable:
        return replace(flow, declined=flow.declined | {shown.cue.name})
    if len(shown.prompts) > 1:
        return replace(flow, showing=replace(flow.showing, choice=flow.showing.choice + _step(button)))
    return flow if shown.kind == "question" and not held else _open(flow, button, held)


def _back_in_the_last_turn(flow: Flow, refuses: bool) -> Flow:
    """Take back an early end, so that the press refuses the offer that was made with it, or else offers to undo."""
    earlier = flow.timeline.undo().undo() if refuses else flow.timeline.undo()
    table = flow.table.travelled(replace(flow.timeline, head=earlier.head))
    flow = replace(flow, table=table, early_end=None, announcements=(), pace=replace(flow.pace, winner=None))
    return flow if refuses else _open(flow, "back", held=True)


def _too_late(flow: Flow, press: Press, shown: foreground.Front) -> bool:
    if press.prompt not in (None, flow.prompt_number):
        return True
    began = flow.now if press.at is None else press.at
    return began < flow.showing.since + SEEN_AFTER * (shown.kind == "question" and press.button == "ok")


def _step(button: Button) -> int:
    return 1 if button == "right" else -1


def _in_dialog(flow: Flow, button: Button, prompt: Prompt) -> Flow:
    if button == "ok":
        return prompt.ok(flow) if prompt.ok else flow
    if button == "back":
        return back(flow)
    *below, top = flow.dialogs
    return replace(flow, dialogs=(*below, replace(top, index=top.index + _step(button))))


def _ok(flow: Flow, prompt: Prompt, held: bool) -> Flow:
    if not prompt.ok:
        return flow.causing(Tune.NO)
    after = prompt.ok(flow)
    return after if held or not after.dialogs else _hold_it(flow)


def _hold_it(flow: Flow) -> Flow:
    return notice(flow, "button", say("Hold the button down"), Tune.ASK, 1.5)


def _open(flow: Flow, button: Button, held: bool) -> Flow:
    if held:
        return opening(undo_page if button == "back" else main_menu, Mode.MENU)(flow)
    if button == "back" or not flow.started:
        return _hold_it(flow)
    return opening(hint_page if button == "right" and hint_possible(flow) else scores_page, Mode.PEEK)(flow)
