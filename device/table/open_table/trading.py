"""Make the legal moves that the table shows: swaps and thefts, which are trades, and series and bad-luck peas.

`closings` says which trades would close some gaps. This module adds what only a watched table knows: in which turn a
trade began, whether a thief has left its place, and whether a row has been gathered up.

For example, Ana's 4 goes to Luis, and he flips his first card before his 1 and 3 have come to her. The first gap is
older than his turn, so the swap is written into hers. `played_on` is a time: play has gone on since all earlier gaps.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from device.table.account.holders import Holder, Located, stickers
from device.table.account.line import Line, Position, Turn, extend, replay, this_turn, turns
from device.table.comparison import corrections
from device.table.comparison.closings import Compare, Licence, closed
from device.table.comparison.gaps import NEVER, NOWHERE, Gap, Sight
from device.table.open_table import house_rule, series, writing
from device.table.open_table.closing_time import looks_tidied
from device.table.open_table.settled import AT_REST, PATIENCE, STAYS_AWAY
from device.table.open_table.situation import Situation
from rules.cards import Card, Face
from rules.moves import BadLuck, Swap
from rules.refusal import Refused


def close_gaps(situation: Situation, played_on: float) -> None:
    """By trades and series. If cards are left astray that neither could take, the players may be tidying up."""
    house_rule.learn(situation, played_on)
    if not any(gap.astray for gap in situation.gaps):
        situation.before_tidying = None
        return
    now, ending, undone_at = situation.now, situation.ending, situation.given.undone_at
    _trade(situation, situation.gaps_of, Licence(played_on, now - AT_REST, undone_at, tidying=ending))
    sweeps = series.sweeps(situation.game, situation.whereabouts, situation.gaps, now, played_on, ending)
    for sweep in sweeps if now not in situation.given.blind_ends else ():  # those are for `catching_up`
        going_back = played_on <= sweep.at < undone_at + PATIENCE  # the cards of a move that was undone
        if situation.before_tidying or going_back or _gathers_an_old_series(situation, sweep):
            sweep = sweep._replace(certain=False)
        if (sweep.at > undone_at or sweep.at < played_on) and cash(situation, sweep):
            close_gaps(situation, played_on)
            return
    recent = [gap for gap in situation.gaps if gap.astray and gap.since >= situation.dealt_at]
    if not looks_tidied(situation.game, recent, ending):
        situation.before_tidying = None
    elif not situation.before_tidying:
        situation.before_tidying, situation.tidying_at = situation.line, now
        situation.tidying_from = min((_lifted_at(situation, gap) for gap in recent if gap.missing), default=now)


def cash(situation: Situation, sweep: series.Sweep) -> bool:
    """Bring the game to the table as it was before this row's tops left. False if that makes no series.

    It tries the withheld flips, then legal trades, and only for a certain sweep corrections and unseen cards.
    """
    trial = replace(situation, whereabouts=situation.whereabouts | sweep.before)

    def compare(position: Position) -> list[Gap]:
        return [gap for gap in trial.gaps_of(position) if gap.since <= sweep.at]

    def won() -> bool:
        return trial.game.player(sweep.seat).mega_peas > situation.game.player(sweep.seat).mega_peas

    if situation.flips_lie_in_centre:  # so a thief was played between two of them
        _trade(trial, compare, Licence(played_on=sweep.at + 1))
    if sweep.seat == situation.game.turn and not won():
        trial.count_withheld(regardless=True)
        trial.line = writing.placed(trial.line)
    if not won():
        _trade(trial, compare, Licence(played_on=sweep.at + 1))
    if sweep.certain and not won():
        trial.line = corrections.corrected(trial.line, _to_correct(trial, compare(trial.line[-1]), sweep.seat))
        trial.line = trial.line if won() else corrections.cashed(trial.line, sweep.seat)
    if not won() or (not sweep.certain and any(gap.astray for gap in trial.gaps)):
        return False
    for card, seen in situation.whereabouts.items():  # flips that went to the box without being laid
        if seen.sight is Sight.COMING and (holder := trial.line[-1].holders.get(card)) and holder.boxed:
            situation.lose(card)
    situation.line, situation.withheld = trial.line, trial.withheld
    return True


def _to_correct(situation: Situation, found: list[Gap], seat: int) -> list[Gap]:
    """The gaps to correct for this seat's series. No other row must seem full by the cards that it gains from them."""
    own = [gap for gap in found if gap.taker and seat in (gap.giver, gap.taker)]
    filled = writing.seats_with_new_mega_peas(situation.line, corrections.corrected(situation.line, own))
    return [gap for gap in own if gap.taker == seat or gap.taker not in filled]


