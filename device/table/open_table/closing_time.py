"""The end of a game on an open table, where some cards are never seen and the rows are soon swept up."""

import math
from collections.abc import Sequence

from device.table.account.line import Line, extend, turns
from device.table.comparison.gaps import NEVER, Gap
from device.table.open_table.new_cards import NewCard
from device.table.open_table.places import FITS, Places
from device.table.open_table.settled import Circumstances, Settled
from device.table.open_table.sharing import flips_due
from device.table.open_table.stays import Stay
from rules.cards import VALUES, Face
from rules.moves import End, FixTable
from rules.state import FLIPS, Game

_MOST_UNSEEN = 40  # cards
_SHOWN = 3.0  # seconds; mash that has been flipped goes to its pile sooner
_GLIMPSE = 1.0  # seconds; a flip lies in the centre for longer
_UNSUSPECTED = 3  # unseen cards that leave a turn's count right: a bonus and two laid with an equal card
_BLIND_TURN = 7  # cards
_NEARLY_ALL = 0.8


def may_be_over(line: Line, given: Circumstances) -> bool:
    """Whether the cards that the centre should still hold may all have gone unseen."""
    if not line[-1].holders or line[-1].game.centre <= _UNSUSPECTED:
        return bool(line[-1].holders)
    if line[-1].game.centre > _MOST_UNSEEN:
        return False
    # A long turn suggests an unseen card as a short one does, and a turn out of order may hide a whole one.
    unseen = sum(abs(flips_due(turn.flips)) for turn in list(turns(line))[1:])
    unseen += FLIPS * sum(isinstance(at.move, FixTable) and at.move.count == "turn" for at in line)
    return line[-1].game.centre <= unseen + _UNSUSPECTED + _BLIND_TURN * (given.blind_until > NEVER)


def looks_tidied(game: Game, astray: Sequence[Gap], ending: bool) -> bool:
    """Late in the game, cards have gone that no swap or series could take; or nearly all have."""
    cards = sum(len(stack) for seat in game.seats for stack in game.player(seat).row)
    if len(astray) >= _NEARLY_ALL * cards and len(astray) > len(VALUES):
        return ending or game.centre < game.deck / 4
    return ending and sum(gap.missing for gap in astray) > len(VALUES)


def shown_mash(line: Line, cards: Sequence[NewCard], settled: Settled, places: Places, now: float) -> dict[Stay, int]:
    """Mash that is spread out after the last flip lay face down until then. Each comes with its seat.

    Only those who tie count theirs. They spread it before their rows, with the mash that is known to be theirs.
    """
    game, holders, shown = line[-1].game, line[-1].holders, dict[Stay, int]()
    most = max(player.mega_peas for player in game.players)
    tied = [seat for seat in game.seats if game.player(seat).mega_peas == most]
    new = {each.card for each in cards}
    known = [s for s in settled.stays if s.card.face is Face.MASH and s.card in holders and s.card not in new]
    for card, (*earlier, stay), *_ in reversed(cards):
        if card.face is not Face.MASH:
            break
        carried = all(glimpse.until - glimpse.since < _GLIMPSE for glimpse in earlier)
        if carried and min(stay.until, now) - stay.since >= _SHOWN and not settled.places.owner(stay.spot, FITS / 2):
            off = dict(places.rows.misfits(stay.spot))
            # The owners of the known mash that was laid just before and after it fit twice as well.
            before, after = [s for s in known if s.since < stay.since], [s for s in known if s.since > stay.since]
            for other in (*before[-1:], *after[:1]):
                if (seat := holders[other.card].seats[0]) in off:
                    off[seat] /= 2
            shown[stay] = min(tied if tied[1:] else game.seats, key=lambda seat: off.get(seat, math.inf))
    return shown


def finished(line: Line) -> Line:
    """Whatever the centre's count says."""
    return extend(line, *[FixTable("centre", 0)] * bool(line[-1].game.centre), End(), assumed=True)


def mash_may_decide(line: Line) -> bool:
    """Whether flips that were never seen could change who wins a tie."""
    game, ended = line[-1].game, list(turns(line))[1:]
    best = game.player(game.winners[0])
    tied = [seat for seat in game.seats if game.player(seat).mega_peas == best.mega_peas]
    for seat in tied if len(tied) > 1 else ():
        unseen = sum(max(0, flips_due(turn.flips)) for turn in ended if turn.seat == seat)
        if unseen and game.winners != (seat,) and game.player(seat).mash + unseen >= best.mash:
            return True
    return False
