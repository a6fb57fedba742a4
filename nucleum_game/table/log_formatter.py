"""Formatting of a game's events as log entries."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, ClassVar

from nucleum_game.i18n import _
from nucleum_game.seats import Seat
from nucleum_game.table import seat_labels
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText, format_signed, join_rich_text
from nucleum_game.ui.text import Icon
from rules import AppliedMove, State

_CHECKPOINT_INTERVAL = 32
"""Minimum number of moves between checkpoints; an undo reformats about this many."""


@dataclass(slots=True)
class LogLine:
    """A log line. `reasons` explains the move."""

    seat: int | None
    text: RichText
    element_keys: tuple[ElementKey, ...] = ()
    changes: dict[tuple[int, str, bool], int] = field(default_factory=dict)
    """The resource deltas by seat, resource and sign, so that a gain never offsets a cost."""
    always_visible: bool = False
    """Whether the line concerns every player, and is shown even in a collapsed entry."""
    reasons: list[RichText] = field(default_factory=list)

    def add_change(self, seat: int, resource: str, amount: int) -> LogLine:
        """Add `amount` of `resource` for `seat` to `changes`, summing gains and losses separately.

        Return `self`.
        """
        key = seat, resource, amount > 0
        self.changes[key] = self.changes.get(key, 0) + amount
        return self


@dataclass(frozen=True, slots=True)
class LogAction:
    """An action of `seat`, with the texts displayed in log headlines and the recap."""

    seat: int
    text: RichText
    short_text: RichText
    """The form for a crowded recap. Its first part must be meaningful alone."""
    element_keys: tuple[ElementKey, ...] = ()
    """The table elements that the action changed."""
    refill_keys: tuple[ElementKey, ...] = ()
    """The market elements that were dealt to replace what the action removed."""


def join_actions(
    actions: Sequence[LogAction],
    get_text: Callable[[LogAction], RichText] = lambda action: action.text,
    separator: str = ", ",
) -> RichText:
    """Join the texts of `actions`, merging each run of equal texts into one with a count."""
    runs = ((text, len(list(run))) for text, run in groupby(actions, get_text))
    return join_rich_text(
        ([*text, f"\N{NO-BREAK SPACE}×{count}"] if count > 1 else text for text, count in runs),
        separator,
    )


@dataclass(slots=True)
class LogEntry:
    """A log entry. `LogFormatter._set_actions` derives `headline` from `actions`."""

    seat: int | None
    headline: RichText
    lines: list[LogLine] = field(default_factory=list)
    opens_round: bool = False
    actions: tuple[LogAction, ...] = ()
    move_index: int = 0
    """The index of the move whose event created the entry."""

    @property
    def element_keys(self) -> tuple[ElementKey, ...]:
        return tuple(key for line in self.lines for key in line.element_keys)

    def copy(self) -> LogEntry:
        """Return a copy with independent `lines`, including their `changes` and `reasons`."""
        lines = [
            replace(line, changes=dict(line.changes), reasons=list(line.reasons))
            for line in self.lines
        ]
        return replace(self, lines=lines)


@dataclass(frozen=True, slots=True)
class _Checkpoint:
    """The formatter's state after `applied_move`. Events modify only the last entry."""

    move_count: int
    applied_move: AppliedMove
    earlier_entry_count: int
    last_entry: LogEntry


