"""Feed a companion with what a camera or a film shows."""

import math
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice

from device.app.companion import Companion, Moment
from device.app.loop import Loop, Task
from device.dialogue.effects import Errand
from device.dialogue.inputs import Button, Command, Press
from device.dialogue.state import Mode
from device.files.settings import Settings
from device.hardware.camera import LiveCamera
from device.table.views import View
from vision import aiming
from vision.geometry import Picture
from vision.mat import Sight
from vision.reading.decoders import libzbar
from vision.sources.blindness import Blindness
from vision.sources.cameras import Cameras
from vision.sources.frame import Frame
from vision.sources.live import CameraFault, Setup
from vision.tag import is_ours
from vision.tracking.mat_reader import MatReader
from vision.tracking.table_reader import TableReader

_SIGHT_EVERY = 0.3  # seconds, while the camera is aimed
_FOCUS_CHECK_EVERY = 2.0  # seconds, otherwise, while a live camera cannot read most of the stickers in view
_BLURRED_FOR = 4.0  # seconds before focusing again, counted from when the camera has had its time to focus
_GLARING_FOR = 4.0  # seconds for which a sticker lies unread in glare, before the family is told
_REFOCUS_AFTER = {True: 10.0, False: 60.0}  # seconds between restarts, by whether it is being aimed
_LIST_EVERY = 2.0  # seconds between looks at what is plugged in
_CHECKED_FRAMES = (0, 451, 15)  # start, stop, step: long enough for two cameras to focus


class CameraFeed:
    """Looks at frames, on any thread, and leaves what it saw for the loop to tell the companion."""

    def __init__(self, companion: Companion, post: Callable[[Task], None], live: bool = True) -> None:
        bounds = companion.store.memos.get("bounds")
        self._companion, self._post, self._live = companion, post, live
        self._bounds = bounds and tuple(map(tuple, bounds))
        self._view = companion.flow.preferences.view
        self.reader = self._new_reader()
        self.saw_codes_at = -math.inf
        self._blurred_at = self._no_glare_at = -math.inf
        self._blindness, self._blind, self._glaring = Blindness(live), False, False
        self._sight_at = self._sharp_at = -math.inf
        self._last: object = None
        companion.listeners.append(self._listen)

    @property
    def aiming(self) -> bool:
        return self._companion.flow.mode in (Mode.AIM, Mode.DECK)

    def needs_focusing(self, focused_at: float) -> bool:
        """`focused_at` is the frame's time by which the camera had focused last."""
        return self._blurred_at - max(self._sharp_at, focused_at) >= _BLURRED_FOR

    def look(self, frame: Frame) -> None:
        companion, reader = self._companion, self.reader
        try:
            seen = reader.look(frame)
        except Exception:
            self.reader = self._new_reader()  # in case what it remembers is the cause
            raise
        latest = reader.latest if seen else None
        for listener in companion.frame_listeners:
            listener(frame, latest[0] if latest else None)
        if self._blind != (blind := self._blindness.after(frame, latest[0] if latest else None)):
            self._blind = blind
            self._post(partial(companion.set_fault, "blind", blind))
        if not seen or not latest:
            return
        if any(is_ours(code.text) for code in latest[1].codes):
            self.saw_codes_at = frame.time
        self._watch_for_glare(reader, frame.time)
        if self._judge_sight(reader, frame.time) or seen != self._last:
            self._last = seen
            self._post(partial(companion.handle, seen))

    def _new_reader(self) -> MatReader | TableReader:
        return TableReader() if self._view == "table" else MatReader(self._bounds)

    def _watch_for_glare(self, reader: MatReader | TableReader, now: float) -> None:
        assert reader.latest
        if self._no_glare_at == -math.inf or not aiming.in_glare(reader.latest[0], reader.unread):
            self._no_glare_at = now
        if self._glaring != (glaring := now - self._no_glare_at >= _GLARING_FOR):
            self._glaring = glaring
            self._post(partial(self._companion.set_fault, "bright", glaring))

    def _judge_sight(self, reader: MatReader | TableReader, now: float) -> bool:
        """Whether the companion was told of it."""
        assert reader.latest
        (picture, readout), told = reader.latest, self.aiming
        doubtful = len(readout.unread) > len(readout.codes) or (self._view == "table" and not readout.codes)
        if not (told or (self._live and doubtful)):
            self._sharp_at = now
            return False
        if now - self._sight_at < (_SIGHT_EVERY if told else _FOCUS_CHECK_EVERY):
            return False
        sight = aiming.sight(picture, readout, reader.bounds is not None)
        self._sight_at = now
        if sight.trouble == "blurred":
            self._blurred_at = now
        else:
            self._sharp_at = now
        if told:
            self._post(partial(self._companion.set_surroundings, sight=sight))
        return told

    def _listen(self, moment: Moment) -> None:
        if not moment.flow.surroundings.sees:  # the flow has forgotten the mat
            self._last = None
        if Errand.FORGET_BOUNDS in moment.effects:
            self.reader.bounds = None
        if isinstance(self.reader, MatReader) and self.reader.bounds != self._bounds:
            self._bounds = self.reader.bounds
            self._companion.store.remember(bounds=self._bounds)
        if moment.flow.preferences.view != self._view:
            self._view, self._last = moment.flow.preferences.view, None
            self.reader = self._new_reader()


