"""Check the table, with drawn photos."""

from io import BytesIO

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import expect

from device.dialogue.actions import undo
from rules.notation import parse_card
from tests.support.browsers import key
from tests.support.table_camera import Lens, TableCamera, TableScene
from vision.simulated.scene import DrawnCard
from vision.tag import SEAT_MARKS, text_of

PLAYED = "flip g1-01 g3-01 g5-01 g6-01\nend\nflip g4-01 g2-01 mash-01 g5-02"
SWAPPED = ("g4-01 g5-01 g6-01", "g1-01 g2-01 g3-01 g5-02")  # in the hand, 1+3 for 4


def photo(rows, seats=SEAT_MARKS):
    lain = []
    for seat, row, middle in zip(seats, rows, (28 + 45j, 82 + 45j), strict=False):
        lain.append(DrawnCard(seat, middle))
        lain += [
            DrawnCard(text_of(card), middle + 7 * (card.face.points - 3.5) - 7.5j)
            for card in map(parse_card, row.split())
        ]
    return cv2.imencode(".jpg", TableCamera(Lens()).shoot(TableScene(tuple(lain))))[1].tobytes()


def test_one_photo_and_one_tap_mend_an_untold_swap(serve, phone, tmp_path):
    served = serve("secret", "Ana, Luis", lines=PLAYED)
    tab, before = phone(f"{served.address}?t=secret"), served.flow.game

    def upload(data):
        with tab.expect_file_chooser() as chooser:
            tab.get_by_role("button", name="Take a photo").click()
        chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": data})

    tab.click("#check-table")
    upload(b"no photo")
    expect(tab.locator("#editor .error").first).to_contain_text("is no photo")
    upload(photo(SWAPPED))
    expect(tab.locator("#differences li")).to_have_count(6)
    assert served.moves == []
    tab.get_by_role("button", name="Go by the photo").click()
    expect(key(tab, "1-4").locator(".green")).to_be_visible()
    assert [player.row for player in served.flow.game.players] == [
        ("", "", "", "g", "g", "g"),
        ("g", "g", "g", "", "g", ""),
    ]
    tab.click("#check-table")
    upload(photo(SWAPPED))
    expect(tab.locator("#editor")).to_contain_text("agree")
    served.loop.send(undo)
    assert served.flow.game == before and not any(tmp_path.iterdir())


def test_a_photo_that_tells_nothing_or_is_old_changes_nothing(serve):
    served, huge = serve(players="Ana, Luis", lines=PLAYED), BytesIO()
    Image.new("1", (5000, 5000)).save(huge, "PNG")
    blank = cv2.imencode(".png", np.full((600, 800), 128, np.uint8))[1].tobytes()
    for data, why in (
        (blank, "No sticker"),
        (photo(SWAPPED, SEAT_MARKS[3:]), "No seat card"),
        (huge.getvalue(), "13 megapixels"),
    ):
        answer = served.ask("/photo", data)
        assert answer.status == 422 and why in answer.json["why"]
    half = served.ask("/photo", photo(SWAPPED[:1])).json
    assert half["unchecked"] == ["Not in the photo: Luis"]
    served.wish("enter", face="g2")
    assert (served.wish("take_over", photo=half["photo"]).status, served.moves) == (422, ["end", "flip g2"])


def test_a_photo_against_a_game_entered_partly_by_hand_counts_each_card_once(serve):
    served = serve(players="Ana, Luis", lines="flip g1-01 g3 g5 g6-01\nend\nflip g4 g2-01 mash g5\nend\nflip g2")
    before = served.flow.game
    agreeing = served.ask("/photo", photo(("g1-01 g2-02 g3-01 g5-01 g6-01", "g2-01 g4-01 g5-02"))).json
    assert agreeing["differences"] == []
    swapped = served.ask("/photo", photo(("g2-02 g4-01 g5-01 g6-01", "g1-01 g2-01 g3-01 g5-02"))).json
    served.wish("take_over", photo=swapped["photo"])
    for _ in range(3):
        served.wish("enter", face="mash")
    game = served.flow.game
    assert [player.row for player in game.players] == [("", "g", "", "g", "g", "g"), ("g", "g", "g", "", "g", "")]
    assert game.centre == before.centre - 3