class LogFormatter[S: State = Any, E = Any](ABC):
    """Base class of a game's formatter from events to log entries, independent of the display."""

    ICONS: ClassVar[Mapping[str, str]]
    """The icon name of each resource in `LogLine.changes`."""

    def __init__(
        self, seats: Sequence[Seat], earlier_moves: Sequence[tuple[int, str]] = ()
    ) -> None:
        """Start a log with `earlier_moves`: (seat, text) pairs that can no longer be replayed."""
        self._seats = seats
        self._earlier_lines = [
            LogLine(seat if seat >= 0 else None, [text]) for seat, text in earlier_moves
        ]
        self._formatted_count = 0
        self._formatted_event_count = 0
        """The number of formatted events of the move at index `_formatted_count`."""
        self._checkpoints: list[_Checkpoint] = []
        self.entries: list[LogEntry] = []
        self.reset_entries()

    def reset_entries(self) -> None:
        """Reset `entries` to the initial entry, and discard all checkpoints."""
        self._formatted_count = self._formatted_event_count = 0
        self._checkpoints = []
        title = _("Moves under earlier rules") if self._earlier_lines else _("Setup")
        self.entries = [LogEntry(None, [title], lines=list(self._earlier_lines))]

    def format_new_moves(
        self, state: S, history: Sequence[AppliedMove], has_partial_move: bool = False
    ) -> None:
        """Format the events in `history` that have not been formatted yet.

        If `has_partial_move`, a later call may add events to the last move.
        """
        for applied_move in history[self._formatted_count :]:
            entry_count = len(self.entries)
            for event in applied_move.events[self._formatted_event_count :]:
                self._format_event(state, event)
            for entry in self.entries[entry_count:]:
                entry.move_index = self._formatted_count
            if has_partial_move and self._formatted_count == len(history) - 1:
                self._formatted_event_count = len(applied_move.events)
                break
            self._formatted_count += 1
            self._formatted_event_count = 0
            self._add_checkpoint_if_due(applied_move)

    def _add_checkpoint_if_due(self, applied_move: AppliedMove) -> None:
        move_count, entries = self._formatted_count, self.entries
        last_count = self._checkpoints[-1].move_count if self._checkpoints else 0
        if self._can_checkpoint and move_count - last_count >= _CHECKPOINT_INTERVAL:
            checkpoint = _Checkpoint(move_count, applied_move, len(entries) - 1, entries[-1].copy())
            self._checkpoints.append(checkpoint)

    def rewind_to_checkpoint(self, history: Sequence[AppliedMove]) -> None:
        """Restore the latest checkpoint whose move is in `history`, or reset `entries` if there is
        none.

        Call `format_new_moves` afterwards.
        """
        checkpoints, entries = self._checkpoints, self.entries
        while checkpoints and (
            checkpoints[-1].move_count > len(history)
            or history[checkpoints[-1].move_count - 1] is not checkpoints[-1].applied_move
        ):
            checkpoints.pop()
        self.reset_entries()
        if checkpoints:
            entries[checkpoints[-1].earlier_entry_count :] = [checkpoints[-1].last_entry.copy()]
            self._formatted_count, self._checkpoints = checkpoints[-1].move_count, checkpoints
            self.entries = entries

    @property
    def _can_checkpoint(self) -> bool:
        """Whether formatting the next event depends on no state other than `entries`."""
        return True

    def _set_actions(self, entry: LogEntry, *actions: LogAction) -> None:
        """Set `entry.actions` to `actions` and, if `entry` has a seat, rebuild its headline from
        them.
        """
        entry.actions = actions
        if entry.seat is None:
            return
        clauses = [join_actions([action for action in actions if action.seat == entry.seat])]
        for seat in dict.fromkeys(action.seat for action in actions if action.seat != entry.seat):
            text = join_actions([action for action in actions if action.seat == seat])
            clauses.append([*seat_labels.format_seat_name(self._seats[seat]), " ", *text])
        entry.headline = join_rich_text(clauses, "; ")

    def get_reasons_title(self) -> str:
        """Return the tooltip title of a line that has `reasons`."""
        return ""

    def format_line(self, entry: LogEntry, line: LogLine) -> RichText:
        """Return the text of `line` followed by its resource changes, prefixed by its seat's name
        if that differs from `entry.seat`.
        """
        text = line.text
        if line.seat is not None and line.seat != entry.seat:
            text = [*seat_labels.format_seat_name(self._seats[line.seat]), " ", *text]
        for seat in dict.fromkeys(seat for seat, *_rest in line.changes):
            changes: list[RichText] = [
                [format_signed(amount, show_plus=True), Icon(self.ICONS[resource])]
                for (change_seat, resource, _is_gain), amount in line.changes.items()
                if change_seat == seat and amount
            ]
            owner: RichText = (
                [] if seat == line.seat else [seat_labels.get_seat_icon(self._seats[seat])]
            )
            text = [*text, "  ", *owner, *join_rich_text(changes, " ")] if changes else text
        return text

    @abstractmethod
    def _format_event(self, state: S, event: E) -> None:
        """Add `event` to `entries`. `state` may be several moves later than `event`."""
