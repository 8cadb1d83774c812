import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from device.errors import DeviceFault
from device.hardware.pins import claiming, header_chip, pin_factory


def test_the_headers_chip_is_found_by_its_label(monkeypatch):
    labels = {0: "gpio-brcmstb@107d508500", 11: "pinctrl-rp1"}
    lgpio = SimpleNamespace(error=KeyError, gpiochip_open=int, gpiochip_close=int)
    lgpio.gpio_get_chip_info = lambda chip: [0, 54, "gpiochip", labels[chip]]
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    assert header_chip([0, 4, 11]) == 11
    with pytest.raises(DeviceFault, match="group `gpio`"):
        header_chip([0])


def test_a_busy_pin_names_the_service():
    with pytest.raises(DeviceFault, match="systemctl stop guisantes"), claiming("the buttons"):
        raise RuntimeError("GPIO busy")


def test_the_working_folder_stays_although_lgpio_moves_it(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr("gpiozero.Device.ensure_pin_factory", lambda: os.chdir("/"))
    pin_factory()
    assert Path.cwd() == tmp_path
