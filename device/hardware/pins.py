"""The GPIO pins, through gpiozero."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from device.errors import DeviceFault


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


def pin_factory() -> Any:
    with claiming("the pins"), _staying_here():
        if "GPIOZERO_PIN_FACTORY" in os.environ:  # gpiozero's own way to choose, such as `mock`
            from gpiozero import Device

            Device.ensure_pin_factory()
            return Device.pin_factory
        from gpiozero.pins.lgpio import LGPIOFactory

        chips = sorted(int(path.name.removeprefix("gpiochip")) for path in Path("/dev").glob("gpiochip[0-9]*"))
        return LGPIOFactory(header_chip(chips))


@contextmanager
def _staying_here() -> Iterator[None]:
    """With LG_WD set, importing lgpio moves the working folder there, and relative paths would go astray."""
    here = Path.cwd()
    try:
        yield
    finally:
        with suppress(OSError):  # the service's user may not enter the home folder that `doctor` is run from
            os.chdir(here)


def header_chip(chips: list[int]) -> int:
    """The header's chip has had several numbers on the Pi 5, but its label always starts alike."""
    import lgpio

    for chip in chips:
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return chip
    raise DeviceFault("no GPIO chip opens: this needs a Raspberry Pi, and a user in the group `gpio`")


@contextmanager
def claiming(what: str) -> Iterator[None]:
    try:
        yield
    except DeviceFault:
        raise
    except ImportError as error:
        raise DeviceFault(f"{what} need {error.name}: on a Pi, install python3-lgpio and python3-spidev") from None
    except Exception as error:  # lgpio's errors share no base class with gpiozero's
        if "busy" in str(error).lower():
            cause = "another program has a pin, probably the service: stop it with `sudo systemctl stop guisantes`"
            raise DeviceFault(f"{what}: {cause}") from None
        raise DeviceFault(f"{what}: {error}. The working folder must be writable, too") from None
