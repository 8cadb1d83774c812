"""The commands that run the companion: `play` and `deck`."""

import json
from argparse import Namespace
from collections import Counter

from device.cli.records import described
from device.cli.startup import run, video_named
from device.dialogue.inputs import Command
from device.dialogue.state import Mode
from device.errors import BadInput
from rules.cards import Face
from rules.names import parse_names
from rules.notation import Unreadable
from rules.refusal import Refused
from rules.state import as_json, new_game


def play(arguments: Namespace) -> None:
    names, video = _names(arguments), video_named(arguments.camera)
    new = Command("new_game", {"names": names, "deck": arguments.deck, "series": arguments.series})
    flow = run(arguments, new if names else Command("first_start"), resumes=not names)
    if not flow.started and video:
        raise BadInput("there is no saved game to resume: start one with --players")
    if flow.started and arguments.json:
        print(json.dumps(as_json(flow.game)))
    elif flow.started and video:
        print(*described(flow.game), sep="\n")


def deck(arguments: Namespace) -> None:
    begin, end = Command("count_deck"), Command("keep_deck")
    flow = run(arguments, begin, False, lambda flow: flow.mode is not Mode.DECK, end)
    counts = Counter(card.face for card in flow.census.shown)
    print(f"# {counts.total()} cards", *(f"{face} {counts[face]}" for face in Face), sep="\n")
    if weak := flow.census.weak:
        print("# These read badly. Print them again with: guisantes stickers OUT.pdf --only", *weak)
    if flow.census.unread:
        print(f"# Times that a sticker could not be read at all: {flow.census.unread}")


def _names(arguments: Namespace) -> list[str]:
    if arguments.players is None:
        if arguments.deck or arguments.series:
            raise BadInput("--deck and --series describe a new game, so they need --players")
        return []
    try:
        names = parse_names(arguments.players, comments=False)
        new_game(names)
    except (Unreadable, Refused) as error:
        raise BadInput(f"--players: {error}") from None
    return names
