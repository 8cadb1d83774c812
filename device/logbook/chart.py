"""What the map is drawn from, until the open table offers it."""

from dataclasses import dataclass

from device.table.table import Table
from rules.cards import Card
from vision.layout import Layout


@dataclass(frozen=True)
class Chart:
    layout: Layout
    places: tuple[tuple[int, tuple[complex, ...]], ...] = ()
    box: tuple[complex, ...] = ()
    doubted: frozenset[Card] = frozenset()


def chart(table: Table) -> Chart | None:
    return None
