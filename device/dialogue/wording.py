"""Pictures and words for cards, moves, refusals and scores, shared by questions and announcements."""

from collections.abc import Callable, Sequence

from device.dialogue.screen import (
    Icon,
    Keys,
    Scores,
    Screen,
    Seat,
    Sides,
    Strip,
    Symbol,
    Text,
    say,
    say_count,
    strip,
    verbatim,
)
from device.dialogue.state import Flow, seat_in
from device.table.account.holders import Change
from rules.cards import Card, Face
from rules.moves import (
    BadLuck,
    End,
    FixPlayer,
    FixSeries,
    FixStack,
    FixTable,
    Flip,
    Leave,
    PlayerCount,
    Steal,
    Swap,
    points,
)
from rules.refusal import Reason, Refused
from rules.state import Game

_LINE = 21  # characters of small type
_SLOTS = 6  # that fit across the screen
MORE = say("more")
MENU = say("menu")
YES_NO = Keys(say("yes"), say("no"))
CHOOSE = Keys(say("yes"), say("back"), MORE)
BROWSE = Keys(back=say("back"), more=MORE)
PEEKING = Keys(more=say("hold for the menu"))
ARROW = Icon("arrow")
COUNTS: dict[PlayerCount, tuple[str, Text]] = {
    "mega_peas": ("mega", say("Mega-peas")),
    "mash": ("mash", say("Mash")),
    "thieves": ("thief", say("Thieves")),
    "bad_luck": ("badluck", say("Bad luck")),
    "turns_to_miss": ("clock", say("Turns to miss")),
}


def named(seat: Seat) -> Text:
    return say("{name}", name=seat)


def face_name(face: Face) -> Text:
    if face.points:
        return say("Green {n}", n=face.points) if face.green else say("Red {n}", n=face.points)
    return {Face.MASH: say("Mash"), Face.THIEF: say("Thief"), Face.BAD_LUCK: say("Bad luck"), Face.BONUS: say("Bonus")}[
        face
    ]


def equation(give: tuple[int, ...], take: tuple[int, ...]) -> Text:
    sign = "=" if sum(give) == sum(take) else "≠"
    left, right = ("+".join(map(str, sorted(side))) for side in (give, take))
    whole = f"{left} {sign} {right}"
    return verbatim(whole if len(whole) <= _LINE else f"{sum(give)} {sign} {sum(take)}")


def spoken_sum(side: tuple[int, ...]) -> Text:
    first, *rest = sorted(side)
    return say("{a} plus {b}", a=first, b=spoken_sum(tuple(rest))) if rest else verbatim(str(first))


def spoken_list(things: Sequence[Seat | str]) -> Text:
    first, *rest = things
    if len(rest) > 1:
        return Text("{a}, {b}", (("a", first), ("b", spoken_list(rest))))
    return say("{a} and {b}", a=first, b=rest[0]) if rest else say("{name}", name=first)


def move_screen(move: Swap | Steal | BadLuck, player: Seat, other: Seat) -> Screen:
    """A move with its sentence as speech, but without a question or keys."""
    match move:
        case Swap():
            give, take = points(move.give), points(move.take)
            speech = say("{name} swaps {give} for {take}", name=player, give=spoken_sum(give), take=spoken_sum(take))
            return Screen(art=Sides(((player, give), (other, take))), note=equation(give, take), speech=speech)
        case Steal(_, card):
            speech = say("{name} steals a {n} from {other}", name=player, n=card.face.points, other=other)
            art = strip(other, ARROW, card.face, ARROW, player)
            return Screen(Icon("thief"), say("Theft!"), art, say("From {name}", name=other), speech=speech)
        case BadLuck():
            speech = say("{name} will miss a turn", name=other)
            return Screen(other, named(other), strip(Face.BAD_LUCK, ARROW, other), speech=speech)


def faces(cards: Sequence[Card], most: int) -> list[Face]:
    return [card.face for card in cards[-most:]]


def flip_slots(flips: Sequence[Card], due: int) -> Strip:
    """The turn's latest cards, and a slot for each that is due."""
    slots: list[Symbol] = [Icon("flip")] * due if due <= _SLOTS - 2 else [Icon("flip"), f"×{due}"]
    return strip(*faces(flips, _SLOTS if len(flips) + due <= _SLOTS else _SLOTS - max(3, len(slots))), *slots)


