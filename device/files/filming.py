"""Save a camera's frames as a video that `--camera` plays back: grey Motion JPEG in an AVI file."""

import errno
import logging
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import simplejpeg

from device.errors import BadInput
from device.files.writing import unwritable
from vision.sources.frame import Frame

MOST_BYTES = 1000 * 10**6
_LEAVE_FREE = 100 * 10**6  # bytes, for the saved games
_RATE = 10  # frames a second; the reader looks no more often
_QUALITY = 90
_OVERHEAD = 32  # bytes that the file needs for each frame, beside its picture
_BUFFERED = 10**6  # bytes that FFmpeg may hold back


class Filming:
    """The file has a fixed rate, so a frame is repeated until the next one comes, and time stays true."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: is not a file")
        path.write_bytes(b"")
        self._path, self._writer = path, cv2.VideoWriter()
        self._room = min(MOST_BYTES, shutil.disk_usage(path).free - _LEAVE_FREE)
        self._began, self._count, self._size, self._full = 0.0, 0, 0, False
        self._last = np.empty(0, np.uint8)

    def add(self, frame: Frame) -> None:
        self._began = self._began if self._count else frame.time
        slot = round((frame.time - self._began) * _RATE)
        if self._full or slot < self._count or (picture := frame.grey()) is None:
            return
        if not self._count:
            self._open(picture.shape[::-1])
        packed = simplejpeg.encode_jpeg(np.ascontiguousarray(picture)[..., None], _QUALITY, "GRAY", "Gray")
        fresh = np.frombuffer(packed, np.uint8)[None]
        while self._count <= slot and not self._full:
            self._write(fresh if self._count == slot else self._last)
        self._last = fresh
        if self._path.stat().st_size < self._size - _OVERHEAD * self._count - _BUFFERED:  # OpenCV tells of no failure
            raise unwritable(self._path, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))

    def close(self) -> None:
        self._full = True
        self._writer.release()

    def _open(self, size: tuple[int, ...]) -> None:
        # OpenCV takes the format from the name, and reads some letters of a name as instructions.
        with TemporaryDirectory() as folder:
            (alias := Path(folder, "film.avi")).symlink_to(self._path.absolute())
            kind, already_packed = cv2.VideoWriter.fourcc(*"MJPG"), [cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1]
            if not self._writer.open(str(alias), cv2.CAP_FFMPEG, kind, _RATE, size, already_packed):
                raise unwritable(self._path, OSError(errno.EIO, "OpenCV cannot write a video there"))

    def _write(self, packed: np.ndarray) -> None:
        if self._size + packed.size + _OVERHEAD > self._room:
            logging.getLogger(__name__).warning("%s is full at %d MB: filming stops", self._path, self._size // 10**6)
            self.close()
        else:
            self._writer.write(packed)
            self._count, self._size = self._count + 1, self._size + packed.size + _OVERHEAD
