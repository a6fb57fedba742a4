"""Tests of the table's scale, its play area and the positions of its floating panels."""

from itertools import combinations

import pytest

from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.table.log_container import EXPAND_DELAY
from nucleum_game.ui import text as typeset
from tests.support.nucleum_positions import PositionBuilder

LOG_PANEL_KEY = ("panel", ("log", "background"))


@pytest.mark.parametrize(
    ("size", "pixel_ratio", "factor", "expected_scale"),
    [
        ((1280, 650), 1, 1.25, 1),
        ((1366, 768), 1, 1, 1),
        ((1366, 768), 1, 1.25, 1366 / 1280),
        ((1920, 1080), 1, 0.7, 1),
        ((1920, 1080), 1, 1, 1.2),
        ((1920, 1080), 1, 1.25, 1.5),
        ((1440, 900), 2, 1, 2),
        ((3840, 2160), 1, 1, 2.4),
    ],
)
def test_table_scale(open_nucleum_table, size, pixel_ratio, factor, expected_scale):
    driver = open_nucleum_table(2)
    driver.app.settings.apply_changes(interface_scale=factor)
    driver.resize(size, pixel_ratio)
    assert driver.app.scale == pytest.approx(expected_scale)


def test_play_area_is_60_percent_of_1080p_window(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(4).build_state(), (1920, 1080))
    driver.app.render_frame()
    play_area = driver.view.element_rects[MAP_VIEWPORT_KEY]
    assert play_area.w * play_area.h >= 0.6 * 1920 * 1080


def test_smallest_text_is_12_pixels_at_1366_by_768(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(4).build_state(), (1366, 768))
    driver.app.render_frame()
    assert min(text.rect.h for text in driver.app.texts) >= int(12 * typeset.LINE_HEIGHT)


@pytest.mark.parametrize("size", [(1280, 650), (1366, 768), (1920, 1080)], ids=str)
def test_collapsed_panels_cover_neither_each_other_nor_play_area(open_nucleum_table, size):
    driver = open_nucleum_table(PositionBuilder(4).build_state(), size)
    rects = {hotspot.key: hotspot.rect for hotspot in driver.get_hotspots() if hotspot.solid}
    assert len(rects) > 4
    rects[MAP_VIEWPORT_KEY] = driver.view.element_rects[MAP_VIEWPORT_KEY]
    assert [
        pair for pair in combinations(rects, 2) if rects[pair[0]].colliderect(rects[pair[1]])
    ] == []
    assert all(map(driver.app.surface.get_rect().contains, rects.values()))


def test_log_expands_after_hover_delay_and_with_shortcut(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(4).build_state())
    summary_rect = driver.get_hotspot(LOG_PANEL_KEY).rect
    driver.hover(LOG_PANEL_KEY)
    driver.advance_time(EXPAND_DELAY / 2)
    assert driver.get_hotspot(LOG_PANEL_KEY).rect == summary_rect
    driver.advance_time(EXPAND_DELAY)
    expanded_rect = driver.get_hotspot(LOG_PANEL_KEY).rect
    assert expanded_rect.h > 4 * summary_rect.h
    driver.hover(("menu",))
    driver.advance_time(0.1)
    assert driver.get_hotspot(LOG_PANEL_KEY).rect == summary_rect
    driver.press_keys("l")
    assert driver.get_hotspot(LOG_PANEL_KEY).rect == expanded_rect


def test_hint_card_leaves_play_area_visible_and_stays_in_position(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(2).build_state())
    driver.click(("hint",))
    driver.wait_until_idle()
    card_rect = driver.get_hotspot(("panel", "hint")).rect
    assert not card_rect.colliderect(driver.view.element_rects[MAP_VIEWPORT_KEY])
    driver.click(("zoom", "plus"))
    driver.wait_until_idle()
    assert driver.get_hotspot(("panel", "hint")).rect == card_rect


def test_queued_transfer_is_not_drawn_on_seat_card(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(2).build_state())
    driver.app.render_frame()
    view, drawn_sources = driver.view, []
    view.animator.next_start = 2
    for key in (("seat", 1), ("market", 0)):
        view.animator.animate_transfer(
            lambda _canvas, _rect, _progress, key=key: drawn_sources.append(key),
            view.element_rects[key],
            (("seat", 0),),
        )
    driver.advance_time(0.1)
    driver.app.render_frame()
    assert set(drawn_sources) == {("market", 0)}
