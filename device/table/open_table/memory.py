"""What the open table remembers between two looks, and across a restart.

It has a clock of its own, which runs on across a restart, so that the times of old stays keep their meaning.
"""

from dataclasses import dataclass, field, replace

from device.table.account.holders import Change, Located
from device.table.account.line import Line, extend
from device.table.account.timeline import common
from device.table.comparison.gaps import Sight, Whereabouts
from device.table.open_table.afterwards import shows_rows, too_full_for_a_series
from device.table.open_table.hindsight import Hindsight, settled_at
from device.table.open_table.places import Places, Spot
from device.table.open_table.settled import STAYS_AWAY, Circumstances, Settled
from device.table.open_table.stays import Stay, Stays, after_restart, bump_since, with_layout
from rules.cards import Card
from vision.layout import Layout, Sticker

_BLIND_SPELLS = 6  # that are remembered; older ones are taken to be from turns that are settled
# Seconds.
_FIRST_LOOK = 1.0  # the reader has found every sticker by then
_ARMS_GONE = 4.0  # after a blind spell, it waits so long at most for a look with no arm in it
_NOT_YET = -1.0


@dataclass(frozen=True)
class SavedTable:
    shared: int  # how many of the timeline's positions are settled
    more: tuple[Change, ...]  # the settled moves after those, if later turns have changed them
    since: float
    stays: Stays
    spots: tuple[tuple[int, frozenset[tuple[complex, int, float]]], ...]
    whereabouts: tuple[tuple[Card, tuple[int, int, float, float, int]], ...]
    flips_done: bool
    undone_at: float
    corrected_at: tuple[tuple[tuple[int, int], float], ...]
    at: float
    blind_ends: tuple[float, ...] = ()
    restarts: tuple[float, ...] = ()


SAVED_KINDS = (SavedTable, Stay, Sticker, Located)


@dataclass(frozen=True)
class Memory:
    settled: Settled
    given: Circumstances = field(default_factory=Circumstances)
    ahead: float = 0  # how far its clock is ahead of the companion's
    changed_at: float = 0  # when a stay last began or ended
    looked: bool = False  # at this game's table
    sees_since: float | None = None  # after a blind spell, until it has had a good look; `_NOT_YET` during one
    restarted: bool = False

    @staticmethod
    def restored(line: Line, saved: object, now: float) -> "Memory":
        """`saved` may be the other view's. Then the places are learnt anew, from where the game's cards lie."""
        memory = Memory(Settled(line, now), Circumstances(now), looked=True, sees_since=_NOT_YET, restarted=True)
        if not isinstance(saved, SavedTable):
            return memory
        settled = Settled(
            extend(line[: saved.shared], *saved.more),
            saved.since,
            saved.stays,
            Places({seat: frozenset(Spot(*spot) for spot in place) for seat, place in saved.spots}),
            {card: Whereabouts(seen[0], Sight(seen[1]), *seen[2:5]) for card, seen in saved.whereabouts},
            saved.flips_done,
        )
        given = Circumstances(saved.at, undone_at=saved.undone_at, corrected_at=dict(saved.corrected_at))
        given = replace(given, blind_ends=saved.blind_ends, restarts=saved.restarts)
        return replace(memory, settled=settled, given=given, ahead=saved.at + STAYS_AWAY - now)

    def saved(self, line: Line) -> SavedTable:
        settled, given, shared = self.settled, self.given, common(self.settled.line, line)
        more = tuple(position.move for position in settled.line[shared:] if position.move)
        return SavedTable(
            shared,
            more,
            settled.since,
            settled.stays,
            tuple(settled.places.spots.items()),
            tuple(settled.whereabouts.items()),
            settled.flips_done,
            given.undone_at,
            tuple(given.corrected_at.items()),
            given.now,
            given.blind_ends,
            given.restarts,
        )

    def time(self, now: float) -> float:
        """It never runs behind the last reading, or a card that shows in the instant of a press would go uncounted."""
        return max(round(now + self.ahead, 2), self.given.now)

    def blinded(self) -> "Memory":
        return replace(self, sees_since=_NOT_YET)

    def seeing_again(self, at: float) -> "Memory":
        return replace(self, sees_since=at) if self.sees_since == _NOT_YET else self

    def with_layout(self, layout: Layout, at: float, line: Line) -> "Memory":
        """The same memory if no stay has changed. `line` is the game as it is believed now."""
        memory, settled = self, self.settled
        if self.sees_since is not None:
            if self.sees_since == _NOT_YET or at - self.sees_since < (_ARMS_GONE if layout.arms else _FIRST_LOOK):
                return self
            if self.restarted:
                bump = bump_since(settled.stays, layout)
                stays, places = after_restart(settled.stays, layout, bump), settled.places.bumped(bump)
                settled = replace(settled, stays=stays, places=places)
            packed_away = too_full_for_a_series(line) and not shows_rows(layout)  # no play that went unseen leaves that
            ends = self.given.blind_ends if packed_away else (*self.given.blind_ends, at)[-_BLIND_SPELLS:]
            restarts = tuple(end for end in ends if end in self.given.restarts or (end == at and self.restarted))
            given = replace(self.given, blind_ends=ends, restarts=restarts)
            memory = replace(self, given=given, sees_since=None, restarted=False)
        if not self.looked and layout.stickers:  # several at the very first look merely lay there
            settled = replace(settled, since=at + _FIRST_LOOK) if len(layout.stickers) > 1 else settled
            memory = replace(memory, looked=True)
        holders = settled.line[-1].holders
        in_play = {card for card, at in holders.items() if at.seats[0]}
        in_play -= {card for card, at in line[-1].holders.items() if at.boxed and card.face.points}
        in_play |= {card for card in settled.whereabouts if card not in holders and settled.in_a_row(card)}
        stays = with_layout(settled.stays, layout, at, in_play, self.given.blind_ends)
        if memory is self and stays == settled.stays:
            return self
        return replace(memory, settled=replace(settled, stays=stays), changed_at=at)

    def settled_at(self, line: Line, was: Line, hindsight: Hindsight | None) -> "Memory":
        """Nothing up to this line's end is in doubt any more. A card whose flip it lacks is new again."""
        at, undone = self.given.now + 0.01, was[-1].holders.keys() - line[-1].holders.keys()
        settled = settled_at(self.settled, hindsight.situation, at) if hindsight else self.settled
        stays = tuple(replace(stay, first=True) if stay.card in undone else stay for stay in settled.stays)
        settled = replace(settled, line=line, since=at, stays=stays, flips_done=False)
        return replace(self, settled=settled, changed_at=self.given.now)
