"""Find and read the stickers in a picture, or in a box of it, cheapest method first.

`locate` proposes patches, most of which are card art. Each goes down a ladder of ever dearer steps, and leaves it as
soon as it is read or is plainly no sticker: a glance at its texture, a fit from its outline, zxing-cpp, a search around
it, and last two decoders on a cleaned crop. Every step is paid from the readout's budget, and a patch that cannot be
paid for is postponed.

For example, a card gives three patches. The peas fail the glance. The printed 3 passes it, and fails the fit. The
sticker is named by the fit, and no decoder runs at all.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import dist, inf

from vision.geometry import Box, Code, Picture, Quad, cut
from vision.reading import recognise
from vision.reading.decoders import zbar, zxing
from vision.reading.locate import blots, labels, layers_of, parted, patches, shrink_for, thickened
from vision.reading.straighten import MARGIN, cleaned_crop, decoded
from vision.tag import MODULES

USUAL_SIDE = 63  # pixels: what the build guide's height gives
MOST_OBLONG = 2.5  # a square seen at 65 degrees
_ANY_SIZE = (2, 1, 4)  # shrinks that cover 1 to 12 pixels a module, likeliest first
_FRAGMENT = 0.45  # of a sticker's side: a thumb leaves more than this, and a pea is less
_TINIEST = 17  # pixels: a code at 0.8 pixels a module
_WITHIN = 0.55  # sides from a square's middle: its edge, and an outline's error
_MOST_PATCHES = 400  # a whole deck with its art; a busy picture must not stall the table
_MOST_BLOTS = 12
_LARGEST = 85  # pixels of the shrunk picture; a larger patch is a pattern, or is found at the next shrink
# Of `recognise.promise`. The six hard kinds stay above 0.035; noise and blur together take a sticker down to 0.02.
_WORTH_A_FIT = 0.012
_WORTH_A_SEARCH = {False: 0.035, True: 0.025}  # by the readout's patience
# Of `recognise.contrast`. The six hard kinds stay above 0.063; most art and cards in flight stay under 0.06.
_CRISP = {False: 0.058, True: 0.052}
_NEVER_ART = 0.075  # which spares asking the neighbours
_ART = 0.5  # of the promise of the sticker beside it; peas have a third, and a sticker under a thumb over two thirds
_SAME_CARD = 2.7  # sides from a sticker to the far corner's art
_LIKE_A_STICKER = 0.52  # nearly all hard stickers fit better, and 9 in 10 bits of card art stay under 0.4
# What the steps cost, in about milliseconds of a desktop's core. Counted and not timed, so a film always reads alike.
_GLANCE, _FIT, _NAMING, _SEARCH, _DECODERS, _MEGAPIXEL = 0.1, 0.5, 2.5, 3.0, 3.0, 6.0
_OVERDRAFT = 15.0  # for the cheap steps, so that one stubborn patch cannot keep a clean sticker waiting


@dataclass
class Readout:
    codes: list[Code] = field(default_factory=list)
    unread: list[Quad] = field(default_factory=list)  # like stickers, but not readable
    searches: int = field(default=30, compare=False)  # that may still fail; each takes about 3 ms
    patient: bool = field(default=False, compare=False)
    budget: float = field(default=inf, compare=False)  # what further steps may cost
    postponed: list[Quad] = field(default_factory=list, compare=False)  # patches for which that was too little

    def add(self, codes: Iterable[Code]) -> bool:
        """Whether any was new."""
        before = len(self.codes)
        for code in codes:
            if not any(old.text == code.text and old.quad.apart(code.quad) < 0.9 for old in self.codes):
                self.codes.append(code)
                self.unread = [quad for quad in self.unread if not _part_of(code.quad, quad)]
        return len(self.codes) > before

    def explains(self, patch: Quad) -> bool:
        """Whether a patch is a code that has been read, a part of it, or the card around it."""
        return any(
            dist(code.quad.centre, patch.centre) < _WITHIN * max(code.quad.side, patch.side) for code in self.codes
        )

    def knows(self, patch: Quad) -> bool:
        """The same, or a sticker that was tried in vain."""
        return self.explains(patch) or any(_part_of(quad, patch) for quad in self.unread)


def find_stickers(
    picture: Picture,
    readout: Readout,
    side: float | None = None,
    box: Box | None = None,
    is_new: Callable[[Quad], bool] = lambda _: True,
) -> None:
    """Add to the readout what else lies there. `side` is a sticker's width in pixels, if that is known.

    A patch that is not new has been tried before, and is passed over.
    """
    least = max(_TINIEST, _FRAGMENT * (side or 0))
    for shrink in (shrink_for(side),) if side else _ANY_SIZE:
        read, searches = len(readout.codes), readout.searches
        layers = layers_of(picture, shrink, box)
        readout.budget -= _MEGAPIXEL * layers.ink.size / 1e6 if layers else 0
        known = [code.quad for code in readout.codes]
        found = list(filter(is_new, patches(thickened(layers), least, known) + patches(layers, least, known)))
        read_patches(picture, [patch for patch in found if patch.side < _LARGEST * shrink], readout)
        if side:
            read_patches(picture, [part for patch in found for part in parted(patch, side)], readout)
        if readout.patient or len(readout.codes) == read or readout.searches < searches:  # the ink may be in scraps
            read_patches(picture, list(filter(is_new, labels(layers, least))), readout)


def survey(picture: Picture, readout: Readout, side: float | None = None, box: Box | None = None) -> None:
    """The same with more patience, and also for stickers that are blurred or held up to the lens."""
    readout.patient = True
    find_stickers(picture, readout, side, box)
    if side:
        find_stickers(picture, readout, 2 * side, box)
    elif not box:  # with no size to go by, a decoder finds what is very large or bent
        readout.add(zxing(picture))
    _find_blurred(picture, readout, side, box)


def _find_blurred(picture: Picture, readout: Readout, side: float | None, box: Box | None) -> None:
    """Add the stickers that show no detail. Many squares that look like them are a checked cloth."""
    found = blots(picture, side or USUAL_SIDE, box)
    for blot in found if len(found) <= _MOST_BLOTS else ():
        if not readout.knows(blot):
            read_patch(picture, blot, readout, likely=recognise.is_blot(picture, blot))


def read_patches(picture: Picture, found: list[Quad], readout: Readout) -> None:
    tried: list[Quad] = []
    for patch in found[:_MOST_PATCHES]:
        repeats = not readout.patient and any(_is_alike(patch, other) for other in tried)
        if patch.oblong < MOST_OBLONG and not repeats and not readout.knows(patch):
            read_patch(picture, patch, readout)
            tried.append(patch)


def read_patch(picture: Picture, patch: Quad, readout: Readout, likely: bool = False) -> None:
    """Recognise it from its outline, or decode it, or search around it; or else note that it is unread.

    `likely` means that it looked like a sticker a moment ago.
    """
    if readout.explains(patch):
        return
    if readout.budget < -_OVERDRAFT:
        readout.postponed.append(patch)
        return
    readout.budget -= _GLANCE
    if (promise := 1 if likely else recognise.promise(picture, patch)) < _WORTH_A_FIT:
        return
    if promise < _NEVER_ART and any(_is_art_of(picture, code, patch, promise) for code in readout.codes):
        return
    best = recognise.by_outline(picture, patch)
    readout.budget -= _FIT + (_NAMING if best.likeness and not best.text else 0)
    if not best.text and (promise >= _WORTH_A_SEARCH[readout.patient] or best.likeness):
        if (crop := cut(picture, box := patch.box(MARGIN))).size:
            readout.add(Code(code.text, code.quad.shifted(*box[:2])) for code in zxing(crop))
        may_search = not best.pose_is_sure and not readout.explains(patch) and readout.searches > 0
        if may_search and (likely or best.likeness or recognise.contrast(picture, patch) >= _CRISP[readout.patient]):
            if readout.budget <= 0:
                readout.postponed.append(patch)
                return
            found = recognise.by_search(picture, patch, readout.patient)
            readout.budget -= _SEARCH * (1 + readout.patient) + (3 * _NAMING if found.likeness else 0)
            best = max(best, found, key=lambda tried: (bool(tried.text), tried.likeness))
            readout.searches -= not best.text
    if best.text:
        readout.add([Code(best.text, best.quad)])
    elif not readout.knows(best.quad) and (
        best.likeness >= _LIKE_A_STICKER or (likely and _is_blurred(picture, patch))
    ):
        readout.budget -= _DECODERS
        crop = cleaned_crop(picture, best.quad, side=4 * MODULES, sharpen=2)
        texts = (code.text for decoder in (zxing, zbar) for code in decoded(decoder, crop, best.quad))
        if text := next(texts, ""):
            readout.add([Code(text, best.quad)])
        else:
            readout.unread.append(best.quad)


def _is_alike(patch: Quad, other: Quad) -> bool:
    """So near in place and size that the search from one covers the other."""
    return patch.apart(other) < 0.1 and abs(patch.side - other.side) < 0.1 * patch.side


def _is_art_of(picture: Picture, code: Code, patch: Quad, promise: float) -> bool:
    return code.quad.apart(patch) < _SAME_CARD and promise < _ART * recognise.promise(picture, code.quad)


def _is_blurred(picture: Picture, patch: Quad) -> bool:
    """A sticker's shape without any detail. With detail and yet no likeness, it is a stranger's larger code."""
    return recognise.is_blot(picture, patch) and recognise.promise(picture, patch) < _WORTH_A_FIT


def _part_of(whole: Quad, patch: Quad) -> bool:
    return whole.apart(patch) < _WITHIN and patch.side < 1.6 * whole.side
