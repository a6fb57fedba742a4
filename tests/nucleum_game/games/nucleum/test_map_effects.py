"""Tests of the limits on the map's effects: camera moves, shake, flashes and covered names."""

from itertools import pairwise

import pytest
from pygame import image

from nucleum_game.games.nucleum.animation import map_effects, match_effects
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.player import BOARD_KEY, NAME_PLATE_KIND
from tests.nucleum_game.games.nucleum.test_animation import energize_factory, render_frame
from tests.nucleum_game.games.nucleum.test_interaction import (
    create_energize_builder,
    create_state_with_played_tile,
)
from tests.support.nucleum_positions import PositionBuilder


def start_match_chain(open_nucleum_table, **settings):
    """Open a table with `settings`, lay a railway tile that causes three matches, and return the
    driver.
    """
    builder = PositionBuilder(3).add_railway(1, "Aussig-Praha 2", "T16")
    driver = open_nucleum_table(builder.configure_seat(0, hand=["T17"]).build_state())
    driver.app.settings.apply_changes(**settings)
    driver.click(("hand", 0, "T17"))
    driver.advance_time(0)
    driver.click(("space", "Aussig-Praha 1"))
    driver.advance_time(0)
    return driver


def start_energize(open_nucleum_table, **settings):
    driver = open_nucleum_table(create_state_with_played_tile("T07", create_energize_builder()))
    driver.app.settings.apply_changes(**settings)
    energize_factory(driver)
    driver.hover(("menu",))
    return driver


def iter_frame_times(driver, time_step=0.1):
    """Render frames until the animations end, and yield the elapsed seconds after each."""
    elapsed_seconds = 0
    while driver.view.animation_player.is_running:
        driver.advance_time(time_step)
        driver.app.render_frame()
        elapsed_seconds += time_step
        yield elapsed_seconds


def record_calls(monkeypatch, module, name):
    """Replace `module.name` with a stub, and return the list to which it appends each call's
    positional arguments.
    """
    calls = []
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments))
    return calls


@pytest.mark.parametrize("reduced_motion", [False, True])
@pytest.mark.parametrize(
    ("start_animation", "module", "flash_name"),
    [
        (start_match_chain, match_effects, "draw_fusion_flash"),
        (start_energize, map_effects, "draw_energize_flash"),
    ],
)
def test_reduced_motion_disables_camera_moves_shake_and_flashes(
    open_nucleum_table, monkeypatch, start_animation, module, flash_name, reduced_motion
):
    flash_calls = record_calls(monkeypatch, module, flash_name)
    shake_calls = record_calls(monkeypatch, particle_effects, "shake_canvas")
    driver = start_animation(open_nucleum_table, reduced_motion=reduced_motion)
    board_rects = {tuple(driver.view.element_rects[BOARD_KEY]) for _ in iter_frame_times(driver)}
    assert (len(board_rects) == 1) == reduced_motion
    assert (not flash_calls) == reduced_motion
    assert (not shake_calls) == reduced_motion


@pytest.mark.parametrize(("speed", "expected_indices"), [(1, [0, 1, 2]), (2, [0, 2]), (4, [0])])
def test_flashes_are_limited_to_three_per_second_at_any_speed(
    open_nucleum_table, monkeypatch, speed, expected_indices
):
    flash_calls = record_calls(monkeypatch, match_effects, "draw_fusion_flash")
    driver, start_times = start_match_chain(open_nucleum_table), {}
    driver.app.settings.apply_changes(animation_speed=speed)
    for elapsed_seconds in iter_frame_times(driver, 0.04):
        for _board_size, _joint, chain_index, *_rest in flash_calls:
            start_times.setdefault(chain_index, elapsed_seconds)
    assert list(start_times) == expected_indices
    assert all(later - earlier > 1 / 3 for earlier, later in pairwise(start_times.values()))


def test_chain_increases_shake_amplitude(open_nucleum_table, monkeypatch):
    shake_calls = record_calls(monkeypatch, particle_effects, "shake_canvas")
    list(iter_frame_times(start_match_chain(open_nucleum_table)))
    assert list(dict.fromkeys(call[0] for call in shake_calls)) == [4, 7, 10]


def test_tokens_move_to_owners_of_matched_tiles(open_nucleum_table, monkeypatch):
    flight_calls = record_calls(monkeypatch, match_effects, "draw_flying_token")
    driver = start_match_chain(open_nucleum_table)
    list(iter_frame_times(driver))
    rival_targets = {
        tuple(canvas.convert_to_pixel_rect(rect))
        for token, _start, canvas, rect, _progress in flight_calls
        if token.seat_colour == driver.view.get_seat_colour(1)
    }
    assert rival_targets == {tuple(driver.view.element_rects["seat", 1])}


def test_map_effects_preserve_name_plates(open_nucleum_table):
    driver = start_energize(open_nucleum_table, reduced_motion=True)
    plate_rect = driver.view.element_rects[NAME_PLATE_KIND, "Dresden"].inflate(-8, -8)
    plate_images = [
        image.tobytes(driver.app.surface.subsurface(plate_rect), "RGB")
        for _ in iter_frame_times(driver)
    ]
    # Tokens above the map may cross the plate for 0.3 seconds.
    assert sum(plate_image != plate_images[-1] for plate_image in plate_images) <= 3


@pytest.mark.parametrize("start_animation", [start_match_chain, start_energize])
def test_skipping_during_camera_move_renders_final_frame(open_nucleum_table, start_animation):
    driver = start_animation(open_nucleum_table)
    camera_focus = driver.view.animator.camera_focus
    next(time for time in iter_frame_times(driver) if time > 1.2 and camera_focus.is_active)
    driver.app.scene.skip_animations()
    assert not camera_focus.is_active
    driver.hover(("menu",))
    driver.wait_until_idle()
    skipped_frame = render_frame(driver)
    driver.app.navigator.show_match(driver.match)
    assert render_frame(driver) == skipped_frame
