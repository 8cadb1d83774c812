"""Families who have not read the manual play whole games on an open table.

Every habit has a short game. `test_rare_events.py` has more long ones, and `benchmarks.open_table` plays many.
"""

import json

import pytest

from tests.support.families.family import Family
from tests.support.families.habits import ALL_HABITS
from tests.support.families.harness import played

ONLY_ON_FILM = ("checked cloth", "lamps", "sun")
DECKS = {
    # 28 cards cannot show these.
    "row not cashed": 56,
    "thief first": 40,
    # With 28 these end wrong, since the game is over before its places, heap or turns have been learnt.
    "always three": 56,
    "one joins late": 56,
    "mash in one heap": 56,
    # With 28 the only series is in the last turn, when it says nothing about the house rule.
    "whole row untold": 56,
    "row set in vain": 56,
}
NEEDS = {  # a move without which the habit makes no difference
    **dict.fromkeys(("uneven swap", "out of turn"), "illegal swap"),
    "protected card": "illegal theft",
    "pea waved": "missed",
    "pea ignored": "pea ignored",
    "reds on top": "red on top",
    "card put back": "put back",
    **dict.fromkeys(("kept in hand", "one pile", "thief at once", "thief first"), "theft"),
    **dict.fromkeys(("thief boxed late", "thief handed over"), "theft"),
}
# With these, what lies beneath the top of a stack cannot always be known.
HIDES_BURIED_CARDS = ("power cut", "printed twice")
# With these only the scores can be known.
HIDES_STACKS = ("tucked under", "slid under", "spare pile", "end cut off", "doubles boxed")


def family_showing(habit):
    """The first family in whose game the habit shows, and that also swaps and makes a series."""
    for seed in range(200):
        rehearsal, family = (Family(habit, seed, 2 + seed % 2, DECKS.get(habit, 28), keen=2) for _ in range(2))
        list(rehearsal.play())
        last_turn = rehearsal.turns[-2][0]  # an illegal move in that is taken for tidying up
        kinds = {kind for time, kind, *_ in rehearsal.moves if time < last_turn or "illegal" not in kind}
        if rehearsal.shown.get(habit, True) and kinds >= {"series", "swap", NEEDS.get(habit, "flip")}:
            return family
    pytest.fail(f"no family shows {habit}")


@pytest.mark.parametrize("habit", [habit for habit in ALL_HABITS if habit not in (*ONLY_ON_FILM, *HIDES_STACKS)])
def test_a_habit_leaves_the_game_right(habit):
    outcome = played(family_showing(habit))
    assert set(outcome.faults) <= ({"rows"} if habit in HIDES_BURIED_CARDS else set()), outcome.story()
    assert outcome.tops_right, outcome.story()
    assert not outcome.false, outcome.story()


@pytest.mark.parametrize(
    ("habit", "seed"),
    [
        ("own order", 2),
        ("one joins late", 7),
        ("goes again", 3),
        ("chairs changed", 6),
        ("mash in one heap", 0),
        ("pea on the row", 5),
        ("dealt face up", 6),
        ("mash counted", 10),
        ("whole row untold", 0),
        pytest.param("whole row untold", 12, id="a house rule shows in one stack of several cards"),
        ("row set in vain", 3),
        ("loose box", 6),
        ("tidied card by card", 0),
        ("tidied card by card", 9),
        pytest.param("one leaves", 4, id="a swap of many cards is no change of chairs"),
        ("box in view+fanned away+green on red+mash in a line+packed rows+series stacked+straightening", 38),
        ("askew+box in view+deep rows+fanned towards+seat cards aside+series stacked+straightening", 130),
    ],
)
def test_a_long_game_with_an_odd_habit_ends_right(habit, seed):
    outcome = played(Family(habit, seed))
    assert (outcome.faults, outcome.false, outcome.stale_rows) == ([], [], []), outcome.story()


def test_a_family_with_an_order_of_its_own_is_called_in_that_order():
    outcome = played(family := Family("own order+slow", 6, deck=80))
    assert family.table.seating.order == [2, 4, 1, 3]
    first_round = family.turns[3][0]
    calls = [words for time, _, words in outcome.session.said if time > first_round and words.endswith("'s turn")]
    assert calls == ["Fish's turn"], outcome.story()  # seat 3, after seat 1


