"""The two clocks that drive a companion: the wall's, and a film's."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from device.companion import Companion, Moment
from device.flow.state import Button, Input, Mode, Press, Request
from vision.aiming import sight
from vision.eye import Eye
from vision.frame import Frame
from vision.mat import Mat

TICK = 0.03  # seconds
_SIGHT_EVERY = 0.3
_T = TypeVar("_T")

Errand = Callable[[float], None]  # run by the loop, with the time


class Lookout:
    """Looks at frames, on any thread, and leaves what it saw for the loop to tell the companion."""

    def __init__(self, companion: Companion, post: Callable[[Errand], None]) -> None:
        bounds = companion.store.memos.get("bounds")
        self.eye = Eye(bounds and tuple(map(tuple, bounds)))
        self._companion, self._post = companion, post
        self._bounds, self._sight_at = self.eye.bounds, 0.0
        self._last: Mat | None = None
        companion.listeners.append(self._listen)

    def look(self, frame: Frame) -> None:
        if not (mat := self.eye.look(frame)):
            return
        companion = self._companion
        if companion.flow.mode in (Mode.AIM, Mode.DECK) and frame.time >= self._sight_at and self.eye.latest:
            self._sight_at = frame.time + _SIGHT_EVERY
            self._post(partial(companion.learn, sight=sight(*self.eye.latest, self.eye.bounds is not None)))
        elif mat == self._last:
            return
        self._last = mat
        self._post(partial(companion.handle, mat))

    def _listen(self, moment: Moment) -> None:
        if "camera" in moment.flow.surroundings.faults:  # the flow has forgotten the mat
            self._last = None
        if Request.FORGET_BOUNDS in moment.effects:
            self.eye.bounds = None
        if self.eye.bounds != self._bounds:
            self._bounds = self.eye.bounds
            self._companion.store.remember(bounds=self._bounds)


def play_film(companion: Companion, frames: Iterable[Frame], presses: Iterable[tuple[float, Button]] = ()) -> None:
    errands: list[Errand] = []
    lookout, waiting = Lookout(companion, errands.append), list(presses)[::-1]
    for frame in frames:
        while waiting and waiting[-1][0] <= frame.time:
            at, button = waiting.pop()
            companion.handle(Press(button), at)
        lookout.look(frame)
        for errand in errands or [partial(companion.handle, None)]:
            errand(frame.time)
        errands.clear()


class Loop:
    """Other threads post errands; this one runs them in order."""

    def __init__(self, companion: Companion) -> None:
        self.companion = companion
        self.chores: list[Errand] = []  # run on every round
        self.running = True
        self._errands: SimpleQueue[Errand] = SimpleQueue()
        self._start = time.monotonic()  # a Pi has no clock battery, so the date may jump

    def clock(self) -> float:
        return time.monotonic() - self._start

    def post(self, errand: Errand) -> None:
        self._errands.put(errand)

    def send(self, happening: Input) -> None:
        self.post(partial(self.companion.handle, happening))

    def ask(self, question: Callable[[], _T]) -> _T:
        """From another thread: have the loop work something out."""
        answer: Future[_T] = Future()

        def errand(_: float) -> None:
            try:
                answer.set_result(question())
            except Exception as error:  # the asker's trouble, not the game's
                answer.set_exception(error)

        self.post(errand)
        return answer.result(10)

    def every(self, seconds: float, chore: Errand) -> None:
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
        while self.running:
            with suppress(Empty):
                self._errands.get(timeout=TICK)(self.clock())
            for chore in self.chores:
                chore(self.clock())
            self.companion.handle(None, self.clock())
