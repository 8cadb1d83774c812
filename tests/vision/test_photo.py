import json
import sys

import cv2
import numpy as np
import pytest
import segno
from PIL import Image, ImageOps

from rules.cards import Card, Face
from tests.support.spoilers import face_of
from vision.reading.photo import read_photo
from vision.sources.photos import load_photo
from vision.tag import text_of


def scanned(guisantes, path, *flags):
    return json.loads(guisantes("scan", "--json", *flags, path)[1])[str(path)]


def drawn(code, pixels=6):
    return (
        np.pad(255 - 255 * np.array(code.matrix, np.uint8), 6, constant_values=255).repeat(pixels, 0).repeat(pixels, 1)
    )


def test_the_hard_stickers(guisantes, shared):
    folder = shared / "hard-stickers"
    for name, texts in json.loads((folder / "truth.json").read_text()).items():
        assert sorted(scanned(guisantes, folder / name)) == sorted(texts), name


@pytest.mark.parametrize("micro", [False, True])
def test_a_light_code_on_dark_is_read(guisantes, tmp_path, micro):
    cv2.imwrite(tmp_path / "a.png", 255 - drawn(segno.make("night", micro=micro)))
    assert scanned(guisantes, tmp_path / "a.png", "--any") == ["night"]


@pytest.mark.parametrize("seed", range(3))
def test_a_slanted_table_with_stacks_gives_each_sticker_once_and_the_right_way_up(seed):
    rng, table = np.random.default_rng(seed), np.full((1000, 1900), 150, np.uint8)
    cards = [Card(face, 1 + seed) for face in list(Face)[:12]]
    for n, card in enumerate(cards):
        for laid in (Card(Face.MASH, 1 + n), card):
            x, y = np.array((100 + n % 6 * 290, 150 + n // 6 * 450)) + rng.integers(-6, 7, 2)
            table[y : y + 224, x : x + 224] = cv2.cvtColor(face_of(laid), cv2.COLOR_BGR2GRAY)[::2, ::2]
    flat = np.float32([(0, 0), (1900, 0), (1900, 1000), (0, 1000)])
    slant = cv2.getPerspectiveTransform(flat, np.float32([(350, 100), (1550, 100), (1900, 800), (0, 800)]))
    codes = read_photo(cv2.GaussianBlur(cv2.warpPerspective(table, slant, (1900, 900)), (0, 0), 0.8))
    assert sorted(code.text for code in codes) == sorted(map(text_of, cards))
    assert all(code.quad.up[1] < -0.8 for code in codes)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", ["png", "webp", "tiff"])
def test_a_photo_is_turned_as_its_exif_says(tmp_path, orientation, suffix):
    exif, path = Image.Exif(), tmp_path / f"a.{suffix}"
    exif[0x0112] = orientation
    Image.fromarray(np.arange(24, dtype=np.uint8).reshape(4, 6)).convert("RGB").save(path, exif=exif, lossless=True)
    assert load_photo(path).tolist() == np.asarray(ImageOps.exif_transpose(Image.open(path)).convert("L")).tolist()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("suffix", ["png", "webp"])
def test_a_large_photo_with_alpha_is_read_in_under_400_mb(spawn, samples, tmp_path, suffix):
    photo = Image.new("RGBA", (8000, 6000), (90, 60, 30, 200))
    photo.paste(Image.open(samples / "sticker-PEA1.png").resize((1280, 960)), (5000, 900))
    photo.save(tmp_path / f"a.{suffix}", compress_level=1, method=0)
    peak = (
        "import atexit; atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]))"
    )
    *_, text, kilobytes = spawn("scan", tmp_path / f"a.{suffix}", prelude=peak).communicate()[0].split()
    assert (text, int(kilobytes) < 400_000) == ("PEA1-G3-07", True)


def test_the_real_photos(guisantes, shared):
    truth = json.loads((shared / "photos" / "truth.json").read_text())
    found = json.loads(guisantes("scan", "--any", "--json", *(shared / "photos" / name for name in truth))[1])
    read = {name: set(found[str(shared / "photos" / name)]) for name in truth}
    filmed = {text for name, texts in truth.items() if name.startswith("boofcv") for text in texts}
    assert sum(len(read[name] & set(truth[name])) for name in truth) >= 110
    assert all(read[name] <= (filmed if name.startswith("boofcv") else set(truth[name])) for name in truth)


def test_a_creased_code_is_dewarped(guisantes, tmp_path):
    text = "a creased code, as on a shirt"
    flat = drawn(segno.make(text, error="l", version=4))
    y, x = np.indices(flat.shape, np.float32)
    cv2.imwrite(tmp_path / "a.png", cv2.remap(flat, x + 3 * np.sin(y / 30), y + 3 * np.sin(x / 30), 1, None, 1))
    assert scanned(guisantes, tmp_path / "a.png", "--any") == [text]
    assert guisantes("scan", tmp_path / "a.png")[1].endswith("nothing\n")


@pytest.mark.parametrize(
    "name", ["big.jpg", "año 日本 %d.heic", "no suffix\udcff", "deep.png", "clear.png", "clear.webp"]
)
def test_photos_as_phones_save_them(guisantes, samples, tmp_path, name):
    import pillow_heif

    pillow_heif.register_heif_opener()
    photo, exif = Image.open(samples / "sticker-PEA1.png"), Image.Exif()
    exif[0x0112] = 7  # turned and mirrored
    if name == "big.jpg":
        whole = Image.new("L", (8000, 6000), 140)
        whole.paste(photo.resize((1280, 960)), (5000, 900))
        photo = whole
    elif name == "deep.png":
        photo = Image.fromarray(np.asarray(photo, np.uint16) * 257)
    elif name.startswith("clear"):
        photo = Image.merge("LA", (photo.point(lambda _: 0), photo.point(lambda grey: 255 - grey)))
    photo.transpose(Image.Transpose.TRANSVERSE).save(tmp_path / name, None if "." in name else "JPEG", exif=exif)
    assert scanned(guisantes, tmp_path / name) == ["PEA1-G3-07"]


def test_without_libzbar_it_carries_on_and_says_so_once(spawn, samples):
    hide = "import ctypes.util; ctypes.util.find_library = lambda name: None"
    out, errors = spawn("scan", *[samples / "sticker-PEA1.png"] * 2, prelude=hide).communicate()
    assert "PEA1-G3-07" in out
    assert errors.count("libzbar is missing") == 1
