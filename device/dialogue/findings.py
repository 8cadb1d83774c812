"""What can be wrong with the companion, in the words that the screen, the page and `doctor` all use."""

from dataclasses import dataclass

from device.dialogue.inputs import Fault, Surroundings
from device.dialogue.screen import Text, say
from vision.mat import Sight


@dataclass(frozen=True)
class Finding:
    icon: str
    title: Text  # short enough for the device's screen
    advice: Text | None = None  # what to do about it; None if all is well

    @property
    def sentence(self) -> Text:
        return say("{title}. {advice}", title=self.title, advice=self.advice) if self.advice else self.title


_LIGHT = say("Take the film off the lens, and add a lamp.")
_SHADE = say("Draw the curtain, or move the lamp or the cards.")
FAULTS: dict[Fault, Finding] = {
    "camera": Finding(
        "camera",
        say("No camera: check its cable"),
        say("Plug in a USB camera, or check both ends of the ribbon. Until then, enter the cards by hand."),
    ),
    "blind": Finding("camera", say("The camera sees nothing: uncover it"), _LIGHT),
    "bright": Finding("camera", say("Too bright: shade the cards"), _SHADE),
    "disk": Finding("disk", say("Moves are not being saved"), say("Free some space, or replace the SD card.")),
    "button": Finding(
        "button", say("A button is stuck"), say("Free it, or use two legs that are not joined inside it.")
    ),
}
_TROUBLES = {
    "dark": Finding("camera", say("Too dark"), _LIGHT),
    "bright": Finding("camera", say("Too bright"), _SHADE),
    "blurred": Finding(
        "camera", say("Out of focus"), say("Lay a card in the middle, set camera.focus, or turn the lens.")
    ),
    "far": Finding("camera", say("Too far"), say("The stickers look too small: lower the camera.")),
}
GOOD_SIGHT = Finding("camera", say("Good!"))


def of_sight(sight: Sight) -> Finding:
    if sight.trouble:
        return _TROUBLES[sight.trouble]
    return GOOD_SIGHT if sight.stickers else Finding("camera", say("Lay out some cards"))


def of_camera(world: Surroundings) -> Finding | None:
    """Why there is no picture to judge, if there is none."""
    if not world.camera:
        return Finding("camera", say("The camera is switched off"))
    return FAULTS["camera"] if "camera" in world.faults else FAULTS["blind"] if "blind" in world.faults else None
