"""How one run of the companion differs from the settings."""

from dataclasses import dataclass
from pathlib import Path

from device.table.views import View


@dataclass(frozen=True)
class Options:
    """Each is the flag of the same name."""

    camera: str | None = None
    display: str | None = None
    config: Path | None = None
    data: Path | None = None
    language: str | None = None
    view: View | None = None
    json: bool = False  # standard output is kept for the result
    web: bool = False
    service: bool = False
    presses: str | None = None
    log: Path | None = None
    transcript: Path | None = None
    film: Path | None = None
    screens: Path | None = None

    @property
    def video(self) -> Path | None:
        """The file that stands in for a camera, if one does."""
        camera = self.camera or "auto"
        if camera in ("auto", "pi", "none") or camera.isdecimal():
            return None
        path = Path(camera)
        device = path.resolve().name.startswith("video") and path.is_char_device()
        return None if device or camera.startswith(("/dev/video", "/dev/v4l/")) else path
