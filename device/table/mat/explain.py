"""Keep the likeliest readings of the evidence, and believe the cheapest.

The mat shows cards, and never where a turn ends. So several stories of the last round, the readings, are kept at
once. Each piece of evidence extends each reading in all the ways that `meanings` offers, and every slip that a way
supposes adds to its cost. Say that three cards are shown and taken away, and then more come:

| Comes         | Ana's last flip is late     | Ana forgot a flip        | Believed   |
|---------------|-----------------------------|--------------------------|------------|
| a fourth card | hers: a small cost          | Luis's: a larger one     | the first  |
| a fifth       | Luis's, begun with no pause | Luis's second: no more   | the second |

The believed reading gives way only to a clearly cheaper one, which the players hear as "Those were Luis's". Its
rivals live for about a round, so that is how far hindsight reaches.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from device.table.account.line import Line, extend
from device.table.mat.evidence import Evidence, Told
from rules.refusal import Refused
from rules.state import FLIPS, Game

CLEARLY = 0.75  # cheaper by this much; less than any one slip
_MOST_READINGS = 10  # more gains nothing in `benchmarks.children`, and each costs time
_HOPELESS = 10.0  # dearer than the best by more than two slips
_MOST_STAGES = 80  # a round of five players who show every card singly, and swap


@dataclass(frozen=True)
class Reading:
    line: Line
    cost: float = 0
    memory: Any = None  # of `meanings`; hashable, and None until something has been seen
    rival_since: int | None = None  # when it parted from the believed reading, as the number of cards in the centre

    @property
    def game(self) -> Game:
        return self.line[-1].game


class Meaning(NamedTuple):
    """A reading that is worked out only if this added cost leaves it a chance. `make` may raise `Refused`."""

    cost: float
    make: Callable[[], Reading]


Meanings = Callable[[Reading, Evidence], Iterable[Meaning]]


@dataclass(frozen=True)
class Stage:
    """The readings after evidence that came at one moment. The first is believed."""

    evidence: tuple[Evidence, ...]
    readings: tuple[Reading, ...]
    guess: Line | None = None  # if the belief has changed: what the old one made of the evidence, if it lives


Stages = tuple[Stage, ...]


def undoubted(line: Line, memory: Any = None) -> Stages:
    """A start from which nothing earlier is doubted."""
    return (Stage((), (Reading(line, memory=memory),)),)


def explain(stages: Stages, evidence: Sequence[Evidence], meanings: Meanings) -> Stages:
    """Evidence that no reading can bear changes nothing."""
    believed, *rivals = stages[-1].readings
    entries = [(believed, True), *((rival, False) for rival in rivals)]
    for piece in evidence:
        entries = _extended(entries, piece, meanings) or entries
    best = entries[0][0]
    centre = best.game.centre
    reach = FLIPS * (max(3, len(best.game.players)) + 1)
    readings = [best if best.rival_since is None else replace(best, rival_since=None)]
    for rival, _ in entries[1:]:
        if rival.rival_since is None:
            readings.append(replace(rival, rival_since=centre))
        elif rival.rival_since - centre <= reach:
            readings.append(rival)
    # What the old belief makes of the evidence, so that a repair can be undone without losing the card.
    heirs = [reading.line for reading, follows in entries if follows]
    guess = None if entries[0][1] else max(heirs, key=partial(_plainness, believed.line), default=None)
    return (*stages[-_MOST_STAGES:], Stage(tuple(evidence), tuple(readings), guess))


def revised(stages: Stages, kept: int, moments: Iterable[Sequence[Evidence]], meanings: Meanings) -> Stages:
    """Explain anew from an earlier stage, with other evidence."""
    stages = stages[: max(1, kept)]
    for evidence in filter(None, moments):
        stages = explain(stages, evidence, meanings)
    return stages


def _extended(
    entries: list[tuple[Reading, bool]], evidence: Evidence, meanings: Meanings
) -> list[tuple[Reading, bool]]:
    """Each entry is a reading, and whether it follows from the believed one. The best comes first."""
    options = [
        (reading.cost + option.cost - CLEARLY * follows, option, follows)
        for before, follows in entries
        if (reading := _obeying(before, evidence))
        for option in meanings(reading, evidence)
    ]
    made: dict[Hashable, tuple[float, Reading, bool]] = {}
    best = float("inf")
    for least, option, follows in sorted(options, key=lambda option: option[0]):
        if least > best + _HOPELESS or (len(made) >= _MOST_READINGS and least >= max(m[0] for m in made.values())):
            break
        with suppress(Refused):
            reading = option.make()
            reading = replace(reading, cost=reading.cost + option.cost) if option.cost else reading
            rank, key = reading.cost - CLEARLY * follows, (reading.game, reading.memory)
            if key not in made or rank < made[key][0]:
                made[key], best = (rank, reading, follows), min(best, rank)
    ranked = sorted(made.values(), key=lambda entry: entry[0])[:_MOST_READINGS]
    return [(reading, follows) for rank, reading, follows in ranked if rank <= best + _HOPELESS]


def _plainness(old: Line, new: Line) -> tuple[int, bool]:
    """Highest for a line that counts every card, and only adds to the old one."""
    return len(new[-1].holders), len(new) >= len(old) and new[len(old) - 1] is old[-1]


def _obeying(reading: Reading, evidence: Evidence) -> Reading | None:
    """What is told is so."""
    if not isinstance(evidence, Told):
        return reading
    with suppress(Refused):
        if reading.game.turn == evidence.seat:
            return replace(reading, line=extend(reading.line, *evidence.moves))
    return None
