"""The open table catches up with what was played while the camera or the power was off."""

import pytest

from device.dialogue.actions import undo
from tests.support.openings import FOUR, MASH, OTHERS, mid_game, rounds
from tests.support.scripted_open_table import ANA, CENTRE, EVA, LUIS
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable
from tests.support.table import cards


def test_three_tops_that_go_while_the_camera_is_off_were_a_series():
    table = rounds("g1-01 g2-01 g3-01 mash-17").camera(False).lift("g1-01 g2-01 g3-01").camera(True)
    assert table.wait(5).scores() == [1, 0]


def test_a_series_in_a_blind_spell_is_that_of_the_player_who_was_due_although_new_cards_lie_with_another():
    table = rounds("g1-01 g2-01 g4-01 mash-17").camera(False).lift("g1-01 g2-01 g4-01 g6-02")
    table.put(LUIS, "g2-08 g4-08").camera(True)  # Ana flipped a 3 and a 5, and gave her other flips for Luis's 6
    assert table.wait(5).scores() == [1, 0]


def test_two_series_in_one_blind_spell_are_both_counted():
    table = rounds().flip(ANA, "g1-03 g2-03 g3-03 g4-03").flip(LUIS, "g1-04 g1-05 g1-06 g1-07").camera(False)
    table.lift("g1-03 g2-03 g3-03 g4-03 g1-01 g2-01 g3-01 g4-01").put(ANA, "mash-17").camera(True)
    assert table.wait(5).scores() == [2, 0]


def test_stacks_that_a_drawing_hides_after_a_restart_were_no_series(tmp_path):
    table = rounds(folder=tmp_path).flip(ANA, "g1-03 g2-03 g3-03 mash-17")
    table.flip(LUIS, "g1-04 g1-05 g1-06 g1-07").switch_off()
    table.lift("g1-03 g2-03 g3-03 g1-01 g2-01 g3-01 g4-01").switch_on(tmp_path)
    assert table.wait(5).scores() == [0, 0]


def test_a_series_in_a_blind_spell_outlasts_a_restart(tmp_path):
    table = mid_game("g1-01 g2-01 r3-01 mash-01", OTHERS, folder=tmp_path)
    table.camera(False).flip(ANA, "g4-01 g5-01 g6-01 mash-07").lift("g1-01 g2-01 r3-01 g4-01 g5-01 g6-01")
    table.camera(True).wait(12).flip(LUIS, "mash-09 mash-10 mash-11 mash-12")
    assert table.scores() == [1, 0]
    table.switch_off().switch_on(tmp_path)
    assert table.wait(12).flip(ANA, "mash-13 mash-14 mash-15 mash-16").scores() == [1, 0]


def test_two_series_in_a_power_cut_show_by_the_cards_that_lay_beneath(tmp_path):
    ana = "g1-01 g1-03 g1-04 g2-01 g2-03 g2-04 g3-01 g3-03 g3-04 g4-01 g4-03 g4-04"
    table = mid_game(ana, f"{OTHERS} {MASH} mash-05 mash-06 mash-07 mash-08", folder=tmp_path).switch_off()
    table.lift("g1-04 g1-03 g2-04 g2-03 g3-04 g3-03 g4-04 g4-03").switch_on(tmp_path).wait(12)
    assert (table.flip(LUIS, "mash-09 mash-10 mash-11 mash-12").scores(), table.row(ANA)) == ([2, 0], "g,g,g,g,,")


def test_flips_that_were_laid_just_before_a_power_cut_are_missed_after_it(tmp_path):
    table = mid_game(FOUR, OTHERS, folder=tmp_path).flip(ANA, MASH).flip(LUIS, "g1-05 g2-05 g3-05 g6-05")
    table.switch_off().lift("g1-05 g2-05 g3-05 g6-05").switch_on(tmp_path).wait(12)
    assert (table.scores(), table.row(LUIS)) == ([0, 1], "g,g,g,,,g")


def test_a_restart_takes_nothing_back_for_a_red_that_has_been_covered(tmp_path):
    table = mid_game("g1-01 g2-01 g5-01 r5-01", OTHERS, folder=tmp_path)
    table.lying[cards("g5-01")[0]] += 2j  # so that it shows beside the red
    table.flip(ANA, "g3-01 mash-01 mash-02 mash-03")
    table.flip(LUIS, "mash-04 mash-05 mash-06 mash-07").flip(ANA, "g5-03 mash-08 mash-09 mash-10")
    table.put(CENTRE, "mash-11")
    before = table.moves()
    table.switch_off().lift("r5-01")  # a camera that has just started knows nothing of buried cards
    assert table.switch_on(tmp_path).wait(5).moves() == before


def test_a_player_whose_row_has_lost_nothing_made_no_series_while_two_other_rows_each_lack_a_card():
    table = OpenTable("Ana, Luis, Eva").wait(2).flip(ANA, "g1-01 mash-01 mash-02 mash-03")
    table.flip(LUIS, "g1-02 g2-02 g3-02 mash-04").flip(EVA, "g4-03 g5-03 g6-03 mash-05").wait(20)
    table.camera(False).lift("g2-02 g5-03").put(ANA, "mash-06 mash-07").camera(True)
    assert (table.wait(5).scores(), table.row(LUIS), table.row(EVA)) == ([0, 0, 0], "g,,g,,,", ",,,g,,g")
    assert "flip mash-07" in table.moves()


