"""A situation: the game and the table at one moment, and the gaps between them.

The game is a line of moves. The table is each card's whereabouts: the seat in whose place it was last seen, and how.
For example, Ana's 3 is `COMING` once she has flipped it, `LIES` once it is in her row, and is `AWAY` when Luis lifts
it. The game has it with Ana all the while, so only the last makes a gap.

Its methods change it. `following` works on a copy, so that earlier situations can be gone back to.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from device.table.account.holders import stickers
from device.table.account.line import Line, Position
from device.table.comparison.corrections import unboxed
from device.table.comparison.gaps import (
    NEVER,
    NOWHERE,
    AllWhereabouts,
    Gap,
    Sight,
    Whereabouts,
    gaps,
    values,
    values_seen,
)
from device.table.open_table import writing
from device.table.open_table.moments import Sighted
from device.table.open_table.settled import INSTANT, PATIENCE, STAYS_AWAY, Circumstances
from device.table.open_table.stays import View
from rules.cards import VALUES, Card, Face
from rules.moves import Swap
from rules.row import missing
from rules.state import Game


@dataclass
class Situation:
    line: Line
    whereabouts: dict[Card, Whereabouts]
    given: Circumstances
    now: float = NEVER
    ending: bool = False  # the game may be over, so cards may be gathered up for no reason
    flipped_at: float = NEVER  # when the last card was flipped
    opened_at: float = NEVER  # when the turn under way opened
    dealt_at: float = NEVER  # when a flip last came to a row
    mega_peas: int = 0  # of all players
    won_at: float = NEVER  # when the last of them was won
    unsure_at: float = NEVER  # when the last blind spell ended whose series are in doubt
    peas: tuple[tuple[float, int], ...] = ()  # when each was seen to be played, and on which seat
    withheld: tuple[Card, ...] = ()  # flips that complete a row, until the table shows that too
    offered: Swap | None = None  # it has been made on the table, and waits for `ok`
    before_tidying: Line | None = None  # the game as it stood when the players seemed to begin tidying up
    tidying_at: float = NEVER
    tidying_from: float = NEVER  # when the first card of that was lifted
    _compared: tuple[Position, list[Gap]] | None = field(default=None, init=False, repr=False)  # a cache

    @property
    def game(self) -> Game:
        return self.line[-1].game

    @property
    def gaps(self) -> list[Gap]:
        return self.gaps_of(self.line[-1])

    @property
    def flips_lie_in_centre(self) -> bool:
        return any(self.given.gone_at.get(card, NEVER) > self.now for card, _ in self._unlaid(self.now))

    @property
    def of_series(self) -> AllWhereabouts:
        """The point cards that the game has in the box, as long as they are remembered."""
        holders, cards = self.line[-1].holders, self.whereabouts.items()
        return {card: seen for card, seen in cards if card.face.points and card in holders and holders[card].boxed}

    @property
    def gathered_at(self) -> float:
        """When a card of a series last left its row."""
        return max((seen.since for seen in self.of_series.values() if seen.sight is Sight.AWAY), default=NEVER)

    @property
    def series_may_lie_there(self) -> bool:
        """Whether the last one has only just been won, or is still being gathered up."""
        return self.now - self.won_at < PATIENCE or self.now - self.gathered_at < STAYS_AWAY

    @property
    def won_unseen(self) -> bool:
        """Whether the last series was worked out as a blind spell ended."""
        return self.won_at in self.given.blind_ends

    @property
    def lacks_only_a_flip(self) -> bool:
        """For a series: the player's row has been laid out in full, and one more card is due."""
        full = self.game.flips_due == 1 and self.row_lies_full(self.game.turn)
        return full and self.flipped_at > self.given.undone_at and not (self.gaps or self.flips_lie_in_centre)

    @property
    def seats_with_unplayed_peas(self) -> set[int]:
        """Those in whose places lie all the peas that the game has with them."""

        def lying(seat: int) -> int:
            own = (self.whereabouts.get(card) for card in stickers(self.line[-1].holders, seat, Face.BAD_LUCK))
            return sum(bool(seen and seen.seat == seat and seen.sight is Sight.LIES) for seen in own)

        return {seat for seat in self.game.seats if lying(seat) >= self.game.player(seat).bad_luck}

    def gaps_of(self, position: Position) -> list[Gap]:
        """Between that position and this table, without those that a correction by hand has made."""
        if not self._compared or self._compared[0] is not position:
            found = gaps(position, self.whereabouts)
            for (seat, value), at in self.given.corrected_at.items():
                found = [g for g in found if g.since > at or g.value != value or seat not in (g.giver, g.taker)]
            self._compared = position, found
        return self._compared[1]

    def view(self, card: Card, ago: float = 0) -> int:
        """What the camera has of it at this moment. It counts as hidden unless it is just where it belongs in a row."""
        at = self.now - ago
        lying = (stay for stay in self.given.in_rows.get(card, ()) if stay.since <= at < stay.until)
        return next((stay.view(at) for stay in lying), View.HIDDEN)

    def shows(self, card: Card) -> bool:
        return self.view(card) == View.SHOWS

    def values_lying(self, seat: int) -> set[int]:
        """Those that the table has in this seat's row."""
        return values_seen(self.whereabouts, seat, Sight.LIES)

    def row_lies_full(self, seat: int) -> bool:
        return len(self.values_lying(seat)) == len(VALUES)

    def copy(self) -> "Situation":
        return replace(self, whereabouts=dict(self.whereabouts))

    def locate(self, card: Card, seen: Whereabouts) -> None:
        self.whereabouts[card], self._compared = seen, None

    def lose(self, card: Card) -> None:
        """It is not where it was last seen, although nobody saw it go."""
        self.locate(card, self.whereabouts[card]._replace(sight=Sight.AWAY))

    def see(self, sighted: Sighted) -> None:
        """A card leaves, shows again in its old stack, or is newly laid."""
        card, sight, seat, anew, thief_moved, uncovered, since, supposed, beneath = sighted
        old = self.whereabouts.get(card)
        if uncovered and old and old.sight is not Sight.AWAY:
            return
        if supposed and not self._may_have_come_unseen(card):
            return
        if sight is not Sight.LIES:
            on_its_way = old and old.sight is Sight.COMING and card.face.points
            if old and (old.sight is not Sight.AWAY or thief_moved) and not on_its_way:
                # One that is half hidden in a fanned stack is read only now and then.
                covered = any(laid_at > old.laid_at for laid_at, _ in self.stack(card, old.seat))
                sight = Sight.BENEATH if covered else sight
                self.locate(card, old._replace(sight=sight, since=self.now))
        elif old and old.sight is not Sight.COMING and old.seat == seat and not anew:
            # It shows again, and keeps its height in its stack.
            self.locate(card, old._replace(sight=sight, since=self.now if old.came_from else old.laid_at))
        else:
            came_from = old.seat if old and old.sight is not Sight.COMING and old.seat != seat else NOWHERE
            laid_at = min(since, self.now)
            if beneath and self.has_red_top(card, seat):
                top_at, red = max(self.stack(card, seat))
                laid_at = laid_at if self.view(red) == View.BURIED else top_at - INSTANT  # or both lie under a third
            came_at = self.now - INSTANT * supposed  # a trade takes the later of two equal cards first
            self.locate(card, Whereabouts(seat, sight, came_at, laid_at, came_from))
            self.dealt_at = self.now if old and old.sight is Sight.COMING and card.face.points else self.dealt_at

    def forget(self, before: float) -> None:
        """Boxed cards that had gone by then are of no more interest, nor are those that do not show in a row.

        A series that nobody has cashed is kept whole. A flip from then that was never seen to land is not waited for,
        wherever it lies.
        """
        uncashed = [gap for seat in self.game.seats for gap in unboxed(self.line[-1], self.gaps, seat)]
        doubtful = {gap.card for gap in self.gaps if gap not in uncashed}
        for card, seen in [(card, seen) for card, seen in self.whereabouts.items() if seen.since < before]:
            holder = self.line[-1].holders.get(card)
            if seen.sight is not Sight.LIES and (not holder or holder.boxed or not holder.seats[0]):
                del self.whereabouts[card]
                self._compared = None
            elif holder and holder.boxed and not self.shows(card) and card in doubtful:
                self.lose(card)
        for card, seen in self._unlaid(before):
            self._place_unseen(card, seen)

    def place_unlaid(self, before: float) -> None:
        """Wait no longer for flips that had left the centre by then, and were not seen to land.

        One that has left since may still be in the hand, unless there is a red that it can have been tucked under.
        """
        for card, seen in self._unlaid(before):
            if self.given.gone_at.get(card, NEVER) <= (self.now if self.has_red_top(card, seen.seat) else before):
                self._place_unseen(card, seen)

    def believe_tops(self, before: float) -> None:
        """A card that shows is above those that do not, whichever came first, in stacks that lay still by then.

        But nobody tucks a red away, so one that was read on top and is no longer there has gone.
        """
        stacks = defaultdict[tuple[int, int], list[tuple[Card, Whereabouts]]](list)
        for card, seen in sorted(self.whereabouts.items(), key=lambda pair: pair[1].laid_at):
            if card.face.points and seen.sight is not Sight.AWAY:
                stacks[seen.seat, card.face.points].append((card, seen))
        for *lower, (top, of_top) in stacks.values():
            shown = [(card, seen) for card, seen in lower if seen.sight is Sight.LIES and self.shows(card)]
            still = of_top.since < before and all(seen.since < before for _, seen in lower)
            if not (shown and still):
                continue
            if of_top.sight is Sight.BENEATH and top.face.red and of_top.laid_at < of_top.since:
                self.lose(top)
            elif of_top.sight is Sight.BENEATH or self.view(top) == View.BURIED:
                card, seen = shown[-1]
                self.locate(card, seen._replace(laid_at=of_top.laid_at + INSTANT))

    def has_red_top(self, card: Card, seat: int) -> bool:
        """Whether this seat's stack of that card's value has one."""
        return bool(stack := self.stack(card, seat)) and max(stack)[1].face.red

    def bury(self, card: Card, seat: int, at: float) -> None:
        """It came to this seat's stack at that time, unseen.

        A green was tucked under the red that was on top then, unless a later green may have covered it instead.
        """
        stack = ((laid_at, other) for laid_at, other in self.stack(card, seat) if laid_at < at or other.face.green)
        top_at, top = max(stack, default=(at, card))
        tucked = top.face.red and card.face.green
        self.locate(card, Whereabouts(seat, Sight.BENEATH, at, top_at - INSTANT if tucked else at))

    def count_withheld(self, regardless: bool = False) -> None:
        """Make the withheld flips once the row is seen to be full, or once they no longer complete it.

        The game may have placed a flip that still lies in the centre, so the row lacks those values too.
        """
        if not self.withheld:
            return
        seat = self.game.turn
        lacking = {*missing(self.game.on_turn.row), *values(g for g in self.gaps if g.astray and g.giver == seat)}
        lacking |= {card.face.points for card, seen in self._unlaid(self.now + 1) if seen.seat == seat}
        full = lacking <= self.values_lying(seat)
        for card in self.withheld:
            if regardless or full or not writing.completes_row(self.game, card):
                self.line = writing.flipped(self.line, card)
                self.withheld = tuple(other for other in self.withheld if other != card)

    def note_mega_peas(self) -> None:
        won = writing.mega_peas(self.line)
        self.mega_peas, self.won_at = won, self.now if won > self.mega_peas else self.won_at

    def _may_have_come_unseen(self, card: Card) -> bool:
        """For one that the camera only supposes beneath a top: it is a flip on its way, or the game misses it.

        Otherwise it had left unseen before, as with a series. A camera that has been blind cannot tell.
        """
        if self.now in self.given.blind_ends or not (old := self.whereabouts.get(card)):
            return False
        return old.sight is Sight.COMING or any(gap.card == card for gap in self.gaps)

    def _place_unseen(self, card: Card, seen: Whereabouts) -> None:
        """A flip lies unseen in its stack, or was turned back if there is no such stack."""
        if self.stack(card, seen.seat):
            self.bury(card, seen.seat, seen.since)
        else:
            self.lose(card)

    def _unlaid(self, before: float) -> list[tuple[Card, Whereabouts]]:
        coming = ((card, seen) for card, seen in self.whereabouts.items() if seen.sight is Sight.COMING)
        return [(card, seen) for card, seen in coming if seen.since < before and card.face.points]

    def stack(self, card: Card, seat: int) -> list[tuple[float, Card]]:
        """The cards of its value that lie with this seat, each paired with the time at which it came there."""
        row = ((seen.laid_at, other) for other, seen in self.whereabouts.items() if seen[:2] == (seat, Sight.LIES))
        return [each for each in row if each[1].face.points == card.face.points > 0]
