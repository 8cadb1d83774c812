import json

import pytest

from tests.support.commands import ROOT

RECORD = "players Inés, “Tom, Jr”\nflip g1 g2 r2 mash\n"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_replay_reads_any_encoding(guisantes, tmp_path, caplog, encoding):
    (tmp_path / "game").write_bytes(RECORD.replace("\n", "\r").encode(encoding))
    state = json.loads(guisantes("replay", tmp_path / "game", "--json")[1])
    assert [(player["name"], player["row"][1]) for player in state["players"]] == [("Inés", "gr"), ("Tom, Jr", "")]
    assert ("Windows-1252" in caplog.text) == (encoding == "cp1252")


def test_replay_shows_a_person_the_rows_and_starts_without_opencv(spawn):
    out, _ = spawn("replay", "-", prelude="import sys; sys.modules['cv2'] = None").communicate(RECORD)
    assert out.splitlines()[1].split() == ["p1", "Inés", "g", "gr", "-", "-", "-", "-", "0", "1", "0", "0", "0"]


def test_the_hint_is_a_legal_series(guisantes, tmp_path):
    seed = ROOT / "seeds" / "first-turns.txt"
    moves = json.loads(guisantes("hint", seed, "--json")[1])["moves"]
    (tmp_path / "game").write_text(seed.read_text() + "\n".join(moves))
    assert json.loads(guisantes("replay", tmp_path / "game", "--json")[1])["players"][0]["mega_peas"] == 1


def test_the_manuals_record_is_legal(guisantes, tmp_path):
    (tmp_path / "game").write_text((ROOT / "docs" / "formats.md").read_text().split("```text\n")[1].split("```")[0])
    assert json.loads(guisantes("replay", tmp_path / "game", "--json")[1])["players"][2]["name"] == "E, #3"
