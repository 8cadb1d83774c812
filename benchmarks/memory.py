"""Resident memory after each of ten games in a row, with one reader, one store and every screen drawn."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.films import Film
from device import outputs
from device.companion import Companion
from device.flow.actions import start
from device.flow.state import Press
from device.loop import play_film
from device.saves.store import Store
from rules.state import new_game, unnamed
from vision.frame import Frame, frame_of
from vision.pretend import Conditions


def ten_games(companion: Companion) -> Iterator[Frame]:
    began = 0.0
    for seed in range(10):
        film = Film(3, seed)
        companion.handle(lambda flow: start(flow, new_game(unnamed(3))), began)
        for time, picture in film.frames(Conditions()):
            while film.presses and film.presses[0][0] <= time:
                companion.handle(Press(film.presses.pop(0)[1]), began + time)
            yield frame_of(began + time, picture)
        began += time + 0.1
        resident = int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
        print(f"game {seed + 1}: {resident:.0f} MB with the film's drawing, right: {companion.flow.game == film.game}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        table = Companion(Store(Path(folder)), camera=True, language="es")
        table.listeners.append(outputs.on_new_screen(outputs.showing(lambda picture, dim: None)))
        play_film(table, ten_games(table))
