"""One move as a short series of maps, with a sentence on why it was counted.

The logbook says when each step was first saved, and what input led to that. But a move may be counted long after it
was made: Ana takes a 4 from Luis at 61 s, and that is taken for a theft at 70 s, once play goes on. So the maps are
those around the last time before 70 s that the 4 changed its spot. Without positions, as on the mat, they show the
rows before and after.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from device.dialogue.screen import Text, say
from device.dialogue.state import Flow
from device.dialogue.wording import move_name, move_screen
from device.logbook.notes import INPUTS, Notation
from device.saves.logbooks import Note
from device.saves.packing import value_of
from device.table.account.line import Position
from device.table.open_table.chart import Chart
from device.web.maps import Map, NameOf, framed, row_maps, seen_map
from device.web.words import Translator
from rules.cards import Card
from rules.moves import BadLuck, Flip, Steal, Swap, points
from vision.layout import Layout
from vision.mat import Mat

# Seconds.
_LONGEST_MOVE = 20.0  # from the first card that is picked up to the last that is laid
_AFTERWARDS = 3.0


@dataclass
class _Witness:
    """What the logbook has on one step."""

    cause: str = ""  # the kind of the input that led to it; empty if the logbook lacks it
    at: float = 0
    sightings: list[tuple[float, object]] = field(default_factory=list)  # until a little later
    places: Any = field(default_factory=lambda: [[], []])  # with the box, as noted


def instant_replay(flow: Flow, step: int, notes: Iterable[Note], words: Translator) -> dict[str, Any]:
    steps, name_of = flow.timeline.steps, words.names_in(flow)
    before, after = steps[steps[step].parent].position, steps[step].position
    # A repair makes the later steps again; a move with stickers is still the one that was first seen.
    first = next(n for n, one in enumerate(steps) if one.move == after.move) if _cards(after) else step
    witness = _witness(notes, first)
    maps = _seen_maps(witness, before, after, name_of) or row_maps(before.game, after.move, after.game, name_of)
    return framed(maps) | {"what": words(_what(before, after, flow)), "why": words(_why(witness, before, after, flow))}


def _witness(notes: Iterable[Note], step: int) -> _Witness:
    found, notation, cause, steps = _Witness(), Notation(), "", 0
    for now, kind, details in notes:
        if found.cause and (kind == "opened" or now > found.at + _AFTERWARDS):
            break
        if kind == "opened":
            found, notation = _Witness(), Notation()
        elif kind == "places":
            found.places = details
        elif kind == "saved":
            if steps <= step < details["steps"] and not found.cause:
                found.cause, found.at = cause, now
            steps = details["steps"]
        elif kind in ("mat", "layout"):
            found.sightings.append((now, notation.input_of(kind, details)))
        cause = kind if kind in INPUTS and kind != "surroundings" else "" if kind == "resumed" else cause
    return found if found.cause else _Witness()


def _seen_maps(witness: _Witness, before: Position, after: Position, name_of: NameOf) -> list[Map]:
    """Empty if the camera did not see the move's cards move."""
    seen = [(at, layout) for at, layout in witness.sightings if isinstance(layout, Layout)]
    affected = {card for card, place in after.holders.items() if before.holders.get(card) != place}
    own = _cards(after) or affected
    lit = own | {card for card in affected if not card.face.points}  # with the thief, but without a whole series
    spots = [{one.card: one.spot for one in layout.stickers if one.card in lit} for _, layout in seen]
    stirs = [n for n in range(1, len(seen)) if any(spots[n].get(card) != spots[n - 1].get(card) for card in own)]
    if not (until_counted := [n for n in stirs if seen[n][0] <= witness.at]):
        return []
    last = until_counted[-1]
    if not _cards(after) and seen[last][0] < witness.at - _LONGEST_MOVE:
        return []
    recent = [n for n in until_counted if seen[n][0] >= seen[last][0] - _LONGEST_MOVE]
    # A card that was flipped a moment before it was swapped did not take part until it left its spot.
    start = next((n for n in recent if isinstance(after.move, Flip) or own <= set(spots[n - 1])), recent[0]) - 1
    stop = max(n for n, (at, _) in enumerate(seen) if at <= seen[last][0] + _AFTERWARDS)
    places, box = value_of(witness.places)
    maps, layout = [], Layout()
    for n in range(start, stop + 1):
        # A card in a hand is drawn where it lay, so that the page shows it travel.
        returning = {card for later in spots[n : stop + 1] for card in later} - set(spots[n])
        held = tuple(one for one in layout.stickers if one.card in returning)
        layout = replace(seen[n][1], stickers=seen[n][1].stickers + held)
        game = (after if n == stop else before).game
        maps.append(seen_map(Chart(layout, places, box), game, name_of, lit))
    return [one for one, _ in groupby(maps)]


def _cards(position: Position) -> set[Card]:
    """Those of its move whose stickers are known."""
    match position.move:
        case Flip(card) | Steal(_, card):
            return {card} if card.copy else set()
        case Swap(_, give, take):
            return {card for card in give + take if card.copy}
    return set()


def _what(before: Position, after: Position, flow: Flow) -> Text | None:
    move, game = after.move, before.game
    if isinstance(move, Swap | Steal | BadLuck):
        return move_screen(move, flow.seat(game.turn), flow.seat(move.seat)).speech
    return move_name(move, game, flow.seat)


def _why(witness: _Witness, before: Position, after: Position, flow: Flow) -> Text:
    move, game = after.move, before.game
    name = flow.seat(game.turn)
    lately = [seen for at, seen in witness.sightings if witness.at - _LONGEST_MOVE <= at <= witness.at]
    open_table = any(isinstance(seen, Layout) for _, seen in witness.sightings)
    on_the_mat = any(isinstance(seen, Mat) and set() < _cards(after) <= set(seen.cards) for seen in lately)
    match move:
        case _ if not witness.cause:
            return say("What the camera saw of this is no longer kept.")
        case Flip(card) if card.copy:
            return say("The camera saw this card for the first time, in the turn of {name}.", name=name)
        case _ if witness.cause == "command":
            return say("Somebody entered this on the page.")
        case _ if on_the_mat and witness.cause == "press":
            return say("The cards were laid on the mat, and somebody pressed OK.")
        case _ if on_the_mat:
            return say("The cards were laid on the mat, and nobody said no.")
        case Swap() | Steal() | BadLuck() if name.robot:
            return say("The robot chose this move.")
        case _ if witness.cause == "press" and not after.assumed:
            return say("Somebody entered this with the buttons.")
        case Swap(seat, give) if open_table and not after.assumed:
            worth, other = sum(points(give)), flow.seat(seat)
            return say("Cards worth {n} went each way between {name} and {other}.", n=worth, name=name, other=other)
        case Steal(seat) if open_table and not after.assumed:
            other = flow.seat(seat)
            return say("{name} had a thief, and took a card from {other} for nothing.", name=name, other=other)
        case BadLuck() if not after.assumed:
            return say("The camera saw the bad-luck pea being played.")
        case Flip() | Swap() | Steal() | BadLuck():
            return say("The camera did not see all of this, but it best explains what it saw.")
    return say("The cards differed from the companion's count, so it went by the cards.")
