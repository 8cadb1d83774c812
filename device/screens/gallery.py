"""Every kind of screen, found by walking the real flow through the hardest games.

No list of screens is kept, since it would go stale. `scenes` gives some hard moments, and from each of them time
passes and every menu is opened. Two screens are of one kind if their messages and sort of picture are the same.
"""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from device.dialogue import foreground
from device.dialogue.inputs import Press
from device.dialogue.screen import Screen, Strip, Text
from device.dialogue.state import Flow
from device.files.writing import write_whole
from device.preferences import LANGUAGES
from device.screens.art import HEIGHT, WIDTH
from device.screens.render import render
from device.screens.scenes import after, situations

SHORT_NAMES = "Ana, Luis, Eva"
LONG_NAMES = "Maximiliane Wilhelmina, Wolfeschlegelsteinhausenbergerdorff, Zoë, 小明, Alexandria"
_COLUMNS = 8
_SECONDS = 24  # long enough for every cue
_MOST_PROMPTS = 40  # of one page; a number can be counted up to 999


def screens(names: str) -> list[Screen]:
    found: dict[object, Screen] = {}
    explored: set[object] = set()
    for flow in situations(names):
        for screen in _reachable(flow, explored):
            found.setdefault(_kind(screen), replace(screen, flash=False))
    return list(found.values())


def draw(folder: Path) -> list[Path]:
    """One sheet for each language."""
    every = screens(SHORT_NAMES) + screens(LONG_NAMES)
    folder.mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES:
        sheet(every, language, _COLUMNS).save(png := BytesIO(), "PNG")
        write_whole(folder / f"{language}.png", png.getvalue())
    return [folder / f"{language}.png" for language in LANGUAGES]


def sheet(shown: list[Screen], language: str, columns: int) -> Image.Image:
    whole = Image.new("L", (columns * (WIDTH + 6) + 6, -(-len(shown) // columns) * (HEIGHT + 6) + 6), 110)
    for n, screen in enumerate(shown):
        whole.paste(render(screen, language), (6 + n % columns * (WIDTH + 6), 6 + n // columns * (HEIGHT + 6)))
    return whole.resize((whole.width * 2, whole.height * 2), Image.Resampling.NEAREST)


def _reachable(start: Flow, explored: set[object]) -> Iterator[Screen]:
    """Follow time and the buttons, and then ok from each kind of prompt that is new for such a game."""
    game = start.game
    cards = sum(len(stack) for player in game.players for stack in player.row)
    situation = (min(cards, 1) + (cards > 30), game.flips_due > 0, game.over, game.on_turn.thieves > 0, start.started)
    waiting = [start]
    for _ in range(_SECONDS):
        waiting.append(after(waiting[-1], None, 1))
    settled = next(flow for flow in waiting if not foreground.announcing(flow))
    waiting += [after(settled, Press(button, held=held)) for button in ("right", "back") for held in (True, False)]
    for flow in waiting:
        yield from _onwards(flow, situation, None, explored)


def _onwards(flow: Flow, situation: object, came_by: object, explored: set[object]) -> Iterator[Screen]:
    """A prompt is also new after another that it `came_by`, since two entries may open pages that look alike."""
    yield foreground.screen(flow)
    for prompt in foreground.front(flow).prompts[:_MOST_PROMPTS]:
        yield prompt.screen
        ways = {(situation, kind := _kind(prompt.screen)), (came_by, kind)}
        if prompt.ok and not ways <= explored:
            explored |= ways
            yield from _onwards(after(flow, prompt.ok), situation, kind, explored)


def _kind(screen: Screen) -> object:
    def message(text: Text | None) -> object:
        return text and (text.message, dict(text.values).get("n") == 1 and text.plural, screen.language)

    art = screen.art
    size = len(art.symbols) > 5 if isinstance(art, Strip) else ("g" * 9 in repr(art), len(repr(art)) > 250)
    texts = (screen.title, screen.note, screen.speech)
    keys = screen.keys and (isinstance(screen.keys.ok, Text) and screen.keys.ok.message)
    return *map(message, texts), type(art), size, bool(screen.badges), keys
