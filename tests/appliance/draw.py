"""Draw the camera's frames and the screen's words beforehand, since the emulated machine is slow."""

import json
import sys
from pathlib import Path

import cv2

from device.screens.type import HUGE, LARGE, SMALL, lettering
from rules.notation import parse_card
from tests.appliance.game import HANDFULS, SHOTS, WORDS
from tests.support.mat_camera import Conditions, Laid, PretendCamera, Scene


def columns(word, size):
    """Each as a number whose lowest bit is the top pixel, and how high they are."""
    picture = lettering(word, size)
    picture = picture.crop(picture.getbbox())
    width, height = picture.size
    return [sum(bool(picture.getpixel((x, y))) << y for y in range(height)) for x in range(width)], height


def draw(folder):
    folder.mkdir()
    camera = PretendCamera(Conditions(), colour=True)
    for name, cards in HANDFULS.items():
        laid = (Laid(parse_card(card), 220 + 270 * n, 300 + 30 * n, 25 * n) for n, card in enumerate(cards.split()))
        scene = Scene(tuple(laid))
        for shot in range(SHOTS):
            cv2.imwrite(str(folder / f"{name} {shot}.jpg"), camera.shoot(scene), (cv2.IMWRITE_JPEG_QUALITY, 80))
    words = {word: [columns(word, size) for size in (SMALL, LARGE, HUGE)] for word in WORDS}
    (folder / "words.json").write_text(json.dumps(words))


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
