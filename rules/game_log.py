"""The move log of one game, with undo points and checkpoints."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Any, Final, Self

from rules.game import CHANCE, AutomaticMove, BadData, Data, Event, Game, IllegalMove, Move, State
from rules.prefixes import count_common_prefix

_CHECKPOINT_INTERVAL: Final = 32
"""Number of moves between checkpoints, which bounds the moves replayed by a seek."""


@dataclass(frozen=True, slots=True)
class AppliedMove[M: Move = Any, E: Event = Any]:
    """A move, the seat that made it (`CHANCE` for a draw), and the resulting events."""

    seat: int
    move: M
    events: Sequence[E]

    @property
    def is_irreversible(self) -> bool:
        """Whether this move blocks undo: it is a draw, or an automated opponent responded."""
        return self.seat == CHANCE or any(isinstance(event, AutomaticMove) for event in self.events)


class UndoBlockReason(Enum):
    """The reason why undo is unavailable."""

    NOTHING = auto()
    DRAW = auto()
    OTHER_PLAYER = auto()


class GameLog:
    """A game's move log and current state. Modify `state` and `steps` only through this class.

    The log starts from the serialized state `base` if there is one, and otherwise from a new game
    with `options`.
    """

    def __init__(
        self,
        game: Game,
        options: Mapping[str, Any],
        components: Data | None = None,
        base: Data | None = None,
    ) -> None:
        self.game = game
        self.options: Data = dict(options)
        self.components = components
        self.base = base
        self.state: State = (
            game.from_options(options, components)
            if base is None
            else game.from_data(base, components)
        )
        self.steps: list[AppliedMove] = []
        self.undo_points: list[int] = []
        """The log lengths that undo can restore, all within one seat's consecutive moves."""
        self._checkpoints = [self.state.copy()]

    def copy(self) -> Self:
        """Return an independent copy of this log."""
        log_copy = copy.copy(self)
        log_copy.state = self.state.copy()
        log_copy.steps = self.steps.copy()
        log_copy.undo_points = self.undo_points.copy()
        log_copy._checkpoints = self._checkpoints.copy()
        return log_copy

    def append_move(self, seat: int, move: Move) -> AppliedMove:
        """Apply `move` for `seat`, as in a replay, and clear all undo points."""
        entry = self._apply_move(seat, move)
        self.undo_points.clear()
        return entry

    def play_moves(self, moves: Sequence[Move], *, undoable: bool = True) -> list[AppliedMove]:
        """Apply `moves` of the deciding seat atomically, and return the new log entries.

        Adds an undo point if `undoable` and all moves are reversible; otherwise clears the undo
        points. Raises `IllegalMove` if `moves` is empty, or if any move is illegal or out of turn.
        """
        if not moves:
            raise IllegalMove("moves must not be empty")
        seat = self.state.decider
        if len(moves) > 1:
            state_copy = self.state.copy()
            for move in moves:
                _check_turn(state_copy, seat, move)
                state_copy.apply(move)
        start_index = len(self.steps)
        entries = [self._apply_move(seat, move) for move in moves]
        if not undoable or any(entry.is_irreversible for entry in entries):
            self.undo_points.clear()
        elif start_index and self.steps[start_index - 1].seat == seat:
            self.undo_points.append(start_index)
        else:
            self.undo_points = [start_index]
        return entries

    def get_state_at(self, move_count: int) -> State:
        """Return a copy of the state after the first `move_count` moves.

        Raises `IndexError` if `move_count` is outside the log.
        """
        if not 0 <= move_count <= len(self.steps):
            raise IndexError(f"move_count must be from 0 to {len(self.steps)}, not {move_count}")
        state = self._checkpoints[move_count // _CHECKPOINT_INTERVAL].copy()
        for entry in self.steps[move_count - move_count % _CHECKPOINT_INTERVAL : move_count]:
            state.apply(entry.move)
        return state

    def truncate_moves(self, move_count: int) -> list[AppliedMove]:
        """Truncate the log to `move_count` moves, even if undo is blocked, and return the removed
        entries.
        """
        self.state = self.get_state_at(move_count)
        removed_entries = self.steps[move_count:]
        del self.steps[move_count:]
        del self._checkpoints[move_count // _CHECKPOINT_INTERVAL + 1 :]
        self.undo_points = [point for point in self.undo_points if point < move_count]
        return removed_entries

    @property
    def undo_block_reason(self) -> UndoBlockReason | None:
        """The reason why undo is unavailable, or None. A pending draw also blocks undo."""
        if self.undo_points and self.state.decider != CHANCE:
            return None
        if all(entry.seat == CHANCE for entry in self.steps):
            return UndoBlockReason.NOTHING
        if CHANCE in (self.state.decider, self.steps[-1].seat):
            return UndoBlockReason.DRAW
        return UndoBlockReason.OTHER_PLAYER

    def undo_moves(self) -> list[AppliedMove]:
        """Revert the last `play_moves` call and return its entries; empty if undo is blocked."""
        return [] if self.undo_block_reason else self.truncate_moves(self.undo_points[-1])

    def restore_undo_points(self, points: Sequence[int]) -> None:
        """Set the undo points of a replayed log to `points`.

        Raises `BadData` if `points` are out of order or violate the undo rule.
        """
        is_ordered = all(a < b for a, b in pairwise([-1, *points, len(self.steps)]))
        entries = self.steps[points[0] :] if points else []
        seats = {entry.seat for entry in entries}
        if not is_ordered or len(seats) > 1 or any(entry.is_irreversible for entry in entries):
            raise BadData(f"undo points {list(points)} are invalid for this log")
        self.undo_points = list(points)

    def _apply_move(self, seat: int, move: Move) -> AppliedMove:
        _check_turn(self.state, seat, move)
        entry = AppliedMove(seat, move, tuple(self.state.apply(move)))
        self.steps.append(entry)
        if len(self.steps) % _CHECKPOINT_INTERVAL == 0:
            self._checkpoints.append(self.state.copy())
        return entry


def count_common_moves(first_log: Sequence[AppliedMove], second_log: Sequence[AppliedMove]) -> int:
    """Return the number of leading moves that are equal in `first_log` and `second_log`.

    Copies of a `GameLog` share their entries, and a shared entry implies a common prefix up to it.
    Only the entries after the last shared one are compared, so the cost is that of the difference.
    """
    shared_count = min(len(first_log), len(second_log))
    while shared_count and first_log[shared_count - 1] is not second_log[shared_count - 1]:
        shared_count -= 1
    return shared_count + count_common_prefix(
        ((entry.seat, entry.move) for entry in first_log[shared_count:]),
        ((entry.seat, entry.move) for entry in second_log[shared_count:]),
    )


def _check_turn(state: State, seat: int, move: Move) -> None:
    if state.decider != seat:
        raise IllegalMove(f"'{move}' is by seat {seat}, but the decider is {state.decider}")
