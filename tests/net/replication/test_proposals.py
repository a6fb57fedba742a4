import pytest
from msgspec.structs import replace

from net.protocol import limits
from net.protocol.messages import (
    AppendEntries,
    ChatRequest,
    CloseReason,
    MoveEntry,
    Proposal,
    Rejection,
)
from tests.support.replication import are_peers_synchronized, get_log_entries, get_moves, play_moves


def test_host_replicates_each_move_immediately(network):
    ada, ben, cy = network.create_game(3)
    play_moves(network, ada, "step")
    assert get_moves(ben) == get_moves(cy) == ["step"]
    play_moves(network, ada, "step", "roll")
    assert len(get_moves(cy)) == 4
    assert are_peers_synchronized(ada, ben, cy)


def test_peers_stay_synchronized_after_undo_and_different_move(network):
    ada, ben, cy = network.create_game(3)
    play_moves(network, ada, "pass")
    for move_batch in (["step"], ["step"], [], [], ["pass"]):
        play_moves(network, ben, *move_batch)
    assert get_moves(cy) == ["pass", "pass"]
    assert are_peers_synchronized(ada, ben, cy)
    assert len({node.peer_state.log.game_log.state.digest() for node in (ada, ben, cy)}) == 1


def test_undo_is_rejected_after_draw_or_opponent_move(network):
    ada, ben = network.create_game(2)
    play_moves(network, ada, "step")
    play_moves(network, ben)
    play_moves(network, ada, "roll")
    play_moves(network, ada)
    play_moves(network, ben)
    assert len(get_moves(ada)) == 3
    assert [type(notification) for notification in ada.notifications + ben.notifications] == [
        Rejection
    ] * 3


@pytest.mark.parametrize("sender", [0, 1])
def test_duplicate_proposal_is_not_applied_again(network, sender):
    nodes = network.create_game(2)
    if sender:
        play_moves(network, nodes[0], "pass")
    node, initial_move_count = nodes[sender], len(get_moves(nodes[0]))
    log = node.peer_state.log
    proposal = Proposal(log.action_count, log.digest, ({"move": "step"},))
    for _ in range(2):
        network.run_on_peer(node, lambda peer: peer.submit_proposal(proposal))
        network.advance_time(0.1)
    assert get_moves(node)[initial_move_count:] == ["step"]
    play_moves(network, node)  # the digest matches again, so only the action count differs
    network.run_on_peer(node, lambda peer: peer.submit_proposal(proposal))
    network.advance_time(0.1)
    assert get_moves(node)[initial_move_count:] == []


def test_duplicate_entries_are_applied_once(network):
    ada, ben = network.create_game(2)
    network.duplicate_probability = 1
    play_moves(network, ada, "step")
    assert (get_moves(ben), ben.notifications) == (["step"], [])


@pytest.mark.parametrize(
    ("seat", "move_batch", "expected_reason"),
    [
        (2, ["step"], "not_yours"),
        (0, ["step"], "not_yours"),
        (1, ["fly"], "illegal"),
        (1, ["roll", "three"], "illegal"),
        (1, ["pass", "step"], "illegal"),
    ],
)
def test_host_rejects_out_of_turn_and_illegal_proposals(network, seat, move_batch, expected_reason):
    nodes = network.create_game(3)
    play_moves(network, nodes[0], "pass")
    play_moves(network, nodes[seat], *move_batch)
    assert nodes[seat].notifications == [Rejection(expected_reason)]
    assert get_moves(nodes[0]) == ["pass"]


def test_host_ignores_entries_from_guest(network):
    ada, ben = network.create_game(2)
    forged_message = AppendEntries(
        len(get_log_entries(ada)), (MoveEntry(0, ({"move": "pass"},), "(0, 0)100"),)
    )
    network.run_on_peer(ben, lambda peer: peer.role.send_to_host(forged_message))
    network.advance_time(0.1)
    assert get_moves(ada) == []


