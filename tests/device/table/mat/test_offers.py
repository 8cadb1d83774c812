"""Silence consents, and a seat card mends."""

from functools import partial

import pytest

from device.dialogue.actions import prefer
from device.screens.language import translate
from rules.state import as_json
from tests.support.table import MIDGAME, Table

SWAP, SWAPPED = "g1-01 g3-01 g4-01", "swap p2 g1-01+g3-01 for g4-01"
NO_THIEF = MIDGAME + "fix p1 thieves 0\n"
NEXT = "mash-11 mash-12 mash-13 mash-14"


def same(table, lines):
    assert as_json(table.game) == as_json(Table(lines).game)


def shown(table, text, seconds=1.2):
    return table.one_by_one(text).wait(seconds).take()


def test_a_swap_that_has_left_is_made_after_ten_seconds():
    table = shown(Table(MIDGAME), SWAP).wait(9)
    assert (table.says, table.log) == ("1+3 = 4", [])
    assert table.wait(1).log == [SWAPPED]


def test_or_when_the_next_handful_begins():
    assert shown(Table(MIDGAME), SWAP).lay("mash-11").log == [SWAPPED, "end", "flip mash-11"]


def test_or_when_play_goes_on_around_it():
    assert Table(MIDGAME).lay(SWAP).wait(2).lay("mash-11").log == [SWAPPED, "end", "flip mash-11"]


@pytest.mark.parametrize("first", ["g1-01", "g4-01", "g1-01 g3-01"])
def test_a_swap_cleared_card_by_card_is_still_that_swap(first):
    assert Table(MIDGAME).lay(SWAP).wait(1).take(first).wait(2).take().wait(12).log == [SWAPPED]


def test_back_refuses_it():
    assert shown(Table(MIDGAME), SWAP).press("back").wait(15).log == []
    assert Table(MIDGAME).lay(SWAP).wait(2).press("back").take().wait(15).log == []


def test_a_glimpse_is_not_consent_but_ok_still_makes_it():
    assert Table(MIDGAME).lay(SWAP).take().wait(15).log == []
    assert Table(MIDGAME).lay(SWAP).take().wait(5).press("ok").log == [SWAPPED]


def test_what_is_left_of_a_wrong_swap_is_not_stolen_in_silence():
    assert Table(MIDGAME).lay("g1-01 g4-01").wait(2).take("g1-01").wait(2).take().wait(15).log == []


def test_a_wrong_sum_may_be_put_right_on_the_mat():
    assert Table(MIDGAME).lay(f"{SWAP} g2-02").wait(2).take("g2-02").wait(2).take().wait(11).log == [SWAPPED]


def test_the_same_cards_again_are_the_same_offer():
    assert shown(shown(Table(MIDGAME), SWAP).wait(2), SWAP).wait(30).log == [SWAPPED]


def test_a_stolen_card_may_begin_the_next_swap():
    table = shown(shown(Table(MIDGAME), "g5-01").wait(1), "g5-01 g4-02 g1-02").wait(11)
    same(table, MIDGAME + "steal p2 5\nswap p3 5 for 4+1")


def test_an_offer_is_dropped_if_the_next_handful_makes_sense_only_without_it():
    table = shown(shown(Table(NO_THIEF), SWAP).wait(1), "g1-01 g3-01 g4-02").wait(11)
    same(table, NO_THIEF + "swap p3 1+3 for 4")


def test_a_bad_luck_pea_is_never_played_by_silence():
    assert shown(Table(MIDGAME), "badluck-01").wait(30).lay("mash-11").log == ["end", "flip mash-11"]


def test_a_setting_makes_every_offer_need_ok():
    table = shown(Table(MIDGAME).send(partial(prefer, always_confirm=True)), SWAP).wait(30)
    assert table.log == []
    assert table.press("ok").log == [SWAPPED]
    table = shown(Table(MIDGAME).send(partial(prefer, always_confirm=True)), SWAP).wait(30)
    assert table.lay("mash-11").log == ["end", "flip mash-11"]


@pytest.mark.parametrize(("cards", "move"), [(SWAP, "swap p2 1+3 for 4"), ("g6-01", "steal p3 6")])
def test_an_offer_of_the_turn_just_ended_needs_ok(cards, move):
    def late():
        return shown(Table(MIDGAME).lay("mash-11").take().wait(2), cards)

    same(late().wait(15), MIDGAME + "end\nflip mash")
    same(late().press("ok"), MIDGAME + f"{move}\nend\nflip mash")


