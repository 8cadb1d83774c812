import json
import socket
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect

from device.dialogue.actions import prefer, undo
from rules import record
from tests.support.table import cards
from vision.mat import Mat

PATHS = (
    "/",
    "/page/main.js",
    "/state",
    "/camera.jpg",
    "/history",
    "/record.txt",
    "/mat.pdf",
    "/picture/cat.png",
    "/moves",
    "/checks",
    "/pea.svg",
)
UNDO = {"do": "undo"}


def test_everything_is_served_under_a_strict_policy_and_never_stored(serve, tmp_path):
    served = serve()
    for path in PATHS:
        response = served.ask(path)
        assert (response.status, response.headers["Cache-Control"]) == (200, "no-store")
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy
    assert record.read(served.ask("/record.txt").body.decode()).end == served.table.game
    assert served.ask("/stickers.pdf").body.startswith(b"%PDF") and not any(tmp_path.iterdir())
    assert [served.ask(path).status for path in ("/record.txt?game=9", "/page/../server.py", "/picture/x.png")] == [
        404
    ] * 3


def test_on_the_home_network_every_request_needs_the_token(serve):
    served = serve("secret")
    for wrong in ({}, {"Cookie": "guisantes=secreT"}, {"Cookie": "guisantes=ñ"}):
        assert {served.ask(path, **wrong).status for path in (*PATHS, "/?t=", "/nothing")} == {403}
        assert served.ask("/wish", UNDO, **wrong).status == 403
    entry = served.ask("/?t=secret")
    assert (entry.status, entry.headers["Location"], "HttpOnly" in entry.headers["Set-Cookie"]) == (302, "/", True)
    assert served.ask("/photo", "", Content_Length="9000").status == 413  # a stranger's photo is not even taken in
    assert {served.ask(path, Cookie="guisantes=secret").status for path in PATHS} == {200}
    assert served.moves == []


@pytest.mark.parametrize("token", [None, "secret"])
def test_foreign_hosts_and_origins_are_refused(serve, token):
    served = serve(token)
    for header in (
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "evil.example@localhost"},
        {"Host": "203.0.113.5"},
        {"Host": "[:"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ):
        answers = (
            served.ask(*asked, **header, Cookie="guisantes=secret") for asked in (["/camera.jpg"], ["/wish", UNDO])
        )
        assert {answer.status for answer in answers} <= {400, 403}, header
    assert served.moves == []


def test_large_or_senseless_requests_change_nothing(serve):
    served = serve()
    assert served.ask("/wish", " " * 9000).status == 413
    assert served.ask("/photo", "", Content_Length="20000001").status == 413
    assert served.ask("/state", Cookie="x" * 9000).status == 431
    assert served.ask("/wish", UNDO, Content_Type="text/plain").status == 415
    for wish in (
        "{",
        "[" * 4000,
        [],
        {"do": "flip"},
        {"do": "undo", "basis": 1},
        {"do": "undo", "id": ["x"]},
        {"do": "enter", "face": "g7"},
        {"do": "count", "seat": 1, "count": "name", "number": 1},
        {"do": "count", "seat": True, "count": "mash", "number": 1},
        {"do": "trade", "seat": 2, "give": [0], "take": [[]]},
        {"do": "remove", "step": 999},
        {"do": "reopen", "number": 10**30},
        {"do": "prefer", "key": "phone", "value": True},
        {"do": "prefer", "key": "volume", "value": True},
        {"do": "prefer", "key": "language", "value": "../es"},
        {"do": "start", "names": ["Ana"], "robot": "evil"},
        {"do": "press", "button": ["ok"], "asked": 0},
        {"do": "start", "names": ["Ana"]},
        {"do": "start", "names": ["Ana", "\ud800"]},
        {"do": "fix", "seat": 9, "value": 1, "stack": "g"},
        {"do": "fix", "seat": 1, "value": 1, "stack": "x"},
    ):
        assert served.ask("/wish", wish).status == 400
    assert served.moves == []


def test_a_press_on_a_page_that_is_behind_confirms_nothing(serve):
    served = serve()
    asked = json.loads(served.ask("/state").body)["asked"]
    served.loop.send(Mat(cards("g4-01")))
    served.ask("/wish", {"do": "press", "button": "ok", "asked": asked})
    assert served.moves == []


def test_an_error_in_a_request_does_not_end_the_game(serve):
    served = serve()
    served.table.companion.store.history = lambda: 1 / 0
    assert (served.ask("/history").status, served.ask("/wish", UNDO).status, served.moves) == (500, 204, ["undo"])


def test_twenty_stuck_viewers_hold_up_neither_a_card_nor_a_press(serve):
    served = serve()
    with ExitStack() as stack:
        for n in range(20):
            viewer = stack.enter_context(socket.socket())
            viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            viewer.connect(("127.0.0.1", served.port))
            never_read = b"GET /camera.jpg HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100
            viewer.sendall(
                never_read if n % 2 else b"POST /wish HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
            )
        served.loop.send(Mat(cards("g6-09")))
        assert served.ask("/wish", UNDO).status == 204
        assert served.moves == ["end", "flip g6-09", "undo"]


def test_without_the_token_a_page_in_the_familys_language_takes_the_typed_code(serve, phone):
    served = serve("abcdefgh")
    served.loop.send(partial(prefer, language="es"))
    served.loop.ask(int)
    tab = phone(served.address)
    expect(tab.get_by_role("heading", name="Conectar un móvil")).to_be_visible()
    expect(tab.locator("html")).to_have_css("font-size", "18.4px")  # so the policy has let its style in
    for typed, shown in (("abcd efgx", "Ese código está mal"), ("Abcd efgh ", "Partidas jugadas")):
        tab.fill("input", typed)
        tab.keyboard.press("Enter")
        expect(tab.get_by_text(shown)).to_be_visible()
        if "mal" in shown:
            expect(tab.locator("input")).to_have_value(typed)
            expect(tab.get_by_text("Mantén pulsado")).to_be_visible()
    tab.goto(f"{served.address}?t=anoldone")  # a bookmark, while the cookie is good
    assert tab.url == served.address
    served.guard.token = "anewone"
    served.loop.send(undo)
    expect(tab.get_by_role("heading", name="Conectar un móvil")).to_be_visible()


def test_a_long_host_name_is_the_companions_own(serve, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "The-Kitchen-Raspberry-Pi.fritz.box")
    assert serve("secret").ask("/state?t=secret", Host="the-kitchen-raspberry-pi.local:8037").status == 200
