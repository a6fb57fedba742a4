"""Tests of the table in solo games against the Baron."""

from random import Random
from typing import get_args

import pytest
from pygame import Vector2

from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.games.nucleum.text import baron_messages as messages
from nucleum_game.ui.text import convert_to_plain_text, create_runs
from nucleum_game.ui.theme import BODY, PAPER
from rules.nucleum import events
from rules.nucleum.baron.queue import STOPBLOCK
from rules.nucleum.baron_reasons import ReasonCode
from rules.nucleum.moves import ConvertWorker, Use
from tests.nucleum_game.games.nucleum.test_full_games import play_to_end
from tests.support.nucleum_mouse import choose_move_batch, perform_moves
from tests.support.nucleum_positions import play_moves
from tests.support.solo_positions import URBANIZE, SoloPositionBuilder

ONE_BARON, TWO_BARONS = ("human", "baron"), ("human", "baron", "baron")


def create_state_before_baron_builds():
    """Return a state in which the Baron builds in Dresden after any roll and draw.

    Dresden is connected to a plant with a Nucleum.
    """
    builder = (
        SoloPositionBuilder()
        .set_queue(URBANIZE)
        .add_lines(1, "Dresden-Glashütte")
        .add_nucleums("Glashütte")
    )
    return builder.add_railway(1, "Leipzig-Riesa 1").build_turn_end_state()


def iter_baron_steps(driver, time_step=0.1):
    """Run the Baron's turn animation, yielding each step while it is displayed."""
    previous_step = None
    while driver.view.is_narrating:
        baron_step = driver.view.baron_step
        if baron_step and baron_step != previous_step:
            yield (previous_step := baron_step)
        driver.advance_time(time_step)


def test_solo_game_by_mouse_completes_and_is_recorded(open_nucleum_table):
    driver = open_nucleum_table(2, kinds=ONE_BARON, seed=3, warn_before_draw=True)
    play_to_end(driver, Random(3))
    (result,) = high_scores.load_results()
    assert [result.score, *result.baron_scores] == driver.match.state.scores()
    driver.click(("records",))
    assert driver.has_text("High scores")
    driver.app.close()
    assert high_scores.load_results() == [result]


def test_every_baron_reason_has_text():
    assert set(messages.REASON_TEMPLATES) == set(get_args(ReasonCode.__value__))


def test_baron_turn_animates_in_steps_and_blocks_player(open_nucleum_table):
    driver = open_nucleum_table(
        create_state_before_baron_builds(), kinds=ONE_BARON, warn_before_draw=True
    )
    driver.click(("end_turn",))
    event_types = []
    for baron_step in iter_baron_steps(driver):
        event_types.append(type(baron_step.event))
        assert ("recharge",) not in driver.get_clickable_keys()
        assert driver.has_text("Logic card") == (events.LogicCardDrawn in event_types)
        if isinstance(baron_step.event, events.Built):
            assert driver.has_text("Dresden: connected to a plant.")
    assert [event_type.__name__ for event_type in event_types] == [
        "TurnBegan", "DieRolled", "TileUsed", "LogicCardDrawn", "Built", "ThalerTaken",
    ]  # fmt: skip
    assert ("recharge",) in driver.get_clickable_keys()


def test_baron_speed_setting_scales_turn_duration(open_nucleum_table):
    def measure_turn_duration(speed):
        driver = open_nucleum_table(create_state_before_baron_builds(), kinds=ONE_BARON)
        driver.click(("seat", 1))
        driver.click(("baron_speed", speed))
        driver.advance_time(0)
        driver.click(("end_turn",))
        start_time = driver.now
        list(iter_baron_steps(driver, 1 / 60))
        return driver.now - start_time

    assert measure_turn_duration(0.5) == pytest.approx(8 * measure_turn_duration(4.0), rel=0.1)


def test_click_that_skips_baron_turn_activates_nothing(open_nucleum_table):
    recharge_position = Vector2(
        open_nucleum_table(SoloPositionBuilder().build_state(), kinds=ONE_BARON)
        .get_hotspot(("recharge",))
        .rect.center
    )
    driver = open_nucleum_table(create_state_before_baron_builds(), kinds=ONE_BARON)
    driver.click(("end_turn",))
    driver.hover(recharge_position)
    move_count = len(driver.match.history)
    driver.now += 1
    driver.press_mouse_button()
    driver.release_mouse_button()
    assert not driver.view.animation_player.is_running
    assert len(driver.match.history) == move_count
    assert driver.get_hotspot(("recharge",)).rect.collidepoint(driver.mouse_position)


def test_undo_stops_at_baron_roll(open_nucleum_table):
    driver = open_nucleum_table(create_state_before_baron_builds(), kinds=ONE_BARON)
    driver.click(("end_turn",))
    driver.wait_until_idle()
    digest = driver.match.state.digest()
    perform_moves(driver, [ConvertWorker()])
    driver.press_keys("ctrl+z", "ctrl+z")
    assert driver.match.state.digest() == digest


def test_move_that_triggers_baron_recharge_shows_warning(open_nucleum_table):
    builder = SoloPositionBuilder(2).configure_baron("T09").configure_baron("Directive", seat=2)
    result = builder.add_railway(0, "Aussig-Praha 1", "T16", turned=True).play_baron_turn(1)
    driver = open_nucleum_table(result.state, kinds=TWO_BARONS, warn_before_draw=True)
    driver.click(("use", Use("achievements", "T16", 0)))
    assert driver.has_text("The next player moves at once")


