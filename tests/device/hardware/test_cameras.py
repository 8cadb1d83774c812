import fcntl
import struct
from contextlib import closing
from itertools import count, islice
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from device.hardware.camera import LiveCamera
from tests.device.hardware.edges import ribbon_camera, stand_in
from tests.support.webcams import Webcams
from vision.sources import ribbon
from vision.sources.cameras import Cameras
from vision.sources.frame import frame_of
from vision.sources.live import CameraFault, Setup

GREY = np.arange(64, dtype=np.uint8).reshape(8, 8)


@pytest.fixture
def webcams(tmp_path, monkeypatch):
    return Webcams(tmp_path, monkeypatch)


def frames_of(camera, **setup):
    return Cameras(lambda: -1).frames(camera, Setup(**setup))


@pytest.mark.parametrize(
    ("sensor", "setup", "flags", "shape"),
    [
        ("imx708", {}, "2304:1296:10 --framerate 10 --exposure sport --flicker-period 10000us", (720, 1280)),
        ("imx708", {"height_cm": 15}, "--autofocus-mode auto --autofocus-range macro", (720, 1280)),
        ("imx708", {"focus": 47, "mains_hz": 60}, "8333us --autofocus-mode manual --lens-position 4.7", (720, 1280)),
        ("imx708", {"whole_table": True}, "--framerate 5 --exposure sport", (1296, 2304)),
        ("imx708", {"whole_table": True, "height_cm": 15}, "normal --autofocus-window 0,0,1,1", (1296, 2304)),
        ("imx219", {}, "1640:1232:10 --framerate 10 --exposure sport --flicker-period 10000us --flush", (960, 1280)),
        ("imx477", {}, "--height 720 --framerate", (720, 1280)),
    ],
)
def test_a_ribbon_camera_is_found_and_set_up(tmp_path, monkeypatch, sensor, setup, flags, shape):
    monkeypatch.setenv("PATH", ribbon_camera(tmp_path, GREY, sensor))
    with closing(frames_of("auto", **setup)) as frames:
        pictures = [next(frames).grey() for _ in range(3)]
    assert all(picture.shape == shape and (picture[:8, :8] == GREY).all() for picture in pictures)
    assert flags in (tmp_path / "runs").read_text()


@pytest.mark.parametrize(
    "trouble",
    [
        "signal.pause()",
        "sys.stdout.buffer.write(b'half a frame'); sys.exit(255)",
        "[(print('still here', flush=True), __import__('time').sleep(0.1)) for _ in range(999)]",
    ],
)
def test_a_ribbon_camera_that_stalls_dies_or_trickles_is_started_again(tmp_path, monkeypatch, caplog, trouble):
    monkeypatch.setenv("PATH", ribbon_camera(tmp_path, GREY, first_run=trouble))
    monkeypatch.setattr(ribbon, "STALL", 2)
    monkeypatch.setattr("device.hardware.camera._RETRY", 0)
    seen = SimpleQueue()
    with closing(LiveCamera(lambda: frames_of("pi"), seen.put)) as camera:
        pictures = [seen.get(timeout=30).grey() for _ in range(5)]
        assert not camera.broken
    assert all((picture[:8, :8] == GREY).all() for picture in pictures)
    assert len((tmp_path / "runs").read_text().splitlines()) >= 2 and "ribbon" in caplog.text


