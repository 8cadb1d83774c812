"""The corrections that the menu and the page both offer: each one's words, when it is possible, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from device.dialogue import editing
from device.dialogue.actions import doing
from device.dialogue.screen import Text, say
from device.dialogue.state import Action, Flow
from rules.cards import Card, Face
from rules.engine import play
from rules.moves import End, FixStack, FixTable, Flip
from rules.state import SEAT_COUNTS, Game


@dataclass(frozen=True)
class Correction:
    icon: str
    title: Text
    possible: Callable[[Game], object] = lambda game: not game.over


CORRECTIONS = {
    "enter": Correction("flip", say("Enter a card"), lambda game: game.centre),
    "badluck": Correction("badluck", say("Play bad luck"), lambda game: not game.over and game.on_turn.bad_luck),
    "give": Correction("next", say("Whose turn was it?"), lambda _: True),
    "fix": Correction("stack", say("Correct a stack"), lambda _: True),
    "count": Correction("mega", say("Correct a count"), lambda _: True),
    "centre": Correction("deck", say("Cards in the centre"), lambda _: True),
    "turn": Correction("next", say("Whose turn?")),
    "end": Correction("arrow", say("End the turn")),
    "flips_due": Correction("flip", say("Cards to flip"), lambda game: game.centre),
    "leave": Correction(
        "door", say("A player leaves"), lambda game: not game.over and len(game.seats) > SEAT_COUNTS[0]
    ),
    "finish": Correction("flag", say("Finish now")),
}
FINISH_QUESTION = say("End the game now?")
finish = doing(FixTable("centre", 0), End())


def unchanged(flow: Flow) -> Flow:
    return flow


def entering(game: Game, face: Face) -> Action:
    """As a card on the mat would, it opens the next turn once the flips are done."""
    return doing(*([End()] if not game.flips_due and game.centre else []), Flip(Card(face)))


def ending_turn(game: Game) -> Action:
    """Whatever has been flipped stays its player's."""
    return doing(*([FixTable("flips_due", 0)] if game.flips_due else []), End())


def naming_turn(flow: Flow, seat: int) -> Action:
    """While flips are due, the turn in hand is that player's, with its flips. Once they are done, the next turn is."""
    game = flow.game
    if seat == game.turn:
        return unchanged
    if not game.flips_due and game.centre:
        return handing_on(game, seat)
    return editing.giving_turn(len(flow.table.line) - 1, seat) if flow.flips else doing(FixTable("turn", seat))


def handing_on(game: Game, seat: int) -> Action:
    """End the turn, and give the next one to this seat."""
    return doing(End()) if play(game, End()).turn == seat else doing(End(), FixTable("turn", seat))


def setting_centre(game: Game, cards: int) -> Action:
    """A turn that the centre had run out for gets the flips that it is still owed."""
    owed = min(cards, game.flips_due + game.flips_short)
    refill = [FixTable("flips_due", owed)] if owed > game.flips_due else []
    return unchanged if cards == game.centre else doing(FixTable("centre", cards), *refill)


def on_their_way(game: Game, seat: int, value: int) -> str:
    """The colours of this turn's flips that will join a stack once the last flip is made."""
    return "".join(sorted(face[0] for face in game.unplaced if face.points == value and seat == game.turn))


def setting_stack(game: Game, seat: int, value: int, stack: str) -> Action:
    """Children lay each flip in its row at once, so a card that is added while its like is on its way is that one."""
    old = game.player(seat).row[value - 1]
    for colour in on_their_way(game, seat, value):
        if stack.count(colour) > old.count(colour):
            stack = "".join(stack.rsplit(colour, 1))
    return unchanged if stack == old else doing(FixStack(seat, value, stack))
