"""Make the samples of the formats that are not released yet: python -m tests.support.samples

Once a format is released, its sample never changes, and its function here goes.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from device.dialogue.inputs import Press
from tests.device.table.test_open_table import midgame
from tests.support.commands import ROOT
from tests.support.families.family import Family
from tests.support.logbooks import Evening
from tests.support.table import cards
from vision.mat import Mat


def games_3(folder):
    midgame(folder=folder).switch_off()
    return folder / "games.db"


def report_1(folder):
    evening = Evening(folder, "table").watch(Family("tidy", 0, players=2, deck=24), lambda flow: flow.game.centre < 14)
    evening.do("fix", seat=1, value=2, stack="gr").restart().do("prefer", key="view", value="mat").send(Mat()).wait(2)
    evening.send(Mat(cards("g1-77"))).wait(2).send(Press("ok")).send(Mat()).wait(2)
    remark = "A sample with every kind of note: an open table, a correction, a restart, and then the mat."
    return evening.report(remark=remark)


if __name__ == "__main__":
    for name, make in (("games-3.db", games_3), ("report-1.zip", report_1)):
        with TemporaryDirectory() as folder:
            shutil.copy(make(Path(folder)), ROOT / "tests" / "samples" / name)
