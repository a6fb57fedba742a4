import random
from copy import replace

import pytest

from net.protocol.framing import decode_message, encode_frame
from net.protocol.messages import Proposal
from net.replication.peer import Peer
from net.replication.snapshot import PeerSnapshot
from nucleum_game.match import Match, MovesUndone
from nucleum_game.match.lan import credentials, session_factory
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SavedGame
from rules import GameLog, IllegalMove, UndoBlockReason, nucleum
from tests.support.games import save_match_as
from tests.support.lan import (
    ANY_PORT,
    CODE,
    are_peers_synchronized,
    play_first_legal_moves,
    wait_until,
)


def play_until_two_undo_points(matches):
    """Play until one peer has two move batches that it can undo, and return its match."""
    while True:
        play_first_legal_moves(matches, 1)
        for match in matches:
            if len(match._game_log.undo_points) >= 2 and not match.undo_block_reason:
                return match


def test_legal_moves_round_trip_through_wire_format():
    rng, move_types = random.Random(1), set()
    state = nucleum.new_game(players=4)
    while not state.is_over:
        legal_moves = state.legal_moves()
        proposal = Proposal(0, "", tuple(map(nucleum.encode_move, legal_moves[:20])))
        received = decode_message(encode_frame(proposal)[4:])
        decoded_moves = list(map(nucleum.decode_move, received.moves))
        assert repr(decoded_moves) == repr(list(legal_moves[:20]))
        move_types.update(map(type, decoded_moves))
        state.apply(rng.choice(legal_moves))
    assert len(move_types) > 12


def test_peer_controls_only_own_seats(cluster):
    matches = cluster.start_game("Błażej Żółć")
    assert [[peer_match.is_local_human(seat) for seat in (0, 1)] for peer_match in matches] == [
        [1, 0],
        [0, 1],
    ]
    assert [seat.name for seat in matches[0].seats] == ["Ada", "Błażej Żółć"]
    (waiting_match,) = [match for match in matches if not match.is_local_turn]
    with pytest.raises(IllegalMove):
        waiting_match.play_moves(waiting_match.state.legal_moves()[:1])


def test_undo_and_redo_replicate_to_all_peers(cluster):
    matches = cluster.start_game("Ben", "Cy")
    deciding_match = play_until_two_undo_points(matches)
    other_match = next(match for match in matches if match is not deciding_match)
    assert other_match.undo_block_reason is UndoBlockReason.OTHER_PLAYER
    move_count = len(deciding_match.history)
    other_match.drain_updates()
    for action in (
        deciding_match.undo_move_batch,
        deciding_match.undo_move_batch,
        deciding_match.redo_move_batch,
        deciding_match.undo_move_batch,
    ):
        action()
    assert len(deciding_match.history) == move_count - 2, "undo must apply before the host confirms"
    deciding_match.play_moves(deciding_match.state.legal_moves()[-1:])
    wait_until(lambda: are_peers_synchronized(*matches), *matches)
    assert any(isinstance(event, MovesUndone) for event in other_match.drain_updates())
    for match in matches:
        match.close()
    saved_games = [saves.load_save(match.autosave_path).saved_game for match in matches]
    assert (
        len(
            {
                (saved_game.game_log.state.digest(), repr(saved_game.lan_state.entries))
                for saved_game in saved_games
            }
        )
        == 1
    )


def test_rejected_batch_is_rolled_back(cluster, monkeypatch):
    matches = cluster.start_game("Ben")
    deciding_match = next(match for match in matches if match.is_local_turn)
    digest = deciding_match.state.digest()
    propose = Peer.submit_proposal
    monkeypatch.setattr(
        Peer, "submit_proposal", lambda peer, proposal: propose(peer, Proposal(10**6, ""))
    )
    deciding_match.play_moves(deciding_match.state.legal_moves()[:1])
    assert deciding_match.state.digest() != digest
    wait_until(lambda: deciding_match.state.digest() == digest, *matches)
    assert deciding_match.is_local_turn


def test_pending_batch_yields_to_conflicting_entry(cluster, monkeypatch):
    matches = cluster.start_game("Ben")
    match = next(match for match in matches if match.is_local_turn)
    local_move, confirmed_move = match.state.legal_moves()[:2]
    encoded_moves = (match.game.encode_move(confirmed_move),)
    propose = Peer.submit_proposal
    monkeypatch.setattr(
        Peer,
        "submit_proposal",
        lambda peer, proposal: propose(peer, replace(proposal, moves=encoded_moves)),
    )
    match.play_moves([local_move])
    (applied_move,) = match.drain_updates()
    wait_until(lambda: are_peers_synchronized(*matches), *matches)
    undone, confirmed = match.drain_updates()[:2]
    assert (undone, confirmed.move) == (MovesUndone((applied_move,)), confirmed_move)


def test_confirmed_moves_are_applied_without_rebuilding_game(cluster, monkeypatch):
    matches = cluster.start_game("Ben")
    monkeypatch.delattr(PeerSnapshot, "build_game_log")
    move_count = len(matches[0].history)
    play_first_legal_moves(matches, 4)
    assert [match.drain_updates() for match in matches] == [
        match.history[move_count:] for match in matches
    ]


def test_restarted_guest_regains_seat_from_autosave(cluster):
    ada, ben = cluster.start_game("Ben")
    play_first_legal_moves([ada, ben], 3)
    ben.close()
    cluster.select_peer("Ben")
    ben = cluster.create_match(
        cluster.register_resource(
            session_factory.rejoin_table(saves.find_latest_unfinished_save().path, ListenAddress())
        )
    )
    assert ben.is_local_human(1)
    play_first_legal_moves([ada, ben], 3)


