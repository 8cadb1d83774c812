"""What is amiss on an open table that has come to rest."""

from device.table.explain import Reading
from device.table.news import Finding, Owed, Protected, ThiefKept, Uncashed
from device.table.rows import trades
from device.table.rows.memory import lying_boxed, memory_of, values
from rules.cards import VALUES
from rules.row import free

SPEAKS_AFTER = 5.0  # seconds without a card or an arm


def findings(reading: Reading) -> list[Finding]:
    """The most pressing first."""
    game, places = reading.game, reading.line[-1].places
    found: list[Finding] = []
    if game.over:
        return found
    for cards in trades.pairs(memory_of(reading).astray):
        guarded = []
        for card, source, _ in cards:
            row, value = game.player(source).row, card.face.points
            taken = sum((entry.card.face, entry.source) == (card.face, source) for entry in cards)
            if card.face.red or ("r" in row[value - 1] and taken > free(row)[value - 1] and not places[card].boxed):
                guarded.append(Protected(source, card))
        one, other = cards[0].source, cards[0].seat
        if guarded:
            found.append(guarded[0])
        elif len(cards) == 1 and game.player(other).thieves:
            found.append(ThiefKept(other))
        elif gain := trades.gain(cards, one):
            found.append(Owed(one if gain < 0 else other, abs(gain)))
    for seat in game.seats:
        if len(values(lying_boxed(reading, seat))) == len(VALUES):
            found.append(Uncashed(seat, game.player(seat).mega_peas))
    return found
