"""Tests of complete Power Grid games played through the table's controls."""

from typing import get_args

import pytest
from pygame import image

from nucleum_game.scenes.results import ResultsScene
from nucleum_game.ui.sound import SOUND_DIRECTORY
from rules.powergrid import events, moves
from tests.support.input_drivers import GamepadDriver, KeyboardDriver
from tests.support.powergrid_mouse import choose_move_batch, play_to_end


@pytest.mark.usefixtures("language")
def test_mouse_game_uses_every_move_type_without_layout_errors(open_powergrid_table):
    driver = open_powergrid_table(3, map="usa")

    def assert_text_fits():
        assert driver.find_text_layout_errors() == []

    play_to_end(driver, assert_text_fits)
    assert {type(step.move) for step in driver.match.history} == set(get_args(moves.Move.__value__))
    assert isinstance(driver.app.scene, ResultsScene)


@pytest.mark.parametrize("driver_type", [KeyboardDriver, GamepadDriver])
def test_game_against_bot_completes_without_mouse(open_powergrid_table, driver_type):
    driver = open_powergrid_table(2, kinds=("human", "easy"))
    play_to_end(driver_type(driver))
    assert not driver.app.settings.current.finished_a_game  # it tracks only Nucleum games
    assert isinstance(driver.app.scene, ResultsScene)


@pytest.mark.parametrize("size", [(1280, 650), (1920, 1080)])
@pytest.mark.usefixtures("language")
def test_six_long_names_fit_in_every_phase(open_powergrid_table, size):
    names = [f"Władysław Żółć {number}" for number in range(6)]
    driver, seen = open_powergrid_table(6, size, names=names, open_money=True), set()
    state = driver.match.state
    while not state.is_over:
        state_kind = state.phase, state.step, bool(state.auction), bool(state.scrapping)
        if state_kind not in seen:
            seen.add(state_kind)
            assert driver.find_text_layout_errors() == [], state_kind
        driver.view.submit_moves(*choose_move_batch(driver.match))
        driver.app.scene.skip_animations()


def test_every_animation_ends_on_same_frame_as_skipping(open_powergrid_table):
    def render_frame():
        driver.app.request_redraw()
        driver.app.render_frame()
        return image.tobytes(driver.app.surface, "RGB")

    driver, seen = open_powergrid_table(3, seed=2), set()
    match = driver.match
    while True:
        start_index = len(match.history)
        driver.app.scene.view.submit_moves(*choose_move_batch(match))
        if match.state.is_over:
            break
        event_types = {type(event) for step in match.history[start_index:] for event in step.events}
        if event_types <= seen and events.StepBegan not in event_types:
            driver.app.scene.skip_animations()
            continue
        seen |= event_types
        while driver.app.scene.view.animation_player.is_running:
            driver.advance_time(0.11)
            driver.app.render_frame()
        driver.wait_until_idle()
        final_frame = render_frame()
        driver.app.navigator.show_match(match)
        assert render_frame() == final_frame, event_types
    assert seen == set(events.Event.__subclasses__()) - {events.GameOver}
    assert all(any(SOUND_DIRECTORY.glob(f"{name}*")) for name, _step in driver.app.sounds.requests)
