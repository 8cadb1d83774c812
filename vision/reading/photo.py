"""Read every code in one photo, whatever it costs: stickers at any size, and strangers' codes too.

The stickers' own reader and two general decoders see the photo at every scale. Patches that look like codes and are
still unread then get every decoder in turn, on crops that are sharpened, and at last flattened as if they were creased.
"""

from collections.abc import Iterator

import cv2

from vision.geometry import Code, Picture, Quad, cut
from vision.reading import grid
from vision.reading.decoders import opencv, zbar, zxing, zxing_everything
from vision.reading.dewarp import dewarped
from vision.reading.locate import halved, layers_of, patches
from vision.reading.recognise import promise
from vision.reading.stickers import MOST_OBLONG, Readout, read_patches
from vision.reading.straighten import cleaned_crop, decoded
from vision.tag import MODULES, is_ours

_SEARCHES = 200  # that may fail at each scale: half a second, on a table full of cards
_MOST_STUBBORN = 12  # patches that get every decoder; a creased code in the real photos came seventh
_PROMISING, _WORTH_DEWARPING = 0.05, 0.09  # of the codes that only this read in the real photos: 0.068, and 0.109
_DEWARPED_SIZES = range(MODULES, 50, 4)  # versions 1 to 8
_SLOW_DECODER_PIXELS = 2_500_000  # zbar takes 0.1 s for so many, and finds little that halving would lose
_TINY_STICKER_PIXELS = 13_000_000  # in a larger photo, no sticker on a table is under 40 pixels wide
_SMALL_PHOTO_PIXELS = 1_000_000  # these are also tried at twice their size


def read_photo(picture: Picture) -> list[Code]:
    """Top to bottom, and each code of ours once."""
    readout, stubborn = Readout(), []
    for level, scale in _levels(picture):
        here = Readout(
            [Code(code.text, code.quad.scaled(1 / scale)) for code in readout.codes], [], _SEARCHES, patient=True
        )
        likely = patches(layers_of(level, 2))
        if scale >= 1:
            read_patches(level, likely, here)
        if scale == 1 and level.size <= _TINY_STICKER_PIXELS:
            read_patches(level, patches(layers_of(level, 1)), here)
        found = zxing_everything(level) if scale == 1 else zxing(level, with_failures=True)
        found += _upright(level, zbar(level)) if level.size <= _SLOW_DECODER_PIXELS else []
        readout.add(Code(code.text, code.quad.scaled(scale)) for code in here.codes + found if code.text)
        failed = [*here.unread, *(code.quad for code in found if not code.text)]
        failed += [patch for patch in likely if not here.knows(patch) and promise(level, patch) >= _PROMISING]
        stubborn += [patch.scaled(scale) for patch in failed if patch.oblong < MOST_OBLONG]
    unexplained = [patch for patch in stubborn if not readout.explains(patch)]
    for patch in sorted(unexplained, key=lambda patch: -_inkiness(picture, patch))[:_MOST_STUBBORN]:
        if not readout.explains(patch):
            any(readout.add(_upright(picture, codes)) for codes in _every_decoder(picture, patch))
    once = {code.text if is_ours(code.text) else code: code for code in reversed(readout.codes)}
    return sorted(once.values(), key=lambda code: code.quad.centre[::-1])


def _levels(picture: Picture) -> Iterator[tuple[Picture, float]]:
    """The picture at each useful scale, with the factor that leads back to the original."""
    level, scale = picture, 1
    while min(level.shape) >= MODULES:
        yield level, scale
        level, scale = halved(level), scale * 2
    if picture.size <= _SMALL_PHOTO_PIXELS:
        yield cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 0.5


def _upright(picture: Picture, codes: list[Code]) -> list[Code]:
    """Not every decoder tells which corner is a code's top left."""
    return [
        Code(code.text, grid.quad_of(grid.upright(picture, grid.pose_of(code.quad))[0])) if is_ours(code.text) else code
        for code in codes
    ]


def _inkiness(picture: Picture, patch: Quad) -> float:
    """How much a patch looks like ink on paper, to spend effort on the likeliest first."""
    crop = cut(picture, patch.box())
    return cv2.meanStdDev(crop)[1].item() * min(patch.side, 150) / patch.oblong if crop.size else 0


def _every_decoder(picture: Picture, patch: Quad) -> Iterator[list[Code]]:
    natural = int(min(max(2 * patch.side, 130), 500))
    for sharpen, zoom in ((1, 1), (3, 0.7), (0, 0.7), (3, 1)):
        crop = cleaned_crop(picture, patch, int(natural * zoom), sharpen)
        for decoder in (zxing, zbar, opencv) if sharpen == 1 else (zxing, zbar):
            yield decoded(decoder, crop, patch)
    for modules in _DEWARPED_SIZES if promise(picture, patch) >= _WORTH_DEWARPING else ():
        if patch.side > 1.5 * modules:
            crop = cleaned_crop(picture, patch, modules * 5, sharpen=1)
            for reach in (2.5, 1.5):
                yield [Code(code.text, patch) for code in zxing(dewarped(crop, 5, reach))]
