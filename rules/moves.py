"""Everything that can be done to a game. `str` of a move is its line in a record."""

from dataclasses import dataclass
from typing import Literal

from rules.cards import Card
from rules.state import SeriesRule

PlayerCount = Literal["mega_peas", "mash", "thieves", "bad_luck", "turns_to_miss"]
TableCount = Literal["centre", "flips_due", "turn"]


def points(cards: tuple[Card, ...]) -> tuple[int, ...]:
    return tuple(card.face.points for card in cards)


def _side(*cards: Card) -> str:
    return "+".join(str(card.face.points if card.face.green and not card.copy else card) for card in cards)


@dataclass(frozen=True)
class Flip:
    card: Card

    def __str__(self) -> str:
        return f"flip {self.card}"


@dataclass(frozen=True)
class Steal:
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"steal p{self.seat} {_side(self.card)}"


@dataclass(frozen=True)
class Swap:
    seat: int
    give: tuple[Card, ...]
    take: tuple[Card, ...]

    def __str__(self) -> str:
        return f"swap p{self.seat} {_side(*self.give)} for {_side(*self.take)}"


@dataclass(frozen=True)
class BadLuck:
    seat: int

    def __str__(self) -> str:
        return f"badluck p{self.seat}"


@dataclass(frozen=True)
class End:
    def __str__(self) -> str:
        return "end"


@dataclass(frozen=True)
class Leave:
    seat: int

    def __str__(self) -> str:
        return f"leave p{self.seat}"


@dataclass(frozen=True)
class FixStack:
    seat: int
    value: int
    stack: str

    def __str__(self) -> str:
        return f"fix p{self.seat} stack {self.value} {self.stack or '-'}"


@dataclass(frozen=True)
class FixPlayer:
    seat: int
    count: PlayerCount
    number: int

    def __str__(self) -> str:
        return f"fix p{self.seat} {self.count} {self.number}"


@dataclass(frozen=True)
class FixTable:
    count: TableCount
    number: int

    def __str__(self) -> str:
        return f"fix {self.count} {self.number}"


@dataclass(frozen=True)
class FixSeries:
    rule: SeriesRule  # for the series from now on

    def __str__(self) -> str:
        return f"fix series {self.rule}"


Move = Flip | Steal | Swap | BadLuck | End | Leave | FixStack | FixPlayer | FixTable | FixSeries
