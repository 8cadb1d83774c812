"""A whole game as text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.engine import play
from rules.moves import FixSeries, Move
from rules.names import parse_names, write_names
from rules.notation import Unreadable, parse_moves, parse_number, parse_series, split_words
from rules.refusal import Refused
from rules.state import FULL_DECK, Game, new_game, unnamed

MOST_MOVES = 20_000  # a game has about 200
_WRITTEN_HEAD = re.compile(r"format [12]\nplayers (?![=:] ).*\ndeck [0-9]+\nseries (top|row)(\n|$)")


class BadRecord(Exception):
    """Its `__cause__` is `Unreadable` or `Refused`."""

    def __init__(self, line: int, cause: Exception) -> None:
        super().__init__(f"line {line}: {'against the rules: ' if isinstance(cause, Refused) else ''}{cause}")


@dataclass(frozen=True)
class Record:
    start: Game
    moves: tuple[Move, ...]
    end: Game


def write(start: Game, moves: Sequence[Move]) -> str:
    """Format 2 adds only `fix series`. A record without that line stays at 1, so that earlier releases read it."""
    version = 2 if any(isinstance(move, FixSeries) for move in moves) else 1
    names = write_names([player.name for player in start.players])
    head = [f"format {version}", f"players {names}", f"deck {start.deck}", f"series {start.series}"]
    return "".join(f"{line}\n" for line in (*head, *moves))


def read(text: str) -> Record:
    """Check a record against the notation and the rules."""
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
    # The first release exported a name such as `Tom y Eva` without quotes, under just this heading.
    if not _WRITTEN_HEAD.match("\n".join(line.strip().lower() for line in lines if split_words(line))):
        return _read(lines, as_written=False)
    try:
        return _read(lines, as_written=True)
    except BadRecord:
        with suppress(BadRecord):
            return _read(lines, as_written=False)
        raise


def _read(lines: list[str], as_written: bool) -> Record:
    head: dict[str, str] = {}
    games: list[Game] = []
    moves: list[Move] = []
    made = 0
    for number, line in enumerate(lines, 1):
        try:
            if not line or not (words := split_words(line)):
                continue
            if words[0] in ("format", "players", "deck", "series"):
                if made or words[0] in head:
                    raise Unreadable(f"`{words[0]}` may stand only once, before the first move")
                rest = re.sub(r"^[\s,;:=]*", "", line)[len(words[0]) :]
                head[words[0]] = rest if words[0] == "players" else " ".join(words[1:])
                games = [_start(head, as_written)]
            elif words == ["undo"]:
                if not moves:
                    raise Unreadable("there is no move to undo")
                del games[-1], moves[-1]
            else:
                for move in parse_moves(line):
                    if "players" not in head:
                        raise Unreadable("a line such as `players Ana, Luis` must come before the moves")
                    if (made := made + 1) > MOST_MOVES:
                        raise Unreadable(f"a record may hold at most {MOST_MOVES} moves")
                    games.append(play(games[-1], move))
                    moves.append(move)
        except (Unreadable, Refused) as cause:
            raise BadRecord(number, cause) from cause
    if "players" not in head:
        absent = Unreadable("the record is empty of players: it needs a line such as `players Ana, Luis`")
        raise BadRecord(1, absent) from absent
    return Record(games[0], tuple(moves), games[-1])


def _start(head: dict[str, str], as_written: bool) -> Game:
    """The game that the heading lines so far describe, so that a bad one is named at once."""
    if parse_number(head.get("format", "1")) not in (1, 2):
        raise Unreadable(f"this version reads formats 1 and 2, not format {head['format']}")
    series = parse_series(head.get("series", "top"))
    names = parse_names(head["players"], as_written=as_written) if "players" in head else unnamed(2)
    return new_game(names, parse_number(head.get("deck", str(FULL_DECK))), series, stored=as_written)
