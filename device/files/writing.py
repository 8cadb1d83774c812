"""Write files whole or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from device.errors import BadInput, DeviceFault

_WRONG_PATH = (FileNotFoundError, FileExistsError, IsADirectoryError, NotADirectoryError)


def write_whole(path: Path, data: bytes) -> None:
    """Whatever goes wrong, a file that was there stays as it was, and no stub is left."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> BadInput | DeviceFault:
    """A wrong path is bad input; anything else is the disk's fault."""
    kind = BadInput if isinstance(error, _WRONG_PATH) else DeviceFault
    return kind(f"{path}: cannot be written: {error.strerror}")


def _replace(path: Path, data: bytes) -> None:
    fresh = path.with_name(f".guisantes-{os.urandom(4).hex()}.part")
    try:
        with fresh.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, and a memory stick has no modes
            fresh.chmod(stat.S_IMODE(path.stat().st_mode))
        fresh.replace(path)
    finally:
        with suppress(OSError):
            fresh.unlink()