def move_name(move: Change | None, before: Game, seat_of: Callable[[int], Seat]) -> Text:
    match move:
        case Flip(card):
            return face_name(card.face)
        case Swap(_, give, take):
            return equation(points(give), points(take))
        case Steal(_, card):
            return say("Theft of a {n}", n=card.face.points)
        case BadLuck(seat):
            return say("Bad luck for {name}", name=seat_of(seat))
        case End():
            return say("End of the turn")
        case Leave(seat):
            return say("{name} has left", name=seat_of(seat))
        case FixStack(_, value):
            return say("Stack {n} corrected", n=value)
        case FixPlayer(_, count, number):
            return say("{name}: {text}", name=COUNTS[count][1], text=number)
        case FixSeries(rule):
            taken = say("The whole row") if rule == "row" else say("The top cards")
            return say("{name}: {text}", name=say("A series takes"), text=taken)
        case FixTable("turn", seat):
            return say("{name}'s turn", name=seat_of(seat))
        case FixTable("centre", number):
            return say("Centre: {n}", n=number)
        case FixTable(_, number) if number != before.flips_due:
            return say("A card too many") if number > before.flips_due else say("A short turn")
    return say("Correction")


def step_art(flow: Flow, at: int) -> Screen:
    """A step of the timeline, as undo and redo show it."""
    step = flow.timeline.steps[at]
    before = flow.timeline.steps[step.parent].game
    player, move = flow.seat(before.turn), step.move if step.parent == step.back else None
    match move:
        case Flip(card):
            art = strip(player, card.face)
        case Swap(seat):
            art = strip(player, Icon("swap"), flow.seat(seat))
        case Steal(seat, card):
            art = strip(flow.seat(seat), ARROW, card.face, ARROW, player)
        case BadLuck(seat):
            art = strip(Face.BAD_LUCK, ARROW, flow.seat(seat))
        case End():
            art = strip(player, ARROW, Icon("flag") if step.game.over else flow.seat(step.game.turn))
        case _:
            art = strip(Icon("pencil"))
    return Screen(art=art, note=move_name(move, before, flow.seat))


def refusal_screen(flow: Flow, refused: Refused) -> Screen:
    name, n = flow.seat(refused.seat or flow.game.turn), refused.number
    match refused.reason:
        case Reason.PROTECTED:
            return Screen(Icon("lock"), say("That {n} is protected", n=n))
        case Reason.NO_CARD:
            return Screen(Icon("cross"), say("{name} has no such {n}", name=name, n=n))
        case Reason.NO_THIEF:
            return Screen(Icon("thief"), say("{name} has no thief", name=name))
        case Reason.NO_BAD_LUCK:
            return Screen(Icon("badluck"), say("{name} has no bad-luck pea", name=name))
        case Reason.HAS_LEFT:
            return Screen(Icon("door"), say("{name} has left", name=name))
    return Screen(Icon("cross"), say("The rules do not allow that now"))


def scores(game: Game, with_robot: bool) -> Scores:
    players = [(seat_in(game, seat, with_robot), game.player(seat)) for seat in game.seats]
    return Scores(tuple((seat, player.mega_peas, player.mash) for seat, player in players))


def winner_screen(flow: Flow) -> Screen:
    game = flow.game
    winners = [flow.seat(seat) for seat in game.winners]
    name, best = winners[0], game.player(game.winners[0])
    if len(winners) > 1:
        speech = say("A tie! {names} have as many mega-peas, and as much mash", names=spoken_list(winners))
        return Screen(
            Icon("cup"), say("A tie!"), strip(*winners), say("Same peas, same mash"), speech=speech, kind="winner"
        )
    title, art, n = say("{name} wins!", name=name), strip(name, Icon("mega"), str(best.mega_peas)), best.mega_peas
    if sum(game.player(seat).mega_peas == n for seat in game.seats) == 1:
        why = say_count("{n} mega-pea", "{n} mega-peas", n)
        speech = say("{name} wins with {text}!", name=name, text=why)
    else:
        why, art = say("More mash decides"), strip(*art.symbols, Icon("mash"), str(best.mash))
        no_peas = say("{name} wins! No mega-peas, and {name} has the most mash", name=name)
        speech = say("{name} wins! {n} each, and {name} has the most mash", name=name, n=n) if n else no_peas
    return Screen(Icon("cup"), title, art, why, speech=speech, kind="winner", about=name.number)
