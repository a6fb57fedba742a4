"""Tests of mouse and keyboard dispatch to rendered hotspots."""

import pygame
import pytest
from pygame import FRect, Vector2

from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.scroll import ScrollView
from nucleum_game.ui.theme import DANGER
from nucleum_game.ui.widgets import draw_button, draw_tabs, draw_toggle

A, B, C, MAP = ("a",), ("b",), ("c",), ("map",)
HOTSPOT_RECT = (100, 100, 80, 40)
DISPLAY_CONFIGURATIONS = [
    ((1280, 650), 1),
    ((1280, 720), 1.5),
    ((1920, 1080), 2),
    ((1300, 1000), 1),
]


@pytest.mark.parametrize(("size", "pixel_ratio"), DISPLAY_CONFIGURATIONS)
def test_hit_testing_matches_rendered_pixels_at_any_scale(driver_factory, calls, size, pixel_ratio):
    def draw_scene(canvas):
        corner = FRect(0, 0, 20, 20).move_to(bottomright=canvas.rect.bottomright)
        canvas.draw_rect(corner, DANGER, radius=0)
        canvas.add_hotspot(A, corner, calls("a"))
        assert canvas.rect.w >= 1279.99
        assert canvas.rect.h >= 649.99

    driver = driver_factory(draw_scene, size, pixel_ratio)
    hit_results = set()
    for inset in range(1, 45, 2):
        calls.clear()
        driver.mouse_position = (size[0] - inset, size[1] - 3)
        driver.press_mouse_button()
        driver.release_mouse_button()
        pixel = [int(coordinate * pixel_ratio) for coordinate in driver.mouse_position]
        assert bool(calls) == (driver.app.surface.get_at(pixel)[:3] == DANGER)
        hit_results.add(bool(calls))
    assert hit_results == {True, False}


def test_later_hotspot_occludes_earlier_hotspot(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(A, HOTSPOT_RECT, calls("a"))
        canvas.add_hotspot(B, HOTSPOT_RECT, calls("b"))

    driver = driver_factory(draw_scene)
    driver.click(Vector2(120, 120))
    assert calls == ["b"]
    with pytest.raises(AssertionError, match="covered"):
        driver.click(A)


def test_release_over_other_hotspot_does_not_click(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(A, HOTSPOT_RECT, calls("a"))
        canvas.add_hotspot(B, (300, 100, 80, 40), calls("b"))

    driver_factory(draw_scene).drag(A, B)
    assert calls == []


def test_rotated_hotspot_uses_rotated_bounds(driver_factory, calls):
    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, (100, 190, 200, 20), calls("a"), angle=45)
    )
    driver.click(Vector2(250, 150))
    assert calls == []
    driver.click(Vector2(250, 250))
    assert calls == ["a"]


def test_render_is_skipped_without_changes(driver_factory, calls):
    driver = driver_factory(lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, calls("a")))
    driver.hover(Vector2(110, 110))
    frame_count = driver.app.frame_count
    driver.hover(Vector2(150, 120))
    driver.advance_time(5)
    assert not driver.app.render_frame()
    assert driver.app.frame_count == frame_count
    driver.hover(Vector2(500, 500))
    assert driver.app.frame_count == frame_count + 1


def test_disabled_reason_appears_in_tooltip_and_toast(driver_factory):
    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, disabled_reason="Needs 2 more Thaler")
    )
    assert driver.get_clickable_keys() == []
    driver.hover(A)
    assert driver.get_texts() == []
    driver.hover(A, tooltip=True)
    assert driver.get_texts() == ["Needs 2 more Thaler"]
    driver.click(A)
    assert driver.app.toasts.messages == ["Needs 2 more Thaler"]
    driver.advance_time(20)
    assert driver.app.toasts.messages == []


