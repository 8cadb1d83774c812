"""In the first rounds the places are still being learnt. Each of these games is watched only for so many seconds."""

from itertools import takewhile

import pytest

from tests.support.families.family import Family
from tests.support.families.harness import played, watched
from tests.support.scripted_open_table import ANA, CENTRE, LUIS, ScriptedOpenTable
from tests.support.table import cards


def opening(family, seconds):
    return played(family, happenings=takewhile(lambda happening: happening[0] < seconds, watched(family)))


@pytest.mark.parametrize(
    ("seed", "seconds"),
    [
        pytest.param(43279, 90, id="a flip lies long in the centre, while a pea is taken to its pile"),
        pytest.param(50547, 115, id="a first flip has been swapped away, and the power is cut"),
        pytest.param(41959, 165, id="a card is turned over in front of a row whose direction is unknown"),
        pytest.param(43091, 130, id="a card is held up in the centre, far from its player's edge"),
        pytest.param(50135, 165, id="a packed row is slid far along, towards the next"),
        pytest.param(40362, 185, id="a card is left in the centre, where a row nearly reaches"),
    ],
)
def test_the_rows_agree_with_all_in_plain_view(seed, seconds):
    outcome = opening(Family("mixed", seed), seconds)
    assert not outcome.stale_rows, outcome.story()


def test_a_pea_is_played_on_the_player_by_whose_seat_card_it_lies_although_only_the_neighbour_has_a_place():
    outcome = opening(Family("mixed", 50575), 100)
    assert [gist for _, gist in outcome.session.told if gist[0] == "pea"] == [("pea", 4)], outcome.story()


def test_a_pea_that_is_kept_in_line_with_its_holder_s_row_is_not_played_on_the_nearest_seat_card():
    table = ScriptedOpenTable().put(CENTRE, "g1-01 g3-01 g4-01 badluck-01").put(ANA, "g1-01 g3-01 g4-01")
    table.lying[cards("badluck-01")[0]] = 23 + 47j  # two cards before her 1
    table.show().flip(LUIS, "g1-02 g3-02 g5-02 g6-02")
    assert table.game.player(ANA).bad_luck == 1


def test_flips_that_cover_each_other_on_one_heap_are_no_series():
    outcome = opening(Family("mixed+power cut", 60225, deck=70), 95)
    assert not outcome.false, outcome.story()


@pytest.mark.parametrize(
    ("seed", "seconds", "most"),
    [
        pytest.param(50530, 186, 10, id="one of a turn's flips lies longer than the others"),
        pytest.param(50305, 190, 30, id="the first card after a late start is stolen"),
    ],
)
def test_few_lines_are_taken_back_for_the_mere_order_of_flips(seed, seconds, most):
    outcome = opening(Family("mixed", seed), seconds)
    assert outcome.session.taken_back <= most, outcome.story()
