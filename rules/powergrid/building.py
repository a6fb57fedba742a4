"""Phase 4: building houses in cities."""

from rules.powergrid import events
from rules.powergrid.map_index import City
from rules.powergrid.moves import FINISH, Build, Move
from rules.powergrid.position import Player, Position
from rules.tuples import replace_item


def list_city_prices(state: Position, player: Player) -> list[tuple[City, int]]:
    """Return `(city, price)` for each city that has a space available to `player`."""
    tables = state.component_index.tables
    houses = state.houses
    step = state.step
    own_cities = player.cities
    connection_costs = player.connection_costs
    if own_cities.bit_count() >= tables.houses_per_player:
        return []
    house_cost = tables.house_cost
    return [
        (city, house_cost[house_count] + connection_costs[city.index])
        for city in state.area.cities
        if (house_count := len(houses[city.index])) < step and not city.bit & own_cities
    ]


def list_build_moves(state: Position, player: Player) -> tuple[Move, ...]:
    money = player.money
    return (
        FINISH,
        *[city.build_move for city, price in list_city_prices(state, player) if price <= money],
    )


def connect_city(state: Position, player: Player, city: City) -> None:
    """Add `city` to the network of `player`, and update its `connection_costs`.

    The caller must place the house.
    """
    distances = state.area.get_distances(city)
    if player.cities:
        distances = tuple(
            [min(b, a) for a, b in zip(player.connection_costs, distances, strict=True)]
        )
    player.connection_costs = distances
    player.cities |= city.bit


def build_city(state: Position, move: Build) -> None:
    player, city = state.players[state.waiting[0]], state.map.city[move.city]
    occupants = state.houses[city.index]
    house_cost = state.component_index.tables.house_cost[len(occupants)]
    link_cost = player.connection_costs[city.index]
    route = tuple(
        [route_city.name for route_city in state.area.find_cheapest_route(player.cities, city)]
    )
    player.money -= house_cost + link_cost
    connect_city(state, player, city)
    state.houses = replace_item(state.houses, city.index, (*occupants, player.seat))
    city_count = player.city_count
    state.most_cities = max(state.most_cities, city_count)
    state.events.append(
        events.CityBuilt(
            player.seat, city.name, len(occupants), house_cost, link_cost, route, city_count
        )
    )