def _gathers_an_old_series(situation: Situation, sweep: series.Sweep) -> bool:
    """One that was overlooked is cashed at last, together with cards that have been laid on it since.

    Or one was only half gathered up when a blind spell ended, and has been counted with cards that nobody saw.
    """
    if situation.won_unseen and sweep.at < situation.won_at + PATIENCE:
        return True
    gone = ((card, seen) for card, seen in situation.of_series.items() if seen.sight is not Sight.LIES)
    gathered = {card.face.points for card, seen in gone if abs(seen.since - sweep.at) < STAYS_AWAY}
    return len(gathered) >= corrections.MOST_OF_A_SERIES and situation.won_at + PATIENCE < sweep.at


def try_next_players_theft(situation: Situation) -> None:
    """It may come before that player's first flip."""
    game, undone_at = situation.game, situation.given.undone_at
    takers = {gap.taker for gap in situation.gaps if gap.moved}
    if game.centre and not game.flips_due and takers - {game.turn}:
        begun = writing.ended(situation.line)
        begun, left_at = _with_thief_on_top(situation, begun, seat := begun[-1].game.turn)
        if left_at > max(situation.flipped_at, undone_at) and takers == {seat}:
            licence = Licence(rested=situation.now - AT_REST, undone=undone_at, thief_left=left_at)
            situation.line = closed(begun, next(turns(begun)), situation.gaps_of, licence) or situation.line


def steal_what_is_passed_on(situation: Situation, card: Card, taker: int) -> None:
    """A card is about to be laid in a third player's row. If it was loot, that theft need not wait for a flip."""
    seen, seat = situation.whereabouts.get(card), situation.game.turn
    if seen and seen.seat == seat and seen.came_from and taker not in (seat, seen.came_from):
        before = seen._replace(sight=Sight.LIES, since=seen.laid_at)
        trial = replace(situation, whereabouts=situation.whereabouts | {card: before})

        def compare(position: Position) -> list[Gap]:
            return [gap for gap in trial.gaps_of(position) if gap.since <= seen.laid_at]

        if seen.since - seen.laid_at > AT_REST:
            _trade(trial, compare, Licence(played_on=seen.since, undone=situation.given.undone_at))
            situation.line = trial.line


def play_peas(situation: Situation) -> None:
    """A bad-luck pea that lies in another player's place has been played on that seat.

    If this turn has no flip yet, the one before is tried too, since somebody may have pressed ok too soon.
    """
    while played := next(_played_peas(situation), None):
        situation.line, victim = played
        situation.peas += ((situation.now, victim),)


def _played_peas(situation: Situation) -> Iterator[tuple[Line, int]]:
    """For each pea that the rules allow, the line with it and its victim."""
    line = situation.line
    for turn in islice(turns(line), 1 if this_turn(line).flips else 2):
        position = line[turn.stop - 1]
        for card in stickers(position.holders, turn.seat, Face.BAD_LUCK) if position.game.on_turn.bad_luck else ():
            seen = situation.whereabouts.get(card)
            if not seen or seen.sight is not Sight.LIES or seen.since <= situation.given.undone_at:
                continue
            if seen.seat in position.game.others:
                with suppress(Refused):
                    yield replay(_with_pea(line[: turn.stop], card, seen.seat), line[turn.stop :]), seen.seat


def _with_pea(line: Line, pea: Card, victim: int) -> Line:
    """Its sticker leaves the hand, also if the game has played one without a sticker instead."""
    line = extend(corrections.on_top(line, pea), BadLuck(victim))
    return line if line[-1].holders[pea].boxed else extend(line, Located(pea, NOWHERE))


def _trade(situation: Situation, compare: Compare, licence: Licence) -> None:
    while moved := [gap for gap in compare(situation.line[-1]) if gap.moved]:
        if not (line := _with_one_trade(situation, moved, compare, licence)):
            return
        if _boxes_a_card_that_left(situation, moved, line):
            return
        needs_ok = situation.game.turn in situation.given.asks and moved[-1].since >= licence.played_on
        if needs_ok and isinstance(swap := line[-1].move, Swap):
            situation.offered = swap
            return
        _bury_unseen(situation, line)
        situation.line = line


