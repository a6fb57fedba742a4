"""Nucleum's bots: one beam search with three budgets. See docs/bots.md."""

from random import Random
from statistics import fmean
from time import perf_counter
from typing import Final

from nucleum_game.bots.nucleum.evaluation import Evaluator, ValueModel
from nucleum_game.bots.nucleum.search import BeamSearch, Level
from nucleum_game.bots.nucleum.turn_search import BeamWidths
from nucleum_game.bots.nucleum.variations import Variation
from rules.nucleum import State, scoring, task_invariants, tasks
from rules.nucleum.moves import SKIP, ConvertUranium, ConvertWorker, Move

_NARROWEST_BEAM: Final = BeamWidths(
    tiles=2, railways=1, sites=1, action_candidates=1, partial_variations=1
)
_NARROW_BEAM: Final = BeamWidths(
    tiles=2, railways=2, sites=1, action_candidates=1, partial_variations=1
)
_WIDE_BEAM: Final = BeamWidths(
    tiles=5, railways=8, sites=2, action_candidates=3, partial_variations=4
)

LEVELS: Final = {
    "easy": Level(
        depth=1,
        evaluation_budget=0,
        current_turn_widths=_NARROWEST_BEAM,
        later_turn_widths=_NARROWEST_BEAM,
        random_margin=6,
    ),
    "normal": Level(
        depth=2,
        evaluation_budget=500,
        current_turn_widths=_NARROW_BEAM,
        later_turn_widths=_NARROW_BEAM,
    ),
    "expert": Level(
        depth=4,
        evaluation_budget=9_000,
        current_turn_widths=_WIDE_BEAM,
        later_turn_widths=_NARROW_BEAM,
        evaluates_opponents=True,
    ),
}

_SOFT_MOVE_LIMIT: Final = 28
"""A response ends at the first action after this many moves, to fit in one proposal."""
_FIRST_DECISION_FRACTION: Final = 0.7
_LATER_DECISION_FRACTION: Final = 0.15
"""Fraction of a turn's budget for each decision after a draw or an opponent's move."""


def choose_moves(
    state: State,
    rng: Random,
    level: Level = LEVELS["easy"],
    time_limit: float | None = None,
    model: ValueModel | None = None,
) -> list[Move]:
    """Return the deciding seat's moves until the next draw, opponent decision or end of turn.

    `time_limit`, in seconds per turn, overrides the deterministic evaluation budget of `level`.
    """
    start_time, task = perf_counter(), state.tasks[-1]
    moves: list[Move] = [
        move for move in state.legal_moves() if not isinstance(move, ConvertUranium | ConvertWorker)
    ]
    if isinstance(task, tasks.PickExperiment):
        return [rng.choice(moves)]
    if task_invariants.has_play_ended(state):
        return [max(moves, key=lambda move: _score_final_marker(state, move))]
    budget_fraction = (
        _FIRST_DECISION_FRACTION if isinstance(task, tasks.Turn) else _LATER_DECISION_FRACTION
    )
    has_timed_out = False

    def is_timed_out() -> bool:
        nonlocal has_timed_out
        has_timed_out = has_timed_out or (
            time_limit is not None and perf_counter() - start_time >= budget_fraction * time_limit
        )
        return has_timed_out

    search = BeamSearch(model or ValueModel.load_bundled(), state, level, is_timed_out)
    if level.random_margin and isinstance(task, tasks.Turn):
        return take_playable_prefix(state, rng.choice(search.list_top_variations()))

    def is_budget_exhausted() -> bool:
        if time_limit is None:
            return search.evaluator.evaluation_count >= budget_fraction * level.evaluation_budget
        return is_timed_out()

    return take_playable_prefix(state, search.find_best_variation(is_budget_exhausted))


def evaluate_position(state: State, seat: int) -> float:
    """Return the expected final lead of `seat` over its opponents' mean score, in VP."""
    final_scores = [float(score) for score in state.scores()]
    if not task_invariants.has_play_ended(state):
        model = ValueModel.load_bundled()
        final_scores = [
            Evaluator(model, state, player.seat, use_end_bonus=False).estimate_final_score(state)
            for player in state.players
        ]
    own_score = final_scores.pop(seat)
    return own_score - fmean(final_scores)


def take_playable_prefix(state: State, variation: Variation) -> list[Move]:
    """Return the leading moves of `variation`, stopping at an illegal move, a change of decider in
    `state`, or the batch size limit.
    """
    state = state.copy()
    moves: list[Move] = []
    for move in variation.moves:
        is_over_limit = len(moves) >= (
            _SOFT_MOVE_LIMIT if isinstance(state.tasks[-1], tasks.Actions) else 2 * _SOFT_MOVE_LIMIT
        )
        # The Baron's matched action resolves automatically, and may make the move illegal.
        is_illegal = bool(moves) and move not in state.legal_moves()
        if state.decider != variation.seat or is_over_limit or is_illegal:
            break
        state.apply(move)
        moves.append(move)
    return moves


def _score_final_marker(state: State, move: Move) -> tuple[int, bool]:
    seat, next_state = state.decider, state.copy()
    next_state.apply(move)
    return scoring.compute_score(next_state, next_state.players[seat]).total, move != SKIP
