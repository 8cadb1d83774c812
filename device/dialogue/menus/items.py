"""The parts that pages are made of."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from device.dialogue.actions import back, opening, then
from device.dialogue.screen import Icon, Screen, Symbol, Text, say, strip
from device.dialogue.state import Action, Flow, Page, Prompt
from device.dialogue.wording import CHOOSE, YES_NO, named
from device.preferences import Setting, offered


def item(icon: str, title: Text, ok: Action) -> Prompt:
    return Prompt(Screen(Icon(icon), title, keys=CHOOSE), ok)


def confirming(icon: str, title: Text, ok: Action) -> Action:
    return opening(lambda _: [Prompt(Screen(Icon(icon), title, keys=YES_NO), ok)])


def seat_page(title: Text, seats: Iterable[int], ok: Callable[[int], Action]) -> Page:
    numbers = tuple(seats)

    def page(flow: Flow) -> list[Prompt]:
        return [
            Prompt(Screen(None, title, strip(seat), named(seat), CHOOSE), ok(seat.number))
            for seat in map(flow.seat, numbers)
        ]

    return page


def choosing_seat(title: Text, seats: Iterable[int], ok: Callable[[int], Action]) -> Action:
    return opening(seat_page(title, seats, ok))


def picking_number(picture: Symbol, title: Text, numbers: range, first: int, ok: Callable[[int], Action]) -> Action:
    """Left and right count down and up, from `first`."""

    @cache  # there may be a thousand, so they are made once, and only if the picker is opened
    def prompts() -> list[Prompt]:
        return [Prompt(Screen(None, title, strip(picture, str(n)), keys=CHOOSE), ok(n)) for n in numbers]

    return opening(lambda _: prompts(), index=numbers.index(first) if first in numbers else 0)


def settings_of(flow: Flow) -> dict[str, Setting]:
    seats = map(flow.seat, flow.game.seats if flow.started else ())
    players = {flow.game.player(seat.number).name: seat for seat in seats if not seat.robot}
    return offered(flow.preferences, flow.surroundings, players)


def choose(flow: Flow, key: str, value: Any) -> Flow:
    return replace(flow, preferences=flow.preferences.with_choice(key, value))


def choosing(key: str, value: Any, afterwards: Action) -> Action:
    """Change a setting, after its question if it has one."""

    def action(flow: Flow) -> Flow:
        setting, change = settings_of(flow)[key], partial(choose, key=key, value=value)
        if setting.question and value != setting.value:
            return confirming(setting.icon, say(setting.question, n=value), then(change, back, afterwards))(flow)
        return afterwards(change(flow))

    return action
