"""Share flips out into turns: where each turn ends, and whose it is.

By the book a turn has four flips, and three more for each bonus, and the players take turns. Each departure from the
book has a cost, and so has each card that comes to stay in another place than its player's. The cheapest way to share
the cards out is believed. It is found card by card, keeping the cheapest way to each seat and number of flips due.

For example, three cards land in Ana's place and two in Luis's. By the book the fourth would be Ana's, which costs a
card in the wrong place, and the fifth is Luis's. That a flip of Ana's went unseen costs less once the fourth has stayed.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from device.table.line import Line, this_turn
from device.table.open_table.flips import MIDDLE, Flip
from device.table.open_table.places import FITS, Places, misfit, misfits
from device.table.open_table.stays import BOX, Circumstances, Stay
from rules.cards import Card, Face
from rules.state import BONUS_FLIPS, FLIPS, Game
from vision.layout import Sticker

# Costs. Only their order matters, and the comments give it.
_SHORT = 3.0  # for each flip of a turn that was never seen
_EXTRA = 3.5  # a fifth card; a sixth adds `_SIXTH`, since six are what an unseen bonus leaves
_SIXTH = 1.0
_PEA = 1.5  # a player is passed over while a bad-luck pea is about; under `_EXTRA`
_OUT_OF_TURN = 4.5  # or while none is; above an unseen bonus
_PEEKED = 2.5  # a point card that never came to a row was no flip; under `_SHORT`
_PEEKED_SPECIAL = 3.2  # any other card that went away; they often do
_NEVER_LAID = 1.5  # or it was one, although it went while the turn's other cards lay there
_EAGER = (0, 0.8, 2.8)  # a turn opens while none, one or more of the last one's cards wait to be placed
_ALL_PLACED = (0, 0.3, 2.5)  # a turn goes on after none, one or more have just been placed
_NO_PAUSE = 0.8  # before a turn; it only breaks ties
_NO_FLIP = 6.0  # a card that lies on the table was no flip
_HOPELESS = 7.5  # dearer than the best way by more than two slips
_MOST_WAYS = 8
# Misfits, in widths of a code.
_NOWHERE_NEAR = 5.0
_NO_PLACE_YET = 2.5  # what a seat without a place is taken to have
# Seconds.
_ON_ITS_WAY = 2.5  # a card that was lifted so lately may yet be laid in a row
_PAUSE = 6.0


class Share(NamedTuple):
    seat: int
    flips: tuple[Flip, ...]


class _Way(NamedTuple):
    cost: float
    shares: tuple[Share, ...]  # the first goes on with the line's own turn
    due: int  # below 0 for cards too many
    begun: bool


def shared_out(
    line: Line, flips: Sequence[Flip], places: Places, given: Circumstances, since: float, flips_done: bool
) -> tuple[Share, ...]:
    """The first share belongs to the line's last turn, and is empty if that turn's `flips_done`."""
    game, turn, now = line[-1].game, this_turn(line), given.now
    due = flips_due(turn.flips) if game.flips_due or not game.centre else min(0, flips_due(turn.flips))
    ways = [_Way(0, (Share(game.turn, ()),), due, bool(turn.flips) or not game.flips_due)]
    peas = any(game.player(seat).bad_luck for seat in game.seats)
    clockwise = {seat: sorted(game.seats, key=lambda other: (other < seat, other)) for seat in range(1, 7)}
    for n, flip in enumerate(flips):
        wrong, no_flip = _wrong_place(flip, game, places, given.seat_cards), _no_flip(flip, turn.flips, now)
        (hurried, late), more = _timing(flips[: n + 1], places), BONUS_FLIPS * (flip.card.face is Face.BONUS) - 1
        peeked = _seems_peeked_at(flip, flips[max(0, n - 2) : n + 3], now)
        if peeked:
            wrong, no_flip = {seat: cost + _NEVER_LAID for seat, cost in wrong.items()}, min(no_flip, _PEEKED - 2)
        # In a blind spell any flips may have gone unseen, and the cards that show after it may have been swapped.
        blind = (flips[n - 1].at if n else since) <= given.blind_until < flip.at
        short, late = (_SHORT / 10, late + _NO_PAUSE) if blind else (_SHORT, late)
        if flip.at == given.blind_until:
            wrong, no_flip = {seat: cost / 3 for seat, cost in wrong.items()}, _NO_FLIP
        twice = any(other.card == flip.card for other in flips[:n])
        grown = []
        for way in ways:
            *before, (seat, own) = way.shares
            if twice and any(flip.card == other.card for share in way.shares for other in share.flips):
                grown.append(way)
                continue
            grown.append(way._replace(cost=way.cost + no_flip))
            if way.begun and (before or not flips_done):
                cost = way.cost + wrong[seat] + late + (0 if way.due > 0 else _SIXTH if way.due % 2 else _EXTRA)
                cost += 0 if seat in places else _scattered(flip, own)
                grown.append(_Way(cost, (*before, Share(seat, (*own, flip))), way.due + more, True))
            cost = way.cost + (short * max(0, way.due) + hurried if way.begun else 0)
            if cost <= ways[0].cost + _HOPELESS:
                missing = game if way.begun and len(before) < 2 else None
                for other, passing in _next_players(clockwise[seat + way.begun], missing, peas or blind):
                    shares = (*way.shares, Share(other, (flip,)))
                    grown.append(_Way(cost + passing + wrong[other], shares, FLIPS + more, True))
        grown.sort(key=lambda way: way.cost, reverse=True)
        best = {(way.shares[-1].seat, way.due, way.begun, len(way.shares) > 1): way for way in grown}
        ways = sorted(best.values(), key=lambda way: way.cost)[:_MOST_WAYS]
        ways = [way for way in ways if way.cost <= ways[0].cost + _HOPELESS]
        peas = peas or flip.card.face is Face.BAD_LUCK
    return ways[0].shares


def flips_due(cards: Sequence[Card]) -> int:
    """By the book, after these flips of one turn."""
    return FLIPS + BONUS_FLIPS * sum(card.face is Face.BONUS for card in cards) - len(cards)


def _next_players(clockwise: Sequence[int], game: Game | None, peas: bool) -> Iterator[tuple[int, float]]:
    """Each seat, with the cost of its being the next to play. The `game` says who is to miss a turn."""
    passed = 0.0
    for seat in clockwise:
        misses = bool(game and game.player(seat).turns_to_miss)
        yield seat, passed + _PEA * misses
        passed += 0 if misses else _SHORT if passed else _PEA if peas else _OUT_OF_TURN


def _wrong_place(flip: Flip, game: Game, places: Places, seat_cards: Mapping[int, complex]) -> dict[int, float]:
    """For each seat, the cost of this card being that player's."""
    face, fits = flip.card.face, dict.fromkeys(game.seats, _NOWHERE_NEAR)
    if face in (Face.BONUS, Face.BAD_LUCK):  # one goes to the box, and the other to its victim
        return dict.fromkeys(fits, 0)
    stayed = False
    for stay in flip.stays[:3]:
        found = misfits(places, stay.sticker)
        if found.get(BOX, FITS) >= FITS:
            rested = _rested(flip, stay)
            stayed = stayed or rested
            for seat in fits:
                if seat not in found:  # a card that has moved on may have lain in a place that is not known yet
                    off = _NO_PLACE_YET if rested else _NO_PLACE_YET / 2 if len(flip.stays) > 1 else _NOWHERE_NEAR
                elif rested or found[seat] < FITS:  # where it was turned over says less
                    off = found[seat] + 0.5 * (not rested)
                else:
                    continue
                fits[seat] = min(fits[seat], off)
    on_its_pile = min((off for seat, off in fits.items() if seat in places), default=FITS) < FITS * 0.6
    most, weight = (_NOWHERE_NEAR, 1.0) if stayed or on_its_pile else (_NO_PLACE_YET + 1, 0.8)
    weight *= 1 if face.green else 1.3 if face.red else 0.8
    costs = {seat: weight * (min(off, most) - min(most, *fits.values())) for seat, off in fits.items()}
    for seat in costs.keys() - places.keys() if stayed else ():
        homes = (stay.sticker for stay in flip.stays[:2] if _rested(flip, stay))
        costs[seat] += min(_misnamed(home, seat, game, places, seat_cards) for home in homes)
    return costs


