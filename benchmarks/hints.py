"""The slowest hints among random tables with rows of up to 30 cards: python -m benchmarks.hints"""

import random
import time
from dataclasses import replace

from rules import plans
from rules.advice import hint, makes_series
from rules.row import Row
from rules.state import new_game, unnamed


def random_row(rng: random.Random, cards: int, scarce: int) -> Row:
    """With gaps, and the scarce value absent or under a red: the search is longest when it fails."""
    stacks = dict.fromkeys(rng.sample(range(1, 7), rng.randint(2, 5)), "")
    for value in rng.choices(list(stacks), k=cards):
        stacks[value] += "r" if rng.random() < 0.05 else "g"
    if stacks.get(scarce):
        stacks[scarce] = stacks[scarce][:-1] + "r"
    return tuple(stacks.get(value, "") for value in range(1, 7))


if __name__ == "__main__":
    rng, spent, series = random.Random(0), [], 0
    for _ in range(5000):
        game, scarce = replace(new_game(unnamed(rng.randint(2, 5))), flips_due=0), rng.randint(0, 6)
        for seat in game.seats:
            row = random_row(rng, rng.choice((30, 30, 8)), scarce)
            game = game.with_player(seat, row=row, thieves=rng.choice((0, 1, 1, 2, 5)))
        for cached in vars(plans).values():
            getattr(cached, "cache_clear", int)()
        began = time.process_time()
        moves = hint(game)
        spent.append(time.process_time() - began)
        series += makes_series(game, moves)
    spent.sort()
    print(f"{len(spent)} tables, {series} with a series: median {spent[len(spent) // 2] * 1000:.1f} ms,", end=" ")
    print(f"99% {spent[-len(spent) // 100] * 1000:.0f} ms, slowest {spent[-1] * 1000:.0f} ms")