def test_log_entry_expands_to_baron_reasons(open_nucleum_table):
    driver = open_nucleum_table(
        create_state_before_baron_builds(), size=(1920, 1080), kinds=ONE_BARON
    )
    driver.click(("end_turn",))
    driver.wait_until_idle()
    driver.press_keys("l")
    assert not driver.has_text("connected to a plant")
    driver.click(("log", 1, 3))
    assert driver.has_text("Leipzig, Dresden: in his networks, with a site for it.")
    assert driver.has_text("Dresden: connected to a plant.")


def test_baron_panel_shows_queue_and_tile_probabilities(open_nucleum_table):
    builder = SoloPositionBuilder().set_queue("SB1", "SB2", "SB3", "Directive", "SB4")
    driver = open_nucleum_table(
        builder.configure_baron(recharges=1, fulfilled=["C07"], face_down=1).build_state(),
        kinds=ONE_BARON,
    )
    driver.click(("seat", 1))
    assert [text for text in driver.get_texts() if text.endswith("%")] == ["33%"] * 3
    for expected_text in ("3 Thaler", "3 workers", "1/3 contracts", "1/3 Recharges", "forecast 6"):
        assert driver.has_text(expected_text)


def test_previews_and_tooltips_show_baron_vp(open_nucleum_table):
    builder = SoloPositionBuilder().add_railway(1, "Aussig-Praha 2", "T16").add_nucleums("Zittau")
    builder.add_piece(1, "turbine 1", "Zittau turbine 1").add_piece(1, "mine 1", "Aussig mine 2")
    driver = open_nucleum_table(builder.build_state(), kinds=ONE_BARON)
    driver.hover(("site", "Zittau turbine 1"), tooltip=True)
    assert driver.has_text("He then scores 1[vp].")
    driver.hover(("site", "Aussig mine 2"), tooltip=True)
    assert driver.has_text("It holds no uranium.")
    driver.click(("hand", 0, "SA3"))
    driver.hover(("space", "Aussig-Praha 1"))
    assert driver.has_text("+2[vp_income] [seat_teal]+2[vp]")


def test_baron_building_tooltips_show_energize_order(open_nucleum_table):
    builder = (
        SoloPositionBuilder()
        .add_piece(1, "factory 4", "Praha 2")
        .add_piece(1, "factory 1", "Dresden 3")
    )
    driver = open_nucleum_table(builder.build_state(), kinds=ONE_BARON)
    driver.hover(("site", "Praha 2"), tooltip=True)
    assert driver.has_text("his government buildings first")
    driver.hover(("site", "Dresden 3"), tooltip=True)
    assert driver.has_text("After government buildings")


def test_planner_shows_baron_turbine_reward(open_nucleum_table):
    builder = (
        SoloPositionBuilder().add_lines(0, "Zittau-Aussig", "Aussig-Praha").add_nucleums("Zittau")
    )
    builder.add_piece(0, "mine 1", "Aussig mine 1", cubes=2).add_piece(0, "residence 2", "Praha 1")
    state = builder.add_piece(1, "turbine 1", "Zittau turbine 1").build_state()
    play_moves(state, "play SA4")
    driver = open_nucleum_table(state, kinds=ONE_BARON)
    driver.click(("site", "Praha 1"))
    assert driver.has_text("Jonas +1[vp]")
    driver.click(("energize",))
    assert [(player.thaler, player.vp) for player in driver.match.state.players] == [(3, 0), (3, 1)]


@pytest.mark.parametrize("size", [(1280, 650), (1920, 1080)])
@pytest.mark.usefixtures("language")
def test_text_fits_during_baron_turn_and_on_panel(open_nucleum_table, size):
    driver = open_nucleum_table(
        3, size, names=("Ada", "The Baron", "Second Baron"), kinds=TWO_BARONS, seed=2
    )
    rng = Random(2)
    driver.click(("seat", 1))
    assert driver.find_text_layout_errors() == []
    driver.click(("seat", 1))
    while driver.match.state.round < 4:
        perform_moves(driver, choose_move_batch(driver.match.state, rng))
        for _step in iter_baron_steps(driver):
            assert [
                error
                for error in driver.find_text_layout_errors()
                if not error.startswith("overlap")
            ] == []
    driver.wait_until_idle()
    for key in (("seat", 2), ("aid",)):
        driver.click(key)
        assert driver.find_text_layout_errors() == []


@pytest.mark.usefixtures("language")
def test_railway_reasons_are_displayed_in_full_for_minimum_duration(open_nucleum_table):
    builder = SoloPositionBuilder().set_queue("T09", STOPBLOCK, "SB1", "SB2", "SB3", "SB4")
    builder.add_railway(0, "Aussig-Praha 1", "T04")
    state = builder.add_railway(0, "Riesa-Freiberg 1", "T05", turned=True).build_turn_end_state()
    driver = open_nucleum_table(state, (1366, 768), kinds=ONE_BARON)
    driver.click(("end_turn",))
    steps = iter_baron_steps(driver, 0.25)
    step = next(step for step in steps if isinstance(step.event, events.RailwayLaid))
    start_time = driver.now
    reasons = [
        convert_to_plain_text(create_runs(text, PAPER, BODY))
        for text in messages.format_reasons(state, step.reasons)
    ]
    assert len(reasons) > 2
    assert " ".join(reasons) in " ".join(driver.get_texts())
    next(steps, None)
    words_per_minute = 60 * len(" ".join(reasons).split()) / (driver.now - start_time)
    assert words_per_minute < 240
