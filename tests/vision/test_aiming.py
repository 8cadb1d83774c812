from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.cards import Card, Face
from tests.support.mat_camera import EVENING, Conditions, Laid, PretendCamera, Scene
from vision import aiming
from vision.tag import SEAT_MARKS

FOUR = Scene(tuple(Laid(Card(face, 3), 250 + n * 250, 360, 25 * n) for n, face in enumerate(list(Face)[::4])))


@pytest.mark.parametrize(
    ("conditions", "trouble"),
    [
        (Conditions(), None),
        (EVENING, None),
        (Conditions(cloth=True), None),
        (Conditions(light=0.15), "dark"),
        (Conditions(noise=30), "dark"),  # as automatic gain shows it
        *((Conditions(light=light), "bright") for light in (4, 8, 12, 40)),
        (Conditions(module=1.3), "far"),
        *((Conditions(blur=blur), "blurred") for blur in (3, 6, 10, 16)),
        (replace(EVENING, blur=8), "blurred"),
    ],
)
def test_the_trouble_is_named(conditions, trouble):
    assert aiming.check(PretendCamera(conditions).shoot(FOUR)).trouble == trouble


@pytest.mark.parametrize(
    ("conditions", "scene"), [(Conditions(), Scene()), (Conditions(), Scene(hands=((500, 300),))), (EVENING, Scene())]
)
def test_a_table_without_cards_is_not_out_of_focus(conditions, scene):
    assert aiming.check(PretendCamera(conditions).shoot(scene)).trouble is None


def test_a_stained_sticker_that_still_reads_is_not_clear():
    card = Card(Face.G3, 7)
    picture = PretendCamera(Conditions()).shoot(Scene((Laid(card, 640, 360), Laid(SEAT_MARKS[1], 300, 360))))
    seen = aiming.check(picture)
    assert (seen.stickers, seen.clear) == (2, {card})
    seen = aiming.check(cv2.circle(picture, (672, 328), 16, 20, -1))
    assert (seen.stickers, seen.clear) == (2, set())


def test_a_tiny_picture_is_judged_too():
    assert aiming.check(np.full((40, 40), 200, np.uint8)).trouble is None
