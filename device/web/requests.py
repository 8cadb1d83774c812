"""Carry out each request of the page once, and only on the state that it was made on. All of this runs in the loop."""

from collections import deque
from collections.abc import Callable
from typing import Any, get_args

from device.app.loop import Loop
from device.dialogue import foreground
from device.dialogue.commands import BadCommand, Denied, action_for
from device.dialogue.inputs import Button, Command, Press
from device.dialogue.menus.items import settings_of
from device.dialogue.screen import say
from device.dialogue.state import Flow
from device.web.board import basis
from device.web.onlookers import Onlookers
from device.web.table_check import TableCheck

_REMEMBERED = 500  # requests; a repeat comes within seconds, and an older one would be stale anyway
_LONGEST_ID = 64
# The commands that a page may send. Only those about the game can be stale.
_ABOUT_THE_DEVICE = ("prefer", "aim", "forget_corners", "count_deck", "keep_deck", "stop_looking", "play_on", "wake")
_ABOUT_THE_GAME = (
    *("start", "reopen", "undo", "redo", "enter", "fix", "count", "turn", "end", "finish", "leave"),
    *("badluck", "trade", "rename", "remove", "give", "take_over", "hint"),
)


class Stale(Denied):
    def __init__(self) -> None:
        super().__init__(say("The game has changed meanwhile. This is how it stands now."))


class Requests:
    def __init__(self, loop: Loop, elsewhere: Callable[[dict[str, Any]], bool]) -> None:
        """`elsewhere` hears of every request first, and says whether it has dealt with it."""
        self._loop, self._companion, self._elsewhere = loop, loop.companion, elsewhere
        self.table_check, self.onlookers = TableCheck(), Onlookers(loop)
        self._done: deque[str] = deque(maxlen=_REMEMBERED)

    def grant(self, asked: Any) -> None:
        """One without `id` and `basis` is taken as new and up to date. May raise `Denied` or `BadCommand`."""
        if not isinstance(asked, dict) or not isinstance(asked.get("basis", {}), dict):
            raise BadCommand("not something that the companion does")
        if not isinstance(name := asked.get("id", ""), str) or len(name) > _LONGEST_ID:
            raise BadCommand(f"an id is a text of at most {_LONGEST_ID} characters")
        if name not in self._done:
            self._carry_out(asked)
            self._done += [name] if name else []

    def try_out(self, asked: Any, flow: Flow) -> Flow:
        """What a request would lead to. It changes nothing, so any thread may ask. May raise `Denied`.

        A refusal belongs on the page that asked, and not in the middle of the children's game.
        """
        after = action_for(self._command(asked, flow), flow)(flow)
        if after.timeline is flow.timeline and after.announcements is not flow.announcements:
            raise Denied(after.announcements[0].screen.title or say("The rules do not allow that now"))
        return after

    def _carry_out(self, asked: dict[str, Any]) -> None:
        table, now, handle = self._companion.flow.table, self._loop.clock(), self._companion.handle
        if (do := asked.get("do")) in _ABOUT_THE_GAME and table.with_all_written() is not table:
            handle(Command("wake"), now)  # any command has those moves written, and the page has not shown them
        flow = self._companion.flow
        current = basis(flow, self._companion.store.number)
        differs = {key for key, value in asked.get("basis", current).items() if value != current.get(key)}
        phone = str(asked.get("phone", ""))
        if self._elsewhere(asked):
            handle(None, now)
        elif do == "press" and asked.get("button") in get_args(Button):
            if "game" in differs or (differs and asked["button"] in ("ok", "back")):
                raise Stale
            if foreground.asleep(flow):  # the page was not, so this press is not merely to wake it
                handle(Command("wake"), now)
            # If cards have changed the question since the page showed it, the press belongs to the old one.
            late = asked.get("asked", flow.prompt_number) != flow.prompt_number
            handle(Press(asked["button"], prompt=-1 if late else None), now)
        elif do in _ABOUT_THE_GAME and differs - {"prompt"}:
            raise Stale
        elif do != "stop_looking" or self.onlookers.leave(phone):
            action_for(command := self._command(asked, flow), flow)  # which raises for nonsense
            if do in _ABOUT_THE_GAME and "id" in asked:
                self.try_out(asked, flow)
            handle(command, now)
            if do in ("aim", "count_deck"):
                self.onlookers.begin(phone, now)

    def _command(self, asked: Any, flow: Flow) -> Command:
        match asked:
            case {"do": "take_over"}:
                return self.table_check.command_to_take_over(asked.get("photo"), flow)
            case {"do": "reopen", "number": int(number)} if number > self._companion.store.last_game:
                raise BadCommand("there is no such game")
            case {"do": "prefer", "key": key, "value": value} if not (
                (setting := settings_of(flow).get(str(key))) and setting.allows(value)
            ):
                raise BadCommand(f"not a value of {key}")
            case {"do": do, **details} if do in _ABOUT_THE_DEVICE + _ABOUT_THE_GAME:
                return Command(do, {str(key): value for key, value in details.items() if key not in ("id", "basis")})
        raise BadCommand("not something that the companion does")
