"""Read the game from the stays, each time that they change.

The game up to two turns ago is settled. The flips since are shared out into turns, the stays are told as moments, and
those are followed. Whatever is seen later may change an earlier moment; the game is then followed again from there.

For example, a fifth card is turned over after Ana's four, and is read as Luis's first flip. Then it is turned back,
and four more land in Luis's place. Read again, it was only peeked at, and the new line replaces the old one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

from device.table.account.line import Line, this_turn
from device.table.comparison.gaps import Gap, Sight
from device.table.open_table import learning
from device.table.open_table.closing_time import finished, may_be_over, shown_mash
from device.table.open_table.clues import Clue, clue
from device.table.open_table.following import Following
from device.table.open_table.mixing import after_mixing
from device.table.open_table.moments import Moment, moments, seats_of
from device.table.open_table.new_cards import new_cards
from device.table.open_table.places import FITS, Places
from device.table.open_table.settled import AT_REST, PATIENCE, STAYS_AWAY, Circumstances, Settled
from device.table.open_table.sharing import Share, Way, dealt, first_way, with_card
from rules.cards import Card

OPEN_TURNS = 3  # the one under way, one whose swaps may be late, and one more to tell a short turn by
_JUST_BEFORE = 4.0  # seconds; a stay that ended so lately tells what a new card is

_Item = TypeVar("_Item")
_State = TypeVar("_State")
Trail = Sequence[tuple[_Item, _State]]  # each item, with how things stood after it


@dataclass(frozen=True)
class Hindsight:
    settled: Settled  # which this reading may have moved on
    following: Following
    places: Places
    ways: Trail[Clue, Sequence[Way]] = ()
    followed: Trail[Moment, Following] = ()

    @property
    def gaps(self) -> list[Gap]:
        return self.following.gaps

    def line(self, now: float, last: bool = False) -> Line:
        """`last` says that the turn under way is over."""
        following = self.following
        if following.before_tidying and now - following.tidying_at >= STAYS_AWAY:
            return finished(following.before_tidying)
        return following.finished(now).line if last else following.with_counted_flips

    @cached_property
    def busy(self) -> bool:
        """Whether a move is half made, or flips wait to be placed. Without a place, they may be placed already."""
        following, given = self.following, self.following.given
        flips = (following.whereabouts.get(card) for card in this_turn(following.line).flips if card.face.points)
        times = [seen.since for seen in flips if seen and seen.sight is Sight.COMING]
        times += [gap.since for gap in self.gaps if gap.astray]
        patience = PATIENCE if following.line[-1].game.turn in self.settled.places.spots else STAYS_AWAY
        return bool(following.withheld) or any(at > max(given.undone_at, given.now - patience) for at in times)


def read(settled: Settled, given: Circumstances, before: Hindsight | None) -> Hindsight:
    """`before` is the last reading from the same settled game, if there is one. It only saves time."""
    start, opening = settled, not settled.line[-1].holders
    if opening:
        stays, since = after_mixing(settled.stays, settled.since, given)
        start = replace(settled, stays=stays, since=since)
    places, peas = (before.places, before.following.peas) if before else (start.places, ())
    trading = before and any(gap.moved for gap in before.gaps)
    cards = new_cards(start, places, given.blind_until, wary_after=given.now - AT_REST * bool(trading))
    ending = may_be_over(before.following.line if before else start.line, given)
    mash = shown_mash(before.following.line, cards, start, before.places, given.now) if before and ending else {}
    cards = [new for new in cards if new.stays[-1] not in mash]
    clues = [clue(cards, n, start, given, places, peas) for n in range(len(cards))]
    share = partial(with_card, settled=start, seat_cards=tuple(given.seat_cards.items()))
    ways = _resumed(before.ways if before else (), clues, [first_way(start)], share)
    way = ways[-1][1][0] if ways else first_way(start)
    shares = dealt(way, cards)
    places = learning.with_strays(learning.with_unmoved(way.places, shares, start.stays), start.stays, start.line[-1])
    script = moments(start, shares, seats_of(start, shares, places, given) | mash, given.now, ending)
    first, shows = Following(start.line, dict(start.whereabouts), given), partial(_shows, start, given)
    followed = _resumed(before.followed if before else (), script, first, lambda f, m: f.after(m, given, shows))
    hindsight = Hindsight(settled, replace(followed[-1][1] if followed else first, given=given), places, ways, followed)
    return _settling(hindsight, start, shares)


def _resumed(
    trail: Trail[_Item, _State], items: Sequence[_Item], state: _State, step: Callable[[_State, _Item], _State]
) -> Trail[_Item, _State]:
    """Step through the items, from the first that is not as in the trail."""
    same = next((n for n, (old, item) in enumerate(zip(trail, items, strict=False)) if old[0] != item), len(trail))
    grown = list(trail[: min(same, len(items))])
    for item in items[len(grown) :]:
        grown.append((item, step(grown[-1][1] if grown else state, item)))
    return grown


def _shows(settled: Settled, given: Circumstances, card: Card) -> bool:
    """Whether it is in plain view, just where it belongs in a row."""
    lying = (stay.spot for stay in settled.stays if stay.card == card and stay.lasts)
    return card not in given.hidden and any(settled.places.owner(spot, FITS) > 0 for spot in lying)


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


def settled_at(start: Settled, following: Following, at: float, flips_done: bool = False) -> Settled:
    """The game as it was followed up to this time, with all that it has shown of the places."""
    position = following.line[-1]
    lying = [stay for stay in start.stays if stay.since < at <= stay.until]
    places = learning.with_agreed_spots(start.places, lying, following.whereabouts, position)
    stays = tuple(stay for stay in start.stays if stay.until > at - _JUST_BEFORE)
    return Settled(following.line, at, stays, places, following.whereabouts, flips_done)
