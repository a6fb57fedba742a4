"""A game-independent bot that selects a legal move uniformly at random."""

from random import Random

from rules import Move, State


def choose_moves(state: State, rng: Random) -> list[Move]:
    """Return one random legal move in `state`, as a list."""
    return [rng.choice(state.legal_moves())]
