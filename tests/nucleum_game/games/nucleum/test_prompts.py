"""Tests that prompts require no redundant click, identify their source, and do not display results
prematurely.
"""

import pytest

from nucleum_game.games.nucleum import interactions
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.ui.rich_text import join_rich_text
from rules.nucleum import moves, tasks
from rules.nucleum.components import Reward
from tests.nucleum_game.games.nucleum.test_baron import (
    ONE_BARON,
    create_state_before_baron_builds,
    iter_baron_steps,
)
from tests.support.nucleum_positions import PositionBuilder, play_moves


@pytest.mark.parametrize(
    ("tile", "action", "choice_move", "expected"),
    [
        ("SA1", "thaler_or_worker", moves.TAKE_THALER, (6, 2, (1, 1, 1))),
        ("SA1", "thaler_or_worker", moves.TAKE_WORKER, (4, 3, (1, 1, 1))),
        ("SA4", "paid_income", moves.AdvanceIncome("vp_income"), (3, 2, (1, 1, 2))),
        ("T24", "any_income", moves.AdvanceIncome("worker_income"), (4, 2, (1, 2, 1))),
    ],
)
def test_subsidy_takes_one_click_and_one_undo(
    open_nucleum_table, tile, action, choice_move, expected
):
    state = PositionBuilder(2).configure_seat(0, hand=["T24"]).build_state()
    play_moves(state, f"play {tile}")
    driver = open_nucleum_table(state)
    assert driver.find_text_layout_errors() == []
    driver.click(("use", moves.Use(action, tile, 1), choice_move))
    player = driver.match.state.players[0]
    assert (player.thaler, player.workers, player.income) == expected
    assert isinstance(driver.match.state.tasks[-1], tasks.Actions)
    driver.press_keys("ctrl+z")
    assert driver.match.state.digest() == state.digest()


def play_moves_by_text(driver, *texts):
    for text in texts:
        (move,) = (move for move in driver.match.state.legal_moves() if str(move) == text)
        driver.view.submit_moves(move)


def test_mine_uranium_prompts_name_their_sources(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(2).configure_seat(0, hand=["T06"], tech=["A1"]).build_state()
    )
    driver.match.plays_automatic_moves = False
    play_moves_by_text(
        driver, "play T06", "industrialize (T06b)", "pick mine 1", "build on Aussig mine 1"
    )
    play_moves_by_text(driver, "convert a worker")
    for source in ("your new mine", "your technology", "your tile's bonus"):
        driver.app.scene.skip_animations()
        assert driver.has_text(f"From {source}: 1")
        assert not [text for text in driver.app.texts if text.is_truncated]
        driver.click(("store", "confirm"))


def test_contract_slot_uranium_prompt_names_its_source(open_nucleum_table):
    driver = open_nucleum_table(
        PositionBuilder(2).add_piece(0, "mine 1", "Aussig mine 1").build_state()
    )
    driver.match.plays_automatic_moves = False
    play_moves_by_text(driver, "play SA2", "contract (SA2a)", "take C05 into slot 3")
    assert driver.has_text("From the contract slot: 1")


def test_round_and_forecasts_update_after_baron_animation(open_nucleum_table):
    driver = open_nucleum_table(create_state_before_baron_builds(), kinds=ONE_BARON)

    def get_round_and_forecasts():
        texts = driver.get_texts()
        return {text.split("] ")[-1] for text in texts if "forecast" in text or "Round " in text}

    before = get_round_and_forecasts()
    assert "Round 1" in before
    driver.view.submit_moves(moves.END_TURN)
    assert [get_round_and_forecasts() for _step in iter_baron_steps(driver)][-3:] == [before] * 3
    driver.advance_time(1)
    assert "Round 2" in get_round_and_forecasts()
    assert get_round_and_forecasts() - {"Round 2"} != before - {"Round 1"}


def test_reward_text_sums_equal_resources_and_separates_choices():
    gains = Reward(thaler=1, technology=1), Reward(thaler=2), Reward(technology=2)
    parts = [phrases.format_rewards_short(Reward(thaler=3))]
    parts += [phrases.format_rewards_short(Reward(technology=level)) for level in (1, 2)]
    assert phrases.format_rewards_short(*gains) == join_rich_text(parts, " ")


def test_free_slot_shows_doubled_reward(open_nucleum_table):
    state = PositionBuilder(2).build_state()
    doubled_uses = [use for use, perks in state.component_index.perks.items() if perks.double]
    use = next(use for use in doubled_uses if use.action == "contract")
    driver = open_nucleum_table(
        PositionBuilder(2).configure_seat(0, hand=[use.source]).build_state()
    )
    assert driver.has_text("free slot +2[thaler]")
    play_moves_by_text(driver, f"play {use.source}")
    driver.advance_time(0)
    assert driver.has_text("free slot +4[thaler]")


@pytest.mark.parametrize(("thaler", "requires_conversion"), [(0, True), (2, False)])
def test_action_requiring_conversion_is_marked(open_nucleum_table, thaler, requires_conversion):
    driver = open_nucleum_table(
        PositionBuilder(2).configure_seat(0, thaler=thaler, workers=3).build_state()
    )
    play_moves_by_text(driver, "play SA3")
    interaction = interactions.get_action_interaction(driver.view, moves.Use("urbanize", "SA3", 0))
    assert (interaction.highlighted, interaction.has_extra_cost) == (True, requires_conversion)


def test_disabled_end_turn_button_shows_reason(open_nucleum_table):
    driver = open_nucleum_table(PositionBuilder(2).build_state())
    driver.click(("end_turn",))
    assert driver.has_text("First play a tile, lay a railway or Recharge.")
