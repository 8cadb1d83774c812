"""A live camera: one thread takes frames, another looks at the newest, so a slow look builds no backlog."""

import logging
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from threading import Event, Thread

from device.hardware import system
from device.hardware.worker import Worker
from vision.sources.frame import Frame
from vision.sources.live import STALL, CameraFault

_RETRY = 1.5  # seconds
_FAILED_LOOKS = 3  # within a stall's time: one odd frame is no fault
log = logging.getLogger(__name__)


class LiveCamera:
    def __init__(self, frames: Callable[[], Generator[Frame, None, None]], look: Callable[[Frame], None]) -> None:
        self._frames, self._look, self._looker = frames, look, Worker(self._try_to_look)
        self._stop, self._restart = Event(), Event()
        self._fault = ""
        self._failed_at: deque[float] = deque(maxlen=_FAILED_LOOKS)
        self._fresh_until = time.monotonic() + 2 * STALL
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def broken(self) -> bool:
        now = time.monotonic()
        failing = len(self._failed_at) == _FAILED_LOOKS and now - self._failed_at[0] < STALL
        return bool(self._fault) or now > self._fresh_until or failing

    def restart(self) -> None:
        """Open the camera anew, which is also how it focuses again."""
        self._fresh_until = time.monotonic() + 2 * STALL
        self._restart.set()

    def close(self) -> None:
        self._stop.set()
        self._restart.set()
        self._thread.join(1)
        self._looker.close()

    def _try_to_look(self, frame: Frame) -> None:
        system.give_way()  # to the loop, which answers the buttons
        try:
            self._look(frame)
        except Exception:
            now = time.monotonic()
            if not self._failed_at or now - self._failed_at[-1] > STALL:
                log.exception("a frame could not be read")
            self._failed_at.append(now)

    def _run(self) -> None:
        while not self._stop.is_set():
            self._restart.clear()
            try:
                with closing(self._frames()) as frames:
                    for frame in frames:
                        if self._restart.is_set() or self._stop.is_set():
                            break
                        self._fault, self._fresh_until = "", time.monotonic() + STALL
                        self._looker.give(frame)
            except Exception as error:
                if str(error) != self._fault:
                    log.warning("%s", error, exc_info=not isinstance(error, CameraFault))
                self._fault = str(error) or "error"
            self._restart.wait(_RETRY)
