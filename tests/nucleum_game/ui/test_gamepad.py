"""Tests of gamepad sticks, auto-repeat and hot-plugging."""

import pygame
import pytest
from pygame import Vector2

from nucleum_game.ui import bindings, gamepad, keys
from nucleum_game.ui.widgets import draw_button


@pytest.fixture
def gamepad_driver(driver_factory, calls):
    """A driver for a row of twenty buttons, with the gamepad focus on the first."""

    def draw_scene(canvas):
        for n in range(20):
            draw_button(canvas, (n,), (20 + 60 * n, 100, 50, 30), str(n), calls(n))
        canvas.add_hotspot(("end",), (0, 0, 0, 0), calls("end"), shortcut=bindings.END_TURN.keys)

    driver = driver_factory(draw_scene)
    driver.press_buttons("dpad:right")
    assert driver.focus == (0,)
    return driver


def advance_time(driver, seconds):
    for _ in range(round(seconds * 50)):
        driver.advance_time(0.02)


def test_every_gamepad_input_maps_to_valid_key(gamepad_driver):
    stick_inputs = [f"left stick:{direction}" for direction in bindings.ARROWS]
    for input_name in (*gamepad.BUTTONS.values(), *gamepad.TRIGGERS.values(), *stick_inputs):
        assert bindings.list_button_keys(input_name)
    for key in (key for binding in bindings.ALL_BINDINGS for key in binding.keys):
        assert keys.format_chord(keys.create_key_event(key)) == key


def test_stick_has_dead_zone_and_hysteresis(gamepad_driver):
    for axis_value in (0.2, 0.5, -0.3, 0.1):
        gamepad_driver.hold_button("left stick:right", axis_value)
    assert (gamepad_driver.focus, gamepad_driver.app.idle_seconds) == ((0,), 0)
    for axis_value in (0.6, 0.5, 0.6, 0.4, 1):
        gamepad_driver.hold_button("left stick:right", axis_value)
    assert gamepad_driver.focus == (1,)


@pytest.mark.parametrize("input_name", ["dpad:right", "left stick:right", "rb"])
def test_held_direction_repeats_after_delay_until_release(gamepad_driver, input_name):
    gamepad_driver.hold_button(input_name)
    advance_time(gamepad_driver, 0.3)
    assert gamepad_driver.focus == (1,)
    advance_time(gamepad_driver, 0.5)
    assert gamepad_driver.focus == (5,)
    gamepad_driver.hold_button(input_name, 0)
    advance_time(gamepad_driver, 1)
    assert gamepad_driver.focus == (5,)


def test_held_buttons_and_triggers_do_not_repeat(gamepad_driver, calls):
    gamepad_driver.advance_time(1)
    gamepad_driver.hold_button("a")
    for axis_value in (0.6, 0.5, 1, 0.9):
        advance_time(gamepad_driver, 0.5)
        gamepad_driver.hold_button("rt", axis_value)
    assert calls == [0, "end"]


@pytest.mark.parametrize("input_name", ["dpad:right", "left stick:right"])
def test_disconnect_releases_inputs_and_other_gamepad_still_works(
    gamepad_driver, calls, input_name
):
    gamepad_driver.hold_button(input_name)
    gamepad_driver.hold_button("right stick:down")
    gamepad_driver.send_event(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    assert gamepad_driver.app.toasts.messages == ["The controller was disconnected."]
    gamepad_driver.hold_button(input_name, device=1)
    gamepad_driver.hold_button(input_name, 0, device=1)
    advance_time(gamepad_driver, 1)
    assert (gamepad_driver.focus, gamepad_driver.app.key_dispatcher.gamepads.right_stick) == (
        (2,),
        Vector2(),
    )
    gamepad_driver.press_keys("return")
    assert calls == [2]


def test_unfocused_window_ignores_gamepad_input(gamepad_driver, calls):
    gamepad_driver.hold_button("dpad:right")
    gamepad_driver.send_event(pygame.WINDOWFOCUSLOST)
    gamepad_driver.press_buttons("a")
    gamepad_driver.send_event(pygame.WINDOWFOCUSGAINED)
    advance_time(gamepad_driver, 1)
    assert (gamepad_driver.focus, calls) == ((1,), [])


def test_button_prompts_are_visible_only_after_gamepad_input(gamepad_driver):
    assert gamepad_driver.has_text("A Choose")
    gamepad_driver.press_keys("right")
    assert not gamepad_driver.has_text("A Choose")
    gamepad_driver.press_buttons("rb")
    assert gamepad_driver.has_text("A Choose")
    gamepad_driver.hover(Vector2(5, 5))
    assert not gamepad_driver.has_text("A Choose")


def test_press_that_skips_animation_is_consumed(gamepad_driver, calls):
    gamepad_driver.app.scene.skip_animations = lambda: not calls and not calls.append("skip")
    gamepad_driver.press_buttons("a")
    assert calls == ["skip"]
    gamepad_driver.press_buttons("a")
    assert calls == ["skip", 0]


def test_y_button_maps_to_f1(gamepad_driver):
    gamepad_driver.press_buttons("y")
    assert gamepad_driver.app.scene.keys[-1] == pygame.K_F1
