"""Past games, and their records."""

from dataclasses import replace
from typing import Any

from device.dialogue.menus.history import wins
from device.dialogue.screen import say, say_count
from device.dialogue.state import Flow, seat_in
from device.dialogue.wording import winner_screen
from device.screens.language import name_of
from device.table.history import PastGame
from device.table.timeline import Timeline
from device.table.views import table_for
from device.web.words import Wording
from rules import record


def past_games(history: tuple[PastGame, ...], words: Wording, most: int | None) -> dict[str, Any]:
    return {
        "wins": [
            words.seat(seat) | {"text": words(say_count("{n} win", "{n} wins", count))}
            for seat, count in wins(history)[:most]
        ],
        "games": [_game(past, words) for past in history[:most]],
        "more": most is not None and len(history) > most,
    }


def _game(past: PastGame, words: Wording) -> dict[str, Any]:
    game = past.game
    result, why = say("Not finished"), say_count("{n} card left", "{n} cards left", game.centre)
    if game.over:
        won = winner_screen(Flow(table_for(Timeline.of(game, "easy" if past.robot else None))))
        result, why = won.title or result, won.note or why
    return {
        "number": past.number,
        "title": words(say("Game {n}", n=past.number)),
        "over": game.over,
        "result": words(result),
        "why": words(why),
        "players": [
            words.seat(seat_in(game, seat, past.robot))
            | {"mega_peas": game.player(seat).mega_peas, "mash": game.player(seat).mash, "won": seat in game.winners}
            for seat in game.seats
        ],
    }


def as_record(timeline: Timeline, language: str) -> str:
    """Players who gave no name go by their animals, as they do on the page."""
    start = timeline.steps[0].game
    names = [name_of(seat_in(start, seat, timeline.robot is not None), language) for seat in start.seats]
    if len({name.casefold() for name in names}) == len(names):
        players = (replace(player, name=name) for player, name in zip(start.players, names, strict=True))
        start = replace(start, players=tuple(players))
    return record.write(start, timeline.moves())
