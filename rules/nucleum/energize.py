"""The Energize action: choice of a building, a plant, and then each unit of fuel."""

from collections.abc import Iterator, Sequence

from rules.bitmasks import iter_members
from rules.nucleum import fuel_supply, resources, tasks
from rules.nucleum.component_index import Piece
from rules.nucleum.components import Reward
from rules.nucleum.events import Energized
from rules.nucleum.map_index import City, Site
from rules.nucleum.moves import ENERGIZE, AddCoal, AddUranium, ChoosePlant, ChooseTarget, Move
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Fuel, Perks, Task
from rules.schema import MAX_AMOUNT
from rules.tuples import replace_item


def get_building(state: Position, site: Site) -> Piece:
    placed_piece = state.pieces[site.index]
    if placed_piece is None:
        raise LookupError(f"site {site.id!r} has no building")
    return placed_piece.piece


def get_unenergized_sites(state: Position, player: Player) -> int:
    """Return the site bitmask of unenergized buildings that are neutral or owned by `player`."""
    return (player.sites | state.neutral_sites) & state.map.ground["urban"] & ~state.energized


def list_connected_plants(state: Position, player: Player, site: Site) -> list[City]:
    cities = fuel_supply.get_connected_cities(state, player, site.city)
    return [plant for plant in state.map.plants if plant.bit & cities]


def _iter_usable_plants(
    state: Position, player: Player, perks: Perks, site: Site
) -> Iterator[City]:
    for plant in list_connected_plants(state, player, site):
        plant_supply = fuel_supply.compute_supply(state, player, perks, plant)
        if plant_supply.can_afford_power(
            fuel_supply.create_empty_fuel(state), get_building(state, site).power, player.thaler
        ):
            yield plant


def _iter_targets(state: Position, player: Player, perks: Perks) -> Iterator[Site]:
    for site in iter_members(get_unenergized_sites(state, player), state.map.sites):
        if any(_iter_usable_plants(state, player, perks, site)):
            yield site


def can_energize(state: Position, player: Player, perks: Perks) -> bool:
    return any(_iter_targets(state, player, perks))


def begin_action(state: Position, player: Player, perks: Perks) -> None:
    state.push_tasks(tasks.PickTarget(player.seat, perks))


def list_target_moves(state: Position, task: tasks.PickTarget) -> Sequence[ChooseTarget]:
    return [site.target_move for site in _iter_targets(state, state.players[task.seat], task.perks)]


def pick_target(state: Position, task: tasks.PickTarget, move: ChooseTarget) -> None:
    state.push_tasks(tasks.PickPlant(task.seat, task.perks, move.site))


def list_plant_moves(state: Position, task: tasks.PickPlant) -> Sequence[ChoosePlant]:
    site = state.map.site[task.site]
    return [
        plant.choose_move
        for plant in _iter_usable_plants(state, state.players[task.seat], task.perks, site)
    ]


def pick_plant(state: Position, task: tasks.PickPlant, move: ChoosePlant) -> None:
    state.push_tasks(
        tasks.GatherFuel(
            task.seat, task.perks, task.site, move.city, fuel_supply.create_empty_fuel(state)
        )
    )


def add_fuel(state: Position, fuel: Fuel, move: AddCoal | AddUranium) -> Fuel:
    if isinstance(move, AddCoal):
        area = state.map.coal_area[move.area].index
        return Fuel(replace_item(fuel.coal, area, fuel.coal[area] + 1), fuel.cubes, fuel.rented)
    cubes = replace_item(fuel.cubes, move.mine, fuel.cubes[move.mine] + 1)
    rented = fuel.rented if move.rival is None else tuple(sorted((*fuel.rented, move.rival)))
    return Fuel(fuel.coal, cubes, rented)


