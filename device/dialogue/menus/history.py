"""Past games, and each player's wins."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from device.dialogue.effects import Reopen
from device.dialogue.screen import Icon, Keys, Screen, Seat, say, say_count, strip
from device.dialogue.state import Flow, Prompt, seat_in
from device.dialogue.wording import BROWSE, MORE, named, scores
from device.table.table import PastGame

_MOST_LISTED = 30  # more than anyone will press through


def wins(history: Iterable[PastGame]) -> list[tuple[Seat, int]]:
    """Most first. A named player is the same in any seat and letter case; the others go by their picture."""
    seats: dict[object, Seat] = {}
    counts: Counter[object] = Counter()
    for past in history:
        for number in past.game.seats:
            seat = seat_in(past.game, number, past.robot)
            key = seat.name.casefold() or seat
            seats.setdefault(key, seat)
            counts[key] += number in past.game.winners
    return [(seats[key], count) for key, count in counts.most_common()]


def history_page(flow: Flow) -> list[Prompt]:
    history, prompts = flow.surroundings.history, []
    for seat, count in wins(history)[:_MOST_LISTED]:
        note = say_count("{n} win", "{n} wins", count)
        prompts.append(Prompt(Screen(seat, named(seat), strip(Icon("cup"), f"×{count}"), note, BROWSE)))
    for past in history[:_MOST_LISTED]:
        keys = Keys(say("open"), say("back"), MORE)
        screen = Screen(None, say("Game {n}", n=past.number), scores(past.game, past.robot), keys=keys)
        prompts.append(Prompt(screen, partial(Flow.causing, effect=Reopen(past.number))))
    return prompts or [Prompt(Screen(Icon("cup"), say("No games yet"), keys=Keys(back=say("back"))))]
