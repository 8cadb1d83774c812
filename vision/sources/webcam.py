"""USB cameras."""

import re
import struct
import sys
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import cv2

from vision.sources.frame import Frame, frame_of
from vision.sources.live import CameraFault, Setup

BY_ID = Path("/dev/v4l/by-id")  # these names survive being plugged in again, and leave out a Pi's own video codecs
FOCUSING_TAKES = 2.5  # seconds; a webcam needs about two to settle
# From Linux's videodev2.h and v4l2-controls.h.
_SET_CONTROL, _POWER_LINE, _MAY_SLOW_DOWN = 0xC008561C, 0x00980918, 0x009A0903


def plugged_in() -> dict[str, str]:
    """Each camera's path, by a name that is fit to show."""
    if sys.platform != "linux":
        return {"0": "0"}  # nothing lists them there
    found: dict[str, str] = {}
    for path in sorted(BY_ID.glob("*-index0")):
        words = re.sub("^usb-|-video-index0$", "", path.name).split("_")
        name = " ".join(word for word in words if not re.fullmatch("[0-9a-f]{4}|[0-9A-Z]{8,}", word)) or "USB"
        namesakes = sum(other == name or other.startswith(f"{name} #") for other in found)
        found[f"{name} #{namesakes + 1}" if namesakes else name] = str(path)
    return found


def frames(device: str, setup: Setup) -> Generator[Frame, None, None]:
    """`device` is a path or a number."""
    linux = sys.platform == "linux"
    capture = cv2.VideoCapture(int(device) if device.isdecimal() else device, cv2.CAP_V4L2 if linux else 0)
    try:
        if not capture.isOpened():
            raise CameraFault(f"camera {device} does not open: plug it in, close other programs that use it")
        motion_jpeg = cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(cv2.CAP_PROP_FOURCC, motion_jpeg)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920 if setup.whole_table else 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080 if setup.whole_table else 720)
        capture.set(cv2.CAP_PROP_FPS, 30)  # not for the frames, most of which are passed over, but for a short shutter
        if linux:
            _steady_exposure(f"/dev/video{device}" if device.isdecimal() else device, setup.mains_hz)
        if linux and capture.get(cv2.CAP_PROP_FOURCC) == motion_jpeg:
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # keep the JPEG, to unpack only the frames looked at
        capture.set(cv2.CAP_PROP_AUTOFOCUS, int(setup.focus is None))
        began, focused = None, False
        while (read := capture.read())[0]:
            now = time.monotonic()
            began = now if began is None else began
            if not focused and (focused := setup.focus is not None or now - began >= FOCUSING_TAKES):
                _hold_focus(capture, setup.focus)
            yield frame_of(now, read[1])
        raise CameraFault(f"camera {device} gives no pictures: plug it in again")
    finally:
        capture.release()


def _hold_focus(capture: cv2.VideoCapture, chosen: int | None) -> None:
    """Without autofocus some cameras jump to their last manual value, so the one that was found is set again."""
    focus = capture.get(cv2.CAP_PROP_FOCUS) if chosen is None else chosen
    capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
    if focus > 0 or chosen is not None:
        capture.set(cv2.CAP_PROP_FOCUS, focus)


def _steady_exposure(path: str, mains_hz: int) -> None:
    """No bands from the lamps, and no long shutter in dim light. OpenCV has neither control, nor has every camera."""
    import fcntl

    for control, value in ((_POWER_LINE, 1 if mains_hz == 50 else 2), (_MAY_SLOW_DOWN, 0)):
        with suppress(OSError), Path(path).open("rb", buffering=0) as camera:
            fcntl.ioctl(camera, _SET_CONTROL, struct.pack("Ii", control, value))
