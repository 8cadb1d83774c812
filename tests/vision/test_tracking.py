"""Drawn frames in, the mat out."""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import accumulate, groupby

import cv2
import numpy as np
import pytest

from rules.cards import Card, Face
from tests.support.mat_camera import EVENING, Conditions, Laid, PretendCamera, Scene
from vision.reading.stickers import Readout, survey
from vision.sources.frame import frame_of
from vision.tag import MAT_MARKS, SEAT_MARKS, card_of
from vision.tracking.mat_reader import MatReader

CARD, EQUAL = Card(Face.G3, 7), Card(Face.G3, 8)
LYING = Scene((Laid(CARD, 500, 360, 25),))
BARE = Scene()


def mats(*parts, conditions=Conditions(), reader=None, spoil=lambda picture: picture):  # noqa: B008
    """Each part is a scene and its seconds. The mat at every frame."""
    camera, reader = PretendCamera(conditions), reader or MatReader()
    scenes = [scene for scene, seconds in parts for _ in range(round(seconds * 10))]
    looks = (reader.look(frame_of(n / 10, spoil(camera.shoot(scene)))) for n, scene in enumerate(scenes))
    return list(accumulate(looks, lambda last, mat: mat or last))


def presence(seen, card=CARD):
    return "".join("#" if card in mat.cards else "c" if card in mat.covered else "." for mat in seen)


def test_a_card_rests_after_a_fifth_of_a_second_and_leaves_after_half():
    assert presence(mats((BARE, 0.2), (LYING, 0.5), (BARE, 0.8))) == "...#########..."


def test_a_seat_card_rests_and_leaves_as_a_card_does():
    seen = mats((BARE, 0.2), (Scene((Laid(SEAT_MARKS[2], 500, 360, 25),)), 0.5), (BARE, 0.8))
    assert "".join("#" if mat.seats == (3,) else "." for mat in seen) == "...#########..."
    assert not any(mat.cards or mat.fading or mat.covered for mat in seen)


def test_cards_laid_together_wait_for_the_one_that_the_hand_uncovers_last():
    pair = (Laid(CARD, 300, 360), Laid(EQUAL, 600, 360))
    seen = mats((Scene(pair), 0.1), (Scene((*pair, Laid(Card(Face.BONUS, 1), 900, 360))), 0.2))
    assert [len(mat.cards) for mat in seen] == [0, 0, 3]


def test_a_card_that_rests_for_long_or_wiggles_never_leaves():
    wiggles = [(Scene((Laid(CARD, 500 + 30 * (n % 2), 360, 25 + 9 * n),)), 0.1) for n in range(20)]
    assert set(presence(mats((LYING, 22), *wiggles))[2:]) == {"#"}


@pytest.mark.parametrize("step", [40, 120])
def test_a_card_carried_through_does_not_count(step):
    assert "#" not in presence(mats(*((Scene((Laid(CARD, x, 360),)), 0.1) for x in range(100, 1200, step))))


def filmed(scene_at, seconds, fps, packed, seed=0, conditions=Conditions()):  # noqa: B008
    """Through a camera with jitter. The time at which each card was first on the mat."""
    camera, reader, clock, counted = PretendCamera(conditions), MatReader(), random.Random(seed), {}
    for n in range(round(seconds * fps)):
        time = n / fps + clock.uniform(-0.015, 0.015)
        picture = camera.shoot(scene_at(time))
        mat = reader.look(frame_of(time, cv2.imencode(".jpg", picture)[1] if packed else picture))
        counted = dict.fromkeys(mat.cards if mat else (), time) | counted
    return counted


@pytest.mark.parametrize(("fps", "packed"), [(7, False), (7, True), (10, True), (15, False), (30, True)])
def test_cards_count_within_three_tenths_of_a_second_at_any_frame_rate(fps, packed):
    every, carried = 0.81, 0.35

    def scene_at(time):
        n, since = divmod(max(0, time), every)
        return Scene((Laid(Card(Face.G3, 1 + int(n)), 300 + 900 * min(since, carried), 360, 40 * n),))

    counted = filmed(scene_at, 5 * every, fps, packed)
    delays = [time - (card.copy - 1) * every - carried for card, time in counted.items()]
    assert len(delays) == 5 and min(delays) > 0.06 and max(delays) <= 0.3


@pytest.mark.parametrize(
    ("speed", "fps", "packed"), [(20, 10, False), (100, 10, False), (50, 10, True), (20, 30, True)]
)
def test_a_card_that_slides_in_slowly_counts_only_once_it_stops(speed, fps, packed):
    counted = filmed(lambda time: Scene((Laid(CARD, -25 + speed * min(time, 2), 360, 10),)), 2.5, fps, packed)
    assert 2 < counted[CARD] <= 2.3


