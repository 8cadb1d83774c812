"""Plays on until it is stopped, telling each step's number once it has been announced."""

import os
import random
import signal
import sys
from pathlib import Path

from device.app.companion import Companion
from device.dialogue.actions import doing, start, undo
from device.saves.store import Store
from rules.cards import Card, Face
from rules.moves import End, Flip
from rules.state import new_game


def play(folder, out, saves):
    companion = Companion(Store(folder), camera=False)
    companion.listeners.append(lambda moment: os.write(out, b"%d\n" % len(moment.flow.timeline.steps)))
    if not companion.resume(0):
        companion.handle(lambda flow: start(flow, new_game(["Ana", "Luis"], 999)), 0)
    for _ in range(saves):
        game = companion.flow.game
        flip = Flip(Card(list(Face)[game.centre % 15], game.centre % 99 + 1))
        if not game.centre:
            companion.handle(undo, 0)
        else:  # a turn's end and the flip that causes it go together
            companion.handle(doing(flip) if game.flips_due else doing(End(), flip), 0)


def kill_often(root, times):
    rng = random.Random(0)
    for n in range(times):
        folder, (reading, writing) = root / str(n // 10), os.pipe()
        if not (child := os.fork()):
            play(folder, writing, 10**6)
        os.close(writing)
        with os.fdopen(reading) as told:
            lines = [told.readline() for _ in range(rng.randint(1, 4))]
            sum(range(rng.randrange(300_000)))  # some part of a save's time
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            print(max(map(int, [*lines, *told])), *survivor(folder))


def survivor(folder):
    """How many steps are there, how many of them undo reaches, and whether the file needed repair."""
    store = Store(folder)
    saved = store.take_up()
    store.close()
    if not saved:
        return 0, 0, int(store.recovered)
    timeline, reached = saved.timeline, 1
    assert not isinstance(timeline.now.move, End)
    while timeline.head:
        reached, timeline = reached + timeline.head - timeline.now.back, timeline.undo()
    return len(timeline.steps), reached, int(store.recovered)


if __name__ == "__main__":
    if sys.argv[1] == "kill":
        kill_often(Path(sys.argv[2]), 50)
    else:
        play(Path(sys.argv[2]), 1, 24)
