"""Turn what the camera says of a whole table, and the passing of time, into evidence."""

from dataclasses import dataclass, field, replace

from device.table.evidence import Arrived, Evidence, Left, Passed, Waited
from device.table.explain import settled
from device.table.mat.state import MatState, believe, observe
from device.table.news import Finding
from device.table.rows import ending, referee, view
from device.table.rows.memory import Memory, Seen
from rules.cards import Face
from vision.spread import Spread

_TIDYING = 13  # more new cards at once than a turn has are an old game's
_ELBOWS = 15.0  # seconds after the last card, from which arms in view no longer count as play
_QUIETS = (referee.SPEAKS_AFTER, ending.QUIET, ending.QUIET_IF_UNSURE)


@dataclass(frozen=True)
class Watch:
    latest: Spread = field(default_factory=Spread)
    counted: Spread = field(default_factory=Spread)  # it lags while nothing is counted, and then catches up
    cleared: bool = False  # since the game ended
    arms_at: float = 0
    looked_after: float = 0  # seconds of this quiet after which the table was last looked over
    said: frozenset[Finding] = frozenset()  # of what is still amiss


def changes(watch: Watch, now: float) -> list[Evidence]:
    old, new = watch.counted.cards, watch.latest.cards
    there, before = {lying.card for lying in new}, set(old)
    left = tuple(lying.card for lying in old if lying.card not in there)
    thieves_first = sorted(new, key=lambda lying: lying.card.face is not Face.THIEF)  # one that is back stole nothing
    came = [Arrived(lying.card, now, lying.seat, lying.over) for lying in thieves_first if lying not in before]
    return [Left(left, now), *came] if left else [*came]


def see(table: MatState, watch: Watch, evidence: list[Evidence]) -> MatState:
    if table.reading.memory is None:  # after an undo or a correction, the cards lie where they lay
        lying = frozenset(Seen(lying.card, lying.seat) for lying in watch.counted.cards)
        table = replace(table, stages=settled(table.line, Memory(lying)))
    new = [piece for piece in evidence if isinstance(piece, Arrived) and piece.piece not in table.line[-1].places]
    if len(new) > _TIDYING:
        evidence = [piece for piece in evidence if piece not in new]
    return observe(table, *evidence) if evidence else table


def wait(table: MatState, watch: Watch, now: float, calm: float) -> tuple[MatState, Watch, Finding | None]:
    """`calm` is the seconds since a card or a press. The finding has been amiss for a while, and is not yet said."""
    if any((due := view.due(reading)) is not None and now >= due for reading in table.stages[-1].readings):
        table = observe(table, Waited(now))
    calm = max(calm - _ELBOWS, 0 if watch.latest.arms else min(calm, now - watch.arms_at))
    quiet = max((mark for mark in _QUIETS if calm >= mark), default=0)
    if quiet <= watch.looked_after:
        return table, watch if quiet == watch.looked_after else replace(watch, looked_after=quiet), None
    found = referee.findings(table.reading)
    news = next((finding for finding in found if finding not in watch.said), None)
    said = frozenset(finding for finding in found if finding in watch.said or finding is news)
    return table, replace(watch, said=said, looked_after=quiet), news


def ended(table: MatState, now: float) -> MatState:
    table = observe(table, Passed(now))
    return believe(table, settled(ending.ended(table.line), table.reading.memory))