def test_second_window_replaces_unresponsive_session(cluster):
    ada, unresponsive = cluster.start_game("Ben")
    replacement = cluster.create_match(cluster.join_table(ada.session, "Ben"))
    wait_until(lambda: unresponsive.session.snapshot.close_reason == "replaced")
    assert replacement.is_local_human(1)


def test_same_name_on_other_peer_joins_as_spectator(cluster):
    ada, ben = cluster.start_game("Ben")
    ben.close()
    spectator = cluster.create_match(cluster.join_table(ada.session, "Ben", peer_name="elsewhere"))
    assert not spectator.is_local_human(1)


def test_windows_sharing_data_directory_have_distinct_identities(cluster):
    host = cluster.host_table(["human", "remote", "remote"])
    for _ in range(2):
        cluster.join_table(host, "Ada")
    assert (
        len({assignment.owner for assignment in host.snapshot.lobby_state.seating.assignments}) == 3
    )


def test_new_host_runs_bots_after_failover(cluster):
    ada, *others = cluster.start_game("Ben", "Cy", bots=["random"])
    ada.close()
    wait_until(
        lambda: (
            any(peer_match.snapshot.role == "host" for peer_match in others)
            and are_peers_synchronized(*others)
        ),
        *others,
    )
    host = next(match for match in others if match.snapshot.role == "host")
    host.session.commands.set_substitute_bot(0, "random")
    while {step.seat for step in host.history} != {-1, 0, 1, 2, 3}:
        play_first_legal_moves(others, 1)


def test_hosting_old_save_resumes_from_longest_log(cluster):
    ada, ben = cluster.start_game("Ben")
    play_first_legal_moves([ada, ben], 2)
    cluster.select_peer("Ben")
    early_path = save_match_as(ben, "early")
    play_first_legal_moves([ada, ben], 3)
    digest = ada.state.digest()
    for match in (ben, ada):
        match.close()
    for path in ben.autosave_path.parent.rglob("*.nucleum"):
        path.unlink()
    host = cluster.register_resource(
        session_factory.host_saved_game(early_path, (), "", "new", ANY_PORT)
    )
    guest = cluster.join_table(host, "Ada", code="NEW")
    session_factory.start_game(host)
    ada, ben = cluster.create_match(guest), cluster.create_match(host)
    assert (ada.is_local_human(0), ben.is_local_human(1), ben.state.digest()) == (
        True,
        True,
        digest,
    )
    play_first_legal_moves([ada, ben], 2)


def test_diverged_moves_are_stored_in_separate_save(cluster):
    ada, ben = cluster.start_game("Ben")
    while not ada.is_local_turn:
        play_first_legal_moves([ada, ben], 1)
    ben.close()
    ada.play_moves(ada.state.legal_moves()[:1])
    wait_until(lambda: are_peers_synchronized(ada), ada)
    diverged_digest = ada.state.digest()
    ada.close()
    cluster.select_peer("Ben")
    new_host = cluster.register_resource(
        session_factory.rejoin_table(ben.autosave_path, ListenAddress())
    )
    new_host.commands.force_takeover()
    ben = cluster.create_match(new_host)
    ada = cluster.create_match(cluster.join_table(new_host, "Ada"))
    wait_until(lambda: are_peers_synchronized(ada, ben), ada, ben)
    (diverged_save,) = [save for save in saves.list_saves() if save.name]
    assert saves.load_save(diverged_save.path).saved_game.game_log.state.digest() == diverged_digest
    assert diverged_save.name in " ".join(ada.drain_error_messages())


def test_local_game_with_custom_components_can_be_hosted(cluster, tmp_path):
    components = create_components_with_extra_thaler()
    game_log = GameLog(nucleum, {"players": 2}, components)
    saved_game = SavedGame("1" * 16, parse_seats("human,human"), 1, game_log)
    saved_game.apply_pending_draws()
    (tmp_path / "local.nucleum").write_bytes(saved_game.to_bytes())
    cluster.select_peer("Ada")
    host = session_factory.host_saved_game(
        tmp_path / "local.nucleum", ["human", "remote"], "", CODE, ANY_PORT
    )
    guest = cluster.join_table(cluster.register_resource(host), "Ben")
    session_factory.start_game(host)
    ben = cluster.create_match(guest)
    assert ben.is_local_human(1)
    assert ben.snapshot.setup.components == components
    assert ben.state.digest() == game_log.state.digest()


def create_components_with_extra_thaler():
    standard = nucleum.standard_components()
    boards = standard["boards"]
    return {**standard, "boards": {**boards, "start": {**boards["start"], "thaler": 9}}}


def test_opening_lan_save_locally_leaves_it_unmodified(cluster):
    ada, ben = cluster.start_game("Ben")
    ben.close()
    before = ben.autosave_path.read_bytes()
    with Match.from_save(ben.autosave_path) as local_match:
        local_match.play_moves(local_match.state.legal_moves()[:1])
    assert not isinstance(local_match, LanMatch)
    assert ben.autosave_path.read_bytes() == before
    assert saves.load_save(local_match.autosave_path).saved_game.id != ada.session.table_id


def test_save_excludes_private_key(cluster):
    _ada, ben = cluster.start_game("Ben")
    ben.close()
    credential = credentials.acquire_credential(ben.session.table_id, "Ben")
    credential.release()
    assert credential.identity.public_key == ben.snapshot.public_key
    assert credential.stored.private_key not in ben.autosave_path.read_bytes()


def test_corrupt_credential_is_preserved_and_new_one_created(data_directory):
    first = credentials.acquire_credential("0" * 16, "Ada")
    first.release()
    first.path.write_bytes(b"{")
    second = credentials.acquire_credential("0" * 16, "Ada")
    second.release()
    assert (first.path.read_bytes(), second.is_new) == (b"{", True)
