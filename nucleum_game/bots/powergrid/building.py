"""The building policy: which cities to build, how many, and whether to end the game."""

from typing import Final

from nucleum_game.bots.powergrid.forecast import estimate_rounds_left, is_stalled
from nucleum_game.bots.powergrid.parameters import BotParameters
from rules.powergrid import State, building, power
from rules.powergrid.map_index import City
from rules.powergrid.moves import FINISH, Move
from rules.powergrid.position import Player

type BuildOrder = list[tuple[City, int]]
"""Cities in build order, each with the cumulative cost."""

_CONTENTION_RANGE: Final = 15
"""The connection cost above which an opponent does not contend for a city."""
_START_NEIGHBOUR_COUNT: Final = 6
_FIRST_CITY_CANDIDATES: Final = 3


def plan_build_order(
    state: State,
    player: Player,
    money: int,
    contention_weight: float = 0,
    first_city: City | None = None,
) -> BuildOrder:
    """Return a greedy, cheapest-first build order for `player` that costs at most `money`.

    It starts with `first_city`, if given. `contention_weight` scales the penalty for uncontested
    cities.
    """
    connection_costs = player.connection_costs
    houses_left = state.component_index.tables.houses_per_player - player.city_count
    house_prices = {
        city: price - connection_costs[city.index]
        for city, price in building.list_city_prices(state, player)
    }
    prices = {
        city: house_price + connection_costs[city.index]
        for city, house_price in house_prices.items()
    }
    safety_penalties = (
        _compute_safety_penalties(state, player, contention_weight) if contention_weight else None
    )
    build_order: BuildOrder = []
    total_cost, has_network = 0, bool(player.cities)
    while prices and len(build_order) < houses_left:
        city = min(prices, key=prices.__getitem__)
        if first_city and not build_order:
            city = first_city
        elif safety_penalties:
            contested_city = min(
                prices, key=lambda candidate: prices[candidate] + safety_penalties[candidate.index]
            )
            city = contested_city if total_cost + prices[contested_city] <= money else city
        total_cost += prices.pop(city)
        if total_cost > money:
            break
        build_order.append((city, total_cost))
        distances = state.area.get_distances(city)
        for other, price in prices.items():
            price_via_city = house_prices[other] + distances[other.index]
            if price_via_city < price or not has_network:
                prices[other] = price_via_city
        has_network = True
    return build_order


def _compute_safety_penalties(
    state: State, player: Player, contention_weight: float
) -> list[float]:
    opponent_costs = [
        opponent.connection_costs
        for opponent in state.players
        if opponent is not player and opponent.cities
    ]
    return [
        contention_weight * min(_CONTENTION_RANGE, *city_costs)
        for city_costs in zip(*opponent_costs, strict=True)
    ]


def choose_start_city(state: State, player: Player, parameters: BotParameters) -> City | None:
    """Return the affordable first city with the cheapest neighbours, or None.

    `parameters.models_opponents` adds a penalty for nearby opponents.
    """
    neighbour_count = _START_NEIGHBOUR_COUNT if parameters.models_opponents else 2
    affordable_cities = [
        city for city, price in building.list_city_prices(state, player) if price <= player.money
    ]
    opponent_costs = [
        opponent.connection_costs
        for opponent in state.players
        if opponent.cities and parameters.models_opponents
    ]

    def compute_start_cost(city: City) -> float:
        distances = state.area.get_distances(city)
        neighbour_costs = sorted(
            distances[other.index]
            + sum(
                max(_CONTENTION_RANGE - connection_costs[other.index], 0)
                for connection_costs in opponent_costs
            )
            / 2
            for other in affordable_cities
        )
        return sum(
            total / (1 + index) for index, total in enumerate(neighbour_costs[:neighbour_count])
        )

    return min(affordable_cities, key=compute_start_cost, default=None)


