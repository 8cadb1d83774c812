"""Put the gaps that stay open into findings, for the referee to say."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from device.table.account.news import Irregularity
from device.table.comparison.gaps import NEVER, NOWHERE, Gap, values
from device.table.open_table.hindsight import Hindsight
from device.table.open_table.places import FITS, Places, Spot, direction
from device.table.open_table.settled import STAYS_AWAY
from rules.cards import VALUES, Card
from rules.row import free
from rules.state import Game
from vision.layout import Layout

# Widths of a code.
_NEXT_CARD = 3.0  # from one sticker of a row to the next
_WIDEST_ROW, _LONGEST_ROW = 12.0, 32.0


def findings(seen: Hindsight, layout: Layout, undone_at: float, calm: bool) -> Iterator[Irregularity]:
    """The most pressing first. Only what may spoil the result does not wait until the table is `calm`."""
    if any(_has_an_extra_row(seat, seen.places, layout) for seat in seen.places.seats):
        yield Irregularity("extra row")
    if NEVER < (unsure_at := seen.situation.unsure_at) <= seen.situation.given.now - STAYS_AWAY:
        yield Irregularity("check scores", number=round(unsure_at))
    if not calm:
        return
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


def _has_an_extra_row(seat: int, places: Places, layout: Layout) -> bool:
    """Whether two pairs of this seat's cards are further apart than a row is long, or equal and in different lines."""
    shown = (each for each in layout.stickers if each.card.face.points and not each.buried)
    own = [each for each in shown if places.owner(Spot.of(each), FITS / 2) == seat]
    offsets = {(one, other): (one.spot - other.spot) / one.size for one, other in combinations(own, 2)}
    width = min(max((abs((offset / axis).imag) for offset in offsets.values()), default=0) for axis in (1, 1j))
    far = [
        {one.card, other.card}
        for (one, other), offset in offsets.items()
        if abs(offset) > _LONGEST_ROW
        or (one.card.face.points == other.card.face.points and min(abs(offset), width) > _WIDEST_ROW)
    ]
    return any(one.isdisjoint(other) for one, other in combinations(far, 2))
