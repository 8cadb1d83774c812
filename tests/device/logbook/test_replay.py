"""A report plays to the same game, whatever was pressed, entered or switched off."""

import json
import random
from zipfile import ZipFile

import pytest

from device.dialogue.inputs import Press, Surroundings
from device.logbook.report_reading import replay_report
from device.saves import logbooks
from rules.cards import PRINTED_DECK, numbered
from rules.moves import Swap
from tests.support.commands import ROOT
from tests.support.families.family import Family
from tests.support.logbooks import Evening
from tests.support.table import cards
from vision.mat import Mat, Sight

NAMES = ["Ana María", "Wilhelmina", "小明"]
COMMANDS = [
    ("undo", {}),
    ("redo", {}),
    ("end", {}),
    ("enter", {"face": "g2"}),
    ("fix", {"seat": 1, "value": 3, "stack": "gg"}),
    ("rename", {"seat": 2, "name": "Luis"}),
    ("rename", {"seat": 2, "name": "Wilhelmina"}),
    ("prefer", {"key": "always_confirm", "value": True}),
    ("prefer", {"key": "always_confirm", "value": False}),
]


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path).do("new_game", names=NAMES, deck=40).send(Mat()).wait(2)
    yield evening
    evening.store.close()


def turn(evening, text):
    for count in range(len(laid := cards(text))):
        evening.send(Mat(laid[: count + 1])).wait(0.8)
    return evening.send(Mat()).wait(3)


def two_turns(evening):
    return turn(turn(evening, "g1-01 g3-01 mash-01 g5-01"), "g4-01 g2-01 mash-02 g6-01")


@pytest.mark.parametrize("report", sorted((ROOT / "tests").rglob("*.zip")), ids=lambda path: path.name)
def test_each_report_under_tests_ends_in_the_state_on_its_cover(report):
    assert replay_report(report).same


def test_any_evening_of_cards_presses_requests_and_restarts(evening):
    rng, deck, mat = random.Random(0), numbered(PRINTED_DECK), ()
    for _ in range(350):
        roll = rng.random()
        if roll < 0.25:
            evening.send(Press(rng.choice(("left", "right", "ok", "ok", "back")), held=rng.random() < 0.3))
        elif roll < 0.85:
            pool = rng.choice((deck, list(evening.flow.timeline.now.position.holders) or deck))
            evening.send(Mat(mat := tuple(dict.fromkeys((*mat, rng.choice(pool)))) if roll < 0.7 else ()))
        elif roll < 0.97:
            do, details = rng.choice(COMMANDS)
            evening.do(do, **details)
        elif roll < 0.99:
            evening.restart()
        else:
            evening.do("start", names=NAMES[:2], robot=rng.choice((None, "clever")))
        evening.wait(rng.choices((0.2, 1.1, 7), (5, 5, 1))[0])
    games = range(max(1, evening.store.last_game - 9), evening.store.last_game + 1)
    assert [game for game in games if not evening.replays_alike(game)] == []
    assert sum(len(evening.store.load(game).timeline.steps) for game in games) > 60


@pytest.mark.parametrize("seed", range(2))
def test_an_open_table_that_is_corrected_and_restarted(tmp_path, seed):
    def meddling(flow):
        if flow.game.centre <= 14 and evening.store.number == 1 and not done:
            done.append(evening.do("fix", seat=1, value=2, stack="gr").restart())

    evening, done = Evening(tmp_path, "table"), []
    assert evening.watch(Family("mixed", seed, deck=24), meddling).replays_alike()
    assert done and len(evening.flow.timeline.moves()) > 20


def test_a_swap_that_only_the_clock_makes_also_across_a_restart(evening):
    two_turns(evening).send(Mat(cards("g4-01 g1-01 g3-01"))).wait(2).send(Mat()).wait(1)
    assert evening.flow.offer
    evening.restart().send(Mat()).wait(20, tick=0.03)
    assert isinstance(evening.flow.timeline.now.move, Swap) and evening.replays_alike()


