"""Turn what the camera reports of the mat into evidence, handfuls and offers.

Every card that comes or goes is evidence for `explain`, which counts the flips. The cards that lie together are the
handful, and those of them that were flipped earlier may make an offer, which goes through three states:

1. A 1, a 3 and a 4 are laid. The swap is `shown`, and each further card may change it.
2. They are taken away. It is `waiting`, and `back` can still refuse it.
3. Ten seconds pass, or other cards come. Silence has consented, and it is made.
"""

from dataclasses import replace

from device.table.mat import meanings, proposals, two_goes
from device.table.mat.evidence import Arrived, Evidence, Left, Made
from device.table.mat.explain import explain, revised
from device.table.mat.making import cards_of, carried_out
from device.table.mat.meanings import memory_of
from device.table.mat.objections import objection
from device.table.mat.proposals import Shown
from device.table.mat.state import FIRM, Handful, MatState, Waiting, believe, observe
from device.table.offer import Offer, Piece, SeatCard
from rules.cards import Card, Face
from rules.moves import Steal, Swap
from vision.mat import Mat

# Seconds.
SILENCE = 10.0  # an offer that has left is made after this long
_PATIENCE = 60.0  # one that needs ok is dropped after this long, so that the companion can lead again
_TOGETHER = 0.45  # one sweep of a hand is reported over two or three looks
_MISSED_LATE = 0.3  # a card is reported gone this much later than it is reported there
_STALE = 10.0  # flips that have lain this long are not about to be placed
_RUSH = 2.0
_MOST_IN_A_RUSH = 13  # a turn with three bonuses; more is somebody tidying


def see(table: MatState, mat: Mat, now: float, counting: bool = True) -> MatState:
    """While not `counting`, whatever comes is scenery, which lies on the mat and is no part of the handful.

    The handful changes as soon as a card is missed. As evidence its leaving waits in `leaving` for a moment, so that
    the cards of one sweep of a hand count as taken together.
    """
    before = table
    if table.leaving and now - table.leaving[0][1] >= _TOGETHER:
        table = _report_leaving(table)
    there: tuple[Piece, ...] = (*map(SeatCard, mat.seats), *mat.cards)
    known = table.present | table.mat.covered  # what comes out from under a hand has not arrived
    arrived = [piece for piece in there if piece not in known]
    gone = table.present.difference(there) if mat.steady else frozenset()
    last_seen: dict[Piece, float] = {card: table.last_seen.get(card, now) for card in mat.fading}
    last_seen |= {piece: table.last_seen.get(piece, now) for piece in (*gone, *dict(table.leaving))}
    table = replace(table, mat=mat, present=(table.present - gone).union(there), last_seen=last_seen)
    if not counting:
        return replace(table, handful=Handful(), shown=None, leaving=())
    if gone:
        table = _after_leaving(replace(table, leaving=(*table.leaving, *((piece, now) for piece in gone))), gone, now)
    if table.leaving and (arrived or not table.present):
        table = _report_leaving(table)
    if arrived:
        table = _arrive(table, arrived, now)
    return table if table.handful is before.handful and table.stages is before.stages else review(table)


def wait(table: MatState, now: float) -> MatState:
    if table.leaving and now - table.leaving[0][1] >= _TOGETHER:
        table = review(_report_leaving(table))
    if (handful := table.handful).pieces and not handful.firm and now - handful.since >= FIRM:
        table = replace(table, handful=replace(handful, firm=True))
        table = table if isinstance(table.shown, Offer) else review(table)
    if handful.pieces and not handful.stale and now - handful.since >= _STALE:
        table = replace(table, handful=replace(table.handful, stale=True))
    # While some of its cards lie there again, they may yet become the same offer.
    if (waiting := table.waiting) and table.shown != waiting.offer:
        patience = _PATIENCE if waiting.offer.needs_ok and not waiting.brief else SILENCE
        if now - max(waiting.since, handful.since) >= patience:
            table = review(consent(table, now))
    return table


