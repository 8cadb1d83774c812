"""Write a new reading into the timeline, and pick what the players should hear of it."""

from device.table.account import news
from device.table.account.line import Line, this_turn
from device.table.account.news import Belonged, News, Played, WentBack, Withdrawn
from device.table.account.timeline import Timeline, common
from rules.moves import BadLuck, End, Flip, Move, Steal, Swap, points

_REMEMBERED = 4  # moves that were withdrawn; one that is read anew comes back within a turn

Gist = tuple[tuple[int, ...], ...]


def written(timeline: Timeline, line: Line) -> Timeline:
    """Each move is an undo of its own, so that undo takes back the last move and not a repair that nobody heard of."""
    moves = [at for at in range(common(timeline.line, line), len(line)) if _is_played(line[at].move)]
    for at in moves[1:][-3:]:
        timeline = timeline.amended(line[:at])
    return timeline.amended(line)


def worth_hearing(old: Line, new: Line, withdrawn: tuple[Gist, ...]) -> tuple[list[News], tuple[Gist, ...]]:
    """A repair is spoken only if it changes a score or whose turn it is, and no swap or theft is told twice."""
    told: list[News] = []
    gists = list(withdrawn)
    for item in news.between(old, new):
        if isinstance(item, Withdrawn):
            gists.append(_gist(item.move))
        elif isinstance(item, Played) and isinstance(item.move, Swap | Steal) and _gist(item.move) in gists:
            gists.remove(_gist(item.move))
        elif not isinstance(item, Belonged | WentBack) or (isinstance(item, Belonged) and _changes_hands(old, new)):
            told.append(item)
    return told, tuple(gists[-_REMEMBERED:])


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
