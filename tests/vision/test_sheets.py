from collections import Counter

import numpy as np
import pypdfium2
import pytest
from PIL import ImageColor, ImageOps

from device.printing import Order, pdf_of
from rules.cards import PRINTED_DECK, numbered
from vision.reading.stickers import Readout, find_stickers
from vision.sheets.art import paint
from vision.sheets.page import Sheets
from vision.tag import MAT_MARKS, SEAT_MARKS, card_of

DOTS = 5  # a millimetre


def printed(guisantes, tmp_path, command, *flags):
    assert guisantes(command, tmp_path / "out.pdf", *flags)[0] == 0
    return read(tmp_path / "out.pdf")


def read(pdf):
    """Every code on the sheets, the first page's size in millimetres, and all their words."""
    codes, pages = [], pypdfium2.PdfDocument(pdf)
    for page in pages:
        picture = np.asarray(page.render(DOTS * 25.4 / 72).to_pil().convert("L"))
        find_stickers(picture, readout := Readout(), side=20 * DOTS)
        for code in readout.codes:  # its quiet zone is blank
            left, top, right, bottom = code.quad.box(3.4 / 21)
            assert min(picture[top:bottom, [left, right]].min(), picture[[top, bottom], left:right].min()) > 200
        codes += readout.codes
    size = tuple(round(side * 25.4 / 72) for side in pages[0].get_size())
    return codes, size, "".join(page.get_textpage().get_text_bounded() for page in pages)


def faces(codes):
    assert len({code.text for code in codes}) == len(codes)
    return Counter(card_of(code.text).face for code in codes)


@pytest.mark.parametrize(
    ("flags", "paper"),
    [
        ((), (210, 297)),
        (("--paper", "letter"), (216, 279)),
        (("--labels", "L7160"), (210, 297)),
        (("--labels", "5160"), (216, 279)),
    ],
)
def test_the_sheets_read_back_complete_and_unique(guisantes, tmp_path, flags, paper):
    codes, size, words = printed(guisantes, tmp_path, "stickers", *flags)
    spares = {f"g{n}": 18 for n in range(1, 7)} | {f"r{n}": 6 for n in range(1, 7)}
    assert faces(codes) == spares | {"mash": 21, "thief": 5, "badluck": 5, "bonus": 5}
    assert all(18 <= code.quad.side / DOTS <= 20.5 for code in codes)
    assert size == paper and "Green 3 · 07" in words and "10 cm" in words


def test_a_deck_list_a_second_deck_and_one_torn_sticker(guisantes, samples, tmp_path):
    codes, _, words = printed(
        guisantes, tmp_path, "stickers", "--deck", samples / "deck-1.txt", "--first-copy", 31, "--language", "es"
    )
    assert faces(codes) == {"g1": 12, "r6": 3, "mash": 21}
    assert min(card_of(code.text).copy for code in codes) == 31 and "Puré · 51" in words
    assert [code.text for code in printed(guisantes, tmp_path, "stickers", "--only", "G3-7")[0]] == ["PEA1-G3-07"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_card_of_the_printed_deck_reads_back(guisantes, tmp_path, paper):
    codes = printed(guisantes, tmp_path, "cards", "--paper", paper)[0]
    assert sorted(code.text for code in codes if not card_of(code.text)) == list(SEAT_MARKS)
    counts = faces([code for code in codes if card_of(code.text)])
    assert (counts.total(), counts["g1"], counts["g6"], counts["r4"], counts["mash"]) == (123, 12, 11, 3, 21)


def test_the_mat_has_its_four_marks(guisantes, tmp_path):
    assert sorted(code.text for code in printed(guisantes, tmp_path, "mat")[0]) == list(MAT_MARKS)


def test_the_seat_cards_codes_stand_upright():
    codes, size, _ = read(pdf_of(Order("seats", "es", "letter")))
    assert (sorted(code.text for code in codes), size) == (list(SEAT_MARKS), (216, 279))
    for code in codes:
        along_the_top = code.quad.points[1] - code.quad.points[0]
        assert along_the_top / DOTS == pytest.approx((20, 0), abs=0.6)


@pytest.mark.parametrize("labels", [None, "5160"])
def test_small_stickers_read_back(labels):
    cards = numbered(PRINTED_DECK)[:60]
    codes = read(pdf_of(Order("stickers", cards=cards, labels=labels, small=True)))[0]
    assert sorted(card_of(code.text) for code in codes) == sorted(cards)
    assert all(15.5 <= code.quad.side / DOTS <= 16.5 for code in codes)


def test_backs_lie_behind_the_cards_and_behind_nothing_else():
    pages = pypdfium2.PdfDocument(pdf_of(Order("deck", backs=True)))

    def backed(page):
        grey = np.asarray(page.render(25.4 / 72).to_pil().convert("L"))
        return [int((grey[30 + 62 * row, [18, 80, 142]] < 150).sum()) for row in range(4)]

    assert [backed(pages[n]) for n in range(1, len(pages), 2)] == [[3] * 4] * 10 + [[3, 0, 0, 0]]


def test_the_art_is_painted_in_its_place_and_colours():
    sheets = Sheets(100, 100)
    sheets.new_page()
    paint(sheets.pen, "mega", 30, 70, 40)
    picture = pypdfium2.PdfDocument(sheets.finished())[0].render(DOTS * 25.4 / 72).to_pil().convert("RGB")
    painted = ImageOps.invert(picture).getbbox()
    assert np.array(painted) / DOTS == pytest.approx((10, 10, 50, 50), abs=0.6)
    crown, pea = (picture.getpixel((30 * DOTS, down * DOTS)) for down in (20, 35))
    assert (crown, pea) == (ImageColor.getrgb("#ff9800"), ImageColor.getrgb("#8fd14f"))
