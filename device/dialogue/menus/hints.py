"""A hint in three steps, so that the child still does the sum."""

from dataclasses import replace

from device.dialogue.actions import close, opening
from device.dialogue.screen import Icon, Keys, Screen, say, strip
from device.dialogue.state import Flow, Mode, Prompt
from device.dialogue.wording import BROWSE, MORE, PEEKING, move_screen, spoken_list, spoken_sum
from rules.advice import hint, makes_series
from rules.cards import green
from rules.moves import BadLuck, Steal, Swap, points
from rules.row import missing

_NEXT = Keys(MORE, say("back"))


def hint_possible(flow: Flow) -> bool:
    return flow.running and (not flow.game.flips_due or flow.game.on_turn.thieves > 0)


def hint_page(flow: Flow) -> list[Prompt]:
    moves = hint(flow.game)
    note = PEEKING.more if flow.mode is Mode.PEEK else None
    if not moves:
        text = say("No good move just now")
        return [Prompt(Screen(Icon("bulb"), text, None, note, Keys(say("done")), speech=text), close)]
    text = say("You can make a series!") if makes_series(flow.game, moves) else say("There is a useful move")
    page = _moves_page if isinstance(moves[0], BadLuck) else _needs_page
    return [Prompt(Screen(Icon("bulb"), text, None, note, _NEXT, speech=text), opening(page))]


def needs_screen(flow: Flow) -> Screen:
    values = missing(flow.game.on_turn.row)
    speech = say("{name}, you need {text}", name=flow.player, text=spoken_list(tuple(map(str, values))))
    art = strip(*(green(value).face for value in values))
    return Screen(Icon("bulb"), say("You need"), art, speech=speech, kind="hint")


def advice_screens(flow: Flow) -> list[Screen]:
    """A swap or theft is worded as a suggestion, so that nobody takes it for one that has been made."""
    screens = []
    for move in hint(flow.game):
        assert isinstance(move, Swap | Steal | BadLuck)
        screen = move_screen(move, flow.player, other := flow.seat(move.seat))
        speech = say("Bad luck for {name}?", name=other)
        if isinstance(move, Steal):
            speech = say("You could steal a {n} from {name}", n=move.card.face.points, name=other)
        elif isinstance(move, Swap):
            give, take = spoken_sum(points(move.give)), spoken_sum(points(move.take))
            speech = say("You could give {name} {give} for {take}", name=other, give=give, take=take)
        screens.append(replace(screen, speech=speech, kind="hint"))
    return screens


def _needs_page(flow: Flow) -> list[Prompt]:
    return [Prompt(replace(needs_screen(flow), keys=_NEXT), opening(_moves_page))]


def _moves_page(flow: Flow) -> list[Prompt]:
    screens = advice_screens(flow)
    keys = replace(BROWSE, ok=say("done"), more=MORE if len(screens) > 1 else None)
    return [Prompt(replace(screen, keys=keys), close) for screen in screens] or hint_page(flow)
