"""The open connections, with their I/O commands, timeouts and rate limits."""

from dataclasses import dataclass, field
from itertools import count

from net.protocol import limits
from net.protocol.messages import (
    Address,
    CloseCode,
    CloseReason,
    Heartbeat,
    JoinRequest,
    Message,
    SeatRequest,
)
from net.replication.connection_state import ConnectionEvent, ConnectionState, get_next_state

_INCOMING_HANDSHAKE_STATES = (
    ConnectionState.AWAITING_PROBE,
    ConnectionState.AWAITING_JOIN_REQUEST,
    ConnectionState.AWAITING_CODE_CHECK,
)


class TokenBucket:
    """A token bucket rate limiter."""

    __slots__ = ("_capacity", "_rate", "_tokens", "_updated_at")

    def __init__(self, rate_limit: tuple[int, int]) -> None:
        self._rate, self._capacity = rate_limit
        self._tokens = float(self._capacity)
        self._updated_at = 0.0

    def consume_token(self, now: float) -> bool:
        """Refill the bucket up to time `now`, then consume one token if available.

        Return whether one was consumed.
        """
        self._tokens = min(self._capacity, self._tokens + (now - self._updated_at) * self._rate)
        self._updated_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def refund_token(self) -> None:
        """Add one token back to the bucket."""
        self._tokens += 1


@dataclass(slots=True, eq=False)
class Connection:
    """One connection. `public_key` is the expected peer until authenticated, then verified."""

    id: int
    state: ConnectionState
    remote_host: str
    deadline: float
    target_address: Address | None = None
    public_key: str = ""
    nonce: bytes = b""
    is_reachability_check: bool = False
    """Whether the connection was opened only to test reachability."""
    allows_large_frames: bool = False
    next_heartbeat_at: float = 0.0
    sent_entry_count: int = 0
    """The number of log entries sent to this guest."""
    join_request: JoinRequest | None = None
    seat_request: SeatRequest = field(default_factory=lambda: SeatRequest(""))
    unreachable_keys: tuple[str, ...] = ()
    message_limiter: TokenBucket = field(
        default_factory=lambda: TokenBucket(limits.MESSAGE_RATE_LIMIT)
    )
    chat_limiter: TokenBucket = field(default_factory=lambda: TokenBucket(limits.CHAT_RATE_LIMIT))

    @property
    def is_established(self) -> bool:
        """Whether this connects a host and an admitted guest."""
        return self.state is ConnectionState.ADMITTED or self.state is ConnectionState.FOLLOWING


@dataclass(slots=True)
class Connect:
    """A command to open a connection. Data sent before it opens must be buffered."""

    connection_id: int
    address: Address


@dataclass(slots=True)
class Send:
    """A command to write a message."""

    connection_id: int
    message: Message


@dataclass(slots=True)
class Disconnect:
    """A command to close a connection after flushing its output."""

    connection_id: int


type IoCommand = Connect | Send | Disconnect


class ConnectionTable:
    """The open connections and their queue of pending I/O commands."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.by_id: dict[int, Connection] = {}
        self.pending_commands: list[IoCommand] = []
        self.closed: list[Connection] = []
        """Closed connections not yet reported to the host or guest role."""
        self._id_counter = count(1)
        self._limiters_by_host: dict[str, TokenBucket] = {}

    def list_connections_in_state(self, *states: ConnectionState) -> list[Connection]:
        """Return the connections in any of `states`, oldest first."""
        return [connection for connection in self.by_id.values() if connection.state in states]

    def accept_connection(self, host: str) -> Connection | None:
        """Register and return an incoming connection, or return None if `host` exceeds its rate
        limit.

        At the per-address or global handshake limit, the oldest such handshake is closed, so idle
        peers cannot block others.
        """
        bucket = self._limiters_by_host.pop(host, None) or TokenBucket(limits.CONNECTION_RATE_LIMIT)
        self._limiters_by_host[host] = bucket
        if len(self._limiters_by_host) > limits.MAX_HANDSHAKES:
            del self._limiters_by_host[next(iter(self._limiters_by_host))]
        if not bucket.consume_token(self.now):
            return None
        handshakes = self.list_connections_in_state(*_INCOMING_HANDSHAKE_STATES)
        host_handshakes = [
            connection for connection in handshakes if connection.remote_host == host
        ]
        if len(host_handshakes) >= limits.MAX_HANDSHAKES_PER_ADDRESS:
            self.close_connection(host_handshakes[0])
        elif len(handshakes) >= limits.MAX_HANDSHAKES:
            self.close_connection(handshakes[0])
        return self._add_connection(ConnectionState.AWAITING_PROBE, host, limits.HANDSHAKE_TIMEOUT)

    def open_connection(self, address: Address) -> Connection:
        """Register an outgoing connection to `address` and queue its `Connect` command."""
        connection = self._add_connection(
            ConnectionState.AWAITING_PROBE_RESPONSE, address.host, limits.CONNECT_TIMEOUT
        )
        connection.target_address = address
        self.pending_commands.append(Connect(connection.id, address))
        return connection

    def send_message(self, connection: Connection, message: Message) -> None:
        """Queue `message` on `connection` and postpone its next heartbeat."""
        connection.next_heartbeat_at = self.now + limits.HEARTBEAT_INTERVAL
        self.pending_commands.append(Send(connection.id, message))

    def process_event(self, connection: Connection, event: ConnectionEvent) -> None:
        """Apply `event` to the state of `connection`.

        If it is then established, reset its deadline to `IDLE_TIMEOUT` from now.
        """
        connection.state = get_next_state(connection.state, event)
        if connection.is_established:
            connection.deadline = self.now + limits.IDLE_TIMEOUT

    def close_connection(self, connection: Connection, reason: CloseCode | None = None) -> None:
        """If `connection` is open, queue any `reason` and a `Disconnect`, and move it
        to `closed`.
        """
        if self.by_id.pop(connection.id, None):
            if reason:
                self.send_message(connection, CloseReason(reason))
            self.pending_commands.append(Disconnect(connection.id))
            self.closed.append(connection)

    def close_all_connections(self, reason: CloseCode | None = None) -> None:
        """Close every connection with `reason`, then clear `closed` so that the role is not
        notified.
        """
        for connection in list(self.by_id.values()):
            self.close_connection(connection, reason)
        self.closed.clear()

    def drain_commands(self) -> list[IoCommand]:
        """Return and clear `pending_commands`."""
        commands, self.pending_commands = self.pending_commands, []
        return commands

    def run_timers(self) -> None:
        """Close connections that have timed out, and send the heartbeats that are due."""
        for connection in list(self.by_id.values()):
            if self.now >= connection.deadline:
                self.close_connection(
                    connection,
                    "busy" if connection.state is ConnectionState.AWAITING_CODE_CHECK else None,
                )
            elif self.now >= connection.next_heartbeat_at and connection.is_established:
                self.send_message(connection, Heartbeat())

    def _add_connection(self, state: ConnectionState, host: str, timeout: float) -> Connection:
        connection = Connection(next(self._id_counter), state, host, self.now + timeout)
        self.by_id[connection.id] = connection
        return connection
