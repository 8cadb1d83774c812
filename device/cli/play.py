"""The commands that run the companion: `play` and `deck`."""

import json
from argparse import Namespace
from collections import Counter
from dataclasses import fields

from device.app.options import Options
from device.app.startup import run
from device.cli.records import described
from device.dialogue.actions import start
from device.dialogue.menus.checks import check_deck, remember_deck
from device.dialogue.menus.options import first_start
from device.dialogue.state import Flow, Mode
from device.errors import BadInput
from rules.cards import Face
from rules.names import parse_names
from rules.notation import Unreadable
from rules.refusal import Refused
from rules.state import FULL_DECK, as_json, new_game


def play(arguments: Namespace) -> None:
    names, options = _names(arguments), _options(arguments)

    def opening(flow: Flow) -> Flow:
        if names:
            deck = arguments.deck or flow.preferences.deck or FULL_DECK
            return start(flow, new_game(names, deck, arguments.series or flow.preferences.series))
        return flow if flow.started else first_start(flow)

    flow = run(options, opening, resumes=not names)
    if not flow.started and options.video:
        raise BadInput("there is no saved game to resume: start one with --players")
    if flow.started and arguments.json:
        print(json.dumps(as_json(flow.game)))
    elif flow.started and options.video:
        print(*described(flow.game), sep="\n")


def deck(arguments: Namespace) -> None:
    flow = run(_options(arguments), check_deck, False, lambda flow: flow.mode is not Mode.DECK, remember_deck)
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


def _options(arguments: Namespace) -> Options:
    given = vars(arguments)
    return Options(**{field.name: given[field.name] for field in fields(Options) if field.name in given})