def _misnamed(sticker: Sticker, seat: int, game: Game, places: Places, seat_cards: Mapping[int, complex]) -> float:
    """The cost of this card lying where the seat's place will be: by its seat card, or else clockwise from the others."""
    if seat in seat_cards:
        away = {other: abs(spot - sticker.spot) / sticker.size for other, spot in seat_cards.items()}
        return min(2, max(0, away[seat] - 1.5 * min(away.values()) - 2) / 3)
    if not (known := min(places.keys() - {BOX}, default=0)):
        return 0
    there = sum(other.spot for other in places[known]) / len(places[known])
    seats = (_bearing(sticker.spot) - _bearing(there)) % math.tau / math.tau * len(game.players)
    return min(1, max(0, abs(seats - (seat - known) % len(game.players)) - 0.55) * 2.5)


def _bearing(spot: complex) -> float:
    """Clockwise around the picture's middle, as if the picture were square."""
    return math.atan2((spot - MIDDLE).imag / MIDDLE.imag, (spot - MIDDLE).real / MIDDLE.real)


def _rested(flip: Flip, stay: Stay) -> bool:
    return flip.stayed or stay is not flip.stays[0]


def _scattered(flip: Flip, others: Sequence[Flip]) -> float:
    """While a player has no place yet, the cards of the turn should at least make one row."""
    row = frozenset(stay.sticker for other in others for stay in other.stays[:2] if _rested(other, stay))
    if not row or not _rested(flip, flip.stays[-1]) or not flip.card.face.points:
        return 0
    return min(1.5, max(0, min(misfit(row, stay.sticker) for stay in flip.stays[:2]) - _NO_PLACE_YET))


