"""How the menu shows the corrections."""

from dataclasses import replace
from functools import partial

from device.dialogue import corrections, editing
from device.dialogue.actions import close, doing, opening, then
from device.dialogue.corrections import CORRECTIONS
from device.dialogue.menus.items import choosing_seat, confirming, item, picking_number
from device.dialogue.screen import Icon, Pile, Screen, Stacks, Symbol, say, strip
from device.dialogue.state import Action, Flow, Prompt
from device.dialogue.wording import ARROW, CHOOSE, COUNTS, faces, named
from device.table.account import turns
from rules.cards import VALUES
from rules.moves import FixPlayer, FixTable, Leave, PlayerCount
from rules.state import FULL_DECK, MOST_CARDS

_MOST_PICKED = 40  # a picker's numbers go this far past the present one


def correction_items(flow: Flow, **actions: Action) -> list[Prompt]:
    """An entry for each of the named corrections that is possible now."""
    named = ((CORRECTIONS[name], action) for name, action in actions.items())
    return [item(each.icon, each.title, action) for each, action in named if each.possible(flow.game)]


def corrections_page(flow: Flow) -> list[Prompt]:
    game, who = flow.game, say("Whose?")
    return correction_items(
        flow,
        fix=choosing_seat(who, game.seats, lambda seat: opening(partial(_row, seat=seat))),
        count=choosing_seat(who, game.seats, lambda seat: opening(partial(_counts, seat=seat))),
        centre=_pick_centre,
        turn=opening(_whose_turn_page),
        end=corrections.ending_turn(game),
        flips_due=_pick_flips,
        leave=choosing_seat(say("Who leaves?"), game.seats, lambda seat: doing(Leave(seat))),
        finish=confirming("flag", corrections.FINISH_QUESTION, corrections.finish),
    )


def last_turn_item(flow: Flow) -> list[Prompt]:
    """Give the latest turn that has flips to another player."""
    if not (turn := next((turn for turn in turns.last_round(flow.timeline.line) if turn.flips), None)):
        return []
    others, giving = replace(flow.game, turn=turn.seat).others, partial(editing.giving_turn, turn.start)
    return correction_items(flow, give=choosing_seat(CORRECTIONS["give"].title, others, giving))


def _whose_turn_page(flow: Flow) -> list[Prompt]:
    """Flips that would go with the turn are shown going."""
    going: tuple[Symbol, ...] = (*faces(flow.flips, 3), ARROW) if flow.flips and flow.game.flips_due else ()
    return [
        Prompt(
            Screen(None, CORRECTIONS["turn"].title, strip(*going, seat), named(seat), CHOOSE),
            corrections.naming_turn(flow, seat.number),
        )
        for seat in map(flow.seat, flow.game.others)
    ]


def correcting_stack(flow: Flow, seat: int, value: int) -> Prompt:
    row = flow.game.player(seat).row
    screen = Screen(flow.seat(seat), say("Correct?"), Stacks(row, (value,)), keys=CHOOSE)
    return Prompt(screen, opening(partial(_stack, seat=seat, value=value, stack=row[value - 1])))


def _row(flow: Flow, seat: int) -> list[Prompt]:
    return [correcting_stack(flow, seat, value) for value in VALUES]


def _stack(flow: Flow, seat: int, value: int, stack: str) -> list[Prompt]:
    """Each prompt shows the stack as its change would leave it; the first then saves."""
    changes = [(say("Add a green"), stack + "g"), (say("Add a red"), stack + "r")]
    if stack:
        changes.append((say("Remove the top card"), stack[:-1]))
    if stack[-2:] in ("gr", "rg"):
        changes.insert(0, (say("Switch the top two"), stack[:-2] + stack[-1] + stack[-2]))
    offers = [
        (note, new, opening(partial(_stack, seat=seat, value=value, stack=new), instead=True)) for note, new in changes
    ]
    if stack != flow.game.player(seat).row[value - 1]:
        save = then(close, corrections.setting_stack(flow.game, seat, value, stack))
        offers.insert(0, (say("Save it like this"), stack, save))
    name = named(flow.seat(seat))
    return [Prompt(Screen(flow.seat(seat), name, Pile(value, new), note, CHOOSE), ok) for note, new, ok in offers]


def _counts(flow: Flow, seat: int) -> list[Prompt]:
    def pick(flow: Flow, count: PlayerCount) -> Flow:
        (icon, title), now = COUNTS[count], getattr(flow.game.player(seat), count)
        numbers = range(min(now + _MOST_PICKED, MOST_CARDS) + 1)
        return picking_number(Icon(icon), title, numbers, now, lambda n: doing(FixPlayer(seat, count, n)))(flow)

    return [item(icon, title, partial(pick, count=count)) for count, (icon, title) in COUNTS.items()]


def _pick_centre(flow: Flow) -> Flow:
    def setting(cards: int) -> Action:
        return then(close, corrections.setting_centre(flow.game, cards))

    numbers = range(1, min(MOST_CARDS, max(FULL_DECK, flow.game.centre + _MOST_PICKED)) + 1)
    return picking_number(Icon("deck"), say("How many?"), numbers, flow.game.centre, setting)(flow)


def _pick_flips(flow: Flow) -> Flow:
    numbers, title = range(min(flow.game.centre, _MOST_PICKED) + 1), CORRECTIONS["flips_due"].title
    picker = picking_number(
        Icon("flip"), title, numbers, flow.game.flips_due, lambda n: doing(FixTable("flips_due", n))
    )
    return picker(flow)
