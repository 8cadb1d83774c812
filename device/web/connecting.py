"""Serve the page of a real game: to nobody, on loopback, or with a token to the home network."""

import logging
import secrets
from contextlib import ExitStack, closing
from functools import cached_property
from typing import TYPE_CHECKING

from device.app.companion import Moment
from device.app.feed import CameraFeed
from device.app.loop import Loop
from device.app.network import home_address
from device.dialogue.commands import notice_command
from device.dialogue.effects import Errand
from device.dialogue.inputs import Command
from device.dialogue.screen import say
from device.errors import DeviceFault
from device.files.settings import Settings

if TYPE_CHECKING:  # Flask takes seconds to import on a Pi, and most games are played without it
    from flask import Flask

    from device.app.health import Checks
    from device.web.guards import Guard

_LINK_EVERY = 5.0  # seconds; Wi-Fi often comes up after the service
_LETTERS = "23456789abcdefghijkmnpqrstuvwxyz"  # none looks like another, since the token may be typed
_TOKEN_LENGTH = 20  # 100 bits; with more, the code on the OLED would be too fine to scan
log = logging.getLogger(__name__)


class Connections:
    """It works from the moment that it is made, until `stack` closes."""

    def __init__(
        self, loop: Loop, feed: CameraFeed | None, settings: Settings, stack: ExitStack, local: bool, checks: "Checks"
    ) -> None:
        """`local`: serve this computer even while phones are off."""
        self._loop, self._feed, self._settings, self._local, self._checks = loop, feed, settings, local, checks
        self._companion, self._listening = loop.companion, stack.enter_context(ExitStack())
        self._opened = False  # whether phones were wanted when `_serve` last ran
        self._port: int | None = None
        self._companion.listeners.append(self._listen)
        loop.every(_LINK_EVERY, self._tell_link)
        self._serve()

    @property
    def _wanted(self) -> bool:
        chosen = self._companion.flow.preferences.phone
        return self._local and self._settings.web_home_network if chosen is None else chosen

    @cached_property
    def _site(self) -> tuple["Flask", "Guard"]:
        from device.web.guards import Guard
        from device.web.routes import Extras, page

        guard = Guard()
        return page(self._loop, self._feed, guard, Extras(self._checks)), guard

    def _listen(self, moment: Moment) -> None:
        if Errand.RENEW_LINK in moment.effects:
            self._renew_token()
            self._loop.post(self._tell_link)
        if self._wanted != self._opened:
            self._opened = self._wanted
            self._loop.post(self._switch)

    def _serve(self) -> None:
        self._listening.close()
        self._opened, self._port = self._wanted, None
        if not (self._opened or self._local):
            return
        from device.web.server import Server

        app, guard = self._site
        guard.token = (self._companion.store.memos.get("token") or self._renew_token()) if self._opened else None
        # Whoever plays with the page on this computer is not shut out by connecting a phone.
        guard.trusts_loopback = self._local and not self._settings.web_home_network
        server = Server(app, "0.0.0.0" if self._opened else "127.0.0.1", self._settings.web_port)
        self._port = self._listening.enter_context(closing(server)).port
        if self._opened:
            log.warning("the page is open to the home network: see Settings, Connect a phone")
        else:
            log.warning("the page is at http://127.0.0.1:%s/", self._port)

    def _tell_link(self, now: float) -> None:
        link = None
        if self._opened and self._port:
            address = home_address()
            link = f"http://{address}:{self._port}/?t={self._site[1].token}" if address else ""
        self._companion.set_surroundings(now, link=link)

    def _switch(self, now: float) -> None:
        try:
            self._serve()
        except DeviceFault as fault:
            log.warning("%s", fault)
            self._companion.handle(Command("prefer", {"key": "phone", "value": False}), now)
            self._companion.handle(notice_command("phone", say("Port {n} is in use", n=self._settings.web_port)), now)
        self._tell_link(now)

    def _renew_token(self) -> str:
        token = self._site[1].token = "".join(secrets.choice(_LETTERS) for _ in range(_TOKEN_LENGTH))
        self._companion.store.remember(token=token)
        return token
