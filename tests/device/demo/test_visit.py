"""Taps at the pretend table. The camera is left out: what lies on the mat is told to the companion directly."""

import random
from functools import partial

import pytest

from device.demo.visit import Visit
from device.dialogue.actions import doing, prefer, start, undo
from device.dialogue.inputs import Command
from rules.cards import VALUES, Card, green
from rules.moves import End, FixPlayer, FixStack, FixTable, Steal, Swap
from rules.row import free
from rules.state import new_game
from tests.support.table import Table
from vision.mat import Mat
from vision.tag import seat_of


class Visitor:
    def __init__(self, seed=0, names=("Ana", "Luis", "Eva"), robot=None, deck=123):
        self.table = Table(None).send(partial(start, game=new_game(names, deck), robot=robot))
        self.visit, self.sent = Visit(self.table.companion, seed), None

    @property
    def flow(self):
        return self.table.flow

    @property
    def shown(self):
        return self.visit.describe(self.table.companion.moment)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.visit.tend(self.table.now)
            laid = list(self.visit.table.on_mat)
            seats = tuple(seat_of(card) for card in laid if isinstance(card, str))
            if (mat := Mat(tuple(card for card in laid if isinstance(card, Card)), seats=seats)) != self.sent:
                self.sent = mat
                self.table.send(mat)
            self.table.wait(0.1)
        return self

    def tap(self, do, **details):
        self.visit.grant({"do": do} | details)
        return self.wait(0.5)

    def flip_turn(self):
        self.tap("flip")
        while self.flow.game.flips_due:
            self.tap("flip")
        return self

    def send(self, action):
        self.table.send(action)
        return self.wait(0.5)


def offered():
    """Luis's flips are done. Ana holds a 1, two 2s and a 3; he holds two 4s, and offers one for her 2s."""
    rows = {1: ("g", "gg", "g", "", "", ""), 2: ("", "", "", "gg", "", "")}
    fixes = [FixStack(seat, value, row[value - 1]) for seat, row in rows.items() for value in VALUES]
    visitor = Visitor().flip_turn().flip_turn().send(doing(*fixes, FixPlayer(2, "thieves", 0)))
    return visitor.tap("choose", seat=2, value=4).tap("choose", seat=1, value=2).tap("bring", seat=1, value=2)


def test_a_refused_swap_leaves_the_mat_for_the_next():
    visitor = offered()
    assert visitor.flow.offer and visitor.shown["wanted"] == "ok"
    assert visitor.tap("press", button="back").shown["mat"] == []
    for seat, value in ((2, 4), (1, 1), (1, 3)):
        visitor.tap("choose", seat=seat, value=value)
    visitor.table.press("ok")
    assert visitor.wait(15).flow.game.player(2).row == ("g", "", "g", "g", "", "")


@pytest.mark.parametrize("wish", [{"do": "choose", "seat": 1, "value": 2}, {"do": "clear"}])
def test_a_card_taken_back_makes_no_swap_by_silence(wish):
    visitor = offered().wait(2)
    assert visitor.shown["chosen"] == {"2-4": 1, "1-2": 2}
    assert visitor.tap(**wish).wait(15).shown["chosen"] == ({"2-4": 1, "1-2": 1} if "seat" in wish else {})
    assert not any(isinstance(move, Swap) for move in visitor.flow.timeline.moves())


def test_a_seat_card_takes_a_turn_or_claims_a_card():
    visitor = Visitor().flip_turn().tap("seat", seat=3)
    assert (visitor.flow.game.turn, len(visitor.flow.flips)) == (3, 4)
    value = next(value for value, stack in enumerate(visitor.flow.game.player(3).row, 1) if stack)
    visitor.flip_turn().tap("choose", seat=3, value=value).tap("seat", seat=2).table.press("ok")
    assert visitor.wait(1).flow.game.player(2).row[value - 1]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_stack_answers_a_tap_after_robot_moves_and_corrections(seed):
    visitor, rng, asked = Visitor(seed, ("Ana", "Robot"), "clever"), random.Random(seed), 0
    for _ in range(6):
        while visitor.flip_turn().flow.player.robot:
            while visitor.wait(6).flow.offer:
                visitor.table.press("ok")
        if rng.random() < 0.5:
            visitor.send(doing(FixTable("flips_due", 1))).send(Command("enter", {"face": "g5"}))
        visitor.send(doing(FixStack(2, rng.choice(VALUES), rng.choice(["", "g", "gg", "rg", "gr"]))))
        game = visitor.send(doing(FixPlayer(1, "thieves", 1))).flow.game
        for seat in game.seats:
            for value in VALUES:
                stack = game.player(seat).row[value - 1]
                offer = visitor.tap("choose", seat=seat, value=value).wait(1).flow.offer
                assert [laid["card"][:2] for laid in visitor.shown["mat"]] == [f"{top}{value}" for top in stack[-1:]]
                stealable = bool(stack) and free(game.player(2).row)[value - 1] > 0
                theft = offer and (offer.seat, offer.move.seat, offer.move.card.face)
                assert theft == ((1, 2, green(value).face) if seat == 2 and stealable else None), visitor.table.says
                asked += seat == 2 and stealable
                assert visitor.tap("clear").flow.game == game
    moves = visitor.flow.timeline.moves()
    assert asked >= 4 and any(isinstance(move, Swap | Steal) for move in moves)


@pytest.mark.parametrize("sums", [False, True])
def test_it_plays_by_itself_and_again_with_the_same_players(sums):
    visitor = Visitor(1, ("Ana", "Robot"), "clever", deck=24).send(partial(prefer, sums=sums))
    assert visitor.tap("auto", on=True).wait(200).flow.game.over and not visitor.shown["auto"]
    assert any(isinstance(move, Swap) for move in visitor.flow.timeline.moves())
    flow = visitor.tap("auto", on=True).wait(3).flow
    assert (flow.timeline.robot, flow.seat(2).robot, flow.game.over, bool(flow.flips)) == ("clever", True, False, True)


@pytest.mark.parametrize(("do", "action"), [("undo", undo), ("finish", doing(FixTable("flips_due", 0), End()))])
def test_it_stops_when_the_visitor_steps_in(do, action):
    visitor = Visitor().tap("auto", on=True).wait(2.2)
    assert not visitor.visit.grant({"do": do})
    before = visitor.send(action).flow.timeline
    assert visitor.wait(10).flow.timeline is before


def test_an_undo_in_mid_turn_leaves_the_other_flips_on_the_mat():
    visitor = Visitor().tap("flip").tap("flip").tap("flip")
    laid = [laid["card"] for laid in visitor.shown["mat"]]
    assert [laid["card"] for laid in visitor.send(undo).shown["mat"]] == laid[:2]
    assert [str(card) for card in visitor.wait(3).tap("flip").flow.flips] == laid


def test_the_pile_waits_for_a_sum_to_be_answered():
    visitor = offered().send(partial(prefer, sums=True))
    offer, centre = visitor.flow.offer, visitor.flow.game.centre
    assert visitor.tap("flip").table.says == "First choose the sum"
    assert (visitor.wait(4).flow.offer, visitor.flow.game.centre) == (offer, centre)


@pytest.mark.parametrize("wish", [{"do": "reopen", "number": 1}, {"do": "start", "names": ["A", "B"]}])
def test_the_open_tables_film_is_not_left_for_another_game(wish):
    table = Table().send(partial(prefer, view="table"))
    visit = Visit(table.companion)
    assert visit.grant(wish)
    visit.tend(table.now)
    assert table.says == "This is only a demo" and not visit.grant({"do": "undo"})
