"""Commands on saved games: `history`, `export` and `report`. None of them changes the saves."""

import json
from argparse import Namespace
from contextlib import closing

from device.cli.records import outcome
from device.dialogue.menus.history import wins
from device.errors import BadInput
from device.files.paths import data_folder
from device.files.writing import write_whole
from device.saves.store import Store
from device.screens.language import name_of
from rules.state import as_json


def history(arguments: Namespace) -> None:
    with closing(Store(data_folder(arguments.data), writing=False)) as store:
        games = store.history()
    won = [(name_of(seat, "en"), count) for seat, count in wins(games)]
    if arguments.json:
        listed = [{"game": past.number} | as_json(past.game) for past in games]
        print(json.dumps({"games": listed, "wins": [{"name": name, "wins": count} for name, count in won]}))
        return
    for past in games:
        scores = ", ".join(f"{player.name} {player.mega_peas}" for player in past.game.players)
        print(f"Game {past.number}: {scores}. {outcome(past.game) if past.game.over else 'Not finished.'}")
    print("Wins: " + ", ".join(f"{name} {count}" for name, count in won) if games else "No games yet.")


def export(arguments: Namespace) -> None:
    with closing(Store(data_folder(arguments.data), writing=False)) as store:
        if not (saved := store.load(arguments.game or store.number)):
            raise _no_such_game(arguments)
    print(saved.timeline.as_record(), end="")


def report(arguments: Namespace) -> None:
    from device.cli.doctor import results  # these are slow to import
    from device.logbook.report_writing import make_report

    with closing(Store(data_folder(arguments.data), writing=False)) as store:
        checks = map(str, results(arguments, asking=False))
        if not (packed := make_report(store, arguments.game or store.number, checks, arguments.remark)):
            raise _no_such_game(arguments)
    write_whole(arguments.zip, packed)


def _no_such_game(arguments: Namespace) -> BadInput:
    wanted = f"game {arguments.game}" if arguments.game else "saved game"
    return BadInput(f"{data_folder(arguments.data)}: holds no {wanted}")
