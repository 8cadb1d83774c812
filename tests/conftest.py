import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from device.cli.main import main

# The command sets these, but here OpenCV and NumPy may be loaded first.
os.environ |= {"OPENCV_LOG_LEVEL": "OFF", "OPENCV_FFMPEG_LOGLEVEL": "-8", "OPENBLAS_NUM_THREADS": "1"}
ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
NO_SHARED = "the real photos and films are not part of the project, and ../shared lacks them"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may find the games or settings of whoever runs it."""
    monkeypatch.setenv("GUISANTES_DATA", str(tmp_path / "family"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("device.files.paths._INSTALLED", tmp_path / "nothing")


@pytest.fixture
def shared():
    if not (SHARED / "photos").is_dir():
        pytest.skip(NO_SHARED)
    return SHARED


def pytest_terminal_summary(terminalreporter):
    """A green run without the real photos has shown less, and says so in its last lines."""
    if skipped := [report for report in terminalreporter.stats.get("skipped", []) if NO_SHARED in str(report.longrepr)]:
        terminalreporter.write_sep("!", f"{len(skipped)} tests did NOT run: {NO_SHARED}", yellow=True, bold=True)


@pytest.fixture
def samples():
    return ROOT / "tests" / "samples"


@pytest.fixture
def sticker(samples):
    import cv2  # only once the environment is set

    return cv2.imread(str(samples / "sticker-PEA1.png"), cv2.IMREAD_GRAYSCALE)


@pytest.fixture(scope="session")
def program():
    def find(name):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find


@pytest.fixture
def full_disk(monkeypatch):
    """Within it, no file can grow beyond `room` bytes."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a file that is cut short

    @contextmanager
    def full(room=0):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return full


@pytest.fixture
def guisantes(capfd):
    """Run a command in this process: its status, output and errors."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capfd.readouterr())

    return run


@pytest.fixture
def spawn():
    """Start a command as a process of its own, after some Python that fakes an edge."""
    started = []

    def start(*arguments, prelude="", **environment):
        code = f"{prelude}\nimport sys\nfrom device.cli.main import main\nsys.exit(main())"
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-c", code, *map(str, arguments)]
        started.append(subprocess.Popen(command, cwd=ROOT, text=True, env=os.environ | environment, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
