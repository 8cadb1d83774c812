"""The open table learns from the first series whether the family takes the tops or the whole row."""

import pytest

from device.dialogue.actions import start
from rules import record
from rules.state import new_game
from tests.support.openings import played_on
from tests.support.scripted_open_table import ANA, LUIS
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable

LOWER, TOPS = "g1-01 g3-01", "g1-02 g2-01 g3-02 g4-01 g5-01 g6-01"


def full_row(set_to, **options):
    """Ana has just laid her series, with two 1s and two 3s. Luis has a 4."""
    table = OpenTable("Ana, Luis", **options)
    table.send(lambda flow: start(flow, new_game(["Ana", "Luis"], options.get("deck", 123), set_to))).wait(2)
    table.flip(ANA, f"{LOWER} g1-02 g2-01").flip(LUIS, "g2-09 g4-09 g5-09 g6-09")
    return table.flip(ANA, "g3-02 g4-01 g5-01 g6-01")


def with_whole_stacks_lifted(table):
    for stack in ("g1-02 g1-01", "g2-01", "g3-02 g3-01", "g4-01", "g5-01", "g6-01"):
        table.lift(stack, seconds=0.2)
    return table.wait(4)


def fixes(table):
    return [move for move in table.moves() if move.startswith("fix")]


@pytest.mark.parametrize(("set_to", "written"), [("top", ["fix series row"]), ("row", [])])
def test_a_whole_row_that_leaves_is_one_series(set_to, written):
    table = with_whole_stacks_lifted(full_row(set_to))
    played_on(table, 1, (LUIS,)).flip(ANA, "g2-02 g4-02 g5-02 g6-02")
    assert (table.scores(), table.row(ANA), fixes(table)) == ([1, 0], ",g,,g,g,g", written)
    assert record.read(table.flow.timeline.as_record()).end == table.game


@pytest.mark.parametrize(("set_to", "written"), [("top", []), ("row", ["fix series top"])])
def test_cards_that_stay_beneath_the_tops_are_still_in_the_row(set_to, written):
    table = played_on(full_row(set_to).lift(TOPS).wait(4), 1, (LUIS,))
    assert (table.scores(), table.row(ANA), fixes(table)) == ([1, 0], "g,,g,,,", written)


def test_a_row_that_has_not_been_gathered_up_says_nothing():
    assert full_row("row").lift("g1-02 g3-02").wait(10).game.series == "row"


def test_cards_that_are_picked_up_after_the_series_for_a_swap_say_nothing():
    table = full_row("top").lift(TOPS).wait(2).lift(f"{LOWER} g4-09").wait(5)
    assert table.game.series == "top"
    assert table.put(LUIS, LOWER).put(ANA, "g4-09").wait(2).trades() == ["swap p2 g1-01+g3-01 for g4-09"]


def test_whoever_tidies_up_after_the_last_series_does_not_change_the_rule():
    table = with_whole_stacks_lifted(full_row("top", deck=12)).wait(30)
    assert (table.game.over, table.scores(), table.game.series) == (True, [1, 0], "top")


def test_the_rule_outlasts_a_restart(tmp_path):
    table = played_on(with_whole_stacks_lifted(full_row("top", folder=tmp_path)), 1, (LUIS,))
    assert table.switch_off().switch_on(tmp_path).game.series == "row"
