"""Tests of the packed neural network, compared with unpacked arithmetic and with the training
model.
"""

from random import Random

import numpy as np
import pytest

from nucleum_game.bots.nucleum import neural_network
from nucleum_game.bots.nucleum.neural_network import (
    COLUMN_COUNT,
    FIXED_POINT_SCALE,
    HIDDEN_UNIT_COUNT,
    KNOTS,
    NeuralNetwork,
)
from tools.training.model import FeatureMatrix, Model
from tools.training.train_nucleum import TD_LAMBDA, compute_lambda_returns

FEATURE_NAMES = ["always", "thaler", "thaler 1", "thaler 2", "mine gap 3"]


def create_random_weights(seed):
    rng = Random(seed)
    return {
        name: tuple(rng.randint(-9000, 9000) for _ in range(COLUMN_COUNT)) for name in FEATURE_NAMES
    }


@pytest.mark.parametrize("turns", [1, 3, 8, 20, 99])
def test_packed_output_equals_unpacked_arithmetic(turns):
    weights = create_random_weights(turns)
    packed_network = NeuralNetwork(weights)
    packed_sum = (
        packed_network.cumulative_weights["thaler", 2]
        + 7 * packed_network.packed_weights["mine gap", 3]
        + packed_network.packed_weights["unheard of"]
    )
    sums = np.array([1, 2, 1, 1, 7]) @ np.array([weights[name] for name in FEATURE_NAMES])
    hidden = np.abs(sums[len(KNOTS) :])
    linear = np.interp(turns, KNOTS, sums[: len(KNOTS)])
    expected = (
        linear + hidden[: HIDDEN_UNIT_COUNT // 2].sum() - hidden[HIDDEN_UNIT_COUNT // 2 :].sum()
    )
    assert packed_network.compute_output(packed_sum, turns) == pytest.approx(
        expected / FIXED_POINT_SCALE
    )


def test_weights_round_trip_through_text():
    assert neural_network.parse_weights(
        neural_network.serialize_weights(create_random_weights(1))
    ) == create_random_weights(1)


def test_trained_model_and_packed_network_agree():
    feature_matrix, amounts = FeatureMatrix(), [index % 7 for index in range(20_000)]
    for amount in amounts:
        feature_matrix.add_sample(feature_matrix.cumulative_weights["thaler", amount])
    x, turns = feature_matrix.to_array(len(amounts)), np.full(len(amounts), 4)
    model = Model({}, feature_matrix.feature_names, x)
    model.train_epochs(
        x, turns, lambda: 3 + 2 * np.minimum(amounts, 4).astype(np.float32), epoch_count=12
    )
    packed_network = NeuralNetwork(model.export_weights())
    outputs = [
        packed_network.compute_output(packed_network.cumulative_weights["thaler", amount], 4)
        for amount in range(7)
    ]
    assert outputs == pytest.approx(model(x[:7], turns[:7]).tolist(), abs=0.1)
    assert outputs == pytest.approx([3, 5, 7, 9, 11, 11, 11], abs=0.5)


def test_lambda_return_blends_later_values_and_stops_at_final_score():
    lambda_returns = compute_lambda_returns(np.array([1.0, 20.0, 3.0]), np.array([-1, 100, 50]))
    assert lambda_returns.tolist() == pytest.approx(
        [TD_LAMBDA * 100 + (1 - TD_LAMBDA) * 20, 100, 50]
    )
