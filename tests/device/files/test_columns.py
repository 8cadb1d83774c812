"""Deck lists and presses files, as people and spreadsheets save them."""

import pytest

from device.errors import BadInput
from device.files.deck_list import read_deck_list
from device.files.press_list import read_presses
from rules.cards import Face


@pytest.fixture
def typed(tmp_path):
    def write(text):
        (tmp_path / "typed").write_text(text)
        return tmp_path / "typed"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "Karte;Anzahl\ng1;12\nmash;21",
        "g1,12\nmash,21\nTotaal,33",
        "g1;12\nmash;21\n;33",
        'face,count,note\ng1,12,"2 torn, 1 lost"\nmash,21,',
        'sep=;\nNuestra baraja 2026;\n;\n"Carta";"N"\n"g1";"12"\nthief;\nCarta;N\n"mash";"21,0"',
        "Count\tFace\n12\tG1\n21 x mash\nSumme: 33 Karten",
    ],
)
def test_deck_lists(typed, text):
    assert {face: n for face, n in read_deck_list(typed(text)).items() if n} == {Face("g1"): 12, Face.MASH: 21}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mahs;21\ng1;12", "line 1: 'mahs' is not a card"),
        ("Carta;Cantidad\nverde1;12\nmash;21", "line 2: 'verde1' is not a card"),
        ("g1;twelve\nmash;21", "line 1: 'twelve' is not a whole number"),
        ("g1;12\nmash;2,5", "line 2"),
        ("g1;12\n;21", "line 2"),
        ("g1,12,g2,11", "line 1"),
        ("g1;12\nmash;#¡VALOR!", "line 2: .* spreadsheet's error"),
        ("Carta;Cantidad", "lists no cards"),
    ],
)
def test_a_mistake_in_a_deck_list_passes_for_no_heading(typed, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_deck_list(typed(text))


@pytest.mark.parametrize(
    "text",
    [
        "seconds,button\n12.3,ok\n70,back",
        'sep=;\nGame 3, on 2026-12-25;\n"Zeit";"Taste"\n"12,3";"OK";\n;\n70;back',
        "ok 12.3 s\n1:10 back",
    ],
)
def test_presses(typed, text):
    assert read_presses(typed(text)) == [(12.3, "ok"), (70, "back")]


def test_a_heading_alone_is_a_game_without_presses(typed):
    assert read_presses(typed("seconds,button\n")) == []


@pytest.mark.parametrize(
    "text", ["12.3 okk\n14 ok", "12.x ok\n14 ok", "-1 ok", "#N/A,ok", "12.3\n14 ok", "Dear Ana\nhow are you"]
)
def test_a_mistake_in_the_first_press_passes_for_no_heading(typed, text):
    with pytest.raises(BadInput, match="line 1"):
        read_presses(typed(text))


def test_format_1_of_presses(samples):
    assert read_presses(samples / "presses-1.txt") == [(12.3, "ok"), (14.5, "left"), (70, "back")]
