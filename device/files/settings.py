"""The settings file: the hardware, and who may see the page."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, get_args

from device.errors import BadInput
from device.preferences import LANGUAGES
from device.table.views import View
from rules.notation import nearest, quote

FORMAT = 1
SPI_DC, SPI_RESET = 24, 25
_PINS = range(28)  # BCM numbers
_RESERVED = {"the board's ID chip": (0, 1), "the I2C bus": (2, 3), "the SPI bus": (7, 8, 9, 10, 11)}


@dataclass(frozen=True)
class Settings:
    """A field `camera_height_cm` is the key `height_cm` under `[camera]`. Its annotation lists what it may be."""

    language: Annotated[str | None, tuple(LANGUAGES)] = None
    camera_device: str = "auto"
    camera_height_cm: Annotated[int, range(10, 201)] = 30
    screen_controller: Annotated[str, ("ssd1306", "sh1106")] = "ssd1306"
    screen_bus: Annotated[str, ("i2c", "spi")] = "i2c"
    screen_address: Annotated[int, range(0x08, 0x78)] = 0x3C
    screen_upside_down: bool = False
    buttons_left: Annotated[tuple[int, ...], _PINS] = (27, 17)
    buttons_right: Annotated[tuple[int, ...], _PINS] = (23, 22)
    buttons_ok: Annotated[tuple[int, ...], _PINS] = (6, 4)
    buttons_back: Annotated[tuple[int, ...], _PINS] = (5,)
    sound_buzzer: Annotated[int | None, _PINS] = None
    sound_speaker: bool = True
    web_enabled: bool = False
    web_home_network: bool = False
    web_port: Annotated[int, range(1024, 65536)] = 8037
    view: Annotated[View, get_args(View)] = "mat"
    camera_focus: Annotated[int | None, range(1024)] = None
    camera_mains_hz: Annotated[int, (50, 60)] = 50


BOARDS = {
    "adafruit": Settings(),
    "waveshare": Settings(
        screen_controller="sh1106",
        screen_bus="spi",
        screen_upside_down=True,
        buttons_left=(5, 6),
        buttons_right=(26, 19),
        buttons_ok=(21, 13),
        buttons_back=(16, 20),
    ),
    "loose": Settings(buttons_left=(5,), buttons_right=(6,), buttons_ok=(13,), buttons_back=(19,)),
}
_KEYS: dict[str, type | Sequence[Any]] = {
    "format": (FORMAT,),
    "board": tuple(BOARDS),
    **{key.name.replace("_", ".", 1): (key.type, *get_args(key.type))[-1] for key in fields(Settings)},
}
_CURLY = str.maketrans("“”„‘’", '"""\'\'')  # from word processors


class _Wrong(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def parse(text: str, name: str) -> Settings:
    try:
        given = {key: _checked(key, value) for key, value in _dotted(tomllib.loads(text.translate(_CURLY)))}
        given.pop("format", None)
        board = BOARDS[given.pop("board", "adafruit")]
        settings = replace(board, **{key.replace(".", "_"): value for key, value in given.items()})
        _check_pins(settings, list(given))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise BadInput(f"{name}: is not TOML: {error}. Words need quotes; true and false are lower case") from None
    except _Wrong as wrong:
        starts = rf"\s*\[?\s*[\w.]*{re.escape(wrong.key.rpartition('.')[2])}\s*[]=]"
        lines = (n for n, line in enumerate(text.split("\n"), 1) if re.match(starts, line, re.IGNORECASE))
        raise BadInput(f"{name}, line {next(lines, 1)}: {wrong}") from None
    return settings


def camera_name(text: str) -> str:
    """The three words in any letter case; a path as it is."""
    return word if (word := text.strip().lower()) in ("auto", "pi", "none") else text


def _dotted(table: dict[str, Any], section: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{section}{key.lower()}.")
        else:
            yield section + key.lower(), value


def _checked(key: str, value: Any) -> Any:
    if key not in _KEYS:
        misplaced = [known for known in _KEYS if known.rpartition(".")[2] == key.rpartition(".")[2]]
        advice = (
            f"did you mean `{misplaced[0]}`? Mind the [section] above it" if misplaced else nearest(key, list(_KEYS))
        )
        raise _Wrong(key, f"unknown key {quote(key)}: {advice}")
    if key.startswith("buttons."):
        return tuple(_checked_value(key, pin) for pin in (value if isinstance(value, list) and value else [value]))
    if key == "camera.device":
        return camera_name(_checked_value(key, str(value) if type(value) is int else value))
    return _checked_value(key, value)


def _checked_value(key: str, value: Any) -> Any:
    allowed = _KEYS[key]
    if allowed is not str and isinstance(value, str) and re.fullmatch("[0-9]{1,9}|0[xX][0-9a-fA-F]{1,4}", value):
        value = int(value, 16 if "x" in value.lower() else 10)  # a number in quotes
    if isinstance(allowed, type):
        fits, wanted = type(value) is allowed, "true or false" if allowed is bool else "text in quotes"
    elif isinstance(allowed, range):
        fits, wanted = type(value) is int and value in allowed, f"a number from {allowed[0]} to {allowed[-1]}"
    else:
        value = value.strip().lower() if isinstance(value, str) else value
        fits, wanted = value in allowed, " or ".join(map(str, allowed))
    if not fits:
        raise _Wrong(key, f"`{key}` must be {wanted}, not {quote(str(value))}")
    return value


def _check_pins(settings: Settings, given: list[str]) -> None:
    # The installer turns both buses on, so the kernel holds their pins whichever the screen uses.
    users = {pin: user for user, pins in _RESERVED.items() for pin in pins}
    users |= dict.fromkeys((SPI_DC, SPI_RESET) if settings.screen_bus == "spi" else (), "screen.bus")
    for key in (key for key, allowed in _KEYS.items() if allowed is _PINS):
        pins = getattr(settings, key.replace(".", "_"))
        for pin in pins if isinstance(pins, tuple) else () if pins is None else (pins,):
            if pin in users:
                raise _Wrong(key if key in given else users[pin], f"pin {pin} is used by both {users[pin]} and {key}")
            users[pin] = key
