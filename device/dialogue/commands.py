"""What each `Command` does to the flow.

The page and the program itself ask for things by name, in plain data, so that a log of inputs can be played again:

    Command("fix", {"seat": 2, "value": 4, "stack": "gr"})  # the second player's 4s are a green under a red

`action_for` checks a command against the flow, and gives the action that the menu would use for the same job.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from device.dialogue import corrections, editing
from device.dialogue.actions import close, doing, opening, redo, rewriting, start, then, undo
from device.dialogue.announcements import notice
from device.dialogue.corrections import unchanged
from device.dialogue.effects import Errand, Reopen
from device.dialogue.inputs import Command
from device.dialogue.menus.checks import aiming, check_deck, remember_deck, resume_deck_check
from device.dialogue.menus.hints import hint_page
from device.dialogue.menus.items import choose
from device.dialogue.menus.options import first_start
from device.dialogue.menus.setup import ROBOT, rematch, starting
from device.dialogue.screen import Text, say
from device.dialogue.state import Action, Flow, Mode
from device.dialogue.wording import move_name
from device.table.account.holders import Located
from device.table.account.line import Line, extend
from device.table.photo import as_in_photo
from rules.advice import Level
from rules.cards import VALUES, Face, green
from rules.moves import BadLuck, FixPlayer, FixTable, Leave, Move, PlayerCount, Steal, Swap
from rules.notation import parse_card
from rules.refusal import Refused
from rules.state import FULL_DECK, MOST_CARDS, SEAT_COUNTS, new_game, unnamed
from vision.snapshot import Snapshot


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
        case {"do": "prefer", "key": str(key), "value": value}:
            return partial(choose, key=key, value=value)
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
            return partial(Flow.causing, effect=Errand.FORGET_BOUNDS)
        case {"do": "count_deck"}:
            return then(close, check_deck if asked.get("afresh") else resume_deck_check)
        case {"do": "keep_deck"} if flow.mode is Mode.DECK:
            return then(remember_deck, close)
        case {"do": "keep_deck" | "stop_looking" | "play_on"}:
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
            return corrections.entering(game, Face(face))
        case {"do": "hint"} if flow.running:
            return then(close, opening(hint_page))
        case {"do": "fix", "seat": _, "value": int(value), "stack": str(stack)} if (
            value in VALUES and set(stack) <= set("gr") and len(stack) <= MOST_CARDS
        ):
            return corrections.setting_stack(game, seat, int(value), stack)
        case {"do": "count", "seat": _, "count": count, "number": int(number)} if count in get_args(PlayerCount):
            same = getattr(game.player(seat), count) == number
            return unchanged if same else doing(FixPlayer(seat, count, int(number)))
        case {"do": "count", "count": "centre", "number": int(number)}:
            return corrections.setting_centre(game, int(number))
        case {"do": "count", "count": "flips_due", "number": int(number)}:
            return unchanged if game.flips_due == number else doing(FixTable("flips_due", int(number)))
        case {"do": "turn", "seat": _}:
            return corrections.naming_turn(flow, seat)
        case {"do": "end"}:
            return corrections.ending_turn(game)
        case {"do": "finish"}:
            return corrections.finish
        case {"do": "leave", "seat": _}:
            return doing(Leave(seat))
        case {"do": "badluck", "seat": _}:
            return doing(BadLuck(seat))
        case {"do": "trade", "seat": _, "give": list(give), "take": list(take)} if all(
            type(value) is int and value in VALUES for value in give + take
        ):
            return doing(_trade(flow, seat, give, take))
        case {"do": "rename", "seat": _, "name": str(name)}:
            return _renaming(flow, seat, name)
        case {"do": "remove", "step": int(step)} if step in (path := flow.timeline.path()):
            return _edit(flow, partial(editing.without_move, at=path.index(step) + 1))
        case {"do": "give", "step": int(step), "seat": _} if step in (path := flow.timeline.path()):
            return _edit(flow, partial(editing.with_turn_given, at=path.index(step) + 1, seat=seat))
        case {"do": "take_over", "places": _}:
            return rewriting(lambda line: as_in_photo(line, _photo(asked)))
        case {"do": "locate", "cards": dict(seats)}:  # these stickers lie with these players
            return rewriting(lambda line: extend(line, *(Located(parse_card(card), at) for card, at in seats.items())))
    return None


def _edit(flow: Flow, change: Callable[[Line], Line]) -> Action:
    try:
        edited = change(line := flow.timeline.line)
    except editing.InTheWay as obstacle:
        before = line[obstacle.at - 1].game
        move, name = move_name(line[obstacle.at].move, before, flow.seat), flow.seat(before.turn)
        why = say("A later move stands in the way: {name}, {text}. Remove that one first.", name=name, text=move)
        raise Denied(why) from None
    except Refused:
        raise Denied(say("The rules do not allow that now")) from None
    return rewriting(lambda _: edited)


def _renaming(flow: Flow, seat: int, typed: str) -> Action:
    names = [player.name for player in flow.game.players]
    name = _checked([typed.strip() or unnamed(seat)[-1], ""], first_seat=seat)[0]
    for other, taken in enumerate(names, 1):
        if other != seat and taken.casefold() == name.casefold():
            raise Denied(say("{name} is taken", name=flow.seat(other)))
    return unchanged if name == names[seat - 1] else editing.renaming(seat, name)


def _checked(typed: list[str], first_seat: int = 1) -> list[str]:
    names = [name.strip() or default for name, default in zip(typed, unnamed(len(typed)), strict=True)]
    try:
        return [player.name for player in new_game(names).players]
    except Refused as refused:
        raise Denied(say("Name {n} cannot be used: choose another", n=first_seat + refused.seat - 1)) from None


def _trade(flow: Flow, seat: int, give: list[int], take: list[int]) -> Move:
    if not give and len(take) == 1:
        return Steal(seat, green(take[0]))
    swap = Swap(seat, tuple(map(green, give)), tuple(map(green, take)))
    if flow.game.flips_due:
        raise Denied(say("Flip all the cards before a swap"))
    if sum(give) != sum(take):
        raise Denied(say("The sums differ"))
    return swap
