"""What a family chooses on the device or the page.

To add a setting, give `Preferences` a field and `offered` an entry. The menu and the page both show that entry,
and the saves remember the field.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from device.dialogue.inputs import Surroundings
from device.dialogue.screen import Icon, Seat, Strip, Text, say, strip, verbatim
from device.table.views import View
from rules.cards import Face
from rules.state import FULL_DECK, MOST_CARDS, SeriesRule

LANGUAGES = {"es": "Español", "en": "English", "de": "Deutsch", "fr": "Français", "it": "Italiano", "nl": "Nederlands"}
LOUDEST = 5

HelpLevel = Literal["none", "hints", "sums"]


@dataclass(frozen=True)
class Help:
    """How the companion helps one player."""

    hints: bool  # it says unasked when a series can be made
    sums: bool  # the player adds up each swap


@dataclass(frozen=True)
class Preferences:
    """What is chosen on the device, and remembered."""

    language: str | None = None
    volume: int = 3
    series: SeriesRule = "top"
    deck: int | None = None
    sums: bool = False
    child_lock: bool = True  # the menu and undo open only to a held button
    always_confirm: bool = False  # no offer is made by silence
    series_alert: bool = False  # say unasked when a series can be made
    # None leaves each of these to the settings file.
    view: View | None = None
    camera: str | None = None
    phone: bool | None = None  # whether the page is open to the home network

    help: Mapping[str, HelpLevel] = field(default_factory=dict)  # by a player's name, casefolded

    def help_for(self, name: str) -> Help:
        """A player who has no help of their own gets what is set for everybody."""
        if own := self.help.get(name.casefold()):
            return Help(hints=own == "hints", sums=own == "sums")
        return Help(hints=self.series_alert, sums=self.sums)

    def with_choice(self, key: str, value: Any) -> "Preferences":
        """The key is a field's name, or `help:ana` for one player's help."""
        if name := key.partition("help:")[2]:
            return replace(self, help={who: level for who, level in {**self.help, name: value}.items() if level})
        return replace(self, **{key: value})


@dataclass(frozen=True)
class Option:
    value: Any
    name: Text
    art: Strip | None = None  # for the device's screen


@dataclass(frozen=True)
class Setting:
    icon: str
    title: Text
    value: Any  # as it is now
    options: Sequence[Option] | range | None = None  # None for a switch
    about: Text | None = None  # for the page, which has room for a sentence
    question: str = ""  # asked before it changes, with the new value as {n}

    def allows(self, value: Any) -> bool:
        values = [getattr(option, "value", option) for option in self.options or (False, True)]
        return any(value == allowed and type(value) is type(allowed) for allowed in values)


_ARROW, _BOX, _CAMERA = Icon("arrow"), Icon("box"), Icon("camera")
_LANGUAGES = [Option(code, verbatim(name)) for code, name in LANGUAGES.items()]
_VOLUMES = [
    Option(0, say("Silence"), strip(Icon("mute"))),
    *(Option(n, verbatim(str(n)), strip(*[Icon("note")] * n)) for n in range(1, LOUDEST + 1)),
]
_SERIES = [
    Option("top", say("The top cards"), strip(Face.G1, _ARROW, _BOX)),
    Option("row", say("The whole row"), strip(Icon("stack"), _ARROW, _BOX)),
]
_VIEWS = [
    Option("mat", say("The mat"), strip(_CAMERA, _ARROW, Icon("flip"))),
    Option("table", say("The whole table"), strip(_CAMERA, _ARROW, *(Seat(number, "") for number in (1, 2, 3)))),
]
_HELP = [
    Option(None, say("As set for all"), strip(Icon("gear"))),
    Option("none", say("No help"), strip(Icon("mute"))),
    Option("hints", say("Hints"), strip(Icon("bulb"))),
    Option("sums", say("Sums"), strip(Icon("sums"))),
]


def offered(chosen: Preferences, world: Surroundings, players: Mapping[str, Seat]) -> dict[str, Setting]:
    """The settings by their keys, in the order in which they are shown. `players` are by their names in the game."""
    later = say("From the next game on.")
    settings = {
        "volume": Setting("speaker", say("Volume"), chosen.volume, _VOLUMES),
        "language": Setting("globe", say("Language"), chosen.language or "en", _LANGUAGES),
        "series": Setting("box", say("A series takes"), chosen.series, _SERIES, later),
        "sums": Setting("sums", say("Sums mode"), chosen.sums, about=say("The children add up each swap themselves.")),
        "series_alert": Setting(
            "bulb", say("Say when a series is near"), chosen.series_alert, about=say("It says so when one can be made.")
        ),
        "always_confirm": Setting(
            "tick", say("Every swap needs ok"), chosen.always_confirm, about=say("No swap or theft is made without OK.")
        ),
        "child_lock": Setting(
            "lock", say("Child lock"), chosen.child_lock, about=say("The menu and undo open only to a held button.")
        ),
    }
    for name, seat in players.items():
        title, key = say("Help for {name}", name=seat), name.casefold()
        settings[f"help:{key}"] = Setting("bulb", title, chosen.help.get(key), _HELP, say("Remembered with the name."))
    if world.camera:
        about = say("Over the whole table, no card needs to be shown.")
        settings["view"] = Setting("eye", say("The camera watches"), chosen.view or "mat", _VIEWS, about)
    if world.camera and (len(world.cameras) > 1 or chosen.camera):
        cameras = [Option(name, say("Camera {n}", n=n), strip(_CAMERA)) for n, name in enumerate(world.cameras, 1)]
        automatic = Option(None, say("Automatic"), strip(_CAMERA, "?"))
        which = verbatim(", ".join(f"{n}: {name}" for n, name in enumerate(world.cameras, 1)))
        settings["camera"] = Setting("camera", say("Choose the camera"), chosen.camera, [automatic, *cameras], which)
    sizes, question = range(1, MOST_CARDS + 1), say("A deck of {n} from now on?").message
    settings["deck"] = Setting("deck", say("Cards in the deck"), chosen.deck or FULL_DECK, sizes, later, question)
    return settings
