"""Choose the gaps that are corrected now, since no legal move has closed them.

A gap waits until play has gone on, and for as long as other cards of its rows are on the move. Cards that the game has
in the box wait longer, since a series may lie on the table for a while before it is gathered up.

For example, Ana gives Luis a 5 for his 4, which is no swap. Nothing is made of that while she may still take a 1. Once
Luis has flipped and the cards have stayed, both stacks are corrected.
"""

from collections.abc import Sequence

from device.table.account.holders import Holder, Located, stickers, unaccounted
from device.table.account.line import extend, this_turn
from device.table.comparison import corrections
from device.table.comparison.gaps import NEVER, NOWHERE, Gap, Sight, Whereabouts, values
from device.table.open_table.settled import AT_REST, PATIENCE, STAYS_AWAY
from device.table.open_table.situation import Situation
from device.table.open_table.writing import mega_peas, seats_with_new_mega_peas
from rules.cards import Card, Face

_COUNTED_PILES = (Face.MASH, Face.THIEF)  # a pea that lies elsewhere has been played
_MOST_MISTAKEN = 2  # boxed cards that turn up in rows; more are a series that has not been gathered


def correct(situation: Situation, played_on: float) -> None:
    """Follow the table in what has differed since before that time."""
    situation.note_mega_peas()
    if played_on <= NEVER or situation.before_tidying:
        return
    _take_back_series(situation, played_on)
    due = _due(situation, played_on)
    due = [_with_hiding_place(situation, gap, due) for gap in due]
    due = [gap for gap in due if gap.giver != gap.taker]
    position = situation.line[-1]
    turned_up = [gap for gap in due if gap.new and gap.card in position.holders]
    # If most cards of a series have turned up, there was none, and no hidden card has gone in their place.
    mistaken = any(corrections.unboxed(position, due, seat) for seat in position.game.seats)
    for gap in [gap for gap in turned_up if len(turned_up) <= _MOST_MISTAKEN or (gap.card.face.red and not mistaken)]:
        due += _box_the_hidden_one(situation, gap)
    due = [each for gap in due for each in (*_bring_back_buried(situation, gap), gap)]
    _name_typed_in(situation)
    _count_piles(situation, played_on)
    if due:
        line = corrections.corrected(situation.line, due)
        if mega_peas(line) > situation.mega_peas and situation.series_may_lie_there:
            # The cards of a series that has not been gathered yet must not win a second one.
            line = corrections.corrected(situation.line, [gap for gap in due if gap not in turned_up])
        situation.line = line


def add_uncovered(situation: Situation) -> None:
    """A card shows that lay beneath an equal one, or a series took the other colour than the game thought.

    No move could explain either, so they need not wait for play to go on. A boxed card is taken back only in exchange
    for one of its value that is missing from that row.
    """
    holders, due = situation.line[-1].holders, []
    rested = [gap for gap in situation.gaps if gap.sure and gap.since <= situation.now - AT_REST]
    for new in (gap for gap in rested if gap.new and gap.card not in situation.withheld):
        gone = [gap for gap in rested if gap.missing and (gap.giver, gap.value) == (new.taker, new.value)]
        if new.card in holders and holders[new.card].boxed:
            stayed = gone and (situation.shows(new.card) or _went_with_the_series(situation, gone[0], new))
            due += [new, gone[0]] if stayed and gone[0] not in due else []
        elif new.since > situation.given.undone_at:
            due += [*_bring_back_buried(situation, new), new]
    if not due or situation.before_tidying:
        return
    line = corrections.corrected(situation.line, due)
    won = seats_with_new_mega_peas(situation.line, line)
    if not any(gap.moved and gap.giver in won for gap in situation.gaps):  # or the row only seems full, amid a swap
        situation.line = line


def _went_with_the_series(situation: Situation, gone: Gap, boxed: Gap) -> bool:
    """Whether it lay above the card that the game has boxed, and left while the other tops did."""
    top, lower = situation.whereabouts.get(gone.card), situation.whereabouts[boxed.card]
    return bool(top and top.laid_at > lower.laid_at and abs(top.since - situation.gathered_at) < STAYS_AWAY)


def take_back_peeked_mash(situation: Situation, flip: Card) -> None:
    """If the game has this flip with a player already, it had only been peeked at then."""
    if flip.face is Face.MASH and (holder := situation.line[-1].holders.get(flip)) and holder.seats[0]:
        line = corrections.corrected(situation.line, [Gap(flip, holder.seats[0], NOWHERE, situation.now, True)])
        situation.line = corrections.taken_from_centre(line, -1)


