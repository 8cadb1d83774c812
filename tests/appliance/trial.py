"""What `scripts/try-boot` does inside the booted machine, with the system's Python. Each `ok` line is one check.

The first boot has the earlier release installed. The players wait for the companion, since emulation is slow.
"""

import os
import signal
import site
import subprocess
import time
import traceback
import urllib.request
from pathlib import Path

from tests.appliance.game import DECK, HANDFULS, PLAYERS
from tests.appliance.rig import Buzzer, Camera, Ear, drawing, press, screen, shows

SETTINGS = Path("/etc/guisantes/settings.toml")
HOME = "/root"  # which the service's user may not enter, like any home folder on a Pi
PATIENCE = 240  # seconds
BEFORE_THE_CUT = ("Ana's first", "Luis's first", "Ana's second", "half of Luis's second")
THEFT = "steal p2 g4-01"


def run(*command, **environment):
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, cwd=HOME)
    assert not done.returncode, f"{' '.join(command)}: status {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def unit(name):
    return run("systemctl", "show", "--value", "-p", name, "guisantes").strip()


def until(holds, what, every=0.5):
    give_up = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < give_up, f"waited in vain: {what}"
        time.sleep(every)


def check(holds, what, every=0.5):
    until(holds, what, every)
    print("ok ", what)


def ready():
    return unit("SubState") == "running" and any(screen())


def record():
    return run("guisantes", "export").splitlines()


def has(handfuls, *others):
    """Whether just these flips and other moves are saved. The cards of a handful count in any order."""
    flips = {f"flip {card}" for name in handfuls for card in HANDFULS[name].split()}
    return sorted(record()[4:]) == sorted([*flips, *others])


def lay(camera, handful, saved, what):
    camera.handful = handful
    check(saved, what, every=5)


def clear(camera):
    camera.handful = "bare"
    time.sleep(10)


def first_boot():
    camera = Camera()
    until(lambda: unit("SubState") == "running", "the earlier release starts")
    new_game = ("--players", PLAYERS, "--deck", str(DECK), "--camera", "none", "--display", "terminal")
    run("guisantes", "play", *new_game)  # which ends at once, having no keyboard
    until(ready, "the earlier release starts again")
    lay(camera, "Ana's first", lambda: has(BEFORE_THE_CUT[:1]), "the earlier release saves a turn")
    clear(camera)

    before = record()
    settings = SETTINGS.read_text().replace("# buzzer =", "buzzer =").replace("enabled = false", "enabled = true")
    SETTINGS.write_text(settings)
    Path(site.getsitepackages()[0], "libraries.pth").write_text("/trial/libraries")
    camera.handful = None  # unplugged, to leave the processor to the installer
    run("/trial/source/systemd/install.sh", PIP_NO_INDEX="1", PIP_FIND_LINKS="/trial/wheels")
    camera.handful = "bare"
    assert (record(), SETTINGS.read_text()) == (before, settings)
    assert len(list(Path("/opt/guisantes").glob("env-*"))) == 1
    running = unit("MainPID")
    assert "--view" in run("guisantes", "play", "--help") and unit("MainPID") == running
    check(ready, "the installer upgrades the running service, and keeps its game and settings")

    status = Path(f"/proc/{unit('MainPID')}/status").read_text()
    assert "NoNewPrivs:\t1" in status and "CapBnd:\t0000000000000000" in status and "Uid:\t0\t" not in status
    with urllib.request.urlopen("http://127.0.0.1:8037/", timeout=PATIENCE) as page:
        check(lambda: page.status == 200, "it runs without privileges, and serves the page")

    ear, buzzer = Ear(), Buzzer()
    lay(camera, "Luis's first", lambda: has(BEFORE_THE_CUT[:2], "end"), "it counts cards through a V4L2 device")
    clear(camera)
    check(lambda: shows("Ana") or shows("Luis"), "the screen, through /dev/i2c-1, names a player")
    check(lambda: ear.seconds > 0.3, "speech reaches the ALSA card of the jack, which is not the first")

    before, frozen = record(), unit("MainPID")
    assert unit("NRestarts") == "0"
    os.kill(int(frozen), signal.SIGSTOP)
    until(lambda: unit("MainPID") not in (frozen, "0"), "the watchdog barks")
    check(lambda: ready() and record() == before, "systemd restarts it after a freeze, at the same move")

    lay(camera, "Ana's second", lambda: has(BEFORE_THE_CUT[:3], "end", "end"), "the game goes on")
    clear(camera)
    camera.handful = "the theft"
    until(lambda: shows("Steal?"), "it asks about the theft")
    time.sleep(1)
    assert THEFT not in record()
    press("ok")
    check(lambda: THEFT in record(), "a tap, through a GPIO chip and lgpio, confirms a theft", every=5)
    clear(camera)
    check(lambda: buzzer.was_high and not buzzer.high(), "the buzzer's pin has played, and is low again")
    lay(camera, BEFORE_THE_CUT[3], saved_before_the_cut, "half a turn is counted")
    assert unit("NRestarts") == "1"
    print("Pull the plug.")


def saved_before_the_cut():
    return has(BEFORE_THE_CUT, THEFT, *["end"] * 3)


def second_boot():
    camera = Camera()
    camera.handful = BEFORE_THE_CUT[3]
    until(ready, "it starts")
    print(f"ok  it is ready {int(unit('ActiveEnterTimestampMonotonic')) / 1e6:.0f} s after a cold boot")
    check(saved_before_the_cut, "it is at the same move after the power cut")
    journal = run("systemd-analyze", "cat-config", "systemd/journald.conf")
    check(lambda: "\nStorage=persistent" in journal, "journald has the installer's drop-in")
    everything = (*BEFORE_THE_CUT, "the other half")
    lay(camera, "the other half", lambda: has(everything, THEFT, *["end"] * 4), "the cards that stayed count once")
    check(lambda: "Ana 1, Luis 0. Ana wins." in run("guisantes", "history"), "the game ends with its winner", every=5)
    clear(camera)
    assert unit("NRestarts") == "0"

    found = subprocess.run(["guisantes", "doctor"], capture_output=True, text=True, cwd=HOME).stdout
    parts = [line for line in found.splitlines() if " speed: " not in line]  # emulation may well be too slow
    assert [line[:2] for line in parts] == ["ok"] * 7, found
    check(lambda: unit("SubState") == "running" and any(screen()), "doctor borrows the hardware, and finds no fault")
    time.sleep(10)
    switch_off()


def switch_off():
    press("right", seconds=3)
    for _ in range(20):
        time.sleep(2)
        if shows("Switch"):
            break
        press("left")
    assert shows("Switch"), "the menu has no such entry"
    print("ok  a held button opens the menu")
    print("Switching off.")
    for _ in range(2):  # the entry, and its question
        press("ok")
        time.sleep(3)
    until(lambda: False, "the machine halts")


if __name__ == "__main__":
    try:
        first_boot() if "trial.first" in Path("/proc/cmdline").read_text() else second_boot()
    except Exception:
        print(drawing(), traceback.format_exc(), sep="\n")
        print(subprocess.getoutput("guisantes export"), "FAILED", sep="\n")
    signal.pause()
