"""`play --log`, `--transcript`, `--screens` and `--film`.

A file that fails stops no game: the fault is raised when the run ends.
"""

import json
import logging
import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from io import BytesIO, FileIO
from pathlib import Path
from typing import Any, ParamSpec

from device.app import listeners
from device.app.companion import Companion, Listener, Moment
from device.errors import BadInput, DeviceFault
from device.files.filming import Filming
from device.files.writing import unwritable, write_whole

_P = ParamSpec("_P")
_Write = Callable[[dict[str, Any]], None]


def attach_outputs(arguments: Namespace, video: Path | None, companion: Companion, stack: ExitStack) -> None:
    writers, live = [], not video
    for path in (arguments.log, arguments.transcript, arguments.film):
        if path and video and path.exists() and path.samefile(video):
            raise BadInput(f"{path}: is the video that is being played: choose another name")
    try:
        if arguments.log:
            writers.append(_logging_moves(_json_lines(arguments.log, stack)))
        if arguments.transcript:
            writers.append(listeners.transcript(_json_lines(arguments.transcript, stack)))
        if arguments.screens:
            arguments.screens.mkdir(parents=True, exist_ok=True)
            writers.append(_saving_screens(arguments.screens))
        if arguments.film:
            filming = stack.enter_context(closing(Filming(arguments.film)))
            companion.frame_listeners.append(_until_it_fails(lambda frame, _: filming.add(frame), stack, live))
    except OSError as error:
        raise unwritable(error.filename, error) from None
    companion.listeners += [_until_it_fails(writer, stack, live) for writer in writers]


def _until_it_fails(writer: Callable[_P, None], stack: ExitStack, live: bool) -> Callable[_P, None]:
    fault: Exception | None = None

    def listener(*told: _P.args, **named: _P.kwargs) -> None:
        nonlocal fault
        try:
            if not fault:
                writer(*told, **named)
        except (BadInput, DeviceFault) as error:
            fault = error
            if live:
                logging.getLogger(__name__).warning("%s. The game goes on without it", error)

    def finish(other_error: object, *_: object) -> None:
        if fault and not other_error:
            raise fault

    stack.push(finish)
    return listener


def _json_lines(path: Path, stack: ExitStack) -> _Write:
    """A disk that fills leaves only whole lines."""
    file, whole = stack.enter_context(FileIO(path, "w")), 0

    def write(told: dict[str, Any]) -> None:
        nonlocal whole
        rest = line = f"{json.dumps(told)}\n".encode()
        try:
            while rest:
                rest = rest[os.write(file.fileno(), rest) :]
        except OSError as error:
            with suppress(OSError):  # a pipe cannot be cut
                file.truncate(whole)
            raise unwritable(path, error) from None
        whole += len(line)

    return write


def _logging_moves(write: _Write) -> Listener:
    def listener(moment: Moment) -> None:
        for at, line in moment.saved:
            write({"t": round(at, 3), "move": line})

    return listener


def _saving_screens(folder: Path) -> Listener:
    # Only here, since a video without screens starts sooner without Pillow.
    from device.screens.render import render

    last = b""

    def listener(moment: Moment) -> None:
        nonlocal last
        picture = render(moment.screen, moment.language)
        if picture.tobytes() != last:
            last = picture.tobytes()
            picture.save(png := BytesIO(), "PNG")
            write_whole(folder / f"{round(moment.flow.now * 1000)}.png", png.getvalue())

    return listeners.on_new_screen(listener)
