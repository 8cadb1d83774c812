import pytest

from tests.support.films import Film
from tests.support.mat_camera import Conditions


@pytest.fixture(scope="session")
def video(tmp_path_factory):
    folder = tmp_path_factory.mktemp("film")
    Film(2, 1, turns=1).write(folder / "film.avi", folder / "presses", Conditions())
    return folder / "film.avi"
