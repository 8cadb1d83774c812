"""What the open table waits for before it counts a theft or a series, and what it need not wait for."""

from tests.support.openings import rounds
from tests.support.scripted_open_table import ANA, CENTRE, EVA, LUIS, midgame


def test_a_row_that_only_a_correction_fills_wins_no_mega_pea_until_its_tops_are_gathered():
    table = rounds().flip(ANA, "g5-01 mash-17 mash-18 mash-19").put(ANA, "g6-02")  # Luis's 6, for nothing
    assert table.put(CENTRE, "mash-20 mash-21").wait(3).scores() == [0, 0]
    assert table.lift("g1-01 g2-01").wait(1).scores() == [1, 0]


def test_a_card_is_no_loot_while_its_taker_s_own_have_gone_to_a_third_row():
    table = midgame().put(ANA, "g5-01").put(EVA, "g2-02 g3-02")
    assert table.flip(LUIS, "mash-11 mash-12 mash-13 mash-14").trades() == []
    assert table.game.player(ANA).thieves == 1


def test_a_series_whose_last_flip_is_never_laid_counts_as_its_fifth_top_leaves():
    table = rounds().flip(ANA, "g5-01 mash-17 mash-18 mash-19").flip(LUIS, "g1-05 g1-06 g1-07 g1-08")
    table.put(CENTRE, "g6-01 mash-20 mash-21 mash-22").put(ANA, "mash-20 mash-21 mash-22").lift("g6-01")
    assert table.lift("g1-01 g2-01 g3-01 g4-01 g5-01").scores() == [1, 0]


def test_a_full_row_does_not_wait_for_a_fourth_flip_in_a_family_whose_turns_often_lack_one():
    table = rounds().flip(ANA, "g5-01 mash-17 mash-18").flip(LUIS, "g1-05 g1-06 g1-07 g1-08")
    table.flip(ANA, "g1-09 g2-09 g3-09 g4-09").flip(LUIS, "g3-05 g3-06 g3-07 g3-08")
    table.flip(ANA, "g1-10 g2-10 g3-10 g4-10").flip(LUIS, "g5-05 g5-06 g5-07 g5-08")
    assert table.flip(ANA, "mash-20 mash-21 g6-01").scores() == [1, 0]


def test_a_full_row_waits_for_the_fourth_flip_in_any_other_family():
    assert rounds().flip(ANA, "g5-01 mash-17 g6-01").scores() == [0, 0]


def test_a_thief_that_is_missed_for_a_moment_halfway_through_a_swap_makes_no_theft():
    table = midgame().put(ANA, "g5-01").put(LUIS, "g3-02").lift("thief-01").put(ANA, "thief-01")
    table.put(LUIS, "g2-02").wait(2)
    assert [move for move in table.log if move.startswith(("swap", "steal"))] == ["swap p2 g3-02+g2-02 for g5-01"]
