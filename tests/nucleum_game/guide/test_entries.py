"""Tests of guide entries: layout, consistency with the component set, and coverage of every table
element.
"""

from copy import deepcopy
from functools import reduce
from random import Random
from types import SimpleNamespace

import pytest

from nucleum_game import guide
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum import interactions
from nucleum_game.guide.entries import iter_searchable_text
from nucleum_game.guide.scene import GuideScene
from nucleum_game.match import Match
from rules import nucleum, powergrid
from tests.support import powergrid_mouse
from tests.support.driver import Driver
from tests.support.nucleum_mouse import choose_move_batch
from tests.support.nucleum_table import create_seats

NUCLEUM_GUIDE = FRONTENDS["nucleum"].guide
UI_CONTROL_KINDS = {
    *("aid", "menu", "undo", "redo", "cancel", "back", "close", "pin", "zoom", "map", "log"),
    *("hint", "results", "skip_baron", "baron_speed", "panel", "tooltip", "log scroll"),
    *("overview", "expand", "watch again"),
}
"""Kinds of hotspot that control the interface and represent no game element."""


def create_solo_with_all_challenges():
    challenges = list(nucleum.standard_components()["baron"]["challenges"]["changes"])
    return nucleum.new_game(1, barons=2, challenges=challenges)


def create_six_player_usa_game():
    return powergrid.new_game(6, map="usa")


@pytest.mark.parametrize(
    ("game", "create_state"),
    [
        *((game, lambda: None) for game in GAMES if FRONTENDS[game].guide),
        ("nucleum", create_solo_with_all_challenges),
        ("powergrid", create_six_player_usa_game),
    ],
)
@pytest.mark.usefixtures("language")
def test_every_entry_fits_and_is_linked(game, create_state):
    game_guide, driver, linked_topics = (
        FRONTENDS[game].guide.build_guide(create_state()),
        Driver(),
        set(),
    )
    assert len(game_guide.entries) == sum(len(chapter.entries) for chapter in game_guide.chapters)
    for topic in game_guide.entries:
        driver.app.close_all_scenes()
        driver.app.push_scene(GuideScene(driver.app.context, game_guide, topic))
        previous_texts = None
        while driver.get_texts() != previous_texts:
            previous_texts = driver.get_texts()
            assert driver.find_text_layout_errors() == [], topic
            assert not [text for text in previous_texts if "](" in text or "{" in text]
            linked_topics |= {key[2] for key in driver.get_clickable_keys() if key[0] == "link"}
            if ("scroll", "down") in driver.get_clickable_keys():
                assert topic != game_guide.first_topic, f"player aid {topic!r} must fit on one page"
                driver.click(("scroll", "down"))
    assert linked_topics <= set(game_guide.entries)
    assert set(game_guide.entries) - linked_topics <= {"aid", "turn", "setup"}


def parse_path_segment(data, segment):
    return int(segment) if isinstance(data, list) else segment


EDITS = {
    "nucleum": [
        ("boards.costs.red_fee", "railways sites"),
        ("boards.costs.turbine_fee", "uranium"),
        ("boards.costs.directive_discount", "directive"),
        ("boards.costs.coal.2", "coal"),
        ("boards.power.per_uranium", "energize uranium"),
        ("boards.start.thaler", "setup"),
        ("boards.ending.vp", "end"),
        ("boards.scoring.capital_multiplier", "cities scoring"),
        ("boards.buildings.factory.3.vp_each", "buildings government"),
        ("boards.industry.rows.0.pair.vp", "industrialize"),
        ("boards.market.second_tile_fee", "develop"),
        ("boards.milestones.kings_day.0", "kings-day"),
        ("boards.milestones.top_space.vp", "milestones"),
        ("boards.income.vp.vp.14", "income"),
        ("boards.nucleum_bonus.plants.Zittau.thaler", "nucleums"),
        ("contracts.gold.0.reward.vp", "contract-list"),
        ("experiments.effects.energize_now.power", "experiment-A experiment-C"),
        ("baron.rules.recharge_thaler", "baron-recharge"),
    ],
    "powergrid": [
        ("tables.starting_money", "setup"),
        ("tables.houses_per_player", "building"),
        ("tables.house_cost.0", "building"),
        ("tables.house_cost.1", "building step-2"),
        ("tables.house_cost.2", "building step-3"),
        ("tables.payment.20", "aid income"),
        ("tables.resources.oil.total", "fuel"),
        ("tables.resources.uranium.prices.11", "fuel"),
        ("tables.players.2.step2_cities", "setup step-2"),
        ("tables.players.2.resupply.oil.1", "resupply"),
        ("plants.plants.5.cities", "plant-list"),
    ],
}


