"""A match whose moves are proposed to the host and confirmed by the replicated log."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from net import (
    LogEntry,
    MoveEntry,
    PeerSnapshot,
    Proposal,
    Seating,
    SeatingEntry,
    apply_action,
    limits,
)
from nucleum_game.match.events import MatchUpdate, MovesUndone, PositionReset, SeatingChanged
from nucleum_game.match.lan.session import Session, convert_seating_to_seats
from nucleum_game.match.match import Match
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import SavedGame
from rules import AppliedMove, Move, UndoBlockReason
from rules.game_log import count_common_moves

_MAX_ANIMATED_MOVES = 40
"""A larger batch of new moves is treated as a resynchronization and is not animated."""


class LanMatch(Match):
    """A match that applies moves optimistically and rolls back any that the host rejects.

    Create it once `session` has a game. It closes the session.
    """

    records_results = False

    def __init__(self, session: Session) -> None:
        self.session = session
        self._rollback_count = session.rollback_count
        self.snapshot: PeerSnapshot = session.snapshot
        """The peer's snapshot as of the last `update`."""
        assert session.saved_game
        super().__init__(replace(session.saved_game, game_log=self.snapshot.build_game_log()))
        # UI components hold a reference to this list, so it is updated in place.
        self._seats = list(convert_seating_to_seats(self.seating))
        self.seats = self._seats
        self.bots.think_seconds = session.think_seconds
        self._pending_batches: deque[list[Move]] = deque()
        """The move batches that are applied locally but not confirmed. An undo is empty."""

    @property
    def autosave_path(self) -> Path:
        """The session's autosave path."""
        return self.session.autosave_path

    @property
    def seating(self) -> Seating:
        """The current seat assignments."""
        assert self.snapshot.seating
        return self.snapshot.seating

    @property
    def allows_hints(self) -> bool:
        """Whether the host has enabled hints."""
        return self.seating.allows_hints

    def is_local_human(self, seat: int) -> bool:
        """Return whether `seat` is played by a human at this peer."""
        return (
            super().is_local_human(seat)
            and self.seating.get_controller(seat) == self.snapshot.public_key
        )

    @property
    def is_local_turn(self) -> bool:
        """Whether a local human is to move and a host is accepting proposals."""
        return super().is_local_turn and self.snapshot.is_live

    @property
    def undo_block_reason(self) -> UndoBlockReason | None:
        """The reason why `undo` is unavailable. Only the peer that made a move can undo it."""
        if reason := super().undo_block_reason:
            return reason
        is_local = self.is_local_human(self.history[-1].seat) and self.snapshot.is_live
        return None if is_local else UndoBlockReason.OTHER_PLAYER

    def play_automatic_moves(self, moves: Sequence[Move]) -> None:
        """Apply `moves`, unless that would block another human's undo."""
        if not (self._game_log.undo_points and self.seats[self.history[-1].seat].is_human):
            self.play_moves(moves)

    def get_elapsed_seconds(self, seat: int) -> int:
        """Return the total time that `seat` has spent on decisions, in seconds."""
        snapshot = self.snapshot
        is_running = snapshot.is_live and snapshot.decider == seat
        current_seconds = time.monotonic() - snapshot.last_move_at if is_running else 0
        return int(snapshot.elapsed_ms[seat] / 1000 + current_seconds)

    def drain_error_messages(self) -> list[str]:
        """Return and clear the pending error messages of the match and the session."""
        return super().drain_error_messages() + self.session.drain_error_messages()

    def copy_confirmed_game(self) -> SavedGame:
        """Return a copy of the game without the moves that the host has not confirmed."""
        assert self.session.saved_game
        return self.session.saved_game.copy()

    def flush(self) -> None:
        """Block until the autosave contains all confirmed moves."""
        self.session.flush()

    def ensure_game_saved(self) -> bool:
        """Retry a failed autosave. Return whether all confirmed moves are saved."""
        return self.session.ensure_game_saved()

    def close(self) -> None:
        """Close the match and its session. The other peers continue the game."""
        super().close()
        self.session.close()

    def _get_deciding_bot(self) -> Seat | None:
        seat = super()._get_deciding_bot()
        is_local = (
            seat
            and self.snapshot.is_live
            and self.seating.get_controller(self.state.decider) == self.snapshot.public_key
        )
        return seat if is_local else None

    def _apply_moves(self, moves: Sequence[Move], undoable: bool = True) -> list[AppliedMove]:
        if len(moves) > limits.MAX_MOVES_PER_PROPOSAL:  # possible with a custom set
            self._game_log.copy().play_moves(moves)
            head = moves[: limits.MAX_MOVES_PER_PROPOSAL]
            tail = moves[limits.MAX_MOVES_PER_PROPOSAL :]
            return self._apply_moves(head, undoable) + self._apply_moves(tail, undoable)
        digest = self.state.digest()
        applied_moves = super()._apply_moves(moves, undoable)
        self._submit_proposal(digest, [applied_move.move for applied_move in applied_moves])
        return applied_moves

    def _undo_last_batch(self) -> list[AppliedMove]:
        digest = self.state.digest()
        applied_moves = super()._undo_last_batch()
        self._submit_proposal(digest, [])
        return applied_moves

    def _submit_proposal(self, digest: str, moves: list[Move]) -> None:
        action_count = self.snapshot.action_count + len(self._pending_batches)
        proposal = Proposal(action_count, digest, tuple(map(self.game.encode_move, moves)))
        self._pending_batches.append(moves)
        self.session.commands.submit_proposal(proposal)

    def _apply_pending_moves(self) -> None:
        """Apply the newly confirmed entries, and roll back proposals that were not accepted."""
        rollback_count = self.session.rollback_count  # read first: it is published last
        snapshot, previous = self.session.snapshot, self.snapshot
        if snapshot is previous and rollback_count == self._rollback_count:
            return
        may_confirm_pending = snapshot.is_live and rollback_count == self._rollback_count
        self.snapshot, self._rollback_count = snapshot, rollback_count
        updates: list[MatchUpdate] = []
        entries = snapshot.list_entries_since(previous)
        is_consistent = entries is not None and self._apply_entries(entries, updates)
        if not is_consistent or (self._pending_batches and not may_confirm_pending):
            updates += self._rebuild_game_log()
        if len(updates) > _MAX_ANIMATED_MOVES:
            updates = [PositionReset()]
        if (snapshot.seating, snapshot.is_live) != (previous.seating, previous.is_live):
            self._seats[:] = convert_seating_to_seats(self.seating)
            updates.append(SeatingChanged())
        if updates:
            self._redo_stack.clear()
            self._on_state_changed(updates)

    def _apply_entries(self, entries: Sequence[LogEntry], updates: list[MatchUpdate]) -> bool:
        """Apply `entries` to the log, appending the resulting updates to `updates`.

        An entry that matches the oldest pending batch only confirms it. Returns False at the first
        mismatch, and otherwise True.
        """
        for entry in entries:
            if isinstance(entry, SeatingEntry):
                continue
            if self._pending_batches:
                encoded_moves = entry.moves if isinstance(entry, MoveEntry) else ()
                moves = list(map(self.game.decode_move, encoded_moves))
                if moves != self._pending_batches.popleft():
                    return False
            elif isinstance(entry, MoveEntry):
                updates += apply_action(self._game_log, entry)
            else:
                updates.append(MovesUndone(tuple(apply_action(self._game_log, entry))))
        return True

    def _rebuild_game_log(self) -> list[MatchUpdate]:
        """Rebuild the game log from `snapshot`, discarding the pending batches.

        Returns the updates that transform the old log into the new one.
        """
        old_log, self._game_log = self._game_log, self.snapshot.build_game_log()
        self._pending_batches.clear()
        if old_log.base != self._game_log.base:
            legacy_moves = self.copy_confirmed_game().legacy_moves
            self._saved_game = replace(self._saved_game, legacy_moves=legacy_moves)
            return [PositionReset()]
        common_count = count_common_moves(old_log.steps, self.history)
        removed, added = tuple(old_log.steps[common_count:]), self.history[common_count:]
        return [MovesUndone(removed), *added] if removed else list(added)
