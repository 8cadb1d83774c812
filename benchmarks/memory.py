"""Resident memory after each of ten games in a row, with one reader, one store and every screen drawn."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from device.app import listeners
from device.app.companion import Companion
from device.app.feed import play_film
from device.dialogue.actions import start
from device.dialogue.inputs import Press
from device.saves.store import Store
from rules.state import new_game, unnamed
from tests.support.films import Film
from tests.support.mat_camera import Conditions
from vision.sources.frame import Frame, frame_of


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
        table.listeners.append(listeners.on_new_screen(listeners.showing(lambda picture, dim: None)))
        play_film(table, ten_games(table))
