import os
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event, Thread

import pytest

from device.app.companion import Companion
from device.dialogue.inputs import Command
from device.dialogue.screen import Icon
from device.saves.database import Unavailable
from device.saves.entries import saved_of
from device.saves.store import Store
from device.table.account.line import extend
from device.table.account.timeline import Timeline
from device.table.table import Saved
from rules import record
from rules.state import new_game, unnamed
from tests.device.saves.restarting import restarted
from tests.support.policies import easy, simulate
from tests.support.table import MIDGAME, Table, cards
from vision.mat import Mat


def read_only(patch):
    """Root ignores permissions, so the file is opened as it would be on such a disk."""
    connect = sqlite3.connect
    patch.setattr(sqlite3, "connect", lambda name, *rest, **keys: connect(name.replace("=rw", "=ro"), *rest, **keys))


def test_the_next_start_shows_the_same_game_with_undo_and_redo(tmp_path):
    before = Table(MIDGAME, folder=tmp_path).press("back ok")
    table = restarted(before, tmp_path)
    assert table.flow.timeline == before.flow.timeline
    assert table.settle() == ["We play on. New game: see the menu"]
    assert table.choose("Redo?").game == Table(MIDGAME).game


def test_an_undone_card_that_has_stayed_is_still_spent_and_only_then(tmp_path):
    table = restarted(Table(folder=tmp_path).lay("g3-01").press("back ok"), tmp_path)
    assert table.send(Mat(steady=False)).lay("g3-01").log == []
    assert restarted(table.take(), tmp_path).lay("g3-01").log == ["flip g3-01"]


def test_a_move_is_on_disk_before_anything_is_told(tmp_path):
    table, on_disk = Table(MIDGAME, folder=tmp_path), []
    table.companion.listeners.insert(0, lambda _: on_disk.append(Store(tmp_path, writing=False).take_up().timeline.now))
    table.send(Mat(cards("g6-09")))
    assert (table.log, on_disk) == (["end", "flip g6-09"], [table.flow.timeline.now])


def test_on_a_full_disk_it_says_so_plays_on_and_catches_up(tmp_path, full_disk):
    table = Table(folder=tmp_path)
    with full_disk():
        table.lay("g1-01").lay("g2-01")
    assert (table.says, table.game.centre, table.log) == ("Moves are not being saved", 121, [])
    assert (table.wait(2).says, table.log) == ("All is saved again", ["flip g1-01", "flip g2-01"])
    assert restarted(table, tmp_path).game == table.game


def test_a_disk_that_is_read_only_at_the_start_is_written_once_it_can_be(tmp_path, monkeypatch):
    Table(MIDGAME, folder=tmp_path).companion.store.close()
    with monkeypatch.context() as patch:
        read_only(patch)
        table = Table(None, folder=tmp_path).lay("g6-09")
        assert table.says == "Moves are not being saved"
    assert table.wait(5).log == ["end", "flip g6-09"]
    assert restarted(table, tmp_path).game == table.game


def test_a_folder_that_cannot_be_made_yet(tmp_path):
    (tmp_path / "in the way").touch()
    table = Table(MIDGAME, folder=tmp_path / "in the way" / "data")
    assert "disk" in table.flow.surroundings.faults
    (tmp_path / "in the way").unlink()
    assert restarted(table.wait(3), tmp_path / "in the way" / "data").game == table.game


