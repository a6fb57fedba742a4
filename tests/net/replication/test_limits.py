from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.protocol import framing, limits
from net.protocol.messages import (
    ChatRequest,
    CloseReason,
    Heartbeat,
    LobbyState,
    PeerStatus,
    Probe,
    Rejection,
)
from tests.support.message_strategies import messages
from tests.support.replication import (
    RawClient,
    are_peers_synchronized,
    get_log_entries,
    get_moves,
    get_seat_assignments,
    play_moves,
)
from tools.lan import toy_game
from tools.lan.simulated_network import JOIN_CODE, TOY_CONFIG, SimulatedNetwork


@pytest.mark.parametrize("join_code", ["", "KRAF", "KRAFTS", "WRONG"])
def test_host_rejects_wrong_join_code(network, join_code):
    ada, _ben = network.create_game(2)
    client = RawClient(network, ada)
    client.perform_handshake(network.add_node("Eve"), join_code)
    assert (client.received_messages, client.is_open) == ([CloseReason("code")], False)


def test_probe_response_omits_join_code(network):
    ada, _ben = network.create_game(2)
    response = RawClient(network, ada).send_message(Probe(b""))
    assert (response.table_info.host, response.table_info.state) == ("Ada", "playing")
    assert JOIN_CODE.encode() not in framing.encode_frame(response)


def test_wrong_join_code_delays_next_attempt_even_if_correct(network):
    ada, ben = network.create_game(2)
    eve = network.add_node("Eve")
    RawClient(network, ada).perform_handshake(eve, "WRONG")
    second_client = RawClient(network, ada)
    assert second_client.perform_handshake(eve, JOIN_CODE) is None
    owner_client = RawClient(network, ada)
    owner_client.perform_handshake(ben, "")
    assert isinstance(owner_client.received_messages[0], LobbyState), (
        "a seat's owner is not rate-limited"
    )
    second_client.advance_time(limits.CODE_COOLDOWN_PER_ADDRESS - 0.2)
    assert second_client.received_messages == []
    second_client.advance_time(0.4)
    assert isinstance(second_client.received_messages[0], LobbyState)


def test_join_code_rate_limit_applies_across_addresses(network):
    ada, _ben = network.create_game(2)
    eve = network.add_node("Eve")
    responses = [
        RawClient(network, ada, f"10.1.1.{n}").perform_handshake(eve, f"GUESS{n}")
        for n in range(20)
    ]
    assert responses == [CloseReason("code")] + [None] * 19


def test_matching_name_does_not_grant_seat(network):
    ada, ben = network.create_game(2)
    play_moves(network, ada, "pass")
    network.kill_node(ben)
    same_name_node = network.add_node("Ben")
    network.join_table(same_name_node, ada)
    network.advance_time(0.2)
    play_moves(network, same_name_node, "step")
    assert (get_seat_assignments(ada)[1].owner, same_name_node.notifications) == (
        ben.public_key,
        [Rejection("not_yours")],
    )


def test_host_rejects_invalid_signature(network):
    ada, ben = network.create_game(2)
    client = RawClient(network, ada)
    assert client.perform_handshake(ben, signer=network.add_node("Eve")) is None
    network.advance_time(0.2)
    assert not client.is_open
    assert are_peers_synchronized(ada, ben)


def test_guest_rejects_unknown_key_at_host_address(network):
    ada, ben = network.create_game(2)
    network.kill_node(ada)
    other_host = network.add_node("Ada")
    other_host.address = ada.address
    network.open_lobby(other_host, 2)
    network.advance_time(5)
    assert (ben.peer.create_snapshot().role, get_seat_assignments(other_host)[1].owner) == (
        "searching",
        "",
    )


@pytest.mark.parametrize(
    "overrides",
    [
        {"protocol_version": limits.PROTOCOL_VERSION - 1},
        {"protocol_version": limits.PROTOCOL_VERSION + 1},
        {"rules_versions": ()},
        {"rules_versions": ((toy_game.NAME, toy_game.RULES_VERSION + 1),)},
        {"rules_versions": (TOY_CONFIG.rules_version, ("other", 1))},
    ],
)
def test_host_rejects_version_mismatch(network, overrides):
    ada, _ben = network.create_game(2)
    response = RawClient(network, ada).perform_handshake(network.add_node("Eve"), **overrides)
    assert response == CloseReason("version")


