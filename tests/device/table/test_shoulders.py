"""The arm that turns a card over helps to tell whose flip it is."""

import pytest

from device.table.open_table.shoulders import Shoulders
from tests.support.scripted_open_table import ANA, CENTRE, EVA, LUIS, midgame
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable

NEAR, FAR = 50 + 70j, 50 - 15j


def after_three_rounds(ana, luis, **options):
    """Whose arms turn over Ana's cards and Luis's. It is Ana's turn."""
    table = OpenTable("Ana, Luis", **options)
    for copy in (1, 3, 5):
        table.by(ana).flip(ANA, f"g1-0{copy} g2-0{copy} g3-0{copy} g4-0{copy}")
        table.by(luis).flip(LUIS, " ".join(f"g{value}-0{copy + 1}" for value in (1, 2, 5, 6)))
    return table


def mash_after_a_doubtful_flip(table, ana, doubtful, luis):
    """Between three flips of Ana's and three of Luis's, mash is turned over and put away face down."""
    table.by(ana).flip(ANA, "g1-07 g2-07 g3-07")
    table.by(doubtful).put(CENTRE, "mash-01").lift("mash-01")
    table.by(luis).flip(LUIS, "g1-08 g2-08 g5-08").by(ana).flip(ANA, "g1-09 g2-09 g3-09 g4-09")
    return [player.mash for player in table.game.players]


@pytest.mark.parametrize(("arm", "mash"), [(ANA, [1, 0]), (LUIS, [0, 1])])
def test_mash_between_two_short_turns_is_that_of_whoever_turned_it_over(arm, mash):
    assert mash_after_a_doubtful_flip(after_three_rounds(ANA, LUIS), ANA, arm, LUIS) == mash


@pytest.mark.parametrize(("arm", "mash"), [(ANA, [1, 0]), (LUIS, [0, 1])])
def test_the_arms_still_tell_after_a_restart(tmp_path, arm, mash):
    table = after_three_rounds(ANA, LUIS, folder=tmp_path).switch_off().switch_on(tmp_path)
    assert mash_after_a_doubtful_flip(table, ANA, arm, LUIS) == mash


@pytest.mark.parametrize(("ana", "luis"), [(ANA, ANA), (LUIS, LUIS), (LUIS, ANA)])
def test_a_flip_is_that_of_the_place_where_it_lands_whoever_turned_it_over(ana, luis):
    table = after_three_rounds(ana, luis)
    assert (table.row(ANA), table.row(LUIS)) == ("ggg,ggg,ggg,ggg,,", "ggg,ggg,,,ggg,ggg")
    assert "undo" not in table.log[table.log.index("flip g1-03") :]  # from the second round on


@pytest.mark.parametrize(("arm", "turns_to_miss"), [(ANA, [0, 0, 1]), (LUIS, [0, 1, 0])])
def test_a_pea_gets_another_victim_only_if_whoever_played_it_moves_it_on(arm, turns_to_miss):
    table = midgame().by(ANA).put(LUIS, "badluck-01").by(arm).put(EVA, "badluck-01").wait(3)
    assert [player.turns_to_miss for player in table.game.players] == turns_to_miss


def preference_for_luis(turns):
    """Each turn is the shoulders of its flips. Then a card is laid from Luis's side."""
    shoulders = Shoulders()
    for n, turn in enumerate(turns):
        for shoulder in turn:
            shoulders = shoulders.with_flip((ANA, LUIS)[n % 2], shoulder, {})
    return shoulders.cost(ANA, FAR, {}) - shoulders.cost(LUIS, FAR, {})


def test_arms_count_for_much_when_each_player_keeps_to_one_side():
    assert preference_for_luis([[NEAR] * 4, [FAR] * 4] * 5) > 2


@pytest.mark.parametrize(
    "turns",
    [
        pytest.param([[NEAR] * 4, [NEAR] * 3 + [FAR]] * 5, id="a parent flips, and Luis's arm shows now and then"),
        pytest.param([[side] * 4 for side in (NEAR, FAR, FAR, NEAR, FAR, NEAR, NEAR, FAR)], id="they walk about"),
    ],
)
def test_arms_count_for_little_when_they_have_not_foretold_who_opens_a_turn(turns):
    assert abs(preference_for_luis([*turns, [NEAR] * 4, [NEAR, FAR, FAR, FAR]])) < 0.5
