"""A hint in three steps, so that the child still does the sum."""

from dataclasses import replace

from device.dialogue.actions import close, opening
from device.dialogue.screen import Icon, Keys, Screen, say, strip, verbatim
from device.dialogue.state import Flow, Mode, Prompt
from device.dialogue.wording import BROWSE, MORE, PEEKING, move_screen
from rules.advice import hint, makes_series
from rules.cards import green
from rules.moves import BadLuck, Steal, Swap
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
    page = _moves_page if isinstance(moves[0], BadLuck) else _missing_page
    return [Prompt(Screen(Icon("bulb"), text, None, note, _NEXT, speech=text), opening(page))]


def _missing_page(flow: Flow) -> list[Prompt]:
    values = missing(flow.game.on_turn.row)
    speech = say("{name}: {text}", name=say("You need"), text=verbatim(", ".join(map(str, values))))
    art = strip(*(green(value).face for value in values))
    return [Prompt(Screen(Icon("bulb"), say("You need"), art, keys=_NEXT, speech=speech), opening(_moves_page))]


def _moves_page(flow: Flow) -> list[Prompt]:
    moves = [move for move in hint(flow.game) if isinstance(move, Swap | Steal | BadLuck)]
    keys = replace(BROWSE, ok=say("done"), more=MORE if len(moves) > 1 else None)
    screens = [move_screen(move, flow.player, flow.seat(move.seat)) for move in moves]
    return [Prompt(replace(screen, keys=keys), close) for screen in screens] or hint_page(flow)
