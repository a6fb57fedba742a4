"""Feature extraction for the value network, for one player's position.

Each feature group is a sum of packed weight rows, cached until one of its inputs changes.
"""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from nucleum_game.bots.nucleum.neural_network import CumulativeWeights, PackedWeights
from nucleum_game.bots.nucleum.power_distances import (
    MAX_DISTANCE,
    compute_power_distances,
    find_distance,
    get_sites_in_cities,
)
from rules.bitmasks import iter_members
from rules.nucleum import counts, energize, fuel_supply, recharge, scoring
from rules.nucleum.component_index import DIRECTIVE, MAIN_ACTIONS
from rules.nucleum.components import MainAction
from rules.nucleum.map_index import City
from rules.nucleum.position import Player, Position
from rules.nucleum.tasks import Perks

_NO_PERKS = Perks()
_MAX_SHORTFALL = 5


class _BoardFeatures(NamedTuple):
    """Features that change only on a build, Energize, technology or milestone marker."""

    weight_sum: int
    vp: int
    milestone_counts: tuple[int, ...]
    energizable: list[tuple[City, int, int]]
    """The city, power and VP of each unenergized building that a fuelled plant can reach."""
    turbines: int
    power_cache: dict[Hashable, _PowerFeatures]


class _PowerFeatures(NamedTuple):
    weight_sum: int
    gain: int
    cost: int
    power: int
    """With `gain` and `cost`, describes the best building that can be energized now."""


class _TileFeatures(NamedTuple):
    weight_sum: int
    in_hand: dict[MainAction, int]
    """The number of tile ends in hand for each action. The Directive counts for all."""


class _FuelFeatures(NamedTuple):
    weight_sum: int
    plants: list[tuple[fuel_supply.FuelSupply, int]]
    """The supply of each fuelled plant, and the bitmask of the cities that it reaches."""
    cost_cache: dict[Hashable, int | None]


def _compute_best_marker_vp(
    state: Position, spaces: list[int], milestone_counts: tuple[int, ...]
) -> int:
    milestones = [state.component_index.milestone[space] for space in spaces]
    return max(
        [milestone.multiplier * milestone_counts[milestone.segment] for milestone in milestones],
        default=0,
    )


