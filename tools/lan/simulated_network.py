"""An in-memory network of peers with a simulated clock.

Connections behave like TCP: messages are ordered, and a partition delays them without loss.
"""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Final

from net.protocol import framing
from net.protocol.identity import Identity
from net.protocol.messages import (
    Address,
    LogSetup,
    Message,
    PlayerRequest,
    Proposal,
    SeatAssignment,
    Seating,
    SeatRequest,
)
from net.replication.connections import Connect, Disconnect, Send
from net.replication.peer import Peer
from net.replication.peer_state import Notification, PeerState
from net.replication.replicated_log import GameConfig, ReplicatedLog
from net.replication.seating import replace_assignments
from tools.lan import toy_game

TOY_CONFIG: Final = GameConfig(toy_game, ("red", "teal", "yellow", "blue"), ("bot",))
TABLE_ID: Final = "0123456789abcdef"
JOIN_CODE: Final = "KRAFT"


@dataclass(eq=False)
class Node:
    """A simulated machine. While stopped, `peer` is None and `peer_state` is its saved state."""

    address: Address
    peer_state: PeerState
    peer: Peer | None = None
    partition_id: int = 0
    """Nodes can communicate only while their partition IDs are equal."""
    is_suspended: bool = False
    endpoints: dict[int, Endpoint] = field(default_factory=dict)
    notifications: list[Notification] = field(default_factory=list)

    @property
    def public_key(self) -> str:
        return self.peer_state.public_key


@dataclass(eq=False)
class Endpoint:
    """One end of a connection. In `pending_messages`, None marks the end of the stream."""

    node: Node
    connection_id: int | None = None
    remote_endpoint: Endpoint | None = None
    needs_accept: bool = False
    delivery_time: float = 0.0
    pending_messages: list[Message | None] = field(default_factory=list)


