"""Splitting of a move into steps: one for each new turn, and one for each action of a Baron."""

from collections.abc import Iterable
from typing import Self, override

from nucleum_game.games.nucleum.narration import is_narrated_event
from nucleum_game.table.display_step import DisplayStep
from rules import CHANCE, AppliedMove
from rules.nucleum.events import Event, PlayEnded, TurnBegan
from rules.nucleum.state import State


class _SnapshotRecorder(list[Event]):
    """An event list that copies `state` before each event that starts a step.

    The rules emit such an event before they apply its effect.
    """

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._tasks = state, state.tasks.copy()
        self.snapshots: dict[int, State] = {}
        """The state before each step's first event, by that event's index."""

    @override
    def append(self, event: Event) -> None:
        if isinstance(event, TurnBegan | PlayEnded) or is_narrated_event(self._state, event):
            snapshot = self.snapshots[len(self)] = self._state.copy()
            snapshot.tasks = self._tasks  # these match `decider`, which is still the old one
        super().append(event)

    @override
    def __iadd__(self, events: Iterable[Event]) -> Self:  # type: ignore[override]
        for event in events:
            self.append(event)
        return self


def split_move(state: State, applied_move: AppliedMove) -> list[DisplayStep[State, Event]]:
    """Return the steps that display `applied_move`, which is the next move in `state`."""
    final_state = state.copy()
    events = _SnapshotRecorder(final_state)
    final_state.apply(applied_move.move, events)
    states_by_end = events.snapshots | {len(events): final_state}
    steps: list[DisplayStep[State, Event]] = []
    start = 0
    for end, step_state in states_by_end.items():
        if steps:
            first_event = events[start]
            is_narrated = is_narrated_event(step_state, first_event)
            actor = getattr(first_event, "seat", None)
            steps.append(DisplayStep(events[start:end], step_state, actor, is_narrated=is_narrated))
        else:
            is_draw = applied_move.seat == CHANCE
            actor = None if is_draw else applied_move.seat
            steps.append(DisplayStep(events[:end], step_state, actor, is_continuation=is_draw))
        start = end
    return steps
