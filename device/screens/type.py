"""Lettering, in Terminus: a bitmap font whose letters are half as wide as high."""

import textwrap
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SMALL, LARGE, HUGE = 12, 16, 24  # heights in pixels


class DoesNotFit(Exception):
    pass


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = Path(__file__).parent / "fonts" / f"terminus-{'normal' if size == SMALL else 'bold'}.otb"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def lettering(text: str, size: int) -> Image.Image:
    line = Image.new("1", (len(text) * size // 2, size))
    ImageDraw.Draw(line).text((0, 0), text, 1, _font(size))
    return line


def has_glyph(letter: str) -> bool:
    # The font has no mirrored layout, and its combining marks would take a cell of their own.
    if unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter)[0] in "CM":
        return False
    return lettering(letter, LARGE).tobytes() != lettering("\uffff", LARGE).tobytes()


def drawable(name: str) -> str:
    """A name without the accents and symbols that the font lacks; empty if it lacks a letter."""
    kept = ""
    for letter in name:
        plain = next(filter(has_glyph, (letter, unicodedata.normalize("NFKD", letter)[0])), "")
        if letter.isalnum() and not plain:
            return ""
        kept += plain
    return " ".join(kept.split())


def block(text: str, width: int, height: int, sizes: tuple[int, ...]) -> Image.Image:
    """Centred lines in the largest of the sizes that fits without breaking a word."""
    for size in sizes:
        lines = textwrap.wrap(text, max(1, width // (size // 2)), break_long_words=False)
        drawn = [lettering(line, size) for line in lines]
        if len(drawn) * size <= height and all(line.width <= width for line in drawn):
            whole = Image.new("1", (max((line.width for line in drawn), default=0), len(drawn) * size))
            for n, line in enumerate(drawn):
                whole.paste(line, ((whole.width - line.width) // 2, n * size))
            return whole
    raise DoesNotFit(text)