def test_a_rematch_that_is_begun_by_laying_cards_and_a_game_that_is_reopened(evening):
    two_turns(evening).do("finish").send(Mat(cards("r1-01"))).wait(70)
    for count in range(2, 6):
        evening.send(Mat(cards("r1-01 g1-02 g2-02 g3-02 g4-02")[:count])).wait(1)
    assert (evening.store.number, len(evening.flow.flips)) == (2, 4)
    turn(evening.do("reopen", number=1).wait(1).do("undo").send(Mat()).wait(2), "g1-03 g2-03 g3-03 g4-03")
    assert evening.store.number == 1 and evening.replays_alike(1) and evening.replays_alike(2)


@pytest.mark.parametrize("harm", ["cut", "hole", "gone"])
def test_the_saved_game_stands_in_for_notes_that_a_power_cut_lost(evening, harm):
    for text in ("g1-01 g3-01 mash-01 g5-01", "g4-01 g2-01 mash-02 g6-01", "g1-02 g2-02 g3-02 g4-02"):
        turn(evening, text).store.logbooks.read(1)  # which ends a batch
    evening.store.close()
    half = len(whole := (path := evening.folder / "logbooks" / "1.log").read_bytes()) // 2
    path.write_bytes({"cut": whole[:half], "hole": whole[:half] + bytes(30) + whole[half + 30 :], "gone": b""}[harm])
    turn(evening.switch_on().send(Mat()).wait(3), "r1-01 r2-01 r3-01 r4-01")
    again = replay_report(evening.report())
    assert (again.same, again.stand_ins, again.timeline.now.game.centre) == (True, 1, 24)


def test_a_disk_that_is_full_for_a_while_loses_no_note(evening, full_disk):
    with full_disk(100):
        two_turns(evening).store.logbooks.read(1)
    assert turn(evening, "g1-02 g2-02 g3-02 g4-02").restart().replays_alike()


def test_a_logbook_that_cannot_be_written_harms_no_game(tmp_path):
    (tmp_path / "logbooks").write_text("in the way")
    evening = two_turns(Evening(tmp_path).do("new_game", names=NAMES).send(Mat()).wait(2)).restart()
    assert evening.flow.game.centre == 115 and replay_report(evening.report()).same
    evening.store.close()


def test_only_ten_games_are_kept_and_none_beyond_its_limit(evening, monkeypatch):
    monkeypatch.setattr(logbooks, "MOST_BYTES", 1500)
    for _ in range(12):
        evening.do("rematch")
    for _ in range(30):
        evening.do("enter", face="mash").wait(1).store.logbooks.read(13)
    sizes = {int(path.stem): path.stat().st_size for path in (evening.folder / "logbooks").iterdir()}
    assert sorted(sizes) == list(range(4, 14)) and 1000 < sizes[13] <= 1500
    assert replay_report(evening.report()).same


def test_a_table_at_rest_adds_no_notes(evening):
    count = len(evening.wait(700, tick=3).store.logbooks.read(1))
    assert len(evening.wait(600, tick=3).store.logbooks.read(1)) == count


def test_a_report_gives_away_no_name_token_address_or_picture(evening):
    evening.store.remember(token="k3y5ecretk3y5ecret")
    sight = Sight(thumbnail=b"PIXELS" * 384)
    evening.send(Surroundings(sight=sight, link="http://192.168.1.7:8037/?t=k3y5ecretk3y5ecret"))
    two_turns(evening).do("prefer", key="help:wilhelmina", value="sums").do("rename", seat=3, name="Iñaki")
    evening.store.logbooks.read(1)
    evening.do("end").store.close()
    with (evening.folder / "logbooks" / "1.log").open("a") as logbook:  # so that a saved game is brought in too
        logbook.truncate(logbook.tell() - 5)
    remark = "ana's 3 went to WILHELMINA, said Iñaki; banana. k3y5ecretk3y5ecret, 192.168.1.7, me@example.org"
    with ZipFile(evening.switch_on().report(remark=remark, findings=["ok disk: /home/garcia/games"])) as report:
        cover, notes = report.read("report.json").decode(), report.read("notes.jsonl").decode()
    assert json.loads(cover)["remark"] == "Cat's 3 went to Rabbit, said Fish; banana. …, …, …"
    assert [player["name"] for player in json.loads(cover)["state"]["players"]] == ["Cat", "Rabbit", "Fish"]
    whole = (cover + notes + str(evening.store.logbooks.read(1))).lower()
    for secret in ("mar\\u00eda", "maría", "wilhelmina", "aki", "小明", "5c0f", "k3y5", "192.168", "pixels", "garcia"):
        assert secret not in whole
