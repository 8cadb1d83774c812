"""The hardest moments of a game, from which the gallery sets out. Those that only need cards are in `scenes.txt`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import product
from pathlib import Path
from typing import get_args, get_type_hints

from device.dialogue.actions import do, opening, redo, resume, start
from device.dialogue.inputs import Press, Surroundings
from device.dialogue.menus.checks import aiming, check_deck
from device.dialogue.menus.options import first_start
from device.dialogue.menus.phone import phone_page
from device.dialogue.state import Flow, Input
from device.dialogue.step import step
from device.preferences import Preferences
from device.table.account.news import Irregularity
from device.table.table import PastGame, Saved
from device.table.views import View
from rules import record
from rules.advice import Level
from rules.cards import Card, Face
from rules.notation import parse_card, parse_moves
from vision.mat import THUMBNAIL, Mat, Sight

_AGAIN = "with again\n"
_WORLD = Surroundings(
    sight=Sight(12, None, True, bytes(range(THUMBNAIL[0], 256, 3)) * THUMBNAIL[1], ((20, 10), (40, 25))),
    link="http://192.168.100.100:8037/?t=abcdefghijkmnpqrstuv",
    cameras=("pi", "/dev/video0"),
)
_IRREGULARITIES = [
    Irregularity(kind, seat, (Card(Face.G6),) * 5, 12)
    for kind in get_args(get_type_hints(Irregularity)["kind"])
    for seat in (0, 2)
]


@cache
def _blocks() -> list[list[str]]:
    text = (Path(__file__).parent / "scenes.txt").read_text(encoding="utf-8")
    return [block.splitlines() for block in text.split("\n\n")]


def _record(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if line.startswith("with "):
            yield from _record(next(block for block in _blocks() if line.replace("with", "name") in block))
        elif not line.startswith(("name ", "then")):
            yield line


def situations(names: str) -> Iterator[Flow]:
    yield from (Flow(), after(Flow(surroundings=_WORLD), first_start))
    sights = [Sight(), *(Sight(0, trouble) for trouble in ("dark", "bright", "blurred", "far"))]
    for sight, view in product(sights, get_args(View)):
        yield after(Flow(surroundings=Surroundings(sight=sight), preferences=Preferences("en", view=view)), aiming())
    for link, chosen in ((None, None), (None, True), ("", True)):
        yield after(
            Flow(surroundings=Surroundings(link=link), preferences=Preferences(phone=chosen)), opening(phone_page)
        )
    for irregularity in _IRREGULARITIES:
        flow = _playing(names, "")
        yield after(replace(flow, table=replace(flow.table, news=(irregularity,)), announcements=()), None)
    for block in _blocks():
        for moment in (line.removeprefix("then") for line in block if line.startswith("then")):
            yield reduce(_happened, map(str.strip, moment.split("|")), _playing(names, "\n".join(block)))
    for gap in ("fix p1 stack 2 g\n", "fix p1 stack 2 g\nfix p1 stack 1 gg\nfix p1 thieves 0\n"):
        yield replace(_playing(names, _AGAIN + gap), preferences=Preferences(series_alert=True))
    for lines in (_AGAIN, _AGAIN + "fix p1 thieves 0\nfix p1 stack 6 ggg\nfix centre 0\n"):  # with a badge
        yield replace(_playing(names, lines), surroundings=replace(_WORLD, faults=frozenset(["disk"])))
    sums = replace(_playing(names, _AGAIN), preferences=Preferences(sums=True))
    yield from (_happened(sums, cards) for cards in ("g4-01 g1-01 g3-01", "g4-01 g1-01"))
    yield _playing("Ana, Robot", "with robot\nfix p2 thieves 1\n", "clever")
    yield _playing("Ana, Robot", "with robot\nfix p2 bad_luck 1\n", "easy")
    yield after(sums, lambda flow: resume(flow, Saved(flow.timeline.undo())))
    yield after(sums, redo)
    yield after(after(sums, check_deck), Mat(unread=True))
    yield from (after(_happened(sums, "g4-01 g1-01 g3-01"), Press("ok")), _happened(sums, ">fix flips_due 0 / flip g1"))
    yield _happened(sums, ">leave p3 / badluck p3")
    broken = after(sums, replace(_WORLD, faults=frozenset(("camera", "blind", "bright", "disk", "button"))))
    yield from (broken, after(broken, _WORLD))


def _playing(names: str, lines: str, robot: Level | None = None) -> Flow:
    game = record.read("\n".join((f"players {names}", *_record(lines.splitlines()))))
    world = replace(_WORLD, history=(PastGame(1000, replace(game.end, over=True), False),))
    flow = start(Flow(surroundings=world), game.start, robot)
    for move in game.moves:
        flow = replace(do(flow, [move]), announcements=())
    return flow


def _happened(flow: Flow, happening: str) -> Flow:
    if happening.startswith(">"):
        moves = [move for line in happening[1:].split("/") for move in parse_moves(line)]
        return after(flow, lambda flow: do(flow, moves))
    if happening == "?":
        return after(flow, Mat(unread=True))
    seats = tuple(int(word[1]) for word in happening.split() if word[0] == "p")
    return after(flow, Mat(tuple(parse_card(word) for word in happening.split() if word[0] != "p"), seats=seats))


def after(flow: Flow, happening: Input, seconds: float = 0.7) -> Flow:
    return step(flow, happening, flow.now + seconds)[0]
