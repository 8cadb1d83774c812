import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import record
from rules.engine import apply
from rules.events import Series
from rules.moves import BadLuck, Flip, Steal
from rules.notation import Unreadable, parse_moves
from rules.state import new_game, unnamed
from tests.support.policies import at_random, simulate

GAME = "players Ana, Luis\nflip g4 g2 mash mash\nend\nflip g1 g3 r6-02 thief\nswap p1 1+3 for 4\n"
names = st.text(st.characters(exclude_categories=("Cc", "Cs")) | st.sampled_from(',#"“ '), max_size=12).filter(
    lambda name: any(letter.isalnum() and letter.isascii() for letter in name)
)
games = st.builds(lambda seats, seed: list(simulate([at_random] * seats, seed)), st.integers(2, 5), st.integers())


@given(games)
def test_no_card_appears_or_vanishes(played):
    boxed, before = 0, new_game(unnamed(len(played[0][1].players)))
    for move, game in played:
        series = [event for event in apply(before, move)[1] if isinstance(event, Series)]
        used = isinstance(move, Steal | BadLuck) or (isinstance(move, Flip) and move.card.face == "bonus")
        boxed, before = boxed + used + sum(len("".join(event.boxed)) for event in series), game
        held = sum(len("".join(p.row)) + p.mash + p.thieves + p.bad_luck for p in game.players)
        assert game.centre + len(game.unplaced) + held + boxed == 123
        assert 0 <= game.flips_due <= game.centre
        assert not any(all(player.row) for player in game.players)


@given(games)
def test_a_record_round_trips(played):
    moves, end = tuple(move for move, _ in played), played[-1][1]
    start = new_game(unnamed(len(end.players)))
    assert record.read(record.write(start, moves)) == record.Record(start, moves, end)


@pytest.mark.parametrize(
    "line",
    [
        "flip g3-07",
        "flip mash",
        "swap p2 4 for 1+g3-07",
        "steal p2 r1",
        "fix p1 stack 3 ggr",
        "fix p1 stack 3 -",
        "fix p1 mash 2",
        "fix turn 2",
        "fix series row",
        "leave p3",
    ],
)
def test_a_move_is_written_as_it_was_read(line):
    assert [str(move) for move in parse_moves(line)] == [line]


def test_format_2_changes_what_a_series_takes_from_that_line_on(samples):
    text = (samples / "record-2.txt").read_text()
    read = record.read(text)
    assert [(player.mega_peas, player.row) for player in read.end.players] == [(1, ("",) * 6), (1, ("g", *[""] * 5))]
    assert record.write(read.start, read.moves) == text


def test_a_turn_may_be_given_as_a_seat():
    assert parse_moves("fix turn p2") == parse_moves("fix turn 2")


@given(st.lists(names, min_size=2, max_size=5))
def test_any_names_round_trip(typed):
    assert record.read(record.write(new_game(typed), [])).start == new_game(typed)


@pytest.mark.parametrize(
    ("tidy", "typed"),
    [
        ("flip g4 g2", "  FLIP\tG4,g2 ,"),
        ("1+3 for 4", "1 + g3  FOR\xa0g4 # 2"),
        ("r6-02", "r6–2"),
        ("end\n", "end\r\n\r\n# so\r"),
        ("Ana, Luis", '"Ana" ,“Luis”, # both'),
        ("flip g4 g2", "flip g4 g5\nundo\nflip g2"),
        ("players", "format 1\nseries TOP\ndeck 123\nPlayers"),
    ],
)
def test_how_it_is_typed_changes_nothing(tidy, typed):
    assert record.read(GAME.replace(tidy, typed)) == record.read(GAME)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("flp g1", "did you mean `flip`"),
        ("flip g7", "'g7' is not a card"),
        ("flip g1-00", "copy number"),
        ("swap p1 4 for", "lacks a card"),
        ("swap p1 4 1+3", "swap p2 4 for 1\\+3"),
        ("steal Ana 3", "not a seat"),
        ("fix p1 stack 3 gx", "not a stack"),
        ("fix p1 peas 3", "mega_peas"),
        ("fix centre " + "9" * 5000, "not a whole number"),
        ("fix centre ²", "not a whole number"),
        ("fix series all", "`series` is `top` or `row`, not 'all'"),
        ("fix seires row", "did you mean `series`"),
        ("deck 100", "`deck` may stand only once, before the first move"),
        ("end now", "cannot read this `end`: write it like `end`"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_line(line, cause):
    with pytest.raises(record.BadRecord, match=f"line 6: .*{cause}") as bad:
        record.read(GAME + line)
    assert isinstance(bad.value.__cause__, Unreadable)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format 3\n" + GAME, "not format 3"),
        ("flip g1", "must come before the moves"),
        ("# nothing", "line 1: the record is empty of players"),
        ("players Ana", "2 to 5 players, not 1"),
        ("players 6", "2 to 5 players, not 6"),
        ("players A, B\nplayers C, D", "line 2: `players` may stand only once"),
        ("players A, B\nend", "line 2: against the rules: p1 must first flip 4 more"),
        ("players Ana, " + "x" * 61, "p2 needs a name of 1 to 60"),
        ("players Ana, L\x1buis", "p2 needs a name"),
        ("players Ana,,Eva", "p2 needs a name"),
        ('players "Ana, Luis', "must be closed"),
        ("players A, B\n" + "fix turn 1\n" * 20_001, "at most 20000 moves"),
    ],
    ids=range(12),
)
def test_bad_headings_and_limits(text, cause):
    with pytest.raises(record.BadRecord, match=cause):
        record.read(text)
