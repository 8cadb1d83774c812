"""The live companion as a process: a stand-in camera, a fake bus, mock pins and a stand-in systemd."""

import json
import os
import signal
import socket

from device.app.wiring import ERROR_SCREEN, NO_BUTTONS
from device.dialogue.screen import Icon, Screen, say
from device.screens.render import render
from tests.device.hardware.edges import MOCK, PANEL, Panel, ribbon_camera
from tests.support.table import MIDGAME, Table

BLANK = "00" * 1024


def pixels(screen):
    return render(screen, "en").tobytes().hex()


def shows(process, screen):
    return any(line.strip() == pixels(screen) for line in process.stdout)


def test_the_service_counts_a_card_feeds_the_watchdog_and_blanks_on_sigterm(spawn, sticker, tmp_path, guisantes):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name := f"\0guisantes-test-{os.getpid()}")
        systemd.settimeout(60)
        # The date jumps back and forth, as when a Pi finds the network.
        prelude = PANEL + "import random, time; time.time = lambda: random.uniform(4e8, 2e9)"
        path = ribbon_camera(tmp_path, sticker)
        process = spawn(
            "play",
            "--service",
            "--players",
            "Ana,Luis,Eva",
            prelude=prelude,
            PATH=path,
            NOTIFY_SOCKET="@" + name[1:],
            **MOCK,
        )
        assert shows(process, Table("flip g3-07").screen)
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
    status, _, error = guisantes("play", "--camera", "none", "--display", "none")
    assert (status, "already running" in error) == (1, True)
    process.send_signal(signal.SIGTERM)
    assert (process.stdout.readlines()[-1].strip(), process.wait()) == (BLANK, 0)
    assert guisantes("export")[1].endswith("flip g3-07\n")


def test_a_bad_file_at_boot_is_named_and_the_last_good_settings_are_used(spawn, tmp_path):
    flags = ("play", "--service", "--players", "Ana,Luis,Eva", "--config", tmp_path / "settings.toml")
    (tmp_path / "settings.toml").write_text("[screen]\ncontroller = 'sh1106'\n[camera]\ndevice = 'none'")
    for screen in (Table().screen, Screen(title=say("{file} has a mistake", file="settings.toml"))):
        process = spawn(*flags, prelude=PANEL.replace("Panel(", "Panel('sh1106', "), **MOCK)
        assert shows(process, screen)
        process.terminate()
        _, errors = process.communicate()
        (tmp_path / "settings.toml").write_text("[screen]\ncontroler = 'sh1106'")
    assert "line 2" in errors


def test_without_a_camera_at_boot_it_says_so_and_runs(spawn):
    process = spawn("play", "--service", "--camera", "/dev/video99", "--players", 2, prelude=PANEL, **MOCK)
    assert shows(process, Screen(Icon("camera"), say("No camera: check its cable")))


def test_a_busy_pin_at_boot_is_told_on_the_screen(spawn):
    busy = "import gpiozero; taken = gpiozero.LED(27)"
    process = spawn("play", "--service", "--camera", "none", "--players", 2, prelude=PANEL + busy, **MOCK)
    assert shows(process, Screen(Icon("button"), NO_BUTTONS))


def test_an_unexpected_error_shows_a_screen_is_logged_and_the_game_resumes(spawn, tmp_path):
    (table := Table(MIDGAME, folder=tmp_path)).companion.store.close()
    flags = ("play", "--service", "--camera", "none", "--data", tmp_path)
    bug = "from device.hardware.buttons import Buttons; Buttons.stuck = lambda self: 1 / 0"
    process = spawn(*flags, prelude=PANEL + bug, **MOCK)
    out, errors = process.communicate()
    assert (process.returncode, out.split()[-1], "ZeroDivisionError" in errors) == (1, pixels(ERROR_SCREEN), True)
    assert shows(spawn(*flags, prelude=PANEL, **MOCK), table.screen)


def test_a_laptops_keys_are_the_buttons(spawn, tmp_path):
    Table("flip g1 g2", folder=tmp_path).companion.store.close()
    undo = "\x7f\x7f\n"  # past the greeting
    out, screens = spawn("play", "--camera", "none", "--data", tmp_path, "--json").communicate(undo)
    assert json.loads(out)["flips_due"] == 3
    assert "⣿" in screens or "█" in screens


def test_a_missing_screen_is_a_failed_device(guisantes, monkeypatch):
    monkeypatch.setattr("smbus2.SMBus", panel := Panel())
    panel.connected = False
    status, _, error = guisantes("play", "--camera", "none", "--display", "sh1106")
    assert (status, "doctor" in error) == (1, True)
