"""Tests of tooltip placement, dismissal and click-through."""

import pytest
from pygame import FRect, Vector2

from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.scene_manager import TOOLTIP_DELAY
from nucleum_game.ui.tooltip import HELP_BUTTON_KEY, INSTRUCTION_PANEL_KEY

TARGET_RECT = FRect(600, 300, 60, 30)
TOOLTIP = Tooltip("Thing", ["Some words about it."] * 4)


@pytest.fixture
def tooltip_driver(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(("floor",), canvas.rect, calls("floor"))
        canvas.add_hotspot(("thing",), TARGET_RECT, calls("thing"), tooltip=TOOLTIP)

    driver = driver_factory(draw_scene)
    driver.app.scene.get_help_action = lambda key: calls(("rules", *key))
    driver.hover(("thing",), tooltip=True)
    return driver


def test_tooltip_passes_clicks_through_except_on_help_button(tooltip_driver, calls):
    tooltip_driver.click(Vector2(tooltip_driver.app.tooltip_rect.center))
    tooltip_driver.hover(("thing",), tooltip=True)
    tooltip_driver.click(HELP_BUTTON_KEY)
    assert calls == ["floor", ("rules", "thing")]


def test_f1_over_help_button_opens_help_for_target(tooltip_driver, calls):
    tooltip_driver.hover(HELP_BUTTON_KEY)
    tooltip_driver.press_keys("f1")
    assert calls == [("rules", "thing")]


def test_tooltip_closes_when_pointer_moves_away_from_help_button(tooltip_driver):
    chip_centre = Vector2(tooltip_driver.get_hotspot(HELP_BUTTON_KEY).rect.center)
    tooltip_driver.hover(TARGET_RECT.center + (TARGET_RECT.center - chip_centre).normalize() * 50)
    assert tooltip_driver.app.tooltip_rect is None


def test_tooltip_closes_when_pointer_stops_before_help_button(tooltip_driver):
    tooltip_driver.hover(Vector2(tooltip_driver.get_hotspot(HELP_BUTTON_KEY).rect.midleft) - (3, 0))
    assert tooltip_driver.app.tooltip_rect
    tooltip_driver.advance_time(TOOLTIP_DELAY + 0.01)
    tooltip_driver.app.render_frame()
    assert tooltip_driver.app.tooltip_rect is None


def test_help_button_is_hidden_without_guide_entry(tooltip_driver):
    tooltip_driver.app.scene.get_help_action = lambda _key: None
    tooltip_driver.app.request_redraw()
    assert HELP_BUTTON_KEY not in tooltip_driver.get_clickable_keys()
    assert tooltip_driver.app.tooltip_rect


@pytest.mark.parametrize("hovered_index", range(8))
def test_tooltip_avoids_sibling_hotspots_even_if_disabled(driver_factory, calls, hovered_index):
    hand_rects = [FRect(400 + 64 * (n % 4), 570 + 34 * (n // 4), 60, 30) for n in range(8)]

    def draw_scene(canvas):
        canvas.add_hotspot(("board",), (0, 300, 1280, 260), calls("board"))
        for index, rect in enumerate(hand_rects):
            canvas.add_hotspot(("hand", index), rect, tooltip=TOOLTIP)

    driver = driver_factory(draw_scene)
    driver.hover(("hand", hovered_index), tooltip=True)
    assert driver.app.tooltip_rect.collidelist(hand_rects) == -1


def test_tooltip_is_suppressed_after_click_until_pointer_moves(tooltip_driver):
    tooltip_driver.click(Vector2(TARGET_RECT.center))
    tooltip_driver.hover(Vector2(TARGET_RECT.move(2, 0).center), tooltip=True)
    assert tooltip_driver.app.tooltip_rect is None
    tooltip_driver.hover(Vector2(TARGET_RECT.move(15, 0).center), tooltip=True)
    assert tooltip_driver.app.tooltip_rect


def test_tooltip_covers_controls_before_instruction_panel(driver_factory, calls):
    panel_rect = FRect(0, 200, TARGET_RECT.left - 4, 230)

    def draw_scene(canvas):
        canvas.add_hotspot(("floor",), (TARGET_RECT.left, 0, 680, 650), calls("floor"))
        canvas.add_hotspot(("board",), (TARGET_RECT.left, 0, 680, 650), calls("board"))
        canvas.add_hotspot(INSTRUCTION_PANEL_KEY, panel_rect, solid=True)
        canvas.add_hotspot(("thing",), TARGET_RECT, tooltip=TOOLTIP)

    driver = driver_factory(draw_scene)
    driver.hover(("thing",), tooltip=True)
    assert not driver.app.tooltip_rect.colliderect(panel_rect)