@pytest.mark.parametrize("x", [0, 600, 1220])
@pytest.mark.parametrize("y", [0, 300, 620])
def test_tooltip_fits_window_without_overlapping_hotspot(driver_factory, x, y):
    tooltip = Tooltip(
        "Title",
        ["many words " * 30],
        ((200, 100), lambda canvas: canvas.draw_text("big", canvas.rect.center)),
    )
    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, (x, y, 60, 30), tooltip=lambda: tooltip)
    )
    driver.hover(A, tooltip=True)
    assert FRect(0, 0, 1280, 650).contains(driver.app.tooltip_rect)
    assert not driver.app.tooltip_rect.colliderect((x, y, 60, 30))
    assert "big" in driver.get_texts()
    assert driver.find_text_layout_errors() == []


def create_board_renderer(calls):
    def draw_scene(canvas):
        canvas.add_hotspot(MAP, canvas.rect, on_pan=calls("pan"), on_wheel=calls("zoom"))
        canvas.add_hotspot(
            A, HOTSPOT_RECT, calls("click"), on_drag=calls("lift"), on_right_click=calls("turn")
        )
        canvas.add_hotspot(
            B, (300, 100, 80, 40), calls("site"), on_drop=calls("drop"), tooltip=Tooltip("Site")
        )
        canvas.add_hotspot(C, (500, 100, 80, 40), solid=True, disabled_reason="Not here")

    return draw_scene


def test_drag_and_drop_continues_across_resize(driver_factory, calls):
    driver = driver_factory(create_board_renderer(calls))
    driver.start_drag(A)
    assert (calls, driver.app.pointer.dragging) == (["lift"], A)
    driver.resize((1920, 1080), 2)
    driver.hover(B, tooltip=True)
    assert driver.get_texts() == ["Site"]
    driver.scroll_wheel(1)
    driver.release_mouse_button()
    assert (calls, driver.app.pointer.dragging) == (["lift", ("zoom", 1), "drop"], None)


def test_rejected_drop_shows_reason_and_escape_cancels_drag(driver_factory, calls):
    driver = driver_factory(create_board_renderer(calls))
    driver.drag(A, C)
    assert driver.app.toasts.messages == ["Not here"]
    driver.start_drag(A)
    driver.hover(B)
    driver.press_keys("escape")
    driver.release_mouse_button()
    assert calls == ["lift", "lift"]


def test_wheel_and_pan_propagate_except_through_solid_hotspot(driver_factory, calls):
    driver = driver_factory(create_board_renderer(calls), (2560, 1300))
    driver.scroll_wheel(-2, target=B)
    driver.scroll_wheel(1, target=C)
    driver.drag(C, Vector2(700, 300))
    driver.right_click(A)
    assert calls == [("zoom", -2), "turn"]
    calls.clear()
    driver.drag(Vector2(340, 120), Vector2(400, 200))
    assert {call[0] for call in calls} == {"pan"}
    assert [sum(call[axis] for call in calls) for axis in (1, 2)] == [60, 80]


def test_hand_cursor_appears_only_over_clickable_hotspot(driver_factory, calls):
    driver = driver_factory(create_board_renderer(calls))
    driver.hover(B)
    assert driver.app.input_dispatcher.cursor == pygame.SYSTEM_CURSOR_HAND
    driver.hover(C)
    assert driver.app.input_dispatcher.cursor == pygame.SYSTEM_CURSOR_ARROW


def test_each_click_uses_freshly_rendered_hotspots(driver_factory, calls):
    driver = driver_factory(lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, calls(len(calls))))
    driver.hover(A)
    for _ in range(3):
        driver.press_mouse_button()
        driver.release_mouse_button()
    assert calls == [0, 1, 2]


@pytest.mark.parametrize(
    ("same_key", "debounce", "expected_count"),
    [(True, False, 2), (True, True, 1), (False, False, 1)],
)
def test_double_click_does_not_activate_new_hotspot(
    driver_factory, calls, same_key, debounce, expected_count
):
    def draw_scene(canvas):
        canvas.add_hotspot(
            B if calls and not same_key else A, HOTSPOT_RECT, calls("end"), debounce=debounce
        )

    driver = driver_factory(draw_scene)
    driver.double_click(A)
    assert len(calls) == expected_count
    driver.click(driver.get_clickable_keys()[0])
    assert len(calls) == expected_count + 1


