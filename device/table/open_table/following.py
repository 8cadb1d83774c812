"""Follow a game moment by moment: make its flips, and between them whatever closes the gaps that open.

At each moment the game is compared with the table, and legal moves are made if they close gaps. The longer a gap lasts
the more may be supposed. Once play has gone on, what is left is corrected.

For example, Ana holds a thief in her hand, and Luis's 3 moves to her row. Nothing is made of that, since a 1 and a 2
may yet go the other way. When Luis flips his first card it was a theft; had she held no thief, it is a correction.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import islice

from device.table.account.holders import stickers
from device.table.account.line import Line, Position, extend, turns
from device.table.comparison import corrections
from device.table.comparison.closings import Licence, closed
from device.table.comparison.gaps import NEVER, NOWHERE, Gap, Sight, Whereabouts, gaps, values
from device.table.open_table import series, writing
from device.table.open_table.closing_time import looks_tidied, may_be_over
from device.table.open_table.moments import Flipped, Moment, Sighted
from device.table.open_table.settled import AT_REST, STAYS_AWAY, Circumstances
from rules.cards import Card, Face
from rules.moves import BadLuck, Swap
from rules.refusal import Refused
from rules.row import missing


@dataclass
class Following:
    """The game and the table at one moment. `after` makes the next, and leaves this one as it is."""

    line: Line
    whereabouts: dict[Card, Whereabouts]
    given: Circumstances
    shows: Callable[[Card], bool] = lambda card: False  # whether it is plainly in a row just now
    now: float = NEVER
    ending: bool = False
    flipped_at: float = NEVER
    opened_at: float = NEVER  # the turn under way
    dealt_at: float = NEVER  # when a flip last came to a row
    mega_peas: int = 0
    won_at: float = NEVER  # the last of them
    peas: tuple[tuple[float, int], ...] = ()  # when each was seen to be played, and on which seat
    withheld: tuple[Card, ...] = ()  # flips that complete a row, until the table shows that too
    offered: Swap | None = None
    before_tidying: Line | None = None
    tidying_at: float = NEVER
    _compared: tuple[Position | None, list[Gap]] = field(default=(None, []), repr=False)

    def after(self, moment: Moment, given: Circumstances, shows: Callable[[Card], bool]) -> "Following":
        following = replace(self, whereabouts=dict(self.whereabouts), given=given, shows=shows, now=moment.at)
        following.ending = moment.ending
        for sighted in moment.sighted:
            following._see(sighted)
        for flipped in moment.flipped:
            following._flip(flipped)
        following._flip_withheld()
        if moment.at == given.blind_until:
            following._catch_up(any(flipped.opens for flipped in moment.flipped))
        following._compare()
        return following

    def finished(self, now: float) -> "Following":
        """The turn is over although no other has begun. If the players may be tidying up, that is not followed."""
        following = replace(self, whereabouts=dict(self.whereabouts), now=now, won_at=now + 1)
        gone = sum(gap.missing for gap in following.gaps)
        following._close(played_on=following.now + 1)
        following.line = writing.placed(following.line)
        if not (gone > 1 and may_be_over(self.line, self.given)):
            following._correct(following.now + 1)
        return following

    @property
    def with_counted_flips(self) -> Line:
        """A flip that the players have heard counted is not withheld again, although its row has been gathered up."""
        counted = (card for card in self.withheld if self.given.counted.get(card) == self.line[-1].game.turn)
        return reduce(writing.flipped, counted, self.line)

    @property
    def gaps(self) -> list[Gap]:
        return self._gaps_of(self.line[-1])

    def _gaps_of(self, position: Position) -> list[Gap]:
        """Without those that a correction by hand has made."""
        if self._compared[0] is not position:
            found = gaps(position, self.whereabouts)
            for (seat, value), at in self.given.corrected_at.items():
                found = [gap for gap in found if gap.since > at or gap.value != value or seat not in (gap.was, gap.now)]
            self._compared = position, found
        return self._compared[1]

    def _see(self, sighted: Sighted) -> None:
        card, sight, seat, hides, anew = sighted
        old, self._compared = self.whereabouts.get(card), (None, [])
        if sight is not Sight.LIES:
            if old and old.sight is not Sight.AWAY and not (old.sight is Sight.COMING and card.face.points):
                self.whereabouts[card] = old._replace(
                    sight=Sight.BENEATH if self._is_covered(card) else sight, since=self.now
                )
        elif old and old.sight is not Sight.COMING and old.seat == seat and not anew:  # it keeps its place in its stack
            self.whereabouts[card] = old._replace(sight=sight, since=self.now if old.came_from else old.laid_at)
            for other in hides:  # what lay above it cannot be beneath it, so that has been lifted
                if (
                    (above := self.whereabouts.get(other))
                    and above.laid_at > old.laid_at
                    and old.sight is Sight.BENEATH
                ):
                    self.whereabouts[other] = above._replace(sight=Sight.AWAY, since=self.now)
        else:
            came_from = old.seat if old and old.sight is not Sight.COMING and old.seat != seat else NOWHERE
            self.whereabouts[card] = Whereabouts(seat, sight, self.now, self.now, came_from, hides)
            self.dealt_at = self.now if old and old.sight is Sight.COMING and card.face.points else self.dealt_at

    def _is_covered(self, card: Card) -> bool:
        """A card that is half hidden in a fanned stack is read only now and then."""
        own = self.whereabouts[card]
        stack = (seen for other, seen in self.whereabouts.items() if other.face.points == card.face.points > 0)
        return any(seen[:2] == (own.seat, Sight.LIES) and seen.laid_at > own.laid_at for seen in stack)

    def _flip(self, flipped: Flipped) -> None:
        """A flip is play going on, so it settles what was open before it."""
        card, seat, opens = flipped
        self._close(played_on=self.now - AT_REST)
        if opens:
            self._forget(before=self.opened_at)
            self.line = self.with_counted_flips
            self.line, self.withheld, self.opened_at = writing.opened(self.line, seat), (), self.now
            self._close(played_on=self.now - AT_REST / 2)
        self._correct(min(self.flipped_at, self.now - AT_REST))
        self.flipped_at, self._compared, seen = self.now, (None, []), self.whereabouts.get(card)
        if seen and seen.sight is Sight.LIES:
            self.dealt_at = self.now if card.face.points else self.dealt_at
        elif card.copy:
            self.whereabouts[card] = Whereabouts(seat, Sight.COMING, self.now)
        if writing.completes_row(self.line[-1].game, card):
            self.withheld += (card,)
        else:
            self.line = writing.flipped(self.line, card)

    def _forget(self, before: float) -> None:
        """A flip that has not been laid by now has gone, and a boxed card that has gone is of no more interest."""
        for card, seen in [(card, seen) for card, seen in self.whereabouts.items() if seen.since < before]:
            holder = self.line[-1].holders.get(card)
            if seen.sight is not Sight.LIES and (not holder or holder.boxed or not holder.seats[0]):
                del self.whereabouts[card]
            elif seen.sight is Sight.COMING and card.face.points and card not in self.given.lying:
                self.whereabouts[card] = seen._replace(laid_at=seen.since)
                sight = Sight.BENEATH if self._is_covered(card) else Sight.AWAY
                self.whereabouts[card], self._compared = self.whereabouts[card]._replace(sight=sight), (None, [])

    def _see_gone(self, card: Card, seen: Whereabouts) -> None:
        self.whereabouts[card], self._compared = seen._replace(sight=Sight.AWAY), (None, [])

    def _flip_withheld(self, regardless: bool = False) -> None:
        if not self.withheld:
            return
        game = self.line[-1].game
        here = (card for card, seen in self.whereabouts.items() if seen.sight is Sight.LIES and seen.seat == game.turn)
        lacking = {*missing(game.on_turn.row), *values(gap for gap in self.gaps if gap.astray and gap.was == game.turn)}
        full = lacking <= {card.face.points for card in here}
        for card in self.withheld:
            if regardless or full or not writing.completes_row(self.line[-1].game, card):
                self.line = writing.flipped(self.line, card)
                self.withheld = tuple(other for other in self.withheld if other != card)

    def _compare(self) -> None:
        self._play_peas()
        played_on = self.flipped_at if self.now - self.flipped_at >= STAYS_AWAY else NEVER
        self.offered = None
        if any(gap.sure for gap in self.gaps):
            self._close(played_on)
            self._try_next_players_theft()
            self._mend_stacks()
        self._correct(played_on)
        self.line = corrections.in_order(self.line, self.whereabouts, self.gaps, self.given.corrected_at)

    def _close(self, played_on: float) -> None:
        """Make the swaps, thefts and series that close gaps."""
        if not any(gap.astray for gap in self.gaps):
            self.before_tidying = None
            return
        ending = self.ending
        self._trade(self._gaps_of, Licence(played_on, self.now - AT_REST, self.given.undone_at, tidying=ending))
        for sweep in series.sweeps(self.line[-1].game, self.whereabouts, self.gaps, self.now, played_on, ending):
            sweep = sweep._replace(certain=False) if self.before_tidying else sweep
            if (sweep.at > self.given.undone_at or sweep.at < played_on) and self._cash(sweep):
                self._close(played_on)
                return
        recent = [gap for gap in self.gaps if gap.astray and gap.since >= self.dealt_at]
        emptied = {series.last_seat(gap, self.whereabouts) for gap in recent if gap.missing}
        tidied = looks_tidied(self.line[-1].game, recent, len(emptied), ending)
        self.tidying_at = self.tidying_at if self.before_tidying else self.now
        self.before_tidying = (self.before_tidying or self.line) if tidied else None

    def _trade(self, compare: Callable[[Position], list[Gap]], licence: Licence, until_series: bool = False) -> None:
        """A trade may have been begun in the turn before."""
        won = writing.mega_peas(self.line)
        while moved := [gap for gap in compare(self.line[-1]) if gap.moved]:
            game = self.line[-1].game
            late = any(gap.since < self.opened_at or game.turn not in (gap.was, gap.now) for gap in moved)
            never_laid = [gap.card for gap in moved if not self._was_seen_to_move(gap.card)]
            for turn in reversed(list(islice(turns(self.line), 1 + late))):
                line, left_at = self._with_thief_on_top(self.line, turn.seat if turn.seat == game.turn else NOWHERE)
                own = replace(licence, thief_left=left_at, never_laid=never_laid)
                if after := closed(line, replace(turn, stop=turn.stop + len(line) - len(self.line)), compare, own):
                    break
            if not after:
                return
            asked = game.turn in self.given.asks and moved[-1].since >= licence.played_on
            if asked and isinstance(swap := after[-1].move, Swap):
                self.offered = swap
                return
            self._traded(after)
            if until_series and writing.mega_peas(self.line) > won:
                return

    def _was_seen_to_move(self, card: Card) -> bool:
        seen = self.whereabouts.get(card)
        return bool(seen and seen.came_from) and self.given.blind_until not in (self.now, seen and seen.laid_at)

    def _traded(self, line: Line) -> None:
        """A card that was not seen to arrive lies beneath another."""
        for gap in self.gaps:
            holder, seen = line[-1].holders.get(gap.card), self.whereabouts.get(gap.card)
            if gap.missing and seen and holder and not holder.boxed and holder.seats[0] not in (gap.was, seen.seat):
                self.whereabouts[gap.card] = Whereabouts(holder.seats[0], Sight.BENEATH, seen.since, seen.since)
        self.line, self._compared = line, (None, [])

    def _with_thief_on_top(self, line: Line, seat: int) -> tuple[Line, float]:
        """If a thief of this seat's has left its place, that is the next to be played; and when it left."""
        here = [seen for card, seen in self.whereabouts.items() if card.face is Face.THIEF and seen.seat == seat]
        if not seat or sum(seen.sight is Sight.LIES for seen in here) >= line[-1].game.player(seat).thieves:
            return line, NEVER
        known = ((card, self.whereabouts.get(card)) for card in stickers(line[-1].holders, seat, Face.THIEF))
        gone = [(seen.since, card) for card, seen in known if seen and (seen.sight is Sight.AWAY or seen.seat != seat)]
        if not gone or max(gone)[0] < max(self.flipped_at, self.dealt_at, self.won_at - AT_REST):
            return line, NEVER  # play has gone on since, so it is in the hand or used up
        return corrections.on_top(line, max(gone)[1]), max(gone)[0]

    def _try_next_players_theft(self) -> None:
        """It may come before that player's first flip."""
        game = self.line[-1].game
        if game.centre and not game.flips_due and any(gap.moved and gap.now != game.turn for gap in self.gaps):
            begun = writing.ended(self.line)
            begun, left_at = self._with_thief_on_top(begun, begun[-1].game.turn)
            taken = [gap for gap in self.gaps if gap.moved]
            if left_at > max(self.flipped_at, self.given.undone_at) and all(
                g.now == begun[-1].game.turn for g in taken
            ):
                licence = Licence(undone=self.given.undone_at, thief_left=left_at)
                self.line = closed(begun, next(turns(begun)), self._gaps_of, licence) or self.line

    def _cash(self, sweep: series.Sweep) -> bool:
        """Bring the game to the table as it was before this row's tops left. False if that makes no series."""
        trial = replace(self, whereabouts=self.whereabouts | sweep.before, _compared=(None, []))

        def compare(position: Position) -> list[Gap]:
            return [gap for gap in trial._gaps_of(position) if gap.since <= sweep.at]

        def won() -> bool:
            return trial.line[-1].game.player(sweep.seat).mega_peas > self.line[-1].game.player(sweep.seat).mega_peas

        if sweep.seat == self.line[-1].game.turn:
            trial._flip_withheld(regardless=True)
            trial.line = writing.placed(trial.line)
        if not won():
            trial._trade(compare, Licence(played_on=sweep.at + 1), until_series=True)
        if sweep.certain and not won():
            own = [gap for gap in compare(trial.line[-1]) if gap.sure and gap.now and sweep.seat in (gap.was, gap.now)]
            trial.line = corrections.corrected(trial.line, own)
            trial.line = trial.line if won() else corrections.cashed(trial.line, sweep.seat)
        if not won() or not (sweep.certain or not any(gap.astray for gap in trial.gaps)):
            return False
        for card, seen in self.whereabouts.items():  # those that were boxed without being laid
            if seen.sight is Sight.COMING and (holder := trial.line[-1].holders.get(card)) and holder.boxed:
                self._see_gone(card, seen)
        self.line, self.withheld = trial.line, trial.withheld
        return True

    def _catch_up(self, opened: bool) -> None:
        """After a blind spell. Unless a swap seems to be under way, all that differs happened during it."""
        if not any(gap.missing for gap in self.gaps) and sum(gap.sure for gap in self.gaps) < 3:
            return
        game, won = self.line[-1].game, writing.mega_peas(self.line)
        active = game.turn if opened or game.flips_due else writing.ended(self.line)[-1].game.turn
        self._close(played_on=self.now + 1)
        if writing.mega_peas(self.line) == won:
            sweep = series.after_blindness(self.line[-1].game, self.whereabouts, self.gaps, self.now, active)
            if sweep:
                self._cash(sweep)
        self.line = writing.placed(self.line)
        self._correct(self.now + 1)

    def _play_peas(self) -> None:
        game = self.line[-1].game
        for card in stickers(self.line[-1].holders, game.turn, Face.BAD_LUCK) if game.on_turn.bad_luck else ():
            seen = self.whereabouts.get(card)
            if seen and seen.sight is Sight.LIES and seen.seat in game.others and seen.since > self.given.undone_at:
                with suppress(Refused):
                    self.line = extend(corrections.on_top(self.line, card), BadLuck(seen.seat))
                    self.peas += ((self.now, seen.seat),)

    def _mend_stacks(self) -> None:
        """A card shows that lay beneath an equal one, or a series took the other colour than the game thought."""
        holders, mended = self.line[-1].holders, []
        rested = [gap for gap in self.gaps if gap.sure and gap.since <= self.now - AT_REST]
        for new in (gap for gap in rested if gap.new and gap.card not in self.withheld):
            gone = [gap for gap in rested if gap.missing and (gap.was, gap.value) == (new.now, new.value)]
            if new.card in holders and holders[new.card].boxed:
                mended += [new, gone[0]] if gone and gone[0] not in mended and self.shows(new.card) else []
            elif new.since > self.given.undone_at:
                mended.append(new)
        if mended and not self.before_tidying:
            self.line = corrections.corrected(self.line, mended)

    def _boxed_instead(self, new: Gap) -> list[Gap]:
        """Nothing comes back from the box. If a boxed card has been uncovered, the one that it seemed to hide went."""
        stack = (card for card in self.whereabouts if card.face is new.card.face)
        guessed = [card for card in stack if self.whereabouts[card].sight is Sight.BENEATH]
        for card in (*guessed, *reversed(self.whereabouts[new.card].hides)):
            holder, seen = self.line[-1].holders.get(card), self.whereabouts.get(card)
            if holder and seen and not holder.boxed and holder.seats[0] == seen.seat == new.now:
                self._see_gone(card, seen)
                return [Gap(card, new.now, NOWHERE, new.since, True)]
        return []

    def _correct(self, before: float) -> None:
        """Follow the table in what has differed since before that time, but for rows where cards are on the move."""
        won = writing.mega_peas(self.line)
        self.mega_peas, self.won_at = won, self.now if won > self.mega_peas else self.won_at
        if before <= NEVER or self.before_tidying:
            return
        found = [gap for gap in self.gaps if gap.sure and gap.card not in self.withheld]
        if found:
            doubted = self._doubted(before)
            found = [gap for gap in found if gap not in doubted]
            stirring = {seat for gap in found if gap.astray and gap.since >= before for seat in (gap.was, gap.now)}
            stirring |= {s.seat for c, s in self.whereabouts.items() if s.sight is Sight.AWAY and s.since >= before}
            found = [
                gap for gap in found if gap.since < before and (stirring - {NOWHERE}).isdisjoint((gap.was, gap.now))
            ]
            boxed = [gap for gap in found if gap.new and gap.card in self.line[-1].holders]
            found += [gone for gap in boxed if len(boxed) < 3 for gone in self._boxed_instead(gap)]
        found = [*found, *self._piles_astray(before)]
        self.line = corrections.corrected(self.line, found) if found else self.line

    def _doubted(self, before: float) -> set[Gap]:
        """Boxed cards in a row. Their series may not have been gathered yet, or the tracker may be late to miss one."""
        position = self.line[-1]
        boxed = {gap for gap in self.gaps if gap.new and (holder := position.holders.get(gap.card)) and holder.boxed}
        doubted = {gap for gap in boxed if self.won_at >= before or not self.shows(gap.card)}
        for seat in position.game.seats if boxed else ():
            cards = corrections.unboxed(position, self.gaps, seat)
            broken = any(gap.now != seat for gap in cards) and all(gap.since < before for gap in cards)
            doubted = doubted - set(cards) if broken else doubted | set(cards)
        return doubted

    def _piles_astray(self, before: float) -> list[Gap]:
        """Mash and thieves that lie in another place than the game has them in."""
        holders, seats = self.line[-1].holders, self.line[-1].game.seats
        return [
            Gap(card, holder.seats[0] if holder else NOWHERE, seen.seat, seen.since, True)
            for card, seen in self.whereabouts.items()
            if card.face in (Face.MASH, Face.THIEF) and seen.sight is Sight.LIES and seen.since < before
            if not (holder := holders.get(card)) or (not holder.boxed and holder.seats[0] not in (seen.seat, NOWHERE))
            if seen.seat in seats
        ]
