import json
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from device.files import filming
from tests.support.commands import refused
from vision.sources.files import film

COVER = json.dumps({"report": "guisantes", "format": 1, "state": {}})
TICK = '[0, "tick", null]\n'


def zipped(path, cover=COVER, notes=TICK, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        archive.writestr("report.json", cover)
        archive.writestr("notes.jsonl", notes)
    return path


def test_a_filmed_game_is_reported_and_replayed(guisantes, video, tmp_path, caplog):
    (settings := tmp_path / "settings").write_text("[camera]\ndevice = 'none'")
    played = json.loads(guisantes("play", "--camera", video, "--players", "Ana,Luis", "--data", tmp_path, "--json")[1])
    report, flags = tmp_path / "attachment", ("--data", tmp_path, "--config", settings)
    assert guisantes("report", report, *flags, "--remark", "Luis cried")[:2] == (0, "")
    played["players"][0]["name"], played["players"][1]["name"] = "Cat", "Rabbit"
    status, out, error = guisantes("replay", report, "--json")
    assert (status, json.loads(out), error) == (0, played, "")

    with ZipFile(report) as archive:
        cover, notes = json.loads(archive.read("report.json")), archive.read("notes.jsonl")
    assert (cover["remark"], f"guisantes {cover['version']}\n") == ("Rabbit cried", guisantes("--version")[1])
    assert cover["effort"]["frames_a_second"] == pytest.approx(10, abs=1) and cover["effort"]["cpu_seconds"] > 0
    assert cover["camera"]["picture"] == [1280, 720] and any("disk" in line for line in cover["doctor"])
    assert not caplog.text and guisantes("replay", zipped(report, notes=notes))[0] == 0
    assert "another state" in caplog.text
    assert refused(guisantes("report", report, *flags, "--game", 2), "no game 2")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"cover": "{}"}, "not a report"),
        ({"cover": "[" * 100_000}, "damaged"),
        ({"cover": COVER.replace("1", "2")}, "newer version"),
        ({"notes": TICK + "{"}, "note 2: cannot be played (JSON"),
        ({"notes": '[0, "press", {"button": 1, "colour": 2}]'}, "note 1: cannot be played"),
        ({"notes": '[0, "resumed", {"entries": 3}]'}, "no game to resume"),
        ({}, "holds no game"),
        ({"notes": 41_000_000}, "larger than any"),
        ({"notes": 5_000_000}, "longer notes"),
        ({"method": ZIP_BZIP2}, "packed in another way"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_a_report_that_is_foreign_edited_or_too_large(guisantes, tmp_path, parts, words):
    parts = {key: " " * value if key == "notes" and isinstance(value, int) else value for key, value in parts.items()}
    assert refused(guisantes("replay", zipped(tmp_path / "r.zip", **parts)), "r.zip", words)


def test_a_report_that_is_damaged_or_none(guisantes, tmp_path):
    whole = zipped(path := tmp_path / "r.zip", notes="".join(TICK.replace("0", str(n)) for n in range(99))).read_bytes()
    for data in (b"", whole[:-30], whole[:170] + b"\xff\xff" + whole[172:]):
        path.write_bytes(data)
        assert refused(guisantes("replay", path), "damaged")
    path.write_bytes(bytes(4_000_001))
    assert refused(guisantes("replay", path), "4 MB")
    assert refused(guisantes("replay", tmp_path / "none.zip"), "No such file")


def test_a_film_plays_back_to_the_same_game_and_stops_at_its_limit(guisantes, video, tmp_path, monkeypatch, caplog):
    play, out = ("play", "--players", 2, "--json", "--camera"), tmp_path / "50%d of it"
    first = guisantes(*play, video, "--film", out)
    assert json.loads(first[1])["centre"] < 123 and guisantes(*play, out) == first
    assert refused(guisantes(*play, out, "--film", out), "being played")
    times = [frame.time for frame in film(out)]
    assert times == pytest.approx([frame.time for frame in film(video)])

    monkeypatch.setattr(filming, "MOST_BYTES", limit := out.stat().st_size // 2)
    assert guisantes(*play, video, "--film", out)[1] == first[1] and "filming stops" in caplog.text
    assert out.stat().st_size <= limit and 0.3 < len(list(film(out))) / len(times) < 0.6
