"""The end of a game on an open table, where some cards are never seen and the rows are soon swept up."""

from collections.abc import Sequence

from device.table.comparison.gaps import Gap
from device.table.line import Line, extend, turns
from device.table.open_table.playing import STAYS_AWAY
from device.table.open_table.sharing import flips_due
from device.table.open_table.stays import Circumstances
from rules.cards import VALUES
from rules.moves import End, FixTable
from rules.state import FLIPS

_UNSUSPECTED = 3  # unseen cards that leave a turn's count right: a bonus and two laid with an equal card
_BLIND_TURN = 7  # cards
_TIDYING = 3  # cards astray, at the least
_NEARLY_ALL = 0.8


def may_be_over(line: Line, given: Circumstances) -> bool:
    """Whether the cards that the centre should still hold may all have gone unseen."""
    if not line[-1].holders or line[-1].game.centre <= _UNSUSPECTED:
        return bool(line[-1].holders)
    unseen = sum(abs(flips_due(turn.flips)) for turn in list(turns(line))[1:])
    unseen += FLIPS * sum(isinstance(at.move, FixTable) and at.move.count == "turn" for at in line)
    return line[-1].game.centre <= unseen + _UNSUSPECTED + _BLIND_TURN * (given.blind_until > 0)


def is_tidying(line: Line, found: Sequence[Gap], given: Circumstances) -> bool:
    """Late in the game, cards have gone that no swap or series could take; or nearly all have."""
    game, gone = line[-1].game, [gap for gap in found if gap.astray]
    if len(gone) < _TIDYING or given.now - gone[_TIDYING - 1].since < STAYS_AWAY:
        return False
    rows = {gap.was for gap in gone if gap.missing}
    if len(gone) >= _NEARLY_ALL * sum(len(stack) for seat in game.seats for stack in game.player(seat).row):
        return may_be_over(line, given) or (game.centre < game.deck / 4 and len(rows) > 1 and len(gone) > len(VALUES))
    reds = any(gap.missing and gap.card.face.red for gap in gone)
    no_swap = reds or len(gone) > len(VALUES) or len(rows - {game.turn}) > 1
    return no_swap and may_be_over(line, given) and (not game.centre or len(rows) > 1)


def finished(line: Line) -> Line:
    """Whatever the centre's count says."""
    return extend(line, *[FixTable("centre", 0)] * bool(line[-1].game.centre), End(), assumed=True)


def mash_may_decide(line: Line) -> bool:
    """Whether flips that were never seen could change who wins a tie."""
    game, ended = line[-1].game, list(turns(line))[1:]
    best = game.player(game.winners[0])
    tied = [seat for seat in game.seats if game.player(seat).mega_peas == best.mega_peas]
    for seat in tied if len(tied) > 1 else ():
        unseen = sum(max(0, flips_due(turn.flips)) for turn in ended if turn.seat == seat)
        if unseen and game.winners != (seat,) and game.player(seat).mash + unseen >= best.mash:
            return True
    return False
