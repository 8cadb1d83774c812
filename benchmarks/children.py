"""Children who make slips and never look at the screen: python -m benchmarks.children [PART…]

The peer is the first release, taken from this repository's history. It makes no move without `ok`, so its
children press that, blindly, after each of their own moves and at the end. Ours press nothing.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from device.dialogue.inputs import Press
from rules.state import as_json
from tests.support.children import SLIPS, UNTAUGHT, UNTOLD, Children, Ways
from tests.support.children_playing import follow, follow_film, inputs
from tests.support.mat_camera import EVENING, Conditions
from vision.mat import Mat

RELEASE = "89027d4"
_FIRST_SEED = 10_000  # the costs of the slips were chosen on lower seeds
_PEER = """
import json, sys
from device.flow.actions import start
from device.flow.state import Flow, Press
from device.flow.step import step
from rules.notation import parse_card
from rules.state import as_json, new_game, unnamed
from vision.mat import Mat
for line in sys.stdin:
    players, inputs = json.loads(line)
    flow = start(Flow(), new_game(unnamed(players)))
    for at, what in inputs:
        if isinstance(what, list):
            what = Mat(tuple(map(parse_card, what[0])), frozenset(map(parse_card, what[1])))
        flow, _ = step(flow, Press(what) if isinstance(what, str) else what, at)
    print(json.dumps(as_json(flow.game)), flush=True)
"""


def games(count: int, ways: Ways) -> Iterator[Children]:
    """With 2 to 5 players in turn."""
    return (Children(2 + n % 4, _FIRST_SEED + n, ways) for n in range(count))


def shares(pairs: list[tuple[dict, dict]]) -> str:
    """Of games that end exactly right, and of those with the right mega-peas and mash."""

    def scores(state: dict) -> list:
        return [(player["mega_peas"], player["mash"]) for player in state["players"]]

    exact, scored = sum(a == b for a, b in pairs), sum(scores(a) == scores(b) for a, b in pairs)
    return f"{exact / len(pairs):.1%} / {scored / len(pairs):.1%}"


@contextmanager
def first_release() -> Iterator[subprocess.Popen]:
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.run(
            ["git", "archive", RELEASE], cwd=Path(__file__).parents[1], capture_output=True, check=True
        )
        subprocess.run(["tar", "-x", "-C", folder], input=files.stdout, check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", _PEER], cwd=folder, text=True, **pipes) as peer:
            yield peer


def by_peer(peer: subprocess.Popen, children: Children) -> dict:
    def plain(what: Mat | Press | None) -> object:
        if isinstance(what, Mat):
            return [list(map(str, what.cards)), list(map(str, what.fading))]
        return what and what.button

    line = [len(children.start.players), [(at, plain(what)) for at, what in inputs(children)]]
    print(json.dumps(line), file=peer.stdin, flush=True)
    return json.loads(peer.stdout.readline())


def slips(count: int = 20) -> None:
    print(f"{count} games each; exactly right / scores right: handfuls now, then; singly now, then")
    with first_release() as peer:
        for name, made in {"careful": (), **{slip: (slip,) for slip in SLIPS}, "mixed": SLIPS}.items():
            cells = []
            for ways in (Ways(made), Ways(made, singly=True)):
                ours = replace(ways, confirm=made == ("ok forgotten",))
                cells.append(shares([(as_json(follow(c).flow.game), as_json(c.game)) for c in games(count, ours)]))
                cells.append(
                    shares([(by_peer(peer, c), as_json(c.game)) for c in games(count, replace(ways, confirm=True))])
                )
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def mixed(count: int = 1000) -> None:
    pairs, seconds = [], []
    for children in games(count, Ways(SLIPS)):
        followed = follow(children)
        pairs.append((as_json(followed.flow.game), as_json(children.game)))
        seconds += followed.seconds
    by_players = ", ".join(f"{2 + n} players {shares(pairs[n::4])}" for n in range(4))
    print(f"{count} mixed games in handfuls: {shares(pairs)} ({by_players})")
    seconds.sort()
    times = ", ".join(
        f"{name} {seconds[int(share * (len(seconds) - 1))] * 1000:.1f} ms" for name, share in _RANKS.items()
    )
    print(f"{len(seconds)} steps in which the mat changed: {times}")


_RANKS = {"median": 0.5, "99th percentile": 0.99, "slowest": 1}


def careful(count: int = 50) -> None:
    for ways in (Ways(singly=singly, confirm=confirm) for singly in (False, True) for confirm in (False, True)):
        played = [(follow(children), children) for children in games(count, ways)]
        right = shares([(as_json(followed.flow.game), as_json(children.game)) for followed, children in played])
        print(f"{count} games, {ways}: {right}, repairs {sum(followed.repairs for followed, _ in played)}", flush=True)


def mending(count: int = 60) -> None:
    trials = {name: Ways((name,), share=0.5) for name in (*UNTOLD, "pea untold")}
    trials["swap in the hand, only the cards received shown"] = Ways(UNTOLD[:1], share=0.5, both_sides=False)
    for name, ways in trials.items():
        pairs = [(as_json(follow(c).flow.game), as_json(c.game)) for c in games(count, ways) if c.slipped]
        print(f"{name}: {shares(pairs)} of {len(pairs)} games", flush=True)


def untaught(count: int = 20) -> None:
    for ways in (*((way,) for way in UNTAUGHT), UNTAUGHT):
        pairs = [(as_json(follow(c).flow.game), as_json(c.game)) for c in games(count, Ways(untaught=ways))]
        print(f"{', '.join(ways)}: {shares(pairs)} of {count} games", flush=True)


def films(count: int = 2) -> None:
    for name, conditions in {"day": Conditions(), "evening": EVENING}.items():
        pairs = [(as_json(follow_film(c, conditions)), as_json(c.game)) for c in games(count, Ways(SLIPS))]
        print(f"{count} mixed films, {name}: {shares(pairs)}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (mixed, careful, slips, mending, untaught, films)}
    for chosen in sys.argv[1:] or parts:
        print(f"== {chosen}", flush=True)
        parts[chosen]()
