"""The legal moves that close gaps between the game and the table.

A swap keeps both rows' sums, a theft moves one green, and only a series takes point cards out of play. So the cards
that have moved between two rows are tried as a swap, or as thefts and a swap. A card that is merely missing may fill
such a move up, if something bears that out.

For example, Ana's 1 and 3 lie in Luis's row, and his 4 is missing. That alone closes nothing: the 4 is probably in her
hand. But if the 4 completes her row and its other tops have left too, she swapped, and boxed the 4 without laying it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from device.table.comparison.gaps import Gap
from device.table.line import Line, Position, Turn, insert
from rules.moves import FixTable, Move, Steal, Swap
from rules.refusal import Refused

_MOST_GUESSES = 3  # cards of one swap that were not seen to arrive
TOPS_LEFT = 3  # so many that leave a full row together are no swap

Compare = Callable[[Position], list[Gap]]


@dataclass(frozen=True)
class Licence:
    """What may be supposed without having been seen."""

    swaps: bool = True  # the player's flips are done
    guesses: bool = False  # the table is at rest, so cards that are missing are not just on their way
    thieves: bool = False  # a thief has been seen to go
    played_on: bool = False  # play has gone on
    tidying: bool = False  # the game may be over, so a move counts only if it leaves no card astray


def closed(line: Line, turn: Turn, compare: Compare, licence: Licence) -> Line | None:
    """The line with the likeliest moves that close some gaps, made at the end of this turn."""
    found = compare(line[-1])
    for moves, guessed, unproved in _trades(line[turn.stop - 1], found, licence):
        short = [FixTable("flips_due", 0)] * bool(line[turn.stop - 1].game.flips_due and isinstance(moves[-1], Swap))
        with suppress(Refused):
            after = insert(line, turn.stop, *short, *moves, assumed=bool(guessed or unproved or short))
            if _borne_out(line, after, found, compare(after[-1]), guessed, licence):
                return after
    return None


def _trades(position: Position, found: list[Gap], licence: Licence) -> Iterator[tuple[list[Move], list[int], bool]]:
    """Each with the seats whose series alone could bear it out, and whether it supposes a thief that was not seen."""
    game, player = position.game, position.game.turn
    greens = [gap for gap in found if gap.card.face.green]
    for other in dict.fromkeys(
        seat for gap in greens if gap.sure for seat in (gap.was, gap.now) if seat in game.others
    ):
        between = [gap for gap in greens if gap.moved and {gap.was, gap.now} == {player, other}]
        taken = [gap for gap in between if gap.now == player]
        for thefts in range(min(len(taken), game.on_turn.thieves) + 1):
            if thefts and not (licence.guesses or licence.thieves):
                break
            for stolen in combinations(taken, thefts):
                steals: list[Move] = [Steal(other, gap.card) for gap in stolen]
                rest = [gap for gap in between if gap not in stolen]
                if steals and not rest:
                    dealt_on = any(gap.moved and gap not in between and gap.since > stolen[-1].since for gap in found)
                    proved = licence.thieves or licence.played_on or dealt_on
                    yield steals, [] if proved else [player], not licence.thieves
                for swap, doubted in _swaps(rest, greens, player, other, licence) if rest and licence.swaps else ():
                    yield [*steals, swap], doubted, bool(steals) and not licence.thieves
    if game.on_turn.thieves and licence.guesses:  # the stolen card was never seen to rest in the thief's row
        for gap in (gap for gap in greens if gap.was in game.others and gap.now != player):
            if gap.moved and licence.played_on:
                yield [Steal(gap.was, gap.card)], [], True
            elif gap.missing:
                yield [Steal(gap.was, gap.card)], [player], True


def _swaps(
    moved: Sequence[Gap], greens: Sequence[Gap], player: int, other: int, licence: Licence
) -> Iterator[tuple[Swap, list[int]]]:
    """Those that have all the cards that moved, with the fewest others."""
    taker = {player: other, other: player}
    tops = {(gap.card.face, gap.was) for gap in moved}

    def likely(gap: Gap) -> bool:
        """It lies there although it has only just been turned over, or it was carried beneath an equal card."""
        return gap.now == taker[gap.was] or (gap.card.face, gap.was) in tops

    spare = [gap for gap in greens if gap.was in taker and not gap.moved] if licence.guesses else []
    spare = sorted((gap for gap in spare if gap.missing or likely(gap)), key=likely, reverse=True)[:9]
    for count in range(_MOST_GUESSES + 1):
        for guessed in combinations(spare, count):
            give, take = ([gap for gap in (*moved, *guessed) if gap.was == seat] for seat in (player, other))
            if sum(gap.value for gap in give) == sum(gap.value for gap in take):
                doubted = [taker[gap.was] for gap in guessed if not (likely(gap) or licence.played_on)]
                yield Swap(other, tuple(gap.card for gap in give), tuple(gap.card for gap in take)), doubted


def _borne_out(
    line: Line, after: Line, found: list[Gap], left: list[Gap], doubted: list[int], licence: Licence
) -> bool:
    """Fewer cards must be `left` astray. Each doubted seat must have won a series, whose tops have gone."""
    for seat in doubted:
        won = after[-1].game.player(seat).mega_peas > line[-1].game.player(seat).mega_peas
        if not won or len({gap.value for gap in found if gap.missing and gap.was == seat}) < TOPS_LEFT:
            return False
    astray = [sum(gap.astray for gap in gaps) for gaps in (found, left)]
    tidying = astray[1] and (licence.tidying or not line[-1].game.centre)
    return astray[1] < astray[0] and not tidying
