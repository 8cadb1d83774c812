"""What happened at the table, as plain data. Times are in seconds."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.cards import Card
from rules.moves import BadLuck, Move, Steal, Swap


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


class Fault(Enum):
    COUNTED = auto()
    FLIPS_DUE = auto()
    PROTECTED = auto()
    NO_BAD_LUCK = auto()
    THIRD_PLAYER = auto()
    SUMS = auto()
    NOBODY_HAS_IT = auto()
    OWNED = auto()  # a claim that changes nothing


@dataclass(frozen=True)
class Objection:
    """Why cards that are shown are no offer."""

    fault: Fault
    card: Card
    seat: int = 0  # that card's holder
    swap: Swap | None = None


@dataclass(frozen=True)
class Arrived:
    piece: Piece
    at: float


@dataclass(frozen=True)
class Left:
    pieces: tuple[Piece, ...]  # taken away together
    at: float


@dataclass(frozen=True)
class Told:
    """By the buttons or the page, on this seat's turn."""

    moves: tuple[Move, ...]
    seat: int
    at: float


@dataclass(frozen=True)
class Passed:
    """`ok` was pressed while flips seemed due: perhaps the turn is over, perhaps a toddler was near."""

    at: float


@dataclass(frozen=True)
class Made:
    offer: Offer
    silent: bool
    at: float


Evidence = Arrived | Left | Told | Passed | Made
