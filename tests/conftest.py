"""Global test setup: dummy SDL drivers, temporary data directories and loopback-only sockets."""

import os
from functools import lru_cache

import pytest

from nucleum_game import i18n
from nucleum_game.table import map_view
from nucleum_game.table.landscape.renderer import Landscape
from tests.support import network_guard

pytest_plugins = [
    f"tests.support.{name}"
    for name in (
        "lan",
        "nucleum_table",
        "powergrid_table",
        "replay",
        "replication",
        "scenes",
        "tutorial",
        "ui",
        "x11",
    )
]

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
network_guard.restrict_to_loopback()


@pytest.fixture(scope="session", autouse=True)
def _session_data_directory(tmp_path_factory):
    """The data directory of shared fixtures, which run before `data_directory`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUCLEUM_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _shared_landscapes():
    """A landscape cache enlarged to 24 entries, because tests alternate between maps and window
    sizes.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(map_view, "get_landscape", lru_cache(maxsize=24)(Landscape))
        yield


@pytest.fixture(autouse=True)
def _language_reset():
    yield
    i18n.set_language(i18n.ENGLISH)


@pytest.fixture(params=list(i18n.LANGUAGES))
def language(request):
    """Each supported language in turn. A `Driver` created later uses it as the system language."""
    i18n.set_language(request.param)
    return request.param


@pytest.fixture(autouse=True)
def data_directory(tmp_path_factory, monkeypatch):
    """An empty data directory for this test's saves and settings."""
    directory = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NUCLEUM_HOME", str(directory))
    return directory
