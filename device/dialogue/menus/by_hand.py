"""Playing by buttons alone, for a torn sticker or a dead camera."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from device.dialogue.actions import accepting, do, opening
from device.dialogue.menus.items import item, seat_page
from device.dialogue.screen import Keys, Screen, Sides, say
from device.dialogue.state import Action, Flow, Prompt
from device.dialogue.wording import CHOOSE, MORE, face_name, flip_slots, move_screen
from device.table.account.turns import last_round
from device.table.offer import Offer
from rules.advice import useful_swaps
from rules.cards import VALUES, Card, Face, green
from rules.moves import Flip, Steal, Swap
from rules.row import free
from rules.state import Game

_MOST_SUGGESTED = 6  # of each turn


def card_page(flow: Flow) -> list[Prompt]:
    slots = flip_slots(flow.flips, flow.game.flips_due)
    return [Prompt(Screen(face, face_name(face), slots, keys=CHOOSE), partial(_enter_card, face=face)) for face in Face]


def _enter_card(flow: Flow, face: Face) -> Flow:
    """Without a camera the next card will be entered too, so the page stays."""
    flow = do(flow, [Flip(Card(face))])
    return opening(card_page)(flow) if not flow.surroundings.sees and flow.game.flips_due else flow


def swap_item(flow: Flow) -> list[Prompt]:
    games = [game for game in _turns(flow) if not game.flips_due and any(free(game.on_turn.row)) and _partners(game)]
    return [item("swap", say("Swap"), opening(partial(_swaps_page, games=games)))] if games else []


def theft_item(flow: Flow) -> list[Prompt]:
    games = [game for game in _turns(flow) if game.on_turn.thieves and _partners(game)]
    return [item("thief", say("Steal"), opening(partial(_theft_page, games=games)))] if games else []


def _turns(flow: Flow) -> Iterator[Game]:
    """The game now, and as it stood at the end of the last turn, into which a forgotten move goes."""
    yield flow.game
    for turn in last_round(flow.table.line)[1:2]:
        if turn.seat != flow.game.turn or not flow.flips:
            yield flow.table.line[turn.stop - 1].game


def _partners(game: Game) -> list[int]:
    return [seat for seat in game.others if any(free(game.player(seat).row))]


def _suggested(flow: Flow, game: Game, move: Swap | Steal) -> Prompt:
    screen = replace(move_screen(move, flow.seat(game.turn), flow.seat(move.seat)), keys=CHOOSE, speech=None)
    return Prompt(replace(screen, title=say("Steal?")) if screen.title else screen, accepting(Offer(game.turn, move)))


def _theft_page(flow: Flow, games: list[Game]) -> list[Prompt]:
    thefts = ((game, seat, value) for game in games for seat in game.others for value in _left(game, seat, ()))
    return [_suggested(flow, game, Steal(seat, green(value))) for game, seat, value in thefts]


def _swaps_page(flow: Flow, games: list[Game]) -> list[Prompt]:
    """The likeliest swaps come first. Any other is put together card by card, one press to the left."""
    prompts = [_suggested(flow, game, swap) for game in games for swap in useful_swaps(game)[:_MOST_SUGGESTED]]
    for game in games[::-1]:
        page = seat_page(say("With whom?"), _partners(game), partial(_choosing_cards, game))
        title = say("Another swap") if game is flow.game else say("A swap of the last turn")
        prompts.append(Prompt(Screen(flow.seat(game.turn), title, keys=CHOOSE), opening(page)))
    return prompts


def _choosing_cards(game: Game, seat: int) -> Action:
    return opening(partial(_give_page, game=game, seat=seat))


def _left(game: Game, seat: int, chosen: tuple[int, ...]) -> list[int]:
    return [value for value in VALUES if free(game.player(seat).row)[value - 1] > chosen.count(value)]


def _sides(flow: Flow, game: Game, seat: int, give: tuple[int, ...], take: tuple[int, ...]) -> Sides:
    return Sides(((flow.seat(game.turn), give), (flow.seat(seat), take)))


def _give_page(flow: Flow, game: Game, seat: int, give: tuple[int, ...] = ()) -> list[Prompt]:
    """Each ok adds a card, and back takes it off again."""
    prompts = []
    if give:
        screen = Screen(art=_sides(flow, game, seat, give, ()), note=say("That is all I give"), keys=CHOOSE)
        prompts.append(Prompt(screen, opening(partial(_take_page, game=game, seat=seat, give=give))))
    for value in _left(game, game.turn, give):
        art = _sides(flow, game, seat, (*give, value), ())
        screen = Screen(art=art, note=say("Give a {n}", n=value), keys=CHOOSE)
        prompts.append(Prompt(screen, opening(partial(_give_page, game=game, seat=seat, give=(*give, value)))))
    return prompts


def _take_page(flow: Flow, game: Game, seat: int, give: tuple[int, ...], take: tuple[int, ...] = ()) -> list[Prompt]:
    prompts = []
    for value in _left(game, seat, take):
        taken = (*take, value)
        screen = Screen(art=_sides(flow, game, seat, give, taken), note=say("Take a {n}", n=value), keys=CHOOSE)
        if sum(taken) == sum(give):
            swap = Swap(seat, tuple(map(green, give)), tuple(map(green, taken)))
            prompts.append(
                Prompt(replace(screen, keys=Keys(say("swap"), say("back"), MORE)), accepting(Offer(game.turn, swap)))
            )
        elif sum(taken) < sum(give):
            prompts.append(Prompt(screen, opening(partial(_take_page, game=game, seat=seat, give=give, take=taken))))
    stuck = Screen(art=_sides(flow, game, seat, give, take), note=say("No card fits"), keys=Keys(back=say("back")))
    return prompts or [Prompt(stuck)]
