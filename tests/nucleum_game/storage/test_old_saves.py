"""Tests that files written by earlier releases load without data loss.

Never edit the fixture files.
"""

import json
import shutil
from pathlib import Path
from random import Random

import msgpack
import msgspec
import pytest

from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.match import Match
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.storage import saves, settings
from tests.support.driver import Driver
from tests.support.games import rewrite_save_fields
from tools.random_games import play_random_moves

FIXTURE_DIRECTORY = Path(__file__).parents[2] / "fixtures"
RELEASE_DIRECTORIES = sorted(path.parent for path in FIXTURE_DIRECTORY.glob("*/settings.json"))
SAVE_PATHS = sorted(FIXTURE_DIRECTORY.glob("*/saves/*.nucleum"))


def format_fixture_id(path):
    return str(path.relative_to(FIXTURE_DIRECTORY))


def unpack_content(data):
    return msgpack.unpackb(data)["content"]


def drop_added_fields(old, new):
    """Return `new` without the fields that `old` lacks, recursively."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: drop_added_fields(old[key], new[key]) for key in new if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(drop_added_fields, old, new, strict=True))
    return new


@pytest.fixture(params=SAVE_PATHS, ids=format_fixture_id)
def save_path(request, data_directory):
    (data_directory / "saves").mkdir()
    return Path(shutil.copy(request.param, data_directory / "saves"))


def test_every_game_and_mode_has_fixture():
    expected_stems = {
        f"{game}-{mode}" for game in GAMES for mode in ("hot-seat", "bots", "edited", "lan")
    }
    assert {path.stem for path in SAVE_PATHS} >= expected_stems | {"nucleum-solo", "nucleum-branch"}
    assert len(RELEASE_DIRECTORIES) >= 2


def test_old_save_loads_without_loss_and_is_playable(save_path):
    old_content, loaded = unpack_content(save_path.read_bytes()), saves.load_save(save_path)
    assert (loaded.log_error, loaded.snapshot_error) == (None, None)
    expected = old_content | {"rules_version": GAMES[old_content["game"]].RULES_VERSION}
    assert (
        drop_added_fields(
            old_content, unpack_content(loaded.saved_game.to_bytes(old_content["name"]))
        )
        == expected
    )
    assert (loaded.saved_game.game_log.components is not None) == save_path.stem.endswith("edited")
    assert [(entry.name, entry.error_message) for entry in saves.list_saves()] == [
        (save_path.stem, None)
    ]
    driver = Driver()
    driver.app.navigator.show_match(match := Match.from_save(save_path))
    assert driver.get_clickable_keys()
    driver.app.close()
    play_random_moves(saved := match.to_saved_game(), Random(1), 60)
    reloaded = saves.load_save(saves.write_named_save(saved, "Later")).saved_game
    assert reloaded.move_count > len(old_content["log"])
    assert reloaded.game_log.state.digest() == saved.game_log.state.digest()


def test_old_save_resumes_from_snapshot_under_new_rules(save_path, monkeypatch):
    old_content = saves.format.read_save(save_path)
    game = GAMES[old_content.game]
    monkeypatch.setattr(game, "RULES_VERSION", game.RULES_VERSION + 1)
    unknown_move = msgspec.structs.replace(old_content.log[5], move={"type": "Abolished"})
    rewrite_save_fields(save_path, log=[*old_content.log[:5], unknown_move, *old_content.log[6:]])
    with Match.from_save(save_path) as match:
        assert (
            match.state.to_data()
            == game.from_data(old_content.snapshot, old_content.components).to_data()
        )
        (notice,) = match.drain_error_messages()
    assert "other rules" in notice
    assert [move.text for move in match.legacy_moves] == [move.text for move in old_content.log]
    play_random_moves(saved := match.to_saved_game(), Random(1), 30)
    reloaded = saves.load_save(saves.write_named_save(saved, "Later"))
    assert (reloaded.log_error, reloaded.rules_version) == (None, game.RULES_VERSION)
    assert (reloaded.saved_game.legacy_moves, reloaded.saved_game.serialize_moves()) == (
        match.legacy_moves,
        saved.serialize_moves(),
    )
    assert (reloaded.saved_game.seats, reloaded.saved_game.is_branch) == (
        old_content.seats,
        old_content.is_branch,
    )
    if old_content.lan:
        assert host_and_get_digest(save_path) == match.state.digest()


def host_and_get_digest(path):
    session = session_factory.host_saved_game(path, (), "Ada", "", ListenAddress(port=0))
    session.close()
    return session.snapshot.build_game_log().state.digest()


@pytest.mark.parametrize(
    "lan_save_path", [entry for entry in SAVE_PATHS if "-lan" in entry.stem], ids=format_fixture_id
)
def test_old_lan_save_can_be_hosted(lan_save_path):
    assert (
        host_and_get_digest(lan_save_path) == unpack_content(lan_save_path.read_bytes())["digest"]
    )


@pytest.mark.parametrize("release_directory", RELEASE_DIRECTORIES, ids=format_fixture_id)
def test_old_settings_round_trip_without_loss(release_directory, data_directory):
    shutil.copytree(release_directory, data_directory, dirs_exist_ok=True)
    old_settings = json.loads(settings.get_settings_path().read_bytes())
    loaded_settings, error_message = settings.load_settings()
    assert (
        drop_added_fields(old_settings, json.loads(msgspec.json.encode(loaded_settings))),
        error_message,
    ) == (
        old_settings,
        None,
    )


@pytest.mark.parametrize(
    "path", sorted(FIXTURE_DIRECTORY.glob("*/records.json")), ids=format_fixture_id
)
def test_old_high_scores_round_trip_without_loss(path, data_directory):
    shutil.copy(path, data_directory)
    old_high_scores = json.loads(high_scores.get_high_scores_path().read_bytes())
    high_scores.record_result(
        msgspec.structs.replace(high_scores.load_results()[0], game_id="3" * 16, daily=None)
    )
    assert (
        drop_added_fields(
            old_high_scores, json.loads(high_scores.get_high_scores_path().read_bytes())[:-1]
        )
        == old_high_scores
    )


@pytest.mark.parametrize("path", SAVE_PATHS, ids=format_fixture_id)
def test_old_save_is_rewritten_as_format_2(path):
    saved = saves.load_save(path).saved_game
    assert msgpack.unpackb(saved.to_bytes())["format"] == 2
