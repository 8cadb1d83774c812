"""Each thing that may be seen on an open table, and what the companion makes of it."""

import random

import pytest

from device.dialogue.actions import do, prefer, start, undo
from rules import record
from rules.cards import PRINTED_DECK, numbered
from rules.moves import Leave
from rules.notation import parse_card
from rules.state import new_game
from tests.support.table import Table
from vision.spread import CENTRE, Lying, Spread

ANA, LUIS, EVA = 1, 2, 3


class OpenTable(Table):
    """Cards are laid on their stacks and lifted off them, a second apart."""

    def __init__(self, players="Ana, Luis, Eva", deck=123, **options):
        super().__init__(players=players, **options)
        self.cards, self.seats = [], tuple(self.game.seats)
        self.send(lambda flow: prefer(flow, view="table"))
        self.send(lambda flow: start(flow, new_game(players.split(", "), deck), options.get("robot"))).show()

    def show(self, arms=False, seconds=1):
        return self.send(Spread(tuple(self.cards), self.seats, arms)).wait(seconds)

    def put(self, seat, text, seconds=1):
        for card in map(parse_card, text.split()):
            self.cards = [lying for lying in self.cards if lying.card != card]
            stack = [old.card for old in self.cards if seat and old.seat == seat and _stack(old.card) == _stack(card)]
            self.cards.append(Lying(card, seat, self.now, stack[-1] if stack else None))
            self.show(seconds=seconds)
        return self

    def lift(self, text, seconds=0.4):
        for card in map(parse_card, text.split()):
            self.cards = [lying for lying in self.cards if lying.card != card]
            self.show(seconds=seconds)
        return self

    def row(self, seat):
        return ",".join(self.game.player(seat).row)

    def moves(self):
        return [str(move) for move in self.flow.timeline.moves()]

    def scores(self):
        return [player.mega_peas for player in self.game.players]


def _stack(card):
    return card.face.points or card.face


@pytest.fixture
def table():
    """Ana's second turn is flipped. She lacks a 4 and a 5, and holds a thief and a pea; Luis's 2 is under a red."""
    table = OpenTable().put(ANA, "g1-01 g3-01 thief-01 badluck-01").put(LUIS, "g4-01 g2-01 r2-01 g5-01")
    table.put(EVA, "g6-01 mash-01 g4-02 g1-02").put(ANA, "g3-02 g6-02 g1-03 g2-02").settle()
    table.log, table.spoken = [], []
    return table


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
    table.put(CENTRE, "g5-09 g5-10").put(EVA, "g5-09")
    assert (table.game.turn, table.game.flips_due) == (EVA, 2)
    assert "Those were Eva's" in table.spoken


def test_new_cards_in_another_place_are_that_players_even_after_a_short_turn():
    table = OpenTable().put(ANA, "g1-01 g2-01 g3-01").put(LUIS, "g4-01 g5-01")
    assert (table.row(ANA), table.game.turn, table.game.flips_due) == ("g,g,g,,,", LUIS, 2)


def test_an_eager_player_flips_while_the_last_cards_lie_in_the_centre():
    table = OpenTable().put(CENTRE, "g1-01 g2-01 g3-01 g4-01 g5-01").put(LUIS, "g5-01")
    table.put(ANA, "g1-01 g2-01 g3-01 g4-01").put(LUIS, "g6-01 g6-02 g6-03")
    assert (table.row(ANA), table.row(LUIS)) == ("g,g,g,g,,", ",,,,g,ggg")


def test_a_pea_that_leaves_opens_a_new_turn_for_the_same_player():
    table = OpenTable("Ana, Luis").put(ANA, "badluck-01 g1-01 g2-01").put(LUIS, "badluck-01")
    assert table.game.player(LUIS).turns_to_miss == 1
    table.lift("badluck-01").put(ANA, "g3-01")
    assert (table.game.turn, table.game.flips_due, table.game.player(LUIS).turns_to_miss) == (ANA, 3, 0)


