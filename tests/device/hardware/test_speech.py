import io
import os
import subprocess
import wave
from functools import partial

import pytest

from device.app import listeners
from device.dialogue.actions import prefer
from device.dialogue.screen import Tune
from device.hardware.sound import play_on_speaker, speaker_environment
from device.hardware.speech import Speech
from device.preferences import LANGUAGES
from tests.device.hardware.edges import stand_in
from tests.support.table import MIDGAME, Table


@pytest.fixture
def voice(tmp_path, monkeypatch):
    """An espeak-ng that tells what it was given, and then goes on speaking until it is stopped."""
    os.mkfifo(tmp_path / "said")
    pipe = f"open({str(tmp_path / 'said')!r}, 'w')"
    code = f"print(*sys.argv[1:7], sys.stdin.read(), file={pipe}, flush=True); signal.pause()"
    monkeypatch.setenv("PATH", stand_in(tmp_path, "espeak-ng", code))
    speech = Speech()
    with os.fdopen(os.open(tmp_path / "said", os.O_RDWR)) as said:
        yield speech, said
    speech.hush()


def speaking(table, speech):
    table.companion.listeners.append(listeners.speaking(speech))
    return table


def test_it_says_a_swap_with_its_sums_in_the_chosen_language(voice):
    table = speaking(Table(MIDGAME), voice[0]).send(partial(prefer, language="es", volume=5))
    table.lay("g1-01 g3-01 g4-01").press("ok")
    assert voice[1].readline() == "-v es -a 200 -s 165 Ana cambia 1 más 3 por 4\n"


def test_a_mega_pea_waits_for_the_voice_and_what_has_gone_stale_does_not(voice):
    table = speaking(Table(MIDGAME + "fix p1 stack 4 g\nfix p1 stack 5 g", "-w x, Luis, Eva"), voice[0])
    table.lay("g6-01").press("ok").take()
    assert voice[1].readline().endswith(" -w x steals a 6 from Eva\n")
    assert "To the box / The top cards" in table.settle()
    table.wait(3.5)  # this voice never finishes, and is stopped after 8 s
    assert voice[1].readline().endswith(" Mega-pea for -w x! That makes 1\n")
    table.press("back ok")
    assert voice[1].readline().endswith(" Undone\n")


@pytest.mark.parametrize(("path", "volume"), [("", 3), (None, 0)])
def test_without_espeak_or_in_silence_nothing_is_started(voice, monkeypatch, path, volume):
    monkeypatch.setenv("PATH", os.environ["PATH"] if path is None else path)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert speaking(Table(MIDGAME), Speech()).send(partial(prefer, volume=volume)).press("ok").log == ["end"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_real_espeak_takes_our_command(language, program, monkeypatch, tmp_path):
    program("espeak-ng")
    started, popen = [], subprocess.Popen

    def to_file(command, **keys):
        started.append(popen([*command, "-w", tmp_path / "said.wav"], **keys))
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", to_file)
    speaking(Table(MIDGAME), Speech()).send(partial(prefer, language=language)).press("ok")
    assert started[0].wait(30) == 0
    with wave.open(str(tmp_path / "said.wav")) as sound:
        assert sound.getnframes() > sound.getframerate() / 2


def test_tunes_on_a_speaker(tmp_path, monkeypatch):
    monkeypatch.setenv(
        "PATH", stand_in(tmp_path, "aplay", f"open({str(tmp_path / 'a')!r}, 'wb').write(sys.stdin.buffer.read())")
    )
    assert play_on_speaker(Tune.CARD, 3) == ""
    with wave.open(io.BytesIO((tmp_path / "a").read_bytes())) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(0.06, abs=0.001)
    stand_in(tmp_path, "aplay", "sys.exit(1)")
    assert "no speaker" in play_on_speaker(Tune.CARD, 3)


def test_a_usb_speaker_comes_before_hdmi_and_a_webcams_microphone(tmp_path, monkeypatch):
    monkeypatch.setattr("device.hardware.sound._CARDS", tmp_path)
    monkeypatch.delenv("ALSA_CARD", raising=False)
    for entry in ("card0/pcm0p", "card1/usbid", "card1/pcm0c", "card2/usbid", "card2/pcm0p"):
        (tmp_path / entry).mkdir(parents=True)
    assert speaker_environment()["ALSA_CARD"] == "2"
