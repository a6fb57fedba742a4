"""Random play, which generates games for benchmarks, fuzzing and fixtures."""

from itertools import count
from random import Random

from nucleum_game.storage.saves import SavedGame


def play_random_moves(saved_game: SavedGame, rng: Random, move_count: int | None = None) -> None:
    """Apply up to `move_count` random moves (None: no limit) and all pending draws to `saved_game`,
    stopping when the game ends.
    """
    saved_game.apply_pending_draws()
    for _ in count() if move_count is None else range(move_count):
        if saved_game.game_log.state.is_over:
            return
        saved_game.game_log.play_moves([rng.choice(saved_game.game_log.state.legal_moves())])
        saved_game.apply_pending_draws()
