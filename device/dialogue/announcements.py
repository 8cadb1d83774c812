"""What is announced after a move or a repair, and the queue in which announcements wait."""

from collections.abc import Iterator
from dataclasses import replace

from device.dialogue.referee import finding_screen
from device.dialogue.screen import Icon, Screen, Text, Tune, say, strip
from device.dialogue.state import Announcement, Flow, Rank
from device.dialogue.wording import ARROW, faces, picture_of, winner_screen
from device.table.news import Belonged, Finding, MegaPeaLost, News, Noticed, Played, Repair, WentBack, Withdrawn
from rules.advice import hint, makes_series
from rules.cards import VALUES, Face
from rules.events import GameOver, LastTurn, Missed, Series, TurnBegan
from rules.moves import BadLuck, Flip, Steal, Swap

_LONG = 2.0
_MOST_WAITING = 8  # players who are this far ahead want the latest


def notice(flow: Flow, icon: str, text: Text, tune: Tune = Tune.NO, seconds: float = _LONG) -> Flow:
    """Put a message before everything that waits."""
    screen = Screen(Icon(icon) if icon else None, text)
    waiting = (replace(old, until=None) for old in flow.announcements if old.screen != screen)
    return replace(flow, announcements=(Announcement(screen, tune, seconds, rank=Rank.URGENT), *waiting))


def whose_turn(flow: Flow, seat: int) -> Announcement:
    screen = Screen(flow.seat(seat), say("{name}'s turn", name=flow.seat(seat)))
    return Announcement(screen, Tune.TURN, 1.2, lambda game: game.turn == seat and game.flips_due > 0)


def take_news(flow: Flow) -> Flow:
    """Queue what has happened at the table. Repairs go first."""
    if not (news := flow.table.news):
        return flow
    flow = replace(flow, table=replace(flow.table, news=()))
    repairs = [
        Announcement(_repair(flow, n), Tune.UNDO, _LONG, rank=Rank.REPAIR) for n in news if isinstance(n, Repair)
    ]
    first = [old for old in flow.announcements if old.rank is not Rank.PLAIN]
    repairs += [_finding(flow, item) for item in news if isinstance(item, Finding)]
    rest = [old for old in flow.announcements if old.rank is Rank.PLAIN and not (repairs and old.until is not None)]
    rest += [announcement for item in news for announcement in _of(flow, item)]
    if Noticed() in news:
        flow = flow.causing(Tune.CARD)
    if any(isinstance(item, Played) and isinstance(item.move, Flip) for item in news):
        flow = flow.causing(Tune.CARD)
        rest += _series_alert(flow)
    return replace(flow, announcements=(*[*first, *repairs][-_MOST_WAITING:], *rest[-_MOST_WAITING:]))


def _finding(flow: Flow, finding: Finding) -> Announcement:
    was = flow.game
    return Announcement(finding_screen(flow, finding), Tune.ASK, 3, lambda game: game == was, Rank.REPAIR)


def _repair(flow: Flow, repair: Repair) -> Screen:
    match repair:
        case Belonged(cards, seat):
            name = flow.seat(seat)
            art, text = strip(*faces(cards, 4), ARROW, name), say("Those were {name}'s", name=name)
            return Screen(None, text, art, speech=text)
        case WentBack(card):
            return Screen(None, say("That card went back"), strip(card.face, ARROW, Icon("deck")))
        case Withdrawn(move, seat):
            art = strip(flow.seat(seat), Icon("cross"), flow.seat(move.seat))
            return Screen(None, say("That was not played"), art)
        case MegaPeaLost(seat):
            name = flow.seat(seat)
            text = say("No mega-pea for {name} after all", name=name)
            return Screen(
                name, say("{name}", name=name), strip(Icon("mega"), Icon("cross")), say("Put right"), speech=text
            )


