import pytest

from rules import record
from rules.cards import green
from rules.engine import apply, refusal
from rules.events import GameOver, LastTurn, Missed, Series, TurnBegan
from rules.moves import FixPlayer, Swap
from rules.notation import parse_moves
from rules.refusal import Reason
from rules.state import as_json

MASHES = "flip mash mash mash mash"


def after(lines, players="Ana, Luis, Eva"):
    return record.read(f"players {players}\n" + lines.replace(";", "\n")).end


def row(game, seat):
    return " ".join(stack or "-" for stack in game.player(seat).row)


def laid(seat, stacks):
    return "".join(f"fix p{seat} stack {value} {stack};" for value, stack in enumerate(stacks.split(), 1))


def test_1_2_point_cards_are_placed_after_the_last_flip_and_the_others_kept_at_once():
    game = after("flip g1 bonus thief mash badluck g2")
    assert (row(game, 1), game.flips_due) == ("- - - - - -", 1)
    assert (game.on_turn.thieves, game.on_turn.mash, game.on_turn.bad_luck) == (1, 1, 1)
    assert row(after("flip g1 bonus thief mash badluck g2 g1"), 1) == "gg g - - - -"


@pytest.mark.parametrize("order", ["r3 g3 g3", "g3 r3 g3", "g3 g3 r3"])
def test_3_a_red_goes_on_top(order):
    assert row(after(f"flip {order} mash"), 1) == "- - ggr - - -"


def test_4_5_the_top_green_leaves_and_lands_on_top_unprotected():
    game = after(laid(1, "- - r") + laid(2, "- - grg") + "flip thief; steal p2 3")
    assert (row(game, 1), row(game, 2)) == ("- - rg - - -", "- - gr - - -")


def test_5_both_sides_leave_before_either_is_placed():
    game = after(laid(1, "g - g g g g") + laid(2, "g g") + MASHES + "; swap p2 3 for 1+2")
    assert (row(game, 1), game.on_turn.mega_peas) == ("gg g - g g g", 0)


def test_6_thieves_and_bad_luck_are_played_between_flips():
    game = after(laid(2, "gg") + "flip thief thief badluck; steal p2 1; steal p2 1; badluck p3")
    assert (row(game, 1), game.flips_due, game.player(3).turns_to_miss) == ("gg - - - - -", 1, 1)


def test_7_any_number_of_swaps():
    game = after(
        laid(1, "- - - g") + laid(2, "g - g") + laid(3, "g g") + MASHES + ";swap p2 4 for 1+3;swap p3 3 for 1+2"
    )
    assert [row(game, seat) for seat in (1, 2, 3)] == ["gg g - - - -", "- - - g - -", "- - g - - -"]


def test_8_a_series_counts_out_of_turn_and_again():
    game = after(laid(1, "gg") + laid(2, "- ggg gg gg gg gg") + MASHES + "; swap p2 1+1 for 2")
    assert (game.player(2).mega_peas, row(game, 2)) == (2, "- - - - - -")


@pytest.mark.parametrize(("rule", "left"), [("top", "g r - - - -"), ("row", "- - - - - -")])
def test_9_what_a_series_takes(rule, left):
    game = after(f"series {rule};" + laid(1, "gr rg g g g") + "flip g6 mash mash mash")
    assert (game.on_turn.mega_peas, row(game, 1)) == (1, left)


@pytest.mark.parametrize(("won", "token"), [(11, True), (12, False)])
def test_10_counting_goes_on_without_tokens(won, token):
    game = after(f"fix p2 mega_peas {won};" + laid(1, "g g g g r"))
    game, events = apply(game, *parse_moves("fix p1 stack 6 g"))
    assert (game.on_turn.mega_peas, events) == (1, [Series(1, tuple("ggggrg"), token)])


def test_11_each_pea_costs_one_turn():
    game = after("flip badluck badluck mash mash; badluck p2; badluck p2", "Ana, Luis")
    game, events = apply(game, *parse_moves("end"))
    assert (events, game.player(2).turns_to_miss) == ([Missed(2), TurnBegan(1)], 1)


def test_12_the_player_flips_what_is_there():
    assert after(f"deck 6; {MASHES}; end").flips_due == 2
    assert after("deck 5; flip g1 g1 bonus").flips_due == 2


def test_13_the_last_player_may_still_act():
    game, events = apply(after("deck 5; flip g1 g2 g3 g4; end"), *parse_moves("flip thief"))
    assert (game.over, events) == (False, [LastTurn()])
    assert apply(game, *parse_moves("end"))[1] == [GameOver()]
    state = as_json(after("deck 6; flip g1 g2 g3 g4; end; flip thief badluck; steal p1 4; badluck p1; end"))
    assert (state["over"], state["turn"], state["players"][0]["turns_to_miss"]) == (True, None, 1)


