"""What can happen on the mat, as plain data. Times are in seconds."""

from dataclasses import dataclass

from device.table.offer import Offer, Piece
from rules.moves import Move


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
