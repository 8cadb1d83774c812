"""The family's own idea of the game, from the leaflet. It shares nothing with the companion's rules."""

from dataclasses import dataclass, field
from itertools import combinations, takewhile

VALUES = range(1, 7)
TORN = "torn"  # instead of a sticker's text


@dataclass(eq=False)
class Card:
    face: str  # such as g3, r5 or mash
    sticker: str
    corner: int = 0  # which has the sticker
    turned: int = 0  # degrees from upright, when it is laid in a row
    shown: bool = False  # it has lain on top and face up while the camera could see

    @property
    def value(self):
        return int(self.face[1]) if len(self.face) == 2 else 0

    @property
    def red(self):
        return self.face[0] == "r"


@dataclass(eq=False)
class Player:
    seat: int
    row: dict = field(default_factory=lambda: {value: [] for value in VALUES})  # each stack from the bottom up
    mash: list = field(default_factory=list)
    held: list = field(default_factory=list)  # thieves and bad-luck peas
    suffered: list = field(default_factory=list)  # a pea for each turn to miss
    mega_peas: int = 0
    hidden_mega_peas: int = 0  # won in a blind spell, mostly with cards that the camera never saw in this row
    # For each stack that was built on in a blind spell: the heights between which nobody could know it, and the most
    # cards that may lie there.
    unknown: dict = field(default_factory=dict)

    def note_blind_spell(self, row_before):
        for value, stack in self.row.items():
            before, top = row_before[value], len(stack) - 1
            same = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], zip(before, stack, strict=False)))
            if same <= top:
                low, _, most = self.unknown.get(value, (same, same, 0))
                self.unknown[value] = min(low, same), top, most + len(before) + top - 2 * min(low, same)

    def note_what_shows(self):
        """What was unknown shrinks with its stack."""
        tops = {value: len(stack) - 1 for value, stack in self.row.items()}
        parts = self.unknown.items()
        self.unknown = {v: (low, min(high, tops[v]), most) for v, (low, high, most) in parts if low <= tops[v]}

    @property
    def full(self):
        return all(self.row.values())

    @property
    def tops_in_words(self):
        return tuple(stack[-1].face[0] if stack else "" for stack in self.row.values())

    def holds(self, face):
        return next((card for card in reversed(self.held) if card.face == face), None)

    def unprotected(self, value):
        """From the top down."""
        cards = []
        for card in reversed(self.row[value]):
            if card.red:
                break
            cards.append(card)
        return cards

    def tops(self, values, lowest=False):
        """Or the `lowest` cards that no red protects."""
        free = {value: self.unprotected(value) for value in values}
        stacks = {v: free[v] if lowest and len(free[v]) >= values.count(v) else self.row[v] for v in values}
        return [stacks[value][-1 - values[:n].count(value)] for n, value in enumerate(values)]

    def handfuls(self):
        """The values of up to three unprotected cards, by their sum."""
        values = [value for value in VALUES for _ in self.unprotected(value)[:2]]
        sums = {}
        for handful in sorted({some for count in (1, 2, 3) for some in combinations(values, count)}):
            sums.setdefault(sum(handful), []).append(handful)
        return sums

    def gain(self, give, take):
        """How many more of the six values the row would have."""
        lost = sum(len(self.row[value]) == give.count(value) for value in set(give))
        return sum(not self.row[value] for value in set(take)) - lost

    def __str__(self):
        stacks = " ".join("".join(card.face[0] for card in stack) or "-" for stack in self.row.values())
        return f"p{self.seat} [{stacks}] mega {self.mega_peas} mash {len(self.mash)}"


def swaps(player, others, miscount=0):
    """Each is the other player, the values given and the values taken."""
    mine = player.handfuls()
    return [
        (other, give, take)
        for other in others
        for total, takes in other.handfuls().items()
        for give in mine.get(total - miscount, ())
        for take in takes
        if len(give) + len(take) < 6 and set(give).isdisjoint(take)
    ]


def winners(scores):
    """The seats with the best of these pairs of mega-peas and mash."""
    return tuple(seat for seat, score in enumerate(scores, 1) if score == max(scores))
