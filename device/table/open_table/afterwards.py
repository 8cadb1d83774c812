"""What may follow the naming of a winner or the sweeping of the table: a late move, more play, or the next game.

For example, the table has been still for a minute and Ana is named. Luis then makes one more swap, so the game's end
is read anew. The rows are swept up, the cards are mixed, and Ana and Luis each lay a turn: that is the next game.
So it is if the rows were swept up halfway, unless the same cards come back.
"""

from device.table.account.holders import Holders
from device.table.account.line import Line
from device.table.open_table.closing_time import finished
from device.table.open_table.hindsight import OPEN_TURNS, Hindsight
from device.table.open_table.settled import STAYS_AWAY
from rules.cards import VALUES, Card, Face
from rules.moves import FixTable, Flip, Steal, Swap
from rules.plans import rows_of
from rules.state import FLIPS
from vision.layout import Layout

_MOST = 0.7  # of the stacks, and of the cards that lie there; a turn may have gone by unseen
_SEVERAL = 3
_UNLIKELY = 0.005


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


def shows_rows(layout: Layout) -> bool:
    """A single card may have been overlooked by whoever swept up."""
    return sum(sticker.card.face.points > 0 for sticker in layout.stickers) > 1


def has_rows(line: Line) -> bool:
    """Whether the game has several more cards in them than a series that it has missed could have taken.

    Its first turns do not count, since they may be no play at all. If those are swept up, `mixing` forgets them.
    """
    game = line[-1].game
    rows = [[len(stack) for stack in game.player(seat).row if stack] for seat in game.seats]
    series = (sum(row) if game.series == "row" else len(row) for row in rows if len(row) > _SEVERAL)
    under_way = len(line[-1].holders) > OPEN_TURNS * FLIPS
    return under_way and sum(map(sum, rows)) - max(series, default=0) >= _SEVERAL


def rows_lie_there(line: Line, layout: Layout) -> bool:
    """Whether many of the cards of the game's rows do, at any spots, and few others."""
    held = _in_rows(line)
    stacks = {(holder.seats[0], card.face.points) for card, holder in held.items()}
    lying = [sticker.card in held for sticker in layout.stickers if sticker.card.face.points]
    return sum(lying) >= max(1, min(len(VALUES) + 1, _MOST * len(stacks)), _MOST * len(lying))


def goes_on(swept: Line, layout: Layout, since: Line) -> bool:
    """Whether a game with cards still to come was not given up after all. `since` is the play after the sweeping.

    It goes on if its rows lie there again, or if too many flips are new to it for the deck to have been mixed.
    """
    game, back = swept[-1].game, rows_lie_there(swept, layout)
    if game.over:
        return back and swept[-2].move == FixTable("centre", 0)
    flips = _flipped(since)
    unmixed = swept[-1].holders.keys().isdisjoint(flips) and (game.centre / game.deck) ** len(flips) < _UNLIKELY
    return back or unmixed or not has_rows(swept)


def flips_of_next_game(swept: Line, seen: Hindsight | None) -> frozenset[Card]:
    """Empty until two players have rows.

    After an unfinished game the deck must also be seen to have been mixed: some card is flipped a second time, and
    they are not all from its rows, which may be being laid out again.
    """
    if not seen or seen.gaps or not seen.places.has_two_rows:
        return frozenset()
    flips, held = frozenset(_flipped(seen.situation.line)), _in_rows(swept)
    mixed = not flips.isdisjoint(swept[-1].holders) and any(card.face.points and card not in held for card in flips)
    return flips if swept[-1].game.over or mixed else frozenset()


def _in_rows(line: Line) -> Holders:
    return {card: at for card, at in line[-1].holders.items() if card.face.points and at.seats[0] and not at.boxed}


def _flipped(line: Line) -> list[Card]:
    return [position.move.card for position in line if isinstance(position.move, Flip) and position.move.card.copy]


def _outcome(line: Line) -> list[object]:
    """What a late trade, or mash that is shown late, would change."""
    trades = [position.move for position in line if isinstance(position.move, Swap | Steal)]
    return [trades, *((player.mega_peas, player.mash) for player in line[-1].game.players)]
