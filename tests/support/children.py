"""Simulated children at the mat. They keep a table of their own, never look at the screen, and make slips.

What comes out is only what a camera and the buttons would give: which pieces lie there when, and the presses.
"""

import random
from collections import defaultdict
from dataclasses import dataclass

from rules.advice import robot_move
from rules.cards import PRINTED_DECK, Face, numbered
from rules.engine import apply
from rules.events import Series
from rules.moves import BadLuck, End, FixTable, Flip, Steal, Swap
from rules.state import new_game, unnamed

SLIPS = (
    "mash left",
    "all left",
    "eager",
    "flip forgotten",
    "flip late",
    "bonus unshown",
    "fifth put back",
    "fifth kept",
    "ok forgotten",
    "out of turn",
    "pea untold",
)
# Ways of showing a move that nobody has taught them.
UNTAUGHT = ("beside the flips", "two goes", "pea with seat card", "thief shown too", "series shown off")
UNTOLD = ("swap in the hand", "theft in the hand")  # each is followed by one showing with a seat card


@dataclass(frozen=True)
class Ways:
    slips: tuple[str, ...] = ()
    share: float = 0.3  # of the turns that have one, as far as the cards allow
    singly: bool = False
    confirm: bool = False  # they press ok, blindly, for each of their moves and at the end
    both_sides: bool = True  # after a swap in the hand they show all its cards, not only those that they got
    deck: int = 123
    think: float = 0  # seconds, give or take a quarter, before each trade and before giving up the search for one
    untaught: tuple[str, ...] = ()


