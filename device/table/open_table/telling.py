"""Write a new reading into the timeline, and pick what the players should hear of it."""

from device.table.account import news
from device.table.account.line import Line, this_turn
from device.table.account.news import Belonged, News, Played, WentBack, Withdrawn
from device.table.account.timeline import Timeline, common
from rules.moves import BadLuck, End, Flip, Move, Steal, Swap, points

_COMES_BACK = 20  # moves, within which one that was withdrawn is read anew; a later one like it is another
_FLIPPED_ON = 3  # cards; with fewer, an eager player may have flipped while the trade was being made

Gist = tuple[tuple[int, ...], ...]
Withdrawals = tuple[tuple[Gist, int], ...]  # each with the length that the line had


def written(timeline: Timeline, line: Line) -> Timeline:
    """The last moves can be undone one by one, so that undo takes back a move and not a repair that nobody heard of."""
    moves = [at for at in range(common(timeline.line, line), len(line)) if _is_played(line[at].move)]
    for at in moves[1:][-3:]:
        timeline = timeline.amended(line[:at])
    return timeline.amended(line)


def takes_back(old: Line, new: Line) -> bool:
    """Whether the new line lacks moves of the old, other than by slipping a late trade or pea in before them."""
    shared = common(old, new)
    was, now = ([position.move for position in line[shared:]] for line in (old, new))
    return bool(was) and not (now[1:] == was and isinstance(now[0], Swap | Steal | BadLuck))


def worth_hearing(old: Line, new: Line, withdrawn: Withdrawals) -> tuple[list[News], Withdrawals]:
    """A repair is spoken only if it changes a score or whose turn it is, and no swap or theft is told twice."""
    told: list[News] = []
    repairs = _trades_found_late(old, new)
    recent = [(gist, length) for gist, length in withdrawn if len(old) - length < _COMES_BACK]
    for item in news.between(old, new):
        if isinstance(item, Withdrawn):
            recent.append((_gist(item.move), len(old)))
        elif isinstance(item, Played) and isinstance(item.move, Swap | Steal) and _gist(item.move) in dict(recent):
            recent.remove((_gist(item.move), dict(recent)[_gist(item.move)]))
        elif isinstance(item, Played) and item.move in repairs:
            continue
        elif not isinstance(item, Belonged | WentBack) or (isinstance(item, Belonged) and _changes_hands(old, new)):
            told.append(item)
    return told, tuple(recent)


def _trades_found_late(old: Line, new: Line) -> list[Move]:
    """Those that a new reading finds in the past. They are repairs, since the players have flipped on meanwhile."""
    flips = [at for at in range(common(old, new), len(new)) if isinstance(new[at].move, Flip)]
    past = new[common(old, new) : flips[-_FLIPPED_ON]] if len(flips) >= _FLIPPED_ON and takes_back(old, new) else ()
    return [position.move for position in past if isinstance(position.move, Swap | Steal)]


def _is_played(move: object) -> bool:
    return isinstance(move, Flip | End | Swap | Steal | BadLuck)


def _changes_hands(old: Line, new: Line) -> bool:
    """Whether the turn that was under way has turned out to be another player's."""
    was, now = this_turn(old), this_turn(new)
    return was.seat != now.seat and len(was.flips) > 1 and was.flips[0] in now.flips


def _gist(move: Move) -> Gist:
    """The values that changed rows, whoever made the move."""
    sides = (move.give, move.take) if isinstance(move, Swap) else ((move.card,),) if isinstance(move, Steal) else ()
    return tuple(sorted(tuple(sorted(points(side))) for side in sides))
