"""`play --log`, `--transcript`, `--screens` and `--film`.

A file that fails stops no game: the fault is raised when the run ends.
"""

import json
import logging
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from io import BytesIO, FileIO
from pathlib import Path
from typing import Any

from device.app import listeners
from device.app.companion import Companion, Listener, Moment
from device.errors import BadInput, DeviceFault
from device.files.filming import Filming
from device.files.writing import unwritable, write_whole

_Write = Callable[[dict[str, Any]], None]


def attach_outputs(arguments: Namespace, video: Path | None, companion: Companion, stack: ExitStack) -> None:
    for path in (arguments.log, arguments.transcript, arguments.film):
        if path and video and path.exists() and path.samefile(video):
            raise BadInput(f"{path}: is the video that is being played: choose another name")

    def attach(to: list[Any], listener: Callable[..., None]) -> None:
        to.append(stack.enter_context(_until_it_fails(listener, live=not video)))

    try:
        if arguments.log:
            attach(companion.listeners, _logging_moves(_json_lines(arguments.log, stack)))
        if arguments.transcript:
            attach(companion.listeners, listeners.transcript(_json_lines(arguments.transcript, stack)))
        if arguments.screens:
            arguments.screens.mkdir(parents=True, exist_ok=True)
            attach(companion.listeners, _saving_screens(arguments.screens))
        if arguments.film:
            filming = stack.enter_context(closing(Filming(arguments.film)))
            attach(companion.frame_listeners, lambda frame, _: filming.add(frame))
    except OSError as error:
        raise unwritable(error.filename, error) from None


@contextmanager
def _until_it_fails(listener: Callable[..., None], live: bool) -> Iterator[Callable[..., None]]:
    faults: list[Exception] = []

    def listen(*told: object) -> None:
        try:
            if not faults:
                listener(*told)
        except (BadInput, DeviceFault) as error:
            faults.append(error)
            if live:
                logging.getLogger(__name__).warning("%s. The game goes on without it", error)

    yield listen
    if faults:
        raise faults[0]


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
