"""The legal moves that close gaps between the game and the table.

A swap keeps both rows' sums, and a theft moves one green. So any greens that have moved between two rows are a swap
once their sums balance, and a green that was taken for nothing is a theft once something else bears that out.

For example, Ana holds a thief, and Luis's 4 lies in her row. That closes nothing yet, since a 1 and a 3 may still go
the other way. If they do, it was a swap. If her thief leaves instead, or play goes on, it was a theft.

The open table, a photo and a claim on the mat all ask here. They differ in their gaps and in their `Licence`.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from device.table.account.line import Line, Position, Turn, insert
from device.table.comparison.gaps import NEVER, Gap
from rules.cards import Card
from rules.moves import FixTable, Steal, Swap, points
from rules.plans import MOST_A_SIDE
from rules.refusal import Refused
from rules.state import Game

_MOST_OF_A_SWAP = 8  # cards
_ONE_MOVE = 2.5  # seconds; a card that went astray longer before a move has nothing to do with it
_THIEF_JUST_NOW = 4.0  # seconds; if a thief left longer before, a card that is taken may begin a swap
_THIEF_FIRST = 15.0  # seconds; a thief that left longer before a card was taken is merely in the hand

Compare = Callable[[Position], list[Gap]]


@dataclass(frozen=True)
class Licence:
    """What may be supposed without having been seen. Most are times, and hold for the gaps that opened before them."""

    played_on: float = NEVER  # play has gone on since
    rested: float = NEVER  # a card that was lifted by then is not just on its way
    undone: float = NEVER  # gaps that were there at an undo wait for play to go on
    thief_left: float = NEVER  # when a thief of the player's was seen to go
    no_loot: Collection[Card] = ()  # these cannot have been stolen
    tidying: bool = False  # the game may be over, so a move counts only if it leads no other card astray
    most_guesses: int = 2  # cards of one swap that were not seen to arrive


class Closing(NamedTuple):
    moves: Sequence[Steal | Swap]
    used: Sequence[Gap]  # those that the moves would close
    assumed: bool  # it rests on something that was not seen


def closed(line: Line, turn: Turn, compare: Compare, licence: Licence) -> Line | None:
    """The line with the likeliest moves that close some gaps, made at the end of this turn."""
    found, game = compare(line[-1]), line[turn.stop - 1].game
    astray = sum(gap.astray for gap in found)
    for other in game.others:
        for moves, used, assumed in closings(game, other, found, licence):
            if licence.played_on < max(gap.since for gap in used) <= licence.undone:
                continue
            # A swap shows that the flips are done, however many seemed due.
            short = [FixTable("flips_due", 0)] * bool(game.flips_due and isinstance(moves[-1], Swap))
            with suppress(Refused):
                after = insert(line, turn.stop, *short, *moves, assumed=assumed or bool(short))
                still = [gap for gap in compare(after[-1]) if gap.astray]
                besides = sum(gap.since > min(g.since for g in used) - _ONE_MOVE for gap in still)
                if len(still) < astray and not (licence.tidying and besides > sum(not gap.moved for gap in used)):
                    return after
    return None


def closings(game: Game, other: int, found: Sequence[Gap], licence: Licence) -> Iterator[Closing]:
    """The trades between the player on turn and this other one, the likeliest first."""
    between = [gap for gap in found if gap.moved and {gap.giver, gap.taker} == {game.turn, other}]
    greens = [gap for gap in between if gap.card.face.green][-_MOST_OF_A_SWAP:]
    loot = [gap for gap in greens if gap.taker == game.turn and gap.card not in licence.no_loot]
    if not game.on_turn.thieves or any(gap.moved and gap.taker == game.turn and gap.card.face.red for gap in found):
        loot = []  # a thief that took a red has been used up
    for gap in sorted(loot, key=lambda gap: abs(gap.since - licence.thief_left)):
        at_rest = gap.since <= licence.rested and not any(later.astray and later.since > gap.since for later in found)
        since_the_thief = _THIEF_FIRST if at_rest and loot == between else _THIEF_JUST_NOW
        # If another card has followed it, a swap may be under way, and a hand may only hide the thief for a moment.
        followed = any(later.since > gap.since for later in between if later not in loot)
        if gap.since < licence.thief_left + since_the_thief and not (followed and licence.thief_left > licence.rested):
            yield Closing([Steal(other, gap.card)], [gap], False)
    for count in range(len(greens), 1, -1):
        for some in combinations(greens[::-1], count):
            if swap := _balanced(game.turn, other, some):
                # What was taken before a whole swap was made is no part of it, unless more cards are still to come.
                earlier = [gap for gap in between if gap not in some and gap.since <= min(g.since for g in some)]
                stolen = all(gap in loot and gap.since < licence.played_on for gap in earlier)
                if stolen and 0 < len(earlier) <= game.on_turn.thieves:
                    yield Closing([*(Steal(other, gap.card) for gap in earlier), swap], [*earlier, *some], True)
                yield Closing([swap], [*some], False)
    paid = any(gap.moved and gap.giver == game.turn for gap in found)  # perhaps to a row that is taken for another's
    if loot == between and 0 < len(loot) <= game.on_turn.thieves and loot[0].since < licence.played_on and not paid:
        yield Closing([Steal(other, loot[0].card)], loot[:1], True)
    if greens and greens == between and greens[-1].since <= max(licence.rested, licence.played_on):
        unseen = [gap for gap in found if gap.giver in (game.turn, other) and _may_have_gone_too(gap, greens, licence)]
        for guessed in _guesses(game.turn, greens, unseen, licence.most_guesses):
            swap = _balanced(game.turn, other, (*greens, *guessed))
            if swap and sorted(points(swap.give)) != sorted(points(swap.take)):
                yield Closing([swap], [*greens, *guessed], True)


def _guesses(player: int, moved: Sequence[Gap], unseen: Sequence[Gap], most: int) -> list[tuple[Gap, ...]]:
    """The unseen cards that would make up what is owed for the moved ones, the fewest first."""
    owed = sum(-gap.value if gap.giver == player else gap.value for gap in moved)
    given, taken = (_by_sum([gap for gap in unseen if (gap.giver == player) == own], most) for own in (True, False))
    pairs = (pair for total in given for pair in product(given[total], taken.get(total - owed, ())))
    return sorted((give + take for give, take in pairs if 0 < len(give + take) <= most), key=len)


def _by_sum(cards: Sequence[Gap], most: int) -> dict[int, list[tuple[Gap, ...]]]:
    """All handfuls of them, the empty one too."""
    handfuls = (some for count in range(min(most, MOST_A_SIDE) + 1) for some in combinations(cards, count))
    sums: dict[int, list[tuple[Gap, ...]]] = {}
    for some in dict.fromkeys(handfuls):
        sums.setdefault(sum(gap.value for gap in some), []).append(some)
    return sums


def _balanced(player: int, other: int, cards: Sequence[Gap]) -> Swap | None:
    give, take = ([gap for gap in cards[::-1] if gap.giver == seat] for seat in (player, other))
    if sum(gap.value for gap in give) != sum(gap.value for gap in take):
        return None
    return Swap(other, tuple(gap.card for gap in give), tuple(gap.card for gap in take))


def _may_have_gone_too(gap: Gap, moved: Sequence[Gap], licence: Licence) -> bool:
    """It was carried beneath an equal card; or it is still missing, although play has gone on."""
    if gap.moved or not gap.card.face.green:
        return False
    beneath = any((top.card.face, top.giver) == (gap.card.face, gap.giver) for top in moved)
    return (beneath or gap.missing) if moved[-1].since < licence.played_on else (beneath and gap.missing)
