"""What may follow the naming of a winner, without a press: a late move, more play, or a rematch.

For example, the table has been still for a minute and Ana is named. Luis then makes one more swap, so the game's end
is read anew. The rows are swept up, the cards are mixed, and Ana and Luis each lay a turn: that is the next game.
"""

from device.table.account.line import Line
from device.table.open_table.closing_time import finished
from device.table.open_table.hindsight import Hindsight
from device.table.open_table.places import FITS, Spot
from device.table.open_table.settled import STAYS_AWAY
from rules.cards import VALUES, Card, Face
from rules.moves import FixTable, Flip, Steal, Swap
from rules.plans import rows_of
from vision.layout import Layout


def revised(ended: Line, seen: Hindsight, now: float) -> Line:
    """The game with a flip, a trade or a card that came after its end. Otherwise it stays as it `ended`."""
    astray = [gap for gap in seen.gaps if gap.astray]
    if seen.situation.before_tidying or len(astray) > 1:
        return ended
    if any(card not in ended[-1].holders and card.face is not Face.MASH for card in _flipped(seen.line(now))):
        return seen.line(now)
    if any(now - gap.since < STAYS_AWAY for gap in astray):  # a swap may be under way
        return ended
    line = finished(seen.line(now, turn_over=True))
    laid_late = not astray and rows_of(line[-1].game) != rows_of(ended[-1].game)
    return line if laid_late or _outcome(line) != _outcome(ended) else ended


def rows_are_back(ended: Line, seen: Hindsight | None, layout: Layout) -> bool:
    """Whether the rows lie there again, in a game that ended with cards still to come. Then nobody was tidying up."""
    if not seen or ended[-2].move != FixTable("centre", 0):
        return False
    in_rows = [sticker.card for sticker in layout.stickers if seen.places.rows.owner(Spot.of(sticker), FITS)]
    holders = (ended[-1].holders.get(card) for card in in_rows)
    return len(in_rows) > len(VALUES) and all(holder and not holder.boxed for holder in holders)


def flips_of_real_play(seen: Hindsight | None) -> frozenset[Card]:
    """Empty until two players have rows. Cards that are only mixed, or thrown into the box, make no such rows."""
    if not seen or seen.gaps or sum(map(seen.places.has_row, seen.places.seats)) < 2:
        return frozenset()
    return frozenset(_flipped(seen.situation.line))


def _flipped(line: Line) -> list[Card]:
    return [position.move.card for position in line if isinstance(position.move, Flip) and position.move.card.copy]


def _outcome(line: Line) -> list[object]:
    """What a late trade, or mash that is shown late, would change."""
    trades = [position.move for position in line if isinstance(position.move, Swap | Steal)]
    return [trades, *((player.mega_peas, player.mash) for player in line[-1].game.players)]