def test_a_pea_is_played_straight_from_the_centre():
    table = OpenTable().put(ANA, "g1-01").put(CENTRE, "badluck-01").put(EVA, "badluck-01")
    assert table.log[-1] == "badluck p3"


def test_a_pea_that_moves_on_is_played_on_the_second_player(table):
    table.put(LUIS, "badluck-01").put(EVA, "badluck-01")
    assert [player.turns_to_miss for player in table.game.players] == [0, 0, 1]


def test_whoever_plays_instead_of_missing_a_turn_still_has_it_to_miss(table):
    table.put(LUIS, "badluck-01").put(LUIS, "g6-09 g6-10")
    assert (table.game.turn, table.game.player(LUIS).turns_to_miss) == (LUIS, 1)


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


def test_equal_cards_may_go_over_as_a_pile(table):
    table.lift("g3-02 g3-01").put(EVA, "g3-02").put(ANA, "g6-01").wait(1)
    assert (table.row(ANA), table.row(EVA)) == ("gg,g,,,,gg", "g,,gg,g,,")


def test_a_flip_may_go_from_the_centre_straight_into_a_swap():
    table = OpenTable().put(ANA, "g1-01 g3-01 mash-01 mash-02").put(CENTRE, "g4-01 g5-01 g6-01 g6-02")
    table.put(LUIS, "g5-01 g6-01 g6-02").put(ANA, "g4-01").put(LUIS, "g1-01 g3-01")
    assert table.moves()[-1] == "swap p1 g4-01 for g1-01+g3-01"


@pytest.mark.parametrize("thief_first", [True, False])
def test_a_theft_is_a_green_and_a_thief_that_leaves(table, thief_first):
    table.lift("thief-01" * thief_first).put(ANA, "g5-01").lift("thief-01")
    assert table.log == ["steal p2 g5-01"]


def test_a_green_taken_by_a_thiefs_holder_is_a_theft_once_play_goes_on(table):
    assert not table.put(ANA, "g5-01").log
    assert table.put(CENTRE, "g6-09").log == ["steal p2 g5-01", "end", "flip g6-09"]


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
    table = OpenTable("Ana, Luis").put(ANA, "g1-01 g2-01 g3-01 g4-01").put(LUIS, "mash-01 mash-02 mash-03 mash-04")
    table.put(ANA, "g5-01 mash-05 r6-01 g6-01").lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-01").wait(3)
    assert (table.scores(), table.row(ANA)) == ([1, 0], ",,,,,r")


def test_a_green_laid_over_a_red_is_on_top():
    assert OpenTable().put(ANA, "r1-01 g1-01 g2-01 g3-01").row(ANA) == "rg,g,g,,,"


@pytest.mark.parametrize("where", [CENTRE, ANA])
def test_six_flips_are_an_unseen_bonus(where):
    flips = "g1-01 g1-02 g2-01 g2-02 g3-01 g3-02"
    table = OpenTable().put(where, flips).put(ANA, flips if where == CENTRE else "")
    assert "flip bonus" in table.moves()
    assert (table.game.turn, table.game.centre, table.row(ANA)) == (ANA, 116, "gg,gg,gg,,,")


def test_a_card_under_a_top_that_is_swapped_was_laid_with_it():
    table = OpenTable().put(ANA, "g4-01 g5-01 g6-01").put(LUIS, "g1-01 g3-01 g2-01 g2-02")
    table.put(ANA, "g4-02", 0.4).put(LUIS, "g4-01").put(ANA, "g1-01 g3-01")
    assert (table.game.turn, table.game.centre, table.row(ANA)) == (LUIS, 115, "g,,g,g,g,g")
    assert "undo" not in table.log


def test_a_card_under_a_top_that_is_boxed_was_laid_with_it():
    table = OpenTable("Ana, Luis").put(ANA, "g1-01 g2-01 g3-01").put(LUIS, "mash-01 mash-02 mash-03 mash-04")
    table.put(ANA, "g4-01 g5-01 g6-01 mash-05").lift("g1-01").put(ANA, "g2-02", 0.4).lift("g3-01 g4-01 g5-01 g6-01")
    table.wait(10)
    assert (table.scores(), table.row(ANA), table.game.turn, table.game.centre) == ([1, 0], ",g,,,,", ANA, 111)


