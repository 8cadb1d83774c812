"""A thread that works only on the newest thing that it was given."""

import logging
from collections.abc import Callable
from threading import Condition, Thread
from typing import Generic, TypeVar

_T = TypeVar("_T")


class Worker(Generic[_T]):
    def __init__(
        self, work: Callable[[_T], object], idle: Callable[[], None] | None = None, every: float | None = None
    ):
        """`idle` is called whenever nothing has come for `every` seconds."""
        self._work, self._idle, self._every = work, idle, every
        self._next: list[_T] = []
        self._closed = False
        self._change = Condition()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def give(self, thing: _T) -> None:
        with self._change:
            self._next = [thing]
            self._change.notify()

    def close(self) -> None:
        """What was given last is still done, unless the device hangs."""
        with self._change:
            self._closed = True
            self._change.notify()
        self._thread.join(2)

    def _run(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self._next or self._closed, self._every)
                things, self._next = self._next, []
                if self._closed and not things:
                    return
            try:
                if things:
                    self._work(things[0])
                elif self._idle:
                    self._idle()
            except Exception:
                logging.getLogger(__name__).exception("unexpected error; carrying on")
