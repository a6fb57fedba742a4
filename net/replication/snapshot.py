"""The immutable view of a peer that the application reads."""

from dataclasses import dataclass
from typing import Literal

from net.protocol.messages import (
    Address,
    ChatMessage,
    CloseCode,
    LobbyState,
    LogEntry,
    LogSetup,
    Seating,
    SeatingEntry,
    SeatRequest,
    TableInfo,
)
from net.replication.replicated_log import apply_action, create_game_log
from rules import NOBODY, Game, GameLog


@dataclass(frozen=True, slots=True, kw_only=True)
class PeerSnapshot:
    """A peer's state, safe to read on another thread. The defaults apply while it has no log."""

    public_key: str
    table_id: str
    game: Game
    role: Literal["host", "guest", "searching"]
    close_reason: CloseCode | None
    """The reason why this peer has permanently left the table, or None."""
    incompatible_table: TableInfo | None
    lobby_state: LobbyState | None
    is_live: bool
    """Whether moves can currently be proposed."""
    promised_epoch: int
    last_move_at: float
    addresses: tuple[Address, ...]
    seat_request: SeatRequest
    chat_history: tuple[ChatMessage, ...]
    setup: LogSetup | None = None
    entries: tuple[LogEntry, ...] = ()
    """The confirmed entries, which the local rules have validated."""
    seating: Seating | None = None
    action_count: int = 0
    elapsed_ms: tuple[int, ...] = ()
    decider: int = NOBODY
    is_over: bool = False

    def list_entries_since(self, previous: PeerSnapshot) -> tuple[LogEntry, ...] | None:
        """Return the entries appended after `previous`, or None if its log is not a prefix."""
        count = len(previous.entries)
        is_prefix = (self.setup, self.entries[:count]) == (previous.setup, previous.entries)
        return self.entries[count:] if is_prefix else None

    def build_game_log(self) -> GameLog:
        """Return a new game log with all `entries` applied."""
        assert self.setup
        game_log = create_game_log(self.game, self.setup)
        for entry in self.entries:
            if not isinstance(entry, SeatingEntry):
                apply_action(game_log, entry)
        return game_log