def test_ok_hands_the_turn_on_in_the_family_s_own_order():
    outcome = played(family := Family("own order+ok after turns", 6, deck=80))
    assert family.table.seating.order == [1, 2, 4, 3]
    pressed = [time for time, doing in family.doings if doing == "ok"]
    at_a_press = {line for time, line in outcome.session.record if any(0 <= time - at < 0.3 for at in pressed)}
    assert {line for line in at_a_press if line.startswith("fix turn")} == {f"fix turn {seat}" for seat in (4, 3, 1)}


def test_the_last_turn_is_called_once_although_the_centre_has_more_cards_than_was_set():
    outcome = played(family := Family("deck set too small", 1, deck=60))
    assert family.deck == 57
    assert [words for *_, words in outcome.session.said].count("Last turn!") == 1, outcome.story()


@pytest.mark.parametrize("habit", HIDES_STACKS)
def test_a_habit_that_hides_cards_leaves_the_scores_right(habit):
    outcome = played(family_showing(habit))
    assert outcome.scores_right, outcome.story()


@pytest.mark.parametrize("seed", range(2))
def test_every_move_of_a_tidy_family_is_counted_within_seconds(seed):
    outcome = played(Family("tidy", seed, deck=40))
    assert not outcome.faults, outcome.story()
    assert max(seconds for _, seconds in outcome.delays) < 4, outcome.story()
    assert not outcome.session.repairs


@pytest.mark.parametrize("seed", range(8))
def test_whatever_came_before_the_rows_agree_with_all_in_plain_view(seed):
    """At the end of every turn, for each row that has lain still and in view since the turn before."""
    upsets = ("blocked", "camera off", "power cut", "idle undo", "swap taken back", "uneven swap", "protected card")
    habits = "+".join(upsets[(seed + n) % len(upsets)] for n in (0, 3, 5))
    outcome = played(Family(f"{habits}+rename+heads", seed, deck=48, keen=2))
    assert not outcome.stale_rows, outcome.story()
    assert outcome.game.over, outcome.story()


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_habits_the_rows_agree_with_all_in_plain_view(seed):
    """The same, for seven habits at random. `benchmarks.open_table` counts the long games in which it does not hold."""
    outcome = played(Family("mixed", seed, deck=48))
    assert not outcome.stale_rows, outcome.story()


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(14106, id="it is laid from the hand in the first round"),
        pytest.param(15501, id="it lies there when the companion is started"),
        pytest.param(15006, id="it is left in the centre, and taken by a player who has no place yet"),
    ],
)
def test_mash_that_lies_behind_a_row_is_that_player_s_whoever_seemed_to_flip_it(seed):
    outcome = played(Family("mixed", seed))
    assert outcome.scores_right, outcome.story()


def test_everybody_s_mash_is_not_given_to_the_row_that_is_nearest_to_its_heap():
    outcome = played(Family("odd", 30049))
    assert outcome.scores_right, outcome.story()


def test_the_correction_for_one_row_s_series_wins_none_for_a_row_that_is_halfway_through_a_swap():
    assert not played(Family("mixed", 15423)).false


def test_a_pea_that_leaves_its_pile_is_played_although_its_holder_s_row_is_nearly_as_near():
    assert max(seconds for kind, seconds in played(Family("mixed", 15103)).delays if kind == "pea") <= 2


@pytest.mark.parametrize("seed", [12095, 13727])
def test_a_mega_pea_is_taken_back_when_stacks_show_again_that_a_head_hid_at_a_restart(seed):
    outcome = played(Family("mixed", seed))
    assert not outcome.faults, outcome.story()


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(12041, id="its pile is in no known place"),
        pytest.param(12545, id="it is laid on the next pile"),
    ],
)
def test_a_theft_is_counted_as_soon_as_its_thief_leaves(seed):
    thefts = [seconds for kind, seconds in played(Family("mixed", seed)).delays if kind == "theft"]
    assert max(thefts) <= 2