def test_a_waiting_offer_outlasts_a_power_cut(tmp_path):
    shown(Table(MIDGAME, folder=tmp_path), SWAP).companion.store.close()
    assert Table(None, folder=tmp_path).wait(11).log == [SWAPPED]


@pytest.mark.parametrize(
    ("card", "fixes"), [("g2-02", "p1 stack 2 -\nfix p3 stack 2 g"), ("mash-02", "p1 mash 1\nfix p3 mash 2")]
)
def test_a_claim_moves_cards_from_wherever_they_were(card, fixes):
    before = MIDGAME + "fix p3 stack 1 -\nend\nflip g1-11 g1-12 mash-11 mash-12\nend\nflip r6-01 r6-02 r6-03 r6-04"
    table = Table(before + "\nend\nflip r1-01 r1-02 r1-03 r1-04").one_by_one(f"p3 {card}")
    assert table.says == "These are Eva's?"
    same(table.wait(1).take().wait(11), f"{before}\nend\nflip r1 r1 r1 r1\nfix {fixes}")
    assert "Those were Eva's" in table.spoken


@pytest.mark.parametrize("showing", ["p1 g4-01", "p2 g1-01 g3-01", f"p1 {SWAP}", f"p2 {SWAP}"])
def test_one_showing_mends_a_swap_made_in_the_hand(showing):
    start = NO_THIEF + "fix p1 stack 2 -\n"
    table = shown(Table(start).turn(NEXT), showing).wait(11)
    same(table, start + f"swap p2 1+3 for 4\nend\nflip {NEXT}")


def test_one_showing_mends_a_theft_made_in_the_hand():
    same(shown(Table(MIDGAME).turn(NEXT), "p1 g6-01").wait(11), MIDGAME + f"steal p3 6\nend\nflip {NEXT}")


def test_if_two_swaps_could_explain_it_only_the_claimed_cards_move():
    start = NO_THIEF + "fix p1 stack 2 gg\n"
    table = shown(Table(start).turn(NEXT), "p1 g4-01").wait(11)
    same(table, start + f"end\nflip {NEXT}\nfix p2 stack 4 -\nfix p1 stack 4 g")
    same(shown(table, "p2 g1-01 g3-01").wait(11), start + f"swap p2 1+3 for 4\nend\nflip {NEXT}")


def test_a_claim_does_not_take_the_flips_that_still_lie_there():
    table = Table(MIDGAME).one_by_one(NEXT).one_by_one("p1 g6-01").wait(1).take().wait(11)
    same(table, MIDGAME + f"steal p3 6\nend\nflip {NEXT}")


def test_claiming_a_whole_turn_makes_it_the_claimants():
    table = shown(Table(NO_THIEF + "fix p1 bad_luck 0").turn(NEXT), f"p3 {NEXT}").wait(11)
    assert (table.game.turn, [player.mash for player in table.game.players]) == (3, [2, 0, 5])


def test_the_other_side_follows_a_card_that_a_swap_shows_to_have_moved():
    flips = "g6-02 mash-11 mash-12 mash-13"
    table = shown(Table(MIDGAME).turn(flips), "g5-01 g4-02 g1-01").wait(11)  # Ana had stolen Eva's 4
    same(table, MIDGAME + f"steal p3 4\nend\nflip {flips}\nswap p1 5 for 4+1")


SERIES = "flip g1-01 g2-01 g3-01 g3-02\nend\nflip thief-01 g6-09 mash mash\nend\nflip mash mash mash mash\nend\n"
SERIES += "flip g4-01 g5-01 g6-01 mash\nend\nflip mash mash mash mash\n"


@pytest.mark.parametrize("boxed", ["g3-01", "g3-02"])
def test_a_boxed_card_that_turns_up_was_taken_for_an_equal_one(boxed):
    same(shown(Table(SERIES), boxed).wait(11), SERIES + "steal p1 3")


@pytest.mark.parametrize(("presses", "mega_peas"), [("ok", 1), ("right ok", 0)])
def test_without_an_equal_card_it_asks_whether_the_mega_pea_was_won(presses, mega_peas):
    table = shown(Table(SERIES), "p1 g5-01").wait(15)
    assert (table.says, table.log) == ("Was it won?", [])
    assert (table.press(presses).game.player(1).mega_peas, table.game.player(1).row[4]) == (mega_peas, "g")


