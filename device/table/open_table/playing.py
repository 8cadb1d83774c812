"""Play one turn as the table shows it: its flips, and between them whatever closes the gaps that open.

The turn is gone through moment by moment. At each, the game is compared with the table, and legal moves are made if
they close the gaps. The longer a gap lasts the more may be supposed. Once play has gone on, what is left is corrected.

For example, Ana holds a thief in her hand, and Luis's 3 moves to her row. Nothing is made of that, since a 1 and a 2
may yet go the other way. When Luis flips his first card it was a theft; had she held no thief, it is a correction.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from device.table.comparison import corrections
from device.table.comparison.closings import TOPS_LEFT, Licence, closed
from device.table.comparison.gaps import NOWHERE, Gap, Whereabouts, gaps
from device.table.line import Line, Position, extend, this_turn
from device.table.open_table.places import Places
from device.table.open_table.sharing import Share, flips_due
from device.table.open_table.stays import Circumstances, Stays
from device.table.open_table.whereabouts import StayEdge, edges, holder_of, whereabouts_at
from rules.cards import VALUES, Card, Face
from rules.events import Series
from rules.moves import BadLuck, End, FixTable, Flip, Steal, Swap
from rules.row import free, missing
from rules.state import BONUS_FLIPS

# Seconds.
AT_REST = 1.4  # a card that is in the hand is laid sooner
STAYS_AWAY = 4.0  # a row that is picked up to be tidied is laid again sooner
_KEPT = 12.0  # a thief that has lain this long was not just being taken up from the centre
_MOST_OF_A_ROW = 4  # values
_ON_TURN = 2.5  # cards lost; most series are won by the player on turn, often with others' cards


class Playing:
    """`line` grows as the turn is played. `left_out` are later turns' cards and those only peeked at."""

    def __init__(
        self, line: Line, stays: Stays, places: Places, left_out: Collection[Card], given: Circumstances
    ) -> None:
        self.line, self.whereabouts = line, dict[Card, Whereabouts]()
        self.start, self._left_out = line[-1], left_out
        self.flips: list[Card] = []  # those that are still to be made
        self._reds: list[Card] = []  # of this turn's flips
        self.until = self._flipped_at = 0.0  # how far the table has been looked at
        self.offered: Swap | None = None
        self._edges = sorted(edges(tuple(s for s in stays if s.card.copy and s.card not in left_out)), key=_time)
        self._places, self._given, self._at = places, given, float("-inf")
        # The tracker may be late to miss a boxed card, so one counts as lying in a row only while it shows.
        self._doubtful = given.hidden | ({stay.card for stay in stays} - {stay.card for stay in stays if stay.lasts})
        self._thieves_gone: set[Card] = set()
        self._compared: tuple[Position | None, list[Gap]] = None, []  # until a point card moves

    def play(self, share: Share, since: float, until: float) -> None:
        self.until = until
        fresh = {*this_turn(self.line).flips, *(flip.card for flip in share.flips)}
        self.flips = _with_unseen_bonus([flip.card for flip in share.flips], this_turn(self.line).flips)
        self._reds = sorted(card for card in fresh if card.face.red)
        self._flipped_at = max((flip.at for flip in share.flips), default=since)
        flipped_at = {flip.card: flip.at for flip in share.flips}
        moments = sorted({since, *flipped_at.values(), *(c.at for c in self._edges if since < c.at <= until)})
        for self._at, following in zip(moments, [*moments[1:], max(until, moments[-1])], strict=True):
            while self._edges and self._edges[0].at <= self._at:
                self._see(self._edges.pop(0), fresh, since)
            while self.flips and flipped_at.get(self.flips[0], since) <= self._at and self._may_flip(self.flips[0]):
                if self.line[-1].game.on_turn.thieves:  # a flip is play going on, after what may have been a theft
                    self._close(Licence(swaps=False, thieves=bool(self._thieves_gone), played_on=True), self._at)
                self._flip(self.flips.pop(0))
            if self._at == self._given.blind_until:
                self._catch_up()
            self._compare(rest=following - self._at)

    def go_on(self, at: float, next_seat: int | None) -> None:
        """Play has gone on since that time, so what differed by then will stay so."""
        while self.flips:
            self._flip(self.flips.pop(0))
        self._close(Licence(guesses=True, played_on=True), at)
        self.line = placed(self.line)
        for seat in self.line[-1].game.seats:
            tops = corrections.lost_tops(self.line, self.gaps(self.line[-1], at), seat)
            if len(tops) >= _MOST_OF_A_ROW:
                self.line = corrections.cashed(self.line, seat)
        game, found = self.line[-1].game, self.gaps(self.line[-1], at)
        thieves = game.player(next_seat).thieves if next_seat else 0
        stolen = [gap for gap in found if gap.moved and gap.now == next_seat and gap.card.face.green][:thieves]
        # A buried card is missed only through the rest of its stack, so not while cards of its value are on the move.
        moving = {
            card.face.points for card in (*self._left_out, *(c for c, s in self.whereabouts.items() if s.since > at))
        }
        found = [gap for gap in found if gap.sure and gap not in stolen and (gap.card.copy or gap.value not in moving)]
        self.line = corrections.corrected(self.line, [*found, *self._piles_astray(at)])

    def finish(self, tidying: bool) -> None:
        """The turn is over although no other has begun. If the players may be `tidying` up, that is not followed."""
        self._close(Licence(guesses=True, played_on=True, tidying=tidying), self.until)
        cleared = tidying and sum(gap.missing for gap in self.gaps(self.line[-1])) >= TOPS_LEFT - 1
        self.go_on(float("-inf") if cleared else self.until, None)

    def try_next_players_theft(self) -> None:
        """It may come before that player's first flip."""
        game = self.line[-1].game
        if game.centre and not game.flips_due and self._thieves_gone:
            begun = extend(self.line, End())
            if any(holder_of(begun[-1], thief) == begun[-1].game.turn for thief in self._thieves_gone):
                self.line = closed(begun, this_turn(begun), self.gaps, Licence(swaps=False, thieves=True)) or self.line

    def gaps(self, position: Position, before: float = float("inf")) -> list[Gap]:
        """Without those that a correction by hand has made, or that rest on a card that cannot be seen just now."""
        if self._compared[0] is not position:
            by_hand, hidden = self._given.corrected_at, self._doubtful
            found = [
                gap
                for gap in gaps(position, self.whereabouts)
                if not (gap.new and gap.card in hidden and gap.card in position.holders)
            ]
            for (seat, value), at in by_hand.items():
                found = [gap for gap in found if gap.since > at or gap.value != value or seat not in (gap.was, gap.now)]
            self._compared = position, found
        return [gap for gap in self._compared[1] if gap.since <= before]

    def _see(self, edge: StayEdge, fresh: Collection[Card], since: float) -> None:
        card, position = edge.stay.card, self.line[-1]
        if card.face.points:
            self._compared = None, []
        if seen := whereabouts_at(edge, position, self._places, fresh):
            self.whereabouts[card] = seen
        else:
            self.whereabouts.pop(card, None)
        if card.face is Face.THIEF and edge.at >= since and seen and seen.sure:
            place = position.holders.get(card)
            taken_up = edge.stay.first and edge.at - edge.stay.since < _KEPT
            if place and not place.boxed and seen.seat != place.seats[0] and (position.game.flips_due or not taken_up):
                self._thieves_gone.add(card)

    def _may_flip(self, card: Card) -> bool:
        """The last flip places the turn's cards. If that makes a series, it waits until the table shows it too."""
        game = self.line[-1].game
        if game.flips_due != 1 or len(self.flips) > 1:
            return True
        if not any(isinstance(event, Series) for event in extend(self.line, Flip(card))[-1].events):
            return True
        lying = {card.face.points for card, seen in self.whereabouts.items() if seen.sure and seen.seat == game.turn}
        found = self.gaps(self.line[-1])
        tops = {gap.value for gap in found if gap.missing and gap.was == game.turn and game.on_turn.row[gap.value - 1]}
        needed = set(missing(game.on_turn.row))
        return lying >= needed or len(tops) >= min(TOPS_LEFT, 6 - len(needed) or 6) or any(gap.moved for gap in found)

    def _flip(self, card: Card) -> None:
        """Whatever the game had counted on."""
        line = self.line
        if not line[-1].game.centre:
            line = extend(line, FixTable("centre", 1), assumed=True)
        if not line[-1].game.flips_due:
            line = extend(line, FixTable("flips_due", 1), assumed=True)
        self.line = extend(line, Flip(card), assumed=not card.copy)

    def _compare(self, rest: float) -> None:
        """`rest` is for how long nothing changes from now on."""
        self._play_peas()
        found = [gap for gap in self.gaps(self.line[-1], self._at) if gap.sure]
        arrived = any(gap.moved for gap in found) or rest >= AT_REST
        if arrived and any(gap.was and gap.since > self._given.undone_at for gap in found):
            thieves = any(holder_of(self.line[-1], thief) == self.line[-1].game.turn for thief in self._thieves_gone)
            self._close(Licence(swaps=not self.flips, guesses=rest >= AT_REST, thieves=thieves), self._at)
            if rest >= STAYS_AWAY:
                self._cash_unseen()
        if rest >= AT_REST and found:
            self._follow_stacks()
        if not self.line[-1].game.flips_due:
            self._follow_order()

    def _close(self, licence: Licence, before: float) -> None:
        self.offered = None
        while line := closed(self.line, this_turn(self.line), lambda position: self.gaps(position, before), licence):
            if (
                isinstance(move := line[-1].move, Swap)
                and line[-1].game.turn in self._given.asks
                and not licence.played_on
            ):
                self.offered = move
                return
            if any(isinstance(position.move, Steal) for position in line[len(self.line) :]):
                self._thieves_gone, licence = set(sorted(self._thieves_gone)[1:]), replace(licence, thieves=False)
            self.line = line

    def _play_peas(self) -> None:
        for card, seen in self.whereabouts.items():
            if card.face is Face.BAD_LUCK and seen.sure and self._given.undone_at < seen.since <= self._at:
                game, place = self.line[-1].game, self.line[-1].holders.get(card)
                held = place and not place.boxed and place.seats[0] == game.turn and game.on_turn.bad_luck
                if held and seen.seat in game.others:
                    self.line = extend(corrections.on_top(self.line, card), BadLuck(seen.seat))

    def _cash_unseen(self) -> None:
        """A row's tops have stayed away, and a flip that was not seen may have completed it."""
        game, found = self.line[-1].game, self.gaps(self.line[-1], self._at)
        seats = {gap.was for gap in found if gap.missing and gap.was}
        for seat in sorted(seats):
            flipping = seat == game.turn and game.flips_due > 0 and bool(this_turn(self.line).flips) and not self.flips
            line = placed(self.line) if flipping else self.line
            tops = corrections.lost_tops(line, found, seat)
            if line[-1].game.player(seat).mega_peas > game.player(seat).mega_peas:
                self.line = line if len({gap.value for gap in found if gap.missing}) >= TOPS_LEFT else self.line
            elif flipping and len(tops) == len(VALUES) - 1 and len(seats) == 1:
                self.line = corrections.cashed(line, seat)

    def _catch_up(self) -> None:
        """After a blind spell. A card that has gone, and cannot lie beneath an equal one, went with a series."""
        found = self.gaps(self.line[-1], self._at)
        if not any(gap.missing for gap in found) and sum(gap.sure for gap in found) < TOPS_LEFT:  # a swap may go on
            return
        while self.flips:
            self._flip(self.flips.pop(0))
        self.line, before = placed(self.line), self.line[-1].game
        self._close(Licence(guesses=True, played_on=True), self._at)
        game, found = self.line[-1].game, [gap for gap in self.gaps(self.line[-1], self._at) if gap.sure]
        came = {(seen.seat, card.face.points) for card, seen in self.whereabouts.items() if seen.since == self._at}
        missed = [gap for gap in found if gap.missing]
        carriers = (game.seats if gap.card.face.green else (gap.was,) for gap in missed)
        unburied = [
            gap for gap, seats in zip(missed, carriers, strict=True) if came.isdisjoint((s, gap.value) for s in seats)
        ]
        if unburied or len(missed) >= _MOST_OF_A_ROW:
            lost = Counter(gap.was for gap in missed)
            active = (
                game.turn
                if self._flipped_at == self._at or flips_due(this_turn(self.line).flips) > 0
                else game.others[0]
            )
            seat = max(game.seats, key=lambda seat: lost[seat] + _ON_TURN * (seat == active))
            if game.player(seat).mega_peas == before.player(seat).mega_peas:
                self.line = corrections.counted(self.line, seat, "mega_peas", 1)
                covered = {gap.value for gap in found if gap.now == seat} - {
                    gap.value for gap in found if gap.was == seat
                }
                tops = (
                    f"{stack[-1]}{value}" for value in sorted(covered) if (stack := game.player(seat).row[value - 1])
                )
                found += [Gap(Card(Face(top)), seat, NOWHERE, self._at, True) for top in tops]
        self.line = corrections.corrected(self.line, found)

    def _follow_stacks(self) -> None:
        """A card shows that lay beneath an equal one, or a series took the other colour than the game thought."""
        position, found = self.line[-1], self.gaps(self.line[-1], self._at)
        mended = []
        for new in (gap for gap in found if gap.new and gap.since > self._given.undone_at):
            if new.card not in position.holders:
                mended += [new] if new.card not in self.flips else []
            elif gone := next((g for g in found if g.missing and (g.was, g.value) == (new.now, new.value)), None):
                mended += [new, gone] if gone not in mended else []
        if mended and (position.game.centre or not any(gap.missing and gap not in mended for gap in found)):
            self.line = corrections.corrected(self.line, mended)

    def _follow_order(self) -> None:
        """The rules put a turn's red above its greens, but those that were laid later lie above it."""
        position = self.line[-1]
        for red in self._reds:
            seat, value, laid = position.game.turn, red.face.points, self.whereabouts.get(red)
            if not (laid and laid.sure and laid.seat == seat and _is_held(position, red, seat)):
                continue
            above = [
                card
                for card, seen in self.whereabouts.items()
                if card.face.points == value and seen.sure and seen.seat == seat and seen.since > laid.since
            ]
            stack = position.game.player(seat).row[value - 1]
            greens = sum(card.face.green and _is_held(position, card, seat) for card in above)
            if greens == len(above) > free(position.game.player(seat).row)[value - 1] and "r" in stack:
                rest = corrections.without(stack, "r")
                self.line = corrections.with_stacks(self.line, {(seat, value): f"{rest[:-greens]}r{rest[-greens:]}"})

    def _piles_astray(self, before: float) -> list[Gap]:
        """Mash and thieves that lie plainly in another place than the game has them in."""
        holders, seats = self.line[-1].holders, self.line[-1].game.seats
        return [
            Gap(card, place.seats[0] if place else NOWHERE, seen.seat, seen.since, True)
            for card, seen in self.whereabouts.items()
            if card.face in (Face.MASH, Face.THIEF) and seen.sure and seen.seat in seats and seen.since <= before
            if not (place := holders.get(card)) or (not place.boxed and place.seats[0] not in (seen.seat, NOWHERE))
        ]


def _is_held(position: Position, card: Card, seat: int) -> bool:
    return holder_of(position, card) == seat and not position.holders[card].boxed


def placed(line: Line) -> Line:
    """The turn's flips are done, however many seemed due."""
    return (
        extend(line, FixTable("flips_due", 0), assumed=True)
        if line[-1].game.flips_due and this_turn(line).flips
        else line
    )


def _with_unseen_bonus(cards: list[Card], earlier: Sequence[Card]) -> list[Card]:
    """Two cards too many are what a bonus leaves that went to the box unseen."""
    over = -flips_due([*earlier, *cards])
    if over < BONUS_FLIPS - 1 or len(cards) <= over:
        return cards
    return [*cards[: -over - 1], Card(Face.BONUS), *cards[-over - 1 :]]


def _time(edge: StayEdge) -> float:
    return edge.at
