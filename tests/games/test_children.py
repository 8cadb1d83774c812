"""Whole games of children who never look at the screen."""

import json

import pytest

from rules.state import as_json
from tests.support.children import SLIPS, UNTAUGHT, UNTOLD, Children, Ways
from tests.support.children_playing import follow, follow_film
from tests.support.manners import Thinkers, heard_at_the_mat, heard_at_the_table
from tests.support.mat_camera import Conditions


@pytest.mark.parametrize("confirm", [False, True])
@pytest.mark.parametrize("singly", [False, True])
def test_a_careful_game_needs_no_repair(singly, confirm):
    children = Children(2 + singly + 2 * confirm, 1, Ways(singly=singly, confirm=confirm))
    followed = follow(children)
    assert (as_json(followed.flow.game), followed.repairs) == (as_json(children.game), 0)


@pytest.mark.parametrize("slips", [*((slip,) for slip in (*SLIPS, *UNTOLD)), SLIPS], ids=lambda slips: slips[-1])
def test_a_sloppy_game_ends_right(slips):
    children = Children(3, 5, Ways(slips, share=0.6, confirm=slips == ("ok forgotten",)))
    assert children.slipped
    assert as_json(follow(children).flow.game) == as_json(children.game)


@pytest.mark.parametrize("way", UNTAUGHT)
def test_moves_that_are_shown_in_untaught_ways_are_followed(way):
    children = Children(3, 2, Ways(untaught=(way,)))
    assert children.improvised
    assert as_json(follow(children).flow.game) == as_json(children.game)


@pytest.mark.parametrize("view", ["mat", "table"])
@pytest.mark.parametrize("think", [0, 8])
def test_nobody_is_hurried_and_every_theft_is_spoken(think, view):
    children = Children(3, 1, Ways(think=think, deck=60))
    heard = (
        heard_at_the_mat(children, follow(children).heard)
        if view == "mat"
        else heard_at_the_table(Thinkers(think, 2, 3, 60))
    )
    assert heard.calls <= heard.turns and heard.hurried == 0
    assert 0 < heard.thefts == heard.thefts_spoken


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
