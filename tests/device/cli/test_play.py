import json
from contextlib import closing

import cv2

from device.cli.arguments import parser
from device.cli.startup import run
from device.dialogue.inputs import Command
from device.saves.store import Store
from tests.support.commands import ROOT, refused
from tests.support.films import Film


def test_play_resumes_and_a_bad_video_starts_no_game(guisantes, video, tmp_path):
    data = ("--data", tmp_path, "--json")
    first = guisantes("play", "--camera", video, "--players", "Ana,Luis", "--series", "row", *data)[1]
    assert guisantes("play", "--camera", ROOT / "README.md", "--players", 5, *data)[0] == 2
    assert guisantes("play", "--camera", video, *data)[1] == first  # the same cards do not count again
    assert guisantes("history", "--data", tmp_path)[1].startswith("Game 1: Ana 0, Luis 0. Not finished.")


def test_deck_counts_by_face_and_new_games_have_that_size(guisantes, video, tmp_path):
    status, out, _ = guisantes("deck", "--camera", video, "--data", tmp_path)
    size = len(Film(2, 1, turns=1).rests)
    assert (status, out.splitlines()[0], "badly" in out) == (0, f"# {size} cards", False)
    (tmp_path / "list").write_text(out)
    assert guisantes("stickers", tmp_path / "out.pdf", "--deck", tmp_path / "list")[0] == 0
    guisantes("play", "--camera", video, "--players", 2, "--data", tmp_path)
    assert f"deck {size}\n" in guisantes("export", "--data", tmp_path)[1]


def test_a_camera_that_gives_a_phones_video(guisantes, samples, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 29.97, (320, 240))
    for _ in range(12):
        writer.write(cv2.imread(str(samples / "sticker-PEA1.png")))
    writer.release()
    assert json.loads(guisantes("play", "--camera", tmp_path / "a.mp4", "--players", 2, "--json")[1])["centre"] == 122


def test_a_video_that_breaks_off_leaves_the_saved_games_as_they_were(guisantes, video, tmp_path):
    guisantes("play", "--camera", video, "--players", "Ana,Luis", "--data", tmp_path)
    before = guisantes("export", "--data", tmp_path), guisantes("history", "--data", tmp_path)
    for share in (0.1, 0.7):  # before the first card, and after it
        (tmp_path / "cut.avi").write_bytes(video.read_bytes()[: int(video.stat().st_size * share)])
        assert refused(guisantes("play", "--camera", tmp_path / "cut.avi", "--players", 2, "--data", tmp_path), "off")
        assert (guisantes("export", "--data", tmp_path), guisantes("history", "--data", tmp_path)) == before


def test_a_log_on_a_full_disk_is_named_and_the_game_is_saved_all_the_same(guisantes, video, tmp_path):
    status, _, error = guisantes("play", "--camera", video, "--players", 2, "--log", "/dev/full", "--data", tmp_path)
    assert (status, error) == (1, "guisantes: /dev/full: cannot be written: No space left on device\n")
    assert guisantes("export", "--data", tmp_path)[1].count("flip") == len(Film(2, 1, turns=1).rests)


def test_a_disk_that_fills_leaves_whole_lines_and_no_half_pictures(spawn, video, tmp_path):
    files = ("--log", tmp_path / "log", "--screens", tmp_path / "screens")
    room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60))"
    process = spawn("play", "--camera", video, "--players", 2, *files, prelude=room, PYTHONDONTWRITEBYTECODE="1")
    assert process.wait() == 1
    assert json.loads((tmp_path / "log").read_text())["move"].startswith("flip")
    assert list((tmp_path / "screens").iterdir()) == []


def test_the_view_is_the_flags_then_the_devices_then_the_files(video, tmp_path):
    def view(*flags):
        flags = ("play", "--camera", video, "--config", tmp_path / "settings", "--data", tmp_path, *flags)
        return run(parser().parse_args(map(str, flags)), Command("wake"), resumes=True).preferences.view

    (tmp_path / "settings").write_text("view = 'Table'")
    assert (view("--view", "mat"), view()) == ("mat", "table")
    with closing(Store(tmp_path)) as store:
        store.remember(view="mat")
        store.flush()
    assert (view("--view", "table"), view()) == ("table", "mat")
