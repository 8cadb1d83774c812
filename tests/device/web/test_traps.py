"""Phones that reload, lock, drop out and are tapped twice, in a real browser."""

import re
import socket
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import expect

from device.app import health
from device.dialogue.inputs import Command
from device.dialogue.state import Mode
from device.web.onlookers import GONE_AFTER
from rules.cards import Face
from tests.support.browsers import key
from tests.support.table import MIDGAME, cards
from vision.mat import Mat

LOCK = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# An iPhone on plain HTTP: no wake lock, an audio session, and no speech until some has been asked for in a tap.
IPHONE = """
window.heard = [];
delete Navigator.prototype.wakeLock;
navigator.audioSession = { type: "auto" };
let allowed = false;
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text }) => (allowed ||= window.event?.type === "click") && heard.push(text);
"""


def later(served, seconds):
    """Move the companion's clock on, and let its loop go round."""
    served.loop._start -= seconds
    served.loop.ask(int)
    served.loop.ask(int)


@pytest.mark.parametrize(("view", "mode"), [("aim", Mode.AIM), ("deck", Mode.DECK)])
def test_counting_goes_on_when_the_phone_locks_or_drops_out(serve, phone, view, mode):
    served = serve()
    tab = phone(f"{served.address}#{view}")
    looking = tab.locator("#looking .verdict")
    expect(looking).to_be_visible()
    with tab.expect_response("**/wish"):
        tab.evaluate(LOCK, True)
    assert served.flow.mode is None
    with tab.expect_response("**/wish"):
        tab.evaluate(LOCK, False)
    assert served.flow.mode is mode
    tab.context.set_offline(True)
    expect(tab.locator("#offline")).to_be_visible()
    later(served, GONE_AFTER)
    served.loop.send(Mat(cards("g6-09")))
    assert (served.moves, served.flow.mode) == (["end", "flip g6-09"], None)


def test_aiming_lasts_while_any_phone_looks_and_a_flip_is_told_so(serve):
    served = serve()
    for name in "ab":
        served.wish("aim", phone=name)
    for _ in range(3):
        served.ask("/camera.jpg?phone=b")
        later(served, GONE_AFTER / 2)
    served.wish("stop_looking", phone="a")
    served.loop.send(Mat(cards("g6-09")))
    assert (served.flow.mode, served.state["headline"]) == (Mode.AIM, "Paused: no card counts")
    served.wish("play_on")
    assert served.flow.mode is None


def test_the_decks_count_outlasts_a_reload_other_steps_and_a_second_phone(serve, phone):
    served = serve(lines=None)
    tab = phone(f"{served.address}#first-deck")
    expect(tab.locator("#looking")).to_contain_text("0 cards")
    for shown in ("mash-01 r2-01 g1-01", ""):
        served.loop.send(Mat(cards(shown)))
    tab.reload()
    tab.get_by_role("link", name="Next").click()
    tab.get_by_role("textbox", name="Cat").fill("Inés")
    tab.go_back()
    other = phone(f"{served.address}#deck")
    for each in (tab, other):
        expect(each.locator("#looking")).to_contain_text("3 cards")
    assert list(served.state["census"]["counts"]) == [Face.G1, Face.R2, Face.MASH]
    other.get_by_role("button", name="Count from the start").click()
    expect(tab.locator("#looking")).to_contain_text("0 cards")
    tab.get_by_role("link", name="Next").click()
    tab.reload()
    expect(tab.get_by_role("textbox", name="Cat")).to_have_value("Inés")


def test_an_open_editor_outlasts_a_reload_and_a_typed_name_a_tap_elsewhere(serve, phone):
    served = serve()
    tab = phone(served.address)
    key(tab, "2-4").click()
    key(tab, "red").click()
    tab.reload()
    tab.click("#editor-save")
    key(tab, "1-name").click()
    tab.fill("#editor input", "luis")
    tab.click("#editor-save")
    expect(tab.locator("#editor-error")).to_have_text("Luis is taken")
    tab.fill("#editor input", "Anita")
    tab.locator("#editor").get_by_role("button", name="Hints").click()
    expect(tab.locator("#editor [aria-pressed=true]")).to_have_text("Hints")
    tab.fill("#editor input", "Anna")
    tab.locator("#editor").get_by_role("button", name="Mash").click()
    expect(tab.locator("#editor-title")).to_have_text("Anna· Mash")
    assert (served.moves, served.flow.preferences.help) == (["fix p2 stack 4 gr"], {"anita": "hints"})


def test_an_edit_shows_what_it_will_change_or_what_stands_in_its_way(serve, phone):
    served = serve(lines=MIDGAME + "swap p2 1+3 for 4")
    tab, moves = phone(served.address), served.ask("/moves").json

    def step(name, text):
        return next(move for move in moves if (move["name"], move["text"]) == (name, text))

    blocked = served.ask("/preview", {"do": "remove", "step": step("Luis", "Green 4")["step"]}).json
    assert "Ana, 1+3 = 4" in blocked["why"]
    tab.evaluate("(move) => import('/page/corrections.js').then((it) => it.editMove(move))", step("Eva", "Mash"))
    expect(tab.locator("#differences li")).to_have_text(["Eva10", "Cards in the centre107108"])
    key(tab, "seat-2").click()
    expect(tab.locator("#differences [title=Mega-peas]")).to_have_text(["0", "1"])  # more than was pointed at
    assert served.moves == []
    tab.get_by_role("button", name="Give this whole turn to").click()
    expect(key(tab, "2-mash")).to_have_text("1")


