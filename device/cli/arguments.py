"""The commands and their flags."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, get_args

from device import VERSION
from device.files.settings import camera_name
from device.preferences import LANGUAGES
from device.table.views import View
from rules.cards import LAST_COPY
from rules.state import MOST_CARDS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see `{self.prog} --help`)\n")


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdecimal() and len(text) < 10 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return number


def parser() -> argparse.ArgumentParser:
    # No abbreviations: a later flag would break a script that relied on one.
    top = _Parser(prog="guisantes", description="A companion for the card game Guisantes.", allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"guisantes {VERSION}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, about: str, *shared: str) -> Callable[..., argparse.Action]:
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.set_defaults(run=run)
        for flag in shared:
            sub.add_argument(flag, **_SHARED[flag])
        return sub.add_argument

    table = ("--camera", "--display", "--config", "--data", "--language")
    add = command("play", "play.play", "run the companion", *table, "--view", "--json")
    add("--players", metavar="NAMES", help="start a new game: Ana,Luis or a number from 2 to 5")
    add("--deck", type=_between(1, MOST_CARDS), metavar="N", help="cards in the new game's deck")
    add("--series", type=str.lower, choices=("top", "row"), help="what a series takes in the new game")
    add("--web", action="store_true", help="also serve the scoreboard page")
    add("--presses", metavar="FILE", help="with a video: lines such as `12.3 ok`")
    add("--log", type=Path, metavar="FILE", help="write a JSON line for each saved move")
    add("--transcript", type=Path, metavar="FILE", help="write a JSON line for everything that is spoken")
    add("--film", type=Path, metavar="OUT", help="save the camera's frames as a video, up to 1000 MB")
    add("--screens", type=Path, metavar="DIR", help="write each distinct screen as a picture")
    add("--service", action="store_true", help="unattended: outlast bad settings, and really switch off")

    add = command("demo", "demo.demo", "try a pretend table, with no hardware", "--language", "--view")
    add("--watch", action="store_true", help="watch a game in the terminal instead of a browser")
    add("--port", type=_between(0, 65535), default=0, metavar="N", help="default: any free port")
    add("--no-browser", action="store_true", help="only print the address")

    command("replay", "records.replay", "check a record or play a report, and show where it ends", "record", "--json")
    command("hint", "records.hint", "suggest a play for the player on turn", "record", "--json")
    command("history", "games.history", "list past games and wins", "--data", "--json")
    command("export", "games.export", "print a saved game as a record", "--data", "--game")
    about = "write one game, as it was seen and pressed, into a file to send"
    add = command("report", "games.report", about, "--config", "--data", "--game")
    add("zip", type=Path, metavar="OUT.zip")
    add("--remark", default="", metavar="TEXT", help="what went wrong, in your words")

    add = command("scan", "pictures.scan", "list the stickers in pictures", "--json")
    add("images", nargs="+", metavar="IMAGE")
    add("--any", action="store_true", help="list every QR code")
    add("--seats", action="store_true", help="sort the stickers of an open table by seat")

    sheet = ("pdf", "--paper", "--language")
    add = command("stickers", "pictures.stickers", "make sticker sheets", *sheet, "--first-copy")
    add("--labels", type=str.lower, choices=("l7160", "5160"), help="a label grid instead of plain paper")
    add("--deck", metavar="FILE", help="a deck list with exact counts, instead of spares")
    add("--only", nargs="+", metavar="CARD", help="only these stickers, such as g3-07")
    add("--small", action="store_true", help="16 mm codes instead of 20; too small for the open table")
    command("mat", "pictures.mat", "make the mat", *sheet)
    command("seats", "pictures.seats", "make the seat cards", *sheet)
    add = command("cards", "pictures.cards", "make a whole deck to print", *sheet, "--first-copy")
    add("--backs", action="store_true", help="with the cards' backs, to print on both sides (long edge)")
    command("gallery", "pictures.gallery", "draw every screen in every language")("folder", type=Path, metavar="DIR")

    command("deck", "play.deck", "count the stickered cards, and find those that read badly", *table)
    command("doctor", "doctor.doctor", "check the hardware, and say what to do", "--config", "--data")
    only_of_play = ("view", "json", "web", "service", "presses", "log", "transcript", "film", "screens")
    top.set_defaults(**dict.fromkeys(only_of_play))  # `deck` runs the companion too
    return top


_DISPLAYS = ("oled", "ssd1306", "sh1106", "terminal", "none")
_SHARED: dict[str, dict[str, Any]] = {
    "record": {"metavar": "RECORD", "help": "a file, or - for standard input"},
    "pdf": {"type": Path, "metavar": "OUT.pdf"},
    "--json": {"action": "store_true", "help": "print the result as JSON"},
    "--view": {"type": str.lower, "choices": get_args(View), "help": "what the camera looks at; default: mat"},
    "--camera": {"type": camera_name, "help": "auto, pi, none, a device or its number, or a video file"},
    "--display": {"type": str.lower, "choices": _DISPLAYS, "help": "default: oled on a Pi"},
    "--config": {"type": Path, "metavar": "FILE", "help": "the settings file"},
    "--data": {"type": Path, "metavar": "DIR", "help": "the folder of saved games"},
    "--game": {"type": _between(1, 10**9), "metavar": "N", "help": "its number in `history`; default: the latest"},
    "--language": {"type": str.lower, "choices": tuple(LANGUAGES)},
    "--paper": {"type": str.lower, "choices": ("a4", "letter"), "default": "a4"},
    "--first-copy": {"type": _between(1, LAST_COPY), "default": 1, "metavar": "N", "help": "for a second deck"},
}
