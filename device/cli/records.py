"""Commands on a record or a report: `replay` and `hint`."""

import json
import logging
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from device.errors import BadInput
from device.files.text import read_text, source_name
from rules import advice, record
from rules.state import Game, as_json

log = logging.getLogger(__name__)


def replay(arguments: Namespace) -> None:
    game = _replayed(path) if _is_report(path := Path(arguments.record)) else _read(arguments.record)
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
        yield outcome(game)
    else:
        unplaced = f" Not placed yet: {' '.join(game.unplaced)}." if game.unplaced else ""
        yield f"{game.on_turn.name} is on turn. Flips due: {game.flips_due}. Centre: {game.centre}.{unplaced}"


def outcome(game: Game) -> str:
    names = [game.player(seat).name for seat in game.winners]
    return f"{names[0]} wins." if len(names) == 1 else f"{' and '.join(names)} share the win."


def _is_report(path: Path) -> bool:
    """By its name, or by its first bytes, since a messenger may rename it. A pipe is left unread."""
    with suppress(OSError):
        if path.suffix.lower() != ".zip" and path.is_file():
            with path.open("rb") as file:
                return file.read(4) == b"PK\3\4"
    return path.suffix.lower() == ".zip"


def _replayed(path: Path) -> Game:
    from device.logbook.report_reading import replay_report  # a record needs none of the companion

    replayed = replay_report(path)
    if replayed.stand_ins:
        log.warning("%s: some inputs were not kept, so the saved game stood in for them", path)
    if not replayed.same:
        log.warning("%s: this version ends in another state than the one that was reported", path)
    return replayed.timeline.now.game


def _read(source: str) -> Game:
    try:
        return record.read(read_text(source)).end
    except record.BadRecord as error:
        raise BadInput(f"{source_name(source)}, {error}") from None
