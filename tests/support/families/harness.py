"""Play a family's game through the real tracker and the real companion, and compare the two.

    outcome = played(Family("mixed", seed=7))          # on sightings
    outcome = played(Family("mixed", seed=7), True)    # filmed, through the real reader

`python -m tests.support.families.harness mixed 7` prints both stories of one game, side by side in time.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from time import process_time

from device.app.companion import Companion
from device.dialogue import actions
from device.dialogue.editing import renaming
from device.dialogue.inputs import Command, Press
from device.dialogue.screen import Tune
from device.saves.store import Store
from device.screens.language import translate
from rules.moves import BadLuck, Steal, Swap, points
from rules.state import new_game, unnamed
from tests.support.families.family import Family
from tests.support.families.sightings import SightingReader
from tests.support.families.verdict import Outcome
from tests.support.table_camera import TableCamera
from vision.simulated.camera import shutter
from vision.sources.frame import Frame
from vision.tracking.table_reader import TableReader

_TICK = 0.35  # seconds


class FilmReader:
    def __init__(self, camera):
        self._camera, self._reader = camera, TableReader()

    def look(self, time, scene):
        return self._reader.look(Frame(time, partial(self._camera.grey, scene, time)))


def watched(family, filmed=False):
    """Times, each with the tracker's new output, or None if only time has passed, or a key of `DOINGS`."""
    rng = random.Random(family.seed)
    if filmed:
        new_reader = partial(FilmReader, TableCamera(family.lens, seed=family.seed))
    else:
        new_reader = partial(SightingReader, family.lens, rng)
    reader, told, told_at, done, running = new_reader(), None, 0, 0, False
    for time, scene in shutter(family.play(), rng):
        while done < len(family.doings) and family.doings[done][0] <= time:
            doing, done = family.doings[done][1], done + 1
            yield time, doing
            running = doing != "switch off"
            if doing in ("start", "switch on"):
                reader = new_reader()
            if doing in ("start", "switch on", "plug in", "unblock"):
                told = None
        seen = reader.look(time, scene) if running and scene.light else None
        if seen is not None and seen != told:
            yield time, seen
            told, told_at = seen, time
        elif running and time - told_at >= _TICK:
            yield time, None
            told_at = time


@dataclass
class Session:
    """A companion, what is done to it, and what it says."""

    game: object
    store: Store = field(default_factory=lambda: Store(None))
    companion: Companion = None
    told: list = field(
        default_factory=list
    )  # the time and the gist of each swap, theft, pea and series that it counted
    told_again: list = field(default_factory=list)  # likewise, with the gist of one that it had taken back
    said: list = field(default_factory=list)  # the time, the tune and the words of each screen that sounded
    record: list = field(default_factory=list)  # the time and the text of each line, `undo` among them
    games: list = field(default_factory=list)  # each with the time from which it held
    steps: list = field(default_factory=list)  # seconds of CPU
    undone: Counter = field(default_factory=Counter)  # gists that it has told once, and counts again in silence
    taken_back: int = 0
    repairs: int = 0

    def switch_on(self, time):
        self.companion = Companion(self.store, camera=True, view="table")
        if not self.companion.resume(time):
            self.companion.handle(partial(actions.start, game=self.game), time)

    def travel(self, time, action):
        """Undo or redo."""
        self.see(time, Command("wake"))  # so that moves which any input would have written are noted as told
        before = _gists(self.companion.flow)
        self.companion.handle(action, time)
        self.games.append((time, self.companion.flow.game))
        self.undone = self.undone + before - _gists(self.companion.flow)

    def see(self, time, seen):
        before, began = self.companion.flow, process_time()
        self.companion.handle(seen, time)
        self.steps.append(process_time() - began)
        moment = self.companion.moment
        if moment.flow.timeline is not before.timeline:
            lines = moment.flow.timeline.lines_since(before.timeline)
            self.games.append((time, moment.flow.game))
            self.record += [(time, line) for line in lines]
            old, new = _gists(before), _gists(moment.flow)
            self.told += [(time, gist) for gist in (new - old - self.undone).elements()]
            self.told_again += [(time, gist) for gist in ((new - old) & self.undone).elements()]
            self.undone -= new - old
            self.undone += Counter({gist: n for gist, n in (old - new).items() if gist[0] != "series"})
            self.taken_back += lines.count("undo")
        if tunes := [tune for tune in moment.tunes if tune is not Tune.CARD]:
            text = moment.screen.speech or moment.screen.title
            self.said.append((time, tunes[-1], translate(text, "en") if text else ""))
            self.repairs += Tune.UNDO in tunes


def _gists(flow):
    """A game's swaps, thefts, peas and series, whichever stickers they took."""
    gists = Counter({("series", seat): player.mega_peas for seat, player in enumerate(flow.game.players, 1)})
    for move in flow.timeline.moves():
        match move:
            case Swap(seat, give, take):
                gists["swap", seat, tuple(sorted(points(give))), tuple(sorted(points(take)))] += 1
            case Steal(seat, card):
                gists["theft", seat, card.face.points] += 1
            case BadLuck(seat):
                gists["pea", seat] += 1
    return gists


def _reporting(fault, present):
    return lambda session, time: session.companion.set_fault(fault, present, time)


def _tapping(button):
    return lambda session, time: session.see(time, Press(button, held=False))


DOINGS = {
    **{button: _tapping(button) for button in ("ok", "back", "left", "right")},
    "start": Session.switch_on,
    "switch on": Session.switch_on,
    "switch off": lambda session, time: None,  # the power goes, so only what was saved remains
    "unplug": _reporting("camera", True),
    "plug in": _reporting("camera", False),
    "block": _reporting("blind", True),
    "unblock": _reporting("blind", False),
    "undo": partial(Session.travel, action=actions.undo),
    "redo": partial(Session.travel, action=actions.redo),
    "rename": lambda session, time: session.companion.handle(renaming(1, f"Ana {round(time)}"), time),
}


def played(family, filmed=False, happenings=None, players=None):
    """`happenings` may be a list kept from `watched(family)`. The companion may be told a wrong number of `players`."""
    session = Session(new_game(unnamed(players or len(family.players)), family.deck, family.series))
    for time, happening in watched(family, filmed) if happenings is None else happenings:
        if isinstance(happening, str):
            DOINGS[happening](session, time)
        else:
            session.see(time, happening)
    session.store.close()
    return Outcome(family, session)


if __name__ == "__main__":
    print(played(Family(sys.argv[1], int(sys.argv[2])), filmed="film" in sys.argv[3:]).story())
