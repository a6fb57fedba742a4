"""The match controller, which coordinates seats, rules, undo, bots and the autosave."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from nucleum_game.bots.worker import BotWorker, MoveRequest
from nucleum_game.i18n import _
from nucleum_game.match.batches import SuspendedBatch, split_at_draw
from nucleum_game.match.bot_controller import BotController, MoveWorker
from nucleum_game.match.events import MatchUpdate, MovesUndone
from nucleum_game.seats import Seat
from nucleum_game.storage import saves
from nucleum_game.storage.saves import Autosaver, SavedGame, SaveError, StoredMove, generate_seed
from rules import (
    CHANCE,
    AppliedMove,
    Data,
    Game,
    GameLog,
    IllegalMove,
    Move,
    State,
    UndoBlockReason,
)


class Match:
    """One game in progress. Create it with `create_new_game`, `from_save` or `from_save_at_move`.

    Call `close` when finished.
    """

    confirms_risky_moves: ClassVar[bool] = True
    """Whether the table asks for confirmation of an irreversible or wasteful move."""
    plays_automatic_moves = True
    """Whether the table plays a local human's moves that need no decision."""
    records_results: ClassVar[bool] = True
    """Whether it can count as a daily attempt and enter the solo records."""
    shows_hint_button: ClassVar[bool] = True
    shows_prompt: ClassVar[bool] = True
    """Whether the table draws its hint button, which is disabled unless `allows_hints`."""
    shows_results: ClassVar[bool] = True
    """Whether the table opens the results when it reaches the final state."""

    def __init__(
        self,
        saved_game: SavedGame,
        *,
        autosaver: Autosaver | None = None,
        is_live: bool = True,
        bot_worker: MoveWorker | None = None,
        draw_move: Callable[[State], Move] | None = None,
    ) -> None:
        """Initialize a match for `saved_game`, which `autosaver` writes if given.

        `bot_worker` defaults to a `BotWorker`, and `draw_move` to the seed's `Dealer`. Draws, bots
        and the autosave run only if `is_live`.
        """
        self.game: Game = saved_game.game_log.game
        self.seats: Sequence[Seat] = saved_game.seats
        self.options: Data = saved_game.game_log.options
        self.seed = saved_game.seed
        self.id = saved_game.id
        self.revision = 0
        """A counter that increments on every state change."""
        self.is_live = is_live
        """Whether draws, bots and the autosave run, as opposed to a static view."""
        self.bots = BotController(bot_worker or BotWorker())
        self._saved_game = saved_game
        self._autosaver = autosaver
        self._draw_move = draw_move
        self._suspended_batch: SuspendedBatch | None = None
        self._redo_stack: list[list[Move]] = []
        self._chained_undo_points: dict[int, list[int]] = {}
        """The undo points before each automatic batch, by the index of its first move."""
        self._pending_updates: list[MatchUpdate] = []
        self._error_messages: list[str] = []

    @classmethod
    def create_new_game(
        cls,
        game_name: str,
        seats: Sequence[Seat],
        options: Mapping[str, Any],
        seed: int | None = None,
        components: Data | None = None,
    ) -> Self:
        """Return an autosaved match for a new game, with a random seed if `seed` is None.

        The first `update` applies the setup draws. Raises `SeatError` or `BadData`.
        """
        seed = generate_seed() if seed is None else seed
        return cls.create_with_autosave(
            SavedGame.create_new_game(game_name, seats, options, seed, components)
        )

    @classmethod
    def create_with_autosave(cls, saved_game: SavedGame) -> Self:
        """Create a match for `saved_game`, which has no file yet, and autosave it immediately."""
        match = cls(saved_game, autosaver=Autosaver(saves.choose_autosave_path(saved_game)))
        match._schedule_autosave()
        return match

    @classmethod
    def from_save(cls, path: Path) -> Self:
        """Load the save at `path` to continue playing. Raises `SaveError`."""
        saved_game, autosave_path, warnings = saves.resume_save(path)
        match = cls(saved_game, autosaver=Autosaver(autosave_path))
        match._error_messages += warnings
        return match

    @classmethod
    def from_save_at_move(cls, path: Path, move_count: int | None = None) -> Self:
        """Load the save at `path` as of `move_count` moves (default: all).

        The match makes no draws, runs no bots and has no autosave. Raises `SaveError`.
        """
        saved_game = saves.load_save(path).saved_game
        min_count, max_count = len(saved_game.legacy_moves), saved_game.move_count
        if move_count is not None:
            if not min_count <= move_count <= max_count:
                message = _("{file} can show moves {first} to {last}, not {move}.")
                raise SaveError(
                    message.format(file=path.name, first=min_count, last=max_count, move=move_count)
                )
            saved_game.game_log.truncate_moves(move_count - min_count)
        return cls(saved_game, is_live=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @property
    def autosave_path(self) -> Path | None:
        """The file that is written after every move, or None."""
        return self._autosaver.path if self._autosaver else None

    @property
    def state(self) -> State:
        """The current state. Do not mutate or cache it: undo replaces the object."""
        return self._game_log.state

    @property
    def components(self) -> Data | None:
        """The custom component set, or None for the standard set."""
        return self._game_log.components

    @property
    def history(self) -> list[AppliedMove]:
        """All applied moves, including draws. Do not mutate it."""
        return self._game_log.steps

    @property
    def legacy_moves(self) -> tuple[StoredMove, ...]:
        """The moves that precede `history` and cannot be replayed under the current rules."""
        return self._saved_game.legacy_moves

    @property
    def move_count(self) -> int:
        """The total number of moves, including `legacy_moves` and draws."""
        return self._saved_game.move_count

    @property
    def deciding_seat(self) -> Seat | None:
        """The seat to move, or None if a draw is pending or the game is over."""
        decider = self.state.decider
        return self.seats[decider] if decider >= 0 else None

    def is_local_human(self, seat: int) -> bool:
        """Return whether `seat` is played by a local human."""
        return seat >= 0 and self.seats[seat].is_human

    @property
    def has_local_human(self) -> bool:
        """Whether any seat is played by a local human."""
        return any(map(self.is_local_human, range(len(self.seats))))

    @property
    def is_local_turn(self) -> bool:
        """Whether the pending decision belongs to a local human."""
        return self.is_local_human(self.state.decider)

    def get_state_at(self, move_count: int) -> State:
        """Return a copy of the state after the first `move_count` moves of `history`."""
        return self._game_log.get_state_at(move_count)

    def to_saved_game(self) -> SavedGame:
        """Return a copy of the game that later moves do not affect."""
        return replace(self._saved_game, seats=tuple(self.seats), game_log=self._game_log.copy())

    @property
    def is_branch(self) -> bool:
        """Whether the match branches from a replay or repeats a daily game."""
        return self._saved_game.is_branch

    def exclude_from_records(self) -> None:
        """Set `is_branch`, which persists in every later save of this match."""
        self._saved_game = replace(self._saved_game, is_branch=True)
        self._schedule_autosave()

    @property
    def has_ended(self) -> bool:
        """Whether the game was completed, regardless of a replay's current index."""
        return self.state.is_over

    def play_moves(self, moves: Sequence[Move]) -> None:
        """Apply a local human's `moves` atomically as one batch. Raises `IllegalMove`.

        If a move causes a draw, the remaining moves are suspended, and `update` applies them after
        the draw.
        """
        if not self.is_local_turn:
            raise IllegalMove(f"seat {self.state.decider} is not a human player on this peer")
        moves, pending_moves = split_at_draw(self.state, moves)
        self._on_moves_applied(self._apply_moves(moves))
        self._suspended_batch = (
            SuspendedBatch(tuple(self.history), pending_moves) if pending_moves else None
        )

    def play_automatic_moves(self, moves: Sequence[Move]) -> None:
        """Apply `moves` like `play_moves`, but undo them together with the previous batch."""
        self._chained_undo_points[len(self.history)] = self._game_log.undo_points.copy()
        self.play_moves(moves)

    def update(self, bots_may_move: bool) -> None:
        """Apply pending draws, resume a suspended batch and poll the bot, without blocking.

        The bot's moves are applied only if `bots_may_move` is true. Does nothing unless `is_live`.
        """
        if not self.is_live:
            return
        self._apply_pending_moves()
        while self._suspended_batch and self.state.decider != CHANCE:
            self._resume_batch(self._suspended_batch)
            self._apply_pending_moves()
        if seat := self._get_deciding_bot():
            moves = self.bots.poll_moves(self._saved_game, seat, self.revision)
            if moves and bots_may_move:
                self._on_moves_applied(self._apply_moves(moves, undoable=False))
                self._apply_pending_moves()

    @property
    def undo_block_reason(self) -> UndoBlockReason | None:
        """The reason why `undo` is unavailable, or None."""
        return self._game_log.undo_block_reason

    @property
    def can_redo(self) -> bool:
        """Whether a move batch was undone and no move has been played since."""
        return bool(self._redo_stack)

    def undo_move_batch(self) -> None:
        """Undo the last move batch, unless `undo_block_reason` is set.

        Pushes the batch onto the redo stack and adds "undo" to `used_aids`.
        """
        if not self.undo_block_reason:
            applied_moves = self._undo_last_batch()
            self.record_aid("undo")
            self._redo_stack.append([applied_move.move for applied_move in applied_moves])
            self._on_state_changed([MovesUndone(tuple(applied_moves))])
            if undo_points := self._chained_undo_points.pop(len(self.history), None):
                self._game_log.restore_undo_points(undo_points)
                self.undo_move_batch()

    def redo_move_batch(self) -> None:
        """Reapply the most recently undone move batch, if `can_redo`."""
        if self._redo_stack:
            self._on_state_changed(self._apply_moves(self._redo_stack.pop()))

    def create_move_request(self, kind: str) -> MoveRequest:
        """Return a `BotWorker` request for the moves of a bot of `kind` in the current state."""
        return self.bots.create_request(self._saved_game, kind)

    @property
    def allows_hints(self) -> bool:
        """Whether players may request hints from a bot."""
        return True

    @property
    def used_aids(self) -> tuple[str, ...]:
        """The subset of "hints" and "undo" that was used in this game."""
        return self._saved_game.used_aids

    def record_aid(self, aid: str) -> None:
        """Permanently add `aid` to `used_aids`."""
        if aid not in self.used_aids:
            self._saved_game = replace(
                self._saved_game, used_aids=tuple(sorted((*self.used_aids, aid)))
            )
            self._schedule_autosave()

    def drain_updates(self) -> list[MatchUpdate]:
        """Return and clear the pending updates, in order."""
        updates, self._pending_updates = self._pending_updates, []
        return updates

    def drain_error_messages(self) -> list[str]:
        """Return and clear the pending user-facing error messages."""
        error_messages, self._error_messages = self._error_messages, []
        if self._autosaver:
            error_messages += self._autosaver.drain_error_messages()
        return error_messages + self.bots.drain_error_messages()

    def copy_confirmed_game(self) -> SavedGame:
        """Return a copy of the game for a named save, which any thread may write."""
        return self.to_saved_game()

    def flush(self) -> None:
        """Block until the autosave contains the current state."""
        if self._autosaver:
            self._autosaver.flush()

    def ensure_game_saved(self) -> bool:
        """Retry a failed autosave. Return whether all moves are saved."""
        return not self._autosaver or self._autosaver.ensure_game_saved()

    def close(self) -> None:
        """Flush the autosave and stop the bot worker. The match remains readable."""
        self.is_live = False
        self.bots.close()
        if self._autosaver:
            self._autosaver.close()

    @property
    def _game_log(self) -> GameLog:
        return self._saved_game.game_log

    @_game_log.setter
    def _game_log(self, game_log: GameLog) -> None:
        self._saved_game = replace(self._saved_game, game_log=game_log)

    # The next four methods are the extension points for subclasses.

    def _apply_moves(self, moves: Sequence[Move], undoable: bool = True) -> list[AppliedMove]:
        return self._game_log.play_moves(moves, undoable=undoable)

    def _undo_last_batch(self) -> list[AppliedMove]:
        return self._game_log.undo_moves()

    def _get_deciding_bot(self) -> Seat | None:
        seat = self.deciding_seat
        return None if seat is None or seat.is_human else seat

    def _apply_pending_moves(self) -> None:
        if applied_moves := self._saved_game.apply_pending_draws(self._draw_move):
            self._on_moves_applied(applied_moves)

    def _resume_batch(self, batch: SuspendedBatch) -> None:
        self._suspended_batch = None
        if self.is_local_turn and batch.can_resume(self.history, self.state.decider):
            try:
                self.play_moves(batch.pending_moves)
            except IllegalMove:
                self._error_messages.append(_("That cannot be done now."))

    def _on_moves_applied(self, applied_moves: Sequence[AppliedMove]) -> None:
        self._redo_stack.clear()
        self._on_state_changed(applied_moves)

    def _on_state_changed(self, updates: Sequence[MatchUpdate]) -> None:
        self.revision += 1
        self._pending_updates += updates
        self._schedule_autosave()

    def _schedule_autosave(self) -> None:
        if self.is_live and self._autosaver:
            self._autosaver.schedule_save(self._saved_game)
