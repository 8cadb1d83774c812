"""A row: six stacks, each a string of `g` and `r` from bottom to top."""

from collections.abc import Iterable
from functools import lru_cache

Row = tuple[str, ...]
EMPTY_ROW: Row = ("",) * 6


@lru_cache(maxsize=4096)
def free(row: Row) -> tuple[int, ...]:
    """For each value, how many greens lie above every red."""
    return tuple(len(stack) - len(stack.rstrip("g")) for stack in row)


def missing(row: Row) -> tuple[int, ...]:
    return tuple(value for value, stack in enumerate(row, 1) if not stack)


def with_stack(row: Row, value: int, stack: str) -> Row:
    return (*row[: value - 1], stack, *row[value:])


def exchange(row: Row, out: Iterable[int], into: Iterable[int]) -> Row:
    """Take free greens off their stacks, then put others on top of theirs."""
    stacks = list(row)
    for value in out:
        stacks[value - 1] = stacks[value - 1][:-1]
    for value in into:
        stacks[value - 1] += "g"
    return tuple(stacks)


def without_series(row: Row, whole_row: bool) -> Row:
    """What stays of a complete row once one series has gone to the box."""
    return EMPTY_ROW if whole_row else tuple(stack[:-1] for stack in row)
