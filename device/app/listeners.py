"""Listeners that pass a companion's moments on to screens, speakers and files."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from device.app.companion import Listener, Moment
from device.dialogue.effects import Spoken
from device.dialogue.screen import ASLEEP, Screen, Tune
from device.hardware.speech import Speech
from device.screens.language import translate

if TYPE_CHECKING:
    from PIL import Image

_LASTING = ("theft", "pea", "series", "repair", "winner")  # spoken even if the screen has moved on

Display = Callable[["Image.Image | None", bool], None]  # a picture, or None for a blank screen; and whether dim


def picture_of(screen: Screen, language: str) -> "Image.Image | None":
    from device.screens.render import render  # slow to import, and a film may show nothing

    return None if screen == ASLEEP else render(screen, language)


def on_new_screen(tell: Listener) -> Listener:
    last: tuple[Screen, str] | None = None

    def listener(moment: Moment) -> None:
        nonlocal last
        if last != (moment.screen, moment.language):
            last = (moment.screen, moment.language)
            tell(moment)

    return listener


def showing(display: Display) -> Listener:
    return lambda moment: display(picture_of(moment.screen, moment.language), moment.screen.dim)


def sounding(play: Callable[[tuple[Tune, int]], None]) -> Listener:
    def listener(moment: Moment) -> None:
        if moment.tunes and (volume := moment.flow.preferences.volume):
            play((moment.tunes[-1], volume))

    return listener


def speaking(speech: Speech) -> Listener:
    def listener(moment: Moment) -> None:
        screen, language, now = moment.screen, moment.language, moment.flow.now
        volume = moment.flow.preferences.volume
        if Tune.UNDO in moment.tunes and screen.kind != "repair":
            speech.hush()
        if any(isinstance(effect, Spoken) for effect in moment.effects):  # it may be the same sentence again
            speech.follow("", language, volume, now)
        sentence = translate(screen.speech, language) if screen.speech else ""
        speech.follow(sentence, language, volume, now, lasts=screen.kind in _LASTING)

    return listener


def transcript(write: Callable[[dict[str, Any]], None]) -> Listener:
    """Everything that is spoken, or would be with a speaker."""

    def listener(moment: Moment) -> None:
        for said in moment.effects:
            if isinstance(said, Spoken):
                text = translate(said.text, moment.language)
                write({"t": round(moment.flow.now, 3), "kind": said.kind, "seat": said.seat, "text": text})

    return listener
