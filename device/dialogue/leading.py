"""What is shown when nothing is being asked or announced: whose turn it is, and what they should do."""

from dataclasses import replace

from device.dialogue.actions import doing, opening
from device.dialogue.corrections import finish, handing_on
from device.dialogue.menus import hints
from device.dialogue.menus.setup import new_game_page
from device.dialogue.pace import Cue
from device.dialogue.questions import bad_luck_targets
from device.dialogue.screen import Icon, Keys, Screen, Seat, Stacks, Tune, say, say_count, strip
from device.dialogue.state import Flow, Prompt
from device.dialogue.wording import ARROW, MENU, flip_slots, named, winner_screen
from rules.moves import End


def prompts(flow: Flow, cue: Cue | None) -> list[Prompt]:
    """A cue is spoken only the first time that it has the screen."""
    first, *rest = _of_cue(flow, cue, _idle(flow)) if cue else [_idle(flow)]
    if cue:
        first = replace(first, screen=replace(first.screen, about=cue.seat or None))
        first = first if cue == flow.pace.saying else replace(first, tune=None, mute=True)
    if (faults := flow.surroundings.faults) and not (cue and cue.declinable):
        worst = Icon("disk" if "disk" in faults else "button" if faults == {"button"} else "camera")
        first = replace(first, screen=replace(first.screen, badges=(*first.screen.badges, worst)))
    return [first, *rest]


def _of_cue(flow: Flow, cue: Cue, idle: Prompt) -> list[Prompt]:
    """Only the questions about the centre and a pea change what ok does."""
    match cue.name:
        case "centre":
            keys = Keys(say("finish"), say("play on"))
            return [Prompt(Screen(Icon("deck"), say("Any cards left?"), keys=keys, kind="question"), finish, Tune.ASK)]
        case "pea":
            return [_play_pea(flow, target) for target in bad_luck_targets(flow, flow.game.turn)]
        case "unread":
            keys = replace(idle.screen.keys or Keys(), back=say("back"))
            return [Prompt(Screen(Icon("hand"), say("I can't read a card: move it"), keys=keys), idle.ok, Tune.NO)]
        case "call" | "reminder":
            return [Prompt(replace(_call(flow, flow.seat(cue.seat)), keys=idle.screen.keys), idle.ok, Tune.TURN)]
    return [Prompt(replace(_nudge(flow, cue), keys=idle.screen.keys), idle.ok, Tune.ASK)]


def _call(flow: Flow, player: Seat) -> Screen:
    text = speech = say("{name}'s turn", name=player)
    if flow.game.flips_due:
        return Screen(player, text, flip_slots((), flow.game.flips_due), kind="turn")
    if (passed_over := flow.game.others[0]) != player.number and flow.game.player(passed_over).turns_to_miss:
        speech = say("{name} misses a turn. {text}", name=flow.seat(passed_over), text=text)
    art = strip(flow.player, *held, ARROW, player) if (held := _held(flow)) else None
    return Screen(player, text, art, speech=speech, kind="turn")


def _nudge(flow: Flow, cue: Cue) -> Screen:
    game, name = flow.game, flow.player
    match cue.name:
        case "more":
            text = say("{name}: {text}", name=name, text=say_count("{n} more!", "{n} more!", game.flips_due))
            return Screen(name, text, flip_slots(flow.flips, game.flips_due))
        case "needs":
            return hints.needs_screen(flow)
        case "how":
            return replace(hints.advice_screens(flow)[0], title=None, note=None)
        case "last" if game.on_turn.thieves:
            return Screen(Icon("thief"), say("You still have a thief!"))
        case "last":
            speech = say("One last swap, {name}?", name=name)
            return Screen(Icon("flag"), say("Last swap?"), strip(name, Icon("swap")), speech=speech, kind="question")
    speech = say("Any swaps, {name}?", name=name)
    return Screen(name, say("Any swaps?"), Stacks(game.on_turn.row), speech=speech, kind="question")


def _play_pea(flow: Flow, target: Prompt) -> Prompt:
    speech = say("{name}, do you play your bad-luck pea?", name=flow.player)
    screen = replace(target.screen, note=say("Play bad luck?"), keys=Keys(say("yes"), say("no"), say("more")))
    return replace(target, screen=screen if flow.showing.choice else replace(screen, speech=speech))


def _idle(flow: Flow) -> Prompt:
    if not flow.started:
        welcome = Screen(Icon("pea"), say("Let's play!"), keys=Keys(say("start"), more=MENU))
        return Prompt(welcome, opening(new_game_page))
    if flow.game.over:
        keys = Keys(say("again"), say("undo"), MENU)
        return Prompt(replace(winner_screen(flow), keys=keys), opening(new_game_page), mute=True)
    return _flipping(flow) if flow.game.flips_due else _flips_done(flow)


def _held(flow: Flow) -> tuple[Icon, ...]:
    player = flow.game.on_turn
    return tuple(Icon(name) for name, held in (("thief", player.thieves), ("badluck", player.bad_luck)) if held)


def _flipping(flow: Flow) -> Prompt:
    due, flips = flow.game.flips_due, flow.flips
    art, keys = flip_slots(flips, due), Keys(back=say("undo") if flow.timeline.head else None, more=MENU)
    note = say_count("Flip {n} card", "Flip {n} cards", due)
    return Prompt(Screen(flow.player, named(flow.player), art, note, keys, _held(flow)), _pass)


def _pass(flow: Flow) -> Flow:
    """It changes nothing yet, but the next card is likelier to be the next player's."""
    return replace(flow, table=flow.table.passed(flow.now)) if flow.flips else flow


def _flips_done(flow: Flow) -> Prompt:
    game, name = flow.game, named(flow.player)
    following = flow.table.next_seat if game.centre else None
    keys = Keys(flow.seat(following) if following else say("finish"), say("undo"), MENU)
    ok = handing_on(game, following) if following else doing(End())
    return Prompt(Screen(flow.player, name, Stacks(game.on_turn.row), None, keys, _held(flow)), ok)
