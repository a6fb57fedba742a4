"""Fixtures and helpers for tests on the simulated network."""

from copy import replace
from random import Random

import pytest

from net.protocol import limits
from net.protocol.identity import build_handshake_payload
from net.protocol.messages import JoinRequest, PeerStatus, Probe
from net.replication.connections import Disconnect, Send
from tools.lan.simulated_network import JOIN_CODE, TABLE_ID, SimulatedNetwork


@pytest.fixture
def network():
    return SimulatedNetwork(Random(1))


def get_log_entries(node):
    return node.peer_state.log.entries


def get_moves(node):
    return [step.move for step in node.peer_state.log.game_log.steps]


def get_role(node):
    return node.peer.create_snapshot().role


def get_seat_assignments(node):
    return node.peer_state.lobby_state.seating.assignments


def are_peers_synchronized(*nodes):
    return all(
        node.peer.is_live and get_log_entries(node) == get_log_entries(nodes[0]) for node in nodes
    )


def play_moves(network, node, *moves):
    network.propose_moves(node, moves)
    network.advance_time(0.1)


def run_host_action(network, host, action):
    network.run_on_peer(host, lambda peer: action(peer.hosted_game))
    network.advance_time(0.1)


class RawClient:
    """A client that sends arbitrary messages to one simulated node, as a faulty peer might."""

    def __init__(self, network, node, host="10.0.0.99"):
        self.network, self.node = network, node
        node.peer.set_time(network.now)
        self.connection_id = node.peer.on_connection_accepted(host)
        self.received_messages = []
        self.is_open = self.connection_id is not None

    def send_message(self, message):
        def deliver_message(peer):
            peer.on_message_received(self.connection_id, message)
            self._collect_output(peer)

        self.network.run_on_peer(self.node, deliver_message)
        return self.received_messages[-1] if self.received_messages else None

    def advance_time(self, seconds):
        for _ in range(round(seconds * 10)):
            self.network.now += 0.1
            self.network.run_on_peer(
                self.node, lambda peer: (peer.run_timers(), self._collect_output(peer))
            )

    def _collect_output(self, peer):
        commands = peer.drain_commands()
        self.received_messages += [
            command.message
            for command in commands
            if isinstance(command, Send) and command.connection_id == self.connection_id
        ]
        self.is_open &= Disconnect(self.connection_id) not in commands
        peer.peer_state.connections.pending_commands += commands

    def perform_handshake(
        self, node, join_code=JOIN_CODE, peer_status=None, signer=None, **overrides
    ):
        """Send a probe and a join request with the key of `node`, and return the last response."""
        nonce = self.send_message(Probe(b"n")).nonce
        payload = build_handshake_payload("join_request", TABLE_ID, self.node.public_key, nonce)
        signature = (signer or node).peer_state.identity.sign_payload(payload)
        peer_status = peer_status or PeerStatus((0, 0, 0), 0, "searching")
        self.received_messages.clear()
        join_request = JoinRequest(
            node.public_key,
            signature,
            limits.PROTOCOL_VERSION,
            tuple(node.peer_state.rules_versions),
            join_code,
            node.peer_state.seat_request,
            (),
            peer_status,
        )
        return self.send_message(replace(join_request, **overrides))
