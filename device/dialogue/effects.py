"""What the flow asks of the rest of the companion."""

from dataclasses import dataclass
from enum import Enum, auto

from device.dialogue.screen import Kind, Text, Tune


class Errand(Enum):
    HISTORY = auto()
    RENEW_LINK = auto()
    FORGET_BOUNDS = auto()
    SWITCH_OFF = auto()


@dataclass(frozen=True)
class Began:
    """The timeline is that of a new game."""


@dataclass(frozen=True)
class Reopen:
    number: int


@dataclass(frozen=True)
class Spoken:
    text: Text
    kind: Kind
    seat: int | None  # whom it is about


Effect = Tune | Spoken | Errand | Began | Reopen