def review(table: MatState) -> MatState:
    """Work out what the handful amounts to: the offer that waits, a swap in two goes, a new offer, or an objection."""
    pieces, stayed, readings = table.handful.pieces, table.handful.stayed, table.stages[-1].readings
    if table.game.over or not (pieces and any(isinstance(piece, Card) for piece in (*pieces, *table.mat.cards))):
        return replace(table, shown=None) if table.shown else table
    if (waiting := table.waiting) and waiting.pieces and waiting.pieces <= set(pieces):  # the same offer again
        return replace(table, shown=waiting.offer)
    if offer := two_goes.swap(table, _shown(table, pieces)):
        return replace(table, shown=replace(offer, needs_ok=offer.needs_ok or not table.silence_consents))
    if waiting and waiting.pieces and waiting.consented:  # these cards may build on the offer that waits
        readings = explain(table.stages, [Made(waiting.offer, False, waiting.since)], meanings.of)[-1].readings
    for some in dict.fromkeys((pieces, tuple(piece for piece in pieces if piece not in stayed))):
        if offer := proposals.offer(readings, _shown(table, some), guessing=table.handful.firm):
            # What is left of a swap that was being cleared away may look like a theft.
            leftover = len(cards_of(offer)) == 1 and stayed.issuperset(cards_of(offer))
            offer = replace(offer, needs_ok=offer.needs_ok or leftover or not table.silence_consents)
            return replace(table, shown=offer, waiting=waiting if waiting and waiting.pieces else None)
    being_cleared = stayed.issuperset(pieces) and not table.handful.firm
    return replace(table, shown=None if waiting or being_cleared else objection(readings[0], _shown(table, pieces)))


def make(table: MatState, offer: Offer, now: float) -> MatState:
    """`ok` was pressed for this offer. May raise `Refused`."""
    if not (table.waiting and table.waiting.offer.move == offer.move):
        table = close_waiting(two_goes.without_half(table, offer), now)
    if (made := observe(table, Made(offer, False, now))).timeline is table.timeline:
        carried_out(table.reading, offer)  # to raise the reason
    return replace(refuse(made), waiting=None)


def refuse(table: MatState) -> MatState:
    """The offer goes, and its cards are scenery."""
    earlier = table.waiting and isinstance(table.shown, Offer) and table.shown != table.waiting.offer
    waiting = table.waiting if earlier else None
    return replace(table, handful=Handful(), shown=None, waiting=waiting)


def close_waiting(table: MatState, now: float) -> MatState:
    """Play is going on by the buttons. An offer that waits is made first, but not one of the robot's."""
    return consent(table, now) if table.waiting and table.waiting.pieces else replace(table, waiting=None)


def consent(table: MatState, now: float) -> MatState:
    """Make the offer that waits, unless it needs `ok`."""
    waiting, table = table.waiting, replace(table, waiting=None)
    return observe(table, Made(waiting.offer, True, now)) if waiting and waiting.consented else table


def _shown(table: MatState, pieces: tuple[Piece, ...]) -> Shown:
    seats = [piece.seat for piece in pieces if isinstance(piece, SeatCard) and piece.seat in table.game.seats]
    cards = tuple(piece for piece in pieces if isinstance(piece, Card))
    # With a pea on the mat, the victim's seat card counts even if the player's own came later.
    if any(card.face is Face.BAD_LUCK for card in table.mat.cards):
        seats.sort(key=lambda seat: seat != table.game.turn)
    return Shown(cards, seats[-1] if seats else 0, tuple(card for card in table.mat.cards if card not in cards))


def _after_leaving(table: MatState, gone: frozenset[Piece], now: float) -> MatState:
    """If a piece of the offer is gone, that offer waits. Otherwise the handful shrinks."""
    handful, offer = table.handful, table.shown
    if gone.isdisjoint(handful.pieces):
        return table
    if isinstance(offer, Offer) and cards_of(offer) and not gone.isdisjoint(_pieces_of(offer, handful)):
        left_at = max(now - _MISSED_LATE, *(table.last_seen[piece] for piece in gone))
        return _set_aside(table, _with_flips_taken(table, offer, gone | table.mat.fading), left_at, now)
    # The flips that stay are scenery. Other cards may be a swap that is being put right.
    keeps = [piece for piece in handful.pieces if piece not in gone and piece not in memory_of(table.reading).counted]
    stay = tuple(piece for piece in keeps if isinstance(piece, Card) or isinstance(offer, Offer))
    if isinstance(offer, Offer) and cards_of(offer):
        return replace(table, handful=replace(handful, pieces=tuple(dict.fromkeys((*stay, *cards_of(offer))))))
    taken = two_goes.greens_shown(table)
    return replace(table, handful=Handful(stay, frozenset(stay), now), shown=None, taken=(taken, now))


def _with_flips_taken(table: MatState, offer: Offer, gone: frozenset[Piece]) -> Offer:
    """Several of the flips may fit a swap. Those that are taken away with the other side are the ones meant."""
    flips = proposals.own_flips(table.reading, [piece for piece in table.present | gone if isinstance(piece, Card)])
    some_flips = not (gone.isdisjoint(flips) or gone.issuperset(memory_of(table.reading).turn))
    if not (some_flips and isinstance(offer.move, Swap | Steal)):
        return offer
    taken = Shown(tuple(sorted(piece for piece in gone if isinstance(piece, Card))))
    meant = proposals.plain_swap(table.stages[-1].readings[:1], taken)
    same_side = meant and set(cards_of(meant)) - set(flips) == set(cards_of(offer)) - set(flips)
    return replace(meant, needs_ok=offer.needs_ok) if meant and same_side else offer


