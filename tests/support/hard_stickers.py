"""Pictures of twelve cards whose stickers are hard to read, through a JPEG webcam."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.cards import Card
from tests.support.spoilers import SPOILERS, face_of, streak
from vision.geometry import Picture
from vision.simulated.cards import FINE
from vision.tag import TEXTS, card_of, is_ours


@dataclass(frozen=True)
class Kind:
    module: float = 3.0  # pixels
    light: float = 1
    noise: float = 3  # standard deviation, in grey levels
    blur: float = 0.6  # standard deviation, in pixels
    smear: float = 0  # modules
    spoiler: str | None = None


KINDS = {
    "far": Kind(module=1.4),
    "far in the evening": Kind(module=2, light=0.45, noise=6, blur=0.9),
    "under a thumb": Kind(spoiler="thumb"),
    "smeared": Kind(smear=2.5),
    "in glare": Kind(spoiler="glare"),
    "scribbled on": Kind(spoiler="crayon"),
}
CARDS = [text for text in TEXTS if card_of(text)]
_ASKEW = 0.025  # of a card's width, at each corner: a card in a hand is not flat under the camera


def stranger(rng: np.random.Generator) -> str:
    """A sticker's text with one character changed, or with the copy 00."""
    text = CARDS[rng.integers(len(CARDS))]
    if rng.random() < 0.1:
        return text[:-2] + "00"
    at = rng.integers(len(text))
    text = text[:at] + rng.choice(list("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-")) + text[at + 1 :]
    return stranger(rng) if is_ours(text) else text


def dozen(kind: Kind, rng: np.random.Generator, strangers: bool = False) -> tuple[Picture, set[str]]:
    """A picture, and the texts in it."""
    texts = [stranger(rng) for _ in range(12)] if strangers else rng.choice(CARDS, 12, replace=False).tolist()
    tiles = [placed(_spoilt(card_of(text) or text, kind, rng), kind, rng)[0] for text in texts]
    return filmed(np.vstack([np.hstack(tiles[row : row + 4]) for row in (0, 4, 8)]), kind, rng), set(texts)


def placed(face: Picture, kind: Kind, rng: np.random.Generator) -> tuple[Picture, Picture]:
    """A grey face laid at any angle, and the homography that took it there."""
    wide = len(face) / FINE * kind.module
    size, fine = round(1.45 * wide), 2 if kind.module > 2.5 else 4
    square, angle = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2, rng.uniform(0, 2 * np.pi)
    turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    corners = (square + rng.uniform(-_ASKEW, _ASKEW, (4, 2))) @ turn * wide + size / 2 + rng.random(2)
    pose = cv2.getPerspectiveTransform(np.float32((square + 0.5) * len(face)), np.float32(corners * fine))
    tile = cv2.warpPerspective(face, pose, (size * fine,) * 2, borderValue=rng.uniform(90, 200))
    tile = cv2.resize(tile, (size, size), interpolation=cv2.INTER_AREA)
    if kind.smear:
        angle, length = rng.uniform(0, np.pi), kind.smear * kind.module
        tile = cv2.filter2D(tile, -1, streak(length * np.cos(angle), length * np.sin(angle)))
    return tile, np.diag([1, 1, fine]) @ pose


def filmed(picture: Picture, kind: Kind, rng: np.random.Generator) -> Picture:
    picture = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), kind.blur) * kind.light
    picture += kind.noise * rng.standard_normal(picture.shape, np.float32)
    packed = cv2.imencode(".jpg", picture.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 70))[1]
    return cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE)


def _spoilt(card: Card | str, kind: Kind, rng: np.random.Generator) -> Picture:
    face = face_of(card, quiet=int(rng.integers(2, 5)))  # stickers are often cut too close
    if kind.spoiler:
        SPOILERS[kind.spoiler](face, rng)
    return cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
