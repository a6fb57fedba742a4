"""Wire messages and log entries. Names and chat text are sanitized on construction.

A field's wire name is its attribute name, so a rename requires a new `PROTOCOL_VERSION`. `Probe`,
`ProbeResponse` and `TableInfo` pin their names, because every version must decode them.
"""

import ipaddress
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, field
from msgspec.structs import force_setattr

from net.protocol import limits
from net.protocol.sanitize import sanitize_name, sanitize_text
from rules import Data

HUMAN: Final = "human"
MAP_UNITS: Final = 10_000

type Count = Annotated[int, Meta(ge=0, le=2**62)]
type PublicKey = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]
"""A peer's hex-encoded public key, or empty for none."""
type PublicKeys = Annotated[tuple[PublicKey, ...], Meta(max_length=2 * limits.MAX_SEATS)]
type Identifier = Annotated[str, Meta(pattern=r"\A[a-z0-9_]{0,32}\Z")]
type DisplayName = Annotated[str, Meta(max_length=limits.MAX_NAME_LENGTH)]
type ChatText = Annotated[str, Meta(max_length=limits.MAX_CHAT_LENGTH)]
type JoinCode = Annotated[str, Meta(pattern=r"\A\w*\Z", max_length=limits.MAX_CODE_LENGTH)]
type Digest = Annotated[str, Meta(max_length=128)]
type ShortBytes = Annotated[bytes, Meta(max_length=64)]
type EncodedMoves = Annotated[tuple[Data, ...], Meta(max_length=limits.MAX_MOVES_PER_PROPOSAL)]
type Coordinate = Annotated[int, Meta(ge=0, le=MAP_UNITS)]
type LogRank = tuple[Count, Count, Count]
"""A log's sort key: last elected epoch, length under elected hosts, and total length."""
type RulesVersion = tuple[Identifier, Count]
"""A game's name and the version of its rules."""
type Phase = Literal["lobby", "gathering", "playing"]
"""The lobby of a new game, the lobby of a saved game, or a game in progress."""
type CloseCode = Literal[
    "code", "busy", "full", "version", "removed", "replaced", "closed", "differs", "unreachable"
]


class WireStruct(msgspec.Struct, frozen=True, omit_defaults=True):
    """The base class of messages and their nested structs."""


class NamedStruct(WireStruct, frozen=True):
    """A struct with a user-entered `name`, sanitized on construction."""

    name: DisplayName

    def __post_init__(self) -> None:
        force_setattr(self, "name", sanitize_name(self.name))


class Address(WireStruct, frozen=True):
    """A peer's IP address and port. Host names are rejected, so no peer can trigger DNS."""

    host: Annotated[str, Meta(pattern=r"\A[\w.:%-]{2,64}\Z")]
    port: Annotated[int, Meta(ge=1, le=65_535)]

    def __post_init__(self) -> None:
        ipaddress.ip_address(self.host)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


type Addresses = Annotated[tuple[Address, ...], Meta(max_length=limits.MAX_ADDRESSES)]


class PlayerRequest(NamedStruct, frozen=True):
    """A guest's request for one seat, with the player's name, preferred colour and kind."""

    colour: Identifier = ""
    kind: Identifier = HUMAN


type PlayerRequests = Annotated[tuple[PlayerRequest, ...], Meta(max_length=limits.MAX_SEATS)]


class PreviousOwner(NamedStruct, frozen=True):
    """The owner of a seat before it was transferred to another peer."""

    public_key: PublicKey


class SeatAssignment(NamedStruct, frozen=True):
    """The assignment of one seat.

    If `owner` is empty, the host controls a bot seat and a human seat is open.
    """

    colour: Identifier
    kind: Identifier = HUMAN
    owner: PublicKey = ""
    substitute_bot: Identifier = ""
    """The kind of bot that plays while the owner is disconnected."""
    previous_owner: PreviousOwner | None = None

    @property
    def is_open(self) -> bool:
        """Whether this is a human seat without an owner."""
        return self.kind == HUMAN and not self.owner

    @property
    def active_kind(self) -> str:
        """The kind of player that currently moves for this seat."""
        return self.substitute_bot or self.kind


