"""Check the table: read a phone's photo off the loop, and keep only how it differs from the game."""

import secrets
from io import BytesIO
from threading import Lock
from typing import Any

from device.dialogue.commands import Denied, photo_command
from device.dialogue.inputs import Command
from device.dialogue.screen import say
from device.dialogue.state import Flow
from device.table.account.line import Line
from device.table.photo import as_in_photo
from device.web.differences import differences
from device.web.words import Translator
from vision.snapshot import Snapshot
from vision.sources.files import BadPicture
from vision.sources.photos import PHONE, TooManyPixels, load_photo
from vision.table_photo import snapshot

_KEPT = 4  # comparisons, since several phones may be looking at one each


class TableCheck:
    def __init__(self) -> None:
        self._reading = Lock()  # one at a time, for a Pi's memory
        self._compared: dict[str, tuple[Line, Snapshot]] = {}  # the game as it was, and what the photo showed

    def compare(self, photo: bytes, flow: Flow) -> dict[str, Any]:
        """`flow` is the one at the photo's arrival. May raise `Denied`."""
        if not flow.started:
            raise Denied(say("No games yet"))
        seen = self._read(photo)
        unchecked = [seat for seat in flow.game.seats if seat not in seen.places]
        if len(unchecked) == len(flow.game.seats):
            raise Denied(say("No seat card of this game shows. Lay each player's below their row, and try again."))
        missing = [say("Not in the photo: {name}", name=flow.seat(seat)) for seat in unchecked]
        name = secrets.token_hex(8)
        self._compared = dict([*self._compared.items(), (name, (flow.timeline.line, seen))][-_KEPT:])
        return {
            "photo": name,
            "differences": differences(flow.game, as_in_photo(flow.timeline.line, seen)[-1].game),
            "unchecked": list(map(Translator.of(flow), missing)),
        }

    def command_to_take_over(self, name: object, flow: Flow) -> Command:
        """May raise `Denied`."""
        was, photo = self._compared.get(str(name), ((), None))
        if not photo or was != flow.timeline.line:  # or the moves made since would be lost
            raise Denied(say("The game has gone on since this photo. Take another."))
        return photo_command(photo)

    def _read(self, photo: bytes) -> Snapshot:
        try:
            with self._reading:
                seen = snapshot(load_photo(BytesIO(photo), PHONE))
        except TooManyPixels as error:
            raise Denied(say("Such a photo may have {n} megapixels at most.", n=error.megapixels)) from None
        except BadPicture:
            raise Denied(say("That file is damaged, or is no photo (JPEG, PNG, HEIC or WebP).")) from None
        if not seen.places and not seen.centre:
            raise Denied(say("No sticker shows in that photo. Take it from above, with all the rows in it."))
        return seen
