"""Fuel plans for Energize: optimal plans, manual adjustments and delivery routes."""

from collections import Counter

from msgspec import Struct

from rules.nucleum import board, energize, fuel_supply, tasks
from rules.nucleum.advice.quotes import (
    Obstacle,
    Quote,
    create_blocked_quote,
    find_action_source,
    quote_moves,
    select_cheapest_quote,
)
from rules.nucleum.fuel_supply import FuelSupply
from rules.nucleum.map_index import City, Site
from rules.nucleum.moves import ENERGIZE, AddCoal, AddUranium, Move, Use
from rules.nucleum.state import State
from rules.nucleum.tasks import Fuel
from rules.tuples import remove_item, replace_item


class EnergizePlan(Struct, frozen=True):
    plant: str
    fuel: Fuel


class EnergizePlanner:
    """Generator of plans for `seat` to energize `site`, preserving any chosen plant and fuel."""

    def __init__(self, state: State, seat: int, site: Site, use: Use | None = None) -> None:
        self.state, self.site = state, site
        self.player = state.players[seat]
        self.building = energize.get_building(state, site)
        self.plants = energize.list_connected_plants(state, self.player, site)
        self._source = source = find_action_source(state, seat, "energize", use)
        self._timing = source.timing
        self._loaded_fuel = fuel_supply.create_empty_fuel(state)
        task = source.active_task
        if isinstance(task, tasks.PickPlant | tasks.GatherFuel) and task.site != site.id:
            self._timing = Obstacle("busy")
        elif isinstance(task, tasks.GatherFuel):
            self.plants, self._loaded_fuel = [state.map.city[task.plant]], task.fuel

    def get_supply(self, plant: str) -> FuelSupply:
        return fuel_supply.compute_supply(
            self.state, self.player, self._source.perks, self.state.map.city[plant]
        )

    def list_plans_at(self, plant: str) -> list[EnergizePlan]:
        """Return one plan at `plant` per feasible uranium amount, each using the cheapest coal,
        sorted by cost.
        """
        plant_supply, plans = self.get_supply(plant), []
        for cubes, coal, _total_price in plant_supply.iter_completions(
            self._loaded_fuel, self.building.power
        ):
            fuel = self._loaded_fuel
            for _price, area in plant_supply.list_cheapest_coal(fuel, coal):
                fuel = energize.add_fuel(self.state, fuel, self.state.map.coal[area].add_move)
            for _cube in range(cubes):
                fuel = energize.add_fuel(
                    self.state, fuel, self._rank_uranium_moves(plant_supply, fuel)[0]
                )
            plans.append(EnergizePlan(plant, fuel))
        return sorted(plans, key=self._get_cost_key)

    def _rank_uranium_moves(self, plant_supply: FuelSupply, fuel: Fuel) -> list[AddUranium]:
        """Return the `AddUranium` moves that can extend `fuel`, sorted by most cubes remaining in
        the mine, then by lowest VP of the turbine's owner.
        """
        moves = [
            move
            for move in energize.list_fuel_additions(plant_supply, fuel)
            if isinstance(move, AddUranium)
        ]

        def get_sort_key(move: AddUranium) -> tuple[int, int]:
            rival_vp = 0 if move.rival is None else self.state.players[move.rival].vp
            return fuel.cubes[move.mine] - plant_supply.cubes[move.mine], rival_vp

        return sorted(moves, key=get_sort_key)

    def _get_cost_key(self, plan: EnergizePlan) -> tuple[int, int, int]:
        return (
            self.get_supply(plan.plant).compute_price(plan.fuel),
            sum(plan.fuel.cubes),
            sum(plan.fuel.coal),
        )

    def list_best_plans(self) -> list[EnergizePlan]:
        """Return the plans that are Pareto-optimal in Thaler and uranium, cheapest first.

        Plans with an obstacle are considered only if all have one.
        """
        plans = [plan for plant in self.plants for plan in self.list_plans_at(plant.name)]
        affordable = [plan for plan in plans if not self.quote_plan(plan).obstacle]
        best_plans: list[EnergizePlan] = []
        for plan in sorted(affordable or plans, key=self._get_cost_key):
            if not best_plans or sum(plan.fuel.cubes) < sum(best_plans[-1].fuel.cubes):
                best_plans.append(plan)
        return best_plans

    def find_cheapest_plan(self, plant: str) -> EnergizePlan:
        """Return the cheapest plan at `plant`, or a plan with only the loaded fuel if none provides
        enough power.
        """
        return next(iter(self.list_plans_at(plant)), EnergizePlan(plant, self._loaded_fuel))

    def get_default_plan(self) -> EnergizePlan:
        return next(
            iter(self.list_best_plans()), EnergizePlan(self.plants[0].name, self._loaded_fuel)
        )

    def adjust_coal(self, plan: EnergizePlan, area: int, delta: int) -> EnergizePlan | None:
        """Return `plan` with `delta` (1 or -1) coal from `area`, or None if impossible."""
        coal, fuel = plan.fuel.coal[area] + delta, plan.fuel
        if self.state.map.coal[area] not in self.get_supply(plan.plant).areas:
            return None
        if coal < self._loaded_fuel.coal[area] or (delta > 0 and self._is_unaffordable(plan)):
            return None
        return EnergizePlan(
            plan.plant, Fuel(replace_item(fuel.coal, area, coal), fuel.cubes, fuel.rented)
        )

    def _is_unaffordable(self, plan: EnergizePlan) -> bool:
        obstacle = self.quote_plan(plan).obstacle
        return obstacle is not None and obstacle.reason == "thaler"

    def adjust_uranium(self, plan: EnergizePlan, mine: int, delta: int) -> EnergizePlan | None:
        """Return `plan` with `delta` (1 or -1) cubes from `mine`, or None if impossible."""
        fuel = plan.fuel
        if delta > 0:
            for move in self._rank_uranium_moves(self.get_supply(plan.plant), fuel):
                if move.mine == mine:
                    return EnergizePlan(plan.plant, energize.add_fuel(self.state, fuel, move))
            return None
        if fuel.cubes[mine] <= self._loaded_fuel.cubes[mine]:
            return None
        rented = fuel.rented
        if new_rentals := self._list_new_rentals(fuel):
            rented = remove_item(rented, new_rentals[-1])
        return EnergizePlan(
            plan.plant,
            Fuel(fuel.coal, replace_item(fuel.cubes, mine, fuel.cubes[mine] - 1), rented),
        )

    def reassign_rental(self, plan: EnergizePlan, rival: int) -> EnergizePlan | None:
        """Return `plan` with one turbine fee redirected to `rival`, or None if impossible."""
        fuel = plan.fuel
        other_rivals = [seat for seat in self._list_new_rentals(fuel) if seat != rival]
        if not other_rivals or fuel.rented.count(rival) >= self.get_supply(plan.plant).rivals.count(
            rival
        ):
            return None
        rented = tuple(sorted((*remove_item(fuel.rented, other_rivals[-1]), rival)))
        return EnergizePlan(plan.plant, Fuel(fuel.coal, fuel.cubes, rented))

    def _list_new_rentals(self, fuel: Fuel) -> list[int]:
        return list((Counter(fuel.rented) - Counter(self._loaded_fuel.rented)).elements())

    def quote_plan(self, plan: EnergizePlan) -> Quote:
        plant_supply, fuel = self.get_supply(plan.plant), plan.fuel
        price = plant_supply.compute_price(fuel)
        if (shortfall := self.building.power - plant_supply.compute_power(fuel)) > 0:
            return Quote(thaler=price, obstacle=Obstacle("power", shortfall), timing=self._timing)
        moves: list[Move] = [self.site.target_move, plant_supply.plant.choose_move]
        if isinstance(self._source.active_task, tasks.PickPlant):
            del moves[0]
        elif isinstance(self._source.active_task, tasks.GatherFuel):
            moves.clear()
        move_batch = (*self._source.opening_moves, *moves, *self._list_fuel_moves(fuel), ENERGIZE)
        return quote_moves(
            self.state, self.player.seat, move_batch, self._timing, price, reserved_cubes=fuel.cubes
        )

    def _list_fuel_moves(self, fuel: Fuel) -> list[Move]:
        loaded = self._loaded_fuel
        rows = [
            row
            for row, cube_count in enumerate(fuel.cubes)
            for _ in range(cube_count - loaded.cubes[row])
        ]
        rented = self._list_new_rentals(fuel)
        turbines: list[int | None] = [*[None] * (len(rows) - len(rented)), *rented]
        moves: list[Move] = [AddUranium(*cube) for cube in zip(rows, turbines, strict=True)]
        for area in self.state.map.coal:
            moves += [AddCoal(area.name)] * (fuel.coal[area.index] - loaded.coal[area.index])
        return moves


