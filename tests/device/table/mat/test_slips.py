"""Each slip, with no press at all: what the camera sees, and the game afterwards."""

import pytest

from rules.state import as_json
from tests.support.table import Table, cards
from vision.mat import Mat

THREE, FOUR = "g1-01 g2-01 mash-01", "g1-01 g2-01 mash-01 g3-01"
LUIS, EVA = "g4-01 g5-01 mash-02 g6-01", "r1-01 r2-01 mash-03 r3-01"
SHORT = "fix flips_due 0"


def same(table, lines):
    assert as_json(table.game) == as_json(Table(lines).game)
    assert as_json(Table("\n".join(map(str, table.flow.timeline.moves()))).game) == as_json(table.game)


def repairs(table):
    return [said for said in table.wait(8).spoken if said.startswith(("Those", "That", "No mega"))]


@pytest.mark.parametrize("taken", ["g1-01 g2-01 g3-01", "g1-01 g2-01", None])
def test_cards_left_on_the_mat_swallow_nothing(taken):
    table = Table().one_by_one(FOUR)
    table = (table.take(taken) if taken else table).one_by_one(LUIS).take().turn(EVA)
    same(table, f"flip {FOUR}\nend\nflip {LUIS}\nend\nflip {EVA}")
    assert repairs(table) == []


def test_an_eager_players_first_card_stays_his_when_the_others_go():
    table = Table().one_by_one(f"{FOUR} g4-01").take(FOUR).one_by_one("g5-01 mash-02 g6-01").take().wait(1)
    same(table, f"flip {FOUR}\nend\nflip {LUIS}")


def test_after_a_forgotten_flip_the_whole_handful_is_the_next_players():
    table = Table().turn(THREE).one_by_one("g4-01")
    assert table.game.turn == 1
    same(table.turn("g5-01 mash-02 g6-01"), f"flip {THREE}\n{SHORT}\nend\nflip {LUIS}")
    assert repairs(table) == ["Those were Luis's"]


def test_a_handful_laid_at_once_needs_no_repair():
    table = Table().turn(THREE).lay(LUIS)
    assert (table.log[3:5], repairs(table)) == ([SHORT, "end"], [])


def test_a_swap_shows_that_the_flips_are_done():
    table = Table(f"flip {LUIS}\nend").turn("g1-01 g3-01 mash-01").turn("g1-01 g3-01 g4-01").turn(EVA)
    same(table, f"flip {LUIS}\nend\nflip g1 g3 mash\n{SHORT}\nswap p1 1+3 for 4\nend\nflip {EVA}")


def test_a_theft_in_a_short_turn_came_after_its_cards_were_placed():
    table = Table(f"flip {LUIS}\nend").turn("thief-01 r4-01 mash-01").turn("g4-01").turn(EVA)
    assert table.game.player(2).row[3] == "rg"


@pytest.mark.parametrize("pause", [0, 6, 30])
def test_a_late_flip_is_still_the_players(pause):
    table = Table().turn(THREE).wait(pause).turn("g3-01").turn(LUIS)
    same(table, f"flip {FOUR}\nend\nflip {LUIS}")
    assert repairs(table) == []


@pytest.mark.parametrize("lay", [Table.one_by_one, Table.lay])
def test_six_without_a_bonus_had_an_unseen_one(lay):
    table = lay(Table(), f"{FOUR} g4-01 g4-02").take()
    same(table, f"flip bonus {FOUR} g4 g4")
    same(table.wait(3).turn(EVA), f"flip bonus {FOUR} g4 g4\nend\nflip {EVA}")


@pytest.mark.parametrize("place", range(7))
def test_a_bonus_may_be_laid_anywhere_in_its_handful(place):
    six = f"{FOUR} g4-01 g4-02".split()
    same(Table().turn(" ".join([*six[:place], "bonus-01", *six[place:]])), f"flip bonus {FOUR} g4 g4")


def test_a_fifth_card_taken_first_is_new_again():
    table = Table().one_by_one(f"{FOUR} g4-01").take("g4-01").wait(1).take().wait(3)
    assert repairs(table) == ["That card went back"]
    same(table.turn(EVA).turn(LUIS), f"flip {FOUR}\nend\nflip {EVA}\nend\nflip {LUIS}")


