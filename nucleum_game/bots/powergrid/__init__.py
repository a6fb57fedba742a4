"""Power Grid's bots: one heuristic policy with three parameter sets. See docs/bots.md."""

from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Final

from nucleum_game.bots.powergrid import policy, rollouts
from nucleum_game.bots.powergrid.evaluation import evaluate_position
from nucleum_game.bots.powergrid.forecast import estimate_rounds_left, is_stalled
from nucleum_game.bots.powergrid.parameters import EASY, EXPERT, NORMAL, BotParameters
from rules.powergrid import State
from rules.powergrid.moves import Move

__all__ = ["LEVELS", "Level", "choose_moves", "evaluate_position"]


@dataclass(frozen=True, slots=True)
class Level:
    """A difficulty level: `rollout_count` rollouts per option in the last `rollout_rounds`."""

    parameters: BotParameters
    rollout_count: int = 0
    rollout_rounds: float = 0


LEVELS: Final = {
    "easy": Level(EASY),
    "normal": Level(NORMAL),
    "expert": Level(EXPERT, rollout_count=6, rollout_rounds=4),
}

_MAX_MOVES: Final = 56
"""The maximum number of moves in a response, so that it fits in one proposal."""
_DEFAULT_TIMEOUT: Final = 1.8
"""A limit in seconds for very slow hardware or huge sets; the usual budget takes less."""
_MAX_ROLLOUT_COUNT: Final = 64


def choose_moves(
    state: State, rng: Random, level: Level = LEVELS["easy"], time_limit: float | None = None
) -> list[Move]:
    """Return the deciding seat's moves up to the next draw or the end of its turn.

    `time_limit`, in seconds, overrides the deterministic rollout budget of `level`.
    """
    deadline = perf_counter() + (_DEFAULT_TIMEOUT if time_limit is None else time_limit)
    if (
        not level.rollout_count
        or is_stalled(state)
        or estimate_rounds_left(state, level.parameters) > level.rollout_rounds
    ):
        return take_playable_prefix(state, policy.plan_turn(state, level.parameters, rng))
    rollout_count = level.rollout_count if time_limit is None else _MAX_ROLLOUT_COUNT
    turn_moves = rollouts.find_best_turn(
        state, level.parameters, rng, rollout_count, lambda: perf_counter() >= deadline
    )
    return take_playable_prefix(state, turn_moves)


def take_playable_prefix(state: State, turn_moves: list[Move]) -> list[Move]:
    """Return at most `_MAX_MOVES` of `turn_moves`, ending with the first that changes the decider
    of `state`, as by triggering a draw.
    """
    seat, state = state.decider, state.copy()
    for move_count, move in enumerate(turn_moves[:_MAX_MOVES], 1):
        state.apply(move)
        if state.decider != seat:
            return turn_moves[:move_count]
    return turn_moves[:_MAX_MOVES]
