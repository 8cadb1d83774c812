"""Build the live companion's hardware and page, and run it. Nothing else builds hardware for a game."""

import logging
import os
import signal
import sqlite3
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from threading import Thread
from typing import Any, TextIO

from device.app import health, listeners
from device.app.companion import Companion, Moment
from device.app.feed import attach_camera
from device.app.loop import Loop
from device.dialogue.announcements import notice
from device.dialogue.effects import Errand
from device.dialogue.inputs import Press
from device.dialogue.screen import ASLEEP, Icon, Screen, Text, Tune, say
from device.dialogue.state import Flow
from device.errors import BadInput, DeviceFault
from device.files.settings import Settings
from device.hardware import system
from device.hardware.buttons import Buttons
from device.hardware.oled import CHECK_EVERY, Oled
from device.hardware.pins import on_a_pi, pin_factory
from device.hardware.sound import Buzzer, play_on_speaker
from device.hardware.speech import Speech
from device.hardware.terminal import Keyboard, Terminal
from device.hardware.worker import Worker
from device.saves.store import Store

ERROR_SCREEN = Screen(Icon("gear"), say("Oops! Back in a moment"))
NO_BUTTONS = say("The buttons do not work: run doctor")
_KEYS = "← →   Enter: ●   Backspace: ☒   q: quit"
_FEED_EVERY = 2.0  # seconds; the unit's watchdog waits for 30
_TRIM_EVERY = 10.0  # seconds
log = logging.getLogger(__name__)


def open_display(
    name: str, settings: Settings, stream: TextIO, stack: ExitStack, pins: Callable[[], Any] = pin_factory
) -> Oled | Terminal:
    if name == "terminal":
        terminal = Terminal(stream, _KEYS)
        logging.getLogger().addHandler(terminal)
        stack.callback(logging.getLogger().removeHandler, terminal)
        return terminal
    settings = settings if name == "oled" else replace(settings, screen_controller=name)
    oled = Oled(settings, pins() if settings.screen_bus == "spi" else None, time.monotonic)
    stack.push(lambda kind, *_: None if kind else oled.show(None))
    return oled


def run_live(
    options: Namespace,
    companion: Companion,
    settings: Settings,
    begin: Callable[[], None],
    done: Callable[[Flow], bool],
    mistake: BadInput | None,
    attach_page: Callable[..., object],
) -> None:
    """`options` are the flags. `mistake` is that of a settings file, for which the last good one stands in."""
    system.share_one_heap()
    loop, pins = Loop(companion), cache(pin_factory)
    wired = on_a_pi() or "GPIOZERO_PIN_FACTORY" in os.environ
    name = options.display or ("oled" if wired or options.service else "terminal")
    checks: dict[str, health.Check] = {
        "settings": partial(health.unless, mistake),
        "disk": partial(health.saving, companion.store),
        "libzbar": health.libzbar,
        "sound": partial(health.sound, settings),
    }

    @contextmanager
    def optional(part: str, news: Text | None = None) -> Iterator[None]:
        """A service goes on without a part that fails: to stop would only leave a dark screen."""
        try:
            yield
        except DeviceFault as fault:
            if not options.service:
                raise
            log.warning("%s", fault)
            checks[part] = partial(health.unless, fault)
            if news:
                loop.send(partial(notice, icon="button", text=news, seconds=8))

    with ExitStack() as stack:
        for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: loop.stop()))
        show: Callable[[Screen], None] = lambda _: None  # noqa: E731
        if name != "none":
            with optional("screen"):
                display = open_display(name, settings, sys.stderr if options.json else sys.stdout, stack, pins)
                show = _attach_display(display, companion, stack, must_answer=not options.service)
                if isinstance(display, Oled):
                    checks["screen"] = partial(health.screen, display)
        try:
            if name == "terminal":
                _attach_keyboard(loop, stack, alone=settings.camera_device == "none" and not options.web)
            elif name != "none" or wired:
                with optional("buttons", NO_BUTTONS):
                    checks["buttons"] = partial(health.buttons, _attach_buttons(loop, settings, pins(), stack))
                if settings.sound_buzzer is not None:
                    with optional("sound"):
                        buzzer = stack.enter_context(closing(Buzzer(settings.sound_buzzer, pins())))
                        _attach_tunes(companion, lambda tune, _: buzzer.play(tune), stack)
            if settings.sound_speaker:
                _attach_speaker(companion, stack, tunes=settings.sound_buzzer is None)
            feed = None if settings.camera_device == "none" else attach_camera(loop, settings, stack, options.camera)
            with optional("page"):
                attach_page(loop, feed, settings, stack, local=options.web or settings.web_enabled, checks=checks)
            companion.listeners.append(partial(_stop_when_asked, loop, done, options.service))
            loop.every(_FEED_EVERY, lambda _: system.notify("WATCHDOG=1"))
            loop.every(_TRIM_EVERY, lambda _: system.give_memory_back())
            begin()
            # Read now, beside the game, so that "Past games" opens at once however many there are.
            Thread(target=_read_history, args=(companion.store,), daemon=True).start()
            system.notify("READY=1")
            loop.run()
        except DeviceFault:
            raise
        except Exception as error:
            log.exception("unexpected error")
            show(ERROR_SCREEN)
            raise DeviceFault("stopped by an unexpected error; `play` resumes at the last saved move") from error


