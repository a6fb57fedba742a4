"""Tests of prompt text, and that tooltips do not occlude relevant table elements."""

import pytest

from nucleum_game.games.powergrid.animation import effects
from nucleum_game.games.powergrid.hint import describe_moves
from nucleum_game.games.powergrid.map.cities import get_powered_houses
from nucleum_game.table.display_step import DisplayStep
from rules.powergrid import moves
from rules.powergrid.components import RESOURCES
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import HIGH_MARKET, play_moves


def create_last_round_state(**fields):
    plants, cities = [(18, 22, 27)], [6, 17]
    return build_state(
        "building", step=3, plants=plants, cities=cities, offered=HIGH_MARKET[:6], **fields
    )


def test_last_round_hides_income_and_confirms_skipping_affordable_city(open_powergrid_table):
    driver = open_powergrid_table(create_last_round_state(waiting=(0,)))
    assert driver.has_text("6[house] Cities powered")
    assert not driver.has_text("Income")
    driver.click(("done",))
    assert driver.has_text("Build no more?")
    assert not driver.match.history
    driver = open_powergrid_table(create_last_round_state(waiting=(0,), money=[5]))
    driver.click(("done",))
    assert driver.match.state.is_over


@pytest.mark.parametrize(("money", "expects_dialog"), [(9, False), (10, True)])
def test_fuel_warning_counts_only_affordable_planned_cities(
    open_powergrid_table, money, expects_dialog
):
    fields = {"plants": [(4, 13)], "cities": [("Essen",)], "money": [money], "waiting": (0,)}
    driver = open_powergrid_table(build_state("resources", **fields))
    driver.click(("city", "Duisburg"))
    driver.click(("done",))
    assert bool(driver.app.dialogs) == expects_dialog


def test_step_two_is_announced_when_certain(open_powergrid_table):
    assert open_powergrid_table(build_state("building", cities=[6], offered=HIGH_MARKET)).has_text(
        "Step 2 at 7"
    )
    assert open_powergrid_table(build_state("building", cities=[7], offered=HIGH_MARKET)).has_text(
        "Step 2 follows this building"
    )


def test_city_tooltip_does_not_cover_neighbours(open_powergrid_table):
    driver = open_powergrid_table(
        build_state("building", cities=[("Essen",)], waiting=(0,), offered=HIGH_MARKET)
    )
    area = driver.match.state.area
    for city in area.cities:
        driver.hover(("city", city.name), tooltip=True)
        city_pairs = [
            (link.a, link.b) for link in driver.match.state.map.links if city in (link.a, link.b)
        ]
        neighbour_rects = [
            driver.get_hotspot(("city", endpoint.name)).rect
            for pair in city_pairs
            for endpoint in pair
            if endpoint in area.cities
        ]
        assert driver.app.tooltip_rect.collidelist(neighbour_rects) < 0, city.name


def test_plant_tooltip_does_not_cover_markets_or_money(open_powergrid_table):
    driver = open_powergrid_table(build_state("auction", offered=HIGH_MARKET))
    plants = [("plant", number) for number in HIGH_MARKET]
    visible_keys = [*plants, *(("fuel", name) for name in RESOURCES), ("purse",)]
    for plant in plants:
        driver.hover(plant, tooltip=True)
        assert (
            driver.app.tooltip_rect.collidelist(
                [driver.get_hotspot(key).rect for key in visible_keys]
            )
            < 0
        )


def test_bid_panel_shows_capacity_after_scrapping(open_powergrid_table):
    driver = open_powergrid_table(
        build_state("auction", plants=[(20, 21, 22)], offered=HIGH_MARKET)
    )
    driver.click(("plant", 30))
    assert driver.has_text("Scrapping one leaves plants for 15[house].")


def test_new_city_is_not_drawn_as_powered(open_powergrid_table):
    driver = open_powergrid_table(
        build_state("bureaucracy", plants=[(13,)], cities=[("Nürnberg",)], offered=HIGH_MARKET)
    )
    driver.click(("run",))
    while not (driver.view.is_deciding_in("building") and driver.view.viewer_seat == 0):
        driver.view.submit_moves(driver.match.state.legal_moves()[0])
    driver.view.submit_moves(moves.Build("Erfurt"))
    driver.wait_until_idle()
    assert get_powered_houses(driver.view) == {("Nürnberg", 0)}


@pytest.mark.parametrize(("third_kind", "expects_animation"), [("easy", False), ("human", True)])
def test_bid_is_animated_only_if_human_is_bidding(
    open_powergrid_table, third_kind, expects_animation
):
    state = build_state("auction", offered=HIGH_MARKET)
    play_moves(state, moves.Offer(30, 30))
    view = open_powergrid_table(state, kinds=("easy", "easy", third_kind)).view
    step = DisplayStep(state.apply(moves.Raise(31)), state, actor=1)
    view.animator.animate_step(step, is_captioned=True)
    assert view.animation_player.is_running == expects_animation


@pytest.mark.parametrize(
    ("fields", "earlier_moves", "move", "reason"),
    [
        ({"plants": [(4,)]}, [], moves.Offer(30, 30), "grow from 1 to 7, and you keep 20"),
        ({}, [moves.Offer(30, 30)], moves.Raise(32), "grow from 0 to 6, and you keep 18"),
        ({}, [moves.Offer(30, 50)], moves.DROP_OUT, "cannot afford"),
        ({}, [moves.Offer(30, 40)], moves.DROP_OUT, "At 41, it is too dear for the 6 that"),
        ({"plants": [(), (20, 25, 26)]}, [moves.Offer(33, 33)], moves.DROP_OUT, "would not let"),
        ({"money": [29]}, [], moves.PASS, "No plant that you can afford"),
        ({"plants": [(25,)], "cities": [2]}, [], moves.PASS, "plants for 5 and only 2"),
        ({"plants": [(4,)], "cities": [2]}, [], moves.PASS, "add too little"),
    ],
)
def test_hint_reason_includes_numbers_for_bid_or_pass(fields, earlier_moves, move, reason):
    state = build_state("auction", offered=HIGH_MARKET, **fields)
    play_moves(state, *earlier_moves)
    parts = describe_moves(state, [move]).reason
    assert reason in "".join(part for part in parts if isinstance(part, str))


@pytest.mark.parametrize("is_undone", [False, True])
def test_empty_turn_bubble_follows_undo(open_powergrid_table, monkeypatch, is_undone):
    bubbles = []
    monkeypatch.setattr(effects, "draw_speech_bubble", lambda text, *_rest: bubbles.append(text))
    driver = open_powergrid_table(build_state("building"))
    city_move = next(move for move in driver.view.state.legal_moves() if type(move) is moves.Build)
    driver.view.submit_moves(city_move)
    driver.view.undo_moves()
    if not is_undone:
        driver.view.redo_moves()
        driver.view.skip_animations()
    driver.view.submit_moves(moves.Finish())
    driver.advance_time(0.2)
    driver.app.render_frame()
    assert bool(bubbles) == is_undone
