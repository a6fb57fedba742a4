"""Tests of the side board, its races and the overview."""

import pytest
from pygame import FRect, Surface

from nucleum_game.games.nucleum import sprites
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.table.overview import OverviewScene
from nucleum_game.ui.canvas import Canvas
from rules.nucleum.advice import races
from rules.nucleum.component_index import get_standard_index
from tests.support.nucleum_positions import PositionBuilder
from tests.support.solo_positions import SoloPositionBuilder

SIZES = ((1280, 650), (1366, 768), (1920, 1080))


def create_race_state():
    builder = PositionBuilder(4).set_side_board(
        purple=["C37", "C42", "C49"],
        milestone_tiles=["turbines", "mines", "railways", "energized_cities"],
    )
    builder.configure_seat(0, achievements=8, vp=12, markers=[10])
    builder.configure_seat(1, achievements=15, vp=31, markers=[3, 18])
    builder.configure_seat(2, achievements=11, vp=20, markers=[12])
    builder.configure_seat(3, achievements=10, markers=[11])
    return builder.add_piece(2, "mine 1", "Brüx mine 2").build_state()


def list_texts_in_hotspot(driver, key):
    rect = driver.get_hotspot(key).rect
    return [text.text for text in driver.app.texts if rect.collidepoint(text.rect.center)]


def test_races_list_every_seat_from_leader_down(open_nucleum_table):
    driver = open_nucleum_table(create_race_state())
    assert list_texts_in_hotspot(driver, ("purple", "C37"))[-4:] == ["15", "11", "10", "8"]
    assert list_texts_in_hotspot(driver, ("kings day",)) == ["18", "12", "11", "10"]
    assert list_texts_in_hotspot(driver, ("segment", 1)) == ["1", "0", "0", "0", "per mine"]
    driver.hover(("condition", "vp"), tooltip=True)
    assert driver.has_text("Jonas: 31")


def test_kings_day_awaits_seats_with_fewest_recharges():
    state = create_race_state()
    assert races.list_seats_before_kings_day(state) == [0, 2, 3]
    for player in state.players:
        player.recharges = 3
    assert races.list_seats_before_kings_day(state) == []


def test_baron_is_only_in_races_that_count_him():
    state = SoloPositionBuilder().build_state()
    assert list(races.get_contract_standings(state, state.purple[0])) == [0]
    assert list(races.get_condition_standings(state, "vp")) == [0]
    assert list(races.get_condition_standings(state, "recharges")) == [1]
    assert list(races.get_milestone_standings(state, 0)) == [0, 1]


def test_market_tile_is_at_least_80_by_40_pixels_on_laptop(open_nucleum_table):
    driver = open_nucleum_table(create_race_state(), (1366, 768))
    driver.app.render_frame()
    rect = driver.view.element_rects["market", 0]
    assert rect.w >= 80
    assert rect.h >= 40


def test_milestone_track_opens_on_hover_and_for_decision(open_nucleum_table):
    driver = open_nucleum_table(create_race_state())

    def is_track_open():
        return ("milestone", 7) in {hotspot.key for hotspot in driver.get_hotspots()}

    assert not is_track_open()
    driver.hover(("segment", 0))
    assert is_track_open()
    driver.hover(("menu",))
    assert not is_track_open()
    driver.click(("recharge",))
    driver.wait_until_idle()
    assert is_track_open()
    driver.click(("milestone", 7))
    driver.wait_until_idle()
    assert not is_track_open()  # it would cover the plants that can take the Nucleum


@pytest.mark.usefixtures("language")
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_contract_and_milestone_tile_fits_side_board(open_nucleum_table, size):
    driver = open_nucleum_table(create_race_state(), size)
    state, component_index = driver.match.state, driver.match.state.component_index
    offer_ids = [c.id for name in ("silver", "gold") for c in component_index.contract_decks[name]]
    tile_ids, errors = list(component_index.milestone_tile), set()
    for index in range(8):
        state.offer = tuple((offer_ids * 2)[4 * index : 4 * index + 4])
        state.purple = tuple(
            deck[index % len(deck)].id
            for name, deck in component_index.contract_decks.items()
            if name.startswith("purple")
        )
        state.milestone_tiles = tuple((tile_ids * 2)[index : index + 4])
        driver.app.refresh_translations()
        errors.update(driver.find_text_layout_errors())
    assert sorted(errors) == []


def test_modifier_is_legible_and_clear_of_icon_on_smallest_tile(monkeypatch):
    component_index, icon_rects, modifier_count = get_standard_index(), [], 0

    def record_icon(_canvas, _name, centre, size, *_arguments):
        icon_rects.append(FRect(0, 0, size, size).move_to(center=centre))

    monkeypatch.setattr(Canvas, "draw_icon", record_icon)
    for tile in component_index.tile.values():
        icon_rects.clear()
        canvas = Canvas(Surface((56, 28)), 1)
        sprites.draw_tile_face(canvas, component_index, tile.id, canvas.rect)
        for text in canvas.texts:
            modifier_count += 1
            digit_rect = FRect(0, 0, text.rect.w - 4, 8).move_to(center=text.rect.center)
            assert digit_rect.collidelist(icon_rects) == -1, tile.id
    assert modifier_count > 40


def test_city_colour_contract_says_that_only_buildings_count():
    component_index = get_standard_index()
    assert phrases.format_contract_name(component_index.contract["C16"]) == (
        "Buildings in 2 city colours"
    )
    assert "not mines or turbines" in descriptions.get_count_help(
        component_index, "building_colours"
    )


def test_overview_opens_by_key_button_and_gamepad(open_nucleum_table):
    driver = open_nucleum_table(create_race_state())
    for open_overview, close_overview in (
        (lambda: driver.press_keys("o"), lambda: driver.press_keys("o")),
        (lambda: driver.click(("overview",)), lambda: driver.press_keys("escape")),
        (lambda: driver.press_buttons("x"), lambda: driver.press_buttons("b")),
    ):
        open_overview()
        assert isinstance(driver.app.scene, OverviewScene)
        close_overview()
        assert not isinstance(driver.app.scene, OverviewScene)


def test_overview_shows_technologies_races_and_unseen_tiles(open_nucleum_table):
    state = create_race_state()
    driver = open_nucleum_table(state)
    driver.press_keys("o")
    assert driver.has_text("Rich Seams")
    assert {"Ada", "Jonas"} <= {text.rpartition(" ")[2] for text in driver.get_texts()}
    driver.click(("overview", "page", 1))
    assert {"15/17", "31/70"} <= set(driver.get_texts())
    driver.click(("overview", "page", 2))
    keys = [hotspot.key for hotspot in driver.get_hotspots()]
    assert {key[2] for key in keys if key[:2] == ("overview", "unseen")} == {
        *state.decks["base"].unseen,
        *state.decks["advanced"].unseen,
    }


@pytest.mark.usefixtures("language")
@pytest.mark.parametrize("position", ["setup", "race", "solo"])
def test_overview_pages_fit_smallest_window(open_nucleum_table, position):
    if position == "solo":
        driver = open_nucleum_table(SoloPositionBuilder().build_state(), kinds=("human", "baron"))
    else:
        driver = open_nucleum_table(4 if position == "setup" else create_race_state())
    driver.press_keys("o")
    for page_index in range(3):
        driver.click(("overview", "page", page_index))
        assert driver.find_text_layout_errors() == [], page_index
