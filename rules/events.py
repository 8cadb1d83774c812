"""What a move brings about, beyond itself."""

from dataclasses import dataclass

from rules.row import Row


@dataclass(frozen=True)
class Series:
    seat: int
    boxed: Row
    token: bool  # False once the box's tokens have run out


@dataclass(frozen=True)
class Missed:
    seat: int


@dataclass(frozen=True)
class TurnBegan:
    seat: int


@dataclass(frozen=True)
class LastTurn:
    pass


@dataclass(frozen=True)
class GameOver:
    pass


Event = Series | Missed | TurnBegan | LastTurn | GameOver
