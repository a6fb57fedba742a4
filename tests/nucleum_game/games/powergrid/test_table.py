"""Tests of the seat cards, the city track, the decision panel's size and the overview."""

import pytest

from nucleum_game.games.powergrid.panels.city_track import compute_viewer_row
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_mouse import choose_move_batch
from tests.support.powergrid_positions import HIGH_MARKET


def list_seats_from_left(driver):
    seats = range(len(driver.match.seats))
    return sorted(seats, key=lambda seat: driver.view.element_rects["seat", seat].x)


def play_until(driver, condition):
    while not condition(driver.match.state):
        driver.app.scene.skip_animations()
        driver.view.submit_moves(*choose_move_batch(driver.match, "easy"))
    driver.wait_until_idle()
    driver.app.render_frame()


def test_seat_cards_follow_turn_order(open_powergrid_table):
    driver = open_powergrid_table(4)
    play_until(driver, lambda state: state.round)
    first_order = driver.match.state.order
    assert list_seats_from_left(driver) == list(first_order)
    play_until(driver, lambda state: state.order != first_order)
    assert list_seats_from_left(driver) == list(driver.match.state.order)


def test_map_shows_all_cities_until_regions_are_chosen(open_powergrid_table):
    def count_cities():
        return sum(hotspot.key[0] == "city" for hotspot in driver.get_hotspots())

    driver = open_powergrid_table(2)
    assert count_cities() == 42
    play_until(driver, lambda state: state.round)
    assert count_cities() == 21


def test_viewer_row_counts_planned_cities_up_to_plant_output(open_powergrid_table):
    state = build_state(
        "building", plants=[(18,)], cities=[("Essen",)], waiting=(0,), offered=HIGH_MARKET
    )
    driver = open_powergrid_table(state)
    rows = [compute_viewer_row(driver.view)]
    for city in ("Duisburg", "Düsseldorf"):
        driver.click(("city", city))
        rows.append(compute_viewer_row(driver.view))
    assert rows == [1, 2, 2]


def test_decision_panel_shrinks_to_content_and_keeps_bottom_edge(open_powergrid_table):
    driver = open_powergrid_table(2)
    play_until(driver, lambda state: state.round)
    prompt_rect = driver.get_hotspot(("panel", "desk")).rect
    driver.click(("plant", 3))
    bid_rect = driver.get_hotspot(("panel", "desk")).rect
    assert prompt_rect.h < bid_rect.h
    assert prompt_rect.bottom == bid_rect.bottom


@pytest.mark.parametrize("open_money", [False, True])
@pytest.mark.usefixtures("language")
def test_overview_fits_and_shows_only_visible_money(open_powergrid_table, open_money):
    driver = open_powergrid_table(6, open_money=open_money)
    play_until(driver, lambda state: state.round == 2)
    driver.press_keys("o")
    assert driver.find_text_layout_errors() == []
    state = driver.match.state
    expected_seats = range(6) if open_money else [driver.view.viewer_seat]
    assert [text for text in driver.get_texts() if "[elektro]" in text] == [
        f"{state.players[seat].money}[elektro]" for seat in expected_seats
    ]


def test_seat_card_of_six_fits_extra_plant_before_scrapping(open_powergrid_table):
    driver = open_powergrid_table(6)
    play_until(driver, lambda state: state.scrapping)
    assert driver.find_text_layout_errors() == []
