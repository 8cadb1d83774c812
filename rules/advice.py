"""What to play next: hints for a child, and the robot's moves."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from statistics import fmean
from typing import Literal

from rules.cards import VALUES
from rules.engine import play
from rules.moves import BadLuck, Move, Swap
from rules.plans import Rows, rows_of, series_plan, traded, trades
from rules.row import free
from rules.state import Game

Level = Literal["easy", "clever"]

# The clever robot's weights, in filled stacks. Chosen with `benchmarks.robots` on seeds from 10,000.
_OWN_STACK = 0.3
_OWN_CARD = 2.0
_EXPOSED = 0.1  # for each point that a rival's thief could expect to take
_SERIES_GIVEN = 9.0
_ENDGAME = 8  # cards in the centre: with fewer, a thief may get no other chance


@lru_cache(maxsize=16)
def hint(game: Game) -> tuple[Move, ...]:
    """Moves that complete a series; failing that, one useful move or none."""
    if game.over:
        return ()
    if plan := series_plan(game):
        return tuple(plan)
    move = None if game.flips_due else _best_trade(game, _stacks_filled, thefts=True) or _bad_luck(game)
    return (move,) if move else ()


def makes_series(game: Game, moves: tuple[Move, ...]) -> bool:
    return play(game, *moves).on_turn.mega_peas > game.on_turn.mega_peas


@lru_cache(maxsize=16)
def robot_move(game: Game, level: Level) -> Move | None:
    """The robot's next move once its flips are done; None to end its turn."""
    if level == "easy":
        return _best_trade(game, _stacks_filled, thefts=True) or _bad_luck(game)
    # Swaps keep a row's sum, and a series costs 21. So only thefts gain for good, and a 6 gains most.
    if game.on_turn.thieves and (move := _towards_stealing(game, max(VALUES))):
        return move
    endgame = game.centre < _ENDGAME
    if plan := series_plan(game if endgame else game.with_player(game.turn, thieves=0)):
        return plan[0]
    if endgame and game.on_turn.thieves and (loot := list(trades(rows_of(game), thefts=True, swaps=False))):
        return max(loot, key=lambda theft: theft.take).move(game)
    return _best_trade(game, _lead, thefts=False) or _bad_luck(game)


@lru_cache(maxsize=4)
def useful_swaps(game: Game) -> list[Swap]:
    """Those that fill the row more, the fullest first, and of those the ones with fewest cards."""
    rows = rows_of(game)
    gains = {
        trade: _stacks_filled(traded(rows, trade, game.series == "row")[0], 0) - _stacks_filled(rows, 0)
        for trade in trades(rows, thefts=False, swaps=True)
    }
    best = sorted(gains, key=lambda trade: (-gains[trade], len(trade.give) + len(trade.take)))
    return [move for trade in best if gains[trade] > 0 and isinstance(move := trade.move(game), Swap)]


def _towards_stealing(game: Game, value: int) -> Move | None:
    """Steal this value, or first swap one to a rival so as to steal it back."""
    rows = rows_of(game)
    for trade in trades(rows, thefts=True, swaps=False):
        if trade.take == (value,):
            return trade.move(game)
    for trade in trades(rows, thefts=False, swaps=True):
        if value in trade.give and not traded(rows, trade, game.series == "row")[1]:
            return trade.move(game)
    return None


def _bad_luck(game: Game) -> Move | None:
    if not game.on_turn.bad_luck or not game.centre:
        return None
    return BadLuck(max(game.others, key=lambda seat: (game.player(seat).mega_peas, game.player(seat).mash)))


def _best_trade(game: Game, worth: Callable[[Rows, int], float], thefts: bool) -> Move | None:
    """The trade that gains most. Each must gain, so a turn cannot go round in circles."""
    rows = rows_of(game)
    best, most = None, worth(rows, 0) + 1e-6
    for trade in trades(rows, thefts and game.on_turn.thieves > 0, swaps=True):
        after = worth(*traded(rows, trade, game.series == "row"))
        if after > most:
            best, most = trade, after + 1e-6
    return best.move(game) if best else None


def _stacks_filled(rows: Rows, series_given: int) -> float:
    return sum(map(bool, rows[0])) - series_given


def _lead(rows: Rows, series_given: int) -> float:
    """Hoard small cards: rivals are left with gaps, few cards to swap, and little to steal."""
    rivals = sum(map(bool, chain(*rows[1:]))) + series_given * _SERIES_GIVEN
    exposed = [value for value in VALUES if free(rows[0])[value - 1]] or [0]
    own = _OWN_STACK * _stacks_filled(rows, 0) + _OWN_CARD * len("".join(rows[0]))
    return own - _EXPOSED * fmean(exposed) - rivals / (len(rows) - 1)
