"""A game as entries: the JSON of each save, and the game that they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from device.saves.database import Damaged
from device.saves.packing import Entry, plain_of, value_of
from device.table.account.holders import ELSEWHERE, Change, Holder, Holders, Located, held
from device.table.account.line import Position
from device.table.account.timeline import Step, Timeline
from device.table.mat.evidence import Evidence
from device.table.mat.state import SavedMat
from device.table.table import Saved
from rules.cards import LAST_COPY, Card, Face
from rules.notation import parse_moves
from rules.state import Game, Player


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
    state: Any = {key: value for key, value in step["state"].items() if key != "boxed"}  # older saves count those
    players = tuple(Player(**player | {"row": tuple(player["row"])}) for player in state["players"])
    game = Game(**state | {"players": players, "unplaced": tuple(map(Face, state["unplaced"]))})
    holders = _holders_of(step["places"]) if "places" in step else _holders_of_format_1(step["holders"], game)
    position = Position(_move_of(step["deed"], holders), game, holders, step.get("assumed", False))
    return Step(position, step["parent"], step["back"])


@lru_cache(maxsize=2)  # the head is written with every entry
def _step_json(step: Step) -> Entry:
    holders: defaultdict[str, list[Card]] = defaultdict(list)
    for card, holder in step.position.holders.items():
        holders["".join(map(str, holder.seats)) + "x" * holder.boxed].append(card)
    return {
        "deed": f"recognise {step.move.card}" if isinstance(step.move, Located) else str(step.move or ""),
        "state": vars(step.game) | {"players": [vars(player) for player in step.game.players]},
        "places": {holder: " ".join(map(str, cards)) for holder, cards in holders.items()},
        "assumed": step.position.assumed,
        "parent": step.parent,
        "back": step.back,
    }


def _view_json(value: object) -> Entry:
    """The mat's value has the key `open`, which every entry of format 2 has."""
    if not isinstance(value, SavedMat):
        return {"open": [], "view": plain_of(value)}
    present, waiting, showing = map(plain_of, (value.present, value.waiting, value.showing))
    return {"open": [present, list(map(_plain_moment, value.evidence)), waiting, showing]}


def _move_of(line: str, holders: Holders) -> Change | None:
    if line.startswith("recognise"):
        (card,) = _cards(line.removeprefix("recognise"))
        return Located(card, holders[card].seats[0])
    return parse_moves(line)[0] if line else None


def _holders_of(texts: dict[str, str]) -> Holders:
    holders: dict[Card, Holder] = {}
    for text, cards in texts.items():
        holders |= dict.fromkeys(_cards(cards), Holder(tuple(map(int, text.rstrip("x"))), text.endswith("x")))
    return holders


def _holders_of_format_1(by_seat: list[str], game: Game) -> Holders:
    """It kept each sticker's last holder, boxed or not, and gave cards entered by buttons copies above 99."""
    holders = {}
    for seat, text in enumerate(by_seat):
        counts: defaultdict[Face, int] = defaultdict(int)
        for card in (card for card in _cards(text) if card.copy <= LAST_COPY):
            counts[card.face] += 1
            holders[card] = Holder((seat,), seat != ELSEWHERE and counts[card.face] > held(game, seat, card.face))
    return holders


@lru_cache(maxsize=64)  # most holders are the same from one step to the next
def _cards(text: str) -> tuple[Card, ...]:
    return tuple(Card(Face(face), int(copy)) for face, copy in (word.split("-") for word in text.split()))


@lru_cache(maxsize=128)  # so is each moment of the last round
def _plain_moment(evidence: tuple[Evidence, ...]) -> Any:
    return plain_of(evidence)
