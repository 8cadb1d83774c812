import pytest

from device.dialogue.actions import doing
from rules.moves import FixStack
from tests.support.table import Table

FOUR, OVER = "g1-01 g2-01 mash-01 g3-01", "deck 4\nflip g1-01 g2-01 g3-01 mash-01\nend"


# The last four flips will bring Luis's row to 21, so a swap could still make a series.
OPEN = "deck 8\nflip g1-09 g2-09 g3-09 g4-09\nend\nfix p2 stack 5 ggg"


def test_the_winner_is_named_promptly_once_no_row_can_become_a_series():
    table = Table("deck 4").lay(FOUR).wait(3.5)
    assert (table.game.over, table.spoken[-1]) == (True, "Ana wins! No mega-peas, and Ana has the most mash")


def test_otherwise_it_asks_for_a_last_swap_and_twenty_quiet_seconds_end_the_game():
    table = Table(OPEN).lay(FOUR).take().wait(19)
    assert (table.game.over, table.spoken) == (False, ["Last turn!", "One last swap, Luis?"])
    assert table.wait(1.5).says == "Luis wins! / More mash decides"


def test_it_ends_when_the_rows_are_swept_onto_the_mat():
    table = Table(OPEN + "\nfix centre 8\nflip r1-01 r2-01 r3-01 r4-01\nend\nfix p3 stack 5 ggg").turn(FOUR)
    assert not table.one_by_one("g1-09 r1-01 g2-09 r2-01 g3-09 r3-01").game.over
    assert table.lay("g4-09").game.over


@pytest.mark.parametrize(("row", "decided"), [("fix p2 stack 5 ggg", False), ("fix p2 stack 6 gg", True)])
def test_a_thief_counts_towards_21(row, decided):
    assert Table(f"deck 5\nflip g6 g1 g1 g1\nend\n{row}").turn("thief-01").wait(2).game.over == decided


@pytest.mark.parametrize(
    ("fixes", "said"),
    [
        ("fix p2 mega_peas 3", "Luis wins with 3 mega-peas!"),
        (
            "fix p2 mega_peas 2\nfix p3 mega_peas 2\nfix p2 mash 1",
            "Luis wins! 2 each, and Luis has the most mash",
        ),
        ("", "A tie! Ana, Luis and Eva have as many mega-peas, and as much mash"),
    ],
)
def test_it_says_why_and_only_once(fixes, said):
    table = Table(f"deck 4\n{fixes}").turn("g1-01 g1-02 g1-03 g1-04").wait(5).tap("left").wait(10)
    assert table.spoken == ["Last turn!", said]


def test_the_last_player_may_still_act_and_the_winner_is_not_named_twice():
    table = Table("deck 5\nflip g1-01 g1-02 g1-03 mash\nend").turn("thief-01").wait(15).turn("g1-01").wait(30)
    assert (table.game.player(2).row[0], table.game.over) == ("g", True)
    assert sum("wins" in said for said in table.spoken) == 1


def test_a_winner_whom_a_last_theft_kept_from_being_named_is_named_after_it():
    table = Table("deck 5\nflip g1-01 g1-02 g1-03 mash\nend\nfix p2 thieves 1\nfix p2 stack 6 g")
    table.send(doing(*(FixStack(2, value, "g") for value in (1, 2, 3, 4)))).lay("g5-01").take().wait(1.5)
    assert (table.game.over, table.spoken) == (True, ["Mega-pea for Luis! That makes 1"])
    table.lay("g1-01").wait(1.2).take().wait(5)
    assert table.spoken[-2:] == ["Luis steals a 1 from Ana", "Luis wins with 1 mega-pea!"]


def test_presses_that_were_meant_for_the_last_turn_finish_it_and_undo_its_last_move():
    table = Table("deck 4").turn(FOUR).wait(5).press("ok ok")
    assert (table.game.over, table.flow.dialogs, table.companion.store.number) == (True, (), 1)
    assert Table("deck 4").turn(FOUR).wait(5).press("back ok").game.centre == 1


def test_a_break_near_the_end_does_not_lose_the_last_card():
    table = Table("deck 8").turn("g1-01 g2-01 g3-01").turn("g4-01 g5-01 g6-01 r1-01").wait(90)
    assert table.game.over
    assert [player.mash for player in table.turn("mash-01").wait(25).game.players] == [0, 0, 1]


def test_an_end_that_was_undone_waits_for_ok():
    table = Table("deck 4").turn(FOUR).wait(25).press("back ok").wait(90)
    assert (table.game.over, table.press("ok").game.over) == (False, True)


def test_a_card_beyond_the_last_is_counted():
    table = Table("deck 6").turn(FOUR).turn("mash-02 mash-03 mash-04 mash-05").turn("mash-06").wait(20)
    assert ([player.mash for player in table.game.players], table.game.over) == ([1, 4, 1], True)


@pytest.mark.parametrize(("deck", "asked"), [(8, True), (9, False)])
def test_it_asks_for_cards_that_may_never_have_been_shown(deck, asked):
    table = Table(f"deck {deck}").turn("g1-01 g2-01 g3-01").turn("g4-01 g5-01 g6-01 mash-01").wait(20)
    assert (table.says == "Any cards left?", table.press("ok").game.over) == (asked, asked)


def test_after_the_end_cards_raise_nothing():
    table = Table(OVER).wait(30).turn("g5-01 g1-01 g2-01 g6-01")
    assert (table.says, table.log) == ("Ana wins! / More mash decides", [])


def test_after_a_quiet_minute_a_handful_starts_a_rematch():
    table = Table(OVER.replace("deck 4", "deck 20\nfix centre 4")).wait(61).turn(FOUR)
    assert (table.game.centre, table.game.player(1).mash, table.companion.store.number) == (16, 1, 2)


def test_a_pile_that_is_tidied_away_starts_none():
    assert Table(OVER).wait(61).lay(f"{FOUR} g5-01 g6-01").wait(5).game.over


@pytest.mark.parametrize(("seats", "players"), [("p1 p2", 2), ("p2 p1 p4 p3", 4), ("p1 p3", 0), ("p1", 0)])
@pytest.mark.parametrize("lines", [None, OVER])
def test_seat_cards_start_a_game(lines, seats, players):
    flow = Table(lines).one_by_one(seats).wait(3).flow
    assert (len(flow.game.seats) if flow.running else 0) == players


def test_undoing_another_move_does_not_keep_the_game_from_ending():
    assert (
        Table(OPEN)
        .turn(FOUR)
        .choose("Put things right", "Correct a count", "Luis", "Mash", "")
        .wait(1)
        .press("back ok")
        .wait(25)
        .game.over
    )
