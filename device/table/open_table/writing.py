"""Write the flips and turns that were seen into a line, whatever the game had counted on."""

from collections.abc import Container
from contextlib import suppress

from device.table.account import turns
from device.table.account.line import Line, extend, this_turn
from rules.cards import Card
from rules.moves import End, FixTable, Flip
from rules.refusal import Refused
from rules.row import missing
from rules.state import FLIPS, Game


def flipped(line: Line, card: Card) -> Line:
    if not line[-1].game.centre:
        line = extend(line, FixTable("centre", 1), assumed=True)
    if not line[-1].game.flips_due:
        line = extend(line, FixTable("flips_due", 1), assumed=True)
    return extend(line, Flip(card), assumed=not card.copy)


def completes_row(game: Game, card: Card) -> bool:
    """Whether it is the value that the row and the turn's other flips still lack."""
    return set(missing(game.on_turn.row)) - {face.points for face in game.unplaced} == {card.face.points}


def placed(line: Line) -> Line:
    """The turn's flips are done, however many seemed due."""
    short = line[-1].game.flips_due and this_turn(line).flips
    return extend(line, FixTable("flips_due", 0), assumed=True) if short else line


def ended(line: Line) -> Line:
    """The next turn has begun, if this one had."""
    if line[-1].game.flips_due and not this_turn(line).flips:
        return line
    line = placed(line)
    return extend(extend(line, *[FixTable("centre", FLIPS)] * (not line[-1].game.centre), assumed=True), End())


def opened(line: Line, seat: int, unplayed: Container[int]) -> Line:
    """This seat's turn has begun. Whoever is passed over has been dealt a pea, unless all holders' are `unplayed`."""
    line = ended(line)
    with suppress(Refused):
        return turns.given(line, this_turn(line), seat, by_peas=True, unplayed=unplayed)
    return extend(line, FixTable("turn", seat), assumed=True)


def mega_peas(line: Line) -> int:
    return sum(player.mega_peas for player in line[-1].game.players)


def seats_with_new_mega_peas(old: Line, new: Line) -> set[int]:
    before, after = old[-1].game, new[-1].game
    return {seat for seat in after.seats if after.player(seat).mega_peas > before.player(seat).mega_peas}
