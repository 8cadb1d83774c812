"""The far side of the booted machine's devices: what stands before the camera, the fingers, an eye and an ear."""

import fcntl
import json
import os
import struct
import subprocess
import time
from array import array
from itertools import cycle
from pathlib import Path
from threading import Thread

from tests.appliance.game import SHOTS

DRAWN = Path("/trial/drawn")
PINS = {"left": 27, "right": 23, "ok": 6, "back": 5, "buzzer": 12}  # the Adafruit bonnet's


class Camera:
    """Sends Motion JPEG into v4l2loopback, which the companion opens like a webcam."""

    def __init__(self):
        self.handful = "bare"
        self._device = os.open("/dev/video0", os.O_RDWR)
        size = max(path.stat().st_size for path in DRAWN.glob("*.jpg"))
        output, set_format = 2, 0xC0D05605  # V4L2_BUF_TYPE_VIDEO_OUTPUT, VIDIOC_S_FMT
        wanted = struct.pack("I4x2I4s3I", output, 1280, 720, b"MJPG", 1, 0, size)
        fcntl.ioctl(self._device, set_format, wanted.ljust(208, b"\0"))
        Thread(target=self._film, daemon=True).start()

    def _film(self):
        for shot in cycle(range(SHOTS)):
            if handful := self.handful:
                os.write(self._device, (DRAWN / f"{handful} {shot}.jpg").read_bytes())
            time.sleep(0.2)


def line(name):
    return next(Path("/sys/devices/platform").glob(f"gpio-sim.*/gpiochip*/sim_gpio{PINS[name]}"))


def press(button, seconds=0.1):
    pull = line(button) / "pull"
    pull.write_text("pull-down")
    time.sleep(seconds)
    pull.write_text("pull-up")


class Buzzer:
    def __init__(self):
        self.was_high, self._value = False, line("buzzer") / "value"
        Thread(target=self._watch, daemon=True).start()

    def high(self):
        return self._value.read_text() == "1\n"

    def _watch(self):
        while not self.high():
            time.sleep(0.02)
        self.was_high = True


def screen():
    """Its 128 columns, each a number whose lowest bit is the top pixel."""
    sent = Path("/sys/kernel/debug/panel").read_bytes()
    return [int.from_bytes(sent[x:1024:128], "little") * sent[1024] for x in range(128)]


def shows(word):
    """In any size, light on dark or dark on light."""
    shown = screen()
    for columns, height in json.loads((DRAWN / "words.json").read_text())[word]:
        mask = (1 << height) - 1
        for y in range(65 - height):
            band = "".join(f"{column >> y & mask} " for column in shown)
            if any("".join(f"{column ^ flip} " for column in columns) in band for flip in (0, mask)):
                return True
    return False


def drawing():
    shown = screen()
    return "\n".join("".join(" ▀▄█"[column >> y & 3] for column in shown) for y in range(0, 64, 2))


class Ear:
    """Listens at the far end of the sound card `Headphones`."""

    def __init__(self):
        self.seconds = 0.0  # of sound that was not silence
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        command = ["arecord", "-q", "-D", "hw:Headphones,1", "-f", "S16_LE", "-r", "48000", "-c", "2", "-t", "raw"]
        while True:  # while a sentence is being spoken, the card takes no other format than that one's
            with subprocess.Popen(command, stdout=subprocess.PIPE) as recorder:
                while tenth := recorder.stdout.read(19200):
                    self.seconds += 0.1 * (max(array("h", tenth)[::16]) > 500)
            time.sleep(1)
