import pytest

from device.errors import BadInput
from device.files.text import read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "players ÍÑIGO, INÉS, JÖRG\n",
        "players ÁÉÍ, ÓÚÑ\n",
        "players ÁÉÍ, ÓÚÑ",
        "players Ana, Zoé",
        "1 ok\n",
        "g1;12\n;;;;;;\n",
        "# coding: cp1252\nplayers Zoë, Eva",
    ],
)
def test_short_and_odd_files_are_read_as_typed(tmp_path, caplog, text, encoding):
    (tmp_path / "typed").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "typed") == text
    assert ("Windows-1252" in caplog.text) == (encoding == "cp1252" and not text.isascii())


@pytest.mark.parametrize("data", [b"g1\xa012\n", b"g1 12\r\n\x1a", b"g1 12\n" + bytes(500)])
def test_a_no_break_space_and_padding_change_nothing(tmp_path, data):
    (tmp_path / "typed").write_bytes(data)
    assert read_text(tmp_path / "typed").strip() == "g1 12"


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0\x00\x10JFIF", "players Ana, Luis\n".encode("utf-16")[:-1]])
def test_a_picture_or_a_file_cut_short_is_no_text(tmp_path, data):
    (tmp_path / "typed").write_bytes(data)
    with pytest.raises(BadInput, match="is not a text file, or is damaged"):
        read_text(tmp_path / "typed")


@pytest.mark.parametrize(
    "text", ["face,count\ng1,12\ng2,11\nr6,3\n故长丽皇,21\n", "players ÁÉÍ, ÓÚÑ", "players 😀, Роза\n"]
)
def test_good_utf_8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "typed").write_bytes(text.encode())
    assert read_text(tmp_path / "typed") == text
