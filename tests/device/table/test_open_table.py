"""Each thing that may be seen on an open table, and what the companion makes of it."""

import random
import shutil

import pytest

from device.dialogue.actions import do, prefer, redo, start, undo
from device.dialogue.inputs import Command
from device.table.account.line import extend
from device.table.open_table.places import FITS, Places, Spot
from device.table.open_table.stays import with_layout
from device.table.open_table.telling import worth_hearing
from rules import record
from rules.cards import PRINTED_DECK, numbered
from rules.moves import FixTable, Leave
from rules.notation import parse_moves
from rules.state import new_game
from tests.support.scripted_open_table import ANA, BOX, CENTRE, EVA, LUIS, MASHES, midgame, rows, two_rows
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable
from tests.support.table import cards
from vision.layout import Layout, Sticker


@pytest.fixture
def table():
    return midgame()


ROWS = ["gg,g,gg,,,g", ",gr,,g,g,", "g,,,g,,g"]
SWAPPED = ["g,g,g,g,,g", "g,gr,g,,g,", "g,,,g,,g"]  # Ana's 1 and 3 for Luis's 4


@pytest.mark.parametrize("seat_cards", [True, False])
def test_places_are_learnt_with_or_without_seat_cards(seat_cards):
    table = midgame(seat_cards=seat_cards)
    assert (rows(table), table.game.turn, table.game.centre) == (ROWS, ANA, 107)
    assert rows(table.put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").wait(1)) == SWAPPED


def test_a_card_is_counted_in_the_centre_and_not_again_when_it_is_placed():
    table = OpenTable().put(CENTRE, "g1-01 g2-01")
    assert table.game.flips_due == 2
    table.put(CENTRE, "mash-01 r2-01").put(ANA, "g1-01 mash-01 g2-01 r2-01")
    assert table.log == ["flip g1-01", "flip g2-01", "flip mash-01", "flip r2-01"]
    assert table.row(ANA) == "g,gr,,,,"


@pytest.mark.parametrize("card", ["g5-09", "bonus-01"])
def test_a_card_in_the_centre_opens_the_next_turn_once_the_flips_are_placed(table, card):
    assert table.put(CENTRE, card).log == ["end", f"flip {card}"]


def test_a_turn_is_that_of_the_place_where_its_cards_land(table):
    table.flip(EVA, "g5-09 g5-10 g2-09 mash-09")
    assert (table.game.turn, rows(table)) == (EVA, [*ROWS[:2], "g,g,,g,gg,g"])


def test_new_cards_in_another_place_are_that_players_even_after_a_short_turn():
    table = OpenTable().flip(ANA, "g1-01 g2-01 g3-01").flip(LUIS, "g4-01 g5-01 g6-01 g6-02")
    assert (rows(table)[:2], table.game.turn) == (["g,g,g,,,", ",,,g,g,gg"], LUIS)


def test_an_eager_player_flips_while_the_last_cards_lie_in_the_centre():
    table = OpenTable().put(CENTRE, "g1-01 g2-01 g3-01 g4-01 g5-01").put(LUIS, "g5-01")
    table.put(ANA, "g1-01 g2-01 g3-01 g4-01").put(LUIS, "g6-01 g6-02 g6-03")
    assert (table.row(ANA), table.row(LUIS)) == ("g,g,g,g,,", ",,,,g,ggg")


def test_a_pea_in_another_place_is_played_and_costs_that_turn(table):
    table.put(LUIS, "badluck-01")
    assert table.game.player(LUIS).turns_to_miss == 1
    table.lift("badluck-01").put(CENTRE, "g3-09")
    assert (table.game.turn, table.game.flips_due, table.game.player(LUIS).turns_to_miss) == (EVA, 3, 0)


def test_a_pea_is_played_straight_from_the_centre(table):
    table.put(CENTRE, "badluck-02").put(EVA, "badluck-02")
    assert table.log[-1] == "badluck p3"


def test_a_pea_that_is_only_waved_was_played_on_whoever_is_passed_over(table):
    table.lift("badluck-01").flip(EVA, "g2-09 g3-09 g1-09 mash-09")
    assert ("badluck p2" in table.moves(), table.game.turn, table.game.player(ANA).bad_luck) == (True, EVA, 0)


def test_a_pea_that_still_lies_with_its_holder_was_not_played_on_whoever_is_passed_over(table):
    table.flip(EVA, "g2-09 g3-09 g1-09 mash-09")
    assert ("badluck p2" in table.moves(), table.game.turn, table.game.player(ANA).bad_luck) == (False, EVA, 1)


def test_whoever_plays_instead_of_missing_a_turn_gets_those_cards(table):
    table.put(LUIS, "badluck-01").flip(LUIS, "g6-09 g6-10 g4-09 g5-09")
    assert (table.game.turn, table.row(LUIS)) == (LUIS, ",gr,,gg,gg,gg")


@pytest.mark.parametrize("order", ["g1-03 g3-02 g4-01", "g4-01 g3-02 g1-03", "g3-02 g4-01 g1-03"])
def test_cards_change_rows_in_any_order(table, order):
    for card in order.split():
        assert not table.log
        table.put(ANA if card == "g4-01" else LUIS, card)
    assert [line.split()[0] for line in table.log] == ["swap"]
    assert (table.row(ANA), table.row(LUIS)) == ("g,g,g,g,,g", "g,gr,g,,g,")


def test_a_row_that_is_full_halfway_through_a_swap_is_no_series(table):
    table.put(ANA, "g4-01 g5-01").put(LUIS, "g6-02 g3-02")
    assert (table.scores(), table.row(ANA)) == ([0, 0, 0], "gg,g,g,g,g,")


def test_a_card_that_goes_back_has_not_moved(table):
    table.put(ANA, "g4-01").put(LUIS, "g4-01").wait(8).put(LUIS, "g6-09")
    assert table.log == ["end", "flip g6-09"]


def test_a_flip_may_go_from_the_centre_straight_into_a_swap():
    table = two_rows().put(CENTRE, "g6-01 g2-02 g2-03 mash-01").put(ANA, "g2-02 g2-03 mash-01")
    table.put(LUIS, "g6-01").put(ANA, "g1-02 g5-02").wait(2)
    assert table.trades() == ["swap p2 g6-01 for g1-02+g5-02"]


@pytest.mark.parametrize("thief_first", [True, False])
def test_a_theft_is_a_green_and_a_thief_that_leaves(table, thief_first):
    table.lift("thief-01" * thief_first).put(ANA, "g5-01").lift("thief-01")
    assert table.wait(1).log == ["steal p2 g5-01"]


def test_a_green_taken_by_a_thiefs_holder_is_a_theft_once_play_goes_on(table):
    assert not table.put(ANA, "g5-01").log
    assert table.put(CENTRE, "g6-09").wait(4).trades() == ["steal p2 g5-01"]
    assert (table.game.turn, table.game.flips_due) == (LUIS, 3)


def test_a_theft_may_come_before_the_flips(table):
    table.put(LUIS, "thief-02 mash-02 mash-03 mash-04").put(EVA, "mash-05 mash-06 mash-07 mash-08")
    table.lift("thief-01").put(ANA, "g5-01")
    assert table.log[-2:] == ["end", "steal p2 g5-01"]


def won(table):
    """Ana swaps for a 4 and steals a 5."""
    return table.put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").lift("thief-01").put(ANA, "g5-01")


SERIES = "g1-01 g2-02 g3-01 g4-01 g5-01 g6-02"


def test_a_series_counts_at_once_and_its_cards_may_lie_a_while(table):
    assert won(table).scores() == [1, 0, 0]
    table.put(LUIS, "g6-09").lift(SERIES).wait(10)
    assert (table.scores(), table.row(ANA)) == ([1, 0, 0], ",,,,,")


def test_a_series_takes_the_tops_that_really_leave():
    table = two_rows().flip(ANA, "g5-01 mash-05 r6-01 g6-01").lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-01").wait(3)
    assert (table.flip(LUIS, MASHES).scores(), table.row(ANA)) == ([1, 0], ",,,,,r")


def test_a_green_laid_over_a_red_is_on_top():
    assert two_rows().flip(ANA, "r5-01 g5-01 g2-02 g3-03").row(ANA) == "g,gg,gg,g,rg,"


@pytest.mark.parametrize("where", [CENTRE, ANA])
def test_six_flips_are_an_unseen_bonus(where):
    flips = "g1-03 g1-04 g2-02 g2-03 g3-03 g3-04"
    table = two_rows().put(where, flips).put(ANA, flips if where == CENTRE else "").wait(2)
    assert "flip bonus" in table.moves()
    assert (table.game.turn, table.game.centre, table.row(ANA)) == (ANA, 108, "ggg,ggg,ggg,g,,")


def test_a_card_under_a_top_that_is_boxed_was_laid_with_it():
    table = two_rows("g1-01 g2-01 g3-01").flip(ANA, "g4-01 g5-01 g6-01 mash-05")
    table.lift("g1-01").uncover("g2-01", "g2-02").lift("g3-01 g4-01 g5-01 g6-01").wait(10)
    assert (table.scores(), table.row(ANA), table.game.turn, table.game.centre) == ([1, 0], ",g,,,,", ANA, 111)


def test_a_card_on_a_top_that_stays_is_a_flip():
    table = two_rows("g1-01 g2-01 g3-01").put(ANA, "g2-02").wait(4)
    assert (table.game.turn, table.game.flips_due) == (ANA, 3)


@pytest.mark.parametrize("last", ["", "mash-06"])
def test_five_tops_that_stay_away_are_a_series_with_a_card_never_seen(last):
    table = two_rows().flip(ANA, f"g5-01 mash-05 mash-07 {last}").lift("g1-01 g2-01 g3-01 g4-01 g5-01").wait(6)
    assert (table.flip(LUIS, MASHES).scores(), table.row(ANA)) == ([1, 0], ",,,,,")


def test_whole_stacks_that_are_picked_up_after_a_short_turn_are_no_series():
    table = two_rows().flip(ANA, "g5-01 g1-03 g2-03").lift("g1-03 g1-01 g2-03 g2-01 g3-01 g4-01 g5-01").wait(10)
    assert table.scores() == [0, 0]


def test_a_row_that_is_picked_up_and_laid_again_is_no_series(table):
    tops = "g1-03 g2-02 g3-02 g4-01 g6-02"
    table.put(ANA, "g4-01").put(LUIS, "g1-01 g3-01").lift(tops).wait(8).put(ANA, tops)
    assert (table.scores(), table.row(ANA)) == ([0, 0, 0], "g,g,g,g,,g")


def test_the_last_card_of_a_swap_may_go_straight_to_the_box(table):
    table.lift("thief-01").put(ANA, "g5-01").put(LUIS, "g1-03 g3-02").lift(SERIES).wait(6)
    assert (table.scores(), table.row(LUIS), table.game.centre) == ([1, 0, 0], "g,gr,g,,,", 107)


def test_an_uneven_swap_is_named_once_and_then_followed(table):
    table.put(ANA, "g5-01").put(LUIS, "g3-02").show(arms=True, seconds=8)
    assert "Luis is owed 2" not in table.spoken
    table.show(seconds=40)
    assert table.spoken.count("Luis is owed 2") == 1
    table.flip(LUIS, MASHES)
    assert (rows(table)[:2], table.trades()) == (["gg,g,g,,g,g", ",gr,g,g,,"], [])


def test_an_uneven_swap_may_be_put_right(table):
    table.put(ANA, "g5-01").put(LUIS, "g3-02").wait(8).put(LUIS, "g2-02")
    assert table.log == ["swap p2 g3-02+g2-02 for g5-01"]


@pytest.mark.parametrize(("card", "left"), [("r2-01", "g"), ("g2-01", "r")])
def test_a_protected_card_is_named_and_then_followed(table, card, left):
    table.put(ANA, card).put(LUIS, "g1-03 g1-01").wait(8)
    assert "That 2 is protected. It goes back to Luis" in table.spoken
    assert table.flip(LUIS, MASHES).row(LUIS) == f"gg,{left},,g,g,"


def test_a_full_row_is_named_and_loses_its_mega_pea_if_it_is_broken_up(table):
    won(table).wait(6)
    assert "Ana, your row is full! Take a mega-pea" in table.spoken
    table.put(LUIS, "mash-02 mash-03 mash-04 mash-05 g6-02").put(ANA, "g1-03 g3-02")
    table.put(LUIS, "g1-03 g3-02").put(CENTRE, "g6-09").wait(3)
    assert (table.scores(), table.row(ANA)) == ([0, 0, 0], "g,g,g,g,g,")
    assert "No mega-pea for Ana after all" in table.spoken


def test_an_undone_swap_stays_undone_while_its_cards_go_back(table):
    before = table.game
    table.put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").send(undo).wait(8)
    assert table.game == before
    assert any("back" in sentence for sentence in table.spoken)
    assert table.put(LUIS, "g4-01").put(ANA, "g1-03 g3-02").wait(6).game == before


def test_the_robots_move_is_made_when_its_cards_have_moved_and_only_once():
    for pressed in (False, True):
        table = OpenTable("Ana, Robot", robot="easy").put(ANA, "g1-01 g3-01 mash-01 mash-02")
        table.put(LUIS, "g4-01 g4-02 mash-03 mash-04").wait(15)
        assert str(table.flow.table.offer.move) == "swap p1 4 for 1+3"
        table.press("ok" * pressed).put(ANA, "g4-02").put(LUIS, "g1-01 g3-01").wait(6)
        assert (table.row(LUIS), table.flow.table.offer) == ("g,,g,g,,", None)
        assert sum(move.startswith("swap") for move in table.moves()) == 1


@pytest.mark.parametrize("what", ["camera", "power"])
def test_a_series_that_is_laid_and_boxed_unseen_counts(tmp_path, what):
    table = two_rows(folder=tmp_path)
    table.camera(False) if what == "camera" else table.switch_off()
    table.flip(ANA, "g5-01 g6-01 mash-01 mash-02").lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-01")
    table.camera(True) if what == "camera" else table.switch_on(tmp_path)
    table.wait(5).flip(LUIS, "g1-03 g3-03 g5-03 g6-03")
    assert (table.scores(), rows(table), table.game.player(ANA).mash) == ([1, 0], [",,,,,", "gg,,gg,,gg,gg"], 2)


@pytest.mark.parametrize(
    "meanwhile",
    [
        [Command("rename", {"seat": LUIS, "name": "Lu"})],
        [Command("fix", {"seat": EVA, "value": 5, "stack": "g"})],
        [undo, redo],
    ],
    ids=["rename", "correction", "undo and redo"],
)
def test_a_swap_outlasts_what_is_done_on_the_page_halfway_through_it(table, meanwhile):
    table.put(LUIS, "g1-03")
    for happening in meanwhile:
        table.send(happening).wait(1)
    table.put(LUIS, "g3-02").put(ANA, "g4-01").wait(2)
    assert (rows(table)[:2], len(table.trades())) == (SWAPPED[:2], 1)


@pytest.mark.parametrize("restart", [False, True])
def test_an_undone_swap_whose_cards_stay_is_followed_once_play_goes_on(tmp_path, restart):
    table = midgame(folder=tmp_path).put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").send(undo).wait(1)
    if restart:
        table.switch_off().switch_on(tmp_path)
    assert rows(table.wait(8)) == ROWS
    assert rows(table.flip(LUIS, MASHES)) == SWAPPED


def test_the_last_games_cards_count_for_nothing_and_may_be_swept_up():
    ana, luis = "g1-01 g2-01 g3-01 g4-01", "g1-02 g3-02 g5-02 g6-02"
    table = OpenTable("Ana, Luis").flip(ANA, ana).flip(LUIS, luis).new_game("Ana, Luis").wait(10)
    assert table.game.centre == 123
    table.lift(f"{ana} {luis}").wait(20).flip(ANA, "g5-02 g2-01 g2-03 mash-01")
    assert (table.game.centre, rows(table)) == (119, [",gg,,,g,", ",,,,,"])


def test_a_fifth_card_that_is_turned_back_was_no_flip(table):
    table.put(CENTRE, "g5-09").lift("g5-09").wait(3).flip(LUIS, "g1-09 g1-10 g4-09 mash-09")
    assert (table.game.centre, table.row(LUIS)) == (103, "gg,gr,,gg,g,")


def test_a_card_that_is_pushed_into_the_centre_leaves_its_row(table):
    table.put(CENTRE, "g5-01").wait(3).flip(LUIS, MASHES).flip(EVA, "g1-09 g1-10 g4-09 mash-09")
    assert table.row(LUIS) == ",gr,,g,,"


def test_a_thief_that_is_handed_over_is_the_other_players(table):
    table.put(EVA, "thief-01").wait(3).flip(LUIS, MASHES)
    assert [player.thieves for player in table.game.players] == [0, 0, 1]


def test_a_row_under_a_sheet_of_paper_stays_as_it_is(table):
    table.put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").hidden = cards("g1-01 g2-02 g3-01 g4-01 g6-02")
    table.show(seconds=90).flip(LUIS, MASHES)
    assert (rows(table), table.scores()) == (SWAPPED, [0, 0, 0])


def test_the_cheer_waits_until_the_card_that_completes_a_row_has_landed():
    table = two_rows()
    assert table.put(CENTRE, "mash-01 mash-02 g5-01 g6-01").wait(5).scores() == [0, 0]
    assert table.put(ANA, "g5-01 g6-01").scores() == [1, 0]


def test_cards_that_lie_face_up_in_the_box_are_in_no_row(table):
    won(table).put(BOX, f"thief-01 {SERIES}").wait(3).flip(LUIS, MASHES).flip(EVA, "g1-09 g1-10 g4-09 mash-09")
    assert (table.scores(), rows(table)) == ([1, 0, 0], [",,,,,", "g,gr,g,,,", "ggg,,,gg,,g"])


@pytest.mark.parametrize("sample", ["games-1.db", "games-2.db"])
def test_a_game_that_an_earlier_release_saved_goes_on_at_the_open_table(samples, tmp_path, sample):
    shutil.copy(samples / sample, tmp_path / "games.db")
    table = OpenTable().switch_off().switch_on(tmp_path)
    saved = table.game
    for card, place in table.flow.table.line[-1].holders.items():
        if not place.boxed and place.seats[0]:
            table.lying[card] = table.spot_for(place.seats[0], card.face)
    assert table.send(lambda flow: prefer(flow, view="table")).show(seconds=10).game == saved
    assert table.put(CENTRE, "mash-77").wait(5).game.centre == saved.centre - 1


def test_a_long_swap_is_no_theft_by_the_other_player():
    table = OpenTable("Ana, Luis").put(ANA, "g1-01 g5-01 mash-01 mash-02").put(LUIS, "g2-01 g3-01 g1-02 thief-01")
    table.put(ANA, "mash-03 mash-04 mash-05 mash-06").put(LUIS, "g1-01").put(ANA, "g2-01 g3-01").put(LUIS, "g5-01")
    assert not any(move.startswith("steal") for move in table.moves())


def stir(seed, steps):
    """Any card anywhere, at any time, among presses, undoing and a player leaving."""
    rng, table = random.Random(seed), OpenTable(deck=40)
    deck = [str(card) for card in rng.sample(numbered(PRINTED_DECK), 45)]
    for step in range(steps):
        card, seconds = rng.choice(deck[: 4 + step // 3]), rng.choice((0, 0, 0, 0, 0.1, 0.5, 6))
        match rng.choices(("put", "lift", "press", "undo", "leave"), (60, 25, 8, 3, 0.3))[0]:
            case "put":
                table.put(rng.choice((CENTRE, ANA, LUIS, EVA, BOX, *[table.game.turn] * 3)), card, seconds)
            case "lift":
                table.lift(card, seconds)
            case "press":
                table.tap(rng.choice(("ok", "back", "right")))
            case "undo":
                table.send(undo)
            case "leave":
                table.send(lambda flow: do(flow, [Leave(EVA)]))
    return table


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_on_the_table_the_record_replays(seed):
    table = stir(seed, 120)
    assert table.moves()
    assert record.read(table.flow.timeline.as_record()).end == table.game


def test_a_pea_that_moves_on_is_played_on_the_second_player(table):
    table.put(LUIS, "badluck-01").put(EVA, "badluck-01").flip(LUIS, MASHES)
    assert [player.turns_to_miss for player in table.game.players] == [0, 0, 1]


def test_equal_cards_may_go_over_as_a_pile(table):
    table.lift("g3-02 g3-01").put(EVA, "g3-02").put(ANA, "g6-01").wait(3)
    assert (table.row(ANA), table.row(EVA)) == ("gg,g,,,,gg", "g,,gg,g,,")


def test_a_card_under_a_top_that_is_swapped_was_laid_with_it():
    table = two_rows("g4-01 g5-01 g6-01").uncover("g4-01", "g4-02").put(LUIS, "g4-01").put(ANA, "g1-02 g3-02").wait(3)
    assert (table.game.turn, table.game.centre, rows(table)) == (LUIS, 115, ["g,,g,g,g,g", ",,,g,g,g"])


def test_a_swap_that_a_power_cut_interrupts_is_finished_afterwards(tmp_path):
    table = midgame(folder=tmp_path).put(LUIS, "g1-03").switch_off().switch_on(tmp_path)
    table.put(LUIS, "g3-02").put(ANA, "g4-01").wait(1)
    assert (rows(table), len(table.trades())) == (SWAPPED, 1)


def test_format_3_opens_with_its_stays(samples, tmp_path):
    """The sample is `midgame`."""
    shutil.copy(samples / "games-3.db", tmp_path / "games.db")
    table = midgame().switch_off().switch_on(tmp_path)
    saved = table.companion.store.load(table.companion.store.number).of_view
    assert len({stay.card for stay in saved.stays}) == 16
    assert rows(table) == ROWS
    assert rows(table.put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").wait(1)) == SWAPPED


def test_nobody_is_busy_because_cards_are_buried_but_somebody_is_in_mid_swap(table):
    assert not table.flow.table.busy
    assert table.put(ANA, "g4-01").flow.table.busy
    assert not table.put(LUIS, "g1-03 g3-02").wait(1).flow.table.busy


def test_seat_cards_show_that_another_player_has_started():
    table = OpenTable().flip(EVA, "g1-01 g2-01 g3-01 mash-01").flip(ANA, "g4-01 g5-01 g6-01 g6-02")
    assert (rows(table), table.game.turn) == ([",,,g,g,gg", ",,,,,", "g,g,g,,,"], ANA)


def test_a_card_that_is_given_up_for_lost_and_shows_in_its_row_is_no_new_flip(table):
    table.put(CENTRE, "g6-09").lift("g6-09", seconds=0).put(LUIS, "mash-02 mash-03 mash-04", seconds=2)
    table.flip(EVA, MASHES).flip(ANA, "g1-09 g1-10 g1-11 g1-12").flip(LUIS, "g4-08 g4-09 g4-10 g4-11")
    table.put(CENTRE, "g1-04 g1-05").put(LUIS, "g6-09").flip(EVA, "g1-06 g1-07").put(EVA, "g1-04 g1-05")
    assert (table.moves().count("flip g6-09"), table.row(LUIS)) == (1, ",gr,,ggggg,g,g")


def test_a_thief_that_went_into_the_hand_before_the_flips_were_laid_makes_no_theft_of_a_swap():
    table = two_rows().put(ANA, "thief-01", seconds=5).lift("thief-01").flip(ANA, "g1-03 g2-02 mash-01")
    assert not table.put(ANA, "g5-02").wait(2).trades()
    assert table.put(LUIS, "g1-03 g4-01").trades() == ["swap p2 g1-03+g4-01 for g5-02"]


def test_a_few_cards_that_are_hidden_after_a_restart_are_no_series(tmp_path):
    table = two_rows(folder=tmp_path).flip(ANA, MASHES).switch_off().lift("g1-01 g2-01").switch_on(tmp_path)
    assert table.wait(5).scores() == [0, 0]
    assert table.put(ANA, "g1-01 g2-01").flip(LUIS, "g1-03 g3-03 g5-03 g6-03").row(ANA) == "g,g,g,g,,"


def test_a_series_in_a_blind_spell_counts_although_its_cards_came_from_two_rows():
    table = two_rows("g1-01 g2-01 g2-02 mash-01").camera(False).flip(ANA, "g3-01 g4-01 g5-01 mash-02")
    table.lift("g1-01 g2-02 g3-01 g4-01 g5-01 g6-02").camera(True).wait(5)
    assert (table.scores(), rows(table)) == ([1, 0], [",g,,,,", "g,,g,,g,"])


def test_the_referee_says_once_that_a_row_leaves_the_picture(table):
    table.lying |= {card: spot + 31 for card, spot in table.lying.items() if spot.imag > 45}
    table.lift("g6-02").flip(LUIS, MASHES).flip(EVA, "g1-09 g1-10 g4-09 mash-09")
    table.lying[cards("g5-09")[0]] = table.spot_for(ANA, cards("g5-09")[0].face) + 31
    table.lying |= {card: spot + 8 for card, spot in table.lying.items() if spot.imag > 45}
    assert table.show(seconds=40).spoken.count("Ana, I can't see all of your row. Move it towards the middle") == 1


@pytest.mark.parametrize(("card", "stack"), [("g2-09", "ggr"), ("r2-09", "grr"), ("r4-09", "rg")])
def test_a_flip_that_is_never_seen_to_land_lies_beneath_the_top_of_its_stack(table, card, stack):
    table.put(CENTRE, f"{card} mash-02 mash-03 mash-04").put(LUIS, "mash-02 mash-03 mash-04").lift(card)
    table.flip(EVA, MASHES).flip(ANA, "g1-09 g1-10 g1-11 g1-12").flip(LUIS, "g6-08 g6-09 g6-10 g6-11")
    assert table.game.player(LUIS).row[int(card[1]) - 1] == stack


def test_a_green_that_is_tucked_away_stays_beneath_that_red_when_another_red_follows(table):
    table.put(CENTRE, "g2-09 r2-09 mash-03 mash-04").lift("g2-09").put(LUIS, "r2-09 mash-03 mash-04")
    table.flip(EVA, MASHES).flip(ANA, "g1-09 g1-10 g1-11 g1-12").flip(LUIS, "g6-08 g6-09 g6-10 g6-11")
    assert table.game.player(LUIS).row[1] == "ggrr"


def test_a_tucked_green_is_beneath_its_red_once_the_next_player_is_flipping(table):
    table.put(CENTRE, "g2-09 mash-03 mash-04 mash-05").lift("g2-09").put(LUIS, "mash-03 mash-04 mash-05")
    assert table.flip(EVA, MASHES).game.player(LUIS).row[1] == "ggr"


def test_a_red_that_left_its_stack_during_a_power_cut_is_not_kept_as_buried(tmp_path):
    """First the camera loses track of the green beneath, as it does when a stack slides."""
    table = midgame(folder=tmp_path).lift("g2-01")
    table.flip(LUIS, "mash-02 mash-03 mash-04 mash-05").switch_off().uncover("r2-01", "g2-01").switch_on(tmp_path)
    table.flip(EVA, MASHES).flip(ANA, "g1-09 g1-10 g1-11 g1-12")
    assert table.flip(LUIS, "g6-08 g6-09 g6-10 g6-11").game.player(LUIS).row[1] == "g"


def test_a_swapped_green_that_is_never_seen_to_land_lies_beneath_the_red(table):
    table.put(ANA, "g5-01").put(LUIS, "g3-02").lift("g2-02").wait(3).flip(LUIS, MASHES).flip(EVA, "g1-09 g1-10 g1-11")
    assert (table.trades(), table.game.player(LUIS).row[1]) == (["swap p2 g2-02+g3-02 for g5-01"], "ggr")


def test_a_sticker_that_is_printed_twice_counts_again_right_after_its_series():
    table = two_rows().flip(ANA, MASHES).flip(LUIS, "mash-15 mash-16 mash-17 mash-18")
    table.flip(ANA, "g5-01 g6-01 mash-01 mash-02").lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-01").wait(15)
    table.flip(LUIS, "g2-01 mash-03 mash-04 mash-05").flip(ANA, "mash-06 mash-07 mash-08 mash-09")
    assert (table.scores(), table.row(LUIS), table.moves().count("flip g2-01")) == ([1, 0], "g,g,g,,g,g", 2)


def test_a_swap_is_still_a_swap_when_ok_is_pressed_halfway_through_it(table):
    table.put(LUIS, "g1-03 g3-02").wait(2).press("ok").put(ANA, "g4-01").wait(2)
    assert (table.trades(), rows(table)) == (["swap p2 g1-03+g3-02 for g4-01"], SWAPPED)


def test_mash_that_is_entered_by_hand_and_then_read_counts_once():
    table = two_rows("g1-01 g2-01 g3-01 mash-02").flip(ANA, "g1-03 g2-02 g3-03")
    table.send(Command("enter", {"face": "mash"})).wait(1).put(ANA, "mash-01")
    table.wait(2).flip(LUIS, "g1-04 g3-04 g5-04 g6-04").flip(ANA, "g1-05 g2-05 g3-05 g4-05")
    assert (table.game.player(ANA).mash, table.game.centre) == (2, 103)


def test_a_swap_after_an_early_ok_is_still_that_players(table):
    table.press("ok").put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").wait(2)
    assert (table.trades(), table.game.turn, table.game.flips_due) == (["swap p2 g1-03+g3-02 for g4-01"], LUIS, 4)


def test_a_whole_row_that_is_won_in_the_first_turn_was_not_being_mixed():
    row = "g1-01 g1-02 g1-03 g2-01 g2-02 g3-01 g4-01 g5-01 g6-01"
    table = OpenTable("Ana, Luis").send(lambda flow: start(flow, new_game(["Ana", "Luis"], series="row"))).wait(2)
    table.put(CENTRE, "bonus-01 bonus-02 bonus-03").lift("bonus-01 bonus-02 bonus-03")
    table.flip(ANA, f"mash-01 {row}").lift(row).wait(6).flip(LUIS, MASHES)
    assert (table.scores(), table.game.centre) == ([1, 0], 106), table.log


def test_a_theft_between_two_flips_makes_its_series_without_those_in_the_centre():
    table = two_rows("g1-01 g2-01 g3-01 g4-01").flip(ANA, "g5-01 mash-01 mash-02 mash-03").flip(LUIS, MASHES)
    table.put(CENTRE, "r6-01 thief-01").lift("thief-01", seconds=20).put(ANA, "g6-02")
    table.lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-02").wait(3).put(CENTRE, "g2-05 g3-05").put(ANA, "g2-05 g3-05 r6-01")
    assert (table.trades(), table.scores(), table.row(ANA)) == (["steal p2 g6-02"], [1, 0], ",g,g,,,r")


def test_a_swap_wins_no_mega_pea_with_a_card_that_has_been_taken_from_that_row():
    table = two_rows("g2-01 g3-01 r4-01 g5-01").flip(ANA, "g5-03 g6-01 g2-02 mash-01")
    table.flip(LUIS, "g1-03 mash-02 mash-03 mash-04").put(LUIS, "r4-01").wait(2)
    table.put(ANA, "g1-03 g1-02").put(LUIS, "g2-02").wait(12)
    assert table.scores()[0] == 0


def test_mash_that_was_peeked_at_is_taken_back_when_another_player_flips_it():
    table = two_rows().put(CENTRE, "g1-03 g2-03 g3-03 mash-01").lift("mash-01").put(ANA, "g1-03 g2-03 g3-03")
    for seat, copy in zip((LUIS, ANA, LUIS, ANA), range(4, 8), strict=True):
        table.flip(seat, f"g1-0{copy} g3-0{copy} g2-0{copy} r1-0{copy}")
    assert table.game.player(ANA).mash == 1
    table.put(CENTRE, "g5-08 mash-01").lift("mash-01").flip(LUIS, "g5-09 g5-10").put(LUIS, "g5-08").wait(2)
    assert ([player.mash for player in table.game.players], table.game.centre) == ([0, 1], 92)


def test_a_series_may_take_greens_from_under_reds_that_stay():
    table = (
        two_rows().flip(ANA, "r1-01 r2-01 r3-01 g5-01").flip(LUIS, MASHES).flip(ANA, "mash-01 mash-02 mash-03 g6-01")
    )
    table.lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-01").wait(2).flip(LUIS, "mash-04 mash-05 mash-06 mash-07")
    assert (table.scores(), table.row(ANA)) == ([1, 0], "r,r,r,,,")


def test_a_green_is_still_there_when_the_red_beneath_it_has_been_laid_on_top():
    table = two_rows("g1-01 r2-01 g3-01 g4-01").flip(ANA, "g2-01 mash-01 mash-02 mash-03").flip(LUIS, MASHES).wait(15)
    table.lift("g2-01").flip(ANA, "mash-04 mash-05 mash-06 mash-07")  # to the camera, the green has gone
    assert sorted(table.game.player(ANA).row[1]) == ["g", "r"]


def test_a_series_that_is_laid_out_to_explain_the_rules_counts_for_nothing():
    example = "g1-01 g2-01 g3-01 g4-01 g5-01 g6-01"
    table = OpenTable("Ana, Luis").put(ANA, example, seconds=2).wait(5).lift(example).wait(20)
    table.flip(ANA, "g1-02 g2-02 g3-02 mash-01").flip(LUIS, "g4-02 g5-02 g6-02 g6-03")
    assert (table.scores(), rows(table), table.game.centre) == ([0, 0], ["g,g,g,,,", ",,,g,g,gg"], 115)
    assert not [words for words in table.spoken if "ega-pea" in words]


@pytest.mark.parametrize(("anas", "luis", "spare"), [(2, 5, ()), (3, 4, (1, 2)), (1, 2, (3, 4, 5))])
def test_any_seat_cards_name_the_places_in_their_order_and_spare_ones_are_ignored(anas, luis, spare):
    table = OpenTable("Ana, Luis")
    (_, at_ana), (_, at_luis) = table.seat_cards
    table.seat_cards = tuple(sorted([(anas, at_ana), (luis, at_luis), *((n, 35 + 6 * n + 20j) for n in spare)]))
    table.flip(LUIS, "g1-01 g2-01 g3-01 g4-01").flip(ANA, "g5-01 g6-01 g6-02 mash-01")
    assert rows(table) == [",,,,g,gg", "g,g,g,g,,"]


def test_a_stack_that_is_given_up_comes_back_whole_when_its_top_shows_again(table):
    stack = {card: table.lying[card] for card in cards("g2-01 r2-01")}
    table.lift("g2-01 r2-01").wait(2).flip(LUIS, MASHES)
    assert table.row(LUIS) == ",,,g,g,"
    table.lying |= {card: spot for card, spot in stack.items() if card.face.red}
    assert table.show().flip(EVA, "mash-05 mash-06 mash-07 mash-08").row(LUIS) == ",gr,,g,g,"


@pytest.mark.parametrize(("lay_for", "turned_over_again"), [(2, True), (20, False)])
def test_a_card_that_shows_again_at_its_spot_was_peeked_at_unless_it_had_been_left_lying(lay_for, turned_over_again):
    mash, stays = Layout((Sticker(cards("mash-01")[0], 50 + 50j, 1.8),)), ()
    for layout, at in ((mash, 0), (Layout(), lay_for), (mash, 60)):
        stays = with_layout(stays, layout, at, in_play=(), blind_ends=())
    assert stays[-1].first is turned_over_again


def test_a_pea_is_played_although_ok_has_ended_the_turn(table):
    assert table.press("ok").put(EVA, "badluck-01").moves()[-2:] == ["badluck p3", "end"]


def test_a_swap_that_is_made_after_ok_counts_as_soon_as_its_last_card_lies(table):
    table.press("ok").put(LUIS, "g1-03 g3-02").put(ANA, "g4-01", seconds=0.2)
    assert table.trades() == ["swap p2 g1-03+g3-02 for g4-01"]


def test_a_thief_that_is_laid_with_its_holders_used_cards_has_been_played(table):
    thief = cards("thief-01")[0]
    table.lying[thief] -= 25
    assert table.show().put(ANA, "g5-01").log == ["steal p2 g5-01"]


def test_a_green_that_shows_while_its_red_is_lifted_does_not_push_a_real_flip_out(table):
    table.put(CENTRE, "g2-09 mash-03 mash-04 mash-05").put(LUIS, "mash-03 mash-04 mash-05").lift("g2-09")
    table.put(LUIS, "g2-10").lift("g2-10").wait(3).flip(EVA, MASHES)
    assert ("flip g2-09" in table.moves(), "flip g2-10" in table.moves()) == (True, False)


def test_a_theft_is_told_although_one_like_it_was_withdrawn_long_before():
    line = midgame().flow.timeline.line
    stolen = extend(line, *parse_moves("steal p2 g5-01"))
    _, withdrawn = worth_hearing(stolen, line, ())
    later = extend(line, *(FixTable("centre", 100 - n) for n in range(30)))
    assert not worth_hearing(line, stolen, withdrawn)[0]
    assert worth_hearing(later, extend(later, stolen[-1].move), withdrawn)[0]


def test_one_pea_is_played_once_although_its_holder_has_another_that_was_typed_in(table):
    table.send(lambda flow: do(flow, parse_moves("fix p1 bad_luck 2"))).put(LUIS, "badluck-01").wait(6)
    assert (table.game.player(LUIS).turns_to_miss, table.game.player(ANA).bad_luck) == (1, 1)


def test_a_card_that_is_left_in_the_centre_counts_for_the_player_who_takes_it(table):
    table.put(CENTRE, "g1-07 g2-07 g1-08 g4-07 r3-01").put(LUIS, "g1-07 g2-07 g1-08 g4-07").wait(2)
    assert (table.game.turn, table.game.centre) == (LUIS, 103)
    table.put(CENTRE, "g1-09 g4-09 g6-09").put(EVA, "g1-09 r3-01 g4-09 g6-09")
    assert table.log[5:] == ["end", "flip g1-09", "flip g4-09", "flip g6-09", "flip r3-01"]
    assert rows(table)[1:] == ["gg,grg,,gg,g,", "gg,,r,gg,,gg"]


def test_a_card_that_lies_in_the_centre_for_rounds_counts_once_it_is_taken():
    table = two_rows().put(CENTRE, "g1-03 g2-03 g3-03 g1-04 bonus-01").put(ANA, "g1-03 g2-03 g3-03 g1-04").wait(2)
    for seat, first in ((LUIS, 1), (ANA, 5), (LUIS, 9), (ANA, 13)):
        table.flip(seat, " ".join(f"mash-{copy:02}" for copy in range(first, first + 4)))
    table.put(CENTRE, "g1-05").lift("bonus-01", seconds=4)
    assert (table.game.turn, table.game.flips_due, table.moves()[-1]) == (LUIS, 5, "flip bonus-01")


def test_cards_that_show_while_the_centre_is_stirred_are_no_turn():
    table = two_rows()
    stirred = "g5-07 g6-07 g2-07 g4-07"
    table.put(CENTRE, stirred, seconds=0.4).wait(2).lift(stirred).wait(4).flip(ANA, MASHES).wait(3)
    assert (rows(table), table.game.turn, table.game.centre) == (["g,g,g,g,,", "g,,g,,g,g"], ANA, 111)


def test_a_series_that_is_laid_from_the_hand_in_the_very_first_turn_counts():
    series = "g1-01 g2-01 g3-01 g4-01 g5-01 g6-01"
    table = OpenTable().put(CENTRE, "bonus-01").lift("bonus-01", seconds=2).put(ANA, series).wait(2).lift(series)
    assert table.wait(5).flip(LUIS, "g1-02 g2-02 g3-02 g4-02").scores() == [1, 0, 0]


def test_a_theft_counts_at_once_although_the_next_player_has_flipped(table):
    table.put(CENTRE, "g6-09").lift("thief-01").put(ANA, "g4-01").wait(1)
    assert (table.moves()[-3:], table.game.turn) == (["steal p2 g4-01", "end", "flip g6-09"], LUIS)


@pytest.mark.parametrize("card", ["bonus-01", "mash-20", "thief-01"])
def test_an_undone_flip_that_is_put_back_is_not_taken_for_a_leftover(card):
    table = two_rows().put(CENTRE, f"g1-03 {card}").wait(2).send(undo).wait(6)
    assert table.lift(card).wait(8).game.flips_due == 3


def test_a_fifth_card_that_is_turned_back_after_the_others_are_laid_does_not_count():
    flips = "g1-03 g2-03 g3-03 g1-04"
    table = two_rows().put(CENTRE, f"{flips} mash-20").put(ANA, flips).wait(2).lift("mash-20").wait(3)
    assert (table.flip(LUIS, MASHES).game.player(ANA).mash, table.game.centre) == (0, 107)


def test_equal_cards_that_lie_at_the_end_of_a_row_are_no_further_player():
    table = two_rows().put(CENTRE, "g1-03 g2-03 mash-01 mash-02").put(ANA, "mash-01 mash-02")
    for card, slot in zip(cards("g1-03 g2-03"), cards("g5-01 g6-01"), strict=True):
        table.lying[card] = table.spot_for(ANA, slot.face)
        table.show()
    table.flip(LUIS, MASHES).wait(8)
    assert table.row(ANA) == "gg,gg,g,g,,"
    assert not [words for words in table.spoken if words.startswith("Is one more playing?")]


def test_a_row_with_wide_gaps_is_expected_to_go_on_as_widely():
    row = Places({ANA: frozenset(Spot(complex(5.4 * value, 40), value, 1) for value in (1, 2, 3))})
    assert row.owner(Spot(complex(5.4 * 6, 40), 6, 1), within=FITS) == ANA


def carry_as_one(table, seat, lower, top):
    """The tracker sees only the top arrive, and supposes that the other lies beneath it."""
    table.lying.pop(cards(lower)[0])
    table.supposed = cards(lower)
    table.lying[cards(lower)[0]] = table.spot_for(seat, cards(top)[0].face)
    return table.put(seat, top)


def test_two_equal_cards_that_are_carried_as_one_make_a_swap_at_once(table):
    carry_as_one(table, EVA, "g3-01", "g3-02").put(ANA, "g6-01", seconds=0.4)
    assert table.trades() == ["swap p3 g3-01+g3-02 for g6-01"]


def test_a_card_that_was_only_supposed_in_another_row_is_not_stolen_back(table):
    carry_as_one(table, LUIS, "g3-01", "g3-02").flip(LUIS, MASHES).flip(EVA, "mash-02 mash-03 mash-04 mash-05")
    table.put(CENTRE, "mash-06 mash-07 mash-08 mash-09").supposed = ()
    table.put(ANA, "g3-01 mash-06 mash-07 mash-08 mash-09").flip(LUIS, "g4-07 g4-08 g5-07 g5-08")
    assert (table.trades(), table.row(ANA)) == ([], "gg,g,g,,,g")
