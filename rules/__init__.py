"""The game as immutable values and pure functions."""
