import json

import pytest

from rules.state import as_json
from tests.support.films import Film, Habits
from tests.support.mat_camera import Conditions
from tests.support.playing import TRIALS, film_of, outcome


@pytest.mark.parametrize(("players", "habits"), [(2, Habits(spoiler="glare")), (5, Habits(clutter=True))])
def test_a_whole_filmed_game_ends_right(players, habits):
    film = Film(players, seed=players, habits=habits)
    played = outcome(film, Conditions(noise=4, tilt=0.08))
    assert (film.game.over, played.right, len(played.delays), played.false_alarms) == (True, True, 123, 0)
    assert played.within(0.3) >= 0.95  # by the film's clock


@pytest.mark.parametrize("trial", list(TRIALS)[1:])
def test_hard_conditions_make_no_false_move(trial):
    assert outcome(*film_of(trial, 3, 7, turns=4)).right


def test_a_webcams_film_is_logged_saved_and_exported(guisantes, tmp_path):
    film, video, presses = Film(2, 3, turns=3), tmp_path / "a %d film\udcff.avi", tmp_path / "presses"
    film.write(tmp_path / "film.avi", presses, Conditions())
    (tmp_path / "film.avi").rename(video)
    flags = ("--log", tmp_path / "log", "--screens", tmp_path / "screens", "--data", tmp_path / "data")
    status, out, _ = guisantes("play", "--camera", video, "--presses", presses, "--players", 2, "--json", *flags)
    assert (status, json.loads(out)) == (0, as_json(film.game))

    logged = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    exported = guisantes("export", "--data", tmp_path / "data")[1]
    assert exported.splitlines()[4:] == [line["move"] for line in logged]
    (tmp_path / "record").write_text(exported)
    assert guisantes("replay", tmp_path / "record", "--json")[1] == out
    assert (tmp_path / "screens" / f"{round(logged[0]['t'] * 1000)}.png").exists()


def test_the_sample_game(guisantes, shared, tmp_path):
    game = shared / "sample-game"
    flags = ("--presses", game / "presses.txt", "--players", "Ana,Luis,Eva", "--deck", 28, "--display", "none")
    end = json.loads((game / "end.json").read_text())
    assert json.loads(guisantes("play", "--camera", game / "game.mp4", *flags, "--json")[1]) == end
    assert json.loads(guisantes("replay", game / "record.txt", "--json")[1]) == end
    assert not (tmp_path / "family").exists()


@pytest.mark.parametrize("seed", [1, 2])
def test_the_watched_demo_reaches_a_winner(seed, capsys, tmp_path):
    from device.cli.demo import watch

    watch("es", seed)
    assert capsys.readouterr().out.endswith((" wins.\n", " share the win.\n"))
    assert not (tmp_path / "family").exists()
