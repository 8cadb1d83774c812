"""A sighting as its difference from the one before, since one card moves while a hundred lie still.

A difference has the fields that changed. For the cards it has cuts: `[2, 3, [...]]` puts a list in place of those
from 2 up to 3. A sticker is the list of its fields.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from difflib import SequenceMatcher
from typing import Any

from device.saves.entries import plain_of, value_of
from vision.layout import Layout, Sticker
from vision.mat import Mat

_LISTS = ("cards", "stickers")


@dataclass
class Sightings:
    """The last sighting of each kind, for whoever writes or reads the differences in order."""

    last: dict[str, Mat | Layout] = field(default_factory=lambda: {"mat": Mat(), "layout": Layout()})

    def difference(self, sighting: Mat | Layout) -> tuple[str, dict[str, Any]]:
        """The note's kind, and what it says."""
        kind = "mat" if isinstance(sighting, Mat) else "layout"
        old, self.last[kind] = vars(self.last[kind]), sighting
        changed = {
            part.name: new for part in fields(sighting) if (new := getattr(sighting, part.name)) != old[part.name]
        }
        return kind, {name: _cuts(old[name], new) if name in _LISTS else plain_of(new) for name, new in changed.items()}

    def after(self, kind: str, difference: dict[str, Any]) -> Mat | Layout:
        old = self.last[kind]
        changed: dict[str, Any] = {
            name: _cut(getattr(old, name), plain) if name in _LISTS else value_of(plain)
            for name, plain in difference.items()
        }
        self.last[kind] = replace(old, **changed)
        return self.last[kind]


def roughly(spots: Iterable[complex]) -> tuple[complex, ...]:
    """A place is learnt from hundreds of spots. On a grid of half a card, a dozen are left that cover the same."""
    return tuple(dict.fromkeys(complex(2 * round(spot.real / 2), 2 * round(spot.imag / 2)) for spot in spots))


def _cuts(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[Any]:
    """The last first, so that each leaves the others' numbers right."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()[::-1]
    return [[start, stop, [*map(_plain, new[a:b])]] for how, start, stop, a, b in steps if how != "equal"]


def _cut(old: tuple[Any, ...], cuts: list[Any]) -> tuple[Any, ...]:
    pieces = list(old)
    for start, stop, new in cuts:
        pieces[start:stop] = [
            Sticker(*value_of(plain)) if isinstance(plain, list) else value_of(plain) for plain in new
        ]
    return tuple(pieces)


def _plain(piece: object) -> Any:
    is_sticker = isinstance(piece, Sticker)
    return plain_of(tuple(getattr(piece, part.name) for part in fields(Sticker)) if is_sticker else piece)
