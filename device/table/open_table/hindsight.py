"""Read the game from the stays, afresh each time that they change.

The game up to a few turns ago is settled. The turns since are read again from there, so whatever has been seen later
may change them, and nothing depends on having caught each event as it happened.

For example, a fifth card is turned over after Ana's four, and is read as Luis's first flip. Then it is turned back,
and four more land in Luis's place. Read again, it was only peeked at, and the new line replaces the old one.
"""

from dataclasses import dataclass

from device.table import turns
from device.table.comparison.gaps import Gap
from device.table.line import Line, extend, this_turn
from device.table.line import turns as all_turns
from device.table.open_table import learning
from device.table.open_table.flips import flips
from device.table.open_table.places import Places, owner, places_of
from device.table.open_table.playing import AT_REST, STAYS_AWAY, Circumstances, Playing, placed
from device.table.open_table.sharing import Share, flips_due, shared_out
from device.table.open_table.sightings import holder_of
from device.table.open_table.stays import Stays
from rules.cards import VALUES
from rules.moves import End, FixTable, Swap
from rules.state import FLIPS

_OPEN_TURNS = 3  # the one under way, one whose swaps may be late, and one more to tell a short turn by
_OPENING = 25.0  # seconds for which the first cards may still prove to have been mixed
_UNSUSPECTED = 3  # unseen cards that leave a turn's count right: a bonus and two laid with an equal card
_TIDYING = 3  # cards


@dataclass(frozen=True)
class Settled:
    """The game as far as it is no longer in doubt, and what has been seen since."""

    line: Line
    stays: Stays = ()
    since: float = 0
    closed: bool = False  # the line's last turn has all its flips


@dataclass(frozen=True)
class Hindsight:
    settled: Settled
    line: Line
    stays: Stays  # with the seats that this reading gives them
    gaps: tuple[Gap, ...] = ()
    unplaced: bool = False  # flips of this turn have not come to a row yet
    withheld: bool = False  # its last flip is not in the line, since it makes a series that the table does not show yet
    offered: Swap | None = None


def read(settled: Settled, given: Circumstances, last: bool = False) -> Hindsight:
    """`last` says that the turn under way is over."""
    stages, stage, now = [settled], settled, given.now
    places = places_of(stage.stays)
    waiting = flips(stage.line[-1], stage.stays, places, stage.since, now)
    while True:
        own, *following = shared_out(stage.line, waiting, places, given.seat_cards, now, stage.closed)
        line = stage.line
        if following and (stage.closed or not (own.flips or this_turn(line).flips or line[-1].places)):
            own, *following = following
            line = _opened(line, own.seat)
        waiting = waiting[waiting.index(following[0].flips[0]) :] if following else []
        later = {flip.card for flip in waiting} - {flip.card for flip in own.flips}
        begins = following[0].flips[0].at if following else now
        until = _comparable_until(following, line[-1].game.centre - len(own.flips), now)
        stays = _with_young_places(stage.stays, places, line, own, begins, over=bool(following) or last)
        places = places_of(stays)
        playing = Playing(line, stays, places, later, given)
        playing.play(own, stage.since, until)
        found = playing.gaps(playing.line[-1])
        if _is_tidying(playing.line, found, now):
            playing.go_on(float("-inf"), None)
            return Hindsight(settled, finished(playing.line), stays)
        if not following:
            break
        if now - begins >= STAYS_AWAY or all(now - gap.since >= AT_REST for gap in found if gap.sure):
            stays = learning.with_moved_rows(stays, places, playing.line[-1], until)
            if (relearnt := places_of(stays)) != places:
                playing = Playing(line, stays, places := relearnt, later, given)
                playing.play(own, stage.since, until)
            playing.go_on(begins, following[0].seat)
        else:
            playing.go_on(float("-inf"), None)
        stays = learning.with_agreed_spots(stays, places, playing.line[-1], until, begins, this_turn(playing.line).flips)
        stage = Settled(playing.line, learning.forgetting(stays, playing.line[-1], until, later), begins, closed=True)
        stages.append(stage)
        if len(stages) == 2 and settled.line[-1].places and _beyond_doubt(own, following, found, places):
            stages = [settled := stage]
        places = places_of(stage.stays)
    if last and sum(gap.missing for gap in found) < (_TIDYING if may_be_over(playing.line) else 99):
        playing.go_on(now, None)
    elif not last:
        playing.try_next_players_theft()
    if len(stages) > _OPEN_TURNS and (settled.line[-1].places or now - stages[1].since > _OPENING):
        settled = stages[-_OPEN_TURNS]
    turn = this_turn(playing.line)
    waits = (playing.sightings.get(card) for card in turn.flips if card.face.points)
    return Hindsight(
        settled,
        playing.line,
        stays,
        tuple(playing.gaps(playing.line[-1])),
        unplaced=any(seen and not seen.sure for seen in waits),
        withheld=bool(playing.flips),
        offered=playing.offered,
    )


