from collections import Counter

import pytest

from rules import Dealer, IllegalMove
from tests.support.toy_game import ToyState


def draw_rolls(seed, count=12, **fields):
    return [
        Dealer(seed).draw(ToyState(rolling=True, rolls=roll_index, **fields))
        for roll_index in range(count)
    ]


def test_seeded_draws_are_stable_across_platforms_and_releases():
    assert draw_rolls(1) == [2, 1, 2, 2, 4, 2, 4, 6, 4, 5, 2, 3]


def test_draw_is_independent_of_play():
    assert draw_rolls(1, points=(9, 4), seat=1) == draw_rolls(1)


def test_seeds_and_decks_are_independent():
    assert len({tuple(draw_rolls(seed, die=die)) for seed in (-1, 0, 1, 2) for die in "ab"}) == 8


def test_outcome_frequencies_follow_weights():
    frequencies = Counter(draw_rolls(5, count=8000, weights=(1, 0, 3, 4)))
    assert frequencies == pytest.approx({1: 1000, 3: 3000, 4: 4000}, abs=150)


def test_draw_does_not_mutate_state():
    state = ToyState(rolling=True)
    Dealer(1).draw(state)
    assert state == ToyState(rolling=True)


def test_draw_raises_on_player_decision():
    with pytest.raises(IllegalMove, match="no draw is pending"):
        Dealer(1).draw(ToyState())
