"""Variations: one seat's moves, applied by the rules' task handlers to state copies.

A variation omits unknown information: no draws occur, so empty slots stay empty, and opponents
pass. It also skips legal move generation, which dominates the cost of a move.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from rules.nucleum import State, resources, tasks
from rules.nucleum.component_index import MAIN_ACTIONS
from rules.nucleum.moves import ConvertUranium, ConvertWorker, Move, Use
from rules.nucleum.position import Position
from rules.nucleum.task_handlers import TASK_HANDLERS, AutomaticHandler, DecisionHandler

_OPPONENT_ACTION_VP: Final = 4.0
_OPPONENT_SUBSIDY_VP: Final = 1.5


class Variation:
    """A simulated move sequence and its resulting state.

    `opponent_gain` is the VP that its matches give to opponents. `value` is set on evaluation.
    """

    __slots__ = ("moves", "opponent_gain", "seat", "state", "value")

    def __init__(
        self, state: State, seat: int, moves: tuple[Move, ...] = (), opponent_gain: float = 0.0
    ) -> None:
        self.state, self.seat, self.moves, self.opponent_gain = state, seat, moves, opponent_gain
        self.value = 0.0

    def copy_with_moves(self, moves: Sequence[Move]) -> Variation:
        """Return a copy extended by `moves`, each of which must be legal for the top task."""
        variation = Variation(self.state.copy(), self.seat, self.moves, self.opponent_gain)
        variation.apply_moves(moves)
        return variation

    def apply_moves(self, moves: Iterable[Move]) -> None:
        state = self.state
        for move in moves:
            self.moves += (move,)
            if type(move) is ConvertWorker or type(move) is ConvertUranium:
                resources.apply_conversion(state, state.players[self.seat], move)
            else:
                task = state.tasks.pop()
                handler: Any = TASK_HANDLERS[type(task)]
                handler.apply_move(state, task, move)

    def advance_to_decision(self, stack_depth: int) -> tasks.Decision | None:
        """Pop tasks until the seat's next decision and return it, or None on reaching
        `stack_depth`.

        The seat's automatic tasks run, draws are skipped, and opponents' actions increase
        `opponent_gain`.
        """
        state = self.state
        stack = state.tasks
        while len(stack) > stack_depth:
            task: Any = stack[-1]
            handler = TASK_HANDLERS[type(task)]
            is_own_task = getattr(task, "seat", self.seat) == self.seat
            if is_own_task and type(handler) is DecisionHandler:
                return task  # type: ignore[no-any-return]
            stack.pop()
            if is_own_task and type(handler) is AutomaticHandler:
                handler.run_task(state, task)
            elif type(task) is tasks.Actions or type(task) is tasks.BaronActions:
                uses = task.offers if isinstance(task, tasks.Actions) else task.uses
                self.opponent_gain += sum([estimate_opponent_gain(state, use) for use in uses])
        return None

    def list_options(self) -> Sequence[Move]:
        """Return the top task's moves, excluding conversions.

        If there are none, pop the task and call its `on_no_moves` handler.
        """
        task = self.state.tasks[-1]
        handler: Any = TASK_HANDLERS[type(task)]
        moves: Sequence[Move] = handler.list_moves(self.state, task)
        if not moves:
            self.state.tasks.pop()
            if handler.on_no_moves:
                handler.on_no_moves(self.state, task)
        return moves


def estimate_opponent_gain(state: Position, use: Use) -> float:
    """Estimate the VP cost to the seat of granting an opponent the matched action `use`."""
    action_vp = _OPPONENT_ACTION_VP if use.action in MAIN_ACTIONS else _OPPONENT_SUBSIDY_VP
    return action_vp / (len(state.players) - 1)


def get_value(variation: Variation) -> float:
    return variation.value
