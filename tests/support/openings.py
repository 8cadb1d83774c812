"""Scripted games on an open table that have got as far as knowing whose place is whose."""

from tests.support.scripted_open_table import ANA, LUIS
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable

FOUR, OTHERS = "g1-01 g2-01 g3-01 g4-01", "g1-02 g2-02 g3-02 g6-02"
MASH = "mash-01 mash-02 mash-03 mash-04"


def played_on(table, turns, seats=(ANA, LUIS), first=20):
    """Turns of nothing but mash, beginning with the first of these seats, and the `first` copy number."""
    for turn in range(turns):
        table.flip(seats[turn % len(seats)], " ".join(f"mash-{first + 4 * turn + n}" for n in range(4)))
    return table


def rounds(ana="g1-01 g2-01 g3-01 g4-01", **options):
    """The places are known, and it is Ana's turn."""
    table = OpenTable("Ana, Luis", **options).flip(ANA, ana).flip(LUIS, "g1-02 g3-02 g5-02 g6-02")
    for first in (1, 9):
        table.flip(ANA, " ".join(f"mash-{first + n:02}" for n in range(4)))
        table.flip(LUIS, " ".join(f"mash-{first + 4 + n:02}" for n in range(4)))
    return table


def mid_game(ana, luis, **options):
    """Both have these rows, their places are settled, and it is Ana's turn."""
    table = OpenTable("Ana, Luis", **options)
    for turn in range(0, len(ana.split()), 4):
        table.flip(ANA, " ".join(ana.split()[turn : turn + 4])).flip(LUIS, " ".join(luis.split()[turn : turn + 4]))
    return played_on(table, 4)
