"""Find the offer that cards which were flipped earlier make when they lie on the mat.

Nobody says whose each card is, so the holders of the stickers decide. On Ana's turn, her 1 and 3 beside Luis's 4 are a
swap, and his 4 alone is a theft if she holds a thief. Each reading is tried, and the cheapest offer wins. Only if no
plain offer fits is it supposed that a card has changed hands unseen.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, islice, product

from device.table.account import turns
from device.table.account.holders import possible_holders, unaccounted
from device.table.account.line import Line, this_turn
from device.table.mat import claims, making, slips
from device.table.mat.explain import CLEARLY, Reading
from device.table.mat.meanings import memory_of
from device.table.offer import Claim, Offer
from rules.cards import VALUES, Card, Face
from rules.moves import BadLuck, Steal, Swap, points
from rules.refusal import Refused

# How much dearer than the believed reading an offer may be. One card proves little; equal sums prove much.
_MOST_FOR_THEFT = slips.ENTERED_BEFORE + CLEARLY + 0.1
_MOST_FOR_OTHERS = 10.0
_MOST_TRIED = 16  # ways to share out equal cards whose holders are in doubt
_MOST_GUESSED = 7  # cards in a swap that holds only if one had moved
_MOST_FLIPS_GIVEN = 4  # in one swap, of those that still lie on the mat


@dataclass(frozen=True)
class Shown:
    """A handful."""

    cards: tuple[Card, ...]
    seat: int = 0  # of its seat card
    scenery: tuple[Card, ...] = ()  # what else lies on the mat


def offer(readings: Sequence[Reading], shown: Shown, guessing: bool) -> Offer | None:
    """The cheapest over all readings. Only with `guessing` may it suppose that a card has moved unseen."""
    believed = readings[0]
    if aimed := _aimed_pea(believed, shown):
        return aimed
    if shown_off(believed, shown):
        return None
    found = _cheapest(readings, partial(_plain, shown=shown))
    if not found and shown.seat:
        found = _cheapest(readings, partial(_with_the_other_player, shown=shown))
    if not found and shown.seat and (cards := earlier(believed, shown)):
        claim = Offer(shown.seat, Claim(cards), doubts=_winner_in_doubt(believed.line, cards))
        found = _cheapest(readings, lambda _: [claim])
    if not found and guessing and not shown.seat:
        found = _cheapest(readings[:3], partial(_if_moved, shown=shown))
    return found and replace(found, needs_ok=found.needs_ok or bool(found.doubts))


def plain_swap(readings: Sequence[Reading], shown: Shown) -> Offer | None:
    """A swap of just these cards that changes the rows."""
    return _cheapest(readings, lambda reading: filter(_changes_rows, _plain(reading, shown)))


def shown_off(reading: Reading, shown: Shown) -> bool:
    """Whether the cards are most of a series, on its way to the box."""
    holders, values = reading.line[-1].holders, {card.face.points for card in shown.cards} - {0}
    boxed = sum(card in holders and holders[card].boxed for card in shown.cards)  # an equal card may have gone instead
    return not shown.seat and len(shown.cards) == len(values) and boxed > len(VALUES) // 2


def _changes_rows(offer: Offer) -> bool:
    return isinstance(offer.move, Swap) and not _alike(offer.move.give, offer.move.take)


def _aimed_pea(reading: Reading, shown: Shown) -> Offer | None:
    """A pea with its victim's seat card. It may be a flip that stayed when the rest of its turn was taken."""
    game, memory = reading.game, memory_of(reading)
    cards = earlier(reading, shown) or (shown.scenery if memory.parted and not shown.cards else ())
    if shown.seat not in game.others or [card.face for card in cards] != [Face.BAD_LUCK]:
        return None
    held = game.turn in possible_holders(reading.line[-1].holders, game, cards[0])
    return Offer(game.turn, BadLuck(shown.seat), pea=cards[0]) if held else None


def earlier(reading: Reading, shown: Shown) -> tuple[Card, ...]:
    counted = memory_of(reading).counted
    return tuple(card for card in shown.cards if card not in counted)