def test_a_card_on_a_top_that_stays_is_a_flip():
    table = OpenTable("Ana, Luis").put(ANA, "g1-01 g2-01 g3-01").put(LUIS, "mash-01 mash-02 mash-03 mash-04")
    table.put(ANA, "g2-02").wait(4)
    assert (table.game.turn, table.game.flips_due) == (ANA, 3)


@pytest.mark.parametrize("last", ["", "mash-06"])
def test_five_tops_that_stay_away_are_a_series_with_a_card_never_seen(last):
    table = OpenTable("Ana, Luis").put(ANA, "g1-01 g2-01 g3-01 g4-01").put(LUIS, "mash-01 mash-02 mash-03 mash-04")
    table.put(ANA, f"g5-01 mash-05 mash-07 {last}").lift("g1-01 g2-01 g3-01 g4-01 g5-01").wait(4)
    assert table.scores() == [0, 0]
    table.wait(1)
    assert (table.scores(), table.row(ANA), table.game.centre) == ([1, 0], ",,,,,", 111 - bool(last))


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
    table.put(LUIS, "g6-09")
    assert (table.row(ANA), table.row(LUIS)) == ("gg,g,g,,g,g", ",gr,g,g,,")
    assert not any(move.startswith(("swap", "steal")) for move in table.moves())


def test_an_uneven_swap_may_be_put_right(table):
    table.put(ANA, "g5-01").put(LUIS, "g3-02").wait(8).put(LUIS, "g2-02")
    assert table.log == ["swap p2 g3-02+g2-02 for g5-01"]


@pytest.mark.parametrize(("card", "left"), [("r2-01", "g"), ("g2-01", "r")])
def test_a_protected_card_is_named_and_then_followed(table, card, left):
    table.put(ANA, card).put(LUIS, "g1-03 g1-01").wait(5)
    assert table.spoken[-1] == "That 2 is protected. It goes back to Luis"
    assert table.put(LUIS, "g6-09").row(LUIS) == f"gg,{left},,g,g,"


def test_a_full_row_is_named_and_loses_its_mega_pea_if_it_is_broken_up(table):
    won(table).wait(6)
    assert "Ana, your row is full! Take a mega-pea" in table.spoken
    table.put(LUIS, "mash-02 mash-03 mash-04 mash-05 g6-02").put(ANA, "g1-03 g3-02")
    table.put(LUIS, "g1-03 g3-02").put(CENTRE, "g6-09").wait(3)
    assert (table.scores(), table.row(ANA)) == ([0, 0, 0], "g,g,g,g,g,")
    assert "No mega-pea for Ana after all" in table.spoken


def test_twenty_quiet_seconds_end_a_game_that_has_run_out():
    table = OpenTable(deck=6).put(ANA, "g1-01 g2-01 mash-01 g3-01").put(LUIS, "g4-01 g5-01").wait(18)
    assert not table.game.over
    assert table.wait(2).game.winners == (ANA,)


def test_a_quiet_minute_ends_it_if_the_rest_may_be_unseen_and_a_card_reopens_it():
    table = OpenTable(deck=8).put(ANA, "g1-01 g2-01 g3-01").put(LUIS, "g4-01 g5-01 mash-01").wait(57)
    assert not table.game.over
    assert table.wait(3).game.winners == (LUIS,)
    table.put(LUIS, "g6-01")
    assert (table.game.over, table.game.centre, table.row(LUIS)) == (False, 1, ",,,g,g,g")


def test_a_long_pause_does_not_end_a_game_with_cards_to_come(table):
    assert not table.wait(70).game.over


