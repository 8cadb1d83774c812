"""Play a drawn film through the real companion, and compare what came out with what was played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2

from device.app.companion import Companion
from device.app.feed import play_film
from device.dialogue.actions import start
from device.saves.store import Store
from rules.moves import Flip, Move, Swap
from rules.notation import parse_moves
from rules.state import new_game, unnamed
from tests.support.films import Film, Habits
from tests.support.mat_camera import EVENING, Conditions
from vision.sources.frame import Frame, frame_of

# Name: light, habits, frames a second, and the shutter's seconds if it is not 0.02.
TRIALS = {
    "day": (Conditions(), Habits(), 10),
    "evening": (EVENING, Habits(clutter=True), 10),
    "a lamp's glare on the mat": (Conditions(glare=0.8), Habits(), 10),
    "glare on every sticker": (Conditions(), Habits(spoiler="glare"), 10),
    "a thumb on every flip": (Conditions(), Habits(spoiler="thumb", tremble=2), 10),
    "every sticker scribbled on": (Conditions(), Habits(spoiler="crayon"), 10),
    "smeared by a slow shutter": (Conditions(), Habits(tremble=5), 10, 0.05),
    "bumps and exposure jumps": (Conditions(), Habits(clutter=True, bumps=True), 10),
    "tablecloth": (Conditions(cloth=True), Habits(), 10),
    "exchanged in place": (EVENING, Habits(same_spot=True), 10),
    "1.4 pixels a module": (Conditions(module=1.4), Habits(), 10),
    "4 frames a second": (Conditions(), Habits(clutter=True), 4),
}


def film_of(trial: str, players: int, seed: int, turns: int = 99) -> tuple[Film, Conditions]:
    conditions, habits, fps, *shutter = TRIALS[trial]
    return Film(players, seed, habits, fps, turns, *shutter), conditions


@dataclass(frozen=True)
class Outcome:
    right: bool  # the same moves, and the same state at the end
    delays: list[float]  # seconds from each card's rest to its count, shortest first
    false_alarms: int  # frames in which a sticker was thought unreadable

    def within(self, seconds: float) -> float:
        return sum(delay <= seconds + 1e-6 for delay in self.delays) / len(self.delays)


def outcome(film: Film, conditions: Conditions, packed: bool = False) -> Outcome:
    """With `packed`, the frames come as JPEGs, as a webcam's do."""
    companion, log, alarms = Companion(Store(None), camera=True), [], []
    companion.listeners.append(lambda moment: log.extend(moment.saved))
    companion.handle(lambda flow: start(flow, new_game(unnamed(len(film.game.players)))), 0)

    def frames() -> Iterator[Frame]:
        for time, picture in film.frames(conditions):
            alarms.append(companion.flow.table.unread)
            yield frame_of(
                time, cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1] if packed else picture
            )

    play_film(companion, frames(), film.presses)
    made = [(time, move) for time, line in log if line != "undo" for move in parse_moves(line)]
    right = companion.flow.game == film.game and _tidy([move for _, move in made]) == _tidy(film.moves)
    counted = {move.card: time for time, move in reversed(made) if isinstance(move, Flip)}
    delays = sorted(time - film.rests[card] for card, time in counted.items() if card in film.rests)
    return Outcome(right, delays, sum(alarms))


def _tidy(moves: list[Move]) -> list[str]:
    """Cards shown together may be read in any order."""
    turn, lines = 0, []
    for move in moves:
        if isinstance(move, Swap):
            move = replace(move, give=tuple(sorted(move.give)), take=tuple(sorted(move.take)))
        turn += not isinstance(move, Flip)
        lines.append(f"{turn} {move}")
    return sorted(lines)
