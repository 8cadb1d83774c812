"""Checks that claim no hardware, so that the page can make them during a game, as `doctor` does outside one.

Each returns what it found, or raises `DeviceFault` with what to do.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from device.errors import DeviceFault
from device.files.settings import Settings
from device.hardware.buttons import Buttons
from device.hardware.oled import Oled
from device.saves.store import Store
from vision.reading import decoders

Check = Callable[[], str]
_LEAST_FREE = 50_000_000  # bytes: some hundreds of games


def disk(folder: Path) -> str:
    there = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=there, buffering=0) as probe:
            probe.write(bytes(8192))
            os.fsync(probe.fileno())
    except OSError as error:
        raise DeviceFault(f"{there} cannot be written ({error.strerror}): free space, or replace the SD card") from None
    if (free := shutil.disk_usage(there).free) < _LEAST_FREE:
        raise DeviceFault(f"only {free // 10**6} MB are free in {there}: delete something")
    return f"{free // 10**6} MB free"


def saving(store: Store) -> str:
    found = disk(store.folder) if store.folder else "nothing is saved in this run"
    if store.trouble:
        raise DeviceFault(f"moves are not being saved: {store.trouble}")
    return found


def libzbar() -> str:
    if not decoders.libzbar():
        raise DeviceFault("missing, so fewer hard stickers are read: sudo apt install libzbar0")
    return "found"


def screen(oled: Oled) -> str:
    if oled.fault:
        raise DeviceFault(oled.fault)
    return f"{oled.name} took a picture"


def buttons(attached: Buttons) -> str:
    if stuck := attached.stuck():
        raise DeviceFault(f"`{stuck[0]}` is held down: free it, or use two legs that are not joined inside it")
    return "none is stuck"


def sound(settings: Settings) -> str:
    """Sound is optional, so nothing here is a fault."""
    found = [] if settings.sound_buzzer is None else [f"a buzzer on pin {settings.sound_buzzer}"]
    if settings.sound_speaker:
        found += ["tunes go to the speaker" if shutil.which("aplay") else "for tunes: sudo apt install alsa-utils"]
        found += ["speech is installed" if shutil.which("espeak-ng") else "for speech: sudo apt install espeak-ng"]
    return "; ".join(found) or "switched off in the settings"


def failed(fault: Exception) -> Check:
    """The check of a part that did not start."""

    def check() -> str:
        raise DeviceFault(str(fault))

    return check
