"""Each cost of `blind_spells` decides one of these spells, which simulated families have played.

A spell is written as the rows before it, the seat whose turn was over, and what has changed. `g4 0>1` is a new green 4
with seat 1, `g4 2>1` one that has come there from seat 2, and `g4 2>0` one that seat 2 no longer shows.
"""

from dataclasses import replace

import pytest

from device.table.comparison.gaps import Gap
from device.table.open_table.blind_spells import Spell, guess
from rules.cards import VALUES, Card, Face
from rules.state import clockwise_from, new_game, unnamed


def spell(rows, turn, changes, next_seat, restarted):
    game = replace(new_game(unnamed(len(rows.split("|")))), turn=turn, flips_due=0)
    for seat, row in enumerate(rows.split("|"), 1):
        game = game.with_player(seat, row=tuple(stack.strip("-") for stack in row.split()))
    changed = [change.split() for change in changes.split(", ")]
    cards = [Gap(Card(Face(face)), int(way[0]), int(way[2]), 0, True) for face, way in changed]
    new_tops = frozenset((gap.taker, gap.value) for gap in cards if gap.taker and gap.value)
    left = [(gap.giver, gap.value) for gap in cards]
    stacks = ((seat, value) for seat in game.seats for value in VALUES)
    return Spell(
        game,
        [gap for gap in cards if gap.value],
        new_tops | {(s, v) for s, v in stacks if len(game.player(s).row[v - 1]) > left.count((s, v))},
        new_tops,
        [gap.card.face for gap in cards if not gap.value],
        (*clockwise_from(turn, game.seats), turn),
        next_seat,
        {gap.taker for gap in cards if gap.new and not gap.card.face.green},
        restarted,
    )


# By the cost. After the changes come the next seat to flip, whether the power was off, and who made series.
SPELLS = {
    "further turn": ("- gr g g g gg | r - g grgr r -", 2, "g2 0>2, r4 0>2, g3 1>0", 1, False, ()),
    "passed over": ("r g ggg - - g | g - - gg - -", 1, "g2 0>2, g5 0>2, g3 1>0, g4 2>0", 0, False, (2,)),
    "goes on": ("- - - g - ggg | g - gg - g g", 2, "g1 0>1, g5 0>1, r6 0>2, g3 2>0", 2, True, ()),
    "no flipper": ("- - g - - gg | g g g - - g", 2, "g4 0>1, g3 1>0, g6 1>0, g1 2>0, mash 0>1", 1, True, (1,)),
    "more": ("gg - gg rgg gg g | - - - - ggg g", 1, "g1 0>2, r2 0>2, g5 2>0", 1, False, ()),
    "fewer": ("g r ggr g rgr - | g gr g g g -", 1, "g5 0>2, g3 2>0, r3 1>0", 1, True, (2,)),
    "vanished": ("g g - g - - | g gg g g - -", 1, "g4 1>2, g1 2>0, g2 2>0", 0, True, (2,)),
    "buried": ("g gr g - g - | - - gg g g -", 1, "g1 0>2, g1 1>0, g5 2>0, mash 0>2", 1, True, (2,)),
    "red gone": ("g rggr - g - - | g - ggg - ggr g", 2, "g5 2>1, g1 1>2, g4 1>2, r5 2>0", 2, False, (2,)),
    "hidden": ("g g - g g - | ggrgr gr g g - ggr", 2, "g3 2>1, g1 1>0, g2 1>0", 2, True, (1,)),
    "each hidden": (
        "ggg gr rggr ggg - g | g g - - gr gr | g gr - g g g",
        2,
        "g3 0>3, g6 1>3, g4 3>0, g5 3>0, mash 0>3",
        1,
        True,
        (3,),
    ),
    "each lifted": ("- gg g - g g | - gg - - r ggg", 1, "g1 0>1, g4 0>1, g5 1>0, g6 1>0", 2, False, (1,)),
    "series": ("- g ggg g ggr g | - g - g g rg", 2, "g6 2>1, g3 1>2, g3 1>0", 2, True, ()),
    "others series": ("gg - r - - g | - - - g gg gr | - g g - g -", 3, "r3 1>0, g5 2>0, r6 2>0", 2, False, (1,)),
    "never seen": ("- gr - g g - | - g gg - gg g", 2, "g1 0>1, r3 0>1, g2 2>0", 0, True, ()),
    "robbed": ("g gg gg - g g | g - g - - gg", 1, "g6 2>1, g1 1>2, g5 1>2, g6 2>0", 1, False, (2,)),
    "wrong sum": ("r g g g - g | r g g - gg g", 1, "g4 1>2, g5 2>0, g6 2>0", 0, False, (2,)),
    "low flips": ("g r - g gg g | g r gg - grg g", 1, "g6 0>1, g1 1>2, g5 1>2, g3 2>0", 1, True, (2,)),
    "under a new top": ("g rggr - g - - | g - ggg - ggr g", 2, "g5 2>1, g1 1>2, g4 1>2, r5 2>0", 0, False, (2,)),
}


@pytest.mark.parametrize("case", SPELLS.values(), ids=SPELLS)
def test_a_blind_spell_has_the_series_that_the_family_made(case):
    *seen, series_makers = case
    assert guess(spell(*seen)).series_makers == series_makers


@pytest.mark.parametrize(("centre", "series_makers"), [(50, (1,)), (0, ())])
def test_cards_that_go_unseen_once_the_centre_is_empty_were_tidied_up(centre, series_makers):
    seen = spell("g g g - g - | - g g g - g", 2, "g1 1>0, g2 1>0, g3 1>0, g5 1>0", 0, False)
    assert guess(replace(seen, game=replace(seen.game, centre=centre))).series_makers == series_makers
