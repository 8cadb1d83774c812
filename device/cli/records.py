"""Commands on records and saved games."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from device.dialogue.menus.history import wins
from device.errors import BadInput
from device.files.paths import data_folder
from device.files.text import name_of, read_text
from device.saves.store import Store
from device.screens.language import name_of as seat_name
from rules import advice, record
from rules.state import Game, as_json


def replay(arguments: Namespace) -> None:
    if _is_report(Path(arguments.record)):
        from device.cli.reports import replayed  # a record needs none of the companion

        game = replayed(Path(arguments.record))
    else:
        game = _read(arguments.record)
    print(json.dumps(as_json(game)) if arguments.json else "\n".join(described(game)))


def hint(arguments: Namespace) -> None:
    game = _read(arguments.record)
    moves = advice.hint(game)
    if arguments.json:
        print(json.dumps({"moves": [str(move) for move in moves]}))
    elif moves:
        print("# a series" if advice.makes_series(game, moves) else "# useful, though no series", *moves, sep="\n")
    else:
        print("# the game is over" if game.over else "# flip first" if game.flips_due else "# no good move")


def export(arguments: Namespace) -> None:
    folder = data_folder(arguments.data)
    with closing(Store(folder, writing=False)) as store:
        saved = store.load(arguments.game or store.number)
    if not saved:
        raise BadInput(f"{folder}: holds no {f'game {arguments.game}' if arguments.game else 'saved game'}")
    print(saved.timeline.as_record(), end="")


def history(arguments: Namespace) -> None:
    with closing(Store(data_folder(arguments.data), writing=False)) as store:
        games = store.history()
    won = [(seat_name(seat, "en"), count) for seat, count in wins(games)]
    if arguments.json:
        listed = [{"game": past.number} | as_json(past.game) for past in games]
        print(json.dumps({"games": listed, "wins": [{"name": name, "wins": count} for name, count in won]}))
        return
    for past in games:
        scores = ", ".join(f"{player.name} {player.mega_peas}" for player in past.game.players)
        print(f"Game {past.number}: {scores}. {_outcome(past.game) if past.game.over else 'Not finished.'}")
    print("Wins: " + ", ".join(f"{name} {count}" for name, count in won) if games else "No games yet.")


def described(game: Game) -> Iterator[str]:
    table = [["", *"123456", "mega-peas", "mash", "thieves", "bad luck", "to miss"]]
    for seat, player in enumerate(game.players, 1):
        counts = (player.mega_peas, player.mash, player.thieves, player.bad_luck, player.turns_to_miss)
        name = f"p{seat} {player.name}{' (left)' * player.left}"
        table.append([name, *(stack or "-" for stack in player.row), *map(str, counts)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    yield from ("  ".join(map(str.ljust, line, widths)).rstrip() for line in table)
    yield "Stacks read from bottom to top: g is green, r is red."
    if game.over:
        yield _outcome(game)
    else:
        unplaced = f" Not placed yet: {' '.join(game.unplaced)}." if game.unplaced else ""
        yield f"{game.on_turn.name} is on turn. Flips due: {game.flips_due}. Centre: {game.centre}.{unplaced}"


def _outcome(game: Game) -> str:
    names = [game.player(seat).name for seat in game.winners]
    return f"{names[0]} wins." if len(names) == 1 else f"{' and '.join(names)} share the win."


def _is_report(path: Path) -> bool:
    """By its name, or by its first bytes, since a messenger may rename it. A pipe is left unread."""
    with suppress(OSError):
        if path.suffix.lower() != ".zip" and path.is_file():
            with path.open("rb") as file:
                return file.read(4) == b"PK\3\4"
    return path.suffix.lower() == ".zip"


def _read(source: str) -> Game:
    try:
        return record.read(read_text(source)).end
    except record.BadRecord as error:
        raise BadInput(f"{name_of(source)}, {error}") from None
