"""Tests of resuming Power Grid saves from rules version 1 at a LAN table.

That version skipped Step 2's plant removal (ruling 7). Each fixture ends before, at, or one move
after the end of the building phase that differs.
"""

import shutil
from random import Random

import pytest

from nucleum_game.match import Match
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.storage import saves
from rules import powergrid
from tests.nucleum_game.storage.test_old_saves import FIXTURE_DIRECTORY
from tests.support.lan import ANY_PORT, play_first_legal_moves, wait_until
from tools.random_games import play_random_moves

DIRECTORY = FIXTURE_DIRECTORY / "skipped-step-two"
GAME_ID = "fedcba9876543210"
LAST_DIGEST = saves.format.read_save(DIRECTORY / "lan-after.nucleum").digest


@pytest.mark.parametrize("name", ["local-at", "local-after"])
def test_local_save_continues_from_its_snapshot_to_end(name):
    path = DIRECTORY / f"{name}.nucleum"
    content = saves.format.read_save(path)
    with Match.from_save(path) as match:
        (notice,) = match.drain_error_messages()
        saved = match.to_saved_game()
    assert "other rules" in notice
    assert (match.state.digest(), match.legacy_moves) == (content.digest, tuple(content.log))
    play_random_moves(saved, Random(1), 20_000)
    reloaded = saves.load_save(saves.write_named_save(saved, "Finished"))
    assert (reloaded.log_error, reloaded.saved_game.game_log.state.is_over) == (None, True)


def install_save(cluster, tmp_path, player, name):
    """Install the credential of `player`, and the fixture `name` as autosave; return its path."""
    cluster.select_peer(player)
    for source, target in (
        (f"{player}.ticket", f"lan/{GAME_ID}.ticket"),
        (f"{name}.nucleum", f"saves/auto/{GAME_ID}.nucleum"),
    ):
        (path := tmp_path / player / target).parent.mkdir(parents=True)
        shutil.copy(DIRECTORY / source, path)
    return path


def resume_table(cluster, tmp_path, host_save, guest_save):
    """Install the fixtures `host_save` and `guest_save`, resume the game at a LAN table, and return
    the host's and the guest's matches.
    """
    install_save(cluster, tmp_path, "Ben", guest_save)
    path = install_save(cluster, tmp_path, "Ada", host_save)
    host = cluster.register_resource(session_factory.host_saved_game(path, (), "Ada", "", ANY_PORT))
    guest = cluster.join_table(host, "Ben")
    session_factory.start_game(host)
    return cluster.create_match(host), cluster.create_match(guest)


@pytest.mark.parametrize(
    ("host_save", "guest_save"),
    [
        ("lan-after", "lan-after"),
        ("lan-after", "lan-at"),
        ("lan-after", "lan-before"),
        ("lan-at", "lan-after"),
        ("lan-before", "lan-after"),
    ],
)
def test_lan_game_resumes_from_highest_ranked_save(cluster, tmp_path, host_save, guest_save):
    ada, ben = resume_table(cluster, tmp_path, host_save, guest_save)
    assert (ada.state.digest(), ben.state.digest()) == (LAST_DIGEST, LAST_DIGEST)
    assert (ada.is_local_human(0), ben.is_local_human(1)) == (True, True)
    play_first_legal_moves([ada, ben], 4)


def test_replaced_snapshot_is_backed_up(cluster, tmp_path):
    play_first_legal_moves(resume_table(cluster, tmp_path, "lan-at", "lan-after"), 2)
    (named_save,) = tmp_path.glob("*/saves/*.nucleum")
    replaced_digest = saves.format.read_save(DIRECTORY / "lan-at.nucleum").digest
    assert saves.format.read_save(named_save).digest == replaced_digest


def test_cancelled_lobby_keeps_rank_of_its_save(cluster, tmp_path):
    install_save(cluster, tmp_path, "Ben", "lan-before")
    path = install_save(cluster, tmp_path, "Ada", "lan-after")
    cancelled_host = session_factory.host_saved_game(path, (), "Ada", "", ANY_PORT)
    cancelled_host.commands.set_ready_flag(True)
    wait_until(lambda: saves.format.read_save(path).rules_version == powergrid.RULES_VERSION)
    cancelled_host.close()
    host = cluster.register_resource(session_factory.host_saved_game(path, (), "Ada", "", ANY_PORT))
    guest = cluster.join_table(host, "Ben")
    session_factory.start_game(host)
    assert cluster.create_match(guest).state.digest() == LAST_DIGEST


def test_replaced_base_state_discards_its_legacy_moves(cluster, tmp_path):
    guest_path = install_save(cluster, tmp_path, "Ben", "lan-at")
    host_path = install_save(cluster, tmp_path, "Ada", "lan-after")
    host = cluster.register_resource(
        session_factory.host_saved_game(host_path, (), "Ada", "", ANY_PORT)
    )
    guest = cluster.join_table(host, "Ben")
    match = LanMatch(guest)
    assert match.legacy_moves == tuple(saves.format.read_save(guest_path).all_moves)
    session_factory.start_game(host)
    wait_until(lambda: guest.snapshot.is_live)
    match.update(bots_may_move=False)
    assert match.state.digest() == LAST_DIGEST
    assert match.legacy_moves == ()
    assert match.move_count == guest.saved_game.move_count
