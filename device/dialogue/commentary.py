"""What is announced for each piece of news from the table, and for how long that stays true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from device.dialogue.pace import Cue
from device.dialogue.screen import Icon, Keys, Screen, Tune, say, strip
from device.dialogue.state import Announcement, Flow, Rank
from device.dialogue.wording import ARROW, faces, move_screen, named, scores, winner_screen
from device.table.account.news import Belonged, Irregularity, MegaPeaLost, News, Played, Repair, WentBack, Withdrawn
from rules.advice import hint, makes_series
from rules.cards import VALUES, Face
from rules.events import GameOver, LastTurn, Missed, Series, TurnBegan
from rules.moves import BadLuck, Flip, Steal, Swap
from rules.state import TOKENS, Game


def on(flow: Flow, batch: Sequence[News]) -> Iterator[Announcement]:
    """The news of one moment. `flow` has the game that it led to."""
    game = flow.game
    for at, news in enumerate(batch):
        match news:
            case Played(Flip(card), turn) if card.face is Face.BONUS:
                yield _bonus(turn)
            case Played(Swap() | Steal() as move, turn):
                yield Announcement(_trade(flow, move, turn), Tune.TRADE)
            case Played(BadLuck() as move, turn):
                yield _pea(flow, move, turn)
            case TurnBegan(seat):
                yield whose_turn(flow, seat)
            case Missed(seat):
                peas = (item.seat for item in batch if isinstance(item, Played) and item.move == BadLuck(seat))
                yield _missed(flow, seat, next(peas, None))
            case Series(seat):
                later = sum(isinstance(item, Series) and item.seat == seat for item in batch[at + 1 :])
                yield from _series(flow, news, game.player(seat).mega_peas - later)
            case LastTurn():
                screen = Screen(Icon("flag"), say("Last turn!"))
                yield Announcement(screen, Tune.TURN, 1.5, lambda now: not now.centre and not now.over)
            case GameOver() if game.over and winner_screen(flow).speech != flow.pace.winner:
                yield winner(flow)
            case _ if isinstance(news, Repair):
                screen = replace(_repair(flow, news), kind="repair", about=getattr(news, "seat", None))
                yield Announcement(screen, Tune.UNDO, rank=Rank.REPAIR)
            case Irregularity():
                screen = replace(_irregularity(flow, news), kind="referee", about=news.seat or None)
                yield Announcement(screen, Tune.ASK, 3, lambda now: now == game, Rank.REPAIR)
    flipped = any(isinstance(news, Played) and isinstance(news.move, Flip) for news in batch)
    helped = flipped and not (game.flips_due or flow.player.robot) and flow.help_for(game.turn).hints
    if helped and makes_series(game, hint(game)):
        text = say("You can make a series!")
        speech = say("{name}: {text}", name=flow.player, text=text)
        screen = Screen(Icon("bulb"), text, speech=speech, kind="hint", about=game.turn)
        yield Announcement(screen, Tune.ASK, holds=lambda now: now == game)


def whose_turn(flow: Flow, seat: int) -> Announcement:
    screen = Screen(flow.seat(seat), say("{name}'s turn", name=flow.seat(seat)), kind="turn", about=seat)
    tune = Tune.TURN if _uncalled(flow) else None
    return Announcement(screen, tune, 1.2, lambda game: game.turn == seat and game.flips_due > 0, mute=not tune)


def winner(flow: Flow) -> Announcement:
    return Announcement(winner_screen(flow), Tune.CHEER, holds=lambda game: game.over)


def _uncalled(flow: Flow) -> bool:
    """Whether the turn has neither been called nor begun."""
    return not (flow.flips or flow.pace.has_said(Cue("call", flow.game.turn, flow.game.centre)))


def _bonus(seat: int) -> Announcement:
    screen = Screen(Icon("bonus"), say("Bonus!"), strip("+", *[Icon("flip")] * 3), say("Three more cards"))
    return Announcement(screen, Tune.TRADE, 1, lambda game: game.turn == seat and game.flips_due > 0)


def _trade(flow: Flow, move: Swap | Steal, seat: int) -> Screen:
    name, other = flow.seat(seat), flow.seat(move.seat)
    screen = replace(move_screen(move, name, other), kind="swap" if isinstance(move, Swap) else "theft", about=seat)
    if isinstance(move, Steal):
        return screen
    if move not in flow.pace.offered:  # the open table has made it unasked
        return replace(screen, keys=Keys(say("yes")))
    by_silence = any(position.assumed and position.move == move for position in flow.table.line)
    return replace(screen, speech=say("{name} swaps with {other}", name=name, other=other)) if by_silence else screen


def _pea(flow: Flow, move: BadLuck, seat: int) -> Announcement:
    screen = move_screen(move, flow.seat(seat), flow.seat(move.seat))
    screen = replace(screen, note=say("Misses a turn"), kind="pea", about=seat)
    return Announcement(screen, Tune.SAD, 1.5, lambda game: game.player(move.seat).turns_to_miss > 0)


def _missed(flow: Flow, seat: int, dealt_by: int | None) -> Announcement:
    """The pea has been announced already, unless only this missed turn shows that it was `dealt_by` somebody."""
    name, turn = flow.seat(seat), flow.game.turn
    speech, art = say("{name} misses a turn", name=name), strip(Face.BAD_LUCK, "z z z")
    screen = Screen(name, named(name), art, say("Misses a turn"), speech=speech, about=dealt_by or seat)
    screen, mute = replace(screen, kind="pea" if dealt_by else None), not (dealt_by or _uncalled(flow))
    return Announcement(screen, Tune.SAD, 1.5, lambda game: game.turn == turn and not game.over, mute=mute)


def _series(flow: Flow, series: Series, won: int) -> Iterator[Announcement]:
    """What to do with the cards, and for want of tokens, is spoken only the first time."""

    def still_won(game: Game) -> bool:
        return game.player(series.seat).mega_peas >= won

    name, in_all = flow.seat(series.seat), sum(player.mega_peas for player in flow.game.players)
    speech, art = say("Mega-pea for {name}! That makes {n}", name=name, n=won), strip(name, "+", Icon("mega"))
    cheer = Screen(Icon("mega"), say("Mega-pea!"), art, named(name), speech=speech, kind="series", about=series.seat)
    yield Announcement(cheer, Tune.CHEER, holds=still_won)
    tops = strip(*(Face(f"{series.boxed[value - 1][-1]}{value}") for value in VALUES))
    which = say("The whole row") if flow.game.series == "row" else say("The top cards")
    how = say("The whole row goes to the box") if flow.game.series == "row" else say("The top cards go to the box")
    boxing = Screen(Icon("box"), say("To the box"), tops, which, speech=how)
    yield Announcement(boxing, Tune.CARD, 1.5, still_won, mute=in_all > 1)
    if not series.token:
        no_token = Screen(Icon("mega"), say("No tokens left: use anything"))
        yield Announcement(no_token, Tune.CARD, 1.5, still_won, mute=in_all > TOKENS + 1)


def _repair(flow: Flow, repair: Repair) -> Screen:
    match repair:
        case Belonged(cards, seat):
            name = flow.seat(seat)
            return Screen(None, say("Those were {name}'s", name=name), strip(*faces(cards, 4), ARROW, name))
        case WentBack(card):
            return Screen(None, say("That card went back"), strip(card.face, ARROW, Icon("deck")))
        case Withdrawn(move, seat):
            return Screen(None, say("That was not played"), strip(flow.seat(seat), Icon("cross"), flow.seat(move.seat)))
        case MegaPeaLost(seat):
            name = flow.seat(seat)
            speech = say("No mega-pea for {name} after all", name=name)
            return Screen(name, named(name), strip(Icon("mega"), Icon("cross")), say("Put right"), speech=speech)


def _irregularity(flow: Flow, irregularity: Irregularity) -> Screen:
    """What the referee says when something is amiss on the open table."""
    seat, cards, n = irregularity.seat, irregularity.cards, irregularity.number
    name = flow.seat(seat or flow.game.turn)
    match irregularity.kind:
        case "owed":
            return Screen(None, say("{name} is owed {n}", name=name, n=n), strip(str(n), ARROW, name))
        case "protected":
            speech = say("That {n} is protected. It goes back to {name}", n=cards[0].face.points, name=name)
            art = strip(Icon("lock"), cards[0].face, ARROW, name)
            return Screen(None, say("That {n} is protected", n=cards[0].face.points), art, speech=speech)
        case "thief kept":
            speech = say("{name}, if that was a theft, the thief goes to the box", name=name)
            return Screen(None, say("A theft?"), strip(name, Face.THIEF, ARROW, Icon("box")), speech=speech)
        case "uncashed":
            speech = say("{name}, your row is full! Take a mega-pea", name=name)
            art = strip(name, Icon("stack"), ARROW, Icon("box"))
            return Screen(None, say("A full row!"), art, speech=speech)
        case "goes back":
            to_centre = say("Please put that back in the centre")
            speech = say("Please give that back to {name}", name=name) if seat else to_centre
            art = strip(*faces(cards, 3), ARROW, name if seat else Icon("deck"))
            return Screen(None, say("Put it back"), art, speech=speech)
        case "printed twice":
            speech = say("A sheet of stickers was printed twice. Both cards count")
            return Screen(None, say("Both count"), strip(cards[0].face, "=", cards[0].face), speech=speech)
        case "whose row":
            speech = say("I can't tell the rows apart. Lay your seat cards beside them")
            return Screen(None, say("Lay your seat card"), strip(Icon("eye"), Icon("stack"), "?"), speech=speech)
        case "extra row":
            speech = say("Is one more playing? Then choose New game in the menu, and leave the cards lying")
            return Screen(None, say("One row too many"), strip(Icon("eye"), Icon("stack"), "+1"), speech=speech)
        case "out of picture":
            speech = say("{name}, I can't see all of your row. Move it towards the middle", name=name)
            art = strip(name, Icon("stack"), ARROW, Icon("eye"))
            return Screen(None, say("Move your row in"), art, speech=speech)
        case "check scores":
            speech = say("I could not see for a while. If my scores are wrong, correct them in the menu")
            counted = scores(flow.game, flow.timeline.robot is not None)
            return Screen(Icon("mega"), say("Check these"), counted, speech=speech)
        case "show mash":
            speech = say("The mash decides! Spread yours out, face up")
            return Screen(None, say("Show your mash"), strip(Icon("eye"), *[Face.MASH] * 3), speech=speech)
