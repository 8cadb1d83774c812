"""Long games on an open table, each with a rare turn of events that one rule of the companion is for.

A game takes seconds, so most are marked slow, and only `scripts/test -m slow` plays them.
"""

import pytest

from tests.support.families.family import Family
from tests.support.families.harness import played

# By seed. These reach branches of the source that no other test does, so every run plays them.
ALWAYS = {
    166: "a series is laid on a thief",
    333: "mixing begins just as the last game's rows have gone",
    4509: "an overlooked series is counted once",
    12643: "a card is laid on the stack in which its twin is buried",
    12673: "mash that was counted at a peek is later laid on another pile",
    12182: "a swapped green is tucked under a red, and boxed with the row",
    16259: "a swap uncovers a card that went unseen, and gives it away",
    15549: "mash that was spread out is gathered up after the winner is named",
}
SLOW = {
    870: "a turn's first flip goes straight into a swap",
    778: "cards from several rows go with one series in a blind spell",
    726: "the last flips are mash that goes face down",
    957: "a swapped card lands where a series has just been gathered",
    293: "a green lies beside its red, and is not tucked under it",
    168: "a row is moved in with a card that the game has mistaken for an equal one",
    167: "a player who was passed over has turns again",
    375: "a series is kept face up between two rows",
    22: "a series is made of cards that two other rows seem to lack",
    184: "a card is left in the centre while a turn is laid from the hand",
    318: "a swapped flip comes back for a moment",
    404: "a card changes rows before its taker flips a thief",
    420: "a green seems to go just as another is laid on it",
    123: "a swap is half made a while after a thief has left",
    494: "a flip is swapped from the centre to a new spot of a row",
    171: "three cards lie there at the start, and are stirred with others",
    47: "a card that the game has boxed seems to go with its top",
    189: "a series uncovers cards that went unseen beneath its tops",
    978: "several tops of a series seem to be buried at once",
    3032: "a series is gathered up slowly",
    3163: "two cards of an idle row are hidden as a blind spell ends",
    4007: "loot goes into the box with a series, and is never laid",
    4119: "loot is passed on before it is laid",
    4255: "a card follows its top to another row",
    5929: "large cards lie any way round in one stack",
    4059: "a green lies on a red of a series",
    4249: "the last card goes unseen while the centre is corrected",
    4577: "a series is overlooked until it is gathered",
    4599: "a card that a series has uncovered is swapped at once",
    4046: "a series is slowly gathered into a pile of trophies",
    4251: "a top is swapped some seconds after a series",
    4080: "a card is glimpsed as it is laid on a stack of large cards",
    10115: "one card has vanished in a blind spell, beside a swap",
    10119: "a card of a swap is tucked under a red",
    10279: "a green that was tucked under a red shows when a series takes that",
    10283: "a new reading finds a theft among corrections, and is soon refuted",
    10285: "a card that was paid for seems to have been stolen",
    10500: "ok is pressed halfway through a swap of a thief's holder",
    12048: "a card that lay face up in the mixing is one of the first flips",
    12197: "only the arm tells whose the mash is that is spread out",
    12493: "a card that had left unseen seems to go along beneath a green",
    12930: "four cards turn up at once while the others are stirred",
    12306: "the last mixed cards are turned down during the first turn",
    20775: "mash that goes face down is flipped beside an unseen bonus",
    21172: "mash is left face up near a row, and the next player takes it",
    12800: "a turn opens with mash that was left face up",
    20391: "the rows are swept up just after the mash has been spread out",
    12805: "the last turn's flips change rows after an illegal swap",
    13466: "tidying up begins with a card that is pushed towards another row",
    13315: "a card goes from the end of one row to the start of the next",
    12366: "two greens of an uneven swap are tucked under a red",
    12706: "a card that was given up is swapped in the place of an equal one",
    12485: "a green shows again whose red has gone with a series",
    13615: "two greens are laid as one on a red",
    12231: "of two equal cards in a swap, one is only supposed",
    13453: "buried cards seem to follow their tops after a blind spell",
    12188: "mash that was counted at a peek is flipped by the same player",
    13393: "a thief's holder makes an uneven swap that balances halfway",
    13107: "a row gains cards in a blind spell in which another wins twice",
    15175: "a top that is long in the hand during a swap is no twin",
    15171: "a series takes a flip while the turn's last one has not shown",
    15062: "three swaps of greens in one turn are no change of chairs",
    16197: "a new reading of an earlier turn loses a series that has been gathered up",
    17346: "a new reading gives a series that has been gathered up to another player",
    15415: "a red of a first turn is laid where the next row might go on",
    14296: "a large pile of mash is spread out into the centre",
    17403: "a red is held up over its row, and laid there after a green",
    15279: "a row that is out of order has its 1 and its 2 at its two ends",
    17317: "a first turn comes from the hand after one that lacked two flips",
    43269: "the power goes just after a series has been gathered up",
    81065: "a twin is laid down, and the other may be off the table too",
    80127: "a twin is flipped soon after an arm has passed over the buried one",
    80217: "a series uncovers cards that the camera has forgotten in a restart",
    80315: "mash that was not counted is covered by the next on its pile",
    80337: "a green is laid on a red, and covered by another before it is read",
    70078: "a card is swapped onto its twin",
}


@pytest.mark.parametrize(
    "seed",
    [pytest.param(seed, id=event) for seed, event in ALWAYS.items()]
    + [pytest.param(seed, id=event, marks=pytest.mark.slow) for seed, event in SLOW.items()],
)
def test_a_long_game_with_a_rare_turn_of_events_ends_right(seed):
    outcome = played(Family("mixed", seed))
    assert (outcome.faults, outcome.false, outcome.stale_rows) == ([], [], []), outcome.story()


@pytest.mark.slow
def test_a_series_of_reds_that_is_taken_back_leaves_the_greens_beneath_them():
    outcome = played(Family("mixed", 80266))  # a row is wrong for a turn, until that series is taken back
    assert (outcome.faults, outcome.false) == ([], []), outcome.story()
