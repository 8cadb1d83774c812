"""The open table catches up with what was played while the camera or the power was off."""

import pytest

from device.dialogue.actions import undo
from tests.support.openings import FOUR, MASH, OTHERS, mid_game, played_on, rounds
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


def test_new_mash_tells_who_had_flips_in_a_blind_spell(tmp_path):
    table = mid_game("g3-01 g6-01 g6-03 mash-09", OTHERS, folder=tmp_path).switch_off()
    table.lift("g3-01 g6-03 g1-02").put(ANA, "g4-01 mash-10").switch_on(tmp_path)  # she stole the 1
    assert table.wait(5).scores() == [1, 0]


def test_two_players_each_win_a_series_in_a_blind_spell_of_two_turns():
    table = rounds().camera(False).lift("g1-01 g2-01 g3-01 g4-01 g1-02 g3-02 g5-02 g6-02")
    table.put(ANA, "g2-08 mash-17").put(LUIS, "g6-08 mash-18").camera(True)
    assert table.wait(5).scores() == [1, 1]


def test_a_series_is_that_of_the_second_turn_in_a_blind_spell_if_the_first_only_added_cards():
    table = rounds().camera(False).put(ANA, "g1-08 g2-08 g5-08 mash-17")
    table.lift("g1-02 g3-02 g5-02 g6-02").put(LUIS, "mash-18").camera(True)
    assert (table.wait(5).scores(), table.row(ANA), table.row(LUIS)) == ([0, 1], "gg,gg,g,g,g,", ",,,,,")


def test_a_row_wins_nothing_by_a_card_that_came_in_a_blind_spell_while_another_went():
    table = mid_game(f"{FOUR} {MASH}", "g2-02 g3-02 g4-02 g5-02 g6-02 mash-05 mash-06 mash-07").camera(False)
    table.lift(f"{FOUR} g6-02").put(LUIS, "g1-08 g5-08").put(ANA, "mash-08").camera(True)
    assert (table.wait(5).scores(), table.row(LUIS)) == ([1, 0], "g,g,g,g,gg,")


def test_flips_from_before_a_blind_spell_and_the_series_that_they_make_count_once():
    table = rounds().put(CENTRE, "g5-01 mash-17 g6-01").put(ANA, "g5-01 mash-17 g6-01").camera(False)
    table.lift(f"{FOUR} g5-01 g6-01").put(ANA, "mash-18").camera(True)
    assert table.wait(5).scores() == [1, 0]


def test_no_mega_pea_is_cheered_for_cards_that_are_in_a_hand_as_a_blind_spell_ends():
    table = rounds("g1-01 g2-01 mash-17 mash-18").camera(False).lift("g1-01 g2-01 g3-02").camera(True)
    table.put(LUIS, "g1-01 g2-01", seconds=0.6).put(ANA, "g3-02").wait(15)
    assert (table.scores(), table.row(ANA)) == ([0, 0], ",,g,,,")
    assert not any("Mega-pea" in words for words in table.spoken)


def test_a_series_that_is_half_gathered_as_a_blind_spell_ends_counts_once():
    table = rounds().camera(False).put(ANA, "g5-01 g6-01 g3-08 mash-17").lift("g1-01 g2-01").camera(True)
    table.wait(5).lift("g3-08 g4-01 g5-01 g6-01").wait(8).flip(LUIS, "mash-18 mash-19 mash-20 mash-21")
    assert (table.scores(), table.row(ANA)) == ([1, 0], ",,g,,,")


def test_a_card_that_comes_from_another_row_in_a_power_cut_buries_one_that_was_laid_after_it(tmp_path):
    ana, luis = "g1-01 g2-01 g4-01 mash-09 g3-03 mash-10 mash-11 mash-12", f"{OTHERS} {MASH}"
    table = mid_game(ana, luis, folder=tmp_path).switch_off().put(ANA, "g3-02").put(LUIS, "g1-01 g2-01")
    table.lift("g3-03 g1-02 g2-02").switch_on(tmp_path).wait(5)  # the camera knows nothing of buried cards
    assert table.flip(LUIS, "mash-13 mash-14 mash-15 mash-16").row(ANA) == ",,gg,g,,"


@pytest.mark.parametrize(("later", "threes"), [("mash-09", "grg"), ("g3-04", "grgg")])
def test_a_series_in_a_power_cut_takes_nothing_from_beneath_a_flip(tmp_path, later, threes):
    table = mid_game(f"g1-01 g2-01 g3-01 r3-01 g4-01 g5-01 {later} mash-10", f"{OTHERS} {MASH}", folder=tmp_path)
    table.switch_off().put(ANA, "g3-05 mash-11")  # she has also flipped a 6 and another 3, which went with the series
    table.lift("g1-01 g2-01 g4-01 g5-01 g3-01 r3-01 g3-04").switch_on(tmp_path).wait(12)
    table.flip(LUIS, "mash-13 mash-14 mash-15 mash-16")
    assert (table.scores(), table.row(ANA)) == ([1, 0], f",,{threes},,,")


@pytest.mark.parametrize(("gone", "requests"), [("", 0), ("g1-01 g2-01", 1), ("g1-01 g2-01 g3-01 g4-01", 0)])
def test_the_players_are_asked_once_to_check_scores_that_a_blind_spell_has_left_in_doubt(gone, requests):
    table = rounds().camera(False).lift(gone).camera(True).wait(20).flip(LUIS, "mash-18 mash-19 mash-20 mash-21")
    assert sum(words.startswith("I could not see for a while") for words in table.wait(20).spoken) == requests


def test_a_series_takes_tops_from_cards_that_the_camera_has_forgotten_in_a_restart(tmp_path):
    ana = "g1-01 g2-01 g3-01 g4-01 g1-03 g2-03 g3-03 g4-03"
    table = mid_game(ana, f"{OTHERS} {MASH}", folder=tmp_path).switch_off().lift(FOUR).switch_on(tmp_path)
    played_on(table, 4, first=40).camera(False)
    table.put(ANA, f"{FOUR} mash-09").camera(True)  # the old tops seem to lie beneath the cards that show now
    assert (table.wait(5).scores(), table.row(ANA)) == ([1, 0], "g,g,g,g,,")


def test_a_card_that_has_changed_rows_beside_a_series_in_a_blind_spell_is_followed_at_once():
    table = rounds().camera(False).put(LUIS, "g4-01").lift("g1-01 g2-01 g3-01").put(ANA, "mash-17").camera(True)
    assert (table.wait(5).scores(), table.row(ANA), table.row(LUIS)) == ([1, 0], ",,,,,", "g,,g,g,g,g")


def test_a_series_shows_by_its_tops_when_the_camera_fails_before_its_first_look_after_a_restart(tmp_path):
    ana = "g1-01 g2-01 g3-01 g4-01 g1-03 g2-03 g3-03 g4-03"
    table = mid_game(ana, f"{OTHERS} {MASH}", folder=tmp_path).switch_off().lift(FOUR)
    table.switch_on(tmp_path, seconds=0.2).camera(False).put(ANA, f"{FOUR} mash-09").camera(True)
    assert (table.wait(5).scores(), table.row(ANA)) == ([1, 0], "g,g,g,g,,")
