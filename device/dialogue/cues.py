"""When the companion speaks up by itself. `leading` has the words.

Once a player's flips are placed, and for as long as the table is still:

| The player           | After            | Cue                                                        |
|----------------------|------------------|------------------------------------------------------------|
| cannot swap or steal | a second         | the call of the next player                                |
| can, to no gain      | `Pace.patience`  | the call                                                   |
| can gain by it       | `Pace.patience`  | "Any swaps?", or the steps of a hint; a while later, the call |
| has the last turn    | a moment         | "One last swap?"                                           |
"""

from device.dialogue.pace import Cue, CueName
from device.dialogue.state import Flow
from device.table import ending
from rules.advice import hint, makes_series
from rules.moves import Steal, Swap

# Seconds of a still table.
_AT_ONCE = 1.0
_UNREAD_AFTER = 1.0  # so that a card that has just been counted is seen first
_TO_ANSWER = 5.0  # at least; a family that thinks long gets half its usual time
_REMINDER_AFTER = 30.0  # on top of the wait for the call
_GIVEN_UP = 45.0  # a move that has been half made for this long will stay so
_PEA_AFTER, _PEA_ASKED_FOR = 4.0, 10.0
_LAST_SWAP_AFTER = 2.5
_TO_HEAR = 3.0


def due(flow: Flow) -> Cue | None:
    if not flow.running:
        return None
    game, still = flow.game, flow.now - flow.pace.still_since
    if flow.table.unread and "unread" not in flow.declined and flow.now - flow.active_at >= _UNREAD_AFTER:
        return Cue("unread", 0, 0)
    long_quiet = flow.now - flow.stirred_at >= ending.QUIET
    if long_quiet and game.centre and "centre" not in flow.declined and flow.table.may_be_over:
        return Cue("centre", 0, game.centre)
    if flow.table.swept or (flow.table.busy and still < _GIVEN_UP):
        return None
    if game.flips_due and not flow.flips:
        return Cue("reminder", game.turn, game.centre) if still >= _REMINDER_AFTER else None
    if game.flips_due:
        thinking = flow.pace.patience if game.on_turn.thieves else 0  # a thief may be played between two flips
        return _of_turn(flow, "more") if still >= max(thinking, flow.pace.nudge_after) else None
    if not game.centre:
        return _of_turn(flow, "last") if still >= _LAST_SWAP_AFTER and not ending.is_decided(game) else None
    if game.on_turn.bad_luck and flow.table.pea_to_ask and not (flow.player.robot or "pea" in flow.declined):
        asked_for = flow.now - max(flow.stirred_at + _PEA_AFTER, flow.pace.busy_at)
        if asked_for < _PEA_ASKED_FOR:
            return _of_turn(flow, "pea") if asked_for >= 0 else None
    return _after_the_flips(flow, still)


def _after_the_flips(flow: Flow, still: float) -> Cue | None:
    game = flow.game
    call = Cue("call", flow.table.next_seat, game.centre)
    # "Any cards left?" is about to take the screen. A child who waits to be called would let the game end.
    if flow.now - flow.stirred_at >= ending.QUIET - _TO_HEAR and flow.table.may_be_over:
        return call
    thinking = not flow.player.robot and ending.can_trade(game)
    wait = flow.pace.patience if thinking else _PEA_AFTER if game.on_turn.bad_luck else _AT_ONCE
    if still < wait:
        return None
    for name in _questions(flow) if thinking else ():
        cue = _of_turn(flow, name)
        if flow.pace.saying == cue or not flow.pace.has_said(cue):
            # An answer is timed from its question, which may have had to wait for the screen.
            asked_for = flow.now - flow.pace.saying_since if flow.pace.saying == cue else 0
            if asked_for < max(_TO_ANSWER, flow.pace.patience // 2):
                return cue
    late = still >= wait + _REMINDER_AFTER and flow.pace.has_said(call) and flow.pace.saying != call
    overdue = flow.pace.saying == call and flow.now - flow.pace.saying_since >= _REMINDER_AFTER
    return call._replace(name="reminder") if late or overdue else call


def _questions(flow: Flow) -> tuple[CueName, ...]:
    moves = hint(flow.game)
    if not (moves and isinstance(moves[0], Swap | Steal)):
        return ()
    return ("needs", "how") if flow.help_for(flow.game.turn).hints and makes_series(flow.game, moves) else ("swaps",)


def _of_turn(flow: Flow, name: CueName) -> Cue:
    return Cue(name, flow.game.turn, flow.game.centre + len(flow.flips))