def _read_history(store: Store) -> None:
    with suppress(sqlite3.Error, OSError):  # whoever asks for it later is told
        store.history()


def _stop_when_asked(loop: Loop, done: Callable[[Flow], bool], service: bool, moment: Moment) -> None:
    if Errand.SWITCH_OFF in moment.effects and service:
        system.power_off()  # systemd then stops this service; to exit now would only restart it
    elif Errand.SWITCH_OFF in moment.effects or done(moment.flow):
        loop.stop()


def _attach_display(
    display: Oled | Terminal, companion: Companion, stack: ExitStack, must_answer: bool
) -> Callable[[Screen], None]:
    def draw(shown: tuple[Screen, str]) -> None:
        display.show(listeners.picture_of(*shown), shown[0].dim)

    if isinstance(display, Oled) and must_answer:
        draw((ASLEEP, "en"))
        if display.fault:
            raise DeviceFault("there is no screen: run `guisantes doctor`, or use --display terminal")
    check = display.check if isinstance(display, Oled) else None
    worker = stack.enter_context(closing(Worker(draw, check, CHECK_EVERY)))
    companion.listeners.append(listeners.on_new_screen(lambda moment: worker.give((moment.screen, moment.language))))
    return lambda screen: worker.give((screen, companion.moment.language))


def _attach_keyboard(loop: Loop, stack: ExitStack, alone: bool) -> None:
    keyboard = stack.enter_context(closing(Keyboard()))

    def read(now: float) -> None:
        for button in keyboard.buttons():
            loop.companion.handle(Press(button), now)
        if keyboard.quit or (keyboard.ended and alone):
            loop.stop()

    loop.chores.append(read)


def _attach_buttons(loop: Loop, settings: Settings, factory: Any, stack: ExitStack) -> Buttons:
    buttons = stack.enter_context(closing(Buttons(settings, factory, loop.clock)))

    def read(now: float) -> None:
        for press in buttons.presses():
            loop.companion.handle(press, now)
        loop.companion.set_fault("button", bool(buttons.stuck()), now)

    loop.chores.append(read)
    return buttons


def _attach_tunes(companion: Companion, play: Callable[[Tune, int], object], stack: ExitStack) -> None:
    worker: Worker[tuple[Tune, int]] = Worker(lambda sound: play(*sound))
    companion.listeners.append(listeners.sounding(stack.enter_context(closing(worker)).give))


def _attach_speaker(companion: Companion, stack: ExitStack, tunes: bool) -> None:
    speech = Speech()
    stack.callback(speech.hush)
    companion.listeners.append(listeners.speaking(speech))
    if tunes:
        _attach_tunes(companion, play_on_speaker, stack)
