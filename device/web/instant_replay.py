"""One move as a short film of maps, with a sentence on why it was counted.

The logbook says when each step was first saved, and what input led to that. But a move may be counted long after it
was made: a theft, once play goes on. So the film is cut around the last time before then that the move's own cards
changed their spots. Without positions, as on the mat, it shows the rows before and after.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from device.dialogue.screen import Text, say
from device.dialogue.state import seat_in
from device.dialogue.wording import move_name, picture_of
from device.logbook.sightings import Sightings
from device.saves.entries import value_of
from device.saves.logbooks import LOST, Note
from device.table.line import Position
from device.table.open_table.chart import Chart
from device.table.timeline import Timeline
from device.web.maps import Map, Players, framed, row_maps, seen_map
from device.web.words import Wording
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
    sightings: list[tuple[float, Mat | Layout]] = field(default_factory=list)  # until a little later
    places: Any = field(default_factory=lambda: [[], []])  # with the box, as noted


def instant_replay(timeline: Timeline, step: int, notes: Iterable[Note], words: Wording) -> dict[str, Any]:
    before, after = timeline.steps[timeline.steps[step].parent].position, timeline.steps[step].position
    # A repair makes the later steps again; a move with stickers is still the one that was first seen.
    first = next(n for n, one in enumerate(timeline.steps) if one.move == after.move) if _cards(after) else step
    witness, robot = _witness(notes, first), timeline.robot is not None
    players = Players(robot, words)
    film = _film(witness, before, after, players) or row_maps(before.game, after.move, after.game, players)
    return framed(film) | {
        "what": words(_what(before, after, robot)),
        "why": words(_why(witness, before, after, robot)),
    }


def _witness(notes: Iterable[Note], step: int) -> _Witness:
    found, sightings, cause, steps, whole = _Witness(), Sightings(), "", 0, False
    for note in notes:
        now, kind, said = note if len(note) > 1 else [*note, "tick", {}]
        if found.cause and (kind == "opened" or note is LOST or now > found.at + _AFTERWARDS):
            break
        if kind == "opened" or note is LOST:
            found, sightings, cause, whole = _Witness(), Sightings(), "", note is not LOST
        elif not whole:
            continue
        elif kind == "places":
            found.places = said
        elif kind == "saved":
            if steps <= step < said["steps"] and not found.cause:
                found.cause, found.at = cause, now
            steps = said["steps"]
        elif kind in ("mat", "layout"):
            found.sightings.append((now, sightings.after(kind, said)))
        if kind in ("mat", "layout", "tick", "press", "command", "resumed"):
            cause = "" if kind == "resumed" else kind
    return found if found.cause else _Witness()


def _film(witness: _Witness, before: Position, after: Position, players: Players) -> list[Map]:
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
        maps.append(
            seen_map(Chart(layout, places, box, frozenset()), (after if n == stop else before).game, players, lit)
        )
    return [one for one, _ in groupby(maps)]


def _cards(position: Position) -> set[Card]:
    """Those of its move whose stickers are known."""
    match position.move:
        case Flip(card) | Steal(_, card):
            return {card} if card.copy else set()
        case Swap(_, give, take):
            return {card for card in give + take if card.copy}
    return set()


def _what(before: Position, after: Position, robot: bool) -> Text | None:
    move, game = after.move, before.game
    if isinstance(move, Swap | Steal | BadLuck):
        return picture_of(move, seat_in(game, game.turn, robot), seat_in(game, move.seat, robot)).speech
    return move_name(move, game, lambda seat: seat_in(game, seat, robot))


def _why(witness: _Witness, before: Position, after: Position, robot: bool) -> Text:
    move, game = after.move, before.game
    name = seat_in(game, game.turn, robot)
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
            worth, other = sum(points(give)), seat_in(game, seat, robot)
            return say("Cards worth {n} went each way between {name} and {other}.", n=worth, name=name, other=other)
        case Steal(seat) if open_table and not after.assumed:
            other = seat_in(game, seat, robot)
            return say("{name} had a thief, and took a card from {other} for nothing.", name=name, other=other)
        case BadLuck() if not after.assumed:
            return say("The camera saw the bad-luck pea being played.")
        case Flip() | Swap() | Steal() | BadLuck():
            return say("The camera did not see all of this, but it best explains what it saw.")
    return say("The cards differed from the companion's count, so it went by the cards.")
