"""Moved to table_reader.py. This goes once nothing imports it."""

from vision.tracking.table_reader import TableReader

__all__ = ["TableReader"]
