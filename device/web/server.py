"""The page's web server: waitress, on threads of its own."""

import logging
import time
from collections.abc import Callable
from copy import copy
from threading import Thread
from typing import Any, cast

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from device.errors import DeviceFault
from device.web.publisher import MOST_WAITING

MOST_REQUEST_BYTES = 8192
_LAST_ANSWERS = 0.3  # seconds that the loop waits, so that pages hear that phones have been turned off
_IN_MEMORY = 1 << 25  # never spill a picture into a temporary file

Room = Callable[[str, str, str], int]  # given a request's path, peer and cookies: room for a larger body, or 0


class Server:
    """Waitress does all waiting for slow viewers in one thread of its own."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        try:
            server = create_server(
                app,
                host=host,
                port=port,
                threads=MOST_WAITING + 4,
                max_request_body_size=MOST_REQUEST_BYTES,
                max_request_header_size=MOST_REQUEST_BYTES,
                channel_timeout=20,
                cleanup_interval=5,
                connection_limit=200,
                inbuf_overflow=_IN_MEMORY,
                outbuf_overflow=_IN_MEMORY,
                ident="",
            )
        except OSError as error:
            raise DeviceFault(f"the page cannot use port {port} ({error.strerror}): choose another") from None
        self._server = cast(Any, server)
        self._server.channel_class = _channel(app.config["ROOM"])
        self.port = int(self._server.effective_port)
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.task_dispatcher.shutdown(timeout=_LAST_ANSWERS)  # threads still at work end by themselves
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._server._map))
        self._thread.join(2)


def _channel(room: Room) -> type[HTTPChannel]:
    """Waitress takes in a whole body before the page sees it, so the limit is chosen as soon as the headers are in.

    For a Pi's memory, only one large body is taken in at a time. The others are left unread until it is answered.
    """

    class Parser(HTTPRequestParser):
        path: str
        large = False

        def __init__(self, peer: str, adj: Any) -> None:
            super().__init__(adj)
            self._peer = peer

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if most := room(self.path, self._peer, self.headers.get("COOKIE", "")):
                self.adj, self.large = copy(self.adj), True
                self.adj.max_request_body_size = most + 1

    class Channel(HTTPChannel):
        uploading: Any = None  # the channel whose turn it is

        def parser_class(self, adj: Any) -> Parser:  # type: ignore[override]
            return Parser(cast(Any, self.addr)[0], adj)

        def has_upload(self) -> bool:
            return self.connected and any(getattr(each, "large", False) for each in (self.request, *self.requests))

        def readable(self) -> bool:
            if self.has_upload() and Channel.uploading is not self:
                if Channel.uploading is not None and Channel.uploading.has_upload():
                    self.last_activity = time.time()  # waiting is not idling
                    return False
                Channel.uploading = self
            return super().readable()

    return Channel
