"""A Pi's ribbon camera, through `rpicam-vid`: OpenCV opens such a camera, and then gives no frames."""

import os
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import numpy as np

from vision.geometry import Picture
from vision.sources.frame import Frame, frame_of
from vision.sources.live import STALL, CameraFault, Setup

# For the mat and for the table: width, height, and the sensor mode, without which the view is cropped.
# Each width is a multiple of 128, so rows are not padded.
_SIZES = {
    "imx708": ((1280, 720, "2304:1296:10"), (2304, 1296, "2304:1296:10")),
    "imx219": ((1280, 960, "1640:1232:10"), (2304, 1728, "3280:2464:10")),
    "ov5647": ((1280, 960, "1296:972:10"), (2304, 1728, "2592:1944:10")),
}
_OTHER_SIZES = ((1280, 720, None), (1920, 1080, None))
_RATE = {False: 10, True: 5}  # frames a second, by whether the whole table is in view
_FOCUS_FRAMES = 135  # libcamera counts frames: about 25 to settle, and up to 110 to scan
_PIPE_BYTES = 2**20  # the most that Linux allows by default. Each read has to wait its turn among Python's threads.
_MACRO_CM = 25  # nearer than this, a search over the macro range cannot end on something far away


def sensors() -> str | None:
    """What `rpicam-vid` says of the ribbon cameras; empty if there are none, and None if it did not answer in time."""
    if not shutil.which("rpicam-vid"):
        return ""
    try:
        listed = subprocess.run(["rpicam-vid", "--list-cameras"], capture_output=True, timeout=STALL)
    except subprocess.TimeoutExpired:
        return None
    except OSError:
        return ""
    text = (listed.stdout + listed.stderr).decode(errors="replace")
    return "\n".join(line for line in text.splitlines() if " : " in line and "usb" not in line.lower())


def focusing_takes(setup: Setup) -> float:
    """Seconds, at most."""
    return _FOCUS_FRAMES / _RATE[setup.whole_table]


def frames(listed: str | None, setup: Setup) -> Generator[Frame, None, None]:
    """`listed` is what `sensors` gave."""
    if not shutil.which("rpicam-vid"):
        raise CameraFault("rpicam-vid is missing: install the package rpicam-apps-lite")
    if listed is None:  # to guess the sensor would crop the view
        raise CameraFault("the ribbon camera does not answer: check both ends of the ribbon")
    sensor = next((name for name in _SIZES if name in listed), "")
    width, height, mode = _SIZES.get(sensor, _OTHER_SIZES)[setup.whole_table]
    command = f"rpicam-vid -t 0 -n --verbose 0 --codec yuv420 --width {width} --height {height}".split()
    command += ["--mode", mode] if mode else []
    command += [*_exposure(setup), *(_focus(setup) if sensor == "imx708" else []), "--flush", "-o", "-"]
    with (
        tempfile.TemporaryFile() as complaints,
        Path(os.devnull).open("wb") as nowhere,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=complaints) as process,
    ):
        try:
            assert process.stdout
            _widen(process.stdout.fileno())
            while (grey := _brightness(process.stdout.fileno(), width * height, nowhere.fileno())) is not None:
                yield frame_of(time.monotonic(), grey.reshape(height, -1))
            complaints.seek(0)
            said = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise CameraFault(
                f"rpicam-vid stopped ({said or 'without a word'}): check both ends of the ribbon, "
                "and that this user is in the group `video`, which may read /dev/dma_heap"
            )
        finally:
            process.kill()


def _exposure(setup: Setup) -> list[str]:
    """`sport` keeps the shutter short, so that a held card is not smeared, and still adapts to a bright room."""
    period = round(1e6 / (2 * setup.mains_hz))  # microseconds; whole periods of the lamps' flicker leave no bands
    return f"--framerate {_RATE[setup.whole_table]} --exposure sport --flicker-period {period}us".split()


def _focus(setup: Setup) -> list[str]:
    if setup.focus is not None:
        return ["--autofocus-mode", "manual", "--lens-position", f"{setup.focus / 10:.1f}"]
    if setup.whole_table:  # its middle, where libcamera looks by default, may be bare; and the height is the mat's
        return ["--autofocus-mode", "auto", "--autofocus-range", "normal", "--autofocus-window", "0,0,1,1"]
    return ["--autofocus-mode", "auto", "--autofocus-range", "macro" if setup.height_cm < _MACRO_CM else "normal"]


def _widen(pipe: int) -> None:
    import fcntl

    with suppress(OSError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _brightness(pipe: int, size: int, nowhere: int) -> Picture | None:
    """A frame's first plane. Its colours, half as many bytes, go `nowhere` without being copied.

    The whole frame has one deadline, so that a trickle of bytes is a stall too.
    """
    grey, done, deadline = np.empty(size, np.uint8), 0, time.monotonic() + STALL
    while rest := size * 3 // 2 - done:
        if (left := deadline - time.monotonic()) <= 0 or not select.select([pipe], [], [], left)[0]:
            raise CameraFault("the ribbon camera has stalled: check both ends of the ribbon")
        if not (count := os.readv(pipe, [grey.data[done:]]) if done < size else os.splice(pipe, nowhere, rest)):
            return None
        done += count
    return grey