@pytest.mark.parametrize(
    ("lines", "card"),
    [
        ("swap p2 1+3 for 4\nend\nflip mash mash mash mash\nend\nflip thief mash mash mash", "g3-01"),
        ("swap p2 1+3 for 4\nend\nflip mash mash mash mash\nend\nflip thief mash mash mash", "g3-02"),
        ("fix p3 stack 6 -\nfix p2 stack 6 g", "g6-01"),
        ("fix p2 stack 3 g", "g3-09"),
    ],
)
def test_a_sticker_is_found_after_moves_that_named_none(lines, card):
    table = Table(MIDGAME + lines).lay(card)
    table.settle()
    owner = "Ana" if card == "g3-01" else "Luis"
    assert table.says == f"Steal? / From {owner}"


ROBOT = "flip g6-01 mash mash mash\nend\nflip g1-01 g1-02 mash thief-01"


@pytest.mark.parametrize(
    ("then", "lines"), [(lambda table: table.wait(11), 1), (lambda table: table.lay("mash-09"), 3)]
)
def test_silence_makes_the_robots_move(then, lines):
    table = then(Table(ROBOT, "Ana, Robot", robot="easy").wait(0.5))
    assert (table.log[0], len(table.log)) == ("steal p1 6", lines)


def test_the_robots_move_is_made_once_when_its_card_is_shown_and_not_when_refused():
    assert shown(Table(ROBOT, "Ana, Robot", robot="easy"), "g6-01").wait(30).log == ["steal p1 g6-01"]
    assert Table(ROBOT, "Ana, Robot", robot="easy").wait(1).press("back").wait(30).log == []


def test_claiming_one_mash_moves_only_that_mash():
    table = shown(Table(MIDGAME).turn(NEXT), "p3 mash-11").wait(11)
    same(table, MIDGAME + f"end\nflip {NEXT}\nfix p2 mash 3\nfix p3 mash 2")


@pytest.mark.parametrize("laid", [SWAP, "g1-01"])
def test_a_swap_on_the_mat_outlasts_a_power_cut(laid, tmp_path):
    Table(MIDGAME, folder=tmp_path).one_by_one(laid).companion.store.close()
    table = Table(None, folder=tmp_path).lay(laid).wait(3)
    assert shown(table, SWAP.removeprefix(laid)).wait(11).log == [SWAPPED]


def test_a_swap_just_after_ok_is_the_last_players_and_needs_ok():
    def late():
        return shown(Table(MIDGAME).press("ok").wait(2), SWAP)

    assert late().wait(15).log == ["end"]
    same(late().press("ok"), MIDGAME + f"{SWAPPED}\nend")


def test_the_robots_pea_asks_aloud_for_ok():
    table = Table("flip r1 r1 r1 r1\nend\nflip r2 r2 r2 badluck", "Ana, Robot", robot="easy").wait(15)
    assert (table.log, translate(table.screen.speech, "en")) == ([], "Ana will miss a turn, if you press OK")


@pytest.mark.parametrize("lying", ["badluck-01", "g3-01 g6-01", "mash-01"])
def test_cards_that_were_no_offer_are_scenery_once_flips_come(lying):
    table = Table(MIDGAME).one_by_one(lying).wait(2).one_by_one("g3-11 mash-11 mash-12 mash-13")
    assert table.flow.table.shown is None
    same(table.take().wait(12), MIDGAME + "end\nflip g3 mash mash mash")


def test_a_card_that_was_never_shown_joins_its_row_when_it_is_swapped():
    table = Table("flip g4-01 mash mash mash\nend").turn("g1-01 mash-11 mash-12")
    table = shown(table, "g4-01 g1-01 g3-09", 2).wait(11)
    same(table, "flip g4 mash mash mash\nend\nflip g1 mash mash g3\nswap p1 1+3 for 4")


RIVAL = "flip g4-01 g6-01 r1-01 mash\nend\n"


@pytest.mark.parametrize("taken", ["", "g4-01 g1-11 g3-11"])
def test_a_swap_with_flips_that_still_lie_there(taken):
    table = Table(RIVAL).one_by_one("g1-11 g5-11 g3-11 mash-11 g4-01").wait(1).take(taken).wait(11)
    same(table, RIVAL + "flip g1 g5 g3 mash\nswap p1 1+3 for 4")


def test_of_several_flips_that_fit_those_that_are_taken_are_swapped():
    table = Table(RIVAL).one_by_one("g1-11 g3-11 g2-11 g2-12 g4-01").wait(1).take("g4-01 g2-11 g2-12").wait(11)
    same(table, RIVAL + "flip g1 g3 g2 g2\nswap p1 2+2 for 4")


