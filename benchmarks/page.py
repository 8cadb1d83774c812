"""How soon a phone shows a move, with 2,000 saved games and with stuck viewers: python -m benchmarks.page"""

import random
import shutil
import socket
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from benchmarks.saves import MANY, fill
from device.app.companion import Companion
from device.app.feed import CameraFeed
from device.app.loop import Loop
from device.dialogue.actions import doing
from device.dialogue.menus.setup import starting
from device.saves.store import Store
from device.web.guards import Guard
from device.web.routes import Extras, page
from device.web.server import Server
from rules.moves import FixTable
from tests.support.browsers import QUIET
from tests.support.mat_camera import Conditions, PretendCamera, Scene
from vision.sources.frame import frame_of

# The time of the first frame after the number has changed, by the clock that the companion shares.
_SHOWN = """(n) => void (window.shown = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (document.getElementById("centre").textContent != n) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve(Date.now() / 1000));
  });
  watcher.observe(document.getElementById("turn"), { childList: true });
}))"""


def measure(tab: Page, loop: Loop, about: str, moves: int = 100) -> None:
    made, shown = [], []
    for _ in range(moves):
        centre = loop.companion.flow.game.centre % 100 + 11
        tab.evaluate(_SHOWN, centre)
        time.sleep(random.uniform(0.1, 0.3))
        began = time.time()
        loop.send(doing(FixTable("centre", centre)))
        loop.ask(int)
        made.append(time.time() - began)
        shown.append(tab.evaluate("shown") - began)
    for what, seconds in (("made and saved", made), ("on the page", shown)):
        figures = (median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds))
        print(f"{about}: {what} in", "{:.0f} ms; 95% in {:.0f}; at worst {:.0f}".format(*(s * 1000 for s in figures)))


if __name__ == "__main__":
    with ExitStack() as stack:
        fill(folder := Path(stack.enter_context(tempfile.TemporaryDirectory())), MANY)
        loop = Loop(companion := Companion(stack.enter_context(closing(Store(folder))), camera=True))
        companion.handle(starting(["Ana", "Luis", "Eva"]), 0)
        feed = CameraFeed(companion, loop.post)
        feed.look(frame_of(0, PretendCamera(Conditions()).shoot(Scene())))
        server = stack.enter_context(closing(Server(page(loop, feed, Guard(), Extras()), "127.0.0.1", 0)))
        Thread(target=loop.run, daemon=True).start()
        stack.callback(loop.stop)
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        tab = browser.new_page(viewport={"width": 390, "height": 780})
        tab.goto(f"http://127.0.0.1:{server.port}/")
        tab.wait_for_selector("#centre")
        measure(tab, loop, "the scoreboard")
        tab.click("nav [href='#history']")
        measure(tab, loop, f"Past games open, {MANY} saved, from the first tap on it")
        viewers = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(20)]
        for viewer in viewers:
            viewer.sendall(b"GET /camera.jpg HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)
        measure(tab, loop, "and 20 viewers that ask for 100 pictures and never read")
