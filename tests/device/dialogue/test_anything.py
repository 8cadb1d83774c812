"""6,000 random presses and cards."""

import random

import pytest

from device.dialogue import foreground
from device.dialogue.actions import start
from device.dialogue.inputs import Press, Surroundings
from device.dialogue.state import Flow
from device.dialogue.step import step
from device.preferences import LANGUAGES
from device.screens.render import render
from rules import record
from rules.cards import PRINTED_DECK, Card, numbered
from rules.state import new_game
from vision.mat import Mat

NAMES = ["Ana", "Maximiliane Wilhelmina", "W" * 60, "小明", "{n}"]


def happening(rng, flow, deck):
    roll, mat = rng.random(), tuple(sorted(piece for piece in flow.table.lying if isinstance(piece, Card)))
    if roll < 0.6:
        return Press(rng.choices(("left", "right", "ok", "back"), (2, 5, 5, 1))[0], held=rng.random() < 0.7)
    if roll < 0.75:
        kept = tuple(card for card in mat if rng.random() < 0.3)
        return Mat(kept, fading=frozenset(kept[: rng.randrange(3)]), unread=rng.random() < 0.05)
    if roll < 0.99:
        pool = rng.choice((deck, list(flow.table.line[-1].holders) or deck))
        more = rng.choices(pool, k=rng.choice((1, 1, 1, 2, 4, 14)))
        return Mat(tuple(dict.fromkeys((*mat, *more))), seats=(rng.randint(1, 5),) * (rng.random() < 0.2))
    faults = frozenset(rng.sample(("camera", "disk", "button"), rng.choice((0, 0, 1, 3))))
    return Surroundings(faults, link="http://10.0.0.2:8037/?t=0123456789abcdef")


def way_out(flow):
    """`back` alone must lead to the game."""
    for _ in range(len(flow.dialogs) + len(flow.announcements) + 12):  # an offer that is made meanwhile adds some
        if foreground.front(flow).kind == "idle" and not foreground.asleep(flow):
            return True
        flow, _ = step(flow, Press("back"), flow.now + 0.1)
    return False


@pytest.mark.parametrize("seed", range(3))
def test_nothing_crashes_is_cut_off_or_traps(seed):
    rng, deck, made = random.Random(seed), numbered(PRINTED_DECK), 0
    for _ in range(4):
        game = new_game(rng.sample(NAMES, rng.randint(2, 5)), rng.choice((9, 40, 123)), rng.choice(("top", "row")))
        flow = start(Flow(), game, rng.choice((None, "easy", "clever")))
        for _ in range(500):
            flow, _ = step(
                flow, happening(rng, flow, deck), flow.now + rng.choices((0.1, 0.8, 6, 400), (30, 60, 9, 1))[0]
            )
            render(foreground.screen(flow), rng.choice(list(LANGUAGES)))
            assert way_out(flow), foreground.screen(flow)
        moves = flow.timeline.moves()
        assert record.read(record.write(flow.timeline.steps[0].game, moves)).end == flow.game
        made += len(moves)
    assert made > 40
