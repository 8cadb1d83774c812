"""Make whole games of whatever entries a damaged file still holds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from device.saves.entries import entry_of, saved_of, step_of
from device.saves.packing import Entry, scavenge
from device.table.account.line import extend
from device.table.account.timeline import Timeline
from device.table.table import Saved
from rules.cards import VALUES, Card
from rules.moves import End, FixPlayer, FixSeries, FixStack, FixTable, Flip, Leave, Move, PlayerCount
from rules.state import Game, new_game


def recover(wreck: bytes) -> Iterator[Entry]:
    """Entries for a new file, the latest game last."""
    games: defaultdict[int, list[Entry]] = defaultdict(list)
    for _, entry in sorted({entry["id"]: entry for entry in scavenge(wreck)}.items()):
        games[entry["game"]].append(entry)
    yield from games.pop(0, [])
    for _, entries in sorted(games.items(), key=lambda game: int(game[1][-1]["id"])):
        whole = steps = 0
        while whole < len(entries) and entries[whole]["first"] == steps:
            whole, steps = whole + 1, steps + len(entries[whole]["steps"])
        yield from entries[:whole]
        if whole < len(entries):
            yield entries[-1] | entry_of(Saved(_bridged(entries[:whole], entries[-1])), steps)


def _bridged(whole: list[Entry], last: Entry) -> Timeline:
    """The moves before the hole, then one correction that leads to the latest state that survives."""
    goal = step_of(last["now"])
    start = new_game([player.name for player in goal.game.players], goal.game.deck, goal.game.series, stored=True)
    timeline = saved_of(whole).timeline if whole else Timeline.of(start, last["robot"])
    line = timeline.line if set(goal.game.seats) <= set(timeline.now.game.seats) else timeline.line[:1]
    timeline = timeline.amended(extend(line, *_corrections(line[-1].game, goal.game)))
    last_step = replace(timeline.now, position=replace(goal.position, move=timeline.now.move))
    return replace(timeline, steps=(*timeline.steps[:-1], last_step))


def _corrections(game: Game, goal: Game) -> Iterator[Move]:
    yield FixTable("centre", max(1, goal.centre + len(goal.unplaced)))
    yield FixTable("flips_due", 0)
    yield from [FixSeries(goal.series)] * (goal.series != game.series)
    yield from (Leave(seat) for seat in game.seats if seat not in goal.seats)
    for seat, player in enumerate(goal.players, 1):
        # Gaps first, so that no row is complete on the way.
        for value in sorted(VALUES, key=lambda value: len(player.row[value - 1])):
            yield FixStack(seat, value, player.row[value - 1])
        yield from (FixPlayer(seat, count, getattr(player, count)) for count in get_args(PlayerCount))
    yield FixTable("turn", goal.turn if goal.turn in goal.seats else goal.seats[0])
    yield FixTable("flips_due", goal.flips_due + len(goal.unplaced))
    yield from (Flip(Card(face)) for face in goal.unplaced)
    yield FixTable("centre", goal.centre)
    if goal.over:
        yield End()