class FeatureExtractor:
    """A caching extractor for the states that follow one decision, with opponents fixed."""

    def __init__(self, weights: PackedWeights, cumulative_weights: CumulativeWeights) -> None:
        self.weights, self.cumulative_weights = weights, cumulative_weights
        self._board_cache: dict[Hashable, _BoardFeatures] = {}
        self._tile_cache: dict[Hashable, _TileFeatures] = {}
        self._fuel_cache: dict[Hashable, _FuelFeatures] = {}
        self._partial_sum_cache: dict[Hashable, int] = {}

    def extract_features(self, state: Position, player: Player) -> tuple[int, int]:
        """Return the guaranteed VP of `player`, and the weight sum that predicts further VP."""
        cumulative_weights, partial_sums = self.cumulative_weights, self._partial_sum_cache
        cache_key: Hashable = (
            state.pieces, state.occupied_spaces, state.energized, state.nucleums, player.networks,
            player.technologies, player.markers,
        )  # fmt: skip
        if (holdings := self._board_cache.get(cache_key)) is None:
            holdings = self._board_cache[cache_key] = self._extract_board_features(state, player)
        weight_sum = (
            holdings.weight_sum
            + cumulative_weights["thaler", player.thaler]
            + cumulative_weights["workers", player.workers]
        )

        cache_key = player.cubes, state.coal_sold
        if (power := holdings.power_cache.get(cache_key)) is None:
            power = holdings.power_cache[cache_key] = self._extract_power_features(
                state, player, holdings
            )
        cache_key = player.hand, player.played
        if (tiles := self._tile_cache.get(cache_key)) is None:
            tiles = self._tile_cache[cache_key] = self._extract_tile_features(state, player)
        weight_sum += (
            power.weight_sum + tiles.weight_sum + self._sum_resource_features(player, tiles, power)
        )
        if power.power and tiles.in_hand["energize"]:
            cache_key = (
                player.achievements + power.power,
                player.markers,
                holdings.milestone_counts,
                "next",
            )
            if (partial_sum := partial_sums.get(cache_key)) is None:
                projected_player = replace(player, achievements=player.achievements + power.power)
                vp = _compute_best_marker_vp(
                    state,
                    recharge.list_available_spaces(state, projected_player),
                    holdings.milestone_counts,
                )
                partial_sum = partial_sums[cache_key] = vp * self.weights["next marker vp"]
            weight_sum += partial_sum
        cache_key = player.income, len(player.played)
        if (partial_sum := partial_sums.get(cache_key)) is None:
            partial_sum = partial_sums[cache_key] = self._sum_income_features(state, player)
        weight_sum += partial_sum
        cache_key = player.achievements, player.markers, holdings.milestone_counts
        if (partial_sum := partial_sums.get(cache_key)) is None:
            partial_sum = partial_sums[cache_key] = self._sum_milestone_features(
                state, player, holdings.milestone_counts
            )
        weight_sum += partial_sum

        for contract in player.contracts + state.purple:
            if contract:
                terms = state.component_index.contract[contract]
                cache_key = (
                    contract,
                    terms.at_least - counts.count_items(state, player, terms.count),
                )
                if (partial_sum := partial_sums.get(cache_key)) is None:
                    partial_sum = partial_sums[cache_key] = self._sum_contract_features(
                        state, *cache_key
                    )
                weight_sum += partial_sum
        weight_sum += cumulative_weights["free slots", player.contracts.count(None)]
        weight_sum += cumulative_weights["fulfilled", len(player.fulfilled)]
        return player.vp + holdings.vp + scoring.compute_income_vp(state, player), weight_sum

    def _sum_resource_features(
        self, player: Player, tiles: _TileFeatures, power: _PowerFeatures
    ) -> int:
        """Return the weight sum for the resources of `player` that the tiles in hand can use."""
        weights, in_hand, hand_size = self.weights, tiles.in_hand, min(len(player.hand), 4)
        thaler, workers = min(player.thaler, 10), min(player.workers + sum(player.cubes), 5)
        weight_sum = (
            thaler * weights["thaler with tiles", hand_size]
            + workers * weights["workers with tiles", hand_size]
        )
        weight_sum += weights["means", min(thaler, 6) // 2, min(workers, 2)] * hand_size
        if in_hand["energize"] and power.cost <= thaler + workers:
            weight_sum += power.gain * weights["ready to energize"]
        if in_hand["urbanize"]:
            weight_sum += min(thaler, 5) * weights["ready to urbanize"]
        if in_hand["industrialize"]:
            weight_sum += min(workers, 3) * weights["ready to industrialize"]
        return weight_sum

    def _extract_tile_features(self, state: Position, player: Player) -> _TileFeatures:
        weights = self.weights
        cumulative_weights = self.cumulative_weights
        component_index = state.component_index
        weight_sum = (
            cumulative_weights["hand", len(player.hand)]
            + cumulative_weights["played", len(player.played)]
        )
        weight_sum += cumulative_weights["tiles", len(player.hand) + len(player.played)]
        owned, in_hand = dict.fromkeys(MAIN_ACTIONS, 0), dict.fromkeys(MAIN_ACTIONS, 0)
        for tile in player.hand + player.played:
            is_in_hand = tile in player.hand
            if tile == DIRECTIVE:
                weight_sum += weights["directive in hand"] * is_in_hand
                continue
            for use in component_index.tile[tile].uses:
                if use.action in owned:
                    owned[use.action] += 1
                    in_hand[use.action] += is_in_hand
            if (partial_sum := self._partial_sum_cache.get((tile, is_in_hand, None))) is None:
                partial_sum = self._partial_sum_cache[tile, is_in_hand, None] = (
                    self._sum_single_tile_features(state, tile, is_in_hand)
                )
            weight_sum += partial_sum
        for action in MAIN_ACTIONS:
            weight_sum += (
                cumulative_weights[f"{action} ends", owned[action]]
                + weights["in hand", action, min(in_hand[action], 2)]
            )
            in_hand[action] += DIRECTIVE in player.hand
        return _TileFeatures(weight_sum, in_hand)

    def _sum_single_tile_features(self, state: Position, name: str, is_in_hand: bool) -> int:
        weights, tile = self.weights, state.component_index.tile[name]
        weight_sum = weights["wild", is_in_hand] * tile.colours.count(None)
        for use in tile.uses:
            perks = state.component_index.perks[use]
            perk_total = perks.thaler_off + perks.workers_off + perks.power + perks.uranium
            magnitude = perk_total + perks.double if use.action in MAIN_ACTIONS else perks.amount
            weight_sum += magnitude * (
                weights["end", use.action] + is_in_hand * weights["end in hand", use.action]
            )
        return weight_sum

    def _sum_income_features(self, state: Position, player: Player) -> int:
        weights, income = self.weights, recharge.compute_income(state, player)
        weight_sum = income.thaler * weights["due thaler"] + income.workers * weights["due workers"]
        for track, space in enumerate(player.income):
            weight_sum += self.cumulative_weights[f"income {track} step", space - 1]
        return weight_sum + income.vp * weights["due vp"]

    def _sum_milestone_features(
        self, state: Position, player: Player, milestone_counts: tuple[int, ...]
    ) -> int:
        weights = self.weights
        cumulative_weights = self.cumulative_weights
        component_index = state.component_index
        weight_sum = (
            cumulative_weights["achievements", player.achievements]
            + cumulative_weights["recharges", player.recharges]
        )
        used_tiers = recharge.list_used_tiers(state, player)
        for space in player.markers:
            if space:
                marked_milestone = component_index.milestone[space]
                growth = (
                    weights["marker on", state.milestone_tiles[marked_milestone.segment]]
                    + weights["marker"]
                )
                weight_sum += (
                    marked_milestone.multiplier * growth
                    + weights["tier used", marked_milestone.tier]
                )
                weight_sum += (
                    marked_milestone.multiplier
                    * milestone_counts[marked_milestone.segment]
                    * weights["marker scoring"]
                )
        multipliers = {
            milestone.segment: milestone.multiplier
            for milestone in component_index.milestone.values()
            if milestone.tier not in used_tiers
        }
        for segment, multiplier in multipliers.items():
            weight_sum += multiplier * milestone_counts[segment] * weights["segment open", segment]

        if spaces := recharge.list_available_spaces(state, player):
            highest = component_index.milestone[spaces[-1]]
            weight_sum += (
                _compute_best_marker_vp(state, spaces, milestone_counts) * weights["marker vp"]
            )
            weight_sum += (
                weights["tier in reach", highest.tier]
                + weights["segment in reach", highest.segment]
            )
            weight_sum += weights["nucleum in reach"] * any(
                recharge.has_waiting_nucleum(state, open_space) for open_space in spaces
            )
        recharges_left = component_index.boards.ending.recharges - min(
            [other.recharges for other in state.players]
        )
        if recharges_left > 0:
            awards = recharge.compute_kings_day_awards(
                state, [other.markers for other in state.players]
            )
            weight_sum += awards[player.seat] * weights["king's day", recharges_left]
            weight_sum += max(player.markers, default=0) * weights["top marker", recharges_left]
        return weight_sum

    def _sum_contract_features(self, state: Position, contract: str, shortfall: int) -> int:
        weights, terms = self.weights, state.component_index.contract[contract]
        kind = "purple" if contract in state.purple else "contract"
        shortfall, reward = max(0, min(shortfall, _MAX_SHORTFALL)), terms.reward
        resource_value = reward.thaler + 2 * (reward.workers + reward.uranium + reward.vp_income)
        weight_sum = (
            weights[kind, shortfall]
            + (reward.vp + resource_value // 2) * weights[kind, "vp", shortfall]
        )
        weight_sum += reward.technology * weights[kind, "technology", shortfall]
        return weight_sum + (_MAX_SHORTFALL - shortfall) * weights[kind, "toward", terms.count]

    def _extract_board_features(self, state: Position, player: Player) -> _BoardFeatures:
        weights, cumulative_weights, map_index = self.weights, self.cumulative_weights, state.map
        distances = compute_power_distances(state, player)
        vp = scoring.compute_goal_vp(state, player)
        vp += sum([scoring.compute_marker_vp(state, player, space) for space in player.markers])
        weight_sum = self._sum_technology_features(state, player) + self._sum_site_features(
            state, player, distances.coal, distances.uranium
        )
        energizable, unenergized_count = [], 0
        for site in iter_members(
            player.sites | state.neutral_sites & ~state.energized, map_index.sites
        ):
            piece, city = energize.get_building(state, site), site.city
            if site.ground == "mine":
                weight_sum += weights[piece.id] + weights["mine"]
                weight_sum += weights["mine gap", find_distance(distances.nucleum, city.bit)]
                continue
            uranium_distance = find_distance(distances.uranium, city.bit)
            if site.ground == "turbine":
                weight_sum += weights[piece.id] + weights["turbine"]
                weight_sum += weights[
                    "turbine gap",
                    uranium_distance if city.bit & state.nucleums else MAX_DISTANCE + 1,
                ]
                continue
            building_vp = scoring.compute_building_vp(state, player, piece, site)
            growth = piece.vp_each * (
                1 if city.colour else state.component_index.boards.scoring.capital_multiplier
            )
            if site.bit & state.energized:
                vp += building_vp
                weight_sum += (
                    weights["lit"] + weights["lit", piece.kind] + growth * weights["lit government"]
                )
                continue
            power_distance = min(uranium_distance, find_distance(distances.coal, city.bit))
            if site.bit & player.sites:
                unenergized_count += 1
                weight_sum += weights["dark", piece.id] + weights["dark gap", power_distance]
                weight_sum += (
                    building_vp * weights["dark vp", power_distance]
                    + growth * weights["dark government"]
                )
                weight_sum += piece.power * weights["dark power", uranium_distance]
            else:
                weight_sum += weights["neutral gap", power_distance]
            if not power_distance:
                energizable.append((city, piece.power, building_vp))
        segments = range(len(state.milestone_tiles))
        milestone_counts = tuple(
            [scoring.count_milestone_multiples(state, player, segment) for segment in segments]
        )
        turbines = player.built & state.component_index.piece_bits["turbine"]
        return _BoardFeatures(
            weight_sum + cumulative_weights["dark", unenergized_count],
            vp,
            milestone_counts,
            energizable,
            turbines,
            {},
        )

    def _sum_technology_features(self, state: Position, player: Player) -> int:
        weights = self.weights
        component_index = state.component_index
        experiment = player.experiment
        if not experiment:
            return 0
        weight_sum = (
            weights["experiment", experiment]
            + self.cumulative_weights["technologies", len(player.technologies)]
        )
        for technology in player.technologies:
            tech = component_index.technology[technology]
            weight_sum += weights["technology", tech.name or "goal"]
            weight_sum += (
                tech.level
                * weights["spent technology" if tech.is_immediate else "lasting technology"]
            )
        if player.built & component_index.turbines[1].bit:
            weight_sum += weights["own turbine", experiment]
        goal = component_index.experiments[experiment].goal
        goal_status = (
            "goal"
            if component_index.technologies[experiment][-1].id in player.technologies
            else "locked goal"
        )
        shortfall = max(0, goal.at_least[-1] - counts.count_items(state, player, goal.count))
        return weight_sum + self.cumulative_weights[f"{goal_status} {experiment} lacks", shortfall]

    def _sum_site_features(
        self, state: Position, player: Player, coal: tuple[int, ...], uranium: tuple[int, ...]
    ) -> int:
        """Return the weight sum for the free sites in the networks of `player`."""
        weights, cumulative_weights, map_index = self.weights, self.cumulative_weights, state.map
        free_sites = player.network_sites & state.free_sites
        black_sites, urban_sites = free_sites & ~map_index.red_sites, map_index.ground["urban"]
        powered_sites = get_sites_in_cities(map_index, coal[0] | uranium[0])
        fuelled_sites = get_sites_in_cities(map_index, state.nucleums & uranium[1])
        return (
            cumulative_weights["railways", player.railways]
            + cumulative_weights["network", counts.count_items(state, player, "largest_network")]
            + cumulative_weights["networks", len(player.networks)]
            + cumulative_weights["urban sites", (black_sites & urban_sites).bit_count()]
            + cumulative_weights[
                "powered sites", (free_sites & urban_sites & powered_sites).bit_count()
            ]
            + cumulative_weights[
                "capital sites", (free_sites & map_index.capital_sites).bit_count()
            ]
            + cumulative_weights["mine sites", (free_sites & map_index.ground["mine"]).bit_count()]
            + cumulative_weights[
                "black mine sites", (black_sites & map_index.ground["mine"]).bit_count()
            ]
            + cumulative_weights[
                "turbine sites", (black_sites & map_index.ground["turbine"]).bit_count()
            ]
            + cumulative_weights[
                "fed turbine sites",
                (free_sites & fuelled_sites & map_index.ground["turbine"]).bit_count(),
            ]
            + weights["uranium gap", find_distance(uranium, -1)]
            + weights["coal gap", find_distance(coal, -1)]
            + weights["nucleums", state.nucleums.bit_count()]
        )

    def _extract_power_features(
        self, state: Position, player: Player, holdings: _BoardFeatures
    ) -> _PowerFeatures:
        """Return the features for the available fuel and the buildings that it can energize."""
        cache_key = (
            player.cubes, player.mines, player.sites & state.map.ground["turbine"],
            holdings.turbines, player.technologies, state.coal_sold, state.connected_cities,
            state.nucleums,
        )  # fmt: skip
        if (fuel := self._fuel_cache.get(cache_key)) is None:
            fuel = self._fuel_cache[cache_key] = self._extract_fuel_features(state, player)
        candidates, weights, weight_sum = [], self.weights, fuel.weight_sum
        for city, power, vp in holdings.energizable:
            demand = power, state.connected_cities[city.index]
            if demand not in fuel.cost_cache:
                nearby_supplies = [
                    plant_supply for plant_supply, cities in fuel.plants if cities & city.bit
                ]
                fuel_mixes = [
                    next(
                        nearby_supply.iter_completions(fuel_supply.create_empty_fuel(state), power),
                        None,
                    )
                    for nearby_supply in nearby_supplies
                ]
                fuel.cost_cache[demand] = min(
                    [fuel_mix[2] for fuel_mix in fuel_mixes if fuel_mix], default=None
                )
            if (cost := fuel.cost_cache[demand]) is not None and cost < vp + power + 2:
                candidates.append((vp + power + 2 - cost, cost, power))
        candidates.sort(reverse=True)
        for rank, (gain, cost, _) in enumerate(candidates[:3]):
            weight_sum += weights["ready", rank] + gain * weights["ready gain", rank]
            weight_sum += cost * weights["ready bill", rank]
        return _PowerFeatures(weight_sum, *(candidates[0] if candidates else (0, 0, 0)))

    def _extract_fuel_features(self, state: Position, player: Player) -> _FuelFeatures:
        cumulative_weights = self.cumulative_weights
        distances = compute_power_distances(state, player)
        plants = [
            (
                fuel_supply.compute_supply(state, player, _NO_PERKS, plant),
                fuel_supply.get_connected_cities(state, player, plant),
            )
            for plant in state.map.plants
            if plant.bit & (distances.uranium[0] & state.nucleums | distances.coal[0])
        ]
        usable_uranium = peak_power = turbine_capacity = 0
        for plant_supply, _ in plants:
            usable_uranium = max(usable_uranium, sum(plant_supply.cubes))
            peak_power = max(
                peak_power,
                plant_supply.free_power
                + plant_supply.get_cube_limit() * plant_supply.power_per_cube,
            )
            turbine_capacity = max(
                turbine_capacity,
                (plant_supply.free_cubes + len(plant_supply.rivals)) * plant_supply.power_per_cube,
            )
        weight_sum = (
            cumulative_weights["uranium", sum(player.cubes)]
            + cumulative_weights["usable uranium", usable_uranium]
        )
        weight_sum += (
            cumulative_weights["burst", peak_power]
            + cumulative_weights["plant width", turbine_capacity]
        )
        prices = [
            area.get_next_prices(state.coal_sold[area.index], 1)[0] for area in state.map.coal
        ]
        return _FuelFeatures(weight_sum + sum(prices) * self.weights["coal price"], plants, {})
