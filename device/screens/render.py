"""Lay a screen out on 128×64 pixels."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from device.dialogue.screen import Keys, Link, Screen, Seat, Strip, Text, say
from device.screens.art import HEIGHT, WIDTH, drawn_art
from device.screens.language import Naming, translate
from device.screens.symbols import ICON, above, beside, drawn
from device.screens.type import HUGE, LARGE, SMALL, DoesNotFit, block, drawable, lettering

Words = Callable[[Text], str]

# A name that does not fit gives way to its first word, then to the seat's animal. None is ever cut off.
_NAMINGS: tuple[Naming, ...] = (drawable, lambda name: drawable(name).replace("-", " ").partition(" ")[0], lambda _: "")


@lru_cache(maxsize=32)
def render(screen: Screen, language: str) -> Image.Image:
    """Raises `DoesNotFit` for a translation that is too long; the tests try them all."""
    for naming in _NAMINGS[:-1]:
        with suppress(DoesNotFit):
            return _laid_out(screen, screen.language or language, naming)
    return _laid_out(screen, screen.language or language, _NAMINGS[-1])


def _laid_out(screen: Screen, language: str, naming: Naming) -> Image.Image:
    def words(text: Text) -> str:
        return translate(text, language, naming)

    canvas = Image.new("1", (WIDTH, HEIGHT))
    if isinstance(screen.art, Link):
        keys = _key_labels(screen.keys or Keys(), words, 3)
        _centre(canvas, beside([drawn_art(screen.art), above(keys, 6)], 4), 0, HEIGHT)
        return canvas
    bottom = HEIGHT
    if screen.keys:
        bar = _keys(screen.keys, words)
        bottom -= bar.height
        canvas.paste(bar, (0, bottom))
    if screen.note:
        bottom -= SMALL
        _centre(canvas, block(words(screen.note), WIDTH, SMALL, (SMALL,)), bottom, bottom + SMALL)
    if screen.art:
        headed = bool(screen.title)
        if headed:
            canvas.paste(_head(screen, words), (0, 0))
        art = drawn_art(screen.art)
        if isinstance(screen.art, Strip) and art.width * 2 <= WIDTH and art.height * 2 <= bottom - ICON * headed:
            art = _doubled(art)
        _centre(canvas, art, ICON * headed, bottom)
    elif screen.title:
        _poster(canvas, screen, words(screen.title), bottom)
    return ImageChops.logical_xor(canvas, Image.new("1", canvas.size, 1)) if screen.flash else canvas


def _doubled(picture: Image.Image) -> Image.Image:
    return picture.resize((picture.width * 2, picture.height * 2))


def _centre(canvas: Image.Image, part: Image.Image, top: int, bottom: int, left: int = 0) -> None:
    if part.width > WIDTH - left or part.height > bottom - top:
        raise DoesNotFit(f"a picture of {part.size}")
    canvas.paste(part, ((WIDTH + left - part.width) // 2, (top + bottom - part.height) // 2))


def _head(screen: Screen, words: Words) -> Image.Image:
    assert screen.title
    head = Image.new("1", (WIDTH, ICON))
    badges = beside([drawn(badge) for badge in screen.badges], 1)
    head.paste(badges, (WIDTH - badges.width, 0))
    left = ICON + 3 if screen.picture else 0
    try:
        title = block(words(screen.title), WIDTH - left - badges.width, ICON, (LARGE, SMALL))
    except DoesNotFit:
        if not isinstance(name := dict(screen.title.values).get("name"), Seat):
            raise
        # A child would rather see their own name alone than a sentence about their animal.
        title = block(words(say("{name}", name=name)), WIDTH - left - badges.width, ICON, (LARGE, SMALL))
    if screen.picture:
        head.paste(drawn(screen.picture, small=True), (0, 0))
    head.paste(title, (left or (WIDTH - title.width) // 2, (ICON - title.height + 1) // 2))
    return head


def _poster(canvas: Image.Image, screen: Screen, title: str, bottom: int) -> None:
    """The picture at twice its size, with the words beside it."""
    left = 0
    if screen.picture:
        picture = _doubled(drawn(screen.picture))
        canvas.paste(picture, (0, (bottom - picture.height) // 2))
        left = picture.width + 2
    _centre(canvas, block(title, WIDTH - left, bottom, (HUGE, LARGE, SMALL)), 0, bottom, left)


def _keys(keys: Keys, words: Words) -> Image.Image:
    """Back on the left, ok on the right. If space is short, the lesser keys keep only their signs."""
    for worded in (3, 2, 1):
        labels = _key_labels(keys, words, worded)
        spare = WIDTH - sum(label.width for label in labels)
        if spare >= 5 * (len(labels) - 1):
            bar = Image.new("1", (WIDTH, max(label.height for label in labels)))
            row = beside(labels, spare // max(1, len(labels) - 1))
            bar.paste(row, (WIDTH - row.width if keys.ok else 0, 0))
            return bar
    raise DoesNotFit("the keys")


def _key_labels(keys: Keys, words: Words, worded: int) -> list[Image.Image]:
    labels = []
    for name, meaning, rank in (("back", keys.back, 2), ("more", keys.more, 3), ("ok", keys.ok, 1)):
        if isinstance(meaning, Seat):
            labels.append(beside([_sign(name), lettering("→", SMALL), drawn(meaning)], 2))
        elif meaning:
            labels.append(beside([_sign(name), lettering(words(meaning) if rank <= worded else "", SMALL)], 2))
    return labels


def _sign(key: str) -> Image.Image:
    """The signs to draw beside the real buttons: a cross, two arrows, a dot."""
    sign = Image.new("1", (11 if key == "more" else 7, 7))
    pen = ImageDraw.Draw(sign)
    if key == "ok":
        pen.ellipse((0, 0, 6, 6), 1)
    elif key == "more":
        pen.polygon([(0, 3), (3, 0), (3, 6)], 1)
        pen.polygon([(10, 3), (7, 0), (7, 6)], 1)
    else:
        pen.rectangle((0, 0, 6, 6), outline=1)
        pen.line((0, 0, 6, 6), 1)
        pen.line((0, 6, 6, 0), 1)
    return sign
