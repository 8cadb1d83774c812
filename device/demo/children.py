"""Pretend children at an open table. They keep their own game, press nothing, and never look at the companion.

They play as the robot would, and tidily. Every act yields the scenes that a camera above them sees, each with its
seconds. The families in the tests have worse habits.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.advice import robot_move
from rules.cards import PRINTED_DECK, VALUES, Card, Face, numbered
from rules.engine import apply
from rules.events import Missed, Series
from rules.moves import BadLuck, End, Flip, Move, Steal, Swap, points
from rules.state import Game
from vision.simulated.scene import TABLE, DrawnCard, Scene
from vision.tag import SEAT_MARKS, text_of

Scenes = Iterator[tuple[float, Scene]]
PileName = tuple[int, int | str]  # a seat, and a value of its row or a key of `_BESIDE`

# In centimetres.
_SEAT_CARDS = {2: (55 + 56j, 55 + 6j), 3: (27 + 56j, 55 + 6j, 83 + 56j), 4: (27 + 56j, 28 + 6j, 82 + 6j, 83 + 56j)}
_PITCH, _ROW_AHEAD = 7.5, 8.3
_CENTRE = [complex(x, y) for x in range(28, 84, 9) for y in (27.5, 34.5)]
_BESIDE = {"suffered": -2, Face.MASH: -1, "seat card": 0, Face.BAD_LUCK: 1, Face.THIEF: 2}  # in pitches
_BACKS = 24  # more look the same


class Children:
    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game, self._rng = game, random.Random(seed)
        self._seats = dict(enumerate(_SEAT_CARDS[len(game.players)], 1))
        self._deck = self._rng.sample(numbered(PRINTED_DECK), game.deck)
        self._piles: dict[PileName, list[Card]] = defaultdict(list)
        heap = (complex(self._rng.uniform(38, 72), self._rng.uniform(29, 33)) for _ in range(_BACKS))
        self._backs = [DrawnCard("", at, self._rng.uniform(0, 90)) for at in heap]
        self._seat_cards = [self._drawn(SEAT_MARKS[seat - 1], (seat, "seat card")) for seat in self._seats]
        self._face_up: dict[Card, DrawnCard] = {}  # from the bottom up

    def play(self, quiet: float = 65) -> Scenes:
        """A whole game, and some quiet seconds after it."""
        while not self.game.over:
            yield from self._wait(self._rng.uniform(1.5, 3))
            yield from self._flip_and_place()
            while move := robot_move(self.game, "easy"):
                yield from self._wait(1)
                yield from self._trade(move)
            yield from self._make(End())
        yield from self._wait(quiet)

    def _flip_and_place(self) -> Scenes:
        seat, spots = self.game.turn, self._rng.sample(_CENTRE, len(_CENTRE))
        to_place: list[Card] = []
        while self.game.flips_due:
            card = self._deck.pop()
            yield from self._put(
                card, DrawnCard(text_of(card), spots[len(to_place) % len(spots)], self._rng.uniform(0, 360))
            )
            if card.face.points:
                to_place.append(card)
            else:
                yield from self._box([card]) if card.face is Face.BONUS else self._lay(card, (seat, card.face))
            if not self._deck or (self.game.flips_due == 1 and card.face is not Face.BONUS):  # the turn's last flip
                for each in sorted(to_place, key=lambda each: each.face.red):
                    yield from self._lay(each, (seat, each.face.points))
            yield from self._make(Flip(card))

    def _trade(self, move: Move) -> Scenes:
        seat = self.game.turn
        match move:
            case Swap(other, give, take):
                for taker, cards in ((other, self._tops(seat, points(give))), (seat, self._tops(other, points(take)))):
                    for card in cards:
                        yield from self._lay(card, (taker, card.face.points))
            case Steal(other, card):
                yield from self._lay(self._piles[other, card.face.points][-1], (seat, card.face.points))
                yield from self._box(self._piles[seat, Face.THIEF][-1:])
            case BadLuck(other):
                yield from self._lay(self._piles[seat, Face.BAD_LUCK][-1], (other, "suffered"))
        yield from self._make(move)

    def _make(self, move: Move) -> Scenes:
        """Count a move whose cards have been laid, and box what it uses up."""
        self.game, events = apply(self.game, move)
        for event in events:
            if isinstance(event, Series):
                yield from self._box(self._tops(event.seat, [v for v in VALUES for _ in event.boxed[v - 1]]))
            elif isinstance(event, Missed):
                yield from self._box(self._piles[event.seat, "suffered"][-1:])

    def _tops(self, seat: int, values: Sequence[int]) -> list[Card]:
        return [self._piles[seat, value][-1 - values[:n].count(value)] for n, value in enumerate(values)]

    def _lay(self, card: Card, pile: PileName) -> Scenes:
        yield from self._pick_up([card])
        self._piles[pile].append(card)
        yield from self._put(card, self._drawn(text_of(card), pile))

    def _box(self, cards: Sequence[Card]) -> Scenes:
        yield from self._pick_up(cards)
        yield from self._wait(1)

    def _pick_up(self, cards: Sequence[Card]) -> Scenes:
        yield from self._wait(0.45, hand=self._face_up[cards[0]].at)
        self._face_up = {card: drawn for card, drawn in self._face_up.items() if card not in cards}
        for pile in self._piles.values():
            pile[:] = (card for card in pile if card not in cards)

    def _put(self, card: Card, drawn: DrawnCard) -> Scenes:
        yield from self._wait(0.25, hand=drawn.at)
        self._face_up[card] = drawn
        yield from self._wait(self._rng.uniform(0.7, 1.4))

    def _wait(self, seconds: float, hand: complex | None = None) -> Scenes:
        shoulder = self._seats[self.game.turn] + (12 + 15j) * self._right_of(self.game.turn)
        cards = (*self._backs[: len(self._deck)], *self._seat_cards, *self._face_up.values())
        yield seconds, Scene(cards, ((shoulder, hand),) if hand else ())

    def _drawn(self, text: str, pile: PileName) -> DrawnCard:
        (seat, which), uniform = pile, self._rng.uniform
        offset = (which - 3.5) * _PITCH - _ROW_AHEAD * 1j if isinstance(which, int) else _BESIDE[which] * _PITCH
        at = self._seats[seat] + offset * self._right_of(seat) + complex(uniform(-0.25, 0.25), uniform(-0.5, 0.5))
        return DrawnCard(text, at, (0 if self._right_of(seat) == 1 else 180) + uniform(-6, 6))

    def _right_of(self, seat: int) -> int:
        """The direction of a player's right hand."""
        return 1 if self._seats[seat].imag > TABLE.imag / 2 else -1
