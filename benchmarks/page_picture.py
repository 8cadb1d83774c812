"""Draw docs/page.png: the page over a simulated family's open table. Run: python -m benchmarks.page_picture"""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from PIL import Image
from playwright.sync_api import sync_playwright

from device.app.loop import Loop
from device.web.guards import Guard
from device.web.routes import Extras, page
from device.web.server import Server
from rules.moves import Steal
from tests.support.browsers import QUIET
from tests.support.families.family import Family
from tests.support.logbooks import Evening

HEIGHT, WIDE, PHONE, GAP = 720, 1024, 360, 24


def has_a_theft(flow) -> bool:
    return any(isinstance(move, Steal) for move in flow.timeline.moves())


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        evening = Evening(Path(folder), "table").watch(Family("tidy", 4, players=3, deck=60), has_a_theft).wait(0.5)
        loop = Loop(evening.companion)
        loop.clock = lambda: evening.now  # so that the announcement stays
        Thread(target=loop.run, daemon=True).start()
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=QUIET)
        picture = Image.new("RGB", (WIDE + GAP + PHONE, HEIGHT), "white")
        with closing(Server(page(loop, None, Guard(), Extras()), "127.0.0.1", 0)) as server:
            for left, width in ((0, WIDE), (WIDE + GAP, PHONE)):
                tab = chromium.new_page(viewport={"width": width, "height": HEIGHT}, reduced_motion="reduce")
                tab.goto(f"http://127.0.0.1:{server.port}/")
                tab.wait_for_selector("#map .a-card")
                if width == PHONE:
                    tab.locator("#moves").get_by_text("Theft").click()
                    tab.wait_for_selector(".replay [data-playing=done]")
                    tab.evaluate("scrollTo(0, 0)")
                tab.screenshot(path=(shot := Path(folder, "shot.png")))
                picture.paste(Image.open(shot), (left, 0))
        loop.stop()
        picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save("docs/page.png", optimize=True)
