import pytest

from net.protocol import limits
from net.protocol.messages import Address, PeerStatus, Proposal, Rejection
from net.replication.peer import Peer
from net.replication.peer_state import DivergedLog
from tests.support.replication import (
    RawClient,
    are_peers_synchronized,
    get_log_entries,
    get_moves,
    get_role,
    get_seat_assignments,
    play_moves,
    run_host_action,
)
from tools.lan.simulated_network import Node
from tools.lan.simulation import run_schedules


def list_diverged_moves(node):
    game_logs = [
        notification.game_log
        for notification in node.notifications
        if isinstance(notification, DivergedLog)
    ]
    return [[step.move for step in game_log.steps] for game_log in game_logs]


def host_saved_game(net, node, join_code="NEW"):
    seating = node.peer_state.log.seating
    net.run_on_peer(node, lambda peer: peer.host_table(join_code, seating, {}))


def test_fault_simulation_passes_and_covers_fault_kinds():
    counts = run_schedules(range(250))
    kinds = ("disconnects", "delays", "partitions", "restarts", "host crashes", "changes of host")
    assert all(counts[kind] > 50 for kind in kinds)


def test_disconnected_guest_is_marked_absent_and_resynchronizes(network):
    ada, ben, cy = network.create_game(3)
    ben.partition_id = 1
    play_moves(network, ada, "pass")
    network.advance_time(limits.IDLE_TIMEOUT + 1)
    assert not cy.peer_state.lobby_state.is_connected(ben.public_key)
    ben.partition_id = 0
    network.advance_time(2)
    assert cy.peer_state.lobby_state.is_connected(ben.public_key)
    assert are_peers_synchronized(ada, ben, cy)


def test_new_connection_replaces_stale_connection_with_same_key(network):
    ada, stale_node = network.create_game(2)
    stale_node.is_suspended = True
    play_moves(network, ada, "pass")
    new_node = Node(Address("10.0.0.77", 1000), stale_node.peer_state)
    network.nodes.append(new_node)
    network.start_node(new_node)
    network.advance_time(0.2)
    assert are_peers_synchronized(ada, new_node)
    stale_node.is_suspended = False
    log = ada.peer_state.log
    stale_proposal = Proposal(log.action_count, log.digest, ({"move": "step"},))
    network.run_on_peer(stale_node, lambda peer: peer.submit_proposal(stale_proposal))
    network.advance_time(2)
    assert (get_moves(ada), stale_node.peer_state.close_reason) == (["pass"], "replaced")
    play_moves(network, new_node, "pass")
    assert get_moves(ada) == ["pass", "pass"]


@pytest.mark.parametrize(("silently", "seconds"), [(False, 4), (True, 11)])
@pytest.mark.parametrize("player_count", [3, 4])
def test_majority_elects_new_host_and_old_host_rejoins_as_guest(
    network, player_count, silently, seconds
):
    ada, *guests = network.create_game(player_count)
    play_moves(network, ada, "pass")
    network.kill_node(ada, silently)
    network.advance_time(seconds)
    assert network.list_hosts() == guests[:1]
    play_moves(network, guests[0], "step")
    network.start_node(ada)
    host_saved_game(network, ada)
    network.advance_time(2)
    assert (get_role(ada), get_moves(ada)) == ("guest", ["pass", "step"])
    assert are_peers_synchronized(ada, *guests)


def test_election_selects_peer_with_longest_log(network):
    ada, ben, cy = network.create_game(3)
    ben.partition_id = 1
    play_moves(network, ada, "step")
    network.kill_node(ben)
    network.kill_node(ada)
    ben.partition_id = 0
    network.start_node(ben)
    network.advance_time(5)
    assert (network.list_hosts(), get_moves(ben)) == ([cy], ["step"])


@pytest.mark.parametrize("player_count", [2, 3, 4])
def test_partitioned_guest_does_not_replace_host(network, player_count):
    ada, ben, *other_guests = network.create_game(player_count)
    initial_entries = list(get_log_entries(ada))
    for seconds in (3, 7, 60):
        ben.partition_id = 1
        network.advance_time(seconds)
        assert network.list_hosts() == [ada]
        ben.partition_id = 0
        network.advance_time(3)
    assert get_log_entries(ada) == initial_entries
    assert are_peers_synchronized(ada, ben, *other_guests)


def test_manual_takeover_without_majority_uses_longest_log(network):
    ada, ben, cy, di = network.create_game(4)
    network.kill_node(ben)
    play_moves(network, ada, "pass")
    network.kill_node(ada)
    network.kill_node(di)
    network.start_node(ben)
    network.advance_time(30)
    assert network.list_hosts() == []
    network.run_on_peer(ben, Peer.force_takeover)
    network.advance_time(3)
    assert (network.list_hosts(), get_moves(ben)) == ([ben], ["pass"])
    assert are_peers_synchronized(ben, cy)


