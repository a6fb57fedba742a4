"""The stored form of a LAN peer's replication state, independent of the wire format.

Attribute names match those of the types in `net`, so that `msgspec.convert` maps between the two.
"""

import ipaddress
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules import Data

type _Count = Annotated[int, Meta(ge=0, le=2**62)]
type _PublicKey = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]
type _PublicKeys = Annotated[tuple[_PublicKey, ...], Meta(max_length=16)]
type _Identifier = Annotated[str, Meta(pattern=r"\A[a-z0-9_]{0,32}\Z")]
type _Name = Annotated[str, Meta(max_length=16)]
type _Digest = Annotated[str, Meta(max_length=128)]


class _Stored(Struct, frozen=True, omit_defaults=True):
    pass


class _Address(_Stored, frozen=True):
    host: Annotated[str, Meta(pattern=r"\A[\w.:%-]{2,64}\Z")] = field(name="host")
    port: Annotated[int, Meta(ge=1, le=65_535)] = field(name="port")

    def __post_init__(self) -> None:
        ipaddress.ip_address(self.host)


class _PreviousOwner(_Stored, frozen=True):
    name: _Name = field(name="name")
    public_key: _PublicKey = field(name="key")


class _SeatAssignment(_Stored, frozen=True):
    name: _Name = field(name="name")
    colour: _Identifier = field(name="colour")
    kind: _Identifier = field(name="kind", default="human")
    owner: _PublicKey = field(name="owner", default="")
    substitute_bot: _Identifier = field(name="stand_in", default="")
    previous_owner: _PreviousOwner | None = field(name="former", default=None)


class _Seating(_Stored, frozen=True):
    assignments: Annotated[tuple[_SeatAssignment, ...], Meta(min_length=1, max_length=8)] = field(
        name="places"
    )
    host: _PublicKey = field(name="host")
    voters: _PublicKeys = field(name="voters", default=())
    shows_clocks: bool = field(name="clocks", default=False)
    allows_hints: bool = field(name="hints", default=True)


class _Member(_Stored, frozen=True):
    name: _Name = field(name="name")
    public_key: _PublicKey = field(name="key")
    addresses: Annotated[tuple[_Address, ...], Meta(max_length=8)] = field(
        name="addresses", default=()
    )
    is_connected: bool = field(name="present", default=True)
    is_ready: bool = field(name="ready", default=False)
    unreachable_keys: _PublicKeys = field(name="unreached", default=())


class StoredLobbyState(_Stored, frozen=True, tag_field="is", tag="room"):
    """The table's phase, seating and members."""

    phase: Literal["lobby", "gathering", "playing"] = field(name="phase")
    code: Annotated[str, Meta(pattern=r"\A\w*\Z", max_length=32)] = field(name="code")
    seating: _Seating = field(name="seating")
    options: Data = field(name="options")
    members: Annotated[tuple[_Member, ...], Meta(max_length=64)] = field(name="members")
    move_count: _Count = field(name="moves", default=0)
    game: _Identifier = field(name="game", default="")


class StoredMoveEntry(_Stored, frozen=True, tag_field="is", tag="played"):
    """A log entry for one move batch or draw."""

    seat: Annotated[int, Meta(ge=-1, lt=8)] = field(name="seat")
    moves: Annotated[tuple[Data, ...], Meta(max_length=64)] = field(name="moves")
    digest: _Digest = field(name="digest")
    undoable: bool = field(name="undoable", default=False)
    duration_ms: _Count = field(name="ms", default=0)


class StoredUndoEntry(_Stored, frozen=True, tag_field="is", tag="undone"):
    """A log entry that undoes the last move batch."""

    digest: _Digest = field(name="digest")
    duration_ms: _Count = field(name="ms", default=0)


class StoredSeatingEntry(_Stored, frozen=True, tag_field="is", tag="seated"):
    """A log entry for a new host or seating."""

    seating: _Seating = field(name="seating")
    epoch: _Count = field(name="epoch")


type StoredEntry = StoredMoveEntry | StoredUndoEntry | StoredSeatingEntry


class LanSaveState(Struct, frozen=True):
    """The replication state in a LAN game's save. It contains no private key."""

    public_key: _PublicKey = field(name="me")
    promised_epoch: _Count = field(name="promised")
    lobby_state: StoredLobbyState = field(name="room")
    entries: tuple[StoredEntry, ...] = field(name="entries")
