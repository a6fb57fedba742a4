"""Conversion between the types of `net` and their stored forms."""

from collections.abc import Iterable
from typing import Any, Final

import msgspec

from net import LobbyState, LogEntry, MoveEntry, SeatingEntry, UndoEntry
from nucleum_game.storage.saves.lan_state import (
    LanSaveState,
    StoredEntry,
    StoredLobbyState,
    StoredMoveEntry,
    StoredSeatingEntry,
    StoredUndoEntry,
)

_STORED_TYPES: Final[dict[type, type]] = {
    MoveEntry: StoredMoveEntry,
    UndoEntry: StoredUndoEntry,
    SeatingEntry: StoredSeatingEntry,
}
_WIRE_TYPES: Final = {stored: wire for wire, stored in _STORED_TYPES.items()}


def _convert_struct(struct: msgspec.Struct, target_types: dict[type, type]) -> Any:
    return msgspec.convert(struct, target_types[type(struct)], from_attributes=True)


def convert_to_stored_lobby_state(lobby_state: LobbyState) -> StoredLobbyState:
    """Return the stored form of `lobby_state`."""
    return msgspec.convert(lobby_state, StoredLobbyState, from_attributes=True)


def convert_to_stored_entries(entries: Iterable[LogEntry]) -> tuple[StoredEntry, ...]:
    """Return the stored form of `entries`."""
    return tuple(_convert_struct(entry, _STORED_TYPES) for entry in entries)


def convert_to_lobby_state(lan_state: LanSaveState) -> LobbyState:
    """Return the lobby state in `lan_state`."""
    return msgspec.convert(lan_state.lobby_state, LobbyState, from_attributes=True)


def convert_to_log_entries(lan_state: LanSaveState) -> tuple[LogEntry, ...]:
    """Return the log entries in `lan_state`."""
    return tuple(_convert_struct(entry, _WIRE_TYPES) for entry in lan_state.entries)
