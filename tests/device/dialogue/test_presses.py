"""Small children press things."""

import random
from functools import partial

import pytest

from device.dialogue.actions import prefer
from device.dialogue.effects import Began, Errand
from device.dialogue.inputs import Press
from device.dialogue.step import step
from tests.support.table import MIDGAME, Table

OVER = "deck 4\nflip g1 g2 g3 mash\nend"


def tapped(flow, rng, taps):
    effects = []
    for _ in range(taps):
        flow, _ = step(flow, None, flow.now + rng.choice((0.2, 0.2, 0.8, 3)))
        flow, more = step(flow, Press(rng.choice(("left", "right", "ok", "back")), flow.now, held=False), flow.now)
        effects += more
    return flow, effects


@pytest.mark.parametrize(
    ("lines", "shown"), [("flip g1-01", ""), (MIDGAME, ""), (MIDGAME, "r2-01"), (MIDGAME, "g4-01"), (OVER, "")]
)
def test_runs_of_taps_start_no_game_undo_nothing_and_switch_nothing_off(lines, shown):
    before = Table(lines).lay(shown).flow
    for seed in range(60):
        flow, effects = tapped(before, random.Random(seed), 30)
        assert flow.timeline.line[: len(before.timeline.line)] == before.timeline.line
        assert {str(move) for move in flow.timeline.moves()[len(before.timeline.moves()) :]} <= {
            "end",
            "steal p2 g4-01",
        }
        assert (Began() in effects, Errand.SWITCH_OFF in effects) == (False, False)
        assert (flow.watching, flow.preferences) == (True, before.preferences)


def test_a_tap_shows_the_scores_or_a_hint_and_says_how_to_get_further():
    assert Table(MIDGAME).tap("left").says == "Centre: 107"
    assert Table(MIDGAME).tap("right").says == "There is a useful move / hold for the menu"
    assert Table(MIDGAME).tap("back").says == Table(OVER).tap("ok").says == "Hold the button down"
    assert Table(MIDGAME).tap("left").press("left").says == "Swap"


def test_without_the_child_lock_a_tap_opens_the_menu():
    assert Table().send(partial(prefer, child_lock=False)).tap("right").says == "Enter a card"


def test_a_press_that_began_during_an_announcement_does_nothing_after_it():
    table = Table(MIDGAME).lay("g4-01").press("ok").take()
    began = table.now
    table.settle()
    assert table.send(Press("ok", began)).log == ["steal p2 g4-01"]
    assert table.wait(1).send(Press("ok", table.now)).log[1:] == ["end"]


def test_a_press_for_a_menu_that_the_fourth_flip_has_closed_does_nothing():
    table = Table("flip g1 g2 g3").press("right").lay("g4-01")
    assert table.wait(0.5).press("ok").log == ["flip g4-01"]


def test_a_press_for_an_earlier_prompt_does_nothing():
    table = Table(MIDGAME).lay("g4-01")
    number = table.flow.prompt_number
    assert table.lay("g1-01 g3-01").wait(1).send(Press("ok", prompt=number)).log == []
