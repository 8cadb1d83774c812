"""The end of a game on an open table, where some cards are never seen and the rows are soon swept up."""

from collections.abc import Sequence

from device.table.account.line import Line, extend, turns
from device.table.comparison.gaps import Gap
from device.table.open_table.settled import Circumstances, flips_due
from rules.cards import VALUES
from rules.moves import End, FixTable
from rules.state import FLIPS, Game

_MOST_UNSEEN = 40  # cards
_UNSUSPECTED = 3  # unseen cards that leave a turn's count right: a bonus and two laid with an equal card
_BLIND_TURN = 7  # cards
_NEARLY_ALL, _LOST = 0.8, 0.1  # shares of the rows' cards, and of the deck


def may_be_over(line: Line, given: Circumstances) -> bool:
    """Whether the cards that the centre should still hold may all have gone unseen."""
    if not line[-1].holders or line[-1].game.centre <= _UNSUSPECTED:
        return bool(line[-1].holders)
    if line[-1].game.centre > _MOST_UNSEEN:
        return False
    return line[-1].game.centre <= _unseen(line) + _UNSUSPECTED + _BLIND_TURN * bool(given.blind_ends)


def is_likely_over(line: Line) -> bool:
    """Whether the turns so far have lacked as many flips as the centre should still hold."""
    return line[-1].game.centre <= min(_MOST_UNSEEN, _unseen(line))


def _unseen(line: Line) -> int:
    """A long turn suggests an unseen card as a short one does, and a turn out of order may hide a whole one."""
    unseen = sum(abs(flips_due(turn.flips)) for turn in list(turns(line))[1:])
    return unseen + FLIPS * sum(isinstance(at.move, FixTable) and at.move.count == "turn" for at in line)


def may_lack_the_rest(line: Line) -> bool:
    """Whether the centre should hold so few, besides those that went unseen, that the family may have lost them."""
    game = line[-1].game
    return game.centre <= _MOST_UNSEEN and game.centre - _unseen(line) <= _LOST * game.deck


def looks_tidied(game: Game, astray: Sequence[Gap], ending: bool) -> bool:
    """Late in the game, cards have gone that no swap or series could take; or nearly all have."""
    cards = sum(len(stack) for seat in game.seats for stack in game.player(seat).row)
    if len(astray) >= _NEARLY_ALL * cards and len(astray) > len(VALUES):
        return ending or game.centre < game.deck / 4
    return ending and sum(gap.missing for gap in astray) > len(VALUES)


def finished(line: Line) -> Line:
    """Whatever the centre's count says."""
    if line[-1].game.over:
        return line
    return extend(line, *[FixTable("centre", 0)] * bool(line[-1].game.centre), End(), assumed=True)
