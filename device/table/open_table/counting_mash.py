"""Mash that lay face down is spread out after the last flip, by those who tie. Tell whose each card is.

Most of those cards were seen when they were flipped, and a pile is spread out in one go. For example, Ana turns up
three, and the game has the first and the third with her. The second was never seen. It is laid between them, so it is
hers too, and is no flip. Where a card lies and whose arm lays it count as well, though a parent may spread out a
child's pile, and a large one reaches into the centre.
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
from device.table.open_table.stays import Stay, by_card
from rules.cards import Face
from rules.state import Game

# Seconds.
_SHOWN = 3.0  # mash that has been flipped goes to its pile sooner
_GLIMPSE = 1.0  # a flip lies in the centre for longer
_OUT_OF_SIGHT = 5.0  # mash that is only carried to its pile shows again sooner
_ONE_HAND = 1.0  # from card to card; ones that follow sooner may come from two piles
# Costs of supposing that a card is a seat's, on the scale of `clues`.
_OTHER_HOLDER = 3.0  # the game has it with another
_NO_SHORT_TURN = 1.0  # it is new, and that seat has never lacked a flip
_NOT_TIED = 1.5
_NEXT_PILE = 1.5  # the card before was another's
_ARM, _MISFIT = 0.6, 0.5  # the weights of its shoulder, and of its distance from that seat's row
_FAR = 6.0  # widths of a code; beyond it, a distance says no more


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
    stays = sorted((*known, *shown), key=lambda stay: stay.since)
    return _owners(stays, known, line, places, settled.shoulders) if stays else {}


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


def _owners(
    stays: Sequence[Stay], holders: Mapping[Stay, int], line: Line, places: Places, shoulders: Shoulders
) -> dict[Stay, int]:
    """The cheapest way to share them out, found card by card in the order in which they were laid."""
    game, unseen = line[-1].game, _unseen(line)
    tied = _tied(game)

    def cost(stay: Stay, seat: int) -> float:
        unexpected = _OTHER_HOLDER * (holders[stay] != seat) if stay in holders else _NO_SHORT_TURN * (not unseen[seat])
        misfit = min(_FAR, places.rows.misfits(stay.spot).get(seat, _FAR))
        arm = shoulders.cost(seat, stay.sticker.shoulder, places.seat_cards)
        return unexpected + _NOT_TIED * (seat not in tied) + _MISFIT * misfit + _ARM * arm

    ways = {seat: (cost(stays[0], seat), [seat]) for seat in game.seats}  # the cheapest that ends with each seat
    for before, stay in pairwise(stays):
        least, cheapest = min(ways.values())
        after_another = least + _NEXT_PILE * min(1, (stay.since - before.since) / _ONE_HAND) ** 2, cheapest
        for seat in game.seats:
            so_far, owners = min(ways[seat], after_another)
            ways[seat] = so_far + cost(stay, seat), [*owners, seat]
    return dict(zip(stays, min(ways.values())[1], strict=True))


def _tied(game: Game) -> list[int]:
    """Empty if one player has the most mega-peas."""
    most = max(game.player(seat).mega_peas for seat in game.seats)
    seats = [seat for seat in game.seats if game.player(seat).mega_peas == most]
    return seats if seats[1:] else []


def _unseen(line: Line) -> Counter[int]:
    """How many flips each seat's turns have lacked."""
    return Counter(turn.seat for turn in list(turns(line))[1:] for _ in range(flips_due(turn.flips)))
