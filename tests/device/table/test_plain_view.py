"""What lies in plain view on an open table overrules what the companion remembers."""

from dataclasses import replace

from device.dialogue.actions import do
from device.table.open_table.learning import reviewed
from device.table.open_table.places import Places, Spot
from rules.cards import Card, Face
from rules.moves import End, Flip
from tests.support.openings import FOUR, MASH, OTHERS, mid_game, played_on, rounds
from tests.support.scripted_open_table import ANA, CENTRE, EVA, LUIS
from tests.support.scripted_open_table import ScriptedOpenTable as OpenTable
from tests.support.table import cards


def lay(table, card, spot):
    (card,) = cards(card)
    table.lying.pop(card, None)
    table.lying[card] = spot
    return table.show()


def spot(table, seat, card):
    return table.spot_for(seat, cards(card)[0].face)


def test_a_card_that_is_drawn_from_under_a_stack_and_shows_on_it_is_its_top():
    table = rounds("g1-01 r1-01 g3-01 g4-01")
    assert table.row(ANA) == "gr,,g,g,,"
    assert played_on(table.put(ANA, "g1-01"), 2).row(ANA) == "rg,,g,g,,"


def test_a_boxed_card_that_the_camera_takes_for_buried_does_not_come_back():
    table = rounds("g1-01 g2-01 g3-01 r4-01").flip(ANA, "g4-02 g5-01 mash-17 mash-18").put(ANA, "r4-01 g4-02")
    table.flip(LUIS, "g1-03 g1-04 g1-05 g1-06").flip(ANA, "g6-01 g1-07 g1-08 g1-09")
    table.lift("g1-09 g2-01 g3-01 g5-01 g6-01").put(ANA, "r4-01")  # the green 4 has gone, and seems to lie beneath
    played_on(table, 5, (LUIS, ANA))
    assert (table.row(ANA), table.scores()) == ("ggg,,,r,,", [1, 0])
    assert not table.flow.table.hindsight.gaps


def test_a_series_that_is_kept_beside_a_pile_is_not_taken_for_part_of_the_row():
    table = rounds().flip(ANA, "g5-01 g6-01 thief-01 mash-17").lift("g1-01 g2-01 g3-01 g4-01 g5-01")
    lay(table, "g6-01", spot(table, ANA, "thief-01"))
    assert (played_on(table, 5, (LUIS, ANA)).row(ANA), table.scores()) == (",,,,,", [1, 0])


def test_a_value_that_is_laid_out_of_order_is_in_its_row():
    table = rounds("g2-01 g3-01 g4-01 mash-17").flip(ANA, "mash-18 mash-19 mash-20 g3-03")
    table.put(LUIS, "g2-01 g4-01")
    lay(table, "g6-02", spot(table, ANA, "g2-01") - 19.5)
    assert table.wait(2).trades() == ["swap p2 g2-01+g4-01 for g6-02"]


def test_a_card_that_was_not_counted_as_a_flip_is_counted_once_play_has_gone_on_around_it():
    table = (
        OpenTable("Ana, Luis")
        .put(ANA, "g5-09")
        .new_game("Ana, Luis")
        .send(lambda flow: do(flow, [Flip(Card(Face.MASH))]))
    )
    table.flip(ANA, "g1-01 g3-01 g6-01").flip(LUIS, "g1-02 g3-02 g5-02 g6-02")
    assert played_on(table, 5).row(ANA) == "g,,g,,g,g"


def test_a_series_by_an_illegal_swap_in_the_last_turn_is_not_taken_for_tidying_up():
    table = OpenTable("Ana, Luis", deck=12).flip(ANA, "g1-01 g2-01 g3-01 g4-01").flip(LUIS, "g1-02 g3-02 g5-02 r6-02")
    table.flip(ANA, "g5-01 g2-02 g2-03 mash-01").put(LUIS, "g2-03").lift("r6-02")
    assert table.lift("g1-01 g2-02 g3-01 g4-01 g5-01").wait(70).scores() == [1, 0]


def test_a_twin_of_a_boxed_card_counts_after_the_centre_seemed_empty_if_it_is_laid():
    table = rounds(deck=44).flip(ANA, "g5-01 g6-01 mash-17 mash-18").lift("g1-01 g2-01 g3-01 g4-01 g5-01 g6-01")
    played_on(table, 3, (LUIS, ANA)).flip(ANA, "g1-05 g1-06 g1-07 g1-08 g2-01")
    assert "flip g2-01" in table.moves()[-3:]


