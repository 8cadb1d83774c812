"""Every kind of screen, found by walking the real flow through the hardest games."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from device.dialogue import foreground
from device.dialogue.inputs import Button, Press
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


def _reachable(flow: Flow, explored: set[object]) -> Iterator[Screen]:
    """Follow time, and every button from each kind of screen that is new."""
    buttons: tuple[Button, ...] = ("right", "ok", "back", "left")
    waiting = [flow]
    for _ in range(24):
        waiting.append(after(waiting[-1], None, 1))
    yield from (option.screen for option in foreground.front(flow).prompts)
    yield from (
        foreground.screen(after(after(flow, Press("back")), Press("back"))),
        foreground.screen(after(flow, Press("back"))),
    )
    game = flow.game
    cards = sum(len(stack) for player in game.players for stack in player.row)
    situation = (min(cards, 1) + (cards > 30), game.flips_due > 0, game.over, game.on_turn.thieves > 0, flow.started)
    while waiting:
        flow = waiting.pop(0)
        yield (screen := foreground.screen(flow))
        place = (situation, _kind(screen), len(flow.dialogs))
        if place not in explored and len(flow.dialogs) < 7:
            explored.add(place)
            holds = (True,) if flow.dialogs else (True, False)
            waiting += [after(flow, Press(button, held=held)) for held in holds for button in buttons]
            if flow.dialogs:  # options that look alike may hide one that does not
                yield from (option.screen for option in flow.dialogs[-1].page(flow))
        elif (
            flow.dialogs
            and (page := (situation, _kind(screen), flow.dialogs[-1].page(flow)[-1].screen)) not in explored
        ):
            explored.add(page)
            waiting.append(after(flow, Press("ok")))


def _kind(screen: Screen) -> object:
    def message(text: Text | None) -> object:
        return text and (text.message, dict(text.values).get("n") == 1 and text.plural, screen.language)

    art = screen.art
    size = len(art.symbols) > 5 if isinstance(art, Strip) else ("g" * 9 in repr(art), len(repr(art)) > 250)
    texts = (screen.title, screen.note, screen.speech)
    keys = screen.keys and (isinstance(screen.keys.ok, Text) and screen.keys.ok.message)
    return *map(message, texts), type(art), size, bool(screen.badges), keys
