"""Tests of search limits in turns where technologies grant actions that unlock further
technologies.
"""

import json
from pathlib import Path

import pytest

from nucleum_game.bots import nucleum as nucleum_bot
from nucleum_game.bots.nucleum.evaluation import ValueModel
from nucleum_game.bots.nucleum.search import BeamSearch
from rules import nucleum

LONG_TURN_DATA = json.loads(Path(__file__).with_name("long_turn.json").read_text("utf-8"))
"""A stored state whose current turn has over 250,000 positions if searched exhaustively."""


@pytest.mark.parametrize(("is_past_deadline", "max_positions"), [(False, 45_000), (True, 3_000)])
def test_turn_search_is_bounded_and_returns_legal_moves(is_past_deadline, max_positions):
    state = nucleum.from_data(LONG_TURN_DATA)
    search = BeamSearch(
        ValueModel.load_bundled(), state, nucleum_bot.LEVELS["expert"], lambda: is_past_deadline
    )
    assert search.evaluator.evaluation_count < max_positions
    assert all(
        nucleum_bot.take_playable_prefix(state, variation) for variation in search.variations
    )
