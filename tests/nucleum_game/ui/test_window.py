"""Tests of the window's event loop, using SDL's dummy video driver."""

import ctypes
import os
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pygame
import pytest
from pygame import Event, Surface

from nucleum_game.ui.scene_manager import SceneManager
from nucleum_game.ui.window import Window, compute_window_sizes
from tests.support.ui import StubScene


@pytest.mark.parametrize("desktop_size", [(1024, 600), (1280, 720), (1366, 768), (5120, 1440)])
def test_window_sizes_fit_desktop(desktop_size):
    initial_size, minimum_size = compute_window_sizes(desktop_size)
    assert minimum_size[0] <= initial_size[0] <= desktop_size[0]
    assert minimum_size[1] <= initial_size[1] < desktop_size[1]
    assert minimum_size == (1280, 650) or desktop_size[0] < 1280


def test_window_handles_resize_and_fullscreen_without_audio(monkeypatch, calls):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    scene_manager = SceneManager(Surface((1, 1)))
    scene_manager.push_scene(
        StubScene(lambda canvas: canvas.add_hotspot(("all",), canvas.rect, calls("click")))
    )
    with closing(Window("Test", "nucleum")) as window:
        for apply_change in (
            lambda: setattr(window.native, "size", (1500, 900)),
            lambda: window.set_fullscreen(True),
            lambda: window.set_fullscreen(False),
        ):
            apply_change()
            window.run_frame(scene_manager)
            assert scene_manager.surface.size == window.native.size
            corner = (window.native.size[0] - 1, window.native.size[1] - 1)
            for event_type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                pygame.event.post(Event(event_type, pos=corner, button=1))
            window.run_frame(scene_manager)
        frame_count = scene_manager.frame_count
        window.run_frame(scene_manager)
        assert scene_manager.frame_count == frame_count
    assert calls == ["click"] * 3


def test_window_allows_screensaver():
    pygame.display.quit()
    with closing(Window("Test", "nucleum")):
        assert pygame.display.get_allow_screensaver()


def test_window_sizes_use_scaled_points_on_windows(monkeypatch):
    windll = Mock()
    windll.user32.GetDpiForSystem.return_value = 144
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr("nucleum_game.ui.window.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    with closing(Window("Test", "nucleum")) as window:
        assert os.environ["SDL_WINDOWS_DPI_SCALING"] == "1"
        assert window.native.size == window.native.minimum_size == (1280, 650)


def test_window_ignores_fullscreen_and_gamepad_errors(monkeypatch):
    raise_error = Mock(side_effect=pygame.error("unsupported"))
    monkeypatch.setattr("nucleum_game.ui.gamepad.controller.init", raise_error)
    monkeypatch.setattr(
        pygame, "Window", type("Window", (pygame.Window,), {"set_fullscreen": raise_error})
    )
    manager = SceneManager(Surface((1, 1)))
    manager.push_scene(StubScene(lambda canvas: None))
    with closing(Window("Test", "nucleum", fullscreen=True)) as window:
        window.set_fullscreen(True)
        window.run_frame(manager)
    assert (manager.frame_count, raise_error.call_count) == (1, 2)
