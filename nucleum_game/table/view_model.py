"""The base view model: state shared by a table's components, and move submission."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, assert_never

from pygame import FRect, Rect

from nucleum_game.context import AppContext
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.match.events import MatchUpdate, MovesUndone, PositionReset, SeatingChanged
from nucleum_game.table import seat_labels
from nucleum_game.table.animation.event_animator import EventAnimator
from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY, AnimationPlayer
from nucleum_game.table.display_step import MoveSplitter, create_single_step
from nucleum_game.table.log_formatter import LogEntry, LogFormatter
from nucleum_game.table.playback import Playback
from nucleum_game.table.recap import Recap, build_recap
from nucleum_game.table.redraw_schedule import RedrawSchedule
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.theme import MUTED, SEAT_COLOURS, Colour
from rules import CHANCE, AppliedMove, IllegalMove, Move, State, UndoBlockReason


class TableViewModel[S: State = Any, M: Move = Any, E = Any](ABC):
    """Base class of a game's view model. Subclasses add the uncommitted selection.

    It describes the displayed position, which is behind the match while a rival's moves play.
    """

    def __init__(
        self,
        context: AppContext,
        match: Match,
        animator_type: type[EventAnimator[S, E]],
        formatter_type: type[LogFormatter[S, E]],
        split_move: MoveSplitter[S, E] = create_single_step,
    ) -> None:
        self.context, self.match = context, match
        self.element_rects: dict[ElementKey, Rect] = {}
        """The pixel rectangle in which each element was last drawn, by hotspot key."""
        self.is_map_required = False
        """Whether any extension's `requires_map` is true in the current frame."""
        self.animation_player = AnimationPlayer(
            self.element_rects, context.scenes.sounds.play_effect
        )
        self.animator = animator_type(context, self.animation_player, match.seats)
        self.playback = Playback(match, self.animator, split_move)
        self.log_formatter = formatter_type(
            match.seats, [(move.seat, move.text) for move in match.legacy_moves]
        )
        self._format_log()
        self._move_validators: list[Callable[[Sequence[M]], bool]] = []
        self._cache: dict[ElementKey, Any] = {}
        self._last_cache_key: object = None
        self.redraw_schedule = RedrawSchedule()
        self._position_dialog: Dialog | None = None
        self._last_local_seat: int | None = None
        self._local_decider: int | None = None
        """The local seat that was to decide at the last update."""
        self._is_decision_new = False
        """Whether a move, not an undo, led to a decision that was not checked for automation."""
        self._update_local_seats()

    @property
    @abstractmethod
    def round_number(self) -> int:
        """The round number in the log's heading; 0 during setup."""

    @property
    @abstractmethod
    def _turn_seat(self) -> int:
        """The seat to show as active while no seat decides."""

    def clear_selection(self) -> None:  # noqa: B027
        """Discard the uncommitted selection."""

    def _on_position_changed(self, moved_seats: set[int]) -> None:  # noqa: B027
        """Handle moves or undos by `moved_seats`, which is empty for a seating or host change."""

    def _predict_undo_block(self, moves: Sequence[M]) -> UndoBlockReason | None:
        """Return why `moves` would unexpectedly prevent undo, or None.

        May raise `IllegalMove`.
        """
        return None

    def _list_automatic_moves(self, previous_moves: Sequence[M]) -> Sequence[M]:
        """Return the deciding seat's moves after `previous_moves` that need no input.

        May raise `IllegalMove`.
        """
        return ()

    @property
    def state(self) -> S:
        """The displayed state. It is the match's state whenever `is_local_decision`."""
        return self.playback.state

    @property
    def settled_state(self) -> S:
        """The displayed state, or the state before the rival step if one is being animated."""
        return self.playback.settled_state

    @property
    def revision(self) -> tuple[int, int]:
        """A value that changes whenever the match or the displayed position does."""
        return self.match.revision, self.playback.revision

    @property
    def acting_seat(self) -> int | None:
        """The rival whose step is being animated or is next, or None if there is none."""
        step = self.playback.awaited_step
        return step.actor if step else None

    @property
    def active_seat(self) -> int:
        """`acting_seat` if there is one, else the deciding seat, else `_turn_seat`."""
        if (acting_seat := self.acting_seat) is not None:
            return acting_seat
        return self.state.decider if self.state.decider >= 0 else self._turn_seat

    @property
    def is_narrating(self) -> bool:
        """Whether a narrated step is being animated or is next."""
        step = self.playback.awaited_step
        return step is not None and step.is_narrated

    def is_expanded_by_default(self, entries: Sequence[LogEntry], index: int) -> bool:
        """Return whether the log entry `entries[index]` is expanded by default."""
        return index == len(entries) - 1

    @property
    def recap(self) -> Recap | None:
        """The rivals' displayed actions since the viewer's last turn, or None."""
        return self.get_cached_value(
            ("recap",), lambda: build_recap(self.log_formatter.entries, self.viewer_seat)
        )

    def replay_recap(self) -> None:
        """Animate the turns of `recap` again. The match does not change."""
        if recap := self.recap:
            viewer_seat = self.viewer_seat
            self.seek_display(recap.move_index)
            self.playback.mark_as_replay(viewer_seat)

    def resolve_element_key(self, key: ElementKey) -> ElementKey:
        """Return the current hotspot key for the element `key` of a `LogAction`.

        The default returns `key`.
        """
        return key

    def is_local_seat(self, seat: int) -> bool:
        """Return whether a local human plays `seat`."""
        return self.match.is_local_human(seat)

    @property
    def is_local_decision(self) -> bool:
        """Whether a local human makes the pending decision, and all rivals' moves are displayed."""
        return self.match.is_local_turn and not self.playback.awaited_step

    @property
    def viewer_seat(self) -> int:
        """The seat for which prices, progress and previews are shown."""
        return self.active_seat if self._last_local_seat is None else self._last_local_seat

    @property
    def is_over(self) -> bool:
        """Whether the game and its last animations have ended, so that scores may be shown."""
        return self.state.is_over and not self.animation_player.is_running

    @property
    def cache_key(self) -> object:
        """The panels' cache key, which covers their appearance except for animations."""
        return self.revision, self.is_local_decision, self.is_over, self.viewer_seat

    def get_cached_value[T](self, key: ElementKey, compute: Callable[[], T]) -> T:
        """Return the value cached under `key`, calling `compute` on a miss.

        The cache is cleared when `cache_key` changes.
        """
        if self._last_cache_key != (cache_key := self.cache_key):
            self._cache, self._last_cache_key = {}, cache_key
        if key not in self._cache:
            self._cache[key] = compute()
        value: T = self._cache[key]
        return value

    def refresh_translations(self) -> None:
        """Clear cached values and animations, and reformat the log, after a language change."""
        self._cache = {}
        self.log_formatter.reset_entries()
        self.skip_animations()
        self._format_log()

    def get_seat_colour(self, seat: int | None) -> Colour:
        return MUTED if seat is None else SEAT_COLOURS[self.match.seats[seat].colour]

    def get_seat_icon_name(self, seat: int) -> str:
        return seat_labels.get_seat_icon(self.match.seats[seat]).name

    def format_seat_name(self, seat: int) -> RichText:
        return seat_labels.format_seat_name(self.match.seats[seat])

    def is_active(self, seat: int) -> bool:
        """Return whether the table shows `seat` as the active seat."""
        return seat == self.active_seat and not self.is_over

    def get_clip_rect(self, canvas: Canvas, element_key: ElementKey) -> FRect:
        """Return the clip rectangle of `element_key`: the map's viewport or the window."""
        on_map = element_key[0] in self.animator.MAP_ELEMENT_KINDS
        return (
            canvas.convert_to_unit_rect(self.element_rects[MAP_VIEWPORT_KEY])
            if on_map
            else canvas.rect
        )

    def _update_local_seats(self) -> None:
        decider = self.state.decider
        if self.is_local_decision:
            self._last_local_seat = self._local_decider = decider
            return
        # A wait for the host's draw does not interrupt a turn.
        if decider != CHANCE or self.playback.awaited_step:
            self._local_decider = None
        if self._last_local_seat is None or not self.is_local_seat(self._last_local_seat):
            self._last_local_seat = next(
                filter(self.is_local_seat, range(len(self.match.seats))), None
            )

    def show_dialog(self, dialog: Dialog) -> None:
        """Show `dialog`. `process_updates` dismisses it when the game position changes."""
        self._position_dialog = dialog
        self.context.scenes.show_dialog(dialog)

    def add_move_validator(self, validate: Callable[[Sequence[M]], bool]) -> None:
        """Make `submit_moves` discard each move batch for which `validate` returns False."""
        self._move_validators.append(validate)

    def submit_moves(self, *moves: M) -> None:
        """Play `moves` and any subsequent automatic moves as one undoable batch.

        If a draw or a rival's move would block undo and warnings are enabled, show a confirmation
        dialog first. `moves` are discarded if a validator rejects them, if they are illegal, or if
        playback steps are pending; an awaited step causes the animations to be skipped.
        """
        is_stale = self.playback.has_pending_steps
        if self.playback.awaited_step:
            self.skip_animations()
        if is_stale or not all(validate(moves) for validate in self._move_validators):
            return
        try:
            if self.match.plays_automatic_moves:
                moves = (*moves, *self._list_automatic_moves(moves))
            block_reason = self._predict_undo_block(moves)
        except IllegalMove:
            self.context.scenes.show_toast(_("That cannot be done now."))
            return
        should_warn = (
            self.match.confirms_risky_moves and self.context.settings.current.warn_before_draw
        )
        if not (block_reason and should_warn):
            self._apply_moves(moves)
            return

        def disable_warning_and_play() -> None:
            self.context.settings.apply_changes(warn_before_draw=False)
            self._apply_moves(moves)

        buttons = [
            DialogButton(_("Cancel")),
            DialogButton(_("Always go ahead"), disable_warning_and_play),
            DialogButton(_("Go ahead"), partial(self._apply_moves, moves), "primary"),
        ]
        text = _("This turns up something new, so nothing before it can be undone.")
        if block_reason is UndoBlockReason.OTHER_PLAYER:
            text = _("The next player moves at once, so this cannot be undone.")
        self.show_dialog(Dialog(_("No way back"), text, buttons))

    def _apply_moves(self, moves: Sequence[M]) -> None:
        try:
            self.match.play_moves(moves)
        except IllegalMove:  # on a LAN, the host can disconnect while a dialog is open
            self.context.scenes.show_toast(_("That cannot be done now."))
        self.match.update(bots_may_move=False)  # resolve draws within the same frame
        self.process_updates()

    def undo_moves(self) -> None:
        self.match.undo_move_batch()
        self.process_updates()

    def redo_moves(self) -> None:
        self.match.redo_move_batch()
        self.process_updates()

    def seek_display(self, move_count: int) -> None:
        """Display the position after `move_count` moves, from which the later moves are animated.

        The match does not change. Raises `IndexError` if `move_count` is outside its history.
        """
        start, end = sorted((self.playback.move_count, move_count))
        is_backward = move_count < self.playback.move_count
        self.playback.seek_to_move(move_count)
        if is_backward:
            self.log_formatter.rewind_to_checkpoint(self.playback.history)
        self._on_display_changed({move.seat for move in self.match.history[start:end]})

    def skip_animations(self) -> bool:
        """Display the latest position immediately, and return whether anything was skipped."""
        has_skipped = self.animation_player.skip_all_animations()
        if self.playback.awaited_step:
            self.seek_display(len(self.match.history))
            return True
        return has_skipped

    def advance_animations(self, dt: float) -> bool:
        """Advance the animations by `dt` seconds, and return whether a redraw is needed."""
        if self.is_narrating:
            return self.animation_player.update(dt, may_accelerate=False)
        return self.animation_player.update(dt * self.playback.backlog_speed)

    def process_updates(self) -> bool:
        """Apply the match's updates, the due steps and any automatic moves.

        Return whether a redraw is needed.
        """
        has_changed = self._apply_updates()
        while self._is_decision_new and self.is_local_decision:
            self._is_decision_new = False
            self._play_automatic_moves()
            has_changed |= self._apply_updates()
        return has_changed

    def _play_automatic_moves(self) -> None:
        """Play any automatic moves of the current decision, if the match is live and
        `plays_automatic_moves`.
        """
        match = self.match
        is_enabled = match.is_live and match.plays_automatic_moves
        if is_enabled and (moves := self._list_automatic_moves(())):
            match.play_automatic_moves(moves)
            match.update(bots_may_move=False)

    def _apply_updates(self) -> bool:
        updates, previous_revision = self.match.drain_updates(), self.playback.revision
        if updates:
            self._is_decision_new = isinstance(updates[-1], AppliedMove)
        moved_seats = self._rewind_for_updates(updates)
        has_moves = any(not isinstance(update, SeatingChanged) for update in updates)
        scenes, dialog = self.context.scenes, self._position_dialog
        if has_moves and dialog and dialog in scenes.dialogs:
            scenes.dismiss_dialog(dialog)
        moved_seats |= self.playback.display_due_steps()
        if not updates and self.playback.revision == previous_revision:
            return False
        if self.is_local_decision and self.state.decider != self._local_decider:
            self.animator.announce_turn(self.state, self.state.decider)
        elif updates and isinstance(updates[-1], MovesUndone):
            self._announce_undo(updates[-1].applied_moves[0].seat)
        self._on_display_changed(moved_seats)
        return True

    def _rewind_for_updates(self, updates: Sequence[MatchUpdate]) -> set[int]:
        """Seek playback and the log to just before the trailing `AppliedMove` items of `updates`.

        Plays the undo sound for each `MovesUndone`, and returns the seats whose moves were undone
        or skipped. Does not seek if `updates` contains only new moves.
        """
        moved_seats: set[int] = set()
        new_move_count = 0
        for update in updates:
            new_move_count = new_move_count + 1 if isinstance(update, AppliedMove) else 0
            match update:
                case AppliedMove():
                    pass
                case MovesUndone(applied_moves):
                    self.context.scenes.sounds.play_effect("undo")
                    moved_seats.update(move.seat for move in applied_moves)
                case PositionReset():
                    self.log_formatter.reset_entries()
                    moved_seats.update(range(len(self.match.seats)))
                case SeatingChanged():
                    self.log_formatter.reset_entries()
                case _:
                    assert_never(update)
        if new_move_count < len(updates):
            history = self.match.history
            move_count = len(history) - new_move_count
            moved_seats.update(move.seat for move in history[self.playback.move_count : move_count])
            self.playback.seek_to_move(move_count)
            self.log_formatter.rewind_to_checkpoint(self.playback.history)
        return moved_seats

    def _announce_undo(self, seat: int) -> None:
        if seat >= 0 and not self.is_local_seat(seat):
            text = format_rich_text(_("{who} took a move back"), who=self.format_seat_name(seat))
            self.animator.show_caption(seat, text)

    def _format_log(self) -> None:
        playback = self.playback
        self.log_formatter.format_new_moves(self.state, playback.history, playback.has_partial_move)

    def _on_display_changed(self, moved_seats: set[int]) -> None:
        self._format_log()
        self._on_position_changed(moved_seats)
        self._update_local_seats()