def _of(flow: Flow, news: News) -> Iterator[Announcement]:
    match news:
        case Played(Flip(card), turn) if card.face is Face.BONUS:
            screen = Screen(Icon("bonus"), say("Bonus!"), strip("+", *[Icon("flip")] * 3), say("Three more cards"))
            yield Announcement(screen, Tune.TRADE, 1, lambda game: game.turn == turn and game.flips_due > 0)
        case Played(Swap(seat) | Steal(seat) as move, turn):
            yield Announcement(picture_of(move, flow.seat(turn), flow.seat(seat)), Tune.TRADE, _LONG)
        case Played(BadLuck(seat) as move, turn):
            screen = replace(picture_of(move, flow.seat(turn), flow.seat(seat)), note=say("Misses a turn"))
            yield Announcement(screen, Tune.SAD, holds=lambda game: game.player(seat).turns_to_miss > 0)
        case TurnBegan(seat):
            yield whose_turn(flow, seat)
        case Missed(seat):
            text, turn = say("{name} misses a turn", name=flow.seat(seat)), flow.game.turn
            screen = Screen(flow.seat(seat), say("{name}", name=flow.seat(seat)), speech=text)
            screen = replace(screen, art=strip(Face.BAD_LUCK, "z z z"), note=say("Misses a turn"))
            yield Announcement(screen, Tune.SAD, holds=lambda game: game.turn == turn and not game.over)
        case Series():
            yield from _series(flow, news)
        case LastTurn():
            screen = Screen(Icon("flag"), say("Last turn!"))
            yield Announcement(screen, Tune.TURN, holds=lambda game: not game.centre and not game.over)
        case GameOver():
            yield Announcement(winner_screen(flow), Tune.CHEER, _LONG, lambda game: game.over)


def _series(flow: Flow, series: Series) -> Iterator[Announcement]:
    name, won = flow.seat(series.seat), flow.game.player(series.seat).mega_peas
    tops = strip(*(Face(f"{series.boxed[value - 1][-1]}{value}") for value in VALUES))
    which = say("The whole row") if flow.game.series == "row" else say("The top cards")
    text, art = say("Mega-pea for {name}!", name=name), strip(name, "+", Icon("mega"))
    told = [
        (Screen(Icon("mega"), say("Mega-pea!"), art, say("{name}", name=name), speech=text), Tune.CHEER, _LONG),
        (Screen(Icon("box"), say("To the box"), tops, which), Tune.CARD, 1.5),
    ]
    if not series.token:
        told.append((Screen(Icon("mega"), say("No tokens left: use anything")), Tune.CARD, 1.5))
    for screen, tune, seconds in told:
        yield Announcement(screen, tune, seconds, lambda game: game.player(series.seat).mega_peas >= won)


def _series_alert(flow: Flow) -> list[Announcement]:
    was = flow.game
    if not flow.help_for(was.turn).hints or was.flips_due or flow.player.robot or not makes_series(was, hint(was)):
        return []
    screen = Screen(Icon("bulb"), say("You can make a series!"))
    return [Announcement(screen, Tune.ASK, _LONG, lambda game: game == was)]


def advance(flow: Flow, yielding: frozenset[Rank]) -> Flow:
    """Drop what has been shown or is no longer true, and start the next unless its rank is `yielding`."""
    if not flow.announcements:
        return flow
    queue = [announcement for announcement in flow.announcements if announcement.holds(flow.game)]
    if queue and (until := queue[0].until) is not None:
        if flow.now < until and queue[0].rank in yielding and queue[0].rank is Rank.REPAIR:
            queue[0] = replace(queue[0], until=None)
        elif flow.now >= until or queue[0].rank in yielding:
            queue, flow = queue[1:], replace(flow, showing=replace(flow.showing, sounded=None))
    if queue and queue[0].until is None and queue[0].rank not in yielding:
        queue[0] = replace(queue[0], until=flow.now + queue[0].seconds)
    return replace(flow, announcements=tuple(queue))
