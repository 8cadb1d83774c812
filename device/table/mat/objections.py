"""Why cards that lie on the mat are no offer."""

from dataclasses import replace

from device.table.account.line import this_turn
from device.table.mat import claims
from device.table.mat.explain import Reading
from device.table.mat.proposals import Shown, earlier, own_flips, shown_off
from device.table.offer import Objection
from rules.cards import Face
from rules.engine import refusal
from rules.moves import Swap
from rules.refusal import Reason


def objection(reading: Reading, shown: Shown) -> Objection | None:
    """Why a handful is no offer, if there is anything to say."""
    game, position, cards = reading.game, reading.line[-1], earlier(reading, shown)
    held = {card: claims.holder(position, card) for card in cards if card.face.points and card in position.holders}
    theirs = tuple(card for card, seat in held.items() if seat != game.turn)
    if not (cards := tuple(card for card in cards if card in position.holders)):
        return None
    if shown_off(reading, shown):
        return Objection("owned", cards[-1], position.holders[cards[-1]].seats[0])
    if shown.seat:
        return Objection("owned", cards[-1], shown.seat)
    if not held and cards[-1].face is Face.BAD_LUCK:
        return Objection("no pea", cards[-1], game.turn)
    if lost := next((card for card, seat in held.items() if not seat), None):
        return Objection("nobody's", lost)
    for card, seat in held.items() if theirs else ():
        side = tuple(equal for equal in held if held[equal] == seat and equal.face is card.face)
        table = replace(game, turn=next(other for other in game.seats if other != seat), flips_due=0, unplaced=())
        refused = refusal(table, Swap(seat, side, side)) if card.face.green else None
        if card.face.red or (refused and (refused.reason, refused.seat) == (Reason.PROTECTED, seat)):
            return Objection("protected", card, seat)
    if game.flips_due:
        again = not held or set(held) <= set(this_turn(reading.line).flips)
        return Objection("counted" if again else "flips due", cards[-1], game.turn)
    if not theirs:
        return None
    if len({held[card] for card in theirs}) > 1:
        return Objection("third player", theirs[-1], held[theirs[-1]])
    mine = (*(card for card in held if card not in theirs), *own_flips(reading, shown.cards))
    return Objection("sums", theirs[0], held[theirs[0]], Swap(held[theirs[0]], mine, theirs))