def _with_one_trade(situation: Situation, moved: list[Gap], compare: Compare, licence: Licence) -> Line | None:
    """Write one trade into this turn or the one before.

    The turn before is tried, ahead of this one, only if the trade began in it, this one has no flip, its player has no
    part in the trade, or the last player's thief has just left before any of this turn's flips was laid.
    """
    seat, begun = situation.game.turn, this_turn(situation.line).flips or situation.withheld
    late = not begun or any(gap.since < situation.opened_at or seat not in (gap.giver, gap.taker) for gap in moved)
    for turn in reversed(list(islice(turns(situation.line), 2))):
        line, left_at = _with_thief_on_top(situation, situation.line[: turn.stop], turn.seat)
        if turn.stop < len(situation.line):
            left_at = NEVER if begun and situation.dealt_at >= situation.opened_at else left_at
            if not late and left_at == NEVER:
                continue
        no_loot = [gap.card for gap in moved if not _may_be_loot(situation, gap, turn)]
        line, turn = replay(line, situation.line[turn.stop :]), replace(turn, stop=len(line))
        if after := closed(line, turn, compare, replace(licence, thief_left=left_at, no_loot=no_loot)):
            return after
    return None


def _boxes_a_card_that_left(situation: Situation, moved: list[Gap], traded: Line) -> bool:
    """Whether the trade makes a series only because the game has a value in that row which lies in another."""
    holders = traded[-1].holders
    boxed = (gap for gap in moved if holders.get(gap.card) == Holder((gap.giver,), boxed=True))
    return any(gap.value not in situation.values_lying(gap.giver) for gap in boxed)


def _lifted_at(situation: Situation, gap: Gap) -> float:
    """A gap dates from when its stack was last stirred, which may be after its own card left."""
    seen = situation.whereabouts.get(gap.card)
    return seen.since if seen and seen.sight is Sight.AWAY and seen.since >= situation.dealt_at else gap.since


def _may_be_loot(situation: Situation, gap: Gap, turn: Turn) -> bool:
    """It was seen, not supposed, in both rows, and did not move before the turn that brought the thief."""
    seen, before = situation.whereabouts.get(gap.card), situation.line[turn.start - 1].game
    if any(stay.sticker.supposed for stay in situation.given.in_rows.get(gap.card, ())[-2:]):
        return False
    if turn.stop == len(situation.line) and gap.since < situation.opened_at and not before.on_turn.thieves:
        return False
    return bool(seen and seen.came_from and {situation.now, seen.laid_at}.isdisjoint(situation.given.blind_ends))


def _bury_unseen(situation: Situation, traded: Line) -> None:
    """A card of this trade that was not seen to arrive lies beneath another."""
    for gap in situation.gaps:
        holder, seen = traded[-1].holders.get(gap.card), situation.whereabouts.get(gap.card)
        if gap.missing and seen and holder and not holder.boxed and holder.seats[0] not in (gap.giver, seen.seat):
            situation.bury(gap.card, holder.seats[0], seen.since)


def _with_thief_on_top(situation: Situation, line: Line, seat: int) -> tuple[Line, float]:
    """If a thief of this seat's has just left its place, that one is the next to be played; and when it left."""
    thieves = {card: seen for card, seen in situation.whereabouts.items() if card.face is Face.THIEF}
    lying = sum(seen.seat == seat and seen.sight is Sight.LIES for seen in thieves.values())
    own = ((card, thieves[card]) for card in stickers(line[-1].holders, seat, Face.THIEF) if card in thieves)
    gone = [(seen.since, card) for card, seen in own if seen.sight is Sight.AWAY or seen.seat != seat]
    # If play has gone on since it left, it is in the hand or used up. One that left with a series was only covered by
    # that, or boxed with it.
    since = max(situation.flipped_at, situation.dealt_at, situation.won_at - AT_REST, situation.gathered_at + AT_REST)
    if lying >= line[-1].game.player(seat).thieves or not gone or max(gone)[0] < since:
        return line, NEVER
    left_at, thief = max(gone)
    return corrections.on_top(line, thief), left_at
