"""One drawn photo of a whole table."""

import json
import random
from dataclasses import replace
from itertools import islice, takewhile
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from rules.cards import Card, Face
from tests.support.families.family import Family
from tests.support.families.sightings import Sighted
from tests.support.table_camera import Lens, TableCamera, TableScene
from vision.simulated.scene import DrawnCard
from vision.table_photo import by_seat, snapshot
from vision.tag import SEAT_MARKS, text_of

SEATS = {2: (55 + 56j, 55 + 6j), 3: (27 + 56j, 55 + 6j, 83 + 56j), 4: (27 + 56j, 28 + 6j, 82 + 6j, 83 + 56j)}
FROM_THE_SEAT_CARD = {Face.G1: -18.8 - 8.3j, Face.G3: -3.8 - 8.3j, Face.G6: 18.8 - 8.3j, Face.MASH: -7.5}


def untidy_table(players):
    rng, cards = random.Random(players), []
    for seat, spot in enumerate(SEATS[players], 1):
        right, angle = (1, 0) if spot.imag > 31 else (-1, 180)
        offsets = {text_of(Card(face, seat)): offset for face, offset in FROM_THE_SEAT_CARD.items()}
        for text, offset in {SEAT_MARKS[seat - 1]: 0, **offsets}.items():
            at = spot + offset * right + complex(rng.uniform(-0.4, 0.4), rng.uniform(-0.8, 0.8))
            cards.append(DrawnCard(text, at, angle + rng.uniform(-10, 10), rng.randrange(4)))
    return tuple(cards)


@pytest.mark.parametrize(("players", "quarters"), [(3, 1), (4, 2)])
def test_a_photo_may_be_slanted_and_any_way_up(players, quarters):
    flipped = Card(Face.R2, 1)
    scene = TableScene((*untidy_table(players), DrawnCard(text_of(flipped), 55 + 31j, 40)))
    picture = TableCamera(Lens(width=3200)).shoot(scene)
    flat = np.array([(0, 0), (3200, 0), (3200, 1800), (0, 1800)], np.float32)
    slanted = np.array([(600, 330), (2650, 120), (3150, 1600), (60, 1780)], np.float32)
    picture = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(flat, slanted), (3200, 1800))
    seen = snapshot(np.ascontiguousarray(np.rot90(picture, quarters)))
    laid = {seat: {Card(face, seat) for face in FROM_THE_SEAT_CARD} for seat in range(1, players + 1)}
    assert {seat: set(there) for seat, there in seen.places.items()} == laid
    assert (seen.centre, seen.cut_off) == ((flipped,), ())


def test_a_photo_says_which_row_it_cuts_off_and_has_no_places_without_a_seat_card():
    picture = TableCamera(Lens()).shoot(TableScene(untidy_table(2)))
    assert snapshot(np.ascontiguousarray(picture[600:, :1300])).cut_off == (1,)
    assert not snapshot(np.ascontiguousarray(picture[600:1080])).places


def sorted_wrongly(habits, seed):
    """The stickers that are not given to their holders, as a family's sixth turn ends."""
    family, rehearsal = (Family(habits, seed, deck=40) for _ in range(2))
    scenes = sum(1 for _ in takewhile(lambda _: len(rehearsal.turns) < 6, rehearsal.play()))
    *_, (_, still) = islice(family.play(), scenes)
    holders = {
        card.sticker: player.seat
        for player in family.players
        for pile in (*player.row.values(), player.mash, player.held, player.suffered)
        for card in pile
    }
    found = by_seat(Sighted(family.lens, SimpleNamespace(random=lambda: 0.5)).look(0, replace(still, arms=())))
    return [code.text for seat, codes in found.items() for code in codes if holders.get(code.text, 0) != seat]


@pytest.mark.parametrize(
    "habits", ["seat cards aside+deep rows", "packed rows+table ends", "fanned away+mirrored rows", "tripod+askew"]
)
def test_seat_cards_may_lie_anywhere_near_their_rows(habits):
    assert [sorted_wrongly(habits, seed) for seed in range(4)] == [[]] * 4


def test_the_sample_photo(guisantes, shared):
    folder = shared / "open-table"
    [found] = json.loads(guisantes("scan", "--seats", "--json", folder / "table.jpg")[1]).values()
    [true] = json.loads((folder / "table.json").read_text()).values()
    assert {seat: set(there) for seat, there in found.items()} == {seat: set(there) for seat, there in true.items()}
