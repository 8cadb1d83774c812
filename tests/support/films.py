"""Drawn films of whole games, with the presses that go with them. The tests play them too."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from rules.cards import Card, Face
from rules.engine import apply
from rules.events import Series
from rules.moves import BadLuck, End, Flip, Move, Steal, Swap
from rules.state import Game, new_game, unnamed
from tests.support.mat_camera import HEIGHT, WIDTH, Conditions, Laid, PretendCamera, Scene
from tests.support.policies import easy, simulate
from vision.geometry import Picture, Point

_PLACES = [(x, y) for y in (125, 360, 595) for x in (140, 380, 620, 860)]
_CEREAL = Laid("https://example.org/cereal", 1130, 130, 8)
_FORGOTTEN = (1130, 420)
_JITTER = 0.015  # seconds either way
_OFF_MAT = (WIDTH / 2, HEIGHT + 160)


@dataclass(frozen=True)
class Habits:
    """How the children play."""

    clutter: bool = False  # hovering hands, cards carried through, an old card and a cereal box
    tremble: float = 0  # pixels, while a card is held up
    spoiler: str | None = None  # what every sticker suffers: a thumb while it is held, a crayon or glare
    bumps: bool = False  # the camera is knocked, and its exposure jumps
    same_spot: bool = False  # each card replaces the last between two frames


class Film:
    """Its camera has a shutter that stays open for `shutter` seconds, and no exact clock."""

    def __init__(
        self,
        players: int,
        seed: int,
        habits: Habits | None = None,
        fps: float = 10,
        turns: int = 99,
        shutter: float = 0.02,
    ):
        self.fps, self._habits, self._rng = fps, habits or Habits(), random.Random(seed)
        self.shots: list[tuple[Scene, Point, float]] = []
        self.times: list[float] = []  # of each shot
        self._shutter, self._clock, self._next_shot = shutter, random.Random(seed), 0.0
        self.presses: list[tuple[float, str]] = []
        self.rests: dict[Card, float] = {}  # when each flipped card came to rest
        self.moves: list[Move] = []
        self.game = new_game(unnamed(players))
        self._time, self._bump, self._exposure = 0.0, (0.0, 0.0), 1.0
        self._scenery = (_CEREAL,) if self._habits.clutter else ()
        self._mat: list[Laid] = []
        self._stacks: dict[tuple[int, int], list[Card]] = {}
        self._peas: list[tuple[int, Card]] = []
        self._wait(1)
        self._play([move for move, _ in simulate([easy] * players, seed)], turns)

    def frames(self, conditions: Conditions, colour: bool = False) -> Iterator[tuple[float, Picture]]:
        camera = PretendCamera(conditions, colour)
        return ((time, camera.shoot(*shot)) for time, shot in zip(self.times, self.shots, strict=True))

    def write(self, video: Path, presses: Path, conditions: Conditions) -> None:
        """As Motion JPEG in colour, like a webcam's. The file has an exact clock, though its pictures have not."""
        writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), self.fps, (WIDTH, HEIGHT))
        for _, frame in self.frames(conditions, colour=True):
            writer.write(frame)
        writer.release()
        presses.write_text("".join(f"{time:.2f} {button}\n" for time, button in self.presses))

    def _play(self, moves: list[Move], turns: int) -> None:
        flipped: list[Card] = []
        for move in moves:
            if isinstance(move, Flip):
                flipped.append(move.card)
                self._make(move, flipped)
                if not self.game.flips_due:
                    self._flip(flipped)
                    flipped = []
            elif isinstance(move, End):
                if not self.game.centre:
                    self._wait(14)  # two mega-peas take 12 s to announce, and a press would only dismiss one
                    self._press("ok")
                elif turns <= 1:
                    break
                turns -= 1
                self._make(move, [])
            else:
                self._make(self._show(move), [])
        self._wait(1)

    def _make(self, move: Move, flipped: list[Card]) -> None:
        """Play a move, and follow its stickers through the rows."""
        turn = self.game.turn
        self.moves.append(move)
        self.game, events = apply(self.game, move)
        for card in [] if self.game.flips_due else sorted(flipped):
            self._stacks.setdefault((turn, card.face.points), []).append(card)
            self._peas += [(turn, card)] if card.face is Face.BAD_LUCK else []
        for event in events:
            if isinstance(event, Series):
                for value in range(1, 7):
                    self._stacks[event.seat, value].pop()

    def _show(self, move: Move) -> Move:
        game: Game = self.game
        buttons = ["ok"]
        if isinstance(move, BadLuck):
            held = next(held for held in self._peas if held[0] == game.turn)
            self._peas.remove(held)
            cards, buttons = [held[1]], ["right"] * game.others.index(move.seat) + ["ok"]
        else:
            assert isinstance(move, Swap | Steal)
            give, take = (move.give, move.take) if isinstance(move, Swap) else ((), (move.card,))
            give = tuple(self._stacks[game.turn, card.face.points].pop() for card in give)
            take = tuple(self._stacks[move.seat, card.face.points].pop() for card in take)
            for seat, side in ((move.seat, give), (game.turn, take)):
                for card in side:
                    self._stacks.setdefault((seat, card.face.points), []).append(card)
            cards = [*give, *take]
            move = Swap(move.seat, give, take) if give else Steal(move.seat, take[0])
        for laid in self._spread(cards):
            self._lay([laid])
        for button in buttons:
            self._wait(0.6)
            self._press(button)
        self._clear()
        return move

    def _flip(self, cards: list[Card]) -> None:
        rng, habits = self._rng, self._habits
        if habits.clutter and rng.random() < 0.4:
            self._during(1.2, lambda p: Scene((Laid(cards[-1], -100 + 1100 * p, 330, 40 * p),)))
        style = "one by one" if len(cards) > len(_PLACES) else rng.choice(("in turn", "together", "one by one"))
        style = "one by one" if habits.tremble or habits.spoiler == "thumb" else style
        if habits.same_spot:
            for card in cards:
                self._mat = [Laid(card, 620, 360, 20)]
                self.rests[card] = self._time
                self._wait(0.9)
        elif style == "together":
            self._lay(self._spread(cards))
        elif style == "in turn":
            for laid in self._spread(cards):
                self._lay([laid])
        else:
            for card in cards:
                self._mat = []
                self._lay(self._spread([card]), held=True)
        if habits.clutter and rng.random() < 0.5:
            x, y = self._mat[0].x, self._mat[0].y
            self._during(1.5, lambda p: Scene(hands=((x + rng.gauss(0, 4), y + 30 * p),)))
            self._wait(0.4)
        if habits.bumps:
            self._bump, self._exposure = (rng.uniform(-25, 25), rng.uniform(-15, 15)), rng.uniform(0.6, 1.2)
        if habits.clutter and len(self._scenery) == 1 and self._mat[-1].card.face is Face.MASH:
            self._scenery += (Laid(self._mat.pop().card, *_FORGOTTEN),)
        self._clear()

    def _spread(self, cards: list[Card]) -> list[Laid]:
        places, shake = self._rng.sample(_PLACES, len(cards)), self._rng.uniform
        return [
            Laid(card, x + shake(-6, 6), y + shake(-4, 4), 90 * shake(0, 4) if len(cards) < 8 else shake(-12, 12))
            for card, (x, y) in zip(cards, places, strict=True)
        ]

    def _lay(self, cards: list[Laid], held: bool = False) -> None:
        def carried(laid: Laid, p: float) -> Laid:
            return replace(laid, x=_OFF_MAT[0] + (laid.x - _OFF_MAT[0]) * p, y=_OFF_MAT[1] + (laid.y - _OFF_MAT[1]) * p)

        def with_hand(laid: list[Laid], away: float = 0) -> Scene:
            return Scene(tuple(laid), ((laid[0].x + 40, laid[0].y + 245 + away),))

        def shaken(p: float) -> Scene:
            x, y = (self._habits.tremble * math.sin(math.tau * hertz * p * holds_for) for hertz in tremors)
            return with_hand([replace(laid, x=laid.x + x, y=laid.y + y) for laid in cards])

        holds_for, tremors = self._rng.uniform(0.8, 1), [self._rng.uniform(2, 8) for _ in "xy"]
        if held or self._habits.spoiler != "thumb":
            cards = [replace(laid, spoiler=self._habits.spoiler) for laid in cards]
        self._during(0.4, lambda p: with_hand([carried(laid, p) for laid in cards]))
        for laid in cards:
            self.rests.setdefault(laid.card, self._time)
        if held:
            self._during(holds_for, shaken)
        else:
            self._during(0.2, lambda p: with_hand(cards, 700 * p))
        self._mat += cards
        self._wait(0 if held else self._rng.uniform(0.4, 0.9))

    def _clear(self) -> None:
        self._wait(0.6)
        self._during(0.4, lambda p: Scene(hands=((1000 - 800 * p, 400),)))
        self._mat = []
        self._wait(self._rng.uniform(1.2, 2.5))

    def _press(self, button: str) -> None:
        self.presses.append((self._time, button))

    def _wait(self, seconds: float) -> None:
        self._during(seconds, lambda _: Scene())

    def _during(self, seconds: float, extra: Callable[[float], Scene]) -> None:
        """Film the mat, and whatever `extra` adds to it as its argument goes from 0 to 1."""
        while (time := self._next_shot) < self._time + seconds:
            opens, closes = (extra(max(0, at - self._time) / seconds) for at in (time - self._shutter, time))
            moving = [
                replace(to, x=(at.x + to.x) / 2, y=(at.y + to.y) / 2, smear=(to.x - at.x, to.y - at.y))
                for at, to in zip(opens.cards, closes.cards, strict=True)
            ]
            self.shots.append((Scene((*self._scenery, *self._mat, *moving), closes.hands), self._bump, self._exposure))
            self.times.append(time)
            self._next_shot = len(self.shots) / self.fps + self._clock.uniform(-_JITTER, _JITTER)
        self._time += seconds
