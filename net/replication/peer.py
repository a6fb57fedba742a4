"""The sans-I/O state machine of one peer: the handshake and the role transitions.

Call `set_time`, then an input method, then `drain_commands` for the resulting I/O.
"""

from collections.abc import Callable, Sequence
from copy import replace
from random import Random
from typing import Self

from net.protocol import limits
from net.protocol.identity import Identity, build_handshake_payload, is_valid_signature
from net.protocol.messages import (
    Address,
    ChatRequest,
    Heartbeat,
    JoinRequest,
    LobbyState,
    Message,
    PlayerRequest,
    Probe,
    ProbeResponse,
    Proposal,
    Rejection,
    Seating,
    SeatingEntry,
    SeatRequest,
    TableInfo,
)
from net.protocol.sanitize import normalize_join_code
from net.replication.connection_state import ConnectionEvent, ConnectionState
from net.replication.connections import Connection, IoCommand
from net.replication.guest_role import GuestRole
from net.replication.host_role import HostRole
from net.replication.hosted_game import HostedGame, SeatingTransform
from net.replication.peer_state import Notification, PeerState
from net.replication.replicated_log import GameConfig, ReplicatedLog
from net.replication.snapshot import PeerSnapshot
from rules import Data, GameLog

type GameFactory = Callable[[LobbyState], tuple[GameLog, Sequence[int]]]
"""A function that returns a new game for a full lobby, and the order of the lobby's seats."""