def test_a_fifth_card_taken_with_the_rest_is_kept():
    table = Table().turn(f"{FOUR} g4-01").turn(EVA)
    same(table, f"fix flips_due 5\nflip {FOUR} g4\nend\nflip {EVA}")


@pytest.mark.parametrize("place", range(4))
def test_a_kept_fifth_that_makes_up_a_later_handful_had_been_put_back(place):
    others = ["g5-01", "mash-02", "g6-01"]
    table = Table().turn(f"{FOUR} g4-01").turn(EVA).turn(" ".join([*others[:place], "g4-01", *others[place:]]))
    same(table, f"flip {FOUR}\nend\nflip {EVA}\nend\nflip {LUIS}")


@pytest.mark.parametrize("handful", [f"p3 {EVA}", f"{EVA} p3", "r1-01 r2-01 p3 mash-03 r3-01"])
def test_a_seat_card_says_whose_turn_it_is_and_play_goes_on_from_there(handful):
    table = Table().turn(FOUR).turn(handful).turn(LUIS)
    same(table, f"flip {FOUR}\nend\nfix turn 3\nflip {EVA}\nend\nflip {LUIS}")


def test_a_player_who_is_passed_over_while_a_pea_is_held_was_dealt_it():
    table = Table().turn(f"{THREE} badluck-01").turn(f"{EVA} p3")
    same(table, f"flip {THREE} badluck\nbadluck p2\nend\nflip {EVA}")
    assert "Luis misses a turn" in table.wait(6).spoken


def test_a_seat_card_that_is_forgotten_on_the_mat_says_nothing_more():
    same(Table().one_by_one(f"p1 {FOUR}").take(FOUR).wait(3).turn(LUIS), f"flip {FOUR}\nend\nflip {LUIS}")


def test_pauses_tell_a_short_turn_among_cards_shown_singly():
    table = Table().singly(THREE).wait(5).singly(LUIS).wait(5).singly(EVA).wait(5)
    same(table, f"flip {THREE}\n{SHORT}\nend\nflip {LUIS}\nend\nflip {EVA}")


def test_ok_after_three_cards_shown_singly_gives_the_next_to_the_next_player():
    table = Table().singly(THREE).wait(3).press("ok")
    assert len(table.log) == 3
    same(table.singly(LUIS), f"flip {THREE}\n{SHORT}\nend\nflip {LUIS}")


def test_a_card_that_was_gone_under_the_hand_is_not_part_of_the_next_handful():
    table, three = Table().one_by_one(THREE), frozenset(cards(THREE))
    for laid in ("", "g4-01", "g4-01 g5-01"):
        table.send(Mat((*three, *cards(laid)), fading=three)).wait(0.8)
    table.send(Mat(cards("g4-01 g5-01"))).wait(1)
    same(table, f"flip {THREE}\n{SHORT}\nend\nflip g4 g5")


def test_a_repair_is_one_undo_keeps_every_card_and_is_not_made_again():
    table = Table().turn(THREE).one_by_one("g4-01 g5-01")
    table.settle()
    same(table.press("back ok"), f"flip {THREE} g4\nend\nflip g5")
    same(table.wait(2).turn("mash-02 g6-01"), f"flip {THREE} g4\nend\nflip g5 mash g6")


def test_a_mega_pea_that_a_repair_takes_away_is_announced():
    table = Table("fix p1 stack 3 g\nfix p1 stack 5 g\nfix p1 stack 6 g").turn(THREE).lay("g4-01")
    assert table.game.player(1).mega_peas == 1
    table.wait(0.8).lay("g5-01")
    assert (repairs(table), table.game.player(1).mega_peas) == (
        ["Those were Luis's", "No mega-pea for Ana after all"],
        0,
    )


@pytest.mark.parametrize("lying", [True, False])
def test_the_evidence_outlasts_a_power_cut(lying, tmp_path):
    table = Table(folder=tmp_path).turn(THREE).one_by_one("g4-01")
    table.companion.store.close()
    table = Table(None, folder=tmp_path).wait(1).lay("g4-01" * lying).wait(1).turn("g5-01 mash-02 g6-01")
    same(table.turn(EVA), f"flip {THREE}\n{SHORT}\nend\nflip {LUIS}\nend\nflip {EVA}")


