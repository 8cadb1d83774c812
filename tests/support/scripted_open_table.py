"""A script of cards that are laid on an open table and lifted off it, played through the real companion."""

import math

from device.dialogue.actions import prefer, start
from device.dialogue.inputs import Surroundings
from rules.cards import Face
from rules.state import new_game
from tests.support.table import Table, cards
from vision.layout import Layout, Sticker

CENTRE, ANA, LUIS, EVA, BOX = 0, 1, 2, 3, 4
_CODE, _PITCH = 1.8, 6.5  # hundredths of the picture's width
# Each row's middle, and the direction in which its values rise. The players sit below, to the left and above.
_ROWS = {ANA: (50 + 47j, 1), LUIS: (10 + 28j, 1j), EVA: (50 + 9j, -1)}
_PILES = {Face.BAD_LUCK: -2, Face.MASH: -1, Face.THIEF: 1, Face.BONUS: 2}  # beside the seat card, below the row
_CENTRE = [complex(x, y) for y in (25, 31) for x in (38, 44, 50, 56, 62, 68)]
_BOX = 90 + 28j


def _spot(seat, along, below):
    middle, rising = _ROWS[seat]
    return middle + rising * _PITCH * complex(along, below)


class ScriptedOpenTable(Table):
    """Each card of a script moves a second after the one before. `lying` has each card's spot, the oldest first."""

    powered = True

    def __init__(self, players="Ana, Luis, Eva", deck=123, seat_cards=True, **options):
        super().__init__(players=players, **options)
        self.lying, self.hidden, self.supposed, self.blind = {}, (), (), False
        self.arm, self._shoulders = None, {}  # the seat whose arm lays the next cards, if it can be seen
        self.seat_cards = tuple((seat, _spot(seat, 0, 1)) for seat in self.game.seats if seat_cards)
        self.send(lambda flow: prefer(flow, view="table"))
        self.new_game(players, deck, options.get("robot"))

    def send(self, happening):
        return super().send(happening) if self.powered else self

    def wait(self, seconds):
        """Five frames a second, as the camera gives over a whole table."""
        for _ in range(math.ceil(seconds * 5)):
            self.now += 0.2
            self.send(None)
        return self

    def new_game(self, players, deck=123, robot=None):
        return self.send(lambda flow: start(flow, new_game(players.split(", "), deck), robot)).show(seconds=2)

    def show(self, arms=False, seconds=1):
        spots = list(self.lying.values())
        stickers = tuple(
            Sticker(
                card,
                spot,
                _CODE,
                buried=spot in spots[n + 1 :],
                supposed=card in self.supposed,
                shoulder=self._shoulders.get(card),
            )
            for n, (card, spot) in enumerate(self.lying.items())
        )
        if not self.blind:
            self.send(Layout(stickers, self.seat_cards, frozenset(self.hidden), arms))
        return self.wait(seconds)

    def put(self, where, text, seconds=1):
        for card in cards(text):
            self.lying.pop(card, None)
            self.lying[card] = self.spot_for(where, card.face)
            self._shoulders[card] = self.arm and _spot(self.arm, 1, 3)
            self.show(seconds=seconds)
        return self

    def by(self, arm):
        self.arm = arm
        return self

    def flip(self, seat, text):
        """A turn as the leaflet has it: the cards are turned over in the centre, and then placed."""
        return self.put(CENTRE, text).put(seat, text).wait(2)

    def lift(self, text, seconds=0.4):
        for card in cards(text):
            self.lying.pop(card, None)
            self.show(seconds=seconds)
        return self

    def uncover(self, top, beneath):
        """Lift a card that was laid together with another, which shows for the first time."""
        self.lying[cards(beneath)[0]] = self.lying.pop(cards(top)[0])
        return self.show(seconds=0.4)

    def camera(self, on):
        self.blind = not on
        return self.send(Surroundings(frozenset(() if on else ("camera",)))).show(seconds=2)

    def switch_off(self):
        self.companion.store.close()
        self.powered = False
        return self

    def switch_on(self, folder, seconds=3):
        self.companion, self.now, self.powered = Table(None, folder=folder).companion, 0, True
        self.companion.listeners.append(self._listen)
        return self.show(seconds=seconds)

    def row(self, seat):
        return ",".join(self.game.player(seat).row)

    def moves(self):
        return [str(move) for move in self.flow.timeline.moves()]

    def trades(self):
        return [move for move in self.moves() if move.startswith(("swap", "steal"))]

    def scores(self):
        return [player.mega_peas for player in self.game.players]

    def spot_for(self, where, face):
        if where == CENTRE:
            return next((spot for spot in _CENTRE if spot not in self.lying.values()), _CENTRE[0])
        if where == BOX:
            return _BOX + complex(len(self.lying) % 3, face.points % 3)
        return _spot(where, face.points - 3.5, 0) if face.points else _spot(where, _PILES[face], 1)


MASHES = "mash-11 mash-12 mash-13 mash-14"


def midgame(**options):
    """Ana's second turn is flipped. She lacks a 4 and a 5, and holds a thief and a pea; Luis's 2 is under a red."""
    table = (
        ScriptedOpenTable(**options).flip(ANA, "g1-01 g3-01 thief-01 badluck-01").flip(LUIS, "g4-01 g2-01 r2-01 g5-01")
    )
    table.flip(EVA, "g6-01 mash-01 g4-02 g1-02").flip(ANA, "g3-02 g6-02 g1-03 g2-02").settle()
    table.log, table.spoken = [], []
    return table


def two_rows(ana="g1-01 g2-01 g3-01 g4-01", **options):
    """Ana and Luis have each had a turn."""
    return ScriptedOpenTable("Ana, Luis", **options).flip(ANA, ana).flip(LUIS, "g1-02 g3-02 g5-02 g6-02")


def rows(table):
    return [table.row(seat) for seat in table.game.seats]
