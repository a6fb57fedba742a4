"""Tests that event animations change no state and never block input."""

from random import Random

import pygame
import pytest
from pygame import image

from nucleum_game.table.animation import banners
from nucleum_game.table.display_step import DisplayStep
from nucleum_game.ui.sound import SOUND_DIRECTORY
from rules.nucleum import events
from tests.nucleum_game.games.nucleum.test_interaction import (
    create_energize_builder,
    create_state_with_played_tile,
)
from tests.support.nucleum_mouse import choose_move_batch
from tests.support.nucleum_positions import PositionBuilder, play_moves


def render_frame(driver):
    driver.app.request_redraw()
    driver.app.render_frame()
    return image.tobytes(driver.app.surface, "RGB")


def get_played_sounds(driver):
    return [name for name, _step in driver.app.sounds.requests if name != "click"]


def run_animations(driver, time_step=0.05):
    """Run the table's animations to completion, rendering every `time_step` seconds."""
    while driver.view.animation_player.is_running:
        driver.advance_time(time_step)
        driver.app.render_frame()


def test_every_animation_ends_on_same_frame_as_skipping(open_nucleum_table):
    driver, rng, seen = open_nucleum_table(3, seed=4), Random(4), set()
    match, view = driver.match, driver.view
    while True:
        moves = choose_move_batch(match.state, rng, randomness=0.05)
        before, start_index = match.state.copy(), len(match.history)
        view.submit_moves(*moves)
        if match.state.is_over:
            break
        event_types = {type(event) for step in match.history[start_index:] for event in step.events}
        if event_types <= seen:
            driver.app.scene.skip_animations()
            continue
        seen |= event_types
        digest = match.state.digest()
        run_animations(driver, 0.11)
        driver.wait_until_idle()
        final_frame = render_frame(driver)
        # A reopened table has run no animation, so it provides the reference frame.
        driver.app.navigator.show_match(match)
        view = driver.view = driver.app.scene.view
        assert render_frame(driver) == final_frame, (before, moves)
        assert match.state.digest() == digest
    assert {events.Energized, events.Matched, events.LineOpened, events.KingsDay} <= seen
    assert all(any(SOUND_DIRECTORY.glob(f"{name}*")) for name in set(get_played_sounds(driver)))


def energize_factory(driver):
    driver.click(("site", "Dresden 4"))
    driver.app.sounds.requests.clear()
    driver.click(("energize",))


def test_energize_animates_in_order_and_defers_counters(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T07", create_energize_builder()))
    energize_factory(driver)
    assert ("lit", "Dresden 4") in driver.view.animation_player.hidden_keys
    assert driver.view.animation_player.get_displayed_count(0, "achievements", 5) == 0
    run_animations(driver)
    order = [name for name in get_played_sounds(driver) if name not in ("pay", "coin", "income")]
    assert order == ["wagon", "cube", "spin_up", "current", "flare", "star"]
    assert driver.view.animation_player.get_displayed_count(0, "achievements", 5) == 5


def test_consecutive_matches_raise_pitch_and_combo_count(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(3)
        .add_railway(1, "Aussig-Praha 2", "T16")
        .configure_seat(0, hand=["T17"])
        .build_state()
    )
    driver.click(("hand", 0, "T17"))
    driver.click(("space", "Aussig-Praha 1"))
    shown_texts = set()
    while driver.view.animation_player.is_running:
        driver.advance_time(0.05)
        shown_texts.update(driver.get_texts())
    assert [step for name, step in driver.app.sounds.requests if name == "match"] == [0, 2, 4]
    assert {"Combo ×2", "Combo ×3"} <= shown_texts


def test_click_skips_animation_and_is_handled(open_nucleum_table):
    driver = open_nucleum_table(create_state_with_played_tile("T07", create_energize_builder()))
    energize_factory(driver)
    driver.advance_time(0.2)
    driver.click(("tab", "industry"))
    assert not driver.view.animation_player.is_running
    assert driver.view.tab == "industry"


def test_click_changes_next_frame(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(3).build_state())
    driver.hover(("hand", 0, "SA1"))
    before = render_frame(driver)
    driver.press_mouse_button()
    driver.release_mouse_button()
    assert driver.app.render_frame()
    assert image.tobytes(driver.app.surface, "RGB") != before


def test_ambient_animation_stops_when_idle(open_nucleum_table):
    driver = open_nucleum_table(create_energize_builder().build_state())
    driver.hover(("menu",))
    assert driver.advance_time(0.7)
    first_frame = render_frame(driver)
    driver.advance_time(0.2)
    assert render_frame(driver) != first_frame
    driver.advance_time(6)
    driver.advance_time(1)
    assert not driver.advance_time(0.1)
    driver.hover(("aid",))
    driver.app.has_window_focus = False
    assert not driver.advance_time(0.1)


def test_winner_is_hidden_until_last_animation_ends(open_nucleum_table):
    builder = PositionBuilder(3).add_end_conditions("tiles", "vp").configure_seat(2, achievements=5)
    driver = open_nucleum_table(builder.build_state(turn=2, round=9, last_round=9))
    driver.click(("hand", 2, "SC2"))
    for key in ("play",), ("end_turn",), ("milestone", 5):
        driver.click(key)
    driver.hover(("menu",))  # collapses the milestone panel, which covers the prompt
    assert driver.match.state.is_over
    assert not driver.has_text("Won by")
    driver.app.scene.skip_animations()
    driver.app.request_redraw()
    assert driver.has_text("Won by")


@pytest.mark.parametrize(("reduced_motion", "frame_count"), [(False, 4), (True, 1)])
def test_zoom_animates_and_reset_restores_frame(open_nucleum_table, reduced_motion, frame_count):
    driver = open_nucleum_table(create_energize_builder().build_state())
    driver.app.settings.apply_changes(reduced_motion=reduced_motion)
    driver.send_event(pygame.WINDOWFOCUSLOST)  # stops the ambient animation
    before = render_frame(driver)
    driver.press_keys("=")
    frames = set()
    for _ in range(4):
        frames.add(render_frame(driver))
        driver.advance_time(1 / 60)
    assert len(frames - {before}) == frame_count
    driver.press_keys("0")
    driver.app.render_frame()
    driver.wait_until_idle()
    assert render_frame(driver) == before


def test_opponent_actions_are_captioned_in_order(open_nucleum_table, monkeypatch):
    driver, captions = open_nucleum_table(PositionBuilder(3).build_state(), kinds=("easy",)), []
    monkeypatch.setattr(banners, "draw_caption", lambda text, *_rest: captions.append(text[2]))
    moves = ["play SA3", "urbanize (SA3a)", "pick factory 1", "build on Leipzig 2", "end turn"]
    state = driver.match.state
    driver.view.animator.begin_sequence()
    for move in moves:
        step = DisplayStep(play_moves(state, move), state, actor=0)
        driver.view.animator.animate_step(step, is_captioned=True)
    while driver.view.animation_player.update(0.1):
        render_frame(driver)
    assert list(dict.fromkeys(captions)) == ["played ", "built "]
