"""Past games: their list, and the record and the recap of each."""

from itertools import pairwise
from typing import Any

from device.dialogue.menus.history import wins
from device.dialogue.screen import Text, say, say_count
from device.dialogue.state import Flow, seat_in
from device.dialogue.wording import winner_screen
from device.screens.language import name_of
from device.table.account.timeline import Timeline
from device.table.table import PastGame
from device.table.views import table_for
from device.web.move_list import listed_moves
from device.web.words import Translator
from rules.moves import End


def past_games(history: tuple[PastGame, ...], words: Translator, most: int | None) -> dict[str, Any]:
    return {
        "wins": [
            words.seat(seat) | {"text": words(say_count("{n} win", "{n} wins", count))}
            for seat, count in wins(history)[:most]
        ],
        "games": [_game(past, words) for past in history[:most]],
        "more": most is not None and len(history) > most,
    }


def _game(past: PastGame, words: Translator) -> dict[str, Any]:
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
    distinct = len({name.casefold() for name in names}) == len(names)
    return (timeline.named(names) if distinct else timeline).as_record()


def recap(flow: Flow, words: Translator) -> dict[str, Any]:
    """Each player's mega-peas by how far the game had got, all moves, and what decided it."""
    timeline, path = flow.timeline, flow.timeline.path()
    games = [position.game for position in timeline.line]

    def peas(seat: int) -> list[dict[str, Any]]:
        won: list[dict[str, Any]] = []
        for n, (old, new) in enumerate(pairwise(game.player(seat).mega_peas for game in games)):
            won = won[:new] + [{"step": path[n], "at": round((n + 1) / len(path), 3)}] * (new - old)
        return won

    return {
        "players": [words.seat(flow.seat(seat)) | {"peas": peas(seat)} for seat in flow.game.seats],
        "moves": listed_moves(flow, words)[::-1],
        "decided": words(_what_decided(flow)),
    }


def _what_decided(flow: Flow) -> Text | None:
    game, line = flow.game, flow.timeline.line
    if len(game.winners) != 1:
        return say("Same peas, same mash") if game.over else None
    (seat,) = game.winners
    name, others = flow.seat(seat), [other for other in game.seats if other != seat]
    if level := [
        game.player(other).mash for other in others if game.player(other).mega_peas == game.player(seat).mega_peas
    ]:
        mash = game.player(seat).mash
        return say("The mega-peas were level, and {name} had more mash: {a} to {b}.", name=name, a=mash, b=max(level))
    leads = [
        all(one.game.player(seat).mega_peas > one.game.player(other).mega_peas for other in others) for one in line
    ]
    since = len(leads) - leads[::-1].index(False)
    turns = [isinstance(position.move, End) for position in line]
    return say("{name} took the lead for good in turn {a} of {b}.", name=name, a=sum(turns[:since]) + 1, b=sum(turns))