def test_two_tops_of_the_player_who_was_due_and_four_unseen_flips_were_a_series():
    table = rounds("g1-01 g2-01 mash-17 mash-18").camera(False).lift("g1-01 g2-01").camera(True)
    assert table.wait(5).scores() == [1, 0]


def test_one_card_that_does_not_show_after_a_blind_spell_was_no_series():
    table = rounds("g3-01 mash-17 mash-18 mash-19").camera(False).lift("g3-01").camera(True)
    assert table.wait(15).scores() == [0, 0]


def test_a_bonus_that_lies_with_its_player_accounts_for_more_flips_in_a_blind_spell():
    table = rounds("g2-01 g3-01 g5-01 mash-17").camera(False).lift("g2-01 g3-01 g5-01")
    table.put(ANA, "bonus-01 mash-18 mash-19 mash-20").camera(True)
    assert table.wait(5).scores() == [1, 0]


def test_three_series_in_one_blind_spell_are_all_counted():
    stacks = " ".join(f"g{value}-{copy:02}" for copy in (1, 3, 4) for value in (1, 2, 3, 4, 5))
    table = mid_game(f"{stacks} mash-09", f"{OTHERS} {MASH} mash-05 mash-06 mash-07 mash-08 g1-05 g1-06 g1-07 g1-08")
    table.camera(False).lift(stacks).put(ANA, "mash-10").camera(True)
    assert table.wait(5).scores() == [3, 0]


def test_whole_stacks_whose_spots_are_seen_bare_after_a_blind_spell_are_not_taken_for_hidden():
    table = rounds().flip(ANA, "g1-03 g2-03 g3-03 mash-17").flip(LUIS, "g1-04 g1-05 g1-06 g1-07").camera(False)
    table.lift("g1-03 g2-03 g3-03 g1-01 g2-01 g3-01 g4-01").camera(True)
    assert table.wait(5).scores() == [2, 0]


def test_stacks_that_a_drawing_hides_are_no_series_after_a_second_restart_either(tmp_path):
    table = rounds(folder=tmp_path).flip(ANA, "g1-03 g2-03 g3-03 mash-17")
    table.flip(LUIS, "g1-04 g1-05 g1-06 g1-07").switch_off()
    table.lift("g1-03 g2-03 g3-03 g1-01 g2-01 g3-01 g4-01").switch_on(tmp_path).wait(5).put(CENTRE, "mash-18 mash-19")
    assert table.wait(5).switch_off().switch_on(tmp_path).wait(15).scores() == [0, 0]


def test_a_series_in_a_blind_spell_that_is_undone_counts_again_once_play_goes_on():
    table = rounds("g1-01 g2-01 g3-01 mash-17").camera(False).lift("g1-01 g2-01 g3-01").camera(True)
    assert table.wait(5).send(undo).wait(5).scores() == [0, 0]
    assert table.flip(LUIS, "mash-18 mash-19 mash-20 mash-21").scores() == [1, 0]


@pytest.mark.parametrize(("flipper", "scores"), [(ANA, [1, 0]), (LUIS, [0, 1])])
def test_new_mash_tells_who_had_the_turn_in_a_blind_spell(flipper, scores):
    table = rounds().flip(ANA, "g5-01 mash-17 mash-18").camera(False)  # a flip seems due, so either may be next
    table.lift("g1-01 g2-01 g3-01 g1-02 g5-02 g6-02").put(flipper, "mash-19").camera(True)
    assert table.wait(5).scores() == scores


def test_a_card_that_comes_from_another_row_in_a_power_cut_buries_one_that_was_laid_after_it(tmp_path):
    ana, luis = "g1-01 g2-01 g4-01 mash-09 g3-03 mash-10 mash-11 mash-12", f"{OTHERS} {MASH}"
    table = mid_game(ana, luis, folder=tmp_path).switch_off().put(ANA, "g3-02").put(LUIS, "g1-01 g2-01")
    table.lift("g3-03 g1-02 g2-02").switch_on(tmp_path).wait(5)  # the camera knows nothing of buried cards
    assert table.flip(LUIS, "mash-13 mash-14 mash-15 mash-16").row(ANA) == ",,gg,g,,"


@pytest.mark.parametrize("later", ["mash-09", "g3-04"])
def test_a_series_in_a_power_cut_takes_no_green_from_beneath_a_red(tmp_path, later):
    table = mid_game(f"g1-01 g2-01 g3-01 r3-01 g4-01 g5-01 {later} mash-10", f"{OTHERS} {MASH}", folder=tmp_path)
    table.switch_off().put(ANA, "g3-05 mash-11")  # she has also flipped a 6 and another 3, which went with the series
    table.lift("g1-01 g2-01 g4-01 g5-01 g3-01 r3-01 g3-04").switch_on(tmp_path).wait(12)
    table.flip(LUIS, "mash-13 mash-14 mash-15 mash-16")
    assert (table.scores(), table.row(ANA)) == ([1, 0], ",,grg,,,")
