"""A game as entries: the JSON of each save, and the game that they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any

from device.saves.database import Damaged
from device.saves.packing import Entry
from device.table.evidence import Evidence
from device.table.holders import ELSEWHERE, Change, Holder, Holders, Located, held
from device.table.line import Position
from device.table.mat.state import SavedMat
from device.table.table import Saved
from device.table.timeline import Step, Timeline
from device.table.views import SAVED_KINDS
from rules.cards import LAST_COPY, Card, Face
from rules.moves import Move
from rules.notation import parse_card, parse_moves
from rules.state import Game, Player

_KINDS = {kind.__name__: kind for kind in SAVED_KINDS}


def entry_of(saved: Saved, steps_written: int) -> Entry:
    timeline = saved.timeline
    return {
        "first": steps_written,
        "steps": [_step_json(step) for step in timeline.steps[steps_written:]],
        "now": _step_json(timeline.now),
        "head": timeline.head,
        "undone": timeline.undone,
        "robot": timeline.robot,
        **_view_json(saved.of_view),
    }


def saved_of(entries: Sequence[Entry]) -> Saved:
    """A game from all its entries, oldest first. No move is replayed."""
    steps: list[Step] = []
    for entry in entries:
        if entry["first"] != len(steps):
            raise Damaged("an entry is missing")
        steps += map(step_of, entry["steps"])
    if not steps:
        raise Damaged("a game is missing")
    last = entries[-1]
    timeline = Timeline(tuple(steps), last["head"], tuple(last["undone"]), last["robot"])
    timeline = timeline.named([player["name"] for player in last["now"]["state"]["players"]])
    if "open" not in last:  # format 1
        return Saved(timeline, SavedMat(frozenset(_cards(last["spent"]))))
    return Saved(timeline, value_of(last["view"]) if last.get("view") else _saved_mat(*last["open"]))


def _saved_mat(present: Any = None, moments: Any = (), *rest: Any) -> SavedMat | None:
    """Release 1.0 kept the open table's evidence here too, with waits and with the place of each arrival."""
    if present is None:
        return None
    evidence = [
        [
            {"Arrived": piece["Arrived"][:2]} if "Arrived" in piece else piece
            for piece in moment
            if "Waited" not in piece
        ]
        for moment in moments
    ]
    return SavedMat(*value_of([present, evidence, *rest]))


def step_of(step: Entry) -> Step:
    state = step["state"]
    players = tuple(Player(**player | {"row": tuple(player["row"])}) for player in state["players"])
    game = Game(**state | {"players": players, "unplaced": tuple(map(Face, state["unplaced"]))})
    places = _places(step["places"]) if "places" in step else _places_of_format_1(step["holders"], game)
    return Step(
        Position(_move(step["deed"], places), game, places, step.get("assumed", False)), step["parent"], step["back"]
    )


@lru_cache(maxsize=2)  # the head is written with every entry
def _step_json(step: Step) -> Entry:
    places: defaultdict[str, list[Card]] = defaultdict(list)
    for card, place in step.position.holders.items():
        places["".join(map(str, place.seats)) + "x" * place.boxed].append(card)
    return {
        "deed": f"recognise {step.move.card}" if isinstance(step.move, Located) else str(step.move or ""),
        "state": vars(step.game) | {"players": [vars(player) for player in step.game.players]},
        "places": {place: " ".join(map(str, cards)) for place, cards in places.items()},
        "assumed": step.position.assumed,
        "parent": step.parent,
        "back": step.back,
    }


def _view_json(value: object) -> Entry:
    """The mat's value has the key `open`, which every entry of format 2 has."""
    if not isinstance(value, SavedMat):
        return {"open": [], "view": plain_of(value)}
    present, waiting, showing = map(plain_of, (value.present, value.waiting, value.showing))
    return {"open": [present, list(map(_moment, value.evidence)), waiting, showing]}


def _move(line: str, places: Holders) -> Change | None:
    if line.startswith("recognise"):
        (card,) = _cards(line.removeprefix("recognise"))
        return Located(card, places[card].seats[0])
    return parse_moves(line)[0] if line else None


def _places(texts: dict[str, str]) -> Holders:
    places: dict[Card, Holder] = {}
    for text, cards in texts.items():
        places |= dict.fromkeys(_cards(cards), Holder(tuple(map(int, text.rstrip("x"))), text.endswith("x")))
    return places


def _places_of_format_1(holders: list[str], game: Game) -> Holders:
    """It kept each sticker's last holder, boxed or not, and gave cards entered by buttons copies above 99."""
    places = {}
    for seat, text in enumerate(holders):
        counts: defaultdict[Face, int] = defaultdict(int)
        for card in (card for card in _cards(text) if card.copy <= LAST_COPY):
            counts[card.face] += 1
            places[card] = Holder((seat,), seat != ELSEWHERE and counts[card.face] > held(game, seat, card.face))
    return places


@lru_cache(maxsize=64)  # most places are the same from one step to the next
def _cards(text: str) -> tuple[Card, ...]:
    return tuple(Card(Face(face), int(copy)) for face, copy in (word.split("-") for word in text.split()))


@lru_cache(maxsize=128)  # so is each moment of the last round
def _moment(evidence: tuple[Evidence, ...]) -> Any:
    return plain_of(evidence)


def plain_of(value: Any) -> Any:
    """Cards are their text; a tuple is a list; anything else that JSON lacks is an object with its kind as the key."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Move):
        return {"move": str(value)}
    if isinstance(value, frozenset):
        return {"set": sorted(map(plain_of, value), key=str)}
    if isinstance(value, tuple):
        return [plain_of(part) for part in value]
    if isinstance(value, complex):
        return {"spot": [round(value.real, 3), round(value.imag, 3)]}
    if is_dataclass(value):
        return {type(value).__name__: [plain_of(getattr(value, field.name)) for field in fields(value)]}
    return round(value, 3) if isinstance(value, float) else value


def value_of(plain: Any) -> Any:
    match plain:
        case str():
            return parse_card(plain)
        case list():
            return tuple(map(value_of, plain))
        case {"move": line}:
            return parse_moves(line)[0]
        case {"set": parts}:
            return frozenset(map(value_of, parts))
        case {"spot": parts}:
            return complex(*parts)
        case dict():
            ((kind, parts),) = plain.items()
            return _KINDS[kind](*map(value_of, parts))
    return plain
