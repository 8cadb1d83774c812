"""What cards that are shown amount to: an offer of a move, or an objection."""

from dataclasses import dataclass
from typing import Literal

from rules.cards import Card
from rules.moves import BadLuck, Steal, Swap


@dataclass(frozen=True, order=True)
class SeatCard:
    seat: int


Piece = Card | SeatCard


@dataclass(frozen=True)
class Claim:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Offer:
    """What cards on the mat, or the robot, propose that a player does."""

    seat: int
    move: Swap | Steal | BadLuck | Claim
    moved: tuple[Card, ...] = ()  # it holds only if these cards had changed hands unseen
    needs_ok: bool = False
    doubts: int = 0  # the seat whose mega-pea took a card that has turned up
    unwon: bool = False  # the answer about that mega-pea
    robots: bool = False  # the robot wants it, and its cards have yet to be moved
    pea: Card | None = None  # the bad-luck pea that was shown with its victim's seat card


@dataclass(frozen=True)
class Objection:
    """Why cards that are shown are no offer."""

    why: Literal["counted", "owned", "flips due", "no pea", "nobody's", "protected", "third player", "sums"]
    card: Card
    seat: int = 0  # that card's holder
    swap: Swap | None = None
