"""The cards of a pretend game. The companion learns of them only through the camera's frames."""

import random

from device.demo.stickers import Place, Stickers
from device.dialogue.state import Flow
from device.table.holders import Located
from rules.cards import LAST_COPY, PRINTED_DECK, Card, Face, numbered
from rules.moves import Flip
from vision.simulated.table import Laid, Scene
from vision.tag import SEAT_MARKS, seat_of

_SPOTS = [(x, y) for y in (360, 130, 590) for x in (280, 520, 760, 1000)]
# Under the deck, for corrections that call for more cards than it has.
_SPARES = [Card(face, copy) for copy in range(max(PRINTED_DECK.values()) + 1, LAST_COPY + 1) for face in Face]


class PretendTable:
    """Wishes wait until they make sense, as a child waits for the mat to be cleared."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(seed)
        self._deck = numbered(PRINTED_DECK)
        self._flow = Flow()
        self._by_step: list[Stickers] = [Stickers()]
        self._laid: dict[Card | str, Laid] = {}
        self._flips = 0
        self.chosen: dict[Card, Place] = {}  # from the rows: on the mat, or on their way there
        self.seat: int | None = None  # whose seat card is

    @property
    def stickers(self) -> Stickers:
        return self._by_step[self._flow.timeline.head]

    @property
    def scene(self) -> Scene:
        return Scene(tuple(self._laid.values()))

    @property
    def busy(self) -> bool:
        """Until the companion has seen the table as it is meant to be."""
        return bool(self._flips or self._to_lay()) or set(self._laid) != self._seen()

    def flip(self) -> None:
        game = self._flow.game
        room = game.flips_due or min(1, game.centre)
        if not game.over and self._flips + len(self._uncounted()) < room:
            self._put_away(*self.chosen)
            self._flips += 1

    def bring(self, place: Place) -> None:
        """The top card of a stack, or the next one down. Flips that still lie on the mat go to their row first."""
        if not self.chosen:
            self._put_away(*(card for card in self._laid if isinstance(card, Card) and card not in self._uncounted()))
        for card in [card for card in self.stickers.stacks.get(place, ()) if card not in self.chosen][-1:]:
            self.chosen[card] = place

    def lay_seat_card(self, seat: int | None) -> None:
        self._put_away(*SEAT_MARKS)
        self.seat = seat

    def take_back(self, *cards: Card | str, lay_again: bool = False) -> None:
        """With `lay_again`, the others leave too and then return, for after a refusal they count for nothing."""
        self._put_away(*cards)
        if lay_again:
            self._laid = {}

    def clear(self) -> None:
        self._put_away(*self._laid, *self.chosen, *SEAT_MARKS)

    def follow(self, flow: Flow) -> None:
        before, self._flow = self._flow.timeline, flow
        if (timeline := flow.timeline) is not before:
            if timeline.steps[0] is not before.steps[0]:
                self._deck, self._by_step, self._flips = self._rng.sample(self._deck, len(self._deck)), [Stickers()], 0
            for step in timeline.steps[len(self._by_step) :]:
                player, earlier = timeline.steps[step.parent].game.turn, self._by_step[step.parent]
                self._by_step.append(earlier.after(step.move, player, step.game, self._deck + _SPARES))
            if timeline.undone:  # the flips that still count stay where they lie
                self._put_away(*(card for card in (*self._laid, *self.chosen, *SEAT_MARKS) if card not in flow.flips))
            elif not isinstance(timeline.now.move, Flip | Located):
                self.clear()
        if (waiting := self._to_lay()) and self._seen() <= set(self._laid):
            self._lay(waiting[0])
        if self._flips and not self._uncounted():
            self._flip_next(flow)

    def _flip_next(self, flow: Flow) -> None:
        if not flow.game.flips_due:
            self.clear()
        out = self.stickers.out
        card = next((card for card in self._deck + _SPARES if card not in out), None)
        if not card or not flow.game.centre:
            self._flips = 0
        elif self._seen() <= set(self._laid):
            self._flips -= 1
            self._lay(card)

    def _seen(self) -> set[Card | str]:
        lying = self._flow.table.lying
        return {piece if isinstance(piece, Card) else SEAT_MARKS[piece.seat - 1] for piece in lying}

    def _to_lay(self) -> list[Card | str]:
        wanted: list[Card | str] = [*([SEAT_MARKS[self.seat - 1]] if self.seat else []), *self.chosen]
        return [card for card in wanted if card not in self._laid]

    def _uncounted(self) -> list[Card]:
        out = self.stickers.out
        return [card for card in self._laid if isinstance(card, Card) and card not in out]

    def _put_away(self, *cards: Card | str) -> None:
        self._laid = {card: laid for card, laid in self._laid.items() if card not in cards}
        self.chosen = {card: place for card, place in self.chosen.items() if card not in cards}
        if any(isinstance(card, str) and seat_of(card) == self.seat for card in cards):
            self.seat = None

    def _lay(self, card: Card | str) -> None:
        if len(self._laid) == len(_SPOTS):
            self._put_away(next(iter(self._laid)))
        used = {(laid.x, laid.y) for laid in self._laid.values()}
        x, y = next(spot for spot in _SPOTS if spot not in used)
        self._laid = {**self._laid, card: Laid(card, x, y, self._rng.uniform(-12, 12))}