@pytest.mark.parametrize(("log_epoch", "is_admitted"), [(2**30, True), (2**50, False)])
def test_host_survives_log_epoch_above_promised_epoch(network, log_epoch, is_admitted):
    ada, ben = network.create_game(2)
    play_moves(network, ada, "step")
    network.kill_node(ben)
    client = RawClient(network, ada)
    client.perform_handshake(ben, "", PeerStatus((log_epoch, 1, 1), 0, "searching", action_count=0))
    assert (network.list_hosts(), client.is_open) == ([ada], is_admitted)


def test_idle_connection_closes_after_handshake_timeout(network):
    ada, _ben = network.create_game(2)
    client = RawClient(network, ada)
    client.advance_time(limits.HANDSHAKE_TIMEOUT - 0.2)
    assert client.is_open
    client.advance_time(0.4)
    assert not client.is_open


@pytest.mark.parametrize("address_count", [1, 500])
def test_pending_handshakes_are_limited_without_blocking_joins(network, address_count):
    ada, _ben = network.create_game(2)
    for index in range(500):
        RawClient(
            network, ada, f"10.1.{index % address_count // 250}.{index % address_count % 250}"
        )
    max_handshakes = (
        limits.MAX_HANDSHAKES if address_count > 1 else limits.MAX_HANDSHAKES_PER_ADDRESS
    )
    assert len(ada.peer_state.connections.by_id) == max_handshakes + 1
    new_guest = network.add_node("Cy")
    network.join_table(new_guest, ada)
    network.advance_time(0.2)
    assert are_peers_synchronized(ada, new_guest)


def test_spectator_limit_does_not_apply_to_players(network, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SPECTATORS", 2)
    ada, ben = network.create_game(2)
    network.kill_node(ben)
    spectators = [network.add_node(f"Fan {index}", player_count=0) for index in range(3)]
    for spectator in spectators:
        network.join_table(spectator, ada)
        network.advance_time(0.1)
    network.start_node(ben)
    network.advance_time(0.2)
    assert [spectator.peer_state.close_reason for spectator in spectators] == [None, None, "full"]
    assert are_peers_synchronized(ada, ben)


def test_rate_limits_throttle_chat_and_close_flooding_connection(network):
    ada, ben = network.create_game(2)
    client = RawClient(network, ada)
    client.perform_handshake(network.add_node("Eve"))
    for _ in range(20):
        client.send_message(ChatRequest("spam"))
    assert len(ada.notifications) == limits.CHAT_RATE_LIMIT[1]
    assert client.is_open
    for _ in range(limits.MESSAGE_RATE_LIMIT[1]):
        client.send_message(Heartbeat())
    assert not client.is_open
    play_moves(network, ada, "step")
    assert are_peers_synchronized(ada, ben)


def test_large_frame_limit_applies_only_to_authenticated_host(network):
    ada, ben = network.create_game(2)
    client = RawClient(network, ada)
    client.perform_handshake(network.add_node("Eve"))
    assert ada.peer.get_max_frame_size(client.connection_id) == limits.MAX_SMALL_FRAME_SIZE
    assert ben.peer.get_max_frame_size(*ben.endpoints) == limits.MAX_LARGE_FRAME_SIZE


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(messages, max_size=5), st.sampled_from(["stranger", "spectator", "player"]))
def test_arbitrary_client_messages_do_not_affect_game(sent_messages, client_role):
    network = SimulatedNetwork(Random(1))
    ada, ben, cy = network.create_game(3)
    play_moves(network, ada, "step")
    network.kill_node(cy)
    for target in (ada, ben):
        for message in sent_messages:
            client = RawClient(network, target)
            if client_role != "stranger":
                client.perform_handshake(cy if client_role == "player" else network.add_node("Eve"))
            client.send_message(message)
    play_moves(network, ada, "pass")
    assert (network.list_hosts(), get_moves(ben)) == ([ada], ["step", "pass"])
    assert are_peers_synchronized(ada, ben)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(messages, max_size=5))
def test_arbitrary_host_messages_keep_guest_log_valid(sent_messages):
    network = SimulatedNetwork(Random(1))
    ada, ben = network.create_game(2)
    play_moves(network, ada, "step")
    for message in sent_messages:
        network.run_on_peer(
            ada, lambda peer, message=message: peer.hosted_game._broadcast_message(message)
        )
        network.advance_time(0.6)
    network.start_node(ben)  # replays the stored log
    assert get_moves(ben) == ["step"]
    assert get_log_entries(ben)[:2] == get_log_entries(ada)[:2]
