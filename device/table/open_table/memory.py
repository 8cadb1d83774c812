"""What the open table remembers between two looks, and across a restart.

It has a clock of its own, which runs on across a restart, so that the times of old stays keep their meaning.
"""

from dataclasses import dataclass, field, replace

from device.table.holders import Change, Located
from device.table.line import Line, extend
from device.table.open_table.hindsight import Hindsight, Settled
from device.table.open_table.playing import STAYS_AWAY
from device.table.open_table.stays import Circumstances, Stay, Stays, after_restart, with_layout
from device.table.timeline import common
from vision.layout import Layout, Sticker

# Seconds.
_FIRST_LOOK = 1.0  # the reader has found every sticker by then
_ARMS_GONE = 4.0  # after a blind spell, it waits so long at most for a look with no arm in it
_NOT_YET = -1.0


@dataclass(frozen=True)
class SavedTable:
    shared: int  # how many of the timeline's positions are settled
    more: tuple[Change, ...]  # the settled moves after those, if later turns have changed them
    stays: Stays
    since: float
    flips_done: bool
    undone_at: float
    corrected_at: tuple[tuple[tuple[int, int], float], ...]
    at: float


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
        memory = Memory(Settled(line, (), now), Circumstances(now), looked=True, sees_since=_NOT_YET, restarted=True)
        if not isinstance(saved, SavedTable):
            return memory
        settled = Settled(extend(line[: saved.shared], *saved.more), saved.stays, saved.since, saved.flips_done)
        given = Circumstances(saved.at, undone_at=saved.undone_at, corrected_at=dict(saved.corrected_at))
        return replace(memory, settled=settled, given=given, ahead=saved.at + STAYS_AWAY - now)

    def saved(self, line: Line) -> SavedTable:
        settled, given, shared = self.settled, self.given, common(self.settled.line, line)
        more = tuple(position.move for position in settled.line[shared:] if position.move)
        by_hand = tuple(given.corrected_at.items())
        return SavedTable(
            shared, more, settled.stays, settled.since, settled.flips_done, given.undone_at, by_hand, given.now
        )

    def time(self, now: float) -> float:
        return round(now + self.ahead, 2)

    def blinded(self) -> "Memory":
        return replace(self, sees_since=_NOT_YET)

    def seeing_again(self, at: float) -> "Memory":
        return replace(self, sees_since=at) if self.sees_since == _NOT_YET else self

    def with_layout(self, layout: Layout, at: float) -> "Memory":
        """The same memory if no stay has changed."""
        memory, settled = self, self.settled
        if self.sees_since is not None:
            if self.sees_since == _NOT_YET or at - self.sees_since < (_ARMS_GONE if layout.arms else _FIRST_LOOK):
                return self
            settled = replace(settled, stays=after_restart(settled.stays, layout)) if self.restarted else settled
            memory = replace(self, given=replace(self.given, blind_until=at), sees_since=None, restarted=False)
        if not self.looked and layout.stickers:  # several at the very first look merely lay there
            settled = replace(settled, since=at + _FIRST_LOOK) if len(layout.stickers) > 1 else settled
            memory = replace(memory, looked=True)
        in_play = {card for card, at in settled.line[-1].holders.items() if not (at.boxed and card.face.points)}
        stays = with_layout(settled.stays, layout, at, in_play)
        if memory is self and stays == settled.stays:
            return self
        return replace(memory, settled=replace(settled, stays=stays), changed_at=at)

    def settled_at(self, line: Line, was: Line, hindsight: Hindsight | None) -> "Memory":
        """Nothing up to this line's end is in doubt any more. A card whose flip it lacks is new again."""
        flipped, known = line[-1].holders, was[-1].holders
        stays = tuple(
            replace(stay, seat=None, first=True) if stay.card in known and stay.card not in flipped else stay
            for stay in (hindsight.stays if hindsight else self.settled.stays)
            if stay.lasts or stay.card in flipped or not stay.card.copy
        )
        return replace(self, settled=Settled(line, stays, self.given.now + 0.01), changed_at=self.given.now)
