"""What the loop publishes for the page's threads, which wait for it to change."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Condition
from typing import Any

from device.app.companion import Companion, Moment
from device.dialogue.foreground import asleep, prompt
from device.dialogue.screen import Screen
from device.dialogue.state import Flow
from device.hardware.sound import NOTES
from device.web.board import board

MOST_WAITING = 8  # viewers that may hold a thread; any more ask ten times a second instead
_WAIT = 2.0  # seconds; short, so that a page soon notices a lost network


@dataclass(frozen=True)
class Edition:
    """One published state."""

    version: str
    flow: Flow
    screen: Screen
    number: int  # of the game
    more: dict[str, Any]  # what the page is told beside the board

    @cached_property
    def encoded(self) -> bytes:
        """Worked out by a viewer's thread, and not for each viewer anew."""
        return json.dumps(board(self.flow, self.screen, self.number) | self.more).encode()


class Publisher:
    def __init__(self, companion: Companion, table: Callable[[Moment], dict[str, Any] | None]) -> None:
        """`table` describes the pretend table, if there is one."""
        self._store, self._table = companion.store, table
        self._changed, self._waiting, self._shown = Condition(), 0, object()
        self._run, self._count = secrets.token_hex(4), 0  # the run tells one start of the companion from the next
        self._tune: dict[str, Any] = {"count": 0, "notes": ()}  # how many have sounded, and the last
        self._publish(companion.moment)
        companion.listeners.append(self._publish)

    def wait(self, version: str) -> None:
        with self._changed:
            if self._waiting < MOST_WAITING:
                self._waiting += 1
                self._changed.wait_for(lambda: self.edition.version != version, _WAIT)
                self._waiting -= 1

    def _publish(self, moment: Moment) -> None:
        flow, number, table = moment.flow, self._store.number, self._table(moment)
        # The OLED sleeps and flashes; a scoreboard does neither.
        screen = prompt(flow).screen if asleep(flow) else replace(moment.screen, flash=False, dim=False)
        if moment.tunes:
            self._tune = {"count": self._tune["count"] + 1, "notes": NOTES[moment.tunes[-1]]}
        of_flow = flow.timeline, flow.preferences, flow.surroundings, flow.mode, flow.census, flow.prompt_number
        if (shown := (*of_flow, flow.table.unread, screen, number, self._tune, table)) != self._shown:
            with self._changed:
                self._shown, self._count = shown, self._count + 1
                more = {"run": self._run, "count": self._count, "tune": self._tune, "table": table}
                self.edition = Edition(f"{self._run}-{self._count}", flow, screen, number, more)
                self._changed.notify_all()
