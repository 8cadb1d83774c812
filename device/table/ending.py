"""How a game ends without a press, and how the next begins."""

from dataclasses import dataclass

from device.table.offer import Piece, SeatCard
from device.table.table import Table
from rules.cards import VALUES, Card, Face
from rules.engine import play, refusal
from rules.moves import Steal, Swap
from rules.plans import rows_of, trades
from rules.row import free
from rules.state import BONUS_FLIPS, FLIPS, SEAT_COUNTS, Game

# Seconds without a card or a press.
_PROMPTLY = 1.5
QUIET = 20.0
_UNANSWERED = 30.0  # the players have been asked whether there are any cards left
_LONG_QUIET = 60.0
_SEATS_LAID = 3.0  # after the last seat card, since a third may follow the second


@dataclass(frozen=True)
class Gathering:
    """What has come to the mat, and lies there, while no game is running."""

    pieces: frozenset[Piece] = frozenset()
    after_quiet: bool = False


def can_trade(game: Game) -> bool:
    """Whether the player on turn could make any swap or theft."""
    return any(trades(rows_of(game), thefts=game.on_turn.thieves > 0, swaps=True))


def is_decided(game: Game) -> bool:
    """Whether the last cards are placed and no row can become a series. A swap keeps a row's sum, and one needs 21."""
    if game.centre or game.flips_due:
        return False
    rows = rows_of(game)
    sums = [sum(value * len(stack) for value, stack in enumerate(row, 1)) for row in rows]
    # A thief may also take what its holder has just swapped away.
    sums[0] += game.on_turn.thieves * max((v for v in VALUES for row in rows if free(row)[v - 1]), default=0)
    return max(sums) < sum(VALUES) or not can_trade(game)


def is_over(table: Table, quiet: float) -> bool:
    """An offer on the screen is given longer, and so is a centre that should have cards. An undone end waits for ok."""
    if any(table.timeline.steps[at].game.over for at in table.timeline.undone):
        return False
    if quiet < _PROMPTLY:
        return table.tidying
    if table.game.centre:
        return quiet >= _UNANSWERED and (table.is_likely_over or (quiet >= _LONG_QUIET and table.may_be_over))
    if not (table.busy or table.unread) and (game := _once_consented(table)) and is_decided(game):
        return True
    return quiet >= (_LONG_QUIET if table.offer else QUIET)


def _once_consented(table: Table) -> Game | None:
    """The game after the offer that waits, unless that needs an answer."""
    if not (offer := table.offer):
        return table.game
    if offer.needs_ok or table.asks(offer.seat) or not isinstance(offer.move, Swap | Steal):
        return None
    return None if refusal(table.game, offer.move) else play(table.game, offer.move)


def gather(gathering: Gathering, table: Table, arrived: frozenset[Piece], quiet: float) -> Gathering:
    if not table.cleared:
        return Gathering()
    fresh = bool(arrived) and (quiet >= _LONG_QUIET or not gathering.pieces)
    if fresh:
        return Gathering(arrived, quiet >= _LONG_QUIET)
    return Gathering((gathering.pieces | arrived) & table.lying, gathering.after_quiet)


def rematch_flips(gathering: Gathering) -> frozenset[Card]:
    """One whole turn that has been laid after a quiet minute, or nothing."""
    cards = frozenset(piece for piece in gathering.pieces if isinstance(piece, Card))
    bonuses = sum(card.face is Face.BONUS for card in cards)
    return cards if gathering.after_quiet and len(cards) in (FLIPS, FLIPS + BONUS_FLIPS * bonuses) else frozenset()


def seated(gathering: Gathering, quiet: float) -> int:
    """How many players the seat cards 1 to n stand for; 0 for any other set."""
    seats = [piece.seat for piece in gathering.pieces if isinstance(piece, SeatCard)]
    return len(seats) if quiet >= _SEATS_LAID and len(seats) in SEAT_COUNTS and max(seats) == len(seats) else 0