def own_flips(reading: Reading, cards: Sequence[Card]) -> tuple[Card, ...]:
    """This turn's greens that have lain on the mat since they were flipped."""
    lying, position = memory_of(reading).turn, reading.line[-1]
    return tuple(c for c in cards if c in lying and c.face.green and claims.holder(position, c) == reading.game.turn)


def _winner_in_doubt(line: Line, cards: Sequence[Card]) -> int:
    """The seat whose series these cards were thought to have gone with, or 0."""
    seats = (claims.boxed_by(line[-1], card) for card in cards)
    return next((seat for seat in seats if seat and line[-1].game.player(seat).mega_peas), 0)


def _cheapest(readings: Sequence[Reading], offers_of: Callable[[Reading], Iterable[Offer]]) -> Offer | None:
    """Of equally cheap offers the first is taken. One that would change nothing is none."""
    believed, best, least = readings[0], None, _MOST_FOR_OTHERS
    for reading in readings:
        dearer = reading.cost - believed.cost + CLEARLY * (reading is not believed)
        for offer in offers_of(reading) if dearer < least else ():
            flip = _is_flip(offer, believed)
            if flip and not _may_be_entered(offer, believed):
                continue
            limit = min(least, _MOST_FOR_THEFT) if isinstance(offer.move, Steal | BadLuck) else least
            with suppress(Refused):
                after = making.carried_out(reading, offer) if dearer < limit else reading
                if (cost := dearer + after.cost - reading.cost) < limit:
                    # An offer that changes nothing still beats dearer ones, and then nothing is offered.
                    idle = after.game == believed.game and (reading is not believed or isinstance(offer.move, Claim))
                    best, least = None if idle else replace(offer, needs_ok=offer.needs_ok or flip), cost
    return best


def _is_flip(offer: Offer, believed: Reading) -> bool:
    """Whether all its cards have just been counted as flips. That is not overruled in silence."""
    cards = making.cards_of(offer)
    return bool(cards) and memory_of(believed).counted.issuperset(cards)


def _may_be_entered(offer: Offer, believed: Reading) -> bool:
    """Whether a card of its face was entered by buttons, so that this may be its sticker."""
    return any(unaccounted(believed.line[-1].holders, believed.game, card.face) for card in making.cards_of(offer))


def _plain(reading: Reading, shown: Shown) -> Iterator[Offer]:
    """Offers in which each card is where it may be.

    Whoever laid a seat card acts. Without one it is the player on turn, or else, too late, the player before.
    """
    game, holders, cards = reading.game, reading.line[-1].holders, earlier(reading, shown)
    this, *ended = turns.last_round(reading.line)[:2]
    actors = [shown.seat] if shown.seat else [game.turn, *(turn.seat for turn in ended)]
    greens = tuple(card for card in cards if card.face.points)
    if not greens and not shown.seat and any(card.face is Face.BAD_LUCK for card in cards):
        for seat in actors[:1] if this.flips else actors:
            yield Offer(seat, BadLuck(replace(game, turn=seat).others[0]), needs_ok=True)
    if not greens or not all(card.face.green for card in greens):
        return
    for seats in islice(product(*(possible_holders(holders, game, card) for card in greens)), _MOST_TRIED):
        for late, actor in enumerate(actors):
            if len(others := set(seats) - {actor}) == 1:
                mine = tuple(card for card, seat in zip(greens, seats, strict=True) if seat == actor)
                theirs = tuple(card for card in greens if card not in mine)
                yield from _trades(reading, shown, Swap(others.pop(), mine, theirs), actor, bool(late))


