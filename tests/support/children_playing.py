"""Let the flow follow simulated children."""

import random

from device.app.companion import Companion, Moment
from device.app.feed import play_film
from device.app.listeners import transcript
from device.dialogue.actions import start
from device.dialogue.inputs import Press
from device.dialogue.state import Flow, Rank
from device.dialogue.step import step
from device.saves.store import Store
from tests.support.children import reports
from tests.support.mat_camera import Laid, PretendCamera, Scene
from vision.mat import Mat
from vision.sources.frame import frame_of
from vision.tag import SEAT_MARKS

TICK = 0.5  # seconds
GIVES_UP = 60  # waiting to be called
_SPOTS = [(x, y) for y in (130, 360, 590) for x in range(140, 1200, 200)]


def inputs(children, longer=0):
    timed = [(at, Mat(cards, fading, seats=seats)) for at, cards, fading, seats in reports(children)]
    timed += [(at, Press(button)) for at, button in children.presses]
    timed += [(n * TICK, None) for n in range(int((children.now + longer) / TICK))]
    return sorted(timed, key=lambda pair: pair[0])


class Follower:
    """The flow beside one game. As the children's ears, it tells them nothing but when it called a name."""

    def __init__(self):
        self.flow, self.now = None, -1
        self.heard = []  # the lines of the transcript
        self.waits = []  # seconds from each turn's end until the next player was called
        self._repairs, self._listen = set(), transcript(self.heard.append)

    @property
    def repairs(self):
        return len(self._repairs)

    def follow(self, children):
        for _ in self._steps(children):
            pass
        return self

    def called(self, children):
        """When the player whose turn has come is called, or gives up waiting."""
        flipped, seat = children.turns[-1][0], children.game.turn
        for _ in self._steps(children, longer=GIVES_UP):
            if self.now >= children.now and was_called(self.heard, seat, flipped):
                break
        self.waits.append(self.now - children.now)
        return self.now

    def _steps(self, children, longer=0):
        self.flow = self.flow or step(start(Flow(), children.start), Mat(), 0)[0]
        for at, happening in [pair for pair in inputs(children, longer) if pair[0] > self.now]:
            self.now = at
            self.flow, effects = step(self.flow, happening, at)
            self._listen(Moment(self.flow, effects))
            self._repairs |= {told.screen for told in self.flow.announcements if told.rank is Rank.REPAIR}
            yield


def follow(children):
    return Follower().follow(children)


def was_called(heard, seat, since):
    return any(line["kind"] == "turn" and line["seat"] == seat and line["t"] >= since for line in heard)


def scenes(children, seed=0):
    """Ten a second, with no exact clock. A hand comes with each card, and sweeps over those that it takes."""
    rng, changes, lying, hand = random.Random(seed), children.changes[::-1], {}, (0, None)
    for n in range(int(children.now * 10)):
        now = n / 10 + rng.uniform(0, 0.03)
        while changes and changes[-1][0] <= now:
            at, pieces = changes.pop()
            taken = [lying.pop(piece) for piece in list(lying) if piece not in pieces]
            hand = (at + 0.3, (taken[0].x, taken[0].y)) if taken else hand
            for piece in (piece for piece in pieces if piece not in lying):
                free = [spot for spot in _SPOTS if all(spot != (laid.x, laid.y) for laid in lying.values())]
                x, y = rng.choice(free or _SPOTS)
                shown = SEAT_MARKS[piece - 1] if isinstance(piece, int) else piece
                lying[piece] = Laid(shown, x, y, 90 * rng.randrange(4) + rng.uniform(-9, 9))
                hand = (at + 0.15, (x + 40, y + 230))
        yield now, Scene(tuple(lying.values()), (hand[1],) if now < hand[0] else ())


def follow_film(children, conditions):
    """The game as the whole companion has it, through the real reader."""
    companion, camera = Companion(Store(None), camera=True), PretendCamera(conditions)
    companion.handle(lambda flow: start(flow, children.start), 0)
    play_film(companion, (frame_of(now, camera.shoot(scene)) for now, scene in scenes(children)), children.presses)
    return companion.flow.game
