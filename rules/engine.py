"""Apply a move: the game after it and the events it caused, or `Refused`."""

from collections import Counter
from dataclasses import replace

from rules.cards import Card, Face
from rules.events import Event, GameOver, LastTurn, Missed, Series, TurnBegan
from rules.moves import BadLuck, End, FixPlayer, FixSeries, FixStack, FixTable, Flip, Leave, Move, Steal, Swap, points
from rules.refusal import Reason, Refused
from rules.row import exchange, free, with_stack, without_series
from rules.state import BONUS_FLIPS, FLIPS, MOST_CARDS, TOKENS, Game

_KEPT = {Face.MASH: "mash", Face.THIEF: "thieves", Face.BAD_LUCK: "bad_luck"}


def apply(game: Game, move: Move) -> tuple[Game, list[Event]]:
    if game.over and not _allowed_when_over(move):
        raise Refused(Reason.OVER)
    events: list[Event] = []
    after = _place_and_box(_make(game, move, events), events)
    if game.centre and not after.centre and not after.over:
        events.append(LastTurn())
    return after, events


def play(game: Game, *moves: Move) -> Game:
    for move in moves:
        game, _ = apply(game, move)
    return game


def refusal(game: Game, *moves: Move) -> Refused | None:
    try:
        play(game, *moves)
    except Refused as refused:
        return refused
    return None


def _allowed_when_over(move: Move) -> bool:
    return isinstance(move, FixStack | FixPlayer) or (isinstance(move, FixTable) and move.count == "centre")


def _make(game: Game, move: Move, events: list[Event]) -> Game:
    match move:
        case Flip(card):
            return _flip(game, card.face)
        case Steal(seat, card):
            _check_other(game, seat)
            game = _use_held(game, "thieves", Reason.NO_THIEF)
            return _trade(game, seat, (), (card,))
        case Swap(seat, give, take):
            _check_flips_done(game)
            _check_other(game, seat)
            if not give or not take:
                raise Refused(Reason.EMPTY_SIDE)
            traded = _trade(game, seat, give, take)
            if sum(points(give)) != sum(points(take)):
                raise Refused(Reason.SUMS_DIFFER, seat, sum(points(give)), sum(points(take)))
            return traded
        case BadLuck(seat):
            _check_other(game, seat)
            game = _use_held(game, "bad_luck", Reason.NO_BAD_LUCK)
            return game.with_player(seat, turns_to_miss=game.player(seat).turns_to_miss + 1)
        case End():
            _check_flips_done(game)
            return _next_turn(game, events)
        case Leave(seat):
            return _leave(game, seat, events)
        case FixStack(seat, value, stack):
            _check_seat(game, seat)
            _check_range(len(stack))
            return game.with_player(seat, row=with_stack(game.player(seat).row, value, stack))
        case FixPlayer(seat, count, number):
            _check_seat(game, seat)
            _check_range(number)
            return game.with_player(seat, **{count: number})
        case FixTable():
            return _fix_table(game, move)
        case FixSeries(rule):
            return replace(game, series=rule)


def _flip(game: Game, face: Face) -> Game:
    if not game.flips_due:
        raise Refused(Reason.NO_FLIP_DUE if game.centre else Reason.CENTRE_EMPTY)
    game = replace(game, centre=game.centre - 1, flips_due=game.flips_due - 1)
    if face is Face.BONUS:
        return _owe(game, game.flips_due + BONUS_FLIPS)
    if face in _KEPT:
        return game.with_player(game.turn, **{_KEPT[face]: getattr(game.on_turn, _KEPT[face]) + 1})
    return replace(game, unplaced=(*game.unplaced, face))


def _owe(game: Game, flips: int) -> Game:
    due = min(flips, game.centre)
    return replace(game, flips_due=due, flips_short=game.flips_short + flips - due)


def _use_held(game: Game, count: str, reason: Reason) -> Game:
    held = getattr(game.on_turn, count)
    if not held:
        raise Refused(reason, game.turn)
    return game.with_player(game.turn, **{count: held - 1})


