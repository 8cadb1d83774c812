"""Presses files that were written for release 1.0 (84f7459) confirm and undo as they did.

Every expected record is what that release wrote: this file passes there unchanged. A presses file knows only seconds,
so each script is tried with its presses early and late, when the companion has begun to ask, call or end the game.
"""

import pytest

from tests.support.table import MIDGAME, Table

SWAP, THEFT = "swap p2 g1-01+g3-01 for g4-01", "steal p2 g4-01"
FLIPS = ["flip g1-09", "flip g2-09", "flip g3-09", "flip mash-09"]
FOUR = "g1-09 g2-09 g3-09 mash-09"
LAST_TURN = MIDGAME + "fix p1 stack 3 g\nfix p1 stack 2 -\nfix p1 stack 1 -\nfix centre 1\nfix flips_due 1"


def moves_since(table, start):
    return [str(move) for move in table.flow.timeline.moves()[start:]]


@pytest.mark.parametrize("after", [0.5, 9])
@pytest.mark.parametrize(
    ("shown", "buttons", "moves"),
    [
        ("g1-01 g3-01 g4-01", "ok", [SWAP]),
        ("g1-01 g3-01 g4-01", "back", []),
        ("g4-01", "ok", [THEFT]),
        ("g4-01", "ok back back ok", []),
    ],
)
def test_an_offer_that_has_left_is_answered(shown, buttons, moves, after):
    table = Table(MIDGAME)
    start = len(table.flow.timeline.moves())
    assert moves_since(table.lay(shown).wait(1).take().wait(after).press(buttons).wait(11), start) == moves


@pytest.mark.parametrize("after", [0.5, 13, 19])
@pytest.mark.parametrize(("buttons", "moves"), [("ok", [*FLIPS, "end"]), ("back ok", FLIPS[:3])])
def test_after_the_flips_ok_ends_the_turn_and_back_undoes(buttons, moves, after):
    table = Table("flip g4 g5 g6 mash\nend")
    assert moves_since(table.one_by_one(FOUR).take().wait(after).press(buttons), 5) == moves


@pytest.mark.parametrize("after", [0.5, 2.5])
@pytest.mark.parametrize(
    ("shown", "buttons", "moves"),
    [
        ("", "ok", ["flip mash-09", "end"]),
        ("", "back ok", []),
        ("g4-01", "ok", ["flip mash-09", THEFT, "end"]),
        ("g4-01", "back", ["flip mash-09", "end"]),
    ],
)
def test_in_the_last_turn_of_a_game_that_is_decided(shown, buttons, moves, after):
    table = Table(LAST_TURN)
    start = len(table.flow.timeline.moves())
    table.lay("mash-09").wait(2.5).take()
    if shown:
        table.lay(shown).wait(1.2).take()
    assert moves_since(table.wait(after).press(buttons).wait(21), start) == moves
