"""What a full game's logbook costs, and whether its report plays to the same moves.

Simulated families with mixed habits play 123 cards on an open table, from sightings. A batch is ended at every save
and every five seconds of the game's time, as it is live. Run: python -m benchmarks.logbooks [GAMES]
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.families.family import Family
from tests.support.logbooks import Evening


def measure(seed: int, folder: Path) -> str:
    evening, batch, keeping = Evening(folder, "table"), None, 0.0
    switch_on = evening.switch_on

    def timing_the_keeper() -> Evening:
        (listen,) = evening.companion.listeners

        def timed(moment):
            nonlocal keeping
            began = time.thread_time()
            listen(moment)
            keeping += time.thread_time() - began

        evening.companion.listeners[:] = [timed]
        return evening

    def end_batches(flow) -> None:
        nonlocal batch
        if batch != (batch := (evening.store.entry_count, flow.now // 5)):
            evening.store.logbooks.end_batch()

    evening.switch_on = lambda: switch_on() and timing_the_keeper()
    timing_the_keeper().watch(Family("mixed", seed), end_batches)
    began = time.process_time()
    alike = evening.replays_alike(1)
    replaying = time.process_time() - began
    evening.store.close()
    logbook, report = ((folder / name).stat().st_size // 1000 for name in ("logbooks/1.log", "report.zip"))
    return (
        f"game {seed}: logbook {logbook} kB, report {report} kB; the same moves: {alike}; "
        f"CPU: {keeping:.2f} s on the loop to keep it, {replaying:.1f} s to report and replay it"
    )


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 2):
        with TemporaryDirectory() as folder:
            print(measure(seed, Path(folder)), flush=True)
