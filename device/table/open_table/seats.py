"""Tell in whose place each stay is. A stay is one sticker lying at one spot for a while.

Mostly that is the place which its spot fits best. But what the card was doing counts too. For example, a 6 comes to
rest between the end of Ana's row and the start of Eva's, while Luis's and Ana's cards change rows. It fits Eva's a
little better, and is Ana's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from device.table.comparison.gaps import NOWHERE, Sight
from device.table.open_table.clues import misnamed
from device.table.open_table.new_cards import AT_ONCE, Carried, NewCard, moves_between_rows
from device.table.open_table.places import BOX, FITS, REACH, Places
from device.table.open_table.settled import STAYS_AWAY, Settled
from device.table.open_table.sharing import Dealt, Share
from device.table.open_table.shoulders import likeness
from device.table.open_table.stays import FOR_EVER, Stay, View, apart, by_card, may_share_stack, slid
from rules.cards import Face

_STAYS_PUT = 2.0  # a card that was only pushed along is its holder's, unless it fits another place, and better by this
_PLAINLY = 1.5  # piles lie anywhere, so their cards must fit another place this many times better
_NEXT_PILE = 3.0  # a thief that has moved less still lies on its own pile
_OTHER_PLACE = 9.0  # a pea that has moved further has not just gone to another pile of its holder's
_TIDIED = 3.5  # once the game may be over, a card that fits no row better is on its way to the box
_LEARNT = 0.1  # a spot that fits a place so well is one of its own
_NOT_TRADING = 2.0  # so much worse a card fits the row of a player who has no part in the turn
_OTHER_ARM = 0.05  # two shoulders that are less alike are not one player's
# Seconds.
_ONE_TRADE = 12.0  # within which its cards are lifted
_SECOND_THOUGHTS = 10.0  # within which a pea may be moved on to another victim


def seats_of(settled: Settled, shares: Sequence[Share], places: Places, ending: bool) -> dict[Stay, int]:
    """Of the stays that have begun since the game was settled, or were in no place then.

    `ending` says that the game may be over.
    """
    dealt = {each.new.card: (share, each) for share in shares for each in share.flips}
    holders, seats = settled.line[-1].holders, dict[Stay, int]()
    cards = by_card(settled.stays)
    trades = moves_between_rows(cards, places)
    for card, own in cards.items():
        known, (share, flip) = settled.whereabouts.get(card), dealt.get(card, (None, None))
        if not flip and _is_told(own[-1], settled):
            continue
        holder, before = share.seat if share else known.seat if known else NOWHERE, None
        for stay in own:
            if before and (flip or known) and (row := _row_next_door(before, stay, settled, places)):
                seats[stay] = row
            elif share and flip and stay in flip.home:
                seats[stay] = share.seat
            elif share and flip and stay is flip.new.stays[0] and not flip.new.stayed:
                seats[stay] = _seat_where_turned_over(flip.new, share, places)
            elif flip and (stay.since < flip.new.stays[0].since or _is_on_its_way(stay, flip, places)):
                seats[stay] = NOWHERE
            elif not (flip or known or card in holders):
                seat = _seat_of_uncounted(stay, settled, places)
                seats[stay] = seat if seat in {*settled.places.seats, *_had_turns(shares[:-1])} else NOWHERE
            elif card.face.points and not flip and card in holders and holders[card].boxed and stay.lasts:
                seats[stay] = places.rows.owner(stay.spot, FITS)  # anywhere else is more likely the box
            elif stay.since >= settled.since or stay.lasts:
                seats[stay] = _seat_of(stay, before, holder, places)
                new_spot = card.face.points and not stay.first and not places.rows.owner(stay.spot, FITS / 2)
                if new_spot and seats[stay] != holder and places.owner(stay.spot) != BOX:
                    seats[stay] = _likeliest_row(stay, holder, places, shares, trades) or seats[stay]
                if ending and new_spot and seats[stay] != holder and not places.rows.owner(stay.spot, _TIDIED):
                    seats[stay] = NOWHERE
            if card.face is Face.THIEF and before and seats.get(before, holder) == seats.get(stay) == holder:
                # One that leaves its pile has been played, even if it is laid with its holder's own used cards.
                seats[stay] = holder if apart(before.sticker, stay.sticker) < _NEXT_PILE else NOWHERE
            if card.face is not Face.BAD_LUCK:
                holder = seats.get(stay) or holder
            elif before and stay in seats:
                victim = _unseated_victim(stay, settled, shares, places)
                seats |= _seats_of_moved_pea(before, stay, seats, holder, victim, places)
            before = stay
    return seats


def _row_next_door(before: Stay, stay: Stay, settled: Settled, places: Places) -> int:
    """The row of a card that has hardly moved, and yet has changed stacks. `NOWHERE` for any other.

    A stack is pushed along whole. So it has changed stacks if it has left an equal card, or joined one, that lay still.
    """
    holder = settled.line[-1].holders.get(stay.card)
    if not stay.card.face.points or before.first or not slid(before, stay) or (holder and holder.boxed):
        return NOWHERE
    equal = (other for other in settled.stays_by_value[stay.spot.pile] if other.card != stay.card)
    still = (other for other in equal if other.since < before.until - STAYS_AWAY and other.until > stay.since)
    shown = (other.sticker for other in still if View.SHOWS in map(other.view, (before.until - AT_ONCE, stay.since)))
    changed = any(may_share_stack(other, before.sticker) != may_share_stack(other, stay.sticker) for other in shown)
    return places.rows.owner(stay.spot, FITS / 2) if changed else NOWHERE


def _seats_of_moved_pea(
    before: Stay, stay: Stay, seats: Mapping[Stay, int], holder: int, unseated_victim: int, places: Places
) -> dict[Stay, int]:
    """What differs from `seats`, which has the two stays in the places that they fit best."""
    was, now = seats.get(before, holder), seats[stay]
    if was not in (NOWHERE, holder):  # it had been played
        return {before: NOWHERE} if now and _is_second_thought(before, stay) else {}
    nearest = min(places.seat_cards, key=lambda seat: abs(places.seat_cards[seat] - stay.spot.at), default=NOWHERE)
    if nearest and nearest == unseated_victim and now != holder:  # the victim has no place, so a neighbour's fits best
        return {stay: nearest}
    if was == holder and apart(before.sticker, stay.sticker) > _OTHER_PLACE:
        # It has been taken far from its pile, so it is not its holder's merely because that fits too.
        guess = unseated_victim if now in (NOWHERE, holder) else NOWHERE
        return {stay: guess or max(NOWHERE, places.owner(stay.spot, REACH + 1))}
    return {stay: now or unseated_victim}


def _is_second_thought(played: Stay, moved: Stay) -> bool:
    """A pea is moved on soon, and by whoever played it. Its victim only puts it away."""
    one, other = played.sticker.shoulder, moved.sticker.shoulder
    return moved.since - played.since < _SECOND_THOUGHTS and not (one and other and likeness(one, other) < _OTHER_ARM)


def _is_told(last: Stay, settled: Settled) -> bool:
    """Whether the settled game knows all about a card's last stay. Otherwise the card is sighted there once more.

    That a card lies buried is only the camera's guess, so it brings none back that the game has given up.
    """
    known, holder = settled.whereabouts.get(last.card), settled.line[-1].holders.get(last.card)
    gone = known is not None and known.sight is Sight.AWAY
    given_up = gone or (holder is not None and (holder.boxed or not holder.seats[0]))
    lies = known is not None and known.sight is Sight.LIES
    if known and lies and last.lasts and (last.card.face.points or last.card.face is Face.MASH):
        places = settled.places.rows if last.card.face.points else settled.places
        lies = places.owner(last.spot, _LEARNT) in (BOX, NOWHERE, known.seat)  # or its spot has become another's
    return last.since < settled.since and (lies or not last.lasts or (last.sticker.buried and given_up))


def _seat_of_uncounted(stay: Stay, settled: Settled, places: Places) -> int:
    """It may have lain beneath an equal card. One that was there before counts once play has gone on around it.

    Mash stays on its pile, so that counts also when it has been covered, which may be how the pile was learnt.
    """
    if stay.since >= settled.since:
        return places.owner(stay.spot, FITS if stay.first else FITS + 1)  # a first spot may be in the centre
    lies = stay.lasts and (stay.view() == View.SHOWS or stay.card.face is Face.MASH)
    return places.owner(stay.spot, FITS) if lies and settled.flips_done else NOWHERE


def _seat_where_turned_over(new: NewCard, share: Share, places: Places) -> int:
    """Usually none, since that is in the centre. But a turn that is played from the hand goes straight to its place."""
    first, *later = new.stays
    homes = [home[0] for other, home in share.flips if home and other is not new]
    if new.card.face is Face.THIEF and not first.lasts and homes and all(home.first for home in homes):
        return share.seat if first.until - first.since >= STAYS_AWAY else NOWHERE
    seat, pushed = max(NOWHERE, places.owner(first.spot, FITS)), bool(later) and slid(first, later[0])
    laid = first.lasts or pushed or (new.card.face.points and not later)
    return seat if new.card.face is Face.BAD_LUCK or (seat == share.seat and laid) else NOWHERE


def _is_on_its_way(stay: Stay, flip: Dealt, places: Places) -> bool:
    """Whether a flip has only been held up or pushed aside, to a spot that is not plainly in a row."""
    unlaid = stay.since < flip.home[0].since if flip.home else not (flip.new.stayed or flip.new.kept)
    return unlaid and stay.card.face.points > 0 and not flip.new.swapped_by and places.owner(stay.spot, FITS) <= 0


def _had_turns(shares: Sequence[Share], by: float = FOR_EVER) -> set[int]:
    return {seat for seat, flips in shares if any(home and new.at < by for new, home in flips)}


def _unseated_victim(stay: Stay, settled: Settled, shares: Sequence[Share], places: Places) -> int:
    """A pea that rests in no place may lie with a player who has had no turn yet."""
    game, seated = settled.line[-1].game, {*settled.places.spots, *_had_turns(shares, by=stay.since)}
    known = replace(places, spots={seat: place for seat, place in places.spots.items() if seat in seated})
    unknown = [seat for seat in game.seats if seat not in seated and (known.seats or seat in places.seat_cards)]
    costs = {seat: misnamed(stay.spot, seat, len(game.players), known) for seat in unknown}
    return min((seat for seat in costs if costs[seat] < 1), key=costs.__getitem__, default=NOWHERE)


def _likeliest_row(stay: Stay, holder: int, places: Places, shares: Sequence[Share], trades: Sequence[Carried]) -> int:
    """For a card that lies in no row's own spot.

    At the end of a row it may fit the neighbour's too. It has gone to the player on turn, or to one who is trading.
    If play goes on around it, it is in some row, and one that is hardly known yet may be further off than it seemed.
    """
    flips = [(dealt.new.at, seat) for seat, own in shares for dealt in own]
    on_turn = next((seat for at, seat in reversed(flips) if at <= stay.since), holder)
    likely = {on_turn, *(trade.giver for trade in trades if abs(trade.at - stay.since) < _ONE_TRADE)}
    played_on = sum(stay.since < at < stay.until for at, _ in flips) > 1
    found = places.misfits(stay.spot)
    near = {
        seat: off + _NOT_TRADING * (seat not in likely)
        for seat, off in found.items()
        if off <= REACH or (played_on and seat in likely and off <= 2 * REACH and places.is_hardly_known(seat))
    }
    return NOWHERE if BOX in near else min(near, key=near.__getitem__, default=NOWHERE)


def _seat_of(stay: Stay, before: Stay | None, holder: int, places: Places) -> int:
    found, seat = places.misfits(stay.spot), places.owner(stay.spot, FITS + 1 if stay.first else REACH)
    piled = stay.card.face is Face.MASH and seat > 0 and (not stay.first or found[seat] < _LEARNT)
    if piled and seat == places.behind_row(stay.spot):  # whoever seemed to have flipped it
        return seat
    new_mash = stay.card.face is Face.MASH and (before or stay.first)
    if new_mash and holder not in (NOWHERE, seat) and not places.has_pile(holder, besides=stay.spot):
        return NOWHERE  # that heap may be everybody's
    if seat != holder and holder in found:
        if stay.card.face is Face.MASH and found.get(seat, REACH) >= FITS / 2:  # it is spread out to be counted
            return holder
        if not stay.card.face.points:
            return holder if seat and found[holder] <= _PLAINLY * found[seat] else max(seat, NOWHERE)
        # If it fits no other place, a packed row may have been slid far along.
        limit = found[seat] + _STAYS_PUT if seat == BOX or found.get(seat, REACH) <= FITS else 2 * REACH
        if before and not before.first and slid(before, stay) and found[holder] < limit:
            return holder
    return max(seat, NOWHERE)
