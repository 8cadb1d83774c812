"""Checks that claim no hardware, so that the page can make them during a game, as `doctor` does outside one.

A check returns what it found, or raises one of `FAILURES`. An error's own sentence is English, so each part also has
advice that can be translated.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from device.dialogue.findings import FAULTS
from device.dialogue.screen import Text, say
from device.errors import BadInput, DeviceFault
from device.files.settings import Settings
from device.hardware.buttons import Buttons
from device.hardware.oled import Oled
from device.saves.database import Unavailable
from device.saves.store import Store
from vision.reading import decoders
from vision.sources.live import CameraFault

Check = Callable[[], Text]
FAILURES = (BadInput, DeviceFault, CameraFault, Unavailable, OSError)
SWITCHED_OFF = say("Switched off in the settings")
_LEAST_FREE = 50_000_000  # bytes: some hundreds of games


@dataclass(frozen=True)
class Part:
    name: Text
    advice: Text  # for when its check fails


PARTS = {
    "settings": Part(say("Settings"), say("The file has a mistake. `guisantes doctor` names the line.")),
    "disk": Part(say("Saved games"), FAULTS["disk"].sentence),
    "libzbar": Part(say("Reading worn stickers"), say("To install: {packages}", packages="libzbar0")),
    "screen": Part(say("Screen"), say("Check its wires, and run `guisantes doctor`.")),
    "buttons": Part(say("Buttons"), say("Free any that is stuck, check the wires, and run `guisantes doctor`.")),
    "sound": Part(say("Sound"), say("Check its wires, and run `guisantes doctor`.")),
}


def settings(mistake: BadInput | None) -> Text:
    if mistake:
        raise DeviceFault(str(mistake))
    return say("No fault found")


def disk(folder: Path) -> Text:
    there = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=there, buffering=0) as probe:
            probe.write(bytes(8192))
            os.fsync(probe.fileno())
    except OSError as error:
        raise DeviceFault(f"{there} cannot be written ({error.strerror}): free space, or replace the SD card") from None
    if (free := shutil.disk_usage(there).free) < _LEAST_FREE:
        raise DeviceFault(f"only {free // 10**6} MB are free in {there}: delete something")
    return say("{n} MB free", n=free // 10**6)


def saving(store: Store) -> Text:
    found = disk(store.folder) if store.folder else say("Nothing is saved in this run")
    if store.trouble:
        raise DeviceFault(f"moves are not being saved: {store.trouble}")
    return found


def libzbar() -> Text:
    if not decoders.libzbar():
        raise DeviceFault("missing, so fewer hard stickers are read: sudo apt install libzbar0")
    return say("No fault found")


def screen(oled: Oled) -> Text:
    if oled.fault:
        raise DeviceFault(oled.fault)
    return say("No fault found")


def buttons(attached: Buttons) -> Text:
    if stuck := attached.stuck():
        raise DeviceFault(f"`{stuck[0]}` is held down: free it, or use two legs that are not joined inside it")
    return say("No fault found")


def sound(settings: Settings) -> Text:
    """Sound is optional, so nothing here is a fault."""
    needed = {"aplay": "alsa-utils", "espeak-ng": "espeak-ng"} if settings.sound_speaker else {}
    if missing := [package for program, package in needed.items() if not shutil.which(program)]:
        return say("To install: {packages}", packages=" ".join(missing))
    return say("No fault found") if settings.sound_speaker or settings.sound_buzzer is not None else SWITCHED_OFF


def failed(fault: Exception) -> Check:
    """The check of a part that did not start."""

    def check() -> Text:
        raise DeviceFault(str(fault))

    return check
