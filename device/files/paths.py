"""Where settings and saved games are."""

import os
from pathlib import Path
from typing import Any

import platformdirs

from device.errors import BadInput
from device.files import settings
from device.files.text import read_text

_INSTALLED = Path("/etc/guisantes/settings.toml")


def data_folder(given: Path | None) -> Path:
    folder = given or Path(os.environ.get("GUISANTES_DATA") or platformdirs.user_data_path("guisantes"))
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: is not a folder")
    return folder.absolute()


def settings_file(given: Path | None) -> Path | None:
    usual = (platformdirs.user_config_path("guisantes") / "settings.toml", _INSTALLED)
    return given or next((path for path in usual if path.exists()), None)


def load_settings(path: Path | None, may_be_empty: bool = True) -> tuple[settings.Settings, str]:
    """With the file's text."""
    text = read_text(path, may_be_empty) if path else ""
    return settings.parse(text, str(path)), text


def last_good_settings(memos: dict[str, Any]) -> settings.Settings:
    """Those that the service last started with."""
    return settings.parse(memos.get("settings", ""), "the last good settings")
