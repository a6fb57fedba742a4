"""Tests of move batches that span a draw."""

import pytest

from nucleum_game.match import Match
from nucleum_game.match.batches import SuspendedBatch
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from rules import CHANCE, GameLog, IllegalMove, powergrid
from rules.powergrid.moves import Build
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import HIGH_MARKET

FIRST_BUILD, SECOND_BUILD = Build("Duisburg"), Build("Dortmund")


@pytest.fixture
def match():
    """A match in which the next house of seat 0 removes plant 3, and so causes a draw."""
    cities = (("Essen", "Münster"), ("Düsseldorf", "Köln"))
    state = build_state("building", cities=cities, waiting=(0, 1), offered=(3, *HIGH_MARKET[1:]))
    game_log = GameLog(powergrid, {"players": 3}, base=state.to_data())
    with Match(SavedGame("0" * 16, parse_seats("human,human,human"), 1, game_log)) as match:
        yield match


def list_seats(match):
    return [step.seat for step in match.history]


def test_update_plays_remainder_once_after_draw(match):
    match.play_moves([FIRST_BUILD, SECOND_BUILD])
    assert list_seats(match) == [0]
    for _ in range(2):
        match.update(bots_may_move=False)
        assert (list_seats(match), match.history[-1].move) == ([0, CHANCE, 0], SECOND_BUILD)
    assert match.drain_error_messages() == []


def test_illegal_remainder_is_reported(match):
    match.play_moves([FIRST_BUILD, FIRST_BUILD])
    match.update(bots_may_move=False)
    assert list_seats(match) == [0, CHANCE]
    assert match.drain_error_messages() == ["That cannot be done now."]


def test_illegal_move_before_draw_rejects_batch(match):
    with pytest.raises(IllegalMove):
        match.play_moves([Build("Essen"), FIRST_BUILD, SECOND_BUILD])
    match.update(bots_may_move=False)
    assert match.history == []


def test_batch_resumes_only_for_its_seat_directly_after_draw(match):
    match.play_moves([FIRST_BUILD, SECOND_BUILD])
    batch = SuspendedBatch(tuple(match.history), [SECOND_BUILD])
    match.update(bots_may_move=False)
    first_build, draw, second_build = match.history
    assert batch.can_resume([first_build, draw], 0)
    assert not batch.can_resume([first_build, draw], 1)
    assert not batch.can_resume([], 0)
    assert not batch.can_resume([second_build, draw], 0)
    assert not batch.can_resume([first_build, draw, second_build], 0)
