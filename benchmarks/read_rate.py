"""The share of drawn stickers that is read: by what makes them hard, and by their size."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

import numpy as np

from tests.support.hard_stickers import KINDS, Kind, dozen
from vision.geometry import Picture
from vision.reading.photo import read_photo
from vision.sources.frame import frame_of
from vision.tag import is_ours, text_of
from vision.tracking.mat_reader import MatReader

Reader = Callable[[Picture], set[str]]
_SIZES = (0.9, 1.0, 1.1, 1.2, 1.4, 1.7, 2, 2.5)
_PICTURES = {"kind": 20, "size": 5}  # of twelve stickers each


def scan(picture: Picture) -> set[str]:
    return {code.text for code in read_photo(picture)}


def at_the_table() -> Reader:
    """One reader for picture after picture, each of which lies before it for a second."""
    reader, frames = MatReader(), count()

    def read(picture: Picture) -> set[str]:
        mats = [mat for _ in range(10) if (mat := reader.look(frame_of(next(frames) / 10, picture)))]
        return set(map(text_of, set(mats[-1].cards) - mats[-1].fading))

    return read


def shares(peers: dict[str, Reader], kind: Kind, pictures: int, seed: int) -> dict[str, float]:
    rng, read = np.random.default_rng(seed), Counter()
    readers = {"the table's reader": at_the_table(), "scan": scan, **peers}
    for picture, texts in (dozen(kind, rng) for _ in range(pictures)):
        found = {name: reader(picture) for name, reader in readers.items()}
        read.update({name: len(codes & texts) for name, codes in found.items()})
        read["misread"] += sum(is_ours(text) for name in list(readers)[:2] for text in found[name] - texts)
    print(kind, f"of {12 * pictures}:", dict(read), flush=True)
    return {name: 100 * read[name] / (12 * pictures) for name in readers}


def chart(peers: dict[str, Reader], path: Path) -> None:
    from matplotlib.figure import Figure

    kinds = [shares(peers, kind, _PICTURES["kind"], 100 + n) for n, kind in enumerate(KINDS.values())]
    sizes = [shares(peers, Kind(module=size), _PICTURES["size"], 200) for size in _SIZES]
    figure = Figure((11, 3.6), layout="constrained")
    bars, lines = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    for n, (name, marker) in enumerate(zip(kinds[0], "osD^v", strict=True)):
        bars.bar(np.arange(len(KINDS)) + (n - 2) * 0.17, [kind[name] for kind in kinds], 0.16, label=name, zorder=2)
        lines.plot(_SIZES, [size[name] for size in sizes], marker=marker)
    bars.set_xticks(range(len(KINDS)), [name.replace(" the ", "\nthe ") for name in KINDS])
    bars.set(title="Six hard kinds", ylabel="% of drawn stickers read")
    lines.set(title="By size, in daylight", xlabel="pixels a module")
    for axes in (bars, lines):
        axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=5)
    figure.savefig(path)
