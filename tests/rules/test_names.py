import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import record
from rules.names import parse_names, write_names
from rules.notation import Unreadable
from rules.refusal import Refused
from rules.state import new_game

AND = ("y", "e", "and", "und", "et", "ed", "en", "&", "+")
PARTS = (*AND, *"EYA'«»;,=[]\"#", " ", " ", "Tom")
EXPORTED = "format 1\nplayers {}\ndeck 123\nseries top\nflip g1-01\n"


def players(text):
    return [player.name for player in record.read(text).start.players]


@pytest.mark.parametrize("word", AND)
def test_and_in_each_language(word):
    for line in ("Inés, Tom {} Eva", "Inés, Tom, {} Eva # three", "Inés {0} Tom {0} Eva", '"Inés"; "Tom" {} «Eva»'):
        assert players("players " + line.format(word)) == ["Inés", "Tom", "Eva"]
    assert players(f"players Inés, Tom {word} Eva".upper()) == ["INÉS", "TOM", "EVA"]
    assert players(f"players Ana {word} Tom, Eva") == [f"Ana {word} Tom", "Eva"]


@pytest.mark.parametrize(
    "line", [" = Inés, Eva", ":Inés;Eva", "=Inés ; Eva;", ";Inés;Eva;;", "\tInés\tEva", ' = ["Inés", "Eva"]']
)
def test_other_signs_between_names(line):
    assert players("players" + line) == ["Inés", "Eva"]


@pytest.mark.parametrize("quotes", ['""', "“”", "„“", "«»", ("« ", " »"), "»«", "‹›", "‘’", "''"])
def test_a_quoted_name_stays_whole(quotes):
    for name in ("Inés, la mayor", "Tom y Eva; #2"):
        assert players(f"players {name.join(quotes)}, Ana, {name.join(quotes)}") == [name, "Ana", f"{name} 2"]


@pytest.mark.parametrize("name", ["John E Smith", "Mary Y.", "'t Hart", "D'Arcy", "Ed", "Ed Lee", "En Hui", "Andy"])
def test_what_only_looks_like_and_or_a_quote(name):
    assert players(f"players Ana, {name}") == ["Ana", name]


@pytest.mark.parametrize("names", ["Ana, Tom y Eva", "Ana; Tom, «Eva»", "=Ana, 'Eva'", "Ana, Ana", "Ana, \u200d"])
def test_a_record_from_the_first_release_keeps_its_players(names):
    assert players(EXPORTED.format(names)) == names.split(", ")


def test_a_number_stands_for_players_without_names():
    assert parse_names("3") == ["Player 1", "Player 2", "Player 3"]
    assert parse_names("3 y 4") == ["3", "4"]


def test_where_no_comment_may_follow_a_hash_needs_quotes():
    assert parse_names('Ana, "#2"', comments=False) == ["Ana", "#2"]
    with pytest.raises(Unreadable, match="must stand in double quotes"):
        parse_names("Ana, #2", comments=False)


def test_an_exported_name_that_was_invisible_gets_its_seats():
    assert players(EXPORTED.format("Ana, ")) == ["Ana", "Player 2"]


def test_names_typed_under_an_exported_heading_are_read_as_typed_if_only_that_fits():
    assert players(EXPORTED.format("Ana y Eva")) == ["Ana", "Eva"]
    assert players(EXPORTED.format("Ana, Tom y Eva") + "fix p3 mash 1") == ["Ana", "Tom", "Eva"]


@given(st.lists(st.lists(st.sampled_from(PARTS), min_size=1), min_size=2, max_size=5))
def test_written_names_are_read_alike_both_ways(parts):
    names = [" ".join("".join(part).split()) or "Ana" for part in parts]
    assert parse_names(write_names(names)) == parse_names(write_names(names), as_written=True) == names


@pytest.mark.parametrize("name", ["\u200b", " \u200d\u2060", "\u3164", "\u0301"])
def test_an_invisible_name_is_refused(name):
    with pytest.raises(Refused, match="p2 needs a name"):
        new_game(["Ana", name])


def test_namesakes_are_told_apart():
    game = new_game(["Ana", "ana\u200b", "Ana 2", "x" * 60, "X" * 60])
    assert [player.name for player in game.players] == ["Ana", "ana 2", "Ana 2 2", "x" * 60, "X" * 58 + " 2"]
