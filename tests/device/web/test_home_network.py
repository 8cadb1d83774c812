"""`guisantes play` and a phone, each on a computer of its own."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from device.app.companion import Companion
from device.app.loop import Loop
from device.dialogue.actions import prefer
from device.files.settings import Settings
from device.saves.store import Store
from device.web.connecting import Connections
from rules import record
from tests.support.browsers import QUIET, key
from tests.support.namespaces import COMPANION, connect, two_computers

ROOT = Path(__file__).parents[3]
KEYS = {"left": "\x1b[D", "right": "\x1b[C", "ok": "\n", "back": "\x7f"}
# In place of a pair of eyes: the words of each screen, and the code as a camera would read it off the pixels.
WATCHED = """
import json, sys, zxingcpp
from PIL import ImageOps
from device.app import listeners
from device.cli.main import main
from device.screens.language import translate
def watched(screen, language, draw=listeners.picture_of):
    picture = draw(screen, language)
    codes = zxingcpp.read_barcodes(ImageOps.expand(picture.convert("L"), 8).resize((576, 320), 0))
    words = [translate(text, language) for text in (screen.title, screen.note) if text]
    words += [code.text for code in codes] + ["passing"] * (not screen.keys)
    print("SHOWS", json.dumps(" / ".join(words)), file=sys.stderr, flush=True)
    return picture
listeners.picture_of = watched
sys.stdout = open("/dev/null", "w")
sys.exit(main())
"""
REACH = """
import sys, urllib.request
try:
    print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1], timeout=20).status)
except OSError as error:
    print(getattr(error, "code", "closed"))
