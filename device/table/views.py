"""The views that the camera can have. Only the saves and the map of the open table look inside one."""

from typing import Literal

from device.table.account.timeline import Timeline
from device.table.mat import table as mat
from device.table.open_table import memory
from device.table.open_table.table import OpenTable
from device.table.table import Table
from vision.layout import Layout
from vision.mat import Mat

View = Literal["mat", "table"]
Sighting = Mat | Layout
TABLES: dict[View, type[Table]] = {"mat": mat.MatTable, "table": OpenTable}
# Saved by their names and by the order of their fields, so a field may only be added, last and with a default.
SAVED_KINDS: tuple[type, ...] = (*mat.SAVED_KINDS, *memory.SAVED_KINDS)


def table_for(timeline: Timeline, view: View = "mat") -> Table:
    return TABLES[view](timeline)
