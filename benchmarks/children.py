"""Children at the mat who never look at the screen, and press nothing: python -m benchmarks.children [TRIAL…]

A trial is one of `TRIALS`, or the name of one slip or untaught way in `tests/support/children.py`.
"""

import sys

from rules.state import Game, as_json
from tests.support.children import SLIPS, UNTAUGHT, UNTOLD, Children, Ways
from tests.support.children_playing import follow

_FIRST_SEED = 20_000  # the costs of the slips were chosen on lower seeds
# How many games, and how they are played.
TRIALS = {
    "careful": (20, Ways()),
    "handfuls": (80, Ways(SLIPS)),
    "singly": (24, Ways(SLIPS, singly=True)),
    "untaught": (20, Ways(untaught=UNTAUGHT)),
    "untold": (20, Ways(UNTOLD, share=0.5)),
}


def scores(game: Game) -> list[tuple[int, int]]:
    return [(player.mega_peas, player.mash) for player in game.players]


def trial(name: str) -> str:
    """With 2 to 5 players in turn."""
    count, ways = TRIALS.get(name) or (20, Ways(untaught=(name,)) if name in UNTAUGHT else Ways((name,)))
    exact = scored = repairs = 0
    for n in range(count):
        followed = follow(children := Children(2 + n % 4, _FIRST_SEED + n, ways))
        exact += as_json(followed.flow.game) == as_json(children.game)
        scored += scores(followed.flow.game) == scores(children.game)
        repairs += followed.repairs
    return f"| {name} | {count} | {exact} | {scored} | {repairs / count:.1f} |"


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {*TRIALS, *SLIPS, *UNTAUGHT, *UNTOLD}:
        sys.exit(f"there is no such trial: {', '.join(unknown)}")
    print("| Trial | Games | Exactly right | Scores right | Repairs a game |")
    for chosen in sys.argv[1:] or TRIALS:
        print(trial(chosen), flush=True)
