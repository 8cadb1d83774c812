"""Put the gaps that stay open into findings, for the referee to say."""

from collections.abc import Iterator, Sequence

from device.table.account.news import Irregularity
from device.table.comparison.gaps import NOWHERE, Gap, values
from device.table.open_table.hindsight import Hindsight
from device.table.open_table.places import FITS, Spot, direction
from rules.cards import VALUES, Card
from rules.row import free
from rules.state import Game
from vision.layout import Layout

_NEXT_CARD = 3.0  # widths of a code, from one sticker of a row to the next


def findings(seen: Hindsight, layout: Layout, undone_at: float) -> Iterator[Irregularity]:
    """The most pressing first."""
    position, found = seen.situation.line[-1], [gap for gap in seen.gaps if gap.sure]
    lying = [stay for stay in seen.settled.stays if stay.lasts and stay.first and stay.since <= undone_at]
    if unflipped := tuple(stay.card for stay in lying if stay.card not in position.holders):
        yield Irregularity("goes back", NOWHERE, unflipped)
    undone = [gap for gap in found if gap.moved and gap.since <= undone_at]
    for seat in dict.fromkeys(gap.giver for gap in undone):
        yield Irregularity("goes back", seat, tuple(gap.card for gap in undone if gap.giver == seat))
    moved = [gap for gap in found if gap.moved and not undone]
    for pair in dict.fromkeys(frozenset((gap.giver, gap.taker)) for gap in moved):
        yield from _of_a_trade(position.game, [gap for gap in moved if {gap.giver, gap.taker} == pair])
    for seat in position.game.seats:
        boxed = (gap for gap in found if gap.new and gap.taker == seat and gap.card in position.holders)
        if values(boxed) >= set(VALUES):
            yield Irregularity("uncashed", seat, number=position.game.player(seat).mega_peas)
    yield from (
        Irregularity("printed twice", cards=(Card(sticker.card.face),)) for sticker in layout.stickers if sticker.twin
    )
    yield from _of_places(seen, layout)


def _of_a_trade(game: Game, cards: Sequence[Gap]) -> Iterator[Irregularity]:
    one, other = cards[0].giver, cards[0].taker
    for card, giver, *_ in cards:
        row, value = game.player(giver).row, card.face.points
        taken = sum((gap.card.face, gap.giver) == (card.face, giver) for gap in cards)
        if card.face.red or ("r" in row[value - 1] and taken > free(row)[value - 1]):
            yield Irregularity("protected", giver, (card,))
            return
    if len(cards) == 1 and game.player(other).thieves:
        yield Irregularity("thief kept", other)
    elif gain := sum(gap.value if gap.taker == one else -gap.value for gap in cards):
        yield Irregularity("owed", one if gain < 0 else other, number=abs(gain))


def _of_places(seen: Hindsight, layout: Layout) -> Iterator[Irregularity]:
    places, givers = seen.places, {gap.card: gap.giver for gap in seen.gaps if gap.missing}
    homeless = [givers[s.card] for s in layout.stickers if s.card in givers and not places.owner(Spot.of(s))]
    if len(homeless) > 2 and len(set(homeless)) > 1:  # several players' cards lie in nobody's place
        yield Irregularity("whose row")
    for sticker in layout.stickers:
        if (value := sticker.card.face.points) and (seat := places.owner(Spot.of(sticker), FITS)) > 0:
            step = direction(places.spots[seat]) * _NEXT_CARD * sticker.size
            beside = [sticker.spot + step * side for side in (-1, 1) if value + side in VALUES]
            if not all(0 < spot.real < 100 and 0 < spot.imag < layout.height for spot in beside):
                yield Irregularity("out of picture", seat)
