from itertools import count
from types import SimpleNamespace

import pytest

from vision import timing


@pytest.mark.parametrize(("seconds", "verdicts"), [(0.3, [False, True]), (0.5, [False, False])])
def test_a_slow_computer_is_told_which_view_it_keeps_up_with(monkeypatch, seconds, verdicts):
    monkeypatch.setattr(timing, "time", SimpleNamespace(thread_time=count(0, seconds).__next__))
    timed = [timing.time_mat(), timing.time_open_table()]
    assert [each.keeps_up for each in timed] == verdicts
    assert timed[0].milliseconds == pytest.approx(1000 * seconds)
