"""An input as a note, and a note as an input again. A note leaves out names, addresses and pixels."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from device.dialogue.inputs import Command, Press, Surroundings
from device.dialogue.state import Input
from device.saves.packing import plain_of, value_of
from vision.layout import Layout
from vision.mat import Mat, Sight

INPUTS = ("tick", "mat", "layout", "press", "command", "surroundings")  # the kinds of note that stand for one


class Notation:
    """One card moves while a hundred lie still, so a sticker that was in the layout before is only its number there.

    That is why notes must be written, and read, in their order and by one `Notation`.
    """

    def __init__(self) -> None:
        self._stickers: tuple[Any, ...] = ()

    def note_of(self, happening: Input) -> tuple[str, Any]:
        """Its kind and its details."""
        match happening:
            case Mat():
                return "mat", plain_of(happening)
            case Layout():
                numbers = {sticker: number for number, sticker in enumerate(self._stickers)}
                self._stickers = happening.stickers
                stickers: Any = tuple(numbers.get(sticker, sticker) for sticker in happening.stickers)
                return "layout", plain_of(replace(happening, stickers=stickers))
            case Press():
                return "press", asdict(happening)
            case Command(do, details):
                return "command", _nameless({**details, "do": do})
            case Surroundings(faults, camera, cameras, sight, link):  # only what the menus depend on
                told = {"faults": sorted(faults), "camera": camera, "cameras": cameras, "link": link and "hidden"}
                return "surroundings", told | {"bounded": sight.bounded, "clear": plain_of(sight.clear)}
        return "tick", None

    def input_of(self, kind: str, details: Any) -> Input:
        match kind:
            case "mat":
                mat: Mat = value_of(details)
                return mat
            case "layout":
                layout: Layout = value_of(details)
                self._stickers = tuple(self._stickers[one] if isinstance(one, int) else one for one in layout.stickers)
                return replace(layout, stickers=self._stickers)
            case "press":
                return Press(**details)
            case "command":
                return Command(details["do"], details)
            case "surroundings":
                sight = Sight(bounded=details["bounded"], clear=value_of(details["clear"]))
                faults, cameras = frozenset(details["faults"]), tuple(details["cameras"])
                return Surroundings(faults, details["camera"], cameras, sight, details["link"])
        return None


def on_coarse_grid(spots: Iterable[complex]) -> tuple[complex, ...]:
    """A place is learnt from hundreds of spots. On a grid of half a card, a dozen are left that cover the same."""
    return tuple(dict.fromkeys(complex(2 * round(spot.real / 2), 2 * round(spot.imag / 2)) for spot in spots))


def _nameless(command: dict[str, Any]) -> dict[str, Any]:
    if str(command.get("key")).startswith("help"):  # it goes by name, and a note of the preferences follows
        return {"do": "wake"}
    kept = {key: value for key, value in command.items() if key not in ("name", "names", "phone")}
    return kept | {"message": "", "values": {}} if command["do"] == "notice" else kept
