"""What the flow is told, other than cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from device.table.table import PastGame
from vision.mat import Sight

Button = Literal["left", "right", "ok", "back"]
Fault = Literal["camera", "blind", "bright", "disk", "button"]  # a blind camera sends pictures that show nothing


@dataclass(frozen=True)
class Press:
    button: Button
    at: float | None = None  # when it began, if that was before now
    held: bool = True  # False for a tap on a real button
    prompt: int | None = None  # the number of the prompt that it answers, if the sender knows it


@dataclass(frozen=True)
class Command:
    """What the page or the program asks for. `commands.py` says what each one does."""

    do: str
    details: Mapping[str, Any] = field(default_factory=dict)  # only what JSON can hold


@dataclass(frozen=True)
class Surroundings:
    """What the flow is told of the world."""

    faults: frozenset[Fault] = frozenset()
    camera: bool = True  # False if there is meant to be none
    cameras: tuple[str, ...] = ()  # those that can be chosen
    sight: Sight = field(default_factory=Sight)
    link: str | None = None  # the page's address, if phones may open it
    history: tuple[PastGame, ...] = ()  # latest first

    @property
    def sees(self) -> bool:
        return self.camera and self.faults.isdisjoint(("camera", "blind"))
