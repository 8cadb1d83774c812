"""The owner of the flow and the saves: every input goes through here, and is saved before it is told."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from device.dialogue.actions import resume
from device.dialogue.commands import notice_command
from device.dialogue.effects import Began, Effect, Errand, Reopen
from device.dialogue.foreground import screen
from device.dialogue.inputs import Fault, Surroundings
from device.dialogue.screen import Screen, Tune, say
from device.dialogue.state import Flow, Input
from device.dialogue.step import step
from device.files.settings import Settings
from device.preferences import Preferences
from device.saves.store import Store
from device.table.views import View

if TYPE_CHECKING:  # these load OpenCV
    from vision.geometry import Picture
    from vision.sources.frame import Frame

_NO_FILE = Settings()
_RETRY_SAVING = 2.0  # seconds


@dataclass(frozen=True)
class Moment:
    """What listeners are told after each input."""

    flow: Flow
    effects: tuple[Effect, ...] = ()
    saved: tuple[tuple[float, str], ...] = ()  # lines of the record that have just become safe, with their times
    inputs: tuple[Input, ...] = (None,)  # that led here

    @cached_property
    def screen(self) -> Screen:
        return screen(self.flow)

    @property
    def language(self) -> str:
        return self.flow.preferences.language or "en"

    @property
    def tunes(self) -> list[Tune]:
        return [effect for effect in self.effects if isinstance(effect, Tune)]


Listener = Callable[[Moment], None]
FrameListener = Callable[["Frame", "Picture | None"], None]  # on the camera's thread; the picture, if it was read


class Companion:
    def __init__(
        self,
        store: Store,
        camera: bool,
        language: str | None = None,
        view: View | None = None,
        file: Settings = _NO_FILE,
    ) -> None:
        """`language` and `view` hold for this run. The settings file's hold only until one is chosen on the device."""
        self.store = store
        self.listeners: list[Listener] = []
        self.frame_listeners: list[FrameListener] = []
        preferences = Preferences(**{f.name: store.memos[f.name] for f in fields(Preferences) if f.name in store.memos})
        preferences = replace(preferences, language=language or preferences.language or file.language)
        preferences = replace(preferences, view=view or preferences.view or file.view)
        self.moment = Moment(Flow(preferences=preferences, surroundings=Surroundings(camera=camera)))
        self._unsaved: list[tuple[float, str]] = []
        self._retry_at = 0.0

    @property
    def flow(self) -> Flow:
        return self.moment.flow

    def resume(self, now: float) -> bool:
        """Take up the game that was played last, if there is one."""
        if saved := self.store.take_up():
            self.moment = Moment(resume(replace(self.flow, now=now), saved))
        return bool(saved)

    def set_surroundings(self, now: float, **changes: Any) -> None:
        if (surroundings := replace(self.flow.surroundings, **changes)) != self.flow.surroundings:
            self.handle(surroundings, now)

    def set_fault(self, fault: Fault, present: bool, now: float) -> None:
        if present != (fault in self.flow.surroundings.faults):
            self.set_surroundings(now, faults=self.flow.surroundings.faults ^ {fault})

    def handle(self, happening: Input, now: float) -> None:
        before = self.flow
        flow, effects = step(before, happening, now)
        for effect in effects:
            if effect is Errand.HISTORY:
                flow = replace(flow, surroundings=replace(flow.surroundings, history=self.store.history()))
            elif isinstance(effect, Reopen) and (saved := self.store.take_up(effect.number)):
                before = flow = resume(flow, saved)
                self.store.save(saved)  # which makes it the game played last
        self._save(before, flow, Began() in effects)
        for told in (of_the_disk := self._flush(flow)):
            flow, more = step(flow, told, now)
            effects += more
        saved_lines = () if self.store.behind else tuple(self._unsaved)
        del self._unsaved[: len(saved_lines)]
        self.moment = Moment(flow, effects, saved_lines, (happening, *of_the_disk))
        for listener in self.listeners:
            listener(self.moment)

    def _save(self, before: Flow, flow: Flow, began: bool) -> None:
        if flow.preferences != before.preferences:
            old = asdict(before.preferences)
            self.store.remember(**{key: value for key, value in asdict(flow.preferences).items() if value != old[key]})
        if began:
            self.store.begin()
        elif flow.timeline is not before.timeline:
            self._unsaved += [(flow.now, line) for line in flow.timeline.lines_since(before.timeline)]
        if flow.started and flow.table.worth_saving(before.table):
            self.store.save(flow.table.saved)
            self._retry_at = 0

    def _flush(self, flow: Flow) -> list[Input]:
        """Write what waits. Returns what the flow must be told of it."""
        if not (self.store.behind or self.store.recovered) or flow.now < self._retry_at:
            return []
        safe, faults = self.store.flush(), flow.surroundings.faults
        self._retry_at = 0 if safe else flow.now + _RETRY_SAVING
        inputs: list[Input] = [notice_command("disk", say("Saved games were repaired"))] if self.store.recovered else []
        self.store.recovered = False
        if safe == ("disk" in faults):
            inputs.append(replace(flow.surroundings, faults=faults ^ {"disk"}))
        return inputs
