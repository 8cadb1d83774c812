"""The list of moves, and the way that each move's cards travel."""

from typing import Any

from device.dialogue.editing import listed
from device.dialogue.state import Flow
from device.web.words import Translator
from rules.moves import BadLuck, Flip, Move, Steal, Swap, points


def listed_moves(flow: Flow, words: Translator, most: int | None = None) -> list[dict[str, Any]]:
    """Latest first."""
    told: list[dict[str, Any]] = []
    for entry in listed(flow)[::-1][:most]:
        told.append(
            words.seat(entry.seat)
            | {
                "step": entry.step,
                "turn": entry.turn,
                "player": entry.player.number,
                "text": words(entry.text),
                "assumed": entry.assumed,
                "face": entry.move.card.face if isinstance(entry.move, Flip) else None,
                "icon": {Swap: "swap", Steal: "thief", BadLuck: "badluck"}.get(type(entry.move), "pencil"),
                "flights": _flights(entry.move, entry.player.number),
            }
        )
    return told


def _flights(move: Move, player: int) -> list[dict[str, str]]:
    """A place is a seat with a stack's value or a count's name."""

    def greens(values: tuple[int, ...], giver: int, taker: int) -> list[dict[str, str]]:
        return [{"face": f"g{value}", "from": f"{giver}-{value}", "to": f"{taker}-{value}"} for value in values]

    match move:
        case Swap(seat, give, take):
            return greens(points(give), player, seat) + greens(points(take), seat, player)
        case Steal(seat, card):
            return greens(points((card,)), seat, player)
        case BadLuck(seat):
            return [{"face": "badluck", "from": f"{player}-name", "to": f"{seat}-turns_to_miss"}]
    return []
