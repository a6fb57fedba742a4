"""Benchmark a rules engine: `python -m tools.benchmarks.rules_speed SECONDS [GAME]`."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Final

from nucleum_game.cli.simulate import play_bot_game
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from rules import CHANCE, Dealer, Game, nucleum
from rules.nucleum.events import TurnBegan
from tools.benchmarks.timing import (
    Measurements,
    measure_best_time,
    measure_game_rates,
    print_measurements,
)

PLAYER_COUNT: Final = 4
EASY_GAME_COUNT: Final = 4


def play_random_game(game: Game, seed: int) -> int:
    """Play `game` with uniformly random moves from `seed`, and return the decision count."""
    state = game.new_game(PLAYER_COUNT)
    dealer, rng, decision_count = Dealer(seed), Random(seed), 0
    while not state.is_over:
        if state.decider == CHANCE:
            state.apply(dealer.draw(state))
        else:
            state.apply(rng.choice(state.legal_moves()))
            decision_count += 1
    return decision_count


def replay_moves(game: Game, moves: Sequence[Any]) -> int:
    """Apply `moves` to a new `game`, listing the legal moves before each decision, and return the
    decision count.
    """
    state, decision_count = game.new_game(PLAYER_COUNT), 0
    for move in moves:
        if state.decider != CHANCE:
            state.legal_moves()
            decision_count += 1
        state.apply(move)
    return decision_count


def measure_baron_turn(seconds: float) -> float:
    """Return the mean duration in seconds of a Baron's turn, including draws, by replaying easy-bot
    games for at least `seconds / 3` of measured time.
    """
    seatings = [parse_seats(text) for text in ("easy,baron", "easy,baron,baron")]
    game_logs = [
        play_bot_game(nucleum.NAME, seats, {}, seed).game_log for seed, seats in enumerate(seatings)
    ]
    turn_count, elapsed = 0, 0.0
    while elapsed < seconds / 3:
        for seed, game_log in enumerate(game_logs):
            state, dealer = game_log.get_state_at(0), Dealer(seed)
            for step in game_log.steps:
                baron_seats = [
                    event.seat
                    for event in step.events
                    if isinstance(event, TurnBegan) and event.seat
                ]
                start = time.perf_counter()
                state.apply(dealer.draw(state) if step.seat == CHANCE else step.move)
                # The Baron's turn starts within the player's last move, so time that move too.
                if baron_seats or (turn_count and step.seat == CHANCE):
                    elapsed += time.perf_counter() - start
                turn_count += len(baron_seats)
    return elapsed / turn_count


def measure_load_time(saved_game: saves.SavedGame) -> float:
    """Return the seconds to read `saved_game` from disk, replay its log and verify its snapshot."""
    with TemporaryDirectory() as temp_directory:
        path = Path(temp_directory, f"finished{saves.SAVE_SUFFIX}")
        path.write_bytes(saved_game.to_bytes())
        load_result = saves.load_save(path)
        if error := load_result.log_error or load_result.snapshot_error:
            raise RuntimeError(f"the save does not verify: {error}")
        return measure_best_time(lambda: saves.load_save(path), 2)


def run_benchmarks(rules: Game, seconds: float) -> Measurements:
    """Return the measurements of `rules` by metric name, timing each rate for `seconds`.

    Random games rarely build, so easy-bot games are also replayed, excluding search time.
    """
    seats = parse_seats("easy," * PLAYER_COUNT)
    games = [play_bot_game(rules.NAME, seats, {}, seed) for seed in range(EASY_GAME_COUNT)]
    logs = [[step.move for step in game.game_log.steps] for game in games]
    mid_game = games[0].game_log.get_state_at(len(logs[0]) // 2)
    random_decisions, random_games = measure_game_rates(
        lambda game_index: play_random_game(rules, game_index), seconds
    )
    easy_decisions, easy_games = measure_game_rates(
        lambda game_index: replay_moves(rules, logs[game_index % len(logs)]), seconds
    )
    measurements = {
        "random_decisions_per_s": random_decisions,
        "random_games_per_s": random_games,
        "easy_decisions_per_s": easy_decisions,
        "easy_games_per_s": easy_games,
        "copy_us": measure_best_time(mid_game.copy, 1000) * 1e6,
        "load_ms": measure_load_time(games[0]) * 1e3,
    }
    if rules.NAME == nucleum.NAME:
        measurements["baron_turn_us"] = measure_baron_turn(seconds) * 1e6
    return measurements


if __name__ == "__main__":
    selected_game = GAMES[sys.argv[2] if sys.argv[2:] else DEFAULT_GAME]
    print_measurements(
        lambda seconds: run_benchmarks(selected_game, seconds),
        version=f"rules {selected_game.RULES_VERSION}",
        title=selected_game.TITLE,
    )
