"""Tests of automatic moves and their undo."""

import pytest

from nucleum_game.match.lan import session_factory
from rules.nucleum import moves, tasks
from rules.nucleum.advice.automatic_moves import list_automatic_moves
from tests.nucleum_game.games.nucleum.test_baron import ONE_BARON
from tests.nucleum_game.games.nucleum.test_prompts import play_moves_by_text
from tests.support.lan import are_peers_synchronized, wait_until
from tests.support.nucleum_positions import PositionBuilder, play_moves


def find_use(action):
    """Return the first use of `action` on any tile."""
    tiles = PositionBuilder(2).build_state().component_index.tile.values()
    return next(use for tile in tiles for use in tile.uses if use.action == action)


def create_state_with_tile(tile, **fields):
    builder = PositionBuilder(2)
    has_tile = tile in PositionBuilder(2).build_state().players[0].hand
    return builder.configure_seat(0, hand=[] if has_tile else [tile], **fields).build_state()


def test_income_step_is_played_and_undone_with_its_tile(open_nucleum_table):
    use = find_use("thaler_income")
    state = create_state_with_tile(use.source)
    driver = open_nucleum_table(state)
    driver.view.submit_moves(moves.PlayTile(use.source))
    assert [step.move for step in driver.match.history] == [moves.PlayTile(use.source), use]
    driver.press_keys("ctrl+z")
    driver.advance_time(1)
    assert driver.match.state.digest() == state.digest()
    driver.press_keys("ctrl+y")
    assert driver.match.history[-1].move == use


@pytest.mark.parametrize(("vp", "is_automatic"), [(10, True), (69, False)])
def test_income_step_that_meets_end_condition_is_manual(vp, is_automatic):
    use = find_use("thaler_income")
    last_space = PositionBuilder(2).build_state().component_index.last_income_space
    state = create_state_with_tile(use.source, vp=vp, income=[last_space, 1, 1])
    play_moves(state, f"play {use.source}")
    assert (use in list_automatic_moves(state, 0, may_end_turn=False)) == is_automatic


@pytest.mark.parametrize(("mine_count", "expected"), [(1, [moves.StoreUranium(0)]), (2, [])])
def test_uranium_is_stored_only_if_it_has_one_destination(mine_count, expected):
    builder = PositionBuilder(2)
    for number in range(1, mine_count + 1):
        builder.add_piece(0, f"mine {number}", f"Aussig mine {number}")
    state = builder.build_state()
    play_moves(state, "play SA2", "contract (SA2a)", "take C05 into slot 3")
    assert list_automatic_moves(state, 0, may_end_turn=False) == expected


def test_last_experiment_is_chosen_and_undone_with_previous_choice(open_nucleum_table):
    driver = open_nucleum_table(4)
    for _ in range(3):
        previous_digest = driver.match.state.digest()
        driver.view.submit_moves(driver.match.state.legal_moves()[0])
    assert {player.experiment for player in driver.match.state.players} == set("ABCD")
    driver.press_keys("ctrl+z")
    driver.advance_time(1)
    assert driver.match.state.digest() == previous_digest


def test_automatic_move_on_lan_does_not_block_undo_of_other_human(cluster):
    host = cluster.host_table(["human", "remote"], game="nucleum")
    guest = cluster.join_table(host, "Jonas")
    session_factory.start_game(host)
    matches = cluster.create_match(host), cluster.create_match(guest)
    wait_until(lambda: any(match.is_local_turn for match in matches), *matches)
    second_match, first_match = sorted(matches, key=lambda match: match.is_local_turn)
    first_match.play_moves(first_match.state.legal_moves()[:1])
    wait_until(lambda: second_match.is_local_turn and are_peers_synchronized(*matches), *matches)
    move_count = second_match.move_count
    second_match.play_automatic_moves(second_match.state.legal_moves()[:1])
    assert (second_match.move_count, first_match.undo_block_reason) == (move_count, None)


def test_contract_takes_only_free_slot_in_one_click(open_nucleum_table):
    state = (
        PositionBuilder(2).configure_seat(0, contracts=[None, "C10", "C11", "C12"]).build_state()
    )
    play_moves(state, "play SA2")
    driver = open_nucleum_table(state)
    driver.click(("offer", 0))
    assert driver.match.state.players[0].contracts[0] == state.offer[0]


@pytest.mark.parametrize("is_enabled", [False, True])
def test_setting_ends_turn_when_nothing_is_left(open_nucleum_table, is_enabled):
    driver = open_nucleum_table(PositionBuilder(2).build_state())
    driver.app.settings.apply_changes(auto_end_turn=is_enabled)
    driver.click(("recharge",))
    assert driver.match.state.decider == int(is_enabled)
    driver.press_keys("ctrl+z")
    assert driver.match.history == []


def test_setting_keeps_turn_while_conversion_can_pay_for_action():
    state = PositionBuilder(2).configure_seat(0, thaler=0, workers=3).build_state()
    play_moves(state, "play SA3")
    state.tasks[-1] = tasks.Actions(0, (moves.Use("urbanize", "SA3", 0),), True, True)
    state.resolve_automatic_tasks()
    assert moves.Use("urbanize", "SA3", 0) not in state.legal_moves()
    assert list_automatic_moves(state, 0, may_end_turn=True) == []


def test_setting_ends_turn_after_draw_without_warning(open_nucleum_table):
    state = PositionBuilder(2, barons=1).build_state()
    play_moves(state, "play SA2")
    state.tasks[-1] = tasks.Actions(0, (moves.Use("contract", "SA2", 0),), False, True)
    state.resolve_automatic_tasks()
    driver = open_nucleum_table(state, kinds=ONE_BARON, warn_before_draw=True)
    driver.app.settings.apply_changes(auto_end_turn=True)
    play_moves_by_text(driver, "contract (SA2a)", f"take {state.offer[0]} into slot 2")
    assert not driver.app.dialogs
    assert moves.END_TURN in [step.move for step in driver.match.history]
