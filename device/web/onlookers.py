"""No card counts while the camera is aimed or the deck is checked, so a phone may do either only while it looks.

A page that shows the camera's picture for that purpose names itself with each frame that it fetches. When the last
one leaves, locks or loses the network, counting goes on.
"""

from device.app.loop import Loop
from device.dialogue.inputs import Command
from device.dialogue.state import Mode

GONE_AFTER = 5.0  # seconds; Wi-Fi that saves power can hold a packet back for 3


class Onlookers:
    """All of this runs in the loop."""

    def __init__(self, loop: Loop) -> None:
        self._companion = loop.companion
        self._seen_at: dict[str, float] = {}  # empty unless a phone began the looking
        loop.chores.append(self._drop_the_gone)

    def begin(self, phone: str, now: float) -> None:
        self._seen_at[phone] = now

    def still_there(self, phone: str, now: float) -> None:
        if self._seen_at:
            self._seen_at[phone] = now

    def leave(self, phone: str) -> bool:
        """Whether nobody is left."""
        self._seen_at.pop(phone, None)
        return not self._seen_at

    def _drop_the_gone(self, now: float) -> None:
        if self._companion.flow.mode not in (Mode.AIM, Mode.DECK):
            self._seen_at.clear()
        for phone in [phone for phone, seen_at in self._seen_at.items() if now - seen_at >= GONE_AFTER]:
            if self.leave(phone):
                self._companion.handle(Command("stop_looking"), now)
