"""The open table that follows events, behind the interface of `Table`."""

from dataclasses import dataclass, field, replace

from device.table.evidence import Offer, Piece, SeatCard
from device.table.explain import View
from device.table.mat import handfuls
from device.table.mat.state import Waiting
from device.table.mat.table import MatTable
from device.table.rows import ending, view
from device.table.rows import watch as watching
from device.table.rows.memory import under_way
from device.table.rows.watch import Watch
from device.table.table import Table
from device.table.timeline import Timeline
from rules.cards import Card
from vision.spread import Spread


@dataclass(frozen=True)
class RowsTable(MatTable):
    view: View = view.options
    watch: Watch = field(default_factory=Watch)

    def see(self, sighting: object, now: float, counting: bool) -> Table:
        if not isinstance(sighting, Spread):
            return self
        old, table = self.watch.latest, self
        cleared = self.game.over and (self.watch.cleared or not sighting.cards)
        arms_at = now if old.arms or sighting.arms else self.watch.arms_at
        watch = replace(self.watch, latest=sighting, arms_at=arms_at, cleared=cleared)
        if (sighting.cards, sighting.seats) != (old.cards, old.seats):
            table = replace(table, stirred_at=now)
        table = replace(table, watch=replace(watch, counted=sighting) if cleared else watch)
        return table._counted(now) if counting else table

    def _counted(self, now: float) -> "RowsTable":
        if self.watch.counted is self.watch.latest:
            return self
        table = watching.see(self, self.watch, watching.changes(self.watch, now))
        assert isinstance(table, RowsTable)
        waiting = table.waiting if table.game == self.game else None
        return replace(table, watch=replace(self.watch, counted=self.watch.latest), waiting=waiting)

    def wait(self, now: float, quiet: float) -> Table:
        counted = self._counted(now)
        if counted.game.over:
            return counted
        table, watch, finding = watching.wait(counted, counted.watch, now, quiet)
        table = handfuls.wait(table, now)
        assert isinstance(table, RowsTable)
        if watch is table.watch and not finding:
            return table
        return replace(table, watch=watch, news=(*table.news, finding) if finding else table.news)

    def proposed(self, offer: Offer, now: float) -> Table:
        return replace(self, waiting=Waiting(offer, now, brief=True))

    def ended(self, now: float) -> Table:
        return watching.ended(self, now)

    def begun(self, timeline: Timeline, flips: frozenset[Card] = frozenset()) -> Table:
        watch = replace(self.watch, counted=Spread() if flips else self.watch.latest, cleared=False)
        return replace(self, watch=watch).travelled(timeline)

    @property
    def lying(self) -> frozenset[Piece]:
        return frozenset([*(lying.card for lying in self.watch.latest.cards), *map(SeatCard, self.watch.latest.seats)])

    @property
    def busy(self) -> bool:
        return under_way(self.reading)

    @property
    def may_be_over(self) -> bool:
        return ending.ends_after(self.line) == ending.QUIET_IF_UNSURE

    @property
    def cleared(self) -> bool:
        return self.watch.cleared or not self.watch.latest.cards

    @property
    def pea_to_ask(self) -> bool:
        return False