def test_a_swap_with_one_of_the_many_greens_that_two_bonuses_bring():
    flips = "bonus-11 bonus-12 g2-11 g2-12 g2-13 g5-11 g5-12 g5-13 g4-11 g1-11"
    table = Table("flip g1-01 g3-01 r1-01 mash\nfix p1 stack 1 g\nend\n").one_by_one(f"{flips} g1-01 g3-01").wait(1)
    assert table.take("g4-11 g1-01 g3-01").wait(11).log[-1] == "swap p1 g4-11 for g1-01+g3-01"


def test_one_green_beside_flips_that_hold_a_thief_is_stolen():
    table = Table(RIVAL).one_by_one("g1-11 g3-11 thief-11 mash-11 g4-01").wait(1).take().wait(11)
    same(table, RIVAL + "flip g1 g3 thief mash\nsteal p1 4")


def test_but_it_is_swapped_if_flips_of_its_sum_leave_with_it_and_the_thief_stays():
    table = Table(RIVAL).one_by_one("g1-11 g3-11 thief-11 mash-11 g4-01").wait(1).take("g1-11 g3-11 g4-01").wait(11)
    same(table, RIVAL + "flip g1 g3 thief mash\nswap p1 1+3 for 4")


@pytest.mark.parametrize("start", [MIDGAME, NO_THIEF])
@pytest.mark.parametrize("goes", [("g1-01 g3-01", "g4-01"), ("g4-01", "g1-01 g3-01"), ("g1-01", "g3-01", "g4-01")])
def test_a_swap_in_two_goes(start, goes):
    table = Table(start)
    for go in goes:
        shown(table, go).wait(2)
    same(table.wait(11), start + "swap p2 1+3 for 4")


def test_two_showings_that_are_far_apart_are_no_swap():
    assert shown(shown(Table(NO_THIEF), "g1-01 g3-01").wait(10), "g4-01").wait(15).log == []


@pytest.mark.parametrize("showing", ["badluck-01 p3", "p3 badluck-01", "badluck-01 p3 p1"])
def test_a_pea_with_its_victims_seat_card_is_played_by_silence(showing):
    assert Table(MIDGAME).one_by_one(showing).wait(1).take().wait(11).log == ["badluck p3"]


def test_so_is_one_that_stayed_when_the_other_flips_were_taken():
    table = Table().one_by_one("g1-01 g2-01 g3-01 badluck-01").take("g1-01 g2-01 g3-01").wait(1)
    assert shown(table, "p3").wait(11).log[4:] == ["badluck p3"]


def test_a_theft_shown_with_the_thief_and_its_victims_seat_card():
    assert shown(Table(MIDGAME), "thief-01 g4-01 p2").wait(11).log == ["steal p2 g4-01"]


def test_a_swap_that_fits_both_players_is_that_of_the_one_on_turn():
    table = shown(Table(NO_THIEF).turn("mash-11 mash-12 mash-13"), SWAP).wait(11)
    same(table, NO_THIEF + "end\nflip mash mash mash\nfix flips_due 0\nswap p1 4 for 1+3")


def test_so_is_a_theft():
    table = shown(Table(MIDGAME).turn("thief-11 mash-12"), "g6-01").wait(11)
    assert (table.log[-1], table.game.player(1).thieves) == ("steal p3 g6-01", 1)


def test_a_claim_that_a_short_turn_explains_needs_no_correction():
    table = shown(Table().turn("g1-01 g2-01 g3-01").turn("g4-01"), "p2 g4-01").wait(11)
    same(table, "flip g1 g2 g3\nfix flips_due 0\nend\nflip g4")


def test_an_offer_that_waits_in_vain_for_ok_is_dropped_so_that_the_next_player_is_called():
    table = shown(Table(MIDGAME).send(partial(prefer, always_confirm=True)), SWAP).wait(80)
    assert (table.log, table.spoken[-1]) == ([], "Luis's turn")


def test_a_theft_settles_that_the_player_before_had_flipped_a_fifth_card():
    before = MIDGAME.partition("flip g6")[0]
    evas, anas = "g6-01 mash-01 g4-02 g1-02 mash-04", "g3-02 mash-02 r1-01 g2-02"
    table = shown(Table(before).singly(evas).wait(7).singly(anas).wait(4), "g6-01").wait(11)
    same(table, f"{before}fix flips_due 5\nflip {evas}\nend\nflip {anas}\nsteal p3 g6-01")
