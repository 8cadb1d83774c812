"""Drawn frames of a whole table, through the real reader."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.demo.open_table_cards import Cards, Tidiness
from rules.cards import PRINTED_DECK, numbered
from rules.notation import parse_card
from vision.simulated.open_table import EVENING, WEBCAM, Lain, Lens, TableCamera, TableScene
from vision.sources.frame import frame_of
from vision.spread import CENTRE
from vision.table_photo import snapshot
from vision.tag import text_of
from vision.tracking.table_reader import TableReader

SEATS = (Lain("PEA1-WHO-1", 55 + 56j, 5), Lain("PEA1-WHO-2", 55 + 6j, 176))
ROW = 47.7j


def lain(card, at, corner=0):
    return Lain(text_of(parse_card(card)), at, corner=corner)


LOWER, UPPER, OTHER = lain("g3-01", 51 + ROW), lain("g3-02", 51.3 + ROW, corner=2), lain("g6-01", 74 + ROW)


class Filming:
    def __init__(self, lens=WEBCAM):
        self._camera, self._reader, self._time, self.spread = TableCamera(lens), TableReader(), 0, None
        self.show(seconds=2)

    def show(self, *cards, seconds=0.8, seats=SEATS, **scene):
        for _ in range(round(seconds * 5)):
            self._time += 0.2
            frame = frame_of(self._time, self._camera.shoot(TableScene((*seats, *cards), **scene)))
            self.spread = self._reader.look(frame) or self.spread
        return {str(lying.card): lying.seat for lying in self.spread.cards}


@pytest.mark.parametrize("lens", [WEBCAM, EVENING])
def test_a_covered_card_stays_until_its_spot_is_bare(lens):
    film = Filming(lens)
    assert film.show(LOWER, lain("r1-01", 40 + 30j)) == {"g3-01": 1, "r1-01": CENTRE}
    assert film.show(LOWER, UPPER) == {"g3-01": 1, "g3-02": 1}
    assert str(film.spread.cards[-1].over) == "g3-01"
    assert film.show(LOWER, UPPER, arms=((130 + ROW, 45 + ROW),), seconds=8) == {"g3-01": 1, "g3-02": 1}
    assert film.spread.arms
    assert film.show(LOWER) == {"g3-01": 1}
    assert film.show() == {}
    assert not film.spread.arms


def test_a_sticker_that_can_no_longer_be_read_has_not_gone():
    film = Filming()
    film.show(LOWER)
    assert film.show(replace(LOWER, text="NOT-A-CARD"), seconds=6) == {"g3-01": 1}


def test_a_card_that_shows_where_another_lay_names_it():
    film = Filming()
    film.show(UPPER)
    assert film.show(LOWER, replace(UPPER, at=59 + 14j)) == {"g3-01": 1, "g3-02": 2}
    assert {str(lying.over) for lying in film.spread.cards} == {"g3-02", "None"}


def test_a_bump_moves_nothing_not_even_what_is_hidden():
    film, bump = Filming(), (2.5 - 1j, 2)
    film.show(LOWER, OTHER)
    film.show(LOWER, UPPER, OTHER)
    before = film.spread
    film.show(LOWER, UPPER, OTHER, bump=bump, seconds=1.2)
    assert film.spread == before
    assert film.show(LOWER, bump=bump, seconds=7) == {"g3-01": 1}


def test_a_hidden_seat_card_is_remembered_and_a_moved_one_followed():
    film = Filming()
    assert film.show(LOWER, seats=SEATS[1:]) == {"g3-01": 1}
    moved = (replace(SEATS[0], at=25 + 56j), SEATS[1])
    film.show(seats=moved)
    assert film.show(lain("g1-01", 7 + ROW), seats=moved) == {"g1-01": 1}


@pytest.mark.parametrize(("players", "quarters"), [(3, 1), (4, 2)])
def test_a_photo_may_be_slanted_and_any_way_up(players, quarters):
    rng = random.Random(players)
    cards = Cards(players, [], Tidiness(off=0.8, askew=10, any_corner=True), rng)
    deck = {card.face: [] for card in numbered(PRINTED_DECK)}
    for card in numbered(PRINTED_DECK):
        deck[card.face].append(card)
    laid = {seat: {deck[face].pop() for face in ("g1", "g3", "g6", "mash")} for seat in range(1, players + 1)}
    for seat, there in laid.items():
        for card in sorted(there):
            list(cards.lay([card], cards.pile_for(card, seat), seat))
    list(cards.turn_over(flipped := deck["r2"].pop(), 1))
    picture = TableCamera(Lens(width=3200)).shoot(next(cards.wait(1))[1])
    flat = np.array([(0, 0), (3200, 0), (3200, 1800), (0, 1800)], np.float32)
    slanted = np.array([(600, 330), (2650, 120), (3150, 1600), (60, 1780)], np.float32)
    picture = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(flat, slanted), (3200, 1800))
    seen = snapshot(np.ascontiguousarray(np.rot90(picture, quarters)))
    assert {seat: set(there) for seat, there in seen.places.items()} == laid
    assert (seen.centre, seen.cut_off) == ((flipped,), ())


def test_a_photo_says_which_row_it_cuts_off_and_has_no_places_without_a_seat_card():
    picture = TableCamera(Lens()).shoot(TableScene((*SEATS, LOWER)))
    assert snapshot(np.ascontiguousarray(picture[600:, :1300])).cut_off == (1,)
    assert not snapshot(np.ascontiguousarray(picture[600:1080])).places
