"""Follow a game moment by moment: make its flips, and between them whatever closes the gaps that open.

A gap is a card that the game and the table have with different players. At each moment `trading` makes the legal moves
that close gaps. The longer a gap lasts the more may be supposed, and once play has gone on, `mending` corrects what is
left. Play has gone on when another card has been flipped. It has for all gaps that opened before the time `played_on`,
so `NEVER` means for none, and `now + 1` for all.

For example, Ana holds a thief in her hand, and Luis's 3 moves to her row. Nothing is made of that, since a 1 and a 2
may yet go the other way. When Luis flips his first card it was a theft; had she held no thief, it is a correction.
"""

from functools import reduce

from device.table.account.line import Line
from device.table.comparison import corrections
from device.table.comparison.gaps import NEVER, Sight, Whereabouts
from device.table.open_table import catching_up, mending, trading, writing
from device.table.open_table.closing_time import may_be_over
from device.table.open_table.moments import Flipped, Moment
from device.table.open_table.settled import AT_REST, PATIENCE, STAYS_AWAY, Circumstances
from device.table.open_table.situation import Situation


def after(before: Situation, moment: Moment, given: Circumstances) -> Situation:
    situation = before.copy()
    situation.given, situation.now, situation.ending = given, moment.at, moment.ending
    for sighted in sorted(moment.sighted, key=lambda each: each.beneath):  # a top tells what its card came beneath
        if sighted.sight is Sight.LIES:
            trading.steal_what_is_passed_on(situation, sighted.card, sighted.seat)
        situation.see(sighted)
    if was_blind := moment.at in given.blind_ends:
        catching_up.count_series(situation, moment)
    for flipped in moment.flipped:
        _flip(situation, flipped)
    situation.count_withheld()
    if was_blind:
        catching_up.close_all_gaps(situation)
    _compare(situation)
    return situation


def with_turn_over(before: Situation, now: float, last: bool = False) -> Line:
    """The turn is over although no other has begun. If the players may be tidying up, that is not followed.

    Nor is a half-made swap, unless this turn is the `last` or the centre is empty: a child may press ok too soon.
    """
    situation, played_on = before.copy(), now + 1
    situation.now = now
    if situation.series_may_lie_there:
        situation.won_at = played_on
    tidying = sum(gap.missing for gap in situation.gaps) > 1 and may_be_over(before.line, before.given)
    too_soon = situation.game.centre and not last
    trading.close_gaps(situation, now - STAYS_AWAY if too_soon else played_on)
    situation.line = writing.placed(situation.line)
    if not tidying:
        due = now - PATIENCE if too_soon else played_on
        situation.place_unlaid(before=due)
        situation.believe_tops(before=due)
        mending.correct(situation, due)
        _put_in_order(situation)
    return situation.line


def with_counted_flips(situation: Situation) -> Line:
    """A flip that the players have heard counted is not withheld again, although its row has been gathered up."""
    counted = (card for card in situation.withheld if situation.given.counted.get(card) == situation.game.turn)
    return reduce(writing.flipped, counted, situation.line)


def _flip(situation: Situation, flipped: Flipped) -> None:
    """First settle the gaps that were open before it, since play has gone on. A correction waits for a second flip."""
    (card, seat, opens), now = flipped, situation.now
    trading.close_gaps(situation, played_on=now - AT_REST)
    if opens:
        mending.tell_equal_cards_apart(situation)
        situation.forget(before=situation.opened_at)
        situation.line = writing.opened(with_counted_flips(situation), seat, situation.seats_with_unplayed_peas)
        situation.withheld, situation.opened_at = (), now
        trading.close_gaps(situation, played_on=now - AT_REST / 2)
    else:
        situation.place_unlaid(before=situation.opened_at)
        situation.believe_tops(before=situation.opened_at)
    mending.correct(situation, played_on=min(situation.flipped_at, now - AT_REST))
    situation.flipped_at, seen = now, situation.whereabouts.get(card)
    if seen and seen.sight is Sight.LIES:  # it was laid from the hand
        situation.dealt_at = now if card.face.points else situation.dealt_at
    elif card.copy:  # a bonus that was never seen has no sticker
        situation.locate(card, Whereabouts(seat, Sight.COMING, now))
    mending.take_back_peeked_mash(situation, card)
    if writing.completes_row(situation.game, card):
        situation.withheld += (card,)
    else:
        situation.line = writing.flipped(situation.line, card)


def _compare(situation: Situation) -> None:
    played_on = situation.flipped_at if situation.now - situation.flipped_at >= STAYS_AWAY else NEVER
    situation.offered = None
    trading.play_peas(situation)
    trading.close_gaps(situation, played_on)
    if any(gap.sure for gap in situation.gaps):
        trading.try_next_players_theft(situation)
        mending.add_uncovered(situation)
    mending.correct(situation, played_on)
    _put_in_order(situation)


def _put_in_order(situation: Situation) -> None:
    by_hand = situation.given.corrected_at
    situation.line = corrections.in_order(situation.line, situation.whereabouts, situation.gaps, by_hand)
