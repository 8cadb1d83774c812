import io

import pytest
from PIL import Image

from vision.sources.files import BadPicture
from vision.sources.photos import PHONE, TooManyPixels, load_photo


def unpack(data):
    return load_photo(io.BytesIO(data), PHONE)


def packed(size, kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.new("L", size, "white").convert(mode).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGB")])
def test_a_photo_is_unpacked_in_grey(kind, mode):
    picture = unpack(packed((400, 300), kind, mode))
    assert (picture.shape, picture.min() > 250) == ((300, 400), True)


def test_a_large_jpeg_is_shrunk_while_it_is_unpacked():
    assert PHONE.enough_pixels / 4 < unpack(packed((8000, 6000), "JPEG", "L")).size <= PHONE.enough_pixels


@pytest.mark.parametrize(("kind", "options"), [("PNG", {}), ("JPEG", {"progressive": True})])
def test_a_large_picture_that_must_be_unpacked_whole_is_refused(kind, options):
    with pytest.raises(TooManyPixels, match="13 megapixels"):
        unpack(packed((4400, 3300), kind, "L", **options))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not a picture"), (b"%PDF-1.4", "not a picture"), (packed((900, 900), "JPEG")[:2000], "damaged")],
    ids=["empty", "pdf", "cut short"],
)
def test_anything_else_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadPicture, match=cause):
        unpack(data)


def test_too_many_bytes_are_refused():
    with pytest.raises(BadPicture, match="20 MB"):
        unpack(bytes(PHONE.bytes + 1))
