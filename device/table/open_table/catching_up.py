"""Bring the game to the table as a blind spell ends.

The order of what happened meanwhile is unknown, and in a wrong order a row may seem full that never was. So the series
that `blind_spells` has worked out are written first, and whatever else has left a row is taken out of it. Only then
are new cards added, by `following` as flips and by `close_all_gaps` as corrections.

For example, Ana had 1 to 4 and Luis 2 to 6. Now her row is empty, his 6 has gone, and he has a 1. She is given a 5 and
a 6, which win her mega-pea. His 6 is taken out before his 1 is added, so he wins none.
"""

from collections.abc import Collection, Sequence

from device.table.account.line import Line
from device.table.comparison import corrections
from device.table.comparison.gaps import NEVER, NOWHERE, Gap, Sight
from device.table.open_table import blind_spells, mending, trading, writing
from device.table.open_table.moments import Moment
from device.table.open_table.order import order_of
from device.table.open_table.settled import INSTANT
from device.table.open_table.situation import Situation
from device.table.open_table.stays import View
from rules.cards import VALUES, Face

_SWAP_UNDER_WAY = 2  # cards that may have changed rows, with none missing


def count_series(situation: Situation, blind_end: Moment) -> None:
    """Write the series that were made unseen, or note that they are in doubt. This moment's flips come afterwards."""
    situation.place_unlaid(before=situation.now)
    _lose_those_above_tops(situation)
    guess = blind_spells.guess(spell := _spell(situation, blind_end))
    if not guess.sure:
        situation.unsure_at = situation.now
    if guess.series_makers:
        _write_series(situation, spell, guess.series_makers)
        _take_out(situation, [gap for gap in _fresh_gaps(situation) if gap.astray])


def close_all_gaps(situation: Situation) -> None:
    """Close them by trades and corrections. But leave them open if they may be a swap that is under way."""
    fresh = _fresh_gaps(situation)
    if any(gap.missing for gap in fresh) or len(fresh) > _SWAP_UNDER_WAY:
        trading.close_gaps(situation, played_on=situation.now + 1)
        situation.line = writing.placed(situation.line)
        mending.correct(situation, played_on=situation.now + 1)


def _write_series(situation: Situation, spell: blind_spells.Spell, makers: Sequence[int]) -> None:
    before, takeable = situation.line, spell.takeable.copy()
    situation.line, situation.withheld = writing.placed(before), ()
    written = writing.seats_with_new_mega_peas(before, situation.line)  # by flips from before the spell
    _take_out(situation, [gap for gap in spell.gaps if gap.moved])
    for seat in makers:
        if seat not in written:
            situation.line = _with_series(situation.line, seat, [v for v in VALUES if takeable[seat, v] <= 0])
        written.discard(seat)
        takeable.subtract((seat, value) for value in VALUES)
    for card in situation.of_series:
        if not (before[-1].holders[card].boxed or situation.shows(card)):
            situation.lose(card)


def _lose_those_above_tops(situation: Situation) -> None:
    """Cards have gone if one that lay beneath them is now the top of their stack.

    A camera that has been restarted does not know that one, and so takes it to have been laid on the old top.
    """
    for card, seen in list(situation.whereabouts.items()):
        replaced = situation.view(card) == View.BURIED and situation.view(card, ago=INSTANT) == View.SHOWS
        shown = [laid_at for laid_at, other in situation.stack(card, seen.seat) if situation.shows(other)]
        if (replaced or seen.sight is Sight.BENEATH) and shown and max(shown) < seen.laid_at:
            situation.locate(card, seen._replace(sight=Sight.AWAY, since=situation.now))


def _with_series(line: Line, seat: int, unseen: Collection[int]) -> Line:
    """It takes the tops of this row. But for the `unseen` values, a card came on top first that nobody saw."""
    row = line[-1].game.player(seat).row
    stacks = {(seat, value): stack + "g" for value, stack in enumerate(row, 1) if value in unseen or not stack}
    return corrections.with_stacks(corrections.taken_from_centre(line, len(stacks)), stacks)


def _take_out(situation: Situation, astray: Sequence[Gap]) -> None:
    situation.line = corrections.corrected(situation.line, [gap._replace(taker=NOWHERE) for gap in astray])
    situation.note_mega_peas()


def _fresh_gaps(situation: Situation) -> list[Gap]:
    return [gap for gap in situation.gaps if gap.sure and not _is_left_by_an_undo(situation, gap)]


def _is_left_by_an_undo(situation: Situation, gap: Gap) -> bool:
    return NEVER < gap.since <= situation.given.undone_at


def _spell(situation: Situation, blind_end: Moment) -> blind_spells.Spell:
    """The blind spell that has just ended.

    Cards say nothing of it that were missing before it, or that the game has in the box although they lie in a row.
    """
    game, holders, now = situation.game, situation.line[-1].holders, situation.now
    landed = dict(blind_end.landed)
    found = [
        gap._replace(taker=landed.get(gap.card, NOWHERE)) if gap.missing else gap
        for gap in situation.gaps
        if (gap.taker or gap.since == now) and not _is_left_by_an_undo(situation, gap)
        if not (gap.new and gap.card in holders and holders[gap.card].boxed)
        if not (gap.missing and landed.get(gap.card) == gap.giver)
    ]
    lying = {card: seen for card, seen in situation.whereabouts.items() if seen.sight is Sight.LIES}
    stacks = {card: (seen.seat, card.face.points) for card, seen in lying.items() if card.face.points}
    came = [card for card, seen in lying.items() if seen.laid_at == now and seen.seat in game.seats]
    unswapped = [card for card in came if card.face.red or card.face in (Face.MASH, Face.THIEF)]
    came += [card for card, *_ in blind_end.flipped if card.face is Face.BONUS and card not in came]  # wherever it lies
    return blind_spells.Spell(
        game,
        found,
        showing=frozenset(stacks.values()),
        new_tops=frozenset(stacks[card] for card in came if card in stacks),
        new_specials=[card.face for card in came if card not in stacks and card not in holders],
        order=order_of(situation.line).after(game.turn),
        next_seat=blind_end.next_seat,
        flippers={lying[card].seat for card in unswapped if card not in holders},
        restarted=now in situation.given.restarts,
    )
