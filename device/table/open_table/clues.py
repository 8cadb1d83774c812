"""What each new card says of the turn that it belongs to, as costs for `sharing` to add up.

A cost of 3 is that of a flip that went unseen. A card's misfit with a place, in widths of a code, counts on the same
scale. The sizes were tuned on the simulated families' seeds below 1,000.

For example, a red 2 is turned over in the centre six seconds after Ana's cards were placed, and is then laid in Luis's
row. It costs about 6 that it is Ana's, for the wrong place, and 2.5 more that her turn goes on after such a pause.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from device.table.open_table.flips import MIDDLE, NewCard
from device.table.open_table.places import FITS, Places, misfit, misfits
from device.table.open_table.stays import BOX, Circumstances, Stay
from rules.cards import Card, Face
from rules.state import FLIPS, Game
from vision.layout import Sticker

# That a card was no flip.
_NO_FLIP = 6.0  # it lies on the table, or lay in a row
_UNCOVERED = 0.3  # it showed where an equal card was lifted
_WENT_BACK = 2.5  # a point card that never came to a row; less than an unseen flip
_SPECIAL_WENT = 3.2  # any other card that went away, as they often do
_PEEKED, _NEVER_LAID = 0.5, 1.5  # it went while the turn's other cards lay there: it was no flip; or it was one
# That a turn opens, or goes on.
_EAGER = (0, 0.8, 2.8)  # it opens while none, one or more of the last one's cards wait to be placed
_ALL_PLACED = (0, 0.3, 2.5)  # it goes on after none, one or more cards have just been placed, swapped or boxed
_NO_PAUSE = 0.8  # before it opens; this only breaks ties
# Misfits.
_NOWHERE_NEAR = 5.0
_NO_PLACE_YET = 2.5  # what a seat without a place is taken to have
_ONLY_TURNED = 0.5  # added for the spot where a card was turned over, which says less
_WEIGHTS = {"green": 1.0, "red": 1.3, "other": 0.8}  # a green may have been swapped, and piles lie anywhere
# Seconds.
_ON_ITS_WAY = 2.5  # a card that was lifted so lately may yet be laid in a row
_PAUSE = 6.0


class Clue(NamedTuple):
    """Each is the cost of supposing so."""

    whose: Mapping[int, float]  # by seat
    no_flip: float
    opens: float
    goes_on: float
    after_blindness: bool  # any flips may have gone unseen just before it


def clue(
    flips: Sequence[NewCard],
    n: int,
    game: Game,
    entered: Sequence[Card],
    places: Places,
    given: Circumstances,
    since: float,
) -> Clue:
    """That of `flips[n]`. `entered` are the flips that the turn has already, perhaps typed in."""
    flip = flips[n]
    whose, (opens, goes_on) = _wrong_place(flip, game, places, given.seat_cards), _timing(flips[: n + 1], places)
    in_a_row = any(off < FITS for seat, off in misfits(places, flip.stays[0].sticker).items() if seat != BOX)
    no_flip = 0 if Card(flip.card.face) in entered else _no_flip(flip, in_a_row, given.now)
    if not in_a_row and _seems_peeked_at(flip, flips[max(0, n - 2) : n + 3], given.now):
        whose, no_flip = {seat: cost + _NEVER_LAID for seat, cost in whose.items()}, min(no_flip, _PEEKED)
    if flip.at == given.blind_until and in_a_row:  # it may have been swapped since it was flipped
        whose, no_flip = {seat: cost / 3 for seat, cost in whose.items()}, _NO_FLIP
    # Cards in rows that show as a blind spell ends were flipped during it, and those in the centre after it.
    later = flip.at > given.blind_until or (flip.at == given.blind_until and not in_a_row)
    blind = later and (flips[n - 1].at if n else since) <= given.blind_until
    return Clue(whose, no_flip, opens, goes_on + _NO_PAUSE * blind, blind)


def scattered(flip: NewCard, others: Sequence[NewCard]) -> float:
    """While a player has no place yet, the cards of the turn should at least lie together."""
    row = frozenset(
        stay.sticker for other in others if _has_a_place(other) for stay in other.stays[:2] if _rested(other, stay)
    )
    if not row or not _rested(flip, flip.stays[-1]) or not _has_a_place(flip):
        return 0
    off = min(misfit(row, stay.sticker) for stay in flip.stays[:2]) - _NO_PLACE_YET
    return max(0, min(off, _NO_PLACE_YET + 1 if len(row) > 1 else 1))


def _wrong_place(flip: NewCard, game: Game, places: Places, seat_cards: Mapping[int, complex]) -> dict[int, float]:
    """For each seat, by how much worse the card's stays fit that place than the best."""
    face, off = flip.card.face, dict.fromkeys(game.seats, _NOWHERE_NEAR)
    homes = []
    for stay in flip.stays[:3] if _has_a_place(flip) else ():
        found, rested = misfits(places, stay.sticker), _rested(flip, stay)
        if found.get(BOX, FITS) < FITS:
            continue
        homes += [stay.sticker] * rested
        for seat in off:
            if seat in found and (rested or found[seat] < FITS):
                off[seat] = min(off[seat], found[seat] + _ONLY_TURNED * (not rested))
            elif seat not in found and (rested or len(flip.stays) > 1):  # it may have lain in that unknown place
                off[seat] = min(off[seat], _NO_PLACE_YET if rested else _NO_PLACE_YET / 2)
    on_its_pile = any(off[seat] < FITS / 2 + _ONLY_TURNED / 2 for seat in off.keys() & places.keys())
    most = _NOWHERE_NEAR if homes or on_its_pile else _NO_PLACE_YET + _ONLY_TURNED
    weight = _WEIGHTS["green" if face.green else "red" if face.red else "other"]
    costs = {seat: weight * (min(off[seat], most) - min(most, *off.values())) for seat in off}
    for seat in costs.keys() - places.keys() if homes else ():
        costs[seat] += min(_misnamed(home, seat, game, places, seat_cards) for home in homes[:2])
    return costs


