import random
from itertools import combinations

import pytest

from benchmarks.robots import win_rate
from rules import record
from rules.advice import hint, makes_series, robot_move, useful_swaps
from rules.cards import green
from rules.engine import play
from rules.moves import FixPlayer, FixTable, Steal, Swap
from rules.row import free
from tests.support.policies import at_random, clever, easy


def position(*rows, thieves=0, series="top"):
    lines = [f"players {len(rows)}", f"series {series}", "fix flips_due 0", f"fix p1 thieves {thieves}"]
    for seat, row in enumerate(rows, 1):
        lines += [f"fix p{seat} stack {value} {stack}" for value, stack in enumerate(row.split(), 1)]
    return record.read("\n".join(lines)).end


def sides(game, seat):
    greens = [value for value, count in enumerate(free(game.player(seat).row), 1) for _ in range(count)]
    return {side for size in (1, 2, 3) for side in combinations(greens, size)}


def possible(game, swaps, seen):
    """Every order of legal moves, through the engine itself."""
    if game.on_turn.mega_peas or (game, swaps) in seen:
        return bool(game.on_turn.mega_peas)
    seen.add((game, swaps))
    for seat in game.others:
        for take in sides(game, seat):
            cards = tuple(map(green, take))
            if len(take) == 1 and game.on_turn.thieves and possible(play(game, Steal(seat, *cards)), swaps, seen):
                return True
            for give in sides(game, 1) if swaps else ():
                move = Swap(seat, tuple(map(green, give)), cards)
                if sum(give) == sum(take) and possible(play(game, move), swaps - 1, seen):
                    return True
    return False


def test_a_series_is_found_exactly_when_brute_force_finds_one():
    rng, found = random.Random(1), []
    for _ in range(120):
        rows = [rng.sample(["-", *rng.choices(["-", "g", "g", "gg", "r", "gr", "rg"], k=5)], 6) for _ in range(3)]
        game = position(
            *map(" ".join, rows[: rng.choice((2, 3))]), thieves=rng.choice((0, 1)), series=rng.choice(("top", "row"))
        )
        found.append(makes_series(game, hint(game)))
        assert found[-1] == possible(game, 2, set()), rows
    assert 20 < sum(found) < 100


@pytest.mark.parametrize(
    ("rows", "thieves", "moves"),
    [
        (("- - ggg g g g", "g g"), 1, 1),  # one swap, and the thief is spared
        (("- - - g ggg g", "g - - g", "- g g"), 0, 2),  # a swap with each rival
        (("- - g g g g", "g", "- g"), 2, 2),  # a theft from each
    ],
)
def test_the_plan_is_the_shortest_that_spares_thieves(rows, thieves, moves):
    game = position(*rows, thieves=thieves)
    assert makes_series(game, hint(game)) and len(hint(game)) == moves


def test_no_swap_is_advised_that_gives_a_rival_a_series_for_one_more_stack():
    assert hint(position("- - - g - -", "gg r gg - r r")) == ()


def test_it_frees_a_protected_card_by_handing_over_a_series():
    game = position("- r r ggg r r", "gr ggg g - g g", thieves=1)
    assert [str(move) for move in hint(game)] == ["swap p2 4 for 2+2", "steal p2 1"]


@pytest.mark.parametrize(
    ("rows", "advice"), [(("- - - g - -", "g - g - - -"), ["swap p2 4 for 1+3"]), (("g - - - - -", "- g - - - -"), [])]
)
def test_otherwise_a_useful_move_or_none(rows, advice):
    assert [str(move) for move in hint(position(*rows))] == advice


def test_no_card_is_swapped_for_its_equal():
    assert [str(move) for move in hint(position("- gg - gg g g", "g g g - - g"))] == ["swap p2 4 for 1+3"]


def test_with_flips_due_only_a_theft_is_advised():
    game = play(position("g g g g g -", "- - - - - g", thieves=1), FixTable("flips_due", 2))
    assert [str(move) for move in hint(game)] == ["steal p2 6"]
    assert hint(play(position("- - gg g g g", "g g"), FixTable("flips_due", 2))) == ()


def test_bad_luck_goes_to_the_leader_and_is_kept_once_no_turn_follows():
    game = play(position("-", "-", "-"), FixPlayer(1, "bad_luck", 1), FixPlayer(2, "mash", 5))
    game = play(game, FixPlayer(3, "mega_peas", 1))
    assert [str(move) for move in hint(game)] == ["badluck p3"]
    assert hint(play(game, FixTable("centre", 0))) == ()


def test_the_easy_robot_steals_what_it_lacks():
    assert str(robot_move(position("g", "g g", thieves=1), "easy")) == "steal p2 2"


def test_useful_swaps_are_those_that_fill_the_row_the_fullest_first():
    assert useful_swaps(position("g - g", "- - - g")) == []
    game = position("- - - - - g", "g g g g - g")
    assert [str(move) for move in useful_swaps(game)] == ["swap p2 6 for 1+2+3", "swap p2 6 for 2+4"]


@pytest.mark.parametrize(
    ("rows", "centre", "move"),
    [
        (("-", "g - - - - g"), 50, "steal p2 6"),
        (("- - - - - g", "- g - g"), 50, "swap p2 6 for 2+4"),  # to steal the 6 back
        (("-", "g - g"), 50, "None"),  # the thief waits for a 6
        (("-", "g - g"), 7, "steal p2 3"),  # it may get no other chance
    ],
)
def test_the_clever_robot_keeps_its_thief_for_a_six(rows, centre, move):
    game = play(position(*rows, thieves=1), FixTable("centre", centre))
    assert str(robot_move(game, "clever")) == move


def test_robots_play_legally_to_the_end_and_beat_chance():
    assert win_rate(clever, at_random, 100) > 0.6
    assert win_rate(easy, at_random, 100) > 0.55
