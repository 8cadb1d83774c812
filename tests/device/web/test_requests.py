"""What the page may ask of the companion, over HTTP."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pypdfium2
import pytest

from device.dialogue.actions import doing, prefer
from device.dialogue.foreground import SLEEP_AFTER
from device.dialogue.menus.setup import starting
from device.dialogue.screen import say
from device.errors import DeviceFault
from rules import record
from rules.moves import FixStack
from rules.state import unnamed
from tests.support.table import MIDGAME, cards
from vision.mat import Mat

FIX = {"seat": 2, "value": 4, "stack": "gg"}


@pytest.mark.parametrize("meanwhile", [doing(FixStack(2, 4, "r")), starting(["Tom", "Inés"])], ids=["move", "game"])
def test_a_stale_request_is_refused_with_the_new_state(serve, meanwhile):
    served = serve()
    basis = served.state["basis"]
    served.loop.send(meanwhile)
    before = served.flow.timeline
    for do, details in (("fix", FIX), ("undo", {}), ("start", {"names": ["", ""]}), ("press", {"button": "ok"})):
        answer = served.wish(do, basis=basis, **details)
        assert (answer.status, answer.json["state"]["basis"]) == (409, served.state["basis"])
        assert "has changed" in answer.json["why"]
    assert served.flow.timeline is before


def test_a_fresh_game_is_not_taken_for_the_last_fresh_game(serve):
    served = serve(lines="")
    basis = served.state["basis"]
    served.wish("start", names=["Ana", "Luis", "Eva"])
    assert served.wish("enter", basis=basis, face="g1").status == 409


def test_a_repeated_request_acts_once_and_of_two_at_once_one_is_refused(serve):
    served = serve()
    basis = served.state["basis"]
    with ThreadPoolExecutor() as phones:
        repeats = list(phones.map(lambda _: served.wish("undo", basis=basis, id="once").status, range(4)))
        basis = served.state["basis"]
        rivals = list(phones.map(lambda name: served.wish("enter", basis=basis, id=name, face="g6").status, "ab"))
    assert (repeats, sorted(rivals), served.moves) == ([200] * 4, [200, 409], ["undo", "flip g6"])


def test_a_change_to_what_is_so_already_keeps_redo(serve):
    served = serve()
    served.wish("undo")
    for do, details in (
        ("fix", FIX | {"stack": "g"}),
        ("count", {"seat": 1, "count": "mash", "number": 2}),
        ("count", {"count": "flips_due", "number": 1}),
        ("turn", {"seat": 1}),
        ("rename", {"seat": 2, "name": " Luis "}),
    ):
        assert served.wish(do, **details).status == 200
    assert (served.moves, served.state["redo"]) == (["undo"], True)


@pytest.mark.parametrize(
    ("do", "details", "lines"),
    [
        ("enter", {"face": "r5"}, ["end", "flip r5"]),
        ("count", {"seat": 3, "count": "mega_peas", "number": 2}, ["fix p3 mega_peas 2"]),
        ("count", {"count": "centre", "number": 9}, ["fix centre 9"]),
        ("turn", {"seat": 2}, ["end"]),
        ("turn", {"seat": 3}, ["end", "fix turn 3"]),
        ("trade", {"seat": 2, "give": [1, 3], "take": [4]}, ["swap p2 1+3 for 4"]),
        ("trade", {"seat": 3, "give": [], "take": [6]}, ["steal p3 6"]),
        ("badluck", {"seat": 3}, ["badluck p3"]),
        ("leave", {"seat": 3}, ["leave p3"]),
        ("finish", {}, ["fix centre 0", "end"]),
    ],
)
def test_each_change_is_moves_that_one_undo_takes_back(serve, do, details, lines):
    served = serve()
    before = served.flow.game
    assert (served.wish(do, **details).status, served.moves) == (200, lines)
    served.wish("undo")
    assert served.flow.game == before


def test_what_the_rules_refuse_is_explained_to_the_phone_alone(serve):
    served = serve()
    answers = [
        served.wish("trade", seat=2, give=[2], take=[2]),
        served.wish("trade", seat=2, give=[1], take=[4]),
        served.wish("count", seat=1, count="mash", number=1000),
        served.wish("rename", seat=2, name="\u200b"),
        served.wish("rename", seat=2, name="eva"),
    ]
    assert [(answer.status, answer.json["why"]) for answer in answers] == [
        (422, "That 2 is protected"),
        (422, "The sums differ"),
        (422, "The rules do not allow that now"),
        (422, "Name 2 cannot be used: choose another"),
        (422, "Eva is taken"),
    ]
    assert (served.moves, served.flow.announcements) == ([], ())


def test_the_moves_say_who_and_what_and_can_be_removed_or_given_away(serve):
    served = serve()
    mash = next(move for move in served.ask("/moves").json if (move["name"], move["text"]) == ("Eva", "Mash"))
    served.wish("remove", step=mash["step"])
    assert [player.mash for player in served.flow.game.players] == [2, 0, 0]
    served.wish("give", step=served.state["moves"][0]["step"], seat=2)
    assert [player.mash for player in served.flow.game.players] == [0, 2, 0]
    served.wish("fix", **FIX | {"seat": 1})
    served.wish("leave", seat=3)
    left, fixed = served.state["moves"][:2]
    assert (left["name"], fixed["name"], "left" in left["text"], "4" in fixed["text"]) == ("Eva", "Ana", True, True)


def test_a_swap_made_by_silence_is_marked_as_assumed(serve):
    served = serve()
    served.loop.ask(lambda: served.table.lay("g1-01 g3-02 g4-01").wait(2).take().wait(12))
    assert [(move["text"], move["assumed"]) for move in served.state["moves"][:2]] == [
        ("1+3 = 4", True),
        ("Green 2", False),
    ]


def test_the_requests_of_the_first_release_still_work(serve):
    served = serve()
    first = served.ask("/state")
    keys = "language words game centre pixels headline note asked undo redo camera moves table"
    assert set(keys.split()) <= set(first.json)
    assert served.ask(f"/state?since={first.headers['X-Version']}").status == 204
    for wish in (
        {"do": "fix", **FIX},
        {"do": "undo"},
        {"do": "redo"},
        {"do": "press", "button": "back", "asked": None},  # skips "Redone"
        {"do": "press", "button": "ok", "asked": None},
        {"do": "start", "names": ["Tom", ""]},
    ):
        assert served.ask("/wish", wish | {"asked": served.state["asked"]}).status == 204
    assert served.moves == ["fix p2 stack 4 gg", "undo", "fix p2 stack 4 gg", "end"]
    assert [game["players"][0]["name"] for game in served.ask("/history").json["games"]] == ["Tom", "Ana"]


def test_the_scoreboard_stays_while_the_device_sleeps_and_a_press_counts(serve):
    served = serve()
    awake = served.state
    served.loop._start -= SLEEP_AFTER + 1
    served.loop.send(None)
    asleep = served.state
    assert served.table.screen.title is None and asleep["headline"] and int(asleep["pixels"], 16)
    assert asleep["game"] == awake["game"]
    served.wish("press", button="right")
    assert served.flow.dialogs


def test_settings_are_remembered(serve):
    served = serve()
    served.loop.post(partial(served.table.companion.set_surroundings, cameras=("pi", "Logitech C270")))
    chosen = {
        "language": "nl",
        "volume": 0,
        "view": "table",
        "camera": "Logitech C270",
        "child_lock": False,
        "deck": 99,
    }
    for key, value in chosen.items():
        assert served.wish("prefer", key=key, value=value).status == 200
    assert chosen.items() <= served.table.companion.store.memos.items()
    assert chosen.items() <= {each["key"]: each["value"] for each in served.state["settings"]}.items()


def test_the_doctors_findings(serve):
    def screen():
        raise DeviceFault("no screen answers")

    found = serve(checks={"disk": lambda: say("{n} MB free", n=9), "screen": screen}).ask("/checks").json
    assert [(each["part"], each["ok"], each["text"]) for each in found] == [
        ("Camera", True, "It reads 1 sticker just now"),
        ("Saved games", True, "9 MB free"),
        ("Screen", False, "no screen answers"),
    ]


def test_past_games_say_why_they_were_won_and_reopen(serve):
    served = serve(lines=f"{MIDGAME}fix centre 0\nend")
    served.wish("start", names=["Tom"], robot="clever")
    games = served.ask("/history").json["games"]
    assert [(game["over"], game["result"], game["why"]) for game in games] == [
        (False, "Not finished", "123 cards left"),
        (True, "Ana wins!", "More mash decides"),
    ]
    assert (len((some := served.ask("/history?most=1").json)["games"]), some["more"]) == (1, True)
    state = served.wish("reopen", number=1).json["state"]
    assert (state["basis"]["game"], state["game"]["winners"]) == (1, [1])


def test_a_record_names_unnamed_players_in_the_familys_language(serve):
    served = serve(players=", ".join(unnamed(2)), lines="flip mash")
    served.loop.send(partial(prefer, language="es"))
    served.loop.send(Mat(cards("g1-01")))
    served.loop.ask(int)
    read = record.read(served.ask("/record.txt").body.decode())
    assert ([player.name for player in read.start.players], len(read.moves)) == (["Gato", "Conejo"], 2)


@pytest.mark.parametrize(
    ("address", "paper", "pages"),
    [
        ("mat.pdf", (297, 210), 1),
        ("mat.pdf?paper=letter", (279, 216), 1),
        ("seats.pdf?paper=Letter&labels=5160", (216, 279), 1),
        ("deck.pdf?labels=5160&backs=1", (216, 279), 22),
        ("stickers.pdf?paper=letter&labels=5160", (216, 279), 6),
        ("stickers.pdf?size=small", (210, 297), 3),
        ("stickers.pdf?only=g3-07,mash-02&labels=L7160", (210, 297), 1),
    ],
)
def test_sheets_come_on_the_paper_that_is_asked_for(serve, address, paper, pages):
    pdf = pypdfium2.PdfDocument(serve().ask(f"/{address}").body)
    assert (tuple(round(side * 25.4 / 72) for side in pdf[0].get_size()), len(pdf)) == (paper, pages)


def test_an_unknown_paper_is_refused_with_the_choices(serve):
    served = serve()
    answers = [served.ask(f"/stickers.pdf?{query}") for query in ("paper=a5", "labels=x", "only=g3", "only=x")]
    assert ({answer.status for answer in answers}, answers[0].body) == ({400}, b"paper is a4 or letter")