def _timing(flips: Sequence[Flip], places: Places) -> tuple[float, float]:
    """What it costs that the last of these flips opens a turn, and that it goes on with one.

    Between two turns there is usually a pause, in which the first one's cards are placed.
    """
    *before, flip = flips
    points = [other for other in before[-FLIPS:] if other.card.face.points and other.stays[0].until > before[-1].at]
    placed = sum(any(before[-1].at < stay.since <= flip.at for stay in other.stays[1:2]) for other in points)
    waiting = sum(
        other.stays[0].until > flip.at
        and not other.stayed
        and min(misfits(places, other.stays[0].sticker).values(), default=0) > FITS
        and (len(other.stays) > 1 or len(places.keys() - {BOX}) > 1)
        for other in points
    )
    pause = min(1, (flip.at - before[-1].at) / _PAUSE) if before else 0.5
    return _EAGER[min(waiting, 2)] + _NO_PAUSE * (1 - pause), _ALL_PLACED[min(placed, 2)] * (not waiting)


def _seems_peeked_at(flip: Flip, around: Sequence[Flip], now: float) -> bool:
    """It went before the next was turned over and has not been laid, while those around it lay for longer."""
    first, *later = flip.stays
    following = next((other.at for other in around if other.at > flip.at), None)
    if later or not flip.card.face.points or following is None or not 0 <= following - first.until < _PAUSE:
        return False
    lay = (min(other.stays[0].until, now) - other.at for other in around if other.card.face.points)
    return max(lay) > first.until - first.since + 1


def _no_flip(flip: Flip, entered: Sequence[Card], now: float) -> float:
    """It was peeked at, or lay beneath an equal card, or has been entered by hand."""
    first, *later = flip.stays
    if Card(flip.card.face) in entered:
        return 0
    if flip.uncovered:
        return 1.0
    if now - first.until < _ON_ITS_WAY or (later and flip.card.face.points):
        return _NO_FLIP
    lay = min(1, (first.until - first.since) / _PAUSE) / 5  # of two that went away, the shorter look was the peek
    return (_PEEKED if flip.card.face.points else _PEEKED_SPECIAL + 2 * bool(later)) + lay - flip.again
