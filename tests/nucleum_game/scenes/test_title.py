"""Tests of the title animation, attract mode and scene fades."""

import subprocess
import sys

import pygame
import pytest

from nucleum_game.app import attract
from nucleum_game.app.attract import AttractScene
from nucleum_game.scenes import title_background
from nucleum_game.scenes.title import TitleScene
from tests.support.scenes import click_hotspots, create_match


def render_frame(driver):
    driver.app.render_frame()
    return driver.app.surface.get_buffer().raw


def test_title_animation_stops_when_idle_and_resumes_on_input(start_app):
    driver = start_app()
    first_frame = render_frame(driver)
    assert driver.advance_time(0.1)
    assert render_frame(driver) != first_frame
    driver.advance_time(title_background.IDLE_TIMEOUT)
    assert not driver.advance_time(0.1)
    driver.hover(("new",))
    assert driver.advance_time(0.1)


@pytest.mark.parametrize("reason", ["unfocused", "reduced motion"])
def test_animation_and_attract_mode_are_disabled_when_unfocused_or_reduced(start_app, reason):
    driver = start_app()
    if reason == "unfocused":
        driver.send_event(pygame.WINDOWFOCUSLOST)
    else:
        driver.app.settings.apply_changes(reduced_motion=True)
    assert not driver.advance_time(0.1)
    assert not driver.advance_time(2 * attract.IDLE_TIMEOUT)
    assert isinstance(driver.app.scene, TitleScene)


@pytest.mark.parametrize("input_kind", ["click", "move", "key", "wheel", "unfocus"])
def test_any_input_ends_attract_mode_and_is_consumed(start_app, input_kind):
    driver = start_app()
    driver.hover(("quit",))
    driver.advance_time(attract.IDLE_TIMEOUT - 1)
    assert isinstance(driver.app.scene, TitleScene)
    driver.advance_time(1)
    demo = driver.app.scene.demo_app
    assert driver.has_text("Demonstration")
    assert driver.get_clickable_keys() == []
    {
        "click": driver.press_mouse_button,
        "move": lambda: driver.send_event(pygame.MOUSEMOTION, pos=driver.mouse_position),
        "key": lambda: driver.press_keys("return"),
        "wheel": lambda: driver.scroll_wheel(1),
        "unfocus": lambda: driver.send_event(pygame.WINDOWFOCUSLOST),
    }[input_kind]()
    driver.advance_time(0.01)
    driver.release_mouse_button()
    driver.advance_time(0.01)
    assert isinstance(driver.app.scene, TitleScene)
    assert driver.app.navigator.is_running
    assert demo.navigator.match is None


def test_title_idle_timer_restarts_after_attract_game_ends(start_app, monkeypatch):
    monkeypatch.setattr(attract, "_SKIPPED_MOVE_COUNT", 0)
    driver = start_app()
    driver.advance_time(attract.IDLE_TIMEOUT)
    driver.advance_time(0)
    driver.app.scene.demo_app.scenes[0].delegate.show_results([("Play", "vp", (1, 2, 3, 4))])
    driver.advance_time(5)
    assert isinstance(driver.app.scene, AttractScene)
    driver.advance_time(20)
    driver.advance_time(attract.IDLE_TIMEOUT - 1)
    assert isinstance(driver.app.scene, TitleScene)


def test_fade_starts_immediately_accepts_input_and_ends_on_target_frame(start_app):
    reference_driver = start_app()
    click_hotspots(reference_driver, "settings")
    expected_frame = render_frame(reference_driver)
    driver = start_app()
    driver.app.enable_fades()
    driver.hover(("settings",))
    before = render_frame(driver)
    click_hotspots(driver, "settings")
    assert render_frame(driver) not in (before, expected_frame)
    assert ("back",) in driver.get_clickable_keys()
    driver.advance_time(1)
    assert render_frame(driver) == expected_frame
    driver.advance_time(1)
    assert not driver.app.render_frame()


def test_title_button_positions_are_independent_of_progress(start_app, language):
    def get_button_rects():
        return {hotspot.key: hotspot.rect for hotspot in driver.get_hotspots()}

    driver = start_app()
    expected = get_button_rects()
    expected[("continue",)] = expected.pop(("first_lesson",))
    driver.app.settings.apply_changes(finished_a_game=True)
    assert get_button_rects() == expected
    assert ("continue",) not in driver.get_clickable_keys()
    create_match().close()
    driver.app.navigator.show_title()
    assert get_button_rects() == expected
    assert ("continue",) in driver.get_clickable_keys()


def test_reduced_motion_disables_fades(start_app):
    driver = start_app()
    driver.app.enable_fades()
    driver.app.settings.apply_changes(reduced_motion=True)
    click_hotspots(driver, "settings")
    assert not driver.app.fade.is_running


def test_title_imports_no_network_or_table_modules():
    code = """
import sys, nucleum_game.cli, nucleum_game.app.main_loop
from tests.support.driver import Driver

driver = Driver()
driver.app.navigator.show_title()
driver.advance_time(1)
driver.click(("new",))
driver.app.render_frame()
print(*sys.modules)
"""
    module_names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "nucleum_game.scenes.title" in module_names
    prefixes = ("zeroconf", "net.transport", "nucleum_game.table", "nucleum_game.match.lan")
    assert [name for name in module_names if name.startswith(prefixes)] == []
