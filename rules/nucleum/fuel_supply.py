"""The fuel available to a player at one plant, with its power output and price."""

from collections.abc import Iterator

from msgspec import Struct

from rules.bitmasks import iter_members
from rules.nucleum.components import TurbineEffect
from rules.nucleum.map_index import City, CoalArea
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Fuel, Perks


def get_turbine_effect(state: Position, player: Player, row: int) -> TurbineEffect:
    row_effect = state.component_index.boards.industry.rows[row].turbine
    return row_effect or state.component_index.experiments[player.experiment].turbine


def list_turbine_effects(state: Position, player: Player) -> list[TurbineEffect]:
    """Return the effects of the built turbines of `player`, valid at any plant (ruling A33)."""
    if not player.built & state.component_index.piece_bits["turbine"]:
        return []
    return [
        get_turbine_effect(state, player, turbine.row)
        for turbine in state.component_index.turbines
        if player.built & turbine.bit
    ]


def get_connected_cities(state: Position, player: Player, city: City) -> int:
    """Return the bitmask of cities connected to `city`, or -1 (all) if `player` has
    "energize_anywhere".
    """
    return -1 if "energize_anywhere" in player.effects else state.connected_cities[city.index]


def create_empty_fuel(state: Position) -> Fuel:
    return Fuel((0,) * len(state.map.coal))


class FuelSupply(Struct, frozen=True):
    """The fuel and discounts available to one player at one plant, for one Energize."""

    state: Position
    plant: City
    free_power: int
    power_per_cube: int
    areas: list[CoalArea]
    cubes: list[int]
    """Uranium that can reach the plant, by mine row."""
    free_cubes: int
    rivals: list[int]
    """The owner of each rival turbine, which accepts one additional cube for a fee."""
    coal_discount: int
    thaler_off: int

    def compute_power(self, fuel: Fuel) -> int:
        per_coal = self.state.component_index.boards.power.per_coal
        return self.free_power + sum(fuel.cubes) * self.power_per_cube + sum(fuel.coal) * per_coal

    def compute_coal_cost(self, fuel: Fuel) -> int:
        """Return the cost of the coal in `fuel`, before discounts."""
        sold, cost = self.state.coal_sold, 0
        for area in self.areas:
            if count := fuel.coal[area.index]:
                cost += sum(area.get_next_prices(sold[area.index], count))
        return cost

    def compute_total_price(self, coal_cost: int, cube_count: int) -> int:
        """Return `coal_cost` plus the turbine fees for `cube_count` cubes, after discounts.

        Turbine discounts apply only to coal; the Directive's applies to the remainder (ruling A32).
        """
        fees = max(0, cube_count - self.free_cubes) * self.state.component_index.costs.turbine_fee
        return max(0, max(0, coal_cost - self.coal_discount) + fees - self.thaler_off)

    def compute_price(self, fuel: Fuel) -> int:
        return self.compute_total_price(self.compute_coal_cost(fuel), sum(fuel.cubes))

    def get_cube_limit(self) -> int:
        return min(sum(self.cubes), self.free_cubes + len(self.rivals))

    def list_cheapest_coal(self, fuel: Fuel, count: int) -> list[tuple[int, int]]:
        """Return `(price, area index)` for the `count` cheapest coal units not already in `fuel`;
        empty if no coal area is connected.
        """
        offers: list[tuple[int, int]] = []
        for area in self.areas:
            index = area.index
            prices = area.get_next_prices(self.state.coal_sold[index] + fuel.coal[index], count)
            offers += [(price, index) for price in prices]
        return sorted(offers)[:count]

    def iter_completions(self, fuel: Fuel, required_power: int) -> Iterator[tuple[int, int, int]]:
        """Yield the cheapest additions that raise `fuel` to `required_power`, most uranium first.

        Each is a tuple of the cubes to add, the coal to add, and the total price.
        """
        shortfall = max(0, required_power - self.compute_power(fuel))
        per_coal = self.state.component_index.boards.power.per_coal
        loaded_cubes, loaded_coal_cost = sum(fuel.cubes), self.compute_coal_cost(fuel)
        max_cubes = min(self.get_cube_limit() - loaded_cubes, -(-shortfall // self.power_per_cube))
        for cubes in range(max_cubes, -1, -1):
            coal = max(0, -((cubes * self.power_per_cube - shortfall) // per_coal))
            if not coal:
                yield cubes, 0, self.compute_total_price(loaded_coal_cost, loaded_cubes + cubes)
            elif self.areas:
                cost = sum([price for price, _ in self.list_cheapest_coal(fuel, coal)])
                yield (
                    cubes,
                    coal,
                    self.compute_total_price(loaded_coal_cost + cost, loaded_cubes + cubes),
                )

    def can_afford_power(self, fuel: Fuel, required_power: int, thaler: int) -> bool:
        return any(
            total_price <= thaler
            for _, _, total_price in self.iter_completions(fuel, required_power)
        )


def compute_supply(state: Position, player: Player, perks: Perks, plant: City) -> FuelSupply:
    map_index, power_values = state.map, state.component_index.boards.power
    cities = get_connected_cities(state, player, plant)
    power, power_per_cube, coal_discount = perks.power, power_values.per_uranium, 0
    for effect in list_turbine_effects(state, player):
        power += effect.power
        coal_discount += effect.coal_discount
        power_per_cube = max(power_per_cube, effect.power_per_uranium)

    cubes, free_cubes = [0] * len(player.cubes), 0
    rivals: list[int] = []
    if state.nucleums & plant.bit:
        for row, site in enumerate(player.mines):
            if site and site.city.bit & cities:
                cubes[row] = player.cubes[row]
        virtual_turbine = player.effects.get("virtual_turbine")
        free_cubes = power_values.base_uranium + (virtual_turbine.cubes if virtual_turbine else 0)
        for turbine in iter_members(
            plant.sites & map_index.ground["turbine"] & ~state.free_sites, state.pieces
        ):
            if turbine and turbine.owner == player.seat:
                free_cubes += 1
            elif turbine and turbine.owner is not None:
                rivals.append(turbine.owner)

    areas = [area for area in map_index.coal if area.cities & cities]
    return FuelSupply(
        state, plant, power, power_per_cube, areas, cubes, free_cubes, rivals, coal_discount,
        perks.thaler_off,
    )  # fmt: skip
