"""The last turn on an open table, and what is done to the cards after it."""

import pytest

from device.dialogue.editing import renaming
from tests.support.scripted_open_table import ANA, BOX, CENTRE, EVA, LUIS, MASHES, midgame, rows, two_rows
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable


def test_a_game_that_has_run_out_ends_without_a_press():
    table = OpenTable(deck=6).flip(ANA, "g1-01 g2-01 mash-01 g3-01").flip(LUIS, "g4-01 g5-01")
    assert table.wait(3).game.winners == (ANA,)


def test_a_long_pause_does_not_end_a_game_with_cards_to_come():
    table = midgame()
    assert not table.wait(70).game.over


def test_a_turn_on_a_cleared_table_starts_a_rematch():
    first = "g1-01 g2-01 mash-01 g3-01"
    table = OpenTable(deck=6).put(ANA, first).put(LUIS, "g4-01 g5-01").wait(25)
    assert table.put(CENTRE, first).lift(f"{first} g4-01 g5-01").game.over
    table.wait(61).put(ANA, "g4-01 g1-01 g2-01 g3-01")
    assert (table.game.over, table.row(ANA)) == (False, "g,g,g,g,,")


def test_a_row_that_is_picked_up_after_the_last_card_is_no_series():
    table = OpenTable("Ana, Luis", deck=12).flip(ANA, "g1-01 g2-01 g3-01 g4-01").flip(LUIS, "mash-01 g1-02 g6-01 g3-02")
    table.flip(ANA, "g5-01 g1-03 g2-02 g3-03").wait(7).lift("g1-03 g1-01 g2-02 g2-01 g3-03 g3-01 g4-01 g5-01").wait(30)
    assert (table.game.winners, table.scores()) == ((LUIS,), [0, 0])


def test_the_last_flip_is_no_twin_although_the_tops_leave_right_after_it():
    table = OpenTable("Ana, Luis", deck=11).put(ANA, "r1-01 g2-01 g3-01 g4-01").put(LUIS, "mash-01 mash-02 g6-02 g6-03")
    table.put(ANA, "g5-01 g6-01 g2-02").lift("r1-01 g3-01 g4-01 g5-01 g6-01 g2-02").wait(5)
    assert ("flip g2-02" in table.moves(), table.row(ANA)) == (True, ",g,,,,")


def test_a_quiet_minute_ends_it_if_the_rest_may_be_unseen_and_a_card_reopens_it():
    table = OpenTable(deck=8).flip(ANA, "g1-01 g2-01 g3-01").flip(LUIS, "g4-01 g5-01 mash-01").wait(50)
    assert not table.game.over
    assert table.wait(12).game.winners == (LUIS,)
    assert (table.put(LUIS, "g6-01").game.over, table.moves()[-1]) == (False, "flip g6-01")


def test_a_green_that_is_tucked_away_in_the_last_turn_ends_beneath_its_red():
    table = midgame(deck=20).put(CENTRE, "g2-09 mash-03 mash-04 mash-05").lift("g2-09")
    table.put(LUIS, "mash-03 mash-04 mash-05").wait(40)
    assert (table.game.over, table.game.player(LUIS).row[1]) == (True, "ggr")


def test_a_last_series_counts_although_ok_has_ended_the_game():
    table = two_rows(deck=12).flip(ANA, "g5-01 g3-03 g3-04 mash-01").wait(4).press("ok")
    assert table.game.over
    table.put(LUIS, "g3-04 g3-03").put(ANA, "g6-02").wait(2).lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-02").wait(6)
    assert (table.game.over, table.scores()) == (True, [1, 0])


def decided():
    """No row can become a series, so the winner is named while Ana's last green still lies in the centre."""
    table = (
        OpenTable("Ana, Luis", deck=12).flip(ANA, "g1-01 g3-01 mash-01 mash-02").flip(LUIS, "g4-02 g2-02 g2-03 g1-02")
    )
    table.put(CENTRE, "g2-01 r2-01 mash-03 mash-04").put(ANA, "mash-03 mash-04 r2-01").wait(25)
    assert table.game.over
    return table


def test_a_card_that_is_laid_after_the_winner_is_named_lies_as_it_was_laid():
    table = decided().put(ANA, "g2-01").wait(5)
    assert (table.game.over, table.row(ANA), sum("wins" in words for words in table.spoken)) == (True, "g,rg,g,,,", 1)


def test_a_swap_after_the_end_is_followed_although_a_player_has_been_renamed():
    table = decided().put(ANA, "g2-01").send(renaming(1, "Anita")).put(LUIS, "g1-01 g3-01").put(ANA, "g4-02").wait(5)
    assert table.trades() == ["swap p2 g1-01+g3-01 for g4-02"]


def test_tops_that_leave_their_stacks_in_the_last_turn_are_a_series_and_no_tidying():
    table = two_rows("g1-01 g2-01 g3-01 g4-01", deck=20).flip(ANA, "g1-03 g2-03 g3-03 mash-01").flip(LUIS, MASHES)
    table.flip(ANA, "g5-01 mash-02 mash-03 mash-04").lift("g1-03 g2-03 g3-03 g4-01 g5-01").wait(40)
    assert (table.game.over, table.scores(), table.row(ANA)) == (True, [1, 0], "g,g,g,,,")


