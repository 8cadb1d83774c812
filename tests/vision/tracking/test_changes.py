"""What the watcher of a whole table spends its budget on."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import pytest

from tests.support.table_camera import Lens, TableCamera, TableScene
from vision.reading import recognise
from vision.simulated.scene import DrawnCard
from vision.tag import TEXTS
from vision.tracking import changes
from vision.tracking.changes import Watcher

LENS = Lens(width=1280, view=61)
CARDS = tuple(DrawnCard(TEXTS[n], complex(9 + n % 6 * 8, 8 + n // 6 * 9), 7 * n) for n in range(18))


@pytest.fixture
def fits(monkeypatch):
    counted, by_outline = SimpleNamespace(count=0), recognise.by_outline

    def counting(*arguments):
        counted.count += 1
        return by_outline(*arguments)

    monkeypatch.setattr(recognise, "by_outline", counting)
    return counted


def watching(lens=LENS, side=42):
    camera, watcher, clock = TableCamera(lens), Watcher(side, whole_table=True), iter(range(10**6))

    def look(*cards, spoil=lambda picture: picture):
        return watcher.look(spoil(camera.shoot(TableScene(cards))), next(clock) / 5).readout

    look()
    return look, watcher


def test_what_one_look_has_no_budget_for_is_read_by_the_next_ones(monkeypatch):
    monkeypatch.setattr("vision.reading.stickers._OVERDRAFT", 0)
    monkeypatch.setitem(changes._CARE, True, replace(changes._CARE[True], budget=8))
    look, watcher = watching()
    assert 0 < len(look(*CARDS).codes) < len(CARDS) and watcher.has_work_left
    assert [len(look(*CARDS).codes) for _ in range(5)][-1] == len(CARDS)


def test_a_checked_cloth_has_no_unread_stickers_and_costs_nothing_while_it_lies(fits):
    look, _ = watching(replace(LENS, cloth=True, slant=0.1))
    found = [look(*CARDS[7:10]) for _ in range(20)][-1]
    assert (len(found.codes), found.unread) == (3, [])
    fits.count = 0
    assert [look(*CARDS[7:10]) for _ in range(20)][-1] == found and not fits.count


def test_a_sticker_that_stays_unread_is_given_up_until_it_changes(fits):
    def torn(picture):
        x, y = map(int, LENS.quad(CARDS[0].code, (0, 0)).centre)
        picture[y - 6 : y + 21, x - 6 : x + 21] = picture[y - 6 : y + 21, x - 6 : x + 21].T[::-1].copy()
        picture[y - 21 : y + 21, x - 6 : x + 6] = picture[y - 21 : y + 21, x - 6 : x + 6][::-1].copy()
        return picture

    look, watcher = watching()
    assert [look(CARDS[0], spoil=torn) for _ in range(40)][-1].unread and not watcher.has_work_left
    fits.count = 0
    assert [look(CARDS[0], spoil=torn) for _ in range(35)][-1].unread and not fits.count
    assert [code.text for code in look(CARDS[0]).codes] == [CARDS[0].text]


def test_stickers_are_read_in_sun_that_thins_their_ink():
    look, _ = watching(replace(LENS, shadow=0, noise=0.5))
    found = [look(*CARDS, spoil=lambda picture: cv2.convertScaleAbs(picture, alpha=2.6)) for _ in range(8)][-1]
    assert len(found.codes) == len(CARDS)
