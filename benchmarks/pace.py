"""Whether children are hurried or kept waiting: python -m benchmarks.pace [GAMES] [mat|table]

They think for 0, 4 or 8 seconds, give or take a quarter, before each swap or theft and before they end a turn. They
press nothing, and do not wait for the companion.
"""

import sys
from statistics import median

from tests.support.children import Children, Ways
from tests.support.children_playing import follow
from tests.support.manners import Heard, Thinkers, heard_at_the_mat, heard_at_the_table

_FIRST_SEED = 10_000


def heard_in(view: str, think: float, n: int) -> Heard:
    """With 2 to 5 players in turn. Every other game is short, since few long ones are decided by their last card."""
    players, deck = 2 + n // 2 % 4, (123, 32)[n % 2]
    if view == "table":
        return heard_at_the_table(Thinkers(think, _FIRST_SEED + n, players, deck))
    children = Children(players, _FIRST_SEED + n, Ways(think=think, deck=deck))
    return heard_at_the_mat(children, follow(children).heard)


def main(games: int, views: list[str]) -> None:
    print(
        "| View | Thinking | Calls a turn | Trades after a call | Thefts spoken | Winner, if decided | Lines a turn |"
    )
    for view in views:
        for think in (0, 4, 8):
            heard = [heard_in(view, think, n) for n in range(games)]
            turns, calls, trades, hurried, thefts, spoken, sentences = (
                sum(each[n] for each in heard) for n in range(7)
            )
            waits = [each.winner_after for each in heard if each.winner_after is not None]
            winner = (
                f"{sum(wait <= 5 for wait in waits)} of {len(waits)} within 5 s, median {median(waits or [0]):.1f} s"
            )
            cells = (
                view,
                f"{think} s",
                f"{calls / turns:.2f}",
                f"{hurried} of {trades}",
                f"{spoken} of {thefts}",
                winner,
            )
            print(f"| {' | '.join(cells)} | {sentences / turns:.1f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 24, sys.argv[2:] or ["mat", "table"])
