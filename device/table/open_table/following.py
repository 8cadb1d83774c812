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
from device.table.comparison.gaps import NEVER, Gap, Sight, Whereabouts
from device.table.open_table import blind_spells, mending, series, trading, writing
from device.table.open_table.closing_time import may_be_over
from device.table.open_table.moments import Flipped, Moment
from device.table.open_table.settled import AT_REST, PATIENCE, STAYS_AWAY, Circumstances
from device.table.open_table.situation import Situation
from rules.cards import Face

_SWAP_UNDER_WAY = 2  # cards that may have changed rows, with none missing


def after(before: Situation, moment: Moment, given: Circumstances) -> Situation:
    situation = before.copy()
    situation.given, situation.now, situation.ending = given, moment.at, moment.ending
    for sighted in sorted(moment.sighted, key=lambda each: each.beneath):  # a top tells what its card came beneath
        if sighted.sight is Sight.LIES:
            trading.steal_what_is_passed_on(situation, sighted.card, sighted.seat)
        situation.see(sighted)
    for flipped in moment.flipped:
        _flip(situation, flipped)
    situation.count_withheld()
    if moment.at in given.blind_ends:
        _catch_up(situation, before.line, moment.preceding)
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


def _catch_up(situation: Situation, before: Line, preceding: int) -> None:
    """The camera sees again. Unless a swap seems to be under way, all that differs happened while it was blind."""
    now = situation.now
    situation.place_unlaid(before=now)
    situation.lose_those_above_tops()
    fresh = [gap for gap in situation.gaps if gap.sure and not _is_left_by_an_undo(situation, gap)]
    if not any(gap.missing for gap in fresh) and len(fresh) <= _SWAP_UNDER_WAY:
        return
    won = blind_spells.series_makers(spell := _spell(situation, before, preceding))
    for seat in sorted(set(won), key=lambda seat: seat != situation.game.turn):
        mega_peas = before[-1].game.player(seat).mega_peas + won.count(seat)
        while situation.game.player(seat).mega_peas < mega_peas:
            mending.add_unseen_tops(situation, seat, spell.unchanged(seat))
            sweep = series.unseen(seat, situation.game, situation.whereabouts, situation.gaps, now)
            if not trading.cash(situation, sweep):
                break
    trading.close_gaps(situation, played_on=now + 1)
    situation.line = writing.placed(situation.line)
    mending.correct(situation, played_on=now + 1)


def _is_left_by_an_undo(situation: Situation, gap: Gap) -> bool:
    return NEVER < gap.since <= situation.given.undone_at


def _spell(situation: Situation, before: Line, preceding: int) -> blind_spells.Spell:
    """The blind spell that has just ended. For `preceding`, see `Moment`.

    Cards say nothing of it that were missing before it, or that the game has in the box although they lie in a row.
    """
    game, holders, now = before[-1].game, before[-1].holders, situation.now
    found = [
        gap
        for gap in situation.gaps_of(before[-1])
        if (gap.taker or gap.since == now) and not _is_left_by_an_undo(situation, gap)
        if not (gap.new and gap.card in holders and holders[gap.card].boxed)
    ]
    lying = {card: seen for card, seen in situation.whereabouts.items() if seen.sight is Sight.LIES}
    stacks = {card: (seen.seat, card.face.points) for card, seen in lying.items() if card.face.points}
    came = [card for card, seen in lying.items() if seen.laid_at == now and seen.seat in game.seats]
    unswapped = [card for card in came if card.face.red or card.face in (Face.MASH, Face.THIEF)]
    came += [card for card in situation.line[-1].holders if card.face is Face.BONUS and card not in came]  # anywhere
    return blind_spells.Spell(
        game,
        found,
        showing=frozenset(stacks.values()),
        new_tops=frozenset(stacks[card] for card in came if card in stacks),
        new_specials=[card.face for card in came if card not in stacks and card not in holders],
        due={writing.ended(before)[-1].game.turn, preceding, *[game.turn] * bool(game.flips_due)},
        flippers={lying[card].seat for card in unswapped if card not in holders},
        restarted=now in situation.given.restarts,
    )
