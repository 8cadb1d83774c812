"""How one state of a game differs from another, as the page lists it before an edit or a photo is taken over."""

from collections.abc import Iterator
from typing import Any, get_args

from device.dialogue.corrections import on_their_way
from rules.cards import VALUES
from rules.moves import PlayerCount
from rules.state import Game


def differences(before: Game, after: Game) -> list[dict[str, Any]]:
    """`what` is a stack's value, with its faces as `was` and `now`, or a count's name. Seat 0 is the table."""
    return [
        {"seat": seat, "what": what, "was": was, "now": now}
        for (seat, what, was), (_, _, now) in zip(_facts(before), _facts(after), strict=True)
        if was != now
    ]


def _facts(game: Game) -> Iterator[tuple[int, int | str, Any]]:
    for seat, player in enumerate(game.players, 1):
        for value, stack in zip(VALUES, player.row, strict=True):
            yield seat, value, [f"{colour}{value}" for colour in stack + on_their_way(game, seat, value)]
        yield from ((seat, count, getattr(player, count)) for count in get_args(PlayerCount))
    yield 0, "centre", game.centre
    yield 0, "turn", [] if game.over else [game.turn]
    yield 0, "winners", list(game.winners)
