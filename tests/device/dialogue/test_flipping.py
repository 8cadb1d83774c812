from functools import partial

import pytest

from device.dialogue.actions import prefer
from device.dialogue.screen import ASLEEP, Icon, Stacks, Tune
from rules.cards import Face
from tests.support.table import MIDGAME, Table, cards
from vision.mat import Mat

FOUR = "g1-01 g2-01 g3-01 g4-01"


def test_a_card_beeps_flashes_and_fills_a_slot():
    table = Table().send(Mat(cards("g3-07")))
    assert (table.log, table.tunes, table.screen.flash) == (["flip g3-07"], [Tune.CARD], True)
    assert table.screen.art.symbols == (Face.G3, *[Icon("flip")] * 3)
    assert not table.wait(0.2).screen.flash


def test_a_bonus_adds_three_slots():
    table = Table().lay("bonus-01")
    assert table.settle() == ["Bonus! / Three more cards"]
    assert table.says == "Ana / Flip 6 cards"


def test_equal_cards_count_twice_and_a_card_shown_twice_once():
    table = Table().lay("g3-01 g3-02").wait(60).take().lay("g3-01")
    assert (table.log, table.says) == (["flip g3-01", "flip g3-02"], "Counted already")


def test_bonuses_are_allowed_for_in_any_order():
    table = Table().lay(f"{FOUR} g5-01 mash-01 bonus-01")
    assert (len(table.log), table.game.flips_due) == (7, 0)


def test_nobody_is_hurried_before_their_first_flip():
    assert Table().wait(20).says == "Ana / Flip 4 cards"


def test_after_the_flips_it_shows_the_row_the_hand_and_who_is_next():
    table = Table(MIDGAME).take().lay("g1-01 g3-02")
    assert table.screen.art == Stacks(("g", "g", "gg", "", "", ""))
    assert (table.screen.badges, table.screen.keys.ok.name) == ((Icon("thief"), Icon("badluck")), "Luis")
    assert table.press("right").says == "Swap"
    assert table.press("back ok").log == ["end"]


def test_an_ordinary_turn_takes_no_press():
    table = Table().lay(FOUR).take().lay("mash-01")
    assert (table.log[4:], table.game.player(2).mash, table.says) == (["end", "flip mash-01"], 1, "Luis's turn")


def test_cards_from_an_earlier_turn_are_scenery_until_they_leave_and_come_back():
    table = Table().lay(FOUR).press("ok").lay("g5-01 g5-02 thief-01 mash-01").take("g5-01 g5-02 thief-01 mash-01")
    table.settle()
    assert table.says == "Luis"
    assert table.take("g4-01").lay("g4-01").says == "Steal? / From Ana"
    assert table.lay("g6-01").log[-2:] == ["end", "flip g6-01"]


def test_the_game_ends_on_ok_with_a_reminder_and_says_why():
    table = Table("deck 9\nflip g6 g6 g5 mash\nend\nflip g6 g6 g3 r1\nfix flips_due 1").lay("thief-01").take()
    assert table.settle() == ["Last turn!"]
    assert table.wait(2).says == "You still have a thief!"
    assert table.press("ok").says == "Ana wins! / More mash decides"


def test_announcements_queue_and_none_stops_the_camera():
    table = Table(MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 r\nfix p2 mega_peas 12").lay("g6-01").press("ok", 0)
    said = ["Theft! / From Eva", "Mega-pea! / Ana", "To the box / The top cards", "No tokens left: use anything"]
    assert table.settle() == said
    table = Table(MIDGAME + "badluck p2").press("ok", 0)
    assert table.settle() == ["Luis / Misses a turn", "Eva's turn"]


def test_announcements_that_are_no_longer_true_are_dropped():
    table = Table().lay("bonus-01").lay("g1-01 g1-02 g1-03 g1-04 g1-05 g1-06")
    assert table.says == "Ana"


@pytest.mark.parametrize("gap", [0.1, 0.4])
def test_a_double_press_never_ends_a_turn(gap):
    assert Table(MIDGAME).lay("g4-01").press("ok ok", gap).log == ["steal p2 g4-01"]
    dismissing = Table(MIDGAME).lay("g4-01").press("ok").press("ok ok", gap)
    assert (dismissing.log, dismissing.says) == (["steal p2 g4-01"], "Ana")


def test_it_dims_sleeps_and_wakes_without_acting():
    table = Table(MIDGAME).wait(250)
    assert table.screen.dim and table.screen != ASLEEP
    assert table.wait(51).screen == ASLEEP
    assert (table.press("ok").says, table.log) == ("Luis's turn", [])
    assert table.wait(301).lay("g5-09").log == ["end", "flip g5-09"]


def test_an_unreadable_card_is_not_dropped_in_silence():
    table = Table().send(Mat(unread=True)).wait(1.1)
    assert (table.says, table.tunes) == ("I can't read a card: move it", [Tune.NO])
    assert table.press("back").says == "Ana / Flip 4 cards"


def test_a_forgotten_flip_is_asked_for_once():
    table = Table().lay("g1-01 g2-01 g3-01").take().wait(4)
    assert "more" not in table.says
    assert (table.wait(1).says, table.spoken[-1]) == ("Ana: 1 more!", "Ana: 1 more!")
    assert table.wait(9).tunes.count(Tune.ASK) == 1


def test_the_next_player_is_named_once_the_mat_is_clear():
    table = Table().lay(FOUR).wait(2).take().wait(0.5)
    assert table.says == "Ana"
    assert (table.wait(0.5).says, table.spoken, table.game.turn) == ("Luis's turn", ["Luis's turn"], 1)
    assert (table.press("ok").log[4:], table.spoken) == (["end"], ["Luis's turn"])


def test_the_next_player_is_named_even_if_nobody_clears_the_mat():
    assert Table().lay(FOUR).wait(10).says == "Luis's turn"


def test_a_thief_in_hand_is_shown_beside_the_next_player():
    assert Icon("thief") in Table().turn("g1-01 g2-01 g3-01 thief-01").wait(2).screen.art.symbols


@pytest.mark.parametrize(("presses", "lines"), [("", []), ("back", []), ("right ok", ["badluck p3"])])
def test_a_pea_just_flipped_is_asked_about_first(presses, lines):
    table = Table().turn("g1-01 g2-01 g3-01 badluck-01").wait(1)
    assert (table.says, table.spoken) == ("Luis / Play bad luck?", ["Ana, do you play your bad-luck pea?"])
    assert (table.press(presses).wait(12).says, table.log[4:]) == ("Luis's turn", lines)


def test_a_series_is_pointed_out_if_the_family_wants_it():
    near = MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 g\nfix flips_due 1"
    assert Table(near).lay("mash-09").settle() == []
    assert Table(near).send(partial(prefer, series_alert=True)).lay("mash-09").settle() == ["You can make a series!"]
