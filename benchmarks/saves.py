"""Starting, saving and listing with 2,000 saved games, against one: python -m benchmarks.saves"""

import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from device.app.companion import Companion
from device.dialogue.actions import doing, redo, start, undo
from device.dialogue.inputs import Command
from device.saves.packing import pack, unpack
from device.saves.store import Store, _game_of
from rules.state import new_game, unnamed
from tests.support.policies import easy, simulate

MANY = 2000


def fill(folder: Path, games: int) -> None:
    """One whole game, saved move by move, and copies of it."""
    with closing(Store(folder)) as store:
        companion = Companion(store, camera=False)
        companion.handle(lambda flow: start(flow, new_game(unnamed(3))), 0)
        for move, _ in simulate([easy] * 3, 0):
            companion.handle(doing(move), 0)
    with closing(sqlite3.connect(folder / "games.db")) as database, database:
        entries = [unpack(body) for (body,) in database.execute("SELECT body FROM entries")]
        for game in range(2, games + 1):
            copies = [entry | {"id": entry["id"] + (game - 1) * len(entries), "game": game} for entry in entries]
            database.executemany("INSERT INTO entries VALUES (?, ?, ?)", [(c["id"], game, pack(c)) for c in copies])


def main(root: Path) -> None:
    spent = defaultdict(list)

    @contextmanager
    def timed(what: str, games: int):
        began = time.process_time()
        yield
        spent[what, games].append(time.process_time() - began)

    for games in (1, MANY):
        fill(root / str(games), games)
    for games in (1, MANY) * 15:
        _game_of.cache_clear()  # as in a new process
        with timed("start", games):
            companion = Companion(store := Store(root / str(games)), camera=False)
            companion.resume(0)
        for action in (undo, redo):
            with timed("save a move", games):
                companion.handle(action, 0)
        with timed("load a game to reopen, beside the loop", games):
            store.load(1)
        with timed("reopen it", games):
            companion.handle(Command("reopen", {"number": 1}), 0)
        for what in ("read the past games, beside the loop", "list them again"):
            with timed(what, games):
                store.history()
        store.close()
    for what in dict.fromkeys(what for what, _ in spent):
        one, many = (1000 * median(spent[what, games]) for games in (1, MANY))
        print(f"{what}: {one:.2f} ms of CPU with one game, {many:.2f} ms with {MANY} ({many / one:.1f}×)")
    print(f"{MANY} games take {(root / str(MANY) / 'games.db').stat().st_size / 10**6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch:  # /tmp may be in memory, where syncing is free
        main(Path(scratch))