@pytest.mark.parametrize("fps", [10, 30])
def test_a_card_in_a_trembling_hand_counts(fps):
    def scene_at(time):
        return Scene((Laid(CARD, 500 + 5 * math.sin(25 * time), 360 + 5 * math.sin(17 * time + 1), spoiler="thumb"),))

    assert filmed(scene_at, 0.5, fps, packed=True)[CARD] <= 0.3


def test_frames_add_up_until_a_sticker_in_the_dark_is_read():
    rng, lit = np.random.default_rng(0), PretendCamera(Conditions(module=1.6, blur=1.3, noise=0)).shoot(LYING)
    frames = [cv2.add(lit[260:460, 400:600] // 3, rng.normal(0, 7, (200, 200)), dtype=cv2.CV_8U) for _ in range(40)]
    alone = [survey(frame, readout := Readout(), 34) or readout.codes for frame in frames]
    reader = MatReader()
    seen = [reader.look(frame_of(n / 10, frame)) for n, frame in enumerate(frames)]
    assert sum(map(len, alone)) < 4 and all(mat.cards == (CARD,) for mat in seen[-10:] if mat)


def test_stickers_are_found_again_after_the_camera_is_raised():
    reader = MatReader()
    for start, module, seconds in ((0, 6, 1), (1, 1.5, 12)):
        camera = PretendCamera(Conditions(module=module))
        seen = [reader.look(frame_of(start + n / 4, camera.shoot(LYING))) for n in range(4 * seconds)]
    assert seen[-1].cards == (CARD,) and not seen[-1].fading


@pytest.mark.parametrize(("times", "counted"), [((0, 3, 6), True), ((0, 0.2, 0.4, 3), False)])
def test_a_slow_computer_counts_cards_and_a_camera_that_broke_off_begins_afresh(times, counted):
    camera, reader = PretendCamera(Conditions()), MatReader()
    mat = [reader.look(frame_of(time, camera.shoot(LYING))) for time in times][-1]
    assert (mat.cards, mat.steady) == ((CARD,) * counted, counted)


def test_a_forgotten_seat_card_stays_while_a_hand_lies_on_it():
    seat = Scene((Laid(SEAT_MARKS[0], 500, 360, 25),))
    assert {mat.seats for mat in mats((BARE, 0.5), (seat, 0.5), (replace(seat, hands=((530, 290),)), 5))[7:]} == {(1,)}


def test_a_flicker_or_a_passing_hand_is_not_leaving():
    hand = [(replace(LYING, hands=((x, 300),)), 0.1) for x in range(300, 760, 35)]
    assert set(presence(mats((BARE, 0.5), (LYING, 0.5), (BARE, 0.2), (LYING, 0.2), *hand, (LYING, 0.2)))[7:]) == {"#"}


def test_a_card_under_a_still_hand_comes_back_as_the_same_stay():
    seen = presence(mats((BARE, 0.5), (LYING, 0.5), (replace(LYING, hands=((530, 290),)), 5), (LYING, 0.2)))
    assert set(seen[7:35]) == {"#"} and "." not in seen[7:] and "c#" in seen


def test_a_hand_that_rested_there_before_does_not_keep_a_card_from_leaving():
    seen = presence(mats((BARE, 4), (Scene(hands=((530, 290),)), 1), (LYING, 8), (BARE, 1)))
    assert seen.endswith("#" * 70 + ".....") and "c" not in seen


@pytest.mark.parametrize("fps", [10, 30])
def test_a_card_that_is_laid_elsewhere_while_a_hand_hides_its_old_place_has_left_in_between(fps):
    hand, camera = Scene(hands=((530, 290),)), PretendCamera(Conditions())
    jpeg = cache(lambda scene, _: cv2.imencode(".jpg", camera.shoot(scene))[1])  # three of each, with different noise
    for laid_at in (3.5, 7, 7.1, 7.2):
        reader, seen = MatReader(), []
        parts = {laid_at: replace(hand, cards=(Laid(CARD, 1000, 360),)), 1.5: hand, 0.7: LYING, 0: BARE}
        for time in np.arange(0, laid_at + 1.5, 1 / fps):
            scene = next(scene for since, scene in parts.items() if time >= since)
            seen.append(reader.look(frame_of(time, jpeg(scene, len(seen) % 3))))
        assert "".join(state for state, _ in groupby(presence(filter(None, seen)))) in (".#.#", ".#c.#")


@pytest.mark.parametrize("conditions", [Conditions(), EVENING])
def test_an_equal_card_put_in_the_same_spot_between_two_frames(conditions):
    seen = mats((LYING, 1), (Scene((Laid(EQUAL, 500, 360, 25),)), 0.7), conditions=conditions)
    assert (seen[12].cards, seen[-1].cards) == ((CARD, EQUAL), (EQUAL,))


def test_a_webcams_jpegs_miss_no_card_of_a_quick_run_in_one_spot():
    camera, reader, seen = PretendCamera(Conditions()), MatReader(), set()
    for n in range(60):
        picture = camera.shoot(Scene((Laid(Card(Face.G3, 1 + n // 4), 500, 360),)))
        mat = reader.look(frame_of(n / 10, cv2.imencode(".jpg", picture)[1]))
        seen |= {card.copy for card in (mat.cards if mat else ())}
    assert seen == set(range(1, 16))


def test_a_card_that_fades_in_too_slowly_to_be_a_change_is_still_found():
    camera, reader = PretendCamera(Conditions()), MatReader()
    for n in range(80):
        mixed = cv2.addWeighted(camera.shoot(BARE), 1 - min(1, n / 40), camera.shoot(LYING), min(1, n / 40), 0)
        mat = reader.look(frame_of(n / 5, mixed))
    assert mat.cards == (CARD,)


def test_an_unreadable_sticker_is_reported_after_two_seconds():
    smudged = mats((Scene((Laid(CARD, 500, 360, 25, spoiler="smudge"),)), 2.5), (BARE, 1))
    assert [mat.unread for mat in smudged].index(True) in (20, 21)
    assert not smudged[-1].unread
    assert mats((LYING, 3), spoil=lambda picture: cv2.GaussianBlur(picture, (0, 0), 4))[-1].unread


@pytest.mark.parametrize("conditions", [Conditions(), EVENING])
@pytest.mark.parametrize("text", ["https://example.org/cereal", "PEA1-G7-01", "PEA1-G3-00", "PEA2-G3-07", "ñ\0"])
def test_other_codes_are_ignored(text, conditions):
    mat = mats((Scene((Laid(text, 900, 360),)), 2.5), conditions=conditions)[-1]
    assert (mat.cards, mat.unread) == ((), False)


def test_the_marks_bound_the_mat_even_when_hidden_later():
    marks = tuple(map(Laid, MAT_MARKS, (150, 750, 750, 150), (140, 140, 620, 620)))
    both, reader = (Laid(CARD, 450, 360), Laid(EQUAL, 1100, 360)), MatReader()
    assert mats((Scene(both), 0.3))[-1].cards in ((CARD, EQUAL), (EQUAL, CARD))
    assert mats((Scene(marks), 0.3), (Scene(both), 0.5), reader=reader)[-1].cards == (CARD,)


def test_nothing_shown_to_the_camera_crashes_it():
    rng, reader = np.random.default_rng(1), MatReader()
    code = PretendCamera(Conditions()).shoot(LYING)
    for n in range(48):
        height, width = [(720, 1280), (33, 47), (1, 9), (481, 641)][n // 6 % 4]
        cell = int(rng.integers(1, 12))
        noise = (
            (rng.integers(0, 2, (height // cell + 1, width // cell + 1), np.uint8) * 255)
            .repeat(cell, 0)
            .repeat(cell, 1)
        )
        picture = (noise, noise * 0, np.roll(code, int(rng.integers(1280)), 1), np.roll(code, 400 + n, 0))[n % 4]
        mat = reader.look(frame_of(n / 10, np.ascontiguousarray(picture[:height, :width])))
        assert not mat or set(mat.cards) <= {CARD}
    assert reader.look(frame_of(99, np.frombuffer(b"\xff\xd8 no JPEG", np.uint8))) is None


@pytest.mark.parametrize(("spoiler", "conditions"), [("glare", Conditions(noise=4)), (None, Conditions(glare=0.8))])
def test_no_card_of_a_dozen_is_lost_in_glare(spoiler, conditions):
    rng, camera = random.Random(1), PretendCamera(conditions)
    for copy in range(1, 13):
        card = Card(rng.choice(list(Face)), copy)
        survey(camera.shoot(Scene((Laid(card, 560, 330, rng.uniform(0, 360), spoiler),))), readout := Readout(), 63)
        assert [card_of(code.text) for code in readout.codes] == [card]


def test_a_sticker_whose_ink_glare_has_broken_into_scraps_counts_at_once():
    burnt = Scene((Laid(CARD, 134.3, 594.6, 265.3, "glare"),))
    seen = mats((Scene((Laid(EQUAL, 500, 360),)), 0.5), (burnt, 0.3))  # the first card tells the stickers' size
    assert CARD in seen[-1].cards
