"""`guisantes doctor`: check each part, and for each fault say what to do."""

import logging
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from device.app import health
from device.app.feed import check_camera
from device.dialogue.findings import of_sight
from device.dialogue.inputs import Button
from device.dialogue.screen import Icon, Screen, Text, Tune, verbatim
from device.errors import BadInput, DeviceFault
from device.files.paths import data_folder, last_good_settings, load_settings, settings_file
from device.files.settings import Settings
from device.hardware.buttons import Buttons
from device.hardware.oled import Oled
from device.hardware.pins import pin_factory
from device.hardware.sound import Buzzer, play_on_speaker
from device.preferences import LOUDEST
from device.saves.database import Unavailable
from device.saves.store import Store
from device.screens.language import translate
from device.screens.render import render
from vision.timing import time_mat, time_open_table

_WAIT_FOR_PRESS = 10.0


def doctor(arguments: Namespace) -> int:
    status = 0
    for result in results(arguments, asking=sys.stdin.isatty()):
        print(result, flush=True)
        status |= not result.ok
    return status


def results(arguments: Namespace, asking: bool) -> Iterator[health.Result]:
    """Some faults only a person at a terminal can tell, and only if it is `asking`."""
    path, folder, pins, memos = settings_file(arguments.config), data_folder(arguments.data), cache(pin_factory), {}
    with suppress(Unavailable, OSError), closing(Store(folder, writing=False)) as store:  # `disk` names these
        memos = store.memos
    try:
        settings, mistake = load_settings(path)[0], None
    except BadInput as error:
        settings, mistake = last_good_settings(memos), error
    settings = replace(settings, view=memos.get("view") or settings.view)
    checks: health.Checks = {
        "settings": lambda: health.unless(mistake) if mistake else str(path or "no file, so the defaults"),
        "disk": lambda: _disk(folder),
        "libzbar": health.libzbar,
        "camera": lambda: _camera(settings, memos.get("camera")),
        "speed": lambda: _speed(settings.view),
        "screen": lambda: _screen(settings, pins, asking),
        "buttons": lambda: _buttons(settings, pins(), asking),
        "sound": lambda: _sound(settings, pins, asking),
    }
    return health.results(checks)


def _denied(question: str) -> bool:
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower().startswith("n")


def _disk(folder: Path) -> str:
    free = translate(health.disk(folder), "en")
    with closing(Store(folder, writing=False)) as store:
        games = len(store.history())
        if store.recovered:
            raise DeviceFault("the saved games are damaged: `guisantes play` repairs them, and keeps the old file")
    return f"{free}; saved games in {folder}: {games}"


def _speed(view: str) -> str:
    """Only the view in use has to keep up."""
    timings = {"the mat": time_mat(), "the open table": time_open_table()}
    found = "; ".join(
        f"{name}: {timing.milliseconds:.0f} ms a frame, {'keeps up' if timing.keeps_up else 'too slow'}"
        for name, timing in timings.items()
    )
    if not timings["the open table" if view == "table" else "the mat"].keeps_up:
        raise DeviceFault(f"{found}: use {'the mat, or ' if view == 'table' else ''}a faster Pi")
    return found


def _camera(settings: Settings, chosen: str | None) -> Text | str:
    if settings.camera_device == "none":
        return health.SWITCHED_OFF
    picture, seen = check_camera(settings, chosen)
    if seen.trouble:
        raise DeviceFault(translate(of_sight(seen).sentence, "en"))
    return f"{picture.shape[1]}×{picture.shape[0]} pixels; stickers read: {seen.stickers}"


def _screen(settings: Settings, pins: Callable[[], Any], asking: bool) -> str:
    logging.getLogger(Oled.__module__).disabled = True  # the fault is printed with the others
    oled = Oled(settings, pins() if settings.screen_bus == "spi" else None, time.monotonic)
    oled.show(render(Screen(Icon("pea"), verbatim("1 2 3")), "en"))
    health.screen(oled)
    try:
        if asking and _denied("Does the screen show a smiling pea and 1 2 3, the right way up?"):
            other = "sh1106" if settings.screen_controller == "ssd1306" else "ssd1306"
            raise DeviceFault(
                f'for noise, set controller = "{other}" under [screen]; if it is turned, change upside_down'
            )
    finally:
        oled.show(None)
    return f"{oled.name} took a picture"


def _buttons(settings: Settings, factory: Any, asking: bool) -> str:
    with closing(Buttons(settings, factory, time.monotonic)) as buttons:
        health.buttons(buttons)
        if not asking:
            return "their pins are free; run this in a terminal to try each"
        for button in get_args(Button):
            print(f"Press `{button}`…", file=sys.stderr)
            until = time.monotonic() + _WAIT_FOR_PRESS
            while not (presses := buttons.presses()) and time.monotonic() < until:
                time.sleep(0.02)
            if not presses or presses[0].button != button:
                got = f"`{presses[0].button}`" if presses else "nothing"
                raise DeviceFault(f"{got} came instead of `{button}`: check its wires, `board` and [buttons]")
    return "all four work"


def _sound(settings: Settings, pins: Callable[[], Any], asking: bool) -> Text | str:
    found = []
    if settings.sound_buzzer is not None:
        with closing(Buzzer(settings.sound_buzzer, pins())) as buzzer:
            buzzer.play(Tune.CHEER)
        if asking and _denied("Did the buzzer play a tune?"):
            raise DeviceFault(f"the buzzer must be a passive one, between pin {settings.sound_buzzer} and ground")
        found.append("the buzzer was played")
    if settings.sound_speaker:
        trouble = play_on_speaker(Tune.CHEER, LOUDEST)
        if not trouble and asking and _denied("Did the speaker play a tune?"):
            raise DeviceFault("turn it up with `alsamixer`; name any card but USB or the jack in /etc/asound.conf")
        found.append(f"the speaker is optional, and {trouble}" if trouble else "the speaker was played")
        found += [] if shutil.which("espeak-ng") else ["for speech: sudo apt install espeak-ng"]
    return "; ".join(found) or health.SWITCHED_OFF
