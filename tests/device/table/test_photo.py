from typing import NamedTuple

import pytest

from device.table.account.line import extend
from device.table.account.timeline import Timeline
from device.table.photo import as_in_photo
from device.web.differences import differences
from rules import record
from rules.notation import parse_card, parse_moves
from vision.snapshot import Snapshot

GAME = """players Ana, Luis, Eva
flip g3-01 g3-02 thief-01 badluck-01
end
flip g6-01 g2-01 r2-01 mash-01
"""
ANA, LUIS = "g3-02 thief-01 badluck-01", "g6-01 r2-01 mash-01"


class Comparison(NamedTuple):
    line: tuple
    differences: list  # each a seat, a stack's value or a count's name, what it was, and what it is


def compare(line, photo):
    after = as_in_photo(line, photo)
    return Comparison(after, [tuple(one.values()) for one in differences(line[-1].game, after[-1].game)])


def compared(ana=ANA, luis=LUIS, more="", cut_off=()):
    typed = record.read(GAME + more)
    line = extend(Timeline.of(typed.start).line, *typed.moves)
    return compare(line, _photo(ana, luis, cut_off))


def _photo(ana, luis, cut_off=()):
    places = {seat: tuple(map(parse_card, cards.split())) for seat, cards in ((1, ana), (2, luis))}
    return Snapshot(places, cut_off=cut_off)


def test_a_table_that_agrees_has_no_differences_and_a_seat_out_of_view_is_left_alone():
    assert not compared(more="fix p3 stack 5 g").differences


def test_an_untold_swap_brings_the_card_beneath_the_one_that_shows():
    comparison = compared("g6-01 thief-01 badluck-01", "g3-01 r2-01 mash-01")
    assert [player.row for player in comparison.line[-1].game.players[:2]] == [
        ("", "", "", "", "", "g"),
        ("", "gr", "gg", "", "", ""),
    ]
    assert not compare(comparison.line, _photo("g6-01 thief-01 badluck-01", "g3-01 r2-01 mash-01")).differences


def test_an_untold_theft_and_pea():
    assert compared("g3-02 g6-01", "r2-01 mash-01 badluck-01").differences == [
        (1, 6, [], ["g6"]),
        (1, "thieves", 1, 0),
        (1, "bad_luck", 1, 0),
        (2, 6, ["g6"], []),
        (2, "turns_to_miss", 0, 1),
    ]


def test_a_card_never_shown_leaves_the_centre_and_is_no_longer_new():
    comparison = compared(ANA + " r5-01")
    assert comparison.differences == [(1, 5, [], ["r5"]), (0, "centre", 115, 114)]
    assert parse_card("r5-01") in comparison.line[-1].holders


def test_the_colour_on_top_is_the_photos():
    assert compared(luis="g6-01 g2-01").differences == [(2, 2, ["g2", "r2"], ["r2", "g2"])]


def test_a_row_that_is_cut_off_loses_nothing():
    assert not compared(luis="r2-01", cut_off=(2,)).differences


def test_flips_under_way_and_a_series_not_yet_boxed_are_not_counted_twice():
    assert not compared(ANA + " g1-01", more="fix turn 1\nfix flips_due 4\nflip g1-01").differences
    series = "g1-01 g4-01 g5-01 g3-03"
    comparison = compared(luis=f"{LUIS} {series}", more=f"fix flips_due 4\nflip {series}")
    assert (comparison.differences, comparison.line[-1].game.player(2).mega_peas) == ([], 1)


def test_a_row_that_is_full_only_between_two_corrections_is_no_series():
    more = "".join(f"fix p1 stack {value} g\n" for value in (2, 4, 5, 6))
    comparison = compared("g1-09 g2-09 g3-02 g4-09 g5-09 thief-01", more=more)
    assert comparison.line[-1].game.player(1).mega_peas == 0
    assert comparison.line[-1].game.centre == 114


def by_hand(moves):
    typed = record.read(f"players Ana, Luis, Eva\n{moves}")
    return extend(Timeline.of(typed.start).line, *typed.moves)


def test_a_swap_of_cards_that_were_entered_by_hand_brings_no_new_card():
    line = by_hand("flip g1 g2 g5 mash\nend\nflip bonus g3 g3 g6 thief mash mash\nend\nflip bonus g1 g2 r4 g5 g6 mash")
    photo = _photo("mash-09 g3-03 g5-05", "g1-07 g6-04 thief-05 mash-08 g2-01 g3-06")
    after = compare(line, photo).line
    assert [player.row for player in after[-1].game.players[:2]] == [
        ("", "", "g", "", "g", ""),
        ("g", "g", "g", "", "", "g"),
    ]
    assert after[-1].game.centre == line[-1].game.centre == 105
    assert "swap p1 g3-03 for g1-07+g2-01" in [str(position.move) for position in after]
    assert not compare(after, photo).differences


@pytest.mark.parametrize("laid", ["", "g1-01", "g1-01 r4-01"])
def test_flips_that_are_being_entered_by_hand_count_once_wherever_they_lie(laid):
    comparison = compare(by_hand("flip g1 r4"), _photo(laid, ""))
    assert not comparison.differences
    assert extend(comparison.line, *parse_moves("flip g6 g6"))[-1].game.player(1).row == ("g", "", "", "r", "", "gg")
