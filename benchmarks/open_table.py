"""Families who have not read the manual play on an open table, and the companion is judged by their own games.

python -m benchmarks.open_table mixed --games 1000       seven habits at random
python -m benchmarks.open_table odd --games 200          likewise, with three odd ones among them
python -m benchmarks.open_table each --games 8           every habit alone
python -m benchmarks.open_table tidy sloppy eager+hasty  named mixes, and habits joined by +
python -m benchmarks.open_table mixed --games 12 --film  drawn, and read by the real reader

`python -m tests.support.families.harness mixed SEED [film]` tells the story of a game that went wrong.
"""

import argparse
import multiprocessing
import signal
import traceback
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from statistics import median

import cv2
import numpy as np

from tests.support.families.family import Family
from tests.support.families.habits import ALL_HABITS, habits_of
from tests.support.families.harness import played

FIRST_SEED = 1000  # the tests and the tuning use none of the thousand seeds from here on
# For one game, by whether it is filmed. They are on the wall's clock, since a CPU timer would coarsen the steps' times.
MOST_SECONDS = {False: 60, True: 900}


@dataclass
class Result:
    seed: int
    faults: list[str]
    taken_back: int = 0
    repairs: int = 0
    false: int = 0
    delays: list[tuple[str, float]] = field(default_factory=list)
    steps: list[float] = field(default_factory=list)
    stale_turns: int = 1  # at whose end a row in plain view was wrong
    rows_despite_blindness: bool = False


def _give_up(*_: object) -> None:
    raise TimeoutError


def result(name: str, filmed: bool, deck: int, seed: int) -> Result:
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(MOST_SECONDS[filmed])
    try:
        outcome = played(Family(name, seed, deck=deck), filmed)
    except TimeoutError:
        return Result(seed, ["too slow", "rows"])
    except Exception:  # one crash is one game lost
        traceback.print_exc()
        return Result(seed, ["crash", "rows"])
    finally:
        signal.alarm(0)
    session, stale = outcome.session, len({time for time, _ in outcome.stale_rows})
    false, delays = len(outcome.false), outcome.delays
    counts, strict = (session.taken_back, session.repairs, false), outcome.rows_right_despite_blindness
    return Result(seed, outcome.faults, *counts, delays, session.steps, stale, strict)


def report(name: str, results: list[Result]) -> None:
    games, delays = len(results), [delay for each in results for delay in each.delays]
    late = Counter(kind for kind, seconds in delays if seconds > 2)
    steps = [seconds for each in results for seconds in each.steps] or [0]
    print(
        f"{name:20} {games:5}",
        f"{sum(set(each.faults) <= {'rows'} for each in results) / games:7.1%}",
        f"{sum('rows' not in each.faults for each in results) / games:7.1%}",
        f"{median(each.taken_back for each in results):10g} {median(each.repairs for each in results):7g}",
        f"{100 * sum(each.false for each in results) / games:9.1f}",
        f"{1 - late.total() / max(1, len(delays)):10.1%} {1000 * np.percentile(steps, 99):8.1f}",
        flush=True,
    )
    if wrong := [each for each in results if each.faults or each.false]:
        seeds = (f"{each.seed} ({', '.join(each.faults or ['false'])})" for each in wrong[:40])
        print("    wrong:", *seeds, flush=True)
    if name in ("mixed", "odd"):
        print("    late:", dict(late), "of", dict(Counter(kind for kind, _ in delays)))
        print(f"    rows, with all that blind spells buried: {sum(each.rows_despite_blindness for each in results)}")
        once, often = (sum(each.stale_turns >= least for each in results) for least in (1, 2))
        print(f"    a row in plain view was wrong for a whole turn in {once} games, and for more than one in {often}")
        had = Counter(habit for each in results for habit in habits_of(name, each.seed))
        lost = Counter(habit for each in results if each.faults for habit in habits_of(name, each.seed))
        worst = sorted(lost, key=lambda habit: -lost[habit] / (had[habit] + 2))[:10]
        print("    games lost, by habit:", ", ".join(f"{habit} {lost[habit]}/{had[habit]}" for habit in worst))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=["mixed"])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--deck", type=int, default=123)
    parser.add_argument("--film", action="store_true")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    print(f"{'':20} games  scores    rows taken back repairs false/100 within 2 s p99 (ms)")
    with multiprocessing.Pool(options.jobs, cv2.setNumThreads, (1,)) as pool:
        for name in ALL_HABITS if options.names == ["each"] else options.names:
            report(name, pool.map(partial(result, name, options.film, options.deck), seeds, 1))


if __name__ == "__main__":
    main()
