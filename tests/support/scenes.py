import pytest

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.match import Match
from nucleum_game.seats import COLOURS, Seat
from nucleum_game.ui.scene import Scene
from tests.support.driver import Driver

WIDEST_NAMES = ("W" * 16, "Błażej Żółć", "M" * 16, "Жанна Щербакова")


class StubTableScene(Scene):
    """A stub table scene for testing the menus in isolation."""

    def __init__(self, context, match, delegate):
        self.delegate = delegate
        match.update(bots_may_move=False)

    def draw(self, canvas):
        canvas.add_hotspot(("menu",), (0, 0, 40, 40), self.delegate.open_menu, shortcut="escape")


@pytest.fixture
def stub_table_scene(monkeypatch):
    for frontend in FRONTENDS.values():
        monkeypatch.setattr(frontend, "create_table", StubTableScene)


@pytest.fixture
def start_app(stub_table_scene):
    """A factory that closes the previous application and starts one on the title screen."""
    drivers = []

    def start_app(size=(1280, 650), pixel_ratio=1):
        if drivers:
            drivers[-1].app.close()
        drivers.append(Driver(size, pixel_ratio))
        drivers[-1].app.navigator.show_title()
        return drivers[-1]

    yield start_app
    for driver in drivers:
        driver.app.close()


def create_match(names=("Ada", "Jonas")):
    seats = [Seat(name, colour, "human") for name, colour in zip(names, COLOURS, strict=False)]
    match = Match.create_new_game("nucleum", seats, {}, seed=1)
    match.update(bots_may_move=False)
    return match


def click_hotspots(driver, *keys):
    for key in keys:
        driver.click(key if isinstance(key, tuple) else (key,))
