"""A deck list: how many cards there are of each face."""

import re
from pathlib import Path

from device.errors import BadInput
from device.files.columns import entries_in
from device.files.text import on_line, source_name
from rules.cards import LAST_COPY, Face
from rules.notation import Unreadable, parse_card, parse_number, quote

DECK_FORMAT = "1"
_TOTAL = re.compile(r"((grand |sub)?tota\w+|summ?[ae]?|somm?[ae]?|(ins)?gesamt\w*)\b")


def read_deck_list(source: str | Path) -> dict[Face, int]:
    """Lines such as `g1 12`; also as a spreadsheet saves two columns, with headings and a total."""
    counts: dict[Face, int] = {}
    for number, line in entries_in(source, _meant_as_entry):
        with on_line(source, number):
            match _words(line):
                case ["format", version]:
                    if version != DECK_FORMAT:
                        raise Unreadable(f"this version reads format {DECK_FORMAT}, not {quote(version)}")
                case words if _TOTAL.match(" ".join(words)) or words in ([], [str(sum(counts.values()))]):
                    pass
                case [name, *rest] if len(rest) < 2 and not (card := parse_card(name)).copy:
                    if card.face in counts:
                        raise Unreadable(f"`{card.face}` is listed twice")
                    counts[card.face] = parse_number(rest[0]) if rest else 0
                    if counts[card.face] > LAST_COPY:
                        raise Unreadable(f"a face can have at most {LAST_COPY} stickers, not {rest[0]}")
                case _:
                    raise Unreadable(f"{quote(line)} is not a face and a count, such as `g1 12`")
    if not any(counts.values()):
        raise BadInput(f"{source_name(source)}: lists no cards: write lines such as `g1 12`")
    return counts


def _words(line: str) -> list[str]:
    """The face first, whichever column it is in, and `12.0` as `12`."""
    line = re.sub(r"(?<=[\s,;][0-9])[.,]0+$|(?<=[\s,;][0-9]{2})[.,]0+$", "", line.lower())
    words = re.sub(r"[,;:=]|(?<=\s)[x×](?=[\s0-9])", " ", line).split()
    return words[::-1] if len(words) == 2 and words[0].isdecimal() else words


def _meant_as_entry(line: str) -> bool:
    """It starts with a face, or is a word and a count: a misspelt face must not pass for a title."""
    words = _words(line) or [""]
    return words[0] in list(Face) or (len(words) == 2 and bool(re.fullmatch("-?[0-9]{1,3}", words[1])))
