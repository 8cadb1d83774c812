"""Time the reader on this computer, with a short drawn film of an arm that lays cards."""

import time
from dataclasses import dataclass

import cv2

from vision.simulated.camera import OVER_THE_MAT, OVER_THE_TABLE, Camera
from vision.simulated.scene import DrawnCard, Scene
from vision.sources.frame import frame_of
from vision.tag import TEXTS
from vision.tracking.mat_reader import MatReader
from vision.tracking.table_reader import TableReader

_MAY_DROP = 2  # a reader that sees every other frame still follows a game


@dataclass(frozen=True)
class Timing:
    milliseconds: float  # of CPU for a frame while hands move, with unpacking its JPEG
    allowed: float  # between two frames

    @property
    def keeps_up(self) -> bool:
        return self.milliseconds <= _MAY_DROP * self.allowed


def time_mat() -> Timing:
    cards = tuple(DrawnCard(TEXTS[99 * n], complex(8 + 8 * n, 10), 25 * n) for n in range(4))
    scenes = [Scene(cards[: n // 3 + 1], ((20 + 30j, 8 + 2.5 * n + 19j),)) for n in range(12)]
    return _timed(MatReader(), Camera(*OVER_THE_MAT), scenes, interval=0.1)


def time_open_table() -> Timing:
    cards = tuple(DrawnCard(TEXTS[99 * n], complex(30 + n % 6 * 9, 15 + n // 6 * 30)) for n in range(12))
    scenes = [Scene(cards[: 8 + n // 2], ((55 + 75j, 40 + 4 * n + 33j),)) for n in range(10)]
    return _timed(TableReader(), Camera(*OVER_THE_TABLE), scenes, interval=0.2)


def _timed(reader: MatReader | TableReader, camera: Camera, scenes: list[Scene], interval: float) -> Timing:
    seconds = []
    for n, scene in enumerate(scenes):
        jpeg = cv2.imencode(".jpg", camera.shoot(scene), (cv2.IMWRITE_JPEG_QUALITY, 80))[1].ravel()
        began = time.thread_time()
        reader.look(frame_of(n * interval, jpeg))
        seconds.append(time.thread_time() - began)
    return Timing(1000 * sum(seconds[1:]) / len(seconds[1:]), 1000 * interval)  # the first look is at everything
