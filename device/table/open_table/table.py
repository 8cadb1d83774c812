"""The open table as a `Table`: keep the stays up to date, read the game from them, and write it into the timeline.

What is told by the buttons or the page settles the game as it then stands, and only the turns after it are read anew.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from device.table import news
from device.table.comparison.corrections import corrected
from device.table.comparison.gaps import NOWHERE, Gap
from device.table.evidence import Offer, Piece, SeatCard
from device.table.line import Line, extend, this_turn
from device.table.news import Belonged, Finding, Noticed, ShowMash, WentBack, Withdrawn
from device.table.open_table import referee
from device.table.open_table.hindsight import Hindsight, Settled, finished, may_be_over, read
from device.table.open_table.places import misfits, places_of
from device.table.open_table.playing import AT_REST, STAYS_AWAY, Circumstances
from device.table.open_table.stays import Stay, Stays, after_restart, with_layout
from device.table.places import Change, Located
from device.table.table import Saved, Table
from device.table.timeline import Timeline, common
from rules.cards import VALUES, Card, Face
from rules.events import GameOver
from rules.moves import End, Flip, Move, Steal, Swap
from vision.layout import Layout, Sticker

# Seconds.
_READ_AGAIN_AFTER = (AT_REST, STAYS_AWAY, 8.0, 12.0)  # the last change; time alone tells more at each
_SPEAKS_AFTER = 5.0  # without a card or an arm
_ELBOWS = 15.0  # after the last card, from which arms in view no longer count as play
_FIRST_LOOK = 1.0  # the reader has found every sticker by then
_SPREADING = 12.0  # for which the winner waits for more mash to be shown
_FEW_MISSING = 3  # cards; with more the rows are being cleared away


@dataclass(frozen=True)
class SavedTable:
    shared: int  # how many of the timeline's positions are settled
    more: tuple[Change, ...]  # the settled moves after those, if later turns have changed them
    stays: Stays
    since: float
    closed: bool
    undone_at: float
    corrected_at: tuple[tuple[tuple[int, int], float], ...]
    at: float


SAVED_KINDS = (SavedTable, Stay, Sticker, Located)


@dataclass(frozen=True)
class OpenTable(Table):
    layout: Layout = field(default_factory=Layout)
    settled: Settled | None = None  # None until it has first looked at this game
    given: Circumstances = field(default_factory=Circumstances)  # with its own clock, which runs on across a restart
    ahead: float = 0  # how far that clock is ahead of the companion's
    hindsight: Hindsight | None = None  # the latest reading
    read_at: float = 0
    changed_at: float = 0
    arms_at: float = 0
    unread_layout: bool = False  # it has come since the last reading
    blind_since: float | None = None  # until the camera has had a good look again
    restarted: bool = False
    robots: Offer | None = None
    said: frozenset[Finding] = frozenset()
    mash_asked_at: float | None = None
    swept: bool = False  # since the game ended

    @property
    def stays(self) -> Stays:
        return self.settled.stays if self.settled else ()

    def see(self, sighting: object, now: float, counting: bool) -> Table:
        if not isinstance(sighting, Layout):
            return self
        old, at = self.layout, self._time(now)
        stirred = {(s.card, s.spot) for s in sighting.stickers} != {(s.card, s.spot) for s in old.stickers}
        table = replace(
            self,
            layout=sighting,
            unread_layout=self.unread_layout or (sighting.stickers, sighting.hidden) != (old.stickers, old.hidden),
            stirred_at=now if stirred or sighting.seat_cards != old.seat_cards else self.stirred_at,
            arms_at=at if old.arms or sighting.arms else self.arms_at,
            swept=self.game.over and (self.swept or _few_left(sighting)),
            blind_since=at if self.blind_since == -1 else self.blind_since,
        )
        return table._caught_up(at) if counting else table

    def wait(self, now: float, quiet: float) -> Table:
        at = self._time(now)
        table = self._caught_up(at)
        if table.game.over:
            if table.mash_asked_at is not None and at - max(table.mash_asked_at, table.changed_at) >= _SPREADING:
                return replace(table, mash_asked_at=None, news=(*table.news, GameOver()))
            return table
        if (
            any(table.read_at < table.changed_at + wait <= at for wait in _READ_AGAIN_AFTER)
            and table.blind_since is None
        ):
            table = table._read(at)
        calm = max(quiet - _ELBOWS, 0 if table.layout.arms else min(quiet, at - table.arms_at))
        return table._refereed(at) if calm >= _SPEAKS_AFTER else table

    def blinded(self) -> Table:
        return replace(self, blind_since=-1)

    def told(self, moves: Sequence[Move], now: float) -> Table:
        table = replace(self, given=replace(self.given, now=self._time(now)))
        if End() in moves or (self.hindsight and self.hindsight.withheld):
            extend(self.line, *moves[: 0 if self.game.flips_due else None])  # a refusal must leave all as it was
            table = table._read(table.given.now, last=True) if not self.game.over else table
            moves = [move for move in moves if not (table.game.over and move == End())]
        return table.corrected(extend(table.line, *moves))

    def corrected(self, line: Line) -> Table:
        before, after, at = self.game, line[-1].game, self.given.now
        stacks = [(seat, value) for seat in after.seats for value in VALUES]
        changed = {(s, v): at for s, v in stacks if before.player(s).row[v - 1] != after.player(s).row[v - 1]}
        changed |= {(after.turn, face.points): at for face in after.unplaced if face not in before.unplaced}
        given = replace(self.given, corrected_at={**self.given.corrected_at, **changed})
        table = replace(self, given=given, news=(*self.news, *news.between(self.line, line)), robots=None)
        return table._settled_at(self.timeline.amended(line))

    def accepted(self, offer: Offer, now: float) -> Table:
        assert isinstance(offer.move, Move)
        return self.told([offer.move], now)

    def refused(self) -> Table:
        return replace(self, robots=None) if self.robots else self._taken_back(self.timeline)

    def proposed(self, offer: Offer, now: float) -> Table:
        return replace(self, robots=offer)

    def ended(self, now: float) -> Table:
        table = self._read(self._time(now), last=True)
        return table if table.game.over else table._believing(finished(table.line))

    def travelled(self, timeline: Timeline) -> Table:
        if timeline.head != self.timeline.head or not self.settled:
            return self._taken_back(timeline)
        saved = self._saved_table(self.settled)  # only the names have changed
        line = extend(timeline.line[: saved.shared], *saved.more)
        return replace(self, timeline=timeline, settled=replace(self.settled, line=line))

    def begun(self, timeline: Timeline, flips: frozenset[Card] = frozenset()) -> Table:
        at = self.given.now
        stays = tuple(
            Stay(sticker, at if sticker.card in flips else at - 1, first=True) for sticker in self.layout.stickers
        )
        looked = bool(self.layout.stickers or self.settled)
        return OpenTable(
            timeline,
            layout=self.layout,
            settled=Settled(timeline.line, stays, at) if looked else None,
            given=Circumstances(at),
            ahead=self.ahead,
            unread_layout=True,
        )

    def resumed(self, saved: Saved, now: float) -> Table:
        line, kept = saved.timeline.line, saved.of_view
        table = OpenTable(saved.timeline, layout=self.layout, unread_layout=True, blind_since=-1, restarted=True)
        table = replace(table, blind_since=now) if self.layout.stickers else table
        if not isinstance(kept, SavedTable):
            return replace(table, settled=Settled(line, (), now), given=Circumstances(now))
        settled = Settled(extend(line[: kept.shared], *kept.more), kept.stays, kept.since, kept.closed)
        given = Circumstances(kept.at, undone_at=kept.undone_at, corrected_at=dict(kept.corrected_at))
        ahead = kept.at + STAYS_AWAY - now
        return replace(
            table, settled=settled, given=given, ahead=ahead, blind_since=now + ahead if self.layout.stickers else -1
        )

    @property
    def lying(self) -> frozenset[Piece]:
        seat_cards = (SeatCard(seat) for seat, _ in self.layout.seat_cards)
        return frozenset((*(sticker.card for sticker in self.layout.stickers), *seat_cards))

    @property
    def offer(self) -> Offer | None:
        swap = self.hindsight and self.hindsight.offered
        return Offer(self.game.turn, swap, needs_ok=True) if swap else self.robots

    @property
    def busy(self) -> bool:
        seen = self.hindsight
        recent = (gap for gap in seen.gaps if gap.sure and gap.was) if seen else ()
        return bool(seen and (seen.unplaced or seen.withheld)) or any(
            gap.since > self.given.undone_at for gap in recent
        )

    @property
    def may_be_over(self) -> bool:
        return may_be_over(self.line)

    @property
    def cleared(self) -> bool:
        return self.swept or not self.layout.stickers

    @property
    def saved(self) -> Saved:
        return Saved(self.timeline, self.settled and self._saved_table(self.settled))

    def worth_saving(self, before: Table) -> bool:
        """Whatever else has moved since is found by comparing, after a restart."""
        return self.timeline is not before.timeline

    def _time(self, now: float) -> float:
        return round(now + self.ahead, 2)

    def _saved_table(self, settled: Settled) -> SavedTable:
        shared, given = common(settled.line, self.line), self.given
        more = tuple(position.move for position in settled.line[shared:] if position.move)
        corrected_at = tuple(given.corrected_at.items())
        return SavedTable(
            shared, more, settled.stays, settled.since, settled.closed, given.undone_at, corrected_at, given.now
        )

    def _caught_up(self, at: float) -> "OpenTable":
        """Take the latest layout into the stays. After a blind spell, that waits for a look with no arm in it."""
        table, settled = (
            self,
            self.settled or Settled(self.line, (), at + _FIRST_LOOK * (len(self.layout.stickers) > 1)),
        )
        if (since := self.blind_since) is not None:
            if since < 0 or at - since < _FIRST_LOOK or (self.layout.arms and at - since < _ELBOWS / 3):
                return self
            stays = after_restart(settled.stays, self.layout) if self.restarted else settled.stays
            settled, given = replace(settled, stays=stays), replace(self.given, blind_until=at)
            table = replace(self, given=given, blind_since=None, restarted=False)
        elif not self.unread_layout:
            return self
        stays = with_layout(settled.stays, self.layout, at, settled.line[-1].places)
        stirred = len(stays) != len(settled.stays) or any(stay.until == at for stay in stays)
        table = replace(table, settled=replace(settled, stays=stays), unread_layout=False)
        table = replace(table, changed_at=at) if stirred else table
        if self.game.over:
            return table._after_the_end(at, stays[len(settled.stays) :])
        unknown = [stay for stay in stays[len(settled.stays) :] if stay.first]
        table = table._read(at) if stirred else table
        waits = unknown and table.hindsight and table.hindsight.withheld
        return replace(table, news=(*table.news, Noticed())) if waits else table

    def _read(self, at: float, last: bool = False) -> "OpenTable":
        layout = self.layout
        asks = frozenset(filter(self.asks, self.game.seats))
        given = replace(self.given, now=at, seat_cards=dict(layout.seat_cards), hidden=layout.hidden, asks=asks)
        seen = read(self.settled or Settled(self.line), given, last)
        table = replace(self, given=given, settled=seen.settled, hindsight=seen, read_at=at)
        return table._believing(seen.line)

    def _believing(self, line: Line) -> "OpenTable":
        """Write a reading into the timeline. Each move that it only adds is an undo of its own."""
        old, timeline = self.line, self.timeline
        shared = common(old, line)
        if shared == len(old) == len(line):
            return self
        for at in range(shared, len(line) - 1) if shared == len(old) else ():
            if isinstance(line[at].move, Flip | End | Swap | Steal) and isinstance(
                line[at + 1].move, Flip | End | Swap | Steal
            ):
                timeline = timeline.amended(line[: at + 1])
        told = [item for item in news.between(old, line) if _worth_saying(item, old, line)]
        table = replace(self, timeline=timeline.amended(line), robots=None)
        if (
            line[-1].game.over
            and not old[-1].game.over
            and not _few_left(self.layout)
            and referee.mash_may_decide(line)
        ):
            told = [ShowMash() if item == GameOver() else item for item in told]
            table = replace(table, mash_asked_at=self.given.now)
        return replace(table, news=(*self.news, *told))

    def _after_the_end(self, at: float, new: Stays) -> "OpenTable":
        """While the rows still lie there, unseen mash may be shown, and a game that only silence ended may go on."""
        unknown = [stay for stay in new if stay.card not in self.line[-1].places]
        if self.swept or not unknown or not self.hindsight:
            return self
        seen = read(self.settled or Settled(self.line), replace(self.given, now=at))
        if seen.line[-1].game.over or sum(gap.missing for gap in seen.gaps) >= _FEW_MISSING:
            return self
        if any(stay.card.face is not Face.MASH for stay in unknown):
            return self._read(at) if self.line[-1].assumed else self
        places, mash = places_of(seen.stays), []
        for stay in unknown:
            fits = {seat: off for seat, off in misfits(places, stay.sticker).items() if seat in self.game.seats}
            mash += [Gap(stay.card, NOWHERE, min(fits, key=lambda seat: fits[seat]), at, True)] if fits else []
        table = self._believing(corrected(self.line, mash))
        return replace(table, mash_asked_at=at) if table.game.winners != self.game.winners else table

    def _refereed(self, at: float) -> "OpenTable":
        """Say one thing that is amiss, once."""
        if not self.hindsight:
            return self
        found = referee.findings(self.hindsight, self.layout, self.given.undone_at)
        if (finding := next((finding for finding in found if finding not in self.said), None)) is None:
            return self
        return replace(self, said=self.said | {finding}, arms_at=at, news=(*self.news, finding))

    def _taken_back(self, timeline: Timeline) -> "OpenTable":
        at = self.given.now + 0.01
        table = replace(self, given=replace(self.given, now=at, undone_at=at), robots=None, mash_asked_at=None)
        return table._settled_at(timeline)

    def _settled_at(self, timeline: Timeline) -> "OpenTable":
        """Nothing up to here is in doubt any more. A card whose flip was taken back is new again."""
        at, flipped = self.given.now + 0.01, timeline.now.position.places
        stays = self.hindsight.stays if self.hindsight else ()
        stays = with_layout(stays, self.layout, self.changed_at, flipped) if self.hindsight else self.stays
        known = self.line[-1].places
        stays = tuple(
            replace(stay, seat=None, first=True) if stay.card in known and stay.card not in flipped else stay
            for stay in stays
            if stay.lasts or stay.card in flipped or not stay.card.copy
        )
        table = replace(self, timeline=timeline, settled=Settled(timeline.line, stays, at), hindsight=None)
        return table if table.game.over or self.blind_since is not None else replace(table._read(at), changed_at=at)


def _few_left(layout: Layout) -> bool:
    return sum(bool(sticker.card.face.points) for sticker in layout.stickers) < 1


def _worth_saying(item: news.News, old: Line, new: Line) -> bool:
    """A repair is spoken only if it changes a score or whose turn it is."""
    if isinstance(item, Belonged):
        return (
            item.seat == new[-1].game.turn != old[-1].game.turn
            and item.cards[-1] in this_turn(new).flips
            and item.cards[0] in this_turn(old).flips[:2]
        )
    return not isinstance(item, WentBack | Withdrawn)