def test_a_green_that_was_tucked_away_ends_beneath_its_red_although_the_table_is_swept_at_once():
    table = midgame(deck=20).put(CENTRE, "g2-09 mash-03 mash-04 mash-05").put(LUIS, "mash-03 mash-04 mash-05")
    table.lift("g2-09", seconds=2).lift(" ".join(map(str, table.lying)), seconds=0.2).wait(10)
    assert (table.game.over, table.game.player(LUIS).row[1]) == (True, "ggr")


def test_mash_that_is_shown_card_by_card_after_the_last_turn_stays_its_players():
    table = two_rows(deck=35)
    for seat, mash, points in ((ANA, "mash-01 mash-02", "g1-03 g2-03"), (LUIS, "mash-03", "g1-04 g3-04 g5-04")):
        for card in mash.split():
            table.put(CENTRE, card).lift(card, seconds=2)
        table.flip(seat, points)
    for seat, copy in zip((ANA, LUIS, ANA, LUIS), range(5, 9), strict=True):
        table.flip(seat, f"g1-0{copy} g2-0{copy} g3-0{copy} r1-0{copy}")
    table.wait(6)
    for card in ("mash-01", "mash-02", "mash-03"):
        table.put(CENTRE, card).lift(card, seconds=0.6)
    assert ([player.mash for player in table.wait(70).game.players], table.game.winners) == ([2, 1], (ANA,))
    assert table.moves().count("flip mash-01") == 1


def swept_after_a_game(**options):
    cards = "g1-01 g2-01 mash-01 g3-01", "g4-01 g5-01 g5-02 g6-01"
    table = OpenTable("Ana, Luis", deck=8, **options).flip(ANA, cards[0]).flip(LUIS, cards[1]).wait(25)
    assert table.game.over
    return table.lift(" ".join(cards))


@pytest.mark.parametrize("seat_cards", [True, False])
def test_a_rematch_that_begins_at_once_is_followed_from_its_first_flip(seat_cards):
    table = swept_after_a_game(seat_cards=seat_cards).wait(10)
    table.put(CENTRE, "mash-01").lift("mash-01").flip(ANA, "g5-01 g6-01 g2-01").flip(LUIS, "g1-01 g3-01 g4-01 g5-02")
    assert (rows(table), table.game.player(ANA).mash) == ([",g,,,g,g", "g,,g,g,g,"], 1)
    assert table.moves()[0] == "flip mash-01"


def test_cards_that_are_thrown_into_the_box_start_no_rematch():
    table = swept_after_a_game().wait(10).put(BOX, "g1-01 g2-01 g3-01 g4-01 g5-01 g6-01 g5-02 mash-01").wait(10)
    assert (table.game.over, rows(table)) == (True, ["g,g,g,,,", ",,,g,gg,g"])


def test_a_game_ends_although_some_cards_of_the_deck_are_lost():
    table = OpenTable("Ana, Luis", deck=48)
    for turn in range(11):
        table.put(1 + turn % 2, " ".join(f"g{value}-{turn + 1:02}" for value in (1, 2, 3, 4)))
    assert (table.game.centre, table.wait(30).game.over, table.wait(35).game.over) == (4, False, True)


def test_a_game_that_is_swept_up_halfway_is_kept_for_its_rows_to_be_laid_out_again():
    table = midgame()
    before, lying = rows(table), dict(table.lying)
    table.lift(" ".join(map(str, lying))).wait(70).lying = lying
    assert (table.show().wait(5).game.over, rows(table)) == (False, before)


def test_late_in_a_game_rows_that_are_lifted_for_a_moment_do_not_end_it():
    table = midgame(deck=20)
    before, lying = rows(table), table.lying
    table.lying = {}
    table.show(seconds=2).lying = lying
    assert (table.show().wait(10).game.over, rows(table)) == (False, before)


def test_a_game_that_seemed_tidied_up_goes_on_when_its_rows_are_back():
    table = midgame(deck=21)
    before, lying = rows(table), table.lying
    table.lying = {}
    assert table.show(seconds=10).game.over
    for card, spot in lying.items():
        table.lying[card] = spot
        table.show()
    table.wait(5).put(CENTRE, "mash-09 g1-09").wait(3)
    assert (table.game.over, table.game.turn, rows(table)) == (False, LUIS, before)


def swept_halfway(**options):
    table = midgame(**options)
    table.rows_before = rows(table)
    return table.lift(" ".join(map(str, table.lying))).wait(30)


def begin_anew(table):
    table.flip(ANA, "g5-01 g2-07 g4-08 mash-01").flip(LUIS, "g1-03 g3-07 g6-08 r4-02")
    assert (rows(table), table.game.centre) == ([",g,,g,g,", "g,,g,r,,g", ",,,,,"], 115)
    assert not [words for words in table.spoken if "Mega" in words]


def test_a_game_that_is_swept_up_halfway_gives_way_to_the_next_one():
    begin_anew(swept_halfway())


