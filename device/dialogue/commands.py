"""What each `Command` does to the flow.

The page and the program itself ask for things by name, in plain data, so that a log of inputs can be played again:

    Command("fix", {"seat": 2, "value": 4, "stack": "gr"})  # the second player's 4s are a green under a red

`action_for` checks a command against the flow, and gives the action that the menu would use for the same job.
"""

from dataclasses import fields
from functools import partial
from typing import Any, cast, get_args

from device.dialogue import editing
from device.dialogue.actions import close, doing, prefer, redo, rewriting, start, then, undo
from device.dialogue.announcements import notice
from device.dialogue.effects import Reopen, Request
from device.dialogue.inputs import Command
from device.dialogue.menus.checks import aiming, check_deck, remember_deck
from device.dialogue.menus.options import first_start
from device.dialogue.menus.setup import ROBOT, rematch, starting
from device.dialogue.screen import Text, say
from device.dialogue.state import Action, Flow, Mode
from device.preferences import Preferences
from device.table.line import extend
from device.table.photo import compare
from device.table.places import Located
from rules.advice import Level
from rules.cards import VALUES, Face, green
from rules.engine import play
from rules.moves import BadLuck, End, FixPlayer, FixStack, FixTable, Leave, Move, PlayerCount, Steal, Swap, TableCount
from rules.notation import parse_card
from rules.refusal import Refused
from rules.state import FULL_DECK, MOST_CARDS, SEAT_COUNTS, new_game, unnamed
from vision.spread import Snapshot


class BadCommand(Exception):
    """Nothing that the page or the program would send."""


class Denied(Exception):
    """Something that a person may well try, and why it cannot be."""

    def __init__(self, why: Text) -> None:
        self.why = why


def obey(flow: Flow, command: Command) -> Flow:
    """The page tries a command out before it sends it, so a refusal here comes from a log that is played again."""
    try:
        return action_for(command, flow)(flow)
    except Denied as denied:
        return notice(flow, "cross", denied.why)
    except BadCommand:
        return notice(flow, "cross", say("The rules do not allow that now"))


def action_for(command: Command, flow: Flow) -> Action:
    """May raise `BadCommand` or `Denied`."""
    asked = {**command.details, "do": command.do}
    if action := _about_the_device(asked, flow) or _another_game(asked) or _about_this_game(asked, flow):
        return action
    raise BadCommand("not something that the companion does")


def notice_command(icon: str, text: Text, seconds: float = 2) -> Command:
    """The text's values must be numbers or strings."""
    return Command("notice", {"icon": icon, "message": text.message, "values": dict(text.values), "seconds": seconds})


def photo_command(photo: Snapshot) -> Command:
    """Take over what a photo showed."""
    places = {str(seat): list(map(str, cards)) for seat, cards in photo.places.items()}
    return Command("take_over", {"places": places, "centre": [*map(str, photo.centre)], "cut_off": [*photo.cut_off]})


def _photo(shown: dict[str, Any]) -> Snapshot:
    places = {int(seat): tuple(map(parse_card, cards)) for seat, cards in shown["places"].items()}
    return Snapshot(places, tuple(map(parse_card, shown["centre"])), tuple(shown["cut_off"]))


def _about_the_device(asked: dict[str, Any], flow: Flow) -> Action | None:
    match asked:
        case {"do": "prefer", "key": str(key), "value": value} if key in (field.name for field in fields(Preferences)):
            return partial(prefer, **{key: value})
        case {"do": "notice", "icon": icon, "message": message, "values": values, "seconds": seconds}:
            return partial(notice, icon=icon, text=say(message, **values), seconds=seconds)
        case {"do": "first_start"}:
            return unchanged if flow.started else first_start
        case {"do": "wake"}:
            return unchanged
        case {"do": "close"}:
            return close
        case {"do": "aim"}:
            return then(close, aiming())
        case {"do": "forget_corners"}:
            return partial(Flow.causing, effect=Request.FORGET_BOUNDS)
        case {"do": "count_deck"}:
            return then(close, check_deck)
        case {"do": "keep_deck"} if flow.mode is Mode.DECK:
            return then(remember_deck, close)
        case {"do": "keep_deck" | "stop_looking"}:
            return close if flow.mode in (Mode.AIM, Mode.DECK) else unchanged
    return None


def _another_game(asked: dict[str, Any]) -> Action | None:
    match asked:
        case {"do": "new_game", "names": names}:
            return partial(_new_game, names=names, deck=asked.get("deck"), series=asked.get("series"))
        case {"do": "start", "names": list(typed)} if all(isinstance(name, str) for name in typed):
            robot = asked.get("robot")
            if len(typed) + bool(robot) not in SEAT_COUNTS or robot not in (None, *get_args(Level)):
                raise BadCommand("a game has 2 to 5 players, and a robot is easy or clever")
            return starting(_checked([*typed, *[ROBOT] * bool(robot)]), robot)
        case {"do": "rematch"}:
            return rematch
        case {"do": "reopen", "number": int(number)} if number > 0:
            return partial(Flow.causing, effect=Reopen(number))
    return None


