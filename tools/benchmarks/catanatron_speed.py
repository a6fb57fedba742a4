"""Benchmark of catanatron, a Catan engine. tools/bench.py runs it in a separate environment."""

from importlib import import_module, metadata
from random import Random
from typing import Any, Final

from tools.benchmarks.timing import (
    Measurements,
    measure_best_time,
    measure_game_rates,
    print_measurements,
)

MID_GAME_DECISIONS: Final = 400


def run_benchmarks(seconds: float) -> Measurements:
    """Return the decisions and games per second of random four-player games run for `seconds`, and
    the microseconds to copy a mid-game state.
    """
    catan = import_module("catanatron")
    players = [catan.RandomPlayer(colour) for colour in catan.Color]
    turn_limit = catan.game.TURNS_LIMIT

    def play_game(game_index: int, max_decisions: float = float("inf")) -> tuple[Any, int]:
        # catanatron treats seed 0 as no seed.
        game, rng, decision_count = catan.Game(players, seed=game_index + 1), Random(game_index), 0
        while (
            decision_count < max_decisions
            and game.winning_color() is None
            and game.state.num_turns < turn_limit
        ):
            # This also lists the next legal moves.
            game.execute(rng.choice(game.state.playable_actions), validate_action=False)
            decision_count += 1
        return game, decision_count

    decisions_per_second, games_per_second = measure_game_rates(
        lambda game_index: play_game(game_index)[1], seconds
    )
    mid_game, _ = play_game(0, MID_GAME_DECISIONS)
    return {
        "random_decisions_per_s": decisions_per_second,
        "random_games_per_s": games_per_second,
        "copy_us": measure_best_time(mid_game.copy, 1000) * 1e6,
    }


if __name__ == "__main__":
    print_measurements(run_benchmarks, version=metadata.version("catanatron"))
