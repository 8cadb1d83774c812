"""The menu's first page, and the offer to undo."""

from dataclasses import replace
from functools import partial

from device.dialogue.actions import back, close, opening, redo, then, undo
from device.dialogue.effects import Errand
from device.dialogue.menus.by_hand import card_page, swap_item, theft_item
from device.dialogue.menus.hints import hint_page, hint_possible
from device.dialogue.menus.history import history_page
from device.dialogue.menus.items import confirming, item
from device.dialogue.menus.options import PHONE, options_page
from device.dialogue.menus.putting_right import correction_items, corrections_page, last_turn_item
from device.dialogue.menus.setup import NEW_GAME, new_game_page
from device.dialogue.questions import bad_luck_targets
from device.dialogue.screen import Icon, Keys, Screen, Stacks, say
from device.dialogue.state import Flow, Mode, Prompt
from device.dialogue.wording import BROWSE, CHOOSE, PEEKING, YES_NO, named, scores, step_art


def main_menu(flow: Flow) -> list[Prompt]:
    """What can be done now comes first. A new game is last, so it is one press to the left."""
    items = [*_possible_now(flow), *_redo(flow)] if flow.started else []
    if flow.started:
        items.append(item("eye", say("Rows and scores"), opening(scores_page)))
        items.append(item("pencil", say("Put things right"), opening(corrections_page)))
    if flow.running and flow.surroundings.camera:
        items.append(item("clock", say("Pause counting"), then(close, opening(_paused_page, Mode.PAUSE))))
    history = then(partial(Flow.causing, effect=Errand.HISTORY), opening(history_page))
    switch_off = confirming("power", say("Switch off?"), then(close, partial(Flow.causing, effect=Errand.SWITCH_OFF)))
    return [
        *items,
        item("cup", say("Past games"), history),
        *([] if flow.started else [PHONE]),
        item("gear", say("Settings"), opening(options_page)),
        item("power", say("Switch off"), switch_off),
        Prompt(NEW_GAME, opening(new_game_page)),
    ]


def undo_page(flow: Flow) -> list[Prompt]:
    if not flow.timeline.head:
        return [Prompt(Screen(Icon("undo"), say("Nothing to undo"), keys=Keys(back=say("back"))), back), *_redo(flow)]
    keys = CHOOSE if flow.timeline.undone else YES_NO
    screen = replace(step_art(flow, flow.timeline.head), picture=Icon("undo"), title=say("Undo?"), keys=keys)
    return [Prompt(screen, undo), *_redo(flow)]


def _redo(flow: Flow) -> list[Prompt]:
    screens = [step_art(flow, at) for at in flow.timeline.undone[-1:]]
    return [Prompt(replace(screen, picture=Icon("redo"), title=say("Redo?"), keys=CHOOSE), redo) for screen in screens]


def _possible_now(flow: Flow) -> list[Prompt]:
    if flow.game.over:
        return []
    items = correction_items(flow, enter=opening(card_page)) if flow.game.flips_due else []
    items += swap_item(flow)
    items[1:1] = last_turn_item(flow)  # so that it takes six presses at most
    items += theft_item(flow)
    items += correction_items(flow, badluck=opening(partial(bad_luck_targets, seat=flow.game.turn)))
    return [*items, item("bulb", say("Hint"), opening(hint_page))] if hint_possible(flow) else items


def _paused_page(flow: Flow) -> list[Prompt]:
    text = say("Paused: no card counts")
    return [Prompt(Screen(Icon("clock"), text, keys=Keys(say("play on")), speech=text), close)]


def scores_page(flow: Flow) -> list[Prompt]:
    keys = PEEKING if flow.mode is Mode.PEEK else BROWSE
    game = flow.game
    title = say("Centre: {n}", n=game.centre)
    prompts = [Prompt(Screen(Icon("mega"), title, scores(game, flow.timeline.robot is not None), keys=keys))]
    for seat in map(flow.seat, game.seats):
        player = game.player(seat.number)
        held = (("thief", player.thieves), ("badluck", player.bad_luck), ("clock", player.turns_to_miss))
        badges = tuple(Icon(name) for name, count in held if count)
        prompts.append(Prompt(Screen(seat, named(seat), Stacks(player.row), None, keys, badges)))
    return prompts