def test_minority_host_steps_down_and_backs_up_diverged_log(network):
    ada, ben, cy = network.create_game(3)
    play_moves(network, ada, "pass")
    ben.partition_id = 1
    network.advance_time(7)
    network.run_on_peer(ben, Peer.force_takeover)
    network.advance_time(2)
    play_moves(network, ben, "step")
    ben.partition_id = 0
    network.advance_time(4)
    assert (network.list_hosts(), get_moves(ben), list_diverged_moves(ben)) == (
        [ada],
        ["pass"],
        [["pass", "step"]],
    )
    assert are_peers_synchronized(ada, ben, cy)


def create_split_brain(net, player_count):
    """Partition a game evenly and force a second host. Return all nodes and both hosts.

    The original host is to move.
    """
    nodes = net.create_game(player_count)
    host_partition, rival_partition = nodes[: player_count // 2], nodes[player_count // 2 :]
    for node in rival_partition:
        node.partition_id = 1
    net.advance_time(7)
    net.run_on_peer(rival_partition[0], Peer.force_takeover)
    net.advance_time(3)
    assert net.list_hosts() == [host_partition[0], rival_partition[0]]
    return nodes, host_partition[0], rival_partition[0]


def heal_partition(net, nodes):
    for node in nodes:
        node.partition_id = 0
    net.advance_time(6)
    assert are_peers_synchronized(*nodes)


@pytest.mark.parametrize("player_count", [2, 4])
@pytest.mark.parametrize("move_count", [0, 1, 2])
@pytest.mark.parametrize("restarts", [False, True])
def test_even_split_keeps_original_host_unless_its_log_is_shorter(
    network, player_count, move_count, restarts
):
    nodes, ada, rival_host = create_split_brain(network, player_count)
    for _ in range(move_count):
        play_moves(network, ada, "step")
    if restarts:
        network.kill_node(rival_host)
        network.start_node(rival_host)
    heal_partition(network, nodes)
    assert (network.list_hosts(), get_moves(rival_host), list_diverged_moves(ada)) == (
        [ada],
        ["step"] * move_count,
        [],
    )


@pytest.mark.parametrize("player_count", [2, 4])
@pytest.mark.parametrize(("host_move_count", "rival_move_count"), [(2, 1), (1, 2), (0, 1)])
def test_even_split_resolves_to_longer_log(
    network, player_count, host_move_count, rival_move_count
):
    nodes, ada, rival_host = create_split_brain(network, player_count)
    run_host_action(
        network, rival_host, lambda hosted_game: hosted_game.set_substitute_bot(0, "bot")
    )
    for node, moves in (
        (ada, ["step", "pass"][-host_move_count:][:host_move_count]),
        (rival_host, ["step"] * rival_move_count),
    ):
        for move in moves:
            play_moves(network, node, move)
    winner = ada if host_move_count > rival_move_count else rival_host
    expected_moves = get_moves(winner)
    heal_partition(network, nodes)
    assert (network.list_hosts(), get_moves(ada), len(expected_moves)) == (
        [winner],
        expected_moves,
        max(host_move_count, rival_move_count),
    )


def test_partitioned_host_backs_up_unreplicated_moves(network):
    ada, ben, cy = network.create_game(3)
    ada.partition_id = 1
    network.advance_time(7)
    play_moves(network, ada, "step")
    network.advance_time(5)
    ada.partition_id = 0
    network.advance_time(4)
    assert (get_role(ada), get_moves(ada), list_diverged_moves(ada)) == ("guest", [], [["step"]])
    assert are_peers_synchronized(ada, ben, cy)


@pytest.mark.parametrize("claimed_role", ["searching", "host"])
@pytest.mark.parametrize("epoch", [2**30, 2**62])
def test_host_with_majority_ignores_inflated_peer_status(network, claimed_role, epoch):
    ada, ben, cy = network.create_game(3)
    play_moves(network, ada, "step")
    network.kill_node(cy)
    RawClient(network, ada).perform_handshake(
        cy, "", PeerStatus((epoch, 99, 99), epoch, claimed_role, True)
    )
    network.advance_time(8)
    assert (network.list_hosts(), get_moves(ada)) == ([ada], ["step"])
    assert are_peers_synchronized(ada, ben)


def test_resumed_game_uses_longest_log_and_restores_seats(network):
    ada, ben, cy = nodes = network.create_game(3)
    network.kill_node(cy)
    play_moves(network, ada, "pass")
    for node in (ada, ben):
        network.kill_node(node)
    for index, node in enumerate(nodes):
        node.address = Address(f"10.9.9.{index + 1}", 2000)
        network.start_node(node)
    host_saved_game(network, cy)
    for guest in (ben, ada):
        network.join_table(guest, cy, "new")
        network.advance_time(0.2)
    network.run_on_peer(cy, Peer.resume_game)
    network.advance_time(0.2)
    assert [assignment.owner for assignment in get_seat_assignments(cy)] == [
        node.public_key for node in nodes
    ]
    play_moves(network, ben, "step")
    assert get_moves(cy) == ["pass", "step"]
    assert are_peers_synchronized(*nodes)


def test_substitute_bot_plays_only_while_owner_is_disconnected(network):
    ada, ben = network.create_game(2)
    play_moves(network, ada, "pass")
    run_host_action(network, ada, lambda hosted_game: hosted_game.set_substitute_bot(1, "bot"))
    assert not get_seat_assignments(ada)[1].substitute_bot, "the seat's owner is connected"
    network.kill_node(ben)
    network.advance_time(0.2)
    run_host_action(network, ada, lambda hosted_game: hosted_game.set_substitute_bot(1, "bot"))
    play_moves(network, ada, "step")
    network.start_node(ben)
    network.advance_time(0.2)
    play_moves(network, ada, "step")
    play_moves(network, ben, "pass")
    assert (get_moves(ben), ada.notifications) == (
        ["pass", "step", "pass"],
        [Rejection("not_yours")],
    )


def test_disconnected_seat_can_be_reassigned_and_restored(network):
    ada, ben, cy = network.create_game(3)
    play_moves(network, ada, "pass")
    eve = network.add_node("Eve")
    network.join_table(eve, ada)
    network.kill_node(ben)
    network.advance_time(0.2)
    run_host_action(network, ada, lambda hosted_game: hosted_game.reassign_seat(1, eve.public_key))
    assert set(cy.peer_state.voters) == {ada.public_key, cy.public_key, eve.public_key}
    play_moves(network, eve, "step")
    network.start_node(ben)
    network.advance_time(0.2)
    play_moves(network, ben, "step")
    assert (get_seat_assignments(ben)[1].name, ben.notifications) == (
        "Eve",
        [Rejection("not_yours")],
    )
    run_host_action(network, ada, lambda hosted_game: hosted_game.reassign_seat(1, ben.public_key))
    play_moves(network, ben, "pass")
    network.advance_time(limits.MAX_SPECTATOR_DELAY)
    assert (get_seat_assignments(eve)[1].name, get_moves(eve)) == ("Ben", ["pass", "step", "pass"])


def test_guest_that_missed_game_start_counts_towards_majority(network):
    ada, ben, cy = (network.add_node(name) for name in ("Ada", "Ben", "Cy"))
    network.open_lobby(ada, 3)
    for guest in (ben, cy):
        network.join_table(guest, ada)
    network.advance_time(0.5)
    cy.partition_id = 1
    network.start_game(ada)
    network.advance_time(0.1)
    network.reset_connection(*cy.endpoints.values())
    network.kill_node(ada)
    cy.partition_id = 0
    network.advance_time(5)
    assert are_peers_synchronized(ben, cy)


def test_guest_connects_to_all_host_addresses_concurrently(network):
    ada, ben, other_host = (
        network.add_node("Ada"),
        network.add_node("Ben"),
        network.add_node("Someone else"),
    )
    network.open_lobby(ada, 2)
    network.open_lobby(other_host, 2)
    addresses = [Address("10.8.0.1", 1000), other_host.address, ada.address]
    network.run_on_peer(ben, lambda peer: peer.join_table(ada.public_key, addresses, "kraft"))
    network.advance_time(0.1)
    assert (get_seat_assignments(ada)[1].name, get_seat_assignments(other_host)[1].name) == (
        "Ben",
        "",
    )


def test_host_with_stale_save_cannot_reject_new_seat_owner(network):
    ada, ben, cy = network.create_game(3)
    eve = network.add_node("Eve")
    network.join_table(eve, ada)
    for node in (ben, cy):
        network.kill_node(node)
    network.advance_time(0.2)
    run_host_action(network, ada, lambda hosted_game: hosted_game.reassign_seat(1, eve.public_key))
    ada.partition_id = 1
    network.start_node(cy)
    host_saved_game(network, cy)
    network.advance_time(10)
    ada.partition_id = 0
    network.advance_time(8)
    assert are_peers_synchronized(ada, cy, eve)


def test_spectator_follows_new_host_and_cannot_become_host(network):
    ada, ben, cy = network.create_game(3)
    spectator = network.add_node("Fan", player_count=0)
    network.join_table(spectator, ada)
    network.advance_time(0.2)
    network.kill_node(ada)
    network.advance_time(0.2)
    network.run_on_peer(spectator, Peer.force_takeover)
    network.advance_time(5)
    assert network.list_hosts() == [ben]
    assert are_peers_synchronized(ben, cy, spectator)


def test_guest_with_lost_vote_does_not_adopt_unelected_log(network):
    ada, ben, cy = network.create_game(3)
    for node in (ada, cy):
        network.kill_node(node)
    network.start_node(ada)
    host_saved_game(network, ada)
    network.advance_time(1)
    ben.partition_id = 1
    network.run_on_peer(ada, Peer.resume_game)
    network.advance_time(limits.ELECTION_TIMEOUT + 0.2)
    play_moves(network, ada, "step")
    epoch_zero_flags = []
    network.on_node_changed = lambda node: epoch_zero_flags.append(ben.peer_state.log.epoch == 0)
    ben.partition_id = 0
    network.advance_time(2)
    assert not any(epoch_zero_flags)
    assert (get_moves(ben), are_peers_synchronized(ada, ben)) == (["step"], True)
