"""Run a command, and turn whatever goes wrong into one message and a status."""

import errno
import io
import logging
import os
import sqlite3
import sys
from collections.abc import Sequence
from importlib import import_module

from device.cli.arguments import parser
from device.errors import BadInput, DeviceFault
from device.saves.database import Newer, Unavailable


def main(argv: Sequence[str] | None = None) -> int:
    # Before OpenCV and NumPy load: no chatter of their own, and no threads that only spin.
    for name, value in (
        ("OPENCV_LOG_LEVEL", "OFF"),
        ("OPENCV_FFMPEG_LOGLEVEL", "-8"),
        ("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "4"),
        ("OPENBLAS_NUM_THREADS", "1"),
    ):
        os.environ.setdefault(name, value)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    logging.basicConfig(format="guisantes: %(message)s")
    arguments = parser().parse_args(argv)
    module, function = arguments.run.split(".")
    try:
        status = getattr(import_module(f"device.cli.{module}"), function)(arguments)
        sys.stdout.flush()
    except (BadInput, Newer) as error:
        return _fail(error, 2)
    except BrokenPipeError:
        _drop_output()
        return 1
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG) and not error.filename:  # all other writing names its file
            error.filename = "standard output"
            _drop_output()
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error, 1)
    except (DeviceFault, Unavailable, sqlite3.Error) as error:
        return _fail(error, 1)
    except KeyboardInterrupt:
        return 130
    return status or 0


def _drop_output() -> None:
    """Or Python would try again to write it, and complain, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(error: Exception | str, status: int) -> int:
    print(f"guisantes: {error}", file=sys.stderr)
    return status
