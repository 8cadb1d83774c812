"""Two columns, typed or saved by a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from device.files.text import on_line, read_text
from rules.notation import Unreadable, quote

# As the six languages' spreadsheets write them. They must not pass for comments.
_ERROR_CELL = re.compile(
    r"#[¡¿]?(?:N/[ABD]\b|NV\b|(?:DIV/0|DEEL/0|REF|RIF|BEZUG|VERW|VAL[A-Z]+|WERT|WAARDE|N[AOU][A-Z]+|ZAHL|GETAL)[!?])"
)


def entries_in(
    source: str | Path, meant_as_entry: Callable[[str], bool], may_be_empty: bool = False
) -> Iterator[tuple[int, str]]:
    """The numbered lines, without comments, quotes and empty cells at their ends.

    Titles and headings are left out: the lines above the first that is `meant_as_entry`, and their repeats further
    down. A file without such a line has no headings, unless it is one line that names two columns. Further
    columns, if the heading names them, are notes.
    """
    lines = list(_lines(source, may_be_empty))
    first = next((at for at, (_, line) in enumerate(lines) if meant_as_entry(_bare(line))), None)
    if first is None:
        first = int(len(lines) == 1 and bool(re.fullmatch(r"[^,;\t]+[,;\t][^,;\t]+", lines[0][1])))
    headings = [_bare(line).replace(" ", "") for _, line in lines[:first]]
    notes_after = next((sign for sign in ";\t," if headings and headings[-1].count(sign) > 1), None)
    for number, line in lines[first:]:
        if _bare(line).replace(" ", "") not in headings:
            cells = next(csv.reader([line[:1000]], delimiter=notes_after))[:2] if notes_after else [line]
            yield number, _bare(";".join(cells))


def _lines(source: str | Path, may_be_empty: bool) -> Iterator[tuple[int, str]]:
    for number, typed in enumerate(read_text(source, may_be_empty).split("\n"), 1):
        line = typed.partition("#")[0]
        if error := _ERROR_CELL.match(typed, len(line)):
            with on_line(source, number):
                raise Unreadable(f"{quote(error[0])} is a spreadsheet's error: mend that cell")
        if _bare(line):
            yield number, line.strip(" \t,;")


def _bare(line: str) -> str:
    return re.sub(r"""["'“”„‘’|]""", " ", line).strip().strip(" \t,;")