def tell_equal_cards_apart(situation: Situation) -> None:
    """The game has boxed one sticker, and an equal one went instead. That is no gap until the first is buried."""
    holders, whereabouts = situation.line[-1].holders, situation.whereabouts
    differing = {gap.card for gap in situation.gaps}
    agreed = {card: seen for card, seen in whereabouts.items() if card in holders and card not in differing}
    gone = [card for card, seen in agreed.items() if seen.sight is Sight.AWAY and not holders[card].boxed]
    for card, seen in agreed.items():
        if holders[card].boxed and card.face.points and seen.sight is Sight.LIES:
            alike = (other for other in gone if other.face is card.face and holders[other].seats[0] == seen.seat)
            if other := next(alike, None):
                gone.remove(other)
                situation.line = extend(situation.line, Located(other, NOWHERE), Located(card, seen.seat))


def _due(situation: Situation, played_on: float) -> list[Gap]:
    if not (found := [gap for gap in situation.gaps if gap.sure and gap.card not in situation.withheld]):
        return []
    doubted = _doubted(situation, played_on)
    # A flip that is held up or pushed aside may only seem to have left its row, until its turn is over.
    unsorted = this_turn(situation.line).flips if played_on <= situation.now else ()
    found = [gap for gap in found if gap not in doubted and not (gap.astray and gap.card in unsorted)]
    stirring = {seat for gap in found if gap.astray and gap.since >= played_on for seat in (gap.giver, gap.taker)}
    stirring |= {s.seat for s in situation.whereabouts.values() if s.sight is Sight.AWAY and s.since >= played_on}
    return [gap for gap in found if gap.since < played_on and (stirring - {NOWHERE}).isdisjoint((gap.giver, gap.taker))]


def _take_back_series(situation: Situation, played_on: float) -> None:
    """It was none if its cards still lie in their row after play has gone on, and that row is not full."""
    new = [gap for gap in situation.gaps if gap.new] if situation.won_at < min(played_on, situation.now) else []
    for seat in {gap.taker for gap in new}:
        holders = situation.line[-1].holders
        own = {card: seen for card, seen in situation.whereabouts.items() if seen.seat == seat and card.face.points}
        won = {card for card, holder in holders.items() if holder.boxed and holder.seats[0] == seat}
        boxed = [gap for gap in new if gap.taker == seat and gap.card in won]
        still = all(seen.since < played_on for seen in own.values() if seen.sight is Sight.AWAY)
        shown = values(gap for gap in boxed if situation.shows(gap.card) and not _green_under_kept_red(situation, gap))
        if len(shown) > _MOST_MISTAKEN and not situation.row_lies_full(seat) and still:
            line = corrections.counted(situation.line, seat, "mega_peas", -1)
            situation.line = extend(line, *(Located(gap.card, seat) for gap in boxed))


def _with_hiding_place(situation: Situation, gap: Gap, due: Sequence[Gap]) -> Gap:
    """Only a series takes point cards out of play, so a green that is not seen lies beneath an equal card if it can.

    That is in its old stack, or in a row with which its own has just traded. That seat becomes the gap's taker.
    """
    if _was_covered(situation, gap) or _only_seemed_carried(situation, gap):
        seats = [gap.giver]
    elif _was_just_lifted(situation, gap):
        trades = [(each.giver, each.taker) for each in due if each.moved and gap.giver in (each.giver, each.taker)]
        seats = [seat for pair in trades for seat in pair if seat != gap.giver]
    else:
        return gap
    if seat := next((seat for seat in seats if situation.stack(gap.card, seat)), NOWHERE):
        situation.bury(gap.card, seat, situation.now)
    else:
        situation.lose(gap.card)
    return gap._replace(taker=seat)


def _was_just_lifted(situation: Situation, gap: Gap) -> bool:
    """Whether a missing green was seen to leave the row that the game has it in, and did not vanish long before."""
    if not (gap.missing and gap.card.face.green and (seen := situation.whereabouts.get(gap.card))):
        return False
    return seen.seat == gap.giver and abs(seen.since - gap.since) < PATIENCE


def _was_covered(situation: Situation, gap: Gap) -> bool:
    """Whether a missing green lies in its stack after all.

    It does if another came there just as it went. It lies under a red if it went all alone, or soon after it came.
    """
    if not (gap.missing and gap.card.face.green and (seen := situation.whereabouts.get(gap.card))):
        return False
    alone = gap.card in situation.given.in_rows and not any(other.astray for other in situation.gaps if other != gap)
    if alone and any(abs(at - seen.since) < AT_REST for at, _ in situation.stack(gap.card, gap.giver)):
        return True
    return (alone or seen.since - seen.laid_at < PATIENCE) and situation.has_red_top(gap.card, gap.giver)


