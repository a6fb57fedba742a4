"""LAN play for any game: a replicated log with leader election.

The host is the leader. It orders proposed moves into a log, and every peer applies the log in
lockstep. If the host's heartbeats time out, a quorum of voters elects another host under a higher
epoch. docs/protocol.md specifies the messages and their safety argument.

`transport` (I/O) imports `replication` (sans-I/O state machines), which imports `protocol` (the
wire format). Applications import only the names below: they create a `Peer`, run it in a
`PeerRunner`, send it `PeerRunner.commands` and read its `PeerSnapshot`s. The imports are lazy, so
that asyncio and zeroconf load only with the transport.
"""

lazy from net.protocol import bounded_msgpack, limits
lazy from net.protocol.identity import PRIVATE_KEY_SIZE, Identity
lazy from net.protocol.messages import (
    HUMAN,
    MAP_UNITS,
    ChatMessage,
    ChatRequest,
    CloseCode,
    CloseReason,
    LobbyState,
    LogEntry,
    Member,
    MoveEntry,
    PlayerRequest,
    PreviousOwner,
    Proposal,
    Rejection,
    SeatAssignment,
    Seating,
    SeatingEntry,
    SeatRequest,
    TableInfo,
    UndoEntry,
)
lazy from net.protocol.sanitize import normalize_join_code, sanitize_name, sanitize_text
lazy from net.replication.peer import Peer
lazy from net.replication.peer_state import DivergedLog, Notification
lazy from net.replication.replicated_log import (
    GameConfig,
    ReplicatedLog,
    apply_action,
    compute_log_rank,
)
lazy from net.replication.seating import replace_assignment, replace_assignments, set_seat_colour
lazy from net.replication.snapshot import PeerSnapshot
lazy from net.transport.addresses import InvalidAddressError, parse_address
lazy from net.transport.discovery import ServiceBrowser
lazy from net.transport.peer_runner import EventLoopThread, PeerRunner
lazy from net.transport.sockets import ProbeResult, create_listener, probe_host

__all__ = [
    "HUMAN",
    "MAP_UNITS",
    "PRIVATE_KEY_SIZE",
    "ChatMessage",
    "ChatRequest",
    "CloseCode",
    "CloseReason",
    "DivergedLog",
    "EventLoopThread",
    "GameConfig",
    "Identity",
    "InvalidAddressError",
    "LobbyState",
    "LogEntry",
    "Member",
    "MoveEntry",
    "Notification",
    "Peer",
    "PeerRunner",
    "PeerSnapshot",
    "PlayerRequest",
    "PreviousOwner",
    "ProbeResult",
    "Proposal",
    "Rejection",
    "ReplicatedLog",
    "SeatAssignment",
    "SeatRequest",
    "Seating",
    "SeatingEntry",
    "ServiceBrowser",
    "TableInfo",
    "UndoEntry",
    "apply_action",
    "bounded_msgpack",
    "compute_log_rank",
    "create_listener",
    "limits",
    "normalize_join_code",
    "parse_address",
    "probe_host",
    "replace_assignment",
    "replace_assignments",
    "sanitize_name",
    "sanitize_text",
    "set_seat_colour",
]
