"""Listen to a companion, and note each input in the logbook of the game in hand.

Two things need care. Ticks drive the timers, but come thirty times a second and mostly do nothing. So a tick is noted
if it changed the flow, which makes a replay exact; a few others are noted too, for newer code whose timers differ.
And a game's notes must stand alone. So wherever a game is begun or taken up, they open with all that it inherits: the
preferences, the surroundings and what lay on the table.
"""

import time
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from device.app.companion import Companion, Moment
from device.dialogue.effects import Began, Reopen
from device.dialogue.inputs import Command, Press, Surroundings
from device.dialogue.state import Flow, Input
from device.logbook import FORMAT
from device.logbook.sightings import Sightings, roughly
from device.saves.entries import plain_of
from device.table.open_table.chart import chart
from rules.cards import Card
from vision.layout import Layout
from vision.mat import Mat

if TYPE_CHECKING:  # these load OpenCV
    from vision.geometry import Picture
    from vision.sources.frame import Frame

# Seconds.
_IDLE_TICK_EVERY = 0.5
_IDLE_TICKS_FOR = 90.0  # after the last change: longer than any timer that can end a game
_EFFORT_EVERY = 10.0


def keep_logbooks(companion: Companion) -> None:
    keeper = _Keeper(companion)
    companion.listeners.append(keeper.listen)
    companion.frame_listeners.append(keeper.count_frame)


class _Keeper:
    def __init__(self, companion: Companion) -> None:
        self._store, self._flow = companion.store, companion.flow
        self._game = 0  # whose logbook is open
        self._sighting: Mat | Layout | None = None
        self._sightings = Sightings()
        self._noted: dict[str, Any] = {}  # the last note of each kind that is written only when it changes
        self._noted_at = self._changed_at = 0.0
        self._frames, self._picture = Counter[str](), (0, 0)
        self._effort_since = self._flow.now, time.process_time()
        if self._flow.started:
            self._open(self._flow, "resumed", {"entries": self._store.entry_count})

    def count_frame(self, _: "Frame", picture: "Picture | None") -> None:
        self._frames["frames"] += 1
        if picture is not None:
            self._frames["read"] += 1
            self._picture = picture.shape[1], picture.shape[0]

    def listen(self, moment: Moment) -> None:
        before, flow = self._flow, moment.flow
        self._flow, inputs = flow, moment.inputs
        if sighted := isinstance(inputs[0], Mat | Layout):
            self._sighting = inputs[0]
        elif type(flow.table) is not type(before.table) or flow.surroundings.faults & {"camera", "blind"}:
            self._sighting = None
        if Began() in moment.effects:
            self._store.logbooks.add(self._store.number, None)
            self._open(flow, "began", _beginning(before, flow, sighted))
            inputs = inputs if sighted else inputs[1:]
        elif any(isinstance(effect, Reopen) for effect in moment.effects) and flow.timeline is not before.timeline:
            self._open(flow, "resumed", {"entries": self._store.entry_count - 1})  # to reopen a game saves it again
            inputs = inputs[1:]
        elif not self._game or (inputs == (None,) and not self._tick_matters(before, flow)):
            return
        for happening in inputs:
            self._note_input(happening, before, flow)
        self._note_results(before, flow)

    def _tick_matters(self, before: Flow, flow: Flow) -> bool:
        old = vars(before)
        if any(new is not old.get(name) and name != "now" and new != old.get(name) for name, new in vars(flow).items()):
            self._changed_at = flow.now
            return True
        return self._noted_at + _IDLE_TICK_EVERY <= flow.now < self._changed_at + _IDLE_TICKS_FOR

    def _open(self, flow: Flow, kind: str, how: dict[str, Any]) -> None:
        self._game, self._sightings, self._noted = self._store.number, Sightings(), {}
        self._effort_since, self._frames = (flow.now, time.process_time()), Counter()
        self._note("opened", {"format": FORMAT})
        self._note_if_new("preferences", _preferences(flow))
        self._note("surroundings", _surroundings(flow.surroundings))
        if self._sighting:
            self._note(*self._sightings.difference(self._sighting))
        self._note(kind, how)

    def _note_input(self, happening: Input, before: Flow, flow: Flow) -> None:
        self._changed_at = self._changed_at if happening is None else flow.now
        match happening:
            case Mat() | Layout():
                self._note(*self._sightings.difference(happening))
            case Press():
                self._note("press", asdict(happening))
            case Surroundings():
                self._note("surroundings", _surroundings(happening))
            case Command("rename") if flow.timeline is before.timeline:
                self._note("command", {"do": "wake"})
            case Command():
                self._note("command", _nameless(happening))
            case _:
                self._note()

    def _note_results(self, before: Flow, flow: Flow) -> None:
        """What no replay needs to be told, but a watcher or a developer does; and which saves the notes lead to."""
        if flow.preferences is not before.preferences or flow.timeline is not before.timeline:
            self._note_if_new("preferences", _preferences(flow))
        if flow.timeline is not before.timeline and (drawn := chart(flow.table)):
            places = tuple((seat, roughly(spots)) for seat, spots in drawn.places)
            self._note_if_new("places", plain_of((places, roughly(drawn.box))))
        saved = self._note_if_new("saved", {"entries": self._store.entry_count, "steps": len(flow.timeline.steps)})
        (since, cpu), frames = self._effort_since, self._frames
        if flow.now - since >= _EFFORT_EVERY or (saved and flow.now > since):
            self._effort_since, self._frames = (flow.now, time.process_time()), Counter()
            spent = {"seconds": round(flow.now - since, 3), "cpu_seconds": round(time.process_time() - cpu, 3)}
            self._note("effort", spent | {"frames": frames["frames"], "read": frames["read"], "picture": self._picture})
        if saved:
            self._store.logbooks.hurry()

    def _note_if_new(self, kind: str, said: Any) -> bool:
        if new := bool(said != self._noted.get(kind)):
            self._noted[kind] = said
            self._note(kind, said)
        return new

    def _note(self, *kind_and_what: Any) -> None:
        self._noted_at = self._flow.now
        self._store.logbooks.add(self._game, [self._flow.now, *kind_and_what])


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


def _surroundings(told: Surroundings) -> dict[str, Any]:
    """Only what the menus depend on: not the page's address, past games or the aiming picture."""
    return {
        "faults": sorted(told.faults),
        "camera": told.camera,
        "cameras": told.cameras,
        "link": told.link and "hidden",
        "bounded": told.sight.bounded,
        "clear": plain_of(told.sight.clear),
    }


def _nameless(command: Command) -> dict[str, Any]:
    details = {key: value for key, value in command.details.items() if key not in ("name", "names", "phone")}
    if command.do == "notice":
        details |= {"message": "", "values": {}}
    elif str(details.get("key")).startswith("help"):  # it goes by name, and a note of the preferences follows
        return {"do": "wake"}
    return details | {"do": command.do}
