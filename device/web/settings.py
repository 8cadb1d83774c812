"""How the page shows the settings, and the check of the companion's parts."""

from collections.abc import Mapping
from typing import Any

from device.app import health
from device.app.feed import CameraFeed
from device.dialogue import findings
from device.dialogue.menus.items import settings_of
from device.dialogue.screen import say, say_count
from device.dialogue.state import Flow
from device.web.words import Wording
from vision import aiming


def listed_settings(flow: Flow, words: Wording) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "title": words(setting.title),
            "about": words(setting.about),
            "question": words(say(setting.question, n="{n}")) if setting.question else "",
            "value": setting.value,
            "options": [[each.value, words(each.name)] for each in options] if isinstance(options, list) else None,
            "most": options[-1] if isinstance(options, range) else None,
        }
        for key, setting in settings_of(flow).items()
        for options in [setting.options]
    ]


def listed_findings(
    flow: Flow, feed: CameraFeed | None, checks: Mapping[str, health.Check], words: Wording
) -> list[dict[str, Any]]:
    """A fault's own sentence says more than its part's advice, but only in English."""
    camera = _camera(flow, feed)
    found = [(say("Camera"), not camera.advice, words(camera.sentence))]
    for name, check in checks.items():
        if part := health.PARTS.get(name):
            try:
                found.append((part.name, True, words(check())))
            except health.FAILURES as fault:
                found.append((part.name, False, str(fault) if words.language == "en" else words(part.advice)))
    off = (words(health.SWITCHED_OFF), None if flow.surroundings.camera else words(camera.title))
    return [
        {"part": words(name), "ok": ok, "off": text in off, "text": text, "language": words.language}
        for name, ok, text in found
    ]


def _camera(flow: Flow, feed: CameraFeed | None) -> findings.Finding:
    if unseeing := findings.of_camera(flow.surroundings):
        return unseeing
    if not (feed and (latest := feed.reader.latest)):
        return findings.FAULTS["camera"]
    if (seen := aiming.sight(*latest, bounded=False)).trouble:
        return findings.of_sight(seen)
    read = say_count("It reads {n} sticker just now", "It reads {n} stickers just now", seen.stickers)
    return findings.Finding("camera", read)
