"""The table, as the rest of the companion knows it, whichever view the camera has.

A table is an immutable value. Each method that reports something to it returns the next table, or the same one if
nothing has changed, and adds to `news` whatever the players should hear:

    table = table.see(sighting, now, counting=True).wait(now, quiet)
    announce(table.news)

`mat` and `open_table` each implement it, and `views` chooses between them. Times are in seconds.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from device.table.account.line import Line
from device.table.account.news import News
from device.table.account.timeline import Timeline
from device.table.offer import Objection, Offer, Piece
from rules.cards import Card
from rules.engine import play
from rules.moves import End, Move
from rules.state import Game


@dataclass(frozen=True)
class Saved:
    """What outlasts a power cut."""

    timeline: Timeline
    of_view: object = None  # plain data, of the kinds in `views.SAVED_KINDS`; a view ignores the other's


@dataclass(frozen=True)
class PastGame:
    """A saved game, as lists of past games show it."""

    number: int
    game: Game
    robot: bool


@dataclass(frozen=True)
class Table(ABC):
    timeline: Timeline
    news: tuple[News, ...] = ()  # until the dialogue takes it
    silence_consents: bool = True  # False if every swap needs ok
    doing_sums: frozenset[int] = frozenset()  # the seats whose players add up their own swaps
    stirred_at: float = 0  # when a card last came, moved or left

    @property
    def line(self) -> Line:
        return self.timeline.line

    @property
    def game(self) -> Game:
        return self.timeline.now.game

    def asks(self, seat: int) -> bool:
        """Whether a swap of this seat's is put to the players before it is made."""
        return not self.silence_consents or seat in self.doing_sums

    # What the camera and the clock report.

    @abstractmethod
    def see(self, sighting: object, now: float, counting: bool) -> "Table":
        """The other view's sightings change nothing. Before the first game and in a pause it is not `counting`."""

    @abstractmethod
    def wait(self, now: float, quiet: float) -> "Table":
        """Time passes. `quiet` is how long nothing has been stirred or pressed, or 0 if that proves nothing."""

    def blinded(self) -> "Table":
        """The camera has failed."""
        return self

    # What the buttons and the page report. These may raise `Refused`.

    def with_all_written(self) -> "Table":
        """Somebody is about to act on the game, so moves that are believed wait no longer to be written into it."""
        return self

    @abstractmethod
    def told(self, moves: Sequence[Move], now: float) -> "Table":
        """Make moves that one undo takes back."""

    @abstractmethod
    def corrected(self, line: Line) -> "Table":
        """Somebody has looked, and has put earlier moves right."""

    @abstractmethod
    def accepted(self, offer: Offer, now: float) -> "Table":
        """It is `offer`, or another that was chosen from a list."""

    @abstractmethod
    def refused(self) -> "Table":
        """`back` was pressed for the offer or the objection."""

    def passed(self, now: float) -> "Table":
        """`ok` was pressed while flips seemed due."""
        return self

    # What the dialogue decides.

    @abstractmethod
    def proposed(self, offer: Offer, now: float) -> "Table":
        """The robot wants this move, and somebody moves its cards. It is `offer` until it is made or dropped."""

    @abstractmethod
    def ended(self, now: float) -> "Table":
        """The game seems over, whatever the centre's count says. Nobody has said so, so a new card may reopen it."""

    @abstractmethod
    def travelled(self, timeline: Timeline) -> "Table":
        """The same game after an undo, a redo or a change of names."""

    @abstractmethod
    def begun(self, timeline: Timeline, flips: frozenset[Card] = frozenset()) -> "Table":
        """A new game. `flips` lie there already, and count with the next sighting."""

    @abstractmethod
    def resumed(self, saved: Saved, now: float) -> "Table":
        """A saved game. The clock has started again since."""

    # What it knows.

    @property
    @abstractmethod
    def lying(self) -> frozenset[Piece]:
        """The cards and seat cards that are there."""

    @property
    @abstractmethod
    def offer(self) -> Offer | None:
        """What `ok` would make."""

    @property
    def objection(self) -> Objection | None:
        """Why the cards that are being shown are no offer."""
        return None

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether a move is half made, or flips wait to be placed or to be written."""

    @property
    @abstractmethod
    def may_be_over(self) -> bool:
        """Whether the cards that the centre should still hold might be ones that were never seen."""

    @property
    def is_likely_over(self) -> bool:
        """Whether as many cards are thought to have gone unseen as the centre should still hold."""
        return False

    @property
    def next_seat(self) -> int:
        """Whose turn comes after this one, once its flips are done."""
        return play(self.game, End()).turn

    @property
    def tidying(self) -> bool:
        """Whether the last turn is being cleared away. A view that ends such a game by itself need not say."""
        return False

    @property
    def swept(self) -> bool:
        """Whether the rows have been seen to be swept up, so that there is nobody to call."""
        return False

    @property
    def cleared(self) -> bool:
        """Whether the last game's cards are out of the way, so that cards and seat cards may start another."""
        return True

    @property
    def next_games_flips(self) -> frozenset[Card]:
        """Those of a game that the family has plainly begun since this one was swept up."""
        return frozenset()

    @property
    def unread(self) -> bool:
        """Whether a sticker lies there that cannot be read."""
        return False

    @property
    def pea_to_ask(self) -> bool:
        """Whether the player has just flipped a bad-luck pea that could be played unseen."""
        return False

    @property
    @abstractmethod
    def saved(self) -> Saved: ...

    def worth_saving(self, before: "Table") -> bool:
        return self is not before and (self.timeline is not before.timeline or self.saved != before.saved)