def quote_cheapest_plan(state: State, seat: int, site: Site, use: Use | None = None) -> Quote:
    if state.energized & site.bit:
        return create_blocked_quote("energized")
    if not energize.get_unenergized_sites(state, state.players[seat]) & site.bit:
        return create_blocked_quote("not_yours")
    planner = EnergizePlanner(state, seat, site, use)
    if not planner.plants:
        return create_blocked_quote("no_plant")
    return select_cheapest_quote(
        [planner.quote_plan(plan) for plan in planner.list_best_plans()], "no_fuel"
    )


class DeliveryRoutes(Struct, frozen=True):
    """Paths of cities, in travel order. A path is direct if a technology replaces the lines."""

    coal: dict[str, list[City]]
    """Paths by coal area name, starting at the city where the coal enters the map."""
    uranium: dict[str, list[City]]
    """Paths by the site id of the mine."""
    power: list[City]


def find_delivery_routes(state: State, seat: int, site: Site, plan: EnergizePlan) -> DeliveryRoutes:
    plant, mines = state.map.city[plan.plant], state.players[seat].mines

    def find_route_from_plant(goals: int, *fallback_path: City) -> list[City]:
        return board.find_shortest_route(state, plant, goals) or [plant, *fallback_path]

    return DeliveryRoutes(
        coal={
            area.name: find_route_from_plant(area.cities)[::-1]
            for area in state.map.coal
            if plan.fuel.coal[area.index]
        },
        uranium={
            mine.id: find_route_from_plant(mine.city.bit, mine.city)[::-1]
            for mine, cubes in zip(mines, plan.fuel.cubes, strict=True)
            if mine and cubes
        },
        power=find_route_from_plant(site.city.bit, site.city),
    )
