"""The order in which a family takes turns, which may not be that of the seats' numbers.

Seat cards get handed out anyhow, and a child may sit out some rounds. So each player is expected to be followed by
whoever has done so most often lately. For example, Ana is seat 1 and was last followed by seat 3, with no pea to
explain it. After her next turn, seat 3 is called.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from device.table.account.line import Line, turns
from rules.moves import FixTable
from rules.state import clockwise_from

_ROUNDS = 3  # that are remembered


@dataclass(frozen=True)
class Order:
    followers: dict[int, int]  # by seat
    repeats: int  # how often anybody has lately had two turns in a row

    @cached_property
    def by_number(self) -> bool:
        return all(follower == self.next_by_number(seat) for seat, follower in self.followers.items())

    def next_by_number(self, seat: int) -> int:
        return clockwise_from(seat, self.followers)[0]

    def after(self, seat: int) -> list[int]:
        """All seats in the order in which they are due, so this one last."""
        waiting, due = list(clockwise_from(seat, self.followers)), [seat]
        while waiting:
            follower = self.followers.get(due[-1])
            due.append(waiting.pop(waiting.index(follower) if follower in waiting else 0))
        return [*due[1:], seat]


def order_of(line: Line) -> Order:
    """A turn that a pea brought forward says nothing. One that was simply out of order begins with a correction."""
    seats, votes, repeats = line[-1].game.seats, defaultdict[int, Counter[int]](Counter), 0
    for turn, before in pairwise(islice((turn for turn in turns(line) if turn.flips), _ROUNDS * len(seats) + 1)):
        corrected = line[turn.start - 1].move == FixTable("turn", turn.seat)
        if turn.seat == before.seat:
            repeats += 1
        elif corrected or turn.seat == clockwise_from(before.seat, seats)[0]:
            votes[before.seat][turn.seat] += 1
    followers = {seat: max((clockwise_from(seat, seats)[0], *seats), key=votes[seat].__getitem__) for seat in seats}
    return Order(followers, repeats)
