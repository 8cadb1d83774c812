"""The pretend table in a browser, through the real reader."""

import re

import pytest
from playwright.sync_api import expect

from device.cli.demo import pretend_page
from device.dialogue.actions import opening
from device.dialogue.menus.main import main_menu
from device.dialogue.presses import SEEN_AFTER
from rules.advice import robot_move
from rules.moves import Steal, Swap, points
from tests.support.browsers import key

SEED = 167  # its first eight cards allow a swap and a theft


def until(tab, loop, holds):
    """Until the companion is in some state, the camera has seen the table, and the page has heard of it."""
    for _ in range(1000):
        if loop.ask(lambda: holds(loop.companion.flow)):
            return expect(tab.locator("body")).to_have_attribute("data-busy", "false")
        tab.wait_for_event("requestfinished")
    pytest.fail(f"stuck at {loop.companion.moment.screen}")


def test_a_game_by_taps_with_a_swap_a_theft_and_an_undo(phone, running, tmp_path):
    with pretend_page(0, None, seed=SEED, deck=9) as (loop, address), running(loop):
        tab = phone(address, 360, 640)
        expect(tab.locator("#next")).to_have_text("Tap the pile to flip a card.")
        tab.click("#pile")
        expect(tab.locator("#left-in-pile")).to_have_text("8")
        tab.click("#undo")
        expect(tab.locator("#left-in-pile")).to_have_text("9")
        expect(tab.locator("#mat")).to_be_in_viewport(ratio=1)  # although the page has scrolled
        while not (flow := loop.companion.flow).game.over:
            move = None if flow.game.flips_due else robot_move(flow.game, "easy")
            if isinstance(move, Swap | Steal):
                give, take = (move.give, move.take) if isinstance(move, Swap) else ((), (move.card,))
                places = [
                    f"{seat}-{n}" for seat, side in ((flow.game.turn, give), (move.seat, take)) for n in points(side)
                ]
                for n, place in enumerate(places):
                    key(tab, f"{place}-more" if place in places[:n] else place).click()
                expect(tab.locator(".stack .chosen")).to_have_count(len(places))
                until(tab, loop, lambda now, move=move: now.offer and type(now.offer.move) is type(move))
                until(tab, loop, lambda now: now.now >= now.showing.since + SEEN_AFTER)  # an earlier OK is ignored
                tab.click("#agree")
            elif flow.game.centre:
                tab.click("#pile")
            until(tab, loop, lambda now, before=flow.timeline: now.timeline is not before)
        expect(tab.locator(".player.won")).to_have_count(len(flow.game.winners))
        expect(tab.locator("#headline")).to_have_text(re.compile("wins!|A tie!"))
        assert {Swap, Steal} <= set(map(type, flow.timeline.moves()))
    assert not (tmp_path / "family").exists()


def test_the_keys_work_after_a_click_switching_off_is_pretended_and_it_plays_by_itself(phone, running):
    with pretend_page(0, None, seed=SEED) as (loop, address), running(loop):
        tab = phone(address, 1400, 900)
        tab.click("#pile")
        until(tab, loop, lambda flow: flow.flips)
        loop.send(opening(main_menu, index=-1))
        expect(tab.locator("#headline")).to_have_text("New game")
        for pressed, headline in (
            ("ArrowLeft", "Switch off"),
            ("Enter", "Switch off?"),
            ("Enter", "This is only a demo"),
        ):
            tab.keyboard.press(pressed)
            expect(tab.locator("#headline")).to_have_text(headline)
        assert len(loop.companion.flow.flips) == 1
        tab.click("#auto")
        expect(tab.locator("#next")).to_contain_text("The children are playing")
        tab.click("#new-game")
        expect(tab.locator("#auto")).to_have_attribute("aria-pressed", "false")
        assert tab.request.post(f"{address}wish", data={"do": "auto", "on": True}).status == 204
        until(tab, loop, lambda flow: len(flow.flips) > 1)


def test_the_open_table_plays_itself(phone, running):
    with pretend_page(0, "es", seed=SEED, view="table") as (loop, address), running(loop):
        tab = phone(address)
        expect(tab.locator("#moves li").first).to_contain_text("Ana")
        expect(tab.locator("#map .a-card").first).to_be_in_viewport(ratio=1)
        expect(tab.locator("#map")).to_contain_text("juegan solos")
        assert tab.locator("#pile").is_hidden()
