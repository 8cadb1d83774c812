"""Whole games of children who never look at the screen."""

import json

import pytest

from rules.state import as_json
from tests.support.children import SLIPS, UNTAUGHT, UNTOLD, Children, Ways
from tests.support.children_playing import follow, follow_film
from tests.support.manners import HEARD_IN
from tests.support.mat_camera import Conditions


@pytest.mark.parametrize("confirm", [False, True])
@pytest.mark.parametrize("singly", [False, True])
def test_a_careful_game_needs_no_repair(singly, confirm):
    children = Children(2 + singly + 2 * confirm, 1, Ways(singly=singly, confirm=confirm, deck=60))
    followed = follow(children)
    assert (as_json(followed.flow.game), followed.repairs) == (as_json(children.game), 0)


@pytest.mark.parametrize("slip", [*SLIPS, *UNTOLD])
def test_a_game_with_one_kind_of_slip_ends_right(slip):
    children = Children(
        3, 5, Ways((slip,), share=1, confirm=slip == "ok forgotten", deck=100 if slip in UNTOLD else 48)
    )
    assert children.slipped
    assert as_json(follow(children).flow.game) == as_json(children.game)


@pytest.mark.parametrize(("players", "seed", "singly"), [(5, 507, False), (4, 558, True)])
def test_a_game_with_every_slip_ends_right(players, seed, singly):
    children = Children(players, seed, Ways(SLIPS, share=0.7, singly=singly, deck=90))
    assert as_json(follow(children).flow.game) == as_json(children.game)


@pytest.mark.parametrize("way", UNTAUGHT)
def test_moves_that_are_shown_in_untaught_ways_are_followed(way):
    children = Children(3, 2, Ways(untaught=(way,), deck=60))
    assert children.improvised
    assert as_json(follow(children).flow.game) == as_json(children.game)


@pytest.mark.parametrize("view", ["mat", "table"])
def test_children_who_think_long_are_not_hurried_and_every_theft_is_spoken(view):
    heard = HEARD_IN[view](think=8, seed=10_003, players=3, deck=32)
    assert heard.calls < heard.turns and heard.hurried == 0 < heard.trades
    assert 0 < heard.thefts == heard.thefts_spoken


@pytest.mark.parametrize("view", ["mat", "table"])
def test_children_who_wait_to_be_called_are_called_once_and_in_good_time(view):
    heard = HEARD_IN[view](think=0, seed=10_003, players=3, deck=32, polite=True)
    assert (heard.calls, heard.hurried) == (heard.turns - 1, 0)  # the first turn is called as the game starts
    assert max(heard.waits) <= 20


def test_the_winner_does_not_wait_for_a_last_swap_theft_and_mega_pea_to_be_announced():
    heard = HEARD_IN["mat"](think=0, seed=10_003, players=3, deck=32)
    assert ([line["kind"] for line in heard.lines[-3:]], heard.winner_after <= 5) == (
        ["theft", "series", "winner"],
        True,
    )


def test_a_filmed_sloppy_game_ends_right_with_no_press():
    children = Children(3, 2, Ways(SLIPS, share=1, deck=36))
    assert (len(children.slipped) > 3, children.presses) == (True, [])
    assert as_json(follow_film(children, Conditions())) == as_json(children.game)


def test_the_sloppy_sample(guisantes, shared):
    game = shared / "sloppy-game"
    flags = ("--presses", game / "presses.txt", "--players", "Ana,Luis,Eva", "--deck", 48, "--json")
    assert json.loads(guisantes("play", "--camera", game / "game.mp4", *flags)[1]) == json.loads(
        (game / "end.json").read_text()
    )
