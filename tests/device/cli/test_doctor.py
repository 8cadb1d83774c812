from contextlib import closing

import numpy as np

from device.saves.store import Store
from tests.device.hardware.edges import MOCK, PANEL, ribbon_camera


def test_doctor_passes_a_good_build(spawn, sticker, tmp_path):
    (tmp_path / "settings").write_text("[sound]\nbuzzer = 12")
    path, prelude = ribbon_camera(tmp_path, sticker), PANEL.partition("changed")[0] + ")"
    process = spawn("doctor", "--config", tmp_path / "settings", prelude=prelude, PATH=path, **MOCK)
    out, _ = process.communicate()
    assert (process.returncode, out.count("ok  "), "stickers read: 1" in out) == (0, 8, True)


def test_doctor_says_what_to_do_about_each_fault(spawn, tmp_path):
    (tmp_path / "settings").write_text("bord = 1")
    (tmp_path / "games.db").write_text("not a database" * 99)
    prelude = PANEL + "smbus2.SMBus.connected = False\nimport ctypes.util; ctypes.util.find_library = lambda _: None"
    path = ribbon_camera(tmp_path, np.full((720, 1280), 9, np.uint8))
    flags = ("--config", tmp_path / "settings", "--data", tmp_path)
    process = spawn("doctor", *flags, prelude=prelude + "\nimport sys; sys.modules['lgpio'] = None", PATH=path)
    advice = (
        "did you mean",
        "repairs",
        "apt install libzbar0",
        "add a lamp",
        "check its wires",
        "install python3-lgpio",
    )
    faults = [line for line in process.communicate()[0].splitlines() if line.startswith("FAULT")]
    assert (process.returncode, [words in line for words, line in zip(advice, faults, strict=True)]) == (1, [True] * 6)


def test_doctor_checks_the_camera_for_the_view_chosen_on_the_device(spawn, sticker, tmp_path):
    with closing(Store(tmp_path)) as store:
        store.remember(view="table")
        store.flush()
    process = spawn("doctor", "--data", tmp_path, prelude=PANEL, PATH=ribbon_camera(tmp_path, sticker), **MOCK)
    assert "2304×1296 pixels" in process.communicate()[0]
