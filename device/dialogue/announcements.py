"""What is announced after a move or a repair, and the queue in which announcements wait."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from device.dialogue.pace import Cue
from device.dialogue.referee import finding_screen
from device.dialogue.screen import Icon, Keys, Screen, Text, Tune, say, strip
from device.dialogue.state import Announcement, Flow, Rank
from device.dialogue.wording import ARROW, faces, move_screen, winner_screen
from device.table.news import Belonged, Finding, MegaPeaLost, News, Noticed, Played, Repair, WentBack, Withdrawn
from rules.advice import hint, makes_series
from rules.cards import VALUES, Face
from rules.events import GameOver, LastTurn, Missed, Series, TurnBegan
from rules.moves import BadLuck, Flip, Steal, Swap
from rules.state import TOKENS, Game

_LONG = 2.0
_BEFORE_THE_WINNER = 2.0  # seconds in all
_MOST_WAITING = 8  # players who are this far ahead want the latest


def notice(flow: Flow, icon: str, text: Text, tune: Tune = Tune.NO, seconds: float = _LONG) -> Flow:
    """Put a message before everything that waits."""
    screen = Screen(Icon(icon) if icon else None, text)
    waiting = (replace(old, until=None) for old in flow.announcements if old.screen != screen)
    return replace(flow, announcements=(Announcement(screen, tune, seconds, rank=Rank.URGENT), *waiting))


def whose_turn(flow: Flow, seat: int) -> Announcement:
    screen = Screen(flow.seat(seat), say("{name}'s turn", name=flow.seat(seat)), kind="turn", about=seat)
    tune = Tune.TURN if _uncalled(flow) else None
    return Announcement(screen, tune, 1.2, lambda game: game.turn == seat and game.flips_due > 0, mute=not tune)


def _uncalled(flow: Flow) -> bool:
    """Whether the turn has neither been called nor begun."""
    return not (flow.flips or flow.pace.has_said(Cue("call", flow.game.turn, flow.game.centre)))


def take_news(flow: Flow) -> Flow:
    """Queue what has happened at the table. Repairs and the referee go first."""
    if not (news := flow.table.news):
        return flow
    flow = replace(flow, table=replace(flow.table, news=()))
    pressing = [_repair(flow, item) for item in news if isinstance(item, Repair)]
    pressing += [_finding(flow, item) for item in news if isinstance(item, Finding)]
    first = [old for old in flow.announcements if old.rank is not Rank.PLAIN]
    rest = [old for old in flow.announcements if old.rank is Rank.PLAIN and not (pressing and old.until is not None)]
    if any(isinstance(item, Played) and isinstance(item.move, Flip) for item in news):
        rest = [_too_late(old) for old in rest]
        rest += [*(told for item in news for told in _of(flow, item, news)), *_series_alert(flow)]
    else:
        rest += [told for item in news for told in _of(flow, item, news)]
    rest = [told for told in rest[:-_MOST_WAITING] if told.screen.kind == "theft"] + rest[-_MOST_WAITING:]
    queue = [*[*first, *pressing][-_MOST_WAITING:], *rest]
    if GameOver() in news:
        queue = _making_way(queue, flow.now)
    return reduce(_paced, news, replace(flow, announcements=tuple(queue)))


def _making_way(queue: list[Announcement], now: float) -> list[Announcement]:
    """Only what has changed the outcome still comes before the winner, and briefly."""
    before = [told for told in queue if told.screen.kind in ("theft", "series", "repair")]
    each = _BEFORE_THE_WINNER / max(2, len(before))
    brief = [replace(told, seconds=each, until=told.until and min(told.until, now + each)) for told in before]
    return brief + [told for told in queue if told.screen.kind in ("winner", "referee")]


def _too_late(waiting: Announcement) -> Announcement:
    """A turn is not called once it has begun."""
    return (
        replace(waiting, tune=None, mute=True) if waiting.screen.kind == "turn" and waiting.until is None else waiting
    )


def _paced(flow: Flow, news: News) -> Flow:
    """Beep once for each flip, and learn how long the family thinks."""
    pace = flow.pace
    match news:
        case Played(Flip()) if pace.beeped:
            pace = replace(pace.after_flip(), beeped=pace.beeped - 1)
        case Played(Flip()) | Noticed():
            pace = replace(pace.after_flip(), beeped=pace.beeped + (news == Noticed()))
            flow = flow if Tune.CARD in flow.effects else flow.causing(Tune.CARD)
        case Played(Swap() | Steal() as move) if move not in pace.offered:
            pace = pace.after_trade()
    return replace(flow, pace=pace)


def _finding(flow: Flow, finding: Finding) -> Announcement:
    was = flow.game
    screen = replace(finding_screen(flow, finding), kind="referee", about=getattr(finding, "seat", 0) or None)
    return Announcement(screen, Tune.ASK, 3, lambda game: game == was, Rank.REPAIR)


def _repair(flow: Flow, repair: Repair) -> Announcement:
    screen = replace(_repair_screen(flow, repair), kind="repair", about=getattr(repair, "seat", None))
    return Announcement(screen, Tune.UNDO, _LONG, rank=Rank.REPAIR)


def _repair_screen(flow: Flow, repair: Repair) -> Screen:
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


def _of(flow: Flow, news: News, batch: Sequence[News]) -> Iterator[Announcement]:
    match news:
        case Played(Flip(card), turn) if card.face is Face.BONUS:
            screen = Screen(Icon("bonus"), say("Bonus!"), strip("+", *[Icon("flip")] * 3), say("Three more cards"))
            yield Announcement(screen, Tune.TRADE, 1, lambda game: game.turn == turn and game.flips_due > 0)
        case Played(Swap() | Steal() as move, turn):
            yield Announcement(_trade(flow, move, turn), Tune.TRADE, _LONG)
        case Played(BadLuck(seat) as move, turn):
            screen = replace(move_screen(move, flow.seat(turn), flow.seat(seat)), note=say("Misses a turn"))
            screen = replace(screen, kind="pea", about=turn)
            yield Announcement(screen, Tune.SAD, holds=lambda game: game.player(seat).turns_to_miss > 0)
        case TurnBegan(seat):
            yield whose_turn(flow, seat)
        case Missed(seat):
            text, turn = say("{name} misses a turn", name=flow.seat(seat)), flow.game.turn
            screen = Screen(flow.seat(seat), say("{name}", name=flow.seat(seat)), speech=text)
            screen = replace(screen, art=strip(Face.BAD_LUCK, "z z z"), note=say("Misses a turn"))
            # The pea has been announced already, unless only this missed turn showed that it was played.
            player = next(
                (item.seat for item in batch if isinstance(item, Played) and item.move == BadLuck(seat)), None
            )
            screen = replace(screen, kind="pea" if player else None, about=player or seat)
            mute = not (player or _uncalled(flow))
            yield Announcement(screen, Tune.SAD, holds=lambda game: game.turn == turn and not game.over, mute=mute)
        case Series():
            later = batch[next(n for n, item in enumerate(batch) if item is news) + 1 :]
            more = sum(isinstance(item, Series) and item.seat == news.seat for item in later)
            yield from _series(flow, news, flow.game.player(news.seat).mega_peas - more)
        case LastTurn():
            screen = Screen(Icon("flag"), say("Last turn!"))
            yield Announcement(screen, Tune.TURN, holds=lambda game: not game.centre and not game.over)
        case GameOver() if flow.game.over and winner_screen(flow).speech != flow.pace.winner:
            yield winner(flow)


def winner(flow: Flow) -> Announcement:
    return Announcement(winner_screen(flow), Tune.CHEER, _LONG, lambda game: game.over)


def _trade(flow: Flow, move: Swap | Steal, seat: int) -> Screen:
    name, other = flow.seat(seat), flow.seat(move.seat)
    screen = replace(move_screen(move, name, other), kind="swap" if isinstance(move, Swap) else "theft", about=seat)
    if isinstance(move, Steal):
        return screen
    if move in flow.pace.offered and any(p.assumed and p.move == move for p in flow.table.line):  # asked, then left
        return replace(screen, speech=say("{name} swaps with {other}", name=name, other=other))
    return screen if move in flow.pace.offered else replace(screen, keys=Keys(say("yes")))


def _series(flow: Flow, series: Series, won: int) -> Iterator[Announcement]:
    """What to do with the cards, and for want of tokens, is spoken only the first time."""
    name, in_all = flow.seat(series.seat), sum(player.mega_peas for player in flow.game.players)
    tops = strip(*(Face(f"{series.boxed[value - 1][-1]}{value}") for value in VALUES))
    which = say("The whole row") if flow.game.series == "row" else say("The top cards")
    text, art = say("Mega-pea for {name}! That makes {n}", name=name, n=won), strip(name, "+", Icon("mega"))
    cheer = Screen(
        Icon("mega"), say("Mega-pea!"), art, say("{name}", name=name), speech=text, kind="series", about=series.seat
    )
    how = say("The whole row goes to the box") if flow.game.series == "row" else say("The top cards go to the box")
    boxing = Screen(Icon("box"), say("To the box"), tops, which, speech=how)

    def still_won(game: Game) -> bool:
        return game.player(series.seat).mega_peas >= won

    def still_matters(game: Game) -> bool:
        return still_won(game) and not game.over

    yield Announcement(cheer, Tune.CHEER, _LONG, still_won)
    yield Announcement(boxing, Tune.CARD, holds=still_matters, mute=in_all > 1)
    if not series.token:
        no_token = Screen(Icon("mega"), say("No tokens left: use anything"))
        yield Announcement(no_token, Tune.CARD, holds=still_matters, mute=in_all > TOKENS + 1)


def _series_alert(flow: Flow) -> list[Announcement]:
    was = flow.game
    if not flow.help_for(was.turn).hints or was.flips_due or flow.player.robot or not makes_series(was, hint(was)):
        return []
    text = say("You can make a series!")
    screen = Screen(
        Icon("bulb"), text, speech=say("{name}: {text}", name=flow.player, text=text), kind="hint", about=was.turn
    )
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
            queue, flow = queue[1:], replace(flow, showing=replace(flow.showing, sounded=None, spoken=None))
    if queue and queue[0].until is None and queue[0].rank not in yielding:
        queue[0] = replace(queue[0], until=flow.now + queue[0].seconds)
    return replace(flow, announcements=tuple(queue))
