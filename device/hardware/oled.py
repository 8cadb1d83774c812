"""An SSD1306 or SH1106 panel, through luma.oled, that survives loose wires and lost power."""

import logging
from collections.abc import Callable
from typing import Any

from PIL import Image

from device.errors import DeviceFault
from device.files.settings import SPI_DC, SPI_RESET, Settings
from device.hardware.pins import claiming

CHECK_EVERY = 1.0  # seconds
_RENEW_EVERY = 10.0  # a panel that lost power for a moment answers as usual, but stays dark until set up again
_NOTHING, _OFF = 0xE3, 0xAE  # commands of both controllers
_BRIGHT, _DIM = 0xCF, 0x01
log = logging.getLogger(__name__)


class _Wire:
    """Keeps the driver's set-up command. Sending it again spares building a driver, which leaks a hook."""

    def __init__(self, bus: Any) -> None:
        self._bus, self.data, self.cleanup = bus, bus.data, bus.cleanup
        self.setup: tuple[int, ...] = ()

    def command(self, *command: int) -> None:
        self.setup = self.setup or command
        self._bus.command(*command)


class _SpiPins:
    """What luma wants of RPi.GPIO, which does not work on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, None

    def __init__(self, factory: Any) -> None:
        from gpiozero import OutputDevice

        with claiming("the screen's pins"):
            self._pins = {pin: OutputDevice(pin, pin_factory=factory) for pin in (SPI_DC, SPI_RESET)}

    def setup(self, pin: int, mode: None) -> None:
        """They are outputs already."""

    def output(self, pin: int, level: int) -> None:
        self._pins[pin].value = level


class Oled:
    def __init__(self, settings: Settings, factory: Any, clock: Callable[[], float]) -> None:
        self._settings, self._clock = settings, clock
        self._pins = _SpiPins(factory) if settings.screen_bus == "spi" else None
        self._wanted: tuple[Image.Image | None, bool] = (None, False)
        self._sent: object = None
        self._panel: Any = None
        self._wire: _Wire | None = None
        self._renew_at = 0.0
        self.name, self.fault = f"{settings.screen_controller} on {settings.screen_bus}", ""

    def show(self, picture: Image.Image | None, dim: bool = False) -> None:
        """None blanks the panel, which burns in otherwise."""
        self._wanted = (picture, dim)
        self.check()

    def check(self) -> None:
        from luma.core.error import Error

        try:
            self._update()
        except (OSError, Error, DeviceFault) as error:
            bus = self._settings.screen_bus.upper()
            fault = f"the screen does not answer ({error}): check its wires, and that {bus} is on in raspi-config"
            if not self.fault:
                log.warning(fault)
            self.fault, self._renew_at = fault, 0
        else:
            self.fault = ""

    def _update(self) -> None:
        if not self._panel:
            self._build()
        assert self._wire
        picture, dim = self._wanted
        wanted = (picture and picture.tobytes(), dim)
        if self._clock() >= self._renew_at:
            self._wire.command(*self._wire.setup[self._wire.setup[0] == _OFF :])
            self._sent, self._renew_at = None, self._clock() + _RENEW_EVERY
        if wanted == self._sent:
            self._wire.command(_NOTHING)
            return
        self._panel.display(picture or Image.new("1", self._panel.size))
        self._panel.contrast(_DIM if dim else _BRIGHT)
        self._panel.show() if picture else self._panel.hide()
        self._sent = wanted

    def _build(self) -> None:
        from luma.core.interface import serial
        from luma.oled import device

        settings = self._settings
        if self._pins:
            try:
                bus = serial.spi(gpio=self._pins, gpio_DC=SPI_DC, gpio_RST=SPI_RESET, reset_hold_time=0.01)
            except ImportError:
                raise DeviceFault("python3-spidev is not installed") from None
        else:
            bus = serial.i2c(port=1, address=settings.screen_address)
        try:
            bus.command(_NOTHING)  # before the driver is built: see `_Wire`
            self._wire = _Wire(bus)
            self._panel = getattr(device, settings.screen_controller)(
                self._wire, rotate=2 * settings.screen_upside_down
            )
        except BaseException:
            bus.cleanup()
            raise
        self._panel.persist = True  # an error screen must outlast the process