def plan_max_expansion(state: State, player: Player) -> BuildOrder:
    """Return the longest affordable build order, over several choices of first city."""
    cheapest = sorted(building.list_city_prices(state, player), key=lambda pair: pair[1])[
        :_FIRST_CITY_CANDIDATES
    ]
    build_orders = [
        plan_build_order(state, player, player.money, first_city=city) for city, _ in cheapest
    ]
    return max(
        build_orders,
        key=lambda build_order: (len(build_order), -build_order[-1][1] if build_order else 0),
        default=[],
    )


def plan_final_round(
    state: State, player: Player, build_order: BuildOrder, min_count: int = 0
) -> tuple[int, power.RankingKey]:
    """Return how many cities of `build_order` to build in a last round, and the ranking key.

    The count is at least `min_count`, if `build_order` is long enough.
    """
    count = min(
        max(power.compute_max_output(state, player) - player.city_count, min_count),
        len(build_order),
    )
    cities, total_cost = player.city_count + count, build_order[count - 1][1] if count else 0
    powered = min(power.compute_max_output(state, player), cities)
    return count, power.RankingKey(powered, player.money - total_cost, cities)


def choose_build_moves(state: State, player: Player, parameters: BotParameters) -> list[Move]:
    build_order, count = choose_expansion(state, player, parameters)
    return create_build_moves(build_order, count)


def create_build_moves(build_order: BuildOrder, count: int) -> list[Move]:
    return [*[city.build_move for city, _ in build_order[:count]], FINISH]


def choose_expansion(
    state: State, player: Player, parameters: BotParameters
) -> tuple[BuildOrder, int]:
    """Return the build order of `player`, and the number of its cities to build."""
    end_city_count = state.terms.end_cities
    first_city = None if player.cities else choose_start_city(state, player, parameters)
    build_order = plan_build_order(
        state, player, player.money, parameters.contention_weight, first_city
    )
    cities_to_end = end_city_count - player.city_count
    is_near_end = state.most_cities >= end_city_count or len(build_order) + 1 >= cities_to_end
    if parameters.models_opponents and is_near_end:
        build_order = plan_max_expansion(state, player)
    if state.most_cities >= end_city_count:
        return build_order, plan_final_round(state, player, build_order)[0]
    if is_stalled(state):
        return build_order, plan_final_round(state, player, build_order, cities_to_end)[0]
    if len(build_order) >= cities_to_end:
        count, own_key = plan_final_round(state, player, build_order, cities_to_end)
        opponents = [opponent for opponent in state.players if opponent is not player]
        if all(
            own_key >= _estimate_final_ranking(state, opponent, parameters)
            for opponent in opponents
        ):
            return build_order, count
    return build_order, min(
        _count_profitable_cities(state, player, parameters, build_order), cities_to_end - 1
    )


def _estimate_final_ranking(
    state: State, opponent: Player, parameters: BotParameters
) -> power.RankingKey:
    """Return the ranking key of `opponent` if this round were the last."""
    can_build = parameters.models_opponents and opponent.seat in state.waiting
    return plan_final_round(
        state, opponent, plan_max_expansion(state, opponent) if can_build else []
    )[1]


def _count_profitable_cities(
    state: State, player: Player, parameters: BotParameters, build_order: BuildOrder
) -> int:
    """Return the length of the prefix of `build_order` that `player` should build.

    It covers the cities that can be powered, plus those within the cash reserve and price limit of
    `parameters`.
    """
    output, city_count = power.compute_max_output(state, player), player.city_count
    capacity = sum([plant.cities for plant in player.plants])
    income = state.component_index.get_income(min(output, city_count + len(build_order)))
    is_near_end = estimate_rounds_left(state, parameters) < 2
    previous_cost = 0
    for count, (_, total_cost) in enumerate(build_order):
        price = total_cost - previous_cost
        previous_cost = total_cost
        network_size = city_count + count + 1
        remaining_money = player.money - total_cost + income
        if network_size <= output or (is_near_end and network_size <= capacity):
            continue
        if remaining_money < parameters.cash_reserve or (
            price > parameters.max_unpowered_price
            and remaining_money < parameters.surplus_threshold
        ):
            return count
    return len(build_order)