def _trades(reading: Reading, shown: Shown, sides: Swap, actor: int, late: bool) -> Iterator[Offer]:
    """What two players' greens may stand for, the likeliest first. The sums of `sides` need not agree.

    The player on turn may also be giving flips that still lie on the mat: all that are in the handful, or any few.
    """
    game, other, mine, theirs = reading.game, sides.seat, sides.give, sides.take
    on_turn, alone = actor == game.turn, len(mine + theirs) == 1
    flips = own_flips(reading, shown.cards) if on_turn else ()
    spare = flips + own_flips(reading, shown.scenery) if on_turn else ()
    if alone and any(card.face is Face.THIEF for card in memory_of(reading).turn):
        flips = ()  # a thief among the flips says more than their sum
    unbegun = on_turn and game.flips_due and not (this_turn(reading.line).flips or late or shown.seat)
    for give in () if unbegun else dict.fromkeys((mine + flips, mine)):
        if _balanced(give, theirs) and (give == mine or not _alike(give, theirs)):
            yield Offer(actor, Swap(other, give, theirs), needs_ok=late)
    if alone and (game.flips_due or not late):
        yield Offer(actor, Steal(other, theirs[0]), needs_ok=late)
    gives = (mine + some for size in range(1, _MOST_FLIPS_GIVEN + 1) for some in combinations(spare, size))
    for give in sorted((give for give in gives if _balanced(give, theirs)), key=lambda give: _alike(give, theirs)):
        yield Offer(actor, Swap(other, give, theirs), needs_ok=_alike(give, theirs))


def _with_the_other_player(reading: Reading, shown: Shown) -> Iterator[Offer]:
    """The seat card is not that of the player who acts: it is a partner's in a swap, or a victim's beside a thief."""
    thief = any(card.face is Face.THIEF for card in shown.cards)
    wanted: type[Steal | Swap] = Steal if thief else Swap
    for seat in (0,) if thief else reading.game.seats:
        offers = _plain(reading, replace(shown, seat=seat))
        yield from (offer for offer in offers if isinstance(offer.move, wanted) and offer.move.seat == shown.seat)


def _balanced(give: tuple[Card, ...], take: tuple[Card, ...]) -> bool:
    return sum(points(give)) == sum(points(take))


def _if_moved(reading: Reading, shown: Shown) -> list[Offer]:
    """The likeliest swaps that hold only if some cards had gone together from one player to another."""
    game, line, cards = reading.game, reading.line, earlier(reading, shown)
    if not 2 <= len(cards) <= _MOST_GUESSED or not all(card.face.green for card in cards):
        return []
    held = {card: claims.holder(line[-1], card) for card in cards}
    flips = set(this_turn(line).flips)
    if not flips or flips >= set(cards) or sum(points(cards)) % 2:
        return []
    ranked: list[tuple[tuple[int, int], Offer]] = []
    sides = [give for size in range(1, len(cards)) for give in combinations(cards, size)]
    for give, other in product((give for give in sides if 2 * sum(points(give)) == sum(points(cards))), game.others):
        swap = Swap(other, give, tuple(card for card in cards if card not in give))
        seats = dict.fromkeys(give, game.turn) | dict.fromkeys(swap.take, other)
        moved = tuple(card for card in cards if seats[card] != held[card])
        if len({frozenset((held[card], seats[card])) for card in moved}) != 1 or _alike(give, swap.take):
            continue
        if (rank := _far_fetched(line, held, seats, moved)) is not None:
            ranked.append(((rank, len(moved)), Offer(game.turn, swap, moved, doubts=_winner_in_doubt(line, moved))))
    best = [offer for rank, offer in ranked if rank == min(rank for rank, _ in ranked)]
    return [replace(offer, needs_ok=len(best) > 1) for offer in best[:2]]


def _far_fetched(line: Line, held: dict[Card, int], seats: dict[Card, int], moved: tuple[Card, ...]) -> int | None:
    """0 if the cards' move is simply explained, 1 if only as part of a larger swap, None if not at all."""
    seat = seats[moved[0]]
    if not held[moved[0]]:  # it was thought boxed, or was never shown
        return 0 if moved[0] in line[-1].holders or turns.never_shown(line) or line[-1].game.flips_due else None
    came, went = ([card for card in moved if (seats[card] == seat) == here] for here in (True, False))
    kept = [card for card in held if held[card] == seats[card] == seat]
    untold = claims.untold(line, claims.Got(seat, came, kept, went, partly=True))
    if any(isinstance(move, Steal) or tuple(came) in (move.give, move.take) for _, move in untold):
        return 0
    # With only two players' cards it looks like a wrong sum, so then the explanation must be a simple one.
    return 1 if untold and len(set(held.values())) > 2 else None


def _alike(give: tuple[Card, ...], take: tuple[Card, ...]) -> bool:
    """Such a swap changes nothing, so it is not supposed."""
    return sorted(points(give)) == sorted(points(take))
