"""Feed a logbook's notes to the flow again, as the companion did."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from device.dialogue.actions import prefer, resume, start
from device.dialogue.inputs import Command, Surroundings
from device.dialogue.screen import Seat
from device.dialogue.state import Flow, Input
from device.dialogue.step import step
from device.logbook.notes import INPUTS, Notation
from device.saves.entries import entry_of, saved_of
from device.saves.logbooks import Note
from device.screens.language import name_of
from device.table.account.timeline import Timeline
from device.table.table import Saved
from rules.notation import parse_card
from rules.state import new_game


class Replay:
    """After a restart it goes on from what it would have saved itself, unless the notes bring a saved game."""

    def __init__(self) -> None:
        self.flow = Flow()
        self.stand_ins = 0  # how often a saved game stood in for notes that were lost
        self._notation = Notation()
        self._saved: Saved | None = None
        self._help: list[str | None] = []  # by seat, since the notes have no names

    def play(self, note: Note) -> None:
        now, kind, details = note
        if kind == "opened":
            self.flow, self._notation = Flow(now=now), Notation()
        elif kind == "preferences":
            self.flow, self._help = prefer(self.flow, **details | {"help": {}}), details["help"]
        elif kind == "began":
            self._begin(details, now)
        elif kind == "resumed":
            self._resume(details.get("saved"))
        elif kind in INPUTS:
            self._step(self._notation.input_of(kind, details), now)
        elif kind not in ("saved", "places", "effort"):
            raise ValueError("not a note")

    def _step(self, happening: Input, now: float) -> None:
        match happening:
            case Surroundings() if not self.flow.started:  # the game inherits them, so a fault is no news
                self.flow = replace(self.flow, surroundings=happening)
                return
            case Command("rename", {"seat": seat}):  # any other name will do
                happening = Command("rename", {"seat": seat, "name": f"{seat} at {now}"})
        seats = zip(self.flow.game.players, self._help, strict=False)
        before = prefer(self.flow, help={player.name.casefold(): level for player, level in seats if level})
        self.flow, _ = step(before, happening, float(now))
        if self.flow.started and self.flow.table.worth_saving(before.table):
            self._saved = self.flow.table.saved

    def _begin(self, how: dict[str, Any], now: float) -> None:
        game = new_game(_animals(how["players"], bool(how["robot"])), how["deck"], how["series"])
        if flips := frozenset(map(parse_card, how["flips"])):  # the next note is the sighting that counts them
            flow = start(self.flow, game, how["robot"])
            self.flow = replace(flow, table=self.flow.table.begun(flow.timeline, flips))
        else:
            self._step(partial(start, game=game, robot=how["robot"]), now)
        self._saved = self.flow.table.saved

    def _resume(self, stand_in: dict[str, Any] | None) -> None:
        self.stand_ins += bool(stand_in)
        if not stand_in:
            assert self._saved, "there is no game to resume"
            stand_in = json.loads(json.dumps(entry_of(self._saved, 0)))  # with all that a real save loses
        self._saved = saved_of([stand_in])
        self.flow = resume(self.flow, self._saved)


def with_animals(timeline: Timeline) -> Timeline:
    """Each player is named after the seat's animal."""
    return timeline.named(_animals(len(timeline.now.game.players), timeline.robot is not None))


def _animals(players: int, with_robot: bool) -> list[str]:
    return [name_of(Seat(seat, "", with_robot and seat == players), "en") for seat in range(1, players + 1)]
