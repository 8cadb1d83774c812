"""The one loop that drives a live companion, on the wall's clock."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, Queue
from threading import Event
from typing import TypeVar

from device.app.companion import Companion
from device.dialogue.state import Input

_ROUND = 0.03  # seconds between looks at the buttons
_TICK = 0.09  # seconds between telling the companion the time; at every round, that took a third of a slow computer
_LONGEST_WAIT = 1.0  # seconds: a memory card may stall the loop for longer, and the camera must go on looking
_T = TypeVar("_T")

Task = Callable[[float], None]  # run by the loop, with the time


class Loop:
    """Other threads post tasks; this one runs them in order."""

    def __init__(self, companion: Companion) -> None:
        self.companion = companion
        self.chores: list[Task] = []  # run on every round
        self.running = True
        # Python 3.11's SimpleQueue waits for ever if a signal, or a busy computer, keeps it past its timeout.
        self._tasks: Queue[Task] = Queue()
        self._start = time.monotonic()  # a Pi has no clock battery, so the date may jump

    def clock(self) -> float:
        return round(time.monotonic() - self._start, 3)  # finer times would only swell the journal

    def post(self, task: Task) -> None:
        self._tasks.put(task)

    def post_and_wait(self, task: Task) -> None:
        """From the camera's thread. On a slow computer looks would starve the loop, and presses would queue."""
        done = Event()
        self.post(task)
        self.post(lambda _: done.set())
        done.wait(_LONGEST_WAIT)

    def send(self, happening: Input) -> None:
        self.post(partial(self.companion.handle, happening))

    def ask(self, question: Callable[[], _T]) -> _T:
        """From another thread: have the loop work something out."""
        answer: Future[_T] = Future()

        def task(_: float) -> None:
            try:
                answer.set_result(question())
            except Exception as error:  # the asker's trouble, not the game's
                answer.set_exception(error)

        self.post(task)
        return answer.result(10)

    def every(self, seconds: float, chore: Task) -> None:
        due = 0.0

        def sometimes(now: float) -> None:
            nonlocal due
            if now >= due:
                due = now + seconds
                chore(now)

        self.chores.append(sometimes)

    def stop(self) -> None:
        self.running = False

    def run(self) -> None:
        tick_at = 0.0
        while self.running:
            with suppress(Empty):
                self._tasks.get(timeout=_ROUND)(self.clock())
            for chore in self.chores:
                chore(self.clock())
            if self.clock() >= tick_at:
                self.companion.handle(None, self.clock())
                tick_at = self.clock() + _TICK