def test_tidying_counts_for_nothing():
    table = Table().turn(FOUR)
    for face in ("r1", "r2", "r3", "r4", "r5"):
        table.lay(" ".join(f"{face}-0{copy}" for copy in (1, 2, 3)))
    same(table.wait(3).take().wait(3), f"flip {FOUR}")
    same(table.turn(EVA), f"flip {FOUR}\nend\nflip {EVA}")


def test_a_card_entered_by_buttons_does_not_count_again_when_its_sticker_is_read():
    table = Table().one_by_one(THREE).choose("Enter a card", "Green 3").lay("g3-01").take().wait(3).turn(LUIS)
    same(table, f"flip {FOUR}\nend\nflip {LUIS}")


@pytest.mark.parametrize("pause", [0, 15])
def test_the_flips_of_a_bonus_may_all_be_forgotten(pause):
    table = Table().turn(f"{THREE} bonus-01").wait(pause).turn(LUIS).turn(EVA)
    same(table, f"flip {THREE} bonus\n{SHORT}\nend\nflip {LUIS}\nend\nflip {EVA}")


@pytest.mark.parametrize("pause", [0, 20])
def test_two_short_turns_are_not_one_with_an_unseen_bonus(pause):
    table = Table().turn(THREE).wait(pause).turn("g4-01 g5-01 g6-01").wait(pause).turn(EVA)
    same(table, f"flip {THREE}\n{SHORT}\nend\nflip g4 g5 g6\n{SHORT}\nend\nflip {EVA}")


@pytest.mark.parametrize(("deck", "more"), [(9, "mash-09"), (11, "g1-05 mash-09")])
def test_a_long_last_turn_keeps_its_cards(deck, more):
    game = Table(f"deck {deck}").turn(FOUR).turn(f"{LUIS} {more}").wait(25).game
    assert (game.winners, game.player(2).mash) == ((2,), 2)


def test_a_last_turn_of_one_card_beside_everything_left_is_a_turn():
    game = Table("deck 5").one_by_one(FOUR).wait(5).turn("mash-09").wait(25).game
    assert game.winners == (1, 2)


def test_undo_takes_the_repair_back_first_although_the_handful_went_on():
    table = Table().turn(THREE).turn(LUIS).press("back ok")
    same(table, f"flip {THREE} g4\nend\nflip g5 mash g6")
    same(table.wait(2).press("back ok"), f"flip {THREE} g4\nend\nflip g5 mash")


def test_a_card_put_back_and_flipped_last_is_no_theft():
    table = Table("deck 12").turn(FOUR).one_by_one(f"{LUIS} g2-09").take("g2-09").wait(1).take().wait(2)
    assert table.turn("thief-01 mash-03 g6-02 g2-09").wait(3).press("ok").log[-2:] == ["flip g2-09", "end"]


def test_a_seat_card_still_speaks_after_the_last_turns_leftovers_are_taken():
    table = Table().one_by_one(FOUR).take("g1-01 g2-01").one_by_one("p3").take("mash-01 g3-01").turn(EVA)
    same(table, f"flip {FOUR}\nend\nfix turn 3\nflip {EVA}")


def test_a_seat_card_does_not_take_flips_that_had_gone_before_it_came():
    table = Table().one_by_one(THREE).take().one_by_one("g4-01 p2")
    same(table, f"flip {THREE}\n{SHORT}\nend\nflip g4")


def test_five_cards_that_are_laid_at_once_are_one_players_from_the_start():
    same(Table().lay(f"{FOUR} g4-01"), f"fix flips_due 5\nflip {FOUR} g4")


def test_a_handful_that_finds_the_centre_empty_and_is_taken_back_changes_nothing():
    game = Table("deck 4").one_by_one(f"{FOUR} mash-02").take("mash-02").wait(1).take().wait(25).game
    assert ([player.mash for player in game.players], game.over) == ([1, 0, 0], True)


def test_a_repair_can_itself_be_doubted_for_a_round_and_no_longer():
    table = Table().turn(THREE).turn(LUIS)
    believed, *rivals = table.flow.table.stages[-1].readings
    assert believed.rival_since is None and rivals
    for face in ("r1", "r2", "r3", "r4", "r5"):
        table.lay(" ".join(f"{face}-0{copy}" for copy in (1, 2, 3, 4))).take().wait(3)
    assert all(reading.line[:9] == believed.line[:9] for reading in table.flow.table.stages[-1].readings)
