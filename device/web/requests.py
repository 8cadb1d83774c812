"""Carry out each request once, and only on the state that it was made on. All of this runs in the loop."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast, get_args

from device.app.loop import Loop
from device.dialogue import view
from device.dialogue.commands import BadCommand, Denied, action_for
from device.dialogue.inputs import Button, Command, Press
from device.dialogue.screen import Text, say
from device.dialogue.state import Action, Flow
from device.web.board import basis
from device.web.photos import Photos
from device.web.settings import choices

_REMEMBERED = 500  # requests; a repeat comes within seconds, and an older one would be stale anyway
_LONGEST_ID = 64
_ABOUT_THE_DEVICE = ("prefer", "aim", "forget_corners", "count_deck", "keep_deck", "stop_looking")
_ABOUT_THE_GAME = (
    *("start", "reopen", "undo", "redo", "enter", "fix", "count", "turn", "end", "finish", "leave"),
    *("badluck", "trade", "rename", "remove", "give", "take_over"),
)


@dataclass(frozen=True)
class Outcome:
    status: int = 200
    why: Text | None = None


_STALE = Outcome(409, say("The game has changed meanwhile. This is how it stands now."))


class Requests:
    def __init__(self, loop: Loop, photos: Photos, elsewhere: Callable[[dict[str, Any]], bool]) -> None:
        """`elsewhere` hears of every wish first, and says whether it has dealt with it."""
        self._loop, self._companion, self._elsewhere = loop, loop.companion, elsewhere
        self._photos = photos
        self._done: deque[str] = deque(maxlen=_REMEMBERED)

    def grant(self, wish: Any) -> Outcome:
        """A wish without `id` and `basis` is taken as new and up to date."""
        if not isinstance(wish, dict) or not isinstance(wish.get("basis", {}), dict):
            raise BadCommand("not something that the companion does")
        if not isinstance(name := wish.get("id", ""), str) or len(name) > _LONGEST_ID:
            raise BadCommand(f"an id is a text of at most {_LONGEST_ID} characters")
        if name in self._done:
            return Outcome()
        try:
            outcome = self._carry_out(wish)
        except Denied as denied:
            return Outcome(422, denied.why)
        if name and outcome == Outcome():
            self._done.append(name)
        return outcome

    def _carry_out(self, asked: dict[str, Any]) -> Outcome:
        flow, now, handle = self._companion.flow, self._loop.clock(), self._companion.handle
        current, do = basis(flow, self._companion.store.number), asked.get("do")
        differs = {key for key, value in asked.get("basis", current).items() if value != current.get(key)}
        if self._elsewhere(asked):
            handle(None, now)
        elif do == "press" and (button := asked.get("button")) in get_args(Button):
            if "game" in differs or (differs and button in ("ok", "back")):
                return _STALE
            if view.asleep(flow):  # the page was not, so this press is not merely to wake it
                handle(Command("wake"), now)
            # If cards have changed the question since the page showed it, the press belongs to the old one.
            late = asked.get("asked", flow.prompt_number) != flow.prompt_number
            handle(Press(cast(Button, button), prompt=-1 if late else None), now)
        elif do in _ABOUT_THE_GAME and differs - {"prompt"}:
            return _STALE
        else:
            command = self._command(asked, flow)
            action = action_for(command, flow)
            if do in _ABOUT_THE_GAME and "id" in asked:
                _try_out(action, flow)
            handle(command, now)
        return Outcome()

    def _command(self, asked: dict[str, Any], flow: Flow) -> Command:
        match asked:
            case {"do": "take_over", "photo": name}:
                return self._photos.taking_over(name, flow)
            case {"do": "reopen", "number": int(number)} if number > self._companion.store.last_game:
                raise BadCommand("there is no such game")
            case {"do": "prefer", "key": key, "value": value}:
                options = choice.options if (choice := choices(flow).get(str(key))) else ()
                if not any(value == option and type(value) is type(option) for option in options):
                    raise BadCommand(f"not a value of {key}")
        if asked.get("do") not in _ABOUT_THE_DEVICE + _ABOUT_THE_GAME or asked["do"] == "take_over":
            raise BadCommand("not something that the companion does")
        return Command(asked["do"], {key: value for key, value in asked.items() if key not in ("do", "id", "basis")})


def _try_out(action: Action, flow: Flow) -> None:
    """A refusal belongs on the page that asked, and not in the middle of the children's game."""
    after = action(flow)
    if after.timeline is flow.timeline and after.announcements is not flow.announcements:
        raise Denied(after.announcements[0].screen.title or say("The rules do not allow that now"))
