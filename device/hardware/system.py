"""Talking to systemd, the kernel and the C library."""

import ctypes
import logging
import os
import socket
import subprocess
from contextlib import suppress

_M_ARENA_MAX = -8  # from glibc's malloc.h


def notify(message: str) -> None:
    """Does nothing outside a service."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line, suppress(OSError):
            line.sendto(message.encode(), socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address)


def share_one_heap() -> None:
    """Call it before any thread starts. glibc would give each its own heap, and keep a photo's memory in every one."""
    with suppress(OSError, AttributeError, TypeError):  # another C library
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def give_memory_back() -> None:
    with suppress(OSError, AttributeError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def give_way() -> None:
    """This thread no longer interrupts others when it wakes. It keeps its share of the CPU."""
    with suppress(OSError, AttributeError):  # not Linux
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def power_off() -> None:
    try:
        subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        logging.getLogger(__name__).warning("cannot switch off (%s): run the installer again", error)
