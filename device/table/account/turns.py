"""Turns that did not go by the book, written as ordinary moves.

The rules know only turns of four flips, so any other turn needs a correction at the right point. Cards are placed
with a turn's last flip. A fifth card must therefore be allowed for before the fourth is flipped:

    flip a b c, fix flips_due 2, flip d e      a card too many
    flip a b c, flip bonus, flip d e           a bonus that was never shown
    flip a b c, fix flips_due 0, end           a short turn

Each function takes a line and returns another, or raises `Refused`. Those corrections are marked as assumed, which is
how they are found again when a later card shows better.
"""

from collections.abc import Callable, Container
from contextlib import suppress
from itertools import islice, pairwise
from typing import ParamSpec

from device.table.account.line import Line, Position, Turn, extend, insert, remove, replay, this_turn, turns
from rules.cards import Card, Face
from rules.moves import BadLuck, End, FixTable, Flip
from rules.refusal import Reason, Refused
from rules.state import FLIPS

UNSEEN_BONUS = Flip(Card(Face.BONUS))
_P = ParamSpec("_P")


def flipped(line: Line, card: Card) -> Line:
    """The turn's next flip, even if the centre seemed used up."""
    if not (game := line[-1].game).flips_due and game.flips_short:
        return _flipped_beyond_centre(line, card)
    return extend(line, Flip(card))


def flips_closed(line: Line) -> Line:
    """The turn was short. Its cards were placed after the last flip, so before any theft that followed."""
    if not line[-1].game.flips_due:
        return line
    return insert(line, _last_flip(line) + 1, FixTable("flips_due", 0), assumed=True)


def next_turn(line: Line) -> Line:
    line = flips_closed(line)
    if not line[-1].game.centre:
        line = extend(line, FixTable("centre", 1), assumed=True)
    return extend(line, End())


def with_extra(line: Line, card: Card) -> Line:
    """A card too many. It is placed with the others, so the turn grows before its last flip."""
    return _flipped_after(line, FixTable("flips_due", 2), card)


def with_unseen_bonus(line: Line, card: Card) -> Line:
    return _flipped_after(line, UNSEEN_BONUS, card)


def with_late_bonus(line: Line, bonus: Card) -> Line:
    """In the place of one that was taken to be unseen, or else before the last flip."""
    at = unseen_bonus(line)
    if at is None:
        return insert(line, _last_flip(line), Flip(bonus))
    return replay(extend(line[:at], Flip(bonus)), line[at + 1 :])


def unseen_bonus(line: Line) -> int | None:
    return next((at for at in range(this_turn(line).start, len(line)) if _is_unseen_bonus(line[at])), None)


def doubtful(line: Line, card: Card) -> tuple[int, int] | None:
    """If this card is of a turn with one too many: where it was flipped, and where the turn grew."""
    for at in range(len(line) - 1, 0, -1):
        if line[at].assumed and _is_extra(line[at]):
            turn = next(turn for turn in turns(line) if turn.start <= at)
            if card in turn.flips:
                return next(n for n in range(turn.start, turn.stop) if line[n].move == Flip(card)), at
    return None


def never_shown(line: Line) -> int:
    """How many flips short turns have lacked. Each may be a card that left the centre unseen."""
    return sum(
        before.game.flips_due for before, position in pairwise(line) if position.move == FixTable("flips_due", 0)
    )


def given(line: Line, turn: Turn, seat: int, by_peas: bool, unplayed: Container[int] = ()) -> Line:
    """The turn was this seat's, and play went on from there.

    Those who were passed over may have been dealt peas, though not by a seat whose peas are seen to be `unplayed`.
    """
    if turn.seat == seat:
        return line
    before = line[: turn.start]
    while isinstance(last := before[-1].move, FixTable) and last.count == "turn":
        before = before[:-1]
    if isinstance(before[-1].move, End):
        before = before[:-1]
        while before[-1].assumed and isinstance(before[-1].move, BadLuck):
            before = before[:-1]
        before = (by_peas and _reached_by_peas(before, seat, unplayed)) or extend(before, End())
    if before[-1].game.turn != seat or before[-1].game.flips_due < line[turn.start - 1].game.flips_due:
        before = extend(before, FixTable("turn", seat), assumed=by_peas)
    if before[-1].game.flips_due != (due := line[turn.start - 1].game.flips_due):
        before = extend(before, FixTable("flips_due", due))
    return replay(before, line[turn.start :])


def last_round(line: Line) -> list[Turn]:
    """The latest first."""
    return list(islice(turns(line), len(line[-1].game.players) + 1))


def _reached_by_peas(line: Line, seat: int, unplayed: Container[int]) -> Line | None:
    with suppress(Refused):
        while (skipped := (begun := extend(line, End()))[-1].game.turn) != seat:
            others = (turn for turn in last_round(line) if turn.seat != skipped and turn.seat not in unplayed)
            turn = next((turn for turn in others if line[-1].game.player(turn.seat).bad_luck), None)
            if not turn:
                return None
            line = insert(line, turn.stop, BadLuck(skipped), assumed=True)
        return begun
    return None


def _last_flip(line: Line) -> int:
    for at in range(len(line) - 1, this_turn(line).start - 1, -1):
        if isinstance(line[at].move, Flip):
            return at
    raise Refused(Reason.FLIPS_DUE, line[-1].game.turn, FLIPS)


def _flipped_after(line: Line, growth: FixTable | Flip, card: Card) -> Line:
    at = _last_flip(line)
    if line[at].game.flips_due:  # the turn had been closed short
        return extend(remove(line, at + 1), Flip(card))
    return replay(extend(insert(line[: at + 1], at, growth, assumed=True), Flip(card)), line[at + 1 :])


def _flipped_beyond_centre(line: Line, card: Card) -> Line:
    at = _last_flip(line)
    game = line[at - 1].game
    due = game.flips_due + game.flips_short
    # A turn cannot be owed more than the centre holds, but it remembers what it is owed when the centre shrinks.
    grown = FixTable("centre", max(2, due)), FixTable("flips_due", due), FixTable("centre", 2)
    before = extend(line[:at], *grown, assumed=True)
    return extend(replay(before, line[at:]), Flip(card))


def _is_extra(position: Position) -> bool:
    return position.assumed and position.move == FixTable("flips_due", 2)


def _is_unseen_bonus(position: Position) -> bool:
    return position.assumed and position.move == UNSEEN_BONUS


def unless_refused(change: Callable[_P, Line], *arguments: _P.args, **options: _P.kwargs) -> Line | None:
    with suppress(Refused):
        return change(*arguments, **options)
    return None
