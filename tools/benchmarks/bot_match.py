"""Measure the strength of bots against each other or Nucleum's Baron, with seats rotated.

Usage: `python -m tools.benchmarks.bot_match expert normal [OPTIONS]`

Each deal is played once from every seat. Power Grid's deals alternate between the maps. Turn time
is the CPU time of all of a bot's decisions in one turn or, in Power Grid, in one phase of a round.
Confidence intervals are at 95%.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import mean, quantiles
from time import process_time
from typing import Any, Final

from nucleum_game.bots import choose_bot_moves
from nucleum_game.cli.statistics import WinStatistics
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from nucleum_game.processes import map_in_processes
from nucleum_game.seats import BOT_KINDS, SeatError, parse_seats
from rules import CHANCE, Dealer, nucleum, powergrid
from rules.nucleum import BARON, events

_MIN_SAMPLE_SIZE: Final = 15


@dataclass(slots=True)
class EntrantResult:
    """The result of one entrant in one game."""

    experiment: str = ""
    score: int = 0
    won: bool = False
    recharge_count: int | None = None
    turn_seconds: dict[Hashable, float] = field(default_factory=lambda: defaultdict(float))
    """CPU time in seconds, by turn."""
    component_ids: set[str] = field(default_factory=set)
    """The tiles taken and neutral buildings energized or, in Power Grid, the final plants."""


def _create_initial_state(game: str, player_count: int, baron_count: int, deal_index: int) -> Any:
    if game == powergrid.NAME:
        return powergrid.new_game(player_count, map=("germany", "usa")[deal_index % 2])
    return nucleum.new_game(player_count, barons=baron_count)


def _get_turn_key(state: nucleum.State | powergrid.State) -> Hashable:
    """Return a key for the turn that the pending decision of `state` belongs to.

    Return None during setup, and for a response during an opponent's turn.
    """
    if isinstance(state, powergrid.State):
        return (state.round, state.phase) if state.round else None
    return state.round if state.round and state.decider == state.turn else None


def play_game(
    job: tuple[Sequence[str], int, int], game: str = DEFAULT_GAME
) -> tuple[int, list[EntrantResult]]:
    """Play one game, and return its round count and one result for each entrant.

    `job` holds the seat kinds, the seed of the first deal and the game's index.
    """
    seat_kinds, first_seed, game_index = job
    baron_count = seat_kinds.count(BARON)
    player_count = len(seat_kinds) - baron_count
    # Skip rotations that leave the seating unchanged, because they would repeat a game.
    player_kinds = tuple(seat_kinds[:player_count])
    deal_index, rotation = divmod(
        game_index, len({player_kinds[n:] + player_kinds[:n] for n in range(player_count)})
    )
    entrant_by_seat = [
        *[(seat + rotation) % player_count for seat in range(player_count)],
        *range(player_count, len(seat_kinds)),
    ]
    results = [EntrantResult() for _ in seat_kinds]
    state = _create_initial_state(game, player_count, baron_count, deal_index)
    dealer = Dealer(first_seed + deal_index)
    move_count = 0
    while not state.is_over:
        if state.decider == CHANCE:
            moves = [dealer.draw(state)]
        else:
            index, start_time = entrant_by_seat[state.decider], process_time()
            moves = choose_bot_moves(game, seat_kinds[index], state, dealer.seed, move_count)
            if turn_key := _get_turn_key(state):
                results[index].turn_seconds[turn_key] += process_time() - start_time
        move_count += len(moves)
        for event in [event for move in moves for event in state.apply(move)]:
            if isinstance(event, events.TileTaken):
                results[entrant_by_seat[event.seat]].component_ids.add(event.tile)
            elif isinstance(event, events.Energized):
                placed_piece = state.pieces[state.map.site[event.site].index]
                if placed_piece and placed_piece.owner is None:
                    results[entrant_by_seat[event.seat]].component_ids.add(placed_piece.piece.id)
    for player, score in zip(state.players, state.scores(), strict=True):
        result = results[entrant_by_seat[player.seat]]
        if game == powergrid.NAME:
            result.component_ids = {f"Plant {plant.number:2}" for plant in player.plants}
        else:
            result.experiment, result.recharge_count = player.experiment, player.recharges
        result.score, result.won = score, player.seat in state.winners()
    return state.round, results


def format_report(
    seat_kinds: Sequence[str],
    games: list[tuple[int, list[EntrantResult]]],
    include_components: bool,
    unit: str = "VP",
) -> Iterator[str]:
    """Yield the report lines for `games`, with a line per component if `include_components`."""
    round_counts = [round_count for round_count, _ in games]
    round_range = f"{min(round_counts)} to {max(round_counts)}"
    yield f"{len(games)} games of {mean(round_counts):.1f} rounds ({round_range})"
    groups: dict[str, WinStatistics] = defaultdict(lambda: WinStatistics(unit=unit))
    for index, seat_kind in enumerate(seat_kinds):
        entrant_results = [results[index] for _, results in games]
        statistics = WinStatistics(unit=unit)
        for result in entrant_results:
            statistics.add_game(result.score, result.won)
            if seat_kind != BARON:
                experiment_groups = [f"Experiment {result.experiment}"] if result.experiment else []
                for group in (
                    *experiment_groups,
                    *(result.component_ids if include_components else ()),
                ):
                    groups[group].add_game(result.score, result.won)
        recharge_counts = [
            result.recharge_count for result in entrant_results if result.recharge_count is not None
        ]
        yield f"{seat_kind}: {statistics}" + (
            f", {mean(recharge_counts):.1f} Recharges" if recharge_counts else ""
        )
        if turn_times := [
            seconds for result in entrant_results for seconds in result.turn_seconds.values()
        ]:
            p95 = quantiles(turn_times, n=20)[-1]
            yield (
                f"  a turn: mean {mean(turn_times):.3f} s, p95 {p95:.3f} s, "
                f"most {max(turn_times):.3f} s"
            )
    for group in sorted(groups):
        if group.startswith("Experiment") or groups[group].game_count >= _MIN_SAMPLE_SIZE:
            yield f"{group}: {groups[group]}"


def main(arguments: Sequence[str]) -> None:
    """Play the games that `arguments` specifies, and print the report."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kinds", nargs="+", choices=[*BOT_KINDS, BARON], help="Barons come last")
    parser.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument(
        "--components", action="store_true", help="also by tile, neutral building or plant"
    )
    options = parser.parse_args(arguments)
    seat_kinds = sorted(options.kinds, key=lambda seat_kind: seat_kind == BARON)
    if options.games < 1 or options.processes < 1:
        parser.error("--games and --processes must be at least 1")
    try:
        parse_seats(",".join(seat_kinds), options.game)
    except SeatError as error:
        parser.error(str(error))
    jobs = [(seat_kinds, options.seed, game_index) for game_index in range(options.games)]
    with map_in_processes(
        partial(play_game, game=options.game), jobs, options.processes
    ) as results:
        games = list(results)
    unit = "cities" if options.game == powergrid.NAME else "VP"
    print("\n".join(format_report(seat_kinds, games, options.components, unit)))


if __name__ == "__main__":
    main(sys.argv[1:])
