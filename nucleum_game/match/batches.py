"""Move batches that span a draw, as when a house removes a plant from Power Grid's market."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import CHANCE, AppliedMove, Move, State
from rules.game_log import count_common_moves


def split_at_draw(state: State, moves: Sequence[Move]) -> tuple[Sequence[Move], Sequence[Move]]:
    """Split `moves` after the first move that causes a draw, and return both parts.

    All moves but the last are simulated on a copy of `state`, up to that draw. Raises `IllegalMove`
    if a simulated move is illegal.
    """
    state = state.copy()
    for move_count, move in enumerate(moves[:-1], 1):
        state.apply(move)
        if state.decider == CHANCE:
            return moves[:move_count], moves[move_count:]
    return moves, ()


@dataclass(frozen=True, slots=True)
class SuspendedBatch:
    """A move batch interrupted by a draw.

    `history` is the log before that draw, and `pending_moves` are the moves not yet applied.
    """

    history: Sequence[AppliedMove]
    pending_moves: Sequence[Move]

    def can_resume(self, history: Sequence[AppliedMove], decider: int) -> bool:
        """Return whether `history` extends `self.history` only by draws, and `decider` is the
        batch's seat.

        A LAN host may have rejected the first part of the batch, which invalidates the rest.
        """
        move_count = len(self.history)
        return (
            decider == self.history[-1].seat
            and count_common_moves(self.history, history) == move_count
            and all(step.seat == CHANCE for step in history[move_count:])
        )
