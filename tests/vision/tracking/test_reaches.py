"""From where a card was laid, in drawn frames through the real reader."""

import pytest

from tests.vision.tracking.test_table_reader import Filming, drawn

CARD = drawn("g3-01", 55 + 30j)
NEAR, FAR, LEFT, CORNER = 60 + 76j, 40 - 14j, -14 + 25j, 100 + 76j  # shoulders, in centimetres
WITHIN = 12  # centimetres; neighbours sit four times as far apart


def shoulder_after(*arms):
    """The arms reach in, and the card lies there when they have gone."""
    film = Filming()
    film.show(arms=arms, seconds=0.4)
    film.show(CARD)
    (sticker,) = film.layout.stickers
    return sticker.shoulder and sticker.shoulder * 1.1


@pytest.mark.parametrize("shoulder", [NEAR, FAR, LEFT, CORNER])
def test_a_card_is_traced_back_along_the_arm_that_laid_it(shoulder):
    assert abs(shoulder_after((shoulder, CARD.at)) - shoulder) < WITHIN


def test_of_two_arms_it_is_the_one_whose_hand_was_at_the_card():
    assert abs(shoulder_after((FAR, 25 + 20j), (NEAR, CARD.at)) - NEAR) < WITHIN


@pytest.mark.parametrize("arms", [(), ((FAR, 25 + 20j),)], ids=["no arm", "an arm elsewhere"])
def test_a_card_that_no_hand_was_at_has_no_shoulder(arms):
    assert shoulder_after(*arms) is None


def test_an_arm_that_left_seconds_before_did_not_lay_the_card():
    film = Filming()
    film.show(arms=((NEAR, CARD.at),), seconds=0.4)
    film.show(seconds=3)
    film.show(CARD)
    assert [sticker.shoulder for sticker in film.layout.stickers] == [None]
