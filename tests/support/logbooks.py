"""A companion that keeps logbooks, on a clock that is never exact."""

import random
from contextlib import closing

from device.app.companion import Companion
from device.dialogue.inputs import Command
from device.logbook.keeper import Keeper
from device.logbook.report_reading import replay_report
from device.logbook.report_writing import make_report
from device.saves.store import Store
from tests.support.families.harness import watched


class Evening:
    def __init__(self, folder, view="mat", seed=0):
        self.folder, self.view, self.rng = folder, view, random.Random(seed)
        self.switch_on()

    def switch_on(self):
        self.store, self.now = Store(self.folder), 0.0
        self.companion = Companion(self.store, camera=True, view=self.view)
        self.companion.resume(0)
        Keeper(self.companion)
        return self

    def restart(self):
        self.store.close()
        return self.switch_on().do("first_start")

    @property
    def flow(self):
        return self.companion.flow

    def send(self, happening):
        self.companion.handle(happening, self.now)
        return self

    def do(self, do, **details):
        return self.send(Command(do, details))

    def wait(self, seconds, tick=0.2):
        until = self.now + seconds
        while self.now < until:
            self.now = round(self.now + self.rng.uniform(0.2, 1.8) * tick, 3)
            self.send(None)
        return self

    def watch(self, family, until=lambda flow: False):
        """An open table's game, with whatever the family does to the companion."""
        names, on_since = ["Ana", "Luis", "Eva", "Iñaki", "Zoë"][: len(family.players)], 0
        for at, happening in watched(family):
            self.now = round(at - on_since, 3)
            match happening:
                case "start":
                    self.do("new_game", names=names, deck=len(family.cards), series=family.series)
                case "switch on":
                    on_since = self.restart() and at
                case "undo" | "redo":
                    self.do(happening)
                case "rename":
                    self.do("rename", seat=1, name=f"Ana {round(at)}")
                case "unplug" | "plug in" | "block" | "unblock":
                    self.companion.set_fault("camera", happening in ("unplug", "block"), self.now)
                case _ if happening != "switch off":
                    self.send(happening)
            if until(self.flow):
                break
        return self

    def report(self, game=None, remark="", findings=()):
        (path := self.folder / "report.zip").write_bytes(
            make_report(self.store, game or self.store.number, findings, remark)
        )
        return path

    def replays_alike(self, game=None):
        """Every move, and not only the end; and from the inputs alone."""
        again = replay_report(self.report(game))
        with closing(Store(self.folder, writing=False)) as store:
            moves = store.load(game or store.number).timeline.moves()
        return (again.timeline.moves(), again.same, again.stand_ins) == (moves, True, 0)