def test_a_card_that_shows_in_the_instant_of_a_press_is_counted():
    table = rounds().flip(ANA, "mash-17 mash-18 mash-19 g1-03")
    table.lying[cards("g2-02")[0]] = spot(table, CENTRE, "g2-02")
    table.send(lambda flow: replace(flow, table=flow.table.told([End()], table.now))).show()
    assert table.moves()[-1] == "flip g2-02"


def test_an_ok_in_the_first_round_ends_the_turn_and_does_not_fix_whose_it_was():
    table = OpenTable().put(EVA, "mash-01 mash-02 mash-03").put(CENTRE, "g6-01")
    table.send(lambda flow: do(flow, [End()])).put(EVA, "g6-01").wait(3)
    assert table.game.flips_due == 4
    table.flip(ANA, "g1-01 g2-01 g3-01 g4-01").flip(LUIS, "g1-02 g3-02 g5-02 g6-02")
    assert [player.mash for player in table.game.players] == [0, 0, 3]


def test_a_red_that_leaves_with_a_series_is_not_taken_for_buried_by_the_green_that_it_hid():
    table = (
        rounds("g1-01 g2-01 r3-01 g4-01").put(CENTRE, "g3-07 g5-01 g6-01 mash-17").lift("g3-07")
    )  # it is tucked under
    table.put(ANA, "g5-01 g6-01 mash-17").lift("g1-01 g2-01").put(ANA, "g3-07", seconds=0.4).lift("g4-01 g5-01 g6-01")
    assert (played_on(table, 5, (LUIS, ANA)).row(ANA), table.scores()) == (",,g,,,", [1, 0])


def test_a_green_that_goes_missing_as_it_comes_to_a_red_is_tucked_under_it():
    table = rounds("g1-01 g2-01 r3-01 g4-01").flip(ANA, "g3-07 mash-17 mash-18 mash-19").lift("g3-07")
    assert played_on(table, 4, (LUIS, ANA)).row(ANA) == "g,g,gr,g,,"


def test_a_series_is_taken_back_if_its_cards_stay_in_a_row_that_is_not_full():
    table = rounds().put(CENTRE, "g5-01 g6-01 mash-17 mash-18").put(ANA, "g5-01 g6-01 mash-17 mash-18")
    assert table.scores() == [1, 0]
    table.lift("g5-01 g6-01")  # they had only been peeked at
    assert (played_on(table, 3, (LUIS, ANA)).row(ANA), table.scores()) == ("g,g,g,g,,", [0, 0])


def test_a_card_that_a_correction_adds_makes_one_series_and_no_more():
    table = rounds("g1-01 g2-01 g3-01 g4-01").flip(ANA, "g5-01 g5-03 g1-03 g2-03").flip(LUIS, "g1-04 g1-05 g1-06 g1-07")
    table.flip(ANA, "g3-03 g4-03 mash-17 mash-18").put(ANA, "g6-02")  # taken for nothing
    assert played_on(table, 2, (LUIS, ANA)).scores() == [1, 0]


def test_a_theft_with_a_thief_from_the_hand_counts_although_the_table_is_swept_up_at_once():
    table = OpenTable("Ana, Luis", deck=29).put(CENTRE, "g1-01 g2-01 g3-01 thief-01").lift("thief-01")
    table.put(ANA, "g1-01 g2-01 g3-01").flip(LUIS, "g1-02 g3-02 g5-02 g6-02")
    played_on(table, 4).flip(ANA, "g1-03 g1-04 g2-03 g3-03")
    assert not table.put(ANA, "g5-02", seconds=2).trades()
    table.lift(" ".join(map(str, reversed(table.lying))), seconds=0.2)
    assert (table.wait(10).game.over, table.trades()) == (True, ["steal p2 g5-02"])


def test_face_down_mash_that_is_spread_out_after_a_tie_counts_for_whoever_shows_it():
    table = OpenTable("Ana, Luis", deck=20)
    for seat, row, mash in [
        (ANA, "g1-01 g2-01 g3-01", "mash-01"),
        (LUIS, "g1-02 g3-02 g5-02", "mash-02"),
        (ANA, "g1-03 g2-03 g3-03", ""),  # its mash is never seen
        (LUIS, "g1-04 g3-04 g5-04 g5-05", ""),
        (ANA, "g1-05 g2-05 g3-05 g3-06", ""),
    ]:
        table.put(CENTRE, f"{mash} {row}").lift(mash).put(seat, row).wait(2)
    table.wait(6).put(CENTRE, "mash-01 mash-03").wait(60)
    assert ([player.mash for player in table.game.players], table.game.winners) == ([2, 1], (ANA,))


