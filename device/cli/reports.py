"""`guisantes report`, and `replay` of what it writes."""

import logging
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from device.errors import BadInput
from device.files.paths import data_folder
from device.files.writing import write_whole
from device.logbook.opening import replay_report
from device.logbook.report import make_report
from device.saves.store import Store
from rules.state import Game

log = logging.getLogger(__name__)


def report(arguments: Namespace) -> None:
    from device.cli.doctor import findings  # slow to import, and `replay` has no use for it

    folder = data_folder(arguments.data)
    with closing(Store(folder, writing=False)) as store:
        lines = (line for _, line in findings(arguments, asking=False))
        packed = make_report(store, arguments.game or store.number, lines, arguments.remark)
    if not packed:
        raise BadInput(f"{folder}: holds no {f'game {arguments.game}' if arguments.game else 'saved game'}")
    write_whole(arguments.zip, packed)


def replayed(path: Path) -> Game:
    outcome = replay_report(path)
    if outcome.bridges:
        log.warning("%s: some inputs were not kept, so the saved game stood in for them", path)
    if not outcome.same:
        log.warning("%s: this version ends in another state than the one that was reported", path)
    return outcome.timeline.now.game
