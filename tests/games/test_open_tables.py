"""Families who press nothing play whole games on an open table."""

import pytest

from tests.support.families.family import Family
from tests.support.families.harness import played


@pytest.mark.parametrize("seed", range(3))
def test_a_tidy_game_ends_exactly_right(seed):
    outcome = played(Family("tidy", seed, deck=40))
    assert not outcome.faults, outcome.story()
    assert not outcome.false
