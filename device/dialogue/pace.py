"""How long this family thinks, and what has been said to it already.

The companion cannot see a child thinking, only a table on which nothing moves. So it measures the stillness that
came before each swap or theft, and waits a little longer than the longest of the last few. If Ana's flips are
placed at 10 s and she lifts a card at 17 s, that is a thought of 7 s, and from then on nobody is asked or named
until the table has been still for 9 s.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Literal, NamedTuple

from device.table.account.news import News, Noticed, Played
from rules.cards import Card
from rules.moves import Flip, Move, Steal, Swap
from rules.state import FLIPS

# Seconds.
_GENEROUS = 12.0  # until enough thoughts have been measured
_A_LITTLE_LONGER = 2.0
_ANSWER = 3.0  # a move this soon after a question was brought about by it
_LEAST, _MOST = 3.0, 25.0  # a longer stillness was a trip to the kitchen
_NUDGE_AFTER, _NUDGE_LATER, _NUDGE_LATEST = 5.0, 3.0, 14.0

_ENOUGH, _REMEMBERED = 3, 10  # thoughts

CueName = Literal["unread", "more", "pea", "swaps", "needs", "how", "call", "reminder", "last", "centre"]


class Cue(NamedTuple):
    """Something that the companion says by itself, once in a turn."""

    name: CueName
    seat: int
    centre: int  # as that turn began, which tells it from the same seat's other turns

    @property
    def declinable(self) -> bool:
        """Whether back says no to it. For any other cue the buttons keep their usual meaning."""
        return self.name in ("unread", "pea", "centre")


@dataclass(frozen=True)
class Pace:
    thoughts: tuple[float, ...] = ()  # latest last
    still_since: float = 0  # a move that silence makes does not interrupt that
    longest: float = 0  # stillness since the last flip or trade
    busy_at: float = 0  # when a move was last seen half made
    nudges: int = 0
    said: Mapping[tuple[CueName, int], int] = field(default_factory=dict)  # the centre of each cue, by name and seat
    saying: Cue | None = None
    saying_since: float = 0
    offered: tuple[Move, ...] = ()  # the last trades that were put as questions
    beeped: frozenset[Card] = frozenset()  # flips that were noticed, and are not in the record yet
    winner: object = None  # the sentence that named one

    @property
    def patience(self) -> float:
        """The stillness after which a player is taken to have nothing in mind."""
        learnt = ceil(max(self.thoughts, default=0)) + _A_LITTLE_LONGER
        return min(_MOST, max(learnt, _LEAST if len(self.thoughts) >= _ENOUGH else _GENEROUS))

    @property
    def nudge_after(self) -> float:
        """A family that needs many nudges is only slow, so each comes later than the last."""
        earlier = self.nudges - (self.saying is not None and self.saying.name == "more")
        return min(_NUDGE_LATEST, _NUDGE_AFTER + _NUDGE_LATER * earlier)

    def stirred(self, now: float) -> "Pace":
        """Some children wait to be asked. Their wait is no thought, or each question would come later than the last."""
        asked = self.saying and self.saying.name in ("swaps", "needs", "how") and now - self.saying_since <= _ANSWER
        return replace(self, still_since=now, longest=max(self.longest, 0 if asked else now - self.still_since))

    def beeps_for(self, news: Sequence[News]) -> bool:
        """A flip that beeped when it was noticed does not beep again when it is written."""
        noticed, flips = _noticed_and_flipped(news)
        return bool(noticed or flips - self.beeped)

    def after(self, news: Sequence[News]) -> "Pace":
        """A flip starts the measuring afresh, and a trade ends a thought unless its offer has done so.

        A trade that only comes to light with the next flip says nothing, since the stillness came after it.
        """
        noticed, flips = _noticed_and_flipped(news)
        if noticed or flips:
            return replace(self, longest=0, beeped=(self.beeped | noticed) - flips)
        moves = (item.move for item in news if isinstance(item, Played))
        traded = any(isinstance(move, Swap | Steal) and move not in self.offered for move in moves)
        return self._after_trade() if traded else self

    def _after_trade(self) -> "Pace":
        thoughts = (*self.thoughts, self.longest) if 0 < self.longest <= _MOST else self.thoughts
        return replace(self, thoughts=thoughts[-_REMEMBERED:], longest=0)

    def after_offer(self, move: Move) -> "Pace":
        return self if move in self.offered[-1:] else replace(self._after_trade(), offered=(*self.offered[-5:], move))

    def has_said(self, cue: Cue) -> bool:
        """A card too many, or a repair, changes the centre a little and makes no new turn."""
        centre = self.said.get((cue.name, cue.seat))
        return cue.name != "unread" and centre is not None and abs(centre - cue.centre) < FLIPS

    def showing(self, cue: Cue | None, now: float) -> "Pace":
        """A cue is spoken while it is first on the screen. If it comes back, it is only shown."""
        if cue == self.saying:
            return self
        if cue and not self.has_said(cue):
            said, nudges = {**self.said, (cue.name, cue.seat): cue.centre}, self.nudges + (cue.name == "more")
            return replace(self, said=said, nudges=nudges, saying=cue, saying_since=now)
        return replace(self, saying=None) if self.saying else self


def _noticed_and_flipped(news: Sequence[News]) -> tuple[set[Card], set[Card]]:
    noticed = {item.card for item in news if isinstance(item, Noticed)}
    return noticed, {item.move.card for item in news if isinstance(item, Played) and isinstance(item.move, Flip)}
