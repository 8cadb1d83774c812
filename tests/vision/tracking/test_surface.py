"""Drawn frames of a part of a table, through the real watcher, to see what is made of one sticker's spot."""

import random
from dataclasses import replace

import pytest

from tests.support.table_camera import EVENING, Cover, Lens, TableCamera, TableScene
from vision.simulated.scene import DrawnCard
from vision.tracking.changes import Watcher
from vision.tracking.covers import Covers
from vision.tracking.surface import SeenSurface

WOOD = Lens(width=1280, view=66)
CLOTH = replace(WOOD, cloth=True, slant=0.08)
LENSES = {
    "wood": WOOD,
    "evening": replace(EVENING, width=1280, view=66),
    "cloth": CLOTH,
    "swaying cloth": replace(CLOTH, sway=0.2),
}
CARD, NEIGHBOUR, FAR = (DrawnCard(f"PEA1-G{n}-01", at) for n, at in ((1, 36 + 25j), (2, 43.5 + 25j), (3, 14 + 9j)))
COVERS = {
    "paper": {"covers": (Cover(39 + 25j, 10.5 + 7.5j),)},
    "head": {"covers": (Cover(36 + 29j, 8 + 10j, head=True),)},
    "elbow": {"arms": ((75 + 30j, 30 + 23j),)},
}
every_lens = pytest.mark.parametrize("lens", LENSES.values(), ids=LENSES)


class Filming:
    def __init__(self, lens, seen_bare=True):
        self._camera, self._watcher = TableCamera(lens), Watcher(39, whole_table=True)
        self.time, self.surface, self.resting = 0, None, {}
        if seen_bare:
            self.show(FAR, frames=5)
        self.show(CARD, NEIGHBOUR, FAR, frames=4, every=0.5)
        self.spot = self.resting[CARD.text]

    def show(self, *cards, frames=2, every=0.2, **scene):
        for _ in range(frames):
            self.time += every
            self.look = self._watcher.look(self._camera.shoot(TableScene(cards, **scene), self.time), self.time)
            self.surface = self.surface or SeenSurface(self.look)
            self.surface.look(self.look, self.resting.values())
            self.resting = {code.text: code.quad for code in self.look.readout.codes} | self.resting
        return self.surface


@every_lens
@pytest.mark.parametrize(("seen_bare", "light"), [(True, 0.6), (False, 1)])
def test_a_spot_is_bare_as_soon_as_its_card_is_taken(lens, seen_bare, light):
    film = Filming(lens, seen_bare)
    assert not film.show(CARD, NEIGHBOUR, FAR, light=light).vacant(film.spot)
    surface = film.show(NEIGHBOUR, FAR, light=light)
    assert (surface.bare(film.spot), surface.vacant(film.spot), surface.arms) == (True, True, False)


@every_lens
@pytest.mark.parametrize(("cover", "seen_bare"), [("paper", False), ("head", True), ("elbow", True)])
def test_a_cover_hides_a_spot_for_minutes_and_is_soon_no_arm(lens, cover, seen_bare):
    film = Filming(lens, seen_bare)
    assert film.show(CARD, NEIGHBOUR, FAR, **COVERS[cover]).arms
    for every in (0.5, 1, 2, 5, 10, 60, 60, 60):
        surface = film.show(CARD, NEIGHBOUR, FAR, frames=1, every=every, **COVERS[cover])
        assert not surface.bare(film.spot) and not surface.vacant(film.spot)
    assert not surface.arms
    assert film.show(NEIGHBOUR, FAR).bare(film.spot)


@every_lens
@pytest.mark.parametrize("seen_bare", [True, False])
def test_another_cards_face_is_not_the_table(lens, seen_bare):
    film, over = Filming(lens, seen_bare), DrawnCard("PEA1-G4-01", CARD.at - 0.5 - 0.5j, corner=2)
    for every in (0.2, 1, 5, 60):
        assert not film.show(CARD, over, NEIGHBOUR, FAR, frames=1, every=every).bare(film.spot)
    assert film.surface.vacant(film.spot)


@every_lens
def test_sun_is_no_arm_and_a_spot_in_it_can_be_bare(lens):
    film = Filming(lens)
    assert not film.show(CARD, NEIGHBOUR, FAR, sun=CARD.at, frames=5).arms
    assert len(film.look.readout.codes) == 3
    film.show(CARD, NEIGHBOUR, FAR, sun=CARD.at, every=1)
    assert film.show(NEIGHBOUR, FAR, sun=CARD.at).bare(film.spot)