def may_be_over(line: Line) -> bool:
    """Whether the cards that the centre should still hold may all have gone unseen."""
    unseen = sum(abs(flips_due(turn.flips)) for turn in list(all_turns(line))[1:])
    unseen += FLIPS * sum(isinstance(at.move, FixTable) and at.move.count == "turn" for at in line)
    return bool(line[-1].places) and line[-1].game.centre <= unseen + _UNSUSPECTED


def finished(line: Line) -> Line:
    """Whatever the centre's count says."""
    return extend(line, *[FixTable("centre", 0)] * bool(line[-1].game.centre), End(), assumed=True)


def _opened(line: Line, seat: int) -> Line:
    """With the next turn begun, as this seat's. Whoever is passed over has been dealt a pea, if somebody had one."""
    if this_turn(line).flips or not line[-1].game.flips_due:
        line = placed(line)
        line = extend(line, *[FixTable("centre", FLIPS)] * (not line[-1].game.centre), assumed=True)
        line = extend(line, End())
    return turns.given(line, this_turn(line), seat, by_peas=True)


def _comparable_until(following: list[Share], centre: int, now: float) -> float:
    """A turn's swaps may be late, but no later than the next turn's last flip."""
    cards = [flip.card for flip in following[0].flips] if following else []
    if not cards or (len(following) == 1 and flips_due(cards) > 0 and len(cards) < centre):
        return now
    return following[0].flips[-1].at


def _beyond_doubt(own: Share, following: list[Share], found: list[Gap], places: Places) -> bool:
    """This turn and the next went by the book and their cards are placed, so reading it again would only cost time."""
    for share in (own, following[0]):
        landed = (owner(places, flip.stays[-1].sticker) for flip in share.flips if flip.card.face.points)
        if flips_due([flip.card for flip in share.flips]) or not all(seat > 0 for seat in landed):
            return False
    return not any(gap.sure for gap in found)


def _with_young_places(stays: Stays, places: Places, line: Line, own: Share, until: float, over: bool) -> Stays:
    position, flipped = line[-1], [*this_turn(line).flips, *(flip.card for flip in own.flips)]
    for seat in position.game.seats:
        if seat not in places:  # after a game on the mat, or one that an older release saved
            held = {card for card, place in position.places.items() if not place.boxed} - set(flipped)
            cards = {card for card in held if holder_of(position, card) == seat}
            stays = learning.with_first_spots(stays, places, seat, cards, until) if cards else stays
    stirred = own.flips and any(not stay.first and stay.card.face.points and stay.since > own.flips[-1].at for stay in stays)
    return learning.with_first_spots(stays, places, own.seat, flipped, until) if over or stirred else stays


def _is_tidying(line: Line, found: list[Gap], now: float) -> bool:
    """Late in the game, cards have gone that no swap or series could take; or nearly all have."""
    game, gone = line[-1].game, [gap for gap in found if gap.sure and gap.was]
    if len(gone) < _TIDYING or now - gone[_TIDYING - 1].since < STAYS_AWAY:
        return False
    robbed = {gap.was for gap in gone if gap.missing} - {game.turn}
    if len(gone) >= 0.8 * sum(len(stack) for seat in game.seats for stack in game.player(seat).row):
        return may_be_over(line) or (game.centre < game.deck / 4 and bool(robbed) and len(gone) > len(VALUES))
    no_swap = len(gone) > 2 * _TIDYING or len(robbed) > 1 or any(gap.missing and gap.card.face.red for gap in gone)
    return no_swap and may_be_over(line) and (not game.centre or len({gap.was for gap in gone}) > 1)