@pytest.mark.parametrize(
    ("game", "path", "topics"), [(game, *edit) for game, edits in EDITS.items() for edit in edits]
)
def test_guide_reflects_edited_component_set(game, path, topics):
    components = deepcopy(GAMES[game].standard_components())
    *parents, last_segment = path.split(".")
    value = 19 if last_segment == "directive_discount" else 77
    container = reduce(
        lambda data, segment: data[parse_path_segment(data, segment)], parents, components
    )
    container[parse_path_segment(container, last_segment)] = value
    entries = (
        FRONTENDS[game].guide.build_guide(GAMES[game].new_game(2, components=components)).entries
    )
    for topic in topics.split():
        assert str(value) in " ".join(iter_searchable_text(entries[topic]))


def test_guide_uses_match_components_at_table_and_standard_on_title(open_nucleum_table):
    components = deepcopy(nucleum.standard_components())
    components["boards"]["costs"]["red_fee"] = 7
    driver = open_nucleum_table(nucleum.new_game(2, components=components))
    driver.press_keys("h")
    assert driver.has_text("for 7[thaler] more")
    driver.app.navigator.show_title()
    guide.open_guide(driver.app.context, FRONTENDS["nucleum"].guide)
    assert not driver.has_text("for 7[thaler] more")
    assert driver.has_text("take any building, for 2[thaler] more")


def assert_hotspots_have_topics(driver, topics):
    """Assert that each game hotspot maps to one of `topics`, and return the hotspot kinds."""
    driver.app.request_redraw()
    provider, state = FRONTENDS[driver.match.game.NAME].guide, driver.match.state
    keys = {
        hotspot.key for hotspot in driver.get_hotspots() if hotspot.key[0] not in UI_CONTROL_KINDS
    }
    assert [key for key in keys if provider.find_topic(state, key) not in topics] == []
    return {key[0] for key in keys}


def visit_views(driver):
    """Open each tab, each seat's board and one building's planner, yielding after each."""
    view = driver.view
    yield
    for key in driver.get_clickable_keys():
        if key[0] in ("tab", "seat") and key in driver.get_clickable_keys():
            driver.get_hotspot(key).on_click()
            yield
    view.set_selection(None)
    for site in view.state.map.sites:
        if view.state.pieces[site.index] and (
            on_click := interactions.get_site_interaction(view, site).on_click
        ):
            on_click()
            yield
            view.set_selection(None)
            break


@pytest.mark.parametrize("options", [{"players": 3}, {"players": 1, "barons": 1}], ids=str)
def test_every_nucleum_hotspot_has_guide_entry(open_nucleum_table, options):
    kinds = ("human", "baron") if "barons" in options else ()
    driver, rng = open_nucleum_table(nucleum.new_game(**options), kinds=kinds), Random(3)
    match, seen, hotspot_kinds = driver.match, set(), set()
    topics = set(NUCLEUM_GUIDE.build_guide(match.state).entries)
    while not match.state.is_over:
        state = match.state
        state_kind = type(state.tasks[-1]), state.round // 15
        if state_kind not in seen:
            seen.add(state_kind)
            driver.app.scene.skip_animations()
            for _view in visit_views(driver):
                hotspot_kinds |= assert_hotspots_have_topics(driver, topics)
        match.play_moves(choose_move_batch(state, rng, randomness=0))
        match.update(bots_may_move=False)
        driver.view.process_updates()
    assert hotspot_kinds >= {
        "site",
        "space",
        "hand",
        "use",
        "piece",
        "technology",
        "fuel",
        "milestone",
    }
    assert ("queue" in hotspot_kinds) == bool(kinds)


def test_every_powergrid_hotspot_has_guide_entry(open_table):
    driver = open_table(Match.create_new_game("powergrid", create_seats(3), {}, 1))
    match, seen, hotspot_kinds = driver.match, set(), set()
    topics = set(FRONTENDS["powergrid"].guide.build_guide(match.state).entries)
    while not match.state.is_over:
        state, planned_moves = match.state, powergrid_mouse.choose_move_batch(match)
        state_kind = state.phase, state.step, type(planned_moves[0])
        if state_kind in seen:
            match.play_moves(planned_moves)
            match.update(bots_may_move=False)
            driver.view.process_updates()
            continue
        seen.add(state_kind)
        driver.app.scene.skip_animations()

        def check_topics_and_click_hotspot(key):
            hotspot_kinds.update(assert_hotspots_have_topics(driver, topics))
            driver.click(key)

        input_driver = SimpleNamespace(
            click=check_topics_and_click_hotspot, view=driver.view, match=match, app=driver.app
        )
        powergrid_mouse.perform_moves(input_driver, planned_moves)
    assert hotspot_kinds >= {
        "region",
        "plant",
        "raise",
        "scrap",
        "basket",
        "buy",
        "build",
        "run",
        "owned",
    }