def test_a_long_game_ends_right_although_a_row_s_spot_is_taken_for_the_box():
    outcome = played(Family("mixed", 4505))
    assert (outcome.faults, outcome.false) == ([], []), outcome.story()


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(20010, id="the flips after an emptied table are new to the game"),
        pytest.param(20180, id="whoever flips next tells who had the turn"),
        pytest.param(20218, id="a series leaves a stack as it was"),
    ],
)
def test_a_long_game_with_many_blind_spells_ends_right(seed):
    outcome = played(Family("mixed+blocked+camera off+power cut", seed))
    assert (outcome.faults, outcome.false) == ([], []), outcome.story()


@pytest.mark.parametrize(
    ("habit", "seed"),
    [
        pytest.param("power cut", 60040, id="a swap's two equal cards lie as one"),
        pytest.param("restart", 60057, id="a drawing hides three stacks, and no card is new"),
    ],
)
def test_no_series_is_supposed_in_a_blind_spell(habit, seed):
    outcome = played(Family(f"mixed+{habit}", seed, deck=70))
    assert not outcome.false, outcome.story()


@pytest.mark.parametrize("seed", [824, 829])
def test_a_half_covered_sticker_that_is_read_now_and_then_does_not_keep_a_game_from_ending(seed):
    assert played(Family("mixed", seed, deck=48)).game.over


def test_a_boxed_card_that_lies_beside_a_row_after_a_blind_spell_does_no_harm():
    assert played(Family("odd", 810, deck=48)).game.over


def test_the_cards_of_an_undone_swap_are_no_series_while_all_are_in_the_hand():
    outcome = played(Family("mixed", 259))
    assert not outcome.false, outcome.story()


def test_a_theft_that_is_supposed_long_afterwards_is_not_announced():
    outcome = played(Family("mixed", 3107))
    ((supposed_at, _),) = outcome.false
    assert not [words for time, _, words in outcome.session.said if time == supposed_at and "steals" in words]


def test_a_theft_that_one_passing_reading_supposes_is_never_counted():
    assert not played(Family("mixed", 3216)).false


def test_a_filmed_game_ends_right():
    outcome = played(Family("+".join(ONLY_ON_FILM), 0, deck=10, keen=4), filmed=True)
    assert not outcome.faults, outcome.story()


@pytest.mark.parametrize(
    ("film", "end", "players", "deck"),
    [
        ("open-table/game.mp4", "open-table/end.json", 3, 44),
        ("kitchen-tables/plain.mp4", "kitchen-tables/plain.json", 3, 40),
        ("kitchen-tables/tripod.mp4", "kitchen-tables/tripod.json", 2, 40),
    ],
)
def test_a_sample_film_ends_as_it_was_played(guisantes, shared, film, end, players, deck):
    flags = ("--players", players, "--deck", deck, "--display", "none", "--json")
    status, out, _ = guisantes("play", "--view", "table", "--camera", shared / film, *flags)
    assert (status, scores(out)) == (0, scores((shared / end).read_text()))


def scores(text):
    game = json.loads(text)
    return game["winners"], [(player["row"], player["mega_peas"], player["mash"]) for player in game["players"]]


@pytest.mark.parametrize(("habit", "seed"), [("tidy", 1), ("no seat cards", 2)])
def test_it_says_once_and_soon_that_more_people_play_than_the_game_has(habit, seed):
    family = Family(habit, seed, players=3, deck=60)
    said = played(family, players=2).session.said
    (time,) = (time for time, _, words in said if words.startswith("Is one more playing?"))
    assert family.turns[1][0] < time < family.turns[8][0]  # the third round


def test_a_series_in_a_blind_spell_stands_although_most_of_its_row_s_tops_have_stayed():
    outcome = played(Family("blocked+camera off+fanned away+idle taps+passed over+power cut+restart", 20151))
    assert outcome.mega_peas_right, outcome.story()


def test_a_game_ends_although_cards_were_left_out_and_others_went_unseen():
    assert played(Family("odd", 10231)).game.over


def test_mash_that_is_spread_out_in_front_of_a_row_is_that_player_s():
    outcome = played(Family("mixed", 10405))
    assert outcome.scores_right, outcome.story()
