"""Tests that the Baron's moves block undo, including those without a die roll or card."""

import pytest

from rules import BadData, GameLog, UndoBlockReason, nucleum
from rules.nucleum.baron.queue import STOPBLOCK
from rules.nucleum.moves import END_TURN, ConvertWorker
from tests.support.nucleum_positions import play_moves
from tests.support.solo_positions import ENERGIZE, SoloPositionBuilder


def create_state_before_baron_recharge():
    return SoloPositionBuilder().configure_baron(STOPBLOCK).build_turn_end_state()


def create_state_before_last_baron_turn():
    builder = (
        SoloPositionBuilder().add_end_conditions("vp", "tiles").configure_seat(0, achievements=3)
    )
    return builder.build_turn_end_state(round=9, last_round=9)


def create_state_before_baron_match():
    builder = (
        SoloPositionBuilder()
        .add_railway(1, "Aussig-Praha 1", ENERGIZE)
        .configure_seat(0, hand=["T09"])
    )
    state = builder.configure_baron(STOPBLOCK).build_state()
    play_moves(state, "make T09 a railway", "lay it on Aussig-Praha 2, turned")
    return state


@pytest.mark.parametrize(
    "create_state",
    [
        create_state_before_baron_recharge,
        create_state_before_last_baron_turn,
        create_state_before_baron_match,
    ],
)
def test_undo_is_blocked_by_baron_move_without_draw(create_state):
    log = GameLog(nucleum, {}, base=create_state().to_data())
    log.play_moves([ConvertWorker()])
    assert log.undo_block_reason is None
    log.play_moves([END_TURN])
    assert (log.state.decider, log.undo_block_reason) == (0, UndoBlockReason.OTHER_PLAYER)
    assert (log.undo_moves(), len(log.steps)) == ([], 2)


def test_undo_points_cannot_precede_baron_recharge():
    log = GameLog(nucleum, {}, base=create_state_before_baron_recharge().to_data())
    log.play_moves([END_TURN])
    digest = log.state.digest()
    log.play_moves([ConvertWorker()])
    log.restore_undo_points([1])
    with pytest.raises(BadData, match="undo points"):
        log.restore_undo_points([0, 1])
    assert (len(log.undo_moves()), log.undo_moves(), log.state.digest()) == (1, [], digest)
