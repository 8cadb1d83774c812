"""What is announced for each piece of news from the table, and for how long that stays true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from device.dialogue.pace import Cue
from device.dialogue.referee import referees_screen
from device.dialogue.screen import Icon, Keys, Screen, Tune, say, strip
from device.dialogue.state import Announcement, Flow, Rank
from device.dialogue.wording import ARROW, faces, move_screen, named, winner_screen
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
                screen = replace(referees_screen(flow, news), kind="referee", about=news.seat or None)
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
