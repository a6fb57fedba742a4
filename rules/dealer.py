"""Deterministic selection of chance outcomes, kept outside the game state."""

from dataclasses import dataclass
from hashlib import blake2b

from rules.game import CHANCE, IllegalMove, Move, State


@dataclass(frozen=True, slots=True)
class Dealer:
    """A source of chance moves that depends only on `seed`, the deck name and its draw count.

    A deck's order is therefore independent of play and of the platform.
    """

    seed: int

    def draw[M: Move](self, state: State[M]) -> M:
        """Return the outcome of the pending draw in `state`.

        Raises `IllegalMove` if `state.decider` is not `CHANCE`.
        """
        if state.decider != CHANCE:
            raise IllegalMove(f"no draw is pending: decider is {state.decider}, not CHANCE")
        deck, draw_count = state.get_pending_draw()
        odds = state.odds()
        hash_bytes = blake2b(f"{self.seed}/{deck}/{draw_count}".encode(), digest_size=16).digest()
        sample = int.from_bytes(hash_bytes, "big") % sum([weight for _, weight in odds])
        for move, weight in odds:
            sample -= weight
            if sample < 0:
                return move
        raise AssertionError(f"the sample exceeds the total weight of {odds} by {sample}")
