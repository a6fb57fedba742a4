"""Fuzz targets for frames, messages and discovery records, on a simulated network."""

from collections.abc import Sequence
from operator import methodcaller
from random import Random
from typing import Final
from unittest import mock

import msgpack
from msgspec.structs import replace
from zeroconf import ServiceInfo

from net.protocol import framing, limits
from net.protocol.messages import (
    Address,
    AppendEntries,
    ChatHistory,
    ChatMessage,
    ChatRequest,
    FullLog,
    Heartbeat,
    JoinRequest,
    LobbyState,
    Message,
    PeerStatus,
    Probe,
    ProbeResponse,
    Proposal,
    ReachabilityReport,
    SeatRequest,
    TableInfo,
)
from net.replication.peer import Peer
from net.replication.replicated_log import ReplicatedLog
from net.transport import discovery
from net.transport.sockets import ProbeResult
from nucleum_game.game_registry import GAMES
from nucleum_game.match.lan.session_factory import create_game_config
from nucleum_game.scenes.lan import join
from rules import GameLog
from tools.fuzz.headless_app import HeadlessApplication
from tools.fuzz.mutation import corrupt_bytes, mutate_data
from tools.fuzz.storage_targets import ExerciseCallback, ParseCallback
from tools.lan.simulated_network import TABLE_ID, Node, SimulatedNetwork

_TARGET_TYPES: Final = (
    *(Probe, ProbeResponse, JoinRequest, PeerStatus, SeatRequest, ReachabilityReport, Proposal),
    *(ChatRequest, ChatMessage, ChatHistory),
    *(LobbyState, AppendEntries) * 2,
    *(FullLog,) * 3,
)
"""The message types to corrupt, each repeated in proportion to its sampling weight."""


def _corrupt_message(message: Message, rng: Random) -> Message:
    """Return `message` after encoding, mutating and decoding it, or a `Heartbeat` if the frame is
    incomplete. Raises `InvalidFrameError` if it is rejected.
    """
    frame = framing.encode_frame(message)
    body = msgpack.packb(mutate_data(msgpack.unpackb(frame[4:]), rng))
    decoder = framing.FrameDecoder()
    decoder.feed_data(
        corrupt_bytes(frame, rng) if rng.random() < 0.1 else len(body).to_bytes(4, "big") + body
    )
    return decoder.read_message(limits.MAX_LARGE_FRAME_SIZE) or Heartbeat()


class _CorruptingNetwork(SimulatedNetwork):
    """A network that corrupts one of the first messages of a random type, in either direction."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng, use_codec=False)
        self._target_type = rng.choice(_TARGET_TYPES)
        self._messages_to_skip = rng.randrange(4)
        self.decode_error: framing.InvalidFrameError | None = None
        self.recipient: Peer | None = None

    def _receive_message(self, peer: Peer, connection_id: int, message: Message) -> None:
        self._messages_to_skip -= isinstance(message, self._target_type)
        if self._messages_to_skip < 0 and self.recipient is None:
            self.recipient = peer
            try:
                message = _corrupt_message(message, self.rng)
            except framing.InvalidFrameError as error:
                self.decode_error = error
                peer.on_connection_closed(connection_id)
                return
        peer.on_message_received(connection_id, message)


def _send_lobby_messages(network: SimulatedNetwork, nodes: Sequence[Node]) -> None:
    for node in nodes:
        network.run_on_peer(node, lambda peer: peer.send_chat(ChatRequest("Hello", (5, 5))))
        network.run_on_peer(
            node,
            lambda peer: peer.set_seat_request(
                replace(peer.peer_state.seat_request, is_ready=True)
            ),
        )
        network.advance_time(0.2)


def _propose_random_moves(network: SimulatedNetwork, nodes: Sequence[Node]) -> None:
    for node in [*nodes] * 4:
        log = node.peer_state.log
        if log and (moves := log.game_log.state.legal_moves()):
            move = log.game_log.game.encode_move(network.rng.choice(moves))
            proposal = Proposal(log.action_count, log.digest, (move,))
            network.run_on_peer(node, methodcaller("submit_proposal", proposal))
            network.advance_time(0.1)


def generate_message_case(rng: Random) -> ParseCallback:
    """Simulate a session with one corrupt message, and return its parse callback.

    The session has a lobby, moves, a late spectator and a failover.
    """
    network, game = _CorruptingNetwork(rng), GAMES[rng.choice(list(GAMES))]
    host, *guests, spectator = (
        network.add_node(name, name != "Fan", create_game_config(game.NAME))
        for name in ("Ada", "Ben", "Cy", "Fan")
    )
    setup = ReplicatedLog.extract_setup(GameLog(game, {"players": 3}))
    network.open_lobby(host, 3)
    for guest in guests:
        network.join_table(guest, host)
    network.advance_time(1)
    _send_lobby_messages(network, network.nodes)
    if hosted_game := host.peer and host.peer.hosted_game:
        network.run_on_peer(host, lambda _peer: hosted_game.start_game(setup, range(3)))
    network.advance_time(0.2)
    _propose_random_moves(network, network.nodes)
    network.join_table(spectator, host)
    _propose_random_moves(network, network.nodes)
    network.kill_node(host)
    network.advance_time(4)
    _propose_random_moves(network, guests)

    def parse_input() -> ExerciseCallback:
        if network.decode_error:
            raise network.decode_error
        return lambda headless_app: (
            headless_app.render_peer(network.recipient) if network.recipient else None
        )

    return parse_input


def generate_discovery_case(rng: Random) -> ParseCallback:
    """Return a callback that parses a mutated discovery record and probe response."""
    txt_record = (
        corrupt_bytes(b"\x16table=" + TABLE_ID.encode(), rng)
        if rng.random() < 0.7
        else rng.randbytes(30)
    )
    packed_addresses = [rng.randbytes(rng.choice((4, 16))) for _ in range(rng.choice((0, 1, 50)))]
    name, port = f"table.{discovery.SERVICE_TYPE}", rng.choice((0, 1, 65_535))
    service_info = ServiceInfo(
        discovery.SERVICE_TYPE, name, port, properties=txt_record, addresses=packed_addresses
    )
    table_info = TableInfo(
        limits.PROTOCOL_VERSION, TABLE_ID, "nucleum", 1, True, "Ada", "lobby", 4, 1
    )

    def exercise_scenes(headless_app: HeadlessApplication, probe_result: ProbeResult) -> None:
        headless_app.app.navigator.show_title()
        with mock.patch.object(join, "TableBrowser", return_value=mock.Mock(tables=[probe_result])):
            headless_app.render_scene(join.JoinScene(headless_app.app.context, None))
        headless_app.render_scene(join.JoinCodeScene(headless_app.app.context, probe_result))

    def parse_input() -> ExerciseCallback:
        addresses = discovery.parse_service_info(service_info)[1]
        assert len(addresses) <= limits.MAX_ADDRESSES
        response = _corrupt_message(ProbeResponse(table_info, "a" * 64, b"", b""), rng)
        if not isinstance(response, ProbeResponse):
            raise framing.InvalidFrameError(
                f"expected a probe response, got {type(response).__name__}"
            )
        probe_result = ProbeResult(
            response.table_info, response.public_key, (*addresses, Address("127.0.0.1", 1))[0]
        )
        return lambda headless_app: exercise_scenes(headless_app, probe_result)

    return parse_input
