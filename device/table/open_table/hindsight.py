"""Read the game from the stays, each time that they change. A stay is one sticker lying at one spot for a while.

The game up to two turns ago is settled, which means that it is not read again. The flips since are shared out into
turns, the stays are told as moments, and those are followed. Whatever is seen later may change an earlier moment; the
game is then followed again from there.

For example, a fifth card is turned over after Ana's four, and is read as Luis's first flip. Then it is turned back,
and four more land in Luis's place. Read again, it was only peeked at, and the new line of moves replaces the old one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

from device.table.account.line import Line, this_turn
from device.table.account.timeline import common
from device.table.comparison.gaps import Gap, Sight
from device.table.open_table import chairs, counting_mash, following, learning, writing
from device.table.open_table.closing_time import finished, may_be_over
from device.table.open_table.clues import Clue, clue
from device.table.open_table.leftovers import with_leftovers
from device.table.open_table.mixing import after_mixing
from device.table.open_table.moments import Moment, moments
from device.table.open_table.new_cards import lifted_since, new_cards
from device.table.open_table.places import BOX, FITS, Places
from device.table.open_table.seats import seats_of
from device.table.open_table.settled import AT_REST, INSTANT, PATIENCE, STAYS_AWAY, Circumstances, Settled
from device.table.open_table.sharing import Share, Way, dealt, first_way, likeliest, with_card
from device.table.open_table.shoulders import Shoulders
from device.table.open_table.situation import Situation
from device.table.open_table.stays import Stay, Stays, by_card
from device.table.open_table.uncovering import with_gathered_tops
from rules.cards import Card
from rules.moves import Flip

OPEN_TURNS = 3  # the one under way, one whose swaps may be late, and one more to tell a short turn by
_JUST_BEFORE = 4.0  # seconds; a stay that ended so lately tells what a new card is

_Item = TypeVar("_Item")
_State = TypeVar("_State")
Trail = Sequence[tuple[_Item, _State]]  # each item, with how things stood after it


@dataclass(frozen=True)
class Hindsight:
    settled: Settled  # which this reading may have moved on
    situation: Situation  # the latest
    places: Places
    ways: Trail[Clue, Sequence[Way]] = ()
    followed: Trail[Moment, Situation] = ()
    spread_at: float | None = None  # when the last card was shown, if all who tie have spread out their mash

    @property
    def gaps(self) -> list[Gap]:
        return self.situation.gaps

    def line(self, now: float, turn_over: bool = False) -> Line:
        if ended := self._ended_by_the_players(now):
            return ended
        situation = self.situation
        if turn_over:
            return following.with_turn_over(situation, now)
        line = following.with_counted_flips(situation)
        # In a family whose turns often lack a flip, a full row does not wait for one that may never show.
        return writing.placed(line) if situation.lacks_only_a_flip and self.settled.short_turns else line

    def last_line(self, now: float) -> Line:
        """The game ends here, so nothing is waited for."""
        return self._ended_by_the_players(now) or finished(following.with_turn_over(self.situation, now, last=True))

    def _ended_by_the_players(self, now: float) -> Line | None:
        """The game as it stood when they had spread out their mash, or began to tidy up. None if they did neither."""
        situation = self.situation
        if self.spread_at is not None and now - self.spread_at >= 2 * STAYS_AWAY:
            return finished(following.with_turn_over(self.situation_before(self.spread_at + AT_REST), now, last=True))
        if situation.before_tidying and now - situation.tidying_at >= STAYS_AWAY:
            undisturbed = self.situation_before(situation.tidying_from)
            line = following.with_turn_over(undisturbed, undisturbed.now, last=True)
            return finished(situation.before_tidying if line[-1].game == undisturbed.game else line)
        return None

    def situation_before(self, at: float) -> Situation:
        return next((situation for moment, situation in reversed(self.followed) if moment.at < at), self.situation)

    def settled_after_last_series(self, start: Settled) -> Settled | None:
        """None if that has been settled already. `start` is `settled`, with the stays that there are now."""
        won = writing.mega_peas(self.situation.line)
        if writing.mega_peas(start.line) >= won:
            return None
        moment, situation = next(each for each in self.followed if writing.mega_peas(each[1].line) >= won)
        return settled_at(start, situation, moment.at + INSTANT)

    @cached_property
    def busy(self) -> bool:
        """Whether a move is half made, or flips wait to be laid.

        It waits less for a player whose place is not known yet, since those flips may lie in it already.
        """
        situation, given = self.situation, self.situation.given
        flips = (situation.whereabouts.get(card) for card in this_turn(situation.line).flips if card.face.points)
        times = [seen.since for seen in flips if seen and seen.sight is Sight.COMING]
        times += [gap.since for gap in self.gaps if gap.astray]
        patience = PATIENCE if situation.game.turn in self.settled.places.spots else STAYS_AWAY
        return bool(situation.withheld) or any(at > max(given.undone_at, given.now - patience) for at in times)


def read(settled: Settled, given: Circumstances, last: Hindsight | None) -> Hindsight:
    """`last` is the reading before this one, from the same settled game, if there was one.

    It saves time. It also tells what is needed before the game has been followed: the places as they are now, the peas
    that have been played, and whether a series has been won, a trade is under way or the game may be over.
    """
    if settled.places.seat_cards != given.seat_cards:
        settled = replace(settled, places=replace(settled.places, seat_cards=given.seat_cards))
    mid_game = last and settled.line[-1].holders and not last.situation.ending  # nobody is mixing or tidying up
    if last and mid_game and (change := chairs.changed(settled.stays, last.places)):
        return read(_after_changing_chairs(last, change, settled, given.now), given, None)
    won = bool(last and last.situation.mega_peas)
    in_play = settled if settled.line[-1].holders else after_mixing(settled, given, won)
    start = replace(in_play, stays=with_gathered_tops(in_play, (last or in_play).places))
    first = Situation(start.line, dict(start.whereabouts), given)
    last = last or Hindsight(start, first, start.places)
    ending = may_be_over(last.situation.line, given)
    trading = any(gap.moved for gap in last.gaps)
    cards = new_cards(start, last.places, given.blind_ends, wary_after=given.now - AT_REST * trading)
    turns_up = ending and not start.places.has_mash  # a pile that lies face up has shown whose its cards are
    counted_out = counting_mash.spread(last.situation.line, cards, start, last.places, given.now) if turns_up else {}
    cards = [new for new in cards if new.stays[-1] not in counted_out]
    cards = with_leftovers(cards, start, last.places)

    clues = [clue(cards, n, start, given, last.places, last.situation.peas) for n in range(len(cards))]
    share = partial(with_card, settled=start)
    ways, kept = _resumed(last.ways, clues, [first_way(start)], share)
    cheapest = likeliest(kept, lifted_since(start.stays, cards[-1].at) if cards else 0, start)
    shares = dealt(cheapest, cards)
    places = learning.with_unmoved(cheapest.places, shares, start.stays)
    places = learning.with_strays(places, start.stays, start.line[-1], ending)

    seats = seats_of(start, shares, places, ending) | counted_out
    script = moments(start, shares, seats, given, ending)
    given = replace(given, in_rows=_in_rows(start.stays, places), gone_at={s.card: s.until for s in start.stays})
    followed, latest = _resumed(last.followed, script, first, partial(following.after, given=given))
    spread_at = counting_mash.spread_by_all_at(latest.game, counted_out)
    seen = Hindsight(settled, replace(latest, given=given), places, ways, followed, spread_at)
    return _settling(seen, in_play, shares)


def settled_at(start: Settled, situation: Situation, at: float, flips_done: bool = False) -> Settled:
    """The game as it was followed up to this time, with all that it has shown of the places."""
    lying = [stay for stay in start.stays if stay.since < at <= stay.until]
    places = learning.with_agreed_spots(start.places, lying, situation.whereabouts, situation.line[-1])
    stays = tuple(stay for stay in start.stays if stay.until > at - _JUST_BEFORE)
    shoulders = _with_shoulders_of_flips(start, situation.line)
    places = learning.reviewed(places, lying)
    return Settled(situation.line, at, stays, places, situation.whereabouts, flips_done, shoulders)


def _with_shoulders_of_flips(start: Settled, line: Line) -> Shoulders:
    shoulders, turned_over = start.shoulders, {stay.card: stay.sticker.shoulder for stay in start.stays if stay.first}
    for position in line[common(start.line, line) :]:
        if isinstance(position.move, Flip):
            shoulder = turned_over.get(position.move.card)
            shoulders = shoulders.with_flip(position.game.turn, shoulder, start.places.seat_cards)
    return shoulders


def _after_changing_chairs(last: Hindsight, change: chairs.Exchange, settled: Settled, now: float) -> Settled:
    before = last.situation_before(change.began)
    lying = tuple(stay for stay in settled.stays if stay.lasts)
    return Settled(before.line, now, lying, change.applied_to(last.places), before.whereabouts)


def _in_rows(stays: Stays, places: Places) -> dict[Card, list[Stay]]:
    points = (stay for stay in stays if stay.card.face.points and places.owner(stay.spot) != BOX)
    return by_card(stay for stay in points if places.rows.owner(stay.spot, FITS))


def _resumed(
    trail: Trail[_Item, _State], items: Sequence[_Item], state: _State, step: Callable[[_State, _Item], _State]
) -> tuple[Trail[_Item, _State], _State]:
    """Step through the items, from the first that is not as in the trail. Returns the new trail and the last state."""
    same = next((n for n, (old, item) in enumerate(zip(trail, items, strict=False)) if old[0] != item), len(trail))
    grown = list(trail[: min(same, len(items))])
    state = grown[-1][1] if grown else state
    for item in items[len(grown) :]:
        grown.append((item, state := step(state, item)))
    return grown, state


def _settling(hindsight: Hindsight, start: Settled, shares: Sequence[Share]) -> Hindsight:
    """Settle all but the last turns. Until every player has a place, it may still turn out whose each is."""
    followed, seats = hindsight.followed, start.line[-1].game.seats
    opens = [n for n, (moment, _) in enumerate(followed) if n and moment.flipped and moment.flipped[0].opens]
    known = {*start.places.spots, *(share.seat for share in shares[:-1] if any(home for _, home in share.flips))}
    unknown = not set(seats) <= known and len(opens) < 2 * len(seats)
    if len(opens) < OPEN_TURNS or unknown:
        return hindsight
    n = opens[-OPEN_TURNS]
    settled = settled_at(start, followed[n - 1][1], followed[n][0].at, flips_done=True)
    return replace(hindsight, settled=settled, ways=(), followed=followed[n:])
