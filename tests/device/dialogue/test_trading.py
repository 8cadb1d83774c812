from functools import partial

import pytest

from device.dialogue.actions import prefer
from device.dialogue.inputs import Press
from tests.support.table import MIDGAME, Table, cards
from vision.mat import Mat

SWAP = "g1-01 g3-01 g4-01"
SWAPPED = ["swap p2 g1-01+g3-01 for g4-01"]


@pytest.mark.parametrize("due", ["", "fix flips_due 2"])
def test_a_theft_takes_one_press_and_a_thief_card_changes_nothing(due):
    table = Table(MIDGAME + due).lay("thief-01").lay("g4-01")
    assert table.says == "Steal? / From Luis"
    table.press("ok").settle()
    assert (table.log, table.flow.offer) == (["steal p2 g4-01"], None)


def test_a_swap_shows_its_sums_live():
    table = Table(MIDGAME).lay("g1-01 g4-01")
    assert (table.says, table.press("ok").log) == ("1 ≠ 4", [])
    assert table.lay("g3-01").says == "1+3 = 4"
    assert table.press("ok").log == SWAPPED


def test_swapped_cards_are_spent_and_then_belong_to_their_new_holder():
    table = Table(MIDGAME).lay(SWAP).press("ok").wait(30)
    assert table.flow.offer is None
    assert table.take().lay(SWAP).says == "4 = 1+3"


def test_a_green_flipped_in_this_turn_counts_on_its_owners_side():
    table = Table("flip g4-01 g4-02 g4-03 g5-01\nend").lay("g1-01 g3-01 mash-01 r6-01").lay("g4-01")
    assert table.press("ok").log[-1] == "swap p1 g1-01+g3-01 for g4-01"


def test_this_turns_flips_do_not_stand_in_a_thiefs_way():
    table = Table("flip g4-01 g4-02 g4-03 g5-01\nend").lay("g1-01 g3-01 thief-01 r6-01").lay("g5-01")
    assert table.press("ok").log[-1] == "steal p1 g5-01"


@pytest.mark.parametrize(
    ("shown", "why"),
    [
        ("g2-02 g2-01", "That 2 is protected"),
        ("r2-01", "That 2 is protected"),
        ("g3-01 g2-02 g4-01 g1-02", "Swap with one player at a time"),
        ("g4-01 g5-01", "Add your own cards"),
    ],
)
def test_a_refusal_says_why_and_offers_to_correct(shown, why):
    table = Table(MIDGAME).lay(shown)
    assert (table.says, table.press("ok", 0.1).log) == (why, [])
    assert table.press("right", 0.1).says == "Correct?"


def test_the_stack_in_question_is_corrected_and_the_swap_goes_through():
    table = Table(MIDGAME).lay("g2-02 g2-01").press("right ok").choose("Switch the top two", "Save")
    assert table.press("ok").log == ["fix p2 stack 2 rg", "swap p2 g2-02 for g2-01"]


@pytest.mark.parametrize("due", ["", "fix flips_due 1"])
def test_bad_luck_goes_clockwise_and_never_to_the_player_on_turn(due):
    table = Table(MIDGAME + "fix p2 turns_to_miss 1\nfix p1 bad_luck 2\n" + due).lay("badluck-01")
    offered = [table.says, table.press("right").says, table.press("right").says]
    assert offered == [f"{name} / Who misses a turn?" for name in ("Luis", "Eva", "Luis")]
    table.press("right ok").settle()
    assert (table.log, table.flow.offer) == (["badluck p3"], None)


def test_a_question_goes_when_its_cards_leave():
    assert Table(MIDGAME).lay("badluck-01").take().says == "Ana"
    assert Table(MIDGAME).lay("g1-01 g4-01").take().says == "Ana"


def test_a_question_never_stops_new_cards():
    assert Table(MIDGAME + "fix flips_due 2").lay("g4-01").lay("g6-09").log == ["flip g6-09"]


def test_the_last_card_of_a_wrong_swap_to_fade_is_no_offer_to_steal():
    last = cards("g4-01")
    assert Table(MIDGAME).lay("g1-01 g4-01").send(Mat(last, fading=frozenset(last))).take().says == "Ana"


def test_ok_cannot_confirm_a_swap_that_has_just_changed():
    table = Table(MIDGAME).lay("g4-01").wait(1)
    pressed = table.now
    assert table.lay("g1-01 g3-01").send(Press("ok", pressed)).log == []


def test_a_question_replaces_an_announcement_and_the_rest_wait():
    table = Table(MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 g").lay("g6-01").press("ok").lay("badluck-01")
    assert table.wait(5).says == "Luis / Who misses a turn?"
    assert table.press("back", 0).settle()[0] == "Mega-pea! / Ana"


def test_in_sums_mode_a_wrong_total_is_called_wrong_and_stays():
    table = Table(MIDGAME).send(partial(prefer, sums=True))
    assert table.lay("g1-01 g4-01").says == "The sums differ"
    assert (table.lay("g3-01").says, table.screen.art.totals) == ("Is it 2?", False)
    assert table.press("right ok").says == "Not 3. Count again"
    assert (table.press("ok ok ok ok ok").says, table.log) == ("Is it 3?", [])
    assert table.press("right ok").log == SWAPPED


def test_a_red_is_protected_and_a_row_card_waits_for_the_flips():
    assert Table(MIDGAME + "fix p1 thieves 0").lay("r2-01").says == "That 2 is protected"
    assert Table(MIDGAME + "end\nflip mash-09").lay("g4-01").says != "Counted already"
    assert Table(MIDGAME + "fix p1 thieves 0\nend").lay("g4-01").says == "Finish flipping first"


@pytest.mark.parametrize("shown", ["g4-01", SWAP, "badluck-01", "r2-01", "g1-01 g4-01", "p3 g5-01", "g4-01 g6-01"])
def test_every_question_is_spoken_and_shows_its_keys(shown):
    table = Table(MIDGAME).lay(shown).wait(2)
    assert table.screen.speech and table.screen.keys.back
