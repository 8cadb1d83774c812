"""Build the live companion's hardware and page, and run it. Nothing else builds hardware for a game."""

import logging
import os
import signal
import socket
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from typing import Any, TextIO

from device import outputs
from device.companion import Companion, Moment
from device.flow.screen import ASLEEP, Icon, Screen, Tune, say
from device.flow.state import Flow, Press, Request
from device.hardware import system
from device.hardware.buttons import Buttons
from device.hardware.camera import LiveCamera
from device.hardware.oled import CHECK_EVERY, Oled
from device.hardware.pins import DeviceFault, on_a_pi, pin_factory
from device.hardware.sound import Buzzer, play_on_speaker
from device.hardware.speech import Speech
from device.hardware.terminal import Keyboard, Terminal
from device.hardware.worker import Worker
from device.loop import Lookout, Loop
from device.settings import Settings
from vision import cameras
from vision.eye import Eye

ERROR_SCREEN = Screen(Icon("gear"), say("Oops! The game is saved. One moment"))
_KEYS = "← →   Enter: ●   Backspace: ☒   q: quit"
_FEED_EVERY = 2.0  # seconds; the unit's watchdog waits for 30
_LINK_EVERY = 5.0  # Wi-Fi often comes up after the service
log = logging.getLogger(__name__)


def open_display(
    name: str, settings: Settings, stream: TextIO, stack: ExitStack, pins: Callable[[], Any] = pin_factory
) -> Oled | Terminal:
    if name == "terminal":
        return Terminal(stream, _KEYS)
    settings = settings if name == "oled" else replace(settings, screen_controller=name)
    oled = Oled(settings, pins() if settings.screen_bus == "spi" else None, time.monotonic)
    stack.push(lambda kind, *_: None if kind else oled.show(None))
    return oled


def run_live(
    arguments: Namespace,
    companion: Companion,
    settings: Settings,
    begin: Callable[[], None],
    done: Callable[[Flow], bool],
) -> None:
    loop, pins = Loop(companion), cache(pin_factory)
    wired = on_a_pi() or "GPIOZERO_PIN_FACTORY" in os.environ
    name = arguments.display or ("oled" if wired or arguments.service else "terminal")
    with ExitStack() as stack:
        for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: loop.stop()))
        show: Callable[[Screen], None] = lambda _: None  # noqa: E731
        if name != "none":
            display = open_display(name, settings, sys.stderr if arguments.json else sys.stdout, stack, pins)
            show = _attach_display(display, companion, stack, must_answer=not arguments.service)
        if name == "terminal":
            _attach_keyboard(loop, stack, alone=settings.camera_device == "none" and not arguments.web)
        elif name != "none" or wired:
            _attach_pins(loop, settings, pins(), stack)
        if settings.sound_speaker:
            _attach_speaker(companion, stack, tunes=settings.sound_buzzer is None)
        eye = None if settings.camera_device == "none" else _attach_camera(loop, settings, stack)
        if arguments.web or settings.web_enabled:
            try:
                _attach_page(loop, eye, settings, stack)
            except DeviceFault as fault:
                if not arguments.service:
                    raise
                log.warning("%s", fault)
        companion.listeners.append(partial(_stop_when_asked, loop, done, bool(arguments.service)))
        loop.chores.append(_every(_FEED_EVERY, lambda _: system.notify("WATCHDOG=1")))
        try:
            begin()
            system.notify("READY=1")
            loop.run()
        except Exception as error:
            log.exception("unexpected error")
            show(ERROR_SCREEN)
            raise DeviceFault("stopped by an unexpected error; the game is saved, and `play` resumes it") from error


def _every(seconds: float, chore: Callable[[float], None]) -> Callable[[float], None]:
    due = 0.0

    def sometimes(now: float) -> None:
        nonlocal due
        if now >= due:
            due = now + seconds
            chore(now)

    return sometimes


def _stop_when_asked(loop: Loop, done: Callable[[Flow], bool], service: bool, moment: Moment) -> None:
    if Request.SWITCH_OFF in moment.effects and service:
        system.power_off()  # systemd then stops this service; to exit now would only restart it
    elif Request.SWITCH_OFF in moment.effects or done(moment.flow):
        loop.stop()


