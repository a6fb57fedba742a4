"""The mutable state of one peer in either role, including its epochs and vote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Final, Literal

from net.protocol import limits
from net.protocol.identity import Identity
from net.protocol.messages import (
    Address,
    ChatHistory,
    ChatMessage,
    CloseCode,
    CloseReason,
    FullLog,
    LobbyState,
    LogRank,
    PeerStatus,
    Probe,
    Rejection,
    RulesVersion,
    SeatingEntry,
    SeatRequest,
    TableInfo,
    VoteRequest,
)
from net.replication.connection_state import ConnectionState
from net.replication.connections import Connection, ConnectionTable
from net.replication.replicated_log import GameConfig, InvalidEntryError, ReplicatedLog
from rules import GameLog
from rules.prefixes import is_prefix

_EPOCH_KEY_BITS: Final = 24
"""Low bits of an epoch, taken from the candidate's key so that epochs are unique."""


@dataclass(frozen=True, slots=True)
class DivergedLog:
    """A game log with moves that the table's log lacks, to be saved separately."""

    game_log: GameLog


Notification = ChatMessage | Rejection | CloseReason | DivergedLog
"""An event for the player. Here `CloseReason` means that a guest and host disconnected."""


@dataclass(slots=True, eq=False)
class PeerState:
    """One peer's state. Other modules read its fields, and change them only through methods.

    `log`, `promised_epoch` and `lobby_state` must survive a restart.
    """

    config: GameConfig
    identity: Identity
    table_id: str
    seat_request: SeatRequest
    rng: Random
    """The source of draws, join codes and nonces; `secrets.SystemRandom` in production."""
    log: ReplicatedLog | None = None
    promised_epoch: int = 0
    """The highest epoch that this peer has voted for or followed."""
    lobby_state: LobbyState | None = None
    supported_configs: tuple[GameConfig, ...] = ()
    """The games that a new game's lobby can switch to."""
    addresses: tuple[Address, ...] = ()
    """The addresses on which this peer listens."""
    chat_history: tuple[ChatMessage, ...] = ()
    """Recent chat messages, stored by every peer because any can become the host."""
    connections: ConnectionTable = field(default_factory=lambda: ConnectionTable(0.0))
    highest_epoch: int = 0
    """The highest epoch reported by any voter."""
    last_move_at: float = 0.0
    close_reason: CloseCode | None = None
    incompatible_table: TableInfo | None = None
    """The host's `TableInfo`, if a version mismatch ended the session."""
    _notifications: list[Notification] = field(default_factory=list)
    _known_addresses: dict[str, tuple[Address, ...]] = field(default_factory=dict)
    """Addresses at which each peer was reached, in addition to those in `lobby_state`."""
    _next_connect_at: dict[str, float] = field(default_factory=dict)

    @property
    def public_key(self) -> str:
        """This peer's public key."""
        return self.identity.public_key

    @property
    def now(self) -> float:
        """The timestamp of the latest input, in seconds."""
        return self.connections.now

    @property
    def log_rank(self) -> LogRank:
        """The rank of this peer's log, or zeros if it has none."""
        return self.log.rank if self.log else (0, 0, 0)

    @property
    def voters(self) -> tuple[str, ...]:
        """The public keys of the peers that vote in elections."""
        if self.log and self.log.seating:
            return self.log.seating.voters
        return self.lobby_state.seating.voters if self.lobby_state else ()

    @property
    def rules_versions(self) -> frozenset[RulesVersion]:
        """The name and rules version of every supported game, which all peers must share."""
        return frozenset(config.rules_version for config in (self.config, *self.supported_configs))

    def build_status(
        self, role: Literal["host", "guest", "searching"], has_quorum: bool = False
    ) -> PeerStatus:
        """Return the `PeerStatus` that this peer reports to other voters in `role`."""
        action_count = self.log.action_count if self.log else None
        return PeerStatus(self.log_rank, self.promised_epoch, role, has_quorum, action_count)

    def get_config(self, game_name: str) -> GameConfig:
        """Return the config for `game_name`, or the current config if that name is unsupported or a
        log exists.
        """
        matching_configs = (
            config for config in self.supported_configs if game_name == config.game.NAME
        )
        return self.config if self.log else next(matching_configs, self.config)

    def select_game(self, game_name: str) -> None:
        """Switch to the config that `get_config` returns for `game_name`."""
        self.config = self.get_config(game_name)

    def set_lobby_state(self, lobby_state: LobbyState) -> None:
        """Store the host's `lobby_state` and select its game."""
        self.select_game(lobby_state.game)
        self.lobby_state = lobby_state

    def set_seat_request(self, seat_request: SeatRequest) -> None:
        """Replace this peer's own `seat_request`."""
        self.seat_request = seat_request

    def set_log(self, log: ReplicatedLog) -> None:
        """Make `log` the local log and restart the move clock."""
        self.log = log
        self.restart_move_clock()

    def restart_move_clock(self) -> None:
        """Start timing the pending decision from `now`."""
        self.last_move_at = self.now

    def close(self, reason: CloseCode, incompatible_table: TableInfo | None = None) -> None:
        """Mark this peer as permanently closed with `reason` and `incompatible_table`, unless it is
        already closed.
        """
        if not self.close_reason:
            self.close_reason, self.incompatible_table = reason, incompatible_table

    def add_notification(self, notification: Notification) -> None:
        """Queue `notification` for the application."""
        self._notifications.append(notification)

    def drain_notifications(self) -> list[Notification]:
        """Return and clear the queued notifications."""
        notifications, self._notifications = self._notifications, []
        return notifications

    def record_chat(self, message: ChatMessage | ChatHistory) -> None:
        """Replace `chat_history` if `message` is a `ChatHistory`.

        Otherwise queue it as a notification, and append it to the history if it has text.
        """
        if isinstance(message, ChatHistory):
            self.chat_history = message.messages
            return
        if message.content.text:
            self.chat_history = (*self.chat_history, message)[-limits.MAX_CHAT_HISTORY :]
        self.add_notification(message)

    def is_quorum(self, public_keys: Iterable[str]) -> bool:
        """Return whether `public_keys` and this peer are more than half of the voters."""
        return 2 * len({self.public_key, *public_keys}.intersection(self.voters)) > len(self.voters)

    def is_at_least_half(self, public_keys: Iterable[str]) -> bool:
        """Return whether `public_keys` and this peer are at least half of the voters.

        Such a set intersects every quorum, so it holds every entry that a quorum has held.
        """
        return 2 * len({self.public_key, *public_keys}.intersection(self.voters)) >= len(
            self.voters
        )

    def record_peer_epoch(self, epoch: int) -> bool:
        """Increase `highest_epoch` to at least `epoch`, and return True.

        Return False, changing nothing, if `epoch` is over `MAX_EPOCH_JUMP` elections ahead.
        """
        if (
            epoch - max(self.highest_epoch, self.promised_epoch)
        ) >> _EPOCH_KEY_BITS > limits.MAX_EPOCH_JUMP:
            return False
        self.highest_epoch = max(self.highest_epoch, epoch)
        return True

    def create_vote_request(self) -> VoteRequest:
        """Vote for this peer under an epoch above all known ones, and return the request."""
        election_number = (max(self.highest_epoch, self.promised_epoch) >> _EPOCH_KEY_BITS) + 1
        self.promised_epoch = election_number << _EPOCH_KEY_BITS | int(
            self.public_key[: _EPOCH_KEY_BITS // 4], 16
        )
        return VoteRequest(self.promised_epoch, self.log_rank)

    def cast_vote(self, vote_request: VoteRequest) -> None:
        """Promise the epoch of `vote_request`, unless it is stale, over `MAX_EPOCH_JUMP` elections
        ahead, or its log ranks below the local log.
        """
        if vote_request.log_rank >= self.log_rank and self.record_peer_epoch(vote_request.epoch):
            self.promise_epoch(vote_request.epoch)

    def promise_epoch(self, epoch: int) -> None:
        """Increase `promised_epoch` to `epoch`, so that no lower epoch is followed."""
        self.promised_epoch = max(self.promised_epoch, epoch)

    def replace_log(self, full_log: FullLog) -> None:
        """Replace the local log with `full_log`, queuing a `DivergedLog` notification if local
        moves would be lost.

        Raises `InvalidEntryError`, leaving the log unchanged, if `full_log` is invalid.
        """
        old_log = self.log
        if not any(isinstance(entry, SeatingEntry) for entry in full_log.entries):
            raise InvalidEntryError("the log has no seating entry")
        new_log = ReplicatedLog(self.config, full_log.setup, full_log.entries, full_log.base_rank)
        if old_log and not (
            old_log.setup == new_log.setup and is_prefix(old_log.entries, new_log.entries)
        ):
            local_moves, remote_moves = (
                [applied_move.move for applied_move in log.game_log.steps]
                for log in (old_log, new_log)
            )
            # After a rules change, a log may start from a snapshot, whose moves are not listed.
            has_other_base = old_log.setup.base not in (None, new_log.setup.base)
            if has_other_base or not is_prefix(local_moves, remote_moves):
                self.add_notification(DivergedLog(old_log.game_log))
        self.set_log(new_log)

    def set_own_addresses(self, addresses: Sequence[Address]) -> None:
        """Store the `addresses` on which this peer listens."""
        self.addresses = tuple(addresses[: limits.MAX_ADDRESSES])

    def set_peer_addresses(self, public_key: str, addresses: Sequence[Address]) -> None:
        """Store the `addresses` of `public_key`. An empty key denotes any discovered host."""
        self._known_addresses[public_key] = tuple(addresses)

    def list_peer_addresses(self, public_key: str) -> tuple[Address, ...]:
        """Return the distinct stored and lobby addresses of the peer with `public_key`.

        An empty `public_key` selects the addresses of discovered hosts.
        """
        member = self.lobby_state.get_member(public_key) if self.lobby_state else None
        addresses = (
            *self._known_addresses.get(public_key, ()),
            *(member.addresses if member else ()),
        )
        return tuple(dict.fromkeys(addresses))

    def connect_to_peer(
        self,
        public_key: str,
        retry_interval: float = limits.RECONNECT_INTERVAL,
        is_reachability_check: bool = False,
    ) -> None:
        """Connect to all addresses of `public_key` concurrently.

        Do nothing during a handshake with that peer, or within `retry_interval` of the last
        attempt.
        """
        if self.now < self._next_connect_at.get(public_key, 0.0):
            return
        self._next_connect_at[public_key] = self.now + retry_interval
        outgoing = self.list_outgoing_connections(public_key)
        if any(
            connection.state is not ConnectionState.AWAITING_PROBE_RESPONSE
            for connection in outgoing
        ):
            return
        for address in self.list_peer_addresses(public_key):
            if all(connection.target_address != address for connection in outgoing):
                connection = self.connections.open_connection(address)
                connection.public_key = public_key
                connection.is_reachability_check = is_reachability_check
                connection.nonce = self.rng.randbytes(16)
                self.connections.send_message(connection, Probe(connection.nonce))

    def reset_retry_timers(self) -> None:
        """Allow the next connection attempts to start immediately."""
        self._next_connect_at.clear()

    def list_outgoing_connections(self, public_key: str) -> list[Connection]:
        """Return the outgoing connections to `public_key`."""
        return [
            connection
            for connection in self.connections.by_id.values()
            if connection.target_address and connection.public_key == public_key
        ]