def test_a_turn_on_a_cleared_table_starts_a_rematch():
    first = "g1-01 g2-01 mash-01 g3-01"
    table = OpenTable(deck=6).put(ANA, first).put(LUIS, "g4-01 g5-01").wait(25)
    assert table.put(CENTRE, first).lift(f"{first} g4-01 g5-01").game.over
    table.wait(61).put(ANA, "g4-01 g1-01 g2-01 g3-01")
    assert (table.game.over, table.row(ANA)) == (False, "g,g,g,g,,")


def test_an_undone_swap_stays_undone_while_its_cards_go_back(table):
    before = table.game
    table.put(ANA, "g4-01").put(LUIS, "g1-03 g3-02").send(undo).wait(6)
    assert table.game == before
    assert table.put(LUIS, "g4-01").put(ANA, "g1-03 g3-02").wait(6).game == before


def test_the_robots_move_is_made_when_its_cards_have_moved_and_only_once():
    for pressed in (False, True):
        table = OpenTable("Ana, Robot", robot="easy").put(ANA, "g1-01 g3-01 mash-01 mash-02")
        table.put(LUIS, "g4-01 g4-02 mash-03 mash-04").wait(15)
        assert str(table.flow.offer.move) == "swap p1 4 for 1+3"
        table.press("ok" * pressed).put(ANA, "g4-02").put(LUIS, "g1-01 g3-01").wait(6)
        assert (table.row(LUIS), table.flow.offer) == ("g,,g,g,,", None)
        assert sum(move.startswith("swap") for move in table.moves()) == 1


def test_a_swap_that_a_power_cut_interrupts_is_finished_afterwards(tmp_path):
    table = OpenTable(folder=tmp_path).put(ANA, "g1-01 g3-01 badluck-01 badluck-02").put(EVA, "badluck-02")
    table.put(LUIS, "g4-01 g5-01 g6-01 g6-02 g1-01")
    table.companion.store.close()
    again = Table(None, folder=tmp_path)
    table.companion, table.now = again.companion, 0
    table.show().put(LUIS, "g3-01").put(ANA, "g4-01")
    assert table.moves()[-2:] == ["flip g6-02", "swap p1 g4-01 for g1-01+g3-01"]
    assert (table.game.player(ANA).bad_luck, table.game.player(EVA).turns_to_miss) == (1, 1)


def test_the_last_flip_is_no_twin_although_the_tops_leave_right_after_it():
    table = OpenTable("Ana, Luis", deck=11).put(ANA, "r1-01 g2-01 g3-01 g4-01").put(LUIS, "mash-01 mash-02 g6-02 g6-03")
    table.put(ANA, "g5-01 g6-01 g2-02").lift("r1-01 g3-01 g4-01 g5-01 g6-01 g2-02").wait(5)
    assert (table.moves()[-1], table.row(ANA)) == ("flip g2-02", ",g,,,,")


def test_a_long_swap_is_no_theft_by_the_other_player():
    table = OpenTable("Ana, Luis").put(ANA, "g1-01 g5-01 mash-01 mash-02").put(LUIS, "g2-01 g3-01 g1-02 thief-01")
    table.put(ANA, "mash-03 mash-04 mash-05 mash-06").put(LUIS, "g1-01").put(ANA, "g2-01 g3-01").put(LUIS, "g5-01")
    assert table.moves()[-1] == "flip mash-06"


def stir(seed, steps):
    """Any card anywhere, at any time, among presses, undoing and a player leaving."""
    rng, table = random.Random(seed), OpenTable(deck=40)
    deck = [str(card) for card in rng.sample(numbered(PRINTED_DECK), 45)]
    for step in range(steps):
        card, seconds = rng.choice(deck[: 4 + step // 3]), rng.choice((0, 0, 0, 0, 0.1, 0.5, 6))
        match rng.choices(("put", "lift", "press", "undo", "leave"), (60, 25, 8, 3, 0.3))[0]:
            case "put":
                table.put(rng.choice((CENTRE, ANA, LUIS, EVA, 4, *[table.game.turn] * 3)), card, seconds)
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
