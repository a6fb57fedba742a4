"""The evaluation function, which estimates one seat's final score."""

from typing import Final, NamedTuple

from nucleum_game.bots.nucleum.features import FeatureExtractor
from nucleum_game.bots.nucleum.neural_network import (
    KNOTS,
    CumulativeWeights,
    NeuralNetwork,
    PackedWeights,
    load_bundled_network,
)
from rules.nucleum import decks, resources, scoring, tasks
from rules.nucleum.baron import queue
from rules.nucleum.position import Player, Position

_OPPONENT_VP_PER_TURN: Final = 9.0
"""An opponent's VP per late-game turn, which ending the game denies them."""
_END_BONUS_START_ROUND: Final = 20
_END_BONUS: Final = 0.6
"""Bonus per step toward an end condition, per round after `_END_BONUS_START_ROUND`.

It ensures that games terminate.
"""
_VP_PER_STEP: Final = 4


class ValueModel(NamedTuple):
    """Two networks, which predict the remaining VP and the remaining rounds."""

    value_network: NeuralNetwork
    clock_network: NeuralNetwork

    @classmethod
    def load_bundled(cls) -> ValueModel:
        return cls(load_bundled_network("value"), load_bundled_network("clock"))


def count_remaining_turns(state: Position, seat: int) -> int | None:
    """Return the number of turns that `seat` has after the current one, or None if
    `state.last_round` is unset.
    """
    return (
        None if state.last_round is None else state.last_round - state.round + (seat > state.turn)
    )


