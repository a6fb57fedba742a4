"""The `simulate` command, which plays complete bot games on all CPU cores."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

from tqdm import tqdm

from nucleum_game.bots import choose_bot_moves
from nucleum_game.cli.errors import CommandError
from nucleum_game.cli.registry import COMMAND_LINES
from nucleum_game.cli.result import GameResult
from nucleum_game.cli.statistics import WinStatistics
from nucleum_game.game_registry import GAMES
from nucleum_game.processes import map_in_processes
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import SavedGame, save_to_directory
from rules import Data


def play_bot_game(
    game_name: str,
    seats: Sequence[Seat],
    options: Mapping[str, Any],
    seed: int,
    think_seconds: float | None = None,
    components: Data | None = None,
) -> SavedGame:
    """Play a complete game between the bots in `seats`, and return it as a `SavedGame` with a
    deterministic ID. It uses the same draws and bot seeds as the GUI for `seed`.
    """
    saved_game = SavedGame.create_new_game(game_name, seats, options, seed, components)
    game_log = saved_game.game_log
    saved_game.apply_pending_draws()
    while not game_log.state.is_over:
        kind = seats[game_log.state.decider].kind
        moves = choose_bot_moves(
            game_name, kind, game_log.state, seed, saved_game.move_count, think_seconds
        )
        game_log.play_moves(moves, undoable=False)
        saved_game.apply_pending_draws()
    # The ID is deterministic, so a repeated run overwrites only its own files.
    identity_text = f"{game_name}/{seats}/{seed}/{game_log.state.digest()}"
    return replace(saved_game, id=blake2b(identity_text.encode(), digest_size=8).hexdigest())


@dataclass(frozen=True, slots=True)
class _SimulationOutput:
    result: GameResult
    seat_groups: Mapping[int, str]
    """The result of `GameCommandLine.group_seats`."""
    game_id: str
    save_data: bytes | None


@dataclass(frozen=True, slots=True)
class SimulationJob:
    """The parameters shared by all games of one run. Calling it plays one seed."""

    game_name: str
    seats: tuple[Seat, ...]
    options: Mapping[str, Any]
    think_seconds: float | None
    output_directory: Path | None
    components: Data | None = None

    def __call__(self, seed: int) -> _SimulationOutput:
        saved_game = play_bot_game(
            self.game_name, self.seats, self.options, seed, self.think_seconds, self.components
        )
        save_data = saved_game.to_bytes() if self.output_directory else None
        return _SimulationOutput(
            GameResult.from_saved_game(saved_game),
            COMMAND_LINES[self.game_name].group_seats(saved_game.game_log.state),
            saved_game.id,
            save_data,
        )


def run_simulation(job: SimulationJob, first_seed: int, game_count: int, as_json: bool) -> None:
    """Run `job` for `game_count` consecutive seeds from `first_seed`, and print the results in seed
    order. Win statistics follow if there are several games and not `as_json`.
    """
    game_name, seats, output_directory = job.game_name, job.seats, job.output_directory
    if output_directory:
        if output_directory.is_file():
            raise CommandError(f"{output_directory} is a file, not a folder.")
        output_directory.mkdir(parents=True, exist_ok=True)
    unit = GAMES[game_name].UNIT
    stats_by_seat = [WinStatistics(unit) for _ in seats]
    stats_by_group: dict[str, WinStatistics] = defaultdict(lambda: WinStatistics(unit))
    with (
        _run_games_in_pool(job, range(first_seed, first_seed + game_count)) as outputs,
        tqdm(outputs, total=game_count, unit="game", leave=False, disable=None) as progress_bar,
    ):
        for output in progress_bar:
            result = output.result
            if output_directory and output.save_data:
                save_to_directory(
                    output_directory, f"{game_name}-{result.seed}", output.game_id, output.save_data
                )
            summary_line = (
                f"Seed {result.seed}, {result.moves} moves: {result.format_text(seats, game_name)}"
            )
            with tqdm.external_write_mode():
                print(result.to_json() if as_json else summary_line, flush=True)
            for index, score in enumerate(result.scores):
                stats_by_seat[index].add_game(score, index in result.winners)
            for index, group in output.seat_groups.items():
                stats_by_group[group].add_game(result.scores[index], index in result.winners)
    if game_count > 1 and not as_json:
        for seat, stats in zip(seats, stats_by_seat, strict=True):
            print(f"{seat.name}: {stats}")
        for group in sorted(stats_by_group):
            print(f"{group}: {stats_by_group[group]}")


@contextmanager
def _run_games_in_pool(job: SimulationJob, seeds: range) -> Iterator[Iterator[_SimulationOutput]]:
    if len(seeds) == 1 or os.process_cpu_count() == 1:
        yield map(job, seeds)
        return
    try:
        with map_in_processes(job, seeds) as outcomes:
            yield outcomes
    except BrokenProcessPool as error:
        raise CommandError(
            "A worker process was terminated, so the remaining games were not played."
        ) from error