def list_fuel_additions(
    plant_supply: fuel_supply.FuelSupply, fuel: Fuel
) -> list[AddCoal | AddUranium]:
    """Return the moves that add one unit to `fuel` from `plant_supply`, ignoring the price."""
    moves: list[AddCoal | AddUranium] = [
        area.add_move for area in plant_supply.areas if fuel.coal[area.index] < MAX_AMOUNT
    ]
    turbines: Sequence[int | None] = (None,)
    if sum(fuel.cubes) >= plant_supply.free_cubes:
        rivals = plant_supply.rivals
        turbines = [s for s in sorted(set(rivals)) if rivals.count(s) > fuel.rented.count(s)]
    for row, cubes in enumerate(plant_supply.cubes):
        if cubes > fuel.cubes[row]:
            moves += [AddUranium(row, rival) for rival in turbines]
    return moves


def list_fuel_moves(state: Position, task: tasks.GatherFuel) -> Sequence[Move]:
    player, fuel = state.players[task.seat], task.fuel
    plant_supply = fuel_supply.compute_supply(state, player, task.perks, state.map.city[task.plant])
    if any(
        loaded > available for loaded, available in zip(fuel.cubes, plant_supply.cubes, strict=True)
    ):
        # Having no moves rules out the conversion of a cube that is already loaded.
        return ()
    required_power = get_building(state, state.map.site[task.site]).power
    moves: list[Move] = [
        move
        for move in list_fuel_additions(plant_supply, fuel)
        if plant_supply.can_afford_power(add_fuel(state, fuel, move), required_power, player.thaler)
    ]
    if plant_supply.compute_power(fuel) >= required_power:
        moves.append(ENERGIZE)
    return moves


def gather_fuel(state: Position, task: tasks.GatherFuel, move: Move) -> None:
    if isinstance(move, AddCoal | AddUranium):
        fuel = add_fuel(state, task.fuel, move)
        state.push_tasks(tasks.GatherFuel(task.seat, task.perks, task.site, task.plant, fuel))
    else:
        _complete_energize(state, task)


def _complete_energize(state: Position, task: tasks.GatherFuel) -> None:
    player, fuel, site = state.players[task.seat], task.fuel, state.map.site[task.site]
    plant_supply = fuel_supply.compute_supply(state, player, task.perks, state.map.city[task.plant])
    state.events.append(
        Energized(task.seat, site.id, task.plant, fuel, plant_supply.compute_power(fuel))
    )
    resources.add_thaler(state, player, -plant_supply.compute_price(fuel))
    for row, cubes in enumerate(fuel.cubes):
        resources.add_cubes(state, player, row, -cubes)
    for rival in state.players:
        rented_count = fuel.rented.count(rival.seat)
        if rival.is_baron:  # Ruling B16.
            resources.add_vp(state, rival, rented_count * state.solo.rules.vp_per_piece)
        else:
            resources.add_thaler(
                state, rival, rented_count * state.component_index.costs.turbine_fee
            )
    mark_site_energized(state, site, fuel.coal)
    state.push_tasks(*list_reward_tasks(state, player, get_building(state, site)))


def mark_site_energized(state: Position, site: Site, coal: tuple[int, ...]) -> None:
    """Mark `site` as energized, and advance each area's wagons by its entry in `coal`."""
    state.coal_sold = tuple(
        min(sold + taken, len(area.prices))
        for area, sold, taken in zip(state.map.coal, state.coal_sold, coal, strict=True)
    )
    state.energized |= site.bit


def list_reward_tasks(state: Position, player: Player, building: Piece) -> list[Task]:
    """Return the reward tasks for energizing `building`, in order.

    The list is computed before any reward is applied (rulings A34 and A37).
    """
    seat = player.seat
    reward_tasks: list[Task] = [tasks.Gain(seat, Reward(achievements=building.power))]
    if effect := player.effects.get("thaler_after_energize"):
        reward_tasks.append(tasks.Gain(seat, effect.reward))
    if effect := player.effects.get("worker_or_tile_after_energize"):
        reward_tasks.append(tasks.PickFreeTile(seat, or_workers=effect.reward.workers))
    reward_tasks.append(tasks.Gain(seat, building.reward))
    reward_tasks += [
        tasks.Gain(seat, Reward(achievements=turbine.achievements, workers=turbine.workers))
        for turbine in fuel_supply.list_turbine_effects(state, player)
        if turbine.achievements or turbine.workers
    ]
    return reward_tasks