def test_mouse_press_skips_animations_and_clicks(driver_factory, calls):
    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, calls(f"after {len(calls)}"))
    )
    driver.app.scene.skip_animations = lambda: calls.append("skip") or True
    driver.click(A)
    assert calls == ["skip", "after 1"]


def test_tab_follows_draw_order_and_arrows_follow_geometry(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(("dead",), (200, 100, 40, 40))
        canvas.add_hotspot(A, HOTSPOT_RECT, calls("a"))
        canvas.add_hotspot(B, (100, 300, 80, 40), calls("b"), tooltip=Tooltip("Below"))
        canvas.add_hotspot(C, (400, 110, 80, 40), calls("c"))

    driver = driver_factory(draw_scene)
    focus_sequence = []
    for key in ("tab", "tab", "tab", "tab", "shift+tab", "left", "left", "down"):
        driver.press_keys(key)
        focus_sequence.append(driver.app.pointer.focused)
    assert focus_sequence == [A, B, C, A, C, A, A, B]
    assert driver.app.pointer.hovered == B
    driver.app.render_frame()
    driver.advance_time(1)
    assert driver.get_texts() == ["Below"]
    driver.press_keys("return", "up", "space")
    assert calls == ["b", "a"]


def test_focus_ring_is_visible_only_after_keyboard_input(driver_factory, calls):
    driver = driver_factory(lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, calls("a")))

    def is_ring_visible():
        driver.app.render_frame()
        return driver.app.surface.get_at((140, 97))[:3] == (255, 255, 255)

    driver.click(A)
    assert not is_ring_visible()
    driver.press_keys("tab")
    assert is_ring_visible()
    driver.hover(Vector2(600, 600))
    assert not is_ring_visible()


def test_shortcuts_require_exact_modifiers_and_ignore_altgr(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(A, HOTSPOT_RECT, calls("undo"), shortcut="ctrl+z")
        canvas.add_hotspot(B, HOTSPOT_RECT, calls("redo"), shortcut=("ctrl+shift+z", "ctrl+y"))
        canvas.add_hotspot(C, HOTSPOT_RECT, calls("zoom"), shortcut="z")

    driver = driver_factory(draw_scene)
    driver.press_keys(
        "ctrl+z", "cmd+z", "ctrl+shift+z", "ctrl+y", "z", "altgr+z", "ctrl+altgr+z", "q"
    )
    assert calls == ["undo", "undo", "redo", "redo", "zoom"]
    assert driver.app.scene.keys == [pygame.K_q]


def test_held_key_triggers_shortcut_once(driver_factory, calls):
    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, calls("end"), shortcut="e")
    )
    for _ in range(3):
        driver.advance_time(1)
        driver.send_event(pygame.KEYDOWN, key=pygame.K_e, mod=0, unicode="e")
    assert calls == ["end"]


def test_dialog_blocks_scene_input_until_closed(driver_factory, calls):
    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, calls("a"), shortcut="a")
    )
    dialog = Dialog(
        "Sure?", "Really", (DialogButton("No"), DialogButton("Yes", calls("yes"), "primary"))
    )
    driver.app.show_dialog(dialog)
    assert driver.get_clickable_keys() == [("dialog", 0), ("dialog", 1)]
    driver.click(Vector2(120, 120))
    driver.press_keys("a", "escape")
    assert (calls, driver.get_clickable_keys(), driver.app.scene.keys) == ([], [A], [])
    driver.app.show_dialog(dialog)
    driver.press_keys("return")
    assert (calls, driver.get_clickable_keys()) == (["yes"], [A])


def test_widgets_pass_values_to_callbacks(driver_factory, calls):
    def draw_scene(canvas):
        draw_button(canvas, A, HOTSPOT_RECT, "Off", disabled_reason="No")
        draw_tabs(canvas, B, (100, 200, 200, 30), [(1, "One"), (2, "Two")], 1, calls("tab"))
        draw_toggle(canvas, C, (100, 300, 200, 30), "Switch", True, calls("switch"))

    driver = driver_factory(draw_scene)
    for key in (A, (*B, 2), C):
        driver.click(key)
    assert calls == [("tab", 2), ("switch", False)]


