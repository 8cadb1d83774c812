"""The hardest moments of a game, from which the gallery sets out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import get_args

from device.dialogue.actions import do, opening, redo, resume, start
from device.dialogue.inputs import Press, Surroundings
from device.dialogue.menus.checks import aiming, check_deck
from device.dialogue.menus.options import first_start
from device.dialogue.menus.phone import phone_page
from device.dialogue.state import Flow, Input
from device.dialogue.step import step
from device.preferences import Preferences
from device.table import news
from device.table.table import PastGame, Saved
from device.table.views import View
from rules import record
from rules.advice import Level
from rules.cards import Card, Face
from rules.notation import parse_card, parse_moves
from vision.mat import THUMBNAIL, Mat, Sight

_TALL = "g" * 14 + "r" + "g" * 15
_ROWS = "flip g1-01 g3-01 g3-02 badluck-01\nend\nflip g4-01 g2-01 r2-01 g5-01\nend\nflip g6-01 mash-01 g1-02 g1-03\n"
_AGAIN = _ROWS + "fix turn 1\nfix flips_due 4\nflip thief-01 g5-02 mash-02 r6-01\n"
_TALLEST = "fix p1 stack 6 -\n" + "".join(
    f"fix p{seat} stack {value} {_TALL}\n" for seat in (1, 2) for value in range(seat, 5 + seat)
)
_WORLD = Surroundings(
    sight=Sight(12, None, True, bytes(range(THUMBNAIL[0], 256, 3)) * THUMBNAIL[1], ((20, 10), (40, 25))),
    link="http://192.168.100.100:8037/?t=abcdefghijkmnpqrstuv",
    cameras=("pi", "/dev/video0"),
)

_SERIES = (
    "flip g1-01 g2-01 g3-01 mash\nend\nflip g1 g1 g1 g1\nfix turn 1\nfix flips_due 4\nflip g4-01 g5-01 g6-01 mash\n"
)
_ALMOST = "fix p1 stack 3 g\nfix p1 stack 5 g\nfix p1 stack 6 g\n"
_FIXES = ("fix p1 stack 2 g", "fix p1 mash 3", "fix turn 2", "fix flips_due 0", "fix flips_due 9", "fix centre 7")

_FINDINGS: tuple[news.Finding, ...] = (
    *(news.Owed(2, 12), news.Protected(2, Card(Face.R6)), news.ThiefKept(1), news.Uncashed(1, 1)),
    *(news.GoesBack((Card(Face.G6),) * 5, seat) for seat in (0, 2)),
    *(news.PrintedTwice(Card(Face.G1)), news.WhoseRow(), news.OutOfPicture(2), news.ShowMash()),
)

# A record, then what happens, in steps between bars: what lies on the mat, with p2 for a seat card; `?` for a
# sticker that cannot be read; or lines of the record after `>`.
_SCENES: list[tuple[str, list[str]]] = [
    ("", ["", "g1-01 r3-01 bonus-01", "g2-01 g2-02 g2-03 g2-04 g2-05", "bonus-02 bonus-03 bonus-04", "?"]),
    ("flip g1-01 g2\n", ["g1-01", *(f">{fix}" for fix in _FIXES)]),
    ("", ["g1-01 g1-02 g1-03 g1-04|g1-01 g1-02 g1-03 g1-04 g1-05|g1-01 g1-02 g1-03 g1-04|"]),
    ("", ["g1-01 g1-02 g1-03 badluck-01|", "g1-01 g1-02 g1-03 thief-01|"]),
    (_ALMOST, ["g1-01 g2-01 mash-01||g4-01|g4-01 g5-01"]),
    (_AGAIN + "badluck p2\n", [""]),
    ("deck 4\nflip g1 g1 g1\n", [""]),
    (_ROWS + "end\nflip mash\n", ["g1-01"]),
    (_SERIES, ["g5-01", "p1 g5-01"]),
    (_AGAIN, ["p3 mash-02 g1-01 g3-01 g3-02 r6-01", "p3 mash-01"]),
    (_AGAIN + "fix p1 bad_luck 0\n", ["g6-01 g5-02 g1-01|g6-01 g5-02 g1-01||g5-02 g5-01|g5-02 g5-01||mash-09"]),
    (_AGAIN, ["", "g4-01", "g2-01", "g4-01 g1-01", "g4-01 g1-01 g3-01", "g4-01 g6-01 g1-01", "badluck-01"]),
    (_AGAIN, ["r6-01 g2-09", ">steal p2 4", ">badluck p2\nend", ">swap p2 1+3 for 4", ">leave p3"]),
    (_AGAIN + "fix p2 stack 4 -\nfix p3 stack 4 g\nfix p3 stack 6 -\n", ["g4-01", "g6-01"]),
    (_AGAIN + "fix p1 thieves 0\nfix p1 bad_luck 0\n", ["g4-01", "badluck-01", ">steal p2 4", ">steal p1 4"]),
    (_AGAIN + "fix p1 stack 2 g\nfix p3 mega_peas 12\n", [">steal p2 4", ">steal p2 3", ">fix centre 0"]),
    (_AGAIN + "fix centre 0\n", ["g2-09", ">fix p1 mash 21\nend", ">fix p2 mash 1\nend", ">fix p2 mega_peas 14\nend"]),
    (_AGAIN + "fix centre 0\nend\n", ["", "g2-09"]),
    (_AGAIN + _TALLEST + "fix p2 turns_to_miss 5\nfix p1 mega_peas 14\nfix p1 mash 21\nend\n", [""]),
    (_AGAIN + _TALLEST, ["", f">swap p2 {'+'.join('1122334455' * 3)} for {'+'.join('6' * 15)}"]),
    (_AGAIN, ["p2 badluck-01"]),
    ("series row\n" + _AGAIN + "fix p1 stack 2 g\n", [">steal p2 4"]),
    (_AGAIN + "fix p1 mega_peas 2\nfix p2 mega_peas 2\nfix centre 0\n", [">end"]),
    (_AGAIN + "fix p1 thieves 0\nfix p1 stack 6 ggg\nfix centre 0\n", [""]),
    ("flip g1 g1 g1 g1\nend\nflip g2 r3 r4 r5\n", [""]),
]


def situations(names: str) -> Iterator[Flow]:
    yield from (Flow(), after(Flow(surroundings=_WORLD), first_start))
    sights = [
        Sight(0, "dark"),
        Sight(0, "blurred"),
        Sight(0, "far"),
        Sight(),
        Sight(0, "bright"),
    ]
    for sight, view in product(sights, get_args(View)):
        yield after(Flow(surroundings=Surroundings(sight=sight), preferences=Preferences("en", view=view)), aiming())
    for link, chosen in ((None, None), (None, True), ("", True)):
        yield after(
            Flow(surroundings=Surroundings(link=link), preferences=Preferences(phone=chosen)), opening(phone_page)
        )
    for finding in _FINDINGS:
        flow = _playing(names, "")
        yield after(replace(flow, table=replace(flow.table, news=(finding,)), announcements=()), None)
    for lines, happenings in _SCENES:
        for happening in happenings:
            yield _happened(_playing(names, lines), happening)
    for gap in ("fix p1 stack 2 g\n", "fix p1 stack 2 g\nfix p1 stack 1 gg\nfix p1 thieves 0\n"):
        yield replace(_playing(names, _AGAIN + gap), preferences=Preferences(series_alert=True))
    for lines in (_AGAIN, _AGAIN + "fix p1 thieves 0\nfix p1 stack 6 ggg\nfix centre 0\n"):  # with a badge
        yield replace(_playing(names, lines), surroundings=replace(_WORLD, faults=frozenset(["disk"])))
    sums = replace(_playing(names, _AGAIN), preferences=Preferences(sums=True))
    yield from (_happened(sums, cards) for cards in ("g4-01 g1-01 g3-01", "g4-01 g1-01"))
    yield _playing("Ana, Robot", _SCENES[-1][0] + "fix p2 thieves 1\n", "clever")
    yield _playing("Ana, Robot", _SCENES[-1][0] + "fix p2 bad_luck 1\n", "easy")
    yield after(sums, lambda flow: resume(flow, Saved(flow.timeline.undo())))
    yield after(sums, redo)
    yield after(after(sums, check_deck), Mat(unread=True))
    yield from (after(_happened(sums, "g4-01 g1-01 g3-01"), Press("ok")), _happened(sums, ">fix flips_due 0\nflip g1"))
    yield _happened(sums, ">leave p3\nbadluck p3")
    broken = after(sums, replace(_WORLD, faults=frozenset(("camera", "blind", "bright", "disk", "button"))))
    yield from (broken, after(broken, _WORLD))


def _playing(names: str, lines: str, robot: Level | None = None) -> Flow:
    game = record.read(f"players {names}\n{lines}")
    world = replace(_WORLD, history=(PastGame(1000, replace(game.end, over=True), False),))
    flow = start(Flow(surroundings=world), game.start, robot)
    for move in game.moves:
        flow = replace(do(flow, [move]), announcements=())
    return flow


def _happened(flow: Flow, happening: str) -> Flow:
    first, bar, rest = happening.partition("|")
    if bar:
        return _happened(_happened(flow, first), rest)
    if happening.startswith(">"):
        moves = [move for line in happening[1:].splitlines() for move in parse_moves(line)]
        return after(flow, lambda flow: do(flow, moves))
    if happening == "?":
        return after(flow, Mat(unread=True))
    seats = tuple(int(word[1]) for word in happening.split() if word[0] == "p")
    return after(flow, Mat(tuple(parse_card(word) for word in happening.split() if word[0] != "p"), seats=seats))


def after(flow: Flow, happening: Input, seconds: float = 0.7) -> Flow:
    return step(flow, happening, flow.now + seconds)[0]
