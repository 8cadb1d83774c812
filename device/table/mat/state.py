"""What is known of the mat: the game so far, the evidence for its last round, and what lies there.

`observe` weighs new evidence, and `believe` writes the cheapest reading into the timeline, in steps that suit undo.
Say that Ana's turn was short, so that Luis's first card was counted as her fourth. His second card shows the mistake.
That is written as two steps: the card by the old belief, and then the repair. One undo takes back the repair, and
loses no card.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from device.table.account import news
from device.table.account.line import Line, extend
from device.table.account.timeline import Timeline, common
from device.table.account.turns import last_round
from device.table.mat import meanings
from device.table.mat.evidence import Arrived, Evidence
from device.table.mat.explain import Reading, Stages, explain, revised, undoubted
from device.table.offer import Objection, Offer, Piece
from device.table.table import Table
from rules.cards import Card
from rules.moves import End, Flip
from rules.refusal import Refused
from vision.mat import BLIND, Mat

FIRM = 1.0  # seconds; a handful that has lain this long is meant


@dataclass(frozen=True)
class Handful:
    """The pieces that lie on the mat together, without the scenery."""

    pieces: tuple[Piece, ...] = ()
    stayed: frozenset[Piece] = frozenset()  # when others of them were taken
    since: float = 0  # its last change
    firm: bool = False  # it has lain long enough to be meant
    stale: bool = False  # and so long that nobody is about to clear it
    first_go: tuple[Card, ...] = ()  # greens that were shown just before it, and may be one side of its swap


@dataclass(frozen=True)
class Waiting:
    """An offer whose cards have left, or the robot's."""

    offer: Offer
    since: float
    pieces: frozenset[Piece] = frozenset()
    brief: bool = False  # they lay too briefly to be meant

    @property
    def consented(self) -> bool:
        """Whether silence makes it."""
        return not (self.brief or self.offer.needs_ok)


@dataclass(frozen=True)
class SavedMat:
    present: frozenset[Piece] = frozenset()
    evidence: tuple[tuple[Evidence, ...], ...] = ()  # moment by moment
    waiting: Waiting | None = None
    showing: tuple[Piece, ...] = ()  # the handful, without its flips


@dataclass(frozen=True)
class MatState(Table):
    stages: Stages = ()
    repaired: bool = False  # the timeline's last step is a repair that a card on the mat brought about

    mat: Mat = BLIND
    present: frozenset[Piece] = frozenset()  # arrived and not left, as far as the evidence goes
    last_seen: Mapping[Piece, float] = field(default_factory=dict)  # of those that are out of sight
    leaving: tuple[tuple[Piece, float], ...] = ()  # with the time when each was missed, until all have gone
    rush: tuple[tuple[Card, float], ...] = ()  # the new cards of the last moments
    handful: Handful = Handful()
    taken: tuple[tuple[Card, ...], float] = ((), 0)  # the last greens that left without a swap, and when
    shown: Offer | Objection | None = None  # what the handful amounts to
    waiting: Waiting | None = None
    unended: Table | None = None  # after `ended`, the table without that end, which watches for play to go on

    def __post_init__(self) -> None:
        if not self.stages:
            object.__setattr__(self, "stages", undoubted(self.timeline.line))

    @property
    def reading(self) -> Reading:
        return self.stages[-1].readings[0]

    @property
    def line(self) -> Line:
        return self.reading.line


def to_save(table: MatState) -> SavedMat:
    """With the evidence from the last round's first flip on."""
    flips = {card for turn in last_round(table.line) for card in turn.flips}
    moments = (stage.evidence for stage in table.stages[1:])
    evidence = dropwhile(lambda moment: flips.isdisjoint(_brought(moment)), moments)
    showing = (piece for piece in table.handful.pieces if piece not in meanings.memory_of(table.reading).counted)
    return SavedMat(table.present, tuple(evidence), table.waiting, tuple(showing))


def observe(table: MatState, *evidence: Evidence) -> MatState:
    """Weigh evidence that came at one moment."""
    return believe(table, explain(table.stages, evidence, meanings.of))


def believe(table: MatState, stages: Stages) -> MatState:
    """Write the likeliest reading into the timeline. A repair stays the last step while its turn gains flips."""
    old, new, guess = table.line, stages[-1].readings[0].line, stages[-1].guess
    if new is old:
        return replace(table, stages=stages)
    timeline, brought = table.timeline, _brought(stages[-1].evidence)
    if table.repaired and brought and (unrepaired := _unrepaired(timeline, old, new)):
        timeline, guess = replace(timeline, head=timeline.now.back), unrepaired
    counts = guess and brought and len(guess[-1].holders) > len(old[-1].holders)  # the old belief counts the card too
    for line in (guess, new) if guess and counts else (new,):
        if brought and common(timeline.line, line) == len(timeline.line):
            for at in range(len(timeline.line), len(line)):  # each flip is one undo, and so is the end of a turn
                timeline = timeline.amended(line[: at + 1]) if isinstance(line[at].move, Flip | End) else timeline
        timeline = timeline.amended(line)
    told = () if timeline is table.timeline else tuple(news.between(old, new))
    return replace(table, timeline=timeline, stages=stages, repaired=bool(counts), news=table.news + told)


def _unrepaired(timeline: Timeline, old: Line, new: Line) -> Line | None:
    """If the repaired turn has only gained flips: the line before the repair, with those counted by the book."""
    line, added = timeline.undo().line, [position.move for position in new[len(old) :]]
    flips = [move for move in added if isinstance(move, Flip) and move.card.copy]
    if not added or flips != added or common(old, new) < len(old):
        return None
    with suppress(Refused):
        for flip in flips:
            line = extend(line, flip) if line[-1].game.flips_due else extend(line, End(), flip)
        return line
    return None


def resume(table: MatState, saved: SavedMat, now: float) -> MatState:
    """Weigh the saved evidence again, from the earliest turn for which it leads to the same game."""
    waiting = saved.waiting and replace(saved.waiting, since=now)
    table = replace(table, present=table.present | saved.present, waiting=waiting)
    table = replace(table, handful=Handful(saved.showing, since=now - FIRM))
    # The clock has started again, so the last thing that was seen is taken to be just now.
    later = now - max((piece.at for moment in saved.evidence for piece in moment), default=0)
    evidence = [[replace(piece, at=piece.at + later) for piece in moment] for moment in saved.evidence]
    line, came = table.line, {piece: n for n, moment in [*enumerate(evidence)][::-1] for piece in _brought(moment)}
    for turn in last_round(line)[::-1]:
        if first := next((card for card in turn.flips if card in came), None):
            start = next(at for at in range(turn.start, turn.stop) if line[at].move == Flip(first))
            stages = revised(undoubted(line[:start]), 1, evidence[came[first] :], meanings.of)
            if common(again := stages[-1].readings[0].line, line) == len(line) == len(again):
                return replace(table, stages=stages)
    return table


def _brought(moment: Sequence[Evidence]) -> list[Piece]:
    return [evidence.piece for evidence in moment if isinstance(evidence, Arrived)]
