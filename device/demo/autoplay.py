"""Pretend children, who play with the pretend table's cards and the buttons."""

from device.demo.table import BAD_LUCK, PretendTable, Stack
from device.dialogue.foreground import prompt
from device.dialogue.inputs import Button
from device.dialogue.state import Flow
from device.table.account.timeline import Timeline
from rules.advice import robot_move
from rules.moves import BadLuck, Steal, Swap, points
from rules.state import Game

_PAUSE = 0.35  # seconds between the things that they do
_TO_READ = 1.2


class Autoplay:
    def __init__(self, table: PretendTable) -> None:
        self._table, self._due = table, 0.0
        self.playing = False
        self._tried: Timeline | None = None

    def act(self, flow: Flow) -> Button | None:
        """Perhaps move cards; perhaps press a button."""
        table, game = self._table, flow.game
        self.playing &= not game.over
        if not self.playing or table.busy:
            self._due = flow.now + _PAUSE
        if flow.now < self._due or (flow.offer and flow.now < flow.showing.since + _TO_READ):
            return None
        self._due = flow.now + _PAUSE
        if flow.dialogs:
            return "back"
        if flow.offer:
            return "right" if _wrong_answer(flow) else "ok"
        if game.flips_due:
            table.flip()
        elif not flow.announcements and flow.now >= flow.stirred_at + _TO_READ:
            return self._after_the_flips(flow)
        return None

    def _after_the_flips(self, flow: Flow) -> Button | None:
        table = self._table
        table.clear()
        # Cards that raised nothing are not brought again.
        if not flow.player.robot and self._tried is not flow.timeline and (wanted := _to_bring(flow.game)):
            self._tried = flow.timeline
            for stack in wanted:
                table.bring(stack)
        elif flow.game.centre:
            table.flip()
        else:
            return "ok"
        return None


def _wrong_answer(flow: Flow) -> bool:
    """In sums mode only one of the totals makes the swap."""
    ok = prompt(flow).ok
    return ok is not None and ok(flow).timeline is flow.timeline


def _to_bring(game: Game) -> list[Stack]:
    match robot_move(game, "easy"):
        case Swap(seat, give, take):
            return [(game.turn, value) for value in points(give)] + [(seat, value) for value in points(take)]
        case Steal(seat, card):
            return [(seat, card.face.points)]
        case BadLuck():
            return [(game.turn, BAD_LUCK)]
    return []
