import random

import pytest

from nucleum_game.seats import Seat
from tests.support.scenes import click_hotspots


def enter_name(driver, index, text):
    driver.click(("name", index))
    driver.type_text(text)


def test_default_setup_starts_two_player_first_game(start_app):
    driver = start_app()
    click_hotspots(driver, "new", "start")
    match = driver.app.navigator.match
    assert set(match.seats) == {Seat("Player 1", "red", "human"), Seat("Player 2", "teal", "human")}
    assert match.options == {"players": 2, "first_game": True}


def test_configured_seats_are_used_and_persisted(start_app):
    driver = start_app()
    click_hotspots(driver, "new", "add")
    driver.type_text("  Mira   K ")
    click_hotspots(driver, "add", ("kind", 3, "random"), ("kind", 1, "easy"), ("colour", 0, "blue"))
    assert ("add",) not in driver.get_clickable_keys()
    enter_name(driver, 0, "Błażej Żółć")
    click_hotspots(driver, "shuffle", "first_game", "start")
    seats = (
        Seat("Błażej Żółć", "blue", "human"),
        Seat("Easy bot 2", "teal", "easy"),
        Seat("Mira K", "yellow", "human"),
        Seat("Random bot 4", "red", "random"),
    )
    assert driver.app.navigator.match.seats == seats
    assert driver.app.navigator.match.options == {"players": 4, "first_game": False}
    driver = start_app()
    click_hotspots(driver, "continue")
    assert driver.app.navigator.match.seats == seats
    driver = start_app()
    click_hotspots(driver, "new", ("remove", 0), ("kind", 0, "human"), "start")
    assert [seat.name for seat in driver.app.navigator.match.seats] == [
        "Player 1",
        "Mira K",
        "Random bot 3",
    ]


def test_seats_are_shuffled_by_default(start_app, monkeypatch):
    monkeypatch.setattr(random, "shuffle", list.reverse)
    driver = start_app()
    click_hotspots(driver, "new", "start")
    assert [seat.name for seat in driver.app.navigator.match.seats] == ["Player 2", "Player 1"]


@pytest.mark.parametrize(("first", "second"), [("Ada", " ADA "), ("player  2", " ")])
def test_duplicate_player_names_are_rejected(start_app, first, second):
    driver = start_app()
    click_hotspots(driver, "new")
    enter_name(driver, 0, first)
    enter_name(driver, 1, second)
    click_hotspots(driver, "start")
    assert driver.app.navigator.match is None
    assert driver.has_text("Give each a name of their own.")
    enter_name(driver, 1, "Jonas")
    click_hotspots(driver, "start")
    assert driver.app.navigator.match


def test_two_seats_are_required_and_double_click_removes_one(start_app):
    driver = start_app()
    click_hotspots(driver, "new")
    assert ("remove", 0) not in driver.get_clickable_keys()
    click_hotspots(driver, "add", "add")
    driver.double_click(("remove", 1))
    click_hotspots(driver, "start")
    assert len(driver.app.navigator.match.seats) == 3


def test_name_without_glyphs_shows_warning(start_app):
    driver = start_app()
    click_hotspots(driver, "new")
    enter_name(driver, 0, "Błażej Żółć")
    assert not driver.has_text("No typeface")
    enter_name(driver, 1, "\U000e0fff")  # an unassigned code point
    assert driver.has_text("No typeface")


def test_keyboard_starts_game(start_app):
    driver = start_app()
    driver.press_keys("return", "tab")
    driver.type_text("Ada")
    driver.press_keys("return", "return")
    assert "Ada" in [seat.name for seat in driver.app.navigator.match.seats]


def test_text_input_persists_across_resize_and_fullscreen(start_app):
    driver = start_app((1280, 720), 1.5)
    click_hotspots(driver, "new")
    enter_name(driver, 1, "Jo")
    driver.press_keys("f11")
    driver.resize((1920, 1080), 2)
    driver.type_text("nas")
    click_hotspots(driver, "start")
    assert driver.app.settings.current.fullscreen
    assert "Jonas" in [seat.name for seat in driver.app.navigator.match.seats]
