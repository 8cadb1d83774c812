"""Judge a companion's game by the family's own, counting only what a camera could have known."""

import math
import re
from functools import cached_property
from itertools import pairwise, product

from tests.support.families.players import winners

_EARLY = {"series": 40, "theft": 15, "swap": 3, "pea": 3}  # seconds: a row is full, by the rules, at the last flip
_TRADES = ("swap", "illegal swap", "swap back", "theft", "illegal theft", "given back")
_LATE = 180  # a theft by a thief in the hand shows only when play goes on, which may be after a break


class Outcome:
    def __init__(self, family, session):
        self.family, self.session, self.game = family, session, session.companion.flow.game

    @cached_property
    def _pairs(self):
        return list(zip(self.family.players, self.game.players, strict=True))

    @property
    def mega_peas_right(self):
        return all(0 <= true.mega_peas - told.mega_peas <= true.hidden_mega_peas for true, told in self._pairs)

    @property
    def mash_right(self):
        """Mash that never showed may be missing; and if any did not, a guess at an unseen card may be mash."""
        unseen = sum(not card.shown for player in self.family.players for card in player.mash)
        return all(
            sum(card.shown for card in true.mash) <= told.mash <= len(true.mash) + min(1, unseen)
            for true, told in self._pairs
        )

    @property
    def winner_right(self):
        """The true winners, or those of what could be seen."""
        players = self.family.players
        true = [(player.mega_peas, len(player.mash)) for player in players]
        seen = [(p.mega_peas - p.hidden_mega_peas, sum(card.shown for card in p.mash)) for p in players]
        return self.game.winners in (winners(true), winners(seen))

    @property
    def scores_right(self):
        return self.mega_peas_right and self.mash_right and self.winner_right

    @property
    def rows_right(self):
        """A buried card that never showed may be missing, and what a blind spell has buried may be anything."""
        return all(
            re.fullmatch(_pattern(true.row[value], *true.unknown.get(value, ())), stack)
            for true, told in self._pairs
            for value, stack in enumerate(told.row, 1)
        )

    @property
    def rows_right_despite_blindness(self):
        return all(
            re.fullmatch(_pattern(true.row[value]), stack)
            for true, told in self._pairs
            for value, stack in enumerate(told.row, 1)
        )

    @property
    def tops_right(self):
        """All that is in plain view."""
        return all(true.tops_in_words == tuple(stack[-1:] for stack in told.row) for true, told in self._pairs)

    @property
    def faults(self):
        over = self.game.over or "stopped early" in self.family.habits  # such a game may be kept for later
        checks = {"over": over, "mega-peas": self.mega_peas_right, "mash": self.mash_right}
        checks |= {"winner": self.winner_right or not self.game.over, "rows": self.rows_right}
        return [name for name, right in checks.items() if not right]

    @property
    def stale_rows(self):
        """The times and seats at which a row had lain still and in view for a turn, and the game had it otherwise.

        The last turn is left out, since play does not go on after it.
        """
        family, stale = self.family, []
        turns = zip(pairwise(family.turns[:-1]), pairwise(family.in_view[:-1]), strict=True)
        for ((began, _, _), (time, on_turn, _)), (before, now) in turns:
            trades = (move[2:4] for move in family.moves if began < move[0] <= time and move[1] in _TRADES)
            stirred = {on_turn, *(seat for seats in trades for seat in seats)}
            game = next((game for since, game in reversed(self.session.games) if since <= time), self.session.game)
            for seat, tops in now.items():
                told = tuple(stack[-1:] for stack in game.player(seat).row)
                if seat not in stirred and before.get(seat) == tops != told:
                    stale.append((round(time), seat))
        return stale

    @property
    def delays(self):
        """Each kind of move with the seconds from its last card until it was counted; infinite if it never was."""
        return self._matched[0]

    @property
    def false(self):
        """The times and gists of mega-peas and thefts that were counted and not made."""
        return [(time, gist) for time, gist in self._matched[1] if gist[0] in ("series", "theft")]

    @cached_property
    def _matched(self):
        """The nearest counts are paired with their moves first, so that a missed move does not take another's."""
        told, again, counted_at = list(self.session.told), list(self.session.told_again), {}
        moves = [move for move in self.family.moves if move[1].removeprefix("illegal ") in _EARLY]
        for within, move in product((3, 15, math.inf), moves):
            if move not in counted_at and (found := self._counts_of(move, told, again, within)):
                told, again = ([e for e in each if all(e is not other for other in found)] for each in (told, again))
                counted_at[move] = found[-1][0]
        return [(move[1], counted_at.get(move, math.inf) - move[0]) for move in moves if self._is_timed(move)], told

    def _counts_of(self, move, told, again, within):
        time, kind, *details = move
        what = kind.removeprefix("illegal ")
        gist = (what, *details) if what == "series" else (what, *details[1:])
        early = 600 if "row not cashed" in self.family.habits and what == "series" else _EARLY[what]
        early, late = min(early, within), min(_LATE, within)
        near = [entry for entry in told if entry[1] == gist and -early < entry[0] - time < late]
        near = near or [entry for entry in again if entry[1] == gist and -1 < entry[0] - time < late]
        return sorted(near, key=lambda entry: abs(entry[0] - time))[:1] or _in_parts(gist, time, told)

    def _is_timed(self, move):
        time, kind, *_ = move
        blind = any(since <= time <= until for since, until in self.family.blind_spells)
        waved = kind == "pea" and "pea waved" in self.family.habits  # only the missed turn shows it
        return kind in _EARLY and not blind and not waved

    def story(self):
        family, session = self.family, self.session
        lines = [(time, " ".join(map(str, move))) for time, *move in family.moves]
        lines += [(time, f"-- p{seat} ends: {' | '.join(state)}") for time, seat, state in family.turns]
        lines += [(time, f"** {doing}") for time, doing in family.doings]
        lines += [(time, f"{'':40}> {line}") for time, line in session.record]
        lines += [(time, f"{'':40}> {tune.name} {words!r}") for time, tune, words in session.said]
        ends = [
            f"true {true}\ntold p{true.seat} [{' '.join(stack or '-' for stack in told.row)}]"
            f" mega {told.mega_peas} mash {told.mash}"
            for true, told in self._pairs
        ]
        lines = [f"{time:7.1f} {line}" for time, line in sorted(lines, key=lambda line: line[0])]
        return "\n".join(
            [
                *lines,
                *ends,
                f"{sorted(family.habits)}: wrong {self.faults}, false {self.false}, stale {self.stale_rows}",
            ]
        )


def _pattern(stack, low=0, high=0, most=0):
    """The stack's colours as a regular expression, with up to `most` cards of any colour between those heights."""
    cards = [card.face[0] + "?" * (not card.shown) for card in stack]
    return "".join([*cards[:low], f"[gr]{{0,{most}}}", *cards[high:]])


def _in_parts(gist, time, told):
    """A long swap whose sums balance halfway is two swaps, to anybody who watches it."""
    swaps = [entry for entry in told if entry[1][:2] == ("swap", gist[1]) and -25 < entry[0] - time < 2]
    for first, second in pairwise(swaps):
        if gist[2:] == tuple(tuple(sorted(first[1][side] + second[1][side])) for side in (2, 3)):
            return [first, second]
    return []