"""


class Device:
    def __init__(self, process):
        self._process, self.shows = process, ""

    def press(self, button):
        self._process.stdin.write(KEYS[button])
        self._process.stdin.flush()

    def until(self, pattern):
        while not re.search(pattern, self.shows):
            self._next()
        return self.shows

    def find(self, pattern):
        for _ in range(20):
            if re.search(pattern, self.shows):
                return self.shows
            before = self.shows
            self.press("right")
            while self.shows == before:
                self._next()
        pytest.fail(f"no screen says {pattern}")

    def _next(self):
        line = self._process.stderr.readline()
        assert line, "the companion has stopped"
        if line.startswith("SHOWS"):
            self.shows = json.loads(line.removeprefix("SHOWS"))


@contextmanager
def playing(computer, *flags):
    command = [*computer.prefix, sys.executable, "-c", WATCHED, "play", "--camera", "none", "--language", "en", *flags]
    with subprocess.Popen(command, cwd=ROOT, text=True, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield Device(process)
        finally:
            process.terminate()


def reach(computer, address):
    asked = subprocess.run([*computer.prefix, sys.executable, "-c", REACH, address], capture_output=True, text=True)
    return asked.stdout.strip()


@pytest.fixture
def home(program):
    for name in ("ip", "nsenter", "unshare"):
        program(name)
    if subprocess.run(["unshare", "--map-root-user", "--net", "true"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this user may not make network namespaces")
    with two_computers() as computers:
        yield computers


def test_from_the_devices_code_to_a_finished_game(home, playwright, chromium_path, guisantes, tmp_path):
    (pi, phone), state = home, f"http://{COMPANION}:8037/state"
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\nexec {shlex.join([*phone.prefix, chromium_path])} "$@"')
    browser.chmod(0o755)
    chromium = playwright.chromium.launch(executable_path=browser, args=[*QUIET, "--no-proxy-server"])
    with closing(chromium), playing(pi) as device:
        tab = chromium.new_page(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
        device.until("players")
        device.find("Connect a phone")
        assert reach(pi, "http://127.0.0.1:8037/") == "closed"
        device.press("ok")
        device.until("Let phones connect")
        device.press("ok")
        device.until("No network")
        connect(pi, phone)
        link = device.until(f"^http://{COMPANION}:8037/")
        assert device.find("Or open") == f"Or open {COMPANION}:8037"
        assert device.find("Type this code").partition("/")[0].replace(" ", "") == link.partition("?t=")[2]
        assert (reach(phone, state), reach(pi, state)) == ("403", "403")

        tab.goto(link)
        tab.get_by_role("link", name="Begin").tap()
        with tab.expect_download() as download:
            tab.get_by_role("link", name="PDF: Seat cards").tap()
        assert download.value.path().read_bytes().startswith(b"%PDF")
        tab.get_by_role("link", name="Next").tap()
        for animal, name in (("Cat", "Inés"), ("Rabbit", "Tom")):
            tab.get_by_role("textbox", name=animal).fill(name)
        tab.tap("#start")
        tab.tap("#centre")
        tab.fill("#editor input", "11")
        tab.tap("#editor-save")
        for face in ["g1", "g2", "bonus", "g3", "g4", "r5", "g6", "mash", "mash", "thief", "g1"]:
            key(tab, face).tap()
        key(tab, "end").tap()
        expect(tab.locator("#whose")).to_have_text("Inés wins!1 mega-pea")

        device.until("Inés wins.*pea$")
        for entry, then in (("Settings", "^(?!Settings)"), ("Connect a phone", "^http"), ("New code", "^http")):
            device.find(entry)
            device.press("ok")
            device.until(then)
        renewed = device.until(f"^(?!{re.escape(link)})http")
        expect(tab.get_by_role("heading", name="Connect a phone")).to_be_visible()
    with playing(pi) as device:  # the choice and the token outlast a restart
        device.until("Inés wins.*pea$")
        assert [reach(phone, each.replace("/?", "/state?")) for each in (link, renewed)] == ["403", "200"]
        for entry, then in (
            ("Settings", "^(?!Settings)"),
            ("Connect a phone", "^http"),
            ("Turn off", "Connect a phone"),
        ):
            device.find(entry)
            device.press("ok")
            device.until(then)
        device.press("ok")
        device.until("Let phones connect")
        assert reach(phone, state) == "closed"
    assert record.read(guisantes("export")[1]).end.winners == (1,) and not (tmp_path / "config" / "guisantes").exists()


def test_the_settings_file_still_opens_the_page_and_the_flag_alone_does_not(home, tmp_path):
    (pi, phone), local = home, "http://127.0.0.1:8037/state"
    connect(pi, phone)
    (tmp_path / "open.toml").write_text("[web]\nenabled = true\nhome_network = true\n")
    for flags, expected in ((["--web"], ("200", "closed")), (["--config", tmp_path / "open.toml"], ("403", "403"))):
        with playing(pi, *flags) as device:
            device.until("players")
            assert (reach(pi, local), reach(phone, local.replace("127.0.0.1", COMPANION))) == expected


def test_the_address_is_that_of_the_way_out_and_never_a_containers(home):
    def address():
        asking = [*pi.prefix, sys.executable, "-c", "from device.app.network import *; print(home_address())"]
        return subprocess.run(asking, cwd=ROOT, capture_output=True, text=True).stdout.strip()

    pi, phone = home
    pi.ip("link add docker0 type veth peer name eth0", "address add 172.17.0.1/16 dev docker0", "link set docker0 up")
    assert address() == "None"
    connect(pi, phone)
    pi.ip("address add 10.0.0.2/24 dev eth0", "link set eth0 up", "route add default dev eth0 metric 700")
    assert address() == "10.0.0.2"
    pi.ip("route add default dev wlan0 metric 600")
    assert address() == COMPANION


def test_a_port_in_use_is_announced_and_the_game_goes_on(monkeypatch):
    def refuse(*_, **__):
        raise OSError(98, "Address already in use")

    monkeypatch.setattr("device.web.server.create_server", refuse)
    loop = Loop(companion := Companion(Store(None), camera=False))
    Connections(loop, None, Settings(), ExitStack(), local=False, checks={})
    companion.handle(lambda flow: prefer(flow, phone=True), 0)
    loop.post(lambda _: loop.stop())
    loop.run()
    assert (companion.flow.preferences.phone, companion.moment.screen.title.message) == (False, "Port {n} is in use")
