"""A list of players' names, as people type it in any of the six languages.

    Ana, Luis y Eva         three players: a last "and" parts names, as a comma or a semicolon does
    Ana y Luis, Eva         two: an earlier "and" joins a team
    "Lee, Jr.", «Zoë»       quotes of any kind keep a name whole

A record that the companion wrote is read more strictly, `as_written`, so that every name comes back as it was.
"""

import re
from collections.abc import Sequence

from rules.notation import Unreadable, parse_number
from rules.state import SEAT_COUNTS, unnamed

_CURLY = "“”„"  # what word processors make of a typed "
_DOUBLE = rf'"(?P<straight>(?:[^"]|"")*)"|[{_CURLY}](?P<curly>[^{_CURLY}]*)[{_CURLY}]'
_OTHER = r"""[«»‹›](?P<angled>[^«»‹›]*)[«»‹›]|['‘‚’](?P<single>.*?)['‘’](?=\s*(?:[,;#]|$)|\s+AND\s)"""
# A capital letter alone is an initial, unless all around it is in capitals too.
_AND = r"(?:[Aa]nd|AND|[Uu]nd|UND|e[tnd]|E[TND]|[ye&+]|(?<![a-zß-ÿ]\s)[YE](?!\s+\S*[a-z]))"
_AS_WRITTEN = re.compile(rf'\s*(?:(?:{_DOUBLE})\s*|(?P<bare>(?![\s"{_CURLY}])[^,#]*))(?P<after>,|#|$)')
# "and" parts only the last names of a list: in `Ana y Luis, Eva` the first two are one team.
_LAST_AND = rf"""(?<=\s){_AND}\s(?=(?:[^,;#"{_CURLY}«»‹›]*)(?:["{_CURLY}«»‹›]|[,;\s]*(?:#|$)))"""
_AS_TYPED = re.compile(
    rf'\s*(?:(?:{_DOUBLE}|{_OTHER.replace("AND", _AND)})\s*|(?P<bare>(?![\s"{_CURLY}])[^,;#]*?))'
    rf"(?P<after>[,;](?:\s*{_AND}\s)?|{_LAST_AND}|#|$)"
)
_LONGEST_LINE = 2000  # five names need far less


def parse_names(text: str, comments: bool = True, as_written: bool = False) -> list[str]:
    """Names up to a comment, or a number of players without names. `as_written`, only commas part them."""
    if not as_written:
        text = re.sub(r"^\s*\[(.*[\"'])[\s,]*](?=\s*(#|$))", r"\1", text.lstrip("=:,; \t"))
        text = " ".join((text if re.search("[,;]", text) else re.sub(r"(?<=\S) *\t+", ",", text)).split())
    names, at = [], 0
    while True:
        found = (_AS_WRITTEN if as_written else _AS_TYPED).match(text[:_LONGEST_LINE], at)
        if not found:
            raise Unreadable("a name in double quotes must be closed, then followed by a comma")
        *kinds, after = found.groups()
        name = next(kind for kind in kinds if kind is not None)
        names.append((name.replace('""', '"') if found["straight"] else name).strip())
        at = found.end()
        if after == "#" and not comments:
            raise Unreadable("a name that holds # must stand in double quotes")
        if after in ("#", ""):
            break
    while len(names) > 1 and not names[-1] and not as_written:
        names.pop()
    if len(names) == 1 and re.fullmatch("[0-9]+", names[0]):
        if parse_number(names[0]) not in SEAT_COUNTS:
            raise Unreadable(f"a game has 2 to 5 players, not {names[0]}")
        return unnamed(int(names[0]))
    return names


def write_names(names: Sequence[str]) -> str:
    """So that both ways of reading give the same."""
    special = re.compile(rf"""[,;#"{_CURLY}]|^[=:\['‘‚’«»‹›]|(?:^|\s)(?i:{_AND})(?:\s|$)|(?:^|\s)[YE](?:\s|$)""")
    return ", ".join('"' + name.replace('"', '""') + '"' if special.search(name) else name for name in names)
