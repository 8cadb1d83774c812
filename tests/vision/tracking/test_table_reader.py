"""Drawn frames of a whole table, through the real reader."""

from dataclasses import replace

import pytest

from rules.notation import parse_card
from tests.support.table_camera import EVENING, WEBCAM, Cover, TableCamera, TableScene
from vision.simulated.scene import DrawnCard
from vision.sources.frame import frame_of
from vision.tag import text_of
from vision.tracking.table_reader import TableReader

SEATS = (DrawnCard("PEA1-WHO-1", 55 + 56j, 5), DrawnCard("PEA1-WHO-2", 55 + 6j, 176))
ROW = 47.7j


def drawn(card, at, corner=0):
    return DrawnCard(text_of(parse_card(card)), at, corner=corner)


LOWER, UPPER, OTHER = drawn("g3-01", 51 + ROW), drawn("g3-02", 51.3 + ROW, corner=2), drawn("g6-01", 74 + ROW)


class Filming:
    def __init__(self, lens=WEBCAM):
        self._camera, self._reader, self._time, self.layout = TableCamera(lens), TableReader(), 0, None
        self.show(seconds=2)

    def show(self, *cards, seconds=0.8, seats=SEATS, every=0.2, **scene):
        """The layout's cards, with those that are buried in brackets."""
        for _ in range(round(seconds / every)):
            self._time += every
            frame = frame_of(self._time, self._camera.shoot(TableScene((*seats, *cards), **scene)))
            self.layout = self._reader.look(frame) or self.layout
        return " ".join(sorted(f"({each.card})" if each.buried else str(each.card) for each in self.layout.stickers))

    @property
    def spots(self):
        """In centimetres, along the table."""
        return {str(sticker.card): sticker.spot.real * 1.1 for sticker in self.layout.stickers}


@pytest.mark.parametrize("lens", [WEBCAM, EVENING])
def test_a_covered_card_stays_until_its_spot_is_bare(lens):
    film = Filming(lens)
    assert film.show(LOWER) == "g3-01"
    assert film.show(LOWER, UPPER) == "(g3-01) g3-02"
    assert film.show(LOWER, UPPER, arms=((130 + ROW, 45 + ROW),), seconds=8) == "(g3-01) g3-02"
    assert (film.layout.arms, film.layout.hidden) == (True, {parse_card("g3-02")})
    assert film.show(LOWER, seconds=2.6) == "g3-01"
    assert film.show() == ""
    assert (film.layout.arms, film.layout.hidden) == (False, set())


def test_a_sheet_of_paper_hides_a_row_for_as_long_as_it_lies_there():
    film = Filming()
    film.show(LOWER, OTHER)
    assert film.show(LOWER, OTHER, covers=(Cover(50 + 42j, 14 + 10j),), seconds=70, every=1) == "g3-01 g6-01"
    assert (film.layout.arms, film.layout.hidden) == (False, {parse_card("g3-01")})
    assert film.show(OTHER, seconds=3) == "g6-01"


def test_a_sticker_that_can_no_longer_be_read_has_not_gone():
    film = Filming()
    film.show(LOWER)
    assert film.show(replace(LOWER, text="NOT-A-CARD"), seconds=6) == "g3-01"


def test_a_card_that_was_never_seen_shows_once_its_top_has_moved():
    film = Filming()
    assert film.show(LOWER, UPPER) == "g3-02"
    film.show(LOWER, replace(UPPER, at=20 + 14j))
    assert film.spots == pytest.approx({"g3-01": 49.3, "g3-02": 21.7}, abs=1)


def test_a_bump_moves_nothing_not_even_what_is_buried():
    film, bump = Filming(), (2.5 - 1j, 2)
    film.show(LOWER, OTHER)
    film.show(LOWER, UPPER, OTHER)
    before = film.layout
    film.show(LOWER, UPPER, OTHER, bump=bump, seconds=1.2)
    assert film.layout == before
    assert film.show(LOWER, bump=bump, seconds=7) == "g3-01"
    assert film.spots == pytest.approx({"g3-01": 49.3}, abs=0.5)


def test_a_row_that_is_slid_along_is_no_bump():
    film, row = Filming(), [drawn(f"g{value}-01", 30 + 7 * value + ROW) for value in (1, 2, 3, 4)]
    film.show(*row)
    spots, seat_cards = film.spots, film.layout.seat_cards
    film.show(*(replace(card, at=card.at + 5) for card in row), seconds=2)
    assert film.spots == pytest.approx({card: spot + 5 for card, spot in spots.items()}, abs=0.5)
    assert film.layout.seat_cards == seat_cards


def test_one_sticker_at_two_spots_is_two_cards():
    film = Filming()
    film.show(LOWER)
    film.show(LOWER, replace(LOWER, at=20 + 14j))
    first, second = film.layout.stickers
    assert (str(first.card), first.twin, second.card.face, second.twin) == ("g3-01", False, "g3", True)
    assert second.card != first.card


