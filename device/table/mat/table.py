"""The table when the camera watches only the mat.

A game that silence has ended may prove not to be over, so `unended` goes on watching as if it were not. If a flip, a
swap or a theft then comes, that table takes over.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast, get_args

from device.table.account import news
from device.table.account.line import Line, extend, this_turn
from device.table.account.timeline import Timeline
from device.table.account.turns import never_shown
from device.table.ending import QUIET, is_decided
from device.table.mat import handfuls, state
from device.table.mat.evidence import Evidence, Passed, Told
from device.table.mat.explain import undoubted
from device.table.mat.meanings import memory_of
from device.table.mat.state import MatState, SavedMat, Waiting
from device.table.offer import Claim, Objection, Offer, Piece, SeatCard
from device.table.table import Saved, Table
from rules.cards import Card, Face
from rules.moves import BadLuck, End, FixTable, Flip, Move, Steal, Swap
from vision.mat import BLIND, Mat

SAVED_KINDS = (*get_args(Evidence), Claim, Offer, SeatCard, Waiting, SavedMat)
_HEAP = 7  # cards of several players: more than a series that is shown off, or a swap with a stray card
_BREAK = 600.0  # seconds for which play may stop while the centre should still have cards


@dataclass(frozen=True)
class MatTable(MatState):
    def see(self, sighting: object, now: float, counting: bool) -> Table:
        if not isinstance(sighting, Mat):
            return self
        if self.unended and counting:
            unended = self.unended.see(sighting, now, counting)
            offer = unended.offer
            if unended.timeline is not self.unended.timeline or (offer and isinstance(offer.move, Swap | Steal)):
                return unended
        table = handfuls.see(self, sighting, now, counting and not self.game.over)
        table = replace(table, unended=unended) if self.unended and counting else table
        return table if table.present == self.present else replace(table, stirred_at=now)

    def wait(self, now: float, quiet: float) -> Table:
        if self.unended and quiet >= (_BREAK if self.unended.game.centre else QUIET):
            return replace(self, unended=None)
        return self if self.game.over else handfuls.wait(self, now)

    def blinded(self) -> Table:
        return handfuls.refuse(replace(self, mat=BLIND))

    def told(self, moves: Sequence[Move], now: float) -> Table:
        table = handfuls.close_waiting(self, now)
        line = extend(table.line, *moves)  # which may refuse them
        if not all(isinstance(move, Flip | End | Swap | Steal | BadLuck) for move in moves):
            return table.corrected(line)
        return handfuls.review(state.observe(table, Told(tuple(moves), table.game.turn, now)))

    def corrected(self, line: Line) -> MatState:
        """What came before is no longer in doubt. The cards on the mat stay, and may amount to something now."""
        same_turn = this_turn(line).flips == this_turn(self.line).flips
        table = self.travelled(self.timeline.amended(line))
        stages = undoubted(table.line, self.reading.memory if same_turn else None)
        told = (*self.news, *news.between(self.line, line))
        return handfuls.review(replace(table, stages=stages, news=told, handful=self.handful))

    def accepted(self, offer: Offer, now: float) -> Table:
        return handfuls.review(handfuls.make(self, offer, now))

    def refused(self) -> Table:
        return handfuls.refuse(self)

    def passed(self, now: float) -> Table:
        return state.observe(handfuls.close_waiting(self, now), Passed(now))

    def proposed(self, offer: Offer, now: float) -> Table:
        needs_ok = isinstance(offer.move, BadLuck) or not self.silence_consents
        return replace(self, waiting=Waiting(replace(offer, needs_ok=needs_ok), now))

    def ended(self, now: float) -> Table:
        before = handfuls.refuse(handfuls.close_waiting(self, now))
        line = extend(before.line, *([FixTable("centre", 0)] if before.game.centre else []), End(), assumed=True)
        after = cast(MatState, before.corrected(line))
        # Steps are only ever added, so the end stays among them.
        timeline = replace(after.timeline, head=before.timeline.head)
        unended = replace(before, timeline=timeline, news=())
        return replace(after, unended=unended if self.game.centre or is_decided(before.game) else None)

    def travelled(self, timeline: Timeline) -> "MatTable":
        """The evidence goes, so that no repair is made again, and what lies there is scenery."""
        fresh = MatTable(timeline, mat=self.mat, present=self.present, stirred_at=self.stirred_at)
        return replace(fresh, silence_consents=self.silence_consents, doing_sums=self.doing_sums)

    def begun(self, timeline: Timeline, flips: frozenset[Card] = frozenset()) -> Table:
        return replace(self, present=self.present - flips).travelled(timeline)

    def resumed(self, saved: Saved, now: float) -> Table:
        mat = saved.of_view if isinstance(saved.of_view, SavedMat) else SavedMat()
        return handfuls.review(state.resume(self.travelled(saved.timeline), mat, now))

    @property
    def lying(self) -> frozenset[Piece]:
        return self.present | self.mat.covered

    @property
    def offer(self) -> Offer | None:
        return self.shown if isinstance(self.shown, Offer) else self.waiting.offer if self.waiting else None

    @property
    def objection(self) -> Objection | None:
        return self.shown if isinstance(self.shown, Objection) else None

    @property
    def busy(self) -> bool:
        handful, flips = self.handful, memory_of(self.reading).counted
        if any(isinstance(piece, Card) and piece not in flips | handful.stayed for piece in handful.pieces):
            return True
        to_place = self.game.centre and not self.game.flips_due
        return bool(handful.pieces and to_place and not handful.stale)

    @property
    def may_be_over(self) -> bool:
        under_way = self.game.flips_due if this_turn(self.line).flips else 0
        return not self.game.over and 0 < self.game.centre <= never_shown(self.line) + under_way

    @property
    def tidying(self) -> bool:
        heap = [piece for piece in self.handful.pieces if piece not in memory_of(self.reading).counted]
        mixed = self.objection and self.objection.why not in ("sums", "owned")
        return bool(mixed) and len(heap) >= _HEAP and not self.game.centre

    @property
    def unread(self) -> bool:
        return self.mat.unread

    @property
    def pea_to_ask(self) -> bool:
        flipped = any(card.face is Face.BAD_LUCK for card in this_turn(self.line).flips)
        return flipped and not isinstance(self.line[-1].move, BadLuck)

    @property
    def saved(self) -> Saved:
        return Saved(self.timeline, state.to_save(self))

    def worth_saving(self, before: Table) -> bool:
        """A move or new evidence; or an undone card has left, and must count again after a restart."""
        if self.timeline is not before.timeline or not isinstance(before, MatState):
            return True
        if self.stages[-1].evidence is not before.stages[-1].evidence:
            return True
        unflipped = any(piece not in self.line[-1].holders for piece in before.present - self.present)
        return not self.game.over and (unflipped or self.waiting != before.waiting)