def test_diverged_peer_reports_mismatch_and_resynchronizes(network):
    ada, ben = network.create_game(2)
    ben.peer_state.log.game_log.state.points = (9, 9)
    play_moves(network, ada, "step")
    network.advance_time(1)
    assert ben.notifications == ada.notifications == [CloseReason("differs")]
    assert ben.peer_state.log.game_log.state == ada.peer_state.log.game_log.state


@pytest.mark.parametrize(
    "field_overrides", [{"digest": "x"}, {"seat": 1}, {"moves": ({"move": "three"},)}]
)
def test_guest_rejects_invalid_entry(network, field_overrides):
    ada, ben = network.create_game(2)

    def append_invalid_entry(peer):
        log = peer.peer_state.log
        log.entries[-1] = replace(log.append_moves(["step"], True), **field_overrides)

    network.run_on_peer(ada, append_invalid_entry)
    network.advance_time(2)
    assert (get_moves(ben), ben.peer_state.close_reason) == ([], "differs")


def test_undo_is_rejected_at_log_length_limit(network, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES_FOR_UNDO", 2)
    ada, _ben = network.create_game(2)
    play_moves(network, ada, "step")
    play_moves(network, ada)
    play_moves(network, ada, "pass")
    assert (ada.notifications, get_moves(ada)) == ([Rejection("too_long")], ["step", "pass"])


def test_elapsed_time_is_added_to_deciding_seat(network):
    ada, ben = network.create_game(2)
    network.advance_time(3)
    play_moves(network, ada, "pass")
    network.advance_time(1)
    play_moves(network, ben, "pass")
    assert ben.peer.create_snapshot().elapsed_ms == pytest.approx((3100, 1100), abs=20)


def create_game_with_spectator(network):
    ada, ben = network.create_game(2)
    spectator = network.add_node("Fan", player_count=0)
    network.join_table(spectator, ada)
    network.advance_time(0.2)
    return ada, ben, spectator


def test_move_is_sent_to_players_immediately_and_spectators_when_idle(network):
    ada, ben, spectator = create_game_with_spectator(network)
    network.propose_moves(ada, ["step"])
    pending_flags = [
        [bool(endpoint.pending_messages) for endpoint in node.endpoints.values()]
        for node in (ben, spectator)
    ]
    assert pending_flags == [[True], [False]]
    network.advance_time(limits.MAX_SPECTATOR_DELAY)
    assert are_peers_synchronized(ada, ben, spectator)


def test_spectator_delay_is_bounded_without_idle_period(network, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATOR_SEND_DELAY", 60)
    ada, ben, spectator = create_game_with_spectator(network)
    play_moves(network, ada, "step")
    network.advance_time(limits.MAX_SPECTATOR_DELAY + 0.1)
    assert are_peers_synchronized(ada, ben, spectator)


def test_leaving_host_flushes_moves_to_spectators(network):
    ada, _ben, spectator = create_game_with_spectator(network)
    network.propose_moves(ada, ["step"])
    network.run_on_peer(ada, lambda peer: peer.leave_table())
    network.advance_time(0.1)
    assert get_moves(spectator) == ["step"]


def test_chat_history_is_synchronized_without_duplicates(network):
    ada, ben, cy = network.create_game(3)
    lines = [f"line {index}" for index in range(limits.MAX_CHAT_HISTORY + 5)]
    for line in lines:
        if line == lines[-3]:
            network.kill_node(cy)
            network.start_node(cy)
        network.run_on_peer(
            ada,
            lambda peer, line=line: (
                peer.send_chat(ChatRequest(line)),
                peer.send_chat(ChatRequest(position=(1, 1))),
            ),
        )
        network.advance_time(0.1)
    network.kill_node(ada)
    network.advance_time(5)
    spectator = network.add_node("Fan", player_count=0)
    network.join_table(spectator, *network.list_hosts())
    network.advance_time(0.2)
    for node in (ben, cy, spectator):
        assert [
            chat_message.content.text for chat_message in node.peer_state.chat_history
        ] == lines[5:]
