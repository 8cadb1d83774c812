"""How often each robot wins two-player games, seats alternating: python -m benchmarks.robots [GAMES]"""

import random
import sys
from collections.abc import Callable, Iterator

from rules.advice import robot_move
from rules.cards import PRINTED_DECK, numbered
from rules.engine import play
from rules.moves import BadLuck, End, Flip, Move
from rules.plans import rows_of, trades
from rules.state import Game, new_game, unnamed

Policy = Callable[[Game, random.Random], Move | None]


def at_random(game: Game, rng: random.Random) -> Move | None:
    """Any legal theft, swap of up to three cards a side or bad-luck pea, or the turn's end: all as likely."""
    moves: list[Move | None] = [None, *(BadLuck(seat) for seat in game.others if game.on_turn.bad_luck)]
    moves += [trade.move(game) for trade in trades(rows_of(game), game.on_turn.thieves > 0, swaps=True)]
    return rng.choice(moves)


def easy(game: Game, _: random.Random) -> Move | None:
    return robot_move(game, "easy")


def clever(game: Game, _: random.Random) -> Move | None:
    return robot_move(game, "clever")


def simulate(policies: list[Policy], seed: int) -> Iterator[tuple[Move, Game]]:
    """Each move of a whole game with the printed deck, and the game after it."""
    rng = random.Random(seed)
    centre = numbered(PRINTED_DECK)
    rng.shuffle(centre)
    game = new_game(unnamed(len(policies)))
    while not game.over:
        move = Flip(centre.pop()) if game.flips_due else policies[game.turn - 1](game, rng) or End()
        game = play(game, move)
        yield move, game


def win_rate(player: Policy, rival: Policy, games: int, first_seed: int = 0) -> float:
    """A shared win counts as half."""
    wins = 0.0
    for seed in range(first_seed, first_seed + games):
        *_, (_, game) = simulate([rival, player] if seed % 2 else [player, rival], seed)
        wins += (1 + seed % 2 in game.winners) / len(game.winners)
    return wins / games


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    for one, other in ((clever, at_random), (clever, easy), (easy, at_random)):
        print(f"{one.__name__} against {other.__name__}: {win_rate(one, other, count):.1%} of {count} games")