def test_the_end_waits_for_an_open_editor(serve, phone):
    served = serve(lines=MIDGAME + "fix p1 stack 5 ggg\nfix centre 0")
    tab = phone(served.address)
    tab.clock.install()
    tab.reload()
    with tab.expect_response("**/wish"):
        tab.click("#trade")
    for _ in range(12):
        later(served, 2)
        with tab.expect_response("**/wish"):
            tab.clock.run_for(2000)
    assert not served.flow.game.over
    tab.close()
    for _ in range(12):
        later(served, 5)
    assert served.flow.game.over


def test_a_double_tap_on_the_yellow_button_a_hint_and_a_held_pea(serve, phone):
    served = serve()
    tab = phone(served.address)
    tab.click("#hint")
    expect(tab.locator("#headline")).to_have_text("There is a useful move")
    key(tab, "no").click()
    tab.click("#bad-luck")
    key(tab, "seat-3").click()
    expect(tab.locator("#editor")).to_be_hidden()
    tab.dblclick("#agree")
    expect(tab.locator("#whose")).to_have_text("Luis's turn")
    tab.click("#undo")  # which is sent after any second tap
    expect(tab.locator("#whose")).to_have_text("Ana has flipped")
    assert (served.moves, tab.evaluate("document.querySelector('#trouble').hidden")) == (
        ["badluck p3", "end", "undo"],
        True,
    )


def test_no_to_a_total_asks_the_next_one_and_the_cards_to_add_are_marked(serve, phone):
    served = serve()
    served.wish("prefer", key="help:ana", value="sums")
    tab = phone(served.address)
    served.loop.send(Mat(cards("g1-01 g3-01 g4-01")))
    expect(tab.locator("#note")).to_have_text("1 + 3 = ?")
    expect(tab.locator(".to-add")).to_have_text(["1", "3"])
    total = int(re.search(r"\d+(?=\?)", tab.inner_text("#headline"))[0])
    key(tab, "no").click()
    expect(tab.locator("#headline")).to_contain_text(f"{total + 1}?")


@pytest.mark.parametrize(("width", "height", "players"), [(320, 568, "Ana, Luis"), (390, 700, "A, B, C, D, E")])
def test_with_no_camera_the_keys_stay_still_beside_every_row_and_undo(serve, phone, width, height, players):
    tab = phone(serve(lines="", players=players, camera=False).address, width, height)
    place = key(tab, "r1").bounding_box()
    for centre, face in enumerate(["bonus", "bonus", "g1", "g1", "thief", "g2", "r2", "g3", "mash", "g4", "g5"]):
        key(tab, face).click()
        expect(tab.locator("#centre")).to_have_text(str(122 - centre))
        assert key(tab, "r1").bounding_box() == place
    for part in (tab.locator("#undo"), *tab.locator(".player").all()):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_checks_say_what_to_do_in_the_language_just_chosen(serve, phone):
    served = serve(checks={"screen": lambda: health.unless("no screen answers")})
    served.loop.post(lambda now: served.table.companion.set_fault("camera", True, now))
    tab = phone(f"{served.address}#settings")
    expect(tab.locator("#findings li.bad")).to_contain_text(["both ends of the ribbon", "no screen answers"])
    expect(tab.locator("#faults")).to_contain_text("both ends of the ribbon")
    key(tab, "language-de").click()
    expect(tab.locator("#findings li.bad")).to_contain_text(["Flachbandkabels", "Prüfe die Kabel"])
    [off] = serve(camera=False).ask("/checks").json
    assert (off["text"], off["off"]) == ("The camera is switched off", True)


def test_an_iphone_speaks_and_stays_awake_after_a_reload_and_one_tap(serve, phone):
    served = serve()
    tab = phone(served.address, prepare=IPHONE)
    tab.click("#sound")
    tab.reload()
    expect(tab.locator("#tap-for-sound")).to_be_visible()
    tab.click("#headline")
    served.loop.send(Command("trade", {"seat": 3, "give": [], "take": [6]}))
    expect(key(tab, "1-6").locator(".green")).to_be_visible()
    assert any("steals a 6" in said for said in tab.evaluate("heard"))
    assert tab.evaluate("navigator.audioSession.type") == "playback"
    film = tab.locator("#awake")
    expect(film).to_have_js_property("paused", False)
    expect(film).to_have_js_property("videoWidth", 16)
    tab.get_by_role("link", name="Settings").click()
    expect(film).to_have_js_property("paused", True)


def test_a_phone_is_told_that_phones_were_turned_off(serve, phone):
    served = serve()
    tab = phone(served.address)
    with tab.expect_response(lambda response: "since" in response.url and response.status == 200):
        served.loop.ask(int)
        key(tab, "1-name").wait_for()
        served.loop.send(Command("prefer", {"key": "phone", "value": False}))
    tab.wait_for_function("() => import('/page/line.js').then((line) => line.state.phones_off)")
    served.stop()
    expect(tab.locator("#offline")).to_have_text("Phones have been turned off on the companion.")


def test_a_second_photo_is_left_unread_until_the_first_is_answered(serve):
    served, size = serve(), 15_000_000
    head = f"POST /photo HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n".encode()
    with ExitStack() as stack:
        first, second = (stack.enter_context(socket.create_connection(("127.0.0.1", served.port))) for _ in range(2))
        first.sendall(head + bytes(size - 1))
        second.setblocking(False)
        waiting = memoryview(head + bytes(size))
        for _ in range(100):  # each answer shows that the server has been round its sockets
            served.ask("/state")
            with suppress(BlockingIOError):
                waiting = waiting[second.send(waiting) :]
        assert len(waiting) > size / 3
        first.sendall(b"x")
        second.setblocking(True)
        second.sendall(waiting)
        assert [each.recv(12) for each in (first, second)] == [b"HTTP/1.1 422"] * 2