def test_scroll_region_responds_to_wheel_scrollbar_and_focus(driver_factory, calls):
    scroll = ScrollView()

    def draw_scene(canvas):
        with scroll.open_region(canvas, MAP, (100, 100, 200, 100), 500) as content_rect:
            for row in range(10):
                canvas.add_hotspot(
                    (row,),
                    (content_rect.x, content_rect.y + 50 * row, content_rect.w, 50),
                    calls(row),
                )

    driver = driver_factory(draw_scene)
    assert driver.get_clickable_keys() == [(0,), (1,)]
    driver.scroll_wheel(-99, target=(0,))
    assert driver.get_clickable_keys() == [(8,), (9,)]
    driver.drag((*MAP, "bar"), Vector2(295, 0))
    assert scroll.offset == 0
    driver.press_keys("tab", "down", "down", "down")
    assert driver.get_clickable_keys() == [(2,), (3,)]


@pytest.mark.parametrize(
    ("deltas", "expected"),
    [
        ([0.1] * 9, []),
        ([0.1] * 10, [1]),
        ([-0.1] * 20, [-1, -1]),
        ([0.75] * 4, [1, 1, 1]),
        ([0.9, -1], [-1]),
    ],
)
def test_fractional_wheel_deltas_accumulate_into_whole_steps(
    driver_factory, calls, deltas, expected
):
    driver = driver_factory(create_board_renderer(calls))
    for delta in deltas:
        driver.scroll_wheel(delta, target=B)
    assert calls == [("zoom", step_count) for step_count in expected]


def test_wheel_remainder_resets_on_other_hotspot(driver_factory, calls):
    def draw_scene(canvas):
        canvas.add_hotspot(A, (0, 0, 50, 50), on_wheel=calls("a"))
        canvas.add_hotspot(B, (50, 0, 50, 50), on_wheel=calls("b"))

    driver = driver_factory(draw_scene)
    driver.scroll_wheel(0.9, target=A)
    driver.scroll_wheel(0.9, target=B)
    assert calls == []


def test_scroll_region_applies_fractional_wheel_deltas(driver_factory):
    scroll = ScrollView()

    def draw_scene(canvas):
        with scroll.open_region(canvas, MAP, (100, 100, 200, 100), 500):
            pass

    driver_factory(draw_scene).scroll_wheel(-0.25, target=MAP)
    assert scroll.offset == 11


def test_follow_end_stops_after_scrolling_up(driver_factory):
    scroll, height = ScrollView(follow_end=True), [300]

    def draw_scene(canvas):
        with scroll.open_region(canvas, MAP, (100, 100, 200, 100), height[0]):
            pass

    def grow_content():
        height[0] += 100
        driver.app.request_redraw()
        driver.app.render_frame()
        return scroll.offset

    driver = driver_factory(draw_scene)
    assert grow_content() == 300
    driver.scroll_wheel(1, target=MAP)
    assert grow_content() == 256


def test_double_key_press_does_not_confirm_dialog_it_opened(driver_factory, calls):
    def open_dialog():
        driver.app.show_dialog(
            Dialog("Sure?", "Really", (DialogButton("Yes", calls("yes"), "primary"),))
        )

    driver = driver_factory(
        lambda canvas: canvas.add_hotspot(A, HOTSPOT_RECT, open_dialog, shortcut="return")
    )
    for _ in range(2):
        driver.send_event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="\r")
        driver.send_event(pygame.KEYUP, key=pygame.K_RETURN, mod=0, unicode="\r")
    assert calls == []
    driver.press_keys("return")
    assert calls == ["yes"]


def test_tooltip_avoids_other_clickable_hotspots(driver_factory, calls):
    def draw_scene(canvas):
        for column in range(5):
            canvas.add_hotspot(
                (column,), (400 + 40 * column, 300, 36, 36), calls("x"), tooltip=Tooltip("Name")
            )

    driver = driver_factory(draw_scene)
    driver.hover((2,), tooltip=True)
    assert not driver.app.tooltip_rect.colliderect((400, 300, 200, 36))
