"""A surprising reading that brings nothing urgent is written only once the turn's cards have been laid."""

from types import SimpleNamespace

import pytest

from device.app.feed import play_film
from device.dialogue.actions import undo
from device.dialogue.inputs import Press
from device.dialogue.screen import Tune
from device.web.board import basis
from device.web.requests import Requests, Stale
from tests.support.openings import played_on, rounds
from tests.support.scripted_open_table import ANA, CENTRE, LUIS, two_rows


def held_up(**options):
    """Ana has shown a 5 and kept it in her hand, as if she had only peeked at it, and has turned over two more."""
    table = rounds(**options)
    table.log = []
    return table.put(CENTRE, "g1-09").put(CENTRE, "g5-01", 0.4).lift("g5-01").put(CENTRE, "g2-09 g3-09", 1.6)


def test_a_flip_that_seemed_only_peeked_at_is_not_taken_back_and_made_again():
    table = held_up().put(ANA, "g5-01 g1-09 g2-09 g3-09").wait(2)
    assert table.log == ["end", "flip g1-09", "flip g5-01", "flip g2-09", "flip g3-09"]


def test_a_still_table_gets_the_reading_after_some_seconds():
    table = held_up()
    assert table.moves()[-2:] == ["flip g1-09", "flip g5-01"]
    assert table.wait(3).moves()[-3:] == ["flip g1-09", "flip g2-09", "flip g3-09"]


def test_undo_takes_back_the_last_flip_although_it_had_not_been_written():
    assert held_up().send(undo).moves()[-2:] == ["flip g1-09", "flip g2-09"]


def test_a_power_cut_loses_no_flip_that_had_not_been_written(tmp_path):
    table = held_up(folder=tmp_path).put(CENTRE, "mash-30", 1.6).lift("mash-30")  # it goes face down
    assert "flip mash-30" not in table.moves()
    table.switch_off().switch_on(tmp_path).put(ANA, "g1-09 g2-09 g3-09").flip(LUIS, "g1-10 g1-11 g3-10 g3-11")
    assert table.game.player(ANA).mash == 9


def test_a_flip_beeps_although_a_card_that_beeped_before_it_was_only_peeked_at():
    table = held_up().lift("g3-09").put(CENTRE, "g4-09", 1.6).lift("g4-09").put(CENTRE, "g6-09", 1.6)
    for card in ("g6-10", "g1-20", "g1-21"):
        table.tunes = []
        assert table.put(CENTRE, card, 1.6).tunes.count(Tune.CARD) == 1


def test_ok_does_not_end_a_turn_whose_flips_the_screen_had_shown_as_due():
    table = held_up().put(CENTRE, "mash-30", 1.6)
    assert table.game.flips_due == 2
    table.send(Press("ok", table.now - 0.1, prompt=table.flow.prompt_number))
    assert (table.game.turn, table.game.flips_due) == (ANA, 0)


def test_the_page_cannot_enter_a_card_for_a_turn_that_it_has_not_shown():
    table = rounds().put(ANA, "g3-11 g1-12 g2-13").wait(5).put(CENTRE, "g6-14", 0.4).put(CENTRE, "g3-15")
    assert table.game.turn == ANA
    requests = Requests(SimpleNamespace(companion=table.companion, chores=[], clock=lambda: table.now), lambda _: False)
    with pytest.raises(Stale):
        requests.grant({"do": "enter", "face": "mash", "basis": basis(table.flow, table.companion.store.number)})
    assert (table.game.turn, [player.mash for player in table.game.players]) == (LUIS, [8, 8])


def test_the_robot_does_not_ask_for_a_swap_that_rests_on_a_card_which_was_only_peeked_at():
    table = played_on(two_rows(robot="clever"), 5).put(CENTRE, "g6-03 g5-03 mash-01").put(CENTRE, "g3-05", 0.4)
    table.lift("g3-05").put(CENTRE, "g2-05", 2)
    assert str(table.flow.table.offer.move) == "swap p1 5 for 1+4"


def test_a_film_that_stops_in_the_middle_of_a_turn_leaves_no_flip_unwritten():
    table = held_up()
    play_film(table.companion, frames=[])
    assert table.moves()[-3:] == ["flip g1-09", "flip g2-09", "flip g3-09"]


def test_a_flip_that_is_taken_up_from_its_row_again_is_not_missed_before_its_turn_is_over():
    table = rounds()
    table.log = []
    table.put(CENTRE, "g5-01").put(ANA, "g5-01").lift("g5-01").wait(2).put(CENTRE, "g1-09 g2-09", 5)
    assert table.log == ["end", "flip g5-01", "flip g1-09", "flip g2-09"]


def test_a_fifth_card_waits_for_a_sixth_that_shows_a_bonus_to_have_gone_unseen():
    table = rounds().put(ANA, "mash-17 mash-18 mash-19 g1-09")
    table.log = []
    table.put(ANA, "g2-09 g3-09", 2)
    assert table.log == ["undo", "flip bonus", "flip g1-09", "flip g2-09", "flip g3-09"]


def test_a_flip_that_was_never_seen_to_be_laid_counts_once_the_others_are_placed_and_the_turn_lacks_one():
    table = held_up().put(ANA, "g3-09 g2-09 g1-09").wait(5)
    assert table.moves()[-3:] == ["flip g5-01", "flip g2-09", "flip g3-09"]


def test_a_green_that_is_laid_from_the_hand_and_tucked_under_a_red_is_a_flip():
    table = rounds("g1-01 g2-01 r3-01 g4-01")
    table.log = []
    table.put(ANA, "mash-17 g3-09").put(ANA, "r3-01").wait(6)
    assert table.log == ["end", "flip mash-17", "flip g3-09"]