class Children:
    def __init__(self, players, seed, ways, ears=None):
        """With `ears`, nobody begins a turn before hearing their name."""
        self.rng, self.ways, self.now = random.Random(seed), ways, 1.0
        self.centre = self.rng.sample(numbered(PRINTED_DECK), ways.deck)
        self.start = self.game = new_game(unnamed(players), ways.deck)
        self.changes = []  # (seconds, pieces on the mat); a seat card is its number
        self.presses, self.slipped, self.improvised = [], [], []
        self.turns, self.trades = [], []  # (seconds, seat): when its flips were done, and when a trade began
        self.thefts = 0
        self.last_card = 0  # when the last flip or trade left the mat
        self._mat, self._stacks, self._unplaced = [], defaultdict(list), []
        self._seat_card, self._owed, self._lying = False, None, []
        while not self.game.over:
            self._turn()
            if not self.game.over and ears:
                self.now = ears.called(self)
            self._wait(*self._between_turns)
        self.last_card = self.changes[-1][0]
        self._take(self._mat)
        if ways.confirm:
            self._wait(12, 12)
            self.presses.append((self.now, "ok"))
        self._wait(35, 35)

    def _turn(self):
        rng, ways = self.rng, self.ways
        slip = rng.choice(ways.slips) if ways.slips and rng.random() < ways.share else None
        # With a pea about, a turn that is jumped looks just like one that was missed.
        peas = any(player.bad_luck or player.turns_to_miss for player in self.game.players)
        if slip == "out of turn" and len(self.game.seats) > 2 and not (self._seat_card or peas):
            self._make(FixTable("turn", self.game.others[0]))
            self._seat_card = self._slip(slip)
        cards, unshown = self._flip(slip)
        stays = self._show_flips([card for card in cards if card is not unshown], slip)
        self.turns.append((self.now, self.game.turn))
        if self._owed and not self._mat:  # they notice during the next turn
            self._wait(1, 4)
            self._owed = self._show(self._owed, [])
        if not stays:
            self._trade(slip)
            self._think()
        self._play_pea(slip, told=not stays)
        self._make(End())
        self._between_turns = (0.3, 1.5) if slip == "eager" and stays else (2, 7)

    def _slip(self, slip):
        self.slipped.append(slip)
        return True

    def _think(self):
        if self.ways.think:
            self._wait(0.75 * self.ways.think, 1.25 * self.ways.think)

    def _improvises(self, way):
        chosen = way in self.ways.untaught and self.rng.random() < 0.7
        self.improvised += [way] * chosen
        return chosen

    def _flip(self, slip):
        """The turn's cards, and a bonus among them that goes to the box unshown."""
        cards, extra, last = [], slip == "fifth kept", self.game.centre <= 8
        while self.game.flips_due:
            if self.game.flips_due == 1 and not last and self.centre[-1].face is not Face.BONUS:
                if slip == "flip forgotten" and self._slip(slip):
                    self._make(FixTable("flips_due", 0))
                    break
                if extra and self.game.centre > 8 and self.centre[-2].face is not Face.BONUS and self._slip(slip):
                    extra = self._make(FixTable("flips_due", 2))
            cards.append(self.centre.pop())
            self._make(Flip(cards[-1]))
        bonuses = [card for card in cards if card.face is Face.BONUS]
        whole = len(cards) == 4 + 3 * len(bonuses)
        return cards, bonuses[0] if slip == "bonus unshown" and bonuses and whole and self._slip(slip) else None

    def _show_flips(self, cards, slip):
        """Whether point cards stay on the mat, so that their owner cannot trade."""
        rng, old = self.rng, list(self._mat)
        seat = [self.game.turn] if self._seat_card else []
        late = [cards.pop()] if slip == "flip late" and len(cards) > 3 and self._slip(slip) else []
        fifth = slip == "fifth put back" and len(self.centre) > 8 and self._slip(slip)
        self._seat_card = False
        if self.ways.singly:
            for card in cards:
                self._lay([*seat, card])
                self._wait(0.6, 1.2)
                last = card is cards[-1] and slip in ("mash left", "all left", "eager") and self._slip(slip)
                self._take([*old, *seat, *([] if last else [card])])
                self._wait(*((3, 8) if rng.random() < 0.03 else (0.3, 1.2)))  # now and then a child is distracted
                old, seat = [], []
        else:
            pieces = [*seat, *cards] if rng.random() < 0.5 else [*cards, *seat]
            self._lay(pieces, at_once=rng.random() < 0.25 and not fifth)
            self._wait(0.6, 1.5)
        if fifth:
            self._lay([self.centre[-1]])
            self._wait(0.8, 2)
            self._take([self.centre[-1]])
            self.centre.insert(rng.randrange(len(self.centre)), self.centre.pop())
            self._wait(0.8, 1.6)
        stay = [] if self.ways.singly else self._staying(cards, slip, crowded=len(old) > 2)
        if not (self.ways.singly or stay or late or old or seat) and self._trades_at_once(cards):
            self._lying = list(cards)
            return False
        if not self.ways.singly:
            self._take([piece for piece in self._mat if piece not in stay])
        if late:
            self._wait(3, 9)
            self._lay(late)
            self._wait(0.8, 1.5)
            self._take(late)
        return any(card.face.points for card in self._mat)

    def _trades_at_once(self, cards):
        """Whether the flips stay on the mat for a trade. A series would have been taken from them first."""
        placed = all(card in self._stacks[self.game.turn, card.face.points] for card in cards if card.face.points)
        trade = self.ways.untaught and isinstance(robot_move(self.game, "easy"), Swap | Steal)
        return placed and trade and self._improvises("beside the flips")

    def _staying(self, cards, slip, crowded):
        mash = [card for card in cards if card.face is Face.MASH][:1]
        stay = {"mash left": mash, "all left": [] if crowded else cards, "eager": cards[-2:]}.get(slip, [])
        return stay if stay and self.centre and self._slip(slip) else []

    def _trade(self, slip):
        while isinstance(move := robot_move(self.game, "easy"), Swap | Steal):
            turn, game = self.game.turn, self.game
            give, take = (move.give, move.take) if isinstance(move, Swap) else ((), (move.card,))
            give = [self._stacks[turn, card.face.points].pop() for card in give]
            take = [self._stacks[move.seat, card.face.points].pop() for card in take]
            for seat, side in ((move.seat, give), (turn, take)):
                for card in side:
                    self._stacks[seat, card.face.points].append(card)
            boxed = self._make(move)
            self._think()
            self._wait(1, 4)
            no_series = [p.mega_peas for p in game.players] == [p.mega_peas for p in self.game.players]
            first = not self.slipped and self.game.centre > 8 and no_series
            if slip == ("swap in the hand" if give else "theft in the hand") and first and self._slip(slip):
                self._owed = [turn, *take, *(give if self.ways.both_sides else ())]
                return
            shown = self.rng.sample([*give, *take], len(give) + len(take))
            buttons = ["ok"] if self.ways.confirm and not (slip == "ok forgotten" and self._slip(slip)) else []
            self.trades.append((self.now, turn))
            if self._lying:
                self._show([card for card in shown if card not in self._lying], buttons, taking=give)
                self._wait(0.5, 1.5)
                self._lying = self._take(self._mat)
            elif give and self._improvises("two goes"):
                first, second = self.rng.sample([give, take], 2)
                self._show(first, [])
                self._wait(1, 3)
                self._show(second, buttons)
            elif not give and self._improvises("thief shown too"):
                self._show([self._stacks[turn, Face.THIEF][-1], *take, *[move.seat] * self.rng.randrange(2)], buttons)
            else:
                self._show(shown, buttons)
            if not give:
                self._stacks[turn, Face.THIEF].pop()
                self.thefts += 1
            if boxed and self._improvises("series shown off"):
                self._wait(1, 3)
                self._lay(boxed[:6], at_once=self.rng.random() < 0.5)
                self._wait(1, 3)
                self._take(boxed)

    def _play_pea(self, slip, told):
        game = self.game
        if not game.on_turn.bad_luck or game.centre < 4 or any(player.turns_to_miss for player in game.players):
            return
        if slip == "pea untold" and self._slip(slip):
            self._make(BadLuck(game.others[0]))
            self._stacks[game.turn, Face.BAD_LUCK].pop()
            self._seat_card = True
        elif told and self._improvises("pea with seat card"):
            victim = self.rng.choice(game.others)
            self._make(BadLuck(victim))
            self._wait(1, 3)
            self._show(self.rng.sample([self._stacks[game.turn, Face.BAD_LUCK].pop(), victim], 2), [])
        elif self.ways.confirm and told and "pea untold" not in self.ways.slips:
            victim = self.rng.choice(game.others)
            self._make(BadLuck(victim))
            self._wait(1, 3)
            self._show([self._stacks[game.turn, Face.BAD_LUCK].pop()], ["right"] * game.others.index(victim) + ["ok"])

    def _show(self, pieces, buttons, taking=()):
        self._lay(pieces, at_once=self.rng.random() < 0.25)
        self._wait(0.6, 1)
        for button in buttons:
            self._wait(0.5, 0.8)
            self.presses.append((self.now, button))
        self._wait(0.7, 1.8)
        self._take([*pieces, *taking])

    def _make(self, move):
        """The cards that it sends to the box as a series."""
        turn = self.game.turn
        self.game, events = apply(self.game, move)
        if isinstance(move, Flip):
            self._unplaced.append(move.card)
        if not self.game.flips_due:
            # Which of two equal greens ends on top is up to the child.
            for card in sorted(self.rng.sample(self._unplaced, len(self._unplaced)), key=lambda card: card.face):
                self._stacks[turn, card.face.points or card.face].append(card)
            self._unplaced = []
        seats = [event.seat for event in events if isinstance(event, Series)]
        return [self._stacks[seat, value].pop() for seat in seats for value in range(1, 7)]

    def _lay(self, pieces, at_once=False):
        for group in [pieces] if at_once else [[piece] for piece in pieces]:
            if group[0] is not pieces[0]:
                self._wait(0.6, 1.6)
            self._mat += group
            self.changes.append((self.now, tuple(self._mat)))

    def _take(self, pieces):
        self._mat = [piece for piece in self._mat if piece not in pieces]
        self.changes.append((self.now, tuple(self._mat)))

    def _wait(self, least, most):
        self.now += self.rng.uniform(least, most)


def reports(children, seed=0):
    """(seconds, cards, those out of sight, seat cards), as a camera gives them: late, and not all at one look."""
    rng, events, before = random.Random(seed), [], ()
    for time, pieces in children.changes:
        late = rng.uniform(0.2, 0.3)
        events += [(time + late, "came", piece) for piece in pieces if piece not in before]
        for piece in (piece for piece in before if piece not in pieces):
            events += [(time + 0.1, "faded", piece), (time + rng.choice((0.5, 0.5, 0.7)), "left", piece)]
        before = pieces
    lying, faded, told = [], set(), {}
    for time, what, piece in sorted(events, key=lambda event: event[0]):
        if what == "came":
            lying, faded = [*(old for old in lying if old != piece), piece], faded - {piece}
        elif what == "faded":
            faded = faded | {piece}
        elif piece in faded:
            lying, faded = [old for old in lying if old != piece], faded - {piece}
        seats = tuple(piece for piece in lying if isinstance(piece, int))
        told[time] = tuple(piece for piece in lying if piece not in seats), frozenset(faded - set(seats)), seats
    return [(time, *rest) for time, rest in told.items()]