def damages(whole):
    yield from (whole[: len(whole) // 2 + 7], whole[:-8192], bytes(100) + whole[100:], b"nonsense" * 99)
    yield from (whole[:at] + b"\x40" + whole[at + 1 :] for at in (18, 61))
    for page in range(0, len(whole), 8192):
        yield whole[:page] + bytes(8192) + whole[page + 8192 :]
        yield whole[: page + 7000] + random.Random(page).randbytes(600) + whole[page + 7600 :]


def test_a_damaged_file_is_kept_and_what_can_be_read_is_recovered(tmp_path):
    played = Table(
        MIDGAME + "end\nflip g1 g1 g2 mash\nleave p1\nend\nflip bonus r3 thief" + "\nfix p2 mash 7" * 30,
        folder=tmp_path,
    )
    played.companion.store.close()
    states, complete = [step.game for step in played.flow.timeline.steps], 0
    wrecks = list(damages((tmp_path / "games.db").read_bytes()))
    for n, wreck in enumerate(wrecks):
        (folder := tmp_path / str(n)).mkdir()
        (folder / "games.db").write_bytes(wreck)
        table = Table(None, folder=folder).wait(0.1)
        if table.flow.started:
            timeline = table.flow.timeline
            replayed = record.read(record.write(timeline.steps[0].game, timeline.moves())).end
            assert table.game in states and (replayed.players, replayed.unplaced) == (
                table.game.players,
                table.game.unplaced,
            )
            complete += table.game == played.game
            assert restarted(table.lay("g5-77"), folder).game == table.game
        if (folder / "games.db.damaged-1").exists():
            assert (folder / "games.db.damaged-1").read_bytes() == wreck
        else:  # the damage hit nothing in use
            assert table.flow.timeline.steps[: len(states)] == played.flow.timeline.steps
    assert complete >= len(wrecks) - 5


def test_damage_in_the_middle_of_a_game_loses_nothing_of_it(tmp_path):
    table = Table(MIDGAME, folder=tmp_path)
    with (tmp_path / "games.db").open("r+b") as file:
        file.write(bytes(30_000))
    table.lay("g6-09")
    assert (table.says, table.log) == ("Saved games were repaired", ["end", "flip g6-09"])
    assert restarted(table, tmp_path).flow.timeline == table.flow.timeline


def test_an_unreadable_sector_costs_only_what_it_held(tmp_path, monkeypatch):
    (played := Table(MIDGAME, folder=tmp_path)).companion.store.close()
    with (tmp_path / "games.db").open("r+b") as file:
        file.write(bytes(4096))
    pread = os.pread
    monkeypatch.setattr(os, "pread", lambda file, size, at: pread(file if at else -1, size, at))
    assert Table(None, folder=tmp_path).game == played.game


def test_a_broken_off_commit_on_a_read_only_disk_still_resumes(tmp_path, monkeypatch):
    (played := Table(MIDGAME, folder=tmp_path / "a")).companion.store.close()
    with closing(sqlite3.connect(tmp_path / "a" / "games.db")) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE entries SET body = zeroblob(9000)")
        shutil.copytree(tmp_path / "a", tmp_path / "b")
    read_only(monkeypatch)
    assert Table(None, folder=tmp_path / "b").flow.timeline == played.flow.timeline


def test_a_folder_deleted_in_the_middle_of_a_game_is_written_again(tmp_path):
    table = Table(MIDGAME, folder=tmp_path)
    table.companion.store.remember(volume=1)
    table.companion.store.flush()
    shutil.rmtree(tmp_path)
    again = restarted(table.lay("g6-09").wait(3), tmp_path)
    assert (again.flow.timeline, again.flow.preferences.volume) == (table.flow.timeline, 1)


def test_a_store_that_may_not_save_keeps_saying_so():
    companion = Companion(Store(None, trouble="saves from a newer version"), camera=False)
    for now in (0, 60):
        companion.handle(None, now)
    assert companion.moment.screen.badges == (Icon("disk"),)


def test_a_file_from_a_newer_version_is_left_untouched(samples, tmp_path, guisantes):
    shutil.copy(samples / "games-1.db", tmp_path / "games.db")
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.execute("PRAGMA user_version = 4")
    before = (tmp_path / "games.db").read_bytes()
    status, _, error = guisantes("play", "--camera", "none", "--display", "none", "--data", tmp_path)
    assert (status, "newer version" in error) == (2, True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_second_companion_on_the_same_data_is_told_so(tmp_path):
    table = Table(folder=tmp_path)
    with pytest.raises(Unavailable, match="already running"):
        Store(tmp_path)
    assert restarted(table, tmp_path).flow.started


@contextmanager
def locked(folder, how="BEGIN EXCLUSIVE"):
    with closing(sqlite3.connect(folder / "games.db")) as other:
        other.execute(how)
        other.execute("SELECT * FROM entries").fetchone()
        yield


@pytest.mark.parametrize("how", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN"])
def test_while_another_program_holds_the_file_play_goes_on_and_is_saved_later(tmp_path, how):
    table = Table(MIDGAME, folder=tmp_path)
    store = table.companion.store
    with locked(tmp_path, how):
        assert table.lay("g6-09").says == "Moves are not being saved"
        assert [past.game for past in store.history()] == [store.load(1).timeline.now.game] == [table.game]
    assert table.wait(3).log == ["end", "flip g6-09"]
    assert (restarted(table, tmp_path).game, len([*tmp_path.iterdir()])) == (table.game, 1)


def test_what_another_program_has_half_written_is_not_recovered(tmp_path):
    store = Table(MIDGAME, folder=tmp_path).companion.store
    with closing(sqlite3.connect(tmp_path / "games.db")) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; UPDATE entries SET body = zeroblob(90)")
        with pytest.raises(Unavailable, match="in use"):
            store.load(1)
    assert not store.recovered


@pytest.mark.parametrize("command", ["history", "export", "play --camera none --display none"])
def test_a_locked_file_is_in_use_and_not_damaged(tmp_path, guisantes, monkeypatch, command):
    monkeypatch.setattr("device.saves.store._WAIT_AT_START", 0)
    Table(MIDGAME, folder=tmp_path).companion.store.close()
    before = (tmp_path / "games.db").read_bytes()
    with locked(tmp_path):
        status, _, error = guisantes(*command.split(), "--data", tmp_path)
    assert (status, "in use" in error, [file.read_bytes() for file in tmp_path.iterdir()]) == (1, True, [before])


def test_the_service_resumes_from_a_locked_file(tmp_path, monkeypatch):
    monkeypatch.setattr("device.saves.store._WAIT_AT_START", 0)
    (played := Table(MIDGAME, folder=tmp_path)).companion.store.close()
    with locked(tmp_path):
        store = Store(tmp_path, unattended=True)
        assert store.take_up().timeline == played.flow.timeline
        store.remember(volume=1)
        assert not store.flush()
    assert store.flush() and Store(tmp_path, writing=False).memos["volume"] == 1


def whole_game(seed):
    timeline = Timeline.of(new_game(unnamed(5)))
    for move, _ in simulate([easy] * 5, seed):
        timeline = timeline.amended(extend(timeline.line, move))
    return Saved(timeline)


def test_a_long_game_outlasts_damage_again_and_again(tmp_path):
    def damage():
        with (tmp_path / "games.db").open("r+b") as file:
            file.write(bytes(100))

    saved = whole_game(0)
    with closing(Store(tmp_path)) as store:
        store.begin()
        store.save(saved)
        store.flush()
        damage()  # in mid-game, so that it is saved afresh
        store.save(saved)
        assert store.flush() and store.recovered
    for _ in range(2):
        damage()
        with closing(Store(tmp_path)) as store:
            assert store.recovered and store.take_up().timeline == saved.timeline and store.flush()


def test_past_games_are_read_once_and_by_any_thread_while_moves_are_saved(tmp_path, monkeypatch):
    start = Saved(Timeline.of(new_game(unnamed(2))))
    with closing(Store(tmp_path)) as store, ThreadPoolExecutor() as pool:
        reading = []
        for _ in range(40):
            store.begin()
            store.save(start)
            reading.append(pool.submit(store.history))
            store.flush()
        assert all(len(games.result()) > n for n, games in enumerate(reading))
        store.save(over := whole_game(0))
        assert store.history()[0].game == over.timeline.now.game
        monkeypatch.setattr("device.saves.store.unpack", None)
        assert [past.number for past in store.history()] == list(range(40, 0, -1))


def test_a_move_is_saved_while_another_thread_loads_a_game_which_is_then_taken_up_unparsed(tmp_path, monkeypatch):
    table, parsing, saved = Table(MIDGAME, "Uma, Una, Ute", folder=tmp_path), Event(), Event()  # in no cache
    store, waits = table.companion.store, []

    def slowly(entries):
        parsing.set()
        waits.append(saved.wait(20))
        return saved_of(entries)

    table.send(Command("rematch"))
    monkeypatch.setattr("device.saves.store.saved_of", slowly)
    (loader := Thread(target=store.load, args=(1,))).start()
    assert parsing.wait(20) and table.send(Command("enter", {"face": "g1"})).log == ["flip g1"]
    saved.set()
    loader.join()
    assert table.send(Command("reopen", {"number": 1})).game.centre == 107 and waits == [True]
