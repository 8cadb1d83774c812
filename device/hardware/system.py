"""Talking to systemd."""

import logging
import os
import socket
import subprocess
from contextlib import suppress


def notify(message: str) -> None:
    """Does nothing outside a service."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line, suppress(OSError):
            line.sendto(message.encode(), socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address)


def power_off() -> None:
    try:
        subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        logging.getLogger(__name__).warning("cannot switch off (%s): run the installer again", error)
