"""The flow's state: the table, and what is being said about it.

Whatever is on the screen is a `Prompt`: a `Screen`, and the `Action` that ok would run. An action takes a flow and
returns the next. A menu is a `Page`, which lists the prompts that left and right go through.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal

from device.dialogue.effects import Effect
from device.dialogue.inputs import Command, Press, Surroundings
from device.dialogue.pace import CueName, Pace
from device.dialogue.screen import Screen, Seat, Text, Tune
from device.preferences import Help, Preferences
from device.table.account.line import this_turn
from device.table.account.timeline import Timeline
from device.table.ending import Gathering
from device.table.offer import Offer
from device.table.table import Table
from device.table.views import TABLES, Sighting, View, table_for
from rules.cards import Card
from rules.state import Game, new_game, unnamed

Action = Callable[["Flow"], "Flow"]


@dataclass(frozen=True)
class Prompt:
    screen: Screen
    ok: Action | None = None
    tune: Tune | None = None  # sounded when the prompt appears
    mute: bool = False  # it is shown, and not spoken


Page = Callable[["Flow"], Sequence[Prompt]]


class Mode(Enum):
    PEEK = auto()  # what a tap shows; it changes nothing
    MENU = auto()
    PATIENT = auto()  # a menu that waits while somebody fetches a phone
    AIM = auto()  # no card is counted in this or the next two
    DECK = auto()
    PAUSE = auto()


@dataclass(frozen=True)
class Dialog:
    page: Page
    mode: Mode
    index: int = 0


class Rank(Enum):
    PLAIN = auto()  # waits for questions and menus
    REPAIR = auto()  # waits only for offers and menus, and is never cut short
    URGENT = auto()  # waits for nothing


@dataclass(frozen=True)
class Announcement:
    screen: Screen
    tune: Tune | None
    seconds: float = 2
    holds: Callable[[Game], bool] = lambda _: True
    rank: Rank = Rank.PLAIN
    mute: bool = False
    until: float | None = None  # set once it is showing


@dataclass(frozen=True)
class Census:
    """The cards shown so far in a check of the deck."""

    shown: tuple[Card, ...] = ()
    clear: frozenset[Card] = frozenset()
    unread: int = 0

    @property
    def weak(self) -> list[Card]:
        return [card for card in self.shown if card not in self.clear]


@dataclass(frozen=True)
class Showing:
    """The prompt on the screen. A press belongs to the one that was showing when it began."""

    number: int = 0
    since: float = -1
    gist: object = None  # what a press would mean; see `foreground.Front`
    question: object = None  # the gist that `choice` belongs to
    choice: int = 0  # among its answers
    sounded: Screen | None = None
    spoken: Text | None = None


@dataclass(frozen=True)
class EarlyEnd:
    """The game was decided, and has been ended while a finger may still be on its way to a button."""

    last_card_at: float
    made_offer: bool


Input = Sighting | Press | Surroundings | Command | Action | None  # None: only time has passed


@dataclass(frozen=True)
class Flow:
    table: Table = field(default_factory=lambda: table_for(Timeline.of(new_game(unnamed(2)))))
    started: bool = False  # until then the table's game is a stand-in
    preferences: Preferences = field(default_factory=Preferences)
    surroundings: Surroundings = field(default_factory=Surroundings)
    gathering: Gathering = field(default_factory=Gathering)
    census: Census = Census()
    pace: Pace = field(default_factory=Pace)

    dialogs: tuple[Dialog, ...] = ()
    announcements: tuple[Announcement, ...] = ()
    showing: Showing = Showing()
    declined: frozenset[CueName | Literal["robot"]] = frozenset()  # by back, until another card comes

    now: float = 0
    active_at: float = 0  # the last card that came, press or command; menus close and the screen sleeps by it
    stirred_at: float = 0  # the last move, or the last card that came or left; questions about the game go by it
    ok_again_at: float = 0  # an ok before then was meant for what has just gone, and ends no turn
    early_end: EarlyEnd | None = None  # until a press answers it
    flash_until: float = 0
    effects: tuple[Effect, ...] = ()

    @property
    def timeline(self) -> Timeline:
        return self.table.timeline

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def offer(self) -> Offer | None:
        return self.table.offer

    @property
    def flips(self) -> tuple[Card, ...]:
        """This turn's."""
        return this_turn(self.table.line).flips

    @property
    def quiet(self) -> float:
        """Seconds without a card, a move or a press; 0 while that proves nothing about the game."""
        unheeded = self.dialogs or not self.surroundings.faults.isdisjoint(("camera", "blind"))
        return 0 if unheeded else self.now - max(self.active_at, self.stirred_at)

    @property
    def prompt_number(self) -> int:
        return self.showing.number

    @property
    def mode(self) -> Mode | None:
        return self.dialogs[-1].mode if self.dialogs else None

    @property
    def running(self) -> bool:
        return self.started and not self.game.over

    @property
    def watching(self) -> bool:
        return self.mode not in (Mode.AIM, Mode.DECK, Mode.PAUSE)

    @property
    def player(self) -> Seat:
        return self.seat(self.game.turn)

    def seat(self, number: int) -> Seat:
        return seat_in(self.game, number, self.timeline.robot is not None)

    def help_for(self, seat: int) -> Help:
        return self.preferences.help_for(self.game.player(seat).name)

    def viewing(self) -> "Flow":
        """With the table of the view that is chosen. One view's doubts mean nothing to the other."""
        view: View = "table" if self.preferences.view == "table" and self.surroundings.camera else "mat"
        return self if type(self.table) is TABLES[view] else replace(self, table=table_for(self.timeline, view))

    def causing(self, effect: Effect) -> "Flow":
        return replace(self, effects=(*self.effects, effect))


def seat_in(game: Game, number: int, with_robot: bool) -> Seat:
    name, robot = game.player(number).name, with_robot and number == len(game.players)
    return Seat(number, "" if robot or name == unnamed(number)[-1] else name, robot)
