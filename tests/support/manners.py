"""Compare a transcript with what simulated children did, in either view."""

from math import inf
from typing import NamedTuple

from device.app.listeners import transcript
from rules.state import new_game, unnamed
from tests.support.children import Children, Ways
from tests.support.children_playing import GIVES_UP, Follower, was_called
from tests.support.families.family import Family
from tests.support.families.harness import DOINGS, Session, watched


class Heard(NamedTuple):
    turns: int
    calls: int
    trades: int
    hurried: int  # trades before which the next player had been called
    thefts: int
    thefts_spoken: int
    sentences: int
    winner_after: float | None  # seconds after the last card, if by then no row could reach 21
    lines: list[dict]
    waits: list[float]  # of those who wait to be called, from the moment when the last player had finished


class Thinkers(Family):
    """A tidy family at the open table that thinks for a given time."""

    def __init__(self, think, seed, players, deck, polite):
        super().__init__("tidy", seed, players, deck)
        self.think, self.flipped, self.trades, self.last_card = think, [], [], 0
        self.polite, self.heard, self.waits = polite, [], []

    def _flips(self, player, may_linger):
        if self.polite and self.flipped:
            began, flipped = self.table.time, self.flipped[-1][0]
            while not was_called(self.heard, player.seat, flipped - 2) and self.table.time < began + GIVES_UP:
                yield from self.table.wait(0.5)
            self.waits.append(self.table.time - began)
        yield from super()._flips(player, may_linger)

    def pause(self, thinking=False):
        if thinking and self.think:
            return self.table.wait(self.think * self.rng.uniform(0.75, 1.25))
        return super().pause()

    def _trades(self, player, others):
        last_flip = max(at for at, kind, *_ in self.moves if kind == "flip")
        self.flipped.append((last_flip, player.seat))
        self.last_player = player
        yield from super()._trades(player, others)
        self.last_card = self.table.moved_at

    def _exchange(self, player, other, give, take):
        yield from super()._exchange(player, other, give, take)
        self.trades.append((self.table.time, player.seat))


def heard_at_the_table(think, seed, players, deck, polite=False):
    """Children who are `polite` wait until they are called."""
    family = Thinkers(think, seed, players, deck, polite)
    session, lines = Session(new_game(unnamed(players), deck)), family.heard
    for time, happening in watched(family):
        if isinstance(happening, str):
            DOINGS[happening](session, time)
            session.companion.listeners.append(transcript(lines.append))
        else:
            session.companion.handle(happening, time)
    session.store.close()
    thefts = [(at, details[0]) for at, kind, *details in family.moves if kind == "theft"]
    sums = [sum(value * len(stack) for value, stack in player.row.items()) for player in family.players]
    sums[family.last_player.seat - 1] += 6 * sum(card.face == "thief" for card in family.last_player.held)
    return _heard(lines, family.flipped, family.trades + thefts, len(thefts), family.last_card, sums, family.waits)


def heard_at_the_mat(think, seed, players, deck, polite=False):
    ears = Follower()
    children = Children(players, seed, Ways(think=think, deck=deck), ears if polite else None)
    game, lines = children.game, ears.follow(children).heard
    sums = [sum(value * len(stack) for value, stack in enumerate(player.row, 1)) for player in game.players]
    sums[game.turn - 1] += 6 * game.on_turn.thieves
    return _heard(lines, children.turns, children.trades, children.thefts, children.last_card, sums, ears.waits)


HEARD_IN = {"mat": heard_at_the_mat, "table": heard_at_the_table}


def _heard(lines, turns, trades, thefts, last_card, sums, waits):
    """`turns` and `trades` are (seconds, seat): when a turn's flips were done, and when a trade was made."""
    calls = [(line["t"], line["seat"]) for line in lines if line["kind"] == "turn"]

    def hurried(at, seat):
        flipped = max(done for done, _ in turns if done <= at)
        return any(flipped - 2 <= called <= at and named != seat for called, named in calls)

    named_at = max((line["t"] for line in lines if line["kind"] == "winner"), default=inf)
    winner_after = max(0, named_at - last_card) if max(sums) < 21 else None
    spoken = sum(line["kind"] == "theft" for line in lines)
    hurries = sum(hurried(*trade) for trade in trades)
    return Heard(len(turns), len(calls), len(trades), hurries, thefts, spoken, len(lines), winner_after, lines, waits)
