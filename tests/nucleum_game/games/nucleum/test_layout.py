"""Tests that no table text or control is truncated, covered or unreachable at any size."""

from random import Random

import pytest

from nucleum_game.games.nucleum import interactions
from nucleum_game.games.nucleum.technologies import get_technology_name
from nucleum_game.i18n import LANGUAGES
from rules.nucleum import tasks
from tests.support.nucleum_mouse import choose_move_batch, perform_moves
from tests.support.nucleum_positions import PositionBuilder

NAMES = ("Maximiliane", "Błażej Żółć", "Жанна", "Easy bot 2")


def assert_layout_valid(driver, label):
    assert driver.find_text_layout_errors() == [], label
    for key in driver.get_clickable_keys():
        driver.find_hit_position(key)


def check_tabs_and_planners(driver):
    """Open each available tab and building planner in `driver`, and assert that its layout is
    valid.
    """
    view = driver.view
    for tab in ("income", "buildings", "industry", "technology"):
        if ("tab", tab) in driver.get_clickable_keys():
            driver.click(("tab", tab))
            assert_layout_valid(driver, tab)
    for site in view.state.map.sites:
        has_building = view.state.pieces[site.index] and site.ground == "urban"
        if has_building and interactions.get_site_interaction(view, site).on_click:
            driver.click(("site", site.id))
            assert_layout_valid(driver, f"planner for {site.id}")
            driver.click(("cancel",))


@pytest.mark.parametrize(
    ("language", "player_count", "size", "pixel_ratio"),
    [
        *((code, players, (1280, 650), 1) for code in LANGUAGES for players in (4, 2)),
        ("pl", 3, (1920, 1080), 1),
        ("en", 4, (1920, 1080), 2),
    ],
    indirect=["language"],
    ids=str,
)
def test_text_fits_and_controls_are_clickable_throughout_game(
    language, open_nucleum_table, player_count, size, pixel_ratio
):
    driver, rng, seen = (
        open_nucleum_table(player_count, size, pixel_ratio, NAMES, seed=player_count),
        Random(1),
        set(),
    )
    match = driver.match
    while not match.state.is_over:
        task = match.state.tasks[-1]
        state_kind = type(task), match.state.round // 10
        moves = choose_move_batch(match.state, rng, randomness=0)
        if state_kind in seen:
            match.play_moves(moves)
            match.update(bots_may_move=False)
            driver.view.process_updates()
            continue
        seen.add(state_kind)
        driver.app.scene.skip_animations()
        driver.app.request_redraw()
        assert_layout_valid(driver, state_kind)
        if isinstance(task, tasks.Turn):
            check_tabs_and_planners(driver)
        perform_moves(driver, moves)
        driver.hover(("menu",))


@pytest.mark.usefixtures("language")
def test_tooltips_are_inside_window_and_do_not_cover_pointer(open_nucleum_table):
    driver, rng = open_nucleum_table(3, seed=2), Random(2)
    while driver.match.state.round < 14:
        driver.match.play_moves(choose_move_batch(driver.match.state, rng, randomness=0))
        driver.match.update(bots_may_move=False)
        driver.view.process_updates()
    driver.wait_until_idle()
    for tab in ("income", "buildings", "industry", "technology"):
        driver.click(("tab", tab))
        hotspots = [
            hotspot for hotspot in driver.get_hotspots() if hotspot.tooltip and hotspot.rect
        ]
        for hotspot in (
            hotspots
            if tab == "income"
            else [
                candidate for candidate in hotspots if candidate.key[0] in ("piece", "technology")
            ]
        ):
            driver.hover(hotspot.key, tooltip=True)
            tooltip_rect = driver.app.tooltip_rect
            assert driver.app.surface.get_rect().contains(tooltip_rect), hotspot.key
            assert not tooltip_rect.collidepoint(driver.mouse_position), hotspot.key


@pytest.mark.usefixtures("language")
def test_every_contract_fits_player_slot(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(4).build_state())
    state = driver.match.state
    for name in state.component_index.contract:
        state.players[0].contracts = (name, *state.players[0].contracts[1:])
        driver.app.refresh_translations()
        assert driver.find_text_layout_errors() == [], name


@pytest.mark.usefixtures("language")
def test_every_technology_and_milestone_tile_fits(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(4).build_state())
    state, component_index = driver.match.state, driver.match.state.component_index
    for name in component_index.milestone_tile:
        state.milestone_tiles = (name,) * len(state.milestone_tiles)
        driver.app.refresh_translations()
        assert driver.find_text_layout_errors() == [], name
    state.tasks.append(tasks.PickTechnology(state.decider, 3))
    for name in component_index.experiments:
        driver.view.player.experiment = name
        driver.app.refresh_translations()
        assert driver.has_text(get_technology_name(component_index.technology[f"{name}8"]))
        assert driver.find_text_layout_errors() == [], name


def test_player_aid_opens_with_f1_and_fits(open_nucleum_table):
    driver = open_nucleum_table(2)
    driver.press_keys("f1")
    assert driver.has_text("When 3 of these are met")
    assert driver.find_text_layout_errors() == []
    driver.press_keys("escape")
    assert driver.has_text("choose your Experiment")
