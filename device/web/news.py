"""What the loop publishes for the page's threads, which wait for it to change."""

import json
import secrets
from collections.abc import Callable
from dataclasses import replace
from threading import Condition, Lock
from typing import Any

from device.app.companion import Companion, Moment
from device.dialogue.screen import Tune
from device.dialogue.view import asleep, prompt
from device.web.board import Edition, board

MOST_WAITING = 8  # viewers that may hold a thread; any more ask ten times a second instead
_WAIT = 2.0  # seconds; short, so that a page soon notices a lost network


class News:
    def __init__(self, companion: Companion, table: Callable[[Moment], dict[str, Any] | None]) -> None:
        """`table` describes the pretend table, if there is one."""
        self._store, self._table = companion.store, table
        self._changed, self._waiting, self._encoded = Condition(), 0, Latest()
        self._run, self._key = secrets.token_hex(4), object()
        self._tune: tuple[int, Tune | None] = (0, None)
        self._count = 0
        self.listen(companion.moment)
        companion.listeners.append(self.listen)

    def listen(self, moment: Moment) -> None:
        flow, table = moment.flow, self._table(moment)
        # The OLED sleeps and flashes; a scoreboard does neither.
        screen = prompt(flow).screen if asleep(flow) else replace(moment.screen, flash=False, dim=False)
        if moment.tunes:
            self._tune = (self._tune[0] + 1, moment.tunes[-1])
        shown = (
            flow.timeline,
            flow.preferences,
            flow.surroundings,
            flow.mode,
            flow.census,
            flow.prompt_number,
            flow.table.unread,
        )
        if (key := (*shown, screen, self._store.number, self._tune, table)) != self._key:
            with self._changed:
                self._key, self._count = key, self._count + 1
                self.edition = Edition(self._run, self._count, flow, screen, self._store.number, self._tune, table)
                self._changed.notify_all()

    def wait(self, version: str) -> None:
        with self._changed:
            if self._waiting < MOST_WAITING:
                self._waiting += 1
                self._changed.wait_for(lambda: self.edition.version != version, _WAIT)
                self._waiting -= 1

    def encoded(self, edition: Edition) -> bytes:
        return self._encoded.of(edition.version, lambda: json.dumps(board(edition)).encode())


class Latest:
    """However many are watching, each state and each frame is encoded once."""

    def __init__(self) -> None:
        self._lock, self._key, self._value = Lock(), object(), b""

    def of(self, key: object, make: Callable[[], bytes]) -> bytes:
        with self._lock:
            if key != self._key:
                self._value, self._key = make(), key
            return self._value
