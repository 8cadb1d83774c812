"""Checks that claim no hardware, so that the page can make them during a game, as `doctor` does outside one.

A check returns what it found, or raises an error. An error's own sentence is English, so each part also has
advice that can be translated.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from device.dialogue.findings import FAULTS
from device.dialogue.screen import Text, say, verbatim
from device.errors import BadInput, DeviceFault
from device.files.settings import Settings
from device.hardware.buttons import Buttons
from device.hardware.oled import Oled
from device.saves.database import Unavailable
from device.saves.store import Store
from device.screens.language import translate
from vision.reading import decoders
from vision.sources.live import CameraFault

Check = Callable[[], Text | str]  # plain English will do for `doctor`
Checks = Mapping[str, Check]  # by part
SWITCHED_OFF = say("Switched off in the settings")
_LEAST_FREE = 50_000_000  # bytes: some hundreds of games
# Each part's name, and the advice for when its check fails.
PARTS = {
    "camera": (say("Camera"), None),  # its faults have advice of their own
    "settings": (say("Settings"), say("The file has a mistake. `guisantes doctor` names the line.")),
    "disk": (say("Saved games"), FAULTS["disk"].sentence),
    "libzbar": (say("Reading worn stickers"), say("To install: {packages}", packages="libzbar0")),
    "screen": (say("Screen"), say("Check its wires, and run `guisantes doctor`.")),
    "buttons": (say("Buttons"), say("Free any that is stuck, check the wires, and run `guisantes doctor`.")),
    "sound": (say("Sound"), say("Check its wires, and run `guisantes doctor`.")),
}


@dataclass(frozen=True)
class Result:
    part: str
    ok: bool
    text: Text

    def __str__(self) -> str:
        return f"{'ok   ' if self.ok else 'FAULT'}  {self.part}: {translate(self.text, 'en')}"


def results(checks: Checks) -> Iterator[Result]:
    for part, check in checks.items():
        try:
            found = check()
            yield Result(part, True, verbatim(found) if isinstance(found, str) else found)
        except (BadInput, DeviceFault, CameraFault, Unavailable, OSError) as fault:
            yield Result(part, False, verbatim(str(fault)))


def unless(fault: object) -> Text:
    """The check of a part that works unless there is this error, or this sentence."""
    if fault:
        raise DeviceFault(str(fault))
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
    return unless(not decoders.libzbar() and "missing, so fewer hard stickers are read: sudo apt install libzbar0")


def screen(oled: Oled) -> Text:
    return unless(oled.fault)


def buttons(attached: Buttons) -> Text:
    stuck = attached.stuck()
    return unless(stuck and f"`{stuck[0]}` is held down: free it, or use two legs that are not joined inside it")


def sound(settings: Settings) -> Text:
    """Sound is optional, so nothing here is a fault."""
    needed = {"aplay": "alsa-utils", "espeak-ng": "espeak-ng"} if settings.sound_speaker else {}
    if missing := [package for program, package in needed.items() if not shutil.which(program)]:
        return say("To install: {packages}", packages=" ".join(missing))
    return say("No fault found") if settings.sound_speaker or settings.sound_buzzer is not None else SWITCHED_OFF
