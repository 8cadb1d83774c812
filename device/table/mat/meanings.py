"""What each thing that happens on the mat may mean for one reading. `slips` says how likely each meaning is.

A new card that comes when Ana has flipped four may be Luis's first flip, her fifth, the first of three for a bonus
that was never shown, or a card that she will put back. `of` offers all four. Their costs depend on what the
reading remembers: whether her cards still lie there, and how long the pause was.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from device.table.account import turns
from device.table.account.holders import Located, unaccounted
from device.table.account.line import Line, extend, remove, this_turn
from device.table.mat import making, slips
from device.table.mat.evidence import Arrived, Evidence, Left, Made, Passed, Told
from device.table.mat.explain import Meaning, Reading
from device.table.offer import Piece, SeatCard
from rules.cards import Card, Face
from rules.moves import Flip

# Seconds of an idle mat. A child shows the next card within the first; placing and swapping take the second.
_NO_PAUSE, _PAUSE = 1.5, 3.5
_INSTANT = 0.25


class MatMemory(NamedTuple):
    """What a reading remembers of the mat. Each set holds only cards that still lie there."""

    counted: frozenset[Card] = frozenset()  # as flips, when they last came
    turn: frozenset[Card] = frozenset()  # of those, this turn's
    joined: frozenset[Card] = frozenset()  # the last turn's, if this one began beside them
    parted: int = 0  # how many of this turn's were lying when some were taken, since its last flip
    resumed: int = 0  # what `parted` was when the turn went on in this handful
    put_back: Card | None = None  # a new card that is taken for one that will go back to the centre
    unexplained: bool = False  # a card that may have been put back lies here again, and is taken for no flip
    shown: bool = False  # the handful has cards that are no flips
    seat: int = 0  # of the seat card in the handful
    seat_used: bool = False  # it has given this turn to its player
    seat_ignored: bool = False  # it lay beside this turn's flips, and was taken to mean nothing
    passed: bool = False  # ok was pressed since the last flip
    unmade: bool = False  # it leaves out an offer, which only the next offer can justify
    stirred_at: float = -_PAUSE  # when anything last came or left
    flipped_at: float = -_PAUSE


def memory_of(reading: Reading) -> MatMemory:
    return reading.memory if isinstance(reading.memory, MatMemory) else MatMemory()


def of(reading: Reading, evidence: Evidence) -> Iterator[Meaning]:
    memory = memory_of(reading)
    match evidence:
        case Arrived(SeatCard(seat), at):
            yield from _seat_card(reading, memory._replace(stirred_at=at), seat)
        case Arrived(Card() as card, at) if card in reading.line[-1].holders:
            yield from _shown_again(reading, memory, card, at)
        case Arrived(Card() as card, at) if not (memory.unmade and reading.rival_since is not None):
            yield from _flip(reading, memory, card, at)
            yield from _no_flip(reading, memory, card, at)
        case Arrived():  # a rival that has left an offer unmade, for no reason that has shown since, ends here
            pass
        case Left(pieces, at):
            yield _taken(reading, memory, pieces, at)
        case Made(offer, silent):
            made = partial(making.carried_out, reading, offer, assumed=silent)
            yield Meaning(0, lambda: replace(made(), memory=memory._replace(unexplained=False, unmade=False)))
            if silent and not memory.unmade:
                unmade = memory._replace(unmade=True)
                yield Meaning(slips.NOT_MADE, lambda: replace(made(), line=reading.line, memory=unmade))
        case Passed():
            yield _keep(0, reading, memory._replace(passed=True))
        case Told() if not this_turn(reading.line).flips:
            yield _keep(0, reading, MatMemory(memory.counted, stirred_at=memory.stirred_at))
        case _:
            yield _keep(0, reading, memory)


def _keep(cost: float, reading: Reading, memory: MatMemory) -> Meaning:
    return Meaning(cost, partial(Reading, reading.line, reading.cost, memory, reading.rival_since))


def _flip(reading: Reading, memory: MatMemory, card: Card, at: float) -> Iterator[Meaning]:
    """The card belongs to the turn under way, or opens the next."""
    line, game, turn = reading.line, reading.game, this_turn(reading.line)
    pause = min(1, max(0, (at - memory.stirred_at - _NO_PAUSE) / (_PAUSE - _NO_PAUSE)))  # from 0 for none to 1
    beside = bool(memory.turn) and not memory.parted  # the card comes to flips of which none has been taken
    base = slips.SHOWN_FOR_NOTHING * memory.unexplained + slips.BEYOND_CENTRE * (not game.centre)
    base += slips.PUT_BACK_LATER * (memory.put_back is not None)

    def option(cost: float, grow: Callable[[Line, Card], Line], opens: bool = False) -> Meaning:
        def make() -> Reading:
            now = memory._replace(
                counted=memory.counted | {card},
                turn=frozenset([card]) if opens else memory.turn | {card},
                joined=(memory.turn if beside else frozenset()) if opens else memory.joined,
                seat=0 if opens and memory.seat_used else memory.seat,
                parted=0,
                # A turn that resumed after one card is remembered for one flip; after several, for longer.
                resumed=0 if opens else memory.parted or memory.resumed * (memory.resumed > 1),
                unexplained=False,
                shown=memory.shown and not opens,
                passed=False,
                stirred_at=at,
                flipped_at=at,
            )
            return _seated(Reading(grow(line, card), reading.cost, now, reading.rival_since))

        return Meaning(base + cost, make)

    if not turn.flips:
        yield option(0, turns.flipped)
        return

    # The turn goes on: with a bonus that is shown late, a flip that is due, or a card beyond those.
    split = slips.SPLIT if memory.parted > 1 else slips.SINGLE_FIRST * (beside and memory.resumed == 1)
    paused = slips.PAUSE_SINGLY if memory.parted == 1 else slips.PAUSE_IN_TURN
    goes_on = paused * pause + split + slips.OK_PRESSED * memory.passed
    if card.face is Face.BONUS and not game.flips_short and (turns.unseen_bonus(line) or not game.flips_due):
        refund = slips.UNSEEN_BONUS if turns.unseen_bonus(line) else 0
        yield option(goes_on + (slips.LATE_BONUS if beside else slips.FIFTH) - refund, turns.with_late_bonus)
    if game.flips_due or game.flips_short:
        yield option(goes_on, turns.flipped)
    else:
        yield option(goes_on + slips.FIFTH, turns.with_extra)
        apart = slips.UNSEEN_APART * (max(memory.parted, memory.resumed) > 1)
        yield option(goes_on + apart + slips.UNSEEN_BONUS, turns.with_unseen_bonus)

    # The next turn begins.
    opens = slips.NO_PAUSE_BETWEEN * (1 - pause) + slips.LEFT_ON_MAT * beside
    opens += slips.AT_ONCE * (at - memory.flipped_at < _INSTANT)
    opens += slips.AFTER_SPLIT * (beside and memory.resumed > 1)
    opens += making.short_by(game, turn) - slips.OK_PRESSED * memory.passed * bool(game.flips_due)
    yield option(opens, lambda line, card: extend(turns.next_turn(line), Flip(card)), opens=True)


def _no_flip(reading: Reading, memory: MatMemory, card: Card, at: float) -> Iterator[Meaning]:
    """The card goes back to the centre, or was entered by buttons, or was never shown and is now traded."""
    line, game = reading.line, reading.game
    if not memory.put_back and (memory.shown or not game.flips_due or not memory.counted):
        pause = slips.PAUSE_IN_TURN * (at - memory.stirred_at > _PAUSE and not memory.shown and bool(memory.turn))
        yield _keep(slips.PUT_BACK + pause, reading, memory._replace(put_back=card, stirred_at=at))
    for seat in unaccounted(line[-1].holders, game, card.face)[:2]:
        now = seat == game.turn and Card(card.face) in this_turn(line).flips and not memory.parted
        after = memory._replace(stirred_at=at)
        yield Meaning(
            slips.ENTERED_NOW if now else slips.ENTERED_BEFORE,
            partial(_located, reading, after, Located(card, seat)),
        )


def _located(reading: Reading, memory: MatMemory, located: Located) -> Reading:
    return replace(reading, line=extend(reading.line, located), memory=memory)


def _shown_again(reading: Reading, memory: MatMemory, card: Card, at: float) -> Iterator[Meaning]:
    """Offers are not made here. But a card of a turn with one too many may be flipped a second time."""
    doubt = turns.doubtful(reading.line, card)
    # A seat card beside earlier cards is a claim's, and says nothing of flips that happen to lie there.
    # So a reading that used it pays now, and one that ignored it gets its cost back.
    cost = slips.SEAT_IGNORED * (memory.seat_used - memory.seat_ignored) if not doubt else 0
    after = memory._replace(shown=True, seat=0, seat_used=False, seat_ignored=False, unexplained=False, stirred_at=at)
    if not doubt:
        yield _keep(cost, reading, after)
        return
    among_flips = bool(memory.turn) and not memory.parted and bool(reading.game.flips_due)
    yield _keep(
        slips.SHOWN_FOR_NOTHING * among_flips, reading, after._replace(unexplained=not (among_flips or memory.shown))
    )
    if card not in memory.counted and not memory.shown and (without := _without(reading, doubt)):
        yield from (Meaning(cost + slips.FLIPPED_AGAIN, make) for cost, make in _flip(without, memory, card, at))


def _without(reading: Reading, doubt: tuple[int, int]) -> Reading | None:
    line = turns.unless_refused(remove, reading.line, *doubt)
    return replace(reading, line=line) if line else None


def _seat_card(reading: Reading, memory: MatMemory, seat: int) -> Iterator[Meaning]:
    """Beside earlier cards it belongs to an offer. Otherwise it speaks for the flips that lie there, or the next."""
    if memory.shown or seat not in reading.game.seats:
        yield _keep(0, reading, memory)
    elif not memory.turn or memory.parted:  # its flips are still to come
        yield _keep(slips.PUT_BACK_LATER * bool(memory.put_back), reading, memory._replace(seat=seat, seat_used=False))
    else:
        yield Meaning(0, partial(_seated, replace(reading, memory=memory._replace(seat=seat, seat_used=False))))
        yield _keep(slips.SEAT_IGNORED, reading, memory._replace(seat=0, seat_used=False, seat_ignored=True))


def _seated(reading: Reading) -> Reading:
    """Give the turn to the seat whose card lies beside its flips."""
    memory = memory_of(reading)
    if not memory.seat or memory.seat_used:
        return reading
    line, turn, cost = reading.line, this_turn(reading.line), 0.0
    if turn.seat != memory.seat:
        line = turns.given(line, turn, memory.seat, by_peas=True)
        gone = any(card.copy and card not in memory.turn for card in turn.flips)
        cost = slips.OUT_OF_TURN + slips.OTHER_HANDFUL * gone
    return replace(reading, line=line, cost=reading.cost + cost, memory=memory._replace(seat_used=True))


def _taken(reading: Reading, memory: MatMemory, pieces: tuple[Piece, ...], at: float) -> Meaning:
    """Which cards leave together tells whether the reading has cut the turns, and a card put back, rightly."""
    cards = frozenset(piece for piece in pieces if isinstance(piece, Card))
    cost, game, own = 0.0, reading.game, cards & memory.turn
    if memory.put_back in cards:
        first = len(memory.turn) > 1 and not own
        cost += slips.PUT_BACK_FIRST if first else slips.PUT_BACK_LATER * (not memory.shown)
    if own and len(cards & memory.joined) > 1 and game.flips_due + game.flips_short > 1:
        cost += slips.TAKEN_TOGETHER if game.flips_due else slips.LAST_TOGETHER
    cost += slips.SHOWN_FOR_NOTHING * (memory.unexplained and not game.on_turn.thieves and not own)
    after = MatMemory(
        counted=memory.counted - cards,
        turn=memory.turn - cards,
        joined=memory.joined if cards.isdisjoint(memory.joined) else frozenset(),
        parted=memory.parted or (len(memory.turn) if own else 0),
        put_back=None if memory.put_back in cards else memory.put_back,
        seat=0 if memory.seat_used or SeatCard(memory.seat) in pieces else memory.seat,
        passed=memory.passed,
        unmade=memory.unmade,
        stirred_at=max(at, memory.stirred_at),
        flipped_at=memory.flipped_at,
    )
    return _keep(cost, reading, after)
