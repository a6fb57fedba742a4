"""Train the two networks of Nucleum's bots by self-play, starting from the bundled weights.

Usage: `python -m tools.training.train_nucleum [--rounds N] [--games N] [--store DIR] [--out DIR]`

Each round plays games, then fits the clock network to the observed remaining rounds, and the value
network to TD(λ) returns. Each player's weights are perturbed for exploration. Seeds start at one
million, far from those of evaluation matches.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Final

import msgspec
import numpy as np

from nucleum_game.bots.nucleum import LEVELS, choose_moves, neural_network
from nucleum_game.bots.nucleum.evaluation import ValueModel, sum_clock_features, sum_time_features
from nucleum_game.bots.nucleum.features import FeatureExtractor
from nucleum_game.bots.nucleum.neural_network import (
    FIXED_POINT_SCALE,
    KNOTS,
    NeuralNetwork,
    Weights,
)
from nucleum_game.bots.nucleum.search import Level
from nucleum_game.processes import map_in_processes
from rules import CHANCE, Dealer, IllegalMove, nucleum
from rules.nucleum import State, scoring
from rules.nucleum.moves import END_TURN, Move
from tools.training.model import FeatureMatrix, Model

FIRST_SEED: Final = 1_000_000
SEAT_COUNTS: Final = ((2, 0), (1, 1), (2, 0), (3, 0), (1, 1), (2, 0), (4, 0), (1, 1))
"""Player and Baron counts, indexed by the seed modulo their number."""
TD_LAMBDA: Final = 0.6
WEIGHT_NOISE: Final = 0.25
"""Standard deviation of the exploration noise, in VP for a binary feature."""
MAX_ROUNDS: Final = 60
SELF_PLAY_LEVEL: Final = Level(
    1, 0, LEVELS["normal"].later_turn_widths, LEVELS["normal"].later_turn_widths
)
"""A level that searches one turn, with the beam widths that lookahead uses for later turns."""

type Bot = Callable[[State, Random], Sequence[Move]]


class SelfPlayGame(msgspec.Struct):
    seed: int
    moves: list[Move]

    def create_initial_state(self) -> State:
        player_count, baron_count = SEAT_COUNTS[self.seed % len(SEAT_COUNTS)]
        return nucleum.new_game(player_count, barons=baron_count)


def play_game(seed: int, bots: Sequence[Bot]) -> SelfPlayGame:
    game, dealer, rng = SelfPlayGame(seed, []), Dealer(seed), Random(seed)
    state = game.create_initial_state()
    while not state.is_over and state.round < MAX_ROUNDS:
        seat = state.decider
        for move in [dealer.draw(state)] if seat == CHANCE else bots[seat](state, rng):
            state.apply(move)
            game.moves.append(move)
    return game


def _play_batch(job: tuple[range, Weights, Weights, dict[str, float]]) -> list[SelfPlayGame]:
    seeds, value_weights, clock_weights, feature_scales = job

    def create_perturbed_bot(rng: Random) -> Bot:
        weights = {}
        for name, row in value_weights.items():
            noise = rng.gauss(0, WEIGHT_NOISE * FIXED_POINT_SCALE / feature_scales.get(name, 1))
            linear_weights = [
                weight + round(noise * min(1, knot / 6))
                for weight, knot in zip(row, KNOTS, strict=False)
            ]
            weights[name] = (*linear_weights, *row[len(KNOTS) :])
        value_model = ValueModel(NeuralNetwork(weights), NeuralNetwork(clock_weights))
        return lambda state, rng: choose_moves(state, rng, SELF_PLAY_LEVEL, model=value_model)

    rng = Random(seeds[0])
    bots = [create_perturbed_bot(rng) for _ in range(8)]
    return [play_game(seed, rng.sample(bots, 4)) for seed in seeds]


class TrainingData:
    """Training samples: each player's state at the end of each turn, and the final scores."""

    def __init__(self) -> None:
        self.value_features, self.clock_features = FeatureMatrix(), FeatureMatrix()
        self.rounds_left: list[int] = []
        self.turns_left: list[int] = []
        self.guaranteed_vp: list[int] = []
        self.final_scores: list[int] = []
        """The final score for a player's last sample, and -1 for the other samples."""

    def add_game(self, game: SelfPlayGame) -> list[int]:
        """Replay `game`, add its samples, and return the non-Baron players' scores.

        An unfinished game adds nothing and returns an empty list.
        """
        state = game.create_initial_state()
        turn_end_states: list[State] = []
        for move in game.moves:
            if move == END_TURN:
                turn_end_states.append(state.copy())
            state.apply(move)
        if not state.is_over:
            return []
        scores = []
        for player in state.players:
            if not player.is_baron:
                player_states = [
                    turn_end_state
                    for turn_end_state in turn_end_states
                    if turn_end_state.turn == player.seat
                ]
                scores.append(scoring.compute_score(state, player).total)
                self._add_player_samples(player_states, scores[-1], state.round)
        return scores

    def _add_player_samples(
        self, turn_end_states: list[State], score: int, last_round: int
    ) -> None:
        """Add clock and value samples for one player's `turn_end_states` and final `score`.

        Remaining turns are derived from the actual `last_round`, not predicted.
        """
        matrix = self.value_features
        for turn_end_state in turn_end_states:
            turns_left = last_round - turn_end_state.round
            if turn_end_state.last_round is None:
                self.clock_features.add_sample(
                    sum_clock_features(
                        turn_end_state,
                        self.clock_features.weights,
                        self.clock_features.cumulative_weights,
                    )
                )
                self.rounds_left.append(turns_left)
            if turns_left:
                guaranteed_vp, packed_features = FeatureExtractor(
                    matrix.weights, matrix.cumulative_weights
                ).extract_features(turn_end_state, turn_end_state.players[turn_end_state.turn])
                matrix.add_sample(
                    packed_features
                    + sum_time_features(
                        turn_end_state, turns_left, matrix.weights, matrix.cumulative_weights
                    )
                )
                self.turns_left.append(turns_left)
                self.guaranteed_vp.append(guaranteed_vp)
                self.final_scores.append(-1)
        self.final_scores[-1] = score


