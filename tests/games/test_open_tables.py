"""Families who have not read the manual play whole games on an open table.

The games are short, so that every habit has one. `benchmarks.open_table` plays many long ones.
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
        pytest.param(870, id="a turn's first flip goes straight into a swap"),
        pytest.param(778, id="cards from several rows go with one series in a blind spell"),
        pytest.param(726, id="the last flips are mash that goes face down"),
        pytest.param(957, id="a swapped card lands where a series has just been gathered"),
        pytest.param(293, id="a green lies beside its red, and is not tucked under it"),
        pytest.param(168, id="a row is moved in with a card that the game has mistaken for an equal one"),
        pytest.param(167, id="a player who was passed over has turns again"),
        pytest.param(375, id="a series is kept face up between two rows"),
        pytest.param(166, id="a series is laid on a thief"),
        pytest.param(22, id="a series is made of cards that two other rows seem to lack"),
        pytest.param(184, id="a card is left in the centre while a turn is laid from the hand"),
        pytest.param(318, id="a swapped flip comes back for a moment"),
        pytest.param(404, id="a card changes rows before its taker flips a thief"),
        pytest.param(420, id="a green seems to go just as another is laid on it"),
        pytest.param(123, id="a swap is half made a while after a thief has left"),
        pytest.param(494, id="a flip is swapped from the centre to a new spot of a row"),
        pytest.param(171, id="three cards lie there at the start, and are stirred with others"),
        pytest.param(47, id="a card that the game has boxed seems to go with its top"),
        pytest.param(333, id="mixing begins just as the last game's rows have gone"),
        pytest.param(189, id="a series uncovers cards that went unseen beneath its tops"),
        pytest.param(978, id="several tops of a series seem to be buried at once"),
        pytest.param(3032, id="a series is gathered up slowly"),
        pytest.param(3163, id="two cards of an idle row are hidden as a blind spell ends"),
        pytest.param(4007, id="loot goes into the box with a series, and is never laid"),
        pytest.param(4119, id="loot is passed on before it is laid"),
        pytest.param(4255, id="a card follows its top to another row"),
        pytest.param(5929, id="large cards lie any way round in one stack"),
        pytest.param(4059, id="a green lies on a red of a series"),
        pytest.param(4249, id="the last card goes unseen while the centre is corrected"),
        pytest.param(4577, id="a series is overlooked until it is gathered"),
        pytest.param(4509, id="an overlooked series is counted once"),
        pytest.param(4599, id="a card that a series has uncovered is swapped at once"),
        pytest.param(4046, id="a series is slowly gathered into a pile of trophies"),
        pytest.param(4251, id="a top is swapped some seconds after a series"),
        pytest.param(4080, id="a card is glimpsed as it is laid on a stack of large cards"),
        pytest.param(10115, id="one card has vanished in a blind spell, beside a swap"),
        pytest.param(10119, id="a card of a swap is tucked under a red"),
        pytest.param(10279, id="a green that was tucked under a red shows when a series takes that"),
        pytest.param(10283, id="a new reading finds a theft among corrections, and is soon refuted"),
        pytest.param(10285, id="a card that was paid for seems to have been stolen"),
        pytest.param(10500, id="ok is pressed halfway through a swap of a thief's holder"),
        pytest.param(12048, id="a card that lay face up in the mixing is one of the first flips"),
        pytest.param(12197, id="only the arm tells whose the mash is that is spread out"),
        pytest.param(12493, id="a card that had left unseen seems to go along beneath a green"),
        pytest.param(12643, id="a card is laid on the stack in which its twin is buried"),
        pytest.param(12930, id="four cards turn up at once while the others are stirred"),
        pytest.param(12306, id="the last mixed cards are turned down during the first turn"),
        pytest.param(20775, id="mash that goes face down is flipped beside an unseen bonus"),
        pytest.param(21172, id="mash is left face up near a row, and the next player takes it"),
        pytest.param(12800, id="a turn opens with mash that was left face up"),
        pytest.param(20391, id="the rows are swept up just after the mash has been spread out"),
        pytest.param(12805, id="the last turn's flips change rows after an illegal swap"),
        pytest.param(13466, id="tidying up begins with a card that is pushed towards another row"),
        pytest.param(13315, id="a card goes from the end of one row to the start of the next"),
        pytest.param(12673, id="mash that was counted at a peek is later laid on another pile"),
        pytest.param(12182, id="a swapped green is tucked under a red, and boxed with the row"),
        pytest.param(12366, id="two greens of an uneven swap are tucked under a red"),
        pytest.param(12706, id="a card that was given up is swapped in the place of an equal one"),
        pytest.param(12485, id="a green shows again whose red has gone with a series"),
        pytest.param(13615, id="two greens are laid as one on a red"),
        pytest.param(12231, id="of two equal cards in a swap, one is only supposed"),
        pytest.param(13453, id="buried cards seem to follow their tops after a blind spell"),
        pytest.param(12188, id="mash that was counted at a peek is flipped by the same player"),
        pytest.param(13393, id="a thief's holder makes an uneven swap that balances halfway"),
        pytest.param(13107, id="a row gains cards in a blind spell in which another wins twice"),
        pytest.param(15175, id="a top that is long in the hand during a swap is no twin"),
        pytest.param(15171, id="a series takes a flip while the turn's last one has not shown"),
        pytest.param(15062, id="three swaps of greens in one turn are no change of chairs"),
        pytest.param(16259, id="a swap uncovers a card that went unseen, and gives it away"),
        pytest.param(15549, id="mash that was spread out is gathered up after the winner is named"),
        pytest.param(16197, id="a new reading of an earlier turn loses a series that has been gathered up"),
        pytest.param(17346, id="a new reading gives a series that has been gathered up to another player"),
        pytest.param(15415, id="a red of a first turn is laid where the next row might go on"),
        pytest.param(14296, id="a large pile of mash is spread out into the centre"),
        pytest.param(17403, id="a red is held up over its row, and laid there after a green"),
        pytest.param(15279, id="a row that is out of order has its 1 and its 2 at its two ends"),
        pytest.param(17317, id="a first turn comes from the hand after one that lacked two flips"),
        pytest.param(43269, id="the power goes just after a series has been gathered up"),
        pytest.param(81065, id="a twin is laid down, and the other may be off the table too"),
        pytest.param(80127, id="a twin is flipped soon after an arm has passed over the buried one"),
        pytest.param(70078, id="a card is swapped onto its twin"),
    ],
)
def test_a_long_game_with_a_rare_turn_of_events_ends_right(seed):
    outcome = played(Family("mixed", seed))
    assert (outcome.faults, outcome.false, outcome.stale_rows) == ([], [], []), outcome.story()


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
