"""Compare one photo of the table with the game, and take it over.

It is the live table's comparison, made once: the gaps are closed by legal moves of the last round where that is
possible, and by corrections otherwise. A photo shows only the top of each stack, so what lies beneath stays as it is.

For example, the game has a 1 and a 2 with Ana, and two 3s with Luis. The photo shows the 1 and the 2 with Luis, and a 3
with each. So Luis swapped a 3 for 1+2 in his last turn, and no card is new.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import partial

from device.table.account import turns
from device.table.account.holders import PILES, Located, held, possible_holders, unaccounted
from device.table.account.line import Line, Position, extend, this_turn
from device.table.comparison.closings import Licence, closed
from device.table.comparison.corrections import corrected, counted, with_top
from device.table.comparison.gaps import NOWHERE, AllWhereabouts, Gap, Whereabouts, gaps
from rules.cards import VALUES, Card, Face
from vision.snapshot import Snapshot


def as_in_photo(line: Line, photo: Snapshot) -> Line:
    """A player whose seat card does not show is left alone."""
    game = line[-1].game
    unplaced = {card for card in this_turn(line).flips if card.face in game.unplaced}
    seen = {seat: cards for seat, cards in photo.places.items() if seat in game.seats}
    seats = {card: seat for seat, cards in seen.items() for card in cards if card not in unplaced}
    whole = [seat for seat in seen if seat not in photo.cut_off]
    # A stack may be out of sight beyond the photo's edge, or under a card of the flips under way.
    in_view = {(seat, value) for seat in whole for value in VALUES} - {(game.turn, f.points) for f in game.unplaced}
    row_gaps = partial(_row_gaps, {card: Whereabouts(seat) for card, seat in seats.items()}, in_view)
    after = line
    for nth in range(len(turns.last_round(line))):
        while explained := closed(after, turns.last_round(after)[nth], row_gaps, Licence(played_on=math.inf)):
            after = explained
    after = corrected(after, [gap for gap in row_gaps(after[-1]) if gap.sure])
    after = _with_piles(_with_tops(after, seats, in_view), seats, whole)
    for card, seat in seats.items():  # so that each sticker is known from now on
        if card not in after[-1].holders and held(after[-1].game, seat, card.face):
            after = extend(after, Located(card, seat))
    return after


def _row_gaps(whereabouts: AllWhereabouts, in_view: Collection[tuple[int, int]], position: Position) -> list[Gap]:
    """A sticker that the game does not know may be a card that was entered by hand, and has changed rows since.

    It is, if such a card is missing elsewhere; or if one is buried in a row that has had cards from this one.
    """
    found = [
        gap._replace(sure=False) if gap.missing and (gap.giver, gap.value) not in in_view else gap
        for gap in gaps(position, whereabouts)
    ]
    for missing in (True, False):
        for new in [gap for gap in found if gap.new and gap.card not in position.holders]:
            partners = {gap.taker for gap in found if gap.moved and gap.giver == new.taker}
            for old in found:
                if old.card == Card(new.card.face) and (old.missing if missing else old.giver in partners):
                    found[found.index(new)] = new._replace(giver=old.giver)
                    found.remove(old)
                    break
    return found


def _with_tops(line: Line, seats: Mapping[Card, int], in_view: Collection[tuple[int, int]]) -> Line:
    """Where a stack shows only one colour, that is on top."""
    for card, seat in seats.items():
        place, value = line[-1].holders.get(card), card.face.points
        faces = {other.face for other, at in seats.items() if at == seat and other.face.points == value}
        if (seat, value) in in_view and len(faces) == 1 and not (place and place.boxed):
            line = with_top(line, seat, card)
    return line


def _with_piles(line: Line, seats: Mapping[Card, int], whole: Sequence[int]) -> Line:
    """`whole` are the seats of which the photo shows everything."""
    for card, seat in seats.items():
        if card.face in PILES and (source := _source(line[-1], card, seat)) != seat:
            if source and card.face is Face.BAD_LUCK:
                line = counted(counted(line, source, "bad_luck", -1), seat, "turns_to_miss", 1)
            else:
                line = corrected(line, [Gap(card, source, seat, 0, True)])
    for seat in whole:  # thieves and peas may share a pile, so neither is missed while one shows
        if not any(at == seat and card.face in (Face.THIEF, Face.BAD_LUCK) for card, at in seats.items()):
            player = line[-1].game.player(seat)
            line = counted(counted(line, seat, "thieves", -player.thieves), seat, "bad_luck", -player.bad_luck)
    return line


def _source(position: Position, card: Card, seat: int) -> int:
    """The seat with which the game has a pile's card that lies with this one."""
    holders, game = position.holders, position.game
    if card not in holders:
        return seat if seat in unaccounted(holders, game, card.face) else NOWHERE
    suffered = card.face is Face.BAD_LUCK and (holders[card].boxed or not held(game, holders[card].seats[0], card.face))
    if suffered or (holders[card].boxed and held(game, seat, card.face)):  # or an equal card was boxed in its place
        return seat
    sources = possible_holders(holders, game, card)
    return seat if seat in sources else next(iter(sources), NOWHERE)
