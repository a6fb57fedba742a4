"""Tests of invalid timestamps, unrelated files, limited encodings, and malformed input."""

import os
from random import Random

import pytest

from nucleum_game import components
from nucleum_game.cli import main
from nucleum_game.match.lan import credentials
from nucleum_game.seats import Seat
from nucleum_game.storage import saves
from nucleum_game.storage.saves.format import MAX_STRING_LENGTH
from rules.text import filter_by_name, fold_text
from tests.nucleum_game.storage.saves.test_repository import set_mtime
from tests.support.component_files import collect_validation_errors, export_component_set
from tests.support.games import (
    create_random_game,
    read_process_output,
    rewrite_save_fields,
    start_python,
    write_game_file,
)
from tools.random_games import play_random_moves

COPY_NAMES = [
    "{} - Copy",
    "{} - Copy (2)",
    "{} — kopia",
    "{} copy 2",
    "Copy of {}",
    "{} (1)",
    "{} (Ada's conflicted copy 2027-01-04)",
    "{}.sync-conflict-20270104-150224-ABCDEFG",
    "._{}",
]


def write_autosave(saved, modified):
    return set_mtime(write_game_file(saved, saves.choose_autosave_path(saved)), modified)


@pytest.mark.parametrize(("named_time", "autosave_time"), [(100, 200), (200, 200), (300, 200)])
@pytest.mark.parametrize("is_named_further", [False, True])
def test_continue_opens_save_with_longest_log(named_time, autosave_time, is_named_further):
    early = create_random_game(2)
    play_random_moves(late := early.copy(), Random(1), 3)
    named, automatic = (late, early) if is_named_further else (early, late)
    set_mtime(saves.write_named_save(named, "Friday"), named_time)
    write_autosave(automatic, autosave_time)
    assert saves.find_latest_unfinished_save().move_count == late.move_count


def test_touching_old_save_does_not_change_continued_game():
    first = create_random_game(2)
    set_mtime(saves.write_named_save(first, "Friday"), 300)
    play_random_moves(first, Random(1), 3)
    write_autosave(first, 100)
    expected = write_autosave(create_random_game(1), 200)
    assert saves.find_latest_unfinished_save().path == expected


def test_continue_follows_shorter_branch():
    original = create_random_game(2)
    branch = original.copy()
    for saved, index in ((original, 0), (branch, -1)):
        saved.game_log.play_moves([saved.game_log.state.legal_moves()[index]])
    play_random_moves(original, Random(1), 9)
    write_autosave(original, 100)
    expected = write_autosave(branch, 200)
    assert saves.find_latest_unfinished_save().path == expected


def test_continue_keeps_undo():
    early = create_random_game(2)
    play_random_moves(late := early.copy(), Random(1), 1)
    set_mtime(saves.write_named_save(late, "Friday"), 100)
    autosaver = saves.Autosaver(saves.choose_autosave_path(late))
    for saved in (late, early):
        autosaver.schedule_save(saved)
        autosaver.flush()
    autosaver.close()
    assert saves.find_latest_unfinished_save().path == autosaver.path


def test_stray_files_among_saves():
    saved = create_random_game(2)
    path = write_autosave(saved, 100)
    copy = path.copy(path.with_stem(f"{saved.id} (1)"))
    for directory in (path.parent, path.parent.parent):
        for name in (f"._{path.name}", ".DS_Store", "Thumbs.db"):
            (directory / name).write_bytes(b"\0\5\26\7")
    assert [(it.path, it.name) for it in saves.list_saves()] == [(copy, copy.stem), (path, None)]
    assert saves.find_latest_unfinished_save().path == saves.resume_save(copy)[1] == path


def test_copied_ticket_is_not_used():
    first = credentials.acquire_credential("a" * 16, "Ada")
    for name in COPY_NAMES:
        first.path.copy(first.path.with_stem(name.format(first.path.stem)))
    second = credentials.acquire_credential("a" * 16, "Ada")
    first.release()
    second.release()
    assert second.identity.public_key != first.identity.public_key


