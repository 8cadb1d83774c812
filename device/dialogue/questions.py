"""The words for what lies on the mat: an offer to confirm, or why it is none. Left and right go through a list."""

from dataclasses import replace
from functools import partial

from device.dialogue.actions import accepting
from device.dialogue.announcements import notice
from device.dialogue.menus.putting_right import correcting_stack
from device.dialogue.screen import Icon, Keys, Screen, Sides, Tune, say, strip
from device.dialogue.state import Flow, Prompt
from device.dialogue.wording import ARROW, CHOOSE, YES_NO, equation, faces, move_screen, spoken_sum
from device.table.offer import Claim, Objection, Offer
from rules.moves import BadLuck, Steal, Swap, points

_NEXT_CARD_WITHIN = 2.0  # seconds
_FIX = Keys(back=say("back"), more=say("fix"))
_BACK = Keys(back=say("back"))


def of_offer(flow: Flow, offer: Offer) -> list[Prompt]:
    player, move = flow.seat(offer.seat), offer.move
    if offer.doubts:
        return _mega_pea_won(flow, offer)
    if isinstance(move, Claim):
        art, text = strip(*faces(move.cards, 4), ARROW, player), say("These are {name}'s?", name=player)
        return [Prompt(Screen(player, text, art, keys=YES_NO, speech=text), accepting(offer), Tune.ASK)]
    other = flow.seat(move.seat)
    screen = replace(move_screen(move, player, other), keys=YES_NO)
    if offer.robots:
        asks = offer.needs_ok and screen.speech
        speech = say("{text}, if you press OK", text=asks) if asks else screen.speech
        return [Prompt(replace(screen, keys=Keys(say("done"), say("no")), speech=speech), accepting(offer), Tune.ASK)]
    if isinstance(move, BadLuck) and offer.pea:
        speech = say("Bad luck for {name}?", name=other)
        return [Prompt(replace(screen, note=say("Play bad luck?"), speech=speech), accepting(offer), Tune.ASK)]
    if isinstance(move, BadLuck):
        return bad_luck_targets(flow, offer.seat)
    if isinstance(move, Steal):
        speech = say("Steal this {n} from {name}?", n=move.card.face.points, name=other)
        too_soon = _laying(flow) and flow.showing.spoken != speech
        return [Prompt(replace(screen, title=say("Steal?"), speech=speech), accepting(offer), Tune.ASK, too_soon)]
    if flow.help_for(offer.seat).sums and len(move.give) + len(move.take) > 2:
        return _totals(flow, offer, move)
    speech = say("Swap {give} for {take}?", give=spoken_sum(points(move.give)), take=spoken_sum(points(move.take)))
    return [Prompt(replace(screen, keys=Keys(say("swap"), say("no")), speech=speech), accepting(offer), Tune.ASK)]


def bad_luck_targets(flow: Flow, seat: int) -> list[Prompt]:
    prompts = []
    for other in map(flow.seat, replace(flow.game, turn=seat).others):
        move, speech = BadLuck(other.number), say("Who misses a turn? {name}?", name=other)
        screen = replace(move_screen(move, flow.seat(seat), other), note=say("Who misses a turn?"), speech=speech)
        prompts.append(Prompt(replace(screen, keys=CHOOSE), accepting(Offer(seat, move)), Tune.ASK))
    return prompts


def of_objection(flow: Flow, objection: Objection) -> list[Prompt]:
    card, seat = objection.card, flow.seat(objection.seat or flow.game.turn)
    match objection.why:
        case "counted":
            return [
                Prompt(Screen(None, say("Counted already"), strip(card.face, Icon("tick")), keys=_BACK), tune=Tune.NO)
            ]
        case "owned":
            screen = Screen(None, say("Yes, that is right"), strip(card.face, Icon("tick"), seat), keys=_BACK)
            return [Prompt(screen, tune=Tune.CARD)]
        case "flips due":
            return [
                Prompt(Screen(Icon("flip"), say("Finish flipping first"), keys=_BACK), tune=Tune.NO, mute=_laying(flow))
            ]
        case "no pea":
            screen = Screen(Icon("badluck"), say("{name} has no bad-luck pea", name=seat), keys=_BACK)
            return [Prompt(screen, tune=Tune.NO)]
        case "nobody's":
            why = Screen(card.face, say("Whose is this? Add your seat card"))
        case "protected":
            why = Screen(Icon("lock"), say("That {n} is protected", n=card.face.points))
        case "third player":
            why = Screen(Icon("cross"), say("Swap with one player at a time"))
        case "sums":
            assert objection.swap
            why = _sums(flow, objection.swap)
    # A swap is laid out card by card, so sums that differ for now are no reason for a scolding sound.
    said = Prompt(replace(why, keys=_FIX), tune=Tune.CARD if why.art else Tune.NO, mute=_laying(flow))
    return [said, correcting_stack(flow, seat.number, card.face.points)]


def _laying(flow: Flow) -> bool:
    """Whether more cards may be on their way, so that it is too soon to say what these amount to."""
    return flow.table.busy and flow.now - flow.active_at < _NEXT_CARD_WITHIN


def _sums(flow: Flow, swap: Swap) -> Screen:
    give, take = points(swap.give), points(swap.take)
    sums = flow.help_for(flow.game.turn).sums
    art = Sides(((flow.player, give), (flow.seat(swap.seat), take)), totals=not sums)
    if not give:
        return Screen(art=art, note=say("Add your own cards"))
    differ = say("The sums differ")
    return Screen(art=art, note=differ if sums else equation(give, take), speech=differ)


def _mega_pea_won(flow: Flow, offer: Offer) -> list[Prompt]:
    seat = flow.seat(offer.doubts)
    won = Screen(None, say("Was it won?"), strip(seat, Icon("mega"), "?"), keys=CHOOSE)
    won = replace(won, speech=say("Did {name} really win that mega-pea?", name=seat))
    unwon = Screen(None, say("It was not won"), strip(seat, Icon("mega"), Icon("cross")), keys=CHOOSE)
    return [Prompt(won, accepting(offer), Tune.ASK), Prompt(unwon, accepting(replace(offer, unwon=True)))]


def _totals(flow: Flow, offer: Offer, move: Swap) -> list[Prompt]:
    sides = (flow.seat(offer.seat), points(move.give)), (flow.seat(move.seat), points(move.take))
    seat, side = max(sides, key=lambda pair: len(pair[1]))
    lowest = max(1, sum(side) - (sum(side) + side[0]) % 3)  # so that the answer has no fixed place
    asking = Screen(Icon("swap"), art=Sides(((seat, side),), totals=False), keys=CHOOSE)
    return [
        Prompt(
            replace(
                asking,
                title=say("Is it {n}?", n=total),
                speech=say("Does {text} make {n}?", text=spoken_sum(side), n=total),
            ),
            accepting(offer)
            if total == sum(side)
            else partial(notice, icon="cross", text=say("Not {n}. Count again", n=total)),
            Tune.ASK,
        )
        for total in range(lowest, lowest + 3)
    ]