def test_a_game_that_was_left_unfinished_gives_way_to_the_one_that_is_played_another_day(tmp_path):
    table = midgame(folder=tmp_path).switch_off()
    table.lying, before = {}, rows(table)
    assert (rows(table.switch_on(tmp_path).wait(30)), table.scores()) == (before, [0, 0, 0])
    begin_anew(table)


def test_rows_that_are_laid_out_again_card_by_card_are_no_new_game():
    table = swept_halfway()
    table.put(LUIS, "g4-01 g2-01 r2-01 g5-01").put(EVA, "g6-01 g4-02 g1-02 mash-01")
    table.put(ANA, "g1-01 g1-03 g2-02 g3-01 g3-02 g6-02 thief-01 badluck-01").wait(5)
    table.put(CENTRE, MASHES).put(LUIS, MASHES).wait(2)
    assert (rows(table), table.game.player(LUIS).mash, table.game.centre) == (table.rows_before, 4, 103)


def test_children_who_sweep_their_rows_away_and_flip_on_are_still_in_the_same_game():
    table = swept_halfway(deck=30).flip(LUIS, "g1-07 g3-07 g4-07 g6-07").flip(EVA, "g3-08 g4-08 g5-08 g6-08")
    table.flip(ANA, "g4-09 g5-09 mash-08 mash-09")
    assert (rows(table), table.game.player(EVA).mash) == ([",,,g,g,", "g,,g,g,,g", ",,g,g,g,g"], 1)


def test_one_old_card_among_many_new_flips_on_a_swept_table_is_no_new_game():
    table = swept_halfway(deck=30).flip(LUIS, "g1-07 g3-07 g4-07 g6-02").flip(EVA, "g3-08 g4-08 g5-08 g6-08")
    table.flip(ANA, "g4-09 g5-09 g6-09 g3-09")
    assert (table.moves()[0], table.game.player(EVA).mash) == ("flip g1-01", 1)


def test_the_next_game_may_have_begun_before_the_companion_is_switched_on(tmp_path):
    table = swept_after_a_game(folder=tmp_path).switch_off().put(ANA, "g2-07 g4-07 g6-07 mash-07").switch_on(tmp_path)
    table.flip(LUIS, "g1-08 g3-08 g5-08 r5-02")
    assert (rows(table), table.game.player(ANA).mash) == ([",g,,g,,g", "g,,g,,gr,"], 1)


def test_a_false_start_after_a_game_does_not_hide_the_real_one():
    table, false_start = (
        swept_after_a_game(),
        "g1-03 g2-03 g3-03 g4-03 g5-03 g6-03 g1-04 g2-04 g3-04 g4-04 g5-04 g6-04 r1-01",
    )
    table.put(CENTRE, false_start).lift(false_start).wait(20)
    table.flip(ANA, "g5-01 g6-01 g2-01 mash-01").flip(LUIS, "g1-01 g3-01 g4-01 g5-02")
    assert rows(table) == [",g,,,g,g", "g,,g,g,g,"]


def test_rows_that_come_back_into_view_with_two_more_turns_are_the_same_game():
    table = midgame()
    lying, table.lying = table.lying, {}
    table.show(seconds=30).lying, table.blind = lying, True
    table.put(LUIS, "g1-07 g3-07 g4-07 g5-07").put(EVA, "g2-07 g3-08 g4-08 g6-08").blind = False
    table.show().flip(ANA, MASHES).flip(LUIS, "mash-02 mash-03 mash-04 mash-05")
    assert (table.moves()[0], table.scores()) == ("flip g1-01", [0, 0, 0])
    assert rows(table) == ["gg,g,gg,,,g", "g,gr,g,gg,gg,", "g,g,g,gg,,gg"]


def test_nobody_is_called_to_a_table_that_was_swept_halfway():
    assert not swept_halfway().wait(60).spoken


def tied_with_unseen_mash():
    """The centre is used up. The game still counts one card there, which is mash of Luis's that was never seen."""
    table = OpenTable("Ana, Luis", deck=20)
    for seat, row, mash in [
        (ANA, "g1-01 g2-01 g3-01", "mash-01"),
        (LUIS, "g1-02 g3-02 g5-02", "mash-02"),
        (ANA, "g1-03 g2-03 g3-03 g3-04", ""),
        (LUIS, "g1-04 g3-05 g5-04", ""),
        (ANA, "g1-05 g2-05 g3-06 g3-07", ""),
    ]:
        table.put(CENTRE, f"{mash} {row}").lift(mash).put(seat, row).wait(2)
    return table


def test_half_a_quiet_minute_ends_a_game_whose_short_turns_account_for_the_rest():
    table = tied_with_unseen_mash().wait(20)
    assert not table.game.over
    assert table.wait(10).game.over


def test_the_winner_is_named_soon_after_all_who_tie_have_spread_out_their_mash():
    table = tied_with_unseen_mash().wait(4).put(ANA, "mash-01").put(LUIS, "mash-02 mash-03").wait(10)
    assert table.game.winners == (LUIS,)
    assert table.spoken[-1].startswith("Luis wins")
    assert not any("Spread" in words for words in table.spoken)
