"""Resource gains, payments and conversions, and the end conditions that they can trigger."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.nucleum import tasks
from rules.nucleum.component_index import TRACKS
from rules.nucleum.components import Reward, Track
from rules.nucleum.events import Changed, Condition, ConditionMet, Converted, EndTriggered
from rules.nucleum.moves import (
    CONVERT_WORKER,
    TAKE_THALER,
    TAKE_WORKER,
    AdvanceIncome,
    ConvertUranium,
    ConvertWorker,
    Move,
    StoreUranium,
    TakeThaler,
)
from rules.nucleum.position import Player, Position
from rules.tuples import replace_item

_ADVANCE_MOVES = tuple(map(AdvanceIncome, TRACKS))
_SUBSIDY_MOVES = (TAKE_THALER, TAKE_WORKER)


def add_thaler(state: Position, player: Player, amount: int) -> None:
    """Add `amount` Thaler to `player`, emitting `Changed` if nonzero.

    A negative `amount` is a payment, as in every `add_*` function.
    """
    if amount:
        player.thaler += amount
        state.events.append(Changed(player.seat, "thaler", amount))


def count_reserve_workers(state: Position, player: Player) -> int:
    return state.component_index.boards.start.workers_in_all - player.workers - player.railways


def add_workers(state: Position, player: Player, amount: int) -> None:
    """Add `amount` workers to `player`, substituting 1 Thaler for each that the reserve lacks
    (ruling A9).
    """
    worker_count = min(amount, count_reserve_workers(state, player))
    if worker_count:
        player.workers += worker_count
        state.events.append(Changed(player.seat, "workers", worker_count))
    add_thaler(state, player, amount - worker_count)


def add_achievements(state: Position, player: Player, amount: int) -> None:
    if amount:
        player.achievements += amount
        state.events.append(Changed(player.seat, "achievements", amount))


def add_cubes(state: Position, player: Player, mine: int, amount: int) -> None:
    site = player.mines[mine]
    if amount and site:
        player.cubes = replace_item(player.cubes, mine, player.cubes[mine] + amount)
        state.events.append(Changed(player.seat, "uranium", amount, site.id))


def add_vp(state: Position, player: Player, amount: int) -> None:
    if amount:
        player.vp += amount
        state.events.append(Changed(player.seat, "vp", amount))
        if player.vp >= state.component_index.boards.ending.vp and not player.is_baron:
            meet_condition(state, player, "vp")


def advance_income(state: Position, player: Player, track: Track, steps: int) -> None:
    """Advance `track` by `steps`. Each step past its end gives 1 VP (ruling A11)."""
    index = TRACKS.index(track)
    applied_steps = min(steps, state.component_index.last_income_space - player.income[index])
    if applied_steps:
        player.income = replace_item(player.income, index, player.income[index] + applied_steps)
        state.events.append(Changed(player.seat, track, applied_steps))
    add_vp(state, player, steps - applied_steps)


def get_required_condition_count(state: Position) -> int:
    if state.solo.barons:
        return state.solo.rules.end_conditions
    return state.component_index.boards.ending.conditions[len(state.players)]


def is_end_triggered(state: Position) -> bool:
    """Return whether the required number of end conditions is met or, in a solo game, every Baron
    has made `ending.recharges` Recharges (ruling B18).
    """
    recharges = min([player.recharges for player in state.players if player.is_baron], default=0)
    has_enough_conditions = len(state.conditions) >= get_required_condition_count(state)
    return has_enough_conditions or recharges >= state.component_index.boards.ending.recharges


def update_last_round(state: Position) -> None:
    if state.last_round is None and is_end_triggered(state):
        state.last_round = state.round + 1
        state.events.append(EndTriggered(state.last_round))


def meet_condition(state: Position, player: Player, condition: Condition) -> None:
    """Record and score `condition` for `player`, unless it is already met.

    Sets `last_round` once enough conditions are met.
    """
    if any(met_condition == condition for met_condition, _ in state.conditions):
        return
    state.conditions += ((condition, player.seat),)
    state.events.append(ConditionMet(player.seat, condition))
    update_last_round(state)
    add_vp(state, player, state.component_index.boards.ending.condition_vp)


def grant_reward(state: Position, player: Player, reward: Reward) -> None:
    """Apply the fixed parts of `reward` to `player`, and push a task per choice, with the
    technology resolved last (ruling A12).
    """
    seat = player.seat
    if reward.thaler:
        add_thaler(state, player, reward.thaler)
    if reward.workers:
        add_workers(state, player, reward.workers)
    if reward.achievements:
        add_achievements(state, player, reward.achievements)
    if reward.vp:
        add_vp(state, player, reward.vp)
    if reward.thaler_income:
        advance_income(state, player, "thaler_income", reward.thaler_income)
    if reward.worker_income:
        advance_income(state, player, "worker_income", reward.worker_income)
    if reward.vp_income:
        advance_income(state, player, "vp_income", reward.vp_income)
    # The stack is last in, first out.
    if reward.technology:
        state.tasks.append(tasks.PickTechnology(seat, reward.technology))
    if reward.free_tile:
        state.tasks += [tasks.PickFreeTile(seat)] * reward.free_tile
    if reward.uranium:
        state.tasks.append(tasks.PickMine(seat, reward.uranium))
    if reward.any_income:
        state.tasks.append(tasks.PickTrack(seat, reward.any_income))


def run_gain_task(state: Position, task: tasks.Gain) -> None:
    grant_reward(state, state.players[task.seat], task.reward)


def get_free_mine_capacity(state: Position, player: Player) -> list[int]:
    """Return the number of additional cubes that each mine of `player` can hold, by row."""
    rows = zip(player.mines, state.component_index.mines, player.cubes, strict=True)
    return [mine.uranium_capacity - cubes if site else 0 for site, mine, cubes in rows]


def list_mine_moves(state: Position, task: tasks.PickMine) -> Sequence[Move]:
    free_capacity = get_free_mine_capacity(state, state.players[task.seat])
    store_moves = [StoreUranium(row) for row, capacity in enumerate(free_capacity) if capacity]
    return [*store_moves, TAKE_WORKER] if store_moves else ()


def pick_mine(state: Position, task: tasks.PickMine, move: Move) -> None:
    if task.cubes > 1:
        state.push_tasks(tasks.PickMine(task.seat, task.cubes - 1))
    if isinstance(move, StoreUranium):
        add_cubes(state, state.players[task.seat], move.mine, 1)
    else:
        add_workers(state, state.players[task.seat], 1)


def take_cubes_as_workers(state: Position, task: tasks.PickMine) -> None:
    add_workers(state, state.players[task.seat], task.cubes)


def list_track_moves(_state: Position, _task: tasks.PickTrack) -> Sequence[AdvanceIncome]:
    return _ADVANCE_MOVES


def pick_track(state: Position, task: tasks.PickTrack, move: AdvanceIncome) -> None:
    if task.steps > 1:
        state.push_tasks(tasks.PickTrack(task.seat, task.steps - 1))
    advance_income(state, state.players[task.seat], move.track, 1)


def list_subsidy_moves(_state: Position, _task: tasks.PickSubsidy) -> Sequence[Move]:
    return _SUBSIDY_MOVES


def pick_subsidy(state: Position, task: tasks.PickSubsidy, move: Move) -> None:
    amounts = state.component_index.boards.subsidize
    if isinstance(move, TakeThaler):
        add_thaler(state, state.players[task.seat], amounts.thaler)
    else:
        add_workers(state, state.players[task.seat], amounts.workers)


def list_conversion_moves(player: Player) -> list[ConvertUranium | ConvertWorker]:
    moves: list[ConvertUranium | ConvertWorker] = []
    if any(player.cubes):
        moves += [ConvertUranium(row) for row, cubes in enumerate(player.cubes) if cubes]
    if player.workers:
        moves.append(CONVERT_WORKER)
    return moves


def apply_conversion(state: Position, player: Player, move: ConvertUranium | ConvertWorker) -> None:
    if isinstance(move, ConvertUranium):
        state.events.append(Converted(player.seat, "uranium"))
        add_cubes(state, player, move.mine, -1)
        add_workers(state, player, 1)
    else:
        state.events.append(Converted(player.seat, "workers"))
        add_workers(state, player, -1)
        add_thaler(state, player, 1)


def maximize_resources(player: Player) -> Player:
    """Return a copy of `player` with workers and Thaler each at their maximum by conversion."""
    player_copy = replace(player)
    player_copy.workers += sum(player.cubes)
    player_copy.thaler += player_copy.workers
    return player_copy