def attach_camera(loop: Loop, settings: Settings, stack: ExitStack, given: str | None = None) -> CameraFeed:
    """`given` is the camera named for this run, which holds until another is chosen on the device."""
    libzbar()  # so that its absence is mentioned at the start
    companion, feed = loop.companion, CameraFeed(loop.companion, loop.post_and_wait)
    cameras = Cameras(lambda: feed.saw_codes_at)
    chosen, view, restarted_at = companion.flow.preferences.camera, companion.flow.preferences.view, -math.inf

    def frames() -> Generator[Frame, None, None]:
        return cameras.frames(given or settings.camera_device, _setup(settings, view), None if given else chosen)

    def tend(now: float) -> None:
        nonlocal chosen, view, given, restarted_at
        wanted = companion.flow.preferences
        refocus = feed.needs_focusing(cameras.focused_at) and now - restarted_at >= _REFOCUS_AFTER[feed.aiming]
        if (wanted.camera, wanted.view) != (chosen, view) or (refocus and settings.camera_focus is None):
            given = given if wanted.camera == chosen else None
            chosen, view, restarted_at = wanted.camera, wanted.view, now
            camera.restart()
        companion.set_fault("camera", camera.broken, now)

    camera = stack.enter_context(closing(LiveCamera(frames, feed.look)))
    loop.chores.append(tend)
    loop.every(_LIST_EVERY, lambda now: companion.set_surroundings(now, cameras=cameras.names()))
    return feed


def check_camera(settings: Settings, chosen: str | None = None) -> tuple[Picture, Sight]:
    """A picture, once the camera has had time to focus, and how good it is. Raises `CameraFault`.

    `chosen` is the camera that was chosen on the device.
    """
    saw_codes_at, checked = -math.inf, None
    cameras = Cameras(lambda: saw_codes_at)
    with closing(cameras.frames(settings.camera_device, _setup(settings, settings.view), chosen)) as frames:
        for frame in islice(frames, *_CHECKED_FRAMES):
            if (picture := frame.grey()) is not None:
                checked = picture, (sight := aiming.check(picture))
                saw_codes_at = frame.time if sight.stickers else saw_codes_at
                only_one = settings.camera_device != "auto" or chosen in cameras.names() or len(cameras.names()) < 2
                if (sight.stickers or only_one) and (sight.trouble != "blurred" or frame.time > cameras.focused_at):
                    break
    if not checked:
        raise CameraFault("its pictures are garbled: try another cable or USB socket")
    return checked


def _setup(settings: Settings, view: View | None) -> Setup:
    return Setup(view == "table", settings.camera_height_cm, settings.camera_focus, settings.camera_mains_hz)


def play_film(companion: Companion, frames: Iterable[Frame], presses: Iterable[tuple[float, Button]] = ()) -> None:
    tasks: list[Task] = []
    feed, waiting = CameraFeed(companion, tasks.append, live=False), list(presses)[::-1]
    for frame in frames:
        while waiting and waiting[-1][0] <= frame.time:
            at, button = waiting.pop()
            companion.handle(Press(button), at)
        feed.look(frame)
        for task in tasks or [partial(companion.handle, None)]:
            task(frame.time)
        tasks.clear()
    if (table := companion.flow.table).with_all_written() is not table:  # the film stops in the middle of a turn
        companion.handle(Command("wake"), companion.flow.now)
