"""What new cards on the mat do by themselves: count, and end the last player's turn."""

from device.flow.actions import do
from device.flow.state import Flow
from rules.cards import Card, Face
from rules.moves import End, Flip
from rules.state import BONUS_FLIPS


def count(flow: Flow) -> Flow:
    if not flow.counting or flow.game.over or not (cards := countable(flow)):
        return flow
    if not flow.game.flips_due:
        if not flow.game.centre or doubtful(flow) or flips_still_lie(flow):
            return flow
        flow = do(flow, [End()])
    if too_many(flow, cards):
        return flow
    # Bonuses first, so that the flips never seem done while cards of the same batch wait.
    for card in sorted(cards, key=lambda card: card.face is not Face.BONUS):
        flow = do(flow, [Flip(card)])
    return flow


def countable(flow: Flow) -> list[Card]:
    return [card for card in flow.new_cards if card not in doubtful(flow)]


def doubtful(flow: Flow) -> list[Card]:
    """New cards that may be ones that were entered by buttons."""
    return [
        card
        for card in flow.new_cards
        if card not in flow.answers
        and (twin := flow.ledger.stand_in(card.face))
        and (not flow.game.flips_due or twin in flow.ledger.this_turn)
    ]


def too_many(flow: Flow, cards: list[Card]) -> bool:
    bonuses = sum(card.face is Face.BONUS for card in cards)
    return len(cards) > min(flow.game.centre, flow.game.flips_due + BONUS_FLIPS * bonuses)


def flips_still_lie(flow: Flow) -> bool:
    return any(card in flow.mat.cards for card in flow.ledger.this_turn)