def _attach_display(
    display: Oled | Terminal, companion: Companion, stack: ExitStack, must_answer: bool
) -> Callable[[Screen], None]:
    def draw(shown: tuple[Screen, str]) -> None:
        display.show(outputs.picture_of(*shown), shown[0].dim)

    if isinstance(display, Oled) and must_answer:
        draw((ASLEEP, "en"))
        if display.fault:
            raise DeviceFault("there is no screen: run `guisantes doctor`, or use --display terminal")
    check = display.check if isinstance(display, Oled) else None
    worker = stack.enter_context(closing(Worker(draw, check, CHECK_EVERY)))
    companion.listeners.append(outputs.on_new_screen(lambda moment: worker.give((moment.screen, moment.language))))
    return lambda screen: worker.give((screen, companion.moment.language))


def _attach_keyboard(loop: Loop, stack: ExitStack, alone: bool) -> None:
    keyboard = stack.enter_context(closing(Keyboard()))

    def read(now: float) -> None:
        for button in keyboard.buttons():
            loop.companion.handle(Press(button), now)
        if keyboard.quit or (keyboard.ended and alone):
            loop.stop()

    loop.chores.append(read)


def _attach_pins(loop: Loop, settings: Settings, factory: Any, stack: ExitStack) -> None:
    buttons = stack.enter_context(closing(Buttons(settings, factory, loop.clock)))

    def read(now: float) -> None:
        for press in buttons.presses():
            loop.companion.handle(press, now)
        loop.companion.report("button", bool(buttons.stuck()), now)

    loop.chores.append(read)
    if settings.sound_buzzer is not None:
        buzzer = stack.enter_context(closing(Buzzer(settings.sound_buzzer, factory)))
        _attach_tunes(loop.companion, lambda tune, _: buzzer.play(tune), stack)


def _attach_tunes(companion: Companion, play: Callable[[Tune, int], object], stack: ExitStack) -> None:
    worker: Worker[tuple[Tune, int]] = Worker(lambda sound: play(*sound))
    companion.listeners.append(outputs.sounding(stack.enter_context(closing(worker)).give))


def _attach_speaker(companion: Companion, stack: ExitStack, tunes: bool) -> None:
    speech = Speech()
    stack.callback(speech.hush)
    companion.listeners.append(outputs.speaking(speech))
    if tunes:
        _attach_tunes(companion, play_on_speaker, stack)


def _attach_camera(loop: Loop, settings: Settings, stack: ExitStack) -> Eye:
    lookout = Lookout(loop.companion, loop.post)
    frames = partial(cameras.frames, settings.camera_device, settings.camera_height_cm)
    camera = stack.enter_context(closing(LiveCamera(frames, lookout.look)))
    loop.chores.append(lambda now: loop.companion.report("camera", camera.broken, now))
    return lookout.eye


def _attach_page(loop: Loop, eye: Eye | None, settings: Settings, stack: ExitStack) -> None:
    from device.web.guards import Guard, home_address, new_token
    from device.web.server import Server, page

    companion, guard = loop.companion, Guard()

    def renew() -> None:
        guard.token = new_token()
        companion.store.remember(token=guard.token)

    def tell_link(now: float) -> None:
        address = home_address() or f"{socket.gethostname()[:16]}.local"
        companion.learn(now, link=f"http://{address}:{server.port}/?t={guard.token}")

    def listen(moment: Moment) -> None:
        if Request.RENEW_LINK in moment.effects:
            renew()
            loop.post(tell_link)

    if settings.web_home_network:
        guard.token = companion.store.memos.get("token")
        if not guard.token:
            renew()
    host = "0.0.0.0" if settings.web_home_network else "127.0.0.1"
    server = stack.enter_context(closing(Server(page(loop, eye, guard), host, settings.web_port)))
    if settings.web_home_network:
        loop.chores.append(_every(_LINK_EVERY, tell_link))
        companion.listeners.append(listen)
        log.warning("the page is open to the home network: see Settings, Connect a phone")
    else:
        log.warning("the page is at http://127.0.0.1:%s/", server.port)
