"""Draw docs/open-table.gif: a pretend table beside the screen of a companion that reads it."""

import math
import random
from collections import deque
from dataclasses import replace
from functools import partial

import cv2
from PIL import Image, ImageDraw, ImageFont

from device.demo.children import Children
from device.dialogue import foreground
from device.dialogue.actions import start
from device.dialogue.state import Flow
from device.dialogue.step import step
from device.preferences import Preferences
from device.screens.render import render
from rules.state import Game, new_game
from tests.support.table_camera import Lens, TableCamera, TableScene
from vision.simulated.camera import OVER_THE_TABLE, Camera, shutter
from vision.sources.frame import frame_of
from vision.tracking.table_reader import TableReader

SEED, BEFORE, AFTER = 3, 28, 4  # seconds around its first mega-pea
SPEED = 1.5
TABLE, PANEL = (640, 360), 272


def up_to_the_first_mega_pea() -> deque[tuple[TableScene, Flow]]:
    game, shown, won_at = new_game(("Ana", "Luis", "Eva")), deque(maxlen=5 * (BEFORE + AFTER)), math.inf
    flow, reader, camera = (
        start(Flow(preferences=Preferences(view="table")), game),
        TableReader(),
        Camera(*OVER_THE_TABLE),
    )
    for time, scene in shutter(Children(game, SEED).play(), random.Random(SEED)):
        flow, _ = step(flow, reader.look(frame_of(time, camera.shoot(scene))), time)
        shown.append((TableScene(scene.cards, scene.arms), flow))
        if any(player.mega_peas for player in flow.game.players) and time > (won_at := min(won_at, time)) + AFTER:
            break
    return shown


def picture_of(scene: TableScene, flow: Flow, camera: TableCamera) -> Image.Image:
    table = cv2.resize(camera.shoot(scene), TABLE, interpolation=cv2.INTER_AREA)[..., ::-1]
    picture = Image.new("RGB", (TABLE[0] + PANEL, TABLE[1]), "#20262b")
    picture.paste(Image.fromarray(table))
    screen = render(replace(foreground.screen(flow), flash=False), "en")
    picture.paste(screen.resize((256, 128), Image.Resampling.NEAREST), (TABLE[0] + 8, 16))
    _rows(ImageDraw.Draw(picture), flow.game)
    return picture


def _rows(pen: ImageDraw.ImageDraw, game: Game) -> None:
    write = partial(pen.text, font=ImageFont.load_default(16), fill="white")
    for n, player in enumerate(game.players):
        left, top = TABLE[0] + 12, 164 + 64 * n
        write((left, top), f"{player.name}: {player.mega_peas} mega, {player.mash} mash")
        for value, stack in enumerate(player.row):
            box = (left + 42 * value, top + 22, left + 42 * value + 36, top + 52)
            pen.rectangle(box, {"g": "#3f9a4a", "r": "#c04040", "": None}[stack[-1:]], "#56606a")
            if stack:
                write((box[0] + 18, top + 37), f"{value + 1}" + f"x{len(stack)}" * (len(stack) > 1), anchor="mm")


if __name__ == "__main__":
    in_colour = TableCamera(Lens(noise=0, shadow=0), colour=True)
    shown = [picture_of(scene, flow, in_colour) for scene, flow in up_to_the_first_mega_pea()]
    palette = shown[-12].quantize(64, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in shown)
    first.save("docs/open-table.gif", save_all=True, append_images=rest, duration=200 / SPEED, loop=0, optimize=True)
