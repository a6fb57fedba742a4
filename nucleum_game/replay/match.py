"""A read-only match that seeks within a recorded game."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nucleum_game.frontend.history import GameHistory
from nucleum_game.match import Match, PositionReset
from nucleum_game.storage.saves import SavedGame
from rules import CHANCE, GameLog


class ReplayMatch(Match):
    """A match without decisions or autosaves. An index is a number of applied moves.

    It starts at `first_index`, after the setup draws. `full_match` is the game as it was saved.
    """

    shows_prompt = False
    records_results = False
    shows_results = False

    def __init__(self, saved: SavedGame, game_history: GameHistory) -> None:
        super().__init__(saved.copy(), is_live=False)
        self.full_match = Match(saved, is_live=False)
        self.game_history = game_history
        self._full_log, steps = saved.game_log, saved.game_log.steps
        self.last_index = len(steps)
        self.turns = self.game_history.list_turns(steps, saved.game_log.state.is_over)
        self.round_starts = [
            point.move_count for point in self.game_history.list_chart_points(self.full_match)[:-1]
        ]
        decision_indices = (index for index, step in enumerate(steps) if step.seat != CHANCE)
        self.first_index = next(decision_indices, self.last_index)
        starts = {turn.start for turn in self.turns if turn.start > self.first_index}
        self.turn_boundaries = sorted({self.first_index, *starts, self.last_index})
        boundaries, has_events = set(self.turn_boundaries), False
        for move_count in range(self.first_index + 1, self.last_index):
            # A move without events is grouped with the next, and a draw with the preceding move.
            has_events = has_events or bool(steps[move_count - 1].events)
            if move_count in boundaries or (has_events and steps[move_count].seat != CHANCE):
                boundaries.add(move_count)
                has_events = False
        self.move_boundaries = sorted(boundaries)
        self._game_log = self._copy_log_prefix(self.first_index)

    @property
    def has_ended(self) -> bool:
        """Whether `full_match` has ended."""
        return self.full_match.has_ended

    def is_local_human(self, seat: int) -> bool:
        """Return False, as no seat is playable in a replay."""
        return False

    @property
    def current_index(self) -> int:
        """The number of moves applied so far."""
        return len(self.history)

    def find_next_boundary(self, boundaries: Sequence[int]) -> int:
        """Return the first of `boundaries` after `current_index`, or else the last one."""
        return boundaries[min(bisect_right(boundaries, self.current_index), len(boundaries) - 1)]

    def find_previous_boundary(self, boundaries: Sequence[int]) -> int:
        """Return the last of `boundaries` before `current_index`, or else the first one."""
        return boundaries[max(bisect_left(boundaries, self.current_index) - 1, 0)]

    def seek_to_move(self, index: int) -> None:
        """Seek to `index`, clamped between `first_index` and `last_index`."""
        index = max(self.first_index, min(self.last_index, index))
        if index != self.current_index:
            self._game_log = self._copy_log_prefix(index)
            self._on_state_changed([PositionReset()])

    def apply_next_move(self) -> None:
        """Apply the moves up to the next of `move_boundaries`, for the table to animate."""
        next_moves = self._full_log.steps[
            self.current_index : self.find_next_boundary(self.move_boundaries)
        ]
        if next_moves:
            self._on_state_changed(
                [self._game_log.append_move(step.seat, step.move) for step in next_moves]
            )

    @contextmanager
    def visit_move_index(self, index: int) -> Iterator[None]:
        """Seek to `index` for the duration of the `with` block, without notifying the table."""
        game_log, self._game_log = self._game_log, self._copy_log_prefix(index)
        try:
            yield
        finally:
            self._game_log = game_log

    def to_saved_game(self) -> SavedGame:
        """Return the full game, regardless of `current_index`."""
        return self.full_match.to_saved_game()

    def create_branch(self) -> Match:
        """Return a new autosaved match that continues from `current_index`."""
        return Match.create_with_autosave(self.to_saved_game().create_branch(self.current_index))

    def _copy_log_prefix(self, index: int) -> GameLog:
        game_log = self._full_log.copy()
        game_log.truncate_moves(index)
        return game_log
