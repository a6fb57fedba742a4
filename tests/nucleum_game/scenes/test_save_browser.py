"""Tests of the save list: search, thumbnails and background file access."""

import threading

import pytest

from nucleum_game.storage import saves
from nucleum_game.storage.saves import format as save_format
from nucleum_game.storage.saves import repository
from tests.support.games import rewrite_save_fields, wait_until
from tests.support.replay import GAME_CONFIGURATIONS, create_played_game


def open_save_list(driver):
    driver.app.navigator.show_title()
    driver.click(("load",))
    return driver.app.scene


def wait_for_background_tasks(driver):
    driver.app.render_frame()
    wait_until(
        lambda: not driver.app.scene.is_busy(),
        lambda: (driver.advance_time(0), driver.app.render_frame()),
    )


@pytest.mark.parametrize(
    ("typed_text", "filter_name", "expected_names"),
    [
        ("  BLAZEJ ", "all", {"Friday"}),
        ("power grid", "all", {"Six"}),
        ("player nucleum", "finished", {"Alone"}),
        ("", "unfinished", {"Friday"}),
        ("", "solo", {"Alone"}),
        ("", "lan", set()),
        (".*", "all", set()),
    ],
)
def test_search_and_filter_select_matching_saves(driver, typed_text, filter_name, expected_names):
    saves.write_named_save(create_played_game(move_limit=60, names=["Błażej"]), "Friday")
    saves.write_named_save(create_played_game(seats="human,baron"), "Alone")
    saves.write_named_save(
        create_played_game(*GAME_CONFIGURATIONS[2], names=[letter * 16 for letter in "WMWMWM"]),
        "Six",
    )
    scene = open_save_list(driver)
    assert driver.find_text_layout_errors() == []
    driver.click(("filter", filter_name))
    driver.click(("search",))
    driver.type_text(typed_text)
    assert {save.name for save in scene.visible_saves} == expected_names
    assert driver.has_text("No save fits") == (not expected_names)


@pytest.mark.parametrize(("game", "seats"), GAME_CONFIGURATIONS)
def test_thumbnails_differ_between_states(driver, game, seats):
    for move_limit in (0, 150, 10**6):
        saves.write_named_save(create_played_game(game, seats, move_limit), str(move_limit))
    open_save_list(driver)
    wait_for_background_tasks(driver)
    row_rects = [
        driver.get_hotspot(key).rect for key in driver.get_clickable_keys() if key[0] == "save"
    ]
    thumbnails = [
        driver.app.surface.subsurface(row.x + 10, row.y + 10, 160, 80) for row in row_rects
    ]
    assert len({thumbnail.copy().get_buffer().raw for thumbnail in thumbnails}) == 3


def test_save_without_snapshot_has_no_thumbnail_and_replays(driver):
    path = rewrite_save_fields(
        saves.write_named_save(create_played_game(move_limit=60), "Friday"), snapshot={}
    )
    scene = open_save_list(driver)
    wait_for_background_tasks(driver)
    assert scene.thumbnails.cache.used_bytes == 0
    driver.click(("replay", path))
    assert driver.has_text("Replay")


def test_saves_are_read_off_ui_thread_and_only_visible_rows_get_thumbnails(driver, monkeypatch):
    data = create_played_game(move_limit=60).to_bytes()
    repository.get_saves_directory().mkdir()
    for number in range(50):
        (repository.get_saves_directory() / f"{number}.nucleum").write_bytes(data)
    read_allowed, reader_threads, read_bytes = threading.Event(), [], save_format._read_bytes

    def read_save_after_release(path):
        reader_threads.append(threading.current_thread())
        assert read_allowed.wait(60)
        return read_bytes(path)

    monkeypatch.setattr(save_format, "_read_bytes", read_save_after_release)
    driver.app.tasks.start_worker()
    scene = open_save_list(driver)
    driver.advance_time(0.1)
    assert driver.has_text("Looking for saves")
    read_allowed.set()
    wait_for_background_tasks(driver)
    assert (len(scene.visible_saves), len(reader_threads)) == (50, 50 + 4)
    deleted_path, remaining_path = (save.path for save in scene.visible_saves[:2])
    driver.click(("delete", deleted_path))
    driver.click(("dialog", 1))
    wait_for_background_tasks(driver)
    assert (len(scene.visible_saves), deleted_path.exists()) == (49, False)
    driver.click(("save", remaining_path))
    wait_until(lambda: driver.app.navigator.match, lambda: driver.advance_time(0))
    assert threading.current_thread() not in reader_threads


def test_save_loaded_after_leaving_list_is_not_opened(driver):
    path = saves.write_named_save(create_played_game(move_limit=60), "Friday")
    open_save_list(driver)
    driver.app.tasks.start_worker()
    driver.click(("save", path))
    driver.click(("back",))
    wait_until(lambda: not driver.app.tasks.has_pending_tasks, lambda: driver.advance_time(0))
    assert driver.app.navigator.match is None


def test_save_list_reflects_modified_file():
    path = saves.write_named_save(create_played_game(move_limit=60), "Friday")
    assert not saves.list_saves()[0].is_over
    save_format.write_save(path, create_played_game().to_bytes())
    assert saves.list_saves()[0].is_over
    data = path.read_bytes()
    save_format.write_save(path, data[:-9] + bytes([data[-9] ^ 1]) + data[-8:])
    assert "damaged" in saves.list_saves()[0].error_message
