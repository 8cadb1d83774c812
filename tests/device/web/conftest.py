import json
import shutil
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from threading import Thread

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from device.app.feed import CameraFeed
from device.app.loop import Loop
from device.web.guards import Guard
from device.web.routes import Extras, page
from device.web.server import Server
from tests.support.browsers import QUIET
from tests.support.table import MIDGAME, Table
from vision.sources.frame import frame_of

expect.set_options(timeout=30_000)


@pytest.fixture
def running():
    @contextmanager
    def run(loop):
        (thread := Thread(target=loop.run)).start()
        try:
            yield
        finally:
            loop.stop()
            thread.join()

    return run


class Served:
    def __init__(self, table, loop, feed, guard, port, stop):
        self.table, self.loop, self.feed, self.guard, self.port, self.stop = table, loop, feed, guard, port, stop
        self.address = f"http://127.0.0.1:{port}/"

    def ask(self, path, body=None, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as line:
            headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
            sent = body if isinstance(body, str | bytes | None) else json.dumps(body)
            line.request("GET" if body is None else "POST", path, sent, headers)
            response = line.getresponse()
            response.body = response.read()
            response.json = json.loads(response.body) if "json" in response.headers.get("Content-Type", "") else None
            return response

    @property
    def state(self):
        self.loop.ask(int)
        return self.ask("/state").json

    def wish(self, do, **details):
        """Up to date and new, unless the details say otherwise."""
        state = self.state
        return self.ask(
            "/wish", {"do": do, "basis": state["basis"], "id": f"{do}{state['count']}{details}"[:64]} | details
        )

    @property
    def moves(self):
        return self.loop.ask(lambda: list(self.table.log))

    @property
    def flow(self):
        return self.loop.ask(lambda: self.table.flow)


@pytest.fixture
def serve(samples, running):
    """A game under way, served on loopback. With `lines=None` there is no game."""

    def start(token=None, players="Ana, Luis, Eva", port=0, lines=MIDGAME, camera=True, **extras):
        table, guard, own = Table(lines, players, camera=camera), Guard(token), ExitStack()
        loop = Loop(table.companion)
        loop._start -= table.now  # the clock goes on from the script's
        feed = CameraFeed(table.companion, loop.post)
        feed.reader.look(frame_of(0, cv2.imread(str(samples / "sticker-PEA1.png"))))
        app = page(loop, feed, guard, Extras(**extras))
        stack.enter_context(own).enter_context(running(loop))
        port = own.enter_context(closing(Server(app, "127.0.0.1", port))).port
        return Served(table, loop, feed, guard, port, own.close)

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium_path(program):
    """The headless shell opens a page for a third of the whole browser's CPU."""
    return shutil.which("chromium-headless-shell") or program("chromium")


@pytest.fixture(scope="session")
def chromium(playwright, chromium_path):
    with closing(playwright.chromium.launch(executable_path=chromium_path, args=QUIET)) as browser:
        yield browser


@pytest.fixture
def phone(chromium):
    """Opens an address in a browser of its own. No script may fail, and nothing may come from elsewhere."""
    pages, errors = [], []

    def open_at(address, width=390, height=780, prepare=None, **options):
        options.setdefault("reduced_motion", "reduce")  # painting without a graphics card is slow
        pages.append(tab := chromium.new_page(viewport={"width": width, "height": height}, **options))
        tab.on("pageerror", errors.append)
        tab.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        tab.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or errors.append(request.url))
        if prepare:
            tab.add_init_script(prepare)
        tab.goto(address)
        return tab

    yield open_at
    for tab in pages:
        tab.close()
    assert errors == []
