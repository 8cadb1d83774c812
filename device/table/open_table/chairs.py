"""Two players change chairs, and take their cards with them. That is no move, so their places are exchanged instead.

For example, Ana's 1, 3 and mash turn up in Luis's place, his 2 and red 5 in hers, and nothing has stayed in either. No
trade moves mash or a red, so the game is as it was before the first of those cards was lifted.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from device.table.open_table.places import FITS, Places
from device.table.open_table.stays import Stay, Stays, View, by_card
from rules.cards import Face

_LEAST = 4  # cards that must have changed places
_TOO_MANY_TO_SWAP = 8  # or else one of them must be a card that no trade moves
_ONE_CHANGE = 90.0  # seconds within which all are lifted and laid again


class Change(NamedTuple):
    began: float  # when the first card was lifted
    seats: frozenset[int]

    def of(self, places: Places) -> Places:
        one, other = self.seats
        return replace(places, spots={**places.spots, one: places.spots[other], other: places.spots[one]})


def changed(stays: Stays, places: Places, now: float) -> Change | None:
    moves = defaultdict[tuple[int, int], list[Stay]](list)
    own = by_card(stay for stay in stays if stay.card.face.points or stay.card.face is Face.MASH)
    for before, stay in (of_card[-2:] for of_card in own.values() if of_card[1:]):
        if stay.lasts and now - before.until < _ONE_CHANGE:
            moves[places.owner(before.spot, FITS), places.owner(stay.spot, FITS + 1)].append(before)
    for (one, other), there in moves.items():
        lifted = there + moves.get((other, one), [])
        untraded = len(lifted) >= _TOO_MANY_TO_SWAP or not all(stay.card.face.green for stay in lifted)
        if 0 < one < other and len(there) < len(lifted) >= _LEAST and untraded:
            began = min(stay.until for stay in lifted)
            stayed = (stay for *_, stay in own.values() if stay.since < began and stay.lasts)
            if not any(stay.view() != View.BURIED and places.owner(stay.spot, FITS) in (one, other) for stay in stayed):
                return Change(began, frozenset((one, other)))
    return None