def _misnamed(sticker: Sticker, seat: int, game: Game, places: Places, seat_cards: Mapping[int, complex]) -> float:
    """A place is expected by its seat card, or else clockwise from the others. Only a gross miss costs anything."""
    if seat in seat_cards:
        away = {other: abs(spot - sticker.spot) / sticker.size for other, spot in seat_cards.items()}
        return min(2, max(0, away[seat] - 1.5 * min(away.values()) - 2) / 3)
    if not (known := min(places.keys() - {BOX}, default=0)):
        return 0
    there = places[known]
    middle = complex(math.fsum(s.spot.real for s in there), math.fsum(s.spot.imag for s in there)) / len(there)
    seats_on = (_bearing(sticker.spot) - _bearing(middle)) % math.tau / math.tau * len(game.players)
    return min(1, max(0, abs(seats_on - (seat - known) % len(game.players)) - 0.55) * 2.5)


def _bearing(spot: complex) -> float:
    """Clockwise around the picture's middle, as if the picture were square."""
    return math.atan2((spot - MIDDLE).imag / MIDDLE.imag, (spot - MIDDLE).real / MIDDLE.real)


def _timing(flips: Sequence[NewCard], places: Places) -> tuple[float, float]:
    """That the last of these opens a turn, and that it goes on with one. Between turns, cards are placed."""
    *before, flip = flips
    waiting = sum(
        other.stays[0].until > flip.at
        and not other.stayed
        and min(misfits(places, other.stays[0].sticker).values(), default=0) > FITS
        and (len(other.stays) > 1 or len(places.keys() - {BOX}) > 1)
        for other in before[-FLIPS:]
        if other.card.face.points
    )
    pause = min(1, (flip.at - before[-1].at) / _PAUSE) if before else 0.5
    return _EAGER[min(waiting, 2)] + _NO_PAUSE * (1 - pause), _ALL_PLACED[min(flip.moved_before, 2)] * (not waiting)


def _seems_peeked_at(flip: NewCard, around: Sequence[NewCard], now: float) -> bool:
    """It went before the next was turned over and has not been laid, while those around it lay for longer."""
    first, *later = flip.stays
    following = next((other for other in around if other.at > flip.at), None)
    if later or not (flip.card.face.points and following) or not 0 <= following.at - first.until < _PAUSE:
        return False
    lay = (min(other.stays[0].until, now) - other.at for other in around if other.card.face.points)
    return max(lay) > first.until - first.since + 1 and following.moved_before < FLIPS


def _no_flip(flip: NewCard, in_a_row: bool, now: float) -> float:
    first, *later = flip.stays
    if flip.uncovered:
        return _UNCOVERED
    if now - first.until < _ON_ITS_WAY or (flip.card.face.points and (later or in_a_row)):
        return _NO_FLIP
    lay = min(1, (first.until - first.since) / _PAUSE) / 5  # of two that went away, the shorter look was the peek
    return (_WENT_BACK if flip.card.face.points else _SPECIAL_WENT + 2 * bool(later)) + lay - flip.again


def _has_a_place(flip: NewCard) -> bool:
    """A bonus goes to the box, and a pea to its victim."""
    return flip.card.face not in (Face.BONUS, Face.BAD_LUCK)


def _rested(flip: NewCard, stay: Stay) -> bool:
    return flip.stayed or stay is not flip.stays[0]
