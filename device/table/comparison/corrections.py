"""Bring rows and piles to what the table shows, where no legal move explains the difference."""

from collections import Counter
from collections.abc import Mapping, Sequence

from device.table.account.holders import PILES, Located, stickers
from device.table.account.line import Line, Position, extend
from device.table.comparison.gaps import NEVER, NOWHERE, AllWhereabouts, Gap, Sight, values
from rules.cards import Card
from rules.moves import FixPlayer, FixStack, FixTable, PlayerCount
from rules.row import missing
from rules.state import Game

MOST_OF_A_SERIES = 5  # values


def corrected(line: Line, found: Sequence[Gap], assumed: bool = False) -> Line:
    """Put each card where the table has it. A series that still lies in its row is left alone, unless it is broken."""
    if any(_is_unplaced(line[-1].game, gap) for gap in found):  # otherwise it would come to its stack afterwards
        line = extend(line, FixTable("flips_due", 0), assumed=True)
    holders, game = line[-1].holders, line[-1].game
    stacks = {(seat, value): stack for seat in game.seats for value, stack in enumerate(game.player(seat).row, 1)}
    for seat in game.seats:
        if series := unboxed(line[-1], found, seat):
            if all(gap.taker == seat for gap in series):
                found = [gap for gap in found if gap not in series]
            else:
                line = counted(line, seat, "mega_peas", -1)
    for gap in found:
        if gap.giver in game.seats and gap.value:
            stacks[gap.giver, gap.value] = without(stacks[gap.giver, gap.value], gap.card.face[0])
    for card, giver, taker, *_ in found:
        if card.copy:
            line = extend(line, Located(card, taker), assumed=assumed)
        if card.face in PILES:
            line = counted(line, giver, PILES[card.face], -1) if giver else line
            line = counted(line, taker, PILES[card.face], 1) if taker else line
        elif taker and card.face.points:
            stacks[taker, card.face.points] += card.face[0]
    # The centre comes last, since emptying it places the turn's flips, which changes stacks too.
    return taken_from_centre(with_stacks(line, stacks), sum(gap.new and gap.card not in holders for gap in found))


def _is_unplaced(game: Game, gap: Gap) -> bool:
    """Whether the game has this card among the flips of the turn under way, and no equal one in that row."""
    flipped = gap.giver == game.turn and gap.value > 0 and gap.card.face in game.unplaced
    return flipped and gap.card.face[0] not in game.on_turn.row[gap.value - 1]


def unboxed(position: Position, found: Sequence[Gap], seat: int) -> list[Gap]:
    """The cards of this seat's series, if most of them still lie in rows."""
    holders = position.holders
    cards = [gap for gap in found if gap.new and (at := holders.get(gap.card)) and at.boxed and at.seats[0] == seat]
    return cards if len(values(cards)) >= MOST_OF_A_SERIES else []


def in_order(
    line: Line, whereabouts: AllWhereabouts, found: Sequence[Gap], by_hand: Mapping[tuple[int, int], float]
) -> Line:
    """The rules put a turn's red above its greens, but a stack is as it was laid. `by_hand` is when one was set."""
    game = line[-1].game
    open_stacks = {(seat, gap.value) for gap in found if gap.sure for seat in (gap.giver, gap.taker)}
    for seat in game.seats:
        for value, stack in enumerate(game.player(seat).row, 1):
            if "g" in stack and "r" in stack and (seat, value) not in open_stacks:
                own = sorted(
                    (seen.laid_at, card.face[0], seen.sight)
                    for card, seen in whereabouts.items()
                    if card.face.points == value and seen.seat == seat and seen.sight is not Sight.AWAY
                )
                laid = "".join(colour for _, colour, _ in own)
                fresh = own and own[-1][0] > by_hand.get((seat, value), NEVER)
                if fresh and Counter(laid) <= Counter(stack) and all(sight is not Sight.COMING for *_, sight in own):
                    for colour in laid:
                        stack = without(stack, colour)
                    line = with_stacks(line, {(seat, value): stack + laid})
    return line


def cashed(line: Line, seat: int) -> Line:
    """This row's tops have gone, so it was a series, with cards that were never seen."""
    lacking = missing(line[-1].game.player(seat).row)
    return extend(
        taken_from_centre(line, len(lacking)), *(FixStack(seat, value, "g") for value in lacking), assumed=True
    )


def taken_from_centre(line: Line, count: int) -> Line:
    """So many cards have left the centre unseen; or have gone back there, if the count is below 0."""
    centre = line[-1].game.centre
    return extend(line, FixTable("centre", max(0, centre - count)), assumed=True) if count and centre else line


def on_top(line: Line, card: Card) -> Line:
    """Of a player's equal cards, this one is the next to be played."""
    seat = line[-1].holders[card].seats[0]
    return line if stickers(line[-1].holders, seat, card.face)[-1] == card else extend(line, Located(card, seat))


def with_top(line: Line, seat: int, card: Card) -> Line:
    """A card of this colour is the top of its stack, if the stack has one."""
    stack, colour = line[-1].game.player(seat).row[card.face.points - 1], card.face[0]
    return with_stacks(line, {(seat, card.face.points): without(stack, colour) + colour}) if colour in stack else line


def with_stacks(line: Line, stacks: Mapping[tuple[int, int], str]) -> Line:
    """Gaps open first and are filled last, so that no row is complete halfway."""
    old = {(seat, value): line[-1].game.player(seat).row[value - 1] for seat, value in stacks if seat != NOWHERE}
    changes = sorted((bool(stacks[key]), not old[key], key) for key in old if old[key] != stacks[key])
    return extend(line, *(FixStack(*key, stacks[key]) for _, _, key in changes))


def counted(line: Line, seat: int, count: PlayerCount, more: int) -> Line:
    old = getattr(line[-1].game.player(seat), count)
    return extend(line, FixPlayer(seat, count, new)) if (new := max(0, old + more)) != old else line


def without(stack: str, colour: str) -> str:
    """Less its topmost card of that colour, if it has one."""
    return "".join(stack.rsplit(colour, 1))
