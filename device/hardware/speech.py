"""Speech through espeak-ng. Nothing here waits. A sentence is begun only while it is on the screen, unless it lasts."""

import shutil
import subprocess
from contextlib import suppress

from device.hardware.sound import speaker_environment
from device.preferences import LOUDEST

_AFTER_TUNE = 0.35  # seconds; many sound cards play one thing at a time
_LONGEST = 8.0
_MOST_WAITING = 4
_MANNER = ("-s", "165", "-b", "1", "--stdin")  # words a minute, a little slower than usual; UTF-8


class Speech:
    def __init__(self) -> None:
        self.available = bool(shutil.which("espeak-ng"))
        self._speaking: subprocess.Popen[bytes] | None = None
        self._sentence, self._began = "", 0.0
        self._waiting: list[tuple[str, float, bool]] = []  # each sentence, when it is due, and whether it lasts

    def follow(self, sentence: str, language: str, volume: int, now: float, lasts: bool = False) -> None:
        """Call often, with the sentence of the screen that is showing, or none. One that `lasts` waits its turn."""
        if sentence != self._sentence:
            self._sentence, self._waiting = sentence, [old for old in self._waiting if old[2]][-_MOST_WAITING:]
            self._waiting += [(sentence, now + _AFTER_TUNE, lasts and volume > 0)] if sentence else []
        if self._speaking and (self._speaking.poll() is not None or not volume or now > self._began + _LONGEST):
            self._stop()
        if self.available and volume and not self._speaking and self._waiting and now >= self._waiting[0][1]:
            sentence, self._began = self._waiting.pop(0)[0], now
            command = ["espeak-ng", "-v", language, "-a", str(200 * volume // LOUDEST), *_MANNER]
            with suppress(OSError):
                quiet = subprocess.DEVNULL
                self._speaking = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=speaker_environment()
                )
                assert self._speaking.stdin
                with self._speaking.stdin as text:
                    text.write(sentence.replace("[", " ").encode())  # [[ would start phonemes

    def hush(self) -> None:
        """Break off, for the sentence is no longer true."""
        self._waiting = []
        self._stop()

    def _stop(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking = None
