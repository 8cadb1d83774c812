"""A swap whose sides are shown one after the other.

Ana shows her 1 and 3 and takes them away, and two seconds later shows Luis's 4. The greens that have just left are
the handful's `first_go`, and are tried together with it. Had she shown the 4 first while holding a thief, it would be
waiting as a theft, which the swap then replaces.
"""

from collections.abc import Sequence
from dataclasses import replace

from device.table.account.holders import possible_holders
from device.table.mat import proposals
from device.table.mat.making import cards_of
from device.table.mat.meanings import memory_of
from device.table.mat.proposals import Shown
from device.table.mat.state import MatState
from device.table.offer import Offer, Piece
from rules.cards import Card
from rules.moves import Swap

_WITHIN = 6.0  # seconds from one go's leaving to the next one's coming


def greens_shown(table: MatState) -> tuple[Card, ...]:
    """Of a handful that is being taken away and made no offer, after those of the same side that came before it."""
    handful = table.handful
    before = table.taken[0] if handful.stayed else handful.first_go
    greens = [card for card in _not_flips(table, handful.pieces) if card.face.green]
    together = tuple(dict.fromkeys((*before, *greens)))
    return together if handful.stayed or _holders(table, together) else tuple(greens)


def first_go(table: MatState, pieces: tuple[Piece, ...], now: float) -> tuple[Card, ...]:
    """The greens that were shown just before, if these pieces may belong to the same swap."""
    taken, taken_at = table.taken
    first, second = table.handful.first_go or (taken if now - taken_at <= _WITHIN else ()), _not_flips(table, pieces)
    if not (first and second and set(first).isdisjoint(second)):
        return ()
    game, one, other = table.game, _holders(table, first), _holders(table, second)
    same_side = one & other and not waits(table, first)  # it is being shown card by card
    both_sides = (game.turn in one and other - {game.turn}) or (game.turn in other and one - {game.turn})
    return first if same_side or both_sides else ()


def swap(table: MatState, shown: Shown) -> Offer | None:
    first, second = table.handful.first_go, _not_flips(table, shown.cards)
    return (
        proposals.plain_swap(table.stages[-1].readings, Shown((*first, *second), shown.seat))
        if first and second
        else None
    )


def waits(table: MatState, first: tuple[Card, ...]) -> bool:
    """Whether the offer that waits is just this first go, so that it is too soon to make it."""
    return bool(first and table.waiting and first == cards_of(table.waiting.offer))


def without_half(table: MatState, offer: Offer) -> MatState:
    """Drop the offer that waits, if its cards have proved to be the first go of this swap."""
    first = table.handful.first_go
    whole = isinstance(offer.move, Swap) and set(first) < set(cards_of(offer))
    return replace(table, waiting=None) if whole and waits(table, first) else table


def _holders(table: MatState, cards: Sequence[Card]) -> set[int]:
    """The seats that may hold all of these."""
    game, holders = table.game, table.line[-1].holders
    return set(game.seats).intersection(*(possible_holders(holders, game, card) for card in cards))


def _not_flips(table: MatState, pieces: tuple[Piece, ...]) -> list[Card]:
    flips = memory_of(table.reading).counted
    return [piece for piece in pieces if isinstance(piece, Card) and piece not in flips]
