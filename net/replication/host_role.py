"""The leader role: admits guests, maintains its epoch, and steps down when outranked."""

from net.protocol import limits
from net.protocol.messages import (
    CloseCode,
    CloseReason,
    FullLog,
    JoinRequest,
    LogRequest,
    Message,
    PeerStatus,
    VoteRequest,
)
from net.replication.connection_state import ConnectionEvent, ConnectionState
from net.replication.connections import Connection
from net.replication.hosted_game import HostedGame
from net.replication.join_code_limiter import JoinCodeLimiter
from net.replication.peer_state import PeerState
from net.replication.replicated_log import InvalidEntryError


class HostRole:
    """The host's admission and election logic. Other input is delegated to `hosted_game`."""

    def __init__(self, peer_state: PeerState, hosted_game: HostedGame) -> None:
        self.peer_state = peer_state
        self.hosted_game = hosted_game
        self.has_stepped_down = False
        self.resume_at: float | None = None
        """The time at which to resume a game in the "gathering" phase."""
        self._code_limiter = JoinCodeLimiter()
        self._vote_request: VoteRequest | None = None
        self._election_started_at = 0.0
        self._votes: set[str] = set()
        self._has_had_quorum = False

    @property
    def has_quorum(self) -> bool:
        """Whether this host and its connected guests are a majority of the voters."""
        return self.peer_state.is_quorum(self.hosted_game.guests)

    def get_status(self) -> PeerStatus:
        """Return the status that this peer reports to other voters."""
        return self.peer_state.build_status("host", self.has_quorum)

    def is_trusted_peer(self, public_key: str) -> bool:
        """Return whether `public_key` belongs to a voter."""
        return public_key in self.peer_state.voters

    def handle_join_request(self, connection: Connection) -> None:
        """Admit, defer or reject an authenticated incoming `connection`."""
        join_request, connections = _get_join_request(connection), self.peer_state.connections
        if self._is_superseded(connection):
            connections.close_connection(connection)
        elif join_request.status.role == "host":
            if self.is_trusted_peer(connection.public_key):
                self._close_stale_connections(connection)
                connections.send_message(connection, self.get_status())
                self._resolve_leader_conflict(connection.public_key, join_request.status)
            connections.close_connection(connection)
        elif join_request.code:
            connections.process_event(connection, ConnectionEvent.CODE_RECEIVED)
            self._verify_pending_codes()
        elif self.hosted_game.is_known_player(connection.public_key):
            self._process_admission(connection)
        else:
            connections.close_connection(connection, "code")

    def handle_message(self, connection: Connection, message: Message) -> None:
        """Handle a `message` from a guest, or a voter's reply on an outgoing `connection`."""
        peer_state = self.peer_state
        match message:
            case PeerStatus() if connection.state is ConnectionState.AWAITING_JOIN_RESPONSE:
                peer_state.connections.close_connection(connection)
                self._resolve_leader_conflict(connection.public_key, message)
            case PeerStatus():
                if self._vote_request and message.promised_epoch == self._vote_request.epoch:
                    self._votes.add(connection.public_key)
                    self._count_votes()
            case FullLog() if (
                connection.state is ConnectionState.AWAITING_ADMISSION
                and connection.allows_large_frames
            ):
                self._on_full_log_received(connection, message)
            case CloseReason("differs") if connection.state is ConnectionState.ADMITTED:
                peer_state.add_notification(message)
                peer_state.connections.close_connection(connection)
            case _ if connection.state is ConnectionState.ADMITTED:
                self.hosted_game.handle_message(connection, message)
            case _:
                peer_state.connections.close_connection(connection)

    def on_connection_lost(self, connection: Connection) -> None:
        """Remove the guest of the closed `connection`."""
        self.hosted_game.on_guest_disconnected(connection)

    def run_timers(self) -> None:
        """Verify pending codes, run the hosted game's timers, advance any election or resumption,
        and connect to absent voters if a started game lacks a quorum.
        """
        peer_state = self.peer_state
        self._verify_pending_codes()
        self.hosted_game.run_timers()
        self._has_had_quorum |= self.has_quorum
        if self._vote_request:
            self._count_votes()
        elif self._is_resume_due() and not peer_state.connections.list_connections_in_state(
            ConnectionState.AWAITING_ADMISSION
        ):
            if peer_state.is_at_least_half(self.hosted_game.guests):
                self._start_election()
            else:
                self.hosted_game.start_epoch(0)
        elif self._is_playing_without_epoch() and peer_state.is_at_least_half(
            self.hosted_game.guests
        ):
            self._start_election()  # seat owners have changed, and with them the voters
        if self.hosted_game.phase != "lobby" and not self.has_quorum:
            for public_key in (*peer_state.voters, ""):
                if (
                    public_key != peer_state.public_key
                    and public_key not in self.hosted_game.guests
                ):
                    peer_state.connect_to_peer(public_key, limits.HEARTBEAT_INTERVAL)

    def _is_playing_without_epoch(self) -> bool:
        log = self.peer_state.log
        return self.hosted_game.phase == "playing" and log is not None and not log.epoch

    def _is_resume_due(self) -> bool:
        is_due = self.resume_at is not None and self.peer_state.now >= self.resume_at
        return is_due and self.hosted_game.phase == "gathering"

    def _verify_pending_codes(self) -> None:
        peer_state = self.peer_state
        for connection in peer_state.connections.list_connections_in_state(
            ConnectionState.AWAITING_CODE_CHECK
        ):
            if (
                connection.id in peer_state.connections.by_id
                and self._code_limiter.is_attempt_allowed(connection.remote_host, peer_state.now)
            ):
                if self._code_limiter.verify_code(
                    connection.remote_host,
                    _get_join_request(connection).code,
                    self.hosted_game.code,
                    peer_state.now,
                ):
                    self._process_admission(connection)
                else:
                    peer_state.connections.close_connection(connection, "code")

    def _is_superseded(self, connection: Connection) -> bool:
        """Return whether the peer of `connection` has a newer admitted or waiting connection."""
        return any(other.id > connection.id for other in self._list_duplicates(connection))

    def _close_stale_connections(self, connection: Connection) -> None:
        for stale_connection in self._list_duplicates(connection):
            reason: CloseCode | None = "replaced" if stale_connection.is_established else None
            self.peer_state.connections.close_connection(stale_connection, reason)
            self.hosted_game.on_guest_disconnected(stale_connection)

    def _list_duplicates(self, connection: Connection) -> list[Connection]:
        """Return the other admitted or waiting connections from the peer of `connection`."""
        return [
            other
            for other in self.peer_state.connections.list_connections_in_state(
                ConnectionState.ADMITTED, ConnectionState.AWAITING_ADMISSION
            )
            if other.public_key == connection.public_key and other is not connection
        ]

    def _resolve_leader_conflict(self, public_key: str, remote_status: PeerStatus) -> None:
        """Record the epoch of `remote_status`, then step down or start an election if it outranks
        this peer. Neither happens with a quorum or in a new game's lobby.
        """
        peer_state = self.peer_state
        if (
            not peer_state.record_peer_epoch(remote_status.highest_epoch)
            or self.has_quorum
            or self.hosted_game.phase == "lobby"
        ):
            return
        if remote_status.log_rank > peer_state.log_rank and self._has_longer_history(remote_status):
            if not self._vote_request:
                self._start_election()
        elif remote_status.role == "host":
            local_priority = peer_state.log_rank, peer_state.public_key
            remote_priority = remote_status.log_rank, public_key
            self.has_stepped_down |= remote_status.has_quorum or remote_priority > local_priority
        elif self.hosted_game.phase == "playing":
            self.has_stepped_down |= remote_status.log_rank > peer_state.log_rank

    def _has_longer_history(self, remote_status: PeerStatus) -> bool:
        """Return whether the local log should supersede that of `remote_status` through a new
        election.

        This requires a game in play, at least half of the voters connected, no remote quorum, and a
        higher action count, or an equal one if this host has had a quorum.
        """
        log = self.peer_state.log
        if self.hosted_game.phase != "playing" or not log or remote_status.action_count is None:
            return False
        is_longer = log.action_count + self._has_had_quorum > remote_status.action_count
        return (
            is_longer
            and not remote_status.has_quorum
            and self.peer_state.is_at_least_half(self.hosted_game.guests)
        )

    def _process_admission(self, connection: Connection) -> None:
        peer_state, hosted_game = self.peer_state, self.hosted_game
        remote_status = _get_join_request(connection).status
        if self._is_superseded(connection):
            peer_state.connections.close_connection(connection)
            return
        self._close_stale_connections(connection)
        if hosted_game.phase == "lobby" or not self.is_trusted_peer(connection.public_key):
            hosted_game.admit_guest(connection)
            return
        self._resolve_leader_conflict(connection.public_key, remote_status)
        if self.has_stepped_down or remote_status.highest_epoch > peer_state.highest_epoch:
            peer_state.connections.close_connection(connection)
        elif hosted_game.phase == "gathering":
            if remote_status.log_rank > peer_state.log_rank and not self._vote_request:
                self._defer_admission(connection)
                connection.allows_large_frames = True
                peer_state.connections.send_message(connection, LogRequest())
            elif self._vote_request:
                self._defer_admission(connection)
            else:
                hosted_game.admit_guest(connection)
        elif self._needs_new_epoch(connection.public_key, remote_status):
            self._defer_admission(connection)
            if self._vote_request and self._vote_request.epoch > remote_status.promised_epoch:
                peer_state.connections.send_message(
                    connection, VoteRequest(self._vote_request.epoch, peer_state.log_rank)
                )
            else:
                self._start_election()
        else:
            hosted_game.admit_guest(connection)

    def _defer_admission(self, connection: Connection) -> None:
        self.peer_state.connections.process_event(connection, ConnectionEvent.ADMISSION_DEFERRED)

    def _needs_new_epoch(self, public_key: str, remote_status: PeerStatus) -> bool:
        """Return whether the voter `public_key` can follow this host only under a new epoch."""
        peer_state = self.peer_state
        assert peer_state.log
        if remote_status.log_rank > peer_state.log_rank:
            return True
        if peer_state.log.epoch:
            return remote_status.promised_epoch > peer_state.log.epoch
        waiting_keys = [
            connection.public_key
            for connection in peer_state.connections.list_connections_in_state(
                ConnectionState.AWAITING_ADMISSION
            )
        ]
        return peer_state.is_at_least_half([public_key, *waiting_keys, *self.hosted_game.guests])

    def _on_full_log_received(self, connection: Connection, full_log: FullLog) -> None:
        connection.allows_large_frames = False
        try:
            self.hosted_game.adopt_guest_log(full_log)
        except InvalidEntryError:
            self.peer_state.connections.close_connection(connection, "differs")
        else:
            self.hosted_game.admit_guest(connection)

    def _start_election(self) -> None:
        peer_state = self.peer_state
        self._vote_request = peer_state.create_vote_request()
        self._election_started_at = peer_state.now
        self._votes = set()
        for connection in peer_state.connections.list_connections_in_state(
            ConnectionState.ADMITTED, ConnectionState.AWAITING_ADMISSION
        ):
            if self.is_trusted_peer(connection.public_key):
                peer_state.connections.send_message(connection, self._vote_request)
        self._count_votes()

    def _count_votes(self) -> None:
        peer_state = self.peer_state
        assert self._vote_request
        if peer_state.is_at_least_half(self._votes):
            self.hosted_game.start_epoch(self._vote_request.epoch)
        elif peer_state.now - self._election_started_at < limits.ELECTION_TIMEOUT:
            return
        elif self._is_resume_due():
            # Entries appended under epoch 0 may be discarded, so they must never reach a quorum.
            for connection in peer_state.connections.list_connections_in_state(
                ConnectionState.ADMITTED
            ):
                if (
                    self.is_trusted_peer(connection.public_key)
                    and connection.public_key not in self._votes
                ):
                    peer_state.connections.close_connection(connection)
                    self.hosted_game.on_guest_disconnected(connection)
            self.hosted_game.start_epoch(0)
        self._vote_request = None
        is_elected, connections = peer_state.is_at_least_half(self._votes), peer_state.connections
        for connection in connections.list_connections_in_state(ConnectionState.AWAITING_ADMISSION):
            # An earlier iteration may have admitted or closed this connection.
            if connection in connections.list_connections_in_state(
                ConnectionState.AWAITING_ADMISSION
            ):
                if is_elected:
                    self._process_admission(connection)
                else:
                    connections.close_connection(connection)


def _get_join_request(connection: Connection) -> JoinRequest:
    assert connection.join_request
    return connection.join_request
