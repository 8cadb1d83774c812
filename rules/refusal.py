"""Why a move is against the rules."""

from enum import Enum


class Reason(Enum):
    OVER = "the game is over"
    NO_FLIP_DUE = "no flip is due: the turn must `end` first"
    CENTRE_EMPTY = "the centre is empty"
    FLIPS_DUE = "p{seat} must first flip {number} more"
    NO_SEAT = "there is no p{seat} in this game"
    HAS_LEFT = "p{seat} has left the game"
    OWN_SEAT = "p{seat} is the player on turn: name another player"
    NO_THIEF = "p{seat} holds no thief"
    NO_BAD_LUCK = "p{seat} holds no bad-luck pea"
    NO_CARD = "p{seat} does not have enough green {number}s"
    PROTECTED = "p{seat}'s {number} is protected by a red card"
    NOT_POINTS = "only green point cards can be stolen or swapped"
    EMPTY_SIDE = "each side of a swap needs at least one card"
    SUMS_DIFFER = "the sums differ: {number} is not {other}"
    TOO_FEW_STAY = "at least two players must stay"
    BEYOND_CENTRE = "the centre has only {number} cards to flip"
    OUT_OF_RANGE = "{number} is not between 0 and {other}"
    PLAYER_COUNT = "a game has 2 to 5 players, not {number}"
    NAME = "p{seat} needs a name of 1 to {number} printable characters"
    DECK_SIZE = "a deck has 1 to {other} cards, not {number}"


class Refused(Exception):
    """`seat` and `number` say whose card, and which, for whoever words the reason."""

    def __init__(self, reason: Reason, seat: int = 0, number: int = 0, other: int = 0) -> None:
        super().__init__(reason.value.format(seat=seat, number=number, other=other))
        self.reason, self.seat, self.number = reason, seat, number