class Seating(WireStruct, frozen=True):
    """The seat assignments, the host, the voters and the table's options."""

    assignments: Annotated[
        tuple[SeatAssignment, ...], Meta(min_length=1, max_length=limits.MAX_SEATS)
    ]
    host: PublicKey
    voters: PublicKeys = ()
    shows_clocks: bool = False
    allows_hints: bool = True

    def get_controller(self, seat: int) -> str:
        """Return the public key of the peer that may move for `seat`."""
        assignment = self.assignments[seat]
        return self.host if assignment.substitute_bot or not assignment.owner else assignment.owner

    def list_player_requests(self, public_key: str) -> list[PlayerRequest]:
        """Return the requests that describe the seats owned by `public_key`."""
        return [
            PlayerRequest(assignment.name, assignment.colour, assignment.kind)
            for assignment in self.assignments
            if assignment.owner == public_key
        ]

    def list_owned_seats(self, public_key: str) -> list[int]:
        """Return the indices of the seats owned by `public_key`."""
        return [
            seat
            for seat, assignment in enumerate(self.assignments)
            if assignment.owner == public_key
        ]


class Member(NamedStruct, frozen=True):
    """A peer at the table, either connected or expected to reconnect."""

    public_key: PublicKey
    addresses: Addresses = ()
    is_connected: bool = True
    is_ready: bool = False
    unreachable_keys: PublicKeys = ()
    """The guests that this member has failed to connect to."""


class LogSetup(WireStruct, frozen=True):
    """The options, components and optional base state from which a log starts."""

    options: Data
    components: Data
    base: Data | None = None


class TableInfo(WireStruct, frozen=True):
    """Public information about a table. Later protocol versions may only add fields."""

    protocol: Count = field(name="protocol")
    table: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")] = field(name="table")
    game: Identifier = field(name="game")
    rules_version: Count = field(name="rules_version")
    hosting: bool = field(name="hosting")
    host: DisplayName = field(name="host")
    state: Identifier = field(name="state")
    """A `Phase` value, or "over"."""
    seats: Count = field(name="seats")
    open_seats: Count = field(name="open_seats")

    def __post_init__(self) -> None:
        force_setattr(self, "host", sanitize_name(self.host))


class TaggedStruct(WireStruct, frozen=True, tag_field="is"):
    """The base class of messages and log entries, which carry a type tag."""


class MoveEntry(TaggedStruct, frozen=True, tag="move_entry"):
    """A log entry for one move batch or draw, with its duration and resulting digest."""

    seat: Annotated[int, Meta(ge=-1, lt=limits.MAX_SEATS)]
    moves: EncodedMoves
    digest: Digest
    undoable: bool = False
    duration_ms: Count = 0


class UndoEntry(TaggedStruct, frozen=True, tag="undo_entry"):
    """A log entry that undoes the last move batch."""

    digest: Digest
    duration_ms: Count = 0


class SeatingEntry(TaggedStruct, frozen=True, tag="seating_entry"):
    """A log entry for a new host or seating. Epoch 0 marks a host that was not elected."""

    seating: Seating
    epoch: Count


type LogEntry = MoveEntry | UndoEntry | SeatingEntry


class Probe(TaggedStruct, frozen=True, tag="knock"):
    """The initiator's first message, identical in every protocol version."""

    nonce: ShortBytes = field(name="nonce")


class ProbeResponse(TaggedStruct, frozen=True, tag="greeting"):
    """The response to a `Probe`, signed over the initiator's nonce."""

    table_info: TableInfo = field(name="notice")
    public_key: PublicKey = field(name="key")
    nonce: ShortBytes = field(name="nonce")
    signature: ShortBytes = field(name="signature")


class PeerStatus(TaggedStruct, frozen=True, tag="peer_status"):
    """A peer's election status. It is a vote if `promised_epoch` is the requested epoch."""

    log_rank: LogRank
    promised_epoch: Count
    role: Literal["host", "guest", "searching"]
    has_quorum: bool = False
    action_count: Count | None = None
    """The number of move and undo entries in the peer's log."""

    @property
    def highest_epoch(self) -> int:
        """The highest epoch that the peer has promised or holds in its log."""
        return max(self.promised_epoch, self.log_rank[0])


class VoteRequest(TaggedStruct, frozen=True, tag="vote_request"):
    """A candidate's request for a vote in `epoch`, with the rank of its log."""

    epoch: Count
    log_rank: LogRank


class SeatRequest(TaggedStruct, NamedStruct, frozen=True, tag="seat_request"):
    """A guest's display name, requested seats and ready flag."""

    players: PlayerRequests = ()
    is_ready: bool = False


