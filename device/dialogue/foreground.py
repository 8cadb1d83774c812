"""Which prompt has the screen. The first of these that there is:

1. an announcement, unless its `Rank` makes it wait for the next two;
2. the open menu;
3. a question about cards: an offer, or else an objection;
4. whose turn it is, with any cue that is due.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from device.dialogue import cues, leading, questions
from device.dialogue.pace import Cue
from device.dialogue.screen import ASLEEP, Screen
from device.dialogue.state import Flow, Prompt, Rank
from device.table.offer import Objection

# Seconds.
DIM_AFTER = 240.0
SLEEP_AFTER = 300.0
_OBJECT_FOR = 8.0  # cards that are no offer may lie there for good


class Front(NamedTuple):
    """What has the screen. The gist stays the same for as long as a press would mean the same."""

    kind: Literal["announcement", "dialog", "question", "idle"]
    gist: object
    prompts: Sequence[Prompt]
    cue: Cue | None = None


def screen(flow: Flow) -> Screen:
    if asleep(flow):
        return ASLEEP
    dim = flow.now - flow.active_at >= DIM_AFTER
    return replace(prompt(flow).screen, flash=flow.now < flow.flash_until, dim=dim)


def asleep(flow: Flow) -> bool:
    return flow.now - flow.active_at >= SLEEP_AFTER


def prompt(flow: Flow, shown: Front | None = None) -> Prompt:
    """Outside the menus, whatever has a tune or is one answer of several is spoken too."""
    kind, _, prompts, _ = shown or front(flow)
    if kind == "dialog":
        return prompts[flow.dialogs[-1].index % len(prompts)]
    chosen = prompts[flow.showing.choice % len(prompts)]
    if chosen.mute:
        return replace(chosen, screen=replace(chosen.screen, speech=None))
    if chosen.screen.speech or not (chosen.tune or len(prompts) > 1):
        return chosen
    return replace(chosen, screen=replace(chosen.screen, speech=chosen.screen.title or chosen.screen.note))


def front(flow: Flow) -> Front:
    if announcing(flow):
        first = flow.announcements[0]
        return Front("announcement", first.screen, [Prompt(first.screen, tune=first.tune, mute=first.mute)])
    if flow.dialogs:
        return Front("dialog", len(flow.dialogs), flow.dialogs[-1].page(flow))
    if offer := flow.offer:
        return Front("question", (offer.seat, offer.move), questions.of_offer(flow, offer))
    if objection := _objection(flow):
        return Front("question", objection, questions.of_objection(flow, objection))
    prompts = leading.prompts(flow, cue := cues.due(flow))
    keys = prompts[0].screen.keys
    return Front("idle", keys and keys.ok, prompts, cue)


def announcing(flow: Flow) -> bool:
    return bool(flow.announcements) and flow.announcements[0].rank not in yielding(flow)


def yielding(flow: Flow) -> frozenset[Rank]:
    """The announcements that must wait just now."""
    if flow.dialogs or flow.offer:
        return frozenset((Rank.PLAIN, Rank.REPAIR))
    return frozenset((Rank.PLAIN,) if _objection(flow) else ())


def _objection(flow: Flow) -> Objection | None:
    return flow.table.objection if flow.now - max(flow.stirred_at, flow.active_at) < _OBJECT_FOR else None
