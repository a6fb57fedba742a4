"""A NumPy implementation of the bots' network, for training by gradient descent."""

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np

from nucleum_game.bots.nucleum.neural_network import (
    COLUMN_COUNT,
    FIXED_POINT_SCALE,
    HIDDEN_UNIT_COUNT,
    KNOTS,
    CumulativeWeights,
    PackedWeights,
    Weights,
    find_knot_interval,
)

BATCH_SIZE: Final = 256
LEARNING_RATE: Final = 0.01
# L2 regularization strengths, relative to the summed squared error of all samples.
LINEAR_DECAY: Final = 40
HIDDEN_DECAY: Final = 3000
SMOOTHNESS_PENALTY: Final = 1500
"""Penalty on the difference between a feature's weights at adjacent knots."""

_SIGNS: Final = np.repeat(np.array([1, -1], np.float32), HIDDEN_UNIT_COUNT // 2)


class FeatureMatrix:
    """A builder of feature vectors.

    Its weights are one-hot, so a sum of weights encodes a feature vector.
    """

    def __init__(self) -> None:
        self.feature_names: list[str] = []
        self.weights = PackedWeights(self._encode_one_hot_feature)
        self.cumulative_weights = CumulativeWeights(self.weights)
        self._packed_samples: list[int] = []

    def _encode_one_hot_feature(self, name: str) -> int:
        if name not in self.feature_names:
            self.feature_names.append(name)
        return 1 << 16 * self.feature_names.index(name)

    def add_sample(self, packed_sample: int) -> None:
        self._packed_samples.append(packed_sample)

    def to_array(self, max_samples: int) -> np.ndarray:
        row_bytes = 2 * len(self.feature_names)
        data = b"".join(
            packed_sample.to_bytes(row_bytes, "little")
            for packed_sample in self._packed_samples[-max_samples:]
        )
        return np.frombuffer(data, "<i2").reshape(-1, len(self.feature_names))


class Model:
    """A trainable network over standardized features; exported weights include the scaling."""

    def __init__(
        self, weights: Weights, feature_names: Sequence[str], features: np.ndarray
    ) -> None:
        self.feature_names, self._rng = list(feature_names), np.random.default_rng(len(features))
        sample = features[:: 1 + len(features) // 20_000].astype(np.float32)
        nonzero_counts = np.maximum(1, (sample != 0).sum(0))
        self.feature_scales = np.maximum(1, np.sqrt((sample**2).sum(0) / nonzero_counts)).astype(
            np.float32
        )
        self._mean = sample.mean(0)
        initial_weights = (
            np.array([weights.get(name, [0] * COLUMN_COUNT) for name in feature_names], np.float32)
            / FIXED_POINT_SCALE
        )
        self._weights = initial_weights * self.feature_scales[:, None]
        self._bias = (
            self._mean @ initial_weights
            + np.array(weights.get("always", [0] * COLUMN_COUNT)) / FIXED_POINT_SCALE
        )
        self._bias = self._bias.astype(np.float32)
        # A column of zeros has no gradient.
        self._weights[:, len(KNOTS) :] += self._rng.normal(
            0, 0.01, (len(feature_names), HIDDEN_UNIT_COUNT)
        )
        self._knot_weights = np.zeros((KNOTS[-1] + 1, len(KNOTS)), np.float32)
        for turns_left, knot_weights in enumerate(self._knot_weights):
            knot, fraction = find_knot_interval(turns_left)
            knot_weights[knot : knot + 2] = 1 - fraction, fraction

    def _run_forward_pass(
        self, features: np.ndarray, turns_left: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the outputs for `features`, and their gradients with respect to each column."""
        weights = self._weights / self.feature_scales[:, None]
        activations = features @ weights + (self._bias - self._mean @ weights)
        knot_weights = self._knot_weights[np.minimum(turns_left, KNOTS[-1])]
        gradients = np.hstack([knot_weights, np.sign(activations[:, len(KNOTS) :]) * _SIGNS])
        return (activations * gradients).sum(1), gradients

    def __call__(self, features: np.ndarray, turns_left: np.ndarray) -> np.ndarray:
        batches = [slice(start, start + 1024) for start in range(0, len(features), 1024)]
        return np.concatenate(
            [
                self._run_forward_pass(features[batch].astype(np.float32), turns_left[batch])[0]
                for batch in batches
            ]
        )

    def train_epochs(
        self,
        features: np.ndarray,
        turns_left: np.ndarray,
        compute_targets: Callable[[], np.ndarray],
        epoch_count: int,
    ) -> float:
        """Train with Adam for `epoch_count` epochs, and return the RMS error of the last one.

        `compute_targets` is called at the start of each epoch.
        """
        knot_count, batch_count = len(KNOTS), max(1, len(features) // BATCH_SIZE)
        decay = np.array(
            [LINEAR_DECAY] * knot_count + [HIDDEN_DECAY] * HIDDEN_UNIT_COUNT, np.float32
        )
        decay = decay / self.feature_scales[:, None] / len(features)
        rate_multipliers = np.array([1.0] * knot_count + [0.2] * HIDDEN_UNIT_COUNT, np.float32)
        first_moment = np.zeros((len(self.feature_names) + 1, COLUMN_COUNT), np.float32)
        second_moment, step, mean_squared_error = first_moment.copy(), 0, 0.0
        for _ in range(epoch_count):
            targets, mean_squared_error = compute_targets(), 0.0
            for indices in np.array_split(self._rng.permutation(len(features)), batch_count):
                batch = features[indices].astype(np.float32)
                outputs, output_gradients = self._run_forward_pass(batch, turns_left[indices])
                errors = outputs - targets[indices]
                mean_squared_error += float((errors**2).mean()) / batch_count
                output_gradients *= errors[:, None] / len(indices)
                bias_gradient = output_gradients.sum(0)
                gradient = (
                    batch.T @ output_gradients - np.outer(self._mean, bias_gradient)
                ) / self.feature_scales[:, None]
                gradient += decay * self._weights
                smoothness_gradient = (
                    SMOOTHNESS_PENALTY
                    / len(features)
                    * np.diff(self._weights[:, :knot_count])
                    / self.feature_scales[:, None]
                )
                gradient[:, 1:knot_count] += smoothness_gradient
                gradient[:, : knot_count - 1] -= smoothness_gradient
                gradient = np.vstack([gradient, bias_gradient])
                step += 1
                first_moment += 0.1 * (gradient - first_moment)
                second_moment += 0.01 * (gradient**2 - second_moment)
                learning_rate = (
                    LEARNING_RATE * min(1, step / 30) * (1 - step / (epoch_count * batch_count + 1))
                )
                update = (
                    learning_rate
                    * rate_multipliers
                    * first_moment
                    / (np.sqrt(second_moment / (1 - 0.99**step)) + 0.01)
                )
                self._weights -= update[:-1]
                self._bias -= 10 * update[-1]
        return float(np.sqrt(mean_squared_error))

    def export_weights(self) -> Weights:
        weights = self._weights / self.feature_scales[:, None]
        rows = (
            np.rint(np.vstack([weights, self._bias - self._mean @ weights]) * FIXED_POINT_SCALE)
            .astype(int)
            .tolist()
        )
        return dict(zip([*self.feature_names, "always"], rows, strict=True))
