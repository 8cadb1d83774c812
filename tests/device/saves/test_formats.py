"""Each format's sample opens whole. The samples never change, and neither does what is expected of them."""

import json
import shutil

from device.preferences import Preferences
from device.table.mat.evidence import Arrived, Left, Made, Passed, Told
from device.table.mat.state import SavedMat, Waiting
from device.table.offer import Claim, Offer, SeatCard
from rules import record
from rules.moves import BadLuck, End
from tests.device.saves.restarting import restarted
from tests.support.table import MIDGAME, Table, cards

ONE, TWO = cards("g1-01 g2-01")
CLAIM = Offer(2, Claim((ONE,)), moved=(TWO,), needs_ok=True, doubts=1, unwon=True)
EVERY_KIND = (
    (Arrived(ONE, 1.5), Arrived(SeatCard(2), 1.5)),
    (Left((ONE, SeatCard(2)), 2.5), Told((BadLuck(2), End()), seat=1, at=3), Passed(4)),
    (Made(CLAIM, silent=True, at=6),),
)
WAITING = Waiting(CLAIM, since=7, pieces=frozenset({ONE}), brief=True)
CHOSEN = Preferences("de", 2, "row", 120, True, False, False, True, view="mat", camera="pi", phone=True)


def test_format_2_opens_whole(samples, tmp_path):
    shutil.copy(samples / "games-2.db", tmp_path / "games.db")
    table = Table(None, folder=tmp_path)
    first = table.companion.store.load(1)
    assert first.of_view == SavedMat({TWO}, EVERY_KIND, WAITING, (SeatCard(1),))
    assert (first.timeline.robot, len(first.timeline.undone), table.flow.preferences) == ("easy", 1, CHOSEN)
    assert table.game == record.read("players Inés, Luis, Eva\n" + MIDGAME).end
    assert table.wait(15).log == ["steal p2 g4-01"]  # the offer that was waiting


def test_format_1_opens_whole(samples, tmp_path, guisantes):
    shutil.copy(samples / "games-1.db", tmp_path / "games.db")
    assert guisantes("export", "--data", tmp_path)[1] == (samples / "record-1.txt").read_text()
    assert guisantes("export", "--data", tmp_path, "--game", 1)[1].startswith("format 1\nplayers Inés, Robot\ndeck 4")
    assert json.loads(guisantes("history", "--data", tmp_path, "--json")[1])["wins"][0] == {"name": "Inés", "wins": 1}
    table = Table(None, folder=tmp_path)
    assert table.game == record.read((samples / "record-1.txt").read_text()).end
    assert (table.flow.preferences.language, table.flow.preferences.deck) == ("nl", 120)
    assert (table.flow.table.lying, len(table.flow.timeline.undone)) == (set(cards("r5-01")), 1)
    assert table.flow.table.line[-1].holders[cards("g2-02")[0]].seats == (1,)
    assert table.companion.store.load(1).timeline.robot == "clever"


def test_a_file_of_format_1_is_unchanged_until_a_move_is_added_and_then_keeps_all_it_had(samples, tmp_path):
    def version():
        return int.from_bytes((tmp_path / "games.db").read_bytes()[60:64])

    shutil.copy(samples / "games-1.db", tmp_path / "games.db")
    table = Table(None, folder=tmp_path)
    first, steps = table.companion.store.load(1), table.flow.timeline.steps
    assert table.companion.store.flush() and version() == 1
    again = restarted(table.lay("g6-77"), tmp_path)
    assert (version(), again.game, again.companion.store.load(1)) == (3, table.game, first)
    assert again.flow.timeline.steps[: len(steps)] == steps != again.flow.timeline.steps


def test_a_damaged_file_of_format_1_is_recovered(samples, tmp_path, guisantes):
    (tmp_path / "games.db").write_bytes(bytes(100) + (samples / "games-1.db").read_bytes()[100:])
    assert guisantes("export", "--data", tmp_path)[1] == (samples / "record-1.txt").read_text()
