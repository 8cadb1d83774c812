"""The queue in which announcements wait for the screen. `commentary` has their words.

One card can cause several announcements, and each needs a second or two. So they queue, the higher `Rank` first, and
each carries a test of whether it is still true. Say that Ana steals a 6, which completes her row:

    "Ana steals a 6 from Luis", "Mega-pea for Ana! That makes 1", "The top cards go to the box"

If somebody undoes the theft while the first is showing, the other two are never heard. If the theft ends the game,
the third goes and the first two are cut short, so that the winner is not kept waiting.
"""

from dataclasses import replace

from device.dialogue import commentary
from device.dialogue.screen import Icon, Screen, Text, Tune
from device.dialogue.state import Announcement, Flow, Rank
from rules.events import GameOver

_BEFORE_THE_WINNER = 2.0  # seconds in all
_MOST_WAITING = 8  # players who are this far ahead want the latest


def notice(flow: Flow, icon: str, text: Text, tune: Tune = Tune.NO, seconds: float = 2) -> Flow:
    """Put a message before everything that waits."""
    screen = Screen(Icon(icon) if icon else None, text)
    waiting = (replace(old, until=None) for old in flow.announcements if old.screen != screen)
    return replace(flow, announcements=(Announcement(screen, tune, seconds, rank=Rank.URGENT), *waiting))


def take_news(flow: Flow) -> Flow:
    """Queue what has happened at the table. A repair or the referee cuts a plain announcement short."""
    if not (news := flow.table.news):
        return flow
    flow = replace(flow, table=replace(flow.table, news=()))
    new = list(commentary.on(flow, news))
    cuts_in = any(told.rank is not Rank.PLAIN for told in new)
    first = [told for told in (*flow.announcements, *new) if told.rank is not Rank.PLAIN]
    rest = [told for told in (*flow.announcements, *new) if told.rank is Rank.PLAIN and not (cuts_in and told.until)]
    thefts = [told for told in rest[:-_MOST_WAITING] if told.screen.kind == "theft"]  # never dropped, however old
    queue = [*first[-_MOST_WAITING:], *thefts, *rest[-_MOST_WAITING:]]
    return replace(flow, announcements=tuple(_making_way(queue, flow.now) if GameOver() in news else queue))


def _making_way(queue: list[Announcement], now: float) -> list[Announcement]:
    """Only what has changed the outcome still comes before the winner, and briefly."""
    before = [told for told in queue if told.screen.kind in ("theft", "series", "repair")]
    each = _BEFORE_THE_WINNER / max(2, len(before))
    brief = [replace(told, seconds=each, until=told.until and min(told.until, now + each)) for told in before]
    return brief + [told for told in queue if told.screen.kind in ("winner", "referee")]


def advance(flow: Flow, yielding: frozenset[Rank]) -> Flow:
    """Drop what has been shown or is no longer true, and start the next unless its rank is `yielding`."""
    if not flow.announcements:
        return flow
    queue = [announcement for announcement in flow.announcements if announcement.holds(flow.game)]
    if queue and (until := queue[0].until) is not None:
        if flow.now < until and queue[0].rank in yielding and queue[0].rank is Rank.REPAIR:
            queue[0] = replace(queue[0], until=None)  # it was interrupted, and will start again
        elif flow.now >= until or queue[0].rank in yielding:
            queue, flow = queue[1:], replace(flow, showing=replace(flow.showing, sounded=None, spoken=None))
    if queue and queue[0].until is None and queue[0].rank not in yielding:
        late = queue[0].screen.kind == "turn" and flow.flips  # a turn is not called once it has begun
        queue[0] = replace(queue[0], tune=None, mute=True) if late else queue[0]
        queue[0] = replace(queue[0], until=flow.now + queue[0].seconds)
    return replace(flow, announcements=tuple(queue))
