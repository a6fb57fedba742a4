"""Fixtures for testing widgets in a stub scene."""

import pytest

from nucleum_game.ui.scene import Scene
from tests.support.driver import Driver


class StubScene(Scene):
    """A scene that delegates drawing to a function, and records unhandled keys."""

    def __init__(self, draw):
        self.draw = draw
        self.keys = []

    def handle_key(self, event):
        self.keys.append(event.key)
        return False


@pytest.fixture
def driver_factory():
    def create_driver(draw, size=(1280, 650), pixel_ratio=1):
        driver = Driver(size, pixel_ratio)
        driver.app.push_scene(StubScene(draw))
        driver.app.render_frame()
        return driver

    return create_driver


class CallRecorder(list):
    """A list of recorded calls. Calling it with a name returns a handler that appends to it."""

    def __call__(self, name):
        return lambda *arguments: self.append((name, *arguments) if arguments else name)


@pytest.fixture
def calls():
    return CallRecorder()