class JoinRequest(TaggedStruct, frozen=True, tag="join_request"):
    """The initiator's identity and request to join, signed over the listener's nonce."""

    public_key: PublicKey
    signature: ShortBytes
    protocol_version: Count
    rules_versions: Annotated[tuple[RulesVersion, ...], Meta(max_length=limits.MAX_GAMES)]
    """Every game that the initiator supports, since a lobby can switch games."""
    code: JoinCode
    seat_request: SeatRequest
    addresses: Addresses
    status: PeerStatus
    vote_request: VoteRequest | None = None


class CloseReason(TaggedStruct, frozen=True, tag="close_reason"):
    """The last message on a connection, with the reason for closing it."""

    reason: CloseCode


class LobbyState(TaggedStruct, frozen=True, tag="lobby_state"):
    """The table's current phase, seating and members.

    A guest is admitted when it first receives this message.
    """

    phase: Phase
    code: JoinCode
    seating: Seating
    options: Data
    members: Annotated[
        tuple[Member, ...], Meta(max_length=limits.MAX_SPECTATORS + 2 * limits.MAX_SEATS)
    ]
    move_count: Count = 0
    """The number of moves in the saved game during the "gathering" phase."""
    game: Identifier = ""

    def get_member(self, public_key: str) -> Member | None:
        """Return the member with `public_key`, or None."""
        return next((member for member in self.members if member.public_key == public_key), None)

    @property
    def unfilled_seat_count(self) -> int:
        """The number of seats that are open, or have an absent owner and no substitute bot."""
        return sum(
            assignment.is_open
            or bool(
                assignment.owner
                and not assignment.substitute_bot
                and not self.is_connected(assignment.owner)
            )
            for assignment in self.seating.assignments
        )

    def is_connected(self, public_key: str) -> bool:
        """Return whether `public_key` is the host or is connected to it."""
        return any(
            member.public_key == public_key and member.is_connected for member in self.members
        )


class LogRequest(TaggedStruct, frozen=True, tag="log_request"):
    """A resuming host's request for a guest's log that outranks its own."""


class FullLog(TaggedStruct, frozen=True, tag="full_log"):
    """A complete log: the setup and all entries."""

    setup: LogSetup
    entries: tuple[LogEntry, ...]
    base_rank: LogRank = (0, 0, 0)
    """The rank of the entries that `setup.base` replaces."""


class AppendEntries(TaggedStruct, frozen=True, tag="append_entries"):
    """New log entries, and the index of the first."""

    start_index: Count
    entries: tuple[LogEntry, ...]


class Proposal(TaggedStruct, frozen=True, tag="proposal"):
    """A move batch, or an undo if `moves` is empty, valid at `action_count` and `digest`."""

    action_count: Count
    digest: Digest
    moves: EncodedMoves = ()


class Rejection(TaggedStruct, frozen=True, tag="rejection"):
    """The host's rejection of a proposal or chat request."""

    reason: Literal["late", "not_yours", "illegal", "too_long", "too_fast"]


class ReachabilityReport(TaggedStruct, frozen=True, tag="reachability_report"):
    """A guest's list of the other guests that it cannot connect to."""

    unreachable_keys: PublicKeys


class ChatRequest(TaggedStruct, frozen=True, tag="chat_request"):
    """Chat text, or a map ping whose `position` is in `MAP_UNITS`."""

    text: ChatText = ""
    position: tuple[Coordinate, Coordinate] | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "text", sanitize_text(self.text)[: limits.MAX_CHAT_LENGTH])


class ChatMessage(TaggedStruct, NamedStruct, frozen=True, tag="chat_message"):
    """A `ChatRequest` with the sender added by the host. A spectator's `colour` is empty."""

    colour: Identifier
    content: ChatRequest


class ChatHistory(TaggedStruct, frozen=True, tag="chat_history"):
    """The table's recent chat, sent to a guest that joins or reconnects."""

    messages: Annotated[tuple[ChatMessage, ...], Meta(max_length=limits.MAX_CHAT_HISTORY)]


class Heartbeat(TaggedStruct, frozen=True, tag="heartbeat"):
    """A keep-alive message that resets the receiver's idle timeout."""


type Message = (
    Probe
    | ProbeResponse
    | JoinRequest
    | PeerStatus
    | VoteRequest
    | CloseReason
    | LobbyState
    | LogRequest
    | FullLog
    | AppendEntries
    | Proposal
    | Rejection
    | SeatRequest
    | ReachabilityReport
    | ChatRequest
    | ChatMessage
    | ChatHistory
    | Heartbeat
)
