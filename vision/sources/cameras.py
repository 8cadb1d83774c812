"""List the cameras, and find the one that looks at the table."""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import islice

from vision.sources import ribbon, webcam
from vision.sources.frame import Frame
from vision.sources.live import CameraFault, Setup

_WARM_UP = 8  # frames, while the exposure settles
_TRIAL = 0.5  # seconds for which one of several cameras may show a sticker, once it has had time to focus


class Cameras:
    def __init__(self, saw_codes_at: Callable[[], float]) -> None:
        """`saw_codes_at` gives the time of the latest frame in which a sticker or the mat was read."""
        self._saw_codes_at = saw_codes_at
        self.focused_at = -math.inf  # by when the camera in use will have focused, on the clock of its frames
        self._sensors: str | None = ""
        self._favourite = ""  # the last one that saw a code

    def names(self) -> tuple[str, ...]:
        """Quick enough for the loop. A ribbon camera is listed once `frames` has looked for it."""
        return (*(["pi"] if self._sensors else []), *webcam.plugged_in())

    def frames(self, camera: str, setup: Setup, rather: str | None = None) -> Generator[Frame, None, None]:
        """They end by raising `CameraFault`. `camera` is `auto`, one of the names, a device's path or its number.

        `rather` names one to take instead, unless it is gone.
        """
        self._sensors = self._sensors or ribbon.sensors()
        listed = rather in self.names() or (rather == "pi" and self._sensors is None)
        camera = rather if rather and listed else camera
        names = sorted(self.names(), key=lambda name: name != self._favourite) if camera == "auto" else [camera]
        if not names:
            raise CameraFault("no camera found: plug in a USB camera, or check both ends of the ribbon")
        while True:
            name = names.pop(0)
            try:
                yield from self._try(name, setup, alone=not names)
                names.append(name)
            except CameraFault:
                if not names or name == self._favourite:
                    self._favourite = ""
                    raise

    def _try(self, name: str, setup: Setup, alone: bool) -> Generator[Frame, None, None]:
        """Ends without a fault if another camera deserves a turn."""
        path = webcam.plugged_in().get(name, name)
        began, focusing = None, ribbon.focusing_takes(setup) if name == "pi" else webcam.FOCUSING_TAKES
        with closing(ribbon.frames(self._sensors, setup) if name == "pi" else webcam.frames(path, setup)) as stream:
            for frame in islice(stream, _WARM_UP, None):
                began = frame.time if began is None else began
                self.focused_at = began + focusing
                if self._saw_codes_at() >= began:
                    self._favourite = name
                elif not alone and name != self._favourite and frame.time > self.focused_at + _TRIAL:
                    return
                yield frame
