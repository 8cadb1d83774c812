"""Where each sticker is. The game knows only faces, so it has the last word on how many a player holds.

A move that names its stickers just passes them on. One from the buttons does not: if Luis holds g4-01 and g4-02, and
"steal p2 4" is entered for Ana, either may have gone. The top one is taken to be Ana's, and each keeps the other seat
as a second guess, so that whichever she shows next is accepted as hers.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rules.cards import VALUES, Card, Face
from rules.events import Event, Series
from rules.moves import BadLuck, FixPlayer, FixStack, Flip, Move, PlayerCount, Steal, Swap
from rules.state import Game

ELSEWHERE = 0  # instead of a seat: wherever a card of that face has no known sticker
PILES: dict[Face, PlayerCount] = {Face.MASH: "mash", Face.THIEF: "thieves", Face.BAD_LUCK: "bad_luck"}


@dataclass(frozen=True)
class Holder:
    seats: tuple[int, ...]  # likeliest first; several once one of some equal cards has moved unseen
    boxed: bool = False  # by that seat


Holders = Mapping[Card, Holder]  # of every sticker that has been flipped; the one that moved last comes last


@dataclass(frozen=True)
class Located:
    """A sticker turns out to be with this seat. That alone changes no row, so it has no line in a record."""

    card: Card
    seat: int


Change = Move | Located


def held(game: Game, seat: int, face: Face) -> int:
    """Cards of flips under way count too."""
    player = game.player(seat)
    if not face.points:
        return int(getattr(player, PILES[face])) if face in PILES else 0
    return player.row[face.points - 1].count(face[0]) + (game.unplaced.count(face) if seat == game.turn else 0)


def stickers(holders: Holders, seat: int, face: Face) -> list[Card]:
    """From the bottom of their stack to its top."""
    return [
        card for card, holder in holders.items() if card.face is face and holder.seats[0] == seat and not holder.boxed
    ]


def unaccounted(holders: Holders, game: Game, face: Face) -> list[int]:
    """The seats that hold a card of this face whose sticker is not known."""
    counts = ((seat, held(game, seat, face)) for seat in game.seats)
    return [seat for seat, count in counts if count and count > len(stickers(holders, seat, face))]


def possible_holders(holders: Holders, game: Game, card: Card) -> list[int]:
    """Who may have this sticker, likeliest first. If it was thought boxed, an equal card went instead."""
    seats = holders[card].seats if card in holders else ()
    listed = [seat for seat in seats if seat in game.seats and held(game, seat, card.face)]
    if listed and ELSEWHERE not in seats:
        return listed
    return list(dict.fromkeys((*listed, *unaccounted(holders, game, card.face))))


def after(holders: Holders, change: Change, turn: int, game: Game, events: list[Event]) -> Holders:
    """`turn` is the seat that made the change, and `game` what came of it."""
    new = dict(holders)
    match change:
        case Flip(card) if card.copy:
            _put(new, card, Holder((turn,), boxed=card.face is Face.BONUS))
        case Located(card, seat):
            _put(new, card, Holder((seat,)))
        case Steal(seat, card):
            _pass(new, seat, turn, (card,))
            _box(new, game, turn, Face.THIEF)
        case Swap(seat, give, take):
            _pass(new, turn, seat, give)
            _pass(new, seat, turn, take)
        case BadLuck():
            _box(new, game, turn, Face.BAD_LUCK)
    for series in (event for event in events if isinstance(event, Series)):
        for value, stack in zip(VALUES, series.boxed, strict=True):
            for colour in sorted(set(stack)):
                _box(new, game, series.seat, Face(f"{colour}{value}"))
    match change:  # only now, since a card that a correction adds may have gone straight into a series
        case FixStack(seat, value):
            for colour in "gr":
                _lose(new, game, seat, Face(f"{colour}{value}"))
        case FixPlayer(seat):
            for face in PILES:
                _lose(new, game, seat, face)
    return new


def _put(holders: dict[Card, Holder], card: Card, holder: Holder) -> None:
    holders.pop(card, None)
    holders[card] = holder


def _pass(holders: dict[Card, Holder], giver: int, taker: int, cards: tuple[Card, ...]) -> None:
    for card in filter(lambda card: card.copy, cards):
        there = stickers(holders, giver, card.face)
        equal = [other for other in there if other not in cards]
        if card in holders and card not in there and equal:  # the two had been mistaken for each other
            holders[equal[-1]] = holders[card]
        _put(holders, card, Holder((taker,)))
    for face, count in Counter(card.face for card in cards if not card.copy).items():
        equal = [card for card, holder in holders.items() if card.face is face and giver in holder.seats]
        tops = stickers(holders, giver, face)[-count:]
        for other in equal:
            holders[other] = Holder(tuple(dict.fromkeys((*holders[other].seats, taker))), holders[other].boxed)
        for top in tops:
            _put(holders, top, Holder((taker, giver) if len(equal) > count else (taker,)))


def _box(holders: dict[Card, Holder], game: Game, seat: int, face: Face) -> None:
    for card in stickers(holders, seat, face)[held(game, seat, face) :]:
        holders[card] = Holder(holders[card].seats, boxed=True)


def _lose(holders: dict[Card, Holder], game: Game, seat: int, face: Face) -> None:
    """A correction took cards away, without saying which or where to."""
    there, kept = stickers(holders, seat, face), held(game, seat, face)
    if len(there) > kept:
        holders |= dict.fromkeys(there[:kept], Holder((seat, ELSEWHERE)))
        holders |= dict.fromkeys(there[kept:], Holder((ELSEWHERE, seat)))
