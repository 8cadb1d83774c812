"""A game at one moment. Seats count from 1."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from rules.cards import Face
from rules.refusal import Reason, Refused
from rules.row import EMPTY_ROW, Row

FULL_DECK = 123
FLIPS = 4
BONUS_FLIPS = 3
TOKENS = 12
SEAT_COUNTS = range(2, 6)
LONGEST_NAME = 60
MOST_CARDS = 999  # eight boxes; also bounds every corrected count
INVISIBLE = re.compile("[\ufeff\u200b\u2060\u200e\u200f]")  # what copying from a page or a chat drags along
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that show nothing

SeriesRule = Literal["top", "row"]


@dataclass(frozen=True)
class Player:
    name: str
    row: Row = EMPTY_ROW
    mega_peas: int = 0
    mash: int = 0
    thieves: int = 0
    bad_luck: int = 0
    turns_to_miss: int = 0
    left: bool = False


@dataclass(frozen=True)
class Game:
    players: tuple[Player, ...]
    deck: int
    series: SeriesRule
    centre: int
    flips_due: int
    turn: int = 1  # once over, the seat that played last
    over: bool = False
    unplaced: tuple[Face, ...] = ()  # this turn's point cards, until its last flip
    flips_short: int = 0  # flips of this turn that the centre had no cards for

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, **changes: Any) -> "Game":
        changed = replace(self.player(seat), **changes)
        return replace(self, players=(*self.players[: seat - 1], changed, *self.players[seat:]))

    @property
    def on_turn(self) -> Player:
        return self.player(self.turn)

    @property
    def seats(self) -> tuple[int, ...]:
        """Those still playing."""
        return tuple(seat for seat, player in enumerate(self.players, 1) if not player.left)

    @property
    def others(self) -> tuple[int, ...]:
        """Those still playing, clockwise from the player on turn and without them."""
        return clockwise_from(self.turn, self.seats)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        scores = {seat: (self.player(seat).mega_peas, self.player(seat).mash) for seat in self.seats}
        return tuple(seat for seat, score in scores.items() if score == max(scores.values()))


def unnamed(count: int) -> list[str]:
    """The names of players who gave none."""
    return [f"Player {seat}" for seat in range(1, count + 1)]


def new_game(names: Sequence[str], deck: int = FULL_DECK, series: SeriesRule = "top", stored: bool = False) -> Game:
    """A second Ana becomes `Ana 2`. Names that were `stored` with a game are kept as they were."""
    if len(names) not in SEAT_COUNTS:
        raise Refused(Reason.PLAYER_COUNT, number=len(names))
    if not 1 <= deck <= MOST_CARDS:
        raise Refused(Reason.DECK_SIZE, number=deck, other=MOST_CARDS)
    players: tuple[Player, ...] = ()
    for seat, typed in enumerate(names, 1):
        name = unicodedata.normalize("NFC", " ".join((typed if stored else INVISIBLE.sub("", typed)).split()))
        kinds = {unicodedata.category(letter) for letter in name if letter not in _BLANKS}
        if kinds & {"Cc", "Cs"} or len(name) > LONGEST_NAME or not (stored or kinds - {"Cf", "Mn", "Me", "Zs"}):
            raise Refused(Reason.NAME, seat, LONGEST_NAME)
        players += (Player((name or unnamed(seat)[-1]) if stored else _told_apart(name, players)),)
    due = min(FLIPS, deck)
    return Game(players, deck, series, centre=deck, flips_due=due, flips_short=FLIPS - due)


def _told_apart(name: str, earlier: Sequence[Player]) -> str:
    taken = {player.name.casefold() for player in earlier}
    numbered = (f"{name[: LONGEST_NAME - 2].rstrip()} {number}" for number in SEAT_COUNTS)
    return next(candidate for candidate in (name, *numbered) if candidate.casefold() not in taken)


def as_json(game: Game) -> dict[str, Any]:
    """The state as the commands print it."""
    players = [asdict(player) | {"row": list(player.row)} for player in game.players]
    for player in players:
        if not player["left"]:
            del player["left"]
    return {
        "over": game.over,
        "turn": None if game.over else game.turn,
        "flips_due": game.flips_due,
        "centre": game.centre,
        "winners": list(game.winners),
        "players": players,
    }


def clockwise_from(seat: int, seats: Iterable[int]) -> tuple[int, ...]:
    """The other seats by their numbers, beginning with the next one."""
    return tuple(sorted(set(seats) - {seat}, key=lambda other: (other < seat, other)))
