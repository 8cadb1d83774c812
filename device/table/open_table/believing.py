"""When a new reading of the game is believed, and when it is written into the timeline.

The next card often refutes a reading that surprises. So readings that take moves back must go on doing so for a while
before one is believed. And a line that is believed may stay unwritten while the turn's cards are flipped and laid, if
it brings no move that the players wait to hear. That keeps the screen and the record steady. It is written sooner if
the table is still for four seconds, or if anybody presses a button or sends a command. A flip beeps when it is seen.

For example, Ana holds a 3 up, keeps it in her hand, and turns over a 5. The 3 seems to have been only peeked at. Then
she lays it in her row, and it was a flip after all. The first reading was never written, so nothing is taken back.

A reading that loses a series whose cards have left the rows is never believed. The game is settled up to that series.
"""

import math
from itertools import pairwise

from device.table.account import news
from device.table.account.line import Line, this_turn
from device.table.account.news import News, Played
from device.table.account.timeline import common
from device.table.comparison.gaps import Sight
from device.table.open_table.hindsight import Hindsight
from device.table.open_table.settled import STAYS_AWAY, flips_due
from device.table.open_table.situation import Situation
from device.table.open_table.telling import takes_back
from device.table.open_table.writing import mega_peas, seats_with_new_mega_peas
from rules.cards import Face
from rules.events import GameOver, Series
from rules.moves import BadLuck, FixPlayer, FixStack, FixTable, Flip, Steal, Swap

# Seconds.
SECOND_LOOK = 1.2  # before moves are taken back
_LONG_LOOK = 10.0  # before a mega-pea is taken back, and before a doubtful one is counted

_GATHERED = 2  # cards that must have left a row, for its series to count as being gathered up


def seconds_to_hold(old: Line, new: Line, seen: Hindsight) -> float:
    """For so long the old line must have been in doubt, before the new one is believed instead."""
    back, gain = takes_back(old, new), mega_peas(new) - mega_peas(old)
    if gain > 0 and not seen.settled.line[-1].holders and len(seen.places.seats) < 2:
        return math.inf  # until a second player has cards, a series may be laid out to explain the rules
    if (back and gain < 0) or not _bears_out_mega_peas(seen.situation, old, new):
        return _LONG_LOOK
    return SECOND_LOOK if back else 0


def can_wait(written: Line, new: Line, seen: Hindsight) -> bool:
    """Whether the new line surprises, brings nothing urgent, and may yet be refuted by this turn's cards.

    A series from a blind spell always waits a moment, since a card that seems to have gone may be in a hand.
    """
    if seen.situation.won_unseen and seen.situation.given.now < seen.situation.won_at + STAYS_AWAY:
        return True
    fixes = any(isinstance(at.move, FixTable | FixStack | FixPlayer) for at in new[common(written, new) :])
    if not (fixes or takes_back(written, new)) or any(map(_is_urgent, news.between(written, new))):
        return False
    before, after, situation = written[-1].game, new[-1].game, seen.situation
    if any(before.player(seat).row != after.player(seat).row for seat in after.others):
        # Another player's row is out of date. That waits only until the first card of this turn is laid.
        return after.flips_due > 0 and situation.dealt_at < situation.opened_at
    one_too_many = flips_due(this_turn(new).flips) == -1  # another would show that a bonus went unseen
    return after.flips_due > 0 or seen.busy or (one_too_many and after.centre > 0)


def loses_a_gathered_series(believed: Line, old: Hindsight, new: Hindsight) -> bool:
    """Whether the new reading takes a mega-pea from its winner, although the cards that won it have left the rows.

    Nothing but a series takes them, so such a reading has misread some earlier turn. But once the game may be over
    they may have been tidied up, and in the first round a row may only have turned out to be another player's.
    A series from a blind spell is only a guess, which later cards may better.
    """
    was, now = old.situation.line, new.situation.line
    losers = seats_with_new_mega_peas(now, was) - seats_with_new_mega_peas(believed, was)
    renamed = not new.settled.line[-1].holders and mega_peas(now) >= mega_peas(was)
    if not losers or renamed or new.situation.ending or old.situation.won_unseen:
        return False
    boxed = (card for card, at in was[-1].holders.items() if at.boxed and at.seats[0] in losers and card.face.points)
    won = [new.situation.whereabouts.get(card) for card in boxed if now[-1].holders.get(card) != was[-1].holders[card]]
    return sum(bool(seen and seen.sight is Sight.LIES) for seen in won) < _GATHERED


def _is_urgent(item: News) -> bool:
    move = item.move if isinstance(item, Played) else None
    bonus = isinstance(move, Flip) and move.card.face is Face.BONUS and move.card.copy > 0
    return bonus or isinstance(move, Swap | Steal | BadLuck) or isinstance(item, Series | GameOver)


def _bears_out_mega_peas(situation: Situation, old: Line, new: Line) -> bool:
    """Whether each row that wins one in the new line is being gathered up, or is seen to be full by legal moves."""
    was = old[-1].holders
    boxed = [(card, at.seats[0]) for card, at in new[-1].holders.items() if at.boxed and at != was.get(card)]

    def is_seen(seat: int) -> bool:
        full = situation.row_lies_full(seat) and seat not in _mended_rows(old, new)
        own = (situation.whereabouts.get(card) for card, by in boxed if by == seat and card.face.points)
        return full or sum(bool(last and last.sight is Sight.AWAY) for last in own) >= _GATHERED

    return all(map(is_seen, seats_with_new_mega_peas(old, new)))


def _mended_rows(old: Line, new: Line) -> set[int]:
    """The seats to whose rows the new line brings a card by a correction, which the old one does not have."""
    shared = common(old, new)
    known = [position.move for position in old[shared:]]
    return {
        fix.seat
        for before, position in pairwise(new[shared - 1 :])
        if isinstance(fix := position.move, FixStack) and fix not in known
        if len(fix.stack) > len(before.game.player(fix.seat).row[fix.value - 1])
    }
