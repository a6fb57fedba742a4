"""Playback of a match's history, one animated display step at a time."""

from collections import deque
from collections.abc import Sequence
from itertools import chain
from typing import cast

from nucleum_game.match import Match
from nucleum_game.table.animation.event_animator import EventAnimator
from nucleum_game.table.display_step import DisplayStep, MoveSplitter
from nucleum_game.ui.tween import Tween
from rules import AppliedMove, State

_MAX_BACKLOG_MOVE_COUNT = 8
"""Number of undisplayed moves above which playback speeds up proportionally."""


class Playback[S: State, E]:
    """A cursor that displays the history one `DisplayStep` at a time.

    A step of a rival (a seat without a local human) starts after the previous animations end, and
    blocks the next step. Other steps are displayed immediately, so they never delay input.
    """

    def __init__(
        self, match: Match, animator: EventAnimator[S, E], split_move: MoveSplitter[S, E]
    ) -> None:
        self._match, self._animator, self._split_move = match, animator, split_move
        self.move_count = len(match.history)
        """The number of moves that are displayed, the last one possibly in part."""
        self.revision = 0
        """A counter that increments whenever the displayed position changes."""
        self.rival_steps: list[DisplayStep[S, E]] = []
        """The rival's step that is being animated, followed by its continuations."""
        self._pending_steps: deque[DisplayStep[S, E]] = deque()
        """The undisplayed steps of the move at `_pending_index`."""
        self._pending_index = self.move_count
        self._state = self._get_state_at(self.move_count)
        self._state_before_step = self._state_before_rivals = self._state
        self._rival_tween: Tween | None = None
        """The tween that must finish before the same rival's next step starts."""
        self._replay_end_index = 0
        """The index after the last move that is being displayed for a second time."""
        self._replay_viewer_seat = 0
        animator.resume_after_history(match.history)

    @property
    def state(self) -> S:
        """The displayed state."""
        return self._state if self._pending_steps else cast("S", self._match.state)

    @property
    def settled_state(self) -> S:
        """The displayed state, or the state before the rival step if one is being animated."""
        return self._state_before_step if self.rival_steps else self.state

    @property
    def state_before_rivals(self) -> S:
        """The displayed state before the consecutive rival steps that are being animated."""
        return self._state_before_rivals if self.rival_steps else self.state

    @property
    def history(self) -> Sequence[AppliedMove]:
        """The displayed moves. The last one has only its displayed events."""
        if not self._pending_steps:
            return self._match.history
        history = self._match.history[: self.move_count]
        if self._pending_index < self.move_count:
            last_move = history[-1]
            pending_count = sum(len(step.events) for step in self._pending_steps)
            events = last_move.events[: len(last_move.events) - pending_count]
            history[-1] = AppliedMove(last_move.seat, last_move.move, events)
        return history

    @property
    def has_pending_steps(self) -> bool:
        """Whether the displayed position is behind the match."""
        return bool(self._pending_steps)

    @property
    def has_partial_move(self) -> bool:
        """Whether the last move of `history` has undisplayed steps."""
        return self._pending_index < self.move_count

    @property
    def awaited_step(self) -> DisplayStep[S, E] | None:
        """The rival's step that is being animated, or else the next step; None if up to date."""
        return next(chain(self.rival_steps, self._pending_steps), None)

    @property
    def is_replaying(self) -> bool:
        """Whether a move covered by `mark_as_replay` is pending or being animated."""
        if self.rival_steps:
            return self.move_count <= self._replay_end_index
        return self._pending_index < self._replay_end_index

    @property
    def backlog_speed(self) -> float:
        """The animation speed factor: undisplayed moves, excluding a replay, divided by
        `_MAX_BACKLOG_MOVE_COUNT`, and at least 1.
        """
        backlog_count = len(self._match.history) - max(self.move_count, self._replay_end_index)
        return max(1, backlog_count / _MAX_BACKLOG_MOVE_COUNT)

    def seek_to_move(self, move_count: int) -> None:
        """Skip all animations, display the state after `move_count` moves and increment `revision`.

        `display_due_steps` animates any later moves. Raises `IndexError` if `move_count` is outside
        the history.
        """
        self._state = self._get_state_at(move_count)
        self._animator.animation_player.skip_all_animations()
        self.move_count = self._pending_index = move_count
        self._replay_end_index = 0
        self.rival_steps = []
        self._pending_steps.clear()
        self._split_next_move()
        self._animator.resume_after_history(self.history)
        self.revision += 1

    def mark_as_replay(self, viewer_seat: int) -> None:
        """Mark the pending moves as a replay, which plays at normal speed and treats all seats
        except `viewer_seat` as rivals.
        """
        self._replay_end_index, self._replay_viewer_seat = len(self._match.history), viewer_seat

    def display_due_steps(self) -> set[int]:
        """Display and animate the steps that are due, and return the seats of their moves."""
        moved_seats: set[int] = set()
        self._split_next_move()
        while self._pending_steps and self._is_step_due(self._pending_steps[0]):
            if not moved_seats:
                self._animator.begin_sequence()
            moved_seats.add(self._match.history[self._pending_index].seat)
            self._display_next_step()
        if self.rival_steps and not self._animator.animation_player.is_running:
            self.rival_steps = []
            self.revision += 1
        return moved_seats

    def _get_state_at(self, move_count: int) -> S:
        is_newest = move_count == len(self._match.history)
        state = self._match.state.copy() if is_newest else self._match.get_state_at(move_count)
        return cast("S", state)

    def _split_next_move(self) -> None:
        history = self._match.history
        if not self._pending_steps and self._pending_index < len(history):
            self._pending_steps += self._split_move(self._state, history[self._pending_index])

    def _is_rival_step(self, step: DisplayStep[S, E]) -> bool:
        if self._pending_index < self._replay_end_index:
            return step.actor not in (None, self._replay_viewer_seat)
        return step.actor is not None and not self._match.is_local_human(step.actor)

    def _is_step_due(self, step: DisplayStep[S, E]) -> bool:
        if step.is_continuation or not (self.rival_steps or self._is_rival_step(step)):
            return True
        if self.rival_steps and self.rival_steps[0].actor == step.actor:
            return self._rival_tween is None or self._rival_tween.is_finished
        return not self._animator.animation_player.is_running

    def _display_next_step(self) -> None:
        step, animator = self._pending_steps.popleft(), self._animator
        is_rival_step = self._is_rival_step(step)
        if step.is_continuation:
            if self.rival_steps:
                self.rival_steps.append(step)
        else:
            if self.rival_steps:  # `_is_step_due` has already waited for the previous step
                animator.next_start = 0
            else:
                self._state_before_rivals = self._state
            self.rival_steps = [step] if is_rival_step else []
            self._state_before_step = self._state
        self._state, self.move_count = step.state, self._pending_index + 1
        animator.animate_step(step, is_captioned=is_rival_step and not step.is_narrated)
        self._rival_tween = animator.reserve_scheduled_time() if self.rival_steps else None
        if not self._pending_steps:
            self._pending_index += 1
            self._split_next_move()
        self.revision += 1
