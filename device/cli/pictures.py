"""Commands that read or make pictures."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from device.errors import BadInput
from device.files.deck_list import read_deck_list
from device.files.writing import write_whole
from device.printing import Order, named_stickers, pdf_of
from rules.cards import DECK_WITH_SPARES, LAST_COPY, PRINTED_DECK, Card, Face, numbered
from vision.tag import is_sticker


def scan(arguments: Namespace) -> int:
    """A bad picture is named, and does not keep the others from being read."""
    from vision.reading.photo import read_photo
    from vision.sources.files import BadPicture
    from vision.sources.photos import load_photo
    from vision.table_photo import by_seat

    if arguments.seats and arguments.any:
        raise BadInput("--seats sorts stickers, so it does not go with --any")
    found: dict[str, list[str] | dict[str, list[str]]] = {}
    status = 0
    for name in arguments.images:
        try:
            codes = read_photo(load_photo(Path(name)))
        except BadPicture as error:
            print(f"guisantes: {name}: {error}", file=sys.stderr)
            status = 2
            continue
        if not arguments.seats:
            found[name] = [code.text for code in codes if arguments.any or is_sticker(code.text)]
            continue
        found[name] = {str(seat or "centre"): [code.text for code in there] for seat, there in by_seat(codes).items()}
        if len(found[name]) == 1:
            print(f"guisantes: {name}: no seat card shows, so every card counts as the centre's", file=sys.stderr)
    if arguments.json and found:
        print(json.dumps(found))
    for name, texts in () if arguments.json else found.items():
        print(f"{name}:", *_listed(texts), sep="\n  ")
    return status


def _listed(texts: list[str] | dict[str, list[str]]) -> list[str]:
    if isinstance(texts, dict):
        return [f"{'seat ' * place.isdecimal()}{place}: {' '.join(_listed(there))}" for place, there in texts.items()]
    # A stranger's code could hold escape sequences for the terminal.
    return [text if text.isprintable() else repr(text) for text in texts] or ["nothing"]


def stickers(arguments: Namespace) -> None:
    if arguments.only:
        chosen = named_stickers(" ".join(arguments.only), "--only")
    else:
        chosen = _numbered(read_deck_list(arguments.deck) if arguments.deck else DECK_WITH_SPARES, arguments.first_copy)
    _write_sheet("stickers", arguments, cards=chosen, labels=arguments.labels, small=arguments.small)


def cards(arguments: Namespace) -> None:
    _write_sheet("deck", arguments, cards=_numbered(PRINTED_DECK, arguments.first_copy), backs=arguments.backs)


def mat(arguments: Namespace) -> None:
    _write_sheet("mat", arguments)


def seats(arguments: Namespace) -> None:
    _write_sheet("seats", arguments)


def gallery(arguments: Namespace) -> None:
    from device.screens.gallery import draw

    print(*draw(arguments.folder), sep="\n")


def _numbered(counts: dict[Face, int], first: int) -> tuple[Card, ...]:
    if first + max(counts.values()) - 1 > LAST_COPY:
        raise BadInput(f"--first-copy {first}: copy numbers end at {LAST_COPY}, and {max(counts.values())} are needed")
    return tuple(numbered(counts, first))


def _write_sheet(sheet: str, arguments: Namespace, **details: Any) -> None:
    path: Path = arguments.pdf
    if path.is_dir() or not path.parent.is_dir():
        raise BadInput(f"{path}: {'is a folder' if path.is_dir() else 'its folder does not exist'}")
    if path.is_file() and path.stat().st_size and path.suffix.lower() != ".pdf":
        raise BadInput(f"{path}: exists and is not named .pdf, so it was not overwritten")
    write_whole(path, pdf_of(Order(sheet, arguments.language or "en", arguments.paper, **details)))
    print(path)