@pytest.mark.parametrize(
    ("game", "stem"), [("powergrid", "tables"), ("powergrid", "usa"), ("nucleum", "map-small")]
)
def test_copies_in_component_set_are_ignored(game, stem, tmp_path):
    export_component_set(tmp_path, game)
    for name in (".DS_Store", "Thumbs.db", *(f"{it.format(stem)}.toml" for it in COPY_NAMES)):
        (tmp_path / name).write_text("= invalid")
    assert components.load(tmp_path, game) is None


def test_component_error_names_file_on_disk(tmp_path):
    export_component_set(tmp_path, "powergrid")
    (tmp_path / "tables.toml").copy(tmp_path / "Tables LAPTOP.toml")
    assert {line.partition(":")[0] for line in collect_validation_errors(tmp_path)} == {
        "Tables LAPTOP.toml"
    }


@pytest.mark.parametrize(
    ("name", "query"),
    [("Işık", "IŞIK"), ("Işık", "isik"), ("İzmir", "izmir"), ("Ærø", "aero"), ("O’Hara", "o'hara")],
)
def test_search_ignores_case_and_accents(name, query):
    assert fold_text(name) == fold_text(query)


@pytest.mark.parametrize(("query", "expected"), [("ZOË", "Zoë"), ("zoe", "Zoe"), ("isik", "Işık")])
def test_name_lookup_prefers_equal_accents(query, expected):
    assert filter_by_name(["Zoe", "Zoë", "Işık"], query, str) == [expected]


@pytest.mark.parametrize(
    "arguments",
    [
        "--seats random,,random",
        "--seats ,random,random",
        "--seats random,baron --challenges showman,,showman",
    ],
)
def test_empty_list_item_is_usage_error(arguments, capsys):
    assert main(["simulate", *arguments.split()]) == 2
    assert "has an empty item" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fields", "limit"),
    [
        ({"name": "x" * 201}, 200),
        ({"seats": (Seat("x" * 201, "red", "human"), Seat("B", "teal", "human"))}, 200),
        ({"used_aids": ("x" * (MAX_STRING_LENGTH + 1),)}, MAX_STRING_LENGTH),
    ],
)
def test_save_with_oversized_string_is_rejected(fields, limit, tmp_path):
    path = rewrite_save_fields(write_game_file(create_random_game(0), tmp_path / "game"), **fields)
    with pytest.raises(saves.SaveError, match=f"limit of {limit} characters"):
        saves.load_save(path)


ASCII_LOCALE_SCRIPT = r"""
from nucleum_game import components
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.cli import main
from nucleum_game.frontend.setup import GameOptionsForm
from nucleum_game.storage import saves
from nucleum_game.storage.settings import Settings, load_settings, save_settings
from tests.support.games import create_random_game

path = saves.write_named_save(create_random_game(0), "\u017c\u00f3\u0142w")
assert main(["verify", str(path)]) == 0
(directory,) = components.list_component_sets("nucleum")
form = GameOptionsForm(FRONTENDS["nucleum"].setup, Settings(), directory, {})
save_settings(Settings(**form.build_settings_changes(Settings())))
form = GameOptionsForm.from_settings(FRONTENDS["nucleum"].setup, load_settings()[0])
assert form.directory == directory
assert main(["components", "check", str(directory)]) == 0
"""


@pytest.mark.skipif(os.name == "nt", reason="file names are always Unicode on Windows")
def test_non_ascii_names_work_in_ascii_locale(data_directory):
    export_component_set(data_directory / "components" / "żółw")
    read_process_output(
        start_python("-c", ASCII_LOCALE_SCRIPT, environment={"PYTHONUTF8": "0", "LC_ALL": "C"})
    )
    assert [(it.path.name, it.name) for it in saves.list_saves()] == [("żółw.nucleum", "żółw")]
