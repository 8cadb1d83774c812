import pytest

from device.dialogue import editing
from device.dialogue.actions import doing
from device.dialogue.inputs import Command
from device.dialogue.screen import Icon
from device.screens.language import translate
from device.table.account.line import extend
from device.table.account.timeline import Timeline
from rules.cards import Face
from rules.moves import FixStack
from rules.state import new_game, unnamed
from tests.support.policies import at_random, simulate
from tests.support.table import MIDGAME, Table, cards
from vision.mat import Mat

UNDO = "back ok"


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_undo_restores_every_state_and_redo_brings_it_back(seats):
    timeline, past = Timeline.of(new_game(unnamed(seats))), []
    for move, _ in simulate([at_random] * seats, seats):
        past.append(timeline.now)
        timeline = timeline.amended(extend(timeline.line, move))
    end = timeline
    for step in reversed(past):
        timeline = timeline.undo()
        assert timeline.now == step
    for _ in past:
        timeline = timeline.redo()
    assert timeline == end


def test_back_names_the_move_and_back_again_leaves_it():
    table = Table(MIDGAME).press("back")
    assert table.says == "Undo? / Green 2"
    assert (table.press("back").says, table.log) == ("Ana", [])


def test_an_undone_card_counts_again_only_after_it_has_left():
    table = Table().lay("g3-01").press(UNDO).wait(60)
    assert table.log == ["flip g3-01", "undo"]
    table.send(Mat(covered=frozenset(cards("g3-01")))).send(Mat(cards("g3-01")))
    assert table.log == ["flip g3-01", "undo"]
    assert table.take().lay("g3-01").log[2:] == ["flip g3-01"]


def test_an_undone_swap_is_not_offered_again():
    table = Table(MIDGAME).lay("g1-01 g3-01 g4-01").press("ok").wait(3).press(UNDO).wait(2)
    assert (table.says, table.game) == ("Ana", Table(MIDGAME).game)


def test_undo_goes_back_over_the_games_end_and_redo_returns():
    table = Table("deck 5\nflip g1 g2 g3 g4\nend\nflip g5\nend")
    for _ in range(3):
        table.press(UNDO).settle()
    assert (table.game.over, table.game.turn, table.game.centre) == (False, 1, 1)
    assert table.choose("Redo?").log == ["undo"] * 3 + ["end"]


def test_a_whole_turn_by_buttons_alone():
    table = Table(MIDGAME + "end\nfix p2 thieves 1\nfix p2 bad_luck 1", camera=False)
    table.choose("Enter a card", "Green 1", "Red 5", "Mash", "Green 3")
    table.choose("Swap", "Another swap", "Eva", "Give a 1", "Give a 3", "That is all", "Take a 4").settle()
    table.choose("Steal", "From Eva").settle()
    table.choose("Play bad luck", "Ana").settle()
    flips = ["flip g1", "flip r5", "flip mash", "flip g3"]
    assert table.press("ok").log == [*flips, "swap p3 1+3 for 4", "steal p3 1", "badluck p1", "end"]


@pytest.mark.parametrize(
    ("path", "presses", "lines"),
    [
        (("Correct a stack", "Eva", "Correct?", "Add a red", "Save"), "", ["fix p3 stack 1 gr"]),
        (("Correct a count", "Luis", "Mash"), "right right ok", ["fix p2 mash 2"]),
        (("Whose turn?", "Eva"), "", ["end", "fix turn 3"]),
        (("Cards to flip",), "right ok", ["fix flips_due 1"]),
        (("Cards in the centre",), "right ok", ["fix centre 108"]),
        (("A player leaves", "Luis"), "", ["leave p2"]),
        (("Finish now", "End the game now?"), "", ["fix centre 0", "end"]),
    ],
)
def test_each_correction_is_one_undo(path, presses, lines):
    table = Table(MIDGAME).choose("Put things right", *path).press(presses)
    assert table.log == lines
    table.settle()
    assert table.press(UNDO).game == Table(MIDGAME).game


def test_the_menu_shows_every_row_and_gives_way_to_the_table():
    table = Table(MIDGAME).choose("Rows and scores")
    assert [table.says, *(table.press("right").says for _ in range(3))] == ["Centre: 107", "Ana", "Luis", "Eva"]
    assert table.lay("g4-01").says == "Steal? / From Luis"


def test_a_swap_that_nobody_reported_goes_into_the_last_turn():
    table = Table(MIDGAME).lay("g6-09").take()
    table.settle()
    table.choose("Swap", "A swap of the last turn", "Luis", "Give a 1", "Give a 3", "That is all", "Take a 4").settle()
    assert table.game == Table(MIDGAME + "swap p2 1+3 for 4\nend\nflip g6-09").game
    assert table.press(UNDO).game == Table(MIDGAME + "end\nflip g6-09").game


def test_the_likeliest_swap_takes_three_presses():
    table = Table(MIDGAME + "fix p1 stack 1 gg").press("right ok ok")
    assert table.log == ["swap p2 1+3 for 4"]


@pytest.mark.parametrize(("way", "seat"), [("", 2), ("right", 3), ("right right", 4), ("left", 5)])
@pytest.mark.parametrize("flips", ["mash-01 g2-01", "mash-01 g2-01 g3-01 g4-01"])
def test_a_turn_goes_to_any_other_player_within_six_presses(flips, way, seat):
    table = Table(f"fix p3 stack 6 g\nflip {flips}", players="5").press(f"right right ok {way} ok")
    assert (table.game.turn, table.game.player(seat).mash, table.game.player(1).mash) == (seat, 1, 0)


def test_a_double_press_enters_one_card_and_the_picker_shows_the_turn():
    table = Table(camera=False).choose("Enter a card").press("right right right right").press("ok ok", 0.1)
    assert (table.log, table.screen.art.symbols) == (["flip g5"], (Face.G5, *[Icon("flip")] * 3))


def test_the_list_of_moves_says_who_and_what_was_assumed():
    table = Table().turn("g1-01 g2-01 g3-01").turn("g4-01 g5-01 g6-01 mash-01").send(doing(FixStack(3, 2, "g")))
    moves = editing.listed(table.flow)
    assert [(move.seat.name, move.assumed) for move in moves[2:5]] == [("Ana", False), ("Ana", True), ("Luis", False)]
    assert (moves[-1].seat.name, translate(moves[-1].text, "en")) == ("Eva", "Stack 2 corrected")


def test_a_move_is_removed_and_a_turn_given_away_by_pointing_at_them():
    table = Table("flip g1-01 g2-01 mash-01 g3-01\nend\nflip mash-02")
    moves = editing.listed(table.flow)
    assert (
        table.send(Command("remove", {"step": moves[2].step})).game
        == Table("flip g1 g2 g3\nfix flips_due 0\nend\nflip mash").game
    )
    last = editing.listed(table.flow)[-1]
    assert [player.mash for player in table.send(Command("give", {"step": last.step, "seat": 3})).game.players] == [
        0,
        0,
        1,
    ]


def test_a_new_name_is_saved_with_the_whole_game(tmp_path):
    Table(MIDGAME, folder=tmp_path).send(editing.renaming(2, "Lucho")).companion.store.close()
    assert "players Ana, Lucho, Eva" in Table(None, folder=tmp_path).flow.timeline.as_record()
