"""The settings that the page offers, and the check of the companion's parts."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from device.app.feed import CameraFeed
from device.dialogue.screen import Text, say, verbatim
from device.dialogue.state import Flow
from device.errors import BadInput, DeviceFault
from device.preferences import LANGUAGES, LOUDEST
from device.web import camera
from device.web.words import Wording
from rules.state import FULL_DECK, MOST_CARDS

_SWITCH = (False, True)
_PARTS = {
    "settings": say("Settings"),
    "disk": say("Saved games"),
    "libzbar": say("Reading worn stickers"),
    "screen": say("Screen"),
    "buttons": say("Buttons"),
    "sound": say("Sound"),
    "power": say("Power supply"),
}


@dataclass(frozen=True)
class Choice:
    title: Text
    options: Mapping[Any, Text] | range | tuple[bool, bool]
    about: Text | None = None


def choices(flow: Flow) -> dict[str, Choice]:
    """By their names in `Preferences`."""
    volumes = {0: say("Silence")} | {n: verbatim(str(n)) for n in range(1, LOUDEST + 1)}
    views = {"mat": say("The mat"), "table": say("The whole table")}
    cameras = {None: say("Automatic")} | {name: verbatim(name) for name in flow.surroundings.cameras}
    seeing = {
        "view": Choice(say("The camera sees"), views, say("Over the whole table, no card needs to be shown.")),
        **({"camera": Choice(say("Camera"), cameras)} if flow.surroundings.cameras else {}),
    }
    return {
        "language": Choice(say("Language"), {code: verbatim(name) for code, name in LANGUAGES.items()}),
        "volume": Choice(say("The companion's volume"), volumes),
        **(seeing if flow.surroundings.camera else {}),
        "child_lock": Choice(say("Child lock"), _SWITCH, say("The menu and undo open only to a held button.")),
        "always_confirm": Choice(say("Always ask"), _SWITCH, say("No swap or theft is made without OK.")),
        "series_alert": Choice(say("Point out a series"), _SWITCH, say("It says so when one can be made.")),
        "sums": Choice(say("Sums mode"), _SWITCH, say("The children add up each swap themselves.")),
        "series": Choice(
            say("A series takes"),
            {"top": say("The top cards"), "row": say("The whole row")},
            say("From the next game on."),
        ),
        "deck": Choice(say("Cards in the deck"), range(1, MOST_CARDS + 1), say("From the next game on.")),
    }


def listed_settings(flow: Flow, words: Wording) -> list[dict[str, Any]]:
    chosen = asdict(flow.preferences) | {"language": words.language, "deck": flow.preferences.deck or FULL_DECK}
    return [
        {
            "key": key,
            "title": words(choice.title),
            "about": words(choice.about),
            "value": chosen[key],
            "options": [[value, words(name)] for value, name in options.items()]
            if isinstance(options, Mapping)
            else None,
            "most": options[-1] if isinstance(options, range) else None,
        }
        for key, choice in choices(flow).items()
        for options in [choice.options]
    ]


def findings(
    flow: Flow, feed: CameraFeed | None, checks: Mapping[str, Callable[[], str]], words: Wording
) -> list[dict[str, Any]]:
    """The doctor's own sentences stay in English, as on the command line."""
    ok, text = camera.finding(flow, feed)
    found = [{"part": words(say("Camera")), "ok": ok, "text": words(text), "language": words.language}]
    for part, check in checks.items():
        try:
            ok, sentence = True, check()
        except (BadInput, DeviceFault, OSError) as fault:
            ok, sentence = False, str(fault)
        found.append({"part": words(_PARTS.get(part, verbatim(part))), "ok": ok, "text": sentence, "language": "en"})
    return found