@pytest.mark.parametrize(
    ("fixes", "winners"),
    [
        ("fix p3 mega_peas 1; fix p1 mash 9", (3,)),
        ("fix p2 mash 2; fix p1 mash 1", (2,)),
        ("fix p1 mash 1; fix p3 mash 1", (1, 3)),
        ("fix p3 mega_peas 5; leave p3", (1, 2)),
    ],
)
def test_14_who_wins(fixes, winners):
    assert after(f"{fixes}; fix centre 0; end").winners == winners


def test_corrections_change_what_they_name():
    assert row(after("flip g1 g2; fix flips_due 0"), 1) == "g g - - - -"
    assert (after("fix turn 3").turn, after("fix centre 2").flips_due) == (3, 2)
    assert not after("fix centre 0; end; fix centre 3").over
    assert after("fix centre 0; end; fix p2 mash 1").winners == (2,)


def test_a_player_who_leaves_is_passed_over():
    assert after("flip g1; leave p1").turn == 2
    assert after(f"leave p2; {MASHES}; end").turn == 3
    assert row(after("flip g1; leave p1"), 1) == "g - - - - -"


@pytest.mark.parametrize(("ending", "turn"), [("end", 1), ("leave p1", 2)])
def test_a_reopened_game_goes_on_with_its_last_player_unless_they_left(ending, turn):
    assert after(f"fix centre 0; {ending}; fix centre 3").turn == turn


def test_a_missed_turn_goes_to_the_next_player_clockwise():
    assert after("flip badluck mash mash mash; badluck p2; end").turn == 3


@pytest.mark.parametrize(
    ("lines", "short"),
    [
        ("deck 3", 1),
        (f"{MASHES}; end", 0),
        (f"deck 5; {MASHES}; end", 3),
        ("deck 3; flip bonus", 4),
        ("deck 3; fix flips_due 3", 0),
    ],
)
def test_flips_that_the_centre_had_no_cards_for_are_counted(lines, short):
    assert after(lines).flips_short == short


def test_the_limits_themselves_are_allowed():
    game = after("deck 999; fix p1 mash 999")
    assert (game.centre, game.on_turn.mash) == (999, 999)


@pytest.mark.parametrize(
    ("move", "reason"),
    [(Swap(2, (), (green(1),)), Reason.EMPTY_SIDE), (FixPlayer(1, "mash", -1), Reason.OUT_OF_RANGE)],
)
def test_moves_that_no_record_can_spell_are_refused_too(move, reason):
    assert refusal(after(laid(2, "g") + MASHES), move).reason is reason


def test_only_a_player_who_left_is_marked_so_in_json():
    assert [player.get("left") for player in as_json(after("leave p2"))["players"]] == [None, True, None]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (f"{MASHES} mash", Reason.NO_FLIP_DUE),
        ("deck 1; flip g1 g1", Reason.CENTRE_EMPTY),
        ("flip g1; end", Reason.FLIPS_DUE),
        (laid(1, "g") + laid(2, "g") + "swap p2 1 for 1", Reason.FLIPS_DUE),
        (laid(2, "g") + "steal p2 1", Reason.NO_THIEF),
        ("badluck p2", Reason.NO_BAD_LUCK),
        ("flip badluck; badluck p1", Reason.OWN_SEAT),
        ("flip badluck; badluck p4", Reason.NO_SEAT),
        ("flip badluck; leave p2; badluck p2", Reason.HAS_LEFT),
        ("flip thief; steal p2 1", Reason.NO_CARD),
        ("flip thief; steal p2 mash", Reason.NOT_POINTS),
        (laid(2, "gr") + "flip thief; steal p2 1", Reason.PROTECTED),
        (laid(2, "rg") + "flip thief; steal p2 r1", Reason.PROTECTED),
        (laid(1, "- g") + laid(2, "grg") + MASHES + "; swap p2 2 for 1+1", Reason.PROTECTED),
        (laid(1, "- g") + laid(2, "g") + MASHES + "; swap p2 2 for 1", Reason.SUMS_DIFFER),
        ("fix centre 0; end; flip g1", Reason.OVER),
        ("leave p1; leave p2", Reason.TOO_FEW_STAY),
        ("deck 2; fix flips_due 3", Reason.BEYOND_CENTRE),
        ("fix p1 mash 1000", Reason.OUT_OF_RANGE),
        ("deck 0", Reason.DECK_SIZE),
        ("deck 1000", Reason.DECK_SIZE),
        ("fix p0 mash 1", Reason.NO_SEAT),
        (laid(2, "r") + "flip thief; steal p2 1", Reason.PROTECTED),
        (laid(2, "gg") + "flip thief; steal p2 1; steal p2 1", Reason.NO_THIEF),
        ("flip badluck; badluck p2; badluck p3", Reason.NO_BAD_LUCK),
    ],
)
def test_refusals_say_why(lines, reason):
    with pytest.raises(record.BadRecord) as refused:
        after(lines)
    assert refused.value.__cause__.reason is reason
