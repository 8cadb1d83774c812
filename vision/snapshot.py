"""What one photo of a whole table shows. Plain values, free of OpenCV."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.cards import Card


@dataclass(frozen=True)
class Snapshot:
    """Only the top of each stack shows, unless it is fanned."""

    places: Mapping[int, tuple[Card, ...]]  # for each seat whose seat card shows
    centre: tuple[Card, ...] = ()
    cut_off: tuple[int, ...] = ()  # the seats whose rows reach beyond the photo
