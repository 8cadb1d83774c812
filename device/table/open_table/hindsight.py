"""Read the game from the stays, afresh each time that they change.

The game up to a turn or two ago is settled. The turns since are read again from there, so whatever has been seen later
may change them, and nothing depends on having caught each event as it happened.

For example, a fifth card is turned over after Ana's four, and is read as Luis's first flip. Then it is turned back,
and four more land in Luis's place. Read again, it was only peeked at, and the new line replaces the old one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from device.table import turns
from device.table.comparison.gaps import Gap
from device.table.line import Line, extend, this_turn
from device.table.open_table import learning
from device.table.open_table.closing_time import finished, is_tidying, may_be_over
from device.table.open_table.flips import NewCard, after_mixing, flips
from device.table.open_table.places import Places, owner, places_of
from device.table.open_table.playing import AT_REST, STAYS_AWAY, Playing, placed
from device.table.open_table.sharing import Share, flips_due, shared_out
from device.table.open_table.stays import Circumstances, Stays
from rules.moves import End, FixTable, Swap
from rules.state import FLIPS

_OPEN_TURNS = 3  # at most: the one under way, one whose swaps may be late, and one more to tell a short turn by
# Seconds.
_OPENING = 25.0  # for which the first cards may still prove to have been mixed
PATIENCE = 15.0  # after which a card that is astray or unplaced no longer means that somebody is busy
_LATE_SWAP = 8.0  # after the next turn's first flip, by which a swap that was under way has been made
_JUST_BEFORE = 0.005  # less than the clock's step
NEVER = float("-inf")


@dataclass(frozen=True)
class Settled:
    """The game as far as it is no longer in doubt, and what has been seen `since`."""

    line: Line
    stays: Stays = ()
    since: float = 0
    flips_done: bool = False  # no more can join the line's last turn


@dataclass(frozen=True)
class Hindsight:
    settled: Settled
    line: Line
    stays: Stays  # with the seats that this reading gives them
    gaps: tuple[Gap, ...] = ()
    busy: bool = False  # a move is half made, or flips wait to be placed
    withheld: bool = False  # the last flip is not in the line, since it makes a series that the table does not show yet
    offered: Swap | None = None


def read(settled: Settled, given: Circumstances, last: bool = False) -> Hindsight:
    """`last` says that the turn under way is over."""
    opening = not settled.line[-1].holders
    start = Settled(settled.line, *after_mixing(settled.stays, settled.since, given.now)) if opening else settled
    starts = [start]  # of each turn that is read: how things stood once the one before it had been
    waiting = flips(start.line[-1], start.stays, places_of(start.stays), start.since)
    while True:
        # Only the first of the turns is taken at a time, since its cards teach the places that the next is told by.
        line, own, following = _next_turn(start, waiting, given)
        unshared, waiting = waiting, waiting[waiting.index(following[0].flips[0]) :] if following else []
        waiting = [flip for flip in waiting if all(flip is not taken for taken in own.flips[-1:])]
        playing, stays = _played(start, line, own, following, unshared, waiting, given, last)
        found = playing.gaps(playing.line[-1])
        over_at = waiting[0].at if waiting and playing.line[-1].game.centre else given.now
        played_on = playing.line[-1].game.centre and sum(bool(flip.card.face.points) for flip in waiting) > 1
        if not played_on and is_tidying(playing.line, playing.gaps(playing.line[-1], over_at), given):
            playing.go_on(NEVER, None)
            return Hindsight(settled, finished(playing.line), stays)
        if not following or (playing.flips and len(waiting) == 1):  # one more card is no proof of a series
            break
        start = _left_behind(playing, stays, following[0].seat, waiting, given)
        starts.append(start)
        if len(starts) == 2 and not opening and _beyond_doubt(own, following[0], found, places_of(stays)):
            starts = [settled := start]
    if len(starts) > _OPEN_TURNS and (not opening or given.now - starts[1].since > _OPENING):
        settled = starts[-_OPEN_TURNS]
    if not last:
        playing.try_next_players_theft()
    else:
        playing.finish(tidying=may_be_over(playing.line, given))
    found = playing.gaps(playing.line[-1])
    return Hindsight(
        settled,
        playing.line,
        stays,
        tuple(found),
        _busy(playing, found, stays, given),
        bool(playing.flips),
        playing.offered,
    )


def _next_turn(start: Settled, waiting: Sequence[NewCard], given: Circumstances) -> tuple[Line, Share, list[Share]]:
    """The line with that turn begun, its flips, and those of the turns after it."""
    line = start.line
    own, *following = shared_out(line, waiting, places_of(start.stays), given, start.since, start.flips_done)
    if not following or not (start.flips_done or not (own.flips or this_turn(line).flips or line[-1].holders)):
        return line, own, following
    if this_turn(line).flips or not line[-1].game.flips_due:
        line = placed(line)
        line = extend(extend(line, *[FixTable("centre", FLIPS)] * (not line[-1].game.centre), assumed=True), End())
    # Whoever is passed over has been dealt a pea, if somebody had one.
    return turns.given(line, this_turn(line), following[0].seat, by_peas=True), following[0], following[1:]


def _played(
    start: Settled,
    line: Line,
    own: Share,
    following: list[Share],
    unshared: Sequence[NewCard],
    later: Sequence[NewCard],
    given: Circumstances,
    last: bool,
) -> tuple[Playing, Stays]:
    """Learn what must be known of the places beforehand, and play the turn."""
    over_at = later[0].at - _JUST_BEFORE if later else given.now
    until = _comparable_until(following, line[-1].game.centre - len(own.flips), given)
    stays = learning.with_young_places(start.stays, line, own, over_at, over=bool(later) or last)
    stays = learning.with_moved_rows(stays, places_of(stays), line[-1], over_at) if later else stays
    peeked = {flip.card for flip in unshared if not (flip.uncovered or flip.stays[-1].lasts)}
    left_out = (peeked | {flip.card for flip in later}) - {flip.card for flip in own.flips}
    playing = Playing(line, stays, places_of(stays), left_out, given)
    playing.play(own, start.since, until)
    return playing, stays


def _comparable_until(following: list[Share], centre: int, given: Circumstances) -> float:
    """A turn's swaps may be late, but no later than the next turn's last flip, or than a blind spell."""
    if not following:
        return given.now
    cards, begins = [flip.card for flip in following[0].flips], following[0].flips[0].at
    under_way = len(following) == 1 and flips_due(cards) > 0 and len(cards) < centre
    until = min(given.now if under_way else following[0].flips[-1].at, begins + _LATE_SWAP)
    return min(until, given.blind_until - _JUST_BEFORE) if following[0].flips[-1].at == given.blind_until else until


def _left_behind(
    playing: Playing, stays: Stays, next_seat: int, later: Sequence[NewCard], given: Circumstances
) -> Settled:
    """Play has gone on. Follow the table, unless a card of this turn is still on its way, and learn from it."""
    begins, found = later[0].at, playing.gaps(playing.line[-1])
    at_rest = given.now - begins >= STAYS_AWAY or all(given.now - gap.since >= AT_REST for gap in found if gap.sure)
    unplaced = len(later) < FLIPS and any(not gap.sure and gap.card in this_turn(playing.line).flips for gap in found)
    playing.go_on(begins - _JUST_BEFORE if at_rest and not unplaced else NEVER, next_seat)
    end, fresh = playing.line[-1], this_turn(playing.line).flips
    stays = learning.with_agreed_spots(stays, places_of(stays), end, playing.until, begins, fresh)
    stays = learning.forgetting(stays, playing.start, end, begins, playing.until, {flip.card for flip in later})
    return Settled(playing.line, stays, begins, flips_done=True)


def _beyond_doubt(own: Share, following: Share, found: list[Gap], places: Places) -> bool:
    """This turn and the next went by the book and their cards are placed, so reading it again would only cost time."""
    for share in (own, following):
        landed = (owner(places, flip.stays[-1].sticker) for flip in share.flips if flip.card.face.points)
        if flips_due([flip.card for flip in share.flips]) or not all(seat > 0 for seat in landed):
            return False
    return not any(gap.sure for gap in found)


def _busy(playing: Playing, found: list[Gap], stays: Stays, given: Circumstances) -> bool:
    """Before a player has a place, cards that lie still may well be placed already."""
    turn = this_turn(playing.line)
    patience = PATIENCE if any(stay.seat == turn.seat for stay in stays) else STAYS_AWAY
    astray = [gap.since for gap in found if gap.was and (gap.sure or gap.card in turn.flips)]
    return bool(playing.flips) or max(astray, default=NEVER) > max(given.undone_at, given.now - patience)
