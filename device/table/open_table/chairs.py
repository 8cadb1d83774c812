"""Two players change chairs, and take their cards with them. That is no move, so their places are exchanged instead.

For example, Ana's 1, 3, 4 and mash turn up in Luis's place, and his 2 and red 5 in hers. Nothing has stayed in either,
and nobody has flipped meanwhile. No trade moves mash or a red, so the game is as it was before the first was lifted.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from device.table.open_table.places import FITS, Places
from device.table.open_table.stays import Stay, Stays, View, by_card
from rules.cards import Face

_LEAST = 6  # cards that must have changed places


class Exchange(NamedTuple):
    began: float  # when the first card was lifted
    seats: tuple[int, int]

    def applied_to(self, places: Places) -> Places:
        one, other = self.seats
        return replace(places, spots={**places.spots, one: places.spots[other], other: places.spots[one]})


def changed(stays: Stays, places: Places) -> Exchange | None:
    """The change of chairs that has been made since the last flip, if there is one."""
    of_each = by_card(stays)
    flipped_at = max((own[0].since for own in of_each.values() if own[0].first), default=0)
    cards = [own for card, own in of_each.items() if card.face.points or card.face is Face.MASH]
    moves = defaultdict[tuple[int, int], list[Stay]](list)
    for *_, before, stay in (own for own in cards if own[1:] and own[-1].lasts and own[-2].until > flipped_at):
        moves[places.owner(before.spot, FITS), places.owner(stay.spot, FITS + 1)].append(before)
    for one, other in [(one, other) for one, other in moves if 0 < one < other and (other, one) in moves]:
        lifted = moves[one, other] + moves[other, one]
        began = min(stay.until for stay in lifted)
        stayed = (stay for *_, stay in cards if stay.since < began and stay.lasts and stay.view() != View.BURIED)
        enough = len(lifted) >= _LEAST and not all(stay.card.face.green for stay in lifted)  # swaps move those
        if enough and not any(places.owner(stay.spot, FITS) in (one, other) for stay in stayed):
            return Exchange(began, (one, other))
    return None
