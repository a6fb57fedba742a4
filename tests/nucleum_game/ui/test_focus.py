"""Tests of initial focus and focus navigation, on stub scenes."""

import pygame
import pytest
from pygame import FRect, Vector2

from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.slider import draw_slider
from nucleum_game.ui.widgets import draw_button
from tests.support.ui import StubScene


class StubGame:
    """A row of five pieces, enabled according to the current prompt, above a notes panel."""

    def __init__(self, *prompts):
        self.prompts, self.moves = prompts, []

    def draw(self, canvas):
        enabled_indices = self.prompts[len(self.moves)]
        with canvas.assign_zone("pieces"):
            for n in range(5):
                on_click = (lambda n=n: self.moves.append(n)) if n in enabled_indices else None
                rect = (100 + 100 * n, 100, 60, 60)
                canvas.add_hotspot(
                    (n,),
                    rect,
                    on_click,
                    disabled_reason=f"Not {n}",
                    highlighted=n in enabled_indices,
                )
        with canvas.assign_zone("notes"):
            canvas.add_hotspot(("note",), (100, 300, 60, 60), tooltip=Tooltip("A note"))
            draw_button(
                canvas, ("undo",), (200, 300, 60, 30), "Undo", self.moves.pop, shortcut="ctrl+z"
            )


def trace_focus(driver, *keys):
    return [driver.press_keys(key) or driver.focus[0] for key in keys]


def press_return(driver, delay):
    driver.app.render_frame()
    driver.advance_time(delay)
    for event_type in (pygame.KEYDOWN, pygame.KEYUP):
        driver.send_event(event_type, key=pygame.K_RETURN, mod=0, unicode="\r")


def test_navigation_skips_disabled_hotspots_unless_shift_arrow_is_used(driver_factory):
    driver = driver_factory(StubGame({0, 2, 4}).draw)
    assert trace_focus(driver, "tab", "tab", "right", "tab", "shift+tab", "left") == [
        0,
        2,
        4,
        0,
        4,
        2,
    ]
    assert trace_focus(driver, "shift+left") == [1]
    driver.advance_time(1)
    assert driver.has_text("Not 1")
    driver.press_keys("return")
    assert driver.app.toasts.messages == ["Not 1"]


def test_f6_cycles_zones_and_restores_focus(driver_factory):
    driver = driver_factory(StubGame({0, 2, 4}).draw)
    keys = ("tab", "tab", "f6", "right", "f6", "shift+f6", "tab")
    assert trace_focus(driver, *keys) == [0, 2, "note", "undo", 2, "undo", 0]


def test_arrows_stay_on_highlighted_hotspots_and_escape_returns_to_them(driver_factory):
    driver = driver_factory(StubGame({0, 2, 4}).draw)
    assert trace_focus(driver, "tab", "tab", "down", "shift+down", "escape") == [0, 2, 2, "undo", 2]


def test_focus_moves_to_nearest_new_choice_and_undo_restores_it(driver_factory):
    game = StubGame({0, 1}, {0, 3, 4}, set())
    driver = driver_factory(game.draw)
    assert trace_focus(driver, "tab", "tab", "return", "ctrl+z", "return") == [0, 1, 3, 1, 3]
    driver.press_keys("return", "return")
    assert game.moves == [1, 3]


def test_rapid_presses_do_not_activate_next_prompt(driver_factory):
    game = StubGame({0}, {0}, {1}, {2})
    driver = driver_factory(game.draw)
    driver.press_keys("tab")
    for _ in range(20):
        press_return(driver, delay=0.2)
    assert game.moves == [0]
    press_return(driver, delay=0.5)
    assert game.moves == [0, 0]


def test_unsolicited_prompt_gets_focus_and_ignores_immediate_press(driver_factory):
    game = StubGame(set(), {3}, set())
    driver = driver_factory(game.draw)
    driver.press_keys("tab")
    game.moves.append("the rival's move")
    driver.app.request_redraw()
    press_return(driver, delay=0.1)
    assert (driver.focus, len(game.moves)) == ((3,), 1)


def test_multi_selection_keeps_focus_until_choices_are_exhausted(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(("coal",), (100, 100, 60, 60), calls("coal"), highlighted=len(calls) < 2)
        canvas.add_hotspot(("oil",), (200, 100, 60, 60), calls("oil"), highlighted=not calls)
        draw_button(canvas, ("buy",), (100, 300, 60, 30), "Buy", calls("buy"), style="primary")

    assert trace_focus(driver_factory(draw_scene), "tab", "tab", "return", "return") == [
        "buy",
        "coal",
        "coal",
        "buy",
    ]


def test_mouse_click_does_not_set_keyboard_focus(driver_factory):
    game = StubGame({0}, {3})
    driver = driver_factory(game.draw)
    driver.click((0,))
    assert (driver.focus, driver.app.pointer.hovered) == (None, (0,))


def test_new_scene_focuses_primary_button_and_pop_restores_focus(driver_factory, calls):
    driver = driver_factory(StubGame({0, 2}).draw)
    driver.press_keys("tab", "tab")
    driver.app.show_dialog(
        Dialog("Sure?", "Really", (DialogButton("No"), DialogButton("Yes", None, "primary")))
    )
    assert driver.focus == ("dialog", 1)
    driver.press_keys("escape")
    assert driver.focus == (2,)
    driver.app.push_scene(
        StubScene(lambda canvas: canvas.add_hotspot(("only",), (0, 0, 9, 9), calls("x")))
    )
    assert driver.focus == ("only",)
    driver.app.pop_scene()
    assert driver.focus == (2,)


def test_map_pans_with_focus_keys_and_stick(driver_factory, calls):
    offset, viewport = Vector2(100, 100), FRect(100, 100, 400, 300)

    def draw_scene(canvas):
        pan = lambda dx, dy: offset.update(offset.x + dx, offset.y + dy)  # noqa: E731
        canvas.add_hotspot(("map",), viewport, on_pan=pan, on_wheel=calls("zoom"))
        with canvas.open_viewport(viewport, offset) as view:
            for n in range(2):
                view.add_hotspot((n,), (50 + 900 * n, 50, 40, 40), calls(n), highlighted=True)

    driver = driver_factory(draw_scene)
    driver.press_keys("tab", "right")
    assert (driver.get_clickable_keys(), driver.focus) == ([(1,)], (1,))
    driver.press_keys("ctrl+down")
    assert offset.y == 55
    driver.hold_button("right stick:up", 0.2)
    driver.advance_time(0.1)
    assert offset.y == 55
    driver.hold_button("right stick:up")
    driver.advance_time(0.1)
    assert offset.y == pytest.approx(97)


def test_text_region_scrolls_with_arrow_and_page_keys(driver_factory):
    scroll = ScrollView()

    def draw_scene(canvas):
        with scroll.open_region(canvas, ("text",), (100, 100, 200, 100), 500):
            pass

    driver = driver_factory(draw_scene)
    driver.press_keys("down", "down")
    assert scroll.offset == 44
    driver.press_keys("page down", "page down", "page up")
    assert scroll.offset == pytest.approx(129)


def test_slider_is_single_tab_stop_adjusted_by_arrows(driver_factory):
    values = [0.9]
    driver = driver_factory(
        lambda canvas: draw_slider(
            canvas, ("level",), (100, 100, 220, 40), values[-1], values.append
        )
    )
    driver.press_keys("tab", "right", "right", "tab", "left")
    assert (values, driver.focus) == ([0.9, 1, 1, 0.9], ("level",))
