"""What may follow the naming of a winner or the sweeping of the table: a late move, more play, or the next game.

For example, the table has been still for a minute and Ana is named. Luis then makes one more swap, so the game's end
is read anew. The rows are swept up, the cards are mixed, and Ana and Luis each lay a turn: that is the next game.
A game that is swept up halfway also gives way to the next, unless its own cards are laid out again.
"""

import math
from collections.abc import Iterable

from device.table.account.holders import Holders
from device.table.account.line import Line
from device.table.open_table.hindsight import OPEN_TURNS, Hindsight
from device.table.open_table.places import FITS, Places, Spot
from device.table.open_table.settled import STAYS_AWAY
from rules.cards import VALUES, Card, Face
from rules.moves import FixTable, Flip, Steal, Swap
from rules.plans import rows_of
from rules.state import FLIPS
from vision.layout import Layout

_SHARE_BACK = 0.7  # of the stacks, and of the cards that lie there; a turn may have gone by unseen
_SEVERAL = 3  # cards
_UNMIXED_BELOW, _MIXED_ABOVE = 0.01, 0.1  # see `_odds_of_mixing`
_MISTAKEN_FLIP = 0.05  # chance that a card of the old game seems flipped although it has only stayed on the table


def revised(ended: Line, seen: Hindsight, now: float) -> Line:
    """The game with a flip, a trade or a card that came after its end. Otherwise it stays as it `ended`."""
    astray = [gap for gap in seen.gaps if gap.astray]
    if seen.situation.before_tidying or len(astray) > 1:
        return ended
    if any(card not in ended[-1].holders and card.face is not Face.MASH for card in _flipped(seen.line(now))):
        return seen.line(now)
    if any(now - gap.since < STAYS_AWAY for gap in astray):  # a swap may be under way
        return ended
    line = seen.last_line(now)
    if _mash(line) < _mash(ended):  # what was spread out is being gathered up, so the table is being tidied
        return ended
    laid_late = not astray and rows_of(line[-1].game) != rows_of(ended[-1].game)
    return line if laid_late or _outcome(line) != _outcome(ended) else ended


def shows_rows(layout: Layout) -> bool:
    """Whether two or more point cards show. A single one may have been overlooked by whoever swept up."""
    return sum(sticker.card.face.points > 0 for sticker in layout.stickers) > 1


def too_full_for_a_series(line: Line) -> bool:
    """Whether the rows hold several more cards than one series could have taken unseen.

    In the first turns they never do, since those may be no play at all. If they are swept up, `mixing` forgets them.
    """
    game = line[-1].game
    rows = [[len(stack) for stack in game.player(seat).row if stack] for seat in game.seats]
    series = (sum(row) if game.series == "row" else len(row) for row in rows if len(row) > _SEVERAL)
    under_way = len(line[-1].holders) > OPEN_TURNS * FLIPS
    return under_way and sum(map(sum, rows)) - max(series, default=0) >= _SEVERAL


def rows_lie_there(line: Line, layout: Layout, places: Places) -> bool:
    """Whether enough of the rows' own stickers show: in their old places, or anywhere if few other point cards do."""
    held = _in_rows(line)
    stacks = len({(holder.seats[0], card.face.points) for card, holder in held.items()})
    points = [sticker for sticker in layout.stickers if sticker.card.face.points]
    own = [sticker for sticker in points if sticker.card in held]
    in_place = sum(places.rows.owner(Spot.of(sticker), FITS) == held[sticker.card].seats[0] for sticker in own)
    anywhere = len(own) >= max(1, min(len(VALUES) + 1, _SHARE_BACK * stacks), _SHARE_BACK * len(points))
    return anywhere or (not line[-1].game.over and in_place >= max(_SEVERAL, stacks / 2))


def old_game_resumes(old: Line, rows_are_back: bool, since: Line) -> bool:
    """Whether a game that was swept up goes on after all. `since` is the play that has been read after the sweeping.

    It does if its rows are back, unless its last card had been flipped. An unfinished one also does if a series
    could have emptied the table, or if too many flips are new to it for the deck to have been mixed.
    """
    game = old[-1].game
    if game.over:
        ended_with_cards_left = old[-2].move == FixTable("centre", 0)
        return rows_are_back and ended_with_cards_left
    return rows_are_back or _odds_of_mixing(old, _flipped(since)) < _UNMIXED_BELOW or not too_full_for_a_series(old)


def flips_of_next_game(old: Line, seen: Hindsight | None) -> frozenset[Card]:
    """The flips that show that a new game has begun. There are none until two players have rows.

    After an unfinished game the deck must also be seen to have been mixed.
    """
    if not seen or seen.gaps or not seen.places.has_two_rows:
        return frozenset()
    flips = frozenset(_flipped(seen.situation.line))
    return flips if old[-1].game.over or _deck_was_mixed(old, flips) else frozenset()


def _deck_was_mixed(old: Line, flips: frozenset[Card]) -> bool:
    """One of the old game's point cards has been flipped again, and not too many others are new to it.

    Cards from its rows alone prove nothing, since somebody may be laying those out again.
    """
    points = {card for card in flips if card.face.points}
    if points.isdisjoint(old[-1].holders) or points <= _in_rows(old).keys():
        return False
    return _odds_of_mixing(old, points) > _MIXED_ABOVE


def _odds_of_mixing(old: Line, flips: Iterable[Card]) -> float:
    """How much likelier these flips are from a deck that was mixed again than from what the old game left of it."""
    left = old[-1].game.centre / old[-1].game.deck
    points = (card for card in flips if card.face.points)
    return math.prod((1 - left) / _MISTAKEN_FLIP if card in old[-1].holders else left for card in points)


def _in_rows(line: Line) -> Holders:
    return {card: at for card, at in line[-1].holders.items() if card.face.points and at.seats[0] and not at.boxed}


def _flipped(line: Line) -> list[Card]:
    return [position.move.card for position in line if isinstance(position.move, Flip) and position.move.card.copy]


def _mash(line: Line) -> int:
    return sum(player.mash for player in line[-1].game.players)


def _outcome(line: Line) -> list[object]:
    """What a late trade, or mash that is shown late, would change."""
    trades = [position.move for position in line if isinstance(position.move, Swap | Steal)]
    return [trades, *((player.mega_peas, player.mash) for player in line[-1].game.players)]
