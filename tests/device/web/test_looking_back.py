"""The map, the instant replay, the recap and the report."""

import json
from contextlib import closing
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from device.app.loop import Loop
from device.dialogue.inputs import Press
from device.logbook.report_reading import replay_report
from device.table.open_table.chart import Chart
from device.web.guards import Guard
from device.web.maps import framed, seen_map
from device.web.routes import Extras, page
from device.web.server import Server
from rules.moves import Steal
from rules.state import new_game
from tests.support.browsers import key
from tests.support.families.family import Family
from tests.support.logbooks import Evening
from tests.support.table import cards
from vision.layout import Layout, Sticker
from vision.mat import Mat


def site(evening):
    loop = Loop(evening.companion)
    loop._start -= evening.now  # the clock goes on from the script's
    return loop, page(loop, None, Guard(), Extras())


def get(evening, path):
    return site(evening)[1].test_client().get(path, base_url="http://127.0.0.1")


def has_a_theft(flow):
    return any(isinstance(move, Steal) for move in flow.timeline.moves())


def test_a_theft_is_found_in_the_list_and_watched_and_reported_on_a_phone(phone, running, tmp_path):
    evening = Evening(tmp_path, "table").watch(Family("tidy", 4, players=3, deck=60), has_a_theft).wait(4)
    theft = next(move for move in evening.flow.timeline.moves() if isinstance(move, Steal))
    loop, app = site(evening)
    with running(loop), closing(Server(app, "127.0.0.1", 0)) as server, closing(evening.store):
        tab = phone(f"http://127.0.0.1:{server.port}/", 390, 780)
        expect(tab.locator("#map .a-card")).to_have_count(len(evening.flow.table.layout.stickers))
        expect(tab.locator("#map .chart")).to_be_in_viewport(ratio=1)
        expect(tab.locator("#map .a-name")).to_have_count(3)
        tab.locator("#moves").get_by_text("Theft").click()
        expect(tab.locator(".replay .why")).to_contain_text("had a thief")

        def nearest_name():
            def middle(part):
                box = part.bounding_box()
                return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

            stolen = middle(tab.locator(f'.replay [data-piece="{theft.card}"]'))
            return min(tab.locator(".replay .a-name").all(), key=lambda name: abs(middle(name) - stolen)).inner_text()

        expect(tab.locator(".replay .chart")).to_have_attribute("data-playing", "done")
        thief, _, _, _, _, victim = tab.locator(".replay p b").inner_text().split()
        assert thief in nearest_name() and victim == evening.flow.game.player(theft.seat).name

        tab.click("#editor-back")
        key(tab, "wrong").click()
        tab.fill("textarea", f"<b>{thief}</b> says no")
        with tab.expect_download() as download:
            key(tab, "save-report").click()
        assert replay_report(download.value.path()).same
        with ZipFile(download.value.path()) as report:
            assert json.loads(report.read("report.json"))["remark"] in {
                f"<b>{x}</b> says no" for x in ("Cat", "Rabbit", "Fish")
            }


@pytest.fixture
def at_the_mat(tmp_path):
    """Luis has swapped his 4 for Ana's 1 and 3 with a press, and has won a mega-pea and the game."""
    evening = Evening(tmp_path).do("new_game", names=["Ana", "Luis"]).send(Mat()).wait(2)
    for shown in ("g1-01 g3-01 mash-01 g5-01", "g4-01 g2-01 g4-02 g6-01"):
        evening.send(Mat(cards(shown))).wait(2).send(Mat()).wait(3)
    evening.send(Mat(cards("g4-02 g1-01 g3-01"))).wait(2).send(Press("ok")).send(Mat()).wait(3)
    yield evening.do("fix", seat=2, value=5, stack="g").do("finish")
    evening.store.close()


def test_a_past_game_at_the_mat_is_recapped_and_its_moves_are_explained(at_the_mat):
    evening = at_the_mat.do("rematch").restart()
    recap = get(evening, "/recap?game=1").json
    assert recap["decided"] == "Luis took the lead for good in turn 2 of 2."
    assert [len(player["peas"]) for player in recap["players"]] == [0, 1]

    films = {move["text"]: get(evening, f"/replay?game=1&step={move['step']}").json for move in recap["moves"]}
    assert films["Green 1"]["why"] == "The camera saw this card for the first time, in the turn of Ana."
    assert films["Stack 5 corrected"]["why"] == "Somebody entered this on the page."
    assert films["4 = 1+3"]["why"] == "The cards were laid on the mat, and somebody pressed OK."
    first, _, last = (
        {one["key"]: one for one in drawn["pieces"] if one.get("lit")} for drawn in films["4 = 1+3"]["maps"]
    )
    assert {first[key]["face"]: last[key]["y"] > first[key]["y"] for key in first} == {
        "g1": True,
        "g3": True,
        "g4": False,
    }


def test_without_its_logbook_a_move_is_still_shown(at_the_mat):
    at_the_mat.store.close()
    (at_the_mat.folder / "logbooks" / "1.log").write_bytes(b"PEA-SAVE garbled")
    film = get(at_the_mat.switch_on(), "/replay?step=1").json
    assert "no longer kept" in film["why"] and len(film["maps"]) == 3
    assert [get(at_the_mat, path).status_code for path in ("/replay?step=99", "/recap?game=7", "/map")] == [
        404,
        404,
        204,
    ]


def test_the_map_marks_what_is_covered_and_doubted_and_holds_every_name():
    one, two = cards("g1-01 r2-01")
    layout = Layout((Sticker(one, 20 + 50j, 1.5, angle=185), Sticker(two, 60 + 5j, 1.5)), hidden=frozenset([one]))
    chart = Chart(
        layout, ((1, (20 + 50j, 40 + 50j)), (2, (50 + 5j, 55 + 5j, 60 + 5j, 30 + 50j))), (90 + 30j,), frozenset([two])
    )
    drawn = framed([seen_map(chart, new_game(["Ana", "Luis"]), lambda seat: {})])
    pieces, (left, top, width, height) = {one["key"]: one for one in drawn["maps"][0]["pieces"]}, drawn["edges"]
    marks = [[pieces[str(card)][mark] for mark in ("covered", "doubted", "angle")] for card in (one, two)]
    assert marks == [[True, False, 5], [False, True, 0]] and "box" in pieces
    assert pieces["name-2"]["y"] < 5 and pieces["name-1"]["y"] > 50  # where they sit, despite a stray spot
    assert all(left < one["x"] < left + width and top < one["y"] < top + height for one in pieces.values())
