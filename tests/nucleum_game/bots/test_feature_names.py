"""Tests that compare the extracted feature names with those in `weights/*.txt`.

A feature that is missing from those files has zero weight.
"""

import re
from random import Random

import pytest

from nucleum_game.bots.nucleum import evaluation, neural_network
from nucleum_game.bots.nucleum.features import FeatureExtractor
from rules import nucleum
from rules.nucleum.position_builder import PositionBuilder
from rules.nucleum.setup import PURPLE_DECKS


class RecordingWeights(dict):
    """Empty weights that record each requested feature name as a key."""

    def get(self, name, default):
        return self.setdefault(name, default)


def mask_numbers(names):
    """Return `names` with each integer replaced by "#", as training omits some amounts."""
    return {re.sub(r"-?\d+", "#", name) for name in names}


@pytest.fixture(scope="module")
def requested_names():
    value, clock = (
        neural_network.NeuralNetwork(RecordingWeights()),
        neural_network.NeuralNetwork(RecordingWeights()),
    )
    all_options = [{"players": count} for count in (2, 3, 4)] + [{"players": 1, "barons": 1}]
    for seed, options in enumerate(all_options * 3):
        state, rng = nucleum.from_options(options), Random(seed)
        while not state.is_over:
            if state.round and state.decider >= 0 and rng.random() < 0.2:
                FeatureExtractor(value.packed_weights, value.cumulative_weights).extract_features(
                    state, state.players[state.decider]
                )
                evaluation.sum_time_features(
                    state, 5, value.packed_weights, value.cumulative_weights
                )
                evaluation.sum_clock_features(state, clock.packed_weights, clock.cumulative_weights)
            state.apply(rng.choice(state.legal_moves()))
    for (
        experiment,
        technologies,
    ) in state.component_index.technologies.items():  # Rare in random play.
        table = PositionBuilder(2, experiments=[experiment, "A" if experiment != "A" else "B"])
        table.configure_seat(0, tech=[technology.id for technology in technologies])
        state = table.add_piece(0, "turbine 2", "Zittau turbine 1").build_state()
        decks = state.component_index.contract_deck
        state.purple = tuple(contract for contract in decks if decks[contract] in PURPLE_DECKS)
        FeatureExtractor(value.packed_weights, value.cumulative_weights).extract_features(
            state, state.players[0]
        )
    return {"value": set(value.weights), "clock": set(clock.weights)}


@pytest.mark.parametrize("name", ["value", "clock"])
def test_requested_features_match_weights_file(requested_names, name):
    requested, stored = (
        mask_numbers(requested_names[name]),
        mask_numbers(neural_network.load_bundled_network(name).weights),
    )
    assert (sorted(requested - stored), sorted(stored - requested)) == ([], [])