def compute_lambda_returns(values: np.ndarray, final_scores: np.ndarray) -> np.ndarray:
    """Return each sample's λ-return, which blends subsequent `values` with the final score."""
    targets, value_list = final_scores.astype(np.float32), values.tolist()
    target = 0.0
    for index, score in reversed(list(enumerate(final_scores.tolist()))):
        target = (
            score if score >= 0 else TD_LAMBDA * target + (1 - TD_LAMBDA) * value_list[index + 1]
        )
        targets[index] = target
    return targets


def fit_networks(
    value_model: ValueModel, training_data: TrainingData, max_samples: int, epoch_count: int
) -> tuple[ValueModel, dict[str, float]]:
    """Train both networks of `value_model` for `epoch_count` epochs on the latest `max_samples` of
    `training_data`. Print the error, and return the new model and the feature scales.
    """
    features = training_data.clock_features.to_array(max_samples)
    rounds_left = np.array(training_data.rounds_left[-max_samples:], np.float32)
    clock_model = Model(
        value_model.clock_network.weights, training_data.clock_features.feature_names, features
    )
    ones = np.ones(len(features), np.int64)
    clock_model.train_epochs(features, ones, lambda: rounds_left, epoch_count)

    features = training_data.value_features.to_array(max_samples)
    turns_left = np.array(training_data.turns_left[-max_samples:])
    guaranteed_vp = np.array(training_data.guaranteed_vp[-max_samples:], np.float32)
    final_scores = np.array(training_data.final_scores[-max_samples:])
    trained_model = Model(
        value_model.value_network.weights, training_data.value_features.feature_names, features
    )
    rms_error = trained_model.train_epochs(
        features,
        turns_left,
        lambda: (
            compute_lambda_returns(
                guaranteed_vp + trained_model(features, turns_left), final_scores
            )
            - guaranteed_vp
        ),
        epoch_count,
    )
    print(
        f"  {len(features)} positions, {len(trained_model.feature_names)} features, "
        f"error {rms_error:.2f} VP",
        flush=True,
    )
    feature_scales = dict(
        zip(trained_model.feature_names, trained_model.feature_scales.tolist(), strict=True)
    )
    return ValueModel(
        NeuralNetwork(trained_model.export_weights()), NeuralNetwork(clock_model.export_weights())
    ), feature_scales


def run_training(options: argparse.Namespace, store_directory: Path) -> None:
    value_model, training_data, seed = ValueModel.load_bundled(), TrainingData(), FIRST_SEED
    feature_scales: dict[str, float] = {}
    stored_paths = sorted(store_directory.glob("*.msgpack"))
    for path in stored_paths[-options.recall :]:
        for game in msgspec.msgpack.decode(path.read_bytes(), type=list[SelfPlayGame]):
            with suppress(IllegalMove):  # the rules have changed since this game
                training_data.add_game(game)
            seed = game.seed + 1
    for round_index in range(len(stored_paths), len(stored_paths) + options.rounds + 1):
        if training_data.turns_left:
            value_model, feature_scales = fit_networks(
                value_model, training_data, options.positions, options.passes
            )
            for name, trained_network in value_model._asdict().items():
                text = neural_network.serialize_weights(trained_network.weights)
                (options.out / f"{name.removesuffix('_network')}.txt").write_text(
                    text, "utf-8", newline="\n"
                )
        if round_index == len(stored_paths) + options.rounds:
            break
        seeds, seed = range(seed, seed + options.games), seed + options.games
        shared_arguments = (
            value_model.value_network.weights,
            value_model.clock_network.weights,
            feature_scales,
        )
        jobs = [
            (seeds[start : start + 12], *shared_arguments) for start in range(0, len(seeds), 12)
        ]
        games, scores = [], []
        with map_in_processes(_play_batch, jobs, options.processes) as batches:
            for batch in batches:
                games += batch
                scores += [score for game in batch for score in training_data.add_game(game)]
        (store_directory / f"{round_index:04}.msgpack").write_bytes(msgspec.msgpack.encode(games))
        print(f"Round {round_index}: mean score {np.mean(scores):.1f}", flush=True)


def main(arguments: Sequence[str]) -> None:
    """Train as `arguments` specifies, and write the weights after every round."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    bundled_directory = Path(str(files(neural_network.__package__))) / "weights"
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--games", type=int, default=96, help="in each round")
    parser.add_argument("--positions", type=int, default=120_000, help="the latest, to learn from")
    parser.add_argument("--passes", type=int, default=8, help="over the positions, each round")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument(
        "--store", type=Path, help="a directory that keeps the games for later runs"
    )
    parser.add_argument("--recall", type=int, default=20, help="stored rounds to learn from")
    parser.add_argument(
        "--out", type=Path, default=bundled_directory, help="the directory for the weights"
    )
    options = parser.parse_args(arguments)
    with TemporaryDirectory() as temp_directory:
        for directory in (options.out, store_directory := options.store or Path(temp_directory)):
            directory.mkdir(parents=True, exist_ok=True)
        run_training(options, store_directory)


if __name__ == "__main__":
    main(sys.argv[1:])
