"""`guisantes demo`: a pretend table, in a browser or the terminal. It keeps its games in memory."""

import sys
import time
import webbrowser
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from threading import Thread

from device.app import listeners
from device.app.companion import Companion
from device.app.feed import CameraFeed, play_film
from device.app.loop import Loop
from device.cli.records import described
from device.demo.children import Children
from device.demo.visit import ONLY_A_DEMO, Visit
from device.dialogue.inputs import Command
from device.hardware.camera import LiveCamera
from device.hardware.terminal import Terminal
from device.logbook.keeper import Keeper
from device.saves.store import Store
from device.table.views import View
from rules.state import FULL_DECK, Game
from vision.simulated.camera import OVER_THE_MAT, OVER_THE_TABLE, Camera
from vision.sources.frame import Frame, frame_of

_PLAYERS = ("Ana", "Luis", "Eva")
_FRAME = 0.1  # seconds
_AFTER_THE_GAME = 35.0  # the quiet that ends it, and some time to see who has won


def demo(arguments: Namespace) -> None:
    view: View = arguments.view or "mat"
    if arguments.watch:
        watch(arguments.language, view=view)
        return
    with pretend_page(arguments.port, arguments.language, view=view) as (loop, address):
        print(address, flush=True)
        print("The pretend table is open. Ctrl-C closes it.", file=sys.stderr)
        if not arguments.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            loop.run()


def watch(language: str | None, seed: int | None = None, view: View = "mat") -> None:
    """At a child's pace in a terminal; into a pipe, as fast as it can."""
    companion = _pretend_game(language, FULL_DECK, view)
    terminal = Terminal(sys.stdout, "A pretend game, read from drawn camera frames. Ctrl-C stops it.")
    companion.listeners.append(listeners.on_new_screen(listeners.showing(terminal.show)))
    frames = _open_table(companion.flow.game, seed) if view == "table" else _autoplayed(companion, seed)
    play_film(companion, _paced(frames) if sys.stdout.isatty() else frames)
    print(*described(companion.flow.game), sep="\n")


@contextmanager
def pretend_page(
    port: int, language: str | None, seed: int | None = None, deck: int = FULL_DECK, view: View = "mat"
) -> Iterator[tuple[Loop, str]]:
    """The loop, still to be run, and the page's address."""
    from device.web.guards import Guard
    from device.web.routes import Extras, page
    from device.web.server import Server

    companion = _pretend_game(language, deck, view)
    loop, game = Loop(companion), companion.flow.game
    feed, visit = CameraFeed(companion, loop.post), Visit(companion, seed)
    Keeper(companion)
    loop.chores.append(visit.tend)

    def at_the_mat() -> Generator[Frame, None, None]:
        camera = Camera(*OVER_THE_MAT)
        while True:
            yield frame_of(time.monotonic(), camera.shoot(visit.table.scene))
            time.sleep(_FRAME)

    def at_the_open_table() -> Generator[Frame, None, None]:
        while True:
            filmed = loop.ask(lambda: companion.store.number)
            for frame in _paced(_open_table(game, seed)):
                yield replace(frame, time=time.monotonic())
                if left := companion.store.number != filmed:  # by the device's menu, and the film cannot follow
                    break
            loop.send(_new_game(deck))
            if left:
                loop.send(ONLY_A_DEMO)

    extras = Extras(table=visit.describe, grant=visit.grant)
    with ExitStack() as stack:
        server = stack.enter_context(closing(Server(page(loop, feed, Guard(), extras), "127.0.0.1", port)))
        stack.enter_context(closing(LiveCamera(at_the_open_table if view == "table" else at_the_mat, feed.look)))
        yield loop, f"http://127.0.0.1:{server.port}/"


def _pretend_game(language: str | None, deck: int, view: View) -> Companion:
    companion = Companion(Store(None), camera=True, language=language, view=view)
    companion.handle(_new_game(deck), 0)
    return companion


def _new_game(deck: int) -> Command:
    return Command("new_game", {"names": _PLAYERS, "deck": deck, "series": "top"})


def _autoplayed(companion: Companion, seed: int | None) -> Iterator[Frame]:
    camera, visit = Camera(*OVER_THE_MAT), Visit(companion, seed)
    visit.autoplay.playing = True
    for now in count(0, _FRAME):
        if companion.flow.game.over and not companion.flow.announcements:
            return
        visit.tend(now)
        yield frame_of(now, camera.shoot(visit.table.scene))


def _open_table(game: Game, seed: int | None) -> Iterator[Frame]:
    return Camera(*OVER_THE_TABLE).film(Children(game, seed).play(quiet=_AFTER_THE_GAME))


def _paced(frames: Iterator[Frame]) -> Iterator[Frame]:
    began = time.monotonic()
    for frame in frames:
        time.sleep(max(0, began + frame.time - time.monotonic()))
        yield frame