def test_no_cameras_available_mentions_the_permission(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", stand_in(tmp_path, "rpicam-vid", "sys.exit('ERROR: no cameras available')"))
    with pytest.raises(CameraFault, match=r"no cameras available.*dma_heap"):
        next(frames_of("pi"))


def test_a_webcam_that_is_missing_or_unplugged_is_opened_again(webcams, monkeypatch):
    monkeypatch.setattr("device.hardware.camera._RETRY", 0.001)
    path, seen = webcams.plug("Cam", np.full((48, 64), 99, np.uint8), fails_first=1, frames=10), SimpleQueue()
    with closing(LiveCamera(lambda: frames_of(path), seen.put)):
        frames = [seen.get(timeout=30) for _ in range(3)]
    assert all(frame.packed and frame.grey()[0, 0] == 99 for frame in frames)
    assert webcams.opened[:3] == [path] * 3


@pytest.mark.parametrize(("focus", "autofocus", "held"), [(None, [1, 0], 35), (0, [0, 0], 0), (80, [0, 0], 80)])
def test_a_webcam_focuses_once_and_holds(webcams, monkeypatch, focus, autofocus, held):
    controls = []
    monkeypatch.setattr(fcntl, "ioctl", lambda _, __, control: controls.append(struct.unpack("Ii", control)))
    with closing(frames_of(webcams.plug("Cam", GREY), focus=focus, mains_hz=60)) as frames:
        assert len(list(islice(frames, 60))) == 60
    assert [value for name, value in webcams.settings if name == cv2.CAP_PROP_AUTOFOCUS] == autofocus
    assert webcams.settings[-1] == (cv2.CAP_PROP_FOCUS, held)
    assert controls == [(0x00980918, 2), (0x009A0903, 0)]


def test_webcams_have_names_that_tell_them_apart(webcams):
    for name in ("046d_HD_Webcam_C270_A1B2C3D4", "046d_HD_Webcam_C270_FFEE0011", "1bcf_2c99"):
        webcams.plug(name, GREY)
    assert Cameras(lambda: 0).names() == ("HD Webcam C270", "HD Webcam C270 #2", "USB")


def test_of_several_webcams_the_one_that_sees_a_code_is_kept(webcams):
    paths = [webcams.plug(name, np.full((8, 8), grey, np.uint8)) for name, grey in (("B", 10), ("C", 200), ("D", 10))]
    broken, saw = webcams.plug("A", GREY, fails_first=99), SimpleNamespace(at=-1)
    cameras = Cameras(lambda: saw.at)
    for _ in range(2):
        with closing(cameras.frames("auto", Setup())) as frames:
            for frame in islice(frames, 200):
                saw.at = frame.time if frame.grey()[0, 0] > 100 else saw.at
    assert webcams.opened == [broken, paths[0], paths[1], paths[1]]


def test_the_only_webcam_that_opens_is_kept_though_it_sees_no_code(webcams):
    paths = [webcams.plug("A", GREY, fails_first=99), webcams.plug("B", GREY)]
    with closing(frames_of("auto")) as frames:
        assert len(list(islice(frames, 200))) == 200
    assert webcams.opened == paths


def test_padded_jpegs_are_unpacked_in_silence(capfd):
    picture = cv2.resize(GREY * 3, (64, 64))
    jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_RST_INTERVAL, 8))[1].tobytes()
    for padded in (jpeg.replace(b"\xff\xd3", bytes(12) + b"\xff\xd3"), jpeg[:-2] + bytes(40) + jpeg[-2:] + bytes(9)):
        assert cv2.absdiff(frame_of(0, np.frombuffer(padded, np.uint8)).grey(), picture).max() < 6
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("ending", [b"", bytes(5000), b"\xff\xd9"])
def test_a_jpeg_that_is_cut_short_is_dropped_but_not_one_without_its_last_marker(ending):
    jpeg = cv2.imencode(".jpg", np.random.default_rng(1).integers(255, size=(64, 64), dtype=np.uint8))[1].tobytes()
    short, whole = (frame_of(0, np.frombuffer(jpeg[:end] + ending, np.uint8)).grey() for end in (-900, -2))
    assert short is None and whole[-8:].std() > 50


def test_a_listing_that_times_out_is_tried_again_rather_than_the_view_cropped(tmp_path, monkeypatch):
    cameras = Cameras(lambda: -1)
    with monkeypatch.context() as slow:
        slow.setenv("PATH", stand_in(tmp_path, "rpicam-vid", "signal.pause()"))
        slow.setattr(ribbon, "STALL", 0.05)
        with pytest.raises(CameraFault, match="does not answer"):
            next(cameras.frames("pi", Setup()))
    monkeypatch.setenv("PATH", ribbon_camera(tmp_path, GREY))
    with closing(cameras.frames("pi", Setup(whole_table=True))) as frames:
        assert cameras.focused_at < next(frames).time < cameras.focused_at - 22
    assert "--mode 2304:1296:10" in (tmp_path / "runs").read_text()


def test_a_reader_that_fails_on_every_frame_is_a_fault_and_is_logged_once(caplog):
    looked, go_on = SimpleQueue(), SimpleQueue()

    def frames():
        for n in count():
            go_on.get(timeout=30)
            yield frame_of(n, GREY)

    def look(frame):
        looked.put(camera.broken)
        raise ZeroDivisionError

    with closing(camera := LiveCamera(frames, look)):
        broken = [go_on.put(None) or looked.get(timeout=30) for _ in range(4)]
    go_on.put(None)
    assert (broken, caplog.text.count("could not be read")) == ([False, False, False, True], 1)


def test_a_slow_look_builds_no_backlog():
    looking, all_taken, looked = Event(), Event(), SimpleQueue()

    def frames():
        for n in range(100):
            yield frame_of(n, GREY)
            looking.wait(30)
        all_taken.set()

    def look(frame):
        looking.set()
        all_taken.wait(30)
        looked.put(frame.time)

    with closing(LiveCamera(frames, look)):
        assert [looked.get(timeout=30) for _ in range(2)] == [0, 99]