def test_a_covered_lens_bares_nothing():
    film = Filming(WOOD)
    for every in (0.2, 0.2, 2, 20, 60):
        assert not film.show(CARD, NEIGHBOUR, FAR, light=0.02, frames=1, every=every).vacant(film.spot)


@pytest.mark.parametrize("lens", [WOOD, CLOTH])
def test_a_head_close_to_the_lens_bares_nothing(lens):
    film, head = Filming(lens), Cover(48 + 24j, 26 + 24j, head=True)
    for every in (0.2, 0.2, 2, 2, 20, 60):
        assert not film.show(CARD, NEIGHBOUR, FAR, covers=(head,), frames=1, every=every).vacant(film.spot)
    assert film.look.readout.codes and not film.surface.arms
    assert film.show(NEIGHBOUR, FAR, frames=3).bare(film.spot)


def test_an_elbow_that_hid_nothing_is_no_arm_once_it_has_left():
    film = Filming(WOOD)
    assert not film.show(CARD, NEIGHBOUR, FAR, arms=((75 + 9j, 35 + 8j),), frames=4, every=7).arms
    assert not film.show(CARD, NEIGHBOUR, FAR, frames=5).arms


def test_an_arm_that_stays_among_cards_is_seen():
    film, piles = Filming(WOOD), (DrawnCard("PEA1-MA-01", 36.5 + 32j, corner=3),)
    film.show(CARD, NEIGHBOUR, FAR, *piles)
    assert film.show(CARD, NEIGHBOUR, FAR, *piles, arms=((35 + 50j, 35 + 24j),)).touched(film.spot)
    assert film.show(NEIGHBOUR, FAR, *piles).bare(film.spot) and not film.surface.arms


def test_a_hand_that_reaches_only_its_own_pile_at_the_edge_is_an_arm():
    film, pile = Filming(WOOD), DrawnCard("PEA1-MA-01", 20 + 33.5j)
    film.show(CARD, NEIGHBOUR, FAR, pile)
    assert not film.surface.arms
    assert film.show(CARD, NEIGHBOUR, FAR, pile, arms=((10 + 45j, 19 + 33j),)).touched(film.resting[pile.text])


def test_a_card_face_down_near_the_edge_is_no_arm():
    assert not Filming(WOOD).show(CARD, NEIGHBOUR, FAR, DrawnCard("", 15 + 32j)).arms


def test_an_arm_that_passed_for_light_leaves_no_trace(monkeypatch):
    film = Filming(WOOD)
    with monkeypatch.context() as patch:
        patch.setattr(Covers, "_is_light", lambda *_: True)
        assert not film.show(CARD, NEIGHBOUR, FAR, arms=((20 + 50j, 35 + 24j),), frames=4).arms
    assert not film.show(NEIGHBOUR, FAR, frames=1).arms


def backs(seed):
    uniform = random.Random(seed).uniform
    return [DrawnCard("", complex(uniform(24, 46), uniform(12, 27)), uniform(0, 90)) for _ in range(16)]


def test_a_heap_that_was_mixed_is_no_cover():
    film = Filming(WOOD)
    film.show(*backs(1), CARD, NEIGHBOUR, FAR, frames=3, every=2)
    assert film.show(*backs(2), FAR, frames=5).vacant(film.spot) and not film.surface.arms


def test_a_new_heap_is_no_cover_once_a_card_is_laid_on_it():
    film, heap = Filming(WOOD), (*backs(1), DrawnCard("", CARD.sticker), FAR)
    assert not film.show(*heap, frames=3, every=2).vacant(film.spot)
    assert film.show(*heap, DrawnCard("PEA1-G5-01", heap[0].at), frames=3).vacant(film.spot)


def test_a_neighbours_edge_does_not_keep_a_spot_from_being_bare():
    film = Filming(WOOD)
    assert film.show(DrawnCard("", CARD.sticker + 4.4), FAR).bare(film.spot)


def test_sway_is_no_change_and_moves_no_sticker():
    film = Filming(LENSES["swaying cloth"])
    for _ in range(15):
        assert not film.show(CARD, NEIGHBOUR, FAR, frames=1).arms
        assert film.look.changed is None
        assert {code.text for code in film.look.readout.codes} == set(film.resting)
        assert all(code.quad.apart(film.resting[code.text]) < 0.05 for code in film.look.readout.codes)


def test_a_sticker_that_was_printed_twice_is_read_at_both_spots():
    film = Filming(WOOD)
    film.show(CARD, replace(CARD, at=20 + 25j), frames=1)
    assert [code.text for code in film.look.readout.codes] == [CARD.text] * 2
