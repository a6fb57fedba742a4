"""Splitting of a move into the player's action and the change of phase that follows it."""

from copy import replace

from nucleum_game.table.display_step import DisplayStep, create_single_step
from rules import AppliedMove
from rules.powergrid import State, events, phases
from rules.powergrid.events import Event

_PHASE_CHANGE_EVENTS = (events.PhaseBegan, events.StepBegan, events.Resupplied, events.GameOver)


def split_move(state: State, applied_move: AppliedMove) -> list[DisplayStep[State, Event]]:
    """Return the steps that display `applied_move`, which is the next move in `state`."""
    [step] = create_single_step(state, applied_move)
    if not any(isinstance(event, _PHASE_CHANGE_EVENTS) for event in step.events):
        return [step]
    action_state = state.copy()
    phases.MOVE_HANDLERS[type(applied_move.move)](action_state, applied_move.move)
    return [
        replace(step, events=action_state.events, state=action_state),
        DisplayStep(step.events[len(action_state.events) :], step.state, None),
    ]
