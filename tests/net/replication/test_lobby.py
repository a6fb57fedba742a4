from dataclasses import replace
from types import SimpleNamespace

import pytest

from net.protocol import limits
from net.protocol.messages import ChatMessage, ChatRequest, PlayerRequest, SeatRequest
from tests.support.replication import (
    are_peers_synchronized,
    get_role,
    get_seat_assignments,
    run_host_action,
)
from tools.lan import toy_game
from tools.lan.simulated_network import JOIN_CODE, TOY_CONFIG


@pytest.fixture
def host(network):
    node = network.add_node("Ada")
    network.open_lobby(node, 3)
    return node


def add_guest(network, host, name, join_code=JOIN_CODE, **node_options):
    guest = network.add_node(name, **node_options)
    network.join_table(guest, host, join_code)
    network.advance_time(0.2)
    return guest


def get_seat_names(node):
    return [assignment.name for assignment in get_seat_assignments(node)]


@pytest.mark.parametrize(
    "join_code", [JOIN_CODE, JOIN_CODE.lower(), " Kr aft ", "KR-AFT", "ＫＲＡＦＴ"]
)
def test_join_code_is_normalized(network, host, join_code):
    assert get_seat_names(add_guest(network, host, "Ben", join_code)) == ["Ada", "Ben", ""]


def test_peer_can_own_several_seats_and_extra_guests_spectate(network, host):
    two_player_node = add_guest(network, host, "Ben", player_count=2)
    spectator = add_guest(network, host, "Cy")
    assert [assignment.owner for assignment in get_seat_assignments(spectator)] == [
        host.public_key,
        two_player_node.public_key,
        two_player_node.public_key,
    ]
    network.start_game(host)
    network.advance_time(0.1)
    assert are_peers_synchronized(host, two_player_node, spectator)
    assert host.peer_state.voters == (host.public_key, two_player_node.public_key)


def test_vacated_seat_is_assigned_to_waiting_guest(network, host):
    ben, _cy, di = (add_guest(network, host, name) for name in ("Ben", "Cy", "Di"))
    network.kill_node(ben)
    network.advance_time(0.2)
    assert get_seat_names(di) == ["Ada", "Di", "Cy"]


def test_game_does_not_start_with_open_seat(network, host):
    add_guest(network, host, "Ben")
    network.start_game(host)
    assert host.peer_state.log is None


def test_seat_request_sets_unique_name_free_colour_and_ready_flag(network, host):
    ben = add_guest(network, host, "Ben")
    network.run_on_peer(
        ben,
        lambda peer: peer.set_seat_request(
            SeatRequest("Ben", (PlayerRequest("ada", "blue"),), is_ready=True)
        ),
    )
    network.advance_time(0.1)
    assert (get_seat_assignments(host)[1].name, get_seat_assignments(host)[1].colour) == (
        "ada 2",
        "blue",
    )
    assert host.peer_state.lobby_state.get_member(ben.public_key).is_ready
    network.run_on_peer(
        ben, lambda peer: peer.set_seat_request(SeatRequest("Ben", (PlayerRequest("Ben", "red"),)))
    )
    network.advance_time(0.1)
    assert [assignment.colour for assignment in get_seat_assignments(host)] == [
        "red",
        "blue",
        "yellow",
    ]


def test_removed_guest_cannot_rejoin_with_old_join_code(network, host):
    ben, cy = add_guest(network, host, "Ben"), add_guest(network, host, "Cy")
    run_host_action(network, host, lambda hosted_game: hosted_game.kick_guest(ben.public_key))
    assert ben.peer_state.close_reason == "removed"
    assert get_seat_names(cy) == ["Ada", "", "Cy"]
    assert add_guest(network, host, "Ben").peer_state.close_reason == "code"
    network.reset_connection(*cy.endpoints.values())
    network.advance_time(3)
    assert get_role(cy) == "guest"


def test_lobby_reports_unreachable_guests(network, host):
    ben = add_guest(network, host, "Ben")
    reachable_address, ben.address = (
        ben.address,
        increment_port(ben.address),
    )  # as behind a firewall
    cy = add_guest(network, host, "Cy")
    network.advance_time(2)
    lobby_state = host.peer_state.lobby_state
    assert (
        lobby_state.get_member(cy.public_key).unreachable_keys,
        lobby_state.get_member(ben.public_key).unreachable_keys,
    ) == ((ben.public_key,), ())
    ben.address = reachable_address
    network.advance_time(limits.REACHABILITY_CHECK_INTERVAL + 1)
    assert host.peer_state.lobby_state.get_member(cy.public_key).unreachable_keys == ()


def increment_port(address):
    return type(address)(address.host, address.port + 1)


def test_host_components_are_replicated_to_guests(network):
    _host, guest = network.create_game(2, components={"goal": 3})
    assert guest.peer_state.log.game_log.state.goal == 3


def test_join_rejects_rules_version_mismatch(network, host):
    newer_rules = SimpleNamespace(**{**vars(toy_game), "RULES_VERSION": 2})
    guest = add_guest(network, host, "Ben", game_config=replace(TOY_CONFIG, game=newer_rules))
    assert (guest.peer_state.close_reason, guest.peer_state.incompatible_table.rules_version) == (
        "version",
        1,
    )
    assert get_seat_names(host) == ["Ada", "", ""]


def test_closed_lobby_notifies_guests_or_times_out(network, host):
    ben, cy = add_guest(network, host, "Ben"), add_guest(network, host, "Cy")
    cy.partition_id = 1
    network.run_on_peer(host, lambda peer: peer.leave_table())
    network.advance_time(limits.IDLE_TIMEOUT + limits.LOBBY_SEARCH_TIMEOUT + 1)
    assert (ben.peer_state.close_reason, cy.peer_state.close_reason) == ("closed", "unreachable")


def test_chat_and_pings_are_broadcast_with_sender_name(network):
    nodes = network.create_game(2)
    nodes.append(add_guest(network, nodes[0], "Eve", player_count=0))
    network.run_on_peer(nodes[1], lambda peer: peer.send_chat(ChatRequest("well\x1b[2J\nplayed")))
    network.advance_time(0.1)
    network.run_on_peer(nodes[2], lambda peer: peer.send_chat(ChatRequest(position=(1, 2))))
    network.advance_time(0.1)
    expected = [
        ChatMessage("Ben", "teal", ChatRequest("well[2J played")),
        ChatMessage("Eve", "", ChatRequest(position=(1, 2))),
    ]
    assert all(node.notifications == expected for node in nodes)
