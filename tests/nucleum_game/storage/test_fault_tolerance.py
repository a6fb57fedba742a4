"""Tests of killed processes, full disks and concurrent instances.

Each causes at most one error message and loses no game.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from random import Random
lazy import resource

import pygame
import pytest

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.games.nucleum.solo.setup_scene import SoloSetupScene
from nucleum_game.match import Match
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.scenes.lan import lobby, rematch
from nucleum_game.scenes.load import open_save
from nucleum_game.scenes.setup import SetupScene
from nucleum_game.storage import saves, settings
from nucleum_game.storage.files import STALE_TEMP_FILE_AGE, write_file_atomically
from nucleum_game.storage.saves.format import read_save
from nucleum_game.ui.dialog import Dialog
from tests.support.driver import Driver
from tests.support.games import (
    create_random_game,
    play_random_move,
    read_process_output,
    start_python,
    write_game_file,
)

requires_posix = pytest.mark.skipif(
    sys.platform == "win32", reason="needs fork and resource limits"
)


@requires_posix
def test_killed_process_loses_at_most_one_move():
    lines = read_process_output(
        start_python("-m", "tools.robustness.kill_during_save", "--kills=10", "--unpaced")
    ).splitlines()
    assert sum(int(line.split()[0]) for line in lines if line.endswith(" lost")) == 10


def test_only_own_stale_temporary_files_are_deleted(data_directory, tmp_path):
    temporary_name = f".{'a' * 16}.tmp"
    stale_path, *unrelated_paths = (
        data_directory / temporary_name,
        data_directory / ".notes.tmp",
        tmp_path / temporary_name,
    )
    for path in (stale_path, *unrelated_paths):
        path.touch()
        os.utime(path, (time.time() - STALE_TEMP_FILE_AGE - 5,) * 2)
    (recent_path := data_directory / f".{'b' * 16}.tmp").touch()
    for directory in (data_directory, tmp_path):
        write_file_atomically(directory / "file", b"")
    assert [path.exists() for path in (stale_path, recent_path, *unrelated_paths)] == [
        False,
        True,
        True,
        True,
    ]


@contextmanager
def simulate_full_disk():
    original_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, original_limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, original_limits)


@pytest.fixture
def autosave_path():
    saved = create_random_game(10)
    return write_game_file(saved, saves.choose_autosave_path(saved))


@requires_posix
@pytest.mark.parametrize("exit_key", ["quit", "title"])
def test_full_disk_shows_one_error_and_blocks_exit_until_saved(
    autosave_path, data_directory, exit_key
):
    driver, rng = Driver(), Random(1)
    app, original_bytes = driver.app, autosave_path.read_bytes()
    app.settings.apply_changes(tips=False)
    app.navigator.show_match(match := Match.from_save(autosave_path))
    with simulate_full_disk():
        for _ in range(3):
            play_random_move(match, rng)
            match.flush()
        error_messages = match.drain_error_messages()
        driver.click(("menu",))
        driver.click((exit_key,))
        driver.click(("dialog", 2))
    assert ["could not be saved" in error_message for error_message in error_messages] == [True]
    assert (app.navigator.is_running, app.navigator.match, autosave_path.read_bytes()) == (
        True,
        match,
        original_bytes,
    )
    assert driver.has_text("The game was not saved")
    driver.click(("dialog", 2))
    assert not (app.navigator.is_running and app.navigator.match)
    assert read_save(autosave_path).digest == match.state.digest()
    assert list(data_directory.rglob("*.tmp")) == []
    app.close()


def branch_from_replay(driver):
    driver.app.navigator.open_replay(driver.app.navigator.match.to_saved_game())
    driver.click(("replay", "play on"))
    driver.click(("dialog", 1))


def create_game_starter(scene_type, *args):
    return lambda driver: (
        driver.app.push_scene(scene_type(driver.app.context, *args)),
        driver.click(("start",)),
    )


def accept_rematch(driver):
    rematch.show_rematch_dialog(driver.app.context, FRONTENDS)
    driver.click(("dialog", 2))


@requires_posix
@pytest.mark.parametrize(
    "switch_game",
    [
        branch_from_replay,
        create_game_starter(SetupScene, FRONTENDS),
        create_game_starter(SoloSetupScene),
        accept_rematch,
        lambda driver: lobby.host_new_game(
            driver.app.context, FRONTENDS, listen_address=ListenAddress("127.0.0.1")
        ),
    ],
)
def test_switching_games_prompts_before_discarding_unsaved_moves(autosave_path, switch_game):
    driver = Driver()
    driver.app.navigator.show_match(match := Match.from_save(autosave_path))
    with simulate_full_disk():
        play_random_move(match, Random(1))
        switch_game(driver)
        assert driver.app.navigator.match is match
        assert driver.has_text("The game was not saved")
    driver.app.close()


@requires_posix
def test_repeated_quit_requests_keep_one_dialog_open_until_save_succeeds(autosave_path):
    driver = Driver()
    driver.app.navigator.show_match(match := Match.from_save(autosave_path))
    with simulate_full_disk():
        play_random_move(match, Random(1))
        driver.app.show_dialog(Dialog("An earlier dialog", ""))
        driver.app.navigator.confirm_leave(driver.app.navigator.show_title)
        for event_type in (pygame.WINDOWCLOSE, pygame.QUIT) * 2:
            driver.send_event(event_type)
        assert (driver.app.navigator.is_running, len(driver.app.dialogs)) == (True, 2)
        assert driver.has_text("The game was not saved")
    driver.send_event(pygame.QUIT)
    assert (driver.app.navigator.is_running, read_save(autosave_path).digest) == (
        False,
        match.state.digest(),
    )
    driver.app.close()


@requires_posix
def test_closing_retries_save_after_player_chose_to_leave(autosave_path):
    driver = Driver()
    driver.app.navigator.show_match(match := Match.from_save(autosave_path))
    with simulate_full_disk():
        play_random_move(match, Random(1))
        driver.send_event(pygame.QUIT)
        driver.click(("dialog", 0))
    driver.app.close()
    assert (driver.app.navigator.is_running, read_save(autosave_path).digest) == (
        False,
        match.state.digest(),
    )


@requires_posix
def test_loading_open_games_autosave_includes_moves_that_retry_saved(autosave_path):
    driver = Driver()
    driver.app.navigator.show_match(match := Match.from_save(autosave_path))
    with simulate_full_disk():
        play_random_move(match, Random(1))
        open_save(driver.app.context, saves.find_latest_unfinished_save())
    driver.click(("dialog", 2))
    assert driver.app.navigator.match is not match
    assert driver.app.navigator.match.state.digest() == match.state.digest()
    driver.app.close()


@requires_posix
def test_settings_write_failure_is_reported_once_and_retried():
    driver = Driver()
    driver.app.navigator.show_title()
    with simulate_full_disk():
        driver.app.settings.apply_changes(tips_seen=("a",))
        assert driver.app.toasts.messages == []
        driver.app.settings.apply_changes(name="Ada")
        first_messages = driver.app.toasts.messages
        driver.advance_time(20)
        driver.app.settings.apply_changes(tips=False)
    assert (len(first_messages), driver.app.toasts.messages) == (1, [])
    driver.app.settings.apply_changes(solo_barons=2)
    assert settings.load_settings() == (driver.app.settings.current, None)


@pytest.mark.parametrize("seed", range(8))
def test_two_instances_sharing_save_persist_both_games(autosave_path, seed):
    rng, matches = Random(seed), [Match.from_save(autosave_path), Match.from_save(autosave_path)]
    for match, move in zip(matches, matches[0].state.legal_moves(), strict=False):
        match.play_moves([move])
        match.update(False)
    for _ in range(rng.randrange(12)):
        play_random_move(match := rng.choice(matches), rng)
        if rng.random() < 0.5:
            match.flush()
    for match in matches:
        match.flush()
    for match in rng.sample(matches, 2):
        match.close()
    assert [read_save(instance.autosave_path).digest for instance in matches] == [
        instance.state.digest() for instance in matches
    ]
    assert len(saves.list_saves()) == 2
    (error_message,) = [
        error_message for match in matches for error_message in match.drain_error_messages()
    ]
    assert "another window" in error_message


def test_idle_instance_writes_no_stale_save(autosave_path):
    with Match.from_save(autosave_path) as idle_match:
        play_random_move(idle_match, Random(1))
        idle_match.flush()
        with Match.from_save(autosave_path) as active_match:
            play_random_move(active_match, Random(1))
    assert [read_save(save.path).digest for save in saves.list_saves()] == [
        active_match.state.digest()
    ]


def test_two_instances_merge_settings_and_preserve_unknown_keys():
    settings.get_settings_path().write_text('{"later": 1, "tips_seen": ["old"]}')
    first_app, second_app = Driver().app, Driver().app
    first_app.settings.apply_changes(name="Ada", lessons_done=("a",), tips_seen=("old", "new"))
    second_app.settings.apply_changes(music_volume=0.1, lessons_done=("b",), tips_seen=())
    loaded_settings = settings.load_settings()[0]
    assert (loaded_settings.name, loaded_settings.music_volume, loaded_settings.lessons_done) == (
        "Ada",
        0.1,
        ("b", "a"),
    )
    assert loaded_settings.tips_seen == ("new",)
    assert '"later": 1' in settings.get_settings_path().read_text()


def test_concurrently_added_results_are_all_stored():
    results = [
        high_scores.SoloResult(str(index), date(2027, 1, 4), "Ada", 1, (2,), False)
        for index in range(8)
    ]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(high_scores.record_result, results)) == [[]] * 8
    assert set(high_scores.load_results()) == set(results)
