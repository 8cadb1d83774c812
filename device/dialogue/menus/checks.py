"""Aiming the camera, checking the stickered deck, and what is wrong with the companion."""

from collections import Counter
from dataclasses import replace

from device.dialogue import findings
from device.dialogue.actions import back, close, opening, prefer
from device.dialogue.effects import Errand
from device.dialogue.menus.items import choosing, item
from device.dialogue.screen import Icon, Keys, Screen, Tune, say, say_count, strip
from device.dialogue.state import Action, Census, Flow, Mode, Prompt
from device.dialogue.wording import BROWSE, MORE, face_name
from device.table.table import Table
from rules.cards import Card, Face
from rules.state import MOST_CARDS


def findings_page(flow: Flow) -> list[Prompt]:
    faults = [findings.FAULTS[fault] for fault in sorted(flow.surroundings.faults)]
    found = faults or [findings.Finding("tick", say("No fault found"))]
    return [Prompt(Screen(Icon(finding.icon), finding.title, keys=BROWSE)) for finding in found]


def aiming(done: Action = back) -> Action:
    def page(flow: Flow) -> list[Prompt]:
        sight = flow.surroundings.sight
        if "camera" in flow.surroundings.faults:
            return [Prompt(Screen(Icon("camera"), findings.FAULTS["camera"].title, keys=Keys(say("done"))), done)]
        bounded = sight.bounded and flow.preferences.view != "table"
        keys = Keys(say("done"), more=MORE if bounded else None)
        view = Prompt(Screen(art=sight, note=findings.of_sight(sight).title, keys=keys), done)
        forget = item("empty", say("Forget the mat's corners"), lambda flow: flow.causing(Errand.FORGET_BOUNDS))
        return [view, forget] if bounded else [view]

    return opening(page, Mode.AIM)


def check_deck(flow: Flow) -> Flow:
    return resume_deck_check(replace(flow, census=Census()))


def resume_deck_check(flow: Flow) -> Flow:
    return take_census(opening(_deck_page, Mode.DECK)(flow), flow.table)


def take_census(flow: Flow, table: Table) -> Flow:
    """Add what lies on `table`, which is about to take the place of the flow's."""
    old, lying = flow.census, sorted(piece for piece in table.lying if isinstance(piece, Card))
    shown, unread = tuple(dict.fromkeys((*old.shown, *lying))), old.unread + (table.unread > flow.table.unread)
    census = Census(shown, old.clear | flow.surroundings.sight.clear, unread)
    flow = replace(flow, census=census)
    return (
        flow.causing(Tune.CARD) if shown != old.shown else flow.causing(Tune.NO) if census.unread > old.unread else flow
    )


def remember_deck(flow: Flow) -> Flow:
    return prefer(flow, deck=min(MOST_CARDS, len(flow.census.shown))) if flow.census.shown else flow


def _deck_page(flow: Flow) -> list[Prompt]:
    census = flow.census
    counts = Counter(card.face for card in census.shown)
    total = say_count("{n} card", "{n} cards", len(census.shown))
    note = say("Can't read that one") if flow.table.unread else say("Show every card")
    art = strip(*(card.face for card in census.shown[-5:]), Icon("flip"))
    keys = Keys(say("save"), say("back"), MORE) if counts else Keys(back=say("back"))
    # In a game, a child who flips a card hears the same beep as for one that counts.
    speech = say("Only checking the deck: {text}", text=total) if flow.running else None
    keep = choosing("deck", min(MOST_CARDS, len(census.shown)), close) if counts else None
    prompts = [Prompt(Screen(Icon("deck"), total, art, note, keys, speech=speech), keep)]
    for card in census.weak:
        prompts.append(
            Prompt(Screen(Icon("cross"), say("Reads badly"), strip(card.face, f"{card.copy:02}"), keys=BROWSE))
        )
    for face in filter(counts.get, Face):
        prompts.append(Prompt(Screen(None, face_name(face), strip(face, f"×{counts[face]}"), keys=BROWSE)))
    return prompts
