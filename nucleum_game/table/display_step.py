"""The `DisplayStep` type: a move or partial move that is animated as one unit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules import CHANCE, AppliedMove, State


@dataclass(frozen=True, slots=True)
class DisplayStep[S: State, E]:
    """A move, or a part of one, whose `events` are animated while `state` is drawn."""

    events: Sequence[E]
    state: S
    """The state after `events`. Within a move it is fit only for drawing."""
    actor: int | None
    """The seat that performs the step, or None for the game's own bookkeeping."""
    is_continuation: bool = False
    """Whether the step is displayed together with the previous one, as a draw is."""
    is_narrated: bool = False
    """Whether the player reads an explanation of the step, so that it is never accelerated."""


type MoveSplitter[S: State, E] = Callable[[S, AppliedMove], Sequence[DisplayStep[S, E]]]
"""A function from a state, which it must not modify, and the next move to that move's steps."""


def create_single_step[S: State](state: S, applied_move: AppliedMove) -> list[DisplayStep[S, Any]]:
    """Return one step that displays all of `applied_move`. This is the default `MoveSplitter`."""
    final_state = state.copy()
    events = final_state.apply(applied_move.move)
    is_draw = applied_move.seat == CHANCE
    actor = None if is_draw else applied_move.seat
    return [DisplayStep(events, final_state, actor, is_continuation=is_draw)]