def _only_seemed_carried(situation: Situation, gap: Gap) -> bool:
    """Whether it was supposed to go along beneath a green, in no legal move."""
    stays = [stay for stay in situation.given.in_rows.get(gap.card, ()) if stay.since <= situation.now]
    supposed = gap.moved and bool(stays) and stays[-1].sticker.supposed
    return supposed and not situation.has_red_top(gap.card, gap.taker)


def _doubted(situation: Situation, played_on: float) -> set[Gap]:
    """Boxed cards that lie in rows. Their series may not have been gathered yet, or one may only seem to lie there.

    A series that nobody cashed is no longer doubted once it is broken up, by one of its cards going to another row.
    If none is left in its own row, they lie in a box that has been taken for a row.
    """
    position = situation.line[-1]
    boxed = {gap for gap in situation.gaps if gap.new and (holder := position.holders.get(gap.card)) and holder.boxed}
    doubted = {gap for gap in boxed if situation.won_at >= played_on or not situation.shows(gap.card)}
    for seat in position.game.seats if boxed else ():
        series = corrections.unboxed(position, situation.gaps, seat)
        taken = sum(gap.taker != seat for gap in series)
        broken = 0 < taken < len(series) and all(gap.since < played_on for gap in series)
        doubted = doubted - set(series) if broken else doubted | set(series)
    return doubted


def _box_the_hidden_one(situation: Situation, new: Gap) -> list[Gap]:
    """Nothing comes back from the box. If a boxed card shows, its series took one that only seems to lie there."""
    whereabouts, own = situation.whereabouts, stickers(situation.line[-1].holders, new.taker, new.card.face)
    stack = situation.game.player(new.taker).row[new.value - 1]
    upper = reversed(own) if stack.endswith(new.card.face[0]) else ()  # the highest, unless the other colour is on top
    alike = (card for card in upper if card in whereabouts and whereabouts[card][:2] == (new.taker, Sight.BENEATH))
    if not (card := next(alike, None) or _green_under_kept_red(situation, new)):
        return []
    situation.lose(card)
    return [Gap(card, new.taker, NOWHERE, new.since, True)]


def _bring_back_buried(situation: Situation, top: Gap) -> list[Gap]:
    """A stack that was given up whole has only been hidden, if its top shows in that row again."""
    lost, in_the_row, holders = Holder((NOWHERE,)), Holder((top.taker,)), situation.line[-1].holders
    if not top.new or holders.get(top.card) != lost:
        return []
    whole = (at.holders for at in reversed(situation.line) if not isinstance(at.move, Located))
    before = next((each for each in whole if each.get(top.card) != lost), holders)
    stack = [card for card, holder in before.items() if holder == in_the_row and card.face.points == top.value]
    if top.card not in stack or any(holders[card] != lost for card in stack):
        return []
    buried = stack[: stack.index(top.card)]
    for card in buried:
        situation.locate(card, Whereabouts(top.taker, Sight.BENEATH, situation.now, NEVER))
    return [top._replace(card=card) for card in buried]


def _green_under_kept_red(situation: Situation, new: Gap) -> Card | None:
    """Some families keep a red for its protection, and draw a series' card from beneath it."""
    holders = situation.line[-1].holders
    if not new.card.face.red or holders[new.card] != Holder((new.taker,), boxed=True):
        return None
    greens = reversed(stickers(holders, new.taker, Face(f"g{new.value}")))
    return next((card for card in greens if card in situation.whereabouts and not situation.shows(card)), None)


def _name_typed_in(situation: Situation) -> None:
    """Mash or a thief that was entered by hand has been counted already when its sticker is read."""
    for card, seen in situation.whereabouts.items():
        holders = situation.line[-1].holders
        unknown = card.face in _COUNTED_PILES and seen.sight is Sight.LIES and card not in holders
        if unknown and seen.seat in unaccounted(holders, situation.game, card.face):
            situation.line = extend(situation.line, Located(card, seen.seat))


def _count_piles(situation: Situation, played_on: float) -> None:
    """Follow mash and thieves that lie in another place than the game has them in, or that it lacks."""
    holders = situation.line[-1].holders
    astray = [
        Gap(card, holder.seats[0] if holder else NOWHERE, seen.seat, seen.since, True)
        for card, seen in situation.whereabouts.items()
        if card.face in _COUNTED_PILES and seen.sight is Sight.LIES and seen.since < played_on
        if not (holder := holders.get(card)) or (not holder.boxed and holder.seats[0] not in (seen.seat, NOWHERE))
        if seen.seat in situation.game.seats
    ]
    situation.line = corrections.corrected(situation.line, astray) if astray else situation.line
