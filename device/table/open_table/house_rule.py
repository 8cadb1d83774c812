"""Learn from the table what a series takes: the top card of each stack, or the whole row.

The leaflet allows both, and a family that has not read our manual has set neither. So once a series has been gathered
up, the other rule is tried on it. If the table fits that plainly better, it is the rule from that series on.

For example, the game is set to tops, and Ana's series has two 1s and three 4s. All nine cards leave, so the game misses
three. Had the series taken the whole row it would miss none, and `fix series row` is written in before it.
"""

from contextlib import suppress

from device.table.account.line import Position, insert
from device.table.comparison.gaps import Gap, Sight
from device.table.open_table.settled import AT_REST
from device.table.open_table.situation import Situation
from rules.events import Series
from rules.moves import FixSeries
from rules.refusal import Refused

_PLAINLY = 2  # cards; one is more likely a mistake of ours, and is merely corrected


def learn(situation: Situation, played_on: float) -> None:
    """Change the rule if the last series fits the other one better.

    Whoever tidies up takes whole rows by either rule, so nothing is learnt while the game may be over.
    """
    line, rule = situation.line, situation.game.series
    if rule == "top":
        rested = (gap for gap in situation.gaps if gap.since <= max(played_on, situation.now - AT_REST))
        against = [gap.giver for gap in rested if gap.missing and _went_with_its_top(situation, gap)]
    else:
        against = [gap.taker for gap in situation.gaps if _left_lying(line[-1], gap) and situation.shows(gap.card)]
    # One card is enough to go back to the rule that was set, since a hidden stack may have caused the change.
    least = _PLAINLY if rule == line[0].game.series else 1
    if len(against) < least or situation.ending:
        return
    for at in reversed(range(len(line))):
        if seats := [event.seat for event in line[at].events if isinstance(event, Series)]:
            if any(against.count(seat) >= least for seat in seats):
                _try(situation, at, FixSeries("row" if rule == "top" else "top"), least)
            return


def _try(situation: Situation, at: int, other_rule: FixSeries, least: int) -> None:
    """Keep the other rule if it closes `least` gaps or more, and no card that it boxes still lies in its row."""
    differing = sum(gap.sure for gap in situation.gaps)
    with suppress(Refused):
        line = insert(situation.line, at, other_rule, assumed=True)
        found = [gap for gap in situation.gaps_of(line[-1]) if gap.sure]
        if len(found) <= differing - least and not any(_left_lying(line[-1], gap) for gap in found):
            situation.line = line


def _left_lying(position: Position, gap: Gap) -> bool:
    """Whether it lies in the row from which the game has boxed it."""
    holder = position.holders.get(gap.card)
    return bool(gap.new and holder and holder.boxed and holder.seats[0] == gap.taker)


def _went_with_its_top(situation: Situation, missing: Gap) -> bool:
    holders, lower = situation.line[-1].holders, situation.whereabouts.get(missing.card)
    equal = ((card, seen) for card, seen in situation.whereabouts.items() if card.face.points == missing.value)
    gone = ((card, seen) for card, seen in equal if seen.seat == missing.giver and seen.sight is not Sight.LIES)
    tops = (seen for card, seen in gone if card in holders and holders[card].boxed)
    return lower is not None and any(abs(top.since - lower.since) < AT_REST for top in tops)
