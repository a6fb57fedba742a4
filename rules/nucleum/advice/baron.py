"""Forecast of a Baron's next turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rules.nucleum import tasks
from rules.nucleum.baron import queue, turn
from rules.nucleum.events import Reasoned
from rules.nucleum.moves import Move
from rules.nucleum.position import Player, Position
from rules.nucleum.state import State


def predict_next_turn(
    state: Position, baron: Player
) -> Literal["roll", "recharge", "last", "none"]:
    """Return the predicted type of the next turn of `baron`: "roll", "recharge", "last"
    or "none".
    """
    if not baron.hand or not state.tasks or isinstance(state.tasks[0], tasks.EndGame):
        return "none"
    is_rolling = isinstance(state.tasks[-1], tasks.RollDie) and state.turn == baron.seat
    next_round = state.round + (state.turn >= baron.seat and not is_rolling)
    if state.last_round is not None and next_round >= state.last_round:
        return "last" if next_round == state.last_round else "none"
    return "recharge" if turn.get_recharge_reason(baron) else "roll"


def count_die_faces(state: Position, baron: Player) -> Counter[str]:
    """Count, for each tile, the die faces that would select it on the next turn of `baron`."""
    rolls = state.solo.rules.die if predict_next_turn(state, baron) == "roll" else ()
    return Counter([queue.get_tile_for_roll(baron, roll) for roll in rolls])


def triggers_baron_action(state: State, moves: Sequence[Move]) -> bool:
    """Return whether `moves` make a Baron act without a prior draw, as in a Recharge."""
    state_copy = state.copy()
    return any(isinstance(event, Reasoned) for move in moves for event in state_copy.apply(move))
