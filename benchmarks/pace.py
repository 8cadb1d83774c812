"""Whether children are hurried or kept waiting: python -m benchmarks.pace [GAMES] [mat|table]

They think for 0, 4 or 8 seconds, give or take a quarter, before each swap or theft and before they end a turn, and
they press nothing. Each game is played by children who go ahead by themselves, and by some who wait to be called.
"""

import sys
from itertools import product
from statistics import median

from tests.support.manners import HEARD_IN, Heard

_FIRST_SEED = 10_000
_COLUMNS = "Calls a turn", "Wait, median and longest", "Trades after a call", "Thefts spoken", "Winner within 5 s"


def heard_in(view: str, think: float, polite: bool, n: int) -> Heard:
    """With 2 to 5 players in turn. Every other game is short, since few long ones are decided by their last card."""
    return HEARD_IN[view](think, _FIRST_SEED + n, 2 + n // 2 % 4, (123, 32)[n % 2], polite)


def figures(heard: list[Heard]) -> list[str]:
    turns, calls, trades, hurried, thefts, spoken = (sum(each[n] for each in heard) for n in range(6))
    waits = [wait for each in heard for wait in each.waits]
    ends = [each.winner_after for each in heard if each.winner_after is not None]
    return [
        f"{calls / turns:.2f}",
        f"{median(waits):.0f} s, {max(waits):.0f} s" if waits else "",
        f"{hurried} of {trades}",
        f"{spoken} of {thefts}",
        f"{sum(end <= 5 for end in ends)} of {len(ends)}",
    ]


def main(games: int, views: list[str]) -> None:
    print(f"| View | Wait to be called | Thinking | {' | '.join(_COLUMNS)} |")
    for view, polite, think in product(views, (False, True), (0, 4, 8)):
        cells = figures([heard_in(view, think, polite, n) for n in range(games)])
        print(f"| {view} | {'yes' if polite else 'no'} | {think} s | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 24, sys.argv[2:] or ["mat", "table"])