def _pieces_of(offer: Offer, handful: Handful) -> frozenset[Piece]:
    seats = [piece for piece in handful.pieces if isinstance(piece, SeatCard)]
    thieves = [piece for piece in handful.pieces if seats and isinstance(piece, Card) and piece.face is Face.THIEF]
    return frozenset((*cards_of(offer), *seats, *thieves))


def _set_aside(table: MatState, offer: Offer, left_at: float, now: float) -> MatState:
    """The offer that was shown now waits. Silence will not make it if it lay briefly, or was left over from another."""
    handful, again = table.handful, table.waiting if table.waiting and table.waiting.offer == offer else None
    brief, leftover = left_at - handful.since < FIRM - 0.01, offer.needs_ok and bool(handful.stayed)
    if brief and leftover:
        return replace(table, handful=Handful(), shown=None)
    waiting = Waiting(offer, now, _pieces_of(offer, handful), leftover or (brief and (not again or again.brief)))
    table = table if again else close_waiting(two_goes.without_half(table, offer), now)
    taken = cards_of(offer) if isinstance(offer.move, Swap | Steal) else ()  # they may be one side of a swap after all
    return replace(table, handful=Handful(), shown=None, waiting=waiting, taken=(taken, now))


def _report_leaving(table: MatState) -> MatState:
    """Cards that were last seen before others came had left by then, though a hand hid that."""
    pieces = tuple(piece for piece, _ in table.leaving)
    left = Left(pieces, max(table.last_seen[piece] for piece in pieces))
    stages, kept = table.stages, len(table.stages)
    while kept > 1 and all(
        isinstance(e, Arrived) and e.at >= left.at and e.piece not in pieces for e in stages[kept - 1].evidence
    ):
        kept -= 1
    later = [stage.evidence for stage in stages[kept:]]
    return believe(replace(table, leaving=()), revised(stages, kept, [[left], *later], meanings.of))


def _arrive(table: MatState, arrived: list[Piece], now: float) -> MatState:
    """Pieces join the handful and become evidence. An offer that waits is made first, unless they may be part of it."""
    holders = table.line[-1].holders
    new = [piece for piece in arrived if isinstance(piece, Card) and piece not in holders]
    rush = tuple((card, at) for card, at in table.rush if now - at <= _RUSH) + tuple((card, now) for card in new)
    table = replace(table, rush=rush)
    if new and len(rush) > _MOST_IN_A_RUSH:
        return _without_the_rush(table)
    offer = table.shown
    if new and isinstance(offer, Offer) and cards_of(offer) and table.handful.firm:
        table = _set_aside(table, offer, now, now)  # play goes on around it
    pieces = _beside_flips(table, len(new)) if new else table.handful.pieces
    first_go = () if new else two_goes.first_go(table, (*pieces, *arrived), now)
    waiting = None if two_goes.waits(table, first_go) else table.waiting
    if waiting and (new or (waiting.pieces and not waiting.pieces.issuperset(arrived))):
        table = consent(table, now)
        first_go = () if new else two_goes.first_go(table, (*pieces, *arrived), now)  # its cards have changed hands
    handful = Handful((*pieces, *arrived), table.handful.stayed.intersection(pieces), now, first_go=first_go)
    table = replace(table, handful=handful, taken=((), 0))
    # Of cards laid at once a bonus comes first, so that the flips never seem done while others wait.
    ordered = sorted(arrived, key=lambda piece: (isinstance(piece, Card), getattr(piece, "face", "") != "bonus"))
    return observe(table, *(Arrived(piece, now) for piece in ordered))


def _beside_flips(table: MatState, new: int) -> tuple[Piece, ...]:
    """Earlier cards turn into scenery as flips come. But one new card among greens may be part of their swap."""
    pieces, counted = table.handful.pieces, memory_of(table.reading).counted
    swapping = new == 1 and counted.isdisjoint(pieces[-1:])
    return tuple(
        piece
        for piece in pieces
        if isinstance(piece, SeatCard)
        or piece in counted
        or (swapping and piece.face.green and piece not in table.handful.stayed)
    )


def _without_the_rush(table: MatState) -> MatState:
    """Somebody is tidying, so the evidence is weighed again without the cards that have just come."""
    stages = table.stages

    def meant(evidence: Evidence) -> bool:
        return not (isinstance(evidence, Arrived) and (evidence.piece, evidence.at) in table.rush)

    kept = next((n for n, stage in enumerate(stages) if not all(map(meant, stage.evidence))), len(stages))
    later = [list(filter(meant, stage.evidence)) for stage in stages[kept:]]
    return replace(believe(table, revised(stages, kept, later, meanings.of)), handful=Handful(), shown=None)