def test_a_spot_that_was_learnt_as_the_neighbours_goes_to_the_row_that_lacks_its_value():
    def row(left, values):
        return frozenset(Spot(complex(left + 6.5 * value, 45), value, 1.8) for value in values)

    anas_six = row(0, [6])
    places = Places({ANA: row(0, range(1, 6)), LUIS: row(41, range(1, 7)) | anas_six})
    assert reviewed(places, ()).spots == {ANA: row(0, range(1, 7)), LUIS: row(41, range(1, 7))}


def ever_won(table):
    return max(player.mega_peas for step in table.flow.timeline.steps for player in step.game.players)


def test_a_spot_stays_with_the_player_whose_seat_card_is_nearer():
    def row(left, values):
        return frozenset(Spot(complex(left + 6.5 * value, 45), value, 1.8) for value in values)

    spots = {ANA: row(0, range(1, 6)), LUIS: row(41, range(1, 7)) | row(0, [6])}
    assert reviewed(Places(spots, {ANA: 10 + 52j, LUIS: 50 + 52j}), ()).spots[ANA] == spots[ANA]


def test_a_card_that_is_left_in_the_centre_completes_no_row():
    table = mid_game(FOUR, OTHERS).put(CENTRE, "g5-01").put(ANA, "g1-03 mash-01 mash-02 g6-01").wait(12)
    table.put(CENTRE, "mash-03 mash-04 mash-05").put(LUIS, "g5-01 mash-03 mash-04 mash-05").wait(3)
    assert (ever_won(table), table.row(ANA)) == (0, "gg,g,g,g,,g")


def test_a_series_that_still_lies_there_is_not_won_twice():
    table = mid_game(f"{FOUR} g1-03 g2-03 mash-01 mash-02", f"{OTHERS} mash-03 mash-04 mash-05 mash-06")
    table.flip(ANA, "g5-01 g6-01 mash-07 mash-08")
    table.hidden = cards("g1-03 g2-03")
    table.put(CENTRE, "g4-09").lift("g4-09").wait(6)
    assert ever_won(table) == 1


def test_a_swap_is_no_theft_because_a_thief_was_picked_up_long_before():
    table = mid_game("g1-01 g2-01 g4-01 thief-01", OTHERS).flip(ANA, MASH).lift("thief-01").wait(6)
    table.put(ANA, "g3-02").put(LUIS, "g1-01 g2-01").wait(3)
    assert table.trades() == ["swap p2 g1-01+g2-01 for g3-02"]


def test_a_theft_counts_although_its_thief_was_picked_up_long_before():
    table = mid_game("g1-01 g2-01 g4-01 thief-01", OTHERS).flip(ANA, MASH).lift("thief-01").wait(6)
    assert table.put(ANA, "g3-02", seconds=2).trades() == ["steal p2 g3-02"]


def test_a_late_start_does_not_fill_up_a_first_turn_whose_cards_cover_each_other():
    table = OpenTable("Ana, Luis, Eva")
    table.lying = {card: table.spot_for(ANA, card.face) for card in cards("g1-01 g6-01 mash-01")}
    table.show().new_game("Ana, Luis, Eva").flip(LUIS, "thief-01").flip(LUIS, "g4-02 g4-03 r5-02")
    assert (table.row(ANA), table.row(LUIS)) == ("g,,,,,g", ",,,gg,r,")


def test_a_boxed_card_that_is_put_down_near_its_row_stays_boxed():
    table = mid_game(FOUR, OTHERS).flip(ANA, "g5-01 r6-01 mash-01 mash-02").lift(f"{FOUR} g5-01 r6-01")
    table.lying[cards("r6-01")[0]] = table.spot_for(ANA, Face("r6")) - 3.6j
    table.show().flip(LUIS, "mash-03 mash-04 mash-05 mash-06").flip(ANA, "mash-07 mash-08 mash-09 mash-10")
    assert (table.scores(), table.row(ANA)) == ([1, 0], ",,,,,")


def test_a_mega_pea_waits_until_the_row_is_seen_to_be_full():
    table = mid_game(f"{FOUR} g5-01 g2-03 g4-03 mash-01", f"{OTHERS} mash-02 mash-03 mash-04 mash-05")
    table.flip(ANA, "mash-06 mash-07 mash-08 mash-09").lift("g5-01").put(LUIS, "g2-03 g4-03").put(ANA, "g6-02").wait(3)
    assert table.scores() == [0, 0]
    assert table.put(ANA, "g5-01").scores() == [1, 0]
