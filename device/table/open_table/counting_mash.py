"""Mash that lay face down is spread out after the last flip, by those who tie. Tell whose each card is.

Most of those cards were seen when they were flipped, so they show whose spread is whose. For example, Ana turns up
three, and the game has the first and the third with her. The second was never seen. It is laid between them, so it is
hers too, and is no flip. Whose arm lays a card counts as well, though a parent may spread out a child's pile.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from device.table.account.line import Line, turns
from device.table.open_table.new_cards import NewCard
from device.table.open_table.places import FITS, Places
from device.table.open_table.settled import Settled, flips_due
from device.table.open_table.shoulders import Shoulders
from device.table.open_table.stays import Stay, apart, by_card
from rules.cards import Face
from rules.state import Game

# Seconds.
_SHOWN = 3.0  # mash that has been flipped goes to its pile sooner
_GLIMPSE = 1.0  # a flip lies in the centre for longer
_OUT_OF_SIGHT = 5.0  # mash that is only carried to its pile shows again sooner
# A known card says less and less of another, for each so many seconds and widths of a code between them.
_SECONDS, _WIDTHS = 2.5, 7.0
# What else speaks for a seat, beside such a card at the same time and spot, which counts for 1.
_HOLDER, _IN_ITS_ROW = 0.8, 3.0  # the second fades with the distance from that row
_OWN_ARM = 1.5
_NO_SHORT_TURN = 0.25  # so much less likely is a new card to be a player's who has never lacked a flip


def spread(line: Line, cards: Sequence[NewCard], settled: Settled, places: Places, now: float) -> dict[Stay, int]:
    """The last stay of each card that has been spread out, with its seat."""
    holders = line[-1].holders
    after = max((new.at for new in cards if new.card.face is not Face.MASH), default=settled.since)
    mash = by_card(stay for stay in settled.stays if stay.card.face is Face.MASH)
    late = (own for own in mash.values() if own[-1].since > after and own[-1].until - own[-1].since >= _SHOWN)
    unpiled = (own for own in late if not settled.places.owner(own[-1].spot, FITS / 2))
    known, new = dict[Stay, int](), list[list[Stay]]()
    for own in unpiled:
        away = any(later.since - stay.until > _OUT_OF_SIGHT for stay, later in pairwise(own))
        if own[0].card in holders and (away or own[0].card in settled.line[-1].holders):
            known[own[-1]] = holders[own[0].card].seats[0]
        else:
            new.append(own)
    begun = min((stay.since for stay in known), default=math.inf) - _SHOWN
    shown = (own[-1] for own in new if own[-1].since > begun or _is_no_flip(own, now))
    stays = (*known, *shown)
    unseen = _unseen(line) if stays else Counter()
    return {stay: _owner(stay, known, line[-1].game, unseen, places, settled.shoulders) for stay in stays}


def spread_by_all_at(game: Game, spread: Mapping[Stay, int]) -> float | None:
    """When the last card was shown, if all who tie have shown some. Nobody does that while the game goes on."""
    tied = _tied(game)
    return max(stay.since for stay in spread) if tied and set(tied) <= set(spread.values()) else None


def _is_no_flip(own: Sequence[Stay], now: float) -> bool:
    *earlier, last = own
    carried = all(glimpse.until - glimpse.since < _GLIMPSE for glimpse in earlier)
    return carried and min(last.until, now) - last.since >= _SHOWN


def may_decide(line: Line) -> bool:
    """Whether flips that were never seen could change who wins a tie."""
    game = line[-1].game
    best, unseen = game.player(game.winners[0]), _unseen(line)
    rivals = (seat for seat in _tied(game) if game.winners != (seat,))
    return any(unseen[seat] and game.player(seat).mash + unseen[seat] >= best.mash for seat in rivals)


def _owner(
    stay: Stay, known: dict[Stay, int], game: Game, unseen: Counter[int], places: Places, shoulders: Shoulders
) -> int:
    def likelihood(seat: int) -> float:
        own = (other for other, holder in known.items() if holder == seat and other is not stay)
        near = sum(
            math.exp(-abs(s.since - stay.since) / _SECONDS - apart(s.sticker, stay.sticker) / _WIDTHS) for s in own
        )
        near += _IN_ITS_ROW * math.exp(-places.rows.misfits(stay.spot).get(seat, math.inf) / FITS)
        if shoulder := stay.sticker.shoulder:
            near += _OWN_ARM * shoulders.likelihood(seat, shoulder, places.seat_cards)
        if stay in known:
            return near + _HOLDER * (known[stay] == seat)
        return near * (1 if unseen[seat] else _NO_SHORT_TURN)

    return max(game.seats, key=likelihood)


def _tied(game: Game) -> list[int]:
    """Empty if one player has the most mega-peas."""
    most = max(game.player(seat).mega_peas for seat in game.seats)
    seats = [seat for seat in game.seats if game.player(seat).mega_peas == most]
    return seats if seats[1:] else []


def _unseen(line: Line) -> Counter[int]:
    """How many flips each seat's turns have lacked."""
    return Counter(turn.seat for turn in list(turns(line))[1:] for _ in range(flips_due(turn.flips)))
