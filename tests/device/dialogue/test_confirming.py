"""Swaps on the open table, confirmed by buttons."""

from functools import partial

from device.dialogue.actions import prefer, start
from rules.notation import parse_card
from rules.state import new_game
from tests.support.table import Table
from vision.layout import Layout, Sticker

ANA, LUIS = 45j, 8j  # where their rows lie


class Swapped(Table):
    """Luis has just given Ana his 4 for her 1 and 3."""

    def __init__(self, **preferences):
        super().__init__(players="Ana, Luis")
        self.stickers = {}
        self.send(partial(prefer, view="table", **preferences))
        self.send(partial(start, game=new_game(["Ana", "Luis"]))).send(Layout()).wait(2)
        self.put(ANA, "g1-01 g3-01 g5-01 g6-01").wait(8).put(LUIS, "g4-01 r2-01 g5-02 g6-02").wait(10)
        self.log, self.spoken = [], []
        self.put(ANA, "g4-01").put(LUIS, "g1-01 g3-01")

    def put(self, row, text):
        for card in map(parse_card, text.split()):
            self.stickers.pop(card, None)
            self.stickers[card] = Sticker(card, row + 25 + 7 * card.face.points, 1.8)
            self.send(Layout(tuple(self.stickers.values()))).wait(1.2)
        return self

    @property
    def swaps(self):
        return sum(str(move).startswith("swap") for move in self.flow.timeline.moves())


def test_by_default_a_swap_is_made_and_shown_with_its_sum_and_ok_changes_nothing():
    table = Swapped()
    assert (table.swaps, table.says, table.spoken) == (1, "4 = 1+3", ["Luis swaps 4 for 1 plus 3"])
    assert (table.press("ok").swaps, table.game.turn) == (1, 2)


def test_an_ok_just_after_the_swap_has_been_spoken_confirms_it_and_only_the_next_ends_the_turn():
    table = Swapped().wait(2)
    assert (table.says, table.press("ok").game.turn, table.press("ok").game.turn) == ("Luis", 2, 1)
    assert Swapped().wait(5).press("ok").game.turn == 1


def test_with_every_swap_needs_ok_it_is_asked():
    table = Swapped(always_confirm=True).wait(15)
    assert (table.swaps, table.says, table.spoken) == (0, "4 = 1+3", ["Swap 4 for 1 plus 3?"])
    assert (table.press("ok").wait(15).swaps, table.game.player(2).row[:4]) == (1, ("g", "r", "g", ""))


def test_back_has_the_referee_send_the_cards_back():
    table = Swapped(always_confirm=True).press("back").wait(7)
    assert (table.swaps, table.flow.offer) == (0, None)
    assert any(said.startswith("Please give that back to") for said in table.spoken)
    assert table.put(LUIS, "g4-01").put(ANA, "g1-01 g3-01").wait(3).swaps == 0


def test_if_play_goes_on_the_table_is_followed():
    table = Swapped(always_confirm=True).wait(2).put(ANA, "g2-01 r1-01 r3-01 r6-01").wait(3)
    assert (table.game.player(2).row[:4], table.flow.offer) == (("g", "r", "g", ""), None)


def test_the_player_who_does_sums_picks_the_total():
    assert Swapped(help={"ana": "sums"}).swaps == 1
    table = Swapped(help={"luis": "sums"})
    assert (table.swaps, table.spoken) == (0, ["Does 1 plus 3 make 2?"])
    assert table.press("ok").swaps == 0
    assert table.wait(2).choose("Is it 4?").swaps == 1
