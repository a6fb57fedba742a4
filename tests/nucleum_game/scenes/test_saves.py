"""Tests of continuing, loading, saving and deleting through the menus."""

import os
import threading
import time

import msgpack
import pytest

from nucleum_game.scenes.load import format_save_age
from nucleum_game.scenes.menu import MenuScene
from nucleum_game.storage import saves
from nucleum_game.storage.saves import repository
from nucleum_game.storage.saves.format import write_save
from tests.support.games import save_match_as, wait_until
from tests.support.scenes import click_hotspots, create_match


def create_named_save(name="Friday"):
    with create_match() as match:
        return save_match_as(match, name), match


def test_continue_shows_summary_and_opens_latest_state(start_app):
    driver = start_app()
    assert driver.get_clickable_keys() == [
        ("first_lesson",),
        ("new",),
        ("solo",),
        ("daily",),
        ("records",),
        ("host",),
        ("join",),
        ("learn",),
        ("load",),
        ("guide",),
        ("settings",),
        ("quit",),
    ]
    match = create_match()
    driver.app.navigator.show_match(match)
    match.play_moves([match.state.legal_moves()[0]])
    click_hotspots(driver, "menu", "title")
    assert driver.app.navigator.match is None
    assert driver.has_text("[seat_red] Ada   [seat_teal] Jonas")
    click_hotspots(driver, "continue")
    assert driver.app.navigator.match.state.digest() == match.state.digest()


def test_loading_named_save_during_game_restores_state(start_app):
    driver = start_app()
    match = create_match()
    driver.app.navigator.show_match(match)
    before = match.state.digest()
    click_hotspots(driver, "menu", "save_as")
    driver.type_text("Żółć / 1")
    driver.press_keys("return")
    assert driver.app.toasts.messages == ["Saved as “Żółć / 1”."]
    click_hotspots(driver, "resume")
    match.play_moves([match.state.legal_moves()[0]])
    click_hotspots(driver, "menu", "load")
    assert ("delete", match.autosave_path) not in driver.get_clickable_keys()
    click_hotspots(
        driver,
        (
            "save",
            next(summary.path for summary in saves.list_saves() if summary.name == "Żółć / 1"),
        ),
    )
    assert driver.app.navigator.match.state.digest() == before
    assert len(driver.app.scenes) == 1
    assert (
        saves.load_save(match.autosave_path).saved_game.game_log.state.digest()
        == match.state.digest()
    )


def test_failed_save_shows_error_and_preserves_name(start_app, data_directory):
    driver = start_app()
    driver.app.navigator.show_match(create_match())
    driver.app.navigator.match.flush()
    (data_directory / "saves").rename(data_directory / "moved")
    (data_directory / "saves").write_text("in the way")
    click_hotspots(driver, "menu", "save_as")
    driver.type_text("Friday")
    click_hotspots(driver, "save")
    assert driver.has_text("The game was not saved")
    driver.press_keys("escape")
    assert driver.has_text("Friday")


def set_newer_format(data):
    return msgpack.packb({**msgpack.unpackb(data), "format": 999})


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: b"\x89PNG and so on", "is not a Nucleum save"),
        (set_newer_format, "newer release"),
    ],
)
def test_corrupt_file_shows_error_and_menu_remains_usable(start_app, corrupt, message):
    path, match = create_named_save()
    corrupt_data = corrupt(path.read_bytes())
    path.write_bytes(corrupt_data)
    driver = start_app()
    click_hotspots(driver, "load")
    assert driver.has_text(message)
    click_hotspots(driver, ("save", path))
    assert driver.app.navigator.match is None
    click_hotspots(driver, "back", "continue")
    assert driver.app.navigator.match.state.digest() == match.state.digest()
    assert path.read_bytes() == corrupt_data


def test_file_corrupted_after_listing_leaves_current_match_open(start_app):
    path, _match = create_named_save()
    driver = start_app()
    match = create_match()
    driver.app.navigator.show_match(match)
    click_hotspots(driver, "menu", "load")
    path.write_bytes(b"")
    click_hotspots(driver, ("save", path))
    assert driver.has_text("is empty")
    driver.press_keys("return", "escape", "escape")
    assert (driver.app.navigator.match, driver.get_clickable_keys()) == (match, [("menu",)])


def test_delete_requires_confirmation_and_removes_continue(start_app, data_directory):
    path, match = create_named_save()
    driver = start_app()
    click_hotspots(driver, "load")
    driver.double_click(("delete", path))
    driver.press_keys("return", "escape")
    assert path.exists()
    for deleted_path in (path, match.autosave_path):
        click_hotspots(driver, ("delete", deleted_path), ("dialog", 1))
    assert driver.has_text("No saved games yet")
    assert list(data_directory.rglob("*.nucleum")) == []
    click_hotspots(driver, "back")
    assert ("continue",) not in driver.get_clickable_keys()


def test_last_save_is_reachable_by_wheel_and_keyboard(start_app):
    with create_match() as match:
        for number in range(12):
            os.utime(oldest_path := save_match_as(match, f"Save {number}"), (0, 10**9 - number))
    driver = start_app()
    click_hotspots(driver, "load")
    assert ("save", oldest_path) not in driver.get_clickable_keys()
    driver.scroll_wheel(-50, target=("save", match.autosave_path))
    assert ("save", oldest_path) in driver.get_clickable_keys()
    click_hotspots(driver, "back", "load")
    driver.press_keys(*["down"] * 13)
    assert driver.app.pointer.focused == ("save", oldest_path)
    assert ("save", oldest_path) in driver.get_clickable_keys()


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [(5, "just now"), (65, "1 minute ago"), (7300, "2 hours ago"), (90_000, "1 day ago")],
)
def test_save_age_is_formatted_as_relative_time(data_directory, seconds, expected):
    assert format_save_age(saves.SaveSummary(data_directory, time.time() - seconds)) == expected


@pytest.mark.parametrize("closes_dialog", [False, True])
def test_save_as_writes_position_at_click_once_in_background(start_app, monkeypatch, closes_dialog):
    def write_file_after_release(path, data):
        writer_threads.append(threading.current_thread())
        assert write_allowed.wait(60)
        write_save(path, data)

    writer_threads, write_allowed = [], threading.Event()
    monkeypatch.setattr(repository, "write_save", write_file_after_release)
    driver = start_app()
    driver.app.navigator.show_match(match := create_match())
    click_hotspots(driver, "menu", "save_as")
    driver.app.tasks.start_worker()
    expected_move_count = match.move_count
    click_hotspots(driver, "save", "save", *["back"] * closes_dialog)
    match.play_moves(match.state.legal_moves()[:1])
    write_allowed.set()
    wait_until(lambda: not driver.app.tasks.has_pending_tasks, lambda: driver.advance_time(0))
    assert len(writer_threads) == 1
    assert threading.current_thread() not in writer_threads
    assert isinstance(driver.app.scene, MenuScene)
    assert [save.move_count for save in saves.list_saves() if save.name] == [expected_move_count]
