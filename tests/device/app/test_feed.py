"""What the companion learns from a camera, beyond the cards."""

import time
from contextlib import ExitStack
from dataclasses import replace
from threading import Thread

import cv2
import numpy as np
import pytest

from device.app.feed import CameraFeed, attach_camera, check_camera
from device.app.loop import Loop
from device.files.settings import Settings
from rules.cards import Card, Face
from tests.support.mat_camera import Conditions, Laid, PretendCamera, Scene
from tests.support.table import Table, cards
from tests.support.webcams import Webcams
from vision.sources.frame import frame_of

CAMERA = PretendCamera(Conditions())
LYING = Scene((Laid(Card(Face.G3, 7), 500, 360),))
STILL = CAMERA.shoot(Scene())


@pytest.fixture
def webcams(tmp_path, monkeypatch):
    return Webcams(tmp_path, monkeypatch)


def feeding(table, live=True):
    feed, now = CameraFeed(table.companion, lambda task: task(table.now), live), iter(range(10**6))

    def show(picture, seconds):
        for _ in range(round(seconds * 5)):
            feed.look(frame_of(next(now) / 5, picture()))
        return "blind" in table.flow.surroundings.faults

    return show


def prefer(table, **choices):
    table.send(lambda flow: replace(flow, preferences=replace(flow.preferences, **choices)))


def run_until(loop, done):
    deadline = time.monotonic() + 30
    loop.chores.append(lambda _: (done() or time.monotonic() > deadline) and loop.stop())
    loop.running = True
    loop.run()
    loop.chores.pop()
    assert done()


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize(
    "picture",
    [lambda: CAMERA.shoot(Scene(), exposure=0.02), lambda: STILL, lambda: np.frombuffer(b"\xff\xd8 no JPEG", np.uint8)],
    ids=["black", "frozen", "garbled"],
)
def test_a_camera_that_sees_nothing_says_so_until_it_sees_again(picture, live):
    show = feeding(table := Table(), live)
    assert [show(lambda: CAMERA.shoot(Scene()), 2), show(picture, 9), show(picture, 6)] == [False, False, True]
    assert "The camera sees nothing" in table.says
    assert not show(lambda: CAMERA.shoot(LYING), 3) and table.flow.table.lying == set(cards("g3-07"))


def test_a_film_without_noise_is_not_frozen_when_nothing_moves():
    show, lying = feeding(Table(), live=False), CAMERA.shoot(LYING)
    assert [show(lambda: STILL, 3), show(lambda: lying, 20)] == [False, False]


def test_after_a_short_dropout_the_mat_is_told_again():
    show = feeding(table := Table("flip g3-07"))
    for _ in range(2):
        show(lambda: CAMERA.shoot(LYING), 1)
        assert table.flow.table.lying == set(cards("g3-07"))
        for broken in (True, False):
            table.companion.set_fault("camera", broken, table.now)


def test_another_camera_or_view_is_taken_up_without_a_restart(tmp_path, monkeypatch):
    webcams = Webcams(tmp_path, monkeypatch, own_clock=False)
    paths = [webcams.plug("Laptop", STILL), webcams.plug("Stand", CAMERA.shoot(LYING))]
    loop = Loop((table := Table()).companion)
    with ExitStack() as stack:
        feed = attach_camera(loop, Settings(), stack, given=paths[0])
        run_until(loop, lambda: feed.reader.latest and table.flow.surroundings.cameras == ("Laptop", "Stand"))
        prefer(table, camera="Stand")
        run_until(loop, lambda: table.flow.table.lying == set(cards("g3-07")))
        prefer(table, view="table")
        run_until(loop, lambda: (cv2.CAP_PROP_FRAME_WIDTH, 1920) in webcams.settings and feed.reader.latest)
    assert (webcams.opened, type(feed.reader).__name__) == ([paths[0], paths[1], paths[1]], "TableReader")


def test_sightings_do_not_queue_while_the_loop_is_busy(monkeypatch):
    monkeypatch.setattr("device.app.loop._LONGEST_WAIT", 30)
    loop, done = Loop(Table().companion), []

    def see():
        for n in range(3):
            loop.post_and_wait(lambda _, n=n: done.append(n))
            done.append("next look")

    Thread(target=see).start()
    run_until(loop, lambda: len(done) == 6)
    assert done == [0, "next look", 1, "next look", 2, "next look"]


def test_a_chosen_camera_that_is_gone_gives_way_to_the_one_that_is_there(tmp_path, monkeypatch):
    Webcams(tmp_path, monkeypatch, own_clock=False).plug("New", CAMERA.shoot(LYING))
    loop = Loop((table := Table()).companion)
    prefer(table, camera="Old")
    with ExitStack() as stack:
        attach_camera(loop, Settings(), stack)
        run_until(loop, lambda: table.flow.table.lying == set(cards("g3-07")))


def test_a_blurred_sticker_makes_the_camera_focus_again(webcams):
    webcams.plug("Cam", PretendCamera(Conditions(blur=4.5)).shoot(LYING))
    loop = Loop(Table().companion)
    with ExitStack() as stack:
        attach_camera(loop, Settings(), stack)
        run_until(loop, lambda: len(webcams.opened) == 2)


def test_the_check_finds_the_camera_that_sees_a_sticker(webcams):
    webcams.plug("Laptop", STILL)
    webcams.plug("Stand", CAMERA.shoot(LYING))
    picture, sight = check_camera(Settings())
    assert (picture.shape, sight.stickers, sight.trouble) == ((720, 1280), 1, None)


def test_the_check_takes_the_camera_that_was_chosen(webcams):
    path = webcams.plug("Laptop", STILL)
    webcams.plug("Stand", CAMERA.shoot(LYING))
    assert check_camera(Settings(), "Laptop")[1].stickers == 0 and webcams.opened == [path]


def test_a_camera_is_given_its_time_to_focus():
    feed, camera = CameraFeed(Table().companion, lambda task: None), PretendCamera(Conditions(blur=4.5))
    for second in range(12):
        feed.look(frame_of(second, camera.shoot(LYING)))
    assert (feed.needs_focusing(focused_at=3), feed.needs_focusing(focused_at=27)) == (True, False)


def test_sun_that_burns_a_row_out_is_told_until_it_has_gone():
    prefer(table := Table(), view="table")
    show, lying = feeding(table), CAMERA.shoot(LYING)
    sunlit = lying.copy()
    sunlit[130:590, 380:900] = 255
    told = []
    for picture, seconds in ((lying, 2), (sunlit, 2), (sunlit, 4), (lying, 1)):
        show(picture.copy, seconds)
        told.append("bright" in table.flow.surroundings.faults)
    assert told == [False, False, True, False]
