"""Is everything working? The doctor's checks that do not disturb a game, as the page lists them."""

from typing import Any

from device.app import health
from device.app.feed import CameraFeed
from device.dialogue import findings
from device.dialogue.screen import say_count
from device.dialogue.state import Flow
from device.web.words import Translator
from vision import aiming


def live_results(flow: Flow, feed: CameraFeed | None, checks: health.Checks) -> list[health.Result]:
    camera, shown = _camera(flow, feed), {part: check for part, check in checks.items() if part in health.PARTS}
    return [health.Result("camera", not camera.advice, camera.sentence), *health.results(shown)]


def listed_result(result: health.Result, flow: Flow) -> dict[str, Any]:
    """A fault's own sentence says more than its part's advice, but only in English."""
    words, (name, advice) = Translator.of(flow), health.PARTS[result.part]
    text = result.text if result.ok or words.language == "en" else advice or result.text
    off = text == health.SWITCHED_OFF or (result.part == "camera" and not flow.surroundings.camera)
    return {"part": words(name), "ok": result.ok, "off": off, "text": words(text), "language": words.language}


def _camera(flow: Flow, feed: CameraFeed | None) -> findings.Finding:
    if unseeing := findings.of_camera(flow.surroundings):
        return unseeing
    if not (feed and (latest := feed.reader.latest)):
        return findings.FAULTS["camera"]
    if (seen := aiming.sight(*latest, bounded=False)).trouble:
        return findings.of_sight(seen)
    read = say_count("It reads {n} sticker just now", "It reads {n} stickers just now", seen.stickers)
    return findings.Finding("camera", read)
