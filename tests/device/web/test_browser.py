"""The page of a real game, in real browsers."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from device.dialogue.actions import doing, prefer
from device.dialogue.menus.setup import starting
from device.dialogue.state import Mode
from rules import record
from rules.cards import green
from rules.moves import End, FixPlayer, FixStack, FixTable, Steal
from tests.support.browsers import firefox, key
from tests.support.mat_camera import Conditions, Laid, PretendCamera, Scene
from tests.support.table import MIDGAME, cards
from vision.mat import Mat
from vision.sources.frame import frame_of

# What Safari 15.0 lacks, of the things that a page like this might use.
OLD_SAFARI = """
delete AbortSignal.timeout; delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
delete Array.prototype.at; delete Array.prototype.findLast; delete Object.hasOwn; delete window.structuredClone;
delete Crypto.prototype.randomUUID;
"""
# Controls under 44 pixels, and whatever sticks out of the window or out of its button.
MISFITS = """() => [...document.querySelectorAll("button, a, summary, input, h2, p")].filter((part) => {
  const box = part.getBoundingClientRect(), control = !part.matches("h2, p");
  if (!part.checkVisibility()) return false;
  const spills = part.matches("nav a, .button") && part.scrollWidth > part.clientWidth + 1;
  return spills || box.left < 0 || box.right > innerWidth || (control && Math.min(box.width, box.height) < 43.9);
}).map((part) => part.outerHTML.slice(0, 120))"""
LISTENING = """
window.heard = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.push(this.frequency.value); start.call(this, at); };
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{ lang: "en-US", name: "far" }, { lang: "en-GB", name: "own", localService: true }];
speechSynthesis.speak = ({ text, voice }) => heard.push(`${voice?.name}: ${text}`);
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) { heard.push(`${this.className}`); return animate.apply(this, how); };
"""


def lying(tab):
    return tab.locator("#editor-stack .card")


def test_two_phones_at_one_stack(serve, phone):
    served = serve()
    mine, yours = phone(served.address), phone(served.address)
    for tab, colour in ((mine, "green"), (yours, "red")):
        key(tab, "2-4").click()
        key(tab, colour).click()
    served.loop.send(doing(FixPlayer(3, "mash", 5)))  # play goes on, and spoils neither
    expect(key(yours, "3-mash")).to_have_text("5")
    yours.click("#editor-save")
    expect(key(mine, "2-4").locator(".red")).to_be_visible()
    mine.click("#editor-save")
    expect(mine.locator("#editor-error")).to_contain_text("has changed")
    expect(lying(mine)).to_have_class([re.compile("green"), re.compile("red")])
    key(mine, "green").click()
    mine.click("#editor-save")
    expect(key(yours, "2-4")).to_contain_text("3 cards")
    key(mine, "3-2").click()  # empty in this game and in the next
    key(mine, "red").click()
    served.loop.send(starting(["Tom", "Inés", "Bo"]))
    expect(key(mine, "3-name")).to_have_text("Bo")
    mine.click("#editor-save")
    expect(mine.locator("#editor-title")).to_have_text("Bo")
    assert served.moves == ["fix p3 mash 5", "fix p2 stack 4 gr", "fix p2 stack 4 grg"]


@pytest.mark.parametrize("arrives", [False, True], ids=["request-lost", "answer-lost"])
def test_a_failed_change_stays_on_the_screen_and_acts_once(serve, phone, arrives):
    served = serve()
    tab = phone(served.address)

    def cut_once():
        tab.route("**/wish", lambda route: (arrives and route.fetch(), route.abort()), times=1)

    key(tab, "3-mash").click()
    tab.get_by_role("button", name="One more").click()
    cut_once()
    tab.click("#editor-save")
    expect(tab.locator("#editor-error")).to_have_text("This did not reach the companion.")
    tab.click("#editor-save")
    expect(tab.locator("#editor")).to_be_hidden()
    tab.click("#enter summary")
    cut_once()
    key(tab, "g5").click()
    expect(tab.locator("#trouble-text")).to_have_text("Green 5: This did not reach the companion.")
    tab.click("#retry")
    expect(tab.locator("#trouble")).to_be_hidden()
    assert served.moves == ["fix p3 mash 2", "end", "flip g5"]


def test_quick_taps_all_count_in_their_order(serve, phone):
    served = serve(lines="", camera=False)
    tab = phone(served.address)
    key(tab, "g1").wait_for()
    tab.evaluate("['g1', 'r2', 'r2', 'mash', 'g6'].forEach((it) => document.querySelector(`[data-key=${it}]`).click())")
    expect(tab.locator("#whose")).to_have_text("Luis's turn")
    key(tab, "end").dblclick()  # but this ends one turn only
    expect(tab.locator("#whose")).to_have_text("Eva's turn")
    assert served.moves == [
        *(f"flip {face}" for face in ("g1", "r2", "r2", "mash")),
        "end",
        "flip g6",
        "fix flips_due 0",
        "end",
    ]


def test_names_the_turn_a_swap_and_the_list_of_moves_by_touch(serve, phone):
    served, name = serve(), '<img src=x onerror="alert(1)">, #1'
    tab = phone(served.address)
    tab.click("#trade")
    for card in ("1-1-0", "3-6-0", "1-3-0", "2-4-0"):  # Eva's is let go when Luis's is tapped
        key(tab, card).click()
    tab.click("#editor-save")
    expect(tab.locator("#moves li").first).to_have_text("Ana1+3 = 4")
    tab.locator("#moves button").first.click()
    key(tab, "correct-move").click()
    tab.get_by_role("button", name="Remove this move").click()
    expect(tab.locator("#moves li").first).to_contain_text("AnaGreen 2")
    tab.click("#whose")
    tab.locator("#editor").get_by_role("button", name="Eva").click()
    expect(tab.locator(".player[aria-current=true] h2")).to_have_text("Eva")
    key(tab, "3-name").click()
    tab.fill("#editor input", name)
    tab.keyboard.press("Enter")
    expect(tab.locator(".player[aria-current=true] h2")).to_have_text(name)
    with tab.expect_download() as download:
        tab.click("#record")
    assert record.read(download.value.path().read_text()).end == served.flow.game
    assert tab.locator("img:not(.view)").count() == 0


def test_a_new_game_asks_first_and_starts_once(serve, phone):
    served = serve()
    tab = phone(f"{served.address}#new", reduced_motion="no-preference")
    names = tab.locator("#names input:visible")
    names.first.fill("Tom")
    tab.keyboard.press("Enter")
    expect(names.nth(1)).to_be_focused()
    tab.dblclick("#start")
    expect(tab.locator("#editor-title")).to_have_text("Leave the game that is being played?")
    assert served.state["basis"]["game"] == 1
    tab.evaluate("[1, 2].forEach(() => document.getElementById('editor-save').click())")
    expect(key(tab, "1-name")).to_have_text("Tom")
    tab.click("#new-game")
    key(tab, "robot-easy").click()
    tab.evaluate("[1, 2].forEach(() => document.getElementById('start').click())")
    expect(key(tab, "3-name")).to_have_text("Robot")
    assert served.state["basis"]["game"] == 3


def test_past_games_follow_the_game_and_reopen(serve, phone):
    served = serve()
    tab = phone(f"{served.address}#history")
    expect(tab.locator("#wins li").first).to_have_text("Ana0 wins")
    served.loop.send(doing(FixTable("centre", 0), End()))
    expect(tab.locator("#wins li").first).to_have_text("Ana1 win")
    served.loop.send(starting(["Tom", "Inés"]))
    key(tab, "reopen-1").click()
    tab.click("#editor-save")
    expect(tab.locator(".player.won h2")).to_have_text("Ana")


def test_the_first_evening_aims_with_the_live_picture_prints_and_checks_the_deck(serve, phone):
    served, camera = serve(lines=None), PretendCamera(Conditions())
    tab = phone(served.address, locale="en-US", timezone_id="America/Chicago")
    assert not served.state["game"] and tab.locator("#record").is_hidden()

    def show(text, start):
        scene = Scene(tuple(Laid(card, 400 + 250 * n, 360) for n, card in enumerate(cards(text))))
        for n in range(12):
            served.feed.look(frame_of(start + n / 10, camera.shoot(scene)))

    green_frames = """(picture) => {
      const pen = new OffscreenCanvas(640, 360).getContext("2d");
      pen.drawImage(picture, 0, 0);
      const { data } = pen.getImageData(0, 0, 640, 360);
      return picture.naturalWidth && data.filter((_, n) => n % 4 == 1 && data[n] > data[n - 1] + 80).length;
    }"""
    tab.get_by_role("link", name="Begin").click()
    key(tab, "labels-true").click()  # printing comes first, since aiming needs stickers
    expect(tab.get_by_role("link", name="PDF: Stickers")).to_have_attribute(
        "href", "/stickers.pdf?paper=letter&labels=5160"
    )
    tab.get_by_role("link", name="Next").click()
    show("", 1)
    expect(tab.locator("#looking")).to_contain_text("Lay out some cards")
    show("g1-01 g2-01", 3)
    expect(tab.locator("#looking")).to_contain_text("Good!")
    assert any(
        tab.wait_for_event("requestfinished") and tab.locator("#stage .view").evaluate(green_frames) > 300
        for _ in range(50)
    )
    tab.get_by_role("link", name="Next").click()
    expect(tab.locator("#looking")).to_contain_text("2 cards")
    assert served.flow.mode is Mode.DECK
    show("mash-01 r2-01 g1-01", 5)
    expect(tab.locator("#looking")).to_contain_text("4 cards")
    tab.click("#keep-deck")
    expect(tab.locator("#editor-title")).to_have_text("A deck of 4 from now on?")
    tab.click("#editor-save")
    tab.click("#start")
    expect(tab.locator("#centre")).to_have_text("4")
    assert (served.flow.mode, served.moves) == (None, [])
    tab.get_by_role("link", name="Settings").click()
    tab.get_by_label("Cards in the deck").fill("120")
    tab.keyboard.press("Tab")
    tab.click("#editor-save")
    tab.get_by_role("switch", name="Child lock").click()
    expect(tab.get_by_role("switch", name="Child lock")).not_to_be_checked()
    assert (served.flow.preferences.deck, served.flow.preferences.child_lock) == (120, False)


@pytest.mark.parametrize(("locale", "zone"), [("es-ES", "America/Chicago"), ("en-US", "Europe/Madrid")])
def test_a4_is_guessed_elsewhere(serve, phone, locale, zone):
    tab = phone(f"{serve().address}#print", locale=locale, timezone_id=zone)
    expect(tab.get_by_role("link", name="PDF: Mat")).to_have_attribute("href", "/mat.pdf?paper=a4")


def test_cards_fly_a_mega_pea_is_cheered_and_the_phone_sounds_and_speaks(serve, phone):
    served = serve(lines=f"{MIDGAME}fix p1 stack 4 g\nfix p1 stack 5 g")
    tab = phone(served.address, prepare=LISTENING, reduced_motion="no-preference")
    tab.click("#sound")
    served.loop.send(doing(Steal(3, green(6))))
    expect(tab.locator("#headline")).to_contain_text("Mega-pea for Ana!")
    heard = tab.evaluate("heard")
    assert {"flying", "cheer", "confetti", "own: Ana steals a 6 from Eva", 554} <= set(heard)
    assert any(str(said).startswith("own: Mega-pea for Ana!") for said in heard)


def test_everything_fits_a_small_phone(serve, phone):
    lines = f"{MIDGAME}fix p2 stack 6 {'g' * 20}r{'g' * 9}\nfix p1 turns_to_miss 12"
    served = serve(
        players=f"{'W' * 60}, محمد, Eva, Bo, Maximiliane",
        lines=lines.replace("end\nflip g3-02", "fix turn 1\nfix flips_due 4\nflip g3-02"),
    )
    served.loop.send(partial(prefer, language="de"))  # whose words are longest
    tab = phone(served.address, 320, 568)
    name, score = (key(tab, f"2-{part}").bounding_box() for part in ("name", "mega_peas"))
    assert name["x"] < score["x"]
    tab.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
    for opener in ("2-6", "1-name", "1-mash", "turn"):
        key(tab, opener).click()
        assert tab.evaluate(MISFITS) == []
        tab.click("#editor-back")
    for view in ("history", "print", "settings", "new", "welcome", "first-aim", "first-deck"):
        tab.goto(f"{served.address}#{view}")
        expect(tab.locator("body")).to_have_attribute("data-view", view.removeprefix("first-"))
        assert (tab.evaluate(MISFITS), tab.evaluate("document.documentElement.scrollWidth")) == ([], 320)


def test_it_follows_the_table_covers_nothing_offline_and_reconnects(serve, phone):
    served = serve()
    tab = phone(served.address, 320, 568)
    expect(key(tab, "2-2")).to_have_accessible_name("Luis, 2: Green 2 (protected), Red 2 (protected)")
    served.loop.send(Mat(cards("g1-01 g3-01 g4-01")))
    expect(tab.locator("#note")).to_have_text("1+3 = 4")
    tab.mouse.wheel(0, 400)
    served.stop()
    expect(tab.locator("#offline")).to_contain_text("Looking for the companion…")
    banner, button = tab.locator("#offline").bounding_box(), tab.locator("#agree").bounding_box()
    assert 0 <= banner["y"] < banner["y"] + banner["height"] <= button["y"]
    serve(port=served.port, players="Inés, Tom", lines="flip mash")
    expect(tab.locator("#moves li")).to_have_text(["InésMash"])
    expect(tab.locator("#offline")).to_be_hidden()


def test_by_keyboard_alone(serve, phone):
    served = serve()
    tab = phone(served.address, 1400, 900)
    key(tab, "1-3").focus()
    for pressed in ("Enter", *["Tab"] * 4, "Enter", "Tab", "Enter"):  # open, past its two cards to a red, save
        tab.keyboard.press(pressed)
    expect(key(tab, "1-3").locator(".red")).to_be_visible()
    expect(key(tab, "1-3")).to_be_focused()
    assert served.moves == ["fix p1 stack 3 ggr"]


def test_without_what_safari_15_lacks(serve, phone):
    served = serve()
    tab = phone(served.address, prepare=OLD_SAFARI)
    key(tab, "2-4").click()
    key(tab, "red").click()
    tab.click("#editor-save")
    expect(tab.locator("#editor")).to_be_hidden()
    assert served.moves == ["fix p2 stack 4 gr"]
    styles = b"".join(served.ask(f"/page/{name}.css").body for name in ("style", "table")).decode()
    assert not re.search(r":has\(|@container|\dcq[whi]|\d[dsl]vh|color-mix|&", styles)


def test_in_firefox(serve, program, tmp_path):
    served = serve("secret")
    with firefox(program("firefox-esr"), tmp_path / "profile") as browser:
        browser.open(f"{served.address}?t=secret", 390, 780)
        for control in ('[data-key="2-4"]', "[data-key=red]", "#editor-save"):
            browser.tap(control)
        browser.once("!document.getElementById('editor').open")
        for control in ("#enter summary", "[data-key=thief]", "#camera summary"):
            browser.tap(control)
        served.loop.send(doing(FixStack(3, 2, "ggg")))
        browser.once("document.querySelector('[data-key=\"3-2\"] small')?.textContent == '3 cards'")
        assert browser.once("document.getElementById('view').naturalWidth")["value"] == 640
        assert browser.once(f"JSON.stringify(({MISFITS})())")["value"] == "[]"
    assert served.moves == ["fix p2 stack 4 gr", "end", "flip thief", "fix p3 stack 2 ggg"]