class SimulatedNetwork:
    """A discrete-event network simulator.

    If `use_codec`, messages are encoded, decoded and subject to frame size limits.
    """

    def __init__(self, rng: Random, tick_seconds: float = 0.1, use_codec: bool = True) -> None:
        self.rng = rng
        self.now = 0.0
        self.nodes: list[Node] = []
        self.max_latency = 0.002
        """Maximum delivery time of a message, in seconds."""
        self.duplicate_probability = 0.0
        """Probability that a message is delivered twice."""
        self.on_node_changed: Callable[[Node], None] = lambda node: None
        self._tick_seconds = tick_seconds
        self._use_codec = use_codec
        self._delivery_queue: list[tuple[float, int, Endpoint]] = []
        self._sequence_numbers = count()
        self._blocked_endpoints: list[Endpoint] = []

    def add_node(
        self, name: str, player_count: int = 1, game_config: GameConfig = TOY_CONFIG
    ) -> Node:
        """Create, start and return a node called `name` that requests `player_count` seats."""
        seat_request = SeatRequest(
            name, tuple(PlayerRequest(name + "'" * index) for index in range(player_count))
        )
        peer_state = PeerState(
            game_config, Identity(self.rng.randbytes(32)), TABLE_ID, seat_request, self.rng
        )
        node = Node(Address(f"10.0.0.{len(self.nodes) + 1}", 1000), peer_state)
        self.nodes.append(node)
        self.start_node(node)
        return node

    def start_node(self, node: Node) -> None:
        """Start a new peer on `node`, restoring only its persistent state."""
        previous_state = node.peer_state
        log = previous_state.log and ReplicatedLog(
            previous_state.config, previous_state.log.setup, previous_state.log.entries
        )
        node.peer_state = PeerState(
            previous_state.config,
            previous_state.identity,
            previous_state.table_id,
            previous_state.seat_request,
            self.rng,
            log,
            previous_state.promised_epoch,
            previous_state.lobby_state,
        )
        node.peer = Peer(node.peer_state, self.now)
        node.peer.set_addresses([node.address])

    def kill_node(self, node: Node, silently: bool = False) -> None:
        """Stop the peer of `node` and close its connections.

        If `silently`, the remote ends are not notified, as in a power loss.
        """
        node.peer = None
        for endpoint in node.endpoints.values():
            endpoint.connection_id = None
            if not silently:
                self._enqueue_message(endpoint, None)
        node.endpoints.clear()

    def reset_connection(self, endpoint: Endpoint) -> None:
        """Close a connection at `endpoint`. The remote end detects this only when it next sends."""
        connection_id = endpoint.connection_id
        if connection_id is not None:
            self._detach_endpoint(endpoint)
            self.run_on_peer(endpoint.node, lambda peer: peer.on_connection_closed(connection_id))

    def run_on_peer(self, node: Node, action: Callable[[Peer], object]) -> None:
        """Call `action` with the peer of `node`, and execute the resulting I/O commands.

        Does nothing if `node` is stopped or suspended.
        """
        peer = node.peer
        if peer is None or node.is_suspended:
            return
        peer.set_time(self.now)
        action(peer)
        for command in peer.drain_commands():
            if isinstance(command, Connect):
                self._open_connection(node, command)
            elif endpoint := node.endpoints.get(command.connection_id):
                self._enqueue_message(
                    endpoint, command.message if isinstance(command, Send) else None
                )
                if isinstance(command, Disconnect):
                    self._detach_endpoint(endpoint)
        node.notifications += peer.drain_notifications()
        self.on_node_changed(node)

    def advance_time(self, seconds: float) -> None:
        """Advance the clock by `seconds`, rounded to at least one whole tick, delivering messages
        and running each peer's timers.
        """
        for _ in range(max(1, round(seconds / self._tick_seconds))):
            tick_end = self.now + self._tick_seconds
            blocked_endpoints, self._blocked_endpoints = self._blocked_endpoints, []
            for endpoint in blocked_endpoints:
                self._deliver_message(endpoint)
            while self._delivery_queue and self._delivery_queue[0][0] <= tick_end:
                self.now, _sequence_number, endpoint = heapq.heappop(self._delivery_queue)
                self._deliver_message(endpoint)
            self.now = tick_end
            for node in self.nodes:
                self.run_on_peer(node, Peer.run_timers)

    def _open_connection(self, node: Node, command: Connect) -> None:
        local_endpoint = node.endpoints[command.connection_id] = Endpoint(
            node, command.connection_id
        )
        for other_node in self.nodes:
            if other_node.address == command.address:
                local_endpoint.remote_endpoint = Endpoint(
                    other_node, remote_endpoint=local_endpoint, needs_accept=True
                )

    def _detach_endpoint(self, endpoint: Endpoint) -> None:
        if endpoint.connection_id is not None:
            del endpoint.node.endpoints[endpoint.connection_id]
        endpoint.connection_id = None

    def _enqueue_message(self, endpoint: Endpoint, message: Message | None) -> None:
        remote_endpoint = endpoint.remote_endpoint
        if remote_endpoint is None:
            return
        for _ in range(
            2
            if self.duplicate_probability and self.rng.random() < self.duplicate_probability
            else 1
        ):
            remote_endpoint.pending_messages.append(message)
            remote_endpoint.delivery_time = max(
                remote_endpoint.delivery_time, self.now + self.max_latency * self.rng.random()
            )
            heapq.heappush(
                self._delivery_queue,
                (remote_endpoint.delivery_time, next(self._sequence_numbers), remote_endpoint),
            )

    def _deliver_message(self, endpoint: Endpoint) -> None:
        node, remote_endpoint = endpoint.node, endpoint.remote_endpoint
        assert remote_endpoint
        if node.is_suspended or node.partition_id != remote_endpoint.node.partition_id:
            self._blocked_endpoints.append(endpoint)
            return
        message = endpoint.pending_messages.pop(0)
        if endpoint.needs_accept and node.peer:
            node.peer.set_time(self.now)
            endpoint.connection_id = node.peer.on_connection_accepted(
                remote_endpoint.node.address.host
            )
            if endpoint.connection_id is not None:
                node.endpoints[endpoint.connection_id] = endpoint
        endpoint.needs_accept, connection_id = False, endpoint.connection_id
        if connection_id is None:
            if message is not None:
                self._enqueue_message(endpoint, None)
        elif message is None:
            self.reset_connection(endpoint)
        else:
            self.run_on_peer(node, lambda peer: self._receive_message(peer, connection_id, message))

    def _receive_message(self, peer: Peer, connection_id: int, message: Message) -> None:
        if self._use_codec:
            decoder = framing.FrameDecoder()
            decoder.feed_data(framing.encode_frame(message))
            try:
                decoded = decoder.read_message(peer.get_max_frame_size(connection_id))
            except framing.InvalidFrameError:
                peer.on_connection_closed(connection_id)
                return
            assert decoded is not None
            message = decoded
        peer.on_message_received(connection_id, message)

    def open_lobby(self, host: Node, seat_count: int) -> None:
        """Open a lobby with `seat_count` seats, with `host` in the first and the others open."""
        assignments = [SeatAssignment("", colour) for colour in TOY_CONFIG.colours[:seat_count]]
        assignments[0] = SeatAssignment(
            host.peer_state.seat_request.name, assignments[0].colour, owner=host.public_key
        )
        seating = replace_assignments(Seating(tuple(assignments), host.public_key), assignments)
        self.run_on_peer(
            host, lambda peer: peer.host_table(JOIN_CODE, seating, {"players": seat_count})
        )

    def join_table(self, guest: Node, host: Node, join_code: str = JOIN_CODE) -> None:
        """Connect `guest` to the address of `host` with `join_code`."""
        self.run_on_peer(
            guest, lambda peer: peer.join_table(host.public_key, [host.address], join_code)
        )

    def start_game(self, host: Node, components: dict[str, int] | None = None) -> None:
        """Start the game in the lobby of `host`, which must be full."""
        hosted_game = host.peer and host.peer.hosted_game
        assert hosted_game
        setup = LogSetup(hosted_game.options, components or toy_game.standard_components())
        self.run_on_peer(
            host,
            lambda _: hosted_game.start_game(setup, range(len(hosted_game.seating.assignments))),
        )

    def create_game(
        self, player_count: int, components: dict[str, int] | None = None
    ) -> list[Node]:
        """Start a game with one node for each of `player_count` seats.

        Return the nodes, host first.
        """
        host, *guests = nodes = [
            self.add_node(name) for name in ("Ada", "Ben", "Cy", "Di")[:player_count]
        ]
        self.open_lobby(host, player_count)
        for guest in guests:
            self.join_table(guest, host)
            self.advance_time(0.1)
        self.start_game(host, components)
        self.advance_time(0.1)
        return nodes

    def propose_moves(self, node: Node, moves: Sequence[str]) -> None:
        """Propose `moves` after the last log entry of `node`. Empty `moves` requests an undo."""
        log = node.peer_state.log
        assert log
        proposal = Proposal(log.action_count, log.digest, tuple(map(toy_game.encode_move, moves)))
        self.run_on_peer(node, lambda peer: peer.submit_proposal(proposal))

    def list_hosts(self) -> list[Node]:
        """Return the running nodes that are in the host role."""
        return [node for node in self.nodes if node.peer and node.peer.hosted_game]
