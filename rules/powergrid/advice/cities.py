"""Routes and prices of single cities and of building plans."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.powergrid import building
from rules.powergrid.advice.obstacles import Obstacle
from rules.powergrid.map_index import UNREACHABLE_DISTANCE, City
from rules.powergrid.moves import Build
from rules.powergrid.position import Player, Position


@dataclass(frozen=True, slots=True)
class CityQuote:
    """The cost of one city. `route` runs from the network to it; `house` is its space index.

    The costs and the route are set only if `obstacle` is None, `MONEY` or `LATER_STEP`.
    """

    city: str
    obstacle: Obstacle | None
    house: int = 0
    house_cost: int = 0
    link_cost: int = 0
    route: tuple[str, ...] = ()
    total: int = 0
    """The total cost of the plan, including this city."""

    @property
    def price(self) -> int:
        return self.house_cost + self.link_cost


@dataclass(frozen=True, slots=True)
class Plan:
    """A building plan. `steps` are in the cheapest build order; `refused` cities have an obstacle
    other than money.
    """

    steps: tuple[CityQuote, ...]
    refused: tuple[CityQuote, ...]
    total: int
    money_left: int
    """The money that remains after the plan, negative if it is unaffordable."""

    @property
    def obstacle(self) -> Obstacle | None:
        return Obstacle.MONEY if self.money_left < 0 else None

    @property
    def moves(self) -> tuple[Build, ...]:
        return tuple(Build(step.city) for step in self.steps)


def plan_cities(state: Position, seat: int, cities: Iterable[str]) -> Plan:
    """Return the cheapest plan for `seat` to build all of `cities`."""
    return _simulate_plan(state, seat, cities)[0]


def quote_city(state: Position, seat: int, city: str, plan: Iterable[str] = ()) -> CityQuote:
    """Return the `CityQuote` for `seat` to add `city` to `plan`, or the existing step if `plan`
    contains it.
    """
    base_plan, player = _simulate_plan(state, seat, plan)
    names = [step.city for step in base_plan.steps]
    if city in names:
        return base_plan.steps[names.index(city)]
    quote = _quote_single_city(state, player, state.map.city[city], base_plan.total)
    if not names or quote.obstacle not in (None, Obstacle.MONEY):
        return quote
    # A city between two planned cities can lower their cost, so recompute the total.
    extended_plan = plan_cities(state, seat, [*names, city])
    costs = quote.house_cost, quote.link_cost
    return CityQuote(
        city, extended_plan.obstacle, quote.house, *costs, quote.route, extended_plan.total
    )


def _simulate_plan(state: Position, seat: int, names: Iterable[str]) -> tuple[Plan, Player]:
    """Return the plan for the cities `names`, and a copy of the player with them connected.

    Adding the nearest city at each step is Prim's algorithm, so the order is optimal.
    """
    player = replace(state.players[seat])
    remaining_cities = [state.map.city[name] for name in dict.fromkeys(names)]
    steps, refused, total = [], [], 0
    while remaining_cities:
        city = min(remaining_cities, key=lambda candidate: player.connection_costs[candidate.index])
        remaining_cities.remove(city)
        quote = _quote_single_city(state, player, city, total)
        if quote.obstacle in (None, Obstacle.MONEY):
            steps.append(quote)
            total = quote.total
            building.connect_city(state, player, city)
        else:
            refused.append(quote)
    return Plan(tuple(steps), tuple(refused), total, player.money - total), player


def _quote_single_city(
    state: Position, player: Player, city: City, previous_total: int
) -> CityQuote:
    tables, house = state.component_index.tables, len(state.houses[city.index])
    for obstacle, applies in (
        (Obstacle.OUT_OF_PLAY, not city.bit & state.area.city_bits),
        (Obstacle.ALREADY_YOURS, city.bit & player.cities),
        (Obstacle.CITY_FULL, house == len(tables.house_cost)),
        (Obstacle.NO_HOUSES, player.city_count >= tables.houses_per_player),
    ):
        if applies:
            return CityQuote(city.name, obstacle, total=previous_total)
    costs = tables.house_cost[house], player.connection_costs[city.index]
    route = tuple(
        route_city.name for route_city in state.area.find_cheapest_route(player.cities, city)
    )
    total = previous_total + sum(costs)
    money_obstacle = Obstacle.MONEY if total > player.money else None
    final_obstacle = Obstacle.LATER_STEP if house >= state.step else money_obstacle
    return CityQuote(city.name, final_obstacle, house, *costs, route, total)


def wiring(state: Position, cities: Iterable[str]) -> list[tuple[str, ...]]:
    """Return a route to each of `cities` in nearest-first order, each starting from an earlier
    city.

    The first route is only the first city.
    """
    remaining_cities, connected_mask, routes = [state.map.city[name] for name in cities], 0, []
    distances = dict.fromkeys(remaining_cities, UNREACHABLE_DISTANCE)
    while remaining_cities:
        city = min(remaining_cities, key=distances.__getitem__)
        remaining_cities.remove(city)
        routes.append(
            tuple(
                route_city.name
                for route_city in state.area.find_cheapest_route(connected_mask, city)
            )
        )
        connected_mask |= city.bit
        distances = {
            other: min(distances[other], state.area.get_distances(city)[other.index])
            for other in remaining_cities
        }
    return routes
