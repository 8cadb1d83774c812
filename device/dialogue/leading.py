"""What is shown when nothing is being asked or announced: whose turn it is, and what they should do."""

from dataclasses import replace

from device.dialogue.actions import doing, opening
from device.dialogue.menus.setup import new_game_page
from device.dialogue.questions import bad_luck_targets
from device.dialogue.screen import Icon, Keys, Screen, Stacks, Tune, say, say_count, strip
from device.dialogue.state import Flow, Prompt, Topic
from device.dialogue.wording import ARROW, MENU, flip_slots, winner_screen
from device.table import ending
from rules.engine import play
from rules.moves import End, FixTable

# Seconds since a card came or left, or a move was made.
_NUDGE_AFTER = 5.0
_LEAD_AFTER = 4.0
_LEAD_ANYWAY_AFTER = 10.0  # although the flips still lie on the mat, or a move on an open table is half made
_PEA_ASKED_FOR = 10.0
_THIEF_AFTER = 2.5
_UNREAD_AFTER = 1.0  # so that a card that has just been counted is seen first


def topic(flow: Flow) -> Topic | None:
    """What the companion is asking about by itself, which `back` declines."""
    if not flow.running:
        return None
    game, calm = flow.game, flow.now - flow.stirred_at
    if flow.table.unread and "unread" not in flow.declined and flow.now - flow.active_at >= _UNREAD_AFTER:
        return "unread"
    if calm >= ending.QUIET and "centre" not in flow.declined and flow.table.may_be_over:
        return "centre"
    if game.flips_due or not game.centre or not game.on_turn.bad_luck or flow.player.robot or "pea" in flow.declined:
        return None
    return "pea" if flow.table.pea_to_ask and 0 <= calm - _lead_after(flow) < _PEA_ASKED_FOR else None


def prompts(flow: Flow) -> list[Prompt]:
    match topic(flow):
        case "unread":
            idle = _idle(flow)
            keys = replace(idle.screen.keys or Keys(), back=say("back"))
            return [Prompt(Screen(Icon("hand"), say("I can't read a card: move it"), keys=keys), idle.ok, Tune.NO)]
        case "centre":
            screen = Screen(Icon("deck"), say("Any cards left?"), keys=Keys(say("finish"), say("play on")))
            return [Prompt(screen, doing(FixTable("centre", 0), End()), Tune.ASK)]
        case "pea":
            return [_play_pea(flow, target) for target in bad_luck_targets(flow, flow.game.turn)]
    idle = _idle(flow)
    if faults := flow.surroundings.faults:
        worst = Icon("disk" if "disk" in faults else "button" if faults == {"button"} else "camera")
        return [replace(idle, screen=replace(idle.screen, badges=(*idle.screen.badges, worst)))]
    return [idle]


def _play_pea(flow: Flow, target: Prompt) -> Prompt:
    speech = say("{name}, do you play your bad-luck pea?", name=flow.player)
    screen = replace(target.screen, note=say("Play bad luck?"), keys=Keys(say("yes"), say("no"), say("more")))
    return replace(target, screen=screen if flow.showing.choice else replace(screen, speech=speech))


def _lead_after(flow: Flow) -> float:
    return _LEAD_ANYWAY_AFTER if flow.table.busy else _LEAD_AFTER


def _idle(flow: Flow) -> Prompt:
    if not flow.started:
        welcome = Screen(Icon("pea"), say("Let's play!"), keys=Keys(say("start"), more=MENU))
        return Prompt(welcome, opening(new_game_page))
    if flow.game.over:
        keys = Keys(say("again"), say("undo"), MENU)
        return Prompt(replace(winner_screen(flow), keys=keys), opening(new_game_page))
    return _flipping(flow) if flow.game.flips_due else _flips_done(flow)


def _held(flow: Flow) -> tuple[Icon, ...]:
    player = flow.game.on_turn
    return tuple(Icon(name) for name, held in (("thief", player.thieves), ("badluck", player.bad_luck)) if held)


def _flipping(flow: Flow) -> Prompt:
    due, flips = flow.game.flips_due, flow.flips
    art, keys = flip_slots(flips, due), Keys(back=say("undo") if flow.timeline.head else None, more=MENU)
    if flips and flow.now - flow.stirred_at >= _NUDGE_AFTER:
        text = say("{name}: {text}", name=flow.player, text=say_count("{n} more!", "{n} more!", due))
        return Prompt(Screen(flow.player, text, art, keys=keys), _pass, Tune.ASK)
    note = say_count("Flip {n} card", "Flip {n} cards", due)
    return Prompt(Screen(flow.player, say("{name}", name=flow.player), art, note, keys, _held(flow)), _pass)


def _pass(flow: Flow) -> Flow:
    """It changes nothing yet, but the next card is likelier to be the next player's."""
    return replace(flow, table=flow.table.passed(flow.now)) if flow.flips else flow


def _flips_done(flow: Flow) -> Prompt:
    game, calm, end = flow.game, flow.now - flow.stirred_at, doing(End())
    following = flow.seat(play(game, End()).turn)
    keys = Keys(following if game.centre else say("finish"), say("undo"), MENU)
    if not game.centre and game.on_turn.thieves and calm >= _THIEF_AFTER:
        return Prompt(Screen(Icon("thief"), say("You still have a thief!"), keys=keys), end, Tune.ASK)
    if game.centre and calm >= _lead_after(flow):
        text, held = say("{name}'s turn", name=following), _held(flow)
        art = strip(flow.player, *held, ARROW, following) if held else None
        return Prompt(Screen(following, text, art, keys=keys, speech=text), end, Tune.TURN)
    name = say("{name}", name=flow.player)
    return Prompt(Screen(flow.player, name, Stacks(game.on_turn.row), None, keys, _held(flow)), end)
