"""The open table as a `Table`: keep the stays up to date, read the game from them, and tell what has changed.

For example, Luis lays a 4 in Ana's row. `see` gets the camera's layout, and `memory` ends one of the 4's stays and
begins another. `hindsight` reads the last turns again, and now finds a swap. That line of moves is believed and
written into the timeline, and what differs from the old line is the news. A line that surprises may have to wait for
either; see `believing`. `wait` reads again after a few still seconds, when more may be supposed, and lets the referee
speak.

What the buttons or the page say settles the game as it then stands, and only what comes after it is read anew.
Only an ok in the first round does not. Once a game has been swept up, whether it had ended or not, a silent copy of
this table reads whatever follows, so that the next game is known from its first flip.
`now` is on the companion's clock, and `at` on the memory's, which runs on across a restart.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice

from device.table.account import news
from device.table.account.line import Line, extend, replay, turns
from device.table.account.news import Irregularity, Noticed
from device.table.account.timeline import Timeline
from device.table.offer import Offer, Piece, SeatCard
from device.table.open_table import afterwards, believing, closing_time, counting_mash, referee, telling, writing
from device.table.open_table.hindsight import OPEN_TURNS, Hindsight, read
from device.table.open_table.memory import Memory
from device.table.open_table.places import seat_cards_in_use
from device.table.open_table.settled import AT_REST, PATIENCE, STAYS_AWAY, Circumstances, Settled
from device.table.open_table.stays import Stay
from device.table.table import Saved, Table
from rules.cards import VALUES, Card
from rules.events import GameOver
from rules.moves import End, Move
from rules.refusal import Refused
from vision.layout import Layout

# Seconds.
_READ_AGAIN_AFTER = (AT_REST, STAYS_AWAY, 2 * STAYS_AWAY, PATIENCE)  # the last change, while something is open
_TICK = 0.2  # between two readings of a table that has not changed
_SPEAKS_AFTER = 5.0  # without a card or an arm
_ELBOWS = 15.0  # after the last card, from which arms in view no longer count as play
_SPREADING = 12.0  # for which the winner waits for more mash to be shown


@dataclass(frozen=True)
class OpenTable(Table):
    layout: Layout = field(default_factory=Layout)
    kept: Memory | None = None  # see `memory`
    hindsight: Hindsight | None = None  # the latest reading
    behind: bool = False  # the layout has changed since the memory took it in
    restless_at: float = 0  # when an arm was last in view, or the referee last spoke
    robots_move: Offer | None = None
    said: frozenset[Irregularity] = frozenset()
    withdrawn: telling.Withdrawals = ()  # trades that are not told again, if they come back
    doubted_at: float | None = None  # since when no reading has been believed
    unwritten: Line | None = None  # the reading that is believed, while the timeline still has an older one
    winner_held_at: float | None = None  # since when the winner waits for mash to be shown
    next_game: "OpenTable | None" = None  # it is read in silence, once this one has been swept up

    @property
    def memory(self) -> Memory:
        return self.kept or Memory(Settled(self.line))

    @property
    def swept(self) -> bool:
        return self.next_game is not None

    def see(self, sighting: object, now: float, counting: bool) -> "OpenTable":
        if not isinstance(sighting, Layout):
            return self
        old, at = self.layout, self.memory.time(now)
        spots = [{(sticker.card, sticker.spot) for sticker in layout.stickers} for layout in (old, sighting)]
        hidden_anew = sighting.hidden != old.hidden and not sighting.arms  # what an arm hides tells nothing
        table = replace(
            self,
            layout=sighting,
            kept=self.memory.seeing_again(at),
            behind=self.behind or sighting.stickers != old.stickers or hidden_anew,
            stirred_at=now if spots[0] != spots[1] or sighting.seat_cards != old.seat_cards else self.stirred_at,
            restless_at=at if old.arms or sighting.arms else self.restless_at,
        )
        silent = self.next_game
        if silent and not afterwards.old_game_resumes(self.line, table._rows_lie_there, silent._believed):
            return replace(table, next_game=replace(silent.see(sighting, now, counting), news=(), next_game=None))
        table = replace(table, next_game=None) if self.swept else table
        return (table._caught_up(at) if counting else table)._watching_for_next_game()

    def wait(self, now: float, quiet: float) -> Table:
        at = self.memory.time(now)
        table = self._caught_up(at)._watching_for_next_game()
        memory, seen = table.memory, table.hindsight
        if table.winner_held_at is not None and not table.game.over:  # play has gone on after all
            table = replace(table, winner_held_at=None)
        if table.winner_held_at is not None and at - max(table.winner_held_at, memory.changed_at) >= _SPREADING:
            return replace(table, winner_held_at=None, news=(*table.news, GameOver()))
        if not seen or memory.sees_since is not None or (table.swept and table.game.over):
            return table
        due = any(memory.given.now < memory.changed_at + wait <= at for wait in _READ_AGAIN_AFTER)
        if table.game.over:
            return table._after_the_end(at) if due else table
        doubts = table.doubted_at is not None and at - table.doubted_at >= believing.SECOND_LOOK
        if due or (doubts and at - memory.given.now >= _TICK):
            table = table._read(at)
        calm = max(quiet - _ELBOWS, 0 if table.layout.arms else min(quiet, at - table.restless_at)) >= _SPEAKS_AFTER
        return table._refereed(at, calm) if (calm or due) and not table.swept else table

    def blinded(self) -> Table:
        return replace(self.with_all_written(), kept=self.memory.blinded(), doubted_at=None)

    def with_all_written(self) -> "OpenTable":
        return self._with_written(self.unwritten) if self.unwritten else self

    def told(self, moves: Sequence[Move], now: float) -> Table:
        table = self._at(self.memory.time(now))
        if moves[0] == End() and not (self.game.flips_due or self.game.over or self.swept):  # an ok ends the turn
            if not self.game.centre:  # a last theft may yet follow a child's ok
                return table.ended(now)
            if not moves[1:] and table._is_learning_places():
                return table._with_written(writing.ended(table.line))
            table = table._read(table.memory.given.now, turn_over=True)
            moves = moves[1:] if table.game.over else moves
        return table.corrected(extend(table.line, *moves))

    def corrected(self, line: Line) -> Table:
        before, after, given = self.game, line[-1].game, self.memory.given
        stacks = [(seat, value) for seat in after.seats for value in VALUES]
        changed = [(s, v) for s, v in stacks if before.player(s).row[v - 1] != after.player(s).row[v - 1]]
        changed += [(after.turn, face.points) for face in after.unplaced if face not in before.unplaced]
        given = replace(given, corrected_at={**given.corrected_at, **dict.fromkeys(changed, given.now)})
        table = replace(self, news=(*self.news, *news.between(self.line, line)))
        return table._settled_at(self.timeline.amended(line), given)

    def accepted(self, offer: Offer, now: float) -> Table:
        assert isinstance(offer.move, Move)
        return self.told([offer.move], now)

    def refused(self) -> Table:
        if self.robots_move and self.offer is self.robots_move:
            return replace(self, robots_move=None)
        return self._taken_back(self.timeline)

    def proposed(self, offer: Offer, now: float) -> Table:
        return replace(self, robots_move=offer)

    def ended(self, now: float) -> Table:
        table, seen = self._looked_back(at := self.memory.time(now))
        return replace(table, doubted_at=None)._with_written(seen.last_line(at))

    def travelled(self, timeline: Timeline) -> Table:
        if timeline.head != self.timeline.head:
            return self._taken_back(timeline)
        saved, memory = self.memory.saved(self.line), self.memory  # only the names have changed
        settled = replace(memory.settled, line=extend(timeline.line[: saved.shared], *saved.more))
        table = replace(self, timeline=timeline, kept=replace(memory, settled=settled), hindsight=None)
        return table._looked_back(memory.given.now)[0] if self.game.over and self.hindsight else table._reread()

    def begun(self, timeline: Timeline, flips: frozenset[Card] = frozenset()) -> "OpenTable":
        if flips and self.next_game:
            memory, settled = self.next_game.memory, self.next_game.memory.settled
            with suppress(Refused):  # the house rule may have been changed meanwhile
                memory = replace(memory, settled=replace(settled, line=replay(timeline.line, settled.line)))
                return OpenTable(timeline, layout=self.layout, kept=memory)._read(memory.given.now)
        at, lying = self.memory.given.now, self.layout.stickers
        # All but the flips are dated before the start, so that they merely lay there.
        stays = tuple(Stay(sticker, at if sticker.card in flips else at - 1, first=True) for sticker in lying)
        memory = Memory(Settled(timeline.line, at, stays), Circumstances(at), self.memory.ahead, looked=bool(lying))
        table = OpenTable(timeline, layout=self.layout, kept=memory)
        return table._read(at) if flips else table

    def resumed(self, saved: Saved, now: float) -> Table:
        memory = Memory.restored(saved.timeline.line, saved.of_view, now)
        memory = memory.seeing_again(memory.time(now)) if self.layout.stickers else memory
        return OpenTable(saved.timeline, layout=self.layout, kept=memory)

    @property
    def lying(self) -> frozenset[Piece]:
        seat_cards = (SeatCard(seat) for seat, _ in self.layout.seat_cards)
        return frozenset((*(sticker.card for sticker in self.layout.stickers), *seat_cards))

    @property
    def offer(self) -> Offer | None:
        swap = self.hindsight and not self.game.over and self.hindsight.situation.offered
        return Offer(self.game.turn, swap, needs_ok=True) if swap else self.robots_move

    @property
    def busy(self) -> bool:
        return bool(self.unwritten or (self.hindsight and self.hindsight.busy))

    @property
    def may_be_over(self) -> bool:
        return closing_time.may_be_over(self.line, self.memory.given) or closing_time.may_lack_the_rest(self.line)

    @property
    def is_likely_over(self) -> bool:
        return closing_time.is_likely_over(self.line)

    @property
    def next_seat(self) -> int:
        order, game = self.memory.settled.order, self.game
        if order.by_number:
            return super().next_seat
        due = (seat for seat in order.after(game.turn) if seat in game.seats and not game.player(seat).turns_to_miss)
        return next(due, game.turn)

    @property
    def cleared(self) -> bool:
        return self.swept or not self.layout.stickers

    @property
    def next_games_flips(self) -> frozenset[Card]:
        return afterwards.flips_of_next_game(self.line, self.next_game.hindsight if self.next_game else None)

    @property
    def saved(self) -> Saved:
        return Saved(self.timeline, self.memory.saved(self.line))

    def worth_saving(self, before: Table) -> bool:
        """Also as cards move while moves are unwritten or a series is gathered; a restart reads those from stays."""
        gathering = self.hindsight and self.hindsight.situation.series_may_lie_there
        stirred = self.stirred_at > before.stirred_at
        return self.timeline is not before.timeline or bool(stirred and (self.unwritten or gathering))

    def _at(self, at: float) -> "OpenTable":
        """With the circumstances of this moment."""
        asks = frozenset(filter(self.asks, self.game.seats))
        seat_cards = seat_cards_in_use(self.layout.seat_cards, len(self.game.players))
        counted = {card: turn.seat for turn in islice(turns(self._believed), OPEN_TURNS + 1) for card in turn.flips}
        given = replace(self.memory.given, now=at, seat_cards=seat_cards, asks=asks, counted=counted)
        return replace(self, kept=replace(self.memory, given=given))

    @property
    def _rows_lie_there(self) -> bool:
        return afterwards.rows_lie_there(self.line, self.layout, (self.hindsight or self.memory.settled).places)

    def _watching_for_next_game(self) -> "OpenTable":
        """Start the silent copy if the table has been swept, now or while the companion was off."""
        if self.swept or self.memory.sees_since is not None:
            return self
        if afterwards.shows_rows(self.layout):
            swept = self.game.over and not self.hindsight and not self._rows_lie_there
        else:
            played = not self.behind and self.hindsight is not None and self.hindsight.places.has_two_rows
            swept = self.game.over or (played and afterwards.too_full_for_a_series(self.line))
        return replace(self, next_game=self.begun(Timeline.of(self.line[0].game))) if swept else self

    def _caught_up(self, at: float) -> "OpenTable":
        if self.swept or not (self.behind or self.memory.sees_since is not None):
            return self
        memory = self.memory.with_layout(self.layout, at, self._believed)
        if memory is self.memory:
            return replace(self, behind=False) if self.behind else self
        flipped = [Noticed(stay.card) for stay in memory.settled.stays if stay.first and stay.since == at]
        if flipped and (redone := self._redone_as_the_cards_lie()) is not self:
            return redone._caught_up(max(at, redone.memory.given.now))
        table = replace(self, kept=memory, behind=False)
        if self.game.over:
            return table._after_the_end(at)
        table = table._read(at)
        withheld = table.hindsight and table.hindsight.situation.withheld
        waits = withheld or table.unwritten or table.doubted_at is not None
        return replace(table, news=(*table.news, *flipped)) if flipped and waits else table

    def _read(self, at: float, turn_over: bool = False) -> "OpenTable":
        table, seen = self._looked_back(at)
        # A mega-pea that is new in this reading has not held for as long as the readings before it were doubted.
        won = self.hindsight and seen.situation.mega_peas > self.hindsight.situation.mega_peas
        line, doubted_at = seen.line(at, turn_over), at if self.doubted_at is None or won else self.doubted_at
        if self.line[-1].move == End() and not line[-1].game.flips_due and line[-1].game.centre and self._knows(line):
            line = writing.ended(line)  # somebody has pressed ok
        if not turn_over and at - doubted_at < believing.seconds_to_hold(self._believed, line, seen):
            return replace(table, doubted_at=doubted_at)
        stirring = not turn_over and at < self.memory.changed_at + STAYS_AWAY
        # The robot chooses its moves by the timeline, so with a robot nothing stays unwritten.
        if stirring and not self.timeline.robot and believing.can_wait(self.line, line, seen):
            return replace(table, doubted_at=None, unwritten=line)
        return replace(table, doubted_at=None)._with_written(line)

    @property
    def _believed(self) -> Line:
        return self.unwritten or self.line

    def _is_learning_places(self) -> bool:
        """Meanwhile an ok settles nothing, since it may yet turn out whose each turn was."""
        return bool(self.hindsight) and not all(map(self.memory.settled.places.has_points, self.game.seats))

    def _knows(self, line: Line) -> bool:
        """Whether the game has every flip of that line."""
        return line[-1].holders.keys() <= self.line[-1].holders.keys()

    def _looked_back(self, at: float) -> tuple["OpenTable", Hindsight]:
        memory, last = self._at(at).memory, self.hindsight
        seen = read(memory.settled, memory.given, last)
        refuted = last and believing.loses_a_gathered_series(self._believed, last, seen)
        if last and refuted and (settled := last.settled_after_last_series(memory.settled)):
            seen = read(settled, memory.given, None)
        return replace(self, kept=replace(memory, settled=seen.settled), hindsight=seen), seen

    def _reread(self) -> "OpenTable":
        """After the settled game has been changed."""
        return (
            self if self.game.over or self.memory.sees_since is not None else self._read(self.memory.given.now + 0.01)
        )

    def _with_written(self, line: Line) -> "OpenTable":
        if (timeline := telling.written(self.timeline, line)) is self.timeline:
            return replace(self, unwritten=None) if self.unwritten else self
        told, withdrawn = telling.worth_hearing(self.line, line, self.withdrawn)
        table = replace(self, timeline=timeline, withdrawn=withdrawn, robots_move=None, unwritten=None)
        ends = line[-1].game.over and not self.game.over
        spread = self.hindsight and self.hindsight.spread_at is not None
        if ends and not spread and afterwards.shows_rows(self.layout) and counting_mash.may_decide(line):
            told = [Irregularity("show mash") if item == GameOver() else item for item in told]
            table = replace(table, winner_held_at=self.memory.given.now)
        return replace(table, news=(*self.news, *told))

    def _after_the_end(self, at: float) -> "OpenTable":
        """While the rows lie there, a game that only silence ended may go on, and unseen mash may be shown."""
        if not self.hindsight or not self.line[-1].assumed:
            return self._at(at)
        table, seen = self._looked_back(at)
        table = table._with_written(afterwards.revised(self.line, seen, at))
        other_winner = table.game.over and table.game.winners != self.game.winners
        return replace(table, winner_held_at=at) if other_winner else table

    def _refereed(self, at: float, calm: bool) -> "OpenTable":
        """Say one thing that is amiss, once."""
        seen, undone_at = self.hindsight, self.memory.given.undone_at
        found = referee.findings(seen, self.layout, undone_at, calm) if seen else ()
        if finding := next((finding for finding in found if finding not in self.said), None):
            return replace(self, said=self.said | {finding}, restless_at=at, news=(*self.news, finding))
        return self

    def _redone_as_the_cards_lie(self) -> "OpenTable":
        """Play goes on after an undo. Moves whose cards have not gone back are made again, just as they were."""
        if not (seen := self.hindsight) or not self.timeline.undone:
            return self
        redone = accumulate(self.timeline.undone, lambda timeline, _: timeline.redo(), initial=self.timeline)
        best = min(redone, key=lambda each: sum(gap.sure for gap in seen.situation.gaps_of(each.line[-1])))
        if best is self.timeline:
            return self
        return replace(self, news=(*self.news, *news.between(self.line, best.line)))._taken_back(best)

    def _taken_back(self, timeline: Timeline) -> "OpenTable":
        given = self.memory.given
        return replace(self, winner_held_at=None)._settled_at(timeline, replace(given, undone_at=given.now))

    def _settled_at(self, timeline: Timeline, given: Circumstances) -> "OpenTable":
        memory = replace(self.memory, given=given).settled_at(timeline.line, self.line, self.hindsight)
        table = replace(self, timeline=timeline, kept=memory, hindsight=None, robots_move=None, withdrawn=())
        return table._reread()