@pytest.mark.parametrize(("every", "counted"), [(0.2, ""), (0.6, "g3-01")])
def test_a_card_that_comes_back_needs_fewer_sightings_while_frames_are_dropped(every, counted):
    film = Filming()
    assert film.show(LOWER, seconds=0.2) == "g3-01"  # a flip may show no longer
    assert film.show(seconds=3) == ""
    assert film.show(replace(LOWER, at=20 + 14j), seconds=2 * every, every=every) == counted


def test_a_hidden_seat_card_is_remembered_and_a_moved_one_followed():
    film = Filming()
    before = dict(film.layout.seat_cards)
    film.show(seats=SEATS[1:], seconds=3)
    assert dict(film.layout.seat_cards) == before
    film.show(seats=(replace(SEATS[0], at=22 + 56j), SEATS[1]))
    assert dict(film.layout.seat_cards) == pytest.approx({1: before[1] - 30, 2: before[2]}, abs=0.5)


def test_cards_that_are_laid_one_by_one_from_beside_a_row_lie_in_that_order():
    film, first, second = Filming(), replace(LOWER, at=51 + ROW - 8j), replace(UPPER, at=58 + ROW - 8j)
    film.show(second)
    film.show(second, first)
    film.show(second, LOWER, seconds=2)
    assert film.show(LOWER, UPPER, seconds=2) == "(g3-01) g3-02"


def test_a_top_is_seen_to_go_although_the_card_beneath_it_was_read_later():
    film, top = Filming(), drawn("r3-01", 51 + ROW + 1.5j, corner=2)
    film.show(top)
    assert film.show(LOWER, top, seconds=4) == "g3-01 r3-01"
    assert film.show(LOWER, seconds=3) == "g3-01"


def carried(film, lower):
    """Both cards of a stack are lifted, and the upper one is laid elsewhere."""
    film.show(lower)
    film.show(lower, UPPER, seconds=2.4)
    film.show()
    return film.show(replace(UPPER, at=20 + 14j), seconds=2)


def test_a_buried_green_goes_where_its_top_goes_unless_it_shows():
    film = Filming()
    assert carried(film, LOWER) == "(g3-01) g3-02"
    assert film.spots["g3-01"] == film.spots["g3-02"] == pytest.approx(21.7, abs=1)
    assert film.show(replace(UPPER, at=20 + 14j), seconds=6) == "(g3-01) g3-02"
    assert film.show(LOWER, replace(UPPER, at=20 + 14j), seconds=2) == "g3-01 g3-02"
    assert film.spots == pytest.approx({"g3-01": 49.3, "g3-02": 21.7}, abs=1)


def test_a_buried_red_is_not_taken_to_go_with_a_green():
    assert carried(Filming(), drawn("r3-01", LOWER.at)) == "g3-02"


def test_a_card_that_was_supposed_beneath_its_top_may_be_laid_on_it_after_all():
    film, upper, lower = Filming(), replace(UPPER, at=20 + 14j), replace(LOWER, at=20 + 14j)
    carried(film, LOWER)
    film.show(lower, seconds=0.2)
    assert film.show(upper, seconds=2) == "(g3-01) g3-02"
    assert film.show(upper, lower, seconds=3) == "(g3-02) g3-01"


RED, FLIP = drawn("r3-01", LOWER.at), drawn("g3-05", 40 + 25j)
AT_THE_STACK = ((60 + 80j, LOWER.at),)


def tucked(film, red_afterwards):
    """A flip is picked up, and the hand then goes to the red's stack."""
    film.show(RED, FLIP, seconds=3)
    film.show(RED, arms=AT_THE_STACK)
    return film.show(red_afterwards, seconds=2)


def test_a_green_that_does_not_show_again_lies_beneath_the_red_that_was_nudged():
    film = Filming()
    assert tucked(film, replace(RED, at=RED.at + 0.4j)) == "(g3-05) r3-01"
    assert film.spots["g3-05"] == film.spots["r3-01"]
    assert film.show(replace(FLIP, at=RED.at), seconds=3) == "g3-05"


def test_nothing_is_tucked_beneath_a_red_that_an_arm_has_only_passed():
    assert tucked(Filming(), RED) == "r3-01"


def test_a_card_that_shows_while_its_top_is_lifted_is_buried_again():
    film = Filming()
    film.show(LOWER)
    film.show(LOWER, RED, seconds=4)
    film.show(LOWER, seconds=0.2)
    assert film.show(LOWER, replace(RED, at=RED.at + 0.7j), seconds=4) == "(g3-01) r3-01"


def test_a_whole_stack_is_missed_almost_as_soon_as_its_top():
    film, stack = Filming(), [drawn(f"g3-0{copy}", LOWER.at) for copy in range(1, 5)]
    for height in range(1, 5):
        film.show(*stack[:height], seconds=3)
    assert film.show(seconds=1.4) == ""
