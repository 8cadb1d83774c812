from dataclasses import replace
from pathlib import Path
from string import Formatter

import numpy as np
import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from PIL import Image, ImageChops

from device.app.wiring import ERROR_SCREEN, NO_BUTTONS
from device.dialogue.screen import Icon, Link, Pile, Screen, Seat, Stacks, Text, say, say_count, verbatim
from device.hardware.terminal import as_text
from device.preferences import LANGUAGES
from device.screens import gallery
from device.screens.language import LOCALE, translate
from device.screens.render import render
from device.screens.symbols import CARD, point_card
from device.screens.type import DoesNotFit, drawable, has_glyph
from device.web.words import page_messages
from tests.support.table import MIDGAME, Table
from vision.reading.photo import read_photo

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def messages():
    found = extract_from_dir(ROOT / "device", keywords={"say": (1,), "say_count": (1, 2)})
    return [(file, message) for file, _, message, *_ in found] + [("web/page", each) for each in page_messages()]


@pytest.fixture(scope="module")
def every_screen():
    return gallery.screens(gallery.SHORT_NAMES) + gallery.screens(gallery.LONG_NAMES)


def fields(text):
    return {name for _, name, *_ in Formatter().parse(text) if name}


def used(value):
    if isinstance(value, Text):
        return {value.message}.union(*(used(part) for _, part in value.values))
    return set().union(*map(used, vars(value).values())) if hasattr(value, "__dataclass_fields__") else set()


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_no_string_or_glyph_is_missing(language, messages):
    catalogues = [read_po(path.read_text().splitlines()) for path in (LOCALE / language).glob("*.po")]
    translated = {entry.id: entry.string for catalogue in catalogues for entry in catalogue if entry.id}
    assert set(translated) == {message for _, message in messages}
    for message, forms in translated.items():
        for form in forms if isinstance(forms, tuple) else [forms]:
            assert form and fields(form) == fields(message if isinstance(message, str) else message[0])
            assert all(map(has_glyph, form)), form


def test_the_gallery_misses_no_message_of_the_flow(messages, every_screen):
    flow = {
        message if isinstance(message, str) else message[0]
        for file, message in messages
        if file.startswith("dialogue/") and Path(file).stem not in ("commands", "editing", "findings")  # the page's
    }
    assert " | ".join(flow - set().union(*map(used, every_screen))) == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_cut_off_with_the_longest_names_and_tallest_stacks(language, every_screen):
    bad_settings = Screen(title=say("{file} has a mistake", file="x" * 20))
    repaired = Screen(Icon("disk"), say("Saved games were repaired"))
    assert {
        render(screen, language).size
        for screen in (*every_screen, ERROR_SCREEN, Screen(Icon("button"), NO_BUTTONS), bad_settings, repaired)
    } == {(128, 64)}
    assert any(isinstance(screen.art, Stacks) and len(screen.art.row[0]) == 30 for screen in every_screen)
    assert any(isinstance(screen.art, Pile) and len(screen.art.stack) >= 30 for screen in every_screen)


def test_the_checks_can_fail():
    assert not has_glyph("明") and all(map(has_glyph, "ñ¡¿üßé≠×→·"))
    with pytest.raises(DoesNotFit):
        render(Screen(title=verbatim("x" * 22)), "en")


def test_every_question_shows_which_button_does_what(every_screen):
    def asks(screen):
        return any(translate(text, "en").endswith("?") for text in (screen.title, screen.note) if text)

    # The referee's "A theft?" is answered with the cards.
    questions = [screen for screen in every_screen if asks(screen) and screen.title != say("A theft?")]
    assert len(questions) > 20
    assert [screen for screen in questions if not (screen.keys and screen.keys.ok and screen.keys.back)] == []


@pytest.mark.parametrize(("name", "shown"), [("Zoë 🦄", "Zoë"), ("Nguyễn", "Nguyen"), ("小明", ""), ("Ваня", "Ваня")])
def test_a_name_is_drawn_without_boxes(name, shown):
    assert drawable(name) == shown


def test_plurals():
    assert [translate(say_count("{n} card", "{n} cards", n), "fr") for n in (0, 1, 2)] == [
        "0 carte",
        "1 carte",
        "2 cartes",
    ]
    assert [translate(say_count("{n} card", "{n} cards", n), "de") for n in (0, 1)] == ["0 Karten", "1 Karte"]
    assert translate(say("{name} wins!", name=Seat(1, "{n} %s")), "es") == "¡Gana {n} %s!"


def test_red_and_green_differ_in_shape():
    green, red = (np.asarray(point_card(3, red, CARD)) for red in (False, True))
    assert red[0, 0] and not green[0, 0] and red.mean() > 2 * green.mean()


def test_the_code_for_a_phone_can_be_read_off_the_screen():
    url = "http://192.168.100.100:65535/?t=Zq3xW9vT1kLm8aB2"
    pixels = np.asarray(render(Screen(art=Link(url)), "en").convert("L"))
    assert [code.text for code in read_photo(np.pad(pixels, 8).repeat(4, 0).repeat(4, 1))] == [url]


@pytest.mark.parametrize("roomy", [True, False])
def test_the_terminal_shows_every_pixel(roomy):
    picture = render(Table(MIDGAME).screen, "en")
    text = "".join(as_text(picture, roomy))
    lit = sum(" ▀▄█".index(letter).bit_count() if roomy else (ord(letter) - 0x2800).bit_count() for letter in text)
    assert lit == np.asarray(picture).sum()


def telling_screens():
    series = MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 g"
    tables = (
        Table().lay("g3-01 r5-01"),
        Table(MIDGAME).lay("g1-01 g3-01 g4-01"),
        Table(MIDGAME).lay("g4-01"),
        Table(series).lay("g6-01").press("ok ok"),
        Table().turn("g1-01 g2-01 mash-01").lay("g4-01").wait(0.8).lay("g5-01"),
        Table(MIDGAME + "fix p3 mega_peas 4\nfix centre 0").press("ok"),
    )
    return gallery.sheet([replace(table.screen, flash=False) for table in tables], "en", 3)


def test_the_readmes_picture_is_the_golden_one(tmp_path):
    telling_screens().save(tmp_path / "screens.png")
    difference = ImageChops.difference(telling_screens(), Image.open(ROOT / "docs" / "screens.png"))
    assert not difference.getbbox(), f"if the change is meant, copy {tmp_path / 'screens.png'} to docs/"


def test_one_command_draws_the_gallery(guisantes, tmp_path, every_screen, monkeypatch):
    monkeypatch.setattr(gallery, "screens", lambda _: every_screen[:3])  # finding them all again is slow
    assert guisantes("gallery", tmp_path)[0] == 0
    assert sorted(path.stem for path in tmp_path.glob("*.png")) == sorted(LANGUAGES)
