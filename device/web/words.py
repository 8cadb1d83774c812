"""How any text or seat is put for the page.

The page's own messages stand in English where they are used, as `_("Undo")` in a script or `data-say="Undo"` in the
HTML, and are translated by the same catalogues as all others.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from device.dialogue.corrections import CORRECTIONS
from device.dialogue.screen import Seat, Text, say
from device.dialogue.state import Flow
from device.dialogue.wording import COUNTS, face_name
from device.screens.language import name_of, translate
from device.screens.symbols import picture_name
from rules.cards import Face

PAGE = Path(__file__).parent / "page"
_MESSAGE = re.compile(r'(?:\b_\(|data-say=|data-label=)"([^"]+)"')
# What the menu names too, the page asks for by its key.
_BY_KEY: dict[str, Text] = {
    **{name: correction.title for name, correction in CORRECTIONS.items()},
    **{str(name): title for name, (_, title) in COUNTS.items()},
    **{str(face): face_name(face) for face in Face},
    "play_bad_luck": CORRECTIONS["badluck"].title,  # "badluck" is the card
    "winners": say("Winner"),
}


@dataclass(frozen=True)
class Translator:
    language: str

    @staticmethod
    def of(flow: Flow) -> "Translator":
        return Translator(flow.preferences.language or "en")

    def __call__(self, text: Text | None) -> str:
        return translate(text, self.language, _isolated) if text else ""

    def seat(self, seat: Seat) -> dict[str, str]:
        return {"name": name_of(seat, self.language), "picture": picture_name(seat)}

    def names_in(self, flow: Flow) -> Callable[[int], dict[str, str]]:
        return lambda number: self.seat(flow.seat(number))


def page_messages() -> set[str]:
    sources = (path.read_text(encoding="utf-8") for path in (*PAGE.parent.rglob("*.html"), *PAGE.glob("*.js")))
    return {message for source in sources for message in _MESSAGE.findall(source)} - set(_BY_KEY)


@cache
def page_words(words: Translator) -> dict[str, str]:
    """The page fills in `{name}` itself."""
    texts = {message: Text(message, (("name", "{name}"),)) for message in page_messages()} | _BY_KEY
    return {key: words(text) for key, text in texts.items()}


def _isolated(name: str) -> str:
    """A name that is written from the right would draw the numbers next to it to its other side."""
    from_the_right = any(unicodedata.bidirectional(letter) in ("R", "AL", "RLE", "RLO", "RLI") for letter in name)
    return f"\u2068{name}\u2069" if from_the_right else name