def sum_clock_features(
    state: Position, weights: PackedWeights, cumulative_weights: CumulativeWeights
) -> int:
    """Return the weight sum from which the clock network predicts the remaining rounds."""
    non_barons = [player for player in state.players if not player.is_baron]
    barons = [player for player in state.players if player.is_baron]
    mode = "solo" if barons else str(len(non_barons))
    weight_sum = (
        weights["seats", len(non_barons), len(barons)]
        + cumulative_weights[f"round {mode}", state.round // 2]
    )
    weight_sum += weights[
        "to meet", mode, resources.get_required_condition_count(state) - len(state.conditions)
    ]
    weight_sum += cumulative_weights["tiles", decks.count_remaining_tiles(state) // 2]
    weight_sum += cumulative_weights["contracts", decks.count_remaining_contracts(state)]
    weight_sum += cumulative_weights[
        "vp",
        min(max([non_baron.vp for non_baron in non_barons]), state.component_index.boards.ending.vp)
        // 4,
    ]
    weight_sum += cumulative_weights[
        "technologies", max([len(player.technologies) for player in non_barons])
    ]
    slowest_player = min(
        barons or non_barons, key=lambda player: (player.recharges, -len(player.hand))
    )
    weight_sum += weights[
        "recharges",
        mode,
        min(slowest_player.recharges, state.component_index.boards.ending.recharges),
    ]
    if barons:
        weight_sum += (
            cumulative_weights["baron's tiles", len(slowest_player.hand)]
            + cumulative_weights["baron's thaler", slowest_player.thaler]
        )
        weight_sum += cumulative_weights[
            "baron's tiles ahead", len(queue.get_tiles_before_stopblock(slowest_player))
        ]
    return weight_sum


def sum_time_features(
    state: Position, turns: int, weights: PackedWeights, cumulative_weights: CumulativeWeights
) -> int:
    """Return the value network's weight sum for the remaining `turns` and the seat count."""
    weight_sum = cumulative_weights["turns", min(turns, KNOTS[-1])] + weights["end known"] * (
        state.last_round is not None
    )
    return weight_sum + weights["seats", len(state.players), state.solo.barons]


class Evaluator:
    """An evaluator of the states that follow one decision. It counts its evaluations."""

    def __init__(
        self, model: ValueModel, state: Position, seat: int, use_end_bonus: bool = True
    ) -> None:
        self.seat, self.evaluation_count = seat, 0
        self._network = model.value_network
        self._extractor = FeatureExtractor(
            model.value_network.packed_weights, model.value_network.cumulative_weights
        )
        clock_network = model.clock_network
        self._estimated_last_round = state.round + clock_network.compute_output(
            sum_clock_features(
                state, clock_network.packed_weights, clock_network.cumulative_weights
            )
        )
        self._is_open_ended = state.last_round is None
        needs_end_bonus = use_end_bonus and self._is_open_ended and not state.solo.barons
        self._end_bonus = (
            _END_BONUS * max(0, state.round - _END_BONUS_START_ROUND) * needs_end_bonus
        )
        self._met_conditions = [condition for condition, _ in state.conditions]
        self._time_cache: dict[tuple[int, int | None], tuple[int, int, float]] = {}

    def evaluate_state(self, state: Position) -> float:
        """Return the seat's estimated final score plus end-game bonuses, as if its turn ended in
        `state`. Increments `evaluation_count`.
        """
        self.evaluation_count += 1
        if (time_terms := self._time_cache.get((state.round, state.last_round))) is None:
            time_terms = self._time_cache[state.round, state.last_round] = self._compute_time_terms(
                state
            )
        turns, weight_sum, bonus = time_terms
        player = state.players[self.seat]
        if self._end_bonus:
            bonus += self._end_bonus * self._count_end_progress(state, player)
        if not turns:
            return scoring.forecast_score(state, player).total + bonus
        vp, feature_sum = self._extractor.extract_features(state, player)
        return vp + self._network.compute_output(weight_sum + feature_sum, turns) + bonus

    def estimate_final_score(self, state: Position) -> float:
        """Return the seat's expected final score in `state`, the evaluator's root state.

        Unlike `evaluate_state`, it interpolates between whole turn counts, so the results of
        different evaluators are comparable.
        """
        player, known_turn_count = state.players[self.seat], count_remaining_turns(state, self.seat)
        turns = max(1.0, self._estimated_last_round - state.round) + (self.seat > state.turn)
        # A turn that has just begun counts as remaining.
        task = state.tasks[-1]
        is_turn_pending = isinstance(task, tasks.Turn) and task.seat == self.seat
        turns = (turns if known_turn_count is None else known_turn_count) + is_turn_pending
        if player.is_baron:
            return scoring.compute_score(state, player).total + _OPPONENT_VP_PER_TURN * turns
        if not turns:
            return scoring.forecast_score(state, player).total
        network, whole_turns = self._network, int(turns)
        vp, feature_sum = self._extractor.extract_features(state, player)
        lower_estimate, upper_estimate = (
            network.compute_output(
                sum_time_features(
                    state, turn_count, network.packed_weights, network.cumulative_weights
                )
                + feature_sum,
                turn_count,
            )
            for turn_count in (whole_turns, whole_turns + 1)
        )
        return vp + lower_estimate + (upper_estimate - lower_estimate) * (turns - whole_turns)

    def _count_end_progress(self, state: Position, player: Player) -> float:
        """Return the total progress of `player` toward the unmet end conditions, in steps.

        An empty market or offer slot counts as one draw.
        """
        progress = {
            "tiles": state.market.count(None),
            "contracts": state.offer.count(None),
            "technologies": len(player.technologies),
            "vp": player.vp / _VP_PER_STEP,
        }
        return sum(
            [
                count
                for condition, count in progress.items()
                if condition not in self._met_conditions
            ]
        )

    def _compute_time_terms(self, state: Position) -> tuple[int, int, float]:
        """Return the remaining turns, their weight sum, and the value of turns denied to others."""
        estimated_turns = max(2, round(self._estimated_last_round - state.round)) + (
            self.seat > state.turn
        )
        known_turn_count = count_remaining_turns(state, self.seat)
        turns = estimated_turns if known_turn_count is None else known_turn_count
        denied_value = (
            (_OPPONENT_VP_PER_TURN + self._end_bonus)
            * (estimated_turns - turns)
            * self._is_open_ended
        )
        return (
            turns,
            sum_time_features(
                state, turns, self._network.packed_weights, self._network.cumulative_weights
            ),
            denied_value,
        )
