"""Tests of complete games from the title screen to the results, by keyboard or gamepad only."""

from contextlib import closing
from random import Random

import pytest

from nucleum_game.match import match
from nucleum_game.scenes.results import ResultsScene
from nucleum_game.scenes.title import TitleScene
from nucleum_game.ui import bindings, focus_navigation
from rules.nucleum import moves
from tests.support.driver import Driver
from tests.support.games import create_random_game
from tests.support.input_drivers import GamepadDriver, KeyboardDriver, iter_reachable_hotspots
from tests.support.nucleum_mouse import choose_move_batch, perform_moves


@pytest.fixture
def title_driver(monkeypatch):
    monkeypatch.setattr(match, "generate_seed", lambda: 3)
    driver = Driver()
    with closing(driver.app):
        driver.app.navigator.show_title()
        yield driver


def play_to_results(input_driver):
    """Play the game to its end with `input_driver`, check the results screen, and exit to the
    title.

    Return the mean presses per move batch.
    """
    driver, rng, batch_count = input_driver.driver, Random(3), 0
    driver.match, driver.view = driver.app.navigator.match, driver.app.scene.view
    input_driver.press_count = 0
    while not driver.match.state.is_over:
        if driver.app.scene.is_input_skip_only():
            input_driver.press_binding(bindings.ACTIVATE)
        elif driver.view.is_local_decision:
            for _frame in range(2):  # some panels are drawn one frame late
                driver.advance_time(0)
            choices = [
                hotspot.key for hotspot in focus_navigation.list_choices(driver.get_hotspots())
            ]
            assert driver.focus in choices or driver.focus[0] == "convert"
            perform_moves(input_driver, choose_move_batch(driver.match.state, rng, randomness=0.1))
            batch_count += 1
        else:
            driver.advance_time(1)
    driver.wait_until_idle()
    assert isinstance(driver.app.scene, ResultsScene)
    assert all(driver.has_text(str(score)) for score in driver.match.state.scores())
    input_driver.click(("title",))
    assert isinstance(driver.app.scene, TitleScene)
    return input_driver.press_count / batch_count


def test_game_against_bot_completes_by_keyboard(title_driver):
    input_driver = KeyboardDriver(title_driver)
    input_driver.click(("new",))
    input_driver.type_text(("name", 0), "Błażej")
    input_driver.click(("kind", 1, "easy"))
    input_driver.click(("shuffle",))
    input_driver.click(("start",))
    assert title_driver.app.navigator.match.seats[0].name == "Błażej"
    assert play_to_results(input_driver) < 5


def test_game_against_baron_completes_by_gamepad(title_driver):
    input_driver = GamepadDriver(title_driver)
    input_driver.click(("solo",))
    input_driver.type_text(("name",), "Żaneta")
    input_driver.click(("start",))
    assert title_driver.app.navigator.match.seats[0].name == "Żaneta"
    assert play_to_results(input_driver) < 5


@pytest.mark.parametrize("size", [(1280, 650), (1900, 1200)])
def test_every_focusable_hotspot_is_reachable(open_nucleum_table, size):
    driver = open_nucleum_table(
        create_random_game(300, seats="human,human,human,human").game_log.state, size
    )
    for key in ("tab", "return", "="):
        driver.press_keys(key)
        hotspots, focused_hotspot = driver.get_hotspots(), driver.get_hotspot(driver.focus)
        reachable_keys = {
            focused_hotspot.key,
            *(hotspot.key for hotspot, _step in iter_reachable_hotspots(hotspots, focused_hotspot)),
        }
        assert reachable_keys == {
            hotspot.key for hotspot in focus_navigation.list_focusable_hotspots(hotspots)
        }


@pytest.fixture
def first_turn_driver(open_nucleum_table):
    driver = open_nucleum_table(2)
    driver.press_keys("tab", "return", "return")
    driver.advance_time(0)
    return driver


def test_focus_starts_on_hand_and_follows_each_step(first_turn_driver):
    driver = first_turn_driver
    driver.press_keys("tab")
    tile_key = driver.focus
    assert tile_key[0] == "hand"
    driver.press_keys("return")
    assert driver.focus == ("play",)
    driver.press_keys("escape")
    assert driver.focus == tile_key
    driver.press_keys("return", "return")
    assert driver.focus[0] == "use"


def test_gamepad_rotates_tile_zooms_undoes_and_opens_menu(first_turn_driver):
    driver, input_driver = first_turn_driver, GamepadDriver(first_turn_driver)
    camera, before = driver.app.scene.map_view.camera, driver.match.state.digest()
    hand = driver.view.player.hand
    tile = next(tile for tile in hand if driver.match.state.component_index.tile[tile].colours)
    input_driver.click(("hand", driver.view.viewer_seat, tile))
    driver.press_buttons("dpad:up")
    space = driver.focus
    assert space[0] == "space"
    driver.press_buttons("x")
    assert driver.view.selection.rotated_space == space[1]
    levels = []
    while not levels or levels[-1]:
        driver.press_buttons("rs")
        assert driver.get_hotspot(space).rect
        levels.append(camera.zoom_level)
    assert levels == [*range(1, len(levels)), 0]
    assert len(levels) > 2
    driver.press_buttons("a")
    assert isinstance(driver.match.history[-1].move, moves.LayRailway)
    driver.press_buttons("back")
    assert driver.match.state.digest() == before
    driver.press_buttons("start")
    assert driver.focus == ("resume",)
    driver.press_buttons("start")
    assert driver.focus[0] in ("hand", "space")


def test_shortcuts_page_matches_table_shortcuts(first_turn_driver):
    driver = first_turn_driver
    driver.press_keys("return", "return")
    bound_keys = {key for hotspot in driver.get_hotspots() for key in hotspot.shortcuts}
    documented_keys = {key for binding in bindings.TABLE_BINDINGS for key in binding.keys}
    assert documented_keys - bound_keys == set(bindings.ROTATE.keys)  # sent to the hovered hotspot
    driver.press_keys("f2")
    common_keys = {key for binding in bindings.ALL_BINDINGS for key in binding.keys}
    assert {key.title() for key in bound_keys - common_keys} <= set(driver.get_texts())
    assert driver.has_text("Networks")
    assert driver.find_text_layout_errors() == []
