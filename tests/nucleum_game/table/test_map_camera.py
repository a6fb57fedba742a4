"""Tests of the map's camera: fitting, panning, zooming and the focus of animations."""

import pygame
import pytest
from pygame import Vector2

from nucleum_game.table.animation.player import BOARD_KEY, MAP_VIEWPORT_KEY
from nucleum_game.ui.cache import MEGABYTE, LruCache, warm_caches

CITY_KEY = ("city", "Marienberg")


@pytest.fixture
def driver(open_nucleum_table):
    driver = open_nucleum_table(2)
    driver.press_keys("tab", "return", "return")
    driver.advance_time(0)
    driver.app.scene.skip_animations()
    driver.app.render_frame()
    return driver


def render_frames(driver, frame_count, seconds=0.1):
    for _ in range(frame_count):
        driver.advance_time(seconds)
        driver.app.render_frame()


def start_focus(driver):
    animation = driver.view.animator.camera_focus.create_animation(CITY_KEY, magnification=1.25)
    driver.view.animation_player.add_animation(animation, 0, 2)


def get_board_rect(driver):
    return driver.view.element_rects[BOARD_KEY].copy()


def test_board_fits_play_area(driver):
    play_area, board_rect = driver.view.element_rects[MAP_VIEWPORT_KEY], get_board_rect(driver)
    assert play_area.contains(board_rect)
    assert min(play_area.w - board_rect.w, play_area.h - board_rect.h) <= 12


@pytest.mark.parametrize("is_skipped", [False, True])
def test_focus_magnifies_elements_and_hotspots_then_restores_them(driver, is_skipped):
    element_rects = driver.view.element_rects
    board_rect, city_rect = get_board_rect(driver), element_rects[CITY_KEY].copy()
    start_focus(driver)
    render_frames(driver, 12)
    assert get_board_rect(driver).w == pytest.approx(board_rect.w * 1.25, abs=1)
    assert element_rects[CITY_KEY].w == pytest.approx(city_rect.w * 1.25, abs=1)
    assert driver.get_hotspot(CITY_KEY).rect == element_rects[CITY_KEY]
    if is_skipped:
        driver.app.scene.skip_animations()
    render_frames(driver, 1 if is_skipped else 20)
    assert get_board_rect(driver) == board_rect
    assert driver.get_hotspot(CITY_KEY).rect == element_rects[CITY_KEY] == city_rect


def test_focus_is_ignored_with_reduced_motion(driver):
    driver.app.settings.apply_changes(reduced_motion=True)
    board_rect = get_board_rect(driver)
    start_focus(driver)
    render_frames(driver, 4)
    assert get_board_rect(driver) == board_rect


def test_focus_is_ignored_while_pointer_is_on_choice(driver):
    view = driver.view
    driver.click(("hand", view.viewer_seat, view.player.hand[0]))
    driver.hover(next(key for key in driver.get_clickable_keys() if key[0] == "space"))
    board_rect = get_board_rect(driver)
    start_focus(driver)
    render_frames(driver, 4)
    assert get_board_rect(driver) == board_rect


def test_panning_moves_hotspots_without_redrawing_pieces_until_it_stops(driver, monkeypatch):
    driver.app.settings.apply_changes(reduced_motion=True)  # stops the ambient animation
    driver.click(("zoom", "plus"))
    render_frames(driver, 41)
    map_view, calls = driver.app.scene.map_view, []
    draw_pieces = map_view._draw_pieces
    monkeypatch.setattr(map_view, "_draw_pieces", lambda canvas: calls.append(draw_pieces(canvas)))
    city_rect = driver.get_hotspot(CITY_KEY).rect
    start = Vector2(driver.find_hit_position(MAP_VIEWPORT_KEY))
    driver.hover(start)
    driver.press_mouse_button()
    for step in range(1, 5):
        driver.hover(start + Vector2(10, 4) * step)
        render_frames(driver, 1, 0.01)
    moved_rect = driver.get_hotspot(CITY_KEY).rect
    assert Vector2(moved_rect.topleft) - city_rect.topleft == (40, 16)
    assert not calls
    panned_pixels = pygame.image.tobytes(driver.app.surface.subsurface(moved_rect), "RGB")
    render_frames(driver, 2)
    assert len(calls) == 1
    assert pygame.image.tobytes(driver.app.surface.subsurface(moved_rect), "RGB") == panned_pixels


def test_cache_warm_up_stops_after_budget_and_resumes():
    cache, created_keys = LruCache(MEGABYTE, len), []

    def read_values():
        for key in "abc":
            cache.get_or_create_value(key, lambda key=key: created_keys.append(key) or key)

    assert [warm_caches(read_values, -1) for _ in range(4)] == [False, False, False, True]
    assert created_keys == ["a", "b", "c"]
    assert cache.get_or_create_value("d", lambda: "no budget") == "no budget"
