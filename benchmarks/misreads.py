"""How often a hard sticker is taken for another, or a stranger's code for a sticker.

Each trial draws one code of one of the six hard kinds, and hands the recogniser its corners, each wrong by up to half a
module. So every trial goes where a misread could arise: the fit, the comparison with all stickers, and the decoder.
"""

from collections import Counter

import cv2
import numpy as np

from tests.support.hard_stickers import CARDS, KINDS, Kind, filmed, placed, stranger
from tests.support.spoilers import CODE_AT, SPOILERS
from vision.geometry import Picture, Quad
from vision.reading import codebook, recognise
from vision.simulated.cards import CARD, FINE
from vision.tag import MODULES, is_ours, modules

_QUIET = 3
_STRANGERS, _DAMAGES = 3000, 150  # drawn once, and combined at random


def misreads(count: int = 100_000) -> None:
    rng, tally, closest, compare = np.random.default_rng(0), Counter(), (0.0, 0.0), codebook.match
    strangers = [stranger(rng) for _ in range(_STRANGERS)]
    darks = {text: np.pad([list(row) for row in modules(text)], _QUIET).astype(bool) for text in strangers + CARDS}
    kinds = [(kind, [_damage(kind, rng) for _ in range(_DAMAGES if kind.spoiler else 1)]) for kind in KINDS.values()]
    outline = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * MODULES + _QUIET) * FINE

    def watched(*arguments: object, **named: bool) -> codebook.Match:
        nonlocal closest
        match = compare(*arguments, **named)
        compared.add(match.text)
        closest = closest if match.text == text else max(closest, (match.proof, match.lead))
        return match

    codebook.match = watched
    for n in range(count):
        (kind, damages), pool = kinds[n // 2 % len(kinds)], strangers if n % 2 else CARDS
        text, (ink, paper), compared = pool[rng.integers(len(pool))], damages[rng.integers(len(damages))], set()
        tile, pose = placed(np.where(darks[text].repeat(FINE, 0).repeat(FINE, 1), ink, paper), kind, rng)
        corners = cv2.perspectiveTransform((outline + rng.uniform(-0.5, 0.5, (4, 2)) * FINE)[None], pose) - 0.5
        named = recognise.by_outline(filmed(tile, kind, rng), Quad.of(corners)).text
        what = "strangers" if n % 2 else "stickers"
        tally.update({what: 1, f"{what} compared": bool(compared), f"{what} read": named == text})
        tally[f"{what} taken for a sticker that they are not"] += is_ours(named) and named != text
    codebook.match = compare
    print(dict(sorted(tally.items())), "the best wrong match: proof {:.1f}, lead {:.1f}".format(*closest))


def _damage(kind: Kind, rng: np.random.Generator) -> list[Picture]:
    """How ink and how paper look at each place of one spoilt sticker."""
    seed, looks = rng.integers(2**32), []
    left, top = ((at - _QUIET) * FINE for at in CODE_AT)
    for grey in (25, 245):
        face = np.full((CARD * FINE, CARD * FINE, 3), grey, np.uint8)
        if kind.spoiler:
            SPOILERS[kind.spoiler](face, np.random.default_rng(seed))
        side = (MODULES + 2 * _QUIET) * FINE
        looks.append(cv2.cvtColor(face[top : top + side, left : left + side], cv2.COLOR_BGR2GRAY))
    return looks
