"""What the open table knows of where things lie, for the page's map."""

from dataclasses import dataclass

from device.table.open_table.places import BOX
from device.table.open_table.table import OpenTable
from device.table.table import Table
from rules.cards import Card
from vision.layout import Layout


@dataclass(frozen=True)
class Chart:
    layout: Layout
    places: tuple[tuple[int, tuple[complex, ...]], ...] = ()  # each seat, with the spots that have been learnt for it
    box: tuple[complex, ...] = ()
    doubted: frozenset[Card] = frozenset()  # they lie where the game does not have them


def chart(table: Table) -> Chart | None:
    """None for another view."""
    if not isinstance(table, OpenTable):
        return None
    places = table.hindsight.places if table.hindsight else table.memory.settled.places
    spots = {
        seat: tuple(sorted((spot.at for spot in place), key=lambda at: (at.real, at.imag)))
        for seat, place in places.spots.items()
    }
    box, gaps = spots.pop(BOX, ()), table.hindsight.gaps if table.hindsight else ()
    return Chart(table.layout, tuple(sorted(spots.items())), box, frozenset(gap.card for gap in gaps if gap.moved))
