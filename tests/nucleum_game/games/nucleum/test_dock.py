"""Tests of the bottom panels: hand, player board, choice cards and decision card."""

from itertools import combinations
from typing import get_args

import pytest
from msgspec.structs import replace
from pygame import FRect

from nucleum_game.games.nucleum.layout import Layout
from nucleum_game.games.nucleum.panels.hand import compute_tile_placements
from nucleum_game.games.nucleum.technologies import get_technology_name
from nucleum_game.games.nucleum.text.quote_text import format_obstacle
from rules.nucleum import moves
from rules.nucleum.advice.quotes import quote_moves
from rules.nucleum.components import EffectName
from tests.support.nucleum_positions import PositionBuilder, play_moves

LARGE_WINDOW = (1920, 1080)


def create_fulfillable_contract_state():
    """Return a state in which seat 0 has played a tile and can fulfil contract C11, whose reward is
    a technology.
    """
    builder = PositionBuilder(2).add_piece(0, "residence 1", "Praha 1")
    builder.add_piece(0, "residence 2", "Dresden 4")
    state = builder.configure_seat(0, contracts=("C11", None, None, None)).build_state()
    play_moves(state, "play SA1")
    return state


def create_technology_choice_state():
    state = create_fulfillable_contract_state()
    play_moves(state, "fulfil C11")
    return state


@pytest.mark.parametrize("tile_count", [1, 5, 8, 13, 24])
@pytest.mark.parametrize("area", [FRect(0, 0, 410, 92), FRect(0, 0, 520, 50)], ids=str)
def test_hand_tiles_fit_area_without_overlap(tile_count, area):
    rects = [placement.rect for placement in compute_tile_placements(tile_count, area)]
    assert len(rects) == tile_count
    assert all(map(area.contains, rects))
    assert not any(first.colliderect(second) for first, second in combinations(rects, 2))


def test_starting_hand_is_fanned_symmetrically():
    angles = [placement.angle for placement in compute_tile_placements(5, FRect(0, 0, 500, 92))]
    assert angles == [-5, -2, 0, 2, 5]


@pytest.mark.parametrize("size", [(1280, 650), (1366, 768), (1600, 900), (2400, 900)])
def test_bottom_panels_are_disjoint_and_outside_play_area(size):
    layout = Layout.from_window(FRect((0, 0), size))
    rects = [layout.player_board, layout.hand, layout.held_contracts, layout.conversions]
    rects += [layout.prompt, layout.play_area]
    assert not any(first.colliderect(second) for first, second in combinations(rects, 2))


@pytest.mark.usefixtures("language")
def test_every_effect_has_distinct_name():
    technologies = PositionBuilder(2).build_state().component_index.technology.values()
    name_by_effect = {
        technology.name: get_technology_name(technology) for technology in technologies
    }
    assert set(name_by_effect) == {*get_args(EffectName.__value__), None}
    assert len(set(name_by_effect.values())) == len(name_by_effect)


def test_technology_is_named_instead_of_identified(open_nucleum_table):
    driver = open_nucleum_table(create_technology_choice_state())
    assert driver.has_text("Power Meters")
    assert driver.has_text("Each building you energize gives")
    driver.click(("technology", "A2"))
    driver.wait_until_idle()
    driver.press_keys("l")
    assert driver.has_text("Power Meters")
    assert not driver.has_text("A2")


def test_choice_cards_can_be_hidden_to_reveal_map(open_nucleum_table):
    driver = open_nucleum_table(create_technology_choice_state())

    def count_site_hotspots():
        return sum(hotspot.key[0] == "site" for hotspot in driver.get_hotspots())

    uncovered_site_count = count_site_hotspots()
    driver.click(("choice_cards",))
    assert ("technology", "A2") not in driver.get_clickable_keys()
    assert count_site_hotspots() > uncovered_site_count
    driver.click(("choice_cards",))
    assert ("technology", "A2") in driver.get_clickable_keys()


def test_draft_cards_describe_technologies_in_words(open_nucleum_table):
    driver = open_nucleum_table(2, (1366, 768))
    assert "Your fuel and power need no railway lines." in " ".join(driver.get_texts())


def test_large_window_shows_all_sections_and_opens_hovered_one(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(2).build_state(), LARGE_WINDOW)
    for text in ("0 played", "12 to build", "8 to build", "Thaler income", "pays now 4[thaler]"):
        assert driver.has_text(text)
    driver.hover(("tab", "technology"))
    assert driver.has_text("Rich Seams")
    driver.hover(("recharge",))
    assert not driver.has_text("Rich Seams")


def test_element_rects_return_after_planner_closes(open_nucleum_table):
    builder = PositionBuilder(2).add_lines(0, "Zittau-Aussig", "Aussig-Praha")
    driver = open_nucleum_table(builder.add_piece(0, "residence 2", "Praha 1").build_state())
    key = ("hand", 0, driver.view.player.hand[0])
    driver.click(("site", "Praha 1"))
    assert driver.has_text("Best plans")
    assert key not in driver.view.element_rects
    driver.click(("cancel",))
    assert driver.has_text("pick a tile")
    assert key in driver.view.element_rects


def test_fulfillable_contract_is_main_prompt_after_both_actions(open_nucleum_table):
    state = create_fulfillable_contract_state()
    state.tasks[-1] = replace(state.tasks[-1], offers=())
    driver = open_nucleum_table(state)
    assert driver.has_text("Fulfil a contract")
    assert not driver.has_text("Nothing left to do")
    driver.press_keys("tab")
    assert driver.focus == ("fulfil", "C11")
    driver.press_keys("return")
    assert "C11" in driver.match.state.players[0].fulfilled


@pytest.mark.parametrize("buys_tile", [True, False])
def test_undo_is_offered_only_if_available(open_nucleum_table, buys_tile):
    state = PositionBuilder(2).build_state()
    tile_id, action = ("SA1", "develop") if buys_tile else ("SA2", "thaler_income")
    play_moves(state, f"play {tile_id}")
    use = next(use for use in state.tasks[-1].offers if use.action == action)
    state.tasks[-1] = replace(state.tasks[-1], offers=(use,))
    driver = open_nucleum_table(state)
    purchase_moves = (moves.TakeTile(state.market[-1]), moves.SKIP) if buys_tile else ()
    driver.view.submit_moves(use, *purchase_moves)
    driver.wait_until_idle()
    assert driver.has_text("You may still convert resources")
    assert (("undo",) in driver.get_clickable_keys()) != buys_tile
    assert driver.has_text("or undo") != buys_tile


@pytest.mark.parametrize(
    ("worker_count", "expected"),
    [(0, "Needs 15 more Thaler."), (3, "Needs 15 more Thaler. Converting gives only 3.")],
)
def test_shortfall_is_counted_before_conversions(worker_count, expected):
    state = PositionBuilder(2).configure_seat(0, thaler=3, workers=worker_count).build_state()
    assert format_obstacle(quote_moves(state, 0, (), None, thaler=18).obstacle) == expected
