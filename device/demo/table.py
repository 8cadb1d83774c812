"""The cards of a pretend game on the mat. The companion learns of them only through the camera's frames.

A visitor's taps wait until they make sense, as a child waits for the mat to be cleared. For example, a tap on the pile
after a turn's fourth flip first clears the mat, and the next card is laid only once the companion has seen it bare.
"""

import random

from device.dialogue.state import Flow
from device.table.account.holders import Holders, Located, stickers
from rules.cards import LAST_COPY, PRINTED_DECK, Card, Face, numbered
from rules.moves import Flip
from vision.simulated.scene import DrawnCard, Scene
from vision.tag import SEAT_MARKS, seat_of, text_of

Stack = tuple[int, int]  # a seat, and a value of its row or BAD_LUCK
BAD_LUCK = 0  # the bad-luck peas that a player holds

_SPOTS = [complex(x, y) for y in (11.3, 4, 18.6) for x in (8.5, 16, 23.5, 31)]  # centimetres
# Under the deck, for cards that were typed in, and for corrections that call for more cards than it has.
_SPARES = [Card(face, copy) for copy in range(max(PRINTED_DECK.values()) + 1, LAST_COPY + 1) for face in Face]


class PretendTable:
    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(seed)
        self._deck = numbered(PRINTED_DECK)
        self._flow = Flow()
        self._flips = 0  # that were asked for, and are not laid yet
        self.on_mat: dict[Card | str, DrawnCard] = {}  # a seat card goes by its text
        self.chosen: dict[Card, Stack] = {}  # from the rows: on the mat, or on their way there
        self.seat: int | None = None  # whose seat card is

    @property
    def scene(self) -> Scene:
        return Scene(tuple(self.on_mat.values()))

    @property
    def busy(self) -> bool:
        """Until the companion has seen the table as it is meant to be."""
        return bool(self._flips or self._to_lay()) or set(self.on_mat) != self._seen()

    @property
    def counted(self) -> Holders:
        """The stickers that have left the centre, and where they are."""
        return self._flow.timeline.now.position.holders

    def flip(self) -> None:
        game = self._flow.game
        room = game.flips_due or min(1, game.centre)
        if not game.over and self._flips + len(self._uncounted()) < room:
            self._put_away(*self.chosen)
            self._flips += 1

    def bring(self, stack: Stack) -> None:
        """The top card of a stack, or the next one down. Flips that still lie on the mat go to their row first."""
        if not self.chosen:
            self._put_away(*(card for card in self.on_mat if card in self.counted))
        taken = sum(other == stack for other in self.chosen.values())
        seat, value = stack
        player = self._flow.game.player(seat)
        faces = [Face(f"{c}{value}") for c in player.row[value - 1]] if value else [Face.BAD_LUCK] * player.bad_luck
        if taken < len(faces):
            face = faces[-1 - taken]
            known = stickers(self.counted, seat, face)[: faces.count(face)]
            spares = [card for card in _SPARES if card.face is face and card not in self.counted]
            self.chosen |= dict.fromkeys([card for card in spares + known if card not in self.chosen][-1:], stack)

    def lay_seat_card(self, seat: int | None) -> None:
        self._put_away(*SEAT_MARKS)
        self.seat = seat

    def take_back(self, *cards: Card | str, lay_again: bool = False) -> None:
        """With `lay_again`, the others leave too and then return, for after a refusal they count for nothing."""
        self._put_away(*cards)
        if lay_again:
            self.on_mat = {}

    def clear(self) -> None:
        self._put_away(*self.on_mat, *self.chosen, *SEAT_MARKS)

    def follow(self, flow: Flow) -> None:
        """Clear the mat of what the game has used up, and lay the next card that waits."""
        before, self._flow = self._flow.timeline, flow
        if (timeline := flow.timeline) is not before:
            if timeline.steps[0] is not before.steps[0]:
                self._deck, self._flips = self._rng.sample(self._deck, len(self._deck)), 0
            if timeline.undone:  # the flips that still count stay where they lie
                self._put_away(*(card for card in (*self.on_mat, *self.chosen, *SEAT_MARKS) if card not in flow.flips))
            elif not isinstance(timeline.now.move, Flip | Located):
                self.clear()
        if (waiting := self._to_lay()) and self._seen() <= set(self.on_mat):
            self._lay(waiting[0])
        if self._flips and not self._uncounted():
            self._flip_next(flow)

    def _flip_next(self, flow: Flow) -> None:
        if not flow.game.flips_due:
            self.clear()
        card = next((card for card in self._deck + _SPARES if card not in self.counted), None)
        if not card or not flow.game.centre:
            self._flips = 0
        elif self._seen() <= set(self.on_mat):
            self._flips -= 1
            self._lay(card)

    def _seen(self) -> set[Card | str]:
        lying = self._flow.table.lying
        return {piece if isinstance(piece, Card) else SEAT_MARKS[piece.seat - 1] for piece in lying}

    def _to_lay(self) -> list[Card | str]:
        wanted: list[Card | str] = [*([SEAT_MARKS[self.seat - 1]] if self.seat else []), *self.chosen]
        return [card for card in wanted if card not in self.on_mat]

    def _uncounted(self) -> list[Card]:
        return [card for card in self.on_mat if isinstance(card, Card) and card not in (*self.counted, *self.chosen)]

    def _put_away(self, *cards: Card | str) -> None:
        self.on_mat = {card: drawn for card, drawn in self.on_mat.items() if card not in cards}
        self.chosen = {card: stack for card, stack in self.chosen.items() if card not in cards}
        if any(isinstance(card, str) and seat_of(card) == self.seat for card in cards):
            self.seat = None

    def _lay(self, card: Card | str) -> None:
        if len(self.on_mat) == len(_SPOTS):
            self._put_away(next(iter(self.on_mat)))
        spot = next(spot for spot in _SPOTS if all(drawn.at != spot for drawn in self.on_mat.values()))
        drawn = DrawnCard(text_of(card) if isinstance(card, Card) else card, spot, self._rng.uniform(-12, 12), corner=1)
        self.on_mat = {**self.on_mat, card: drawn}  # a new one, since the camera's thread reads it
