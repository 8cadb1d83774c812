"""Time the reader on this computer, with a short drawn film of hands that lay cards."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2

from rules.cards import Card, Face
from vision.geometry import Picture
from vision.simulated.open_table import DrawnCard, Lens, TableCamera, TableScene
from vision.simulated.table import Conditions, Laid, PretendCamera, Scene
from vision.sources.frame import Frame, frame_of
from vision.tag import text_of
from vision.tracking.pipeline import MatReader
from vision.tracking.table_reader import TableReader

_CARDS = [Card(face, 1) for face in Face][:12]
_MAY_DROP = 2  # a reader that sees every other frame still follows a game


@dataclass(frozen=True)
class Timing:
    milliseconds: float  # of CPU for a frame while hands move, with unpacking its JPEG
    allowed: float  # between two frames

    @property
    def keeps_up(self) -> bool:
        return self.milliseconds <= _MAY_DROP * self.allowed


def time_mat() -> Timing:
    camera = PretendCamera(Conditions())
    laid = tuple(Laid(card, 250 + 250 * n, 360, 25 * n) for n, card in enumerate(_CARDS[:4]))
    scenes = (Scene(laid[: n // 3 + 1], hands=((250 + 80 * n, 620),)) for n in range(12))
    return _timed(MatReader().look, map(camera.shoot, scenes), 0.1)


def time_open_table() -> Timing:
    camera = TableCamera(Lens())
    laid = tuple(DrawnCard(text_of(card), complex(30 + n % 6 * 9, 15 + n // 6 * 30)) for n, card in enumerate(_CARDS))
    scenes = (TableScene(laid[: 8 + n // 2], arms=((55 + 75j, 40 + 4 * n + 33j),)) for n in range(10))
    return _timed(TableReader().look, map(camera.shoot, scenes), 0.2)


def _timed(look: Callable[[Frame], object], pictures: Iterator[Picture], interval: float) -> Timing:
    seconds = []
    for n, picture in enumerate(pictures):
        frame, began = (
            frame_of(n * interval, cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].ravel()),
            time.thread_time(),
        )
        look(frame)
        seconds.append(time.thread_time() - began)
    return Timing(1000 * sum(seconds[1:]) / len(seconds[1:]), 1000 * interval)  # the first look is at everything
