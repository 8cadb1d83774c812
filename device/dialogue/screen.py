"""What is shown, as a value. The OLED, the terminal, the page and speech all render it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from rules.cards import Face
from rules.row import Row
from vision.mat import Sight


@dataclass(frozen=True)
class Seat:
    number: int
    name: str  # empty if the player gave none
    robot: bool = False


@dataclass(frozen=True)
class Text:
    """An English message, translated where it is rendered."""

    message: str
    values: tuple[tuple[str, "Seat | Text | int | str"], ...] = ()
    plural: str = ""  # chosen by the value `n`


def say(message: str, **values: Seat | Text | int | str) -> Text:
    return Text(message, tuple(values.items()))


def say_count(singular: str, plural: str, n: int, **values: Seat | Text | int | str) -> Text:
    return Text(singular, (("n", n), *values.items()), plural)


def verbatim(text: str) -> Text:
    return Text("{text}", (("text", text),))


@dataclass(frozen=True)
class Icon:
    name: str  # in screens/pictures.txt


Symbol = Icon | Seat | Face | str  # a string is drawn in large type


@dataclass(frozen=True)
class Strip:
    symbols: tuple[Symbol, ...]


def strip(*symbols: Symbol) -> Strip:
    return Strip(symbols)


@dataclass(frozen=True)
class Stacks:
    row: Row
    marked: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pile:
    """One stack, card by card."""

    value: int
    stack: str


@dataclass(frozen=True)
class Sides:
    sides: tuple[tuple[Seat, tuple[int, ...]], ...]
    totals: bool = True


@dataclass(frozen=True)
class Scores:
    scores: tuple[tuple[Seat, int, int], ...]  # with mega-peas and mash


@dataclass(frozen=True)
class Link:
    url: str


Art = Strip | Stacks | Pile | Sides | Scores | Link | Sight


@dataclass(frozen=True)
class Keys:
    ok: Text | Seat | None = None  # a seat: ok passes the turn to it
    back: Text | None = None
    more: Text | None = None


# What a sentence is, as a transcript names it.
Kind = Literal["turn", "swap", "theft", "pea", "series", "repair", "referee", "question", "winner", "hint", "notice"]


@dataclass(frozen=True)
class Screen:
    picture: Symbol | None = None
    title: Text | None = None
    art: Art | None = None
    note: Text | None = None
    keys: Keys | None = None
    badges: tuple[Icon, ...] = ()
    speech: Text | None = None
    language: str = ""  # instead of the chosen one
    flash: bool = False
    dim: bool = False
    kind: Kind | None = None  # of the speech; a question or a notice needs none
    about: int | None = None  # the seat that the speech is about


ASLEEP = Screen(dim=True)


class Tune(Enum):
    CARD = auto()
    ASK = auto()
    NO = auto()
    TURN = auto()
    TRADE = auto()
    SAD = auto()
    CHEER = auto()
    UNDO = auto()
