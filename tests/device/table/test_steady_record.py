"""A surprising reading that has nothing to announce is written only once the turn's cards have been laid."""

from device.dialogue.actions import undo
from tests.support.openings import rounds
from tests.support.scripted_open_table import ANA, CENTRE, LUIS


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
