"""`play --log` and `--screens`. A file that fails stops no game: the fault is raised when the run ends."""

import json
import logging
import os
from contextlib import ExitStack, suppress
from io import BytesIO, FileIO
from pathlib import Path

from device.app.companion import Companion, Listener, Moment
from device.app.options import Options
from device.errors import BadInput, DeviceFault
from device.files.writing import unwritable, write_whole


def attach_recording(options: Options, companion: Companion, stack: ExitStack) -> None:
    recorders = []
    try:
        if options.log:
            recorders.append(_logging_moves(options.log, stack.enter_context(FileIO(options.log, "w"))))
        if options.screens:
            options.screens.mkdir(parents=True, exist_ok=True)
            recorders.append(_saving_screens(options.screens))
    except OSError as error:
        raise unwritable(error.filename, error) from None
    companion.listeners += [_until_it_fails(recorder, stack, live=not options.video) for recorder in recorders]


def _until_it_fails(recorder: Listener, stack: ExitStack, live: bool) -> Listener:
    fault: Exception | None = None

    def listener(moment: Moment) -> None:
        nonlocal fault
        try:
            if not fault:
                recorder(moment)
        except (BadInput, DeviceFault) as error:
            fault = error
            if live:
                logging.getLogger(__name__).warning("%s. The game goes on without it", error)

    def finish(other_error: object, *_: object) -> None:
        if fault and not other_error:
            raise fault

    stack.push(finish)
    return listener


def _logging_moves(path: Path, file: FileIO) -> Listener:
    whole = 0  # bytes of complete lines

    def listener(moment: Moment) -> None:
        nonlocal whole
        lines = "".join(json.dumps({"t": round(at, 3), "move": line}) + "\n" for at, line in moment.saved).encode()
        rest = lines
        try:
            while rest:
                rest = rest[os.write(file.fileno(), rest) :]
        except OSError as error:
            with suppress(OSError):  # a pipe cannot be cut
                file.truncate(whole)
            raise unwritable(path, error) from None
        whole += len(lines)

    return listener


def _saving_screens(folder: Path) -> Listener:
    # Only here, since a video without screens starts sooner without Pillow.
    from device.app.listeners import on_new_screen
    from device.screens.render import render

    last = b""

    def listener(moment: Moment) -> None:
        nonlocal last
        picture = render(moment.screen, moment.language)
        if picture.tobytes() != last:
            last = picture.tobytes()
            picture.save(png := BytesIO(), "PNG")
            write_whole(folder / f"{round(moment.flow.now * 1000)}.png", png.getvalue())

    return on_new_screen(listener)
