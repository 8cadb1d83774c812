"""Recognising stickers that no decoder reads."""

import hashlib
import math

import cv2
import numpy as np
import pytest
import segno

from rules.cards import Card, Face
from tests.support.hard_stickers import KINDS, Kind, dozen
from tests.support.mat_camera import EVENING, Conditions, Laid, PretendCamera, Scene
from vision.reading import stickers
from vision.reading.decoders import zxing_modules
from vision.reading.stickers import Readout, find_stickers
from vision.simulated import cards
from vision.tag import MODULES, TEXTS, codebook, is_ours, modules


def read(picture, module=3):
    find_stickers(picture, readout := Readout(), MODULES * module)
    return readout


def test_the_codebook_never_changes_and_each_entry_holds_its_text():
    assert hashlib.sha256(codebook()).hexdigest()[:16] == "c0c39531a2eb7f48"
    assert [zxing_modules(np.array([list(row) for row in modules(text)], bool)) for text in TEXTS] == list(TEXTS)


@pytest.mark.parametrize("kind", [*KINDS.values(), Kind(module=1.2)], ids=[*KINDS, "1.2 pixels a module"])
def test_hard_stickers_are_read(kind):
    rng, missed = np.random.default_rng(5), 0
    for picture, texts in (dozen(kind, rng) for _ in range(5)):
        found = [code.text for code in read(picture, kind.module).codes]
        assert set(found) <= texts and len(found) == len(set(found))
        missed += 12 - len(found)
    assert missed <= 3


@pytest.mark.parametrize("name", KINDS)
def test_a_code_that_is_nearly_a_sticker_is_never_taken_for_one(name):
    rng = np.random.default_rng(6)
    for picture, _ in (dozen(KINDS[name], rng, strangers=True) for _ in range(2)):
        readout = read(picture, KINDS[name].module)
        assert not any(is_ours(code.text) for code in readout.codes)
        assert len(readout.codes) + len(readout.unread) >= 9  # they were found and tried


@pytest.mark.parametrize("spoiler", [None, "thumb", "glare"])
def test_a_code_has_its_position_and_its_way_up(spoiler):
    camera = PretendCamera(Conditions(tilt=0))
    for angle in range(7, 360, 50):
        (code,) = read(camera.shoot(Scene((Laid(Card(Face.R2, angle // 4), 600, 300, angle, spoiler),)))).codes
        up = np.array([-math.sin(math.radians(angle)), -math.cos(math.radians(angle))])
        right = np.array([-up[1], up[0]])
        assert code.quad.up == pytest.approx(up, abs=0.03)
        assert code.quad.centre == pytest.approx((600, 300) + 12.5 * 3 * (up + right), abs=1)


@pytest.mark.parametrize("conditions", [Conditions(), EVENING])
@pytest.mark.parametrize("mask", range(8))
def test_a_sticker_printed_with_another_mask_is_decoded(monkeypatch, mask, conditions):
    monkeypatch.setattr(cards, "modules", lambda text: segno.make(text, error="h", mask=mask, micro=False).matrix)
    picture = PretendCamera(conditions).shoot(Scene((Laid(Card(Face.R6, 80 + mask), 400, 400, 30),)))
    assert [code.text for code in read(picture).codes] == [f"PEA1-R6-{80 + mask}"]


def test_pyzbar_has_the_last_word(monkeypatch):
    monkeypatch.setattr(stickers, "zxing", lambda picture: [])
    monkeypatch.setattr(stickers.recognise, "zxing_modules", lambda dark: "")
    picture = PretendCamera(Conditions()).shoot(Scene((Laid("PEA2-G3-07", 400, 400, 30),)))
    assert [code.text for code in read(picture).codes] == ["PEA2-G3-07"]


def test_a_sticker_held_up_to_the_lens_is_read_by_a_survey():
    near = cv2.resize(PretendCamera(Conditions()).shoot(Scene((Laid(Card(Face.G1, 1), 200, 200),))), None, None, 3, 3)
    stickers.survey(near[:720, :1280], readout := Readout(), 63)
    assert [code.text for code in readout.codes] == ["PEA1-G1-01"]
