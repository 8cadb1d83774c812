from rules.cards import PRINTED_DECK, VALUES, Face, numbered
from rules.state import FULL_DECK


def test_the_printed_deck_is_as_large_as_the_box():
    assert len(set(numbered(PRINTED_DECK))) == FULL_DECK
    assert [PRINTED_DECK[face] for face in Face if not face.points] == [21, 5, 5, 5]


def test_only_point_cards_have_points():
    assert [face.points for face in Face] == [*VALUES, *VALUES, 0, 0, 0, 0]


def test_copies_count_up_from_the_first():
    assert [str(card) for card in numbered({Face.MASH: 1, Face.G2: 2})] == ["g2-01", "g2-02", "mash-01"]
