"""Feed a logbook's notes to the flow again, as the companion did."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from device.dialogue.actions import prefer, resume, start
from device.dialogue.inputs import Command, Press, Surroundings
from device.dialogue.screen import Seat
from device.dialogue.state import Flow, Input
from device.dialogue.step import step
from device.logbook.sightings import Sightings
from device.saves.entries import entry_of, saved_of, value_of
from device.saves.logbooks import Note
from device.screens.language import name_of
from device.table.table import Saved
from device.table.timeline import Timeline
from rules.notation import parse_card
from rules.state import new_game
from vision.mat import Sight


class Replay:
    """After a restart it goes on from what it would have saved itself, unless the notes bring a saved game."""

    def __init__(self, notes: Iterable[Note] = ()) -> None:
        self.flow = Flow()
        self.bridges = 0  # how often a saved game stood in for notes that were lost
        self._sightings = Sightings()
        self._saved: Saved | None = None
        self._help: list[str | None] = []  # by seat
        for note in notes:
            self.take(note)

    @property
    def timeline(self) -> Timeline:
        return with_animals(self.flow.timeline)

    def take(self, note: Note) -> None:
        now, *said = note
        match said:
            case []:
                self._step(None, now)
            case ["opened", _]:
                self.flow, self._sightings = Flow(now=now), Sightings()
            case ["preferences", chosen]:
                self._help = chosen["help"]
                self.flow = self._helped(prefer(self.flow, **chosen))
            case ["surroundings", told] if not self.flow.started:  # so a fault is no news
                self.flow = replace(self.flow, surroundings=_surroundings(told))
            case ["surroundings", told]:
                self._step(_surroundings(told), now)
            case ["mat" | "layout" as kind, difference]:
                self._step(self._sightings.after(kind, difference), now)
            case ["press", press]:
                self._step(Press(**press), now)
            case ["command", {"do": "rename", "seat": seat}]:  # any other name will do
                self._step(Command("rename", {"seat": seat, "name": f"{seat} at {now}"}), now)
                self.flow = self._helped(self.flow)
            case ["command", {"do": do} as details]:
                self._step(Command(do, dict(details)), now)
            case ["began", how]:
                self._begin(how, now)
            case ["resumed", how]:
                self._resume(how.get("saved"))
            case ["saved" | "places" | "effort", _]:
                pass
            case _:
                raise ValueError("not a note")

    def _step(self, happening: Input, now: float) -> None:
        before = self.flow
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
        self.flow, self._saved = self._helped(self.flow), self.flow.table.saved

    def _resume(self, brought: dict[str, Any] | None) -> None:
        self.bridges += bool(brought)
        if not brought:
            assert self._saved, "there is no game to resume"
            brought = json.loads(json.dumps(entry_of(self._saved, 0)))
        self._saved = saved_of([brought])
        self.flow = self._helped(resume(self.flow, self._saved))

    def _helped(self, flow: Flow) -> Flow:
        seats = zip(flow.game.players, self._help, strict=False)
        return prefer(flow, help={player.name.casefold(): level for player, level in seats if level})


def with_animals(timeline: Timeline) -> Timeline:
    """Each player is named after the seat's animal."""
    return timeline.named(_animals(len(timeline.now.game.players), timeline.robot is not None))


def _animals(players: int, with_robot: bool) -> list[str]:
    return [name_of(Seat(seat, "", with_robot and seat == players), "en") for seat in range(1, players + 1)]


def _surroundings(told: dict[str, Any]) -> Surroundings:
    sight = Sight(bounded=told["bounded"], clear=value_of(told["clear"]))
    return Surroundings(frozenset(told["faults"]), told["camera"], tuple(told["cameras"]), sight, told["link"])
