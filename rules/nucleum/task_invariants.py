"""Invariants of the task stack, which ensure that a deserialized game can be completed."""

from collections import Counter
from collections.abc import Iterator

from rules.nucleum import energize, fuel_supply, setup, tasks
from rules.nucleum.baron import invariants as baron
from rules.nucleum.component_index import DIRECTIVE
from rules.nucleum.position import Position

_SETUP_SUBTASKS = (
    tasks.DealNeutralBuilding, tasks.FinishSetupCard, tasks.DealSpareTile, tasks.ShuffleQueue,
    tasks.DealFirstBuilding,
)  # fmt: skip
_SETUP_TASKS = (
    *_SETUP_SUBTASKS, tasks.DealInitialContract, tasks.DealPurpleContract, tasks.DealMilestoneTile,
    tasks.DealSetupCard, tasks.PickExperiment, tasks.DealExperiment, tasks.DealFirstCity,
)  # fmt: skip
_TOP_ONLY_TASKS = (
    tasks.Turn, tasks.PickBuilding, tasks.PickUrbanSite, tasks.PickIndustry, tasks.PickIndustrySite,
    tasks.BuyTile, tasks.PickContract, tasks.PickTarget, tasks.PickPlant, tasks.GatherFuel,
    tasks.PickMilestone, tasks.DealTile, tasks.BaronTurn, tasks.RollDie, tasks.BaronTile,
    tasks.DealLogicCard, tasks.DealCoalArea,
)  # fmt: skip
_ANY_SEAT_TASKS = (
    tasks.DealTile, tasks.SlideMarket, tasks.DealContract, tasks.DealExperiment,
    tasks.PickLastMilestone,
)  # fmt: skip
_NON_TURN_TASKS = (*_SETUP_TASKS, tasks.NextTurn, tasks.PickLastMilestone, tasks.EndGame)


def has_play_ended(state: Position) -> bool:
    """Return whether the last turn is over, even if final markers are still pending."""
    return not state.tasks or isinstance(state.tasks[0], tasks.EndGame)


def find_violations(state: Position) -> Iterator[str]:
    """Yield a message for each violated stack invariant. An unknown id may raise `LookupError`."""
    if not _is_stack_order_valid(state):
        yield f"the pending tasks are in an unreachable order for round {state.round}"
    refill_counts = Counter(
        task.space for task in state.tasks if isinstance(task, tasks.DealContract)
    )
    if any(count > 1 for count in refill_counts.values()):
        yield f"two contracts are pending for one offer space: {dict(refill_counts)}"
    for task in state.tasks:
        if not _is_task_valid(state, task):
            yield f"the pending task {type(task).__name__} does not fit the table state"


def _is_stack_order_valid(state: Position) -> bool:
    stack, seat_count = state.tasks, len(state.players)
    if has_play_ended(state):
        final_tasks = [tasks.EndGame(), *map(tasks.PickLastMilestone, reversed(range(seat_count)))]
        return state.round == state.last_round and stack == final_tasks[: len(stack)]
    if not state.round:
        fixed_tasks = [task for task in stack if not isinstance(task, _SETUP_SUBTASKS)]
        setup_tasks = setup.create_setup_tasks(state)[::-1]
        return stack[0] == setup_tasks[0] and fixed_tasks == setup_tasks[: len(fixed_tasks)]
    return (
        isinstance(stack[0], tasks.NextTurn)
        and not any(isinstance(task, _NON_TURN_TASKS) for task in stack[1:])
        and not any(isinstance(task, _TOP_ONLY_TASKS) for task in stack[:-1])
    )


def _is_task_valid(state: Position, task: tasks.Task) -> bool:
    component_index, map_index = state.component_index, state.map
    if getattr(task, "seat", 0) >= len(state.players):
        return False
    if isinstance(task, tasks.BaronTask):
        return baron.is_task_valid(state, task)
    if state.players[getattr(task, "seat", 0)].is_baron and not isinstance(task, _ANY_SEAT_TASKS):
        return False
    match task:
        case tasks.Turn(seat=seat):
            return seat == state.turn and len(state.tasks) == 2
        case tasks.Actions(offers=offers):
            return len(component_index.perks.keys() & offers) == len(offers)
        case tasks.PickSpace(seat=seat, tile=tile):
            is_next_decision = all(
                isinstance(t, tasks.DealTile) for t in _list_tasks_above(state, task)
            )
            return is_next_decision and tile != DIRECTIVE and tile in state.players[seat].hand
        case tasks.PickUrbanSite(seat=seat) | tasks.PickIndustrySite(seat=seat):
            piece = component_index.piece[task.piece]
            valid_pieces = (
                component_index.buildings
                if isinstance(task, tasks.PickUrbanSite)
                else component_index.industry
            )
            return piece in valid_pieces and not state.players[seat].built & piece.bit
        case tasks.BuyTile():
            return state.tasks[-2] == tasks.SlideMarket(task.seat)
        case tasks.PickPlant():
            return _is_target_valid(state, task)
        case tasks.GatherFuel():
            return _is_target_valid(state, task) and _is_fuel_valid(state, task)
        case tasks.Inaugurate(link=link):
            return link in map_index.link
        case tasks.DealContract(colour=colour, space=space):
            return colour in ("silver", "gold") and state.offer[space] is None
        case tasks.DealInitialContract(seat=seat):
            return not any(state.players[seat].contracts)
        case tasks.PickExperiment(seat=seat) | tasks.DealExperiment(seat=seat):
            return not state.players[seat].experiment
        case tasks.DealNeutralBuilding(city=city):
            return city in map_index.city
        case tasks.FinishSetupCard(card=card):
            return (
                component_index.setup_card.get(card)
                in component_index.setup_decks[len(state.players)]
            )
        case _:
            return True


def _list_tasks_above(state: Position, task: tasks.Task) -> list[tasks.Task]:
    return state.tasks[state.tasks.index(task) + 1 :]


def _is_target_valid(state: Position, task: tasks.PickPlant | tasks.GatherFuel) -> bool:
    return bool(
        state.map.site[task.site].bit
        & energize.get_unenergized_sites(state, state.players[task.seat])
    )


def _is_fuel_valid(state: Position, task: tasks.GatherFuel) -> bool:
    """Return whether `task.fuel` is reachable by legal moves and affordable in `state`."""
    player, fuel, plant = state.players[task.seat], task.fuel, state.map.city[task.plant]
    if (len(fuel.coal), len(fuel.cubes)) != (len(state.map.coal), len(player.cubes)):
        return False
    plant_supply = fuel_supply.compute_supply(state, player, task.perks, plant)
    return (
        plant in energize.list_connected_plants(state, player, state.map.site[task.site])
        and sum(fuel.coal) == sum(fuel.coal[area.index] for area in plant_supply.areas)
        and all(
            loaded <= available
            for loaded, available in zip(fuel.cubes, plant_supply.cubes, strict=True)
        )
        and len(fuel.rented) == max(0, sum(fuel.cubes) - plant_supply.free_cubes)
        and Counter(fuel.rented) <= Counter(plant_supply.rivals)
        and plant_supply.compute_price(fuel) <= player.thaler
    )
