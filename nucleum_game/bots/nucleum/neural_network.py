"""A small integer neural network, fast in pure Python and deterministic across platforms.

Each feature's row of weights is packed into one big integer, so one addition adds a whole row, and
partial sums can be cached.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from struct import Struct
from typing import Final

KNOTS: Final = (1, 2, 4, 8, 15, 30)
"""Remaining-turn counts of the leading linear columns, which are interpolated."""
HIDDEN_UNIT_COUNT: Final = 32
"""Number of absolute-value units. Half are added to the output and half subtracted."""
COLUMN_COUNT: Final = len(KNOTS) + HIDDEN_UNIT_COUNT
FIXED_POINT_SCALE: Final = 1024
"""The integer weight that represents 1.0."""
MAX_CUMULATIVE_STEPS: Final = 20

_FIRST_NEGATIVE_COLUMN: Final = len(KNOTS) + HIDDEN_UNIT_COUNT // 2
_ROW_STRUCT: Final = Struct(f"<{COLUMN_COUNT}i")
_SIGN_BITS: Final = sum(1 << 32 * column + 31 for column in range(COLUMN_COUNT))
_ROW_MASK: Final = (1 << 32 * COLUMN_COUNT) - 1

type Weights = Mapping[str, Sequence[int]]


class PackedWeights(dict[str | tuple[object, ...], int]):
    """Packed weight rows by feature: `weights["mine", 2]` is the row named "mine 2"."""

    def __init__(self, pack_row: Callable[[str], int]) -> None:
        self._pack_row = pack_row

    def __missing__(self, key: str | tuple[object, ...]) -> int:
        row = self[key] = self._pack_row(key if isinstance(key, str) else " ".join(map(str, key)))
        return row


class CumulativeWeights(dict[tuple[str, int], int]):
    """Weights for nonlinear amounts: the key `("thaler", 3)` sums one row per Thaler."""

    def __init__(self, weights: PackedWeights) -> None:
        self._weights = weights

    def __missing__(self, key: tuple[str, int]) -> int:
        name, amount = key
        step_rows = [
            self._weights[name, step] for step in range(1, min(amount, MAX_CUMULATIVE_STEPS) + 1)
        ]
        row = self[key] = amount * self._weights[name] + sum(step_rows)
        return row


@cache
def find_knot_interval(turns: int) -> tuple[int, float]:
    """Return the index of the `KNOTS` interval that contains `turns`, clamped to their range, and
    the interpolation fraction within it.
    """
    turns = max(KNOTS[0], min(turns, KNOTS[-1]))
    knot = sum([knot_turns <= turns for knot_turns in KNOTS[1:-1]])
    return knot, (turns - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot])


class NeuralNetwork:
    """A fixed-point neural network.

    Unknown features have zero weight, so it supports any component set.
    """

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.packed_weights = PackedWeights(self._pack_row)
        self.cumulative_weights = CumulativeWeights(self.packed_weights)
        self._bias = self.packed_weights["always"] + _SIGN_BITS

    def _pack_row(self, name: str) -> int:
        return sum(
            [weight << 32 * column for column, weight in enumerate(self.weights.get(name, ()))]
        )

    def compute_output(self, weight_sum: int, turns: int = 1) -> float:
        """Return the network's estimate for `weight_sum` with `turns` remaining."""
        # Adding the sign bits resolves the borrows between columns; the XOR removes the bits.
        signed = ((weight_sum + self._bias) ^ _SIGN_BITS) & _ROW_MASK
        column_sums: tuple[int, ...] = _ROW_STRUCT.unpack(
            signed.to_bytes(_ROW_STRUCT.size, "little")
        )
        knot, fraction = find_knot_interval(turns)
        hidden = sum(map(abs, column_sums[-HIDDEN_UNIT_COUNT:_FIRST_NEGATIVE_COLUMN])) - sum(
            map(abs, column_sums[_FIRST_NEGATIVE_COLUMN:])
        )
        return (
            column_sums[knot] + (column_sums[knot + 1] - column_sums[knot]) * fraction + hidden
        ) / FIXED_POINT_SCALE


def serialize_weights(weights: Weights) -> str:
    """Return `weights` as text, with one line per feature."""
    return "".join(f"{name}: {' '.join(map(str, weights[name]))}\n" for name in sorted(weights))


def parse_weights(text: str) -> Weights:
    """Parse `text` in the format of `serialize_weights`."""
    lines = (line.rpartition(": ") for line in text.splitlines())
    return {name: tuple(map(int, numbers.split())) for name, _, numbers in lines}


@cache
def load_bundled_network(name: str) -> NeuralNetwork:
    """Load the bundled network `name` ("value" or "clock"), as written by the training tool."""
    return NeuralNetwork(
        parse_weights((files(__package__) / "weights" / f"{name}.txt").read_text("utf-8"))
    )
