"""Editing the past, and the corrections that the menu and the page share."""

import random

import pytest

from device.dialogue import editing
from device.dialogue.commands import Denied, action_for
from device.dialogue.inputs import Command
from device.dialogue.menus.items import settings_of
from device.dialogue.menus.options import first_start, options_page
from device.preferences import Help
from device.screens.language import translate
from rules.moves import Flip
from tests.support.table import MIDGAME, Table

THREE_TURNS = "flip g1 g1 mash mash\nend\nflip g2 g2 g2 mash\nend\nflip g3 g3"


def ask(table, do, **details):
    return table.send(Command(do, details))


def step_of(table, move):
    return next(listed.step for listed in editing.listed(table.flow) if str(listed.move) == move)


def rows(table):
    return ["".join(str(n) * len(stack) for n, stack in enumerate(player.row, 1)) for player in table.game.players]


def test_an_earlier_turn_is_given_away_and_later_turns_stay():
    table = Table(THREE_TURNS)
    ask(table, "give", step=step_of(table, "flip g1"), seat=2)
    assert (rows(table), table.game.turn, table.game.unplaced) == (["", "11222", ""], 3, ("g3", "g3"))
    assert ask(table, "undo").game == Table(THREE_TURNS).game


def test_play_goes_on_from_whoever_is_given_the_last_turn():
    table = Table("flip g1 g1 mash mash\nend")
    assert ask(table, "give", step=step_of(table, "flip g1"), seat=2).game.turn == 3


def test_a_turns_corrections_go_with_it():
    table = Table("flip g1 g2 mash mash\nfix p1 stack 1 -\nfix p1 stack 2 gg\nfix p1 mash 1\nend\nflip g2 g5 g5 mash")
    ask(table, "give", step=step_of(table, "flip g1"), seat=2)
    assert (rows(table), [player.mash for player in table.game.players]) == (["", "22255", ""], [0, 2, 0])


def test_a_later_correction_does_not_bring_a_given_card_back():
    table = Table("flip g1 mash mash mash\nend\nflip g5\nfix p1 stack 1 gr")
    ask(table, "give", step=step_of(table, "flip g1"), seat=3)
    assert [player.row[0] for player in table.game.players] == ["r", "", "g"]


def test_a_turn_without_flips_does_not_give_away_the_one_before():
    table = Table("flip g1 g1 g1 g1\nend\nfix p1 mash 1")
    ask(table, "give", step=step_of(table, "fix p1 mash 1"), seat=3)
    assert (rows(table), table.game.turn) == (["1111", "", ""], 3)


@pytest.mark.parametrize("move", ["flip g1", "flip g6", "flip mash"])
def test_a_finished_game_stays_finished_without_a_flip(move):
    table = Table("deck 7\nflip g1 g2 mash mash\nend\nflip g4 g5 g6\nend")
    before = table.game
    ask(table, "remove", step=step_of(table, move))
    assert (table.game.winners, len("".join(rows(table))) + table.game.player(1).mash) == ((1,), 6)
    assert ask(table, "undo").game == before


@pytest.mark.parametrize("then", ["", "\nend\nflip g1"])
def test_a_bonus_is_removed_and_its_cards_stay(then):
    table = Table(f"flip g1 bonus g2 g2 g3 g3 g4{then}")
    centre = table.game.centre
    ask(table, "remove", step=step_of(table, "flip bonus"))
    assert (rows(table)[0], table.game.centre) == ("122334", centre + 1)


def test_the_move_that_stands_in_the_way_is_named():
    table = Table(MIDGAME + "swap p2 1+3 for 4")
    with pytest.raises(Denied) as denied:
        action_for(Command("remove", {"step": step_of(table, "flip g4-01")}), table.flow)
    assert translate(denied.value.why, "en") == "A later move stands in the way: Ana, 1+3 = 4. Remove that one first."


def test_removing_a_games_only_move_can_be_undone():
    table = Table("flip mash")
    assert (ask(table, "remove", step=1).game, editing.listed(table.flow)) == (Table().game, [])
    assert ask(table, "undo").game.player(1).mash == 1


@pytest.mark.parametrize("seed", range(10))
def test_an_edit_moves_no_other_turn_and_is_one_undo(seed):
    rng = random.Random(seed)
    turns = (" ".join(rng.choices(["g1", "g2", "r3", "mash", "thief"], k=4)) for _ in range(5))
    table = Table("deck 20\n" + "".join(f"flip {turn}\nend\n" for turn in turns))
    before, flips = table.game, editing.listed(table.flow)

    def flippers():
        return [each.player.number for each in editing.listed(table.flow) if isinstance(each.move, Flip)]

    was, at, seat = flippers(), rng.randrange(20), rng.randint(1, 3)
    ask(table, "remove", step=flips[at].step)
    assert (flippers(), table.game.over, ask(table, "undo").game) == (was[:at] + was[at + 1 :], True, before)
    ask(table, "give", step=flips[at].step, seat=seat)
    assert (flippers(), table.game.over) == ([seat if n // 4 == at // 4 else old for n, old in enumerate(was)], True)


@pytest.mark.parametrize(("stack", "ends"), [("g", "g"), ("gg", "gg"), ("r", "rg")])
def test_a_flip_that_is_also_added_to_its_stack_counts_once(stack, ends):
    table = ask(Table("flip g3 mash mash"), "fix", seat=1, value=3, stack=stack)
    assert ask(table, "enter", face="mash").game.player(1).row[2] == ends


@pytest.mark.parametrize("lines", ["", "flip mash g2", "flip mash g2 g3 g4"])
def test_whose_turn_means_the_same_in_the_menu_and_on_the_page(lines):
    by_menu = Table(lines).choose("Put things right", "Whose turn?", "Eva")
    assert (by_menu.game, by_menu.game.turn) == (ask(Table(lines), "turn", seat=3).game, 3)


def test_the_menu_has_every_setting_and_remembers_a_players_help_by_name(tmp_path):
    table = Table(folder=tmp_path)
    titles = {prompt.screen.title for prompt in options_page(table.flow)}
    assert {setting.title for setting in settings_of(table.flow).values()} <= titles
    table.choose("Settings", "Help for Luis", "Sums").companion.store.close()
    chosen = ask(Table(None, folder=tmp_path), "prefer", key="series_alert", value=True).flow.preferences
    assert (chosen.help_for("LUIS"), chosen.help_for("Ana")) == (Help(False, True), Help(True, False))


def test_the_devices_first_question_follows_a_language_chosen_on_the_page():
    table = ask(Table(None).send(first_start), "prefer", key="language", value="de")
    assert table.press("ok").flow.preferences.language == "de"
