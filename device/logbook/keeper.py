"""Listen to a companion, and note each input in the logbook of the game in hand.

Two things need care. Ticks drive the timers, but come thirty times a second and mostly do nothing. So a tick is noted
if it changed the flow, which makes a replay exact; a few others are noted too, for newer code whose timers differ.
And a game's notes must stand alone. So wherever a game is begun or taken up, they open with all that it inherits: the
preferences, the surroundings and what lay on the table.
"""

import time
from collections import Counter
from dataclasses import asdict
from typing import Any

from device.app.companion import Companion, Moment
from device.dialogue.effects import Began, Reopen
from device.dialogue.inputs import Command
from device.dialogue.state import Flow, Input
from device.logbook.notes import Notation, on_coarse_grid
from device.saves.packing import plain_of
from device.table.open_table.chart import chart
from device.table.views import Sighting
from rules.cards import Card

# Seconds.
_IDLE_TICK_EVERY = 0.5
_IDLE_TICKS_FOR = 90.0  # after the last change: longer than any timer that can end a game
_BATCH_EVERY = 5.0  # and at each save


class Keeper:
    """It works from the moment that it is made."""

    def __init__(self, companion: Companion) -> None:
        self._store, self._flow = companion.store, companion.flow
        self._game = 0  # whose logbook is open
        self._sighting: Sighting | None = None
        self._notation = Notation()
        self._noted: dict[str, Any] = {}  # the last note of each kind that is written only when it changes
        self._noted_at = self._changed_at = 0.0
        self._frames, self._picture = Counter[str](), (0, 0)
        self._batch_began = self._flow.now, time.process_time()
        companion.listeners.append(self._listen)
        companion.frame_listeners.append(self._count_frame)
        if self._flow.started:
            self._open("resumed", {"entries": self._store.entry_count})

    def _count_frame(self, _: object, picture: Any) -> None:
        self._frames["frames"] += 1
        if picture is not None:
            self._frames["read"] += 1
            self._picture = picture.shape[1], picture.shape[0]

    def _listen(self, moment: Moment) -> None:
        before, flow = self._flow, moment.flow
        self._flow, inputs = flow, moment.inputs
        if sighted := isinstance(inputs[0], Sighting):
            self._sighting = inputs[0]
        elif type(flow.table) is not type(before.table) or flow.surroundings.faults & {"camera", "blind"}:
            self._sighting = None
        if Began() in moment.effects:
            self._store.logbooks.begin(self._store.number)
            self._open("began", _beginning(before, flow, sighted))
            inputs = inputs if sighted else inputs[1:]
        elif any(isinstance(effect, Reopen) for effect in moment.effects) and flow.timeline is not before.timeline:
            self._open("resumed", {"entries": self._store.entry_count - 1})  # to reopen a game saves it again
            inputs = inputs[1:]
        elif not self._game or (inputs == (None,) and not self._tick_matters(before)):
            return
        for happening in inputs:
            self._changed_at = self._changed_at if happening is None else flow.now
            refused = isinstance(happening, Command) and happening.do == "rename" and flow.timeline is before.timeline
            self._note_input(Command("wake") if refused else happening)  # without its name, nothing would refuse it
        self._note_results(before)

    def _tick_matters(self, before: Flow) -> bool:
        old, flow = vars(before), self._flow
        if any(new is not old.get(name) and name != "now" and new != old.get(name) for name, new in vars(flow).items()):
            self._changed_at = flow.now
            return True
        return self._noted_at + _IDLE_TICK_EVERY <= flow.now < self._changed_at + _IDLE_TICKS_FOR

    def _open(self, kind: str, how: dict[str, Any]) -> None:
        self._game, self._notation, self._noted = self._store.number, Notation(), {}
        self._batch_began, self._frames = (self._flow.now, time.process_time()), Counter()
        self._note("opened", None)
        self._note_if_new("preferences", _preferences(self._flow))
        for inherited in filter(None, (self._flow.surroundings, self._sighting)):
            self._note_input(inherited)
        self._note(kind, how)

    def _note_results(self, before: Flow) -> None:
        """What no replay needs to be told, but a watcher or a developer does; and which saves the notes lead to."""
        flow = self._flow
        if flow.preferences is not before.preferences or flow.timeline is not before.timeline:
            self._note_if_new("preferences", _preferences(flow))
        if flow.timeline is not before.timeline and (drawn := chart(flow.table)):
            places = tuple((seat, on_coarse_grid(spots)) for seat, spots in drawn.places)
            self._note_if_new("places", plain_of((places, on_coarse_grid(drawn.box))))
        saved = self._note_if_new("saved", {"entries": self._store.entry_count, "steps": len(flow.timeline.steps)})
        (since, cpu), frames = self._batch_began, self._frames
        if saved or flow.now - since >= _BATCH_EVERY:
            self._batch_began, self._frames = (flow.now, time.process_time()), Counter()
            spent = {"seconds": round(flow.now - since, 3), "cpu_seconds": round(time.process_time() - cpu, 3)}
            self._note("effort", spent | {"frames": frames["frames"], "read": frames["read"], "picture": self._picture})
            self._store.logbooks.end_batch()

    def _note_input(self, happening: Input) -> None:
        self._note(*self._notation.note_of(happening))

    def _note_if_new(self, kind: str, details: Any) -> bool:
        if new := bool(details != self._noted.get(kind)):
            self._noted[kind] = details
            self._note(kind, details)
        return new

    def _note(self, kind: str, details: Any) -> None:
        self._noted_at = self._flow.now
        self._store.logbooks.add(self._game, [self._flow.now, kind, details])


def _beginning(before: Flow, flow: Flow, by_cards: bool) -> dict[str, Any]:
    """A game that is begun by laying its first turn counts those cards, and no others that lie there."""
    start = flow.timeline.steps[0].game
    laid = before.gathering.pieces | (flow.table.lying - before.table.lying) if by_cards else frozenset()
    flips = sorted(str(piece) for piece in laid & flow.table.lying if isinstance(piece, Card))
    game = {"players": len(start.players), "deck": start.deck, "series": start.series}
    return game | {"robot": flow.timeline.robot, "flips": flips}


def _preferences(flow: Flow) -> dict[str, Any]:
    """Each player's help goes by seat, and not by name."""
    own = flow.preferences.help
    return asdict(flow.preferences) | {"help": [own.get(player.name.casefold()) for player in flow.game.players]}