class Peer:
    """One peer, which searches for its host until `join_table` or `host_table` is called."""

    def __init__(self, peer_state: PeerState, now: float) -> None:
        self.peer_state = peer_state
        self.set_time(now)
        peer_state.restart_move_clock()
        self.role: HostRole | GuestRole = GuestRole(peer_state)

    @classmethod
    def create(
        cls,
        config: GameConfig,
        identity: Identity,
        table_id: str,
        seat_request: SeatRequest,
        rng: Random,
        now: float,
        *,
        supported_configs: tuple[GameConfig, ...] = (),
        log: ReplicatedLog | None = None,
        promised_epoch: int = 0,
        lobby_state: LobbyState | None = None,
    ) -> Self:
        """Create a peer. `log`, `promised_epoch` and `lobby_state` are its persisted state."""
        persisted_state = log, promised_epoch, lobby_state
        peer_state = PeerState(
            config, identity, table_id, seat_request, rng, *persisted_state, supported_configs
        )
        return cls(peer_state, now)

    @property
    def promised_epoch(self) -> int:
        """The highest epoch that this peer has voted for or followed."""
        return self.peer_state.promised_epoch

    def set_time(self, now: float) -> None:
        """Set the timestamp that subsequent calls use to `now`."""
        self.peer_state.connections.now = now

    def join_table(self, public_key: str, addresses: Sequence[Address], code: str) -> None:
        """Close all connections, then connect as a guest to the peer `public_key` at `addresses`
        with the join `code`.
        """
        self.peer_state.connections.close_all_connections()
        self.peer_state.set_peer_addresses(public_key, addresses)
        self.role = GuestRole(
            self.peer_state, public_key, normalize_join_code(code)[: limits.MAX_CODE_LENGTH]
        )
        self.run_timers()

    def host_table(
        self,
        code: str,
        seating: Seating,
        options: Data,
        seating_override: SeatingTransform = lambda seating: seating,
    ) -> None:
        """Close all connections, then host a lobby with `code`, `seating` and `options`, for the
        existing log or else a new game.
        """
        self.peer_state.connections.close_all_connections()
        if (log := self.peer_state.log) and not log.seating:  # a game played outside any table
            log.append_entry(SeatingEntry(seating, 0))
        hosted_game = HostedGame(
            self.peer_state, normalize_join_code(code), seating, options, seating_override
        )
        self.role = HostRole(self.peer_state, hosted_game)

    @property
    def hosted_game(self) -> HostedGame | None:
        """The hosted game, or None if this peer is not the host."""
        return self.role.hosted_game if isinstance(self.role, HostRole) else None

    def start_game(self, create_game: GameFactory) -> None:
        """As host, start the game that `create_game` returns, or resume a saved game."""
        peer_state, hosted_game = self.peer_state, self.hosted_game
        if not hosted_game or not peer_state.lobby_state:
            return
        if hosted_game.phase == "lobby":
            game_log, seat_order = create_game(peer_state.lobby_state)
            hosted_game.start_game(ReplicatedLog.extract_setup(game_log), seat_order)
        else:
            absent_voters = set(peer_state.voters) - {peer_state.public_key, *hosted_game.guests}
            self.resume_game(limits.RECONNECT_WINDOW if absent_voters else 0)

    def resume_game(self, delay: float = 0.0) -> None:
        """Resume a game in the "gathering" phase after `delay` seconds, if no seat is open."""
        role = self.role
        if isinstance(role, HostRole) and not any(
            assignment.is_open for assignment in role.hosted_game.seating.assignments
        ):
            role.resume_at = self.peer_state.now + delay
            self.run_timers()

    def force_takeover(self) -> None:
        """Become the host without a quorum, if this peer is a voter with a log and no host.

        Play resumes after `RECONNECT_WINDOW`, from the highest-ranked reachable log.
        """
        peer_state = self.peer_state
        is_voter = peer_state.log and peer_state.public_key in peer_state.voters
        if self.is_searching and is_voter and not peer_state.close_reason:
            self._become_host()
            self.resume_game(limits.RECONNECT_WINDOW)

    def submit_proposal(self, proposal: Proposal) -> None:
        """Apply `proposal` as host, or else send it to the host.

        A failure is reported as a `Rejection` notification.
        """
        rejection: Rejection | None = None
        if isinstance(self.role, HostRole):
            rejection = self.role.hosted_game.handle_proposal(self.peer_state.public_key, proposal)
        elif not self.role.send_to_host(proposal):
            rejection = Rejection("late")
        if rejection:
            self.peer_state.add_notification(rejection)

    def send_chat(self, chat_request: ChatRequest) -> None:
        """Send the chat text or map ping in `chat_request`."""
        if isinstance(self.role, HostRole):
            self.role.hosted_game.broadcast_chat(self.peer_state.public_key, chat_request)
        else:
            self.role.send_to_host(chat_request)

    def set_seat_request(self, seat_request: SeatRequest) -> None:
        """Replace this peer's `seat_request` and send it to the host."""
        self.peer_state.set_seat_request(seat_request)
        if isinstance(self.role, HostRole):
            self.role.hosted_game.schedule_lobby_broadcast()
        else:
            self.role.send_to_host(seat_request)

    def request_players(self, players: Sequence[PlayerRequest]) -> None:
        """Request one seat for each of `players`. The first player's name is this peer's name."""
        previous_request = self.peer_state.seat_request
        name = players[0].name if players else previous_request.name
        seat_request = SeatRequest(name, tuple(players), previous_request.is_ready)
        if seat_request != previous_request:
            self.set_seat_request(seat_request)

    def set_addresses(self, addresses: Sequence[Address]) -> None:
        """Set the `addresses` on which this peer accepts connections."""
        self.peer_state.set_own_addresses(addresses)
        if self.hosted_game:
            self.hosted_game.schedule_lobby_broadcast()

    def leave_table(self) -> None:
        """Send any unsent entries and close this peer.

        If it hosts a new game's lobby, the guests receive the close reason "closed".
        """
        closes_lobby = self.hosted_game is not None and self.hosted_game.phase == "lobby"
        if self.hosted_game and not self.peer_state.close_reason:
            self.hosted_game.send_entries(include_spectators=True)
        self.peer_state.connections.close_all_connections("closed" if closes_lobby else None)
        self.peer_state.close("closed")

    def on_connection_accepted(self, host: str) -> int | None:
        """Register an incoming connection from `host` and return its ID, or None if the caller must
        close it.
        """
        connection = (
            None
            if self.peer_state.close_reason
            else self.peer_state.connections.accept_connection(host)
        )
        return connection.id if connection else None

    def get_max_frame_size(self, connection_id: int) -> int:
        """Return the largest frame size currently accepted on `connection_id`."""
        connection = self.peer_state.connections.by_id.get(connection_id)
        return (
            limits.MAX_LARGE_FRAME_SIZE
            if connection and connection.allows_large_frames
            else limits.MAX_SMALL_FRAME_SIZE
        )

    def on_connection_closed(self, connection_id: int) -> None:
        """Handle a connection that closed, failed to open, or delivered an invalid frame."""
        if connection := self.peer_state.connections.by_id.get(connection_id):
            self.peer_state.connections.close_connection(connection)

    def on_message_received(self, connection_id: int, message: Message) -> None:
        """Rate-limit and dispatch a `message` received on `connection_id`."""
        connections = self.peer_state.connections
        connection = connections.by_id.get(connection_id)
        if connection is None:
            return
        if connection.is_established:
            connection.deadline = connections.now + limits.IDLE_TIMEOUT
        if (
            connection.state is not ConnectionState.FOLLOWING
            and not connection.message_limiter.consume_token(connections.now)
        ):
            connections.close_connection(connection)
        elif connection.state in (
            ConnectionState.ADMITTED,
            ConnectionState.AWAITING_ADMISSION,
            ConnectionState.AWAITING_JOIN_RESPONSE,
            ConnectionState.FOLLOWING,
        ):
            if not isinstance(message, Heartbeat):
                self.role.handle_message(connection, message)
        elif connection.state is ConnectionState.AWAITING_PROBE and isinstance(message, Probe):
            self._handle_probe(connection, message)
        elif connection.state is ConnectionState.AWAITING_PROBE_RESPONSE and isinstance(
            message, ProbeResponse
        ):
            self._handle_probe_response(connection, message)
        elif connection.state is ConnectionState.AWAITING_JOIN_REQUEST and isinstance(
            message, JoinRequest
        ):
            self._handle_join_request(connection, message)
        else:
            connections.close_connection(connection)
        self._process_pending_changes()

    def run_timers(self) -> None:
        """Process timeouts, heartbeats and retries. Call this several times per second."""
        self.peer_state.connections.run_timers()
        self._process_pending_changes()
        if not self.peer_state.close_reason:
            self.role.run_timers()

    def drain_commands(self) -> list[IoCommand]:
        """Process pending changes, then return and clear the queued I/O commands.

        The caller must persist an increased `promised_epoch` before executing them.
        """
        self._process_pending_changes()
        return self.peer_state.connections.drain_commands()

    def drain_notifications(self) -> list[Notification]:
        """Return and clear the pending notifications for the player."""
        return self.peer_state.drain_notifications()

    def copy_game_log(self) -> GameLog:
        """Return a copy of the confirmed game. The peer must have a log."""
        assert self.peer_state.log
        return self.peer_state.log.game_log.copy()

    @property
    def is_searching(self) -> bool:
        """Whether this peer is neither the host nor connected to one."""
        return isinstance(self.role, GuestRole) and self.role.host_connection is None

    @property
    def is_live(self) -> bool:
        """Whether moves can currently be proposed."""
        role = self.role
        is_live = (
            role.hosted_game.phase == "playing" if isinstance(role, HostRole) else role.is_synced
        )
        return is_live and not self.peer_state.close_reason

    def create_snapshot(self) -> PeerSnapshot:
        """Return a thread-safe snapshot of this peer's state."""
        peer_state, log = self.peer_state, self.peer_state.log
        snapshot = PeerSnapshot(
            public_key=peer_state.public_key,
            table_id=peer_state.table_id,
            game=peer_state.config.game,
            role="host" if self.hosted_game else "searching" if self.is_searching else "guest",
            close_reason=peer_state.close_reason,
            incompatible_table=peer_state.incompatible_table,
            lobby_state=peer_state.lobby_state,
            is_live=self.is_live,
            promised_epoch=peer_state.promised_epoch,
            last_move_at=peer_state.last_move_at,
            addresses=peer_state.addresses,
            seat_request=peer_state.seat_request,
            chat_history=peer_state.chat_history,
        )
        if not log:
            return snapshot
        return replace(
            snapshot,
            setup=log.setup,
            entries=tuple(log.entries),
            seating=log.seating,
            action_count=log.action_count,
            elapsed_ms=tuple(log.elapsed_ms),
            decider=log.game_log.state.decider,
            is_over=log.game_log.state.is_over,
        )

    def build_table_info(self) -> TableInfo:
        """Return the public `TableInfo` that is sent in response to any probe."""
        peer_state = self.peer_state
        lobby_state, game = peer_state.lobby_state, peer_state.config.game
        assignments = lobby_state.seating.assignments if lobby_state else ()
        is_over = peer_state.log is not None and peer_state.log.game_log.state.is_over
        return TableInfo(
            limits.PROTOCOL_VERSION,
            peer_state.table_id,
            game.NAME,
            game.RULES_VERSION,
            isinstance(self.role, HostRole),
            peer_state.seat_request.name,
            "over" if is_over else lobby_state.phase if lobby_state else "",
            len(assignments),
            sum(assignment.is_open for assignment in assignments),
        )

    def _handle_probe(self, connection: Connection, probe: Probe) -> None:
        peer_state = self.peer_state
        peer_state.connections.process_event(connection, ConnectionEvent.PROBE_RECEIVED)
        connection.nonce = peer_state.rng.randbytes(16)
        signature = peer_state.identity.sign_payload(
            build_handshake_payload(
                "greeting", peer_state.table_id, peer_state.public_key, probe.nonce
            )
        )
        peer_state.connections.send_message(
            connection,
            ProbeResponse(
                self.build_table_info(), peer_state.public_key, connection.nonce, signature
            ),
        )

    def _handle_probe_response(self, connection: Connection, response: ProbeResponse) -> None:
        peer_state, role = self.peer_state, self.role
        public_key, table_info = response.public_key, response.table_info
        signed_payload = build_handshake_payload(
            "greeting", peer_state.table_id, public_key, connection.nonce
        )
        if (
            public_key == peer_state.public_key
            or not (
                public_key == connection.public_key
                if connection.is_reachability_check
                else role.is_trusted_peer(public_key)
            )
            or any(
                other_connection.state is not ConnectionState.AWAITING_PROBE_RESPONSE
                for other_connection in peer_state.list_outgoing_connections(public_key)
            )
            or not is_valid_signature(public_key, signed_payload, response.signature)
        ):
            peer_state.connections.close_connection(connection)
            return
        assert connection.target_address
        peer_state.set_peer_addresses(public_key, [connection.target_address])
        guest = role if isinstance(role, GuestRole) else None
        if guest and connection.is_reachability_check:
            guest.record_reachability(public_key, is_reachable=True)
            peer_state.connections.close_connection(connection)
            return
        peer_state.select_game(table_info.game)
        if (table_info.protocol, table_info.game, table_info.rules_version) != (
            limits.PROTOCOL_VERSION,
            *peer_state.config.rules_version,
        ):
            peer_state.connections.close_connection(connection)
            if guest and table_info.hosting:
                peer_state.close("version", table_info)
            return
        peer_state.connections.process_event(connection, ConnectionEvent.JOIN_REQUEST_SENT)
        connection.public_key = public_key
        connection.seat_request = peer_state.seat_request
        connection.allows_large_frames = True
        connection.deadline = peer_state.now + limits.HANDSHAKE_TIMEOUT + limits.CONNECT_TIMEOUT
        join_request = JoinRequest(
            peer_state.public_key,
            peer_state.identity.sign_payload(
                build_handshake_payload(
                    "join_request", peer_state.table_id, public_key, response.nonce
                )
            ),
            limits.PROTOCOL_VERSION,
            tuple(sorted(peer_state.rules_versions)),
            guest.get_join_code(public_key) if guest else "",
            peer_state.seat_request,
            peer_state.addresses,
            role.get_status(),
            guest.vote_request if guest else None,
        )
        peer_state.connections.send_message(connection, join_request)

    def _handle_join_request(self, connection: Connection, join_request: JoinRequest) -> None:
        peer_state = self.peer_state
        signed_payload = build_handshake_payload(
            "join_request", peer_state.table_id, peer_state.public_key, connection.nonce
        )
        if join_request.public_key == peer_state.public_key or not is_valid_signature(
            join_request.public_key, signed_payload, join_request.signature
        ):
            peer_state.connections.close_connection(connection)
        elif (
            join_request.protocol_version != limits.PROTOCOL_VERSION
            or peer_state.rules_versions != set(join_request.rules_versions)
        ):
            peer_state.connections.close_connection(
                connection, "version" if self.hosted_game else None
            )
        else:
            connection.public_key, connection.join_request = join_request.public_key, join_request
            if join_request.addresses and join_request.public_key in peer_state.voters:
                address = Address(connection.remote_host, join_request.addresses[0].port)
                peer_state.set_peer_addresses(join_request.public_key, [address])
            self.role.handle_join_request(connection)

    def _process_pending_changes(self) -> None:
        """Apply role transitions, report closed connections and publish changes."""
        peer_state, role = self.peer_state, self.role
        if peer_state.close_reason:
            peer_state.connections.close_all_connections()
            return
        if isinstance(role, HostRole) and role.has_stepped_down:
            self.peer_state.connections.close_all_connections()
            self.role = GuestRole(peer_state)
        elif isinstance(role, GuestRole) and role.elected_epoch:
            self._become_host().start_epoch(role.elected_epoch)
        while peer_state.connections.closed:
            self.role.on_connection_lost(peer_state.connections.closed.pop(0))
        if isinstance(self.role, HostRole):
            self.role.hosted_game.publish_changes()

    def _become_host(self) -> HostedGame:
        log, lobby_state = self.peer_state.log, self.peer_state.lobby_state
        assert log
        assert log.seating
        self.host_table(lobby_state.code if lobby_state else "", log.seating, log.setup.options)
        assert self.hosted_game
        return self.hosted_game
