"""Lines, holders, the timeline and the news, without a camera."""

from device.table.account import news, turns
from device.table.account.holders import Located, possible_holders
from device.table.account.line import extend, this_turn
from device.table.account.timeline import Timeline
from rules import record
from rules.events import TurnBegan
from rules.moves import End
from rules.notation import parse_card


def timeline_of(lines):
    typed = record.read(f"players Ana, Luis\n{lines}")
    start = Timeline.of(typed.start)
    return start.amended(extend(start.line, *typed.moves))


def holders_after_a_theft_by_buttons(luis_has):
    now = timeline_of(f"flip thief r1 r1 r1\nend\nflip {luis_has} r2 r2\nend\nsteal p2 4").now
    return [now.position.holders[parse_card(card)].seats for card in luis_has.split() if "g4" in card], now


def test_of_two_equal_cards_either_may_have_been_stolen_and_the_top_one_is_the_likelier():
    seats, now = holders_after_a_theft_by_buttons("g4-01 g4-02")
    assert seats == [(2, 1), (1, 2)]
    assert possible_holders(now.position.holders, now.game, parse_card("g4-02")) == [1, 2]


def test_a_card_without_an_equal_one_leaves_no_doubt():
    assert holders_after_a_theft_by_buttons("g4-01 r3")[0] == [(1,)]


def test_a_line_that_is_only_shorter_can_be_undone_too():
    timeline = timeline_of("flip g1 g2 g3")
    shorter = timeline.amended(timeline.line[:-1])
    assert (shorter.line, shorter.undo().line) == (timeline.line[:-1], timeline.line)


def test_a_record_takes_nothing_back_for_a_sticker_that_is_only_located_anew():
    old = timeline_of("flip g1-01 g2-01 g3-01")
    located = extend(old.line[:2], Located(parse_card("g1-01"), 1), *old.moves()[1:])
    assert old.amended(located).lines_since(old) == []
    assert old.amended(located[:-1]).lines_since(old) == ["undo"]


def test_a_repair_tells_only_of_the_turn_that_it_ends_in():
    old = timeline_of("flip g1-01 g2-01 g3-01 g4-01").line
    new = timeline_of("flip g1-01 g2-01 g3-01\nfix flips_due 0\nend\nflip g4-01 r1 r1 r1").line
    told = list(news.between(old, extend(new, End())))
    assert told[0] == news.Belonged((parse_card("g4-01"),), 2)
    assert [item for item in told if isinstance(item, TurnBegan)] == [TurnBegan(1)]


def test_a_turn_that_is_given_away_and_back_leaves_no_trace():
    line = timeline_of("flip g1 g2 g3 g4\nend\nflip g5").line
    given = turns.given(line, this_turn(line), 1, by_peas=False)
    assert (given[-1].game.turn, turns.given(given, this_turn(given), 2, by_peas=False)) == (1, line)
