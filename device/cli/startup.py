"""Open the settings and the saved games, build a companion, and run it on a video or live."""

import logging
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from device.app import listeners
from device.app.companion import Companion
from device.app.feed import play_film
from device.cli.outputs import attach_outputs
from device.dialogue.commands import notice_command
from device.dialogue.inputs import Command
from device.dialogue.screen import say
from device.dialogue.state import Flow
from device.errors import BadInput, DeviceFault
from device.files.paths import data_folder, last_good_settings, load_settings, settings_file
from device.files.press_list import read_presses
from device.files.settings import Settings
from device.logbook.keeper import Keeper
from device.saves.database import Newer
from device.saves.store import Store
from device.web.connecting import Connections
from vision.sources.files import BadPicture, film

log = logging.getLogger(__name__)


def run(
    arguments: Namespace,
    opening: Command,
    resumes: bool,
    done: Callable[[Flow], bool] = lambda _: False,
    after_video: Command | None = None,
) -> Flow:
    """Begin with `opening`, and go on until a video ends, a signal comes or a live flow is `done`."""
    video = video_named(arguments.camera)
    if arguments.presses and not video:
        raise BadInput("--presses needs a video file as --camera")
    if arguments.web and video:
        raise BadInput("--web needs a live camera or none: a video is over too soon to follow")
    presses = read_presses(arguments.presses) if arguments.presses else []
    with ExitStack() as stack, _blaming(video):
        frames = film(video) if video else None  # opened first: a bad video must not start a new game
        folder = data_folder(arguments.data) if arguments.data or not video else None
        store, settings, mistake = _saves_and_settings(arguments, folder, stack)
        settings = replace(settings, camera_device=arguments.camera or settings.camera_device)
        companion = Companion(store, settings.camera_device != "none", arguments.language, arguments.view, settings)
        if resumes:
            companion.resume(0)
        if folder or not video:
            Keeper(companion)
        attach_outputs(arguments, video, companion, stack)

        def begin() -> None:
            companion.handle(opening, 0)
            if mistake:
                companion.handle(_complaint(settings_file(arguments.config)), 0)

        stack.callback(lambda: store.behind and store.flush())  # also after an error
        if frames:
            _show_film(arguments, companion, settings, stack)
            games = store.last_game
            begin()
            try:
                play_film(companion, frames, presses)
            except BadPicture:
                if store.last_game > games:  # a video that is refused starts no game
                    store.withdraw()
                raise
            if after_video:
                companion.handle(after_video, companion.flow.now)
        else:
            from device.app.wiring import run_live

            run_live(arguments, companion, settings, begin, done, mistake, Connections)
        if store.behind and not store.flush():
            raise DeviceFault(f"moves could not be saved in {folder}: {store.trouble}")
    return companion.flow


def video_named(camera: str | None) -> Path | None:
    """The file that stands in for a camera, if one does."""
    if camera is None or camera in ("", "auto", "pi", "none") or camera.isdecimal():
        return None
    path = Path(camera)
    device = path.resolve().name.startswith("video") and path.is_char_device()
    return None if device or camera.startswith(("/dev/video", "/dev/v4l/")) else path


def _saves_and_settings(
    arguments: Namespace, folder: Path | None, stack: ExitStack
) -> tuple[Store, Settings, BadInput | None]:
    """A service has nobody to read an error, so it says so on the screen and carries on."""
    path, text, mistake = settings_file(arguments.config), None, None
    try:
        settings, text = load_settings(path, may_be_empty=not arguments.service)  # a power cut can empty a file
    except BadInput as error:
        if not arguments.service:
            raise
        log.warning("%s", error)
        mistake = error
    try:
        store = stack.enter_context(closing(Store(folder, unattended=arguments.service)))
    except Newer as error:
        if not arguments.service:
            raise
        log.warning("%s", error)
        store = Store(None, trouble=str(error))
    if text is None:
        settings = last_good_settings(store.memos)
    elif arguments.service and text != store.memos.get("settings"):
        store.remember(settings=text)
    return store, settings, mistake


def _complaint(path: Path | None) -> Command:
    name = path.name if path and len(path.name) <= 20 and path.name.isascii() else "*.toml"
    return notice_command("", say("{file} has a mistake", file=name), seconds=8)


def _show_film(arguments: Namespace, companion: Companion, settings: Settings, stack: ExitStack) -> None:
    if arguments.display not in (None, "none"):
        from device.app.wiring import open_display

        display = open_display(arguments.display or "", settings, sys.stderr if arguments.json else sys.stdout, stack)
        companion.listeners.append(listeners.on_new_screen(listeners.showing(display.show)))


@contextmanager
def _blaming(video: Path | None) -> Iterator[None]:
    try:
        yield
    except BadPicture as error:
        raise BadInput(f"{video}: {error}") from None
