import re
from pathlib import Path

import pytest

from device.errors import BadInput
from device.files.paths import load_settings
from device.files.settings import BOARDS, Settings, parse

SEED = (Path(__file__).parents[3] / "seeds" / "settings.toml").read_text()


def test_the_seed_is_the_default_and_each_of_its_examples_works():
    assert parse(SEED, "seed") == Settings() == BOARDS["adafruit"]
    assert parse(re.sub(r"(?m)^# (\w+ = )", r"\1", SEED), "seed").buttons_ok == (13, 26)


@pytest.mark.parametrize("board", BOARDS)
def test_presets(board):
    assert parse(f"Board = “{board.title()}”", "file") == BOARDS[board]


@pytest.mark.parametrize(("typed", "meant"), [("None", "none"), (" PI", "pi"), ("Auto", "auto"), ("/dev/A", "/dev/A")])
def test_the_cameras_words_in_any_letter_case(typed, meant):
    assert parse(f"[camera]\ndevice = '{typed}'", "file").camera_device == meant


def test_numbers_in_quotes():
    assert parse("[screen]\naddress = '0x3d'\n[sound]\nbuzzer = '12'", "file") == Settings(
        screen_address=61, sound_buzzer=12
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_format_1_as_people_save_it(samples, tmp_path, encoding):
    text = "# cámara\n" + (samples / "settings-1.toml").read_text().replace(" = ", "\xa0= ")
    (tmp_path / "file").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    expected = Settings(
        "es", "pi", 40, "sh1106", "i2c", 0x3D, True, (5,), (6,), (13, 26), (19,), 12, False, True, True, 8100
    )
    assert load_settings(tmp_path / "file")[0] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[screen]\ncontroler = 'sh1106'", "line 3: .*did you mean `screen.controller`"),
        ("[camera]\nlanguage = 'es'", "line 2: .*did you mean `language`"),
        ("[sond]\nbuzzer = 12", "did you mean `sound.buzzer`"),
        ("[sound]\nbuzzer = 17", "line 2: pin 17 is used by both buttons.left and sound.buzzer"),
        ("board = 'waveshare'\n[buttons]\nok = 24", "line 3: pin 24 is used by both screen.bus and buttons.ok"),
        ("[sound]\nbuzzer = 8", "pin 8 is used by both the SPI bus"),
        ("[buttons]\nleft = 5", "line 2: pin 5"),
        ("[buttons]\nleft = []", "a number from 0 to 27"),
        ("[buttons]\nleft = true", "a number from 0 to 27"),
        ("[web]\nenabled = 'no'", "true or false"),
        ("board = adafruit", "line 1.*quotes"),
        ("format = 2", "must be 1"),
        ("a = " + "[" * 5000, "not TOML"),
    ],
    ids=range(13),
)
def test_mistakes_are_named(text, message):
    with pytest.raises(BadInput, match=f"^file.*{message}"):
        parse(text, "file")
