from dataclasses import replace
from functools import partial

import pytest

from device.app.listeners import transcript
from device.dialogue.actions import prefer
from device.dialogue.pace import Pace
from device.table.account.news import Played
from rules.cards import green
from rules.moves import Flip, Steal
from tests.support.table import MIDGAME, Table

SWAP = "g1-01 g3-01 g4-01"
# Ana has one flip to go. Then 3+3 for Eva's 6 would complete her row.
NEAR = "flip g1 g2 g3 g3\nend\nflip r1 r1 r1 r1\nend\nflip g6 r1 r1 r1\nend\nflip g3 g4 g5\n"


def test_a_useful_swap_is_asked_for_once_and_the_next_player_is_called_once_and_reminded_once():
    table = Table(NEAR).lay("mash-01").take().wait(11)
    assert table.spoken == []
    assert table.wait(1.5).spoken == ["Any swaps, Ana?"]
    assert table.wait(7).tap("left").wait(15).spoken[1:] == ["Luis's turn"]
    assert table.wait(200).spoken[1:] == ["Luis's turn", "Luis's turn"]


def test_a_swap_of_no_use_is_waited_for_and_not_asked_for():
    table = Table("flip g3 r1 r1 r1\nend\nflip g1 g2 r3").lay("mash-01").take().wait(11)
    assert (list(table.spoken), table.wait(2).spoken) == ([], ["Eva's turn"])


@pytest.mark.parametrize(("thinks", "patience"), [(0.5, 3), (5.5, 8), (15.5, 18)])
def test_it_learns_how_long_the_family_thinks(thinks, patience):
    table = Table(MIDGAME + "fix p1 thieves 0\nfix flips_due 1").lay("mash-09").take()
    for _ in range(3):
        table.wait(thinks).lay(SWAP).press("ok").take()
    assert table.flow.pace.patience == patience


def test_waiting_to_be_asked_is_not_taken_for_thinking():
    table = Table(NEAR.replace("g6", "g6-01").replace("g3 g3", "g3-01 g3-02")).lay("mash-01").take().wait(13.5)
    assert table.lay("g6-01 g3-01 g3-02").spoken == ["Any swaps, Ana?", "Swap 3 plus 3 for 6?"]
    assert table.flow.pace.patience == 12


def test_nobody_is_named_while_a_swap_is_half_laid():
    table = Table(NEAR).lay("mash-01").take().lay("g6-01").wait(40)
    assert not [said for said in table.spoken if "turn" in said or "Any swaps" in said]


def test_a_turn_that_has_begun_is_shown_and_not_called():
    table = Table(NEAR).lay("mash-01").take().wait(2).lay("mash-02")
    assert (table.says, table.wait(3).spoken) == ("Luis's turn", [])


def test_whoever_misses_a_turn_is_named_with_the_call():
    table = Table("flip badluck g1 g1\nbadluck p2").lay("mash-01").take().wait(16).lay("mash-02").wait(4)
    assert table.spoken[-1:] == ["Luis misses a turn. Eva's turn"]


def test_a_swap_that_is_being_laid_is_not_talked_over():
    assert Table(MIDGAME).one_by_one("g4-01 g1-01 g3-01").spoken == ["Swap 1 plus 3 for 4?"]


def test_each_nudge_comes_later_than_the_last():
    table = Table().turn("g1-01 g2-01 g3-01").wait(3).turn("g4-01").turn("r1-01 r2-01 r3-01").wait(3)
    assert [said for said in table.spoken if "more" in said] == ["Ana: 1 more!"]
    assert table.wait(3).spoken[-1] == "Luis: 1 more!"


def test_a_player_with_hints_is_led_to_a_series_step_by_step():
    table = Table(NEAR).send(partial(prefer, help={"ana": "hints"})).lay("mash-01").take().wait(30)
    steps = ["Ana: You can make a series!", "Ana, you need 6", "You could give Eva 3 plus 3 for 6", "Luis's turn"]
    assert table.spoken == steps


@pytest.mark.parametrize(("own", "for_all", "sums"), [("sums", False, True), ("none", True, False), (None, True, True)])
def test_each_player_has_their_own_help(own, for_all, sums):
    table = Table(MIDGAME).send(partial(prefer, sums=for_all, help={"ana": own} if own else {"luis": "none"}))
    assert table.lay(SWAP).says.startswith("Is it") == sums


def test_a_transcript_names_the_kind_and_the_seat():
    table, lines = Table(MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 g"), []
    table.companion.listeners.append(transcript(lines.append))
    table.lay("g6-01").wait(2.5).press("ok").take().wait(4).press("ok")
    kinds = [("question", 1), ("theft", 1), ("series", 1), ("notice", None), ("turn", 2)]
    assert [(line["kind"], line["seat"]) for line in lines] == kinds


def test_a_slow_family_is_called_before_it_is_asked_whether_any_cards_are_left():
    table = Table("flip g3 g1 g1\nfix flips_due 0\nend\nflip g1 g2 r3\nfix centre 2").lay("mash-01").take()
    table.send(lambda flow: replace(flow, pace=replace(flow.pace, thoughts=(21,))))
    assert table.wait(25).spoken == ["Eva's turn", "Any cards left?"]


def test_a_theft_that_only_the_next_flip_brings_to_light_is_no_long_thought():
    theft, flip = Played(Steal(2, green(4)), 1), Played(Flip(green(1)), 2)
    assert (Pace(longest=20).after([theft]).patience, Pace(longest=20).after([theft, flip]).patience) == (22, 12)