def _new_game(flow: Flow, names: list[str], deck: int | None, series: Any) -> Flow:
    """As the command line starts one: a deck or a series rule that it names holds for this game only."""
    chosen = flow.preferences
    return start(flow, new_game(names, deck or chosen.deck or FULL_DECK, series or chosen.series))


def _about_this_game(asked: dict[str, Any], flow: Flow) -> Action | None:
    """A command that asks for what is so already becomes `unchanged`."""
    game = flow.game
    seat: Any = asked.get("seat")
    if "seat" in asked and not (type(seat) is int and 1 <= seat <= len(game.players)):
        raise BadCommand("there is no such seat")
    match asked:
        case {"do": "undo"}:
            return undo
        case {"do": "redo"}:
            return redo
        case _ if not flow.started:
            return None
        case {"do": "enter", "face": str(face)} if face in tuple(Face):
            return editing.entering(Face(face))
        case {"do": "fix", "seat": _, "value": int(value), "stack": str(stack)} if (
            value in VALUES and set(stack) <= set("gr") and len(stack) <= MOST_CARDS
        ):
            same = game.player(seat).row[value - 1] == stack
            return unchanged if same else doing(FixStack(seat, int(value), stack))
        case {"do": "count", "seat": _, "count": count, "number": int(number)} if count in get_args(PlayerCount):
            same = getattr(game.player(seat), count) == number
            return unchanged if same else doing(FixPlayer(seat, count, int(number)))
        case {"do": "count", "count": "centre" | "flips_due" as count, "number": int(number)}:
            return (
                unchanged if getattr(game, count) == number else doing(FixTable(cast(TableCount, count), int(number)))
            )
        case {"do": "turn", "seat": _}:
            return _handing_on(flow, seat)
        case {"do": "end"}:
            return doing(*[FixTable("flips_due", 0)] * bool(game.flips_due), End())
        case {"do": "finish"}:
            return doing(FixTable("centre", 0), End())
        case {"do": "leave", "seat": _}:
            return doing(Leave(seat))
        case {"do": "badluck", "seat": _}:
            return doing(BadLuck(seat))
        case {"do": "trade", "seat": _, "give": list(give), "take": list(take)} if all(
            type(value) is int and value in VALUES for value in give + take
        ):
            return doing(_trade(flow, seat, give, take))
        case {"do": "rename", "seat": _, "name": str(name)}:
            names = [player.name for player in game.players]
            name = _checked([*names[: seat - 1], name, *names[seat:]])[seat - 1]
            if name.casefold() in {other.casefold() for other in names[seat:]}:  # or that player would be renamed
                raise Denied(say("Name {n} cannot be used: choose another", n=seat))
            return unchanged if name == names[seat - 1] else editing.renaming(seat, name)
        case {"do": "remove", "step": int(step)} if step in flow.timeline.path():
            return editing.removing(step)
        case {"do": "give", "step": int(step), "seat": _} if step in flow.timeline.path():
            return editing.giving_turn(step, seat)
        case {"do": "take_over", "places": _}:
            return rewriting(lambda line: compare(line, _photo(asked)).line)
        case {"do": "locate", "cards": dict(seats)}:  # these stickers lie with these players
            return rewriting(lambda line: extend(line, *(Located(parse_card(card), at) for card, at in seats.items())))
    return None


def unchanged(flow: Flow) -> Flow:
    return flow


def _checked(typed: list[str]) -> list[str]:
    names = [name.strip() or default for name, default in zip(typed, unnamed(len(typed)), strict=True)]
    try:
        return [player.name for player in new_game(names).players]
    except Refused as refused:
        raise Denied(say("Name {n} cannot be used: choose another", n=refused.seat)) from None


def _handing_on(flow: Flow, seat: int) -> Action:
    """While flips are due, the turn in hand is that player's. Once they are done, the next turn is."""
    if seat == flow.game.turn:
        return unchanged
    if not flow.game.flips_due and flow.game.centre:
        return doing(End()) if play(flow.game, End()).turn == seat else doing(End(), FixTable("turn", seat))
    if flow.flips:
        return editing.giving_turn(flow.timeline.head, seat)
    return doing(FixTable("turn", seat))


def _trade(flow: Flow, seat: int, give: list[int], take: list[int]) -> Move:
    if not give and len(take) == 1:
        return Steal(seat, green(take[0]))
    swap = Swap(seat, tuple(map(green, give)), tuple(map(green, take)))
    if flow.game.flips_due:
        raise Denied(say("Flip all the cards before a swap"))
    if sum(give) != sum(take):
        raise Denied(say("The sums differ"))
    return swap
