"""Every step that a game has taken. Steps are only added; undo and redo move a pointer.

The steps form a tree, and the game's line is the path from the start to `head`. A repair is a new branch:

    start - flip a - flip b - flip c           the old line
                          \\- end - flip c      the new one: c was the next player's

Both new steps lead `back` to the old "flip c", so one undo takes back the whole repair. Since nothing is ever
changed, a save only has to append the steps that are new.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import eq

from device.table.account.holders import Change, Located
from device.table.account.line import Line, Position
from rules import record
from rules.advice import Level
from rules.moves import Move
from rules.state import Game


@dataclass(frozen=True)
class Step:
    position: Position
    parent: int = 0  # the step before it in the record
    back: int = 0  # where undo leads: further than the parent if one correction made several steps

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def move(self) -> Change | None:
        return self.position.move


@dataclass(frozen=True)
class Timeline:
    steps: tuple[Step, ...]
    head: int = 0
    undone: tuple[int, ...] = ()  # where redo leads, latest last
    robot: Level | None = None  # it has the last seat

    @staticmethod
    def of(game: Game, robot: Level | None = None) -> "Timeline":
        return Timeline((Step(Position(None, game, {})),), robot=robot)

    @property
    def now(self) -> Step:
        return self.steps[self.head]

    def path(self) -> list[int]:
        """The steps from the start, which is left out, to the head."""
        path, at = [], self.head
        while at:
            path.append(at)
            at = self.steps[at].parent
        return path[::-1]

    @cached_property
    def line(self) -> Line:
        return tuple(self.steps[at].position for at in (0, *self.path()))

    def moves(self) -> list[Move]:
        return _moves(self.line)

    def as_record(self) -> str:
        return record.write(self.steps[0].game, self.moves())

    def amended(self, line: Line) -> "Timeline":
        """Go over to another line, so that one undo comes back."""
        shared = common(self.line, line)
        if shared == len(line) == len(self.line):
            return self
        # A line that is only shorter takes its last step anew, or undo could not lead back.
        shared = max(1, min(shared, len(line) - 1))
        steps, at = list(self.steps), (0, *self.path())[shared - 1]
        for position in line[shared:]:
            steps.append(Step(position, at, self.head))
            at = len(steps) - 1
        return replace(self, steps=tuple(steps), head=at, undone=())

    def undo(self) -> "Timeline":
        return replace(self, head=self.now.back, undone=(*self.undone, self.head))

    def redo(self) -> "Timeline":
        return replace(self, head=self.undone[-1], undone=self.undone[:-1])

    def named(self, names: Sequence[str]) -> "Timeline":
        def renamed(step: Step) -> Step:
            players = tuple(replace(player, name=name) for player, name in zip(step.game.players, names, strict=True))
            return replace(step, position=replace(step.position, game=replace(step.game, players=players)))

        same = all([player.name for player in step.game.players] == list(names) for step in self.steps)
        return self if same else replace(self, steps=tuple(map(renamed, self.steps)))

    def lines_since(self, earlier: "Timeline") -> list[str]:
        """The lines that bring an earlier moment's record up to this one. Where a sticker was located is in none."""
        shared = common(earlier.line, self.line)
        old, new = _moves(earlier.line[shared:]), _moves(self.line[shared:])
        same = len(list(takewhile(bool, map(eq, old, new))))
        return ["undo"] * len(old[same:]) + [str(move) for move in new[same:]]


def common(one: Line, other: Line) -> int:
    """How many positions two lines share before they part."""
    for at, (first, second) in enumerate(zip(one, other, strict=False)):
        if first is not second and first.move != second.move:
            return at
    return min(len(one), len(other))


def _moves(positions: Sequence[Position]) -> list[Move]:
    return [position.move for position in positions if position.move and not isinstance(position.move, Located)]
