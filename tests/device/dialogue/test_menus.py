from dataclasses import replace

import pytest

from device.dialogue.effects import Errand
from device.dialogue.menus.options import first_start
from tests.support.table import MIDGAME, Table, cards
from vision.mat import Mat, Sight

OVER = "deck 4\nflip g1 g2 g3 mash\nend"


def test_a_rematch_takes_two_presses():
    game = Table(OVER).press("ok ok").game
    assert ([player.name for player in game.players], game.centre) == (["Ana", "Luis", "Eva"], 4)


def test_an_abandoned_game_stays_and_can_be_reopened():
    table = Table(MIDGAME).choose("New game", "Play again")
    table.settle()
    assert table.choose("Past games", "Game 1").game == Table(MIDGAME).game


def test_history_counts_each_players_wins():
    table = Table(OVER).choose("Past games")
    assert [table.says, table.press("right").says] == ["Ana / 1 win", "Luis / 0 wins"]


def test_the_first_start_asks_the_language_then_helps_to_aim():
    table = Table(None).send(first_start).choose("Deutsch", "The mat")
    assert (table.companion.store.memos, table.says) == ({"language": "de"}, "Lay out some cards")
    for sight, verdict in ((Sight(0, "dark"), "Too dark"), (Sight(2), "Good!")):
        assert table.send(replace(table.flow.surroundings, sight=sight)).says == verdict
    assert (table.lay("g1-01").press("ok ok").flow.started, table.log) == (True, [])


def test_checking_the_deck_counts_finds_weak_stickers_and_remembers_the_size():
    table = Table(MIDGAME).choose("Settings", "Check the deck")
    table.send(replace(table.flow.surroundings, sight=Sight(clear=frozenset(cards("g1-01 g1-08")))))
    table.lay("g1-01 g1-08").take().lay("g1-01 r2-09").send(Mat(table.mat, unread=True)).send(Mat(table.mat))
    pages = [table.says, *(table.press("right").says for _ in range(3))]
    assert pages == ["3 cards / Show every card", "Reads badly", "Green 1", "Red 2"]
    assert (table.flow.census.weak, table.flow.census.unread) == (list(cards("r2-09")), 1)
    assert (table.press("right ok").says, table.flow.preferences.deck) == ("A deck of 3 from now on?", None)
    assert (table.press("ok").log, table.spoken[-1]) == ([], "Only checking the deck: 3 cards")
    assert table.choose("New game", "Play again").game.centre == 3


def test_volume_and_switching_off():
    table = Table().choose("Settings", "Volume", "Silence").press("back back").choose("Switch off")
    assert table.flow.preferences.volume == 0
    assert Errand.SWITCH_OFF in table.press("ok", 0).companion.moment.effects


def test_a_hint_comes_in_steps_and_makes_no_move():
    table = Table(MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 g").choose("Hint")
    assert [table.says, table.press("ok").says] == ["You can make a series!", "You need"]
    assert table.screen.art.symbols == ("g6",)
    assert (table.press("ok").says, table.log) == ("Theft! / From Eva", [])


@pytest.mark.parametrize("level", ["Easy", "Clever"])
def test_the_robot_says_its_move_and_ok_makes_it(level):
    table = Table("deck 20\nfix centre 0\nend").press("ok").choose("With a robot", level)
    table.lay("g6-01 mash-01 mash-02 mash-03").take().lay("g1-01 g1-02 mash-04 thief-01").take().settle()
    assert (table.says, table.flow.player.robot) == ("Theft! / From Cat", True)
    table.press("ok").settle()
    assert table.press("ok").log[-2:] == ["steal p1 6", "end"]


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_other_players_take_at_most_six_presses(count):
    tries = (f"ok {' '.join([way] * steps)} ok" for way in ("left", "right") for steps in range(5))
    games = (Table(OVER).press(presses).game for presses in tries)
    assert any((len(game.seats), game.centre) == (count, 123) for game in games)


def test_the_series_rule_is_a_setting_for_new_games():
    table = Table(OVER).choose("Settings", "A series takes", "The whole row").press("back back")
    assert table.choose("New game", "3 players").game.series == "row"


def test_cards_on_the_mat_at_the_start_are_scenery():
    table = Table(OVER).press("ok").lay("g5-01").press("ok").wait(5)
    assert table.log == []
    assert table.take().lay("g5-01").log == ["flip g5-01"]


@pytest.mark.parametrize("path", [(), ("Settings",), ("New game",)])
def test_a_menu_closes_when_idle_or_when_a_card_comes(path):
    assert not Table().press("right").choose(*path).wait(20).flow.dialogs
    table = Table().press("right").choose(*path).lay("g1-01")
    assert (table.flow.dialogs, table.log) == ((), ["flip g1-01"])


def test_nothing_counts_during_a_pause():
    table = Table().choose("Pause counting").wait(60).lay("g1-01")
    assert (table.says, table.press("ok").wait(1).log) == ("Paused: no card counts", [])
    assert table.lay("g2-01").log == ["flip g2-01"]