def _trade(game: Game, other: int, give: tuple[Card, ...], take: tuple[Card, ...]) -> Game:
    for seat, out, into in ((game.turn, give, take), (other, take, give)):
        _check_free(game, seat, out)
        game = game.with_player(seat, row=exchange(game.player(seat).row, points(out), points(into)))
    return game


def _next_turn(game: Game, events: list[Event]) -> Game:
    if not game.centre:
        events.append(GameOver())
        return replace(game, over=True)
    game = replace(game, turn=game.others[0])
    while game.on_turn.turns_to_miss:
        events.append(Missed(game.turn))
        game = game.with_player(game.turn, turns_to_miss=game.on_turn.turns_to_miss - 1)
        game = replace(game, turn=game.others[0])
    events.append(TurnBegan(game.turn))
    return _owe(replace(game, flips_short=0), FLIPS)


def _leave(game: Game, seat: int, events: list[Event]) -> Game:
    _check_playing(game, seat)
    if len(game.seats) <= 2:
        raise Refused(Reason.TOO_FEW_STAY)
    game = game.with_player(seat, left=True)
    return _next_turn(_place_and_box(replace(game, flips_due=0), events), events) if seat == game.turn else game


def _fix_table(game: Game, move: FixTable) -> Game:
    _check_range(move.number)
    if move.count == "turn":
        _check_playing(game, move.number)
        return replace(game, turn=move.number)
    if move.count == "flips_due":
        if move.number > game.centre:
            raise Refused(Reason.BEYOND_CENTRE, number=game.centre)
        return replace(game, flips_due=move.number, flips_short=0)
    game = replace(game, centre=move.number, over=game.over and not move.number)
    if not game.over and game.on_turn.left:
        game = replace(game, turn=game.others[0])
    return _owe(game, game.flips_due)


def _place_and_box(game: Game, events: list[Event]) -> Game:
    """Place the turn's cards once its flips are done, then box every series on the table."""
    if game.unplaced and not game.flips_due:
        row = game.on_turn.row
        for face in sorted(game.unplaced):  # greens sort first, so a red ends on top
            row = with_stack(row, face.points, row[face.points - 1] + face[0])
        game = replace(game, unplaced=()).with_player(game.turn, row=row)
    for seat in (game.turn, *game.others):
        while all(row := game.player(seat).row):
            rest = without_series(row, game.series == "row")
            boxed = tuple(stack[len(kept) :] for stack, kept in zip(row, rest, strict=True))
            events.append(Series(seat, boxed, sum(player.mega_peas for player in game.players) < TOKENS))
            game = game.with_player(seat, row=rest, mega_peas=game.player(seat).mega_peas + 1)
    return game


def _check_flips_done(game: Game) -> None:
    if game.flips_due:
        raise Refused(Reason.FLIPS_DUE, game.turn, game.flips_due)


def _check_range(number: int) -> None:
    if not 0 <= number <= MOST_CARDS:
        raise Refused(Reason.OUT_OF_RANGE, number=number, other=MOST_CARDS)


def _check_seat(game: Game, seat: int) -> None:
    if not 1 <= seat <= len(game.players):
        raise Refused(Reason.NO_SEAT, seat)


def _check_playing(game: Game, seat: int) -> None:
    _check_seat(game, seat)
    if game.player(seat).left:
        raise Refused(Reason.HAS_LEFT, seat)


def _check_other(game: Game, seat: int) -> None:
    _check_playing(game, seat)
    if seat == game.turn:
        raise Refused(Reason.OWN_SEAT, seat)


def _check_free(game: Game, seat: int, cards: tuple[Card, ...]) -> None:
    row = game.player(seat).row
    for card in cards:
        if not card.face.green:
            raise Refused(Reason.PROTECTED if card.face.red else Reason.NOT_POINTS, seat, card.face.points)
    for value, wanted in Counter(points(cards)).items():
        if wanted > free(row)[value - 1]:
            lies_there = wanted <= len(row[value - 1])
            raise Refused(Reason.PROTECTED if lies_there else Reason.NO_CARD, seat, value)
