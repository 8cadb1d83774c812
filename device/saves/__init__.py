"""Saved games and remembered choices, in SQLite."""
