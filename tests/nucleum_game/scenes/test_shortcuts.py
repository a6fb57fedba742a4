"""Tests of the shortcuts page and of menu navigation without a mouse."""

from pathlib import Path

import pytest

from nucleum_game import i18n
from nucleum_game.app import attract
from nucleum_game.scenes.shortcuts import ShortcutsScene
from nucleum_game.scenes.title import TitleScene
from nucleum_game.ui import bindings, focus_navigation
from tests.support.input_drivers import GamepadDriver, KeyboardDriver, iter_reachable_hotspots
from tests.support.scenes import create_match

MANUAL = Path(__file__).parents[3] / "docs/controls.md"


@pytest.mark.usefixtures("language")
def test_shortcuts_page_opens_by_key_from_settings_and_from_menu(start_app):
    driver = start_app()
    driver.press_keys("f2")
    assert all(driver.has_text(i18n._(binding.description)) for binding in bindings.ALL_BINDINGS)
    assert driver.find_text_layout_errors() == []
    driver.press_keys("f2")
    input_driver = GamepadDriver(driver)
    input_driver.click(("settings",))
    input_driver.click(("shortcuts",))
    assert isinstance(driver.app.scene, ShortcutsScene)
    driver.app.navigator.show_match(create_match())
    input_driver.click(("menu",))
    input_driver.click(("shortcuts",))
    assert isinstance(driver.app.scene, ShortcutsScene)


@pytest.mark.parametrize("binding", bindings.ALL_BINDINGS, ids=lambda binding: binding.keys[0])
def test_manual_lists_each_binding(binding):
    keys, button = (
        ", ".join(bindings.format_key_names(binding.keys)),
        bindings.format_button_name(binding.button),
    )
    row = f"| {binding.description} | {keys} | {button} |".replace("  ", " ")
    assert row in MANUAL.read_text(encoding="utf-8")


@pytest.mark.parametrize("screen", ["new", "solo", "load", "settings"])
def test_all_menu_controls_are_reachable_from_initial_focus(start_app, screen):
    create_match().close()
    driver = start_app()
    KeyboardDriver(driver).click((screen,))
    hotspots, focused_hotspot = driver.get_hotspots(), driver.get_hotspot(driver.focus)
    reachable_keys = {
        focused_hotspot.key,
        *(hotspot.key for hotspot, _step in iter_reachable_hotspots(hotspots, focused_hotspot)),
    }
    assert reachable_keys == {
        hotspot.key for hotspot in focus_navigation.list_focusable_hotspots(hotspots)
    }
    driver.press_keys("escape")
    assert driver.focus == (screen,)


def test_gamepad_input_delays_and_ends_attract_mode(start_app):
    driver = start_app()
    for _ in range(3):
        driver.advance_time(attract.IDLE_TIMEOUT * 0.6)
        assert isinstance(driver.app.scene, TitleScene)
        driver.press_buttons("dpad:down")
    driver.advance_time(attract.IDLE_TIMEOUT + 1)
    assert isinstance(driver.app.scene, attract.AttractScene)
    driver.press_buttons("a")
    driver.advance_time(0)
    assert isinstance(driver.app.scene, TitleScene)
