"""The follower and candidate role: replicates a host's log, or runs for election."""

from net.protocol import limits
from net.protocol.messages import (
    AppendEntries,
    ChatHistory,
    ChatMessage,
    CloseReason,
    FullLog,
    LobbyState,
    LogRequest,
    Message,
    PeerStatus,
    ReachabilityReport,
    Rejection,
    SeatingEntry,
    VoteRequest,
)
from net.replication.connection_state import ConnectionEvent, ConnectionState
from net.replication.connections import Connection
from net.replication.peer_state import PeerState
from net.replication.replicated_log import InvalidEntryError, compute_full_log_rank


class GuestRole:
    """The role of a peer that is not the host.

    `target_key` is the public key of the peer that the player chose to join, and `code` is the join
    code that they entered.
    """

    def __init__(self, peer_state: PeerState, target_key: str = "", code: str = "") -> None:
        self.peer_state = peer_state
        self.host_connection: Connection | None = None
        """The connection to the host, or None while searching."""
        self.is_synced = False
        self.vote_request: VoteRequest | None = None
        self.elected_epoch = 0
        """The epoch for which a quorum has elected this peer, or 0."""
        self._target_key = target_key
        self._entered_code = code
        self._last_contact_at = peer_state.now
        self._searching_peers: dict[str, tuple[float, PeerStatus]] = {}
        self._quorum_since: float | None = None
        self._election_started_at = 0.0
        self._votes: set[str] = set()
        self._reachability: dict[str, bool] = {}
        peer_state.reset_retry_timers()

    @property
    def _is_voter(self) -> bool:
        return (
            self.peer_state.log is not None and self.peer_state.public_key in self.peer_state.voters
        )

    def get_status(self) -> PeerStatus:
        """Return the status that this peer reports to other voters."""
        return self.peer_state.build_status("guest" if self.host_connection else "searching")

    def is_trusted_peer(self, public_key: str) -> bool:
        """Return whether `public_key` is the join target or a voter, and thus
        acceptable as host.
        """
        return public_key == self._target_key or public_key in self.peer_state.voters

    def get_join_code(self, public_key: str) -> str:
        """Return the entered code if `public_key` is the join target, "" if this peer is a voter,
        and otherwise the last known code.

        A voter needs no code, and its stored one may be stale.
        """
        peer_state = self.peer_state
        if self._entered_code and public_key == self._target_key:
            return self._entered_code
        if self._is_voter:
            return ""
        return peer_state.lobby_state.code if peer_state.lobby_state else self._entered_code

    def send_to_host(self, message: Message) -> bool:
        """Send `message` to the host. Return False if there is no host connection."""
        if self.host_connection:
            self.peer_state.connections.send_message(self.host_connection, message)
        return self.host_connection is not None

    def handle_join_request(self, connection: Connection) -> None:
        """Close the incoming `connection`, first sending this peer's status if it is from a voter.

        If this peer has no host connection, it first processes any vote request of that voter.
        """
        peer_state, join_request = self.peer_state, connection.join_request
        if join_request and connection.public_key in peer_state.voters:
            if join_request.vote_request and not self.host_connection:
                peer_state.cast_vote(join_request.vote_request)
            peer_state.connections.send_message(connection, self.get_status())
        peer_state.connections.close_connection(connection)

    def record_reachability(self, public_key: str, is_reachable: bool) -> None:
        """Record `is_reachable` for guest `public_key` and send the host a `ReachabilityReport`,
        unless it is unchanged or already recorded as reachable.
        """
        if self._reachability.get(public_key) not in (is_reachable, True):
            self._reachability[public_key] = is_reachable
            unreachable_keys = [
                public_key
                for public_key in self.peer_state.voters
                if self._reachability.get(public_key) is False
            ]
            self.send_to_host(ReachabilityReport(tuple(unreachable_keys)))

    def handle_message(self, connection: Connection, message: Message) -> None:
        """Handle a `message` on an authenticated outgoing `connection`."""
        peer_state, is_from_host = self.peer_state, connection is self.host_connection
        match message:
            case AppendEntries() if is_from_host and self.is_synced:
                self._append_entries(connection, message)
            case LobbyState() if peer_state.get_config(message.game).is_valid_seating(
                message.seating
            ):
                self._apply_lobby_state(connection, message)
            case FullLog() if is_from_host:
                self._apply_full_log(connection, message)
            case ChatMessage() | ChatHistory() if is_from_host:
                peer_state.record_chat(message)
            case Rejection() if is_from_host:
                peer_state.add_notification(message)
            case VoteRequest():
                peer_state.cast_vote(message)
                peer_state.connections.send_message(connection, self.get_status())
            case LogRequest() if peer_state.log:
                peer_state.connections.send_message(connection, peer_state.log.to_message())
            case PeerStatus() if not is_from_host:
                peer_state.connections.close_connection(connection)
                self._handle_peer_status(connection.public_key, message)
            case CloseReason(reason):
                peer_state.connections.close_connection(connection)
                # A host with a stale save may not recognize a player; the current host will.
                retryable_reasons = ("busy", "full", "code") if self._is_voter else ("busy", "full")
                if reason not in retryable_reasons or self._entered_code:
                    peer_state.close(reason)
            case _:
                peer_state.connections.close_connection(connection)

    def on_connection_lost(self, connection: Connection) -> None:
        """Update the host or reachability state after `connection` has closed."""
        if connection is self.host_connection:
            self.host_connection = None
            self.is_synced = False
            self._last_contact_at = self.peer_state.now
            self._reachability.clear()
            self.peer_state.reset_retry_timers()
        elif connection.is_reachability_check and not self.peer_state.list_outgoing_connections(
            connection.public_key
        ):
            self.record_reachability(connection.public_key, is_reachable=False)

    def run_timers(self) -> None:
        """Check the other guests' reachability if connected to a lobby.

        If disconnected, reconnect and run the election or, without a log, close after
        `LOBBY_SEARCH_TIMEOUT`.
        """
        peer_state, lobby_state = self.peer_state, self.peer_state.lobby_state
        if self.host_connection and lobby_state:
            if lobby_state.phase != "playing":
                for public_key in lobby_state.seating.voters:
                    if public_key not in (
                        peer_state.public_key,
                        self.host_connection.public_key,
                    ) and not self._reachability.get(public_key):
                        peer_state.connect_to_peer(
                            public_key,
                            limits.REACHABILITY_CHECK_INTERVAL,
                            is_reachability_check=True,
                        )
            return
        for public_key in dict.fromkeys((self._target_key, *peer_state.voters, "")):
            if public_key != peer_state.public_key:
                peer_state.connect_to_peer(public_key)
        if peer_state.log:
            self._run_election()
        elif peer_state.now - self._last_contact_at > limits.LOBBY_SEARCH_TIMEOUT:
            peer_state.close("unreachable")

    def _apply_lobby_state(self, connection: Connection, lobby_state: LobbyState) -> None:
        peer_state = self.peer_state
        peer_state.set_lobby_state(lobby_state)
        if connection is not self.host_connection:
            for other_connection in peer_state.connections.list_connections_in_state(
                ConnectionState.AWAITING_PROBE_RESPONSE, ConnectionState.AWAITING_JOIN_RESPONSE
            ):
                if other_connection is not connection:
                    peer_state.connections.close_connection(other_connection)
            peer_state.connections.process_event(connection, ConnectionEvent.LOBBY_STATE_RECEIVED)
            self.host_connection = connection
            self._entered_code = ""
            self.vote_request = self._quorum_since = None
            self._searching_peers.clear()
            peer_state.reset_retry_timers()
            if connection.seat_request != peer_state.seat_request:
                self.send_to_host(peer_state.seat_request)

    def _apply_full_log(self, connection: Connection, full_log: FullLog) -> None:
        peer_state = self.peer_state
        seating_entry = next(
            (entry for entry in reversed(full_log.entries) if isinstance(entry, SeatingEntry)), None
        )
        if (
            seating_entry
            and peer_state.public_key in seating_entry.seating.voters
            and (
                compute_full_log_rank(full_log) < peer_state.log_rank
                or 0 < seating_entry.epoch < peer_state.promised_epoch
            )
        ):
            peer_state.connections.close_connection(connection)
            return
        try:
            peer_state.replace_log(full_log)
        except InvalidEntryError:
            peer_state.connections.close_connection(connection, "differs")
            peer_state.close("differs")
        else:
            self.is_synced = True
            peer_state.promise_epoch(peer_state.log_rank[0])

    def _append_entries(self, connection: Connection, message: AppendEntries) -> None:
        peer_state, log = self.peer_state, self.peer_state.log
        assert log
        entry_count = len(log.entries)
        try:
            if message.start_index > entry_count:
                raise InvalidEntryError(
                    f"index {message.start_index} exceeds the log length {entry_count}"
                )
            for entry in message.entries[entry_count - message.start_index :]:
                log.append_entry(entry)
                peer_state.restart_move_clock()
        except InvalidEntryError:
            # On reconnection the host sends its full log, which is replayed from the start.
            peer_state.add_notification(CloseReason("differs"))
            peer_state.connections.close_connection(connection, "differs")
        peer_state.promise_epoch(log.epoch)

    def _handle_peer_status(self, public_key: str, peer_status: PeerStatus) -> None:
        peer_state = self.peer_state
        if not peer_state.record_peer_epoch(peer_status.promised_epoch):
            return
        if peer_status.role != "searching":
            self._searching_peers.pop(public_key, None)
            return
        self._searching_peers[public_key] = peer_state.now, peer_status
        self._last_contact_at = peer_state.now
        if (
            self.vote_request
            and peer_status.promised_epoch == self.vote_request.epoch == peer_state.promised_epoch
        ):
            self._votes.add(public_key)
            if peer_state.is_quorum(self._votes):
                self.elected_epoch = self.vote_request.epoch

    def _run_election(self) -> None:
        """Request votes if this peer has the highest log rank in a quorum without a host.

        The quorum must have persisted for `HOST_FAILURE_TIMEOUT` seconds.
        """
        peer_state, now = self.peer_state, self.peer_state.now
        ranks = {
            public_key: peer_status.log_rank
            for public_key, (last_seen_at, peer_status) in self._searching_peers.items()
            if now - last_seen_at < limits.CONNECT_TIMEOUT + limits.RECONNECT_INTERVAL
            and public_key in peer_state.voters
        }
        if peer_state.public_key not in peer_state.voters or not peer_state.is_quorum(ranks):
            self.vote_request = self._quorum_since = None
            return
        if self._quorum_since is None:
            self._quorum_since = now
        if self.vote_request and now - self._election_started_at < limits.ELECTION_TIMEOUT:
            return
        self.vote_request = None
        ranks[peer_state.public_key] = peer_state.log_rank
        best_candidate = max(
            (public_key for public_key in peer_state.voters if public_key in ranks),
            key=ranks.__getitem__,
        )
        if (
            best_candidate == peer_state.public_key
            and now - self._quorum_since >= limits.HOST_FAILURE_TIMEOUT
        ):
            self.vote_request = peer_state.create_vote_request()
            self._election_started_at = now
            self._votes = set()
            peer_state.reset_retry_timers()
            if peer_state.is_quorum(()):
                self.elected_epoch = self.vote_request.epoch
