"""Tests of choosing the game, its options and a component set for a local match."""

import pygame

from nucleum_game.bots import choose_bot_moves
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.seats import COLOURS
from tests.support.component_files import (
    edit_component_file,
    export_component_set,
    export_high_thaler_set,
)
from tests.support.scenes import click_hotspots

POWER_GRID, NUCLEUM = ("game", "powergrid"), ("game", "nucleum")


def is_layout_valid(driver):
    for key in driver.get_clickable_keys():
        driver.find_hit_position(key)
    return driver.find_text_layout_errors() == []


def test_six_player_powergrid_setup_is_persisted(start_app):
    driver = start_app()
    click_hotspots(driver, "new", POWER_GRID, *["add"] * 4, ("map", "usa"), "open_money", "shuffle")
    assert not {("add",), ("first_game",)} & set(driver.get_clickable_keys())
    assert is_layout_valid(driver)
    for _attempt in range(2):
        click_hotspots(driver, "start")
        match = driver.app.navigator.match
        assert match.game.NAME == "powergrid"
        assert match.options == {"players": 6, "map": "usa", "open_money": True}
        assert tuple(seat.colour for seat in match.seats) == COLOURS
        driver = start_app()
        click_hotspots(driver, "new")


def test_smaller_game_uses_own_colours_and_preserves_hidden_seats(start_app):
    driver = start_app()
    click_hotspots(driver, "new", POWER_GRID, *["add"] * 4)
    driver.type_text("Fay")
    click_hotspots(driver, ("colour", 0, "white"), NUCLEUM, ("remove", 1), POWER_GRID)
    assert driver.has_text("Fay")
    click_hotspots(driver, NUCLEUM, "start")
    assert {seat.colour for seat in driver.app.navigator.match.seats} == set(COLOURS[:4])
    assert driver.app.navigator.match.options == {"players": 4, "first_game": True}


def test_first_game_default_is_not_persisted(start_app):
    driver = start_app()
    click_hotspots(driver, "new", "start")
    driver.app.settings.apply_changes(finished_a_game=True)
    driver = start_app()
    click_hotspots(driver, "new", "start")
    assert driver.app.navigator.match.options["first_game"] is False


def test_obsolete_stored_options_fall_back_to_defaults(start_app):
    driver = start_app()
    driver.app.settings.apply_changes(
        last_game="chess", game_options={"powergrid": {"map": "mars", "open_money": "x", "y": True}}
    )
    click_hotspots(driver, "new", POWER_GRID, "start")
    assert driver.app.navigator.match.options == {
        "players": 2,
        "map": "germany",
        "open_money": False,
    }


def test_copied_component_set_is_validated_played_and_persisted(start_app, data_directory):
    driver = start_app()
    click_hotspots(driver, "new", "components", "copy")
    directory = data_directory / "components" / "nucleum-1"
    assert driver.has_text("equals the standard set")
    edit_component_file(directory, "boards", "thaler = 4", "thaler = 900")
    click_hotspots(driver, "back", "start")
    assert driver.app.navigator.match is None
    assert driver.has_text("boards.toml: start > thaler: this must be a whole number from 0 to 200")
    assert is_layout_valid(driver)
    edit_component_file(directory, "boards", "900", "9")
    click_hotspots(driver, "again", "back", "start")
    assert driver.app.navigator.match.state.players[0].thaler == 9
    driver = start_app()
    click_hotspots(driver, "new", "start")
    assert driver.app.navigator.match.state.players[0].thaler == 9
    driver = start_app()
    click_hotspots(driver, "new", "components", "copy")
    assert "thaler = 9" in (directory / "boards.toml").read_text("utf-8")
    click_hotspots(driver, ("set", ""), "back", "start")
    assert driver.app.navigator.match.components is None


def test_dropped_component_set_selects_its_game_and_maps(start_app, tmp_path):
    directory = export_component_set(tmp_path, "powergrid")
    for number in range(5):
        text = (
            (directory / "usa.toml").read_text("utf-8").replace('"USA"', f'"America {number}"', 1)
        )
        (directory / f"New World {number}.toml").write_text(text, "utf-8")
    driver = start_app()
    click_hotspots(driver, "new")
    driver.send_event(pygame.DROPFILE, file=str(directory / "usa.toml"))
    click_hotspots(driver, "back", ("map", -1))
    assert driver.has_text("America 4")
    assert is_layout_valid(driver)
    click_hotspots(driver, "start")
    assert driver.app.navigator.match.state.map.name == "America 4"


def test_missing_component_set_shows_error(start_app, tmp_path):
    driver = start_app()
    driver.app.settings.apply_changes(component_sets={"nucleum": str(tmp_path / "gone")})
    click_hotspots(driver, "new", "start")
    assert driver.app.navigator.match is None
    assert driver.has_text("There is no such folder.")


def finish_game(driver):
    match = driver.app.navigator.match
    while not match.state.is_over:
        match.play_moves(choose_bot_moves("nucleum", "random", match.state, 1, len(match.history)))
        match.update(bots_may_move=False)
    driver.app.navigator.show_title()


def test_only_standard_components_record_high_scores(start_app, tmp_path):
    driver = start_app()
    for directory, expected_count in (
        (export_high_thaler_set(tmp_path / "rich"), 0),
        (export_component_set(tmp_path / "same"), 1),
    ):
        click_hotspots(driver, "solo")
        driver.send_event(pygame.DROPFILE, file=str(directory))
        click_hotspots(driver, "back")
        assert driver.has_text("not entered in the records") == (not expected_count)
        assert is_layout_valid(driver)
        click_hotspots(driver, "start")
        finish_game(driver)
        assert len(high_scores.load_results()) == expected_count


def test_daily_game_uses_standard_components(start_app, tmp_path):
    driver = start_app()
    driver.app.settings.apply_changes(
        component_sets={"nucleum": str(export_high_thaler_set(tmp_path))}
    )
    click_hotspots(driver, "daily")
    assert driver.app.navigator.match.components is None
