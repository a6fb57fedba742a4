"""Tests that only the first attempt at a date's daily game is recorded in the high scores."""

import shutil
from datetime import date
from random import Random

import pytest

from nucleum_game.games.nucleum.solo import challenges, daily_attempts, high_scores
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from tests.nucleum_game.storage.test_old_saves import FIXTURE_DIRECTORY
from tests.support.games import play_random_move, save_match_as
from tests.support.scenes import click_hotspots

DAY = date(2027, 1, 4)
NOTICE = "has been played before"


@pytest.fixture(autouse=True)
def _fixed_date(monkeypatch):
    monkeypatch.setattr(challenges, "get_local_date", lambda: DAY)


def start_daily_game(driver):
    driver.app.navigator.show_title()
    click_hotspots(driver, "daily")
    return driver.app.navigator.match


def open_match(driver, match):
    driver.app.navigator.show_match(match)
    return match


def play_moves(match, move_count):
    rng = Random(1)
    for _ in range(move_count):
        if not match.state.is_over:
            play_random_move(match, rng)


def finish_game(driver):
    """Play the open match to its end, close it, and return the ids of all recorded games."""
    play_moves(driver.app.navigator.match, 5000)
    assert driver.app.navigator.match.state.is_over
    driver.app.navigator.show_title()
    return [result.game_id for result in high_scores.load_results()]


def test_first_attempt_is_recorded_across_runs_and_rematch_is_excluded(start_app):
    first = start_daily_game(start_app())
    play_moves(first, 20)
    driver = start_app()
    open_match(driver, Match.from_save(first.autosave_path))
    assert not driver.has_text(NOTICE)
    assert finish_game(driver) == [first.id]
    assert high_scores.load_results()[0].daily == DAY
    start_daily_game(driver)
    assert driver.has_text(NOTICE)
    assert finish_game(driver) == [first.id]


def test_repeated_attempt_stays_excluded_after_save_and_load(start_app):
    driver = start_app()
    play_moves(start_daily_game(driver), 20)
    second = start_daily_game(driver)
    driver = start_app()
    open_match(driver, Match.from_save(second.autosave_path))
    assert finish_game(driver) == []


@pytest.mark.parametrize(("restart_moves", "counts"), [(0, True), (60, False)])
def test_first_attempt_is_excluded_only_if_repeat_has_more_draws(start_app, restart_moves, counts):
    driver = start_app()
    play_moves(first := start_daily_game(driver), 20)
    play_moves(start_daily_game(driver), restart_moves)
    open_match(driver, Match.from_save(first.autosave_path))
    assert finish_game(driver) == [first.id] * counts


@pytest.mark.parametrize("event", ["closed", "autosave deleted", "killed"])
def test_earlier_save_of_first_attempt_is_excluded(start_app, event):
    driver = start_app()
    first = start_daily_game(driver)
    early_path, attempts_at_start = (
        save_match_as(first, "early"),
        daily_attempts.get_attempts_path().read_bytes(),
    )
    play_moves(first, 20)
    driver.app.navigator.show_title()
    if event == "autosave deleted":
        first.autosave_path.unlink()
    elif event == "killed":
        daily_attempts.get_attempts_path().write_bytes(attempts_at_start)
    open_match(driver, Match.from_save(early_path))
    assert finish_game(driver) == []


@pytest.mark.parametrize("seats", ["human,baron", "human,human"])
def test_game_with_explicit_daily_seed_registers_attempt(start_app, seats):
    driver = start_app()
    open_match(driver, Match.create_new_game("nucleum", parse_seats(seats), {}, 20270104))
    start_daily_game(driver)
    assert finish_game(driver) == []
    open_match(driver, Match.create_new_game("nucleum", parse_seats("human,baron"), {}, 20270104))
    assert finish_game(driver) == []


def test_attempts_are_independent_across_dates_games_and_seeds(start_app):
    driver = start_app()
    for game, seed in (("nucleum", 20270103), ("powergrid", 20270104), ("nucleum", 10101)):
        open_match(driver, Match.create_new_game(game, parse_seats("human,human"), {}, seed))
    other = open_match(
        driver, Match.create_new_game("nucleum", parse_seats("human,baron"), {}, 10101)
    )
    assert finish_game(driver) == [other.id]
    daily = start_daily_game(driver)
    assert finish_game(driver) == [other.id, daily.id]


def test_daily_result_from_earlier_release_is_first_attempt(start_app, data_directory):
    shutil.copy(FIXTURE_DIRECTORY / "two-games" / "records.json", data_directory)
    expected = [result.game_id for result in high_scores.load_results()]
    start_daily_game(driver := start_app())
    assert finish_game(driver) == expected


def test_attempt_in_stored_fixture_marks_daily_game_as_repeat(start_app, data_directory):
    shutil.copy(FIXTURE_DIRECTORY / "daily-attempts" / "daily.json", data_directory)
    start_daily_game(driver := start_app())
    assert driver.has_text(NOTICE)


def test_corrupt_attempts_file_is_quarantined_and_game_is_recorded(start_app, data_directory):
    daily_attempts.get_attempts_path().write_bytes(b"{")
    daily = start_daily_game(driver := start_app())
    assert driver.has_text("daily-damaged-1.json")
    assert (data_directory / "daily-damaged-1.json").read_bytes() == b"{"
    assert finish_game(driver) == [daily.id]


def test_unreadable_attempts_file_is_reported(start_app):
    daily_attempts.get_attempts_path().mkdir()
    start_daily_game(driver := start_app())
    assert driver.has_text("could not be noted")
